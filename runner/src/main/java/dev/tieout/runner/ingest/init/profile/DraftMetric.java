package dev.tieout.runner.ingest.init.profile;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A metric to be written. */
public final class DraftMetric {
    /** As a value, an empty list that is written all the same. */
    public static final Object NONE = new Object();

    public final String name;
    public final String definition;

    /** Empty for a formula. */
    public final String controlSql;

    public final String evidence;

    /** The optional keys, such as {@code unit}, in the order to write them. A value is a text or a list of them. */
    public final Map<String, Object> keys = new LinkedHashMap<>();

    /** The metric that holds each plan. */
    public final Map<String, String> plans = new LinkedHashMap<>();

    /** What was guessed and the data could not confirm. Answers repeat these until the metric is signed. */
    public final Set<String> doubts = new LinkedHashSet<>();

    public DraftMetric(String name, String definition, String controlSql, String evidence) {
        this.name = name;
        this.definition = definition;
        this.controlSql = controlSql;
        this.evidence = evidence;
    }

    /** Sets a key, unless there is no value for it. */
    public DraftMetric with(String key, @Nullable Object value) {
        if (NONE.equals(value)) {
            keys.put(key, List.of());
        } else if (value != null && !List.of().equals(value)) {
            keys.put(key, value);
        }
        return this;
    }

    public DraftMetric doubting(Collection<String> more) {
        doubts.addAll(more);
        return this;
    }

    /** The metrics that its formula names. */
    public List<String> inputs() {
        return Stream.of(keys.getOrDefault("formula", "").toString().split("[-+*/() ]+", -1))
                .filter(word -> !word.matches("[\\d.]*"))
                .toList();
    }
}
