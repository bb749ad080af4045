package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * Runs the cases in {@code books/}. Under each control, a key is a period with any of {@code by}, {@code where},
 * {@code without} and {@code versus}. Its value is VERIFIED with the rows, or another label with part of what is said.
 */
class BooksCasesTest {
    private static final Set<String> SETTINGS = Set.of("sql", "with", "tables", "dimensions", "signed", "trino");

    @TempDir
    Path folder;

    static Stream<Named<Map<String, Object>>> books() {
        return Stream.of("slices", "data", "dates", "lookups", "headings", "parts")
                .flatMap(name -> read(Path.of("src/test/resources/books", name + ".yaml")).stream())
                .map(books -> Named.of(books.get("name").toString(), books));
    }

    static Stream<Arguments> booksOnEachEngine() {
        return books().filter(books -> books.getPayload().containsKey("everywhere"))
                .flatMap(books -> Stream.of(TestEngine.values())
                        .filter(engine -> engine != TestEngine.TRINO
                                || !forTrino(books.getPayload()).isEmpty())
                        .map(engine -> Arguments.of(engine, books)));
    }

    private static List<?> forTrino(Map<String, Object> books) {
        return ((List<?>) books.get("controls"))
                .stream().filter(control -> map(control).containsKey("trino")).toList();
    }

    private static List<Map<String, Object>> read(Path file) {
        try {
            // Quoted, so that YAML takes no period for a number or a date.
            return new Yaml().load(Files.readString(file).replaceAll("(?m)^( +)(\\d{4}.*?): ", "$1\"$2\": "));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @MethodSource("books")
    void onSqlite(Map<String, Object> books) {
        run(
                books,
                Fixture.execute(folder.resolve("books.db"), books.get("sql").toString())
                        .toString());
    }

    @ParameterizedTest
    @MethodSource("booksOnEachEngine")
    void onOtherEngines(TestEngine engine, Map<String, Object> books) {
        Map<String, Object> sample = new HashMap<>(books);
        // Trino takes a fifth of a second for each query, so it gets only the controls that are marked for it.
        if (engine == TestEngine.TRINO) {
            sample.put("controls", forTrino(books));
        }
        run(
                sample,
                engine.create(
                        "books_cases", engine.withOwnDates(books.get("sql").toString())));
    }

    private void run(Map<String, Object> books, String database) {
        SoftAssertions softly = new SoftAssertions();
        for (Object each : (List<?>) books.get("controls")) {
            Map<String, Object> control = map(each);
            try (Gate gate = Gate.open(registry(books, control, database), database)) {
                List<String> asks = new ArrayList<>(control.keySet());
                asks.removeAll(SETTINGS);
                assertThat(asks).isNotEmpty();
                for (String ask : asks) {
                    String[] wanted = control.get(ask).toString().split(" ", 2);
                    String got = outcome(gate, ask);
                    if (wanted[0].equals("VERIFIED")) {
                        softly.assertThat(got)
                                .as("%s of %s", ask, control.get("sql"))
                                .isEqualTo(control.get(ask));
                    } else {
                        softly.assertThat(got)
                                .as("%s of %s", ask, control.get("sql"))
                                .startsWith(wanted[0])
                                .contains(wanted[1]);
                    }
                }
            }
        }
        softly.assertAll();
    }

    private Registry registry(Map<String, Object> books, Map<String, Object> control, String database) {
        Map<String, Object> metric =
                new HashMap<>(Map.of("name", "total", "owner", "Finance", "unit", "USD", "definition", "The total."));
        metric.put("control_sql", control.get("sql"));
        metric.putAll(map(control.get("with")));
        Map<String, Object> file = new HashMap<>(Map.of("version", 2, "metrics", List.of(metric)));
        for (String part : List.of("calendar", "tables", "dimensions")) {
            Map<String, Object> merged = new HashMap<>(map(books.get(part)));
            merged.putAll(map(control.get(part)));
            file.put(part, merged);
        }
        if (control.containsKey("signed")) {
            Registry unsigned = saved(file);
            try (Gate gate = Gate.open(unsigned, database)) {
                String digest = gate.control(unsigned.metric("total")).digest();
                metric.put("signed", Map.of("by", "Controller", "on", "2026-07-01", "digest", digest));
            }
        }
        return saved(file);
    }

    private Registry saved(Map<String, Object> file) {
        DumperOptions options = new DumperOptions();
        options.setDereferenceAliases(true);
        return Fixture.registry(folder, new Yaml(options).dump(file));
    }

    @SuppressWarnings("unchecked") // The files' maps all have text keys.
    private static Map<String, Object> map(Object node) {
        return node == null ? Map.of() : (Map<String, Object>) node;
    }

    private static String outcome(Gate gate, String ask) {
        try {
            Verdict verdict = Fixture.verdict(gate, binding(ask, gate.registry().calendar()));
            String said = verdict.label() == Label.VERIFIED
                    ? verdict.rows().values().stream()
                            .map(row -> row.stream().map(DataFacts::text).collect(Collectors.joining(" ")))
                            .collect(Collectors.joining("; "))
                    : verdict.feedback() + verdict.caveats();
            return verdict.label() + " " + said;
        } catch (BadInputException e) {
            return "ERROR " + e.getMessage();
        }
    }

    private static Binding binding(String ask, CalendarRules calendar) {
        String[] words = ask.split(" ", -1);
        Binding binding = Binding.of("total", Period.parse(words[0], calendar));
        for (int index = 1; index < words.length; index += 2) {
            String[] value = words[index + 1].split("=", -1);
            binding = switch (words[index]) {
                case "by" -> binding.withBy(List.of(value[0].split(",", -1)));
                case "where" -> binding.withWhere(Map.of(value[0], List.of(value[1])));
                case "without" -> binding.withExcluding(Map.of(value[0], List.of(value[1])));
                case "versus" -> binding.withVersus(Period.parse(value[0], calendar));
                default -> throw new IllegalArgumentException(ask);
            };
        }
        return binding;
    }
}
