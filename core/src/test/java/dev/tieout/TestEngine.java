package dev.tieout;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.tieout.internal.sql.syntax.Dialect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The engines beside SQLite, each with a fresh schema for every warehouse that a test makes. */
enum TestEngine {
    DUCKDB,
    POSTGRESQL,
    TRINO;

    private static final Map<String, String> COPIES = new HashMap<>();
    private static final Set<TestEngine> ANNOUNCED = new HashSet<>();

    /** Skips the test where the engine's server is not running. */
    private String server() {
        String url = System.getenv("TIEOUT_TEST_" + name());
        if (url == null) {
            String why = "The tests on " + name() + " were skipped. To run them: .ci/engines mvn verify";
            if (ANNOUNCED.add(this)) {
                System.out.println(why);
            }
            abort(why);
        }
        return url;
    }

    /** Makes a warehouse of its own, runs the statements in it, and gives its URL. */
    String create(String schema, String script) {
        String url = switch (this) {
            case DUCKDB -> "jdbc:duckdb:" + Path.of("target", schema + ".duckdb");
            case POSTGRESQL -> server() + "&currentSchema=" + schema;
            case TRINO -> server() + "/" + schema;
        };
        if (this == DUCKDB) {
            Path.of("target", schema + ".duckdb").toFile().delete();
            Path.of("target", schema + ".duckdb.wal").toFile().delete();
        } else {
            awaitWorker(url);
            addSchema(url, schema);
        }
        execute(url, script);
        return url;
    }

    /** Adds a schema, in place of any that an earlier run left. */
    void addSchema(String url, String schema) {
        if (this == TRINO) {
            String sql = "SELECT replace(table_type, 'BASE ') || ' " + schema + ".\"' || table_name || '\"'"
                    + " FROM information_schema.tables WHERE table_schema = '" + schema + "'";
            texts(url, sql).forEach(relation -> execute(url, "DROP " + relation));
        }
        execute(
                url,
                "DROP SCHEMA IF EXISTS " + schema + (this == TRINO ? "" : " CASCADE") + ";\nCREATE SCHEMA " + schema);
    }

    /** A worker joins some time after it has started, and this query waits for one. */
    private void awaitWorker(String url) {
        if (this == TRINO) {
            texts(url, "SELECT COUNT(*) FROM (SELECT DISTINCT x FROM UNNEST(sequence(1, 3)) t (x))");
        }
    }

    /** The fixture's tables and views, copied once. No test may change them. */
    String copyOf(Fixture fixture) {
        String schema = fixture.name().toLowerCase(Locale.ROOT);
        if (this != DUCKDB) {
            // Skips the test before the slow work of writing the script.
            server();
        }
        return COPIES.computeIfAbsent(
                this + schema, key -> create(schema, script("jdbc:sqlite:" + fixture.database())));
    }

    private String script(String sqlite) {
        List<String> statements = new ArrayList<>();
        for (String table : texts(sqlite, "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid")) {
            String info = " FROM pragma_table_info('" + table + "')";
            List<String> names = texts(sqlite, "SELECT '\"' || name || '\"'" + info);
            List<String> types = texts(sqlite, "SELECT replace(type, 'TEXT', 'VARCHAR')" + info);
            String row =
                    names.stream().map(name -> "COALESCE(" + name + ", '')").collect(Collectors.joining(" || '|' || "));
            String text =
                    Dialect.quoteText(String.join("~", texts(sqlite, "SELECT " + row + " FROM \"" + table + "\"")));
            String select = IntStream.range(0, names.size())
                            .mapToObj(index -> "CAST(NULLIF(split_part(line, '|', " + (index + 1) + "), '') AS "
                                    + types.get(index) + ") AS " + names.get(index))
                            .collect(Collectors.joining(", ", " SELECT ", " FROM UNNEST("))
                    + (this == TRINO ? "split(" : "string_to_array(") + text + ", '~')) AS lines (line)";
            if (this == TRINO) {
                statements.add("CREATE TABLE \"" + table + "\" AS" + select);
            } else {
                statements.addAll(texts(sqlite, "SELECT sql FROM sqlite_schema WHERE name = '" + table + "'"));
                statements.add("INSERT INTO \"" + table + "\"" + select);
            }
        }
        statements.addAll(texts(sqlite, "SELECT sql FROM sqlite_schema WHERE type = 'view'"));
        if (this == POSTGRESQL) {
            statements.addAll(texts(sqlite, "SELECT sql FROM sqlite_schema WHERE type = 'index' AND sql NOT NULL"));
            statements.add("ANALYZE");
        }
        return String.join(";\n", statements);
    }

    /** A SQLite query with its dates written as this engine needs them. */
    String withOwnDates(String sql) {
        String portable = sql.replace("date('now', '-1 month')", "CURRENT_DATE - INTERVAL '1' MONTH")
                .replace("date(order_ts, 'start of month')", "date_trunc('month', order_ts)")
                .replaceAll(
                        "strftime\\('%Y-%m', ([\\w.]+)\\)",
                        switch (this) {
                            case DUCKDB -> "strftime($1, '%Y-%m')";
                            case POSTGRESQL -> "to_char($1, 'YYYY-MM')";
                            case TRINO -> "date_format($1, '%Y-%m')";
                        });
        return this != TRINO
                ? portable
                : portable.replaceAll("(?<!DATE )'\\d{4}-\\d\\d-\\d\\d'", "DATE $0")
                        .replaceAll("(?<!TIMESTAMP )'\\d{4}-\\d\\d-\\d\\d [\\d:.]+'", "TIMESTAMP $0");
    }

    private static Connection connect(String url) throws SQLException {
        return DriverManager.getConnection(url.startsWith("jdbc:trino") ? url + "?user=test" : url);
    }

    /** Runs statements, each of which ends its line with a semicolon. */
    static void execute(String url, String script) {
        try (Connection connection = connect(url);
                Statement statement = connection.createStatement()) {
            for (String sql : script.split(";\n")) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static List<String> texts(String url, String sql) {
        try (Connection connection = connect(url);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> texts = new ArrayList<>();
            while (result.next()) {
                texts.add(result.getString(1));
            }
            return texts;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
