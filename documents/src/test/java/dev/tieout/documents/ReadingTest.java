package dev.tieout.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Gate;
import dev.tieout.documents.result.Figure;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Model-labelled wordings and layouts, whose right figures were worked out from the rows of the books. */
@Tag("quick")
class ReadingTest {
    private static final Pattern MARKED = Pattern.compile("\\{([=!?])([^}]*)}");
    private static final Map<String, String> OUTCOMES = Map.of("=", "ties", "!", "differs", "?", "unplaced");

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> prose() {
        return prose("prose-cases.txt", Books.GATE);
    }

    @TestFactory
    Stream<DynamicTest> proseWithMoreMetrics() {
        return prose(
                "prose-cases-more-metrics.txt",
                Books.open(
                        "closed_through: 2026-06-30",
                        (registry, database) -> changed(
                                database, Books.resource("books.yaml") + Books.resource("more-metrics.yaml"), """
                UPDATE lines SET department = 'Finance' WHERE department = 'Support';
                UPDATE lines SET amount = 4 * amount WHERE entity = 'Germany' AND account_id = 5;
                UPDATE entities SET name = 'Acme Americas' WHERE name = 'Americas';
                UPDATE lines SET entity = 'Acme Americas' WHERE entity = 'Americas';
                UPDATE budget SET entity = 'Acme Americas' WHERE entity = 'Americas';
                """)));
    }

    @TestFactory
    Stream<DynamicTest> valuesThatSpellSmallWords() {
        Gate gate = Books.open(
                "closed_through: 2026-06-30",
                (registry, database) -> changed(database, Books.resource("books.yaml"), """
                UPDATE lines SET department = 'IT' WHERE department = 'Support';
                UPDATE entities SET name = 'United States' WHERE name = 'Americas';
                UPDATE lines SET entity = 'United States' WHERE entity = 'Americas';
                UPDATE entities SET name = 'IN' WHERE name = 'UK';
                UPDATE lines SET entity = 'IN' WHERE entity = 'UK';
                """));
        String table = "| | Q2 2026 |\n|-|-|\n";
        return Stream.of(
                        "# Opex ($k)\n" + table + "| IT | {=386} |",
                        "# Opex ($k)\n" + table + "| IT | {!2,879} |",
                        "# Revenue ($k)\n" + table + "| IN | {=2,409} |\n| Germany | {=970} |",
                        "# Q2 2026\nUS revenue was {=$3.73m}.\n\nUS revenue was {!$7.11m}.",
                        "# REVENUE IN Q2 2026\nRevenue was {=$7.11m}.",
                        "# Q2 2026\nOpex was {=$2.88m}. IT was {=$386k}.",
                        "# Q2 2026\nOpex was {=$2.88m}. It was {=$2.69m} in Q1.")
                .map(text -> test(text, text, gate));
    }

    @TestFactory
    Stream<DynamicTest> labelsThatResembleAName() {
        String table = "# Opex ($k)\n| | Q2 2026 | Q1 2026 |\n|-|-|-|\n";
        return Stream.of(
                        table + "| Engg. | {=2,326} | {=2,191} |",
                        table + "| Sal. | {?2,326} | {?2,191} |",
                        table + "| Salary costs | {=2,326} | {!2,326} |",
                        table + "| Eng | {=2,326} | {=2,191} |\n\n# Q2 2026\nEng opex was {!$2.4m}.",
                        table + "| Eng | {=2,326} | {=2,191} |\n\n" + table + "| Eng | {?41} | {?38} |",
                        table + "| Eng | {?2,879} | {?2,687} |",
                        table + "| Platform | {?2,326} | {?2,191} |",
                        "# Q2 2026\nSubs revenue was {=$6.06m}.",
                        "# Q2 2026\nSubs revenue was {?$7.11m}.",
                        "# Q2 2026\nEng opex was {?$2m}.")
                .map(text -> test(text, text));
    }

    @TestFactory
    Stream<DynamicTest> aMonthWhoseLastDaysHaveNoRows() {
        Gate gate = Books.open(
                "closed_through: 2026-06-30",
                (registry, database) -> changed(
                        database,
                        Books.resource("books.yaml").replace("calendar: {closed_through: 2026-06-30}", ""),
                        "UPDATE lines SET day = '2026-06-22' WHERE day = '2026-06-30'"));
        return Stream.of("{=$2,451,280}", "{?$2.5m}", "{?$2,541,282}")
                .map(figure -> test(figure, "# Trading\n| | Jun-26 |\n|-|-|\n| Revenue | " + figure + " |", gate));
    }

