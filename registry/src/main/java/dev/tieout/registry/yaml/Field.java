package dev.tieout.registry.yaml;

import dev.tieout.registry.ColumnName;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The value of one key. Reading it in a shape that it does not have records a mistake and gives nothing. */
public record Field(String key, Value value, int line, Mistakes mistakes) {
    private static final List<String> YES = List.of("true", "yes", "on");
    private static final List<String> NO = List.of("false", "no", "off");
    private static final Pattern COLUMN = Pattern.compile("([^.]++(?:\\.[^.]++){0,2})\\.([^.]++)");

    /** The whole of a YAML file, which messages call by the noun. */
    public static Field ofFile(Path file, String noun) {
        Mistakes mistakes = new Mistakes(file.toString(), noun);
        Value root = YamlTree.read(YamlFile.read(file, noun).text(), mistakes);
        return new Field(noun, root, root.line(), mistakes);
    }

    /** Reports all that has been found wrong in this field's file. */
    public void throwIfMistaken() {
        mistakes.throwIfAny();
    }

    /** For a map whose keys are also flags, which are written with hyphens. */
    public Field withUnderscoredKeys() {
        if (!(value instanceof Value.Entries map)) {
            return this;
        }
        Map<String, Value.Entry> entries = new LinkedHashMap<>();
        map.byKey().forEach((typed, entry) -> {
            String name = typed.replace('-', '_');
            if (entries.putIfAbsent(name, new Value.Entry(name, entry.value(), entry.line(), entry.merged())) != null) {
                mistakes.add(entry.line(), "Duplicate key " + Mistakes.quote(typed) + ". Keep one.");
            }
        });
        return new Field(key, new Value.Entries(entries, map.line()), line, mistakes);
    }

    public void mistake(String message) {
        mistakes.add(line, message);
    }

    /** Records that the value is not what the key takes. */
    public void expected(String what) {
        mistake(Mistakes.quote(key) + " must be " + what + ", but it is " + value.shape() + ".");
    }

    public Optional<String> text() {
        if (value instanceof Value.Text text && !text.text().isBlank()) {
            return Optional.of(text.text().strip());
        }
        expected(value instanceof Value.Text ? "text" : "text (in quotes, if it holds ': ' or starts with a bracket)");
        return Optional.empty();
    }

    /** The text put through a parser, which refuses it by returning null or by throwing as the JDK's parsers do. */
    public <T> Optional<T> parsed(String what, Function<String, @Nullable T> parser) {
        Optional<T> result;
        try {
            result = value instanceof Value.Text text
                    ? Optional.ofNullable(parser.apply(text.text().strip()))
                    : Optional.empty();
        } catch (IllegalArgumentException | DateTimeException e) {
            result = Optional.empty();
        }
        if (result.isEmpty()) {
            expected(what);
        }
        return result;
    }

    public Optional<Boolean> flag() {
        return parsed("true or false", text -> {
            String word = text.toLowerCase(Locale.ROOT);
            return (YES.contains(word) || NO.contains(word)) ? Boolean.valueOf(YES.contains(word)) : null;
        });
    }

    public Optional<Integer> wholeNumber(int least, int most) {
        return parsed("a whole number from " + least + " to " + most, text -> {
            int number = Integer.parseInt(text);
            return (number >= least && number <= most) ? Integer.valueOf(number) : null;
        });
    }

    public Optional<LocalDate> date() {
        return parsed("a real date written as YYYY-MM-DD", LocalDate::parse);
    }

    public Optional<ColumnName> column() {
        return parsed("written as table.column", text -> {
            Matcher parts = COLUMN.matcher(text);
            return parts.matches()
                    ? new ColumnName(parts.group(1).strip(), parts.group(2).strip())
                    : null;
        });
    }

    public <E extends Enum<E>> Optional<E> choice(Class<E> type) {
        List<String> words = Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        return oneOf(words, "value").map(word -> Enum.valueOf(type, word.toUpperCase(Locale.ROOT)));
    }

    /** The name that the text matches in any case, spelled as it is in {@code names}. */
    public Optional<String> oneOf(Collection<String> names, String noun) {
        return text().flatMap(typed -> {
            if (names.contains(typed)) {
                return Optional.of(typed);
            }
            String wanted = NameKeys.key(typed);
            Optional<String> match = names.stream()
                    .filter(name -> NameKeys.key(name).equals(wanted))
                    .findFirst();
            if (match.isEmpty()) {
                mistake("Unknown " + noun + " " + Mistakes.quote(typed) + " for " + Mistakes.quote(key) + ". "
                        + (names.isEmpty()
                                ? "No " + noun + " is declared: add it."
                                : Mistakes.suggestion(typed, names)));
            }
            return match;
        });
    }

    /** The items of a list. One piece of text stands for a list of one. */
    public List<Field> items() {
        if (value instanceof Value.Items list) {
            return list.items().stream()
                    .map(item -> new Field(key, item, item.line(), mistakes))
                    .toList();
        }
        if (value instanceof Value.Text text && !(text.bare() && text.text().contains(","))) {
            return List.of(this);
        }
        expected("a list, such as [a, b]");
        return List.of();
    }

    /** The names that the items of a list match. */
    public List<String> eachOneOf(Collection<String> names, String noun) {
        return items().stream()
                .flatMap(item -> item.oneOf(names, noun).stream())
                .toList();
    }

    public List<String> texts() {
        return items().stream().flatMap(item -> item.text().stream()).toList();
    }

    /** The entries of a map whose keys are the user's own names, in which case makes no difference. */
    List<Field> named() {
        if (!(value instanceof Value.Entries map)) {
            expected("a map of 'name: value' lines");
            return List.of();
        }
        Map<String, Field> fields = new LinkedHashMap<>();
        for (Value.Entry entry : map.byKey().values()) {
            Field field = new Field(entry.key().strip(), entry.value(), entry.line(), mistakes);
            Field first = fields.putIfAbsent(NameKeys.key(field.key()), field);
            if (field.key().isEmpty()) {
                field.mistake("A name under " + Mistakes.quote(key) + " is empty.");
            } else if (first != null) {
                field.mistake("Duplicate key " + Mistakes.quote(field.key()) + ", first given on line " + first.line()
                        + " as " + Mistakes.quote(first.key()) + ". Keep one.");
            }
        }
        return List.copyOf(fields.values());
    }

    <T> Map<String, T> map(Function<Field, Optional<T>> reader) {
        Map<String, T> result = new LinkedHashMap<>();
        named().forEach(field -> reader.apply(field).ifPresent(read -> result.put(field.key(), read)));
        return Collections.unmodifiableMap(result);
    }
}
