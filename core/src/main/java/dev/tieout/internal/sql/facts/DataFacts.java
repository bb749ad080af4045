package dev.tieout.internal.sql.facts;

import dev.tieout.Rows;
import dev.tieout.Span;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Engine;
import dev.tieout.internal.warehouse.Table;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the data itself says, where the declared keys do not. Answers are kept while the data is unchanged. */
public final class DataFacts {
    /** Counting stops here, and a table with more rows is never profiled whole for one question. */
    public static final int MOST_COUNTED = 100_000;

    private static final int FIRST_ROWS = 20_000;

    /** Callers that want fewer of a column's values than this share one query. */
    private static final int FEW_VALUES = 50;

    private static final Catalog.Fact<Optional<List<Object>>> VALUES = new Catalog.Fact<>();
    private static final Catalog.Fact<Optional<Object>> SAMPLE = new Catalog.Fact<>();
    private static final Catalog.Fact<Long> ROW_COUNT = new Catalog.Fact<>();
    private static final Catalog.Fact<Boolean> HOLDS_DATES = new Catalog.Fact<>();

    private final Catalog catalog;
    private final Map<String, ?> parameters;

    /** @param parameters values for the parameters of the query under judgement */
    public DataFacts(Catalog catalog, Map<String, ?> parameters) {
        this.catalog = catalog;
        this.parameters = parameters;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Engine engine() {
        return catalog.warehouse().engine();
    }

    public Rows rows(String sql) {
        return catalog.warehouse().profile(sql, parameters);
    }

    public boolean exists(String sql) {
        return catalog.warehouse().exists(sql, parameters);
    }

    /** Whether a test, as SQL, is true of a row that passes a SELECT's joins and WHERE. */
    public boolean holdsForARow(Block block, String test) {
        return holdsInResult(Block.select(List.of(), List.of(), block.joins(), block.where()), test);
    }

    /** Whether a test, as SQL that could stand in a SELECT's list, is true in a row of its result. */
    public boolean holdsInResult(Block block, String test) {
        List<Expr> outputs = new ArrayList<>(block.outputs());
        outputs.add(new Expr.Literal("CASE WHEN " + test + " THEN 1 END", null, new Span(0, 0)));
        return exists(
                "SELECT 1 FROM (" + SqlWriter.of(block.withOutputs(outputs).withOrdering(Block.Ordering.NONE))
                        + ") tested WHERE c" + block.outputs().size() + " = 1");
    }

    /** Whether a table's column is NULL in any row. */
    public boolean holdsNull(Expr.Column column) {
        Source scan = scan(column.source().requireTable());
        return exists("SELECT 1 FROM " + SqlWriter.of(scan) + " WHERE " + isNull(scan.column(column.index())));
    }

    /** SQL for the day of a table's column. */
    public String dayOf(Expr.Column column) {
        return dayOf(column.source().requireTable(), column.index(), SqlWriter.of(column));
    }

    /** SQL for the day of a value that is written as those of a table's column are. */
    String dayOf(Table table, int column, String value) {
        return engine().day(
                        value, table.fields().get(column), sample(table, column).orElse(""));
    }

    /** The day that a constant or a parameter is, where it is a bare date. */
    Optional<LocalDate> dateOf(Expr value) {
        if (!(value instanceof Expr.Literal literal)) {
            return Optional.empty();
        }
        String sql = literal.sql();
        if (sql.startsWith(":")) {
            return parameters.get(sql.substring(1)) instanceof LocalDate day ? Optional.of(day) : Optional.empty();
        }
        return Timeline.date(sql.replaceFirst("^(?:DATE )?'(.*)'$", "$1"));
    }

    public static String isNull(Expr value) {
        return SqlWriter.of(value.parenthesized()) + " IS NULL";
    }

    /** A table under an alias that no query's source has. */
    public static Source scan(Table table) {
        return Source.of(0, table, null, new Span(0, 0));
    }

    /** Whether rows that agree on the given values always agree on one more, given as SQL over {@link #scan}. */
    public boolean determines(Table table, List<Integer> columns, String value) {
        if (table.keys().stream().anyMatch(columns::containsAll)) {
            return true;
        }
        Source scan = scan(table);
        return !exists(groups(scan, columns.stream().<Expr>map(scan::column).toList(), List.of()) + " HAVING "
                + engine().varies(value) + " OR COUNT(" + value + ") NOT IN (0, COUNT(*))");
    }

    public boolean determines(Table table, List<Integer> columns, int column) {
        return determines(table, columns, SqlWriter.of(scan(table).column(column)));
    }

    /** Whether rows that agree on a column lie on one day. Of a large table, its first rows are asked. */
    public boolean settlesDay(Timeline timeline, int column) {
        Table table = timeline.filterColumn().table();
        String day = timeline.daySql();
        if (table.isKey(column) || !isLarge(table)) {
            return determines(table, List.of(column), day);
        }
        List<Integer> read =
                Stream.of(column, timeline.filterColumn().column()).distinct().toList();
        return !exists("SELECT 1 FROM " + someRows(table, read) + " t0 WHERE " + table.sql(column)
                + " IS NOT NULL GROUP BY " + table.sql(column) + " HAVING " + engine().varies(day));
    }

    /** Whether no two of a source's rows that pass the filters agree on the values. */
    public boolean isUnique(Source source, List<Expr> values, List<Expr> filters) {
        return !exists(groups(source, values, filters) + " HAVING COUNT(*) > 1");
    }

    private static String groups(Source source, List<Expr> values, List<Expr> filters) {
        List<String> keys = values.stream()
                .map(value -> SqlWriter.of(value.parenthesized()))
                .toList();
        String tests = Stream.concat(
                        Stream.of(SqlWriter.of(Rewrite.all(filters).parenthesized())),
                        keys.stream().map(key -> key + " IS NOT NULL"))
                .collect(Collectors.joining(" AND "));
        return "SELECT COUNT(*) FROM " + SqlWriter.of(source) + " WHERE " + tests
                + (keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys));
    }

