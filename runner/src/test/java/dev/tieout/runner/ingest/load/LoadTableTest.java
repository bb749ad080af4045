package dev.tieout.runner.ingest.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadTableTest {
    private static final String[] APPEND = {"--if-exists", "append"};
    private static final String[] REPLACE = {"--if-exists", "replace"};
    private static final String ROWS = "SELECT quote(code) || quote(day) || quote(amount) FROM data";

    private LoadFolder here;
    private byte[] before;

    @BeforeEach
    void loadOneRow(@TempDir Path folder) throws IOException {
        here = new LoadFolder(folder);
        here.load("code,day,amount\n007,2024-01-31,5\n").succeeded();
        before = Files.readAllBytes(here.database());
    }

    @Test
    void leavesAnExistingTableAloneUnlessTold() throws IOException {
        here.load("a\nx\n", "--table", "DATA").assertRefused("already has a table", "--if-exists replace");
        assertUntouched();
    }

    @Test
    void appendsByNameAndInTheTablesTypes() throws Exception {
        here.load("Amount,CODE,day\n$2.50,420,13 Feb 2024\n", APPEND).succeeded();
        assertThat(here.load("code\n1\n", APPEND).succeeded()).contains("Column amount: not in the file");
        assertThat(here.query(ROWS)).isEqualTo("'007''2024-01-31'5 '420''2024-02-13'2.5 '1'NULLNULL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            code,day,amount/1,2024-02-01,0420 | '0420' is not a number
            code,day,amount/1,soon,1 | 'soon' is not a real date
            code,day,amont/1,2024-02-01,1 | has a column amont
            """)
    void appendsNothingThatDoesNotFit(String csv, String cause) throws IOException {
        here.load(csv.replace('/', '\n'), APPEND).assertRefused(cause);
        assertUntouched();
    }

    @Test
    void namesTheLineThatBreaksAConstraint() throws Exception {
        here.execute(
                "CREATE TABLE keyed (id INTEGER UNIQUE ON CONFLICT IGNORE, name TEXT)",
                "INSERT INTO keyed VALUES (3, 'c')");
        here.load("id,name\n1,a\n\n2,b\n3,e\n4,d\n", "--table", "keyed", "--if-exists", "append")
                .assertRefused("line 5", "UNIQUE");
        assertThat(here.query("SELECT id FROM keyed")).isEqualTo("3");
    }

    @Test
    void replacesATableAndKeepsItsViews() throws Exception {
        here.execute("CREATE VIEW sums AS SELECT SUM(amount) FROM data", "CREATE INDEX by_day ON data (day)");
        assertThat(here.load("amount\n8\n9\n", REPLACE).succeeded()).contains("index by_day");
        assertThat(here.query("SELECT * FROM sums")).isEqualTo("17");
        here.load("amount\n8\n", "--table", "sums", "--if-exists", "replace").assertRefused("a view");
    }

    @Test
    void replacesNothingWhenALateLineIsBadOrThereIsNone() throws IOException {
        here.load("a,b\n" + "x,1.5\n".repeat(20_000) + "y,oops\n", REPLACE).assertRefused("line 20002", "'oops'");
        here.load("a,b\n", REPLACE).assertRefused("no rows");
        assertUntouched();
    }

    @Test
    void takesAnyTableNameAsAName() throws Exception {
        here.load("a\nx\n", "--table", "t\"; DROP TABLE data; --").succeeded();
        assertThat(here.query("SELECT name FROM sqlite_schema WHERE type = 'table'"))
                .isEqualTo("data t\"; DROP TABLE data; --");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --db | jdbc:postgresql://localhost/books?password=secret | postgresql URL
            --db | books.duckdb | DuckDB
            --db | jdbc:sqlite::memory: | names no file
            --db | data.csv | not a SQLite database
            --db | nowhere/a.db | does not exist
            --table | sqlite_x | --table NAME
            --if-exists | update | fail, replace, append
            --encoding | klingon | windows-1252
            --delimiter | ;; | one character
            --skip-lines | 9-3 | no line or range
            --years-from | 50 | whole year
            --type | a=money | text, integer, decimal, date
            """)
    void refusesABadFlag(String flag, String value, String cause) throws IOException {
        LoadFolder.Result result = here.load("name,amount\nx,1\n", flag, value);
        result.assertRefused(cause);
        assertThat(result.err()).doesNotContain("secret");
        assertUntouched();
    }

    @Test
    void reportsInJson() throws IOException {
        JsonNode report = new ObjectMapper()
                .readTree(here.load("Sales ($)\n1.50\n", "--db", "jdbc:sqlite:b.db", "--json")
                        .succeeded());
        assertThat(report.get("rows").asInt()).isEqualTo(1);
        assertThat(report.get("action").asText()).isEqualTo("created");
        assertThat(report.get("columns"))
                .map(JsonNode::toString)
                .containsExactly("{\"name\":\"sales\",\"type\":\"decimal\",\"heading\":\"Sales ($)\"}");
        assertThat(here.folder().resolve("b.db")).exists();
    }

    @Test
    void drawsProgressOnOneLineAndErasesIt() {
        ByteArrayOutputStream terminal = new ByteArrayOutputStream();
        ProgressBar bar = new ProgressBar(new PrintStream(terminal));
        bar.reached(4096, 0.25);
        bar.erase();
        assertThat(terminal.toString(StandardCharsets.UTF_8)).matches("\\[#{4}-{12}] 25% 4,096 rows\r {33}\r");
    }

    private void assertUntouched() throws IOException {
        assertThat(here.database()).hasBinaryContent(before);
        assertThat(here.files()).containsExactly("data.csv", "data.db");
    }
}
