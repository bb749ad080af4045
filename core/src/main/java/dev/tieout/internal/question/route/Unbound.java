package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.Certainty;
import dev.tieout.internal.question.time.CertaintyReader;
import dev.tieout.internal.question.time.PeriodResolver;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Routes a question that no control fits: its period if that is certain, and NOT_IN_DATA if that is. */
record Unbound(Vocabulary vocabulary, MetricLimits limits, CalendarView calendar) {
    private static final Rule ABOUT_THE_FACTS = Rule.of("METRIC|STATUS|sell|sold|sale|sales|units|bought|buy|purchases"
            + "|spend|spent|paid|pay|payments|shipping|freight|tax|refunds|returns|discounts|profit|invoices"
            + "|transactions|earn|earned|make|made");
    private static final Rule OTHER_DATES = Rule.of("who|whose|ANY (that|which)|sign|signup|signups|join|register|born"
            + "|acquire|launch|open|start|cohort|vintage|model|edition|due|expire|expires|expiring|renew|renewal|renewals"
            + "|mature|maturing|PLAN|budget|budgets|plan|target|targets|quota|new|first");
    private static final Rule PARTICIPLE = Rule.of("(?! placed|ordered|purchased|generated|earned|charged|cancelled"
            + "|canceled|returned|refunded|shipped|invoiced|billed|received|expected|projected|predicted|forecasted"
            + "|added|combined|compared|recorded) PARTICIPLE");

    Route route(Request request, @Nullable Period given) {
        List<String> named = request.metrics().stream().flatMap(List::stream).toList();
        Period data = Stream.concat(vocabulary.span(null).stream(), limits.span(named).stream())
                .reduce(PeriodOverlap::hull)
                .orElse(null);
        Parse parse = request.parse();
        // The data's span is that of the facts, and says nothing of when customers signed up.
        boolean otherDates = parse.has(OTHER_DATES) || parse.has(PARTICIPLE);
        Certainty certainty = certainty(request, parse.has(PARTICIPLE));
        List<TimeReading> times = certainty == Certainty.UNSURE
                ? List.of()
                : new PeriodResolver(calendar, data).of(request.timing(), given);
        if (given != null) {
            return withFlag(given, times, otherDates ? null : data);
        }
        boolean aboutTheFacts = !otherDates && (parse.has(ABOUT_THE_FACTS) || request.isUnderstood());
        if (data != null && aboutTheFacts && areOutside(times, data)) {
            return Route.outside(times, data, List.of());
        }
        if (times.size() != 1) {
            return Route.unbound(List.of(), true);
        }
        TimeReading time = times.get(0);
        if (!time.doubt().isEmpty()) {
            return Route.unbound(List.of(), true).noting(time.doubt());
        }
        boolean needsOtherDays = time.awaiting() != null
                || time.each() != null
                || !limits.isCoherent(
                        new Candidate(List.of(), timeOnly(request.slices().get(0)), time));
        return needsOtherDays ? Route.unbound(List.of(), true) : Route.unbound(time.periods(), false);
    }

    /** "Signed up in November" need not be the November of the facts. */
    private static Certainty certainty(Request request, boolean otherEvent) {
        boolean guessed = otherEvent && request.timing().phrases().anyMatch(PeriodPhrase::yearless);
        // The figures of a calculation may lie outside its period.
        Calculation calculation = request.slices().get(0).calculation();
        boolean earlierDays = calculation.balance() != null
                || (calculation.growth() != null && request.timing().second() == null);
        return guessed || earlierDays || CertaintyReader.isOpenOrListed(request.parse(), request.timing())
                ? Certainty.UNSURE
                : request.certainty();
    }

    private static Route withFlag(Period given, List<TimeReading> times, @Nullable Period data) {
        List<TimeReading> agreeing =
                times.stream().filter(time -> given.equals(time.period())).toList();
        TimeReading time = agreeing.size() == 1 ? agreeing.get(0) : TimeReading.of(given, null);
        Route route = data != null && areOutside(List.of(time), data)
                ? Route.outside(List.of(time), data, List.of())
                : Route.unbound(time.periods(), false);
        return agreeing.isEmpty() && !times.isEmpty()
                ? route.noting("The period given, " + given.inWords() + ", is used in place of the question's.")
                : route;
    }

    private static Slice timeOnly(Slice slice) {
        List<String> buckets = slice.buckets().stream().map(Unit::word).toList();
        return new Slice(buckets, Map.of(), buckets.isEmpty() ? null : slice.ranking());
    }

    private static boolean areOutside(List<TimeReading> times, Period data) {
        return !times.isEmpty()
                && times.stream()
                        .allMatch(time -> time.period() != null
                                && time.periods().stream().noneMatch(period -> PeriodOverlap.overlap(period, data)));
    }
}
