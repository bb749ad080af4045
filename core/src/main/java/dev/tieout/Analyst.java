package dev.tieout;

import dev.tieout.internal.insight.AnalysisFigures;
import dev.tieout.internal.insight.AnalysisQuestion;
import dev.tieout.internal.insight.AnomalyReport;
import dev.tieout.internal.insight.Briefing;
import dev.tieout.internal.insight.ChangeExplanation;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Says why a metric moved, what is unusual and how the week went, from the controls alone and on one snapshot. */
public final class Analyst {
    private final Gate gate;

    private Analyst(Gate gate) {
        this.gate = gate;
    }

    /** An analyst on this gate, which the caller closes. */
    public static Analyst of(Gate gate) {
        return new Analyst(gate);
    }

    /** The analysis that a plain question asks for; empty where it asks for none, or has words that are left over. */
    public Optional<Analysis> ask(Question question) {
        return ask(question, null);
    }

    /** @param last what "it" stands for in "Why did it fall?" */
    Optional<Analysis> ask(Question question, @Nullable Binding last) {
        return AnalysisQuestion.of(question)
                .flatMap(asked -> onOneSnapshot(question.text(), figures -> asked.answer(figures, last)));
    }

    /**
     * Why a metric moved. With no dimension in the question, every one is tried.
     *
     * @param versus the period to compare with; null for the one before
     */
    public Analysis explain(Question question, @Nullable String versus) {
        return onOneSnapshot(title(question, "Why did %s move?"), figures -> {
            Period earlier =
                    versus == null ? null : Period.parse(versus, gate.registry().calendar());
            return new ChangeExplanation(figures).of(figures.read(question), earlier, 0);
        });
    }

    /**
     * A metric's unusual periods. The question's period limits what is reported, and not what it is compared with.
     *
     * @param every "week" or "month"; null to choose by how much data there is
     */
    public Analysis anomalies(Question question, @Nullable String every) {
        return onOneSnapshot(
                title(question, "What is unusual in %s?"),
                figures -> new AnomalyReport(figures).ofMetric(figures.readOverAllDates(question), every));
    }

    /** Each metric's week against the weeks before: the week around a day, or for null the latest whole one. */
    public Analysis briefing(@Nullable LocalDate day) {
        return onOneSnapshot("Weekly briefing", figures -> new Briefing(figures).of(day));
    }

    private static String title(Question question, String wording) {
        return question.text().isBlank() ? wording.formatted(question.metric()) : question.text();
    }

    private <T> T onOneSnapshot(String title, Function<AnalysisFigures, T> work) {
        return gate.inFittingSnapshot(snapshot -> work.apply(new AnalysisFigures(gate, snapshot, title)));
    }
}
