package dev.tieout.runner.ingest.init;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the four commands of docs/books.md on the sample files, as they are and as other people would save them. */
class BooksPageTest {
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");
    private static final String NUMBER = "-?[\\d,]+(\\.\\d\\d)?";
    private static final String DAY = "(\\d\\d)/(\\d\\d)/(\\d{4})";
    private static final String MONTH = "([A-Z][a-z]{2}) 20(\\d\\d)";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"as they are", "in Germany", "in America", "as workbooks"})
    void aLedgerAndABudgetReachTheIncomeStatement(String saved) throws IOException {
        ExportFolder here = new ExportFolder(folder);
        List<String> commands = Files.readAllLines(Path.of("../docs/books.md")).stream()
                .filter(line -> line.startsWith("./tieout "))
                .toList();
        assertThat(commands).hasSize(4);
        List<JsonNode> results = new ArrayList<>();
        for (String command : commands) {
            List<String> words = new ArrayList<>(WORD.matcher(command)
                    .results()
                    .skip(1)
                    .map(word -> word.group(1) == null ? word.group(2) : word.group(1))
                    .toList());
            if (words.get(0).equals("load")) {
                words.addAll(save(Path.of("..", words.remove(1)), saved));
            }
            words.replaceAll(word -> word.equals("books.db") ? here.database() : word);
            results.add(here.run(words.toArray(String[]::new)));
        }
        assertThat(results.subList(0, 2))
                .allSatisfy(load -> assertThat(load.get("notes").toString())
                        .contains("rows agree")
                        .doesNotContain("not agree"));
        JsonNode answer = results.get(3);
        assertThat(answer.get("label").asText()).isEqualTo("VERIFIED");
        assertThat(answer.get("rows"))
                .filteredOn(row -> !row.get(0).asText().equals("gross_margin"))
                .map(row -> row.get(0).asText() + " " + row.get(1).asDouble() + " " + row.get(2))
                .containsExactly(
                        "revenue 63271.25 61500",
                        "cost_of_sales 19315.75 18000",
                        "gross_profit 43955.5 43500",
                        "operating_expenses 31650.0 32400",
                        "operating_profit 12305.5 11100");
        assertThat(here.run("metric", "cash", "--period", "2026-03")
                        .at("/rows/0/0")
                        .asDouble())
                .isEqualTo(51055.5);
    }

    /** Gives the file, and any flag that it needs. */
    private List<String> save(Path sample, String saved) throws IOException {
        List<CSVRecord> rows =
                CSVParser.parse(Files.readString(sample), CSVFormat.RFC4180).getRecords();
        Path file = folder.resolve(sample.getFileName());
        switch (saved) {
            case "in Germany" -> {
                write(
                        file,
                        rows,
                        ';',
                        "UTF-16",
                        cell -> cell.matches(NUMBER)
                                ? cell.replace('.', '_').replace(',', '.').replace('_', ',')
                                : cell.replaceFirst(DAY, "$1.$2.$3").replace("Mar 2026", "Mär 2026"));
                return List.of(file.toString(), "--encoding", "UTF-16");
            }
            case "in America" ->
                write(
                        file,
                        rows,
                        '\t',
                        "UTF-8",
                        cell -> cell.matches("-?[\\d,]+\\.\\d\\d")
                                ? cell.replaceFirst("[\\d,.]+", "\\$$0").replaceFirst("-(.*)", "($1)")
                                : cell.replaceFirst(DAY, "$2/$1/$3").replaceFirst(MONTH, "$1-$2"));
            case "as workbooks" -> writeWorkbook(file, rows);
            default -> Files.copy(sample, file);
        }
        return List.of(file.toString());
    }

    private static void write(
            Path file, List<CSVRecord> rows, char delimiter, String encoding, UnaryOperator<String> cell)
            throws IOException {
        try (CSVPrinter printer =
                CSVFormat.RFC4180.builder().setDelimiter(delimiter).get().print(file, Charset.forName(encoding))) {
            for (CSVRecord row : rows) {
                printer.printRecord(row.stream().map(cell));
            }
        }
    }

    private static void writeWorkbook(Path file, List<CSVRecord> rows) throws IOException {
        try (OutputStream bytes = Files.newOutputStream(file);
                Workbook book = new Workbook(bytes, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("Report");
            for (int row = 0; row < rows.size(); row++) {
                for (int column = 0; column < rows.get(row).size(); column++) {
                    String cell = rows.get(row).get(column);
                    if (cell.matches(NUMBER)) {
                        sheet.value(row, column, new BigDecimal(cell.replace(",", "")));
                    } else if (cell.matches(DAY)) {
                        sheet.value(row, column, LocalDate.parse(cell.replaceFirst(DAY, "$3-$2-$1")));
                        sheet.style(row, column).format("dd/mm/yyyy").set();
                    } else if (cell.matches(MONTH)) {
                        sheet.value(
                                row,
                                column,
                                YearMonth.parse(cell, DateTimeFormatter.ofPattern("MMM uuuu", Locale.US))
                                        .atDay(1));
                        sheet.style(row, column).format("mmm-yy").set();
                    } else if (!cell.isEmpty()) {
                        sheet.value(row, column, cell);
                    }
                }
            }
        }
    }
}
