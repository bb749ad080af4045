package dev.tieout.transcripts.internal.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Layout;
import dev.tieout.Rows;
import dev.tieout.transcripts.format.ResultDigest;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowComparisonTest {
    private static final int KEPT = 100;

    @ParameterizedTest
    @CsvSource({
        "161020.55, 161020.55000000002",
        "0, 0.00000000372",
        "0.3, 0.30000000000000004",
        "9747747930.12, 9747747930.120003",
        "12, 12.0"
    })
    void noiseIsNoDifference(String was, String now) {
        assertThat(compare(figure(was), figure(now))).isEmpty();
        assertThat(compare(longResult(was), longResult(now))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, 0.02", "161020.55, 161020.57", "9747747930123.45, 9747747930123.47", "-5.01, -4.99"})
    void twoCentsIsOneAtAnySizeAndAnywhere(String was, String now) {
        Move move = compare(figure(was), figure(now)).orElseThrow();
        assertThat(move.was()).isEqualTo(new BigDecimal(was));
        assertThat(move.now()).isEqualTo(new BigDecimal(now));
        assertThat(move.inWords()).endsWith("a gap of +0.02.");
        assertThat(compare(longResult(was), longResult(now)).orElseThrow().inWords())
                .contains("after its first 100 rows");
    }

    @Test
    void noiseThatTipsAFigureOverAPointOfRoundingIsNoDifference() {
        Rows was = longResult("10.00000005857864401");
        Rows now = longResult("10.00000005857864399");
        assertThat(ResultDigest.of(was)).isNotEqualTo(ResultDigest.of(now));
        assertThat(compare(was, now)).isEmpty();
    }

    @Test
    void sumsInAnotherOrderAreNoDifferenceInThousandsOfRows() {
        assertThat(compare(summed(false), summed(true))).isEmpty();
    }

    /** Amounts with many decimals, amounts that nearly cancel, and their ratios. */
    private static Rows summed(boolean backwards) {
        Random random = new Random(5);
        List<List<Object>> values = new ArrayList<>();
        for (int row = 0; row < 3_000; row++) {
            List<Double> amounts = new ArrayList<>();
            random.longs(20, 0, 1_000_000_000_000L).forEach(amount -> amounts.add(amount / 1e5));
            List<Double> cancelling = new ArrayList<>(List.of(random.nextInt(100) / 100.0));
            random.ints(5, 0, 10_000_000).forEach(cents -> cancelling.addAll(List.of(cents / 100.0, -cents / 100.0)));
            if (backwards) {
                Collections.reverse(amounts);
                Collections.reverse(cancelling);
            }
            double total = amounts.stream().reduce(0.0, Double::sum);
            double rest = cancelling.stream().reduce(0.0, Double::sum);
            values.add(List.of(
                    "m" + row, BigDecimal.valueOf(total), BigDecimal.valueOf(rest), BigDecimal.valueOf(total / 7e6)));
        }
        return new Rows(List.of("name", "total", "rest", "ratio"), values, false);
    }

    @Test
    void theOrderOfRowsDoesNotCount() {
        List<List<Object>> reversed = new ArrayList<>(longResult("1").values());
        Collections.reverse(reversed);
        assertThat(compare(longResult("1"), rows(reversed))).isEmpty();
    }

    @Test
    void namesTheRowThatMovedMost() {
        Rows was = rows(List.of(row("East", "10"), row("North", "5"), row("West", "2000.50")));
        Rows now = rows(List.of(row("West", "1990.50"), row("North", "5"), row("East", "11")));
        assertThat(compare(was, now).orElseThrow().inWords())
                .isEqualTo(
                        "figure for (West) was 2,000.50 and is now 1,990.50, a gap of -10. 2 of the recorded rows changed, this one most. Then +1 for (East).");
    }

    @Test
    void tellsOfAFormulasOwnFigureBeforeItsInputs() {
        Rows was = profit("900", "400");

        assertThat(RowComparison.of(was, ResultDigest.of(was), profit("950", "440"))
                        .orElseThrow()
                        .inWords())
                .isEqualTo("figure was 500 and is now 510, a gap of +10.");
        assertThat(RowComparison.of(was, ResultDigest.of(was), profit("950", "450")))
                .isPresent();
    }

    private static Rows profit(String revenue, String costs) {
        BigDecimal in = new BigDecimal(revenue);
        BigDecimal out = new BigDecimal(costs);
        Layout layout = new Layout(
                Stream.of(Layout.Role.INPUT, Layout.Role.INPUT, Layout.Role.FIGURE)
                        .map(role -> new Layout.Column("", role, null))
                        .toList(),
                List.of(new Layout.Line(0, false, new Layout.Unit("USD", 2))));
        return new Rows(
                List.of("revenue", "costs", "profit"), List.of(List.of(in, out, in.subtract(out))), false, layout);
    }

    @Test
    void seesRowsThatCameWentOrChangedTheirLabel() {
        Rows one = rows(List.of(row("East", "10")));
        Rows twice = rows(List.of(row("East", "10"), row("East", "10")));
        assertThat(compare(one, twice).orElseThrow().inWords()).isEqualTo("result had 1 row and now has 2 rows.");
        assertThat(compare(twice, one).orElseThrow().inWords()).isEqualTo("result had 2 rows and now has 1 row.");
        assertThat(compare(one, rows(List.of(row("West", "10")))).orElseThrow().inWords())
                .isEqualTo("row (East, 10) is now (West, 10).");
        assertThat(compare(one, rows(List.of(Arrays.asList("East", null))))).isPresent();
        assertThat(compare(one, figure("10")).orElseThrow().inWords())
                .isEqualTo("result had 2 columns and now has 1 column.");
    }

    private static Optional<Move> compare(Rows was, Rows now) {
        Rows kept = new Rows(was.columns(), was.values().stream().limit(KEPT).toList(), false);
        return RowComparison.of(kept, ResultDigest.of(was), now);
    }

    private static Rows figure(String figure) {
        return new Rows(List.of("total"), List.of(List.of(new BigDecimal(figure))), false);
    }

    /** The figure is in a row that a transcript does not keep. */
    private static Rows longResult(String last) {
        return rows(IntStream.rangeClosed(0, 150)
                .mapToObj(index -> row("m" + index, index == 150 ? last : "7.25"))
                .toList());
    }

    private static List<Object> row(String label, String figure) {
        return List.of(label, new BigDecimal(figure));
    }

    private static Rows rows(List<List<Object>> values) {
        return new Rows(List.of("name", "total"), values, false);
    }
}
