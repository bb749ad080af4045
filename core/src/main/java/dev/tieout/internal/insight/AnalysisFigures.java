package dev.tieout.internal.insight;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.internal.control.Batch;
import dev.tieout.internal.control.ControlRun;
import dev.tieout.internal.control.MetricShape;
import dev.tieout.internal.gate.Calculations;
import dev.tieout.internal.gate.Snapshot;
import dev.tieout.internal.question.route.Vocabulary;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.results.ResultRows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fetches slices of controls for one analysis, and keeps each as an answer that can be recorded and replayed. */
public final class AnalysisFigures {
    private final Gate gate;
    private final Snapshot snapshot;
    private final String question;
    private final Map<Binding, Answer> slices = new LinkedHashMap<>();
    private final Set<String> caveats = new LinkedHashSet<>();

    public AnalysisFigures(Gate gate, Snapshot snapshot, String question) {
        this.gate = gate;
        this.snapshot = snapshot;
        this.question = question;
    }

    Registry registry() {
        return snapshot.registry();
    }

    public Reading read(Question asked) {
        return snapshot.reader().one(asked);
    }

    Reading read(Question asked, Binding binding) {
        return snapshot.reader().bound(asked, binding, List.of());
    }

    /** With no period given, all that the data covers. */
    public Reading readOverAllDates(Question asked) {
        if (asked.period() == null && asked.text().isBlank() && asked.metric() != null) {
            Optional<Period> span = span(Binding.of(asked.metric(), null).withCalculation(asked.calculation()));
            if (span.isPresent()) {
                return read(asked.withPeriod(AnalysisQuestion.days(span.get())));
            }
        }
        Reading reading = read(asked);
        if (reading.label() != Label.NEEDS_CLARIFICATION || reading.options().isEmpty() || asked.period() != null) {
            return reading;
        }
        return span(reading.options().get(0).binding())
                .map(span -> read(asked.withPeriod(AnalysisQuestion.days(span))))
                .filter(whole -> whole.binding() != null)
                .orElse(reading);
    }

    Metric metric(Binding binding) {
        return registry().metric(Objects.requireNonNull(binding.metric()));
    }

    MetricShape shape(Metric metric) {
        return snapshot.shape(metric);
    }

    /** Does work during which these slices, their plans and what they divide by share a few grouped queries. */
    <T> T together(List<Binding> bindings, Supplier<T> work) {
        List<Batch> divisors = new ArrayList<>();
        bindings.stream()
                .filter(binding -> binding.versus() != null && metric(binding).formula() == null)
                .collect(Collectors.groupingBy(this::metric))
                .forEach((metric, own) -> snapshot.control(metric)
                        .denominator()
                        .ifPresent(part -> divisors.add(new Batch(part, own, registry(), snapshot.data()))));
        return new Calculations(snapshot).together(bindings, () -> Batch.during(divisors, work));
    }

    Causes causes(Metric metric) {
        return new Causes(metric, shape(metric).isRatio());
    }

    /** The metrics that have one figure for any period, in the registry's order. A plan is no result, and is left out. */
    List<Metric> datedMetrics() {
        Set<String> plans = registry().metrics().stream()
                .flatMap(metric -> metric.plans().values().stream())
                .collect(Collectors.toSet());
        List<Metric> metrics = registry().metrics().stream()
                .filter(metric -> !plans.contains(metric.name())
                        && span(metric).isPresent()
                        && snapshot.reader().vocabulary().takesPeriod(metric)
                        && snapshot.controls(metric).stream()
                                .allMatch(control -> control.query().names().size() == 1))
                .toList();
        if (metrics.isEmpty()) {
            throw new BadInputException(
                    "No metric can be followed over time. That takes a control with :start and :end, and rows with dates.");
        }
        return metrics;
    }

    Optional<Period> span(Metric metric) {
        return snapshot.reader().vocabulary().span(metric);
    }

    /** The days that a binding's metric covers, and its plan too if it compares with one. */
    Optional<Period> span(Binding binding) {
        Metric metric = metric(binding);
        Calculation.Plan plan = binding.calculation().plan();
        Formula planned = plan == null ? null : registry().plans(metric).get(plan.name());
        Optional<Period> span = span(metric);
        for (String input : planned == null ? List.<String>of() : planned.inputs()) {
            span = span.flatMap(days -> span(registry().metric(input))
                    .filter(own -> !PeriodOverlap.isOutside(days, own))
                    .map(own -> PeriodOverlap.part(days, own).orElse(days)));
        }
        return span;
    }

