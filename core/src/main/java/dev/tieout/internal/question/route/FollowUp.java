package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.PeriodResolver;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.internal.question.time.Timing;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes the named parts of an earlier reading, and keeps the rest. */
final class FollowUp {
    private static final int MOST_STRANGE_WORDS = 3;
    private static final Rule IN_TOTAL =
            Rule.of("^ (and|now|what|whats|is|was|about|in)* (total|overall|altogether) $ ");
    private static final Rule OWN_SUBJECT = Rule.of("FILTER|what|how|which|who");
    private static final Rule ACTUAL = Rule.of("actual|actuals");

    private FollowUp() {}

    /** Whether the words lean on the last question. One with a metric does only if it says so, or says no more. */
    static boolean is(Request request) {
        Parse parse = request.parse();
        boolean namesTime = !request.timing().isEmpty();
        if (request.metrics().isEmpty()) {
            return (namesTime
                            || request.namesASlice()
                            || !request.conditions().isEmpty()
                            || parse.has(ACTUAL)
                            || parse.has(IN_TOTAL))
                    && !Filler.hasVerb(parse);
        }
        if (request.leadsIn()) {
            return !(request.timing().first() != null && Filler.isSentence(parse));
        }
        return !namesTime && !request.namesASlice() && !Filler.isSentence(parse);
    }

    /** Whether a question or a filter with no metric has a period of its own, and nothing that points back. */
    static boolean mayStandAlone(Request request) {
        PeriodPhrase first = request.timing().first();
        return request.metrics().isEmpty()
                && first != null
                && (first.step() == null || first.step().orToday())
                && request.parse().has(OWN_SUBJECT)
                && !request.leadsIn()
                && !request.parse().has(Filler.PRONOUN);
    }

    /** Whether the words make no question by themselves, as "and in April?" and "what about weekends?" do not. */
    static boolean isFragment(Request request) {
        Parse parse = request.parse();
        if (request.isUnderstood()) {
            return request.metrics().isEmpty() && is(request);
        }
        return request.leadsIn()
                && !Filler.isSentence(parse)
                && request.timing().isEmpty()
                && parse.terms().stream().filter(term -> !term.used()).count() <= MOST_STRANGE_WORDS;
    }

    /** "Top 3" after a variance, or "vs budget" after a ranking, may rank by the figure or by the variance. */
    static boolean ranksEitherWay(Slice earlier, Slice named) {
        boolean ranked = named.ranking() != null || (earlier.ranking() != null && !isVariance(earlier));
        boolean saysHow = named.ranking() != null && isVariance(named);
        return ranked && !saysHow && (isVariance(earlier) || isVariance(named));
    }

    private static boolean isVariance(Slice slice) {
        Calculation.Plan plan = slice.calculation().plan();
        return plan != null && !plan.bases().isEmpty();
    }

    static Slice slice(Slice earlier, Slice named, List<String> unfiltered) {
        List<String> by = new ArrayList<>(named.by().isEmpty() ? earlier.by() : named.by());
        Binding.Ranking ranking = named.ranking() == null ? earlier.ranking() : named.ranking();
        Map<String, List<String>> where = new LinkedHashMap<>(earlier.where());
        unfiltered.forEach(where::remove);
        named.where()
                .forEach((name, values) -> where.put(
                        name,
                        name.equals(named.calculation().contrast()) && values.size() == 1
                                ? Stream.concat(
                                                earlier.where().getOrDefault(name, List.of()).stream()
                                                        .limit(1),
                                                values.stream())
                                        .distinct()
                                        .toList()
                                : values));
        boolean picksOneOfTheRanked = named.ranking() == null
                && ranking != null
                && !Collections.disjoint(by, named.where().keySet());
        if (named.by().isEmpty() && picksOneOfTheRanked) {
            by.clear();
        }
        boolean keepsRanking = named.ranking() != null
                || (by.size() == 1
                        && named.by().stream()
                                .allMatch(name -> Unit.bucket(name).isEmpty()));
        Map<String, List<String>> excluding = new LinkedHashMap<>(earlier.excluding());
        unfiltered.forEach(excluding::remove);
        named.where().keySet().forEach(excluding::remove);
        excluding.putAll(named.excluding());
        Slice slice = new Slice(by, where, keepsRanking ? ranking : null, excluding, Calculation.NONE);
        return slice.with(calculation(earlier, named, slice));
    }

