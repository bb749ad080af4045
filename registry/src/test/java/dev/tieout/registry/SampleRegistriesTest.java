package dev.tieout.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SampleRegistriesTest {
    @Test
    void readsTheFullForm() {
        Registry registry = Registry.load(Path.of("src/test/resources/registry.yaml"));

        assertThat(registry.metrics()).hasSize(5);
        assertThat(registry.metric("aov").name()).isEqualTo("average_order_value");
        assertThat(registry.metric("GMV").controlSql())
                .startsWith("SELECT ROUND(SUM(net_amount), 2)")
                .endsWith(":end");
        TableRules orders = registry.tables().get(0);
        assertThat(orders.line()).isEqualTo(4);
        assertThat(orders.key()).containsExactly("order_line_id");
        assertThat(orders.status()).isEqualTo(new TableRules.Status("status", List.of("delivered")));
        assertThat(orders.repeated()).isEqualTo(Map.of("shipping_fee", "order"));
        assertThat(orders.references()).containsEntry("date_key", new ColumnName("dim_date", "date_key"));
        assertThat(registry.dimensions()).extracting(Dimension::name).containsExactly("category", "tier", "region");
        assertThat(registry.calendar()).isEqualTo(CalendarRules.standard());
    }

    @Test
    void readsABareListOfMetrics() {
        Registry registry = Registry.load(Path.of("src/test/resources/minimal-registry.yaml"));

        assertThat(registry.tables()).isEmpty();
        assertThat(registry.metric("order_count").requiresStatusFilter()).isTrue();
        assertThat(registry.metric("order_count").window())
                .isEqualTo(new Period(LocalDate.of(2025, 11, 1), LocalDate.of(2025, 12, 1)));
    }

    @Test
    void readsAdventureWorks() {
        Path file = Path.of("../../shared/adventureworks/registry.yaml");
        assumeTrue(Files.exists(file), "Skipped: " + file + " is absent");

        assertThat(Registry.load(file).metric("sales").volume()).isEqualTo("units");
        assertThat(Registry.load(file).metric("margin %").decimals()).isEqualTo(2);
    }
}
