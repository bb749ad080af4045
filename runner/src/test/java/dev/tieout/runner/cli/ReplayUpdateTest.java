package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.runner.Cli;
import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayUpdateTest {
    private static final String SENTENCE = "For {period}, {metric} came to {figure}.";

    @TempDir
    Path folder;

    private Recording recording;

    @BeforeEach
    void makeWarehouse() throws IOException {
        recording = new Recording(folder);
    }

    @Test
    void changesNoByteWhenNothingChanged() throws IOException {
        recording.ask("gmv", Recording.gmv(), Cli.ANY_STATUS, Cli.GMV, SENTENCE);
        recording.ask("own", Recording.gmv());
        recording.ask("lost", Recording.gmv(), Cli.ANY_STATUS);
        recording.ask("lines", Question.of("List the products."), "SELECT product_id, list_price FROM dim_product");
        recording.ask("staff", Question.of("How many staff do we employ?"), "NOT_IN_DATA");
        String before = Files.readString(recording.file);
        assertThat(recording.replay("--update", "--today", "2027-01-01").exit()).isZero();
        assertThat(Files.readString(recording.file)).isEqualTo(before);
    }

    @Test
    void putsTodaysFigureInEverySentenceAndKeepsWhatTheModelSaid() throws IOException, SQLException {
        Question unbound =
                Question.of("What was the largest sum of delivered lines?").withPeriod("2025-11");
        List<Answer> before = List.of(
                recording.ask("gmv", Recording.gmv(), Cli.ANY_STATUS, Cli.GMV, SENTENCE),
                recording.ask("own", Recording.gmv()),
                recording.ask("sum", unbound, Cli.GMV),
                recording.ask("lost", Recording.gmv(), Cli.ANY_STATUS));
        double figure = recording.cli.figure("everrest.db", Cli.GMV);
        String old = Cli.dollars(figure).substring(1);
        assertThat(before).allMatch(answer -> answer.sentence().contains(old));
        recording.restateByTwoCents();

        Cli.Result result = recording.replay("--update");

        assertThat(result.out()).as(result.err()).contains("a gap of +0.02", "now holds today's results");
        assertThat(result.exit()).isZero();
        assertThat(recording.causes("values")).isEmpty();
        List<Answer> after = answers();
        for (int index = 0; index < 3; index++) {
            assertThat(after.get(index).sentence())
                    .isEqualTo(before.get(index)
                            .sentence()
                            .replace(old, Cli.dollars(figure + 0.02).substring(1)));
        }
        assertThat(after.get(0).phrasing().byModel()).isTrue();
        assertThat(after.get(3).sentence()).doesNotContain(old);
        assertThat(said(after)).isEqualTo(said(before));
    }

    @Test
    void anAnswerThatNoLongerPassesLosesItsFigure() throws IOException {
        recording.ask("gmv", Recording.gmv(), Cli.GMV, SENTENCE);
        recording.edit("registry.yaml", "ROUND(SUM(net_amount), 2)", "ROUND(SUM(net_amount + 1), 2)");
        assertThat(recording.replay("--update").exit()).isZero();
        Answer answer = answers().get(0);
        assertThat(answer.label()).isEqualTo(Label.REJECTED);
        assertThat(answer.rows().values()).isEmpty();
        assertThat(answer.sentence()).doesNotContainPattern("\\d");
        assertThat(answer.phrasing().exchange().reply().text()).isEqualTo(SENTENCE);
        assertThat(recording.causes("values")).isEmpty();
    }

    @Test
    void aSentenceStopsCallingAMonthPartialOnceItIsLoaded() throws IOException, SQLException {
        recording.change("CREATE TABLE held AS SELECT * FROM fact_orders WHERE order_ts >= '2025-11-16'");
        recording.change("DELETE FROM fact_orders WHERE order_ts >= '2025-11-16'");
        recording.change("DELETE FROM fact_payments WHERE paid_ts >= '2025-11-16'");
        List<Answer> before = List.of(
                recording.ask("gmv", Recording.gmv(), Cli.GMV, SENTENCE),
                recording.ask("own", Recording.gmv()),
                recording.ask("fees", Recording.fees(), Recording.FEES_ONCE));
        assertThat(before).allMatch(answer -> answer.sentence().contains("covers only part"));
        String partial = Files.readString(recording.file);
        assertThat(recording.replay("--update").exit()).isZero();
        assertThat(Files.readString(recording.file)).isEqualTo(partial);

        recording.change("INSERT INTO fact_orders SELECT * FROM held");

        assertThat(recording.causes("labels")).isEmpty();
        assertThat(recording.replay("--update").exit()).isZero();
        assertThat(answers()).allSatisfy(answer -> {
            assertThat(answer.sentence()).contains("November 2025").doesNotContain("1 to 15", "covers only part");
            assertThat(answer.provisional()).isFalse();
        });
    }

    @Test
    void refusesAnEditedFile() throws IOException {
        recording.ask("gmv", Recording.gmv(), Cli.GMV);
        recording.edit("transcript.json", "What was GMV", "What is GMV");
        String before = Files.readString(recording.file);
        recording.replay("--update").assertRefused(2, "transcript.json", "tampered", "Question gmv was changed");
        assertThat(recording.file).hasContent(before);
    }

    @Test
    void leavesTheFileWholeWhenALaterQuestionCannotRun() throws IOException, SQLException {
        recording.ask("gmv", Recording.gmv());
        recording.ask("orders", Question.of("").withMetric("order_count").withPeriod("2025-11"));
        recording.restateByTwoCents();
        recording.edit("registry.yaml", "name: order_count", "name: order_tally");
        String before = Files.readString(recording.file);
        recording.replay("--update").assertRefused(2, "question orders", "no longer has the metric order_count");
        assertThat(recording.file).hasContent(before);
        assertThat(folder).isDirectoryNotContaining("glob:**.draft");
    }

    private List<Answer> answers() {
        return Transcript.read(recording.file).entries().stream()
                .map(Transcript.Entry::answer)
                .toList();
    }

    private static List<Object> said(List<Answer> answers) {
        return answers.stream()
                .flatMap(answer -> Stream.concat(
                        answer.attempts().stream().map(Attempt::exchange),
                        Stream.ofNullable(answer.phrasing().exchange())))
                .<Object>map(exchange -> List.of(exchange.messages(), exchange.reply()))
                .toList();
    }
}
