package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A column that dates rows, with the SQL that reads only those of some days. That SQL compares the stored value
 * itself, so that an index or a partition on it is used.
 *
 * @param day SQL for a row's day, over {@link DataFacts#scan}
 * @param shifted whether that is the day after a control has moved the time to another zone
 * @param kept SQL, over the same scan, for the only rows that count; empty for all
 */
record DayColumn(Table table, int column, String day, boolean shifted, String kept) {
    /** A date outside these years, such as 9999-12-31, stands for "none". */
    static final Period ALL_TIME = new Period(LocalDate.of(1000, 1, 1), LocalDate.of(9999, 1, 1));

    private static final LocalDate LAST_DAY = ALL_TIME.lastDay();
    private static final long FIRST_EPOCH_MILLI_SIZED = 100_000_000_000L;

    /** The stored value, as SQL. */
    String value() {
        return SqlWriter.of(DataFacts.scan(table).column(column));
    }

    /** FROM and WHERE for the rows of some days, and perhaps of a few beside them. */
    String rowsIn(Period days, DataFacts data) {
        return " FROM " + SqlWriter.of(DataFacts.scan(table)) + " WHERE " + within(days, data)
                + (kept.isEmpty() ? "" : " AND " + kept);
    }

    String within(Period days, DataFacts data) {
        Period wide = isExact(data)
                ? days
                : new Period(days.start().minusDays(2), days.end().plusDays(2));
        Optional<Link> calendar = Timeline.calendarLink(table, column, data.catalog());
        if (calendar.isEmpty()) {
            return between(value(), table, column, wide, data).orElse(day + " IS NOT NULL");
        }
        Table dates = calendar.get().parent();
        return value() + " IN (SELECT "
                + dates.sql(calendar.get().parentColumns().get(0)) + " FROM " + dates.sqlName()
                + between(dates.sql(dates.calendarColumn()), dates, dates.calendarColumn(), wide, data)
                        .map(test -> " WHERE " + test)
                        .orElse("")
                + ")";
    }

    /** The clauses that keep one row. An engine may look for it from the table's start, unless told to use an index. */
    String oneRow(DataFacts data) {
        return (isInOrder(data) && data.catalog().sortsByIndex(table, column) ? " ORDER BY " + value() : "")
                + " LIMIT 1";
    }

    /** Whether the lowest and highest stored values lie on the first and last day. */
    boolean isInOrder(DataFacts data) {
        return Timeline.calendarLink(table, column, data.catalog()).isEmpty()
                && isExact(data)
                && spelling(table, column, data).isPresent();
    }

    /** The period, where conditions say no more than that the value is from one date on, and before another. */
    Optional<Period> rangeOf(List<Expr> conditions, DataFacts data) {
        boolean plain = isInOrder(data)
                && String.valueOf(data.sample(table, column).orElse("")).matches("\\d{4}-\\d\\d-\\d\\d[ T\\d:.]*");
        if (!plain || !kept.isEmpty() || conditions.size() != 2) {
            return Optional.empty();
        }
        return bound(conditions, ">=", data)
                .flatMap(start ->
                        bound(conditions, "<", data).filter(start::isBefore).map(end -> new Period(start, end)));
    }

    private Optional<LocalDate> bound(List<Expr> conditions, String operator, DataFacts data) {
        return conditions.stream()
                .filter(test ->
                        test.is(operator) && SqlWriter.of(test.operand(0)).equals(value()))
                .flatMap(test -> data.dateOf(test.operand(1)).stream())
                .findFirst();
    }

    private boolean isExact(DataFacts data) {
        return !shifted && !isZoned(data);
    }

    /** Whether its values are moments with an offset or since 1970, whose day depends on the registry's time zone. */
    boolean isZoned(DataFacts data) {
        return String.valueOf(data.sample(table, column).orElse(""))
                .matches("\\d{9,13}|\\d{4}-.{6}[\\d:.]+(?:Z|[-+]\\d\\d:\\d\\d)");
    }

    private static Optional<String> between(String value, Table table, int column, Period days, DataFacts data) {
        LocalDate last = Collections.min(List.of(days.lastDay(), LAST_DAY));
        LocalDate end =
                namesMonths(table, column, data) ? last.withDayOfMonth(1).plusMonths(1) : last.plusDays(1);
        return spelling(table, column, data)
                .map(spell -> value + " >= " + spell.apply(Collections.max(List.of(days.start(), ALL_TIME.start())))
                        + " AND " + value + " < " + spell.apply(end));
    }

    /** Whether a column's values are such as 2026-03. */
    static boolean namesMonths(Table table, int column, DataFacts data) {
        return String.valueOf(data.sample(table, column).orElse("")).matches("\\d{4}-?\\d\\d");
    }

    /** How the column would hold the start of a day. Empty for values that do not sort by time. */
    private static Optional<Function<LocalDate, String>> spelling(Table table, int column, DataFacts data) {
        Object sample = data.sample(table, column).orElse("");
        String seen = sample.toString();
        String quote = sample instanceof BigDecimal ? "" : "'";
        if (seen.matches("\\d{4}-\\d\\d-\\d\\d.*")) {
            return Optional.of(
                    date -> data.engine().dayLiteral(date, table.fields().get(column)));
        } else if (seen.matches("\\d{4}-\\d\\d")) {
            return Optional.of(date -> "'" + date.toString().substring(0, seen.length()) + "'");
        } else if (seen.matches("\\d{6}(?:\\d\\d)?")) {
            return Optional.of(date ->
                    quote + date.format(DateTimeFormatter.BASIC_ISO_DATE).substring(0, seen.length()) + quote);
        } else if (seen.matches("\\d{9,13}") && quote.isEmpty()) {
            long perSecond = Long.parseLong(seen) < FIRST_EPOCH_MILLI_SIZED ? 1 : 1000;
            return Optional.of(date -> "(" + date.atStartOfDay().toEpochSecond(ZoneOffset.UTC) * perSecond + ")");
        }
        return Optional.empty();
    }
}
