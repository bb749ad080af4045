package dev.tieout.documents.internal.claim;

import dev.tieout.Binding;
import dev.tieout.Mention;
import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.PeriodShift;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives words for time their dates, counting from the period that holds where they stand. */
record Periods(CalendarRules calendar) {
    /**
     * @param current empty where no period holds yet
     * @param sameDays whether a bare year may mean the current period's days in that year, as over a column
     * @param scope the table or the sentence
     */
    List<Option<Period>> apply(List<Option<Period>> current, List<Token> time, boolean sameDays, String scope) {
        List<Token> dated = time.stream()
                .filter(token -> token.is(Token.PERIOD) && !isYearless(token))
                .toList();
        List<Token> yearless = time.stream()
                .filter(token -> token.is(Token.PERIOD) && isYearless(token))
                .toList();
        List<Relative> relative = time.stream()
                .flatMap(token -> Relative.of(token).stream())
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
        List<Option<Period>> periods = current;
        if (!dated.isEmpty()) {
            periods = dated(dated, scope);
            boolean toDate = relative.contains(Relative.YEAR_TO_DATE);
            if ((sameDays || toDate || relative.contains(Relative.QUARTER) || relative.contains(Relative.SAME))
                    && yearless.isEmpty()) {
                periods = Option.then(periods, year -> withSameDays(year, current, toDate, scope));
            }
        }
        boolean shifted = relative.contains(Relative.PRIOR_YEAR);
        for (Token token : yearless) {
            periods = Option.then(periods, period -> yearless(token, period, shifted, scope));
        }
        if (relative.contains(Relative.ONWARDS)) {
            boolean counted = time.stream().anyMatch(token -> token.typed().equals(Since.FROM_START));
            periods = Option.then(periods, first -> Option.then(current, last -> since(first, last, counted, scope)));
        }
        for (Relative step : relative) {
            List<Option<Period>> moved = Option.then(periods, period -> step(step, time, period, scope));
            // "Q2 2025, prior year" may name one period twice.
            String question =
                    scope + " moves " + dated.stream().map(Token::typed).toList();
            periods = Relative.isEarlier(step.token()) && !isInherited(dated)
                    ? Option.both(
                            Option.answering(moved, question, "moved", Weight.USUAL),
                            Option.answering(periods, question, "named", Weight.USUAL))
                    : moved;
        }
        return periods;
    }

    /** "Since March" may or may not count March. The first month of the year is counted. */
    private List<Option<Period>> since(Period first, Period last, boolean counted, String scope) {
        boolean opensYear = counted
                || TimeBucket.YEAR.around(last.lastDay(), calendar).start().equals(first.start());
        return Option.any(
                (opensYear ? Stream.of(first.start()) : Stream.of(first.start(), first.end()))
                        .filter(start -> start.isBefore(last.end()))
                        .map(start -> new Period(start, last.end()))
                        .toList(),
                scope + " since");
    }

    /** What a figure is compared with. That is in the past, so "December" is not in doubt. */
    List<Option<Period>> compared(List<Option<Period>> current, List<Token> time, String scope) {
        return apply(current, time, true, scope).stream()
                .map(period -> new Option<>(
                        period.value(),
                        period.choices().stream()
                                .filter(choice -> choice.weight() != Weight.DOUBTFUL
                                        || current.stream()
                                                .anyMatch(own -> own.choices().contains(choice)))
                                .toList()))
                .toList();
    }

    /** A period that a column takes from the one beside it, and that "prior year" therefore still moves. */
    static Token inherited(Token period) {
        return new Token(period.word(), "", period.mention(), period.until(), null);
    }

    private static boolean isInherited(List<Token> dated) {
        return dated.stream().allMatch(token -> token.typed().isEmpty());
    }

    static boolean isYearless(Token token) {
        return Objects.requireNonNullElse(token.until(), token.named()).yearless();
    }

    static boolean isDay(Period period) {
        return PeriodOverlap.days(period) == 1;
    }

    /** Of two, the one inside the other, as with a month under its quarter. */
    private List<Option<Period>> dated(List<Token> tokens, String scope) {
        List<Option<Period>> periods = readings(tokens.get(0), all -> all, scope);
        for (Token token : tokens.subList(1, tokens.size())) {
            periods = Option.then(
                    periods,
                    outer -> Option.then(
                            readings(token, all -> all, scope),
                            next -> Option.only(PeriodOverlap.within(outer, next) ? outer : next)));
        }
        return periods;
    }

