package dev.tieout.internal.insight;

import dev.tieout.Analysis;
import dev.tieout.Analysis.Kind;
import dev.tieout.Analysis.Movement;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Layout;
import dev.tieout.Reading;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.PeriodShift;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares two periods: why a metric moved, and which group grew fastest. */
public final class ChangeExplanation {
    private final AnalysisFigures figures;

    public ChangeExplanation(AnalysisFigures figures) {
        this.figures = figures;
    }

    /**
     * Why a metric moved.
     *
     * @param premise the direction that the question takes for granted: -1, 1, or 0 for none
     */
    public Analysis of(Reading reading, @Nullable Period versus, int premise) {
        return comparing(Kind.EXPLANATION, reading, versus, (whole, basis) -> {
            Metric metric = figures.metric(whole);
            ChangeSplitter splitter = new ChangeSplitter(figures, whole);
            Analysis.Explanation explanation = explanation(
                    splitter, whole, Objects.requireNonNull(reading.binding()).by());
            splitter.limits().forEach(figures::caveat);
            int direction =
                    Phrases.rounded(explanation.whole().change(), metric).signum();
            String falsePremise =
                    premise != 0 && premise != direction ? "It did not " + (premise < 0 ? "fall. " : "rise. ") : "";
            String cause = explanation.splits().isEmpty()
                            || splitter.byInput()
                                    .equals(Optional.of(explanation.splits().get(0)))
                    ? ""
                    : " "
                            + Prose.capitalised(figures.causes(metric)
                                    .sentence(
                                            explanation.splits().get(0),
                                            direction,
                                            explanation.whole().change()));
            String lines = splitter.byInput()
                    .map(split -> " By line: "
                            + Prose.list(
                                    split.contributors().stream()
                                            .map(line -> line.slice() + " " + Phrases.signed(line.change(), metric))
                                            .toList(),
                                    "and")
                            + ".")
                    .orElse("");
            String opening = explanation.plan() == null
                    ? falsePremise + moved(explanation, whole, direction)
                    : (falsePremise.isEmpty()
                                    ? ""
                                    : "It was not " + (premise < 0 ? "below " : "above ") + explanation.plan() + ". ")
                            + basis.sentence();
            Answer finding = figures.finding(basis, opening + lines + cause);
            return new Analysis(
                    Kind.EXPLANATION, finding, figures.slicesBut(basis), explanation, List.of(), List.of(), List.of());
        });
    }

    Analysis.Explanation explanation(ChangeSplitter splitter, Binding whole, List<String> by) {
        Metric metric = figures.metric(whole);
        Movement movement = splitter.pairs(metric, List.of()).movement(directed(metric), GroupChanges.WHOLE);
        Calculation.Plan plan = whole.calculation().plan();
        Period period = Objects.requireNonNull(whole.period());
        List<Analysis.Split> splits = new ArrayList<>(splitter.splits(by));
        splitter.byInput().ifPresent(lines -> splits.add(Math.min(1, splits.size()), lines));
        return new Analysis.Explanation(
                period,
                Objects.requireNonNullElse(whole.versus(), period),
                movement,
                List.copyOf(splits),
                plan == null ? null : plan.name());
    }

    /** A sum of costs is better lower though it does not say so, and a chart has no registry to ask. */
    private Metric directed(Metric metric) {
        return figures.registry().better(metric) == Metric.Better.LOWER
                ? metric.withBetter(Metric.Better.LOWER)
                : metric;
    }

    /** The period with the word before it. */
    private String during(Period period, Metric metric) {
        return Phrases.when(period, metric, figures.registry().calendar());
    }

    private String moved(Analysis.Explanation explanation, Binding binding, int direction) {
        Movement whole = explanation.whole();
        Metric metric = whole.metric();
        String percent = "percent".equals(metric.unit()) ? "" : Phrases.percent(whole);
        if (whole.percent().isEmpty()) {
            figures.caveat("The earlier figure is not above zero, so the change has no percentage.");
        }
        return Phrases.subject(metric, binding)
                + (direction == 0
                        ? " did not move"
                        : (direction < 0 ? " fell by " : " rose by ") + Phrases.size(whole.change(), metric))
                + (percent.isEmpty() || direction == 0 ? "" : " (" + percent + ")")
                + ", from " + Figures.inTable(whole.before(), metric) + " " + during(explanation.versus(), metric)
                + " to " + Figures.inTable(whole.after(), metric) + " " + during(explanation.period(), metric) + ".";
    }

