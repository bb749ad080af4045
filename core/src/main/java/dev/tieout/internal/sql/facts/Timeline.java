package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import dev.tieout.registry.TableRules;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The days on which a table has rows, read from its time column or through its calendar. */
public final class Timeline {
    private static final Catalog.Fact<DayCounts> COUNTS = new Catalog.Fact<>();
    private static final Catalog.Fact<DataSpan> SPANS = new Catalog.Fact<>();
    private static final Catalog.Fact<Optional<FilterColumn>> TIME_COLUMN = new Catalog.Fact<>();
    private static final Catalog.Fact<Boolean> FOLLOWS_DAY = new Catalog.Fact<>();

    private static final Pattern CALENDAR_WORD =
            Pattern.compile("(?i).*(?:year|month|quarter|week|period|date|day|dow|qtr|fy|yr|ym).*");

    private final FilterColumn filterColumn;
    private final DataFacts data;
    private final DayColumn column;
    private final String day;
    private final boolean carried;
    private final @Nullable LocalDate closed;

    public Timeline(FilterColumn filterColumn, DataFacts data) {
        this(filterColumn, dayOf(filterColumn.table(), filterColumn.column(), data), false, false, "", null, data);
    }

    private Timeline(
            FilterColumn filterColumn,
            String day,
            boolean shifted,
            boolean carried,
            String kept,
            @Nullable LocalDate closed,
            DataFacts data) {
        this.filterColumn = filterColumn;
        this.data = data;
        this.column = new DayColumn(filterColumn.table(), filterColumn.column(), day, shifted, kept);
        this.day = day;
        this.carried = carried;
        this.closed = closed;
    }

    /** The same rows by a time that is worked out from theirs, given as SQL over {@link DataFacts#scan}. */
    public Timeline shifted(String time) {
        return new Timeline(
                filterColumn,
                "substr(CAST(" + time + " AS VARCHAR) || '-01', 1, 10)",
                true,
                carried,
                column.kept(),
                closed,
                data);
    }

    /** For a running balance: its span reaches the month's end where the last row lies in that month's last week. */
    public Timeline carried() {
        return new Timeline(filterColumn, day, column.shifted(), true, column.kept(), closed, data);
    }

    /** Only the rows that meet a test, given as SQL over {@link DataFacts#scan}. */
    public Timeline keeping(String test) {
        return new Timeline(filterColumn, day, column.shifted(), carried, test, closed, data);
    }

    /** For books that are closed through a day, whose last rows may lie a little before it. */
    public Timeline closedThrough(@Nullable LocalDate last) {
        return new Timeline(filterColumn, day, column.shifted(), carried, column.kept(), last, data);
    }

    /** A closed month is whole where the days after its last rows are as few as is usual in these books. */
    private Period withClose(Period span) {
        if (closed == null) {
            return span;
        }
        Period month = TimeBucket.MONTH.around(span.lastDay(), data.catalog().calendar());
        LocalDate end = Collections.min(List.of(closed.plusDays(1), month.end()));
        long quiet = ChronoUnit.DAYS.between(span.end(), end);
        return quiet > 0 && isUsual(quiet, month.start()) ? new Period(span.start(), end) : span;
    }

    /** As in most months of the year before. A long weekend is usual too, unless every month has rows to its end. */
    private boolean isUsual(long quiet, LocalDate before) {
        Map<LocalDate, Long> quietDays = new HashMap<>();
        for (LocalDate day :
                daysIn(List.of(new Period(before.minusYears(1), before))).dates()) {
            LocalDate last =
                    TimeBucket.MONTH.around(day, data.catalog().calendar()).lastDay();
            quietDays.merge(last, ChronoUnit.DAYS.between(day, last), Math::min);
        }
        long asQuiet = quietDays.values().stream().filter(days -> days >= quiet).count();
        return (asQuiet > 1 && 2 * asQuiet > quietDays.size())
                || (quiet <= DataSpan.LONG_WEEKEND
                        && quietDays.values().stream().anyMatch(days -> days > 0));
    }

    /** Rows that reach the period's end need no look at how they are spread. */
    private Optional<Period> around(Period period) {
        return dataSpan().around(period).map(span -> span.end().isBefore(period.end()) ? withClose(span) : span);
    }

    private Period withCarry(Period span) {
        LocalDate nextMonth = span.lastDay().withDayOfMonth(1).plusMonths(1);
        return carried && span.end().plusWeeks(1).isAfter(nextMonth) ? new Period(span.start(), nextMonth) : span;
    }

    /** The last day with rows, where a balance for a period is carried forward from it. */
    public Optional<LocalDate> carriedFrom(Period period) {
        return around(period)
                .filter(span ->
                        span.end().isBefore(period.end()) && !withCarry(span).equals(span))
                .map(Period::lastDay);
    }

