package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.internal.draft.DbtProject;
import dev.tieout.internal.draft.Draft;
import dev.tieout.registry.Metric;
import dev.tieout.registry.TableRules;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drafts registries for tests, on SQLite or on another engine. */
final class Drafts {
    static final String SQLITE = "SQLITE";

    private Drafts() {}

    static Stream<String> engines() {
        return Stream.concat(Stream.of(SQLITE), Stream.of(TestEngine.values()).map(TestEngine::name));
    }

    /** A warehouse made by a script whose dates are plain texts. */
    static String warehouse(String engine, String name, String script, Path folder) {
        if (engine.equals(SQLITE)) {
            String url = "jdbc:sqlite:" + folder.resolve(name + ".db");
            TestEngine.execute(url, script);
            return url;
        }
        TestEngine typed = TestEngine.valueOf(engine);
        return typed.create(name, typed.withOwnDates(script));
    }

    static Draft of(String database, @Nullable DbtProject dbt, String... tables) {
        return Draft.of(
                new Draft.Request(database, List.of(tables), dbt, "Finance", Duration.ofMinutes(1)), table -> {});
    }

    static TableRules rules(Draft draft, String table) {
        return draft.registry().tables().stream()
                .filter(rules -> rules.name().equals(table))
                .findFirst()
                .orElseThrow();
    }

    /** Each metric's figure, to the cent. */
    static Map<String, String> figures(Draft draft, String database, String period) {
        Map<String, String> figures = new TreeMap<>();
        try (Gate gate = Gate.open(draft.registry(), database)) {
            for (Metric metric : draft.registry().metrics()) {
                assertThat(metric.signed()).isNull();
                Verdict verdict = gate.control(gate.read(
                        Question.of("What was it?").withMetric(metric.name()).withPeriod(period)));
                BigDecimal figure = (BigDecimal) verdict.rows().values().get(0).get(0);
                figures.put(
                        metric.name(),
                        figure.setScale(2, RoundingMode.HALF_UP)
                                .stripTrailingZeros()
                                .toPlainString());
            }
        }
        return figures;
    }
}
