package dev.tieout.review.chart;

import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/** An axis that names the periods themselves, as many as fit, counting back from the last. */
final class TimeAxis extends NumberAxis {
    private final transient NavigableMap<Double, String> names;

    TimeAxis(NavigableMap<Double, String> names) {
        this.names = names;
        double range = Math.max(1, names.lastKey() - names.firstKey());
        setRange(names.firstKey() - range * 0.02, names.lastKey() + range * 0.02);
    }

    /** 2025, Q2 2025, May 2025, or else the first day. */
    static String start(Period period) {
        Period month = TimeBucket.MONTH.around(period.start(), CalendarRules.standard());
        boolean nearlyAMonth =
                !period.end().isAfter(month.end()) && PeriodOverlap.share(month, period) >= PeriodOverlap.NEARLY_WHOLE;
        return DateTimeFormatter.ofPattern(
                        pattern(nearlyAMonth ? month : period).orElse("d MMM uuuu"), Locale.US)
                .format(period.start());
    }

    /** As {@link #start}, or else the first day and the last. */
    static String name(Period period) {
        DateTimeFormatter day = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.US);
        return pattern(period).isPresent() || period.start().equals(period.lastDay())
                ? start(period)
                : (YearMonth.from(period.start()).equals(YearMonth.from(period.lastDay()))
                                ? String.valueOf(period.start().getDayOfMonth())
                                : day.format(period.start()))
                        + " to " + day.format(period.lastDay());
    }

    private static Optional<String> pattern(Period period) {
        return Map.of(TimeBucket.YEAR, "uuuu", TimeBucket.QUARTER, "QQQ uuuu", TimeBucket.MONTH, "MMM uuuu")
                .entrySet()
                .stream()
                .filter(unit -> unit.getKey()
                        .around(period.start(), CalendarRules.standard())
                        .equals(period))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    @Override
    public List<NumberTick> refreshTicks(Graphics2D canvas, AxisState state, Rectangle2D area, RectangleEdge edge) {
        double widest = names.values().stream()
                .mapToDouble(name -> Style.width(name, getTickLabelFont()))
                .max()
                .orElse(0);
        double apart = (widest + 22) / area.getWidth() * getRange().getLength();
        double usual = (names.lastKey() - names.firstKey()) / Math.max(1, names.size() - 1);
        // Months differ in length, and the names must still fall at even steps.
        double step = Math.max(apart - usual / 2, (Math.ceil(apart / Math.max(usual, 1e-9)) - 0.5) * usual);
        List<NumberTick> ticks = new ArrayList<>();
        for (Map.Entry<Double, String> at = names.lastEntry();
                at != null;
                at = names.floorEntry(at.getKey() - Math.max(step, 1e-6))) {
            ticks.add(new NumberTick(at.getKey(), at.getValue(), TextAnchor.TOP_CENTER, TextAnchor.CENTER, 0));
        }
        return ticks;
    }
}
