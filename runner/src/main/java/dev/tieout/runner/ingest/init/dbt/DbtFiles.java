package dev.tieout.runner.ingest.init.dbt;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Value;
import dev.tieout.runner.input.InputSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a dbt project's YAML files, or the semantic manifest that dbt makes of them. */
public final class DbtFiles {
    private static final Pattern ALIAS = Pattern.compile("\\balias['\"]?\\s*[=:]");

    private DbtFiles() {}

    public static DbtProject read(Path given) {
        Path path = given.endsWith("dbt_project.yml") ? given.resolveSibling("") : given;
        if (!Files.isDirectory(path)) {
            return DbtProject.of(List.of(path.toString().endsWith(".json") ? json(path) : yaml(path)), Set.of());
        }
        Path settingsFile = path.resolve("dbt_project.yml");
        Object settings = Files.exists(settingsFile) ? yaml(settingsFile) : Map.of();
        Stream<Path> folders = !Files.exists(settingsFile)
                ? Stream.of(path)
                : settings instanceof Map<?, ?> map && map.get("model-paths") instanceof List<?> listed
                        ? listed.stream().map(folder -> path.resolve(String.valueOf(folder)))
                        : Stream.of(path.resolve("models"));
        List<Path> files = folders.filter(Files::isDirectory)
                .flatMap(folder -> filesIn(folder).stream())
                .distinct()
                .toList();
        boolean aliasesInSettings =
                Files.exists(settingsFile) && ALIAS.matcher(text(settingsFile)).find();
        Set<String> renamed = files.stream()
                .filter(file -> file.toString().endsWith(".sql")
                        && (aliasesInSettings || ALIAS.matcher(text(file)).find()))
                .map(file -> file.toFile().getName().replaceFirst("\\.sql$", ""))
                .collect(Collectors.toSet());
        return DbtProject.of(
                files.stream()
                        .filter(file -> file.toString().matches("(?s).*\\.ya?ml"))
                        .map(DbtFiles::yaml)
                        .toList(),
                renamed);
    }

    private static List<Path> filesIn(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException failure) {
            throw new InputSource(folder).unreadable(failure);
        } catch (UncheckedIOException failure) {
            throw new InputSource(folder).unreadable(Objects.requireNonNull(failure.getCause()));
        }
    }

    private static Object json(Path file) {
        try {
            return Objects.requireNonNullElse(new ObjectMapper().readValue(text(file), Object.class), Map.of());
        } catch (JsonProcessingException broken) {
            throw new BadInputException(file + " is not valid JSON. Make it again with dbt parse.", broken);
        }
    }

    private static Object yaml(Path file) {
        Field root = Field.ofFile(file, "dbt file");
        root.throwIfMistaken();
        return Objects.requireNonNullElse(plain(root.value()), Map.of());
    }

    /** In the shapes that the same content has in a manifest. */
    private static @Nullable Object plain(Value value) {
        if (value instanceof Value.Entries entries) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            entries.byKey().forEach((key, entry) -> map.put(key, plain(entry.value())));
            return map;
        }
        if (value instanceof Value.Items list) {
            return list.items().stream().map(DbtFiles::plain).toList();
        }
        Value.Text text = (Value.Text) value;
        if (text.bare() && text.text().equalsIgnoreCase("false")) {
            return false;
        }
        return text.isNull() ? null : text.text();
    }

    private static String text(Path file) {
        return new InputSource(file).text(InputStream.nullInputStream());
    }
}