    @TestFactory
    Stream<DynamicTest> aTotalIsNoPartOfAName() {
        Gate gate = Books.open(
                "closed_through: 2026-06-30",
                (registry, database) -> changed(
                        database, Books.resource("books.yaml").replace("name: cash", "name: client_deposits"), ""));
        String table = "# Q2 2026 ($k)\n| | Actual |\n|-|-|\n";
        return Stream.of(table + "| Deposits | {=14,096} |", table + "| Total deposits | {?14,096} |")
                .map(text -> test(text, text, gate));
    }

    @TestFactory
    Stream<DynamicTest> aCountInARollForwardMayBeDeducted() {
        String leavers = """
                  - {name: leavers, owner: Finance, unit: people, definition: One for each line.,
                     control_sql: "SELECT COUNT(*) FROM lines WHERE day >= :start AND day < :end"}
                """;
        Gate gate = Books.open(
                "closed_through: 2026-06-30",
                (registry, database) -> changed(database, Books.resource("books.yaml") + leavers, ""));
        String table = "| | Apr 2026 | May 2026 | Jun 2026 |\n|-|-|-|-|\n";
        String opening = table + "| Opening contractors | {?900} | {?864} | {?828} |\n";
        return Stream.of(
                        opening + "| Leavers | {=(36)} | {=(36)} | {=(36)} |",
                        opening + "| Leavers | {=36} | {!(36)} | {=36} |",
                        table + "| Leavers | {!(36)} | {!(36)} | {!(36)} |")
                .map(text -> test(text, text, gate));
    }

    @TestFactory
    Stream<DynamicTest> aStatementIsNoNameToResemble() {
        String registry = Books.resource("books.yaml") + "statements: [{name: income statement, lines: [revenue]}]\n";
        Gate gate = Books.open(
                "closed_through: 2026-06-30",
                (any, database) -> changed(
                        database,
                        registry,
                        "UPDATE accounts SET name = CASE name WHEN 'People' THEN 'Team' ELSE 'Personnel charges' END"
                                + " WHERE name IN ('People', 'Salaries')"));
        return Stream.of("# Opex ($k)\n| | Q2 2026 |\n|-|-|\n| Personnel | {=2,326} |")
                .map(text -> test(text, text, gate));
    }

    @Test
    void aNoteSaysWhichNameALabelWasReadAs() throws IOException {
        Path file = Files.writeString(folder.resolve("memo.md"), "# Q2 2026\nEng opex was $2,326k.");

        assertThat(Books.tieOut(file).figures()).map(Figure::note).containsExactly("Read with 'eng' as Engineering.");
    }

    @Test
    void aNoteOnBasisPointsIsInBasisPoints() throws IOException {
        assertThat(notes("# Q2 2026\nGross margin rose 950 bps on last year."))
                .singleElement()
                .asString()
                .containsPattern("gives \\d+ basis points, so the claim is \\d+ basis points too high");
    }

    @Test
    void aNoteOnACostInBracketsSaysWhetherItIsOverstated() throws IOException {
        assertThat(notes("""
                # Q2 2026 ($k)
                | | Q2 2026 | Q1 2026 |
                |-|-|-|
                | Revenue | 7,108 | 6,377 |
                | Opex | (2,979) | (2,687) |
                """).get(2)).contains("overstates it by");
    }

    @Test
    @Timeout(20)
    void aLongItemAndALongSentenceAreReadQuickly() throws IOException {
        String words = "alpha beta gamma the delta ";
        String list = "- " + words.repeat(400) + "\n" + "  - Revenue was $7.11m\n".repeat(300);

        assertThat(notes("# Q2 2026\n" + list + "\n" + words.repeat(2_000) + "$5m."))
                .hasSize(301)
                .endsWith("Its sentence is too long to read.");
    }

