package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Changes the named parts of an earlier reading, and keeps the rest. */
final class FollowUp {
    private static final int MOST_STRANGE_WORDS = 3;

    private FollowUp() {}

    /** Whether the words lean on the last question. One with a metric does only if it says so, or says no more. */
    static boolean is(Request request) {
        Line line = request.line();
        boolean namesTime = !request.timing().isEmpty();
        if (request.metrics().isEmpty()) {
            return (namesTime || request.namesASlice()) && !Filler.hasVerb(line);
        }
        if (Filler.leadsIn(line)) {
            return !(request.timing().first() != null && Filler.isSentence(line));
        }
        return !namesTime && !request.namesASlice() && !Filler.isSentence(line);
    }

    /** Whether the words make no question by themselves, as "and in April?" and "what about weekends?" do not. */
    static boolean isFragment(Request request) {
        Line line = request.line();
        if (request.isUnderstood()) {
            return request.metrics().isEmpty() && is(request);
        }
        return Filler.leadsIn(line)
                && !Filler.isSentence(line)
                && request.timing().isEmpty()
                && line.terms().stream().filter(term -> !term.used()).count() <= MOST_STRANGE_WORDS;
    }

    static Slice slice(Slice earlier, Slice named, List<String> unfiltered) {
        List<String> by = new ArrayList<>(named.by().isEmpty() ? earlier.by() : named.by());
        Binding.Ranking ranking = named.ranking() == null ? earlier.ranking() : named.ranking();
        Map<String, List<String>> where = new LinkedHashMap<>(earlier.where());
        unfiltered.forEach(where::remove);
        // "By region" after "in the North" asks for every region.
        named.by().forEach(where::remove);
        where.putAll(named.where());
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
        return new Slice(by, where, keepsRanking ? ranking : null);
    }

    static List<Frame> frames(Frame earlier, Timing timing, Frames frames) {
        Period before = earlier.period();
        Moment first = timing.first();
        if (timing.isEmpty()) {
            return List.of(earlier);
        }
        if (first == null || timing.second() != null) {
            return frames.of(timing, before);
        }
        Timing awaiting = earlier.awaiting();
        if (awaiting != null) {
            return frames.of(new Timing(first, awaiting.second(), false), null);
        }
        List<Frame> named = before == null ? frames.of(timing, null) : after(before, first, frames);
        Period versus = earlier.versus();
        if (before == null || versus == null) {
            return named;
        }
        return named.stream()
                .flatMap(frame -> stillCompared(frame, before, versus))
                .distinct()
                .toList();
    }

    /** After November 2024, "and in 2023?" may be that year or its November. */
    private static List<Frame> after(Period before, Moment moment, Frames frames) {
        Moment.Step step = moment.step();
        if (step != null && !step.orToday()) {
            return step.backFrom(before).map(period -> Frame.of(period, null)).stream()
                    .toList();
        }
        if (step != null && moment.on(Basis.CALENDAR).isEmpty()) {
            return List.of(Frame.of(Periods.plusYears(before, -1), null));
        }
        List<Frame> named = frames.of(new Timing(moment, null, false), before);
        if (moment.unit() != Unit.YEAR || !Periods.shorterThan(before, Unit.YEAR)) {
            return named;
        }
        Stream<Frame> sameDays = named.stream()
                .flatMap(frame -> frame.periods().stream())
                .flatMap(year -> Frames.sameDaysIn(year, before))
                .filter(period -> frames.holds(period) && !period.equals(before))
                .map(period -> Frame.of(period, null));
        return Stream.concat(named.stream(), sameDays).distinct().toList();
    }

    /** A new period after a comparison may stand alone, move the comparison along, or keep its base. */
    private static Stream<Frame> stillCompared(Frame frame, Period before, Period versus) {
        Period period = frame.period();
        if (period == null) {
            return Stream.of(frame);
        }
        Period moved =
                versus.equals(Periods.plusYears(before, -1)) ? Periods.plusYears(period, -1) : Periods.before(period);
        return Stream.concat(
                Stream.of(frame), Stream.of(moved, versus).flatMap(other -> Frame.comparing(period, other)));
    }
}
