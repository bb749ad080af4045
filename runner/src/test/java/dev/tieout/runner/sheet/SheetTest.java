package dev.tieout.runner.sheet;

import static dev.tieout.runner.sheet.Workbooks.number;
import static dev.tieout.runner.sheet.Workbooks.row;
import static dev.tieout.runner.sheet.Workbooks.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.documents.sheet.Lines;
import dev.tieout.documents.sheet.Row;
import dev.tieout.documents.sheet.Sheet;
import dev.tieout.documents.sheet.SheetOptions;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,kind,amount\nCafé Nord,a,5\nDune,b,7",
                "\ufeff\"name\",kind,amount\r\nCafe\u0301\u00a0Nord,a,5\r\nDune,b,7\r\n\r\n",
                "name;kind;amount\rCafé Nord;a;5\r  \rDune;b;7\r;;\r",
                "name\tkind\tamount\t\nCafé Nord\ta\t5\t\nDune\tb\t7\t\n",
                "sep=|\nname|kind|amount\nCafé Nord|a|5\nDune|b|7\n",
                "name , kind, amount\n \"Café Nord\" , a, 5\nDune, b, 7\n",
                "Sales, by name\n\nname;kind;amount\nCafé Nord;a;5\nDune;b;7\n",
                "Report,Sales\nRun on,2024-01-31\nBy,Finance\nPages,1\n\nname,kind,amount\nCafé Nord,a,5\nDune,b,7\n",
                "Who,,What\nname,kind,amount\nCafé Nord,a,5\nname,kind,amount\nDune,b,7\n"
            })
    void readsOneTableHoweverItWasSaved(String csv) throws IOException {
        assertThat(read(csv(csv)))
                .map(row -> row.replaceFirst("\\|$", ""))
                .containsExactly("name|kind|amount", "Café Nord|a|5", "Dune|b|7");
    }

    @Test
    void takesNoDecimalCommaForADelimiter() throws IOException {
        assertThat(read(csv("name;net, EUR\na;1,5\nb;2,5\n"))).containsExactly("name|net, EUR", "a|1,5", "b|2,5");
    }

    @Test
    void takesYearsAndAnEmptyCornerAsHeadings() throws IOException {
        assertThat(read(csv(",2023,2024\nRent,5,6\n"))).containsExactly("|2023|2024", "Rent|5|6");
    }

    @Test
    void countsLinesAsAnEditorDoes() throws IOException {
        try (Sheet sheet = Sheet.open(csv("Title\n\na,b\n\"x\ny\",1\n\nz,2"), SheetOptions.standard())) {
            assertThat(sheet.next().line()).isEqualTo(4);
            assertThat(sheet.next().line()).isEqualTo(7);
            assertThat(sheet.notes()).singleElement().asString().contains("line 3", "--header-line");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b/x,1/y,1,200/z,3 | line 3 | has 3 fields
            a,b/x,1,200 | line 2 | has 3 fields
            a,b,c/x,1,/Birch, Ltd,2,/z,3, | line 3 | has 4 fields
            a,b,c/x,1,2/y,1,2/z,3 | line 4 | --pad-rows
            a,b/x,1/"y,2/z,3 | line 3 | not closed
            x,1.5/y,2.5 | line 1 | --header-line 0
            Report,Sales//name,amount/x,1 | line 3 | --header-line 3
            // | is empty | Export it again
            """)
    void namesWhatIsWrong(String csv, String where, String what) throws IOException {
        Path file = csv(csv.replace('/', '\n'));
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(where, what);
    }

    @Test
    void followsTheFlags() throws IOException {
        SheetOptions options = new SheetOptions(StandardCharsets.UTF_8, ':', null, 2, Lines.parse("3,6-"), true);
        assertThat(read(csv("p:q\na:b\nkg:m\nx\ny:2\nend\nof it"), options)).containsExactly("a|b", "x|", "y|2");
    }

    @Test
    void namesTheLineThatIsInAnotherEncoding() throws IOException {
        Charset windows = Charset.forName("windows-1252");
        Path file = Files.writeString(folder.resolve("a.csv"), "a,b\n" + "x,1\n".repeat(30_000) + "Café,2\n", windows);
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("line 30002", "--encoding");
        assertThat(read(file, new SheetOptions(windows, null, null, null, Lines.NONE, false)))
                .endsWith("Café|2");
    }

    @Test
    void readsGzipAndNoticesWhenItIsCutShort() throws IOException {
        Path file = folder.resolve("a.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write("a,b\nx,1\n".getBytes(StandardCharsets.UTF_8));
        }
        assertThat(read(file)).containsExactly("a|b", "x|1");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 5));
        assertThatThrownBy(() -> read(file)).hasMessageContaining("cut short");
    }

    @Test
    void stopsAtAQuoteThatSwallowsTheFile() throws IOException {
        Path file = csv("a,b\nx,1\n\"y,2\n" + "z,3\n".repeat(1_100_000));
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("line 3", "4,000,000");
    }

    @Test
    void readsAWorkbooksCellsByTheirFormats() throws IOException {
        Path file = new Workbooks()
                .sheet("Blank")
                .sheet(
                        "Sales",
                        row(1, text("Sales")),
                        row(3, text("a"), text("b"), text("c"), text("d"), text("e"), text("f")),
                        row(
                                4,
                                number("45322", Workbooks.DATE),
                                number("45322.35138888889", Workbooks.DATE_AND_TIME),
                                number("420", Workbooks.FIVE_DIGITS),
                                number("0.30000000000000004", Workbooks.MONEY),
                                number("0.5", Workbooks.TIME),
                                "<c><f>1+1</f><v>2</v></c>"))
                .save(folder.resolve("a.xlsx"));
        assertThat(read(file)).containsExactly("a|b|c|d|e|f", "2024-01-31|2024-01-31 08:26:00|00420|0.3|12:00:00|2");
    }

    @Test
    void countsDaysFrom1904WhereTheWorkbookDoes() throws IOException {
        Workbooks book =
                new Workbooks().from1904().sheet("S", row(1, text("a")), row(2, number("43860", Workbooks.DATE)));
        assertThat(read(book.save(folder.resolve("a.xlsx")))).containsExactly("a", "2024-01-31");
    }

    @Test
    void passesOverAPageOfNotesAndSaysSo() throws IOException {
        Path file = new Workbooks()
                .sheet("Read me", row(1, text("Prepared by Finance")), row(2, text("In dollars")))
                .sheet("Sales", row(1, text("a"), text("b")), row(2, text("x"), number("1", 0)))
                .save(folder.resolve("a.xlsx"));
        try (Sheet sheet = Sheet.open(file, SheetOptions.standard())) {
            assertThat(sheet.headings()).containsExactly("a", "b");
            assertThat(sheet.notes()).singleElement().asString().contains("'Sales'", "--sheet");
        }
    }

    @Test
    void takesAHeaderThatLeavesAColumnUnnamed() throws IOException {
        assertThat(read(csv("a,b,,d\nw,x,y,1\nw,x,y,2\nw,x,y,3\n"))).startsWith("a|b||d", "w|x|y|1");
    }

    @Test
    void trimsPaddingAndNothingElse() throws IOException {
        assertThat(read(csv("a,b\nx\0\0,\033[0m\n"))).endsWith("x|\033[0m");
    }

    @Test
    void asksWhichSheet() throws IOException {
        Path file = new Workbooks()
                .sheet("Q1", row(1, text("a")))
                .sheet("Q2", row(1, text("b")))
                .save(folder.resolve("a.xlsx"));
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("--sheet", "'Q1', 'Q2'");
        assertThat(read(file, new SheetOptions(StandardCharsets.UTF_8, null, "q2", null, Lines.NONE, false)))
                .containsExactly("b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<c><f>1+1</f></c>", "<c><f>1+1</f><v/></c>"})
    void refusesAFormulaThatWasNeverCalculated(String cell) throws IOException {
        Path file = new Workbooks().sheet("S", row(1, text("a")), row(2, cell)).save(folder.resolve("a.xlsx"));
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("row 2", "A2", "no saved result");
    }

    @Test
    void refusesADamagedWorkbook() throws IOException {
        Path file = new Workbooks().sheet("S", row(1, text("a"))).save(folder.resolve("a.xlsx"));
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 200));
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("damaged");
    }

    private Path csv(String text) throws IOException {
        return Files.writeString(folder.resolve("a.csv"), text);
    }

    private static List<String> read(Path file) {
        return read(file, SheetOptions.standard());
    }

    private static List<String> read(Path file, SheetOptions options) {
        try (Sheet sheet = Sheet.open(file, options)) {
            List<String> rows = new ArrayList<>(List.of(String.join("|", sheet.headings())));
            for (Row row = sheet.next(); row != null; row = sheet.next()) {
                rows.add(IntStream.range(0, sheet.headings().size())
                        .mapToObj(row::cell)
                        .collect(Collectors.joining("|")));
            }
            return rows;
        }
    }
}
