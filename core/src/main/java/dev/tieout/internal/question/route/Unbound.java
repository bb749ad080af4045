package dev.tieout.internal.question.route;

import dev.tieout.registry.Period;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Routes a question that no control fits: its period if that is certain, and NOT_IN_DATA if that is. */
final class Unbound {
    private static final Rule ABOUT_THE_FACTS = Rule.of("METRIC|STATUS|sell|sold|sale|sales|units|bought|buy|purchases"
            + "|spend|spent|paid|pay|payments|shipping|freight|tax|refunds|returns|discounts|profit|invoices"
            + "|transactions|earn|earned|make|made");
    private static final Rule OTHER_DATES = Rule.of("who|whose|ANY (that|which)|sign|signup|signups|join|register|born"
            + "|acquire|launch|open|start|cohort|vintage|model|edition|due|expire|expires|expiring|renew|renewal|renewals"
            + "|mature|maturing|budget|budgets|plan|target|targets|quota|new|first");
    private static final Rule PARTICIPLE = Rule.of("(?! placed|ordered|purchased|generated|earned|charged|cancelled"
            + "|canceled|returned|refunded|shipped|invoiced|billed|received|expected|projected|predicted|forecasted"
            + "|added|combined|compared|recorded) PARTICIPLE");

    private final Vocabulary vocabulary;
    private final Limits limits;
    private final CalendarView calendarView;

    Unbound(Vocabulary vocabulary, Limits limits, CalendarView calendarView) {
        this.vocabulary = vocabulary;
        this.limits = limits;
        this.calendarView = calendarView;
    }

    Route route(Request request, @Nullable Period given) {
        List<String> named = request.metrics().stream().flatMap(List::stream).toList();
        Period data = Stream.concat(vocabulary.span(null).stream(), limits.span(named).stream())
                .reduce(Periods::hull)
                .orElse(null);
        Line line = request.line();
        // The data's span is that of the facts, and says nothing of when customers signed up.
        boolean otherDates = line.has(OTHER_DATES) || line.has(PARTICIPLE);
        Certainty certainty = certainty(request, line.has(PARTICIPLE));
        List<Frame> frames =
                certainty == Certainty.UNSURE ? List.of() : new Frames(calendarView, data).of(request.timing(), given);
        if (given != null) {
            return withFlag(given, frames, otherDates ? null : data);
        }
        boolean aboutTheFacts = !otherDates && (line.has(ABOUT_THE_FACTS) || request.isUnderstood());
        if (data != null && aboutTheFacts && areOutside(frames, data)) {
            return Route.outside(frames, data, List.of());
        }
        if (frames.size() != 1) {
            return Route.unbound(List.of(), true);
        }
        Frame frame = frames.get(0);
        if (!frame.doubt().isEmpty()) {
            return Route.unbound(List.of(), true).noting(frame.doubt());
        }
        boolean needsOtherDays = frame.awaiting() != null
                || !Limits.isCoherent(
                        new Draft(List.of(), timeOnly(request.slices().get(0)), frame));
        return needsOtherDays ? Route.unbound(List.of(), true) : Route.unbound(frame.periods(), false);
    }

    /** "Signed up in November" need not be the November of the facts. */
    private static Certainty certainty(Request request, boolean otherEvent) {
        boolean guessed = otherEvent && request.timing().moments().anyMatch(Moment::yearless);
        return guessed ? Certainty.UNSURE : request.certainty();
    }

    private static Route withFlag(Period given, List<Frame> frames, @Nullable Period data) {
        List<Frame> agreeing =
                frames.stream().filter(frame -> given.equals(frame.period())).toList();
        Frame frame = agreeing.size() == 1 ? agreeing.get(0) : Frame.of(given, null);
        Route route = data != null && areOutside(List.of(frame), data)
                ? Route.outside(List.of(frame), data, List.of())
                : Route.unbound(frame.periods(), false);
        return agreeing.isEmpty() && !frames.isEmpty()
                ? route.noting("The period given, " + given.inWords() + ", is used in place of the question's.")
                : route;
    }

    private static Slice timeOnly(Slice slice) {
        List<String> buckets = slice.buckets().stream().map(Unit::word).toList();
        return new Slice(buckets, Map.of(), buckets.isEmpty() ? null : slice.ranking());
    }

    private static boolean areOutside(List<Frame> frames, Period data) {
        return !frames.isEmpty()
                && frames.stream()
                        .allMatch(frame -> frame.period() != null
                                && frame.periods().stream().noneMatch(period -> Periods.overlap(period, data)));
    }
}
