package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.registry.Registry;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Known figures of Microsoft's AdventureWorks sample, each from a plain question. */
class AdventureWorksAnalysesTest {
    private static final Path DATA = Path.of("../../shared/adventureworks");

    private static Gate gate;

    @BeforeAll
    static void open() {
        assumeTrue(Files.isDirectory(DATA), "Skipped: the AdventureWorks data is not beside the project.");
        gate = open(DATA.resolve("adventureworks.db"));
    }

    private static Gate open(Path database) {
        return Gate.open(
                Registry.load(DATA.resolve("registry.yaml")),
                database.toString(),
                Gate.Settings.standard().withToday(LocalDate.of(2025, 7, 1)).withTimeLimit(Duration.ofMinutes(5)));
    }

    @AfterAll
    static void close() {
        if (gate != null) {
            gate.close();
        }
    }

    private static Analysis analysis(Gate on, String question) {
        Analysis analysis = Analyst.of(on).ask(Question.of(question)).orElseThrow();
        assertThat(analysis.finding().label()).isEqualTo(Label.VERIFIED);
        return analysis;
    }

    private static Answer answer(String question) {
        return Harness.withoutModel(gate).ask(Question.of(question));
    }

    @Test
    void revenueInAllAndByTerritory() {
        assertThat(answer("What was revenue in 2024?").sentence()).contains("$43,671,889.50");
        assertThat(answer("What was revenue by territory in 2024?").rows().values())
                .map(row -> row.get(0) + " " + ((BigDecimal) row.get(1)).setScale(2, RoundingMode.HALF_UP))
                .contains("Southwest 9121931.65", "Canada 6231209.96", "Australia 4246450.55");
    }

    @Test
    void whyTheNorthwestsMarginFell() {
        assertThat(analysis(gate, "Why did margin drop in the Northwest in Q2 2023?")
                        .finding()
                        .sentence())
                .contains(
                        "fell by $150,905.20",
                        "By subcategory, Mountain Bikes moved it most (-$166,668.81)",
                        "volume +$240,225.16, rate -$255,589.82 and mix -$135,540.54");
    }

    @Test
    void theFastestGrowingCategory() {
        assertThat(analysis(gate, "Which category grew fastest in 2024?")
                        .finding()
                        .sentence())
                .contains("Accessories", "+574.8%");
    }

    @Test
    void resellersStopAndSoMarginPercentJumpsByMix() {
        String unusual =
                analysis(gate, "Anything unusual last quarter?").finding().sentence();

        assertThat(unusual)
                .contains("(channel Reseller) has no rows after 30 April 2025")
                .containsPattern("Margin percent was [^ ]+ for [^,]+, above the usual.*mostly mix");
        assertThat(analysis(gate, "Why did margin percent jump in Q2 2025?")
                        .finding()
                        .sentence())
                .contains("By channel", "mostly mix");
    }

    @Test
    void theLastWeekAndTheStopThatWeighsOnIt() {
        Analysis briefing = analysis(gate, "How was the week of 2025-06-23?");

        assertThat(briefing.finding().sentence()).contains("$12,388.45", "$6,879.45", "units 504", "orders 211");
        assertThat(briefing.anomalies())
                .map(Analysis.Anomaly::sentence)
                .anyMatch(sentence -> sentence.matches("Revenue .category Bikes. has no rows after .. May 2025."));
    }

    @Test
    void nextQuarterIsNotInTheDataAndNeedsNoModel() {
        assertThat(answer("What will revenue be next quarter?").label()).isEqualTo(Label.NOT_IN_DATA);
    }

    @ParameterizedTest
    @ValueSource(strings = {"What are our competitors' prices?", "What was the return rate in 2024?"})
    void aScriptedModelSaysThatTheDataLacksTheSubject(String question) {
        Model scripted = messages -> Model.Reply.of("NOT_IN_DATA: No table holds that.");

        assertThat(Analyst.of(gate).ask(Question.of(question))).isEmpty();
        assertThat(gate.read(Question.of(question)).binding()).isNull();
        assertThat(Harness.of(gate, scripted).ask(Question.of(question)).label())
                .isEqualTo(Label.NOT_IN_DATA);
    }

    @Test
    void aPlantedDiscountIsFlaggedAndTracedToBikes(@TempDir Path folder) throws IOException {
        Path copy = Files.write(folder.resolve("bikes.db"), Files.readAllBytes(DATA.resolve("adventureworks.db")));
        Fixture.execute(copy, """
                UPDATE SalesOrderDetail SET LineTotal = LineTotal - 0.25 * OrderQty * UnitPrice WHERE SalesOrderDetailID IN
                (SELECT line_id FROM sales_lines WHERE category = 'Bikes' AND territory = 'Northwest' AND order_date LIKE '2024-05%')
                """);
        try (Gate planted = open(copy)) {
            assertThat(analysis(planted, "Why did margin drop in the Northwest in May 2024?")
                            .finding()
                            .sentence())
                    .contains("fell by", "Bikes moved it most");
            assertThat(analysis(planted, "Why did margin percent drop in the Northwest in May 2024?")
                            .finding()
                            .sentence())
                    .containsPattern("to -2[78]\\.\\d\\d%.*Bikes moved it most");
            assertThat(analysis(planted, "Anything unusual in the Northwest in May 2024?")
                            .finding()
                            .sentence())
                    .containsPattern(
                            "Margin percent .territory Northwest. was -2[78].*below the usual.*Bikes moved it most");
        }
    }
}
