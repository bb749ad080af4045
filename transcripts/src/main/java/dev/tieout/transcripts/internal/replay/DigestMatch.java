package dev.tieout.transcripts.internal.replay;

import dev.tieout.Rows;
import dev.tieout.transcripts.format.ResultDigest;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether rows give a recorded digest, allowing for floating-point noise that the digest's own rounding lets through. */
final class DigestMatch {
    private static final int DIGITS_ABOVE_NOISE = 14;
    private static final BigDecimal MOST_NOISE = new BigDecimal("1e-5");
    private static final int MOST_BORDERLINE_CELLS = 6;

    /** A figure that noise could have rounded the other way. */
    private record Borderline(int row, int column, BigDecimal tipped) {}

    private DigestMatch() {}

    static boolean holds(ResultDigest recorded, Rows today) {
        if (recorded.equals(ResultDigest.of(today))) {
            return true;
        }
        List<Borderline> borderline = borderline(today.values());
        int choices = borderline.size() > MOST_BORDERLINE_CELLS ? 1 : 1 << borderline.size();
        return IntStream.range(0, choices).anyMatch(choice -> {
            List<List<@Nullable Object>> values = new ArrayList<>(today.values());
            BitSet.valueOf(new long[] {choice}).stream()
                    .mapToObj(borderline::get)
                    .forEach(cell -> {
                        List<@Nullable Object> row = new ArrayList<>(values.get(cell.row()));
                        row.set(cell.column(), cell.tipped());
                        values.set(cell.row(), row);
                    });
            return recorded.equals(ResultDigest.of(new Rows(today.columns(), values, today.cut())));
        });
    }

    private static List<Borderline> borderline(List<List<@Nullable Object>> values) {
        List<Borderline> cells = new ArrayList<>();
        for (int row = 0; row < values.size(); row++) {
            for (int column = 0; column < values.get(row).size(); column++) {
                BigDecimal tipped = values.get(row).get(column) instanceof BigDecimal number ? tipped(number) : null;
                if (tipped != null) {
                    cells.add(new Borderline(row, column, tipped));
                }
            }
        }
        return cells;
    }

    private static @Nullable BigDecimal tipped(BigDecimal number) {
        BigDecimal noise = number.abs().movePointLeft(DIGITS_ABOVE_NOISE).min(MOST_NOISE);
        ResultDigest own = digest(number);
        return Stream.of(number.add(noise), number.subtract(noise))
                .filter(near -> !digest(near).equals(own))
                .findFirst()
                .orElse(null);
    }

    private static ResultDigest digest(BigDecimal number) {
        return ResultDigest.of(new Rows(List.of(), List.of(List.of(number)), false));
    }
}
