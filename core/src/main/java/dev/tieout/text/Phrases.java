package dev.tieout.text;

import dev.tieout.Analysis.Movement;
import dev.tieout.Binding;
import dev.tieout.periods.PeriodName;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The words and figures that findings are made of. */
public final class Phrases {
    private Phrases() {}

    public static String name(Metric metric) {
        return Prose.name(metric.name());
    }

    /** The metric with its filters, to start a sentence. */
    public static String subject(Metric metric, Binding binding) {
        return Prose.capitalised(BindingWords.subject(
                Binding.of(null, null).withWhere(binding.where()).withExcluding(binding.excluding()), metric.name()));
    }

    /** When a figure was so: "in Q2 2026", or for a balance "at 30 June 2026". */
    public static String when(Period period, Metric metric, CalendarRules calendar) {
        return metric.kind() == Metric.Kind.BALANCE
                ? "at " + PeriodName.day(period.lastDay())
                : PeriodName.during(period, calendar);
    }

    /** A ratio has no figure in either case, and its result does not tell which. */
    public static String hasNoRows(Metric metric, boolean isRatio) {
        return Prose.verb(metric.name(), " has", " have") + " no rows"
                + (isRatio ? Prose.verb(metric.name(), ", or divides", ", or divide") + " by zero," : "");
    }

    public static BigDecimal rounded(BigDecimal value, Metric metric) {
        return Figures.rounded(value, metric);
    }

    /** A group that came or went still moves a ratio, but a whole with no figure in one period has no change. */
    public static boolean hasChange(Movement movement) {
        return !movement.slice().isEmpty() || (movement.before() != null && movement.after() != null);
    }

    /** A change with its sign. That of a percentage is in points. */
    public static String signed(BigDecimal change, Metric metric) {
        return (rounded(change, metric).signum() < 0 ? "-" : "+") + size(change, metric);
    }

    public static String size(BigDecimal change, Metric metric) {
        return Figures.inTable(rounded(change, metric).abs(), metric).replace("%", " points");
    }

    public static String percent(Movement movement) {
        return movement.percent()
                .map(percent -> percent.setScale(1, RoundingMode.HALF_UP))
                .map(percent -> (percent.signum() < 0 ? "-" : "+") + Figures.percent(percent.abs()))
                .orElse("");
    }
}
