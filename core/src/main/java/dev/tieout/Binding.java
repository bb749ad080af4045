package dev.tieout;

import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which figures of the registry a question asks for. Start from {@link #of} and add to it.
 *
 * @param metric the metric's name; null for a statement, or for a control given with the query
 * @param period with a list of periods, from the first one's start to the last one's end
 * @param by dimensions, or one of day, week, month, quarter and year
 * @param where dimension to the values to keep, as stored
 * @param versus the earlier period of a comparison
 * @param excluding dimension to the values to leave out, as stored
 * @param periods several periods, each with figures of its own; else empty
 * @param statement the name of a statement, whose lines stand in for the metric
 */
public record Binding(
        @Nullable String metric,
        @Nullable Period period,
        List<String> by,
        Map<String, List<String>> where,
        @Nullable Ranking ranking,
        @Nullable Period versus,
        Map<String, List<String>> excluding,
        List<Period> periods,
        @Nullable String statement,
        Calculation calculation) {

    /** The {@code top} highest or lowest rows of a breakdown. */
    public record Ranking(int top, boolean descending) {}

    /** A metric's own figures, with nothing left out and nothing worked out from them. */
    public Binding(
            @Nullable String metric,
            @Nullable Period period,
            List<String> by,
            Map<String, List<String>> where,
            @Nullable Ranking ranking,
            @Nullable Period versus) {
        this(metric, period, by, where, ranking, versus, Map.of(), List.of(), null, Calculation.NONE);
    }

    /** A metric's one figure for a period. */
    public static Binding of(@Nullable String metric, @Nullable Period period) {
        return new Binding(metric, period, List.of(), Map.of(), null, null);
    }

    /** The same for one metric, in place of this metric or statement. */
    public Binding withMetric(String name) {
        return new Binding(name, period, by, where, ranking, versus, excluding, periods, null, calculation);
    }

    /** The same for each line of a statement, in place of the metric. */
    public Binding withStatement(String name) {
        return new Binding(null, period, by, where, ranking, versus, excluding, periods, name, calculation);
    }

    /** The same for one period, in place of this period or list. */
    public Binding withPeriod(@Nullable Period one) {
        return new Binding(metric, one, by, where, ranking, versus, excluding, List.of(), statement, calculation);
    }

    /** The same for each of these periods. An empty list changes nothing. */
    public Binding withPeriods(List<Period> list) {
        if (list.size() < 2) {
            return list.isEmpty() ? this : withPeriod(list.get(0));
        }
        Period all = list.stream().reduce(list.get(0), PeriodOverlap::hull);
        return new Binding(metric, all, by, where, ranking, versus, excluding, list, statement, calculation);
    }

    /** Replaces the breakdown. */
    public Binding withBy(List<String> names) {
        return new Binding(metric, period, names, where, ranking, versus, excluding, periods, statement, calculation);
    }

    /** Replaces the values to keep. */
    public Binding withWhere(Map<String, List<String>> kept) {
        return new Binding(metric, period, by, kept, ranking, versus, excluding, periods, statement, calculation);
    }

    /** Replaces the values to leave out. */
    public Binding withExcluding(Map<String, List<String>> left) {
        return new Binding(metric, period, by, where, ranking, versus, left, periods, statement, calculation);
    }

    /** Replaces the ranking. */
    public Binding withRanking(@Nullable Ranking top) {
        return new Binding(metric, period, by, where, top, versus, excluding, periods, statement, calculation);
    }

    /** Replaces the period to compare with. */
    public Binding withVersus(@Nullable Period earlier) {
        return new Binding(metric, period, by, where, ranking, earlier, excluding, periods, statement, calculation);
    }

    /** Replaces what is worked out from the figures. */
    public Binding withCalculation(Calculation other) {
        return new Binding(metric, period, by, where, ranking, versus, excluding, periods, statement, other);
    }
}
