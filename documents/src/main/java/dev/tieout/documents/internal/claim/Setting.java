package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Units;
import dev.tieout.documents.internal.words.WordLists;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the headings and titles above a table or a passage say of it.
 *
 * @param titles the farthest first
 * @param period the period that holds under them
 * @param undated words for time that still lack their year
 */
record Setting(List<Terms> titles, List<Option<Period>> period, List<Token> undated) {
    private static final Set<Relative> SPANS = Set.of(
            Relative.YEAR_TO_DATE,
            Relative.TRAILING_YEAR,
            Relative.FIRST_MONTHS,
            Relative.THREE_MONTHS,
            Relative.WHOLE_YEAR);

    private static final String MOVED = " moved back";

    Setting under(Terms title, Periods periods, String scope) {
        if (title.movesBack && !period.isEmpty()) {
            // This year's figures may stand there too, so they neither tie nor differ.
            List<Option<Period>> own = unmoved().period;
            return new Setting(
                    Option.both(titles, List.of(title)),
                    Option.both(
                            Option.answering(
                                    periods.apply(own, title.time, false, scope), scope + MOVED, "", Weight.USUAL),
                            Option.answering(own, scope + MOVED, "not", Weight.RIVAL)),
                    List.of());
        }
        List<Token> time = Option.both(undated, timeOf(title, periods));
        boolean yearless = time.stream().anyMatch(token -> token.is(Token.PERIOD) && Periods.isYearless(token));
        List<Option<Period>> own =
                periods.apply(period.isEmpty() && yearless ? writtenOn(periods, scope) : period, time, false, scope);
        own = orSecond(own, title, periods, scope);
        // "Annual report 2026" says less than the quarter that is known already.
        return new Setting(
                Option.both(titles, List.of(title)),
                own.isEmpty() ? period : own,
                own.isEmpty() && period.isEmpty() ? time : List.of());
    }

    /** With the period that it would have without a title such as "Prior year". */
    Setting unmoved() {
        Predicate<Choice> moves = choice -> choice.question().endsWith(MOVED);
        return new Setting(
                titles,
                period.stream()
                        .filter(option -> option.choices().stream()
                                .filter(moves)
                                .allMatch(choice -> choice.weight() == Weight.RIVAL))
                        .map(option -> new Option<>(
                                option.value(),
                                option.choices().stream().filter(moves.negate()).toList()))
                        .toList(),
                undated);
    }

    /** Under "June (H1)" the figures may be for either. Under "FY26 pack, Q2" they are likelier to be the quarter's. */
    private static List<Option<Period>> orSecond(
            List<Option<Period>> first, Terms title, Periods periods, String scope) {
        List<Option<Period>> second = title.time.stream()
                .filter(token -> token.is(Token.PERIOD))
                .skip(1)
                .limit(1)
                .flatMap(token -> periods.apply(first, List.of(token), false, scope).stream())
                .filter(other -> !Periods.isDay(other.value()) && other.isConsistent())
                .toList();
        if (first.isEmpty() || second.isEmpty()) {
            return first;
        }
        Period one = first.get(0).value();
        Period other = second.get(0).value();
        boolean inOpenYear = periods.isPartlyClosed(one) && PeriodOverlap.within(other, one);
        if (one.equals(other) || !(PeriodOverlap.within(other, one) || one.end().equals(other.end()))) {
            return first;
        }
        String question = scope + " titled";
        return Option.both(
                Option.answering(inOpenYear ? second : first, question, "likelier", Weight.USUAL),
                Option.answering(inOpenYear ? first : second, question, "other", Weight.UNUSUAL));
    }

    /** The day of a meeting gives "the second quarter" its year. */
    private List<Option<Period>> writtenOn(Periods periods, String scope) {
        return nearest(Terms::isDated)
                .map(title -> periods.apply(List.of(), title.time, false, scope))
                .orElse(List.of());
    }

