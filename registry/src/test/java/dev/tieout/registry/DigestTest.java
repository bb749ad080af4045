package dev.tieout.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.registry.signing.Digests;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigestTest {
    private static final String YAML = """
            calendar: {fiscal_year_starts: 7, week_starts: monday, timezone: UTC, closed_through: 2026-05-31}
            functions: [fx]
            tables:
              Lines: {time: sold_at, status: {column: s, counted: [paid, sent]}, references: {shop_id: shops.id}}
              shops: {key: id, references: {town_id: towns.id}}
              towns: {grain: town, references: {main_shop: shops.id}}
              payments: {time: paid_at}
            dimensions:
              town: {column: towns.label}
              method: {column: payments.how}
            metrics:
              - name: gmv
                aliases: [sales, takings]
                owner: Finance
                definition: What was sold.
                unit: USD
                decimals: 2
                tolerance_pct: 0.5
                trap: Tax.
                control_sql: |
                  SELECT SUM(x) FROM lines
                  WHERE sold_at >= :start AND sold_at < :end
            """;
    private static final Map<String, String> VIEWS = Map.of("lines", "SELECT *\nFROM raw");

    @TempDir
    Path folder;

    /** Users' registries and transcripts hold such values. If this fails, mend the code and leave the values. */
    @Test
    void digestsAreTheSameInEveryRelease() {
        assertThat(List.of(ofMetric(YAML), ofRegistry(YAML)))
                .containsExactly(
                        "f3fa1484e3ab99f47de04d1152fd061d209c983b9732c22f7153e97002450ffa",
                        "2667848a54c0da69bbfbfa3bf8a39d39f6ac1b0d7d5ad34f5f4c03ffb71cbb22");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            name: gmv => name: gross
            [sales, takings] => [salest, akings]
            What was sold. => What was shipped.
            USD => EUR
            decimals: 2 => decimals: 0
            0.5 => 5
            trap: Tax. => kind: balance
            SUM(x) => SUM(y)
            [paid, sent] => [paid]
            time: sold_at => time: sent_at
            grain: town => grain: city
            towns.label => towns.code
            trap: Tax. => dimensions: []
            starts: 7 => starts: 4
            monday => sunday
            UTC => Europe/Paris
            """)
    void aChangeOfMeaningChangesBoth(String from, String to) {
        assertThat(ofMetric(YAML.replace(from, to))).isNotEqualTo(ofMetric(YAML));
        assertThat(ofRegistry(YAML.replace(from, to))).isNotEqualTo(ofRegistry(YAML));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            Finance => Growth
            Tax. => Freight.
            trap: Tax. => signed: {by: Finance, on: 2026-01-05, digest: a}
            paid_at => booked_at
            payments.how => payments.card
            2026-05-31 => 2026-06-30
            [fx] => [vat]
            """)
    void otherChangesLeaveTheMetricSigned(String from, String to) {
        assertThat(ofMetric(YAML.replace(from, to))).isEqualTo(ofMetric(YAML));
        assertThat(ofRegistry(YAML.replace(from, to))).isNotEqualTo(ofRegistry(YAML));
    }

    @Test
    void layoutChangesNeither() {
        String relaid = "# Board figures\n\n"
                + YAML.replace(
                                "{key: id, references: {town_id: towns.id}}",
                                "\n    references: {town_id: towns.id} # one town\n    key: [id]")
                        .replace("[sales, takings]", "['takings', \"sales\"]")
                        .replace("What was sold.", "|\n      What was\n      sold.")
                        .replace("0.5", "0.50")
                        .replace("week_starts: monday, timezone: UTC, ", "")
                        .strip()
                        .replace("\n", "\r\n");

        assertThat(ofMetric(relaid)).isEqualTo(ofMetric(YAML));
        assertThat(ofRegistry(relaid)).isEqualTo(ofRegistry(YAML));
    }

    @Test
    void theWindowCounts() {
        String fixed = Registries.METRIC + "  window: From 2025-11-01 to before 2025-12-01\n";

        assertThat(ofMetric(fixed))
                .isEqualTo(ofMetric(fixed.replace("From", "Since")))
                .isNotEqualTo(ofMetric(fixed.replace("12-01", "12-02")));
    }

    @Test
    void viewsCountAndTheSpellingOfTableNamesDoesNot() {
        Registry registry = Registries.load(folder, YAML);
        Metric metric = registry.metric("gmv");

        assertThat(Digests.ofMetric(registry, metric, List.of("main.LINES"), Map.of("LINES", "SELECT *\r\nFROM raw\n")))
                .isEqualTo(ofMetric(YAML));
        assertThat(Digests.ofMetric(registry, metric, List.of("lines"), Map.of("lines", "SELECT * FROM other")))
                .isNotEqualTo(ofMetric(YAML));
    }

    private String ofMetric(String yaml) {
        Registry registry = Registries.load(folder, yaml);
        return Digests.ofMetric(registry, registry.metrics().get(0), List.of("lines"), VIEWS);
    }

    private String ofRegistry(String yaml) {
        return Registries.load(folder, yaml).digest();
    }
}
