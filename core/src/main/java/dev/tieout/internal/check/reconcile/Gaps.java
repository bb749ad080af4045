package dev.tieout.internal.check.reconcile;

import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.internal.control.Expected;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lines a result's figures up with the control's, to say in which direction it is off and, for reviewers, how far. */
record Gaps(List<Verdict.Gap> all, int column) {

    /** @param named the result's column that bears the metric's name, or -1 */
    static Optional<Gaps> of(Expected expected, Rows actual, List<Tolerance> tolerances, int named) {
        int figure = expected.figures().contains(true)
                ? expected.figures().lastIndexOf(true)
                : expected.figures().size() - 1;
        List<Gaps> candidates = new ArrayList<>();
        for (int column = 0; column < actual.columns().size(); column++) {
            List<Verdict.Gap> gaps =
                    named >= 0 && named != column ? List.of() : gaps(expected, figure, actual, column, tolerances);
            if (!gaps.isEmpty()) {
                candidates.add(new Gaps(gaps, column));
            }
        }
        return candidates.stream()
                .min(Comparator.comparing(gaps -> gaps.largest().difference().abs()));
    }

    private static List<Verdict.Gap> gaps(
            Expected expected, int figure, Rows actual, int column, List<Tolerance> tolerances) {
        List<List<@Nullable Object>> wanted = expected.rows().values();
        List<Verdict.Gap> gaps = new ArrayList<>();
        for (List<@Nullable Object> row : wanted.subList(0, Math.min(wanted.size(), 500))) {
            List<List<@Nullable Object>> partners = actual.values().stream()
                    .filter(other -> hasLabels(other, row, expected, figure))
                    .limit(2)
                    .toList();
            if (partners.size() == 1
                    && row.get(figure) instanceof BigDecimal control
                    && partners.get(0).get(column) instanceof BigDecimal value
                    && !tolerances.get(figure).equal(control, value)) {
                gaps.add(new Verdict.Gap(value, control));
            }
        }
        return gaps;
    }

    private static boolean hasLabels(
            List<@Nullable Object> given, List<@Nullable Object> wanted, Expected expected, int figure) {
        return IntStream.range(0, wanted.size())
                .filter(index -> index != figure && !expected.figures().get(index))
                .allMatch(index -> given.stream().anyMatch(cell -> Tolerance.STRICT.equal(wanted.get(index), cell)));
    }

    Verdict.Gap largest() {
        return Collections.max(all, Comparator.comparing(gap -> gap.difference().abs()));
    }

    String direction() {
        Set<Integer> signs = all.stream().map(gap -> gap.difference().signum()).collect(Collectors.toSet());
        return signs.size() > 1
                ? "too high in some rows and too low in others"
                : signs.contains(1) ? "too high" : "too low";
    }
}
