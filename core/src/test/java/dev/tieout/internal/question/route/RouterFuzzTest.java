package dev.tieout.internal.question.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Binding;
import dev.tieout.registry.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Seeded random questions. */
class RouterFuzzTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 1_500);
    private static final List<String> PIECES =
            List.of(("revenue|sales|profit|units|MRR|headcount|audit fee|how many|how much"
                            + "|by|per|store|country|rep|month|year|week|France|Georgia|US|12|2024|April|A|+|-|,|and|or|in|for|from"
                            + "|to|between|vs|compare|change|than|higher|top|3|0|which|highest|lowest|monthly|annual|November|May"
                            + "|Feb|29|31st|Q1|Q5|H2|FY24|fiscal|calendar|2023|'25|2024-02-29|2023-13|03/04/2024|99/99/99|last|next"
                            + "|this|previous|days|quarter|YTD|yoy|so far|the|of|all|paid|what about|same period last year|week of"
                            + "|first|half|yesterday|yes|2|/|$|2023-24|will|a year ago|999 years")
                    .split("\\|"));
    private static final List<String> MEANINGFUL =
            List.of("not new median adjusted net organic gross deferred above unpaid".split(" "));

    @Test
    void anyWordsGiveAWellFormedRoute() {
        FakeVocabulary data = FakeVocabulary.workshop();
        Router router = data.router("2025-06-18");
        Random random = new Random(4);
        Route previous = null;
        int bound = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String text = (random.nextBoolean() ? "revenue " : "")
                    + Stream.generate(() -> pick(PIECES, random))
                            .limit(1 + random.nextInt(6))
                            .collect(Collectors.joining(" "));
            Flags flags = new Flags(
                    random.nextInt(6) == 0 ? "units" : null,
                    random.nextInt(6) == 0 ? "2024-02" : null,
                    List.of(),
                    Map.of());
            Route route = route(router, text, flags, previous);
            assertThat(route.reason().isEmpty()).as(text).isEqualTo(route.label() == null);
            assertThat(route.label() == null || route.bindings().isEmpty())
                    .as(text)
                    .isTrue();
            assertThat(!route.timeUnread() || route.periods().isEmpty())
                    .as(text)
                    .isTrue();
            Stream.concat(route.bindings().stream(), route.readings().stream().flatMap(one -> one.bindings().stream()))
                    .forEach(binding -> assertServed(binding, data, text));
            bound += route.bindings().size();
            previous = route.bindings().isEmpty() && route.label() == null ? previous : route;
        }
        assertThat(bound).isGreaterThan(ROUNDS / 50);
    }

    @Test
    void aWordThatCarriesMeaningUnbindsAnyQuestion() throws IOException {
        Router router = FakeVocabulary.everrest().router("2026-07-01");
        Random random = new Random(7);
        for (String line : Files.readAllLines(FakeVocabulary.resource("bound.txt"))) {
            if (line.contains(" => ")) {
                List<String> words = new ArrayList<>(List.of(line.split(" => ")[0].split(" ")));
                words.add(random.nextInt(words.size() + 1), pick(MEANINGFUL, random));
                String text = String.join(" ", words);
                boolean stillARealName = text.matches("(?i).*net revenue.*");

                assertThat(stillARealName
                                || router.route(text, Flags.NONE, null)
                                        .bindings()
                                        .isEmpty())
                        .as(text)
                        .isTrue();
            }
        }
    }

    private static Route route(Router router, String text, Flags flags, Route previous) {
        try {
            return router.route(text, flags, previous);
        } catch (RuntimeException e) {
            throw new AssertionError(text + " " + flags, e);
        }
    }

    private static void assertServed(Binding binding, FakeVocabulary data, String text) {
        Metric metric = data.registry().metric(binding.metric());
        if (data.takesPeriod(metric)) {
            assertThat(binding.period()).as(text).isNotNull();
        } else {
            assertThat(binding).as(text).isEqualTo(Binding.of(metric.name(), metric.window()));
        }
        if (binding.versus() != null) {
            assertThat(binding.versus().end())
                    .as(text)
                    .isBeforeOrEqualTo(binding.period().start());
        }
        if (binding.ranking() != null) {
            assertThat(binding.by()).as(text).hasSize(1);
            assertThat(binding.ranking().top()).as(text).isPositive();
        }
        binding.where()
                .forEach((name, values) -> assertThat(data.stored().get(name)).containsAll(values));
    }

    private static String pick(List<String> words, Random random) {
        return words.get(random.nextInt(words.size()));
    }
}
