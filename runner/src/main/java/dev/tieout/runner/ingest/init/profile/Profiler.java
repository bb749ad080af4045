package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.RefusedQueryException;
import dev.tieout.schema.Schema;
import dev.tieout.schema.SchemaTable;
import dev.tieout.schema.SqlText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Asks the engine about tables. Only counts, extremes and the values of short lists come back. */
public final class Profiler {
    private static final int COLUMNS_A_SCAN = 12;
    private static final Pattern ISO_DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:[ T]\\d\\d:\\d\\d.*)?");
    private static final Pattern ORDERED = Pattern.compile("(?i)(?:u?(?:tiny|small|medium|big|huge)?int(?:eger|\\d)?"
            + "|n?(?:var)?char\\w*|text|string|decimal|numeric|number|real|float\\d?|double|date(?:time)?"
            + "|timestamp\\w*)\\b[\\w ,()]*");
    private static final Pattern COUNTABLE = Pattern.compile("(?is)bool(?:ean)?|uuid|enum\\(.*\\)");

    private final Schema schema;

    public Profiler(Schema schema) {
        this.schema = schema;
    }

    /** Whether any column can hold any value, so that its values say more than its type. */
    public boolean isUntyped() {
        return schema.engine().equals("SQLite");
    }

    public TableProfile profile(SchemaTable table) {
        List<Integer> usable = new ArrayList<>();
        List<String> unwritable = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int index = 0; index < table.fields().size(); index++) {
            String name = table.fields().get(index).name();
            if (!Naming.isWritable(name) || !seen.add(name.toLowerCase(Locale.ROOT))) {
                unwritable.add("'" + name + "'");
            } else {
                usable.add(index);
            }
        }
        long rows = number("SELECT COUNT(*) FROM " + table.sqlName());
        List<Column> columns = new ArrayList<>();
        for (int from = 0; from < usable.size(); from += COLUMNS_A_SCAN) {
            columns.addAll(scan(table, usable.subList(from, Math.min(from + COLUMNS_A_SCAN, usable.size()))));
        }
        TableProfile profile = new TableProfile(table, rows, List.copyOf(columns));
        if (!unwritable.isEmpty()) {
            profile.notes.add(
                    "A registry cannot name the columns " + String.join(", ", unwritable) + ". Rename them in a view.");
        }
        return profile;
    }

    private List<Column> scan(SchemaTable table, List<Integer> indexes) {
        String figures = indexes.stream().map(index -> figures(table, index)).collect(Collectors.joining(", "));
        List<@Nullable Object> row = row("SELECT " + figures + " FROM " + table.sqlName());
        List<Column> columns = new ArrayList<>();
        for (int index : indexes) {
            List<@Nullable Object> own = row.subList(columns.size() * 4, columns.size() * 4 + 4);
            columns.add(new Column(
                    index,
                    table.fields().get(index).name(),
                    kind(table.fields().get(index), own.get(2), own.get(3)),
                    whole(own.get(0)),
                    whole(own.get(1)),
                    own.get(2),
                    own.get(3)));
        }
        return columns;
    }

    /** Four figures. A document or a picture can be megabytes, and has no extremes worth fetching. */
    private String figures(SchemaTable table, int index) {
        String type = table.fields().get(index).type();
        String name = SqlText.name(table.fields().get(index).name());
        boolean ordered = ORDERED.matcher(type).matches() || (isUntyped() && !type.matches("(?i).*(?:blob|json).*"));
        if (ordered) {
            return "COUNT(" + name + "), COUNT(DISTINCT " + name + "), MIN(" + name + "), MAX(" + name + ")";
        }
        return "COUNT(" + name + "), " + (COUNTABLE.matcher(type).matches() ? "COUNT(DISTINCT " + name + ")" : "0")
                + ", NULL, NULL";
    }

    private static Column.Kind kind(SchemaTable.Field field, @Nullable Object least, @Nullable Object most) {
        String type = field.type().toLowerCase(Locale.ROOT);
        if (type.matches("bool(?:ean)?")) {
            return Column.Kind.FLAG;
        } else if (least == null || most == null) {
            return COUNTABLE.matcher(type).matches() ? Column.Kind.TEXT : Column.Kind.OTHER;
        } else if (least instanceof BigDecimal low && most instanceof BigDecimal high) {
            boolean fractional =
                    type.matches("(?:real|float|double).*|.*, ?[1-9]\\d*\\)") || low.scale() > 0 || high.scale() > 0;
            return fractional ? Column.Kind.DECIMAL : Column.Kind.WHOLE;
        }
        boolean dates = ISO_DAY.matcher(least.toString()).matches()
                && ISO_DAY.matcher(most.toString()).matches();
        return dates ? Column.Kind.DATE : Column.Kind.TEXT;
    }

    /** A column's values with their counts of rows, the commonest first. Only for a column that has few. */
    public Map<Object, Long> values(TableProfile profile, Column column) {
        return profile.values.computeIfAbsent(column, unused -> read(profile, column));
    }

    private Map<Object, Long> read(TableProfile profile, Column column) {
        Map<Object, Long> values = new LinkedHashMap<>();
        String sql = "SELECT " + column.sql() + ", COUNT(*) FROM " + profile.table.sqlName() + " WHERE " + column.sql()
                + " IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1";
        schema.rows(sql).forEach(row -> values.put(Objects.requireNonNull(row.get(0)), whole(row.get(1))));
        return values;
    }

    /** Counts a table's rows that pass a test. */
    public long count(TableProfile profile, String test) {
        return number("SELECT COUNT(*) FROM " + profile.table.sqlName() + " WHERE " + test);
    }

    /** Counts the groups of rows that agree on some columns, none of them NULL, and pass a test. */
    public long groups(TableProfile profile, List<Column> by, String having) {
        List<String> names = by.stream().map(Column::sql).toList();
        return number("SELECT COUNT(*) FROM (SELECT 1 AS one FROM " + profile.table.sqlName() + " WHERE "
                + String.join(" IS NOT NULL AND ", names) + " IS NOT NULL GROUP BY " + String.join(", ", names)
                + " HAVING " + having + ") found");
    }

    /** Counts the rows whose value is among those of a unique column. */
    public long matches(TableProfile child, Column column, TableProfile.Target target) {
        return count(
                child,
                column.sql() + " IN (SELECT parent." + target.column().sql() + " FROM "
                        + target.parent().table.sqlName() + " parent)");
    }

    /** SQL for the day of a column of dates. */
    public String day(TableProfile profile, Column column) {
        return schema.day(
                column.sql(), profile.table.fields().get(column.index()), Objects.requireNonNull(column.least()));
    }

    /** A date, given as SQL, in a form that can be compared with {@code :start}. */
    public String comparableDate(TableProfile profile, Column column, String sql) {
        return !isText(profile, column) || isUntyped() ? sql : "CAST(substr(" + sql + ", 1, 10) AS DATE)";
    }

    public boolean isText(TableProfile profile, Column column) {
        return isUntyped() || !profile.table.fields().get(column.index()).type().matches("(?i)(?:date|timestamp).*");
    }

    public List<List<@Nullable Object>> rows(String sql) {
        return schema.rows(sql);
    }

    /** A cell's number, or 0 if it has none. */
    public static double real(@Nullable Object cell) {
        return cell instanceof BigDecimal number ? number.doubleValue() : 0;
    }

    private static long whole(@Nullable Object cell) {
        return cell instanceof BigDecimal count ? count.longValue() : 0;
    }

    private long number(String sql) {
        return whole(row(sql).get(0));
    }

    private List<@Nullable Object> row(String sql) {
        List<List<@Nullable Object>> rows = schema.rows(sql);
        if (rows.isEmpty()) {
            throw new RefusedQueryException("Its values are too long to profile.");
        }
        return rows.get(0);
    }
}
