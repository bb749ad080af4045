package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnalysisCommandsTest {
    private Cli cli;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException, SQLException {
        cli = Stalls.in(folder);
    }

    private Cli.Result run(String line) {
        return cli.run(line.startsWith("ask ") ? line.split(" ", 2) : line.split(" "));
    }

    @Test
    void thePartsAndTheContributorsEachAddUpToTheChange() throws IOException, SQLException {
        JsonNode json =
                run("explain takings --period 2025-06 --versus 2025-04 --json").json();
        double change = cli.figure(
                "stalls.db", "SELECT SUM(amount * ((day LIKE '2025-06%') - (day LIKE '2025-04%'))) FROM sales");

        assertThat(json.get("change").asDouble()).isEqualTo(change);
        assertThat(Stream.of("volume", "mix", "rate")
                        .map(part -> json.get(part).decimalValue())
                        .reduce(BigDecimal::add)
                        .orElseThrow())
                .isEqualByComparingTo(json.get("change").decimalValue());
        assertThat(json.get("contributors"))
                .map(group ->
                        group.get("slice").asText() + " " + group.get("change").asInt())
                .startsWith("Cart 1600", "Kiosk -440");
    }

    @Test
    void anAnomalyComesWithTheSliceThatDroveIt() throws IOException {
        JsonNode anomaly = run("anomalies takings --every week --period 2025-06-23..2025-06-29 --json")
                .json()
                .at("/anomalies/0");

        assertThat(anomaly.get("start").asText()).isEqualTo("2025-06-23");
        assertThat(anomaly.get("value").asDouble())
                .isGreaterThan(anomaly.get("expected").asDouble());
        assertThat(anomaly.get("score").asDouble()).isGreaterThan(2.5);
        assertThat(anomaly.at("/cause/contributors/0/slice").asText()).isEqualTo("Cart");
    }

    @Test
    void aWeekAfterAnEmptyOneHasNoMovers() throws IOException {
        run("briefing --week 2025-04-02");

        JsonNode analysis =
                Cli.JSON.readTree(cli.path("transcript.json").toFile()).at("/questions/0/analysis");
        assertThat(analysis.at("/movements/0/after").asInt()).isPositive();
        assertThat(analysis.get("explanation").isNull()).isTrue();
    }

    @Test
    void theLargestOfGroupsThatMoveInStepIsNoCause() {
        assertThat(run("explain takings --period 2025-02").out())
                .contains("the groups moved roughly in step")
                .doesNotContain("moved it most");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "explain takings --period 2025-06",
                "explain price --period 2025-06",
                "anomalies takings --by stall",
                "briefing",
                "ask Which stall grew fastest in June 2025?"
            })
    void anAnalysisIsRecordedAndReplaysUntilTheDataIsRestated(String command) throws IOException, SQLException {
        assertThat(run(command).exit()).isZero();
        JsonNode questions =
                Cli.JSON.readTree(cli.path("transcript.json").toFile()).get("questions");
        assertThat(questions.get(0).at("/analysis/kind").isTextual()).isTrue();
        assertThat(questions).map(question -> question.get("id").asText()).startsWith("q1", "q1.1");
        assertThat(run("replay transcript.json").exit()).isZero();

        // No total changes, so only a slice can show it.
        Stalls.change(cli, "UPDATE sales SET stall = 'Kiosk' WHERE stall = 'Cart' AND day = '2025-06-24'");

        Cli.Result replay = run("replay transcript.json");
        assertThat(replay.exit()).as(replay.out()).isEqualTo(1);
        assertThat(replay.out()).contains("q1");
    }

    @Test
    void theReviewPageShowsARecordedAnalysisWithItsChart() throws IOException {
        run("explain takings --period 2025-06");
        run("review transcript.json --out review.html");

        assertThat(Files.readString(cli.path("review.html")))
                .contains("Cart moved it most", "VERIFIED chart: Takings", "further slices");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            anomalies takings --every month --period 2025-02      | too few periods
            anomalies takings --every day                         | by week or by month
            explain takings --period 2025-03                      | has no rows for 1 to 31 March 2025
            explain takings --period 2025-04                      | has no rows for 1 to 31 March 2025
            explain price --period 2025-03                        | has no rows for 1 to 31 March 2025
            explain takings --period 2025-01                      | holds nothing for 1 to 31 December 2024
            explain takings --period 2025 --versus 2025-02        | overlap
            explain takings --period 2025-06-25..2025-07-20 --versus 2025-02 | too little of
            explain price --period 2025-06 --where stall=Tent     | divides by zero
            briefing --week 2025-03-12                            | has no rows for 10 to 16 March 2025
            briefing --week 2025-07-01                            | takes a whole week
            """)
    void whatCannotBeAnalysedSaysWhyAndNamesNoCause(String command, String reason) {
        Cli.Result result = run(command + " --chart chart.svg");

        assertThat(result.out() + result.err())
                .contains(reason)
                .doesNotContain("NaN", "Infinity", "null", "Exception", "moved it most");
        assertThat(result.exit()).isIn(1, 2);
        assertThat(cli.path("chart.svg")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            explain takings --period 2025-06 --where stall=Tent --by stall | no rate to compare
            explain takings --period 2025-06 --where stall=Tent            | has no percentage
            explain units --period 2025-06 --where stall=Tent              | did not move
            explain units --period 2025-06                                 | no volume
            explain takings --period 2025-06-09..2025-06-15 --where stall=Kiosk | to $0.00 for 9 to 15 June 2025
            briefing --week 2025-01-06 --out week.html                     | The week of 6 to 12 January 2025
            """)
    void whatCanOnlyPartlyBeAnalysedSaysWhatIsMissing(String command, String reason) {
        Cli.Result result = run(command + " --chart chart.svg");

        assertThat(result.out()).contains(reason).doesNotContain("NaN", "Infinity", "null", "rate +", "rate -");
        assertThat(result.exit()).as(result.err()).isZero();
    }
}
