package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Cells;
import dev.tieout.documents.sheet.DateOrder;
import dev.tieout.documents.sheet.WrittenDate;
import dev.tieout.documents.sheet.WrittenMonth;
import dev.tieout.registry.BadInputException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the headings that are periods. Only the shortest kind counts: quarters beside months are their totals. */
final class PeriodColumns {
    private static final String MEASURE = "budget|actuals?|forecast|plan|target|variance|act|bud|fcst";
    private static final Map<String, String> IN_FULL = Map.of("act", "actual", "bud", "budget", "fcst", "forecast");
    private static final Pattern MEASURED =
            Pattern.compile("(?i)(" + MEASURE + ")[-:_ ]+(.+)|(.+?)[-:_ ]+\\(?(" + MEASURE + ")\\)?");
    private static final Pattern QUARTER = Pattern.compile("(?i)Q([1-4])(?:[-/ ]*(\\d{4}))?|(\\d{4})[-/ ]*Q([1-4])");
    private static final Pattern SHORT_YEAR = Pattern.compile("(\\p{L}{3,10})\\.? ?(\\d\\d)|(\\d\\d)-(\\p{L}{3,10})");

    /** How long a period is. */
    enum Length {
        DATE,
        MONTH,
        QUARTER,
        YEAR
    }

    /**
     * A column that holds one period.
     *
     * @param start its year is 0 if the heading gives none
     * @param measure such as "budget" in "Jan 2026 Budget", or empty
     */
    record Period(int column, Length length, LocalDate start, String measure) {
        boolean hasYear() {
            return start.getYear() != 0;
        }
    }

    private PeriodColumns() {}

    static List<Period> find(List<String> headings, LoadChoices choices) {
        DateOrder order = order(headings, choices);
        List<Period> all = new ArrayList<>();
        for (int column = 0; column < headings.size(); column++) {
            Period period = parse(column, headings.get(column), order, choices.firstYear());
            if (period != null) {
                all.add(period);
            }
        }
        Length shortest =
                all.stream().map(Period::length).min(Comparator.naturalOrder()).orElse(Length.YEAR);
        return all.stream().filter(period -> period.length() == shortest).toList();
    }

    /** Gives the year to periods that have none. It moves on each time the months start again. */
    static List<Period> inYear(List<Period> periods, int firstYear) {
        List<Period> dated = new ArrayList<>();
        int year = firstYear;
        for (Period period : periods) {
            LocalDate start = period.hasYear() ? period.start() : period.start().withYear(year);
            Period before = dated.isEmpty() ? null : dated.get(dated.size() - 1);
            if (!period.hasYear()
                    && before != null
                    && before.measure().equals(period.measure())
                    && start.isBefore(before.start())) {
                start = start.plusYears(1);
            } else if (!period.hasYear() && before != null && !before.measure().equals(period.measure())) {
                start = start.getMonth() == dated.get(0).start().getMonth() ? start.withYear(firstYear) : start;
            }
            year = start.getYear();
            dated.add(new Period(period.column(), period.length(), start, period.measure()));
        }
        return dated;
    }

    static void refuseRepeats(List<Period> periods, List<String> headings) {
        for (Period period : periods) {
            if (periods.stream()
                    .anyMatch(other -> other.column() < period.column()
                            && other.start().equals(period.start())
                            && other.measure().equals(period.measure()))) {
                throw new BadInputException("Two columns hold the period " + Cells.quote(headings.get(period.column()))
                        + ", so it would be counted twice. Name them apart, as in 'Jan 2026 Budget' and"
                        + " 'Jan 2026 Actual', or delete one.");
            }
        }
    }

    /** Headings such as 01/02/2026 and 01/03/2026 are far more often months in a row than days in a row. */
    private static DateOrder order(List<String> headings, LoadChoices choices) {
        List<WrittenDate> dates = headings.stream()
                .map(WrittenDate::parse)
                .filter(Objects::nonNull)
                .toList();
        return Objects.requireNonNullElseGet(
                choices.dates(),
                () -> Stream.of(DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
                        .filter(order -> dates.stream().allMatch(date -> date.day(order, choices.firstYear()) != null))
                        .max(Comparator.comparingLong(order -> dates.stream()
                                .map(date ->
                                        YearMonth.from(Objects.requireNonNull(date.day(order, choices.firstYear()))))
                                .distinct()
                                .count()))
                        .orElse(DateOrder.DAY_FIRST));
    }

    private static @Nullable Period parse(int column, String heading, DateOrder order, int yearsFrom) {
        Matcher measured = MEASURED.matcher(heading);
        String text = heading;
        String measure = "";
        if (measured.matches()) {
            text = Objects.requireNonNullElse(measured.group(2), measured.group(3));
            measure = Objects.requireNonNullElse(measured.group(1), measured.group(4));
        }
        measure = measure.toLowerCase(Locale.ROOT);
        measure = IN_FULL.getOrDefault(measure, measure);
        WrittenDate date = WrittenDate.parse(text);
        LocalDate day = date == null ? null : date.day(order, yearsFrom);
        if (day != null) {
            return new Period(column, Length.DATE, day, measure);
        }
        LocalDate month = month(text.replace('_', ' '), yearsFrom);
        if (month != null) {
            return new Period(column, Length.MONTH, month, measure);
        }
        Matcher quarter = QUARTER.matcher(text);
        if (quarter.matches()) {
            String year = quarter.group(2) == null ? quarter.group(3) : quarter.group(2);
            int number = Integer.parseInt(Objects.requireNonNullElse(quarter.group(1), quarter.group(4)));
            return new Period(
                    column,
                    Length.QUARTER,
                    LocalDate.of(year == null ? 0 : Integer.parseInt(year), 3 * number - 2, 1),
                    measure);
        }
        return text.matches("(?:19|20)\\d\\d")
                ? new Period(column, Length.YEAR, LocalDate.of(Integer.parseInt(text), 1, 1), measure)
                : null;
    }

    private static @Nullable LocalDate month(String text, int yearsFrom) {
        Matcher shortYear = SHORT_YEAR.matcher(text);
        WrittenMonth month = WrittenMonth.parse(
                !shortYear.matches() ? text : shortYear.replaceFirst(shortYear.group(1) == null ? "$4-$3" : "$1-$2"));
        if (month != null) {
            return LocalDate.of(month.fullYear(yearsFrom), month.month(), 1);
        }
        int named = text.matches("\\p{L}{3,10}\\.?") ? WrittenMonth.named(text.replace(".", "")) : 0;
        return named == 0 ? null : LocalDate.of(0, named, 1);
    }
}
