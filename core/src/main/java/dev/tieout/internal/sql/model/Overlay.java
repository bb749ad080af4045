package dev.tieout.internal.sql.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * Runs a query as if tables held only some of their rows. It applies to resolved sources, so it reaches through views,
 * CTEs and qualified names. Nothing is written to the warehouse.
 */
@FunctionalInterface
public interface Overlay {
    Overlay NONE = source -> List.of();

    /** SQL conditions, on the source's own columns, that the rows which it keeps all meet. */
    List<String> conditions(Source source);

    default Overlay and(Overlay other) {
        return source -> Stream.concat(conditions(source).stream(), other.conditions(source).stream())
                .toList();
    }
}
