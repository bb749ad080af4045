package dev.tieout.documents.internal.words;

import dev.tieout.registry.BadInputException;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** A pack's own labels, each with what it means in the registry's words. */
public final class LabelMap {
    public static final LabelMap NONE = new LabelMap(Map.of());

    /** A note quotes "pre-tax income" without its hyphen. */
    private static final String GAP = "(?:[\\s\\p{Z}]+|(?<=\\p{L})-(?=\\p{L}))";

    private static final String STARTER = """
            # What each label means, in the registry's words. For example:
            #   Net sales: revenue
            #   Staff costs: operating expenses for People
            # A label with nothing after it stays unplaced. Keep this file, and give it with --map.
            """;

    private final Map<String, String> meanings;
    private final Map<String, String> byKey = new HashMap<>();
    private final Pattern labels;

    private LabelMap(Map<String, String> meanings) {
        this.meanings = meanings;
        meanings.forEach((label, meaning) -> byKey.put(key(label), meaning));
        byKey.values().removeIf(String::isEmpty);
        String any = byKey.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(label -> Stream.of(label.split(" ")).map(Pattern::quote).collect(Collectors.joining(GAP)))
                .collect(Collectors.joining("|"));
        this.labels = Pattern.compile("(?iu)(?<![\\p{L}\\d])(?:" + (any.isEmpty() ? "(?!)" : any) + ")(?![\\p{L}\\d])");
    }

    public static LabelMap read(Path file) {
        LoaderOptions options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        try (InputStream bytes = Files.newInputStream(file)) {
            Object content = new Yaml(new SafeConstructor(options)).load(bytes);
            Map<String, String> meanings = new LinkedHashMap<>();
            if (content instanceof Map<?, ?> lines) {
                lines.forEach((label, meaning) -> meanings.put(
                        String.valueOf(label), Objects.toString(meaning, "").strip()));
            } else if (content != null) {
                throw new BadInputException(file + " must have lines such as 'Net sales: revenue'.");
            }
            meanings.keySet().removeIf(String::isBlank);
            return new LabelMap(meanings);
        } catch (YAMLException e) {
            throw new BadInputException(
                    file + " is no map of labels: " + Prose.oneLine(String.valueOf(e.getMessage())), e);
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be read: " + AtomicFile.reason(e) + ".", e);
        }
    }

    /** Each label that has a meaning, with that meaning. */
    public Map<String, String> meanings() {
        Map<String, String> given = new LinkedHashMap<>(meanings);
        given.values().removeIf(String::isEmpty);
        return given;
    }

    /** This map as a file, with an empty line for each label that it lacks. */
    public String with(List<String> unplaced) {
        Map<String, String> all = new LinkedHashMap<>(meanings);
        Set<String> known = all.keySet().stream().map(LabelMap::key).collect(Collectors.toCollection(HashSet::new));
        unplaced.stream().filter(label -> known.add(key(label))).forEach(label -> all.put(label, ""));
        StringBuilder text = new StringBuilder(STARTER);
        all.forEach((label, meaning) -> text.append(quoted(label))
                .append(meaning.isEmpty() ? ":" : ": " + quoted(meaning))
                .append('\n'));
        return text.toString();
    }

    /** A label is left as it is inside a longer name of the registry, as "Equipment" is in "Equipment costs". */
    String apply(String text, Function<String, LongNames> names) {
        return labels.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        names.apply(text).hold(found, text)
                                ? found.group()
                                : byKey.getOrDefault(key(found.group()), found.group())));
    }

    /** As they are written there. */
    Stream<String> labelsIn(String text) {
        return labels.matcher(text).results().map(MatchResult::group);
    }

    private static String quoted(String text) {
        return "'" + Prose.oneLine(text).replace("'", "''") + "'";
    }

    private static String key(String label) {
        return label.replaceAll(GAP, " ").strip().toLowerCase(Locale.ROOT);
    }
}
