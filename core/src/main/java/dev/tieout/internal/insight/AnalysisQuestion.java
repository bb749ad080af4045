package dev.tieout.internal.insight;

import dev.tieout.Analysis;
import dev.tieout.Analysis.Kind;
import dev.tieout.Binding;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.internal.question.cues.MetricMention;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Period;
import dev.tieout.text.Inputs;
import dev.tieout.text.Phrases;
import dev.tieout.text.Words;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A question that asks for an analysis. The words that ask for it are taken out, and the rest must bind as any other
 * question does, so that no word which carries meaning is passed over.
 */
public final class AnalysisQuestion {
    private static final Pattern RANGE = Pattern.compile("(?i)\\bfrom\\b.+\\bto\\b|\\bbetween\\b");
    private static final Pattern VERSUS = Pattern.compile("(?i) (?:versus|vs\\.?|against|compared (?:to|with)) ");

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

    public Optional<Analysis> answer(AnalysisFigures controls) {
        if (controls.registry().metrics().isEmpty()) {
            return Optional.empty();
        }
        Kind kind = wording.kind();
        String rest = wording.rest();
        boolean namesMetric = asked.metric() != null
                || !MetricMention.in(Words.of(rest), controls.registry().metrics())
                        .isEmpty();
        if (kind == Kind.BRIEFING && rest.isEmpty()) {
            return Optional.of(new Briefing(controls).of(null));
        }
        if (kind == Kind.EXPLANATION && !namesMetric) {
            return Optional.empty();
        }
        String metric = namesMetric ? "" : Phrases.name(controls.datedMetrics().get(0)) + " ";
        // With "change", the router reads "from May to June" as two periods, and not as one range.
        boolean compares = kind != Kind.ANOMALIES && RANGE.matcher(rest).find();
        String words = (compares ? "change in " : "") + metric + rest;
        Question bare = new Question(words, asked.metric(), asked.period(), asked.by(), asked.where(), null);
        Reading reading = kind == Kind.ANOMALIES ? controls.readOverAllDates(bare) : controls.read(bare);
        Binding binding = reading.binding();
        // "The week of" is read as one day, which may have no rows in a week that has some.
        if (reading.label() != null && (kind != Kind.BRIEFING || binding == null)) {
            return Optional.of(controls.stopped(kind, reading));
        }
        if (binding == null || binding.period() == null || binding.ranking() != null) {
            return Optional.empty();
        }
        return switch (kind) {
            case EXPLANATION ->
                Optional.of(new ChangeExplanation(controls).of(reading, null, direction(binding, controls)));
            case GROWTH ->
                binding.by().size() == 1
                        ? Optional.of(
                                wording.byAmount()
                                        ? new ChangeExplanation(controls).largestMove(reading, wording.direction())
                                        : new ChangeExplanation(controls).growth(reading, wording.direction()))
                        : Optional.empty();
            case ANOMALIES ->
                Optional.of(
                        namesMetric
                                ? new AnomalyReport(controls).ofMetric(reading, null)
                                : new AnomalyReport(controls).ofAll(reading));
            case BRIEFING ->
                isWithinAWeek(binding, controls) && !namesMetric
                        ? Optional.of(new Briefing(controls).of(binding.period().start()))
                        : Optional.empty();
        };
    }

    /** A change runs forwards in time, so "higher in May than in June" speaks of a fall. */
    private int direction(Binding binding, AnalysisFigures controls) {
        String[] sides = VERSUS.split(wording.rest(), 2);
        Period first =
                sides.length < 2 ? null : controls.read(Question.of(sides[0])).period();
        return first != null && first.equals(binding.versus()) ? -wording.direction() : wording.direction();
    }

    private static boolean isWithinAWeek(Binding binding, AnalysisFigures controls) {
        return binding.by().isEmpty()
                && binding.where().isEmpty()
                && binding.versus() == null
                && TimeBucket.WEEK
                                .within(
                                        Objects.requireNonNull(binding.period()),
                                        controls.registry().calendar())
                                .size()
                        == 1;
    }
}
