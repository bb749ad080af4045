package dev.tieout.transcripts.internal.replay;

import dev.tieout.Layout;
import dev.tieout.Rows;
import dev.tieout.results.ResultRows;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.ResultDigest;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares today's result with the rows that a transcript kept, in any order, and with the digest of the rest. */
final class RowComparison {
    private static final BigDecimal HALF_A_CENT = new BigDecimal("0.005");
    private static final BigDecimal NOISE_NEAR_ZERO = new BigDecimal("1e-7");
    private static final int DIGITS_ABOVE_NOISE = 9;
    private static final int DIGITS_SHOWN = 12;
    private static final int MOST_MOVES_NAMED = 10;

    private RowComparison() {}

    static Optional<Move> of(Rows kept, ResultDigest whole, Rows today) {
        return ofAllCells(kept, whole, today)
                .map(move -> ofFigureAlone(kept, whole, today).orElse(move));
    }

    /** A move is told of the figure that was asked for, if that moved, and not of its inputs or subtotals. */
    private static Optional<Move> ofFigureAlone(Rows kept, ResultDigest whole, Rows today) {
        Layout was = kept.layout();
        Layout now = today.layout();
        if (was == null
                || now == null
                || !was.columns().equals(now.columns())
                || was.indexOf(Layout.Role.FIGURE) < 0
                || kept.values().size() != whole.rowCount()
                || today.values().size() != whole.rowCount()) {
            return Optional.empty();
        }
        Rows bare = ResultRows.bare(kept);
        return ofAllCells(bare, ResultDigest.of(bare), ResultRows.bare(today));
    }

    private static Optional<Move> ofAllCells(Rows kept, ResultDigest whole, Rows today) {
        if (kept.columns().size() != today.columns().size()) {
            return Optional.of(
                    count("column", kept.columns().size(), today.columns().size()));
        }
        List<List<@Nullable Object>> unclaimed = new ArrayList<>(today.values());
        List<List<@Nullable Object>> changed = new ArrayList<>();
        for (List<@Nullable Object> row : kept.values()) {
            OptionalInt twin = IntStream.range(0, unclaimed.size())
                    .filter(index -> leadingEqual(row, unclaimed.get(index)) == row.size())
                    .findFirst();
            twin.ifPresentOrElse(unclaimed::remove, () -> changed.add(row));
        }
        Optional<Move> figure = largestMove(
                changed,
                unclaimed,
                kept,
                whole.rowCount() == 1 && today.values().size() == 1);
        if (figure.isPresent()) {
            return figure;
        }
        if (whole.rowCount() != today.values().size()) {
            return Optional.of(count("row", whole.rowCount(), today.values().size()));
        }
        if (!changed.isEmpty()) {
            return Optional.of(replaced(changed.get(0), unclaimed.size() == 1 ? unclaimed.get(0) : null));
        }
        return kept.values().size() == whole.rowCount() || DigestMatch.holds(whole, today)
                ? Optional.empty()
                : Optional.of(new Move(
                        whole.digest(),
                        ResultDigest.of(today).digest(),
                        "result changed after its first " + kept.values().size()
                                + " rows, where the transcript keeps only a digest."));
    }

    /** A figure of a row that is still there. */
    private record Restated(List<@Nullable Object> row, int column, BigDecimal was, BigDecimal now) {
        BigDecimal size() {
            return now.subtract(was).abs();
        }

        String gap() {
            return (now.compareTo(was) > 0 ? "+" : "") + written(now.subtract(was));
        }

        /** Beside a move of a whole unit or more, digits past the cent say nothing. */
        String written(BigDecimal number) {
            return grouped(size().compareTo(BigDecimal.ONE) < 0 ? number : number.setScale(2, RoundingMode.HALF_UP));
        }
    }

    private static Optional<Move> largestMove(
            List<List<@Nullable Object>> changed, List<List<@Nullable Object>> candidates, Rows kept, boolean oneRow) {
        List<Restated> moves = new ArrayList<>();
        for (List<@Nullable Object> row : changed) {
            candidates.stream()
                    .filter(other -> differInFiguresOnly(row, other) && (oneRow || sharesLabel(row, other)))
                    .max(Comparator.comparingInt(other -> leadingEqual(row, other)))
                    .ifPresent(other -> moves.addAll(restated(row, other)));
        }
        return moves.stream().max(Comparator.comparing(Restated::size)).map(move -> {
            String others =
                    changed.size() == 1 ? "" : " " + changed.size() + " of the recorded rows changed, this one most.";
            return new Move(
                    move.was(),
                    move.now(),
                    "figure" + place(move, kept, oneRow) + " was " + move.written(move.was()) + " and is now "
                            + move.written(move.now()) + ", a gap of " + move.gap() + "." + others
                            + rest(moves, move, kept));
        });
    }

