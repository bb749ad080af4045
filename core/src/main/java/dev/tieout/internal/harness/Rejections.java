package dev.tieout.internal.harness;

import dev.tieout.Attempt;
import dev.tieout.Check;
import dev.tieout.Control;
import dev.tieout.Model;
import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import dev.tieout.text.Prose;
import java.util.List;

/** The words of a REJECTED answer. They quote nothing of the model's, so no figure of its SQL can appear. */
final class Rejections {
    private Rejections() {}

    static String outOfRetries(List<Attempt> attempts) {
        return "No query passed in " + count(attempts) + ": " + why(attempts.get(attempts.size() - 1));
    }

    static String unfinished(List<Attempt> attempts, RuntimeException failure) {
        return "The question was left unanswered after " + count(attempts) + ". " + cause(failure);
    }

    /** Only Tieout's own messages are known to hold no key, so only they are recorded. */
    static String cause(RuntimeException failure) {
        return failure instanceof UnreachableException || failure instanceof BadInputException
                ? String.valueOf(failure.getMessage())
                : "The cause was " + failure.getClass().getSimpleName() + ".";
    }

    static String controlsOwnFigure(Control control, SentenceFacts facts) {
        if (facts.figure() == null) {
            return "The control has a result of its own: ask without a model to see it.";
        }
        String stale = control.state() == Control.State.STALE ? " (the control was edited after it was signed)" : "";
        return "The control's own figure, not the model's" + stale + ": " + facts.template();
    }

    private static String why(Attempt last) {
        Model.Reply reply = last.exchange().reply();
        if (reply.text().isBlank()) {
            return "the model's last reply was empty. It may have spent all its tokens on reasoning, or met a content"
                    + " filter. Reword the question, or try another model.";
        }
        if (reply.cut()) {
            return "the model's last reply was cut off before its end. Try a model that answers more briefly.";
        }
        String sql = last.verdict().sql();
        if (sql == null || sql.isBlank()) {
            return "the model's last reply held no SQL. Reword the question, or try a model that is trained for code.";
        }
        List<String> failed = last.verdict().checks().stream()
                .filter(Check::failed)
                .map(Check::name)
                .toList();
        return "the last one failed the " + Prose.list(failed, "and") + (failed.size() == 1 ? " check." : " checks.");
    }

    private static String count(List<Attempt> attempts) {
        return Prose.count(attempts.size(), "attempt");
    }
}
