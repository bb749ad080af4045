package dev.tieout.internal.harness;

import dev.tieout.periods.PeriodName;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import org.jspecify.annotations.Nullable;

/** A period alone, for a model's "for {period}", and with the word that goes before it. */
record Dates(String name, String phrase) {
    static Dates of(@Nullable Period covered, Period asked, boolean atItsEnd, CalendarRules calendar) {
        Period part = PeriodOverlap.part(asked, covered).orElse(asked);
        String note =
                part.equals(asked) ? "" : " (the data covers only part of " + PeriodName.of(asked, calendar) + ")";
        String day = PeriodName.day(part.lastDay());
        return atItsEnd
                ? new Dates("the close of " + day + note, "at " + day + note)
                : new Dates(PeriodName.of(part, calendar) + note, PeriodName.during(part, calendar) + note);
    }

    Dates against(Period versus, CalendarRules calendar) {
        String other = " against " + PeriodName.of(versus, calendar);
        return new Dates(name + other, phrase + other);
    }
}
