package dev.tieout.runner.terminal;

import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Small phrases that several reports share. */
public final class Words {
    private Words() {}

    public static String number(long number) {
        return String.format(Locale.US, "%,d", number);
    }

    /** Such as "$1,204.10 too high (12.5%)". */
    public static String gap(Verdict.Gap gap, @Nullable Metric metric) {
        BigDecimal difference = gap.difference();
        if (difference.signum() == 0) {
            return "the same figure";
        }
        return Figures.format(difference.abs(), metric)
                + (difference.signum() > 0 ? " too high" : " too low")
                + gap.percent()
                        .map(share -> " (" + Figures.percent(share.abs()) + ")")
                        .orElse("");
    }

    static String day(LocalDate day) {
        return DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.ENGLISH).format(day);
    }
}