    private List<String> notes(String memo) throws IOException {
        return Books.tieOut(Files.writeString(folder.resolve("memo.md"), memo)).figures().stream()
                .map(Figure::note)
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> aValueWithTheNameOfADimension() {
        Gate gate = Books.open(
                "closed_through: 2026-06-30",
                (registry, database) -> changed(
                        database,
                        Books.resource("books.yaml").replace("entities.name}", "entities.name, aliases: [store]}"),
                        "UPDATE lines SET department = 'Stores' WHERE department = 'Support'"));
        return Stream.of(
                        "# Q2 2026\nStore opex was {=$386k}.",
                        "# Q2 2026\nOpex in stores was {=$386k}.",
                        "# Opex by store ($k)\n| Store | Q2 2026 |\n|-|-|\n| Total | {=2,879} |")
                .map(text -> test(text, text, gate));
    }

    private Stream<DynamicTest> prose(String cases, Gate gate) {
        return Books.resource(cases)
                .lines()
                .skip(1)
                .map(line -> test(line, "# Board report, Q2 2026\n" + line.replace(" ¶ ", "\n\n"), gate));
    }

    @TestFactory
    Stream<DynamicTest> tables() {
        return Stream.of(Books.resource("table-cases.md").split("(?m)^--- "))
                .skip(1)
                .map(text -> text.split("\\R", 2))
                .map(parts -> test(parts[0], parts[1]));
    }

    @TestFactory
    Stream<DynamicTest> titles() {
        return Stream.of(
                        "# Board report, H1 2026\nRevenue rose {=72%}.",
                        "# Report of the Marketing chair, Q2 2026\nOpex was {=$2.88m}. It was {=$2.69m} in Q1.",
                        "# Report of the UK chair, Q2 2026\nRevenue was {=$2.41m}. It was {=34%} of group revenue.\n\n## Q\nRevenue was {!$7.11m}.\n\n## R\nRevenue was {=$2.41m}.")
                .map(text -> test(text, text));
    }

    @Test
    void aNoteNamesOnlyTheFiguresOwnUnknownWords() throws IOException {
        Path file =
                Files.writeString(folder.resolve("memo.md"), "# Q2 2026\nThe pipeline is $7m. NPS rose to 47 from 44.");

        assertThat(Books.tieOut(file).figures().get(2).note()).isEqualTo("The registry does not know 'nps'.");
    }

    @Test
    void aCorrectionSaysWhichWayTheClaimWent() throws IOException {
        Path file = Files.writeString(folder.resolve("memo.md"), "# Q2 2026\nRevenue fell 11.5% on Q1 to $7.21m.");

        assertThat(Books.tieOut(file).figures())
                .map(Figure::corrected)
                .containsExactly("down 11.5% should be up 11.5%", "$7.21m should be $7.11m");
    }

    @Test
    void aNoteSaysWhatWasAssumed() throws IOException {
        Path file = Files.writeString(folder.resolve("table.md"), """
                # Q2 2026 ($k)
                | | Actual | Budget | Variance |
                |-|-|-|-|
                | Opex | (2,879) | (2,965) | 86 |
                """);

        assertThat(Books.tieOut(file).figures())
                .map(Figure::note)
                .containsExactly(
                        "Read with costs as negatives.",
                        "Read with costs as negatives.",
                        "Read with a lower cost as positive.");
    }

    @Test
    void aParentAccountTakesInThePathsBeneathIt() throws IOException {
        Path file = Files.writeString(folder.resolve("table.md"), """
                # Opex, Q2 2026 ($k)
                | | Actual | Budget |
                |-|-|-|
                | People | 2,712 | 2,396 |
                """);
        Gate paths = Books.open("closed_through: 2026-06-30", (registry, database) -> withPaths(database));

        assertThat(TieOut.of(paths, List.of(file), TieOut.Options.standard()).figures())
                .map(figure -> figure.outcome().word())
                .containsExactly("ties", "differs");
    }

    private Gate withPaths(String database) {
        return changed(
                database,
                Books.resource("books.yaml").replace(", parent: parent_id", ""),
                "UPDATE accounts SET name = 'People:' || name WHERE parent_id = 4");
    }

    private Gate changed(String database, String registry, String updates) {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(updates);
            return Gate.open(Registry.load(Files.writeString(folder.resolve("changed.yaml"), registry)), database);
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private DynamicTest test(String name, String marked) {
        return test(name, marked, Books.GATE);
    }

    private DynamicTest test(String name, String marked, Gate gate) {
        return DynamicTest.dynamicTest(name, () -> {
            // The last figure keeps a text with none from being refused.
            String text = marked + "\n\n# Other\nWe have {?3} offices.";
            Path file = Files.writeString(
                    folder.resolve("case.md"), MARKED.matcher(text).replaceAll("$2"));
            List<Figure> figures =
                    TieOut.of(gate, List.of(file), TieOut.Options.standard()).figures();
            List<String> expected = MARKED.matcher(text)
                    .results()
                    .map(mark -> mark.group(2) + " " + OUTCOMES.get(mark.group(1)))
                    .toList();

            assertThat(figures.stream()
                            .map(figure ->
                                    figure.claimed() + " " + figure.outcome().word())
                            .toList())
                    .withFailMessage(() -> figures.stream()
                            .filter(figure -> figures.size() != expected.size()
                                    || !expected.get(figures.indexOf(figure))
                                            .endsWith(figure.outcome().word()))
                            .map(figure ->
                                    figure.claimed() + " " + figure.outcome().word() + ": "
                                            + (figure.held() == null
                                                    ? ""
                                                    : figure.held().meaning() + ". ") + figure.note())
                            .collect(Collectors.joining("\n", "Not as marked:\n", "")))
                    .isEqualTo(expected);
        });
    }
}