    /** Ranks a breakdown's groups by their percentage change, in the given direction. */
    Analysis growth(Reading reading, int direction) {
        return comparing(Kind.GROWTH, reading, null, (whole, total) -> {
            Metric metric = figures.metric(whole);
            List<String> by = Objects.requireNonNull(reading.binding()).by();
            GroupChanges pairs = new ChangeSplitter(figures, whole).pairs(metric, by);
            Map<Boolean, List<Movement>> hasBase = pairs.named().stream()
                    .filter(group -> pairs.after().containsKey(group)
                            || !figures.shape(metric).isRatio())
                    .map(group -> pairs.movement(directed(metric), group))
                    .collect(Collectors.partitioningBy(group -> group.percent().isPresent()));
            List<Movement> ranked = hasBase.getOrDefault(true, List.of()).stream()
                    .sorted(Comparator.comparingDouble(
                            group -> -direction * group.percent().orElseThrow().doubleValue()))
                    .toList();
            List<String> unranked = hasBase.getOrDefault(false, List.of()).stream()
                    .map(Movement::slice)
                    .toList();
            if (!unranked.isEmpty()) {
                figures.caveat("With no earlier figure above zero, these have no percentage: "
                        + String.join(", ", unranked) + ".");
            }
            Answer basis = byGroup(whole, by);
            return new Analysis(
                    Kind.GROWTH,
                    figures.finding(basis, fastest(ranked, whole, by.get(0), direction)),
                    figures.slicesBut(basis),
                    null,
                    ranked,
                    List.of(),
                    List.of());
        });
    }

    /** The group whose own figure moved furthest in the given direction, with the split that it is part of. */
    Analysis largestMove(Reading reading, int direction) {
        return comparing(Kind.EXPLANATION, reading, null, (whole, basis) -> {
            Metric metric = figures.metric(whole);
            List<String> by = Objects.requireNonNull(reading.binding()).by();
            ChangeSplitter splitter = new ChangeSplitter(figures, whole);
            Analysis.Explanation explanation = explanation(splitter, whole, by);
            splitter.limits().forEach(figures::caveat);
            GroupChanges pairs = splitter.pairs(metric, by);
            String moved = Phrases.subject(metric, whole) + (direction > 0 ? " grew" : " fell");
            String earlier = during(explanation.versus(), metric);
            String later = during(explanation.period(), metric);
            String sentence = pairs.named().stream()
                    .filter(group -> !figures.shape(metric).isRatio()
                            || (pairs.before().containsKey(group)
                                    && pairs.after().containsKey(group)))
                    .map(group -> pairs.movement(metric, group))
                    .filter(group -> Phrases.rounded(group.change(), metric).signum() == direction)
                    .max(Comparator.comparing(group -> group.change().abs()))
                    .map(first -> moved + " most, by amount, in " + Prose.name(by.get(0)) + " " + first.slice() + ": "
                            + Phrases.signed(first.change(), metric) + ", from "
                            + Figures.inTable(first.before(), metric)
                            + " " + earlier + " to " + Figures.inTable(first.after(), metric) + " " + later
                            + ".")
                    .orElse(moved + " in no " + Prose.name(by.get(0)) + " " + later + ", against the figure " + earlier
                            + ".");
            figures.caveat("The groups are ranked by amount. To rank them by percentage, say “fastest”.");
            Answer groups = byGroup(whole, by);
            return new Analysis(
                    Kind.EXPLANATION,
                    figures.finding(groups, sentence),
                    figures.slicesBut(groups),
                    explanation,
                    List.of(),
                    List.of(),
                    List.of());
        });
    }

    /** Each group's two figures and change, so that the rows hold what the sentence says. */
    private Answer byGroup(Binding whole, List<String> by) {
        return figures.slice(
                whole.withBy(by).withCalculation(whole.calculation().withGrowth(Calculation.Growth.VERSUS)));
    }

    private String fastest(List<Movement> ranked, Binding whole, String dimension, int direction) {
        String verb = direction > 0 ? "grew" : "fell";
        Metric metric = figures.metric(whole);
        String earlier = during(Objects.requireNonNull(whole.versus()), metric);
        String later = during(Objects.requireNonNull(whole.period()), metric);
        if (ranked.isEmpty() || ranked.get(0).change().signum() != direction) {
            return Phrases.subject(metric, whole) + " " + verb + " by a percentage in no " + Prose.name(dimension) + " "
                    + later + ", against the figure " + earlier + ".";
        }
        Movement first = ranked.get(0);
        return Phrases.subject(metric, whole) + " " + verb + " fastest in " + Prose.name(dimension) + " "
                + first.slice() + ": " + Phrases.percent(first) + ", from " + Figures.inTable(first.before(), metric)
                + " " + earlier + " to " + Figures.inTable(first.after(), metric) + " " + later + ".";
    }

