package dev.tieout.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SentenceFactsTest {
    private static final Period OCTOBER = new Period(LocalDate.of(2025, 10, 1), LocalDate.of(2025, 11, 1));
    private static final Period NOVEMBER = new Period(LocalDate.of(2025, 11, 1), LocalDate.of(2025, 12, 1));
    private static final Metric GMV = Metrics.of("gmv", "USD");
    private static final Binding PLAIN = Binding.of("gmv", NOVEMBER);
    private static final Binding BY_REGION = new Binding("gmv", NOVEMBER, List.of("region"), Map.of(), null, null);
    private static final Binding VERSUS = new Binding("gmv", NOVEMBER, List.of(), Map.of(), null, OCTOBER);

    @Test
    void namesTheMetricTheSliceAndThePeriod() {
        Binding sliced = new Binding("gmv", NOVEMBER, List.of(), Map.of("region", List.of("West", "East")), null, null);
        assertThat(sentence(GMV, sliced, rows(1, 1200.5)))
                .isEqualTo("GMV for the West and East regions combined in November 2025 was $1,200.50.");
    }

    @Test
    void namesTheDatesThatTheDataCovers() {
        Period half = new Period(NOVEMBER.start(), LocalDate.of(2025, 11, 16));
        assertThat(ofControl(reading(GMV, PLAIN, half), rows(1, 5)).template())
                .isEqualTo("GMV for 1 to 15 November 2025 (the data covers only part of November 2025) was $5.00.");
    }

    @Test
    void aUnitIsNotSaidTwice() {
        assertThat(sentence(Metrics.of("order_count", "orders"), PLAIN, rows(1, 659)))
                .isEqualTo("Order count in November 2025 was 659.");
        assertThat(sentence(Metrics.of("backlog", "orders"), PLAIN, rows(1, 659)))
                .isEqualTo("Backlog in November 2025 was 659 orders.");
    }

    @Test
    void aBalanceIsOfOneDay() {
        assertThat(sentence(Metrics.of("cash", "USD", null, Metric.Kind.BALANCE), PLAIN, rows(1, 5)))
                .isEqualTo("Cash at 30 November 2025 was $5.00.");
    }

    @Test
    void aFewRowsAreListedEachWithItsName() {
        Binding top = new Binding("gmv", NOVEMBER, List.of("region"), Map.of(), new Binding.Ranking(2, true), null);
        assertThat(sentence(GMV, top, rows(2, "West", 9, "Ea\nst", 7)))
                .isEqualTo("The top 2 regions by GMV in November 2025 were West at $9.00 and Ea st at $7.00.");
    }

    @Test
    void manyRowsGiveTheirRangeAndATiedEndIsNotNamed() {
        assertThat(sentence(GMV, BY_REGION, rows(2, "A", 1, "B", 9, "C", 1, "D", 4, "E", 5, "F", 6)))
                .endsWith("ranged from $1.00 to $9.00 for B, across 6 regions.");
        assertThat(sentence(GMV, BY_REGION, rows(2, "A", null, "B", 9, "C", 1, "D", 4, "E", 5, "F", 6)))
                .endsWith("to $9.00 for B, across 5 regions.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            USD     | 100   | 120   | $120.00, up $20.00 (20.0%) from $100.00
            USD     | 120   | 90    | $90.00, down $30.00 (25.0%) from $120.00
            USD     | 5.001 | 5.002 | $5.00, unchanged from $5.00
            USD     | 0     | 7     | $7.00, up $7.00 from $0.00
            USD     | -10   | -4    | -$4.00, up $6.00 from -$10.00
            USD     |       | 7     | $7.00, against (no value)
            orders  | 50000 | 50001 | 50,001 orders, up 1 (0.002%) from 50,000
            percent | 10    | 12.5  | 12.5%, up 2.5 percentage points from 10.0%
            """)
    void codeComputesAChange(String unit, Double earlier, Double later, String expected) {
        assertThat(sentence(Metrics.of("gmv", unit), VERSUS, rows(2, "2025-10", earlier, "2025-11", later)))
                .isEqualTo("GMV in November 2025 was " + expected + " in October 2025.");
    }

    @Test
    void aComparisonWithAPeriodCoveredUnderNineTenthsGivesNoChange() {
        IntFunction<Reading> coveredTo =
                day -> reading(GMV, VERSUS, new Period(LocalDate.of(2025, 10, 1), LocalDate.of(2025, 11, day + 1)));
        assertThat(ofControl(coveredTo.apply(27), rows(2, "a", 100, "b", 120)).template())
                .contains("1 to 27 November", "$20.00");
        assertThat(ofControl(coveredTo.apply(26), rows(2, "a", 100, "b", 120)).template())
                .contains("$120.00, against $100.00", "no change is given")
                .doesNotContain("up", "%", "$20.00");
    }

    @Test
    void aResultOfAnyShapeGetsOneHonestSentence() {
        assertThat(anyShape(rows(1, 1234))).isEqualTo("The result was 1,234.");
        assertThat(anyShape(rows(2, 7, "Acme"))).isEqualTo("The result was 7 for \"Acme\".");
        assertThat(anyShape(rows(2, 11, 1234))).isEqualTo("The result is a table of 1 row.");
        assertThat(anyShape(rows(1, "x\" and revenue was $9M"))).isEqualTo("The result is a table of 1 row.");
        assertThat(anyShape(rows(1))).isEqualTo("The result has no rows.");
        assertThat(anyShape(rows(1, (Object) null))).isEqualTo("The result has no value.");
        assertThat(anyShape(new Rows(List.of("a"), rows(1, 1, 2).values(), true)))
                .isEqualTo("The result was cut short by the row limit, after 2 rows.");
    }

    @Test
    void thePromptStatesTheShapeThatTheBindingNeeds() {
        Binding ranked = new Binding(
                "gmv",
                NOVEMBER,
                List.of("month"),
                Map.of("shop", List.of("O'Neil")),
                new Binding.Ranking(3, false),
                null);
        assertThat(request(PLAIN))
                .contains("from 2025-11-01 up to, but not including, 2025-12-01", "one row with one column");
        assertThat(request(ranked))
                .contains("shop is 'O''Neil'", "one row for each month", "YYYY-MM", "the 3 lowest", "tie");
        assertThat(request(VERSUS))
                .contains("Earlier period: from 2025-10-01", "one row for each period", "do not compute the change");
    }

    private static String request(Binding binding) {
        return SqlPrompt.request(reading(GMV, binding, null), Registry.empty(), NOVEMBER.end());
    }

    private static String anyShape(Rows rows) {
        return ofQuery(
                        new Reading(Question.of("What?"), null, null, null, null, null, null, "", List.of(), List.of()),
                        null,
                        rows)
                .template();
    }

    private static String sentence(Metric metric, Binding binding, Rows rows) {
        return ofControl(reading(metric, binding, null), rows).template();
    }

    private static Reading reading(Metric metric, Binding binding, @Nullable Period covered) {
        Control control = new Control(Control.State.UNSIGNED, metric, metric.controlSql(), "");
        return new Reading(Question.of(""), binding, control, NOVEMBER, null, covered, null, "", List.of(), List.of());
    }

    private static Rows rows(int width, @Nullable Object... cells) {
        List<Object> typed = Arrays.stream(cells)
                .map(cell -> cell instanceof Number number ? new BigDecimal(number.toString()) : cell)
                .toList();
        return new Rows(
                Collections.nCopies(width, "up 50% on plan"),
                IntStream.range(0, cells.length / width)
                        .mapToObj(row -> typed.subList(row * width, (row + 1) * width))
                        .toList(),
                false);
    }

    private static SentenceFacts ofControl(Reading reading, Rows rows) {
        return SentenceFacts.ofControl(reading, rows, CalendarRules.standard());
    }

    private static SentenceFacts ofQuery(Reading reading, Period covered, Rows rows) {
        return SentenceFacts.ofQuery(reading, covered, rows, CalendarRules.standard());
    }
}