    /** The next largest moves in other rows, so that a restatement shows every month or account that it touched. */
    private static String rest(List<Restated> moves, Restated largest, Rows kept) {
        List<String> rest = moves.stream()
                .filter(move -> move.column() == largest.column() && !move.equals(largest))
                .sorted(Comparator.comparing(Restated::size).reversed())
                .limit(MOST_MOVES_NAMED)
                .map(move -> move.gap() + place(move, kept, false))
                .toList();
        return rest.isEmpty() ? "" : " Then " + Prose.list(rest, "and") + ".";
    }

    private static List<Restated> restated(List<@Nullable Object> row, List<@Nullable Object> other) {
        List<Restated> moves = new ArrayList<>();
        for (int column = 0; column < row.size(); column++) {
            if (row.get(column) instanceof BigDecimal was
                    && other.get(column) instanceof BigDecimal now
                    && !same(was, now)) {
                moves.add(new Restated(row, column, shown(was), shown(now)));
            }
        }
        return moves;
    }

    private static String place(Restated move, Rows kept, boolean oneRow) {
        List<@Nullable Object> labels = new ArrayList<>(move.row());
        labels.remove(move.column());
        boolean severalFigures = labels.stream().anyMatch(BigDecimal.class::isInstance);
        if (kept.layout() != null && labels.stream().anyMatch(String.class::isInstance)) {
            labels.removeIf(BigDecimal.class::isInstance);
        }
        return (severalFigures ? " in " + kept.columns().get(move.column()) : "")
                + (oneRow ? "" : " for " + spelled(labels));
    }

    private static boolean sharesLabel(List<@Nullable Object> row, List<@Nullable Object> other) {
        return leadingEqual(row, other) > 0 || row.stream().anyMatch(String.class::isInstance);
    }

    private static boolean differInFiguresOnly(List<@Nullable Object> row, List<@Nullable Object> other) {
        return IntStream.range(0, row.size())
                .allMatch(column -> (row.get(column) instanceof BigDecimal && other.get(column) instanceof BigDecimal)
                        || same(row.get(column), other.get(column)));
    }

    private static int leadingEqual(List<@Nullable Object> row, List<@Nullable Object> other) {
        int column = 0;
        while (column < row.size() && same(row.get(column), other.get(column))) {
            column++;
        }
        return column;
    }

    /** Noise grows with a figure, but half a cent is never taken for it, however large the figure. */
    static boolean same(@Nullable Object one, @Nullable Object other) {
        if (one instanceof BigDecimal was && other instanceof BigDecimal now) {
            BigDecimal noise = was.abs()
                    .movePointLeft(DIGITS_ABOVE_NOISE)
                    .max(NOISE_NEAR_ZERO)
                    .min(HALF_A_CENT);
            return now.subtract(was).abs().compareTo(noise) < 0;
        }
        return Objects.equals(one, other);
    }

    private static Move count(String noun, int was, int now) {
        return new Move(
                BigDecimal.valueOf(was),
                BigDecimal.valueOf(now),
                "result had " + Prose.count(was, noun) + " and now has " + Prose.count(now, noun) + ".");
    }

    private static Move replaced(List<@Nullable Object> row, @Nullable List<@Nullable Object> successor) {
        String was = spelled(row);
        return successor == null
                ? new Move(was, null, "result no longer has the row " + was + ".")
                : new Move(was, spelled(successor), "row " + was + " is now " + spelled(successor) + ".");
    }

    private static String spelled(List<@Nullable Object> cells) {
        return cells.stream()
                .map(cell -> cell instanceof BigDecimal number ? shown(number).toPlainString() : String.valueOf(cell))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    /** Without the last digits of a floating-point sum, so that two cents reads as 0.02. */
    private static BigDecimal shown(BigDecimal number) {
        int decimals = Math.max(4, DIGITS_SHOWN - (number.precision() - number.scale()));
        BigDecimal plain = number.setScale(decimals, RoundingMode.HALF_EVEN).stripTrailingZeros();
        return plain.setScale(plain.scale() == 1 ? 2 : Math.max(0, plain.scale()), RoundingMode.UNNECESSARY);
    }

    private static String grouped(BigDecimal number) {
        BigDecimal plain = shown(number);
        return String.format(Locale.US, "%,." + plain.scale() + "f", plain);
    }
}
