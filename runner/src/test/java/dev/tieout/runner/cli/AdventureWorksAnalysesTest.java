package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.runner.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Known figures of Microsoft's AdventureWorks sample, each from a plain question on the command line. */
class AdventureWorksAnalysesTest {
    private static final Path DATA = Path.of("../../shared/adventureworks");

    private Cli cli;

    @BeforeEach
    void copy(@TempDir Path folder) throws IOException {
        assumeTrue(Files.isDirectory(DATA), "Skipped: the AdventureWorks data is not beside the project.");
        cli = new Cli(folder)
                .write("registry.yaml", Files.readString(DATA.resolve("registry.yaml")))
                .write("tieout.yaml", "db: sales.db\nregistry: registry.yaml\ntoday: 2025-07-01\ntime_limit: 5m\n");
        Files.write(cli.path("sales.db"), Files.readAllBytes(DATA.resolve("adventureworks.db")));
    }

    private String verified(String question) {
        Cli.Result result = cli.run("ask", question);
        assertThat(result.out()).as(result.err()).startsWith("VERIFIED");
        assertThat(result.exit()).isZero();
        return result.out().replaceAll(" +", " ");
    }

    @Test
    void revenueInAllAndByTerritory() {
        assertThat(verified("What was revenue in 2024?")).contains("$43,671,889.50");
        assertThat(verified("Total sales for 2024 by region"))
                .contains("Southwest $9,121,931.65", "Canada $6,231,209.96", "Australia $4,246,450.55");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Why did margin drop in the Northwest in Q2 2023?",
                "Explain the Northwest's margin in 2023-Q2 against 2023-Q1, by subcategory",
                "Which subcategory caused the fall in Northwest gross profit from Q1 to Q2 2023?"
            })
    void whyTheNorthwestsMarginFell(String question) {
        assertThat(verified(question))
                .contains(
                        "fell by $150,905.20",
                        "By subcategory, Mountain Bikes moved it most (-$166,668.81)",
                        "volume +$240,225.16, rate -$255,589.82 and mix -$135,540.54");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Which category grew fastest in 2024?", "Fastest-growing category (by percentage), 2024"})
    void theFastestGrowingCategory(String question) {
        assertThat(verified(question)).contains("fastest in category Accessories: +574.8%");
    }

    @Test
    void resellersStopAndSoMarginPercentJumpsByMix() {
        assertThat(verified("Anything unusual last quarter?"))
                .contains("for the Reseller channel has no rows after 30 April 2025")
                .containsPattern("Margin percent was [^ ]+ (?:for|in) [^,]+, above the usual.*mostly mix")
                .contains("Units were 2,047 for 1 to 29 June 2025, below the usual 18,3");
        assertThat(verified("Why did margin percent jump in Q2 2025?")).contains("By channel", "mostly mix");
    }

    @ParameterizedTest
    @ValueSource(strings = {"How was the week of 2025-06-23?", "Summarize last week"})
    void theLastWeekAndTheStopThatWeighsOnIt(String question) {
        assertThat(verified(question))
                .contains("revenue $12,388.45", "margin $6,879.45", "units 504", "orders 211")
                .contains("Revenue for the Bikes category has no rows after 29 May 2025.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"What will revenue be next quarter?", "Forecast next quarter's revenue"})
    void nextQuarterIsNotInTheDataAndNeedsNoModel(String question) {
        assertThat(cli.run("ask", question).out()).startsWith("NOT_IN_DATA");
    }

    @ParameterizedTest
    @ValueSource(strings = {"What are our competitors' prices?", "Why did the return rate go up in 2024?"})
    void aScriptedModelSaysThatTheDataLacksTheSubject(String question) throws IOException {
        String model = cli.scripted("lacks", "NOT_IN_DATA: No table holds that.");

        assertThat(cli.run("ask", question, "--model", model).out()).startsWith("NOT_IN_DATA");
    }

    @Test
    void aPlantedDiscountIsFlaggedAndTracedToBikes() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + cli.path("sales.db"));
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("""
                UPDATE SalesOrderDetail SET LineTotal = LineTotal - 0.25 * OrderQty * UnitPrice WHERE SalesOrderDetailID IN
                (SELECT line_id FROM sales_lines WHERE category = 'Bikes' AND territory = 'Northwest' AND order_date LIKE '2024-05%')
                """);
        }

        assertThat(verified("Why did margin drop in the Northwest in May 2024?"))
                .contains("fell by", "Bikes moved it most");
        assertThat(verified("Why did margin percent drop in the Northwest in May 2024?"))
                .containsPattern("to -2[78]\\.\\d\\d%.*Bikes moved it most");
        assertThat(verified("Anything unusual in the Northwest in May 2024?"))
                .containsPattern(
                        "Margin percent for the Northwest territory was -2[78].*below the usual.*Bikes moved it most");
    }
}
