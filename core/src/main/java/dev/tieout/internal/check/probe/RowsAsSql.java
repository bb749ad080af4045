package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.warehouse.Table;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes rows as a query that stands in a table's place, with the table's own types. */
final class RowsAsSql {
    private RowsAsSql() {}

    /** @param withStored whether the table's stored rows come too */
    static String of(Table table, List<Integer> columns, List<Row> rows, boolean withStored, Dialect dialect) {
        String stored = "SELECT " + list(table, table::sql, true) + " FROM " + table.sqlName()
                + (withStored ? "" : " WHERE 1 = 0");
        if (rows.isEmpty()) {
            return stored;
        }
        boolean loose = dialect.has(Quirk.LOOSE_GRAMMAR);
        String values = rows.stream()
                .map(row -> columns.stream()
                        .map(column -> loose ? literal(row.get(column)) : text(row.get(column)))
                        .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", ", " FROM (VALUES ", ") added"));
        String cells = list(
                table,
                column -> {
                    String cell = columns.contains(column) ? "column" + (columns.indexOf(column) + 1) : "NULL";
                    String type = loose
                            ? affinity(table.fields().get(column), rows, column)
                            : table.fields().get(column).type();
                    return type.isEmpty() || (!loose && cell.equals("NULL"))
                            ? cell
                            : "CAST(" + cell + " AS " + type + ")";
                },
                false);
        String names = IntStream.rangeClosed(1, columns.size())
                .mapToObj(place -> "column" + place)
                .collect(Collectors.joining(", ", " (", ")"));
        // With a LIMIT, SQLite makes the union once, and does not write the query around it out for each branch.
        return stored + " UNION ALL SELECT " + cells + values + (loose ? " LIMIT -1" : names);
    }

    private static String list(Table table, IntFunction<String> cell, boolean named) {
        return IntStream.range(0, table.fields().size())
                .mapToObj(column -> cell.apply(column) + (named ? " AS " + table.sql(column) : ""))
                .collect(Collectors.joining(", "));
    }

    /** SQLite compares a union's column as it does the table's only where both branches have one affinity. */
    private static String affinity(Table.Field field, List<Row> rows, int column) {
        String type = field.type().toUpperCase(Locale.ROOT);
        if (!field.isInteger() && type.matches(".*(CHAR|CLOB|TEXT).*")) {
            return "TEXT";
        } else if (type.isEmpty()
                || type.contains("BLOB")
                || rows.stream().anyMatch(row -> row.get(column) instanceof String)) {
            return "";
        }
        return !field.isInteger() && type.matches(".*(REAL|FLOA|DOUB).*") ? "REAL" : "NUMERIC";
    }

    static String literal(@Nullable Object cell) {
        return cell instanceof BigDecimal number
                ? number.toPlainString()
                : cell instanceof Boolean ? cell.toString() : text(cell);
    }

    private static String text(@Nullable Object cell) {
        return cell == null
                ? "NULL"
                : Dialect.quoteText(cell instanceof BigDecimal number ? number.toPlainString() : cell.toString());
    }
}
