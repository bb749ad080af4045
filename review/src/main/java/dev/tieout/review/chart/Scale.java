package dev.tieout.review.chart;

import dev.tieout.Layout;
import dev.tieout.text.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;

/** An axis of a few round figures, in the metric's unit: $1.5M, 40K, 12%. */
final class Scale {
    private static final List<String> THOUSANDS = List.of("", "K", "M", "B", "T");
    private static final int STEPS = 5;
    private static final Pattern NUMBER = Pattern.compile("\\d[\\d,]*(?:\\.\\d+)?");
    static final int DIGITS = 3;

    private Scale() {}

    /** From zero, unless the figures lie so close together that they would make a flat line. */
    static NumberAxis of(DoubleSummaryStatistics figures, Layout.Unit unit, Style style) {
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
                BigDecimal tick = BigDecimal.valueOf(value).setScale(9, RoundingMode.HALF_UP);
                return shortened(
                        Figures.cell(tick.signum() < 0 ? BigDecimal.ONE.negate() : BigDecimal.ONE, unit),
                        tick.abs(),
                        7);
            }
        });
        return axis;
    }

    /** A written figure in its short form, with the same sign and unit: -€25,156,299.81 is -€25.2M. */
    static String shortened(String figure, int digits) {
        Matcher number = NUMBER.matcher(figure);
        BigDecimal size = number.find() ? new BigDecimal(number.group().replace(",", "")) : BigDecimal.ZERO;
        return size.doubleValue() < 1000 ? figure : shortened(figure, size, digits);
    }

    private static String shortened(String figure, BigDecimal size, int digits) {
        BigDecimal rounded = size.round(new MathContext(digits));
        int thousands = Math.max(0, Math.min((rounded.precision() - rounded.scale() - 1) / 3, THOUSANDS.size() - 1));
        String number =
                rounded.movePointLeft(3 * thousands).stripTrailingZeros().toPlainString();
        return NUMBER.matcher(figure).replaceFirst(number + THOUSANDS.get(thousands));
    }

    /** The room that the axis's figures take. */
    static double room(NumberAxis axis, Style style) {
        NumberTickUnit unit = axis.getTickUnit();
        return DoubleStream.iterate(
                                Math.ceil(axis.getLowerBound() / unit.getSize()) * unit.getSize(),
                                tick -> tick <= axis.getUpperBound(),
                                tick -> tick + unit.getSize())
                        .map(tick -> Style.width(unit.valueToString(tick), style.text))
                        .max()
                        .orElse(0)
                + 12;
    }
}
