package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row for each value of a filter column. A filter that reads only the filter column treats all rows with a value alike, so it can
 * be tried on these few and not on the whole table.
 *
 * @param test SQL that picks them by key, over {@link DataFacts#scan}; empty where that would save nothing
 */
public record SampleRows(String test) {
    private static final int MOST_VALUES = 50;
    private static final int FEWEST_ROWS = 1_000;
    private static final SampleRows WHOLE_TABLE = new SampleRows("");
    private static final Catalog.Fact<SampleRows> FOUND = new Catalog.Fact<>();

    public static SampleRows of(FilterColumn filterColumn, DataFacts data) {
        return data.catalog()
                .derived(FOUND, List.of(filterColumn.table(), filterColumn.column()), () -> find(filterColumn, data));
    }

    /** The FROM and WHERE that give the sample rows which the filters allow. */
    public String narrow(AllowedValues allowedValues) {
        return test.isEmpty() ? allowedValues.fromWhere() : allowedValues.fromWhere() + " AND " + test;
    }

    private static SampleRows find(FilterColumn filterColumn, DataFacts data) {
        Table table = filterColumn.table();
        List<Integer> key = table.keys().stream().findFirst().orElse(List.of());
        if (key.size() != 1
                || !table.fields().get(key.get(0)).isInteger()
                || table.viewSql() != null
                || data.rowCount(table) < FEWEST_ROWS) {
            return WHOLE_TABLE;
        }
        Source scan = DataFacts.scan(table);
        String from = " FROM " + SqlWriter.of(scan);
        String id = SqlWriter.of(scan.column(key.get(0)));
        // Appending '' drops a collation under which Paid and PAID would be one value.
        String spelling = "(CAST(" + SqlWriter.of(scan.column(filterColumn.column())) + " AS VARCHAR) || '')";
        List<List<@Nullable Object>> values = data.rows(
                        "SELECT DISTINCT " + spelling + from + " LIMIT " + (MOST_VALUES + 1))
                .values();
        if (values.size() > MOST_VALUES) {
            return WHOLE_TABLE;
        }
        List<String> ids = new ArrayList<>();
        for (List<@Nullable Object> value : values) {
            Object cell = value.get(0);
            String is = cell == null ? " IS NULL" : " = " + Dialect.quoteText(cell.toString());
            List<List<@Nullable Object>> found = data.rows(
                            "SELECT " + id + from + " WHERE " + spelling + is + " LIMIT 1")
                    .values();
            if (found.isEmpty() || !(found.get(0).get(0) instanceof BigDecimal number)) {
                return WHOLE_TABLE;
            }
            ids.add(number.toPlainString());
        }
        return new SampleRows(id + " IN (" + String.join(", ", ids) + ")");
    }
}
