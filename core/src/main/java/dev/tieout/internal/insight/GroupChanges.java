package dev.tieout.internal.insight;

import dev.tieout.Analysis;
import dev.tieout.Layout;
import dev.tieout.Rows;
import dev.tieout.internal.control.PeriodLabel;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.results.ResultRows;
import dev.tieout.text.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison's rows as each group's figure before and after. A group with no rows in a period has none there. */
public record GroupChanges(Map<String, BigDecimal> before, Map<String, BigDecimal> after) {
    static final String WHOLE = "";
    private static final String BLANK = "(blank)";
    private static final double ADDS_UP = 1e-6;
    private static final double RESIDUE = 1e-9;

    public static GroupChanges of(Rows rows, Period versus, CalendarRules calendar) {
        String earlier = PeriodLabel.of(versus, calendar);
        GroupChanges pairs = new GroupChanges(new LinkedHashMap<>(), new LinkedHashMap<>());
        for (List<@Nullable Object> row : rows.values()) {
            if (row.get(row.size() - 1) instanceof BigDecimal value) {
                (earlier.equals(row.get(0)) ? pairs.before : pairs.after)
                        .put(row.size() > 2 ? group(row.get(1)) : WHOLE, clean(value));
            }
        }
        return pairs;
    }

    /** The plan stands as the figure before. */
    static GroupChanges ofVariance(Rows rows) {
        return new GroupChanges(byGroup(ResultRows.bare(rows, Layout.Role.BASE)), byGroup(ResultRows.bare(rows)));
    }

    private static Map<String, BigDecimal> byGroup(Rows rows) {
        Map<String, BigDecimal> figures = new LinkedHashMap<>();
        for (List<@Nullable Object> row : rows.values()) {
            if (row.get(row.size() - 1) instanceof BigDecimal value) {
                figures.put(row.size() > 1 ? group(row.get(0)) : WHOLE, clean(value));
            }
        }
        return figures;
    }

    /** Floating-point amounts that cancel leave a residue, which is no figure and no base for a percentage. */
    static BigDecimal clean(BigDecimal value) {
        return value.abs().doubleValue() < RESIDUE ? BigDecimal.ZERO : value;
    }

    /** Empty text would pass for the whole. */
    static String group(@Nullable Object cell) {
        return "".equals(cell) ? BLANK : Figures.label(cell);
    }

    /** Whether a group has no value to filter by. */
    static boolean isNameless(String group) {
        return group.equals(BLANK) || group.equals(Figures.label(null));
    }

    /** The last place that any figure is given to. A control that rounds can be off by as much. */
    double lastPlace() {
        return Math.pow(
                10,
                -Stream.concat(before.values().stream(), after.values().stream())
                        .mapToInt(value -> value.stripTrailingZeros().scale())
                        .reduce(0, Math::max));
    }

    /** Each figure times its group's share of the weights, so that those of a ratio add up to the whole's. */
    GroupChanges weighted(GroupChanges weights) {
        GroupChanges parts = new GroupChanges(new LinkedHashMap<>(before), new LinkedHashMap<>(after));
        BigDecimal earlier = weights.totalBefore();
        BigDecimal later = weights.totalAfter();
        parts.before.replaceAll(
                (group, value) -> value.multiply(weights.before(group)).divide(earlier, MathContext.DECIMAL64));
        parts.after.replaceAll(
                (group, value) -> value.multiply(weights.after(group)).divide(later, MathContext.DECIMAL64));
        return parts;
    }

    /** Whether the groups make the whole in both periods, give or take some rounding. */
    boolean addsUpTo(GroupChanges whole, double rounding) {
        return isClose(before, whole.totalBefore(), rounding) && isClose(after, whole.totalAfter(), rounding);
    }

    private static boolean isClose(Map<String, BigDecimal> groups, BigDecimal total, double rounding) {
        double sum =
                groups.values().stream().mapToDouble(BigDecimal::doubleValue).sum();
        double gross = groups.values().stream()
                .mapToDouble(value -> value.abs().doubleValue())
                .sum();
        return Math.abs(sum - total.doubleValue()) <= rounding + ADDS_UP * gross;
    }

    /** The rows with no vendor are no vendor, so they lead no ranking. */
    List<String> named() {
        return groups().stream().filter(group -> !isNameless(group)).toList();
    }

    public List<String> groups() {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .toList();
    }

    Map<String, BigDecimal> changes() {
        Map<String, BigDecimal> changes = new LinkedHashMap<>();
        groups().forEach(group -> changes.put(group, after(group).subtract(before(group))));
        return changes;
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

    public Analysis.Movement movement(Metric metric, String group) {
        return new Analysis.Movement(
                metric, group, before(group), after(group), after(group).subtract(before(group)), null);
    }
}
