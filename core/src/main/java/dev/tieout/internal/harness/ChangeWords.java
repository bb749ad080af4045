package dev.tieout.internal.harness;

import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** Words the second half of a comparison. */
final class ChangeWords {
    private ChangeWords() {}

    static String inWords(
            @Nullable Object earlier, @Nullable Object later, String earlierDates, Metric metric, boolean comparable) {
        String base = Figures.inTable(earlier, metric) + " " + earlierDates;
        if (!comparable) {
            return "against " + base + " (no change is given, since the periods are not both whole)";
        }
        if (!(earlier instanceof BigDecimal from) || !(later instanceof BigDecimal to)) {
            return "against " + base;
        }
        BigDecimal shownFrom = Figures.shown(from, metric);
        BigDecimal difference = Figures.shown(to, metric).subtract(shownFrom);
        if (difference.signum() == 0) {
            return "unchanged from " + base;
        }
        return (difference.signum() > 0 ? "up " : "down ") + size(difference.abs(), shownFrom, metric) + " from "
                + base;
    }

    private static String size(BigDecimal difference, BigDecimal from, Metric metric) {
        String amount = Figures.inTable(difference, metric);
        if (Figures.isPercent(metric)) {
            return amount.replace("%", amount.equals("1%") ? " percentage point" : " percentage points");
        }
        // A percentage of nothing, or of a loss, has no meaning.
        return from.signum() <= 0
                ? amount
                : amount + " (" + Figures.percent(difference.movePointRight(2).divide(from, MathContext.DECIMAL64))
                        + ")";
    }
}
