package dev.tieout.transcripts.format;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Check;
import dev.tieout.Control;
import dev.tieout.Exchange;
import dev.tieout.Label;
import dev.tieout.Model;
import dev.tieout.Provenance;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.Span;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one question of format 1 back into the records that it was written from. */
final class QuestionDecoder {
    private QuestionDecoder() {}

    static Recorded decode(Fields question, int position, boolean edited) {
        Reading reading = reading(question);
        Fields model = question.at("model");
        Map<String, String> settings = model.at("settings").orNull(given -> given.map(Fields::text));
        Answer answer = new Answer(
                reading,
                question.at("label").oneOf(Label.class),
                question.at("answer").text(),
                new Answer.Phrasing(
                        question.at("phrased_by").text().equals("model"),
                        question.at("phrasing").orNull(QuestionDecoder::exchange),
                        question.at("phrasing_refusal").orNull(Fields::text)),
                rows(question, ""),
                question.at("assumptions").texts(),
                question.at("caveats").texts(),
                question.at("provisional").flag(),
                question.at("attempts").list(attempt -> attempt(attempt, reading.control())),
                model.at("name").orNull(Fields::text),
                settings == null ? Map.of() : settings,
                provenance(question.at("provenance")),
                question.at("asked_at").parsed(Instant::parse, "a time"));
        List<Recorded.Results> results = question.at("attempts")
                .list(attempt -> new Recorded.Results(
                        whole(attempt, ""), attempt.at("control_rows").orNull(present -> whole(attempt, "control_"))));
        return new Recorded(
                position,
                question.at("id").text(),
                answer,
                whole(question, ""),
                results,
                edited,
                question.at("analysis").orNull(analysis -> AnalysisDecoder.decode(analysis, answer)),
                question.at("asked_by").orNull(User::read));
    }

    private static Reading reading(Fields question) {
        Fields given = question.at("given");
        Fields stopped = question.at("stopped");
        return new Reading(
                new Question(
                        question.at("question").text(),
                        given.at("metric").orNull(Fields::text),
                        given.at("period").orNull(Fields::text),
                        given.at("by").texts(),
                        given.at("where").map(Fields::texts),
                        given.at("control_sql").orNull(Fields::text),
                        Objects.requireNonNullElse(given.at("excluding").orNull(BindingJson::values), Map.of()),
                        BindingJson.calculation(given),
                        given.at("versus").orNull(Fields::text)),
                question.at("binding").orNull(BindingJson::read),
                question.at("control").orNull(QuestionDecoder::control),
                question.at("period").orNull(QuestionDecoder::period),
                question.at("versus").orNull(QuestionDecoder::period),
                question.at("covered").orNull(QuestionDecoder::period),
                stopped.at("label").orNull(label -> label.oneOf(Label.class)),
                Objects.requireNonNullElse(stopped.at("reason").orNull(Fields::text), ""),
                question.at("readings")
                        .list(option -> new Reading.Option(
                                option.at("description").text(), BindingJson.read(option.at("binding")))),
                question.at("notes").texts(),
                question.at("unread")
                        .orNull(unread -> new Reading.Unread(
                                unread.at("words").texts(),
                                unread.at("metrics").texts(),
                                unread.at("values").texts(),
                                unread.at("reason").text())));
    }

    static Period period(Fields period) {
        LocalDate start = period.at("start").date();
        LocalDate end = period.at("end").date();
        if (!start.isBefore(end)) {
            throw period.at("end").wrong("after the start");
        }
        return new Period(start, end);
    }

    private static Control control(Fields control) {
        return new Control(
                control.at("state").oneOf(Control.State.class),
                control.at("metric").orNull(QuestionDecoder::metric),
                control.at("sql").text(),
                control.at("digest").text(),
                control.at("signer")
                        .orNull(signer -> new Control.Signer(
                                signer.at("name").text(), signer.at("proved").flag())),
                Objects.requireNonNullElse(
                        control.at("parts").orNull(parts -> parts.list(QuestionDecoder::control)), List.of()));
    }

