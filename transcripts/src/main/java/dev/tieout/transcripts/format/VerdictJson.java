package dev.tieout.transcripts.format;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Check;
import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.Span;
import dev.tieout.Verdict;
import dev.tieout.registry.Period;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Verdicts, answers and readings as scripts read them. Print the nodes with {@link Json}, which keeps decimals plain. */
public final class VerdictJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private VerdictJson() {}

    /** What {@code check --json} prints. */
    public static ObjectNode of(@Nullable String id, Verdict verdict) {
        return Json.object().put("id", id).setAll(verdict(verdict, Integer.MAX_VALUE));
    }

    /** What {@code ask --json} prints. Its own rows are empty unless the answer passed. */
    public static ObjectNode of(@Nullable String id, Answer answer) {
        Reading reading = answer.reading();
        Optional<Verdict> last = answer.verdict();
        Rows rows = answer.label().passed() ? answer.rows() : Rows.none();
        Rows controlRows = answer.label() == Label.VERIFIED
                ? rows
                : last.map(Verdict::controlRows).orElse(null);
        Verdict whole = new Verdict(
                answer.label(),
                last.map(Verdict::sql).orElse(null),
                reading.binding(),
                reading.control(),
                reading.period(),
                last.map(Verdict::checks).orElse(List.of()),
                rows,
                controlRows,
                last.map(Verdict::gap).orElse(null),
                last.map(Verdict::feedback).orElse(reading.reason()),
                answer.assumptions(),
                answer.caveats(),
                answer.provisional(),
                null);
        ObjectNode node = Json.object()
                .put("id", id)
                .put("question", reading.question().text())
                .put("answer", answer.sentence());
        node.setAll(verdict(whole, Integer.MAX_VALUE));
        node.put("model", answer.model()).put("phrased_by", phraser(answer));
        node.set("readings", options(reading));
        ArrayNode attempts = node.putArray("attempts");
        for (Attempt attempt : answer.attempts()) {
            attempts.addObject().put("number", attempt.number()).setAll(verdict(attempt.verdict(), Integer.MAX_VALUE));
        }
        return node;
    }

    /** What {@code route} prints. It has a label only where no SQL would be requested. */
    public static ObjectNode of(@Nullable String id, Reading reading) {
        ObjectNode node = Json.object().put("id", id);
        node.set("binding", BindingJson.write(reading.binding()));
        node.put("control", state(reading.control()));
        putReading(node, reading);
        Label label = reading.label();
        if (label != null) {
            node.put("label", label.name()).put("reason", reading.reason());
        }
        return node;
    }

    /** Says whether the signer is proved, where there are allowed signers to go by. */
    static ObjectNode withSigner(ObjectNode node, @Nullable Control control) {
        Control.Signer signer = control == null ? null : control.signer();
        if (signer != null) {
            node.putObject("signer").put("name", signer.name()).put("proved", signer.proved());
        }
        return node;
    }

    static void putReading(ObjectNode node, Reading reading) {
        node.set("period", period(reading.period()));
        node.set("versus", period(reading.versus()));
        node.set("covered", period(reading.covered()));
        node.set("readings", options(reading));
        node.set("notes", texts(reading.notes()));
        Reading.Unread unread = reading.unread();
        if (unread != null) {
            ObjectNode why = node.putObject("unread");
            why.set("words", texts(unread.words()));
            why.set("metrics", texts(unread.metrics()));
            why.set("values", texts(unread.values()));
            why.put("reason", unread.reason());
        }
    }

    private static ArrayNode options(Reading reading) {
        ArrayNode options = NODES.arrayNode();
        reading.options()
                .forEach(option -> options.addObject()
                        .put("description", option.description())
                        .set("binding", BindingJson.write(option.binding())));
        return options;
    }

    static ObjectNode verdict(Verdict verdict, int rowLimit) {
        ObjectNode node = Json.object()
                .put("label", verdict.label().name())
                .put("sql", verdict.sql())
                .put("control", state(verdict.control()));
        withSigner(node, verdict.control());
        node.set("binding", BindingJson.write(verdict.binding()));
        node.set("period", period(verdict.period()));
        ArrayNode checks = node.putArray("checks");
        verdict.checks().forEach(check -> checks.add(check(check, verdict.sql())));
        putRows(node, "", verdict.rows(), rowLimit);
        putRows(node, "control_", verdict.controlRows(), rowLimit);
        node.set("gap", gap(verdict.gap()));
        node.put("feedback", verdict.feedback());
        node.set("assumptions", texts(verdict.assumptions()));
        node.set("caveats", texts(verdict.caveats()));
        return node.put("provisional", verdict.provisional());
    }

    static @Nullable ObjectNode period(@Nullable Period period) {
        return period == null
                ? null
                : Json.object()
                        .put("start", period.start().toString())
                        .put("end", period.end().toString());
    }

    static void putRows(ObjectNode node, String prefix, @Nullable Rows rows, int limit) {
        if (rows == null) {
            node.putNull(prefix + "columns").putNull(prefix + "rows").put(prefix + "rows_cut", false);
            return;
        }
        node.set(prefix + "columns", texts(rows.columns()));
        ArrayNode kept = node.putArray(prefix + "rows");
        rows.values().stream().limit(limit).forEach(row -> kept.add(row(row)));
        node.put(prefix + "rows_cut", rows.cut());
        if (rows.layout() != null) {
            node.set(prefix + "layout", LayoutJson.write(rows.layout(), limit));
        }
    }

    static ArrayNode row(List<@Nullable Object> cells) {
        ArrayNode row = NODES.arrayNode();
        for (Object cell : cells) {
            if (cell == null) {
                row.addNull();
            } else if (cell instanceof BigDecimal number) {
                row.add(plain(number));
            } else if (cell instanceof Boolean truth) {
                row.add(truth);
            } else {
                row.add(cell.toString());
            }
        }
        return row;
    }

    static ArrayNode texts(List<String> texts) {
        ArrayNode array = NODES.arrayNode();
        texts.forEach(array::add);
        return array;
    }

    static String phraser(Answer answer) {
        return answer.phrasing().byModel() ? "model" : "template";
    }

    private static @Nullable String state(@Nullable Control control) {
        return control == null ? null : Prose.word(control.state());
    }

    private static ObjectNode check(Check check, @Nullable String sql) {
        ObjectNode node = Json.object()
                .put("check", check.name())
                .put("outcome", Prose.word(check.outcome()))
                .put("code", check.code())
                .put("message", check.message());
        if (check.hint() != null) {
            node.put("hint", check.hint());
        }
        putSpan(node, "span", check.span(), sql);
        putSpan(node, "related", check.related(), sql);
        return node;
    }

    private static void putSpan(ObjectNode node, String name, @Nullable Span span, @Nullable String sql) {
        if (span != null
                && sql != null
                && 0 <= span.start()
                && span.start() <= span.end()
                && span.end() <= sql.length()) {
            node.putObject(name)
                    .put("start", span.start())
                    .put("end", span.end())
                    .put("text", span.of(sql));
        }
    }

    private static @Nullable ObjectNode gap(Verdict.@Nullable Gap gap) {
        return gap == null
                ? null
                : Json.object()
                        .put("value", plain(gap.value()))
                        .put("control", plain(gap.control()))
                        .put("difference", plain(gap.difference()))
                        .put(
                                "percent",
                                gap.percent()
                                        .map(percent -> percent.setScale(4, RoundingMode.HALF_UP))
                                        .orElse(null));
    }

    private static BigDecimal plain(BigDecimal number) {
        int scale = Math.max(0, Math.min(number.scale(), Json.MOST_DIGITS));
        return number.setScale(scale, RoundingMode.HALF_EVEN);
    }
}
