package dev.tieout.transcripts.internal.replay;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Exchange;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Label;
import dev.tieout.Model;
import dev.tieout.Provenance;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A recorded answer with today's verdicts and figures. All that was said to and by the model stays. */
final class Restatement {
    private final Gate gate;
    private final Answer recorded;
    private final Rerun rerun;
    private final Reading reading;
    private final List<Attempt> attempts = new ArrayList<>();

    Restatement(Gate gate, Answer recorded, Rerun rerun) {
        this.gate = gate;
        this.recorded = recorded;
        this.rerun = rerun;
        Reading was = recorded.reading();
        this.reading = new Reading(
                was.question(),
                was.binding(),
                rerun.control() == null ? was.control() : rerun.control(),
                was.period(),
                was.versus(),
                covered(gate, was),
                was.label(),
                was.reason(),
                was.options(),
                was.notes(),
                was.unread());
        for (Attempt attempt : recorded.attempts()) {
            Verdict verdict = rerun.verdicts().getOrDefault(attempts.size(), attempt.verdict());
            attempts.add(new Attempt(attempt.number(), attempt.exchange(), verdict, attempt.gateTook()));
        }
    }

    /** A sentence names the days that the data covers, so they are looked up anew. The question's words play no part. */
    private static @Nullable Period covered(Gate gate, Reading was) {
        Period period = was.period();
        if (period == null || was.label() != null) {
            return was.covered();
        }
        Period versus = was.versus() == null ? period : was.versus();
        String days = Collections.min(List.of(period.start(), versus.start())) + ".."
                + Collections.max(List.of(period.lastDay(), versus.lastDay()));
        Binding binding = was.binding();
        Question dates = Question.of("").withPeriod(days);
        Control control = was.control();
        Metric metric = control == null ? null : control.metric();
        if (binding != null && (metric == null || metric.window() != null)) {
            return was.covered();
        }
        return gate.read(metric == null ? dates : dates.withMetric(metric.name()))
                .covered();
    }

    /** @param unchanged whether the replay found no difference in this question */
    Answer answer(boolean unchanged) {
        if (attempts.isEmpty()) {
            Answer own = Harness.withoutModel(gate).ask(reading);
            return wordedAs(own, own.rows());
        }
        Verdict last = attempts.get(attempts.size() - 1).verdict();
        if (!last.label().passed()) {
            return withoutFigures(last, unchanged);
        }
        Rows rows = last.label() == Label.VERIFIED ? Objects.requireNonNull(last.controlRows()) : last.rows();
        boolean sentenceHolds = unchanged
                && last.provisional() == recorded.provisional()
                && Objects.equals(reading.covered(), recorded.reading().covered());
        Words words = sentenceHolds ? new Words(recorded.sentence(), recorded.phrasing()) : reworded(last, rows);
        return build(
                last.label(),
                words.sentence(),
                words.phrasing(),
                rows,
                last.assumptions(),
                last.caveats(),
                last.provisional());
    }

    private Answer withoutFigures(Verdict last, boolean unchanged) {
        // A rejection may quote the control's figure, which only an attempt that ran has been compared with.
        boolean compared = rerun.own() == null
                || recorded.verdict().map(Verdict::controlRows).isPresent();
        if (unchanged && compared) {
            return wordedAs(recorded, Rows.none());
        }
        Words words = ownWords(
                last.label() == Label.REJECTED
                        ? "When this was replayed, the last attempt was rejected, so no figure is given."
                        : last.feedback());
        return build(last.label(), words.sentence(), words.phrasing(), Rows.none(), List.of(), last.caveats(), false);
    }

    private record Words(String sentence, Answer.Phrasing phrasing) {}

    /** The model wrote its sentence around placeholders, so the harness can fill those with today's figures. */
    private Words reworded(Verdict last, Rows rows) {
        Exchange phrasing = recorded.phrasing().exchange();
        Iterator<Model.Reply> replies = List.of(
                        attempts.get(attempts.size() - 1).exchange().reply(),
                        phrasing == null ? Model.Reply.of("") : phrasing.reply())
                .iterator();
        boolean askable = !reading.question().text().isBlank()
                || (reading.control() != null && reading.control().metric() != null);
        Answer today = askable
                ? Harness.of(gate, messages -> replies.next()).withRetries(0).ask(reading)
                : null;
        if (today == null || today.label() != last.label() || !today.rows().equals(rows)) {
            return ownWords("When this was replayed, the query passed. Its figures are in the rows.");
        }
        return new Words(
                today.sentence(),
                new Answer.Phrasing(
                        today.phrasing().byModel(),
                        phrasing,
                        phrasing == null ? null : today.phrasing().refusal()));
    }

    private Words ownWords(String sentence) {
        Exchange phrasing = recorded.phrasing().exchange();
        return new Words(
                sentence,
                new Answer.Phrasing(
                        false, phrasing, phrasing == null ? null : "The model's sentence was for an earlier result."));
    }

    private Answer wordedAs(Answer other, Rows rows) {
        return build(
                other.label(),
                other.sentence(),
                other.phrasing(),
                rows,
                other.assumptions(),
                other.caveats(),
                other.provisional());
    }

    private Answer build(
            Label label,
            String sentence,
            Answer.Phrasing phrasing,
            Rows rows,
            List<String> assumptions,
            List<String> caveats,
            boolean provisional) {
        Provenance now = rerun.provenance();
        return new Answer(
                reading,
                label,
                sentence,
                phrasing,
                rows,
                assumptions,
                caveats,
                provisional,
                List.copyOf(attempts),
                recorded.model(),
                recorded.modelSettings(),
                // The recorded dates were counted from the recorded day.
                new Provenance(
                        now.product(),
                        now.engine(),
                        now.registryDigest(),
                        now.dataFingerprint(),
                        now.probeSeed(),
                        recorded.provenance().today()),
                recorded.askedAt());
    }
}
