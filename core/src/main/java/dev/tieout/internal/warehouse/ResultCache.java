package dev.tieout.internal.warehouse;

import dev.tieout.Rows;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The latest results, each under the version of the data that gave it. All connections of a gate share one. */
final class ResultCache {
    private static final int MOST_ROWS = 100_000;
    private static final int ROWS_FOR_ANY_RESULT = 20;

    private final Map<List<Object>, Rows> results = new LinkedHashMap<>(16, 0.75f, true);
    private long rows;

    synchronized @Nullable Rows get(Object version, Object request) {
        return results.get(List.of(version, request));
    }

    synchronized void put(Object version, Object request, Rows result) {
        if (results.putIfAbsent(List.of(version, request), result) == null) {
            rows += weight(result);
        }
        Iterator<Rows> eldest = results.values().iterator();
        while (rows > MOST_ROWS) {
            rows -= weight(eldest.next());
            eldest.remove();
        }
    }

    synchronized void forget(Object version) {
        results.keySet().removeIf(key -> key.get(0).equals(version));
        rows = results.values().stream().mapToLong(ResultCache::weight).sum();
    }

    private static int weight(Rows result) {
        return ROWS_FOR_ANY_RESULT + result.values().size();
    }
}
