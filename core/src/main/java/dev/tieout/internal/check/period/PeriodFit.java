package dev.tieout.internal.check.period;

import dev.tieout.Span;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.AllowedDays;
import dev.tieout.internal.sql.facts.DaySet;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The days that a query's filters allow, set against the days that were asked about. Only days with rows are judged. */
record PeriodFit(TableUse use, AllowedDays days, List<Period> periods) {
    private static final Pattern BARE_DATE =
            Pattern.compile("(?:DATE |TIMESTAMP )?'(\\d{4}-\\d\\d-\\d\\d)(?: 00:00:00)?'");

    DaySet asked() {
        return days.timeline().daysIn(periods);
    }

    DaySet extra() {
        return days.touched().minus(asked());
    }

    /** The days that are left out, wholly or in part. */
    DaySet missing() {
        return asked().minus(days.whole());
    }

    boolean isExact() {
        return spellsThePeriod() || (extra().isEmpty() && missing().isEmpty());
    }

    /** Whether the filter is exact by its words alone, so that no row need be read. */
    boolean spellsThePeriod() {
        return days.range().filter(range -> periods.equals(List.of(range))).isPresent();
    }

    boolean isUnfiltered() {
        return days.allowedValues().tests().isEmpty();
    }

    String column() {
        return days.timeline().filterColumn().name();
    }

    Span span() {
        return days.allowedValues().span().orElse(use.source().span());
    }

    /** A bare date as the inclusive end of a range of moments, on a day that has rows after midnight. */
    Optional<Fault> lostLastDay() {
        for (Expr test : days.allowedValues().tests()) {
            int bound = test.is("BETWEEN") ? 2 : test.is("<=") ? 1 : test.is(">=") ? 0 : -1;
            if (bound < 0 || !(test.operand(bound) instanceof Expr.Literal literal)) {
                continue;
            }
            Matcher date = BARE_DATE.matcher(literal.sql());
            Optional<LocalDate> lost = date.matches() ? Timeline.date(date.group(1)) : Optional.empty();
            if (lost.isPresent() && losesOnly(lost.get())) {
                return Optional.of(new Fault(
                        FaultCode.PERIOD_LAST_DAY_LOST,
                        column() + " holds times of day, so an end of " + literal.sql()
                                + " loses that day after midnight.",
                        "End the range with < "
                                + days.timeline().literal(lost.get().plusDays(1)) + ".",
                        test.span()));
            }
        }
        return Optional.empty();
    }

    /** With no period, an end on the first of a month is read as exclusive, so nothing is lost. */
    private boolean losesOnly(LocalDate day) {
        boolean meant = periods.isEmpty()
                ? day.getDayOfMonth() != 1
                : periods.stream().anyMatch(period -> period.lastDay().equals(day));
        return meant
                && days.timeline().hasRowsIn(new Period(day, day.plusDays(1)))
                && !days.whole().contains(day)
                && days.timeline().hasTimesOfDay();
    }

    static boolean readsClock(Expr condition) {
        return Walk.holds(
                condition,
                node -> node.is("now")
                        || (node.is("date", "datetime", "julianday", "unixepoch")
                                && node.operands().isEmpty())
                        || (node instanceof Expr.Literal literal
                                && literal.sql().equalsIgnoreCase("'now'")));
    }

    Fault clockFault() {
        Span span = days.allowedValues().tests().stream()
                .filter(PeriodFit::readsClock)
                .map(Expr::span)
                .findFirst()
                .orElse(span());
        return new Fault(
                FaultCode.PERIOD_CLOCK,
                "The filter follows the clock, and the question is about " + inWords(periods) + ".",
                hint(),
                span);
    }

    /** What is wrong with a fit that is not exact. */
    Fault fault() {
        if (days.allowedValues().tests().stream().anyMatch(PeriodFit::readsClock)) {
            return clockFault();
        }
        if (isUnfiltered()) {
            return new Fault(
                    FaultCode.PERIOD_MISSING,
                    "Nothing keeps " + column() + " to " + inWords(periods) + ".",
                    hint(),
                    span());
        }
        DaySet missing = missing();
        if (!extra().isEmpty()) {
            String also = missing.isEmpty() ? "" : ", and leaves out " + describe(missing) + " of it";
            return new Fault(
                    FaultCode.PERIOD_TOO_LONG,
                    "The filter takes in " + describe(extra()) + " outside " + inWords(periods) + also + ".",
                    hint(),
                    span());
        }
        boolean holes = !days.whole().isEmpty()
                && !missing.between(days.whole().first(), days.whole().last()).isEmpty();
        return new Fault(
                holes ? FaultCode.PERIOD_HOLES : FaultCode.PERIOD_TOO_SHORT,
                "The filter leaves out " + (missing.overlaps(days.touched()) ? "all or part of " : "")
                        + describe(missing) + " of " + inWords(periods) + ".",
                hint(),
                span());
    }

    private String hint() {
        String join = days.allowedValues().isJoined()
                ? "Filter on "
                : "Join " + days.timeline().filterColumn().table().name() + ", and filter on ";
        String time = days.timeline().timeColumn();
        return periods.stream()
                .map(period -> time + " >= " + days.timeline().literal(period.start()) + " AND " + time + " < "
                        + days.timeline().literal(period.end()))
                .collect(Collectors.joining(", or ", join, ", and on no other part of that date."));
    }

    private static String describe(DaySet dates) {
        return dates.size() == 1
                ? "1 day (" + dates.first() + ")"
                : dates.size() + " days (from " + dates.first() + " to " + dates.last() + ")";
    }

    static String inWords(List<Period> periods) {
        return String.join(" and ", periods.stream().map(Period::inWords).toList());
    }

    /** Whether it takes exactly one of several periods. */
    boolean isOnePeriod() {
        return periods.stream().anyMatch(period -> new PeriodFit(use, days, List.of(period)).isExact());
    }

    boolean covers(Period period) {
        return new PeriodFit(use, days, List.of(period)).missing().isEmpty();
    }

    /** Several figures may each take a part, as a column for each month does, so long as the parts make the whole. */
    static boolean partition(List<PeriodFit> fits) {
        DaySet asked = fits.get(0).asked();
        DaySet left = asked;
        Set<DaySet> seen = new HashSet<>(Set.of(asked));
        for (PeriodFit fit : fits) {
            DaySet part = fit.days().whole();
            if (!part.equals(fit.days().touched())) {
                return false;
            }
            if (seen.add(part)) {
                if (!part.minus(left).isEmpty()) {
                    return false;
                }
                left = left.minus(part);
            }
        }
        return left.isEmpty();
    }
}
