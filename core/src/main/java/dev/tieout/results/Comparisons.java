package dev.tieout.results;

import dev.tieout.Analysis.Movement;
import dev.tieout.Answer;
import dev.tieout.Label;
import dev.tieout.Reading;
import dev.tieout.internal.control.Arithmetic;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Figures;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a comparison of two periods out of an answer, for display. */
public final class Comparisons {

    private Comparisons() {}

    /** Each group's change, for an answer that compares two whole periods by one dimension. Else none. */
    public static List<Movement> changesIn(Answer answer) {
        Reading reading = answer.reading();
        Metric metric = reading.control() == null ? null : reading.control().metric();
        Period versus = reading.versus();
        if (answer.label() != Label.VERIFIED
                || metric == null
                || answer.rows().layout() != null
                || versus == null
                || answer.rows().columns().size() != 3
                || TimeBucket.named(answer.rows().columns().get(1)).isPresent()
                || Stream.of(versus, Objects.requireNonNull(reading.period()))
                        .anyMatch(period -> !PeriodOverlap.isNearlyWhole(period, reading.covered()))) {
            return List.of();
        }
        List<List<@Nullable Object>> rows = answer.rows().values();
        Map<String, BigDecimal> before = new LinkedHashMap<>();
        Map<String, BigDecimal> after = new LinkedHashMap<>();
        for (List<@Nullable Object> row : rows) {
            if (row.get(2) instanceof BigDecimal figure) {
                (Objects.equals(row.get(0), rows.get(0).get(0)) ? before : after)
                        .put(
                                "".equals(row.get(1)) ? "(blank)" : Figures.label(row.get(1)),
                                Arithmetic.isZero(figure) ? BigDecimal.ZERO : figure);
            }
        }
        // A group that one period lacks may be a zero or no figure at all, so then the rows are shown as they are.
        return !before.keySet().equals(after.keySet())
                ? List.of()
                : before.entrySet().stream()
                        .map(group -> {
                            BigDecimal later = Objects.requireNonNull(after.get(group.getKey()));
                            return new Movement(
                                    metric,
                                    group.getKey(),
                                    group.getValue(),
                                    later,
                                    later.subtract(group.getValue()),
                                    null);
                        })
                        .toList();
    }
}
