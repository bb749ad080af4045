package dev.tieout.internal.query;

import dev.tieout.internal.warehouse.Table;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs a query as if tables held only some of their rows. It applies to resolved scans, so it reaches through views,
 * CTEs and qualified names. Nothing is written to the warehouse.
 */
@FunctionalInterface
public interface Overlay {
    Overlay NONE = (table, alias) -> Optional.empty();

    /** SQL that is true for the rows that a table keeps, if it does not keep all. */
    Optional<String> condition(Table table, String alias);

    /** What stands in FROM for the table. */
    default String rowsOf(Table table) {
        return condition(table, "kept")
                .map(condition -> IntStream.range(0, table.fields().size())
                        .mapToObj(column -> "kept." + table.sql(column) + " AS " + table.sql(column))
                        .collect(Collectors.joining(
                                ", ", "(SELECT ", " FROM " + table.sqlName() + " kept WHERE " + condition + ")")))
                .orElse(table.sqlName());
    }
}
