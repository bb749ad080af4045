package dev.tieout.registry;

import static dev.tieout.registry.Registries.METRIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"no", "ON", "2025-11", "2025-11-03", "1e3", "007", "1.10", "12:30", "0x1F", "null", ".inf"})
    void textStaysAsTyped(String word) {
        Registry registry = load("""
                tables: {t: {status: {column: WORD, counted: [WORD]}}}
                metrics: [{name: WORD, aliases: [WORD], owner: WORD, definition: d, control_sql: SELECT 1}]
                """.replace("WORD", word));

        assertThat(registry.metric(word).owner()).isEqualTo(word);
        assertThat(registry.metric(word).aliases()).containsExactly(word);
        assertThat(registry.tables().get(0).status()).isEqualTo(new TableRules.Status(word, List.of(word)));
    }

    @Test
    void readsEveryOptionalKey() {
        Registry registry = load("""
                functions: [fx_rate]
                calendar:
                  fiscal_year_starts: July
                  fiscal_year_named_by: start
                  week_starts: Sunday
                  timezone: america/new_york
                  closed_through: 2026-05-31
                tables:
                  sales.lines:
                    key: [order_id, line]
                    status: {column: s, counted: ["ok ", ""]}
                    references: {shop_id: sales.shops.id}
                    currency: ccy
                    sensitive: email
                dimensions: {region: {column: sales.shops.region}}
                metrics:
                """ + METRIC + """
                  unit: EUR
                  trap: null
                  requires_status_filter: no
                  decimals: 0
                  tolerance_pct: 0.5%
                  dimensions: [Region]
                  volume: GMV
                  kind: balance
                  signed: {by: Finance, on: 2026-01-05, digest: 12e3}
                """);

        assertThat(registry.functions()).containsExactly("fx_rate");
        assertThat(registry.calendar())
                .isEqualTo(new CalendarRules(
                        Month.JULY, false, DayOfWeek.SUNDAY, ZoneId.of("America/New_York"), LocalDate.of(2026, 5, 31)));
        assertThat(registry.tables())
                .containsExactly(new TableRules(
                        "sales.lines",
                        null,
                        List.of("order_id", "line"),
                        null,
                        null,
                        new TableRules.Status("s", List.of("ok ", "")),
                        Map.of(),
                        Map.of(),
                        Map.of("shop_id", new ColumnName("sales.shops", "id")),
                        "ccy",
                        List.of("email"),
                        9));
        assertThat(registry.metrics())
                .containsExactly(new Metric(
                        "gmv",
                        List.of(),
                        "Finance",
                        "What was sold.",
                        "SELECT 1",
                        null,
                        "EUR",
                        false,
                        null,
                        null,
                        0,
                        new BigDecimal("0.5"),
                        List.of("region"),
                        "gmv",
                        Metric.Kind.BALANCE,
                        new Metric.Signature("Finance", LocalDate.of(2026, 1, 5), "12e3"),
                        17));
    }

    @Test
    void mergeKeysPassOnAllButTheSignature() {
        Registry registry = load("""
                - &base
                  name: a
                  owner: Finance
                  definition: d
                  control_sql: &sql SELECT 1
                  signed: {by: Finance, on: 2026-01-05, digest: abc}
                - name: b
                  <<: [{owner: Growth}, *base]
                  trap: *sql
                """);

        assertThat(registry.metric("b"))
                .extracting(Metric::owner, Metric::controlSql, Metric::trap, Metric::signed)
                .containsExactly("Growth", "SELECT 1", "SELECT 1", null);
    }

    @Test
    void aNameWinsOverAnAliasAndASharedAliasIsAmbiguous() {
        Registry registry =
                load(METRIC + "  aliases: [sales, net]\n" + METRIC.replace("gmv", "net") + "  aliases: [Sales]\n");

        assertThat(registry.metric("NET").name()).isEqualTo("net");
        assertThatThrownBy(() -> registry.metric("sales")).hasMessageContainingAll("ambiguous", "'gmv' and 'net'");
        assertThatThrownBy(() -> registry.metric("nett")).hasMessageContaining("no metric named 'nett'");
        assertThatThrownBy(() -> registry.metric("gvm")).hasMessageContaining("Did you mean 'gmv'");
        assertThatThrownBy(() -> Registry.empty().metric("gmv")).hasMessageContaining("no metrics at all");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT ':start', \":start\", `:start` -- :start",
                "SELECT 1 /* it's :end */",
                "SELECT 'it\u2019s', x::start, y::end_type",
                "SELECT $$ :start $$, E'\\' :start'",
                "SELECT a[1:n], {'k':v} WHERE t>=:start::date AND t<:end"
            })
    void colonsThatAreNoParameterAreLeftAlone(String sql) {
        assertThat(load(METRIC.replace("SELECT 1", "|\n    " + sql))
                        .metric("gmv")
                        .controlSql())
                .isEqualTo(sql);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsWhatWindowsSaves(String charset) throws IOException {
        String yaml = "---\n" + METRIC.replace("Finance", "Trésorerie") + "---\n";
        Path file =
                Files.write(folder.resolve("windows.yaml"), ("\uFEFF" + yaml.replace("\n", "\r\n")).getBytes(charset));

        assertThat(Registry.load(file).metrics()).isEqualTo(load(yaml).metrics());
    }

    @Test
    void anAccentIsTheSameInEitherEncoding() {
        Registry decomposed = load(METRIC.replace("gmv", "de\u0301bit"));

        assertThat(decomposed.metric("DÉBIT").owner()).isEqualTo("Finance");
        assertThat(decomposed.digest())
                .isEqualTo(load(METRIC.replace("gmv", "débit")).digest());
    }

    private Registry load(String yaml) {
        return Registries.load(folder, yaml);
    }
}
