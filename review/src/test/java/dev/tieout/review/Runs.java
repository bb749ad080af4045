package dev.tieout.review;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Binding;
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
import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Made-up answers to put on a page. No gate and no model produced them. */
final class Runs {
    static final String ALL_STATUSES =
            "SELECT SUM(net_amount) AS gmv\nFROM fact_orders\nWHERE order_ts >= '2025-11-01' AND order_ts < '2025-12-01'";
    static final String DELIVERED = ALL_STATUSES.replace("WHERE ", "WHERE status = 'delivered'\n  AND ");
    static final String SCHEMA = "Write one query.\nCREATE TABLE fact_orders (order_id INTEGER, shipping_fee REAL)";

    private static final List<String> CHECKS =
            List.of("read_only", "schema", "grain", "status", "period", "reconciliation");
    private static final Period NOVEMBER = new Period(LocalDate.of(2025, 11, 1), LocalDate.of(2025, 12, 1));

    private Runs() {}

    /** Two answers that were mended, one that never was, and one question with no control, asked twice. */
    static Path small(Path file) {
        Transcript.append(
                file, null, mended("What was GMV in November 2025?", "gmv", "status", "187412.07", "161020.55"));
        Transcript.append(
                file, null, mended("What was revenue in November 2025?", "revenue", "period", "17045.30", "17712.26"));
        Reading refunds = bound("What were refunds at Café Zoë?", "refunds");
        Attempt wrong = rejected(1, refunds, "grain", "12.00", "0");
        Transcript.append(
                file,
                null,
                answer(
                        refunds,
                        "No query passed.",
                        "ollama:coder",
                        wrong,
                        rejected(2, refunds, "grain", "12.00", "0")));
        Transcript.append(file, null, unbound("How many merchants sold in November 2025?", "48"));
        Transcript.append(file, null, unbound("how many merchants sold last month", "51"));
        return file;
    }

    /** Each transcript has two attempts for each question. Copies of one file make a long run quickly. */
    static List<Path> large(Path folder, int transcripts, int questionsEach) throws IOException {
        Path first = folder.resolve("run-0.json");
        for (int i = 1; i <= questionsEach; i++) {
            Transcript.append(
                    first,
                    null,
                    mended(
                            "What was GMV at merchant" + i + "x?",
                            "gmv",
                            CHECKS.get(2 + i % 3),
                            Integer.toString(1000 + i * i),
                            "1000"));
        }
        List<Path> all = new ArrayList<>(List.of(first));
        while (all.size() < transcripts) {
            all.add(Files.copy(first, folder.resolve("run-" + all.size() + ".json")));
        }
        return all;
    }

    static Answer mended(String question, String metric, String failing, String wrong, String right) {
        Reading reading = bound(question, metric);
        Attempt second = attempt(2, reading, Label.VERIFIED, DELIVERED, checks(""), figure(right), figure(right), null);
        return answer(
                reading,
                "The figure was " + right + ".",
                "scripted",
                rejected(1, reading, failing, wrong, right),
                second);
    }

    /** An answer in which every text that a user, a model or a warehouse supplies is this one. */
    static Answer allOf(String text) {
        Metric metric = metric(text, text, text);
        Binding binding = new Binding(text, NOVEMBER, List.of(text), Map.of(text, List.of(text)), null, null);
        Control control = new Control(Control.State.SIGNED, metric, text, text);
        Rows rows = new Rows(List.of(text), List.of(List.of(text)), false);
        Check check = new Check(text, Check.Outcome.FAIL, text, text, text, new Span(1, 4), new Span(3, 9));
        Exchange exchange = new Exchange(
                List.of(new Model.Message(Model.Role.SYSTEM, text), new Model.Message(Model.Role.USER, text)),
                Model.Reply.of(text),
                Duration.ZERO);
        List<Attempt> attempts = IntStream.of(1, 2)
                .mapToObj(number -> new Attempt(
                        number,
                        exchange,
                        new Verdict(
                                Label.REJECTED,
                                text.repeat(number),
                                binding,
                                control,
                                NOVEMBER,
                                List.of(check),
                                rows,
                                rows,
                                new Verdict.Gap(BigDecimal.TEN, BigDecimal.ZERO),
                                text,
                                List.of(),
                                List.of(),
                                false,
                                null),
                        Duration.ZERO))
                .toList();
        return new Answer(
                new Reading(Question.of(text), binding, control, NOVEMBER, null, null, null, "", List.of(), List.of()),
                Label.REJECTED,
                text,
                new Answer.Phrasing(false, exchange, text),
                Rows.none(),
                List.of(text),
                List.of(text),
                true,
                attempts,
                text,
                Map.of(text, text),
                new Provenance(text, text, text, text, 1, NOVEMBER.end()),
                Instant.EPOCH);
    }

