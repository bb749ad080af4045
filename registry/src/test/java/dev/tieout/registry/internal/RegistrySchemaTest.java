package dev.tieout.registry.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The JSON Schema and the reader know the same keys, and accept and refuse the same files. */
@Tag("quick")
class RegistrySchemaTest {
    private static final YAMLMapper YAML = new YAMLMapper();
    private static JsonNode definition;
    private static Schema schema;
    private static String ledger;

    @BeforeAll
    static void load() throws IOException {
        definition =
                YAML.readTree(RegistryReader.class.getResourceAsStream("/dev/tieout/registry/registry.schema.json"));
        schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(definition);
        ledger = Files.readString(Path.of("src/test/resources/ledger-registry.yaml"));
    }

    @Test
    void bothKnowTheSameKeys() {
        Map<String, List<String>> keys = Map.of(
                "registry", RegistryReader.KEYS,
                "dimension", RegistryReader.DIMENSION_KEYS,
                "metric", MetricListReader.KEYS,
                "signed", MetricListReader.SIGNED_KEYS,
                "table", TableReader.KEYS,
                "status", TableReader.STATUS_KEYS,
                "valid", TableReader.VALID_KEYS,
                "calendar", CalendarReader.KEYS,
                "statement", StatementReader.KEYS,
                "tie", TieReader.KEYS);
        keys.forEach((section, known) -> assertThat(
                        definition.at("/$defs/" + section + "/properties").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(known));
    }

    @ParameterizedTest
    @ValueSource(strings = {"registry.yaml", "minimal-registry.yaml", "ledger-registry.yaml"})
    void bothAcceptASample(String name) throws IOException {
        assertAccepted(Files.readString(Path.of("src/test/resources", name)));
    }

    private static void assertAccepted(String yaml) throws IOException {
        assertThat(RegistryReader.read(yaml, "r.yaml").metrics()).isNotEmpty();
        assertThat(schema.validate(YAML.readTree(yaml))).isEmpty();
    }

    private static String edited(String from, String to) {
        assertThat(ledger).contains(from);
        return ledger.replace(from, to);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            aliases: [staff] => aliases: staff
            aliases: [staff] => aliases:
            aliases: [staff] => tolerance_pct: 0.5%
            aliases: [staff] => signed: {by: CFO, on: 2026-07-01, digest: ab, definitions: cd, ssh: ef}
            {grain: employee} => null
            before: valid_to => through: valid_to
            {closed_through: 2026-06-30} => {weeks: 4-4-5, fiscal_year_starts: February, week_starts: sunday}
            {grain: line, => {references: {"currency, month": [fx_rates.currency, fx_rates.month]},
            """)
    void bothAccept(String from, String to) throws IOException {
        assertAccepted(edited(from, to));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            version: 2 => version: 3 => Upgrade Tieout
            better: lower => better: less => Unknown value 'less'
            better: lower => beter: lower => Did you mean 'better'?
            better: lower => formula: revenue => not both
            , formula: revenue / headcount => `` => Missing key 'control_sql'
            time_grain: month => time_grain: week => Unknown value 'week'
            time: month_end => currency: c => needs 'time'
            before: valid_to => before: valid_to, through: valid_to => both 'before' and 'through'
            , before: valid_to => `` => Missing key 'before'
            [billings, revenue] => [billings] => two different metrics
            [billings, revenue] => [revenue, revenue] => two different metrics
            equal: [billings, revenue] => guards: revenue => either 'equal'
            lines: [revenue, cost_of_sales, gross_profit, gross_margin, operating_expenses, operating_profit] => lines: [] => 'lines' is empty
            column: accounts.name => column: name => table.column
            {closed_through: 2026-06-30} => {weeks: 4-4-4} => Unknown pattern
            counted: [posted] => counted: [] => no row would count
            """)
    void bothRefuse(String from, String to, String message) throws IOException {
        String yaml = edited(from, to);
        assertThatThrownBy(() -> RegistryReader.read(yaml, "r.yaml"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
        assertThat(schema.validate(YAML.readTree(yaml))).isNotEmpty();
    }
}