    private DayCounts counts(boolean distinct) {
        return data.catalog().derived(COUNTS, List.of(column, distinct), () -> new DayCounts(column, distinct));
    }

    private DataSpan dataSpan() {
        DayCounts counts = counts(false);
        return data.catalog().derived(SPANS, column, () -> new DataSpan(column, counts, data));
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
        return calendarLink(table, column, catalog).isPresent();
    }

    static Optional<Link> calendarLink(Table table, int column, Catalog catalog) {
        return calendarLinks(table, catalog).stream()
                .filter(link -> link.columns().contains(column))
                .findFirst();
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
        Link link = calendarLink(table, column, data.catalog()).orElse(null);
        if (link == null) {
            return data.dayOf(table, column, value);
        }
        Table calendar = link.parent();
        int date = calendar.calendarColumn();
        return "(SELECT " + data.dayOf(calendar, date, "days." + calendar.sql(date)) + " FROM " + calendar.sqlName()
                + " days WHERE days." + calendar.sql(link.parentColumns().get(0)) + " = " + value + ")";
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
        return calendarLink(filterColumn.table(), filterColumn.column(), data.catalog())
                .map(link -> link.parent().name() + "."
                        + link.parent().nameOf(link.parent().calendarColumn()))
                .orElse(filterColumn.name());
    }

    /** A day as a query should write it, to compare it with {@link #timeColumn}. */
    public String literal(LocalDate date) {
        Table.Field field = calendarLink(filterColumn.table(), filterColumn.column(), data.catalog())
                .map(link -> link.parent().fields().get(link.parent().calendarColumn()))
                .orElse(filterColumn.table().fields().get(filterColumn.column()));
        return data.engine().dayLiteral(date, field);
    }

    public boolean hasTimesOfDay() {
        return data.sample(filterColumn.table(), filterColumn.column())
                .filter(value -> value.toString().contains(":"))
                .isPresent();
    }

    /** Whether any row has a date that can be read. */
    public boolean hasDays() {
        return dataSpan().hasDays();
    }

    public boolean hasRowsIn(Period period) {
        return dataSpan().hasRowsIn(period);
    }

    public DaySet daysIn(List<Period> periods) {
        return periods.stream().map(period -> counts(false).in(period, data)).reduce(DaySet.NONE, DaySet::plus);
    }

    /** The last day with rows before another. It looks back a month first, and further only if that has none. */
    public Optional<LocalDate> lastDayBefore(LocalDate end) {
        return Stream.of(end.minusMonths(1), DayColumn.ALL_TIME.start())
                .filter(end::isAfter)
                .map(start -> daysIn(List.of(new Period(start, end))))
                .filter(days -> !days.isEmpty())
                .map(DaySet::last)
                .findFirst();
    }

    /** From the first day with rows to the last. Rows that are dated by their month cover all of it. */
    public Optional<Period> span() {
        return dataSpan().whole().map(this::withClose).map(this::withCarry);
    }

    /**
     * As much of the span as shows how far it covers a period. It is cheaper than the whole, which it is for a period
     * outside the data.
     */
    public Optional<Period> spanAround(Period period) {
        return around(period).map(this::withCarry);
    }

    /** What one row stands for around a day, where that is more than a day. */
    public Optional<TableRules.TimeGrain> grainAt(LocalDate date) {
        return dataSpan().grainAt(date);
    }

    /** The calendar whose months the rows stand for, where they stand for months. */
    public CalendarRules calendar() {
        CalendarRules own = data.catalog().calendar();
        return dataSpan().isByFiscalPeriod()
                ? own
                : new CalendarRules(
                        own.fiscalYearStarts(),
                        own.fiscalYearNamedByEnd(),
                        own.weekStarts(),
                        own.timezone(),
                        own.closedThrough());
    }

    public static int monthsOf(TableRules.TimeGrain grain) {
        return switch (grain) {
            case MONTH -> 1;
            case QUARTER -> 3;
            case YEAR -> 12;
        };
    }

    /** Whether comparing the stored values with a date may give other rows than those of the days meant. */
    public boolean differsFromItsText() {
        return column.isZoned(data) || namesMonths();
    }

    public boolean namesMonths() {
        return DayColumn.namesMonths(filterColumn.table(), filterColumn.column(), data);
    }

    /** SQL, over {@link DataFacts#scan}, that keeps the rows of some days and perhaps of a few beside them. */
    public String within(Period days) {
        return column.within(days, data);
    }

    public AllowedDays allowedDays(Source source, List<Expr> conditions) {
        AllowedValues allowedValues = new AllowedValues(source, conditions, filterColumn, this::followsDay, day, data);
        return new AllowedDays(
                this,
                allowedValues,
                column.rangeOf(allowedValues.conditions(), data).orElse(null),
                () -> counts(allowedValues.mayRepeatRows()).letIn(allowedValues.fromWhere(), data));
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
