package dev.tieout.review.chart;

import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jspecify.annotations.Nullable;

/** An axis of a few round figures, in the metric's unit: $1.5M, 40K, 12%. */
final class Scale {
    private static final List<String> THOUSANDS = List.of("", "K", "M", "B", "T");
    private static final int STEPS = 5;

    private Scale() {}

    /** From zero, unless the figures lie so close together that they would make a flat line. */
    static NumberAxis of(DoubleSummaryStatistics figures, @Nullable Metric metric, Style style) {
        double low = figures.getMin() > 0 && figures.getMin() < 0.7 * figures.getMax() ? 0 : figures.getMin();
        double high = figures.getMax();
        double range = Math.max(high - low, Math.abs(high) * 0.01);
        range = range == 0 ? 1 : range;
        double power = Math.pow(10, Math.floor(Math.log10(range / STEPS)));
        double least = range / STEPS / power;
        double step = power * (least <= 1 ? 1 : least <= 2 ? 2 : least <= 5 ? 5 : 10);
        NumberAxis axis = style.quiet(new NumberAxis());
        axis.setRange(low - range * 0.07, low + range * 1.08);
        axis.setTickUnit(new NumberTickUnit(step) {
            @Override
            public String valueToString(double value) {
                return compact(value, metric);
            }
        });
        return axis;
    }

    static String compact(double value, @Nullable Metric metric) {
        BigDecimal size = BigDecimal.valueOf(Math.abs(value))
                .setScale(9, RoundingMode.HALF_UP)
                .round(new MathContext(7));
        int thousands = Math.max(0, Math.min((size.precision() - size.scale() - 1) / 3, THOUSANDS.size() - 1));
        String digits = size.movePointLeft(3 * thousands).stripTrailingZeros().toPlainString();
        String inUnit =
                Figures.inTable(BigDecimal.ONE, metric).replaceFirst("1(?:\\.0+)?", digits + THOUSANDS.get(thousands));
        return (value < 0 && size.signum() != 0 ? "-" : "") + inUnit;
    }
}
