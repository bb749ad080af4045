package dev.tieout.registry.yaml;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** A piece of a YAML file with its aliases and merge keys expanded. Every scalar is the text that was typed. */
public sealed interface Value {
    int line();

    /** What this is, in words for a message. */
    String shape();

    /** Whether YAML takes this for "no value": nothing at all, or an unquoted {@code null} or {@code ~}. */
    default boolean isNull() {
        return false;
    }

    /** Whether this is blank text, or a list or a map with nothing in it. */
    boolean isEmpty();

    /**
     * A scalar.
     *
     * @param bare whether it has neither quotes nor a block indicator
     * @param unfolded its lines in the file, where YAML has joined them; else the same as {@code text}
     */
    record Text(String text, boolean bare, String unfolded, int line) implements Value {
        private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

        @Override
        public String shape() {
            return text.isBlank() ? "empty" : "the text " + Mistakes.quote(text.strip());
        }

        @Override
        public boolean isEmpty() {
            return text.isBlank();
        }

        @Override
        public boolean isNull() {
            return bare && NULLS.contains(text);
        }
    }

    /** A sequence. */
    record Items(List<Value> items, int line) implements Value {
        @Override
        public String shape() {
            return "a list";
        }

        @Override
        public boolean isEmpty() {
            return items.isEmpty();
        }
    }

    /** A mapping, in the order of the file. */
    record Entries(Map<String, Entry> byKey, int line) implements Value {
        @Override
        public String shape() {
            return "a map";
        }

        @Override
        public boolean isEmpty() {
            return byKey.isEmpty();
        }
    }

    /**
     * One key of a mapping.
     *
     * @param merged whether a merge key brought it in
     */
    record Entry(String key, Value value, int line, boolean merged) {}
}
