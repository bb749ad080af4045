package dev.tieout.internal.harness;

import dev.tieout.Attempt;
import dev.tieout.Exchange;
import dev.tieout.Model;
import dev.tieout.Verdict;
import dev.tieout.text.Prose;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The messages of the next attempt. Earlier attempts take a bounded share, so that a small context holds them. */
record AttemptMessages(String rules, String request) {
    static final int REPLY_LIMIT = 200_000;
    static final int HISTORY_LIMIT = 6_000;
    private static final int SQL_LIMIT = 3_000;
    private static final int FEEDBACK_LIMIT = 2_500;

    /** Calls the model. A reply over the limit is kept only that far, and counts as cut. */
    static Exchange exchange(Model model, List<Model.Message> messages) {
        long start = System.nanoTime();
        Model.Reply reply = model.reply(messages);
        if (reply.text().length() > REPLY_LIMIT) {
            reply = new Model.Reply(
                    Prose.start(reply.text(), REPLY_LIMIT), reply.inputTokens(), reply.outputTokens(), true);
        }
        return new Exchange(messages, reply, Duration.ofNanos(System.nanoTime() - start));
    }

    /** The rules and the request, then as many of the latest attempts as fit, each as its SQL and its feedback. */
    List<Model.Message> after(List<Attempt> attempts) {
        Deque<Model.Message> messages = new ArrayDeque<>();
        int room = HISTORY_LIMIT;
        for (int index = attempts.size() - 1; index >= 0; index--) {
            Verdict verdict = attempts.get(index).verdict();
            String sql = verdict.sql();
            String said =
                    sql == null || sql.isBlank() ? "(no query)" : "```sql\n" + shortened(sql, SQL_LIMIT) + "\n```";
            String feedback = shortened(verdict.feedback(), FEEDBACK_LIMIT);
            room -= said.length() + feedback.length();
            if (room < 0) {
                break;
            }
            messages.addFirst(new Model.Message(Model.Role.USER, feedback));
            messages.addFirst(new Model.Message(Model.Role.ASSISTANT, said));
        }
        messages.addFirst(new Model.Message(Model.Role.USER, request));
        messages.addFirst(new Model.Message(Model.Role.SYSTEM, rules));
        return List.copyOf(messages);
    }

    private static String shortened(String text, int limit) {
        return text.length() <= limit ? text : Prose.start(text, limit) + "\n(the rest is left out)";
    }
}
