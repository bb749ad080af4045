package dev.tieout.registry;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that must hold in the books: two metrics are equal, or a query gives no rows.
 *
 * @param equal the names of the two metrics; empty for a tie with a query
 * @param noRows the query; null for a tie between metrics
 * @param guards further metrics that are not VERIFIED while it is broken
 * @param line where the tie starts in the registry file
 */
public record Tie(String name, List<String> equal, @Nullable String noRows, List<String> guards, int line) {
    /** The metrics that it names or guards. */
    public List<String> metrics() {
        return Stream.concat(equal.stream(), guards.stream()).distinct().toList();
    }
}
