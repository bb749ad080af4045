package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Unit;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The day that "last month" and the like count from.
 *
 * @param fromData whether it was moved back to the end of the data
 */
public record Today(LocalDate day, boolean fromData) {

    /**
     * The given day, else the clock's in the registry's time zone. Where the data ended over a month before the
     * clock's day, it is the first day after the data's last month.
     */
    public static Today of(@Nullable LocalDate given, Clock clock, CalendarRules calendar, Optional<Period> data) {
        if (given != null) {
            return new Today(given, false);
        }
        LocalDate now = LocalDate.now(clock.withZone(calendar.timezone()));
        return data.filter(span -> !span.end().plusMonths(1).isAfter(now))
                .map(span -> new Today(span.lastDay().withDayOfMonth(1).plusMonths(1), true))
                .orElse(new Today(now, false));
    }

    public String note() {
        return "The data ended over a month ago, so today is taken to be "
                + Unit.DAY.from(day).inWords() + ".";
    }
}