    /** The last question without the comparison that a new one takes the place of. After a share, a plan may be the amount's. */
    static Stream<Candidate> beside(Candidate last, Request request) {
        if (request.parse().has(IN_TOTAL)) {
            return Stream.of(total(last));
        }
        Calculation named = request.slices().get(0).calculation();
        Calculation kept = request.metrics().isEmpty()
                ? last.calculation()
                : last.calculation().withLess(null);
        boolean periods = request.timing().second() != null || named.growth() != null;
        boolean other = named.plan() != null || named.contrast() != null || named.balance() != null;
        if (periods
                || other
                || (kept.growth() == Calculation.Growth.VERSUS
                        && last.time().versus() != null
                        && request.timing().first() != null)) {
            kept = kept.withGrowth(null);
        }
        if (kept.plan() != null
                && ((kept.plan().alone() && request.parse().has(ACTUAL))
                        || (periods && !kept.plan().bases().isEmpty()))) {
            kept = kept.withPlan(null);
        }
        if (request.conditions().stream()
                .anyMatch(condition -> condition.typed().matches("(?i).*\\b(closing|ending|end|as of|as at)\\b.*"))) {
            kept = kept.withBalance(null);
        }
        Candidate base = other ? last.with(last.time().against(null)) : last;
        return named.plan() != null
                        && kept.percentOf() == null
                        && !kept.shareOf().isEmpty()
                ? Stream.of(base.with(kept.withShareOf(List.of()).withWhole(Map.of())), base.with(kept))
                : Stream.of(base.with(kept));
    }

    /** Without its breakdown, or else without its filters. */
    private static Candidate total(Candidate last) {
        Slice slice = last.slice();
        return last.with(slice.by().isEmpty() ? Slice.WHOLE.with(slice.calculation()) : slice.withBy(List.of(), null));
    }

    private static Calculation calculation(Slice earlier, Slice named, Slice merged) {
        Calculation old = earlier.calculation();
        Calculation said = named.calculation();
        boolean divides = said.percentOf() != null || !said.shareOf().isEmpty();
        List<String> shareOf = divides ? said.shareOf() : old.shareOf();
        boolean moved = shareOf.stream()
                .anyMatch(name ->
                        !merged.by().contains(name) && !merged.narrowed().contains(name));
        if (!divides && moved) {
            shareOf = old.percentOf() == null ? ShareReader.UNSAID : List.of();
        }
        String contrast = old.contrast();
        boolean stillTwo = contrast != null
                && Objects.equals(merged.where().get(contrast), earlier.where().get(contrast));
        return new Calculation(
                either(said.balance(), old.balance()),
                either(said.averagePer(), named.buckets().isEmpty() ? old.averagePer() : null),
                divides ? said.percentOf() : old.percentOf(),
                shareOf,
                plan(old.plan(), said.plan()),
                either(said.growth(), old.growth()),
                either(said.contrast(), stillTwo ? contrast : null),
                divides ? said.whole() : old.whole(),
                either(said.less(), old.less()));
    }

    /** After the forecast alone, "vs budget" sets that against the budget. After "vs forecast", "and budget?" is a variance too. */
    private static Calculation.@Nullable Plan plan(Calculation.@Nullable Plan old, Calculation.@Nullable Plan said) {
        if (old == null || said == null || old.name().equals(said.name())) {
            return either(said, old);
        }
        if (old.alone()) {
            return said.bases().equals(List.of(said.name()))
                    ? new Calculation.Plan(old.name(), true, said.name())
                    : said;
        }
        return said.bases().isEmpty() ? new Calculation.Plan(said.name(), false) : said;
    }

    private static <T> @Nullable T either(@Nullable T said, @Nullable T otherwise) {
        return said == null ? otherwise : said;
    }

    /** A balance at 31 May is May's, so "the month before" is April's. */
    static TimeReading asItsMonth(TimeReading earlier, Timing timing) {
        Period day = earlier.period();
        boolean stepsAMonth =
                timing.phrases().map(PeriodPhrase::step).anyMatch(step -> step != null && step.unit() == Unit.MONTH);
        return stepsAMonth
                        && day != null
                        && !earlier.compares()
                        && PeriodOverlap.days(day) == 1
                        && day.end().getDayOfMonth() == 1
                ? TimeReading.of(Unit.MONTH.from(day.start().withDayOfMonth(1)), null)
                : earlier;
    }

