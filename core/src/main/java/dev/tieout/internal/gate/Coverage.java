package dev.tieout.internal.gate;

import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a reader must know about how far the data and the closed books cover the periods asked about. */
public record Coverage(List<String> caveats) {
    /** The share of a period that the data must cover for it to be compared with another. */
    public static final double NEARLY_WHOLE = 0.9;

    /** @param tables those that a control measures, of which one may end before another */
    static Coverage of(List<Period> periods, @Nullable Period span, List<Timeline> tables, CalendarRules calendar) {
        List<String> caveats = new ArrayList<>();
        for (Period period : periods) {
            if (span != null && isOutside(period, span)) {
                caveats.add(outside(period, span));
            }
            part(period, span)
                    .ifPresent(part ->
                            caveats.add("Of " + period.inWords() + ", the data covers only " + part.inWords() + "."));
            for (Timeline table : tables) {
                Period own = table.span().orElseThrow();
                if (share(period, own) < share(period, span)) {
                    caveats.add("Of the tables behind this figure, "
                            + table.filterColumn().table().name() + " has rows only for " + own.inWords() + ".");
                }
            }
        }
        LocalDate closed = calendar.closedThrough();
        if (closed != null
                && periods.stream().anyMatch(period -> period.lastDay().isAfter(closed))) {
            caveats.add("The figure is provisional: the books are closed only through "
                    + new Period(closed, closed.plusDays(1)).inWords() + ".");
        }
        return new Coverage(caveats);
    }

    /** From the first day of any of the tables to the last. */
    static Optional<Period> span(List<Timeline> tables) {
        return tables.stream().flatMap(table -> table.span().stream()).reduce(Coverage::hull);
    }

    boolean isProvisional() {
        return !caveats.isEmpty();
    }

    public static boolean isOutside(Period period, Period span) {
        return !period.start().isBefore(span.end()) || !span.start().isBefore(period.end());
    }

    /** The part of a period that the data covers, where that is some of it and not all. */
    public static Optional<Period> part(Period period, @Nullable Period span) {
        if (span == null || isOutside(period, span)) {
            return Optional.empty();
        }
        Period part = new Period(
                Collections.max(List.of(period.start(), span.start())),
                Collections.min(List.of(period.end(), span.end())));
        return part.equals(period) ? Optional.empty() : Optional.of(part);
    }

    /** The share of a period's days that lie within the data's span; all of them where that is not known. */
    public static double share(Period period, @Nullable Period span) {
        if (span != null && isOutside(period, span)) {
            return 0;
        }
        Period part = part(period, span).orElse(period);
        return (double) ChronoUnit.DAYS.between(part.start(), part.end())
                / ChronoUnit.DAYS.between(period.start(), period.end());
    }

    /** From the start of the earlier period to the end of the later. */
    static Period hull(Period one, Period other) {
        return new Period(
                Collections.min(List.of(one.start(), other.start())), Collections.max(List.of(one.end(), other.end())));
    }

    static String outside(Period period, Period span) {
        return "The data covers " + span.inWords() + ", and holds nothing for " + period.inWords() + ".";
    }
}