    private List<Option<Period>> readings(Token token, UnaryOperator<List<Period>> pick, String scope) {
        Mention last = Objects.requireNonNullElse(token.until(), token.named());
        Function<Function<Mention, List<Period>>, List<Option<Period>>> on = basis -> {
            List<Period> ends = pick.apply(basis.apply(last));
            List<Option<Period>> options = new ArrayList<>();
            for (int index = 0; index < ends.size(); index++) {
                Period end = ends.get(index);
                Period whole = token.until() == null ? end : from(basis.apply(token.named()), end);
                options.addAll(
                        ends.size() == 1
                                ? Option.only(whole)
                                : Option.answering(
                                        Option.only(whole), scope + " date order", "" + index, Weight.USUAL));
            }
            return options;
        };
        List<Option<Period>> usual = on.apply(Mention::periods);
        List<Option<Period>> fiscal = on.apply(Mention::fiscalPeriods);
        return usual.equals(fiscal)
                ? usual
                : Option.both(
                        Option.answering(fiscal, "calendar", "fiscal", Weight.USUAL),
                        Option.answering(usual, "calendar", "usual", Weight.USUAL));
    }

    private static Period from(List<Period> starts, Period end) {
        return starts.stream()
                .filter(start -> start.start().isBefore(end.end()))
                .max(Comparator.comparing(Period::start))
                .map(start -> PeriodOverlap.hull(start, end))
                .orElse(end);
    }

    private List<Option<Period>> withSameDays(Period year, List<Option<Period>> current, boolean only, String scope) {
        List<Option<Period>> parts = Option.then(
                current,
                period -> IntStream.rangeClosed(-1, 1)
                        .mapToObj(more -> PeriodShift.years(
                                period, year.start().getYear() - period.start().getYear() + more, calendar))
                        .filter(moved ->
                                PeriodShift.wholeMonths(year, calendar) == 12 && PeriodOverlap.within(moved, year))
                        .map(moved -> new Option<>(moved, List.of()))
                        .toList());
        if (parts.isEmpty() || only) {
            return parts.isEmpty() ? Option.only(year) : parts;
        }
        return Option.both(
                Option.answering(parts, scope + " years", "same days", Weight.USUAL),
                Option.answering(Option.only(year), scope + " years", "whole", Weight.USUAL));
    }

    /** The one in the current period, else the last before its end. One that is still to come this year is in doubt. */
    private List<Option<Period>> yearless(Token token, Period current, boolean sameYear, String scope) {
        Period year = TimeBucket.YEAR.around(current.lastDay(), calendar);
        List<Option<Period>> found = readings(
                token,
                all -> {
                    List<Period> inside = all.stream()
                            .filter(period -> PeriodOverlap.within(period, sameYear ? year : current))
                            .toList();
                    return inside.isEmpty()
                            ? all.stream()
                                    .filter(period -> period.start().isBefore(current.end()))
                                    .max(Comparator.comparing(Period::start))
                                    .stream()
                                    .toList()
                            : inside.size() == 1 ? inside : List.of();
                },
                scope);
        return Option.then(
                found,
                period -> period.end().isAfter(year.start())
                                || period.end().equals(current.start())
                                || (isDay(period) && period.end().equals(year.start()))
                        ? Option.only(period)
                        : List.of(Option.of(period, scope + " " + token.typed(), Weight.DOUBTFUL)));
    }