    static List<TimeReading> times(TimeReading earlier, Request request, PeriodResolver resolver) {
        String typed = Parse.typed(request.parse().tagged(Tag.PERIOD));
        Timing timing = request.timing();
        // "The full year 2025" is never the same month of that year.
        if (timing.second() == null && typed.matches("(?i)(full|whole|entire) year .*")) {
            return resolver.of(timing, null);
        }
        Period before = earlier.period();
        PeriodPhrase first = timing.first();
        PeriodPhrase.Step step = first == null ? null : first.step();
        if (first != null && step != null && step.count() == 0) {
            return before == null
                    ? List.of()
                    : resolver.calendar()
                            .holding(
                                    before,
                                    Objects.requireNonNull(step.unit()),
                                    first.basis(),
                                    typed.matches("(?i)over .*"))
                            .map(period -> TimeReading.of(period, null))
                            .toList();
        }
        List<TimeReading> times = times(earlier, timing, resolver);
        if (before == null
                || earlier.versus() != null
                || timing.second() != null
                || !typed.matches("(?i)ytd|year to date")) {
            return times;
        }
        // After May, the year to date may end with May.
        Period year = resolver.calendar().around(before.start(), Unit.YEAR, Basis.FISCAL);
        TimeReading upToIt = TimeReading.of(new Period(year.start(), before.end()), null);
        boolean isNew = before.end().isBefore(year.end())
                && times.stream().noneMatch(time -> time.periods().equals(upToIt.periods()));
        return isNew ? Stream.concat(Stream.of(upToIt), times.stream()).toList() : times;
    }

    private static List<TimeReading> times(TimeReading earlier, Timing timing, PeriodResolver resolver) {
        Period before = earlier.period();
        PeriodPhrase first = timing.first();
        if (timing.isEmpty()) {
            return List.of(earlier);
        }
        if (first == null || timing.second() != null) {
            return resolver.of(timing, before).stream()
                    .map(time -> first == null ? time.listing(earlier.list()) : time)
                    .toList();
        }
        Timing awaiting = earlier.awaiting();
        if (awaiting != null) {
            return resolver.of(timing.against(awaiting.second()), null);
        }
        if (!timing.list().isEmpty()) {
            return resolver.of(timing, before);
        }
        List<TimeReading> named = before == null ? resolver.of(timing, null) : after(before, first, resolver);
        Period versus = earlier.versus();
        if (before == null || versus == null) {
            return named;
        }
        return named.stream()
                .flatMap(time -> stillCompared(time, before, versus, resolver.calendar()))
                .distinct()
                .toList();
    }

    /** After November 2024, "and in 2023?" may be that year or its November. */
    private static List<TimeReading> after(Period before, PeriodPhrase phrase, PeriodResolver resolver) {
        CalendarView calendar = resolver.calendar();
        PeriodPhrase.Step step = phrase.step();
        if (step != null && !step.orToday()) {
            return calendar.back(step, before).map(period -> TimeReading.of(period, null)).stream()
                    .toList();
        }
        if (step != null && phrase.on(Basis.CALENDAR).isEmpty()) {
            return List.of(TimeReading.of(calendar.plusYears(before, -1), null));
        }
        List<TimeReading> named = resolver.of(new Timing(phrase, null, false), before);
        if (phrase.unit() != Unit.YEAR || !calendar.shorterThan(before, Unit.YEAR)) {
            return named;
        }
        Stream<TimeReading> sameDays = named.stream()
                .flatMap(time -> time.periods().stream())
                .flatMap(year -> resolver.sameDaysIn(year, before))
                .filter(period -> resolver.holds(period) && !period.equals(before))
                .map(period -> TimeReading.of(period, null));
        return Stream.concat(named.stream(), sameDays).distinct().toList();
    }

    /** A new period after a comparison may stand alone, move the comparison along, or keep its base. */
    private static Stream<TimeReading> stillCompared(
            TimeReading time, Period before, Period versus, CalendarView calendar) {
        Period period = time.period();
        if (period == null) {
            return Stream.of(time);
        }
        Period moved = versus.equals(calendar.plusYears(before, -1))
                ? calendar.plusYears(period, -1)
                : calendar.before(period);
        return Stream.concat(
                Stream.of(time), Stream.of(moved, versus).flatMap(other -> TimeReading.comparing(period, other)));
    }
}