    /** The dimensions that a metric can be split by, apart from those fixed to one value and those with too many. */
    List<String> dimensions(Metric metric, Map<String, List<String>> where, int mostValues) {
        Vocabulary vocabulary = snapshot.reader().vocabulary();
        return vocabulary.dimensionsOf(metric).stream()
                .filter(dimension ->
                        where.getOrDefault(dimension.name(), List.of()).size() != 1)
                .filter(dimension -> vocabulary.values(dimension).size() > 1
                        && vocabulary.values(dimension).size() <= mostValues)
                .map(Dimension::name)
                .toList();
    }

    /** Whether a formula's inputs lie under the values that a binding slices by, as far as its figures need. */
    boolean isAllocated(Binding binding) {
        Metric metric = metric(binding);
        return metric.formula() == null
                || snapshot.allocation(metric.formula(), metric, binding.withCalculation(Calculation.NONE))
                        .doubts()
                        .isEmpty();
    }

    Answer slice(Binding binding) {
        Answer known = slices.get(binding);
        if (known == null) {
            known = Harness.withoutModel(gate)
                    .ask(snapshot.reader().bound(Question.of("").withMetric(binding.metric()), binding, List.of()));
            slices.put(binding, known);
        }
        return known;
    }

    /** For a metric that is one figure over another, the same slice of what it divides by. */
    Optional<GroupChanges> denominators(Binding binding) {
        Metric metric = metric(binding);
        if (metric.formula() != null) {
            return FormulaTerms.divisor(metric.formula())
                    .map(binding::withMetric)
                    .filter(own -> canCompare(metric(own), own))
                    .map(this::changes);
        }
        return snapshot.control(metric)
                .denominator()
                .filter(part -> binding.versus() != null)
                .map(part -> new ControlRun(part, binding, registry(), snapshot.data()).shown())
                .map(rows -> GroupChanges.of(
                        rows,
                        Objects.requireNonNull(binding.versus()),
                        registry().calendar()));
    }

    /** Whether the metric has the plan that the binding compares with, if it compares with one. */
    boolean canCompare(Metric metric, Binding binding) {
        Calculation.Plan plan = binding.calculation().plan();
        return plan == null || registry().plans(metric).containsKey(plan.name());
    }

    /** Each group's figure in the earlier period and the later, or as planned and as it was. */
    GroupChanges changes(Binding binding) {
        Rows rows = slice(binding).rows();
        return binding.versus() == null
                ? GroupChanges.ofVariance(rows)
                : GroupChanges.of(
                        ResultRows.bare(rows), binding.versus(), registry().calendar());
    }

    void caveat(String text) {
        caveats.add(text);
    }

    /** The analysis's own answer: a slice, with the question and the finding in place of its own. */
    Answer finding(Answer basis, String sentence) {
        List<Answer> used =
                Stream.concat(Stream.of(basis), slices.values().stream()).toList();
        List<Answer> weak =
                used.stream().filter(slice -> slice.label() == Label.CHECKED).toList();
        boolean weaker = basis.label() == Label.VERIFIED && !weak.isEmpty();
        if (weaker) {
            caveat("A figure that this rests on is not verified.");
            weak.get(0).caveats().forEach(this::caveat);
        }
        Reading own = basis.reading();

        Reading reading = new Reading(
                own.question().withText(question),
                own.binding(),
                own.control(),
                own.period(),
                own.versus(),
                own.covered(),
                own.label(),
                own.reason(),
                own.options(),
                own.notes());
        return new Answer(
                reading,
                weaker ? Label.CHECKED : basis.label(),
                sentence,
                basis.phrasing(),
                basis.rows(),
                basis.assumptions(),
                Stream.concat(caveats.stream(), basis.caveats().stream())
                        .distinct()
                        .toList(),
                basis.provisional(),
                List.of(),
                null,
                Map.of(),
                basis.provenance(),
                basis.askedAt());
    }

    List<Answer> slicesBut(Answer basis) {
        return slices.values().stream().filter(slice -> !slice.equals(basis)).toList();
    }

    /** An analysis that ends with its reading: a question to clarify, or a period that the data lacks. */
    Analysis stopped(Analysis.Kind kind, Answer answer) {
        return new Analysis(kind, finding(answer, answer.sentence()), List.of(), null, List.of(), List.of(), List.of());
    }

    /** An analysis that the data holds too little for, though its slice has a figure. */
    Analysis lacking(Analysis.Kind kind, Answer basis, String reason) {
        Reading own = basis.reading();
        return stopped(
                kind,
                new Reading(
                        own.question(),
                        own.binding(),
                        own.control(),
                        own.period(),
                        own.versus(),
                        own.covered(),
                        Label.NOT_IN_DATA,
                        reason,
                        List.of(),
                        List.of()));
    }

    Analysis stopped(Analysis.Kind kind, Reading reading) {
        if (reading.label() == null) {
            throw new BadInputException("An analysis needs a metric of the registry, and a period.");
        }
        return stopped(kind, Harness.withoutModel(gate).ask(reading));
    }
}
