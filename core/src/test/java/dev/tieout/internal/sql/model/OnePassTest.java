package dev.tieout.internal.sql.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Fixture;
import dev.tieout.Rows;
import dev.tieout.internal.sql.resolve.Resolver;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One pass must give what a run for each overlay gives, or decline. */
class OnePassTest {
    private static final String SCHEMA = """
            CREATE TABLE head (id INTEGER PRIMARY KEY, kind INTEGER);
            CREATE TABLE line (id INTEGER PRIMARY KEY, head INTEGER, amount INTEGER);
            CREATE VIEW priced AS SELECT * FROM line WHERE amount > 2;
            INSERT INTO head VALUES (1, 1), (2, 1), (3, 2), (4, NULL), (5, 3), (6, 2);
            INSERT INTO line VALUES (1, 1, 1), (2, 1, 2), (3, 2, 4), (4, 3, 8), (5, 3, 8), (6, 4, NULL), (7, 9, 64), (8, 6, 128);
            """;
    private static final List<String> LINES = List.of(
            "line",
            "priced",
            "(SELECT id, head, amount * 2 AS amount FROM line WHERE id > 1)",
            "(SELECT DISTINCT head, amount FROM line)",
            "(SELECT head, SUM(amount) AS amount FROM line GROUP BY head)",
            "(SELECT * FROM line ORDER BY id LIMIT 4)",
            "(SELECT head, SUM(amount) OVER (ORDER BY id) AS amount FROM line)",
            "(SELECT * FROM line WHERE amount > (SELECT AVG(amount) FROM line))",
            "(SELECT * FROM line UNION ALL SELECT * FROM priced)");
    private static final List<String> JOINS = List.of("JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
    private static final List<String> SHAPES = List.of(
            "SELECT SUM(l.amount), COUNT(*), COUNT(DISTINCT h.kind) FROM ?",
            "SELECT SUM(l.amount) FILTER (WHERE h.kind = 1 OR h.kind = 3) * 1.0 / COUNT(l.amount) FROM ?",
            "SELECT h.kind, MAX(l.amount) FROM ? GROUP BY 1 ORDER BY 2",
            "SELECT COALESCE(MIN(l.amount), 0) FROM ? GROUP BY h.kind % 2",
            "SELECT h.kind FROM ? GROUP BY h.kind",
            "SELECT h.id, MAX(l.amount) FROM ?",
            "SELECT h.kind, COUNT(*) FROM ? GROUP BY 1 HAVING COUNT(*) > 1",
            "SELECT DISTINCT COUNT(*) FROM ? GROUP BY h.kind",
            "SELECT SUM(l.amount) - (SELECT COUNT(*) FROM line) FROM ?",
            "WITH last AS (SELECT h.kind, SUM(l.amount) AS total FROM ? GROUP BY 1) SELECT total + 1 FROM last",
            "WITH last AS (SELECT SUM(l.amount) AS total FROM ?) SELECT 7 FROM last");

    @ParameterizedTest
    @ValueSource(strings = {"line", "head", "line head"})
    void agreesWithARunForEachOverlay(String thinned, @TempDir Path folder) {
        Path file = Fixture.execute(folder.resolve("shapes.db"), SCHEMA);
        List<Overlay> overlays = Stream.of("% 2 = 0", "% 2 = 1", "< 3", "> 99")
                .<Overlay>map(test -> source -> source.isScan() && thinned.contains(source.label())
                        ? List.of(SqlWriter.of(source.column(0)) + " " + test)
                        : List.of())
                .toList();
        int combined = 0;
        try (Warehouse warehouse =
                new Warehouse(Engines.of(file.toString(), ZoneOffset.UTC), Duration.ofSeconds(60), 1_000)) {
            Catalog catalog = new Catalog(warehouse, List.of());
            for (String sql : queries()) {
                Query query =
                        Resolver.resolve(sql, catalog, List.of(), Set.of()).query();
                Optional<OnePass> pass = OnePass.of(query, overlays);
                if (pass.isPresent()) {
                    combined++;
                    List<Rows> together = pass.get()
                            .split(warehouse.run(SqlWriter.of(pass.get().query()), Map.of()))
                            .orElseThrow();
                    for (int index = 0; index < overlays.size(); index++) {
                        Rows alone = warehouse.run(SqlWriter.of(query, overlays.get(index)), Map.of());
                        assertThat(together.get(index).values())
                                .as(sql)
                                .containsExactlyInAnyOrderElementsOf(alone.values());
                    }
                }
            }
        }
        assertThat(combined).isGreaterThanOrEqualTo(18);
    }

    private static List<String> queries() {
        return SHAPES.stream()
                .flatMap(shape -> LINES.stream()
                        .flatMap(lines -> JOINS.stream()
                                .map(join -> shape.replace("?", lines + " l " + join + " head h ON h.id = l.head"))))
                .toList();
    }
}