    /** A breakdown of 40 shops that differs from its control on row 31 alone. */
    static Answer differingLate() {
        Reading reading = bound("GMV by shop", "gmv");
        IntFunction<Rows> shops = wrong -> new Rows(
                List.of("shop", "gmv"),
                IntStream.rangeClosed(1, 40)
                        .mapToObj(shop -> List.<Object>of("Shop " + shop, BigDecimal.valueOf(shop == wrong ? 5 : shop)))
                        .toList(),
                false);
        Attempt attempt = attempt(
                1, reading, Label.REJECTED, DELIVERED, checks("reconciliation"), shops.apply(31), shops.apply(0), null);
        return answer(reading, "No query passed.", "scripted", attempt);
    }

    static Answer unbound(String question, String value) {
        Reading reading =
                new Reading(Question.of(question), null, null, NOVEMBER, null, null, null, "", List.of(), List.of());
        return answer(
                reading,
                "There were " + value + ".",
                "ollama:coder",
                attempt(
                        1,
                        reading,
                        Label.CHECKED,
                        "SELECT COUNT(DISTINCT merchant_id) FROM fact_orders",
                        checks(""),
                        figure(value),
                        null,
                        null));
    }

    private static Attempt rejected(int number, Reading reading, String failing, String wrong, String right) {
        return attempt(
                number,
                reading,
                Label.REJECTED,
                ALL_STATUSES,
                checks(failing),
                figure(wrong),
                figure(right),
                new Verdict.Gap(new BigDecimal(wrong), new BigDecimal(right)));
    }

    private static List<Check> checks(String failing) {
        return CHECKS.stream()
                .map(name -> name.equals(failing)
                        ? new Check(
                                name,
                                Check.Outcome.FAIL,
                                name + "/example",
                                "The wrong rows reach the sum.",
                                "Filter them out.",
                                new Span(7, 22),
                                new Span(35, 46))
                        : new Check(name, Check.Outcome.PASS, null, "Nothing is amiss.", null, null, null))
                .toList();
    }

    private static Attempt attempt(
            int number,
            Reading reading,
            Label label,
            String sql,
            List<Check> checks,
            Rows rows,
            Rows control,
            Verdict.Gap gap) {
        Verdict verdict = new Verdict(
                label,
                sql,
                reading.binding(),
                reading.control(),
                NOVEMBER,
                checks,
                rows,
                control,
                gap,
                label.passed() ? "" : "The query was rejected. Filter the rows.",
                List.of(),
                List.of(),
                false,
                null);
        List<Model.Message> messages = List.of(
                new Model.Message(Model.Role.SYSTEM, SCHEMA),
                new Model.Message(Model.Role.USER, reading.question().text()));
        return new Attempt(
                number,
                new Exchange(messages, Model.Reply.of(sql), Duration.ofMillis(900)),
                verdict,
                Duration.ofMillis(14));
    }

    private static Answer answer(Reading reading, String sentence, String model, Attempt... attempts) {
        Verdict last = attempts[attempts.length - 1].verdict();
        return new Answer(
                reading,
                last.label(),
                sentence,
                new Answer.Phrasing(false, null, null),
                last.label().passed() ? last.rows() : Rows.none(),
                List.of(),
                List.of(),
                false,
                List.of(attempts),
                model,
                Map.of(),
                new Provenance("0.1.0", "SQLite 3", "registry-1", "data-1", 42, NOVEMBER.end()),
                Instant.parse("2025-12-01T09:00:00Z"));
    }

    private static Reading bound(String question, String name) {
        Control control = new Control(Control.State.SIGNED, metric(name, "Finance", "USD"), DELIVERED, "digest-1");
        return new Reading(
                Question.of(question),
                Binding.of(name, NOVEMBER),
                control,
                NOVEMBER,
                null,
                null,
                null,
                "",
                List.of(),
                List.of());
    }

    private static Metric metric(String name, String owner, String unit) {
        return new Metric(
                name,
                List.of(),
                owner,
                "The " + name + " of delivered lines.",
                DELIVERED,
                null,
                unit,
                true,
                "Cancelled lines add to " + name + ".",
                null,
                null,
                null,
                null,
                null,
                Metric.Kind.FLOW,
                new Metric.Signature(owner, LocalDate.of(2025, 10, 6), "digest-1"),
                1);
    }

    private static Rows figure(String value) {
        return new Rows(List.of("value"), List.of(List.of(new BigDecimal(value))), false);
    }
}
