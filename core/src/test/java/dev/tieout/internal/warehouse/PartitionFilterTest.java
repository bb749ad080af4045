package dev.tieout.internal.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionFilterTest {
    private static final String SQL =
            "SELECT 1 FROM \"lake\".\"shop\".\"sales\" t0, \"lake\".\"shop\".\"sales_tax\" t1";

    private final Engine trino = Engines.of("jdbc:trino://127.0.0.1:1/lake/shop", ZoneOffset.UTC);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Filter required on shop.sales for at least one partition column: day, region",
                "Filter required for shop.sales on at least one of the partition columns: day"
            })
    void onlyTheTableThatDemandsAFilterGetsOneAndOnlyOnce(String message) {
        SQLException demand = new SQLException("Query failed (#20261229_1): " + message);

        String filtered = trino.withPartitionFilter(SQL, demand).orElseThrow();

        assertThat(filtered)
                .startsWith("SELECT 1 FROM (SELECT * FROM \"lake\".\"shop\".\"sales\" WHERE ")
                .contains("\"day\"")
                .endsWith(") t0, \"lake\".\"shop\".\"sales_tax\" t1");
        assertThat(trino.withPartitionFilter(filtered, demand)).isEmpty();
    }

    @Test
    void anotherErrorStands() {
        assertThat(trino.withPartitionFilter(SQL, new SQLException("Division by zero")))
                .isEmpty();
    }
}
