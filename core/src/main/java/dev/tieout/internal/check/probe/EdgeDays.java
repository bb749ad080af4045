package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The moments on each side of where a period starts or ends, written as a column writes them. */
record EdgeDays(List<Period> periods, LocalDate today) {
    private static final Pattern ISO_DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern MOMENT =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:([ T])(\\d\\d:\\d\\d(:\\d\\d)?)(.*))?");
    private static final int MOST_DAYS = 12;

    /**
     * Empty for a column that holds no days, or only some days of the calendar.
     *
     * @param stored some of the column's values
     * @param constants what the queries compare it with
     */
    List<Object> of(List<Object> stored, Set<Object> constants) {
        List<LocalDate> storedDays =
                stored.stream().flatMap(value -> day(value).stream()).toList();
        Matcher format = MOMENT.matcher(stored.isEmpty() ? "" : stored.get(0).toString());
        if (storedDays.isEmpty() || keepsToACalendar(storedDays)) {
            return List.of();
        }
        Set<LocalDate> days = new LinkedHashSet<>();
        periods.forEach(period -> days.addAll(List.of(
                period.start().minusDays(1), period.start(), period.end().minusDays(1), period.end())));
        constants.stream()
                .flatMap(value -> day(value).stream())
                .forEach(day -> days.addAll(List.of(day.minusDays(1), day, day.plusDays(1))));
        boolean hasTimes = stored.stream()
                        .map(value -> ISO_DAY.matcher(value.toString()).replaceFirst(""))
                        .distinct()
                        .count()
                > 1;
        List<Object> moments = new ArrayList<>();
        for (LocalDate day : days.stream()
                .filter(day -> !day.isAfter(today) && day.getYear() > 0)
                .limit(MOST_DAYS)
                .toList()) {
            if (!format.matches()) {
                moments.add(new BigDecimal(day.format(DateTimeFormatter.BASIC_ISO_DATE)));
            } else if (!hasTimes || format.group(1) == null) {
                moments.add(day + format.group().substring(day.toString().length()));
            } else {
                // A day before an edge gets its last second, and any other its first.
                boolean last = periods.stream()
                        .anyMatch(period -> day.plusDays(1).equals(period.start())
                                || day.plusDays(1).equals(period.end()));
                String time = (last ? "23:59:59" : "00:00:00")
                        .substring(0, format.group(2).length());
                moments.add(day
                        + format.group(1)
                        + time
                        + format.group(4).replaceFirst("^\\.\\d+", "." + "0".repeat(fraction(format.group(4)))));
            }
        }
        return moments;
    }

    /** The first date after a closed period on which a table of snapshots could have rows. */
    Optional<Object> nextSnapshot(List<Object> stored) {
        return periods.stream()
                .map(Period::end)
                .max(Comparator.naturalOrder())
                .filter(end -> !end.isAfter(today))
                .flatMap(end -> like(stored, end)
                        .filter(value -> value.toString().compareTo(end.toString()) >= 0 || end.getDayOfMonth() == 1));
    }

    /** A day as a column of ISO texts would hold it: as its month, that month's first or last day, or itself. */
    static Optional<Object> like(List<Object> stored, LocalDate day) {
        List<LocalDate> days =
                stored.stream().flatMap(value -> day(value).stream()).toList();
        if (stored.isEmpty()
                || !(stored.get(0) instanceof String first)
                || !first.matches("\\d{4}-\\d\\d(?:-\\d\\d.*)?")) {
            return Optional.empty();
        } else if (days.isEmpty()) {
            return Optional.of(YearMonth.from(day).toString());
        }
        LocalDate held = days.stream().allMatch(each -> each.getDayOfMonth() == 1)
                ? day.withDayOfMonth(1)
                : days.stream().allMatch(each -> each.getDayOfMonth() == each.lengthOfMonth())
                        ? YearMonth.from(day).atEndOfMonth()
                        : day;
        return Optional.of(ISO_DAY.matcher(first).replaceFirst(held.toString()));
    }

    private static int fraction(String rest) {
        return rest.replaceFirst("^\\.(\\d+).*", "$1").length();
    }

    /** Whether all rows fall on a month's first day, on its last, or on one day of the week. */
    private static boolean keepsToACalendar(List<LocalDate> days) {
        return days.stream().allMatch(day -> day.getDayOfMonth() == 1)
                || days.stream().allMatch(day -> day.getDayOfMonth() == day.lengthOfMonth())
                || days.stream().map(LocalDate::getDayOfWeek).distinct().count() == 1;
    }

    /** The day of an ISO text, a typed literal or a key such as 20260131. */
    static Optional<LocalDate> day(@Nullable Object value) {
        String text = DataFacts.text(value);
        Matcher iso = ISO_DAY.matcher(text);
        try {
            return iso.find()
                    ? Optional.of(LocalDate.parse(iso.group()))
                    : value instanceof BigDecimal && text.matches("(?:19|20)\\d{6}")
                            ? Optional.of(LocalDate.parse(text, DateTimeFormatter.BASIC_ISO_DATE))
                            : Optional.empty();
        } catch (DateTimeParseException notADay) {
            return Optional.empty();
        }
    }
}
