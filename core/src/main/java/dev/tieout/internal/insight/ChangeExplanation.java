package dev.tieout.internal.insight;

import dev.tieout.Analysis;
import dev.tieout.Analysis.Kind;
import dev.tieout.Analysis.Movement;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Reading;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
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
                    ? ""
                    : " "
                            + Prose.capitalised(figures.causes(metric)
                                    .sentence(
                                            explanation.splits().get(0),
                                            direction,
                                            explanation.whole().change()));
            Answer finding = figures.finding(basis, falsePremise + moved(explanation, whole, direction) + cause);
            return new Analysis(
                    Kind.EXPLANATION, finding, figures.slicesBut(basis), explanation, List.of(), List.of(), List.of());
        });
    }

    Analysis.Explanation explanation(ChangeSplitter splitter, Binding whole, List<String> by) {
        Metric metric = figures.metric(whole);
        Movement movement = splitter.pairs(metric, List.of()).movement(metric, GroupChanges.WHOLE);
        return new Analysis.Explanation(
                Objects.requireNonNull(whole.period()),
                Objects.requireNonNull(whole.versus()),
                movement,
                splitter.splits(by));
    }

    private String moved(Analysis.Explanation explanation, Binding binding, int direction) {
        Movement whole = explanation.whole();
        Metric metric = whole.metric();
        String percent = "percent".equals(metric.unit()) ? "" : Phrases.percent(whole);
        if (whole.percent().isEmpty()) {
            figures.caveat("The earlier figure is not above zero, so the change has no percentage.");
        }
        return Phrases.subject(metric, binding.where())
                + (direction == 0
                        ? " did not move"
                        : (direction < 0 ? " fell by " : " rose by ") + Phrases.size(whole.change(), metric))
                + (percent.isEmpty() || direction == 0 ? "" : " (" + percent + ")")
                + ", from " + Figures.inTable(whole.before(), metric) + " for "
                + explanation.versus().inWords()
                + " to " + Figures.inTable(whole.after(), metric) + " for "
                + explanation.period().inWords() + ".";
    }

    /** Ranks a breakdown's groups by their percentage change, in the given direction. */
    Analysis growth(Reading reading, int direction) {
        return comparing(Kind.GROWTH, reading, null, (whole, total) -> {
            Metric metric = figures.metric(whole);
            List<String> by = Objects.requireNonNull(reading.binding()).by();
            GroupChanges pairs = new ChangeSplitter(figures, whole).pairs(metric, by);
            Map<Boolean, List<Movement>> hasBase = pairs.groups().stream()
                    .filter(group -> pairs.after().containsKey(group)
                            || !figures.control(metric).isRatio())
                    .map(group -> pairs.movement(metric, group))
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
            Answer basis =
                    figures.slice(new Binding(metric.name(), whole.period(), by, whole.where(), null, whole.versus()));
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
            String moved = Phrases.subject(metric, whole.where()) + (direction > 0 ? " grew" : " fell");
            String earlier = explanation.versus().inWords();
            String later = explanation.period().inWords();
            String sentence = pairs.groups().stream()
                    .filter(group -> !figures.control(metric).isRatio()
                            || (pairs.before().containsKey(group)
                                    && pairs.after().containsKey(group)))
                    .map(group -> pairs.movement(metric, group))
                    .filter(group -> Phrases.rounded(group.change(), metric).signum() == direction)
                    .max(Comparator.comparing(group -> group.change().abs()))
                    .map(first -> moved + " most, by amount, in " + Prose.name(by.get(0)) + " " + first.slice() + ": "
                            + Phrases.signed(first.change(), metric) + ", from "
                            + Figures.inTable(first.before(), metric)
                            + " for " + earlier + " to " + Figures.inTable(first.after(), metric) + " for " + later
                            + ".")
                    .orElse(moved + " in no " + Prose.name(by.get(0)) + " for " + later + ", against " + earlier + ".");
            figures.caveat("The groups are ranked by amount. To rank them by percentage, say “fastest”.");
            return new Analysis(
                    Kind.EXPLANATION,
                    figures.finding(basis, sentence),
                    figures.slicesBut(basis),
                    explanation,
                    List.of(),
                    List.of(),
                    List.of());
        });
    }

    private String fastest(List<Movement> ranked, Binding whole, String dimension, int direction) {
        String verb = direction > 0 ? "grew" : "fell";
        String earlier = Objects.requireNonNull(whole.versus()).inWords();
        String later = Objects.requireNonNull(whole.period()).inWords();
        Metric metric = figures.metric(whole);
        if (ranked.isEmpty() || ranked.get(0).change().signum() != direction) {
            return Phrases.subject(metric, whole.where()) + " " + verb + " by a percentage in no "
                    + Prose.name(dimension) + " for " + later + ", against " + earlier + ".";
        }
        Movement first = ranked.get(0);
        return Phrases.subject(metric, whole.where()) + " " + verb + " fastest in " + Prose.name(dimension) + " "
                + first.slice() + ": " + Phrases.percent(first) + ", from " + Figures.inTable(first.before(), metric)
                + " for " + earlier + " to " + Figures.inTable(first.after(), metric) + " for " + later + ".";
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
        Period versus = given != null ? given : Objects.requireNonNullElse(asked.versus(), before(asked.period()));
        if (!PeriodOverlap.isOutside(versus, asked.period())) {
            throw new BadInputException(
                    "The two periods overlap. Give a period to compare with that ends before the other starts.");
        }
        warnOfLengths(figures.metric(asked), versus, asked.period());
        Binding whole = new Binding(asked.metric(), asked.period(), List.of(), asked.where(), null, versus);
        Answer basis = figures.slice(whole);
        if (!basis.label().passed()) {
            return figures.stopped(kind, basis);
        }
        return lack(whole, basis)
                .map(reason -> figures.lacking(kind, basis, reason + ", so there is no change to explain."))
                .orElseGet(() -> analyse.apply(whole, basis));
    }

    private void warnOfLengths(Metric metric, Period versus, Period period) {
        long earlier = ChronoUnit.DAYS.between(versus.start(), versus.end());
        long later = ChronoUnit.DAYS.between(period.start(), period.end());
        if (metric.kind() == Metric.Kind.FLOW
                && !figures.control(metric).isRatio()
                && Math.min(earlier, later) < PeriodOverlap.NEARLY_WHOLE * Math.max(earlier, later)) {
            figures.caveat("The periods have " + earlier + " and " + later + " days, which by itself moves a total.");
        }
    }

    private Optional<String> lack(Binding whole, Answer basis) {
        Metric metric = figures.metric(whole);
        Period span = figures.span(metric).orElse(null);
        Period versus = Objects.requireNonNull(whole.versus());
        GroupChanges totals =
                GroupChanges.of(basis.rows(), versus, figures.registry().calendar());
        for (Period period : List.of(versus, Objects.requireNonNull(whole.period()))) {
            if (PeriodOverlap.share(period, span) < PeriodOverlap.NEARLY_WHOLE) {
                return Optional.of("The data covers too little of " + period.inWords() + " for a fair comparison");
            }
            if ((period.equals(versus) ? totals.before() : totals.after()).isEmpty()) {
                return Optional.of(Phrases.subject(metric, whole.where())
                        + Phrases.hasNoRows(figures.control(metric).isRatio()) + " for " + period.inWords());
            }
        }
        return Optional.empty();
    }

    /** As many whole months, or else as many days, just before. */
    static Period before(Period period) {
        LocalDate start = period.start();
        return start.getDayOfMonth() == 1 && period.end().getDayOfMonth() == 1
                ? new Period(start.minusMonths(ChronoUnit.MONTHS.between(start, period.end())), start)
                : new Period(start.minusDays(ChronoUnit.DAYS.between(start, period.end())), start);
    }
}