    private List<Option<Period>> step(Relative step, List<Token> time, Period period, String scope) {
        Period year = TimeBucket.YEAR.around(period.lastDay(), calendar);
        Period quarter = TimeBucket.QUARTER.around(period.lastDay(), calendar);
        Period month = TimeBucket.MONTH.around(period.lastDay(), calendar);
        boolean day = isDay(period);
        return switch (step) {
            case PRIOR_YEAR -> Option.only(PeriodShift.years(period, -1, calendar));
            case PRIOR_YEAR_END -> Option.only(PeriodShift.before(year, calendar));
            case YEAR_END -> Option.only(year.end().equals(period.end()) ? period : PeriodShift.before(year, calendar));
            case PRIOR_QUARTER -> Option.only(PeriodShift.before(quarter, calendar));
            case PRIOR_MONTH -> Option.only(PeriodShift.before(month, calendar));
            case PRIOR_PERIOD ->
                day
                        ? Option.any(
                                List.of(PeriodShift.before(month, calendar), PeriodShift.before(quarter, calendar)),
                                scope + " prior")
                        : Option.any(priorPeriods(period, time), scope + " prior");
            case YEAR_TO_DATE -> Option.only(new Period(year.start(), period.end()));
            case TRAILING_YEAR -> Option.only(ending(period, 12));
            case FIRST_MONTHS ->
                Option.only(calendar.months(calendar.monthOf(year.start()), Relative.firstMonths(time)));
            case THREE_MONTHS -> Option.only(ending(period, 3));
            case WHOLE_YEAR -> Option.only(year);
            case QUARTER ->
                Option.only(
                        PeriodShift.wholeMonths(period, calendar) == 3
                                ? period
                                : new Period(quarter.start(), period.end()));
            case MONTH ->
                Option.only(
                        PeriodShift.wholeMonths(period, calendar) == 1
                                ? period
                                : new Period(month.start(), period.end()));
            case HALF -> Option.only(ending(period, 6));
            case THIS_YEAR ->
                Option.any(
                        Stream.of(period, new Period(year.start(), period.end()))
                                .distinct()
                                .toList(),
                        scope + " year");
            case SAME, ONWARDS -> Option.only(period);
        };
    }

    /** The "prior period" of a half or a year to date may also be the same months of last year. */
    private List<Period> priorPeriods(Period period, List<Token> time) {
        Period before = PeriodShift.before(period, calendar);
        int months = PeriodShift.wholeMonths(period, calendar);
        return months > 3
                        && months < 12
                        && time.stream().anyMatch(token -> token.typed().matches("(?i).*period"))
                ? List.of(before, PeriodShift.years(period, -1, calendar))
                : List.of(before);
    }

    /** The same change as it stood at the end of an earlier period. */
    Measure movedTo(Measure change, Period earlier) {
        long months = calendar.monthOf(earlier.lastDay())
                .until(
                        calendar.monthOf(
                                Objects.requireNonNull(change.figure().period()).lastDay()),
                        ChronoUnit.MONTHS);
        UnaryOperator<Binding> moved = side -> {
            Period period = Objects.requireNonNull(side.period());
            return side.withPeriod(calendar.months(
                    calendar.monthOf(period.start()).minusMonths(months),
                    Math.max(1, PeriodShift.wholeMonths(period, calendar))));
        };
        return new Measure(
                moved.apply(change.figure()),
                change.operation(),
                moved.apply(Objects.requireNonNull(change.base())),
                1,
                change.per());
    }

    private Period ending(Period period, int months) {
        return calendar.months(calendar.monthOf(period.lastDay()).minusMonths(months - 1L), months);
    }

    boolean isPartlyClosed(Period period) {
        LocalDate closed = calendar.closedThrough();
        return closed != null
                && period.start().isBefore(closed)
                && period.lastDay().isAfter(closed);
    }

    /** A balance is the same for all periods that end together. For a flow, a month's first or last day names a period. */
    List<Option<Period>> forMetric(Period period, Metric metric, String scope) {
        return meant(period, metric.kind() == Metric.Kind.BALANCE, scope);
    }

    /** The periods that a flow's date may stand for. */
    List<Option<Period>> stretches(Period period, String scope) {
        return meant(period, false, scope);
    }

    private List<Option<Period>> meant(Period period, boolean balance, String scope) {
        Period month = TimeBucket.MONTH.around(period.lastDay(), calendar);
        boolean ends = month.end().equals(period.end());
        boolean starts = isDay(period) && month.start().equals(period.start());
        if (!starts && (balance || !isDay(period) || !ends)) {
            return Option.only(ends && balance ? month : period);
        }
        Map<String, Period> meant = new LinkedHashMap<>();
        meant.put("month", month);
        for (TimeBucket bucket : List.of(TimeBucket.QUARTER, TimeBucket.YEAR)) {
            Period whole = bucket.around(period.start(), calendar);
            meant.put(bucket.name(), ends ? new Period(whole.start(), period.end()) : whole);
        }
        meant.put("day", period);
        if (balance) {
            meant.put("opening", PeriodShift.before(month, calendar));
        }
        return meant.entrySet().stream()
                .map(each -> new Option<>(
                        each.getValue(), List.of(new Choice(scope + " dates", each.getKey(), Weight.USUAL))))
                .toList();
    }
}
