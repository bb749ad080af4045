package dev.tieout.internal.gate;

import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.periods.PeriodName;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a reader must know about how far the data and the closed books cover the periods asked about. */
public record Coverage(List<String> caveats) {

    /** @param tables those that a control measures, of which one may end before another */
    static Coverage of(List<Period> periods, @Nullable Period span, List<Timeline> tables, CalendarRules calendar) {
        List<String> caveats = new ArrayList<>();
        for (Period period : periods) {
            if (span != null && PeriodOverlap.isOutside(period, span)) {
                caveats.add(outside(period, span));
            }
            PeriodOverlap.part(period, span)
                    .ifPresent(part ->
                            caveats.add("Of " + period.inWords() + ", the data covers only " + part.inWords() + "."));
            tables.stream()
                    .flatMap(table -> table.carriedFrom(period).stream())
                    .findFirst()
                    .ifPresent(last -> caveats.add("The last rows are of " + PeriodName.day(last)
                            + ", and the balance is carried forward from there."));
            byTable(tables).forEach((name, own) -> {
                Period near = span(own, List.of(period)).orElseThrow();
                if (PeriodOverlap.share(period, near) < PeriodOverlap.share(period, span)) {
                    caveats.add("Of the tables behind this figure, " + name + " has rows only for "
                            + span(own).orElseThrow().inWords() + ".");
                }
            });
        }
        LocalDate closed = calendar.closedThrough();
        if (closed != null
                && periods.stream().anyMatch(period -> period.lastDay().isAfter(closed))) {
            caveats.add("The figure is provisional: the books are closed only through " + PeriodName.day(closed) + ".");
        }
        return new Coverage(caveats);
    }

    /** From the first day of any of the tables to the last. */
    static Optional<Period> span(List<Timeline> tables) {
        return tables.stream().flatMap(table -> table.span().stream()).reduce(PeriodOverlap::hull);
    }

    /** As much of that as shows how far it covers some periods. It is all of it where one lies outside. */
    static Optional<Period> span(List<Timeline> tables, List<Period> periods) {
        Optional<Period> near = periods.stream()
                .flatMap(period -> tables.stream().flatMap(table -> table.spanAround(period).stream()))
                .reduce(PeriodOverlap::hull);
        return periods.isEmpty()
                ? near
                : near.filter(span -> periods.stream().noneMatch(period -> PeriodOverlap.isOutside(period, span)))
                        .or(() -> span(tables));
    }

    /** The part of the periods that the data holds; null where that is all or none of them. */
    static @Nullable Period part(List<Period> periods, @Nullable Period span) {
        return periods.stream()
                .reduce(PeriodOverlap::hull)
                .flatMap(asked -> PeriodOverlap.part(asked, span))
                .orElse(null);
    }

    private static Map<String, List<Timeline>> byTable(List<Timeline> all) {
        return all.stream()
                .collect(Collectors.groupingBy(
                        timeline -> timeline.filterColumn().table().name(), LinkedHashMap::new, Collectors.toList()));
    }

    boolean isProvisional() {
        return !caveats.isEmpty();
    }

    static String outside(Period period, Period span) {
        return "The data covers " + span.inWords() + ", and holds nothing for " + period.inWords() + ".";
    }
}
