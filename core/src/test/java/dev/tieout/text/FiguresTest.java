package dev.tieout.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.internal.harness.Metrics;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            17045.3            | USD        |   | $17,045.30
            -17045.305         | USD        |   | -$17,045.31
            0                  | USD        |   | $0.00
            0.00004            | USD        |   | $0.00004
            0.00000000000064   | USD        |   | $0.00
            1E+3               | EUR        |   | €1,000.00
            1234.5             | JPY        |   | ¥1,235
            5                  | CHF        |   | CHF 5.00
            5                  | CAD        |   | CA$5.00
            1.23456            | GBP        | 4 | £1.2346
            12345678901234567.89 | USD      |   | $12,345,678,901,234,567.89
            12.5               | percent    |   | 12.5%
            -0.004             | percent    | 1 | -0.004%
            1204               | orders     |   | 1,204 orders
            1                  | orders     |   | 1 order
            1                  | deliveries |   | 1 delivery
            1                  | boxes      |   | 1 box
            2.5                | days       |   | 2.5 days
            161020.54999999987 |            |   | 161,020.55
            17045.3            |            |   | 17,045.30
            0.000012345678     |            |   | 0.00001235
            """)
    void writesAFigureWithItsUnit(BigDecimal value, String unit, Integer decimals, String expected) {
        assertThat(Figures.format(value, Metrics.of("m", unit, decimals, Metric.Kind.FLOW)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "year,2025",
        "order_id,2025",
        "CustomerID,2025",
        "date_key,2025",
        "paid,'2,025'",
        "orders_per_day,'2,025'",
        "sales_last_year,'2,025'"
    })
    void aNumberThatNamesSomethingHasNoSeparator(String column, String expected) {
        assertThat(Figures.inColumn(column, new BigDecimal(2025))).isEqualTo(expected);
    }

    @Test
    void whatIsNoNumberGetsNoUnit() {
        Metric orders = Metrics.of("m", "orders");
        assertThat(Figures.format(null, orders)).isEqualTo("(no value)");
        assertThat(Figures.format("003", orders)).isEqualTo("003");
        assertThat(Figures.inTable(new BigDecimal(1204), orders)).isEqualTo("1,204");
    }

    @Test
    void theMachinesLocaleChangesNothing() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("ar-EG"));
        try {
            assertThat(Figures.format(new BigDecimal("1234.5"), Metrics.of("m", "USD")))
                    .isEqualTo("$1,234.50");
        } finally {
            Locale.setDefault(before);
        }
    }
}
