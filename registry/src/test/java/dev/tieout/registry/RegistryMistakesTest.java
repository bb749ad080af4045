package dev.tieout.registry;

import static dev.tieout.registry.Registries.METRIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("quick")
class RegistryMistakesTest {
    @TempDir
    Path folder;

    @Test
    void reportsEveryMistakeInTheOrderOfTheFile() {
        Path file = Registries.write(folder, """
                metrics:
                  - name: gmv
                    onwer: Finance
                    definition: d
                    control_sql: SELECT 1 WHERE t >= :start
                  - {name: GMV, owner: Finance, control_sql: SELECT 1}
                tables:
                  t: {entities: {order: id}, repeated: {fee: ordr}}
                """);

        assertThatThrownBy(() -> Registry.load(file)).hasMessage("""
                The registry has 5 mistakes:
                FILE:3: Unknown key 'onwer' in metric 'gmv'. Did you mean 'owner'?
                FILE:5: The control has :start but no :end. Use both, or neither.
                FILE:6: Duplicate metric 'GMV', first given on line 2. Rename or remove one.
                FILE:6: Missing key 'definition' in metric 'GMV'. Add it.
                FILE:8: Unknown entity 'ordr' for 'fee'. Did you mean 'order'?""".replace("FILE", file.toString()));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            owner: Growth => Duplicate key 'owner', first given on line 2
            aliases: sales, takings => must be a list
            aliases: [[sales]] => but it is a list
            unit: {code: USD} => but it is a map
            trap: !important never on lines => as a tag
            kind: balanse => Did you mean 'balance'?
            volume: gvm => Did you mean 'gmv'?
            dimensions: [region] => No dimension is declared
            decimals: 2.5 => a whole number from 0 to 18
            tolerance_pct: 100 => under 100
            tolerance_pct: -1 => from 0
            tolerance_pct: 0,5 => such as 0.5
            requires_status_filter: maybe => true or false
            window: November 2025 => it holds 0
            window: 2025-12-01 to 2025-11-01 => runs backwards
            window: 2025-11-01 to 2025-11-31 => November 2025 has 30 days
            signed: Finance => Its keys are by, on, digest
            signed: {by: Finance, on: 03/04/2026, digest: a} => YYYY-MM-DD
            signed: {by: Finance, on: 2026-04-03} => Missing key 'digest'
            signed: {by: Finance, Treasury, on: 2026-04-03, digest: a} => quote text that holds a comma
            "unit\\e": USD => 'unit<U+001B>'
            <<: text => merges a map
            trap: one: two => not valid YAML
            trap: *nowhere => undefined alias
            """)
    void namesAMistakeInAMetric(String line, String cause) {
        assertOneMistake(METRIC + "  " + line + "\n", 5, cause);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            version: one => must be the number 1
            tabels: {} => Did you mean 'tables'?
            tables: [t] => must be a map
            tables: {t: {}, T: {}} => Duplicate key 'T'
            tables: {t: {status: {column: s, counted: []}}} => no row would count
            tables: {t: {status: {column: s}}} => Missing key 'counted'
            tables: {t: {references: {a: b}}} => table.column
            dimensions: {d: {aliases: [e]}} => Missing key 'column' in dimension 'd'
            calendar: {fiscal_year_starts: 13} => from 1 to 12
            calendar: {week_starts: mon} => Did you mean 'monday'?
            calendar: {timezone: Europe/Londn} => Did you mean 'Europe/London'?
            calendar: {closed_through: 2026-02-30} => a real date
            """)
    void namesAMistakeInASection(String line, String cause) {
        assertOneMistake("metrics: []\n" + line + "\n", 2, cause);
    }

    @Test
    void checksTheControl() {
        assertOneMistake(control("SELECT 1 WHERE t < :end -- and :start"), 4, ":end but no :start");
        assertOneMistake(control("SELECT 1 WHERE t >= :start AND t < :end_date"), 4, "Did you mean ':end'?");
        assertOneMistake(control("SELECT :start, :end\n  window: 2025-11-01 2025-12-01"), 5, "Remove the window");
        assertOneMistake(control("SELECT 1 WHERE s = \u2018ok\u2019"), 4, "curly quote");
        assertOneMistake(control(""), 4, "it is empty");
    }

    @Test
    void refusesAControlThatYamlHasCutShort() {
        assertOneMistake(control(">\n    SELECT SUM(x) FROM t -- sold\n    WHERE s = 'ok'"), 4, "hides the SQL");
        assertOneMistake(control("SELECT SUM(x) FROM t -- sold\n    WHERE s = 'ok'"), 4, "hides the SQL");
        assertOneMistake(control("SELECT 1 WHERE shop = 'Store #1'"), 4, "never closed");
        assertThat(Registries.load(folder, control(">\n    SELECT 1\n    FROM t -- sold"))
                        .metric("gmv")
                        .controlSql())
                .isEqualTo("SELECT 1 FROM t -- sold");
    }

    @Test
    void namesAMistakeInTheWholeFile() {
        assertOneMistake("# nothing yet\n", 1, "is empty");
        assertOneMistake("name,owner\n", 1, "a list of metrics or a map");
        assertOneMistake("```yaml\n" + METRIC + "```\n", 1, "Markdown code fence");
        assertOneMistake("version:\u00A01\nmetrics: []\n", 2, "Line 1 has a no-break space");
        assertOneMistake("- {name: gmv, definition: What sold?, owner: Finance}\n", 1, "'?' needs quotes");
        assertOneMistake("version: 3\nlineage: {}\n", 1, "Upgrade Tieout");
        assertOneMistake(METRIC + "\tunit: USD\n", 5, "Use spaces");
        assertOneMistake(METRIC + "  unit: \u0007\n", 5, "U+0007");
        assertOneMistake(METRIC + "---\n" + METRIC, 6, "second YAML document");
    }

    @Test
    void refusesWhatIsPastALimit() {
        assertOneMistake("[".repeat(5000), 1, "limit of 30 levels");
        assertOneMistake("- &a {<<: *a}", 1, "inside its own anchor");
        String bomb = IntStream.range(1, 12)
                .mapToObj(i -> "&a" + i + " [" + ("*a" + (i - 1) + ",").repeat(9) + "]")
                .collect(Collectors.joining(", ", "[&a0 x, ", "]"));
        assertOneMistake(bomb, 1, "Use fewer aliases");
        assertThatThrownBy(() -> Registries.load(folder, "#\n".repeat(2_000_000)))
                .hasMessageContaining("limit of 3 MB");
    }

    @Test
    void namesAFileThatCannotBeRead() throws IOException {
        Path latin = Files.writeString(folder.resolve("latin.yaml"), "# é\n" + METRIC, StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> Registry.load(latin)).hasMessageContaining("Save it as UTF-8");
        assertThatThrownBy(() -> Registry.load(folder)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> Registry.load(folder.resolve("no.yaml")))
                .hasMessageContaining("no.yaml does not exist");
    }

    private static String control(String sql) {
        return METRIC.replace("SELECT 1", sql);
    }

    private void assertOneMistake(String yaml, int line, String cause) {
        assertThatThrownBy(() -> Registries.load(folder, yaml))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(folder.resolve("r.yaml") + ":" + line + ": ")
                .hasMessageContaining(cause);
    }
}
