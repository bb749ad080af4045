package dev.tieout.internal.calculation;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.internal.control.Arithmetic;
import dev.tieout.periods.PeriodName;
import dev.tieout.periods.PeriodShift;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a figure is set against: a plan, an earlier period, or another value of a dimension.
 *
 * @param name that of the base's column
 * @param change that of the column with the difference
 * @param plan the plan that the base comes from; null for the actual figures
 * @param isVariance whether the base is a plan for the figure, so that the difference is favourable or not
 */
record Comparison(
        String name,
        String heading,
        String change,
        @Nullable String plan,
        boolean isVariance,
        UnaryOperator<Scope> scope,
        UnaryOperator<Slot> slot) {

    private static final String REMAINING = "remaining";

    static List<Comparison> of(Binding binding, @Nullable String contrast, CalendarRules calendar) {
        List<Comparison> all = new ArrayList<>();
        Calculation.Plan plan = binding.calculation().plan();
        String shown = plan != null && plan.alone() ? plan.name() : null;
        boolean againstActuals = CalculationLimits.isAgainstActuals(binding.calculation());
        if (CalculationLimits.isRemainder(binding.calculation(), binding.versus())) {
            return List.of(new Comparison(
                    CalculationLimits.ACTUAL, "Actual", REMAINING, null, false, same -> same, same -> same));
        }
        String earlierPlan = againstActuals ? null : shown;
        String actual = againstActuals ? " actual" : "";
        for (String base : plan == null || againstActuals ? List.<String>of() : plan.bases()) {
            all.add(new Comparison(base, Prose.heading(base), "variance", base, true, same -> same, same -> same));
        }
        Calculation.Growth growth = binding.calculation().growth();
        if (growth == Calculation.Growth.PREVIOUS_YEAR) {
            all.add(earlier(
                    "prior_year",
                    "Prior year" + actual,
                    earlierPlan,
                    period -> PeriodShift.years(period, -1, calendar)));
        } else if (growth == Calculation.Growth.PREVIOUS_PERIOD) {
            all.add(earlier(
                    "prior_period",
                    "Prior period" + actual,
                    earlierPlan,
                    period -> PeriodShift.before(period, calendar)));
        } else if (binding.versus() != null) {
            Period versus = binding.versus();
            Period asked = Objects.requireNonNull(binding.period());
            all.add(earlier(
                    "versus",
                    Prose.capitalised(PeriodName.of(versus, calendar)) + actual,
                    earlierPlan,
                    period -> period.equals(asked) ? versus : alike(period, asked, versus, calendar)));
        }
        if (contrast != null) {
            String second = binding.where().getOrDefault(contrast, List.of()).get(1);
            all.add(new Comparison(
                    second,
                    second,
                    "difference",
                    shown,
                    false,
                    scope -> scope.keeping(contrast, List.of(second)),
                    same -> same));
        }
        return all;
    }

    private static Comparison earlier(String name, String heading, @Nullable String plan, UnaryOperator<Period> move) {
        return new Comparison(name, heading, "growth", plan, false, same -> same, slot -> slot.moved(move));
    }

    /** The part that lies as far into the other period: by months where all are whole months, and else by days. */
    private static Period alike(Period part, Period asked, Period versus, CalendarRules calendar) {
        int months = PeriodShift.wholeMonths(part, calendar);
        if (months > 0
                && PeriodShift.wholeMonths(asked, calendar) > 0
                && PeriodShift.wholeMonths(versus, calendar) > 0) {
            long back = calendar.monthOf(versus.start()).until(calendar.monthOf(asked.start()), ChronoUnit.MONTHS);
            return calendar.months(calendar.monthOf(part.start()).minusMonths(back), months);
        }
        long back = ChronoUnit.DAYS.between(versus.start(), asked.start());
        return new Period(part.start().minusDays(back), part.end().minusDays(back));
    }

    boolean isRemainder() {
        return change.equals(REMAINING);
    }

    /** A variance is set against the size of a planned loss too, but growth from nothing or from a loss has no rate. What is left is a percentage of the plan. */
    @Nullable
    BigDecimal percent(@Nullable BigDecimal difference, @Nullable BigDecimal figure, @Nullable BigDecimal base) {
        if (isRemainder()) {
            return figure == null || figure.signum() < 0 ? null : Arithmetic.percent(difference, figure);
        }
        return base == null || (base.signum() < 0 && !isVariance) ? null : Arithmetic.percent(difference, base.abs());
    }
}
