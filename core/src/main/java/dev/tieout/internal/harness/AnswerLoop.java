package dev.tieout.internal.harness;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Control;
import dev.tieout.Exchange;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Label;
import dev.tieout.Model;
import dev.tieout.Provenance;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The way of one question from its reading to its answer. Each instance is used once. */
public final class AnswerLoop {
    private static final Answer.Phrasing TEMPLATE = new Answer.Phrasing(false, null, null);

    private final Gate gate;
    private final Reading reading;
    private final Harness.Listener listener;
    private final Instant askedAt = Instant.now();
    private final Provenance provenance;
    private final List<Attempt> attempts = new ArrayList<>();
    private @Nullable Model asked;

    public AnswerLoop(Gate gate, Reading reading, Harness.Listener listener) {
        this.gate = gate;
        this.reading = reading;
        this.listener = listener;
        this.provenance = gate.provenance(reading);
    }

    public Answer answer(@Nullable Model model, int retries) {
        if (reading.label() != null) {
            return withoutFigures(reading.label(), reading.reason());
        }
        Binding binding = reading.binding();
        // Arithmetic on signed figures is exact, and a model's query could only add a way to go wrong.
        // A change between two periods is still put to the model, since its two figures can be reconciled.
        if (binding != null && CalculationLimits.isCalculated(binding) && !isPlainChange(binding)) {
            return fromControl();
        }
        if (reading.question().text().isBlank() && metric() == null) {
            throw new BadInputException("The question is empty. Ask one in words, or name a metric.");
        }
        if (model == null) {
            return fromControl();
        }
        asked = model;
        try {
            return fromModel(model, retries);
        } catch (RuntimeException failure) {
            if (!attempts.isEmpty()) {
                listener.onUnfinished(withoutFigures(Label.REJECTED, Rejections.unfinished(attempts, failure)));
            }
            throw failure;
        }
    }

    private static boolean isPlainChange(Binding binding) {
        return binding.calculation().growth() == Calculation.Growth.VERSUS
                && binding.ranking() == null
                && !CalculationLimits.isCalculated(
                        binding.withCalculation(binding.calculation().withGrowth(null)));
    }

    private Answer fromControl() {
        if (reading.control() == null) {
            Reading.Unread unread = reading.unread();
            String why = "No control fits this question, so it needs a model to write the SQL."
                    + (unread == null ? "" : " " + unread.inWords());
            listener.onUnfinished(withoutFigures(Label.NEEDS_CLARIFICATION, why));
            throw new BadInputException(why + " Ask for a metric of the registry, or add a model with --model"
                    + " PROVIDER:NAME (such as ollama:qwen2.5-coder).");
        }
        Verdict verdict = gate.control(reading);
        if (!verdict.label().passed()) {
            return withoutFigures(verdict.label(), verdict.feedback());
        }
        Rows rows = controlRows(verdict);
        Binding binding = reading.binding();
        String sentence = binding != null && CalculationLimits.isCalculated(binding)
                ? new CalculationWords(reading, rows, gate.registry()).sentence()
                : SentenceFacts.ofControl(reading, rows, gate.registry().calendar())
                        .template();
        List<String> caveats = new ArrayList<>(verdict.caveats());
        caveats.add("No model was asked: the figures come straight from the control.");
        return build(verdict.label(), sentence, TEMPLATE, rows, verdict, caveats);
    }

    private Answer fromModel(Model model, int retries) {
        AttemptMessages conversation = new AttemptMessages(
                SqlPrompt.rules(gate.dialect(), gate.describeSchema(reading), reading),
                SqlPrompt.request(reading, gate.registry(), provenance.today()));
        while (attempts.size() <= retries) {
            Exchange exchange = AttemptMessages.exchange(model, conversation.after(attempts));
            long start = System.nanoTime();
            Verdict verdict = Proposals.judge(gate, reading, exchange.reply());
            Attempt attempt =
                    new Attempt(attempts.size() + 1, exchange, verdict, Duration.ofNanos(System.nanoTime() - start));
            attempts.add(attempt);
            listener.onAttempt(attempt);
            if (verdict.label().passed()) {
                return passed(model, verdict);
            }
            if (verdict.label() != Label.REJECTED) {
                return build(verdict.label(), verdict.feedback(), TEMPLATE, Rows.none(), verdict, verdict.caveats());
            }
        }
        return rejected();
    }

    private Answer passed(Model model, Verdict verdict) {
        boolean verified = verdict.label() == Label.VERIFIED;
        Rows rows = verified ? controlRows(verdict) : verdict.rows();
        SentenceFacts facts = verified
                ? SentenceFacts.ofControl(reading, rows, gate.registry().calendar())
                : SentenceFacts.ofQuery(
                        reading, verdict.covered(), rows, gate.registry().calendar());
        String question = reading.question().text();
        ModelWords ownWords = new ModelWords(gate.registry().metrics(), verified ? metric() : null, question);
        Sentence sentence = Sentence.phrase(model, question, facts, ownWords);
        return build(verdict.label(), sentence.text(), sentence.phrasing(), rows, verdict, verdict.caveats());
    }

    private Answer rejected() {
        String sentence = Rejections.outOfRetries(attempts);
        Control control = reading.control();
        Verdict own = control == null ? null : gate.control(reading);
        if (control == null || own == null || !own.label().passed()) {
            return withoutFigures(Label.REJECTED, sentence);
        }
        SentenceFacts facts = SentenceFacts.ofControl(
                reading, controlRows(own), gate.registry().calendar());
        sentence += " " + Rejections.controlsOwnFigure(control, facts);
        return build(Label.REJECTED, sentence, TEMPLATE, Rows.none(), own, own.caveats());
    }

    private @Nullable Metric metric() {
        return reading.control() == null ? null : reading.control().metric();
    }

    private static Rows controlRows(Verdict verdict) {
        return Objects.requireNonNull(verdict.controlRows(), "a control that passed has rows");
    }

    private Answer withoutFigures(Label label, String sentence) {
        return build(label, sentence, TEMPLATE, Rows.none(), null, reading.notes());
    }

    private Answer build(
            Label label,
            String sentence,
            Answer.Phrasing phrasing,
            Rows rows,
            @Nullable Verdict basis,
            List<String> caveats) {
        return new Answer(
                reading,
                label,
                sentence,
                phrasing,
                rows,
                basis == null ? List.of() : basis.assumptions(),
                List.copyOf(caveats),
                basis != null && basis.provisional(),
                List.copyOf(attempts),
                asked == null ? null : asked.name(),
                asked == null ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(asked.settings())),
                provenance,
                askedAt);
    }
}
