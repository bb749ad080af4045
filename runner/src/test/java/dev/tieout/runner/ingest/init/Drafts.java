package dev.tieout.runner.ingest.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.Gate;
import dev.tieout.Question;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import dev.tieout.registry.TableRules;
import dev.tieout.runner.ingest.init.dbt.DbtProject;
import dev.tieout.schema.SqlText;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drafts registries for tests, on SQLite or on another engine. */
final class Drafts {
    static final String SQLITE = "SQLITE";

    private Drafts() {}

    static Stream<String> engines() {
        return Stream.of(SQLITE, "DUCKDB", "POSTGRESQL", "TRINO");
    }

    /** A draft takes hundreds of queries, which Trino answers too slowly for every test. */
    static Stream<String> quickEngines() {
        return engines().filter(engine -> !engine.equals("TRINO"));
    }

    /** A warehouse made by a script whose dates are plain texts. */
    static String warehouse(String engine, String name, String script, Path folder) {
        String url = switch (engine) {
            case SQLITE -> "jdbc:sqlite:" + folder.resolve(name + ".db");
            case "DUCKDB" -> "jdbc:duckdb:" + folder.resolve(name + ".duckdb");
            default -> server(engine) + (engine.equals("TRINO") ? "/" : "&currentSchema=") + name;
        };
        try (Connection connection = DriverManager.getConnection(engine.equals("TRINO") ? url + "?user=test" : url);
                Statement statement = connection.createStatement()) {
            if (engine.equals("POSTGRESQL")) {
                statement.execute("DROP SCHEMA IF EXISTS " + name + " CASCADE; CREATE SCHEMA " + name);
            } else if (engine.equals("TRINO")) {
                emptySchema(statement, name);
            }
            for (String sql : withOwnDates(engine, script).split(";\n")) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return url;
    }

    private static String server(String engine) {
        String url = System.getenv("TIEOUT_TEST_" + engine);
        assumeTrue(url != null, "The tests on " + engine + " were skipped. To run them: .ci/engines mvn verify");
        return url;
    }

    /** Trino's memory connector cannot drop a schema with its tables. The first query waits for a worker. */
    private static void emptySchema(Statement statement, String name) throws SQLException {
        statement
                .executeQuery("SELECT COUNT(DISTINCT x) FROM UNNEST(sequence(1, 3)) t (x)")
                .next();
        statement.execute("CREATE SCHEMA IF NOT EXISTS " + name);
        List<String> tables = new ArrayList<>();
        for (ResultSet found = statement.executeQuery("SHOW TABLES"); found.next(); ) {
            tables.add(found.getString(1));
        }
        for (String table : tables) {
            statement.execute("DROP TABLE " + SqlText.name(table));
        }
    }

    /** Trino takes no text for a date. */
    static String withOwnDates(String engine, String sql) {
        return !engine.equals("TRINO")
                ? sql
                : sql.replaceAll("(?<!DATE )'\\d{4}-\\d\\d-\\d\\d'", "DATE $0")
                        .replaceAll("(?<!TIMESTAMP )'\\d{4}-\\d\\d-\\d\\d [\\d:.]+'", "TIMESTAMP $0");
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

        try (Gate gate = Gate.open(draft.registry(), database)) {
            return gate.inOneSnapshot(() -> draft.registry().metrics().stream()
                    .collect(Collectors.toMap(Metric::name, metric -> figure(gate, metric, period))));
        }
    }

    private static String figure(Gate gate, Metric metric, String period) {
        assertThat(metric.signed()).isNull();
        Verdict verdict = gate.control(
                gate.read(Question.of("What was it?").withMetric(metric.name()).withPeriod(period)));
        return verdict.figure()
                .orElseThrow()
                .setScale(2, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
