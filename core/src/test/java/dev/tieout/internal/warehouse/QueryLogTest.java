package dev.tieout.internal.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Fixture;
import dev.tieout.Logged;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryLogTest {
    @ParameterizedTest
    @CsvSource({
        "amount, SELECT 1 FROM sales WHERE day > 0, 1500, 1",
        "day, SELECT 1 FROM sales WHERE day > 0, 1500, 0",
        "amount, SELECT 1 FROM sales WHERE day > 0, 100, 0",
        "amount, SELECT 1 FROM visits WHERE day > 0, 1500, 0"
    })
    void aMissingIndexIsNamedOnceWhereItsQueriesAreSlow(
            String indexed, String sql, int millis, int notes, @TempDir Path folder) {
        Path file = Fixture.execute(
                folder.resolve("books.db"),
                "CREATE TABLE sales (day TEXT, amount INTEGER); CREATE INDEX one ON sales (" + indexed + ");");
        Engine engine = Engines.of(file.toString(), ZoneOffset.UTC);
        try (Warehouse warehouse = new Warehouse(engine, Duration.ofSeconds(60), 10)) {
            QueryLog log =
                    new QueryLog((table, column) -> warehouse.call(open -> engine.lacksIndex(open, table, column)));

            List<String> said = warehouse.inSnapshot(changed -> Logged.during("dev.tieout.progress", () -> {
                log.watch(new Catalog(warehouse, List.of()).find("sales").orElseThrow(), 0);
                for (int count = 0; count < 4; count++) {
                    log.ran(sql, Duration.ofMillis(millis));
                }
            }));

            assertThat(said).hasSize(notes).allMatch(note -> note.startsWith("sales has no index on day"));
        }
    }
}