    /** A column's distinct values in order, without NULL, if there are no more than so many. */
    public Optional<List<Object>> values(Table table, int column, int most) {
        return catalog.derived(
                VALUES, List.of(table, column, most), () -> readValues(table.sqlName(), table.sql(column), most));
    }

    /** As {@link #values}, but of a large table's first rows. */
    public Optional<List<Object>> someValues(Table table, int column, int most) {
        return readValues(someRows(table, List.of(column)) + " t0", table.sql(column), Math.max(most, FEW_VALUES))
                .filter(values -> values.size() <= most);
    }

    /** SQL for a FROM with a table's columns: all of a small table, and the first rows of a large one. */
    public String someRows(Table table, List<Integer> columns) {
        return isLarge(table)
                ? columns.stream()
                        .map(column -> table.sql(column) + " AS " + table.sql(column))
                        .collect(Collectors.joining(
                                ", ", "(SELECT ", " FROM " + table.sqlName() + " LIMIT " + FIRST_ROWS + ")"))
                : table.sqlName();
    }

    private Optional<List<Object>> readValues(String from, String name, int most) {
        List<Object> values = column("SELECT * FROM (SELECT DISTINCT " + name + " FROM " + from + " WHERE " + name
                + " IS NOT NULL LIMIT " + (most + 1) + ") found ORDER BY 1");
        return values.size() > most ? Optional.empty() : Optional.of(values);
    }

    /** One value that a column holds. */
    public Optional<Object> sample(Table table, int column) {
        return catalog.derived(SAMPLE, List.of(table, column), () -> readSample(table, column));
    }

    private Optional<Object> readSample(Table table, int column) {
        String name = table.sql(column);
        return column("SELECT " + name + " FROM " + table.sqlName() + " WHERE " + name + " IS NOT NULL LIMIT 1")
                .stream()
                .findFirst();
    }

    private List<Object> column(String sql) {
        return rows(sql).values().stream()
                .map(row -> Objects.requireNonNull(row.get(0)))
                .toList();
    }

    /** Whether a column holds dates or moments, by its type or by its values. */
    public boolean holdsDates(Table table, int column) {
        return catalog.derived(
                HOLDS_DATES,
                List.of(table, column),
                () -> table.fields().get(column).type().matches("(?i).*(DATE|TIMESTAMP).*")
                        || (!engine().holdsOnlyNumbers(table.fields().get(column))
                                && sample(table, column)
                                        .filter(value -> value.toString().matches("\\d{4}-\\d\\d(-\\d\\d.*)?"))
                                        .isPresent()));
    }

    /** A table's rows, or one more than {@link #MOST_COUNTED} for a large table. */
    public long rowCount(Table table) {
        return catalog.derived(ROW_COUNT, table, () -> {
            Rows count = rows(engine().count(table, MOST_COUNTED + 1));
            return Math.min(MOST_COUNTED + 1, number(count.values().get(0).get(0)));
        });
    }

    public boolean isLarge(Table table) {
        return rowCount(table) > MOST_COUNTED;
    }

    public static long number(@Nullable Object cell) {
        return cell instanceof BigDecimal count ? count.longValue() : 0;
    }

    /** A value as a registry or a question would spell it. */
    public static String text(@Nullable Object cell) {
        return cell instanceof BigDecimal number
                ? number.stripTrailingZeros().toPlainString()
                : cell == null ? "NULL" : cell.toString();
    }
}