    /** A title's first period. The day of a meeting is none, but the last of a month is. */
    static List<Token> timeOf(Terms title, Periods periods) {
        Predicate<Token> isDay = token ->
                token.until() == null && token.named().periods().stream().allMatch(Periods::isDay);
        Predicate<Token> endsMonth = token -> token.named().periods().stream()
                .anyMatch(day -> day.end().getDayOfMonth() == 1
                        || TimeBucket.MONTH
                                .around(day.start(), periods.calendar())
                                .end()
                                .equals(day.end()));
        List<Token> named =
                title.time.stream().filter(token -> token.is(Token.PERIOD)).toList();
        List<Token> spans = named.stream().filter(isDay.negate()).toList();
        List<Token> time = new ArrayList<>((spans.isEmpty() ? named.stream().filter(endsMonth) : spans.stream())
                .limit(1)
                .toList());
        if (!time.isEmpty() && Periods.isYearless(time.get(0))) {
            named.stream()
                    .filter(token -> !Periods.isYearless(token))
                    .filter(isDay.negate().or(endsMonth))
                    .limit(1)
                    .forEach(time::add);
        }
        // In "FY27 YTD October", the month says how far the year goes.
        if (time.size() == 1
                && time.get(0).isYear()
                && title.time.stream().anyMatch(token -> token.is(Relative.YEAR_TO_DATE.name()))) {
            spans.stream().filter(token -> !token.isYear()).limit(1).forEach(time::add);
        }
        title.time.stream()
                .filter(token -> Relative.of(token).filter(SPANS::contains).isPresent())
                .forEach(time::add);
        if (time.isEmpty()) {
            title.time.stream().filter(Setting::isCurrentSpan).limit(1).forEach(time::add);
        }
        return time;
    }

    /** "For the quarter" dates a table. A bare "Quarter" only heads its labels. */
    private static boolean isCurrentSpan(Token time) {
        return Stream.of(Relative.MONTH, Relative.QUARTER, Relative.HALF).anyMatch(span -> time.is(span.name()))
                && time.typed().matches("(?i)(the|this|current) .*|.*date|[mq]td|half");
    }

    /** Whether a title has a word such as "adjusted", "outlook" or "bridge", so that its figures may not be the books'. */
    boolean isQualified() {
        return titles.stream()
                .flatMap(title -> title.unknown.stream())
                .anyMatch(word ->
                        word.in(WordLists.RESTRICTING) || word.in(WordLists.EXPECTING) || word.in(WordLists.BRIDGE));
    }

    Optional<Terms> nearest(Predicate<Terms> says) {
        return titles.stream().filter(says).reduce((farther, nearer) -> nearer);
    }

    List<Units> units() {
        List<Units> units =
                new ArrayList<>(titles.stream().map(title -> title.units).toList());
        Collections.reverse(units);

        return units;
    }

    /** The metrics of the nearest title that names any. They are in doubt if it has words that are not known. */
    List<Option<String>> metrics(String question) {
        return nearest(title -> !title.metrics.isEmpty())
                .filter(title -> !title.restricted)
                .map(title -> title.metricNames().stream()
                        .map(name -> title.unknown.isEmpty()
                                ? Option.of(name, question, Weight.USUAL)
                                : Option.of(name, question, Weight.USUAL)
                                        .after(List.of(new Choice(
                                                "title " + System.identityHashCode(title), "holds", Weight.DOUBTFUL))))
                        .toList())
                .orElse(List.of());
    }

    /**
     * "UK" as a heading narrows what stands under it. "People" over the headcount does not, and "Germany led the
     * way" may not.
     *
     * @param whole how to weigh the reading that a plain heading does not narrow it
     */
    List<Option<Map<String, List<String>>>> slices(String scope, Weight whole) {
        return slices(scope, whole, false);
    }

    /** @param revenue whether the figure is revenue, over which "Sales" may be no department */
    List<Option<Map<String, List<String>>>> slices(String scope, Weight whole, boolean revenue) {
        List<Option<Map<String, List<String>>>> slices = Option.only(Map.of());
        for (Terms title : titles) {
            if (title.whole && title.values.isEmpty()) {
                slices = Option.only(Map.of());
            } else if (!title.values.isEmpty()) {
                String name = title.values.get(0).typed();
                boolean plain = title.unknown.isEmpty()
                        && title.comparison == null
                        && title.values.size() == 1
                        && !title.listed
                        && !(revenue && name.equalsIgnoreCase("sales"))
                        && !(title.ofDocument && name.equalsIgnoreCase("finance"));
                // A document is about the part or about the whole, so all of its figures settle which.
                String question = (title.ofDocument && !plain ? "title " + System.identityHashCode(title) : scope)
                        + " under " + name;
                List<Option<Map<String, List<String>>>> wider =
                        Option.answering(slices, question, "whole", plain ? Weight.FALLBACK : Weight.USUAL);
                if (plain && whole == Weight.RIVAL) {
                    wider = Option.both(wider, Option.answering(slices, question, "rival", whole));
                }
                slices = Option.both(
                        Option.answering(Meaning.narrowed(slices, title, scope), question, "part", Weight.USUAL),
                        wider);
            }
        }
        return slices;
    }

    /** The values that its titles leave out. */
    List<Token> excluded() {
        return titles.stream().flatMap(title -> title.excluded.stream()).toList();
    }

    boolean isRestricted() {
        return titles.stream().anyMatch(title -> title.restricted && !title.values.isEmpty());
    }
}