    static Metric metric(Fields metric) {
        return new Metric(
                metric.at("name").text(),
                metric.at("aliases").texts(),
                metric.at("owner").text(),
                metric.at("definition").text(),
                metric.at("control_sql").text(),
                metric.at("grain").orNull(Fields::text),
                metric.at("unit").orNull(Fields::text),
                metric.at("requires_status_filter").orNull(Fields::flag),
                metric.at("trap").orNull(Fields::text),
                metric.at("window").orNull(QuestionDecoder::period),
                metric.at("decimals").orNull(Fields::count),
                metric.at("tolerance_pct").orNull(Fields::decimal),
                metric.at("dimensions").orNull(Fields::texts),
                metric.at("volume").orNull(Fields::text),
                metric.at("kind").oneOf(Metric.Kind.class),
                metric.at("signed")
                        .orNull(signed -> new Metric.Signature(
                                signed.at("by").text(),
                                signed.at("on").date(),
                                signed.at("digest").text())),
                0,
                null,
                Map.of(),
                metric.at("better").orNull(better -> better.oneOf(Metric.Better.class)),
                List.of());
    }

    private static Provenance provenance(Fields provenance) {
        return new Provenance(
                provenance.at("product").text(),
                provenance.at("engine").text(),
                provenance.at("registry_digest").text(),
                provenance.at("data_fingerprint").text(),
                provenance.at("probe_seed").parsed(Long::valueOf, "a whole number"),
                provenance.at("today").date());
    }

    private static Attempt attempt(Fields attempt, @Nullable Control control) {
        Verdict verdict = new Verdict(
                attempt.at("label").oneOf(Label.class),
                attempt.at("sql").orNull(Fields::text),
                attempt.at("binding").orNull(BindingJson::read),
                attempt.at("control").node().isTextual() ? control : null,
                attempt.at("period").orNull(QuestionDecoder::period),
                attempt.at("checks").list(QuestionDecoder::check),
                rows(attempt, ""),
                attempt.at("control_rows").orNull(present -> rows(attempt, "control_")),
                attempt.at("gap")
                        .orNull(gap -> new Verdict.Gap(
                                gap.at("value").decimal(), gap.at("control").decimal())),
                attempt.at("feedback").text(),
                attempt.at("assumptions").texts(),
                attempt.at("caveats").texts(),
                attempt.at("provisional").flag(),
                null);
        return new Attempt(
                attempt.at("number").count(),
                exchange(attempt),
                verdict,
                attempt.at("gate_ms").millis());
    }

    private static Check check(Fields check) {
        return new Check(
                check.at("check").text(),
                check.at("outcome").oneOf(Check.Outcome.class),
                check.at("code").orNull(Fields::text),
                check.at("message").text(),
                check.at("hint").orNull(Fields::text),
                check.at("span").orNull(QuestionDecoder::span),
                check.at("related").orNull(QuestionDecoder::span));
    }

    private static Span span(Fields span) {
        return new Span(span.at("start").count(), span.at("end").count());
    }

    private static Exchange exchange(Fields exchange) {
        return new Exchange(
                exchange.at("messages")
                        .list(message -> new Model.Message(
                                message.at("role").oneOf(Model.Role.class),
                                message.at("text").text())),
                new Model.Reply(
                        exchange.at("reply").text(),
                        exchange.at("input_tokens").orNull(Fields::count),
                        exchange.at("output_tokens").orNull(Fields::count),
                        exchange.at("reply_cut").flag()),
                exchange.at("model_ms").millis());
    }

    private static Rows rows(Fields holder, String prefix) {
        List<List<@Nullable Object>> kept =
                holder.at(prefix + "rows").list(row -> row.list(cell -> cell.orNull(QuestionDecoder::cell)));
        boolean cut = holder.at(prefix + "rows_cut").flag()
                || kept.size() < whole(holder, prefix).rowCount();
        List<String> columns = holder.at(prefix + "columns").texts();
        return new Rows(
                columns,
                kept,
                cut,
                holder.at(prefix + "layout").orNull(layout -> LayoutJson.read(layout, columns.size(), kept.size())));
    }

    private static Object cell(Fields cell) {
        if (cell.node().isNumber()) {
            return cell.decimal();
        }
        return cell.node().isBoolean() ? cell.flag() : cell.text();
    }

    private static ResultDigest whole(Fields holder, String prefix) {
        return new ResultDigest(
                holder.at(prefix + "row_count").count(),
                holder.at(prefix + "rows_digest").text());
    }
}
