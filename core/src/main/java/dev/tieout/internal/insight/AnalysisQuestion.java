package dev.tieout.internal.insight;

import dev.tieout.Analysis;
import dev.tieout.Analysis.Kind;
import dev.tieout.Binding;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.question.cues.MetricMention;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Period;
import dev.tieout.text.Inputs;
import dev.tieout.text.Phrases;
import dev.tieout.text.Words;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A question that asks for an analysis. The words that ask for it are taken out, and the rest must bind as any other
 * question does, so that no word which carries meaning is passed over.
 */
public final class AnalysisQuestion {
    private static final Pattern RANGE = Pattern.compile("(?i)\\bfrom\\b.+\\bto\\b|\\bbetween\\b");
    private static final Pattern VERSUS = Pattern.compile("(?i) (?:versus|vs\\.?|against|compared (?:to|with)) ");

    private static final Pattern IT = Pattern.compile("(?i)(?:it|that|this|they|so)?(?: happen)?");

    private static final Pattern EVERY = Pattern.compile("(?i)(?:by (?:week|month))?");

    private final Question asked;
    private final AnalysisWording wording;

    private AnalysisQuestion(Question asked, AnalysisWording wording) {
        this.asked = asked;
        this.wording = wording;
    }

    public static Optional<AnalysisQuestion> of(Question question) {
        return question.controlSql() != null || question.text().length() > Inputs.LONGEST_QUESTION
                ? Optional.empty()
                : AnalysisWording.of(question.text()).map(words -> new AnalysisQuestion(question, words));
    }

    /** A period as {@code --period} takes it. */
    public static String days(Period period) {
        return period.start() + ".." + period.lastDay();
    }

    /** The analysis, in which "it" stands for the last figure, if there was one. */
    public Optional<Analysis> answer(AnalysisFigures figures, @Nullable Binding last) {
        if (figures.registry().metrics().isEmpty()) {
            return Optional.empty();
        }
        Kind kind = wording.kind();
        String rest = wording.rest();
        boolean namesMetric = asked.metric() != null
                || !MetricMention.in(Words.of(rest), figures.registry().metrics())
                        .isEmpty();
        if (kind == Kind.BRIEFING && rest.isEmpty()) {
            return Optional.of(new Briefing(figures).of(null));
        }
        if (kind == Kind.EXPLANATION && !namesMetric) {
            return last != null
                            && ChangeExplanation.canExplain(last, kind)
                            && last.period() != null
                            && IT.matcher(rest).matches()
                    ? Optional.of(new ChangeExplanation(figures)
                            .of(figures.read(asked, overall(last)), null, wording.direction()))
                    : Optional.empty();
        }
        if (kind == Kind.ANOMALIES
                && !namesMetric
                && last != null
                && last.period() != null
                && AnomalyReport.canFollow(last)
                && EVERY.matcher(rest).matches()) {
            String every =
                    rest.isEmpty() ? null : rest.substring("by ".length()).toLowerCase(Locale.ROOT);
            return Optional.of(new AnomalyReport(figures)
                    .ofMetric(figures.read(asked, overall(last).withVersus(null)), every));
        }
        String metric = namesMetric ? "" : Phrases.name(figures.datedMetrics().get(0)) + " ";
        // With "change", the router reads "from May to June" as two periods, and not as one range.
        boolean compares = kind != Kind.ANOMALIES && RANGE.matcher(rest).find();
        String words = (compares ? "change " : "") + metric + rest;
        Question bare = asked.withText(words);
        Reading reading = kind == Kind.ANOMALIES ? figures.readOverAllDates(bare) : figures.read(bare);
        Binding binding = reading.binding();
        // "The week of" is read as one day, which may have no rows in a week that has some.
        if (reading.label() != null && (kind != Kind.BRIEFING || binding == null)) {
            return Optional.of(figures.stopped(kind, reading));
        }
        return binding == null || binding.period() == null || binding.ranking() != null || !canAnalyse(binding)
                ? Optional.empty()
                : analyse(figures, reading, binding, namesMetric);
    }

    private boolean canAnalyse(Binding binding) {
        return switch (wording.kind()) {
            case ANOMALIES -> AnomalyReport.canFollow(binding);
            case BRIEFING -> !CalculationLimits.isCalculated(binding);
            case EXPLANATION, GROWTH -> ChangeExplanation.canExplain(binding, wording.kind());
        };
    }

    private Optional<Analysis> analyse(AnalysisFigures figures, Reading reading, Binding binding, boolean namesMetric) {
        return switch (wording.kind()) {
            case EXPLANATION ->
                Optional.of(new ChangeExplanation(figures).of(reading, null, direction(binding, figures)));
            case GROWTH ->
                binding.by().size() == 1
                        ? Optional.of(
                                wording.byAmount()
                                        ? new ChangeExplanation(figures).largestMove(reading, wording.direction())
                                        : new ChangeExplanation(figures).growth(reading, wording.direction()))
                        : Optional.empty();
            case ANOMALIES ->
                Optional.of(
                        namesMetric
                                ? new AnomalyReport(figures).ofMetric(reading, null)
                                : new AnomalyReport(figures).ofAll(reading));
            case BRIEFING ->
                isWithinAWeek(binding, figures) && !namesMetric
                        ? Optional.of(new Briefing(figures)
                                .of(Objects.requireNonNull(binding.period()).start()))
                        : Optional.empty();
        };
    }

    /** A change is split by dimensions, so a breakdown by time and a ranking are dropped. */
    public static Binding overall(Binding last) {
        return last.withRanking(null)
                .withBy(last.by().stream()
                        .filter(name -> TimeBucket.named(name).isEmpty())
                        .toList());
    }

    /** A change runs forwards in time, so "higher in May than in June" speaks of a fall. */
    private int direction(Binding binding, AnalysisFigures figures) {
        String[] sides = VERSUS.split(wording.rest(), 2);
        Period first =
                sides.length < 2 ? null : figures.read(Question.of(sides[0])).period();
        return first != null && first.equals(binding.versus()) ? -wording.direction() : wording.direction();
    }

    private static boolean isWithinAWeek(Binding binding, AnalysisFigures figures) {
        return binding.by().isEmpty()
                && binding.where().isEmpty()
                && binding.excluding().isEmpty()
                && binding.versus() == null
                && TimeBucket.WEEK
                                .within(
                                        Objects.requireNonNull(binding.period()),
                                        figures.registry().calendar())
                                .size()
                        == 1;
    }
}
