package dev.tieout.internal.sql.model;

import dev.tieout.internal.warehouse.Table;
import java.util.List;
import java.util.Map;

/**
 * Runs a query as if tables held other rows. It applies to resolved sources, so it reaches through views, CTEs and
 * qualified names. Nothing is written to the warehouse.
 */
@FunctionalInterface
public interface Overlay {
    Overlay NONE = source -> List.of();

    /** SQL conditions, on the source's own columns, that the rows which it keeps all meet. */
    List<String> conditions(Source source);

    /** The queries that stand in the place of some tables, each with its table's columns. */
    default Map<Table, String> replacements() {
        return Map.of();
    }

    static Overlay replacing(Map<Table, String> queries) {
        return new Overlay() {
            @Override
            public List<String> conditions(Source source) {
                return List.of();
            }

            @Override
            public Map<Table, String> replacements() {
                return queries;
            }
        };
    }
}
