package dev.tieout.internal.question.route;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tieout.Binding;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Period;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the case files. A line is {@code question [--flag value]... => outcome}; one that starts with {@code >} follows
 * on from the line before. An outcome that ends in {@code ...} is a prefix, and a reason counts only where it is given.
 */
@Tag("quick")
class RouteCasesTest {
    private static final Router EVERREST = FakeVocabulary.everrest().router("2026-07-01");

    @TestFactory
    Stream<DynamicTest> bound() throws IOException {
        return cases("bound.txt", EVERREST);
    }

    @TestFactory
    Stream<DynamicTest> unbound() throws IOException {
        return cases("unbound.txt", EVERREST);
    }

    @TestFactory
    Stream<DynamicTest> flagsAndFollowUps() throws IOException {
        return cases("flags-and-follow-ups.txt", EVERREST);
    }

    @TestFactory
    Stream<DynamicTest> wordings() throws IOException {
        return cases("wordings.txt", EVERREST);
    }

    @TestFactory
    Stream<DynamicTest> workshop() throws IOException {
        return cases("workshop.txt", FakeVocabulary.workshop().router("2025-06-18"));
    }

    @TestFactory
    Stream<DynamicTest> ledger() throws IOException {
        return cases("ledger.txt", FakeVocabulary.ledger().router("2026-07-01"));
    }

    @TestFactory
    Stream<DynamicTest> ledgerWordings() throws IOException {
        return cases("ledger-wordings.txt", FakeVocabulary.ledger().router("2026-07-01"));
    }

    @TestFactory
    Stream<DynamicTest> postedToLastMonth() throws IOException {
        return cases("hotels.txt", FakeVocabulary.hotels("2026-08-31").router("2026-09-08"));
    }

    @TestFactory
    Stream<DynamicTest> postedToYesterday() throws IOException {
        return cases("hotels-mid-month.txt", FakeVocabulary.hotels("2026-09-07").router("2026-09-08"));
    }

    @TestFactory
    Stream<DynamicTest> consultancy() throws IOException {
        return cases("consultancy.txt", FakeVocabulary.consultancy().router("2026-07-01"));
    }

    @TestFactory
    Stream<DynamicTest> charity() throws IOException {
        return cases("charity.txt", FakeVocabulary.charity().router("2018-01-01"));
    }

    @TestFactory
    Stream<DynamicTest> everrestRouteCases() throws IOException {
        return Files.readAllLines(FakeVocabulary.resource("route-cases.jsonl")).stream()
                .map(line -> DynamicTest.dynamicTest(line, () -> {
                    JsonNode json = new ObjectMapper().readTree(line);
                    Route route = EVERREST.route(json.get("question").asText(), Flags.NONE, null);
                    JsonNode expect = json.get("expect");
                    // These cases say nothing of whether the change is worked out too.
                    assertThat(route.bindings().stream()
                                    .map(one -> one.withCalculation(
                                            one.calculation().withGrowth(null)))
                                    .toList())
                            .isEqualTo(expect.isNull() ? List.of() : List.of(binding(expect)));
                    assertThat(Objects.toString(route.label(), ""))
                            .isEqualTo(json.path("label").asText());
                }));
    }

    private static Stream<DynamicTest> cases(String file, Router router) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        List<String> conversation = new ArrayList<>();
        for (String line : Files.readAllLines(FakeVocabulary.resource(file))) {
            if (line.isBlank() || line.startsWith("//")) {
                continue;
            }
            String[] sides = line.split(" ?=> ", 2);
            if (!line.startsWith("> ")) {
                conversation.clear();
            }
            conversation.add(sides[0].replaceFirst("^> ", ""));
            List<String> turns = List.copyOf(conversation);
            tests.add(DynamicTest.dynamicTest(line, () -> check(outcome(router, turns), sides[1], turns)));
        }
        return tests.stream();
    }

    private static void check(String outcome, String expected, List<String> turns) {
        String actual = expected.contains(" because: ") ? outcome : outcome.replaceFirst(" because: .*", "");
        String prefix = expected.replaceFirst("\\.\\.\\.$", "");
        if (!(prefix.equals(expected) ? actual.equals(expected) : actual.startsWith(prefix))) {
            throw new AssertionError(turns + " gave <" + outcome + ">, not <" + expected + ">");
        }
    }

    private static String outcome(Router router, List<String> turns) {
        Route route = null;
        try {
            for (String turn : turns) {
                String[] parts = turn.split("(^| )--", -1);
                route = router.route(parts[0], flags(List.of(parts).subList(1, parts.length)), route);
            }
        } catch (BadInputException e) {
            return "error: " + e.getMessage();
        }
        return Outcome.of(route);
    }

    private static Flags flags(List<String> written) {
        Map<String, List<String>> flags = new HashMap<>();
        Map<String, List<String>> where = new LinkedHashMap<>();
        for (String flag : written) {
            String[] parts = flag.split("[ =]", flag.startsWith("where") ? 3 : 2);
            if (parts.length == 3) {
                where.computeIfAbsent(parts[1], name -> new ArrayList<>()).add(parts[2]);
            } else {
                flags.computeIfAbsent(parts[0], name -> new ArrayList<>()).add(parts[1]);
            }
        }
        Function<String, String> only =
                name -> flags.containsKey(name) ? flags.get(name).get(0) : null;
        return new Flags(only.apply("metric"), only.apply("period"), flags.getOrDefault("by", List.of()), where);
    }

    private static Binding binding(JsonNode json) {
        Map<String, List<String>> where = new HashMap<>();
        json.get("where").properties().forEach(filter -> where.put(filter.getKey(), texts(filter.getValue())));
        Binding.Ranking ranking = json.has("top")
                ? new Binding.Ranking(
                        json.get("top").asInt(), json.get("order").asText().equals("desc"))
                : null;
        Period versus = json.has("versus") ? period(json.get("versus")) : null;
        return new Binding(json.get("metric").asText(), period(json), texts(json.get("by")), where, ranking, versus);
    }

    private static List<String> texts(JsonNode json) {
        return json.isArray() ? json.valueStream().map(JsonNode::asText).toList() : List.of(json.asText());
    }

    private static Period period(JsonNode json) {
        return new Period(
                LocalDate.parse(json.get("start").asText()),
                LocalDate.parse(json.get("end").asText()));
    }
}
