package dev.tieout.internal.insight;

import dev.tieout.Analysis;
import dev.tieout.Analysis.Kind;
import dev.tieout.Binding;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.internal.control.TimeBucket;
import dev.tieout.internal.question.cues.MetricMention;
import dev.tieout.internal.question.route.Router;
import dev.tieout.registry.Period;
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
        return question.controlSql() != null || question.text().length() > Router.LONGEST_QUESTION
                ? Optional.empty()
                : AnalysisWording.of(question.text()).map(words -> new AnalysisQuestion(question, words));
    }

    public Optional<Analysis> answer(Desk desk) {
        if (desk.registry().metrics().isEmpty()) {
            return Optional.empty();
        }
        Kind kind = wording.kind();
        String rest = wording.rest();
        boolean namesMetric = asked.metric() != null
                || !MetricMention.in(Words.of(rest), desk.registry().metrics()).isEmpty();
        if (kind == Kind.BRIEFING && rest.isEmpty()) {
            return Optional.of(new Briefing(desk).of(null));
        }
        if (kind == Kind.EXPLANATION && !namesMetric) {
            return Optional.empty();
        }
        String metric = namesMetric ? "" : Phrases.name(desk.datedMetrics().get(0)) + " ";
        // With "change", the router reads "from May to June" as two periods, and not as one range.
        boolean compares = kind != Kind.ANOMALIES && RANGE.matcher(rest).find();
        String words = (compares ? "change in " : "") + metric + rest;
        Question bare = new Question(words, asked.metric(), asked.period(), asked.by(), asked.where(), null);
        Reading reading = kind == Kind.ANOMALIES ? desk.readOverAllDates(bare) : desk.read(bare);
        Binding binding = reading.binding();
        // "The week of" is read as one day, which may have no rows in a week that has some.
        if (reading.label() != null && (kind != Kind.BRIEFING || binding == null)) {
            return Optional.of(desk.stopped(kind, reading));
        }
        if (binding == null || binding.period() == null || binding.ranking() != null) {
            return Optional.empty();
        }
        return switch (kind) {
            case EXPLANATION -> Optional.of(new Explaining(desk).of(reading, null, direction(binding, desk)));
            case GROWTH ->
                binding.by().size() == 1
                        ? Optional.of(
                                wording.byAmount()
                                        ? new Explaining(desk).largestMove(reading, wording.direction())
                                        : new Explaining(desk).growth(reading, wording.direction()))
                        : Optional.empty();
            case ANOMALIES ->
                Optional.of(
                        namesMetric
                                ? new AnomalyReport(desk).ofMetric(reading, null)
                                : new AnomalyReport(desk).ofAll(reading));
            case BRIEFING ->
                isWithinAWeek(binding, desk) && !namesMetric
                        ? Optional.of(new Briefing(desk).of(binding.period().start()))
                        : Optional.empty();
        };
    }

    /** A change runs forwards in time, so "higher in May than in June" speaks of a fall. */
    private int direction(Binding binding, Desk desk) {
        String[] sides = VERSUS.split(wording.rest(), 2);
        Period first =
                sides.length < 2 ? null : desk.read(Question.of(sides[0])).period();
        return first != null && first.equals(binding.versus()) ? -wording.direction() : wording.direction();
    }

    private static boolean isWithinAWeek(Binding binding, Desk desk) {
        return binding.by().isEmpty()
                && binding.where().isEmpty()
                && binding.versus() == null
                && TimeBucket.WEEK
                                .within(
                                        Objects.requireNonNull(binding.period()),
                                        desk.registry().calendar())
                                .size()
                        == 1;
    }
}
