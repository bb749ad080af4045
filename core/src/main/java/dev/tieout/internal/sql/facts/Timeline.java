package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Period;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The days on which a table has rows, read from its time column or through its calendar. */
public final class Timeline {
    private static final Catalog.Fact<DayCounts> COUNTS = new Catalog.Fact<>();
    private static final Catalog.Fact<Optional<FilterColumn>> TIME_COLUMN = new Catalog.Fact<>();
    private static final Catalog.Fact<Boolean> FOLLOWS_DAY = new Catalog.Fact<>();
    private static final Pattern CALENDAR_WORD =
            Pattern.compile("(?i).*(?:year|month|quarter|week|period|date|day|dow|qtr|fy|yr|ym).*");

    /**
     * The days that the filters on one use of a table allow.
     *
     * @param whole the days on which it lets in every moment
     */
    public record Days(Timeline timeline, AllowedValues allowedValues, DaySet touched, DaySet whole) {}

    private final FilterColumn filterColumn;
    private final DataFacts data;
    private final String day;
    private final DayCounts counts;

    public Timeline(FilterColumn filterColumn, DataFacts data) {
        this.filterColumn = filterColumn;
        this.data = data;
        this.counts = counts(false);
        this.day = counts.daySql();
    }

    private DayCounts counts(boolean distinct) {
        return data.catalog()
                .derived(
                        COUNTS,
                        List.of(filterColumn.table(), filterColumn.column(), distinct),
                        () -> new DayCounts(
                                filterColumn,
                                dayOf(filterColumn.table(), filterColumn.column(), data),
                                distinct,
                                data));
    }

    /** The timeline of a table, which may be that of its header. */
    public static Optional<Timeline> of(Table table, DataFacts data) {
        Catalog catalog = data.catalog();
        return catalog.derived(
                        TIME_COLUMN, table, () -> FilterColumn.of(table, catalog, other -> clockOf(other, catalog)))
                .map(filterColumn -> new Timeline(filterColumn, data));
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
        return dayOf(table, column, SqlWriter.of(DataFacts.scan(table).column(column)), data);
    }

    /** SQL for the day of a value, given as SQL, that comes from a table's column. */
    public static String dayOf(Table table, int column, String value, DataFacts data) {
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

    public FilterColumn filterColumn() {
        return filterColumn;
    }

    /** SQL for a row's day, over {@link DataFacts#scan}. */
    public String daySql() {
        return day;
    }

    /** The column that holds the date itself, which for a key into a calendar is the calendar's. */
    public String timeColumn() {
        return calendarLinks(filterColumn.table(), data.catalog()).stream()
                .filter(link -> link.columns().contains(filterColumn.column()))
                .map(link -> link.parent().name() + "."
                        + link.parent().nameOf(link.parent().calendarColumn()))
                .findFirst()
                .orElse(filterColumn.name());
    }

    /** A day as a query should write it, to compare it with {@link #timeColumn}. */
    public String literal(LocalDate date) {
        Table.Field field = calendarLinks(filterColumn.table(), data.catalog()).stream()
                .filter(link -> link.columns().contains(filterColumn.column()))
                .map(link -> link.parent().fields().get(link.parent().calendarColumn()))
                .findFirst()
                .orElse(filterColumn.table().fields().get(filterColumn.column()));
        return data.engine().dayLiteral(date, field);
    }

    public boolean hasTimesOfDay() {
        return data.sample(filterColumn.table(), filterColumn.column())
                .filter(value -> value.toString().contains(":"))
                .isPresent();
    }

    public DaySet days() {
        return counts.all();
    }

    public DaySet daysIn(List<Period> periods) {
        DaySet dates = DaySet.NONE;
        for (Period period : periods) {
            dates = dates.plus(days().between(period.start(), period.end()));
        }
        return dates;
    }

    /** From the first day with rows to the last. */
    public Optional<Period> span() {
        return counts.span();
    }

    public Days admitted(Source source, List<Expr> conditions) {
        AllowedValues allowedValues = new AllowedValues(source, conditions, filterColumn, this::followsDay, day, data);
        DayCounts.Taken taken = counts(allowedValues.mayRepeatRows()).in(allowedValues.fromWhere(), data);
        return new Days(this, allowedValues, taken.touched(), taken.whole());
    }

    /** The time itself, a date that is always the same day, or a calendar part such as the month, kept beside it. */
    public boolean followsDay(int column) {
        return column == filterColumn.column()
                || data.catalog()
                        .derived(
                                FOLLOWS_DAY,
                                List.of(filterColumn.table(), filterColumn.column(), column),
                                () -> dataFollowsDay(column));
    }

    private boolean dataFollowsDay(int column) {
        Table table = filterColumn.table();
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
        String text = String.valueOf(cell);
        if (text.length() != "2025-11-03".length()
                || text.charAt(4) != '-'
                || text.charAt(7) != '-'
                || text.indexOf('+') >= 0
                || text.startsWith("-")) {
            return Optional.empty();
        }
        try {
            // LocalDate.parse takes ten times as long, and this reads every day of a table.
            return Optional.of(LocalDate.of(
                    Integer.parseInt(text, 0, 4, 10),
                    Integer.parseInt(text, 5, 7, 10),
                    Integer.parseInt(text, 8, 10, 10)));
        } catch (NumberFormatException | DateTimeException e) {
            return Optional.empty();
        }
    }
}
