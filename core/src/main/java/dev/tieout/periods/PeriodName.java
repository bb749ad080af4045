package dev.tieout.periods;

import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Names a period as a finance report does: "May 2026", "Q2 2026", "H1 FY2026", "2025", or else by its dates. */
public final class PeriodName {
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMMM uuuu", Locale.US);

    private PeriodName() {}

    public static String of(Period period, CalendarRules calendar) {
        return named(period, calendar).orElseGet(period::inWords);
    }

    /** With the word that goes before it: "in Q2 2026", "on 3 May 2026", "for 1 to 15 May 2026". */
    public static String during(Period period, CalendarRules calendar) {
        return (named(period, calendar).isPresent() ? "in " : PeriodOverlap.days(period) == 1 ? "on " : "for ")
                + of(period, calendar);
    }

    public static String day(LocalDate day) {
        return new Period(day, day.plusDays(1)).inWords();
    }

    private static Optional<String> named(Period period, CalendarRules calendar) {
        YearMonth first = calendar.monthOf(period.start());
        int into = calendar.intoYear(first);
        String year = (calendar.hasFiscalYear() ? "FY" : "") + calendar.fiscalYearOf(period.start());
        if (period.equals(CalendarRules.standard().months(YearMonth.from(period.start()), 1))) {
            return Optional.of(MONTH.format(period.start()));
        }
        return Stream.of(1, 3, 6, 12)
                .filter(months ->
                        into % months == 0 && calendar.months(first, months).equals(period))
                .findFirst()
                .map(months -> months == 12
                        ? year
                        : (months == 1 ? "P" : months == 3 ? "Q" : "H") + (into / months + 1) + " " + year);
    }
}
