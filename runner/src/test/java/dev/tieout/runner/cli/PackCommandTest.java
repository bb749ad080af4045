package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.runner.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackCommandTest {
    private static final String REGISTRY = """
            version: 1
            tables:
              sales: {time: day}
            dimensions:
              shop: {column: sales.shop, aliases: [store]}
            metrics:
              - {name: takings, owner: "=HYPERLINK(1)", unit: USD, definition: All amounts.,
                 control_sql: "SELECT SUM(amount) FROM sales WHERE day >= :start AND day < :end"}
              - {name: dock_share, owner: Finance, unit: percent, decimals: 2, definition: The Dock's part.,
                 control_sql: "SELECT 100.0 * SUM(amount * (shop = 'Dock')) / SUM(amount) FROM sales WHERE day >= :start AND day < :end"}
            """;

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void makeWarehouse() throws IOException {
        cli = new Cli(folder)
                .write("registry.yaml", REGISTRY)
                .write("tieout.yaml", "db: shop.db\nregistry: registry.yaml\ntoday: 2026-01-01")
                .write(
                        "sales.csv",
                        "day,shop,amount\n2025-11-01,Dock,234567.29\n2025-11-30,O'Hare,1000000.00\n2025-12-31,Dock,-200.50\n");
        assertThat(cli.run("load", "sales.csv").exit()).isZero();
    }

    private List<String> outcomes(String file) throws IOException {
        return cli.run("pack", "--check", file, "--json")
                .json()
                .get("lines")
                .valueStream()
                .map(line -> line.get("outcome").asText())
                .toList();
    }

    @Test
    void aCsvPackKeepsNumbersAsNumbersAndTextAsText() throws IOException {
        assertThat(cli.run("pack", "--period", "2025-11", "2025-12", "2024", "--out", "pack.csv")
                        .exit())
                .isZero();

        assertThat(Files.readString(folder.resolve("pack.csv")))
                .contains(
                        "takings,2025-11,1234567.29,USD,VERIFIED",
                        "takings,2025-12,-200.50,",
                        "takings,2024,,USD,NOT_IN_DATA,2024-01-01,2024-12-31,'=HYPERLINK(1),unsigned",
                        ",'=HYPERLINK(1),");
        assertThat(outcomes("pack.csv")).containsExactly("ties", "ties", "unverified", "ties", "ties", "unverified");
    }

    @Test
    void aWorkbookPackHasNumberFormatsAndTiesOut() throws IOException {
        cli.run("pack", "--period", "2025-11", "--out", "pack.xlsx");

        try (ReadableWorkbook workbook =
                new ReadableWorkbook(folder.resolve("pack.xlsx").toFile(), new ReadingOptions(true, false))) {
            Row takings = workbook.getFirstSheet().read().get(1);
            assertThat(takings.getCell(2).asNumber()).isEqualByComparingTo("1234567.29");
            assertThat(takings.getCell(2).getDataFormatString()).isEqualTo("\"$\"#,##0.00");
            assertThat(takings.getCell(7))
                    .extracting(Cell::getType, Cell::getText)
                    .containsExactly(CellType.STRING, "=HYPERLINK(1)");
        }
        try (FileSystem parts = FileSystems.newFileSystem(folder.resolve("pack.xlsx"))) {
            assertThat(Files.readString(parts.getPath("xl/styles.xml"))).contains("<cellStyle name=\"Normal\"");
        }
        assertThat(outcomes("pack.xlsx")).containsExactly("ties", "ties", "ties", "ties");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Takings;Nov-25;$1.2M;                     | ties
            Takings;Nov-25;$1.3M;                     | differs
            Takings;November 2025;$1.23M;All          | ties
            Takings;2025-11;1.234.567,29;             | ties
            Takings;2025-11;$1,234,567.30;            | differs
            Takings;2025-11;1234567;                  | ties
            Takings;2025-11;€1,234,567.29;            | differs
            Takings;Q4 2025;1,000,000.00;o'hare       | ties
            Takings;2025-12;(200.50);                 | ties
            Dock share;2025-11;19.0%;                 | ties
            Dock share;2025-11;0.19%;                 | differs
            Takings;2025-11;$0B;                      | differs
            Takings;2025-11;1,234;                    | unreadable
            Takings;2025-11;n/a;                      | unreadable
            Takings;weekends in November 2025;5;      | unreadable
            Takngs;2025-11;5;                         | unreadable
            Takings;2025-11;5;Dok                     | unreadable
            """)
    void aClaimHoldsToThePrecisionThatItIsWrittenIn(String line, String outcome) throws IOException {
        cli.write("claims.csv", "Board figures\r\n\r\nMetric;Period;Value;Store\r\n" + line + "\r\n");

        assertThat(outcomes("claims.csv")).containsExactly(outcome);
        assertThat(cli.run("pack", "--check", "claims.csv").exit())
                .isEqualTo(List.of("ties", "differs", "unreadable").indexOf(outcome));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Value ($000);Note   | Takings;1235;as shown      | ties
            Value in USDm;Note  | Takings;1.2;               | ties
            Value ($m);Note     | Takings;$1.2M;             | ties
            Value ($m);Note     | Takings;1234567.29;        | differs
            Value ($m);Note     | Dock share;19.0;           | ties
            Value (EUR);Note    | Takings;1234567.29;        | differs
            Value (€);Note      | Takings;1234567.29;        | differs
            Value;Currency      | Takings;1234567.29;eur     | differs
            Value;Currency      | Takings;1234567.29;USD     | ties
            Value;Unit          | Takings;1235;thousands     | ties
            Value;Branch        | Takings;1234567.29;Dock    | unreadable
            Value;Branch        | Takings;1234567.29;        | ties
            """)
    void whatTheRestOfTheSheetSaysOfAClaimCounts(String headings, String cells, String outcome) throws IOException {
        cli.write("claims.csv", "Period;Metric;" + headings + "\n2025-11;" + cells + "\n");

        assertThat(outcomes("claims.csv")).containsExactly(outcome);
    }

    @ParameterizedTest
    @CsvSource({"'stoore,note', Did you mean 'shop'?", "'shop,store', two columns for the dimension shop"})
    void aColumnThatCannotFilterAsItWasMeantToIsRefused(String headings, String cause) throws IOException {
        cli.write("claims.csv", "metric,period,value," + headings + "\ntakings,2025-11,1234567.29,Dock,O'Hare\n");

        cli.run("pack", "--check", "claims.csv").assertRefused(2, cause);
    }

    @Test
    void aWorkbooksCellsAreReadAsTheyAreShown() throws IOException {
        try (OutputStream file = Files.newOutputStream(folder.resolve("claims.xlsx"));
                Workbook workbook = new Workbook(file, "Test", null)) {
            Worksheet sheet = workbook.newWorksheet("Claims");
            List.of("metric", "period", "value")
                    .forEach(name ->
                            sheet.value(0, List.of("metric", "period", "value").indexOf(name), name));
            claim(sheet, 1, "takings", 1234567.3, "#,##0.00");
            claim(sheet, 2, "takings", 1234567.29001, "#,##0.00");
            claim(sheet, 3, "dock_share", 0.19, "0.0%");
            claim(sheet, 4, "takings", 1234567.29, "[$€-407]#,##0.00");
            claim(sheet, 5, "takings", 1234567.29, "[$$-409]#,##0.00_);[Red](#,##0.00)");
            claim(sheet, 6, "takings", 1200000, "$0.0,,\\M");
            claim(sheet, 7, "takings", 1.2, "0.0\\M");
            claim(sheet, 8, "takings", 1200000, "#,##0");
        }

        assertThat(outcomes("claims.xlsx"))
                .containsExactly("differs", "ties", "ties", "differs", "ties", "ties", "ties", "differs");
    }

    @Test
    void theStatementsHaveDatesAsDatesAndTieOutInFull() throws IOException {
        Files.writeString(folder.resolve(".pack.xlsx.999999999.tmp"), "left by a killed run");
        cli.run("pack", "--period", "2025-11", "2025-12", "2025-Q4", "2025-11-01..2025-11-15", "--out", "pack.xlsx");

        try (ReadableWorkbook workbook =
                new ReadableWorkbook(folder.resolve("pack.xlsx").toFile())) {
            assertThat(workbook.getSheets().map(sheet -> sheet.getName()))
                    .containsExactly("Pack", "Key figures", "Definitions");
            assertThat(workbook.getFirstSheet().read().get(1).getCell(5).asDate())
                    .isEqualTo("2025-11-01T00:00");
        }
        assertThat(outcomes("pack.xlsx")).hasSize(16).containsOnly("ties");
        assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
    }

    @Test
    void unplacedFiguresFailTheRunOnlyUnderRequire() throws IOException {
        cli.write("memo.md", "Takings were $1.23M. We had 9 complaints.");

        assertThat(cli.run("pack", "--check", "memo.md", "--period", "2025-11", "--out", "tied")
                        .exit())
                .isZero();
        assertThat(folder.resolve("tied/report.html")).content().contains("$1.23M", "All amounts.");
        assertThat(folder.resolve("tied/map.starter.yaml")).content().endsWith("'complaints':\n");
        assertThat(cli.run("pack", "--check", "memo.md", "--period", "2025-11", "--require", "verified")
                        .exit())
                .isOne();
    }

    @Test
    void theScreenListsATablesFiguresWithTheSameNoteOnce() throws IOException {
        cli.write("memo.md", """
        # November 2025
        | | Aug | Sep | Oct | Nov |
        |-|-|-|-|-|
        | Complaints | 4 | 5 | 6 | 7 |
        """);

        assertThat(cli.run("pack", "--check", "memo.md").out().replaceAll("\\s+", " "))
                .contains("unplaced table 1, row 2, column 2: 4 and 3 more. The registry does not know 'Complaints'.");
    }

    @Test
    void aReplaySaysWhichReportedFigureMovedAndWhere() throws IOException {
        cli.write("memo.md", "Takings in Q4 2025 were $1.23M.");
        cli.run("pack", "--check", "memo.md", "--transcript", "reported.json");
        assertThat(cli.run("replay", "reported.json").exit()).isZero();

        cli.write("late.csv", "day,shop,amount\n2025-11-15,Dock,500.00\n");
        assertThat(cli.run("load", "late.csv", "--table", "sales", "--if-exists", "append")
                        .exit())
                .isZero();

        assertThat(cli.run("replay", "reported.json").out().replaceAll("\\s+", " "))
                .contains(
                        "memo.md, paragraph 1: takings",
                        "a gap of +500.",
                        "By month: 2025-11, +500.",
                        "By shop: Dock, +500.")
                .containsOnlyOnce("memo.md");
    }

    private static void claim(Worksheet sheet, int row, String metric, double value, String format) {
        sheet.value(row, 0, metric);
        sheet.value(row, 1, LocalDate.of(2025, 11, 1));
        sheet.style(row, 1).format("mmm-yy").set();
        sheet.value(row, 2, value);
        sheet.style(row, 2).format(format).set();
    }
}
