package dev.tieout.runner.input;

import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Section;
import dev.tieout.registry.yaml.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A YAML map with a fixed set of keys, in which a hyphen may stand for an underscore. */
final class YamlMap implements QuestionFields.Fields {
    private final Field whole;
    private final Section section;

    /** @param title names the map in messages */
    YamlMap(Field whole, String title, List<String> keys) {
        this.whole = whole;
        this.section = new Section(whole.withUnderscoredKeys(), title, keys);
    }

    Optional<Field> field(String name) {
        return section.optional(name);
    }

    /** Empty where the key is missing or blank, which is then a mistake. */
    String requiredText(String name) {
        return section.requiredText(name);
    }

    /** The line of a key, or of the whole map where it lacks that key. */
    int line(String name) {
        return field(name).orElse(whole).line();
    }

    @Override
    public @Nullable String text(String name) {
        return filled(name) ? section.optionalText(name) : null;
    }

    @Override
    public List<String> texts(String name) {
        return section.texts(name);
    }

    @Override
    public Map<String, List<String>> textsByName(String name) {
        // A stored value may hold a comma, so one piece of text is one value.
        return section.map(
                name,
                values -> Optional.of(
                        values.value() instanceof Value.Text
                                ? values.text().stream().toList()
                                : values.texts()));
    }

    @Override
    public boolean filled(String name) {
        return field(name).filter(field -> !field.value().isEmpty()).isPresent();
    }

    @Override
    public void refuse(String name, String message) {
        field(name).orElse(whole).mistake(message);
    }
}
