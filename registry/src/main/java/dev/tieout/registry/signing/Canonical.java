package dev.tieout.registry.signing;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Named values in a form that order cannot change and that no two different contents share: every piece has its
 * length in front. Absent values leave no trace, so a key that a later release adds keeps old signatures valid.
 */
final class Canonical {
    private final SortedMap<String, String> fields = new TreeMap<>();

    Canonical text(String name, @Nullable Object value) {
        if (value != null) {
            fields.put(name, "t" + value);
        }
        return this;
    }

    Canonical set(String name, Collection<?> members) {
        if (!members.isEmpty()) {
            fields.put(
                    name,
                    members.stream()
                            .map(member -> framed(member.toString()))
                            .distinct()
                            .sorted()
                            .collect(Collectors.joining("", "s", "")));
        }
        return this;
    }

    Canonical list(String name, List<String> members) {
        return text(name, members.stream().map(Canonical::framed).collect(Collectors.joining()));
    }

    Canonical map(String name, Map<String, ?> entries) {
        return set(
                name,
                entries.entrySet().stream()
                        .map(entry ->
                                framed(entry.getKey()) + framed(entry.getValue().toString()))
                        .toList());
    }

    String sha256() {
        return Sha256.hex(toString());
    }

    @Override
    public String toString() {
        return fields.entrySet().stream()
                .map(field -> framed(field.getKey()) + framed(field.getValue()))
                .collect(Collectors.joining());
    }

    private static String framed(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length + ":" + text;
    }
}
