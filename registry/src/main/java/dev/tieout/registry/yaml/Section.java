package dev.tieout.registry.yaml;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A map with a fixed set of keys, such as one metric. */
public final class Section {
    private static final double LIKELY_TYPO = 0.5;

    private final Field whole;
    private final String title;
    private final Map<String, Value.Entry> entries;
    /** Keys whose absence another mistake already explains. */
    private final Set<String> excused = new HashSet<>();

    /** Checks the keys. The title names the map in messages, as in "table 'orders'". */
    public Section(Field whole, String title, List<String> keys) {
        this.whole = whole;
        this.title = title;
        this.entries = whole.value() instanceof Value.Entries map ? map.byKey() : Map.of();
        if (!(whole.value() instanceof Value.Entries) && !whole.value().isNull()) {
            whole.mistake("Expected a map for " + title + ", but it is "
                    + whole.value().shape() + ". Its keys are " + String.join(", ", keys) + ".");
            excused.addAll(keys);
        }
        entries.values().stream().filter(entry -> !keys.contains(entry.key())).forEach(entry -> unknown(entry, keys));
    }

    private void unknown(Value.Entry entry, List<String> keys) {
        String nearest = Mistakes.nearest(entry.key(), keys);
        String message =
                "Unknown key " + Mistakes.quote(entry.key()) + " in " + title + ". Did you mean '" + nearest + "'?";
        if (Nearest.distance(entry.key(), nearest) <= LIKELY_TYPO) {
            excused.add(nearest);
        } else {
            message += " The keys are " + String.join(", ", keys) + ".";
        }
        if (entry.value() instanceof Value.Text text && text.text().isEmpty()) {
            message += " Inside { }, put a space after each colon, and quote text that holds a comma.";
        }
        whole.mistakes().add(entry.line(), message);
    }

    public Optional<Field> optional(String key) {
        return field(key).filter(field -> !field.value().isNull());
    }

    public Optional<Field> required(String key) {
        if (!entries.containsKey(key) && !excused.contains(key)) {
            whole.mistake("Missing key '" + key + "' in " + title + ". Add it.");
        }
        return field(key);
    }

    public boolean isMerged(String key) {
        Value.Entry entry = entries.get(key);
        return entry != null && entry.merged();
    }

    /** Null if the key is absent or its value is a mistake. */
    public <T> @Nullable T orNull(String key, Function<Field, Optional<T>> reader) {
        return optional(key).flatMap(reader).orElse(null);
    }

    public @Nullable String optionalText(String key) {
        return orNull(key, Field::text);
    }

    /** Empty where there is a mistake, in which case nothing that is built from it leaves the loader. */
    public String requiredText(String key) {
        return required(key).flatMap(Field::text).orElse("");
    }

    public List<String> texts(String key) {
        return optional(key).map(Field::texts).orElse(List.of());
    }

    public List<Field> named(String key) {
        return optional(key).map(Field::named).orElse(List.of());
    }

    public <T> Map<String, T> map(String key, Function<Field, Optional<T>> reader) {
        return optional(key).map(field -> field.map(reader)).orElse(Map.of());
    }

    private Optional<Field> field(String key) {
        return Optional.ofNullable(entries.get(key))
                .map(entry -> new Field(key, entry.value(), entry.line(), whole.mistakes()));
    }
}