    /** Goes on only where both periods have a figure that it is fair to compare. */
    private Analysis comparing(
            Kind kind, Reading reading, @Nullable Period given, BiFunction<Binding, Answer, Analysis> analyse) {
        Binding asked = reading.binding();
        if (asked == null || asked.period() == null || reading.label() != null) {
            return figures.stopped(kind, reading);
        }
        if (asked.by().stream().anyMatch(name -> TimeBucket.named(name).isPresent())) {
            throw new BadInputException(
                    "A change is split by a dimension, and not by time. For that, ask what is unusual.");
        }
        reading.notes().forEach(figures::caveat);
        if (!canExplain(asked, kind)) {
            throw new BadInputException(
                    "Only one metric's change from an earlier period, or its variance from a plan, can be explained. Leave out the rest of the calculation.");
        }
        Binding overall = asked.withBy(List.of()).withRanking(null);
        if (asked.calculation().plan() != null) {
            return together(overall, asked, () -> variance(overall, given, analyse));
        }
        CalendarRules calendar = figures.registry().calendar();
        Period versus = given != null
                ? given
                : Objects.requireNonNullElse(
                        asked.versus(),
                        asked.calculation().growth() == Calculation.Growth.PREVIOUS_YEAR
                                ? PeriodShift.years(asked.period(), -1, calendar)
                                : PeriodShift.before(asked.period(), calendar));
        if (!PeriodOverlap.isOutside(versus, asked.period())) {
            throw new BadInputException(
                    "The two periods overlap. Give a period to compare with that ends before the other starts.");
        }
        warnOfLengths(figures.metric(asked), versus, asked.period());
        Binding whole = overall.withCalculation(Calculation.NONE).withVersus(versus);
        return together(whole, asked, () -> change(kind, whole, analyse));
    }

    private Analysis together(Binding whole, Binding asked, Supplier<Analysis> work) {
        return figures.together(new ChangeSplitter(figures, whole).slices(asked.by()), work);
    }

    private Analysis change(Kind kind, Binding whole, BiFunction<Binding, Answer, Analysis> analyse) {
        Answer basis = figures.slice(whole);
        if (!basis.label().passed()) {
            return figures.stopped(kind, basis);
        }
        return lack(whole)
                .map(reason -> figures.lacking(kind, basis, reason + ", so there is no change to explain."))
                .orElseGet(() -> analyse.apply(whole, basis));
    }

    /** Whether the binding is of one metric, and calculates no more than a change or a variance. */
    static boolean canExplain(Binding binding, Kind kind) {
        Calculation rest = binding.calculation().withGrowth(null);
        Calculation.Plan plan = rest.plan();
        boolean isVariance = plan != null
                && !plan.alone()
                && plan.against() == null
                && kind == Kind.EXPLANATION
                && binding.versus() == null
                && binding.calculation().growth() == null;
        rest = rest.balance() == Calculation.Balance.CHANGE && plan == null ? rest.withBalance(null) : rest;
        return binding.metric() != null
                && binding.periods().isEmpty()
                && (isVariance ? rest.withPlan(null) : rest).equals(Calculation.NONE);
    }

    private Analysis variance(Binding whole, @Nullable Period versus, BiFunction<Binding, Answer, Analysis> analyse) {
        if (versus != null) {
            throw new BadInputException(
                    "Explain the variance from a plan or the change from a period, and not both at once.");
        }
        Answer basis = figures.slice(whole);
        Layout layout = basis.rows().layout();
        if (layout == null) {
            return figures.stopped(Kind.EXPLANATION, basis);
        }
        return basis.rows().values().get(0).get(layout.indexOf(Layout.Role.CHANGE)) == null
                ? figures.lacking(
                        Kind.EXPLANATION,
                        basis,
                        "The figures and the plan do not both cover "
                                + Objects.requireNonNull(whole.period()).inWords()
                                + ", so there is no variance to explain.")
                : analyse.apply(whole, basis);
    }

    private void warnOfLengths(Metric metric, Period versus, Period period) {
        long earlier = ChronoUnit.DAYS.between(versus.start(), versus.end());
        long later = ChronoUnit.DAYS.between(period.start(), period.end());
        if (metric.kind() == Metric.Kind.FLOW
                && !figures.shape(metric).isRatio()
                && Math.min(earlier, later) < PeriodOverlap.NEARLY_WHOLE * Math.max(earlier, later)) {
            figures.caveat("The periods have " + earlier + " and " + later + " days, which by itself moves a total.");
        }
    }

    private Optional<String> lack(Binding whole) {
        Metric metric = figures.metric(whole);
        Period span = figures.span(metric).orElse(null);
        Period versus = Objects.requireNonNull(whole.versus());
        GroupChanges totals = figures.changes(whole);
        for (Period period : List.of(versus, Objects.requireNonNull(whole.period()))) {
            if (!PeriodOverlap.isNearlyWhole(period, span)) {
                return Optional.of("The data covers too little of " + period.inWords() + " for a fair comparison");
            }
            if ((period.equals(versus) ? totals.before() : totals.after()).isEmpty()) {
                return Optional.of(Phrases.subject(metric, whole)
                        + Phrases.hasNoRows(metric, figures.shape(metric).isRatio()) + " for " + period.inWords());
            }
        }
        return Optional.empty();
    }
}
