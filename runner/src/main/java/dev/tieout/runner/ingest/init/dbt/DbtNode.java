package dev.tieout.runner.ingest.init.dbt;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A part of a dbt file, as a YAML or JSON library has read it. A part that is missing or misshapen reads as empty. */
record DbtNode(@Nullable Object value) {
    DbtNode get(String key) {
        return new DbtNode(value instanceof Map<?, ?> map ? map.get(key) : null);
    }

    DbtNode or(DbtNode other) {
        return isSet() ? this : other;
    }

    /** A manifest spells out each key that is not used, as null, false or an empty list. */
    boolean isSet() {
        return value != null
                && !Boolean.FALSE.equals(value)
                && !(value instanceof List<?> list && list.isEmpty())
                && !(value instanceof Map<?, ?> map && map.isEmpty());
    }

    String text() {
        return value == null || value instanceof Map || value instanceof List
                ? ""
                : value.toString().strip();
    }

    /** A keyword, which dbt reads in any case. */
    String word(String key) {
        return get(key).text().toLowerCase(Locale.ROOT);
    }

    /** A reference may be a bare name, or a map with one. */
    String name() {
        return (value instanceof Map ? get("name") : this).text();
    }

    List<DbtNode> items() {
        if (value instanceof List<?> list) {
            return list.stream().map(DbtNode::new).toList();
        }
        return isSet() ? List.of(this) : List.of();
    }

    boolean isDisabled() {
        return Stream.of(get("enabled"), get("config").get("enabled"))
                .anyMatch(flag -> flag.value != null && !flag.text().equalsIgnoreCase("true"));
    }

    /** The conditions under {@code filter}: a text, a list of them, or a manifest's {@code where_filters}. */
    List<String> filters() {
        DbtNode filter = get("filter");
        boolean manifest = filter.value instanceof Map<?, ?> map && map.containsKey("where_filters");
        return (manifest ? filter.get("where_filters") : filter)
                .items().stream()
                        .map(item -> item.get("where_sql_template").or(item).text())
                        .toList();
    }

    /** A key that is not known here may change what a figure means. */
    void allowOnly(Set<String> known) {
        if (value instanceof Map<?, ?> map) {
            for (Object key : map.keySet()) {
                if (!known.contains(String.valueOf(key))
                        && get(String.valueOf(key)).isSet()) {
                    throw new NotCarriedException("it uses " + key + ", which has no counterpart in a control");
                }
            }
        }
    }
}
