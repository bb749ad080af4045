package dev.tieout.internal.analyst;

import dev.tieout.Analysis;
import dev.tieout.Rows;
import dev.tieout.internal.ask.Figures;
import dev.tieout.internal.control.PeriodLabel;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison's rows as each group's figure before and after. A group with no rows in a period has none there. */
record Pairs(Map<String, BigDecimal> before, Map<String, BigDecimal> after) {
    static final String WHOLE = "";

    static Pairs of(Rows rows, Period versus, CalendarRules calendar) {
        return of(rows, new PeriodLabel(versus, versus, calendar, null).toString());
    }

    static Pairs of(Rows rows, String earlier) {
        Pairs pairs = new Pairs(new LinkedHashMap<>(), new LinkedHashMap<>());
        for (List<@Nullable Object> row : rows.values()) {
            if (row.get(row.size() - 1) instanceof BigDecimal value) {
                (earlier.equals(row.get(0)) ? pairs.before : pairs.after)
                        .put(row.size() > 2 ? Figures.label(row.get(1)) : WHOLE, value);
            }
        }
        return pairs;
    }

    List<String> groups() {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .toList();
    }

    BigDecimal before(String group) {
        return before.getOrDefault(group, BigDecimal.ZERO);
    }

    BigDecimal after(String group) {
        return after.getOrDefault(group, BigDecimal.ZERO);
    }

    BigDecimal totalBefore() {
        return before.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    BigDecimal totalAfter() {
        return after.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    Analysis.Movement movement(Metric metric, String group) {
        return new Analysis.Movement(
                metric, group, before(group), after(group), after(group).subtract(before(group)), null);
    }
}
