package dev.tieout.internal.harness;

import dev.tieout.Check;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Model;
import dev.tieout.Reading;
import dev.tieout.Verdict;
import dev.tieout.internal.gate.VerdictWriter;
import java.util.List;

/** Gives each reply a verdict, also one that holds no query. */
final class Proposals {
    private static final String ASK_AGAIN = " Reply with one query in a ```sql block and nothing else.";

    private Proposals() {}

    static Verdict judge(Gate gate, Reading reading, Model.Reply reply) {
        if (reply.cut()) {
            return noQuery(gate, reading, "Your reply was cut off before its end, so none of it was run. Be brief.");
        }
        String sql = ReplyText.sql(reply.text());
        if (!sql.isEmpty() || !ReplyText.saysNotInData(reply.text())) {
            return gate.check(reading, sql);
        }
        if (reading.control() != null) {
            return noQuery(gate, reading, "The warehouse can answer this question, so NOT_IN_DATA is not accepted.");
        }
        return notInData(gate.check(reading, ""));
    }

    private static Verdict noQuery(Gate gate, Reading reading, String why) {
        Verdict blank = gate.check(reading, "");
        return blank.label() == Label.REJECTED
                ? restate(blank, Label.REJECTED, blank.checks(), why + ASK_AGAIN, blank.caveats())
                : blank;
    }

    /** None of the model's own words are carried over, since they could hold a figure that nothing checked. */
    private static Verdict notInData(Verdict blank) {
        List<Check> skipped = blank.checks().stream()
                .map(check ->
                        new Check(check.name(), Check.Outcome.SKIPPED, null, "No SQL was proposed.", null, null, null))
                .toList();
        return restate(
                blank,
                Label.NOT_IN_DATA,
                skipped,
                "The warehouse does not hold what this question asks about, according to the model.",
                List.of("The model judged this from the schema. No check confirms it."));
    }

    private static Verdict restate(
            Verdict blank, Label label, List<Check> checks, String feedback, List<String> caveats) {
        return VerdictWriter.withoutQuery(
                label, blank.binding(), blank.control(), blank.period(), checks, feedback, caveats);
    }
}
