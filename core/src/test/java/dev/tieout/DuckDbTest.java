package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only DuckDB does. */
class DuckDbTest {
    private static final Question ANY = Question.of("What is there?");

    @TempDir
    Path folder;

    private Path file(String name, String script) {
        TestEngine.execute("jdbc:duckdb:" + folder.resolve(name), script);
        return folder.resolve(name);
    }

    @Test
    void aMissingFileIsNeverCreated() {
        Path missing = folder.resolve("missing.duckdb");
        for (String database : List.of(missing.toString(), "jdbc:duckdb:" + missing, "jdbc:duckdb:")) {
            assertThatThrownBy(() -> Gate.open(Registry.empty(), database))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("DuckDB file that exists");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileIsKnownByItsContentAndReadAnewOnceReplaced() throws IOException {
        Path file = file("sales #1.db", "CREATE TABLE sales AS SELECT 10 AS amount");
        byte[] before = Files.readAllBytes(file);
        try (Gate gate = Gate.open(Registry.empty(), file.toString())) {
            assertThat(gate.dialect()).isEqualTo("DuckDB");
            assertThat(gate.check(ANY, "SELECT amount FROM sales").rows().values())
                    .hasToString("[[10]]");
            assertThat(file).hasBinaryContent(before);
            Files.move(
                    file("new.db", "CREATE TABLE sales AS SELECT 20 AS amount"),
                    file,
                    StandardCopyOption.REPLACE_EXISTING);
            assertThat(gate.check(ANY, "SELECT amount FROM sales").rows().values())
                    .hasToString("[[20]]");
        }
    }

    @Test
    void aFileThatIsCutShortIsBadInput() throws IOException {
        Path file = file("cut.duckdb", "CREATE TABLE sales AS SELECT 10 AS amount");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 5_000));
        assertThatThrownBy(() -> Gate.open(Registry.empty(), file.toString()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Give a whole DuckDB database");
    }

    @Test
    void aMacroIsNotTheBuiltInFunctionOfItsName() {
        Path file = file("macro.duckdb", "CREATE TABLE sales AS SELECT 10 AS amount;\nCREATE MACRO abs(x) AS x + 1");
        try (Gate gate = Gate.open(Registry.empty(), file.toString())) {
            assertThat(Fixture.codes(gate.check(ANY, "SELECT abs(amount) FROM sales")))
                    .containsExactly("read_only/function");
        }
    }

    @Test
    void evenAListedFunctionCannotReadAFile() throws IOException {
        Path csv = Files.writeString(folder.resolve("beside.csv"), "amount\n12345\n");
        Path file = file("closed.duckdb", "CREATE TABLE sales AS SELECT 10 AS amount");
        try (Gate gate = Gate.open(
                Fixture.registry(folder, "version: 1\nmetrics: []\nfunctions: [read_csv]"), file.toString())) {
            Verdict verdict = gate.check(ANY, "SELECT c.amount FROM sales, read_csv('" + csv + "') c");
            assertThat(verdict.label()).isEqualTo(Label.REJECTED);
            assertThat(verdict.feedback()).contains("Permission Error");
        }
    }
}
