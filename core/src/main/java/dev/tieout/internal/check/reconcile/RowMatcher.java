package dev.tieout.internal.check.reconcile;

import dev.tieout.Rows;
import dev.tieout.internal.control.Expected;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a result with what is expected of it, as multisets of rows, under a choice of its columns. */
final class RowMatcher {
    private static final int MOST_TRIES = 2_000;
    private static final Comparator<@Nullable Object> CELL_ORDER = Comparator.<@Nullable Object, BigDecimal>comparing(
                    cell -> Tolerance.number(cell).orElse(BigDecimal.ZERO))
            .thenComparing(cell -> Tolerance.number(cell).isPresent() ? "" : String.valueOf(cell));

    private final Expected expected;
    private final Rows actual;
    private final List<Tolerance> tolerances;
    private int tries;

    RowMatcher(Expected expected, Rows actual, List<Tolerance> tolerances) {
        this.expected = expected;
        this.actual = actual;
        this.tolerances = tolerances;
    }

    /** For each expected column, the result's column that holds it. Only a choice that is acceptable counts. */
    Optional<List<Integer>> mapping(Predicate<List<Integer>> acceptable) {
        tries = 0;
        return extend(List.of(), acceptable);
    }

    private Optional<List<Integer>> extend(List<Integer> chosen, Predicate<List<Integer>> acceptable) {
        boolean whole = chosen.size() == tolerances.size();
        // Until the figures are chosen it is not known which rows are blank.
        boolean testable = whole || (!expected.zeroIsBlank() && !chosen.isEmpty());
        if (++tries > MOST_TRIES || (testable && !agrees(chosen))) {
            return Optional.empty();
        }
        if (whole) {
            return Optional.of(chosen).filter(acceptable);
        }
        return IntStream.range(0, actual.columns().size())
                .filter(column -> !chosen.contains(column))
                .mapToObj(column ->
                        extend(Stream.concat(chosen.stream(), Stream.of(column)).toList(), acceptable))
                .filter(Optional::isPresent)
                .findFirst()
                .flatMap(Function.identity());
    }

    /** Whether the chosen columns, in the order of the expected ones, hold the expected rows. */
    boolean agrees(List<Integer> chosen) {
        List<List<@Nullable Object>> wanted =
                rows(expected.rows(), IntStream.range(0, chosen.size()).boxed().toList());
        List<List<@Nullable Object>> given = rows(actual, chosen);
        int spare = expected.rows().values().size() - expected.fewestRows();
        if (given.size() > wanted.size() || given.size() < wanted.size() - spare) {
            return false;
        }
        if (!expected.ranks().isEmpty() && !expected.zeroIsBlank()) {
            return inRankOrder(wanted, given);
        }
        Comparator<List<@Nullable Object>> order =
                (left, right) -> Arrays.compare(left.toArray(), right.toArray(), CELL_ORDER);
        wanted.sort(order);
        given.sort(order);
        return holdsAll(wanted, given);
    }

    private boolean inRankOrder(List<List<@Nullable Object>> wanted, List<List<@Nullable Object>> given) {
        return expected.ranks().stream()
                .distinct()
                .filter(rank -> rank < given.size())
                .allMatch(rank -> {
                    int end = expected.ranks().lastIndexOf(rank) + 1;
                    return holdsAll(wanted.subList(rank, end), given.subList(rank, Math.min(end, given.size())));
                });
    }

    /** Sorted alike, a row's partner is nearly always the first that is left. */
    private boolean holdsAll(List<List<@Nullable Object>> wanted, List<List<@Nullable Object>> given) {
        Deque<List<@Nullable Object>> left = new ArrayDeque<>(wanted);
        for (List<@Nullable Object> row : given) {
            Optional<List<@Nullable Object>> partner =
                    left.stream().filter(candidate -> equal(candidate, row)).findFirst();
            if (partner.isEmpty()) {
                return false;
            }
            left.removeFirstOccurrence(partner.get());
        }
        return true;
    }

    private boolean equal(List<@Nullable Object> wanted, List<@Nullable Object> given) {
        return IntStream.range(0, given.size())
                .allMatch(column -> tolerances.get(column).equal(wanted.get(column), given.get(column)));
    }

    private List<List<@Nullable Object>> rows(Rows rows, List<Integer> columns) {
        List<List<@Nullable Object>> picked = new ArrayList<>();
        for (List<@Nullable Object> row : rows.values()) {
            List<@Nullable Object> cells = new ArrayList<>();
            for (int index = 0; index < columns.size(); index++) {
                Object cell = row.get(columns.get(index));
                cells.add(
                        cell == null
                                        && expected.zeroIsBlank()
                                        && expected.figures().get(index)
                                ? BigDecimal.ZERO
                                : cell);
            }
            if (!expected.zeroIsBlank() || !isBlank(cells)) {
                picked.add(cells);
            }
        }
        return picked;
    }

    private boolean isBlank(List<@Nullable Object> cells) {
        boolean hasFigures = expected.figures().contains(true);
        return IntStream.range(0, cells.size())
                .filter(index -> !hasFigures || expected.figures().get(index))
                .mapToObj(index -> Optional.ofNullable(cells.get(index)))
                .allMatch(cell -> cell.isEmpty() || (cell.get() instanceof BigDecimal number && number.signum() == 0));
    }
}
