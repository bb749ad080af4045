package dev.tieout.runner.answer;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Exchange;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Model;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A query that came from outside the ask loop, as an answer that a transcript can hold. */
public final class GivenQuery {
    private GivenQuery() {}

    /**
     * Puts the query through the gate.
     *
     * @param author what the transcript names in place of a model
     */
    public static Answer check(Gate gate, Reading reading, String sql, String author, String sentence) {
        Instant askedAt = Instant.now();
        Verdict verdict = gate.check(reading, sql);
        // What its author was told, and how long they took, is not known here.
        Exchange exchange = new Exchange(List.of(), Model.Reply.of(sql), Duration.ZERO);
        Attempt attempt = new Attempt(1, exchange, verdict, Duration.between(askedAt, Instant.now()));
        Rows passed =
                verdict.label() == Label.VERIFIED ? Objects.requireNonNull(verdict.controlRows()) : verdict.rows();
        return new Answer(
                reading,
                verdict.label(),
                sentence,
                new Answer.Phrasing(false, null, null),
                verdict.label().passed() ? passed : Rows.none(),
                verdict.assumptions(),
                verdict.caveats(),
                verdict.provisional(),
                List.of(attempt),
                author,
                Map.of(),
                gate.provenance(reading),
                askedAt);
    }
}
