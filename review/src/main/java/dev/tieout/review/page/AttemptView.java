package dev.tieout.review.page;

import dev.tieout.Attempt;
import dev.tieout.Check;
import dev.tieout.Exchange;
import dev.tieout.Label;
import dev.tieout.Model;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.Recorded;
import dev.tieout.transcripts.format.ResultDigest;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One attempt: its SQL, its checks, its rows beside the control's, and what the model was told. */
final class AttemptView {
    private final Asked asked;
    private final Attempt attempt;
    private final @Nullable Attempt previous;
    private final boolean last;
    private final Verdict verdict;
    private final Recorded.Results results;

    AttemptView(Asked asked, int index) {
        List<Attempt> attempts = asked.answer().attempts();
        this.asked = asked;
        this.attempt = attempts.get(index);
        this.previous = index == 0 ? null : attempts.get(index - 1);
        this.last = index == attempts.size() - 1;
        this.verdict = attempt.verdict();
        this.results = asked.recorded().results().get(index);
    }

    Html render(Instructions instructions) {
        Html heading = Html.of("h4", "Attempt " + attempt.number() + " ").add(QuestionView.badge(verdict.label()));
        List<Model.Message> sentBefore =
                previous == null ? List.of() : previous.exchange().messages();
        return Html.of("section.attempt." + Prose.hyphenated(verdict.label()))
                .add(Html.of("header").add(heading).add(Html.of("span.note", cost())))
                .add(Html.of("div.pair").add(query()).add(checks()))
                .add(rows())
                .add(gap())
                .add(feedback())
                .add(exchange(
                        asked.scripted()
                                ? "Messages sent, and the scripted reply"
                                : "Messages sent, and the model's reply",
                        attempt.exchange(),
                        sentBefore,
                        instructions));
    }

    /** Leaves out the messages that an earlier call already sent. */
    static Html exchange(String title, Exchange exchange, List<Model.Message> sentBefore, Instructions instructions) {
        List<Model.Message> messages = exchange.messages();
        int repeated = 0;
        while (repeated < Math.min(messages.size(), sentBefore.size())
                && messages.get(repeated).equals(sentBefore.get(repeated))) {
            repeated++;
        }
        Html details = Html.folded("details.more", title);
        if (repeated > 0) {
            details.add(Html.of(
                    "p.note", "The first " + Prose.count(repeated, "message") + " of the attempt before, and then:"));
        }
        for (Model.Message message : messages.subList(repeated, messages.size())) {
            details.add(Html.of("h5", PageWords.plain(message.role().name())))
                    .add(
                            message.role() == Model.Role.SYSTEM
                                    ? Html.of("p").add(instructions.link(message.text()))
                                    : Html.of("pre", message.text()));
        }
        return details.add(Html.of("h5", exchange.reply().cut() ? "Reply, cut short" : "Reply"))
                .add(Html.of("pre", exchange.reply().text()));
    }

    private String cost() {
        Model.Reply reply = attempt.exchange().reply();
        StringJoiner parts = new StringJoiner(" · ");
        parts.add(
                asked.scripted()
                        ? "scripted reply"
                        : "model " + Prose.number(attempt.exchange().took().toMillis()) + " ms");
        Integer in = reply.inputTokens();
        Integer out = reply.outputTokens();
        if (in != null && out != null) {
            parts.add(Prose.count(in, "token") + " in, " + Prose.number(out) + " out");
        }
        return parts.add("gate " + Prose.number(attempt.gateTook().toMillis()) + " ms")
                .toString();
    }

    private Html query() {
        Html column = Html.of("div").add(Html.of("h5", "Query"));
        String sql = verdict.sql();
        if (sql == null || sql.isBlank()) {
            return column.add(Html.of("p.note", "The reply held no SQL."));
        }
        column.add(SqlView.marked(sql, verdict.checks()));
        String before = previous == null ? null : previous.verdict().sql();
        if (before != null && !before.isBlank()) {
            column.add(Html.of("h5", "Changes from attempt " + (attempt.number() - 1)))
                    .add(SqlView.changes(before, sql));
        }
        return column;
    }

    private Html checks() {
        Html list = Html.of("ul.checks");
        for (Check check : verdict.checks()) {
            Html detail = Html.of("span.why", check.message());
            if (check.code() != null) {
                detail.text(" ").add(Html.of("code", check.code()));
            }
            if (check.hint() != null) {
                detail.add(Html.of("span.hint", check.hint()));
            }
            String outcome = check.outcome() == Check.Outcome.NOT_APPLICABLE
                    ? "N/A"
                    : PageWords.plain(check.outcome().name());
            list.add(Html.of("li." + Prose.hyphenated(check.outcome()))
                    .add(Html.of("b", PageWords.plain(check.name())))
                    .add(Html.of("span.outcome", outcome))
                    .add(detail));
        }
        return Html.of("div").add(Html.of("h5", "Checks")).add(list);
    }

    private @Nullable Html rows() {
        if (verdict.rows().columns().isEmpty()) {
            return null;
        }
        Verdict.Gap gap = verdict.label().passed() ? null : verdict.gap();
        Rows controlRows = verdict.controlRows();
        ResultDigest control = results.control();
        boolean compared = controlRows != null && verdict.label() == Label.REJECTED;
        Html pair = Html.of("div.pair")
                .add(new RowsView(verdict.rows(), results.query().rowCount(), asked.metric())
                        .against(compared ? controlRows : null, gap == null ? null : gap.value())
                        .table("The query returned"));
        if (controlRows != null && control != null) {
            pair.add(new RowsView(controlRows, control.rowCount(), asked.metric())
                    .against(compared ? verdict.rows() : null, null)
                    .table("The control returned"));
        }
        return pair;
    }

    private @Nullable Html gap() {
        Verdict.Gap gap = verdict.gap();
        if (gap == null || gap.difference().signum() == 0 || verdict.label().passed()) {
            return null;
        }
        Metric metric = asked.metric();
        return Html.of("p.gap", results.query().rowCount() > 1 ? "The largest difference is " : "This is ")
                .add(Html.of("b", PageWords.howFar(gap, metric)))
                .text(": " + Figures.format(gap.value(), metric) + " against " + Figures.format(gap.control(), metric)
                        + ", a gap of " + Figures.format(gap.difference().abs(), metric) + ".");
    }

    private @Nullable Html feedback() {
        if (verdict.label() != Label.REJECTED || verdict.feedback().isBlank()) {
            return null;
        }
        return Html.of("div.told")
                .add(Html.of("h5", last ? "Feedback on the last attempt" : "What the model was told"))
                .add(Html.of("blockquote", verdict.feedback()));
    }
}
