package dev.tieout.internal.control;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Sorts periods into the lists that one SELECT can serve. With no periods there is one empty list. */
final class Periods {
    private Periods() {}

    static List<List<Period>> each(List<Period> periods) {
        return periods.isEmpty()
                ? List.of(List.of())
                : periods.stream().distinct().map(List::of).toList();
    }

    /** Lists in which each period starts where the last one ends. */
    static List<List<Period>> runs(List<Period> periods) {
        List<List<Period>> runs = new ArrayList<>();
        for (Period period : inOrder(periods)) {
            runs.stream()
                    .filter(run -> run.get(run.size() - 1).end().equals(period.start()))
                    .findFirst()
                    .ifPresentOrElse(run -> run.add(period), () -> runs.add(new ArrayList<>(List.of(period))));
        }
        return runs.isEmpty() ? List.of(List.of()) : runs;
    }

    /** As few periods as will take in every row that a control reads for any of the given ones. */
    static List<Period> covering(ControlQuery control, List<Period> periods, DataFacts data) {
        if (PeriodFilter.onlyBounds(control.query())) {
            return merged(periods);
        }
        Optional<RunningTotal> total = periods.size() > 1 && control.isOneAggregate()
                ? RunningTotal.of(FlatSelect.of((Block) control.query()).block())
                : Optional.empty();
        return total.map(running -> running.runs(periods, data).stream()
                        .map(run -> run.get(run.size() - 1))
                        .toList())
                .orElseGet(() -> inOrder(periods));
    }

    /** The same days in as few periods as will hold them. */
    static List<Period> merged(List<Period> periods) {
        List<Period> merged = new ArrayList<>();
        for (Period period : inOrder(periods)) {
            int last = merged.size() - 1;
            if (last >= 0 && PeriodOverlap.gap(merged.get(last), period) == 0) {
                merged.set(last, PeriodOverlap.hull(merged.get(last), period));
            } else {
                merged.add(period);
            }
        }
        return merged;
    }

    private static List<Period> inOrder(List<Period> periods) {
        return periods.stream()
                .distinct()
                .sorted(Comparator.comparing(Period::start).thenComparing(Period::end))
                .toList();
    }
}
