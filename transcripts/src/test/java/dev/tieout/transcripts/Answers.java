package dev.tieout.transcripts;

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
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Answers that between them fill every field of the format. Their replies are scripted. */
final class Answers {
    static final Period NOVEMBER = new Period(LocalDate.of(2025, 11, 1), LocalDate.of(2025, 12, 1));
    static final String WRONG_SQL =
            "SELECT SUM(net_amount) AS gmv\nFROM fact_orders JOIN fact_payments USING (order_id)";

    private static final Period OCTOBER = new Period(LocalDate.of(2025, 10, 1), NOVEMBER.start());
    private static final Provenance PROVENANCE =
            new Provenance("0.1.0", "SQLite 3.54.1", "registry-1", "data-1", Long.MAX_VALUE, LocalDate.of(2026, 7, 1));
    private static final Instant NOON = Instant.parse("2026-07-01T12:00:00Z");
    private static final Answer.Phrasing TEMPLATE = new Answer.Phrasing(false, null, null);

    private Answers() {}

    static List<Answer> everyKind() {
        Rows awkward = new Rows(
                List.of("name", "open", "share", "none"),
                List.of(Arrays.asList("Zoë \"😀\" \\ \ud83d\u0000\r\n", true, new BigDecimal("0.00000012"), null)),
                true);
        return List.of(verified(), checked(awkward), ranked(), adhoc(), unclear());
    }

    /** A rejected attempt, then a verified one. */
    static Answer verified() {
        Binding binding = Binding.of("gmv", NOVEMBER);
        Control control = signedControl();
        Rows right = figure("161020.50");
        Verdict first = fannedOut(binding, control, right);
        Check equal = new Check("reconciliation", Check.Outcome.PASS, null, "Equal.", null, null, null);
        Verdict second = new Verdict(
                Label.VERIFIED,
                control.sql(),
                binding,
                control,
                NOVEMBER,
                List.of(equal),
                right,
                right,
                null,
                "",
                List.of("delivered lines only"),
                List.of(),
                true,
                null);
        Question question =
                Question.of("What was GMV in November?").withMetric("gmv").withPeriod("2025-11");
        return new Answer(
                new Reading(
                        question,
                        binding,
                        control,
                        NOVEMBER,
                        null,
                        new Period(NOVEMBER.start(), LocalDate.of(2025, 11, 20)),
                        null,
                        "",
                        List.of(),
                        List.of()),
                Label.VERIFIED,
                "GMV was $161,020.50.",
                new Answer.Phrasing(true, exchange("GMV was {figure}."), null),
                right,
                List.of("delivered lines only"),
                List.of("The month is open."),
                true,
                List.of(attempt(1, first), attempt(2, second)),
                "scripted",
                Map.of("temperature", "0", "seed", "42"),
                PROVENANCE,
                NOON);
    }

    private static Verdict fannedOut(Binding binding, Control control, Rows right) {
        Check fanOut = new Check(
                "grain",
                Check.Outcome.FAIL,
                "grain/fan-out",
                "The join repeats lines.",
                "Drop the join.",
                new Span(7, 22),
                new Span(47, 65));
        Verdict.Gap gap = new Verdict.Gap(new BigDecimal("187412.07"), new BigDecimal("161020.50"));
        return new Verdict(
                Label.REJECTED,
                WRONG_SQL,
                binding,
                control,
                NOVEMBER,
                List.of(fanOut),
                figure("187412.07"),
                right,
                gap,
                "Too high.",
                List.of(),
                List.of(),
                false,
                null);
    }

    static Answer checked(Rows rows) {
        return checked(rows, Map.of());
    }

    /** A question with a period and no control. */
    static Answer checked(Rows rows, Map<String, String> settings) {
        Check none = new Check("reconciliation", Check.Outcome.NOT_APPLICABLE, null, "No control.", null, null, null);
        Verdict verdict = new Verdict(
                Label.CHECKED,
                "SELECT * FROM dim_merchant",
                null,
                null,
                NOVEMBER,
                List.of(none),
                rows,
                null,
                null,
                "",
                List.of(),
                List.of("No control."),
                false,
                null);
        return new Answer(
                new Reading(
                        Question.of("Which merchants sold?"),
                        null,
                        null,
                        NOVEMBER,
                        null,
                        null,
                        null,
                        "",
                        List.of(),
                        List.of()),
                Label.CHECKED,
                "See the rows.",
                new Answer.Phrasing(false, exchange("About 3."), "It held a digit."),
                rows,
                List.of(),
                List.of("No control."),
                false,
                List.of(attempt(1, verdict)),
                "scripted",
                settings,
                PROVENANCE,
                NOON);
    }

    static Answer ranked() {
        Binding binding = new Binding(
                "gmv",
                NOVEMBER,
                List.of("category"),
                Map.of("region", List.of("West"), "tier", List.of("gold", "silver")),
                new Binding.Ranking(3, true),
                OCTOBER);
        return withoutModel(
                new Reading(
                        Question.of("Top categories"),
                        binding,
                        signedControl(),
                        NOVEMBER,
                        null,
                        null,
                        null,
                        "",
                        List.of(),
                        List.of()),
                Label.VERIFIED,
                figure("12"));
    }

    static Answer unclear() {
        return withoutModel(
                new Reading(
                        Question.of("Sales?"),
                        null,
                        null,
                        null,
                        null,
                        null,
                        Label.NEEDS_CLARIFICATION,
                        "GMV or revenue?",
                        List.of(),
                        List.of()),
                Label.NEEDS_CLARIFICATION,
                Rows.none());
    }

    static Rows figure(String value) {
        return new Rows(List.of("gmv"), List.of(List.of(new BigDecimal(value))), false);
    }

    private static Answer adhoc() {
        String sql = "SELECT COUNT(*) FROM dim_merchant";
        Control control = new Control(Control.State.ADHOC, null, sql, "adhoc-1");
        return withoutModel(
                new Reading(
                        Question.of("").withControlSql(sql),
                        Binding.of(null, null),
                        control,
                        null,
                        null,
                        null,
                        null,
                        "",
                        List.of(),
                        List.of()),
                Label.VERIFIED,
                figure("48"));
    }

    private static Answer withoutModel(Reading reading, Label label, Rows rows) {
        return new Answer(
                reading,
                label,
                "A sentence.",
                TEMPLATE,
                rows,
                List.of(),
                List.of(),
                false,
                List.of(),
                null,
                Map.of(),
                PROVENANCE,
                NOON);
    }

    private static Control signedControl() {
        String sql = "SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered'";
        Metric gmv = new Metric(
                "gmv",
                List.of("gross merchandise value"),
                "Finance",
                "Delivered net amount.",
                sql,
                "order_line",
                "USD",
                true,
                "Returns keep their amounts.",
                NOVEMBER,
                2,
                new BigDecimal("0.5"),
                List.of("region"),
                "order_count",
                Metric.Kind.FLOW,
                new Metric.Signature("Controller", LocalDate.of(2026, 1, 5), "gmv-1"),
                0);
        return new Control(Control.State.SIGNED, gmv, sql, "gmv-1");
    }

    private static Attempt attempt(int number, Verdict verdict) {
        return new Attempt(number, exchange("```sql\n" + verdict.sql() + "\n```"), verdict, Duration.ofMillis(12));
    }

    private static Exchange exchange(String reply) {
        return new Exchange(
                List.of(
                        new Model.Message(Model.Role.SYSTEM, "Write SQL."),
                        new Model.Message(Model.Role.USER, "A question")),
                new Model.Reply(reply, 812, 40, false),
                Duration.ofMillis(950));
    }
}
