package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Gives a table's figure its period, and a total the periods or the values that it adds up.
 *
 * @param all the table's rows and columns
 */
record Totals(Setting setting, Candidates candidates, String scope, List<Line> all) {
    private static final int MOST_LISTED = 50;

    void date(Meaning meaning, Line row, Line column, List<Line> lines) {
        Function<List<Token>, List<Option<Period>>> dates =
                own -> candidates.periods().apply(setting.period(), Option.both(setting.undated(), own), true, scope);
        // "Prior year" on one line moves the period that another gives.
        List<Token> time = lines.stream()
                .flatMap(line -> line.terms.time.stream()
                        .map(token -> token.is(Token.PERIOD)
                                        && line.terms.time.stream().noneMatch(Relative::isEarlier)
                                ? Periods.inherited(token)
                                : token))
                .toList();
        meaning.periods = dates.apply(time);
        if (row.mayEndSooner || column.mayEndSooner) {
            meaning.periods = Option.both(
                    Option.answering(meaning.periods, scope + " to date", "last", Weight.USUAL),
                    Option.answering(
                            dates.apply(time.stream()
                                    .filter(token -> !token.is(Token.PERIOD))
                                    .toList()),
                            scope + " to date",
                            "titled",
                            Weight.USUAL));
        }
        // With no columns to add up, "PY Total" may be all of last year.
        if (column.terms.isBareTotal() && column.terms.isEarlier() && time.size() == 1 && column.parts.isEmpty()) {
            String question = scope + " span " + column.words;
            meaning.periods = Option.both(
                    Option.answering(meaning.periods, question, "same", Weight.USUAL),
                    Option.answering(
                            dates.apply(Option.both(time, List.of(Relative.WHOLE_YEAR.token()))),
                            question,
                            "year",
                            Weight.USUAL));
        } else if (isBesideYearToDate(time)) {
            meaning.periods = Stream.of(Relative.MONTH, Relative.QUARTER, Relative.SAME)
                    .flatMap(span -> Option.answering(
                            dates.apply(Option.both(time, List.of(span.token()))),
                            scope + " span " + column.words,
                            span.name(),
                            Weight.USUAL)
                            .stream())
                    .toList();
        }
        if (meaning.periods.isEmpty() && time.stream().anyMatch(token -> token.is(Token.PERIOD))) {
            meaning.periods = candidates.periods().apply(lastPeriod(dates), time, true, scope);
            meaning.guess(scope + " year", "which year it is in");
        }
        if (!meaning.actual && time.stream().anyMatch(token -> token.is(Relative.YEAR_TO_DATE.name()))) {
            meaning.periods = Option.then(meaning.periods, this::throughTheClose);
        }
        if (isCumulative(lines)) {
            meaning.periods = Option.then(
                    Option.then(meaning.periods, period -> candidates.periods().stretches(period, scope)),
                    period -> cumulative(period, dates));
            meaning.guess(scope + " cumulative", "where its running total starts");
        }
        for (Line total : List.of(row, column)) {
            addUpPeriods(meaning, total, time, dates);
        }
    }

