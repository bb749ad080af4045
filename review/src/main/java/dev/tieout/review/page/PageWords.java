package dev.tieout.review.page;

import dev.tieout.Label;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How the pages say things. */
final class PageWords {
    private static final DateTimeFormatter MOMENT =
            DateTimeFormatter.ofPattern("d MMMM uuuu, HH:mm 'UTC'", Locale.US).withZone(ZoneOffset.UTC);

    private PageWords() {}

    static String moment(Instant moment) {
        return MOMENT.format(moment);
    }

    /** A constant or a check's name as plain words: "Not applicable", "Read only". */
    static String plain(String name) {
        return name.isEmpty()
                ? name
                : name.substring(0, 1).toUpperCase(Locale.ROOT)
                        + name.substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    static String meaning(Label label) {
        return switch (label) {
            case VERIFIED -> "Equals its control, and no check failed";
            case CHECKED -> "Passed, but no control vouches for it";
            case REJECTED -> "No query passed";
            case NEEDS_CLARIFICATION -> "The question has several readings";
            case NOT_IN_DATA -> "The warehouse cannot answer it";
        };
    }

    /** Such as "16.4% too high". Against a control of zero there is no percentage, so it gives the amount. */
    static String howFar(Verdict.Gap gap, @Nullable Metric metric) {
        String size = gap.percent()
                .map(percent -> Figures.percent(percent.abs()))
                .orElseGet(() -> Figures.format(gap.difference().abs(), metric));
        return size + (gap.difference().signum() > 0 ? " too high" : " too low");
    }
}
