package dev.tieout.internal.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.Rows;
import dev.tieout.internal.fault.FaultException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbMemoryTest {
    @Test
    void onlyAQueryPastTheLimitNamesTheSetting(@TempDir Path folder) throws SQLException {
        String url = "jdbc:duckdb:" + folder.resolve("empty.duckdb");
        DriverManager.getConnection(url).close();
        Engine engine = Engines.of(url, ZoneOffset.UTC, Map.of("TIEOUT_DUCKDB_MEMORY", "50MB"));
        try (Warehouse warehouse = new Warehouse(engine, Duration.ofMinutes(1), 10)) {
            String sql = "SELECT repeat('x', %1$d + range), repeat('y', %1$d + range) FROM range(10)";
            assertThatThrownBy(() -> warehouse.inSnapshot(changed -> warehouse.run(sql.formatted(5_000_000), Map.of())))
                    .isInstanceOf(FaultException.class)
                    .hasMessageContainingAll("50MB", "TIEOUT_DUCKDB_MEMORY");
            assertThatThrownBy(() -> warehouse.inSnapshot(
                            changed -> warehouse.run("SELECT (SELECT range FROM range(3))", Map.of())))
                    .hasMessageContaining("More than one row")
                    .hasMessageNotContaining("TIEOUT_DUCKDB_MEMORY");
            Rows small = warehouse.inSnapshot(changed -> warehouse.run(sql.formatted(20), Map.of()));
            assertThat(small.values()).hasSize(10);
        }
    }
}
