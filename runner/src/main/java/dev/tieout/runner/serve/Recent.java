package dev.tieout.runner.serve;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Holds the values that were used last, so that callers cannot fill the server's memory. */
final class Recent<V> {
    private final Map<String, V> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);
    private final int most;

    Recent(int most) {
        this.most = most;
    }

    synchronized Optional<V> find(String key) {
        return Optional.ofNullable(leastRecentFirst.get(key));
    }

    synchronized V keep(String key, Supplier<V> ifAbsent) {
        V value = leastRecentFirst.computeIfAbsent(key, absent -> ifAbsent.get());
        if (leastRecentFirst.size() > most) {
            leastRecentFirst.remove(leastRecentFirst.keySet().iterator().next());
        }
        return value;
    }
}