    private void addUpPeriods(
            Meaning meaning, Line total, List<Token> time, Function<List<Token>, List<Option<Period>>> dates) {
        List<Line> dated = total.parts.stream()
                .filter(part -> part.terms.isDated() && isInside(part, total, dates))
                .toList();
        boolean overTime = total.terms.time.stream()
                .allMatch(token ->
                        !token.is(Token.PERIOD) || dated.stream().allMatch(part -> part.terms.time.size() > 1));
        if (dated.size() > 1
                && !total.terms.group
                && dated.stream().map(part -> part.terms.time).distinct().count() > 1
                && total.terms.values.isEmpty()) {
            Function<Line, List<Option<Period>>> of = part -> Option.then(
                    dates.apply(Option.both(time, part.terms.time)),
                    period -> Periods.isDay(period) && period.end().getDayOfMonth() <= 2
                            ? Option.only(TimeBucket.MONTH.around(
                                    period.start(), candidates.registry().calendar()))
                            : Option.only(period));
            List<Option<Period>> span = span(dated.stream().map(of).toList());
            // "2026 total" after two of its quarters may be those two, or the year.
            String question = scope + " sums " + total.words;
            boolean open = meaning.periods.stream()
                    .anyMatch(own -> candidates.periods().isPartlyClosed(own.value()));
            meaning.periods = overTime || (open && !span.isEmpty())
                    ? span
                    : Option.both(
                            Option.answering(meaning.periods, question, "named", Weight.USUAL),
                            Option.answering(span, question, "listed", Weight.USUAL));
            meaning.averageOver =
                    total.terms.average ? smallest(dated.stream().map(of).toList()) : 1;
            meaning.overTime = overTime;
        } else if (total.terms.average) {
            meaning.periods = List.of();
        }
    }

    /** Under "June with year to date" or "Seven months to July", a column beside the year to date may be for the month or the quarter. */
    private boolean isBesideYearToDate(List<Token> time) {
        Predicate<Terms> toDate =
                terms -> terms.time.stream().anyMatch(token -> token.is(Relative.YEAR_TO_DATE.name()));
        return time.stream().allMatch(token -> Relative.isEarlier(token) || token.is(Relative.SAME.name()))
                && (setting.nearest(toDate).isPresent()
                        || setting.period().stream().map(Option::value).anyMatch(this::isPartOfAYear))
                && all.stream()
                        .map(line -> line.terms)
                        .filter(terms -> terms.plan == null && !terms.isCalculated() && terms.time.size() == 1)
                        .anyMatch(toDate);
    }

    /** Where nothing says how far "FY26 YTD" goes, it may go as far as the books are closed. */
    private List<Option<Period>> throughTheClose(Period period) {
        LocalDate closed = candidates.registry().calendar().closedThrough();
        return closed != null && candidates.periods().isPartlyClosed(period) && !isPartOfAYear(period)
                ? Option.answering(
                        Option.only(new Period(period.start(), closed.plusDays(1))),
                        scope + " to the close",
                        "holds",
                        Weight.DOUBTFUL)
                : Option.only(period);
    }

    private boolean isPartOfAYear(Period period) {
        Period year =
                TimeBucket.YEAR.around(period.lastDay(), candidates.registry().calendar());
        return period.start().equals(year.start()) && period.end().isBefore(year.end());
    }

    /** "Q2 total" does not add up the months of Q1, although they stand before it. */
    private static boolean isInside(Line part, Line total, Function<List<Token>, List<Option<Period>>> dates) {
        if (!total.terms.isDated()) {
            return true;
        }
        List<Option<Period>> wholes = dates.apply(total.terms.time);
        return dates.apply(part.terms.time).stream()
                .anyMatch(own -> wholes.stream().anyMatch(whole -> PeriodOverlap.within(own.value(), whole.value())));
    }

    /** With no title to date it, "Q1" beside "Mar-26" is of that year. */
    private List<Option<Period>> lastPeriod(Function<List<Token>, List<Option<Period>>> dates) {
        return all.stream()
                .filter(line -> line.terms.isDated())
                .flatMap(line -> dates.apply(line.terms.time).stream())
                .map(Option::value)
                .max(Comparator.comparing(Period::end))
                .map(Option::only)
                .orElse(List.of());
    }

    /** How many of the periods take in no other, as a quarter does its months. */
    private static int smallest(List<List<Option<Period>>> parts) {
        List<Period> periods = parts.stream()
                .flatMap(part -> part.stream().limit(1))
                .map(Option::value)
                .distinct()
                .toList();
        return (int) periods.stream()
                .filter(outer ->
                        periods.stream().noneMatch(inner -> !inner.equals(outer) && PeriodOverlap.within(inner, outer)))
                .count();
    }

