package dev.tieout.internal.analysis;

import dev.tieout.internal.query.Expr;
import dev.tieout.internal.query.Source;
import dev.tieout.internal.query.SqlWriter;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The days on which a table has rows, read from its time column or through its calendar. */
public final class Timeline {
    private static final Pattern CALENDAR_WORD =
            Pattern.compile("(?i).*(?:year|month|quarter|week|period|date|day|dow|qtr|fy|yr|ym).*");

    /**
     * The days that a reach lets in.
     *
     * @param whole the days on which it lets in every moment
     */
    public record Days(
            Timeline timeline, Admission admission, SortedSet<LocalDate> touched, SortedSet<LocalDate> whole) {
        public boolean isEverything() {
            return whole.size() == timeline.moments.size();
        }
    }

    private final Axis axis;
    private final DataFacts data;
    private final String day;
    private final DayCounts counts;
    private final SortedMap<LocalDate, Long> moments;

    public Timeline(Axis axis, DataFacts data) {
        this.axis = axis;
        this.data = data;
        this.counts = data.catalog()
                .derived(
                        List.of(DayCounts.class, axis.table(), axis.column()),
                        DayCounts.class,
                        () -> new DayCounts(axis, dayOf(axis.table(), axis.column(), data), data));
        this.day = counts.daySql();
        this.moments = counts.all();
    }

    /** The timeline of a table, which may be that of its header. */
    public static Optional<Timeline> of(Table table, DataFacts data) {
        return Axis.of(table, data.catalog(), other -> clockOf(other, data.catalog()))
                .map(axis -> new Timeline(axis, data));
    }

    /** The column that dates a table's rows: its time, or else its one reference to a calendar. -1 for none. */
    public static int clockOf(Table table, Catalog catalog) {
        if (table.timeColumn() >= 0) {
            return table.timeColumn();
        }
        List<Link> calendars = calendarLinks(table, catalog);
        return calendars.size() == 1 && table.calendarColumn() < 0
                ? calendars.get(0).columns().get(0)
                : -1;
    }

    public static boolean pointsAtCalendar(Table table, int column, Catalog catalog) {
        return calendarLinks(table, catalog).stream()
                .anyMatch(link -> link.columns().contains(column));
    }

    private static List<Link> calendarLinks(Table table, Catalog catalog) {
        return catalog.links(table).stream()
                .filter(link ->
                        link.parent().calendarColumn() >= 0 && link.columns().size() == 1)
                .toList();
    }

    private static String dayOf(Table table, int column, DataFacts data) {
        String value = SqlWriter.of(DataFacts.scan(table).column(column));
        for (Link link : calendarLinks(table, data.catalog())) {
            if (link.columns().contains(column)) {
                Table calendar = link.parent();
                Object sample = data.sample(calendar, calendar.calendarColumn()).orElse("");
                return "(SELECT "
                        + data.engine()
                                .day(
                                        "days." + calendar.sql(calendar.calendarColumn()),
                                        calendar.fields().get(calendar.calendarColumn()),
                                        sample)
                        + " FROM " + calendar.sqlName() + " days WHERE days."
                        + calendar.sql(link.parentColumns().get(0)) + " = " + value + ")";
            }
        }
        return data.engine()
                .day(
                        value,
                        table.fields().get(column),
                        data.sample(table, column).orElse(""));
    }

    public Axis axis() {
        return axis;
    }

    /** SQL for a row's day, over {@link DataFacts#scan}. */
    public String daySql() {
        return day;
    }

    /** The column that holds the date itself, which for a key into a calendar is the calendar's. */
    public String timeColumn() {
        return calendarLinks(axis.table(), data.catalog()).stream()
                .filter(link -> link.columns().contains(axis.column()))
                .map(link -> link.parent().name() + "."
                        + link.parent().nameOf(link.parent().calendarColumn()))
                .findFirst()
                .orElse(axis.name());
    }

    /** A day as a query should write it, to compare it with {@link #timeColumn}. */
    public String literal(LocalDate date) {
        Table.Field field = calendarLinks(axis.table(), data.catalog()).stream()
                .filter(link -> link.columns().contains(axis.column()))
                .map(link -> link.parent().fields().get(link.parent().calendarColumn()))
                .findFirst()
                .orElse(axis.table().fields().get(axis.column()));
        return data.engine().dayLiteral(date, field);
    }

    public boolean hasTimesOfDay() {
        return data.sample(axis.table(), axis.column())
                .filter(value -> value.toString().contains(":"))
                .isPresent();
    }

    public Set<LocalDate> days() {
        return moments.keySet();
    }

    public SortedSet<LocalDate> daysIn(List<Period> periods) {
        SortedSet<LocalDate> dates = new TreeSet<>();
        periods.forEach(period ->
                dates.addAll(moments.subMap(period.start(), period.end()).keySet()));
        return dates;
    }

    /** From the first day with rows to the last. Rows that are dated by their month cover all of it. */
    public Optional<Period> span() {
        if (moments.isEmpty()) {
            return Optional.empty();
        }
        boolean monthly = moments.size() > 1
                && (days().stream().allMatch(date -> date.getDayOfMonth() == 1)
                        || days().stream().allMatch(date -> date.getDayOfMonth() == date.lengthOfMonth()));
        return Optional.of(
                monthly
                        ? new Period(
                                moments.firstKey().withDayOfMonth(1),
                                moments.lastKey().withDayOfMonth(1).plusMonths(1))
                        : new Period(moments.firstKey(), moments.lastKey().plusDays(1)));
    }

    public Days admitted(Source source, List<Expr> conditions) {
        Admission admission = new Admission(source, conditions, axis, this::followsDay, day, data);
        SortedMap<LocalDate, Long> admitted = counts.in(admission.fromWhere(), data);
        SortedSet<LocalDate> touched = new TreeSet<>(admitted.keySet());
        SortedSet<LocalDate> whole = new TreeSet<>(touched);
        whole.removeIf(date -> !Objects.equals(admitted.get(date), moments.get(date)));
        return new Days(this, admission, touched, whole);
    }

    /** The time itself, a date that is always the same day, or a calendar part such as the month, kept beside it. */
    public boolean followsDay(int column) {
        Table table = axis.table();
        if (column == axis.column()) {
            return true;
        }
        boolean toCalendar = pointsAtCalendar(table, column, data.catalog());
        if (!toCalendar && !CALENDAR_WORD.matcher(table.nameOf(column)).matches()) {
            return false;
        }
        Source scan = DataFacts.scan(table);
        String from = "SELECT 1 FROM " + SqlWriter.of(scan);
        if (toCalendar
                || data.sample(table, column)
                        .filter(value -> value.toString().matches("\\d{4}-?\\d\\d-?\\d\\d.*"))
                        .isPresent()) {
            return !data.exists(from + " WHERE " + dayOf(table, column, data) + " <> " + day);
        }
        String value = SqlWriter.of(scan.column(column));
        return !data.exists(
                from + " GROUP BY " + day + " HAVING " + data.engine().varies(value));
    }

    /** The day that a cell or a literal spells, if it is a real one in ISO form. */
    public static Optional<LocalDate> date(@Nullable Object cell) {
        try {
            return cell == null ? Optional.empty() : Optional.of(LocalDate.parse(cell.toString()));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
