package dev.tieout.internal.control;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.WeekFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The label of a row that stands for a period. A query may spell it in any usual way.
 *
 * @param whole the bucket that the period is all or part of
 * @param rival in a comparison, the other period, from which alone this one must be told apart
 */
public record PeriodLabel(
        Period period,
        Period whole,
        CalendarRules calendar,
        @Nullable Period rival) {
    private static final Pattern PART = Pattern.compile("\\d+|[a-z]+");
    // Words are cut to three letters. "Last month" may be either period, so it is in neither list.
    private static final Pattern EARLIER = Pattern.compile("\\b(?:pri|pre|ear|bef|old|bas)\\b");
    private static final Pattern LATER = Pattern.compile("\\b(?:cur|thi|lat|aft|new|now)\\b");
    private static final Pattern MIDNIGHT = Pattern.compile("[ T]00:00(?::00(?:\\.0+)?)?Z?$");

    public static String of(Period period, CalendarRules calendar) {
        return new PeriodLabel(period, period, calendar, null).toString();
    }

    /** As {@code --period} takes it: 2026-01, 2026-Q1, FY2026, or first and last day. */
    @Override
    public String toString() {
        LocalDate start = period.start();
        String year = calendar.hasFiscalYear() ? "FY" + fiscalYear() : String.valueOf(start.getYear());
        if (period.equals(TimeBucket.DAY.around(start, calendar))) {
            return start.toString();
        } else if (period.equals(TimeBucket.MONTH.around(start, calendar))) {
            return calendar.weeks().isEmpty()
                    ? YearMonth.from(start).toString()
                    : "%s-P%02d".formatted(year, calendar.intoYear(calendar.monthOf(start)) + 1);
        } else if (period.equals(TimeBucket.QUARTER.around(start, calendar))) {
            return year + "-Q" + fiscalQuarter();
        }
        return period.equals(TimeBucket.YEAR.around(start, calendar)) ? year : start + ".." + period.lastDay();
    }

    public boolean isSpelledBy(@Nullable Object cell) {
        String label = normal(DataFacts.text(cell));
        if (cell == null || spellings().contains(label)) {
            return cell != null;
        }
        return rival != null && tellsApart(label, rival);
    }

    /** In a comparison, a label need only say nothing false: a year will do, and so will "prior" for the earlier. */
    private boolean tellsApart(String label, Period other) {
        if (label.matches("\\d{4}")) {
            return Stream.of(period.start().getYear(), fiscalYear()).anyMatch(year -> label.equals("" + year))
                    && period.start().getYear() != other.start().getYear();
        }
        Pattern untrue = period.start().isAfter(other.start()) ? EARLIER : LATER;
        return !label.matches(".*(?:\\d|\\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\b).*")
                && !untrue.matcher(label).find();
    }

    private Set<String> spellings() {
        List<String> all =
                new ArrayList<>(List.of(toString(), period.inWords(), period.start() + " to " + period.lastDay()));
        for (LocalDate day : List.of(period.start(), whole.start(), period.lastDay(), whole.lastDay())) {
            all.addAll(List.of(day.toString(), day.format(DateTimeFormatter.BASIC_ISO_DATE)));
        }
        LocalDate start = whole.start();
        int year = start.getYear();
        long days = ChronoUnit.DAYS.between(start, whole.end());
        String month = start.getMonth().getDisplayName(TextStyle.SHORT, Locale.ROOT);
        if (days == 1) {
            all.addAll(List.of(
                    "" + start.getDayOfMonth(),
                    start.getMonthValue() + " " + start.getDayOfMonth(),
                    month + " " + start.getDayOfMonth()));
        } else if (days == 7) {
            WeekFields counted = WeekFields.of(calendar.weekStarts(), 7);
            for (LocalDate day : List.of(period.start(), period.lastDay())) {
                numbered(all, day.getYear(), "w", day.get(counted.weekOfYear()));
                numbered(all, day.get(IsoFields.WEEK_BASED_YEAR), "w", day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            }
        } else if (!calendar.weeks().isEmpty() && days <= 42) {
            numbered(all, fiscalYear(), "p", calendar.intoYear(calendar.monthOf(start)) + 1);
        } else if (days <= 31) {
            numbered(all, year, "m", start.getMonthValue());
            all.addAll(List.of(month, month + " " + year, year + " " + month, month + " " + year % 100));
        } else if (days <= 98) {
            numbered(all, year, "q", start.get(IsoFields.QUARTER_OF_YEAR));
            numbered(all, fiscalYear(), "q", fiscalQuarter());
        } else if (days <= 184) {
            numbered(all, year, "h", (start.getMonthValue() + 5) / 6);
        } else {
            all.addAll(List.of("" + fiscalYear(), "fy" + fiscalYear() % 100));
        }
        return all.stream().map(PeriodLabel::normal).collect(Collectors.toSet());
    }

    private static void numbered(List<String> all, int year, String letter, int number) {
        for (String part : List.of(" " + number, letter + number)) {
            all.addAll(List.of(part, year + part, part + " " + year));
        }
        all.addAll(List.of("" + (year * 100 + number), "" + (year * 10 + number)));
    }

    private static String normal(String label) {
        return PART.matcher(MIDNIGHT.matcher(label).replaceFirst("").toLowerCase(Locale.ROOT))
                .results()
                .map(part -> part.group()
                        .replaceFirst("^0+(?=\\d)", "")
                        .replaceFirst("^(w)eek$|^(q)uarter$|^([a-z]{3})[a-z]+$", "$1$2$3"))
                .filter(part -> !part.equals("fy"))
                .collect(Collectors.joining(" "));
    }

    private int fiscalYear() {
        return calendar.fiscalYearOf(period.start());
    }

    private int fiscalQuarter() {
        return calendar.intoYear(calendar.monthOf(period.start())) / 3 + 1;
    }
}
