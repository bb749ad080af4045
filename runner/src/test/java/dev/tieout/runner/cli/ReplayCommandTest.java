package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tieout.Answer;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {
    @TempDir
    Path folder;

    private Recording recording;

    @BeforeEach
    void makeWarehouse() throws IOException {
        recording = new Recording(folder);
    }

    @Test
    void nothingDiffersWhenNothingChangedOnAnyLaterDay() throws IOException {
        recording.ask("gmv", Recording.gmv(), Cli.ANY_STATUS, "I cannot say.", "DROP TABLE fact_orders", Cli.GMV);
        recording.ask("own", Recording.gmv());
        recording.ask("fees", Recording.fees(), Recording.FEES, Recording.FEES_ONCE);
        recording.ask("churn", Question.of("How many staff do we employ?"), "NOT_IN_DATA");
        String before = Files.readString(recording.file);
        Cli.Result result = recording.replay("--today", "2031-01-01");
        assertThat(result.out())
                .as(result.err())
                .isEqualTo("No differences in 3 questions and 7 attempts; 1 question had no SQL to replay.\n");
        assertThat(result.exit()).isZero();
        assertThat(recording.file).hasContent(before);
    }

    @Test
    void routedQuestionsKeepTheirBindingsAndDates() throws IOException {
        List<Answer> answers = Stream.of(
                        "What was GMV last month?",
                        "GMV in May 2026 against April 2026",
                        "Top 2 regions by GMV in Q1 2026")
                .map(text -> recording.ask("routed", Question.of(text)))
                .toList();
        assertThat(answers).map(Answer::label).containsOnly(Label.VERIFIED);
        recording.ask("future", Question.of("What was GMV in March 2031?"));
        String before = Files.readString(recording.file);
        assertThat(recording.replay("--today", "2026-02-10").out()).startsWith("No differences in 3 questions");
        assertThat(recording.replay("--today", "2026-02-10", "--update").exit()).isZero();
        assertThat(Files.readString(recording.file)).isEqualTo(before);
    }

    @Test
    void aRestatementOfTwoCentsIsData() throws IOException, SQLException {
        recording.ask("gmv", Recording.gmv(), Cli.ANY_STATUS, Cli.GMV);
        recording.ask("own", Recording.gmv());
        double was = recording.cli.figure("everrest.db", Cli.GMV);
        recording.restateByTwoCents();
        assertThat(recording.causes("values")).containsExactly("gmv 2 data", "gmv 1 data", "own null data");
        JsonNode control = recording.differences("values").get(0);
        assertThat(Cli.dollars(control.get("was").doubleValue())).isEqualTo(Cli.dollars(was));
        assertThat(Cli.dollars(control.get("now").doubleValue())).isEqualTo(Cli.dollars(was + 0.02));
        assertThat(control.get("gap").doubleValue()).isEqualTo(0.02);
        assertThat(recording.replay().out())
                .contains("gmv: What was GMV", "a gap of +0.02.", "3 differences (3 data) in 2 of 2 questions.");
        assertThat(recording.causes("labels")).isEmpty();
    }

    @Test
    void seesTwoCentsInACheckedAnswerPastTheRowsThatAreKept() throws IOException, SQLException {
        Answer answer = recording.ask(
                "lines",
                Question.of("List the delivered lines of November 2025.").withPeriod("2025-11"),
                "SELECT order_line_id, net_amount FROM fact_orders WHERE status = 'delivered' AND " + Cli.NOVEMBER
                        + " ORDER BY 1");
        assertThat(answer.label()).isEqualTo(Label.CHECKED);
        assertThat(answer.rows().values()).hasSizeGreaterThan(100);
        recording.change("UPDATE fact_orders SET net_amount = net_amount * (1 + 4e-16)");
        assertThat(recording.causes("values")).isEmpty();
        recording.restateByTwoCents();
        assertThat(recording.causes("values")).containsExactly("lines 1 data");
    }

    @Test
    void aChangedControlIsDefinition() throws IOException {
        recording.ask("gmv", Recording.gmv(), Cli.GMV);
        recording.ask("orders", Question.of("").withMetric("order_count").withPeriod("2025-11"));
        recording.edit("registry.yaml", "ROUND(SUM(net_amount), 2)", "ROUND(SUM(net_amount + 1), 2)");
        assertThat(recording.causes("values"))
                .containsExactly("gmv null definition", "gmv 1 definition", "gmv 1 definition");
        JsonNode label = recording.differences("labels").get(0);
        assertThat(List.of("cause", "was", "now"))
                .map(field -> label.get(field).asText())
                .containsExactly("definition", "VERIFIED", "REJECTED");
    }

    @Test
    void aSignatureThatWentStaleFailsEitherWay() throws IOException {
        try (Gate gate = recording.open()) {
            String digest = gate.read(Recording.gmv()).control().digest();
            recording.edit(
                    "registry.yaml",
                    "  - name: gmv\n",
                    "  - name: gmv\n    signed: {by: Finance, on: 2026-07-01, digest: '" + digest + "'}\n");
        }
        recording.ask("gmv", Recording.gmv(), Cli.GMV);
        recording.edit("registry.yaml", "shipping left out", "without shipping");
        assertThat(recording.replay("--compare", "labels").out())
                .contains("definition", "was VERIFIED and is now CHECKED");
        assertThat(recording.causes("labels")).containsExactly("gmv 1 definition");
    }

    @Test
    void aSignatureThatIsGoneIsDefinitionAndANewOneIsNot() throws IOException {
        String unsigned = Files.readString(folder.resolve("registry.yaml"));
        recording.ask("before", Recording.gmv());
        assertThat(recording.cli.run("sign", "gmv", "--by", "Finance").exit()).isZero();
        recording.ask("after", Recording.gmv());
        assertThat(recording.causes("values")).isEmpty();

        recording.cli.write("registry.yaml", unsigned);

        assertThat(recording.causes("values")).containsExactly("after null definition");
        assertThat(recording.replay().out()).contains("was signed and is now unsigned");
    }

    @Test
    void aTranscriptWithNothingToReplayDoesNotPass() {
        recording.ask("unclear", Question.of("What was GMV?"));

        recording.replay().assertRefused(2, "no question with SQL");
    }

    @Test
    void aMetricThatIsGoneIsDefinitionEvenIfItsNameLivesOnAsAnAlias() throws IOException {
        recording.ask("gmv", Recording.gmv(), Cli.GMV);
        recording.edit("registry.yaml", "name: gmv\n    aliases: [", "name: sales\n    aliases: [gmv, ");
        assertThat(recording.causes("labels")).containsExactly("gmv null definition");
        assertThat(recording.replay().out()).contains("no longer has the metric gmv");
    }

    @Test
    void aDimensionThatIsGoneIsDefinition() throws IOException {
        recording.ask("regions", Recording.gmv().by("region"));
        assertThat(recording.causes("values")).isEmpty();
        recording.edit("registry.yaml", "  region: {", "  area: {");
        assertThat(recording.causes("labels")).containsExactly("regions null definition");
    }

    @Test
    void aWeakenedCheckIsGateEvenWhileAnotherStillRejects() throws IOException {
        recording.ask("gmv", Recording.gmv(), Cli.ANY_STATUS, Cli.GMV);
        recording.edit("registry.yaml", "requires_status_filter: true", "requires_status_filter: false");
        assertThat(recording.causes("values")).contains("gmv 1 gate").allMatch(cause -> cause.endsWith("gate"));
        assertThat(recording.replay().out()).contains("The status check went from fail (status/missing) to");
        assertThat(recording.causes("labels")).isEmpty();
    }

    @Test
    void aRejectedQueryThatNowPassesIsGate() throws IOException {
        recording.ask("fees", Recording.fees(), Recording.FEES);
        recording.edit("registry.yaml", "repeated: {shipping_fee: order}", "");
        assertThat(recording.causes("labels")).containsExactly("fees 1 gate");
        assertThat(recording.replay().out())
                .contains("A query that was REJECTED now passes, as CHECKED. The grain check");
    }

    @Test
    void aColumnThatIsGoneIsData() throws IOException, SQLException {
        recording.ask(
                "price", Question.of("What is the highest list price?"), "SELECT MAX(list_price) FROM dim_product");
        recording.change("ALTER TABLE dim_product DROP COLUMN list_price");
        assertThat(recording.causes("labels")).containsExactly("price 1 data");
    }

    @Test
    void anEditedOrRemovedQuestionIsTampered() throws IOException {
        recording.ask("gmv", Recording.gmv(), Cli.ANY_STATUS, Cli.GMV);
        recording.ask("own", Recording.gmv());
        String intact = Files.readString(recording.file);
        recording.edit("transcript.json", "\"REJECTED\"", "\"VERIFIED\"");
        assertThat(recording.causes("labels")).containsExactly("gmv null tampered");
        JsonNode shorter = Cli.JSON.readTree(intact);
        ((ArrayNode) shorter.get("questions")).removeAll();
        Files.writeString(recording.file, shorter.toString());
        assertThat(recording.causes("values")).containsOnly("null null tampered");
    }

    @Test
    void refusesBadFilesAndFlagsByNameAndLeavesTheFileAlone() throws IOException {
        recording.replay().assertRefused(2, "no transcript", "transcript.json");
        recording.ask("own", Recording.gmv());
        recording.replay("--compare", "all").assertRefused(2, "values or labels");
        recording.replay("--update", "--compare", "labels").assertRefused(2, "Leave out");
        recording.replay("--junit", "transcript.json").assertRefused(2, "left alone");
        recording.replay("--markdown", "everrest.db").assertRefused(2, "left alone");
        recording.replay("--markdown", "both", "--junit", "both").assertRefused(2, "same file");
        String whole = Files.readString(recording.file);
        Map<String, String> faults = Map.of(
                "cut short", whole.substring(0, whole.length() / 2),
                "newer", whole.replace("\"format\": 1", "\"format\": 2"),
                "no question", "{\"format\": 1, \"questions\": [], \"count\": 0, \"last_hash\": null}");
        for (Map.Entry<String, String> fault : faults.entrySet()) {
            Files.writeString(recording.file, fault.getValue());
            recording.replay().assertRefused(2, "transcript.json", fault.getKey());
            recording.replay("--update").assertRefused(2, "transcript.json", fault.getKey());
            assertThat(recording.file).hasContent(fault.getValue());
        }
    }
}
