package dev.tieout.internal.gate;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.control.MissingFigure;
import dev.tieout.internal.question.route.Flags;
import dev.tieout.internal.question.route.Route;
import dev.tieout.internal.question.route.Router;
import dev.tieout.internal.question.route.Vocabulary;
import dev.tieout.internal.question.time.Today;
import dev.tieout.periods.PeriodName;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.results.Readings;
import dev.tieout.text.Prose;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which controls and periods a question asks for, on one snapshot. */
public final class QuestionReader {
    private final Snapshot snapshot;
    private final WarehouseVocabulary vocabulary;
    private final @Nullable LocalDate givenToday;
    private @Nullable Router router;
    private @Nullable LocalDate routersDay;

    /** A question's readings, one for each metric in it, and the route that a follow-up carries on from. */
    public record Read(List<Reading> readings, @Nullable Route route) {}

    QuestionReader(Snapshot snapshot, @Nullable LocalDate today) {
        this.snapshot = snapshot;
        this.vocabulary = new WarehouseVocabulary(snapshot);
        this.givenToday = today;
    }

    public Vocabulary vocabulary() {
        return vocabulary;
    }

    public Today today() {
        return today(Clock.systemUTC());
    }

    private Today today(Clock clock) {
        CalendarRules calendar = snapshot.registry().calendar();
        Optional<Period> known = vocabulary.knownSpan();
        Today today = Today.of(givenToday, clock, calendar, known);
        // One table with fresh rows keeps today where it is, so the others need no look.
        return givenToday != null || (known.isPresent() && !today.fromData())
                ? today
                : Today.of(null, clock, calendar, vocabulary.ownSpan(null));
    }

    /** Today for a question that names its year, and so needs no look at the other tables for later rows. */
    public Today today(Reading reading) {
        Period period = reading.period();
        String text = reading.question().text();
        if (givenToday != null
                || period == null
                || !(text.isBlank()
                        || text.contains(Integer.toString(period.lastDay().getYear())))) {
            return today();
        }
        vocabulary.reading(text);
        Optional<Period> own = vocabulary.span(QuestionTables.metrics(snapshot.registry(), reading.binding())
                .findFirst()
                .orElse(null));
        return Today.of(null, Clock.systemUTC(), snapshot.registry().calendar(), own);
    }

    /** For one query. No control fits a question about several metrics, since the query would have to equal them all. */
    public Reading one(Question question) {
        List<Reading> readings = all(question, null).readings();
        Reading first = readings.get(0);
        return readings.size() == 1
                ? first
                : new Reading(
                        question,
                        null,
                        null,
                        first.period(),
                        first.versus(),
                        first.covered(),
                        null,
                        "",
                        List.of(),
                        first.notes());
    }

    public Read all(Question question, @Nullable Route previous) {
        vocabulary.reading(question.text());
        if (question.controlSql() != null) {
            return new Read(List.of(adhoc(question, snapshot.adhoc(question.controlSql()))), null);
        }
        GivenBinding given = new GivenBinding(question, snapshot.registry(), vocabulary);
        if (given.isWhole()) {
            Binding binding = given.whole();
            return new Read(List.of(bound(question, binding, unread(question))), Route.of(binding));
        }
        Flags flags = new Flags(question.metric(), question.period(), question.by(), question.where());
        Route route = router().route(question.text(), flags, previous);
        List<Reading> readings = route.bindings().stream()
                .map(binding -> bound(question, given.over(untilToday(binding)), route.notes()))
                .toList();
        return new Read(readings.isEmpty() ? List.of(unbound(question, route)) : readings, route);
    }

    private static List<String> unread(Question question) {
        return question.text().isBlank()
                ? List.of()
                : List.of("The figures are those that the flags ask for, whatever the question's words say.");
    }

    private Router router() {
        // Stopped, so that midnight cannot pass in the middle of a question.
        Clock stopped =
                Clock.fixed(Instant.now(), snapshot.registry().calendar().timezone());
        LocalDate day = LocalDate.now(stopped);
        if (router == null || !day.equals(routersDay)) {
            router = new Router(snapshot.registry(), vocabulary, () -> today(stopped));
            routersDay = day;
        }
        return router;
    }

    private Reading adhoc(Question question, ControlQuery control) {
        if (question.metric() != null
                || !question.by().isEmpty()
                || !question.where().isEmpty()) {
            throw new BadInputException(
                    "A control of your own stands in for a metric and its slice. Give one or the other.");
        }
        Period period = question.period() == null
                ? null
                : Period.parse(question.period(), snapshot.registry().calendar());
        if (period == null && control.takesPeriod()) {
            throw new BadInputException("The control uses :start and :end, so it needs a period, such as 2025-11.");
        }
        return Readings.bound(question, Binding.of(null, period), control.control(), null);
    }

