package dev.tieout;

import dev.tieout.internal.insight.AnalysisQuestion;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One person's run of questions. Each gets an analysis, as "Why did GMV fall?" does, or a plain answer, and may follow
 * on from the last or choose one of the readings that it offered. Threads that share one take turns.
 */
public final class Conversation {
    private final Gate gate;
    private final Harness harness;
    private Dialogue dialogue;
    private List<Reading.Option> offered = List.of();
    private @Nullable Question pendingAnalysis;
    private @Nullable Question resumed;
    private @Nullable Binding last;

    Conversation(Gate gate, Harness harness) {
        this.gate = gate;
        this.harness = harness;
        this.dialogue = gate.dialogue();
    }

    /**
     * What a question got.
     *
     * @param answer for an analysis, its finding
     * @param analysis null for a plain answer
     */
    public record Reply(Answer answer, @Nullable Analysis analysis) {}

    /** One reply for each metric that the question asks for. It throws as {@link Harness#ask(Question)} does. */
    public synchronized List<Reply> ask(Question question) {
        List<Reply> replies = new ArrayList<>();
        answer(question, harness, replies::add);
        return List.copyOf(replies);
    }

    /**
     * As {@link #ask(Question)}, with this listener in place of the harness's. Each reply is handed over as soon as it
     * is made, so that a later failure loses none.
     */
    public synchronized void ask(Question given, Harness.Listener listener, Consumer<Reply> onReply) {
        answer(given, harness.withListener(listener), onReply);
    }

    /** Whether the text is the number or the description of a reading that the last reply offered. */
    public synchronized boolean isChoice(String text) {
        return chosen(text).isPresent();
    }

    private void answer(Question given, Harness answering, Consumer<Reply> onReply) {
        Reading.Option choice = chosen(given.text()).orElse(null);
        Question question = choice == null ? given : settled(given, choice);
        // A resumed dialogue never made the offer, so the choice is bound here.
        Reading direct = choice != null && resumed != null && pendingAnalysis == null
                ? gate.read(resumed, choice.binding())
                : null;
        Binding before = last;
        resumed = null;
        offered = List.of();
        pendingAnalysis = null;
        last = null;
        Analysis analysis = Analyst.of(gate).ask(question, before).orElse(null);
        if (analysis != null) {
            continueFrom(analysis, question);
            onReply.accept(new Reply(analysis.finding(), analysis));
            return;
        }
        if (direct != null) {
            dialogue = new Dialogue(gate, Objects.requireNonNull(direct.binding()));
        }
        answering.onOneSnapshot(() -> {
            List<Reading> readings = direct == null ? dialogue.read(question) : List.of(direct);
            for (Reading reading : readings) {
                offered = reading.options();
                // A typo or a call for help leaves "it" standing for what it did.
                last = readings.size() > 1
                        ? null
                        : reading.binding() == null && reading.label() != null ? before : reading.binding();
                onReply.accept(new Reply(answering.ask(reading), null));
            }
            return readings;
        });
    }

    private Optional<Reading.Option> chosen(String text) {
        return IntStream.range(0, offered.size())
                .filter(index -> text.equals(String.valueOf(index + 1))
                        || text.equalsIgnoreCase(offered.get(index).description()))
                .mapToObj(offered::get)
                .findFirst();
    }

    /** The dialogue takes a chosen reading by itself, but would lose the "why" of an analysis. */
    private Question settled(Question choice, Reading.Option option) {
        Period period = option.binding().period();
        return pendingAnalysis == null || period == null
                ? choice
                : pendingAnalysis.withMetric(option.binding().metric()).withPeriod(AnalysisQuestion.days(period));
    }

    /** A follow-up carries on from the figure that was explained, and never from the question before it. */
    private void continueFrom(Analysis analysis, Question question) {
        Reading reading = analysis.finding().reading();
        offered = reading.options();
        pendingAnalysis = question;
        followOn(
                switch (analysis.kind()) {
                    case EXPLANATION -> reading.binding();
                    case ANOMALIES -> searched(analysis);
                    case GROWTH, BRIEFING -> null;
                });
    }

    /** The figure in which unusual periods were looked for; null if that was every metric's. */
    private static @Nullable Binding searched(Analysis anomalies) {
        Binding series = anomalies.finding().reading().binding();
        long metrics = anomalies.series().stream()
                .map(Analysis.Series::metric)
                .distinct()
                .count();
        return series == null || anomalies.period() == null || metrics != 1
                ? null
                : AnalysisQuestion.overall(series).withPeriod(anomalies.period());
    }

    private void followOn(@Nullable Binding binding) {
        last = binding;
        dialogue = binding == null ? gate.dialogue() : new Dialogue(gate, binding.withVersus(null));
    }

    /**
     * Carries on from an answer that was recorded, as if it had just been given here. The next question may follow on
     * from it, or choose one of the readings that it offered. One that was not understood leaves the subject as it was.
     */
    public synchronized Conversation resume(Answer recorded) {
        Reading reading = recorded.reading();
        if (reading.binding() != null || recorded.label().passed()) {
            last = reading.binding();
            dialogue = last == null ? gate.dialogue() : new Dialogue(gate, last);
        }
        offered = reading.options();
        pendingAnalysis = AnalysisQuestion.of(reading.question()).isPresent() ? reading.question() : null;
        resumed = reading.question();
        return this;
    }

    /** As {@link #resume(Answer)}, for a reply that may be an analysis. */
    public synchronized Conversation resume(Reply recorded) {
        Analysis analysis = recorded.analysis();
        if (analysis == null) {
            return resume(recorded.answer());
        }
        continueFrom(analysis, recorded.answer().reading().question());
        resumed = null;
        return this;
    }
}
