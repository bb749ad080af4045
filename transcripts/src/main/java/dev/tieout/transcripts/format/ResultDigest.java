package dev.tieout.transcripts.format;

import dev.tieout.Rows;
import dev.tieout.registry.signing.Sha256;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The size and digest of a whole result, by which it can be compared when the transcript keeps only its first rows. */
public record ResultDigest(int rowCount, String digest) {
    private static final int SIGNIFICANT_DIGITS = 9;
    private static final int FEWEST_DECIMALS = 3;
    private static final int MOST_DECIMALS = 7;

    /** Amounts often end in an exact 5, where the least noise would tip them. None ends in these digits. */
    private static final BigDecimal ROUNDING_OFFSET = new BigDecimal("0.41421356");

    /** Row order, column names and the last digits of a floating-point sum do not change the digest. */
    public static ResultDigest of(Rows rows) {
        String spelled = rows.values().stream()
                .map(row -> Hashes.canonical(
                        VerdictJson.row(row.stream().map(ResultDigest::steady).toList())))
                .sorted()
                .collect(Collectors.joining("\n"));
        return new ResultDigest(rows.values().size(), Sha256.hex(spelled));
    }

    private static @Nullable Object steady(@Nullable Object cell) {
        if (cell instanceof BigDecimal number) {
            int wholeDigits = number.precision() - number.scale();
            int decimals = Math.min(MOST_DECIMALS, Math.max(FEWEST_DECIMALS, SIGNIFICANT_DIGITS - wholeDigits));
            return number.add(ROUNDING_OFFSET.movePointLeft(decimals)).setScale(decimals, RoundingMode.FLOOR);
        }
        return cell;
    }
}
