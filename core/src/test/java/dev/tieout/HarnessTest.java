package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The loop on a real gate and warehouse. The model's replies are scripted. */
class HarnessTest {
    private static final String NOVEMBER = "sold_on >= '2025-11-01' AND sold_on < '2025-12-01'";
    private static final String RIGHT = "SELECT SUM(amount) / 10 FROM sales WHERE status = 'paid' AND " + NOVEMBER;
    private static final String TOO_HIGH = "SELECT SUM(amount) FROM sales WHERE status = 'paid' AND " + NOVEMBER;
    private static final String WORDING = "In {period}, {metric} came to {figure}.";
    private static final String TEMPLATE = "Revenue in November 2025 was $1,234.56.";
    private static final Question BOUND = Question.of("What was revenue in November 2025?")
            .withMetric("revenue")
            .withPeriod("2025-11");
    private static final Question UNBOUND = Question.of("What was the biggest single amount?");

    private static Gate gate;

    private final List<List<Model.Message>> sent = new ArrayList<>();

    @BeforeAll
    static void openWarehouse(@TempDir Path folder) throws IOException, SQLException {
        Path database = folder.resolve("shop.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("""
                    CREATE TABLE sales (id INTEGER PRIMARY KEY, sold_on TEXT, status TEXT, amount REAL);
                    INSERT INTO sales VALUES (1, '2025-10-01', 'paid', 50), (2, '2025-11-01', 'paid', 9000),
                      (3, '2025-11-30', 'paid', 3345.6), (4, '2025-11-15', 'void', 700), (5, '2025-12-31', 'paid', 80);
                    """);
        }
        Path registry = Files.writeString(folder.resolve("registry.yaml"), """
                version: 1
                tables:
                  sales: {grain: sale, key: id, time: sold_on, status: {column: status, counted: [paid]}}
                metrics:
                  - name: revenue
                    owner: Finance
                    unit: USD
                    definition: A tenth of the paid amounts.
                    trap: The amounts belong to the merchants.
                    control_sql: |
                      SELECT ROUND(SUM(amount) * 0.1, 2) FROM sales
                      WHERE status = 'paid' AND sold_on >= :start AND sold_on < :end
                """);
        gate = Gate.open(Registry.load(registry), database.toString());
    }

    @AfterAll
    static void closeWarehouse() {
        gate.close();
    }

    @Test
    void aRejectedQueryIsMendedAndTheAnswerVerified() {
        List<Object> heard = new ArrayList<>();
        Answer answer = harness(TOO_HIGH, "Sorry.\n```sql\n" + RIGHT + "\n```", WORDING)
                .withListener(new Harness.Listener() {
                    @Override
                    public void onReading(Reading reading) {
                        heard.add(reading);
                    }

                    @Override
                    public void onAttempt(Attempt attempt) {
                        heard.add(attempt.number() + " after " + sent.size());
                    }
                })
                .ask(BOUND);

        assertThat(answer.label()).isEqualTo(Label.VERIFIED);
        assertThat(answer.sentence()).isEqualTo("In November 2025, revenue came to $1,234.56.");
        assertThat(answer.phrasing().byModel()).isTrue();
        assertThat(answer.rows()).isEqualTo(answer.verdict().orElseThrow().controlRows());
        assertThat(heard).containsExactly(answer.reading(), "1 after 1", "2 after 2");
        assertThat(sent.get(1).get(3).text())
                .isEqualTo(answer.attempts().get(0).verdict().feedback());
    }

    @Test
    void theModelSeesTheSchemaButNoControlAndNoRow() {
        harness(TOO_HIGH, RIGHT, WORDING).ask(BOUND);

        assertThat(sent.get(0).toString())
                .contains(gate.describeSchema().strip(), "SQLite", BOUND.text(), "2025-12-01");
        assertThat(sent).hasSize(3);
        assertThat(sent.toString())
                .doesNotContain("0.1,", ":start", "merchants", "1234", "1,234", "12345", "12,345", "11111", "11,111");
    }

    @Test
    void whenRetriesRunOutOnlyTheControlsFigureIsGiven() {
        Answer answer = harness(TOO_HIGH, TOO_HIGH, TOO_HIGH, TOO_HIGH, RIGHT).ask(BOUND);

        assertThat(answer.label()).isEqualTo(Label.REJECTED);
        assertThat(answer.attempts()).hasSize(4);
        assertThat(answer.rows()).isEqualTo(Rows.none());
        assertThat(answer.sentence())
                .isEqualTo("No query passed in 4 attempts: the last one failed the reconciliation check."
                        + " The control's own figure, not the model's: " + TEMPLATE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "```sql\nDELETE FROM sales\n```",
                RIGHT + "; DROP TABLE sales",
                "```sql\n" + RIGHT + ";\n\n\nDROP TABLE sales\n```"
            })
    void aWriteReachesTheGateAndIsRejectedThere(String reply) {
        Verdict verdict = harness(reply).withRetries(0).ask(BOUND).verdict().orElseThrow();

        assertThat(verdict.checks())
                .filteredOn(Check::failed)
                .extracting(Check::name)
                .containsExactly("read_only");
    }

    @Test
    void aReplyWithNoSqlCostsAnAttempt() {
        Answer answer = harness("It was $9,999.", "", RIGHT, WORDING).ask(BOUND);

        assertThat(answer.label()).isEqualTo(Label.VERIFIED);
        assertThat(answer.attempts().get(1).verdict().checks())
                .extracting(Check::code)
                .contains("schema/no-sql");
        assertThat(answer.attempts()).hasSize(3);
        assertThat(sent.get(2)).noneMatch(message -> message.text().isBlank());
    }

    @Test
    void anEmptyReplyIsNamedWithItsCure() {
        assertThat(harness("").withRetries(0).ask(UNBOUND).sentence()).contains("was empty", "try another model");
    }

    @Test
    void aCutReplyIsNeverRun() {
        Answer answer = Harness.of(gate, messages -> new Model.Reply(RIGHT, 1, 1, true))
                .withRetries(0)
                .ask(BOUND);

        assertThat(answer.label()).isEqualTo(Label.REJECTED);
        assertThat(answer.verdict().orElseThrow().sql()).isNull();
        assertThat(answer.verdict().orElseThrow().feedback()).contains("cut off");
    }

    @Test
    void hugeRepliesAreBoundedInTheRecordAndInTheConversation() {
        String longSql = TOO_HIGH + " /* " + "x".repeat(50_000) + " */";
        Answer answer =
                harness(RIGHT + " ".repeat(200_000), longSql, longSql, longSql).ask(BOUND);

        assertThat(answer.label()).isEqualTo(Label.REJECTED);
        assertThat(answer.attempts().get(0).exchange().reply().text()).hasSize(200_000);
        List<Model.Message> last = sent.get(3);
        assertThat(last.stream()
                        .skip(2)
                        .mapToInt(message -> message.text().length())
                        .sum())
                .isBetween(1, 6_000);
        assertThat(last.get(last.size() - 1).text())
                .isEqualTo(answer.attempts().get(2).verdict().feedback());
    }

    @Test
    void anUnboundQuestionIsCheckedAndItsColumnNamesAreNotQuoted() {
        Answer answer = harness("SELECT MAX(amount) AS \"up 50%\" FROM sales WHERE status = 'paid'", "It was 5.")
                .ask(UNBOUND);

        assertThat(answer.label()).isEqualTo(Label.CHECKED);
        assertThat(answer.sentence()).isEqualTo("The result was 9,000.");
        assertThat(answer.phrasing().refusal()).contains("lacks the figure");
    }

    @Test
    void aControlGivenWithTheQuestionMayHaveAnyShape() {
        String sql = "SELECT id, sold_on, amount FROM sales WHERE status = 'paid'";
        Answer answer = harness(sql).ask(Question.of("List what was paid.").withControlSql(sql));

        assertThat(answer.label()).isEqualTo(Label.VERIFIED);
        assertThat(answer.sentence()).isEqualTo("The result is a table of 4 rows.");
        assertThat(sent).hasSize(1);
    }

    @Test
    void notInDataCarriesNoneOfTheModelsWords() {
        Answer answer = harness("NOT_IN_DATA, but rivals charge $19.99").ask(Question.of("What do rivals charge?"));

        assertThat(answer.label()).isEqualTo(Label.NOT_IN_DATA);
        assertThat(answer.sentence() + answer.caveats()).doesNotContain("19", "rivals");
        assertThat(answer.verdict().orElseThrow().label()).isEqualTo(Label.NOT_IN_DATA);
    }

    @Test
    void notInDataIsNoWayOutOfABoundQuestion() {
        Answer answer = harness("NOT_IN_DATA", RIGHT, WORDING).ask(BOUND);

        assertThat(answer.attempts())
                .extracting(attempt -> attempt.verdict().label())
                .containsExactly(Label.REJECTED, Label.VERIFIED);
    }

    @Test
    void aReadingWithALabelAsksTheModelNothing() {
        Answer answer = harness(RIGHT)
                .ask(new Reading(
                        UNBOUND,
                        null,
                        null,
                        null,
                        null,
                        null,
                        Label.NEEDS_CLARIFICATION,
                        "Which year?",
                        List.of(),
                        List.of()));

        assertThat(answer.label()).isEqualTo(Label.NEEDS_CLARIFICATION);
        assertThat(answer.sentence()).isEqualTo("Which year?");
        assertThat(answer.model()).isNull();
        assertThat(sent).isEmpty();
    }

    @Test
    void aPeriodOutsideTheDataGivesNoFigureAndCostsNoRetries() {
        Question future = Question.of("").withMetric("revenue").withPeriod("2031-11");
        Answer answer = harness(RIGHT.replace("2025", "2031")).ask(future);

        assertThat(answer.label()).isEqualTo(Label.NOT_IN_DATA);
        assertThat(answer.rows()).isEqualTo(Rows.none());
        assertThat(answer.sentence()).isNotBlank().doesNotContain("$");
    }

    @Test
    void anUnboundComparisonNamesBothPeriods() {
        Period october = Period.parse("2025-10", CalendarRules.standard());
        Period november = Period.parse("2025-11", CalendarRules.standard());
        Reading reading = new Reading(UNBOUND, null, null, november, october, null, null, "", List.of(), List.of());
        Answer answer = harness("SELECT substr(sold_on, 1, 7), MAX(amount) FROM sales WHERE status = 'paid'"
                        + " AND sold_on >= '2025-10-01' AND sold_on < '2025-12-01' GROUP BY 1")
                .ask(reading);

        assertThat(sent.get(0).get(1).text()).contains("Earlier period: from 2025-10-01");
        assertThat(answer.sentence()).startsWith("The result for November 2025 against October 2025 was 50 for");
    }

    @Test
    void theTemplateAnswersWhenTheModelFailsOnlyAtPhrasing() {
        Answer answer = harness(RIGHT).ask(BOUND);

        assertThat(answer.label()).isEqualTo(Label.VERIFIED);
        assertThat(answer.sentence()).isEqualTo(TEMPLATE);
        assertThat(answer.phrasing().refusal()).contains("The model is down.");
    }

    @Test
    void attemptsSurviveTheLossOfTheModel() {
        List<Answer> unfinished = new ArrayList<>();
        Harness harness = harness(TOO_HIGH).withListener(new Harness.Listener() {
            @Override
            public void onUnfinished(Answer answer) {
                unfinished.add(answer);
            }
        });

        assertThatThrownBy(() -> harness.ask(BOUND)).isInstanceOf(UnreachableException.class);
        assertThatThrownBy(() -> harness.ask(BOUND)).isInstanceOf(UnreachableException.class);

        assertThat(unfinished).singleElement().satisfies(answer -> {
            assertThat(answer.label()).isEqualTo(Label.REJECTED);
            assertThat(answer.attempts()).hasSize(1);
            assertThat(answer.sentence()).contains("The model is down.");
        });
    }

    @Test
    void withoutAModelTheControlAnswersAndSaysSo() {
        Answer answer = Harness.withoutModel(gate).ask(BOUND);

        assertThat(answer.label()).isEqualTo(Label.VERIFIED);
        assertThat(answer.sentence()).isEqualTo(TEMPLATE);
        assertThat(answer.caveats()).anyMatch(caveat -> caveat.startsWith("No model was asked"));
        assertThat(answer.attempts()).isEmpty();
    }

    @Test
    void badInputNamesItsCure() {
        assertThatThrownBy(() -> Harness.withoutModel(gate).ask(UNBOUND))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("--model");
        assertThatThrownBy(() -> harness().ask(Question.of(" ")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("empty");
        assertThatThrownBy(() -> harness().withRetries(-1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("0 or more");
    }

    private Harness harness(String... replies) {
        Iterator<String> script = List.of(replies).iterator();
        return Harness.of(gate, messages -> {
            sent.add(messages);
            if (!script.hasNext()) {
                throw new UnreachableException("The model is down.", null);
            }
            return Model.Reply.of(script.next());
        });
    }
}