    /** A title's "cumulative" holds only where the table does not say which of its lines are, and not for "this month". */
    private boolean isCumulative(List<Line> lines) {
        return lines.stream().anyMatch(line -> line.terms.cumulative)
                || (setting.nearest(title -> title.cumulative).isPresent()
                        && all.stream().noneMatch(line -> line.terms.cumulative)
                        && lines.stream()
                                .flatMap(line -> line.terms.time.stream())
                                .noneMatch(token -> token.is(Relative.MONTH.name())));
    }

    /** A running total starts with the year, or with the first period that the table shows. */
    private List<Option<Period>> cumulative(Period period, Function<List<Token>, List<Option<Period>>> dates) {
        Period year =
                TimeBucket.YEAR.around(period.lastDay(), candidates.registry().calendar());
        LocalDate first = all.stream()
                .filter(line -> line.terms.isDated())
                .limit(1)
                .flatMap(line -> dates.apply(line.terms.time).stream())
                .map(own -> Periods.isDay(own.value())
                        ? titledStart(own.value())
                        : own.value().start())
                .filter(start -> start.isBefore(period.end()))
                .findFirst()
                .orElse(year.start());
        String question = scope + " runs from";
        return Option.both(
                Option.answering(Option.only(new Period(year.start(), period.end())), question, "year", Weight.USUAL),
                Option.answering(Option.only(new Period(first, period.end())), question, "first", Weight.USUAL));
    }

    /** Where the first column is a day, the title says from when it counts. */
    private LocalDate titledStart(Period day) {
        return setting.period().stream()
                .map(Option::value)
                .filter(titled -> PeriodOverlap.within(day, titled))
                .map(Period::start)
                .findFirst()
                .orElse(day.start().withDayOfMonth(1));
    }

    /** The parts' periods as one, under each reading that they all have, if they leave no gap. */
    private static List<Option<Period>> span(List<List<Option<Period>>> parts) {
        List<Option<Period>> spans = new ArrayList<>();
        for (int reading = 0;
                reading < parts.stream().mapToInt(List::size).min().orElse(0);
                reading++) {
            int index = reading;
            List<Period> periods = parts.stream()
                    .map(part -> part.get(index).value())
                    .sorted(Comparator.comparing(Period::start))
                    .toList();
            Period span = periods.get(0);
            for (Period next : periods) {
                span = span == null || next.start().isAfter(span.end()) ? null : PeriodOverlap.hull(span, next);
            }
            if (span != null) {
                spans.add(new Option<>(span, parts.get(0).get(index).choices()));
            }
        }
        return spans;
    }

    /** Under the title "Subscriptions", a "Group" that adds up the entities is still of subscriptions alone. */
    List<Option<Map<String, List<String>>>> slicesOfTitles(List<Line> lines) {
        List<Terms> titles = setting.titles().stream()
                .filter(title -> !isAboutOneLine(title))
                .toList();
        List<Option<Map<String, List<String>>>> titled =
                new Setting(titles, setting.period(), setting.undated()).slices(scope, Weight.FALLBACK);
        // The parent company's name also stands over the accounts of its group.
        List<Terms> others =
                titles.stream().filter(title -> !namesACompany(title)).toList();
        if (others.size() < titles.size()) {
            String question = scope + " company";
            List<Choice> group = List.of(new Choice(
                    question,
                    "group",
                    Weight.UNUSUAL,
                    "Read as the whole group, although its title names one company."));
            titled = Option.both(
                    Option.answering(titled, question, "own", Weight.USUAL),
                    new Setting(others, setting.period(), setting.undated())
                            .slices(scope, Weight.FALLBACK).stream()
                                    .map(slice -> slice.after(group))
                                    .toList());
        }
        Optional<Line> wider = lines.stream().filter(this::widensTitle).findFirst();
        boolean addsUp = wider.isPresent()
                && wider.get().parts.size() > 1
                && wider.get().parts.stream().allMatch(part -> !part.terms.values.isEmpty())
                && wider.get().terms.group;
        List<Option<Map<String, List<String>>>> whole = Option.only(Map.of());
        if (wider.isEmpty()) {
            // "Total company" is more than the channel of the title, and may be just the title's company.
            return !titled.equals(whole)
                            && lines.stream()
                                    .anyMatch(line -> line.terms.total
                                            && !line.terms.hasName()
                                            && line.words.matches("(?i).*\\b(company|business)\\b.*"))
                    ? Option.both(
                            Option.answering(titled, scope + " business", "titled", Weight.USUAL),
                            Option.answering(whole, scope + " business", "whole", Weight.USUAL))
                    : titled;
        }
        return addsUp && !titled.equals(whole)
                ? Option.both(
                        Option.answering(titled, scope + " group", "titled", Weight.USUAL),
                        Option.answering(whole, scope + " group", "whole", Weight.RIVAL))
                : whole;
    }