    public Reading bound(Question question, Binding binding, List<String> notes) {
        if (CalculationLimits.isCalculated(binding)) {
            return calculated(question, binding, notes);
        }
        Metric metric = snapshot.registry().metric(Objects.requireNonNull(binding.metric()));
        List<Period> periods = PeriodOverlap.present(binding.period(), binding.versus());
        // A comparison with a period that the data lacks would be one with zero.
        Optional<String> outside = snapshot.controls(metric).stream()
                .map(control -> Objects.requireNonNull(control.metric()))
                .flatMap(input -> lack(input, binding, periods)
                        .map(reason -> input.equals(metric)
                                ? reason
                                : Prose.heading(metric.name()) + " needs " + Prose.name(input.name()) + ". " + reason)
                        .stream())
                .findFirst();
        return new Reading(
                question,
                binding,
                snapshot.signature(metric),
                binding.period(),
                binding.versus(),
                covered(periods, metric),
                outside.isPresent() ? Label.NOT_IN_DATA : null,
                outside.orElse(""),
                List.of(),
                notes);
    }

    private Optional<String> lack(Metric metric, Binding binding, List<Period> periods) {
        ControlQuery control = snapshot.control(metric);
        return Coverage.span(control.timelines(snapshot.data()), periods)
                .flatMap(span -> periods.stream()
                        .filter(period -> PeriodOverlap.isOutside(period, span))
                        .map(period -> Coverage.outside(period, span))
                        .findFirst())
                .or(() -> notYetCome(metric, periods))
                .or(() -> snapshot.asControl(
                        metric, () -> MissingFigure.reason(control, binding, snapshot.registry(), snapshot.data())));
    }

    private Optional<String> notYetCome(Metric metric, List<Period> periods) {
        return periods.stream()
                .map(Period::lastDay)
                .filter(day -> day.isAfter(clockDay()) && isOpenEnded(metric))
                .findFirst()
                .map(day -> "There is no figure for " + PeriodName.day(day) + " yet. Ask for a day up to "
                        + PeriodName.day(clockDay()) + ".");
    }

    /** "Headcount this year" is today's. */
    private Binding untilToday(Binding binding) {
        Period period = binding.period();
        LocalDate tomorrow = clockDay().plusDays(1);
        return period != null
                        && period.start().isBefore(tomorrow)
                        && period.end().isAfter(tomorrow)
                        && !CalculationLimits.isCalculated(binding)
                        && isOpenEnded(snapshot.registry().metric(Objects.requireNonNull(binding.metric())))
                ? binding.withPeriod(new Period(period.start(), tomorrow))
                : binding;
    }

    /** A list of staff or contracts gives a balance for any day, since no date in it shows where its data ends. */
    private boolean isOpenEnded(Metric metric) {
        return metric.kind() == Metric.Kind.BALANCE
                && metric.formula() == null
                && snapshot.control(metric).takesPeriod()
                && snapshot.timelines(metric).isEmpty()
                && snapshot.registry().metrics().stream()
                        .noneMatch(other -> other.plans().containsValue(metric.name()));
    }

    private LocalDate clockDay() {
        return givenToday != null
                ? givenToday
                : LocalDate.now(snapshot.registry().calendar().timezone());
    }

    /** Whether the data holds its figures shows only as they are fetched, since a plan may lie in the future. */
    private Reading calculated(Question question, Binding binding, List<String> notes) {
        Calculations calculations = new Calculations(snapshot);
        Optional<String> refusal = CalculationLimits.refusal(binding, calculations);
        Control control = calculations.definition(binding);
        Calculation.Plan plan = binding.calculation().plan();
        return new Reading(
                question,
                binding,
                control,
                binding.period(),
                binding.versus(),
                plan != null && plan.alone()
                        ? null
                        : covered(
                                Stream.ofNullable(binding.period()).toList(),
                                CalculationLimits.lines(binding, snapshot.registry())
                                        .get(0)),
                refusal.isPresent() ? Label.NEEDS_CLARIFICATION : null,
                refusal.orElse(""),
                List.of(),
                notes);
    }

    private Reading unbound(Question question, Route route) {
        List<Period> periods = route.periods();
        Period period = periods.isEmpty() ? null : periods.get(0);
        List<Reading.Option> options = route.readings().stream()
                .map(option -> new Reading.Option(
                        option.description(), option.bindings().get(0)))
                .toList();
        return new Reading(
                question,
                null,
                null,
                period,
                periods.size() > 1 ? periods.get(1) : null,
                covered(periods, null),
                route.label(),
                route.reason(),
                options,
                route.notes(),
                route.unread());
    }

    private Optional<Period> span(@Nullable Metric metric, List<Period> periods) {
        return metric == null ? vocabulary.span(null) : Coverage.span(snapshot.timelines(metric), periods);
    }

    private @Nullable Period covered(List<Period> periods, @Nullable Metric metric) {
        return periods.isEmpty()
                ? null
                : Coverage.part(periods, span(metric, periods).orElse(null));
    }
}