    private static boolean namesACompany(Terms title) {
        return title.values.size() == 1
                && title.dimensions.isEmpty()
                && title.metrics.isEmpty()
                && Labels.isCompany(title.values.get(0));
    }

    /** "Germany led the way" over a row for each entity does not narrow the table. */
    private boolean isAboutOneLine(Terms title) {
        return title.values.size() == 1
                && !title.unknown.isEmpty()
                && all.stream()
                        .flatMap(line -> line.terms.values.stream())
                        .anyMatch(value -> value.named()
                                .values()
                                .equals(title.values.get(0).named().values()));
    }

    /** Under the title "UK", "Group" is more than the UK, and "All products" is not. */
    private boolean widensTitle(Line line) {
        return line.terms.group
                || (line.terms.whole
                        && setting.titles().stream()
                                .flatMap(title -> title.values.stream())
                                .flatMap(value -> value.named().values().keySet().stream())
                                .anyMatch(line.terms.dimensions::contains));
    }

    /** A bare "Total" is the metric's whole figure, or that of the values which the table lists. */
    void addUp(Meaning meaning, Line total, String rowScope) {
        if (total.parts.stream().anyMatch(part -> !part.terms.unknown.isEmpty()) && total.sections.isEmpty()) {
            meaning.doubt("total " + rowScope);
        }
        if (total.parts.isEmpty()
                || total.parts.size() > MOST_LISTED
                || total.parts.stream().anyMatch(part -> part.terms.values.size() != 1)) {
            return;
        }
        Terms listed = new Terms();
        listed.listed = true;
        total.parts.forEach(part -> listed.values.add(part.terms.values.get(0)));
        if (listed.values.stream()
                .map(token -> token.named().values().keySet())
                .distinct()
                .toList()
                .equals(List.of(Set.of(listed.values
                        .get(0)
                        .named()
                        .values()
                        .keySet()
                        .iterator()
                        .next())))) {
            String question = scope + " total " + total.parts.get(0).words;
            boolean implied = meaning.metrics.stream()
                    .allMatch(option -> option.choices().stream()
                            .anyMatch(choice ->
                                    choice.weight() == Weight.FALLBACK || choice.weight() == Weight.LAST_RESORT));
            // With no metric named, the whole has one only if the crossing line names an account.
            List<Option<Map<String, List<String>>>> narrow = meaning.slices.stream()
                    .filter(slice -> !slice.value().isEmpty())
                    .toList();
            meaning.slices = Option.both(
                    implied
                            ? Option.both(
                                    Option.answering(narrow, question, "whole", Weight.TENTATIVE),
                                    Option.answering(narrow, question, "rival", Weight.RIVAL))
                            : Option.answering(meaning.slices, question, "whole", Weight.USUAL),
                    Option.answering(
                            Meaning.narrowed(meaning.slices, listed, scope), question, "listed", Weight.USUAL));
        }
    }
}
