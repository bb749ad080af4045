package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A SQLite file that another takes the place of while a gate has it open. */
@DisabledOnOs(OS.WINDOWS)
class ReplacedFileTest {
    private static final Question GMV = Question.of("What was GMV in November 2025?");
    private static final String SQL =
            "SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'";

    private Path folder;
    private Path live;
    private Path next;
    private double liveFigure;
    private double nextFigure;

    /** Each file has had one write, so SQLite's own change counter cannot tell them apart. */
    @BeforeEach
    void writeBoth(@TempDir Path temporary) {
        folder = temporary;
        live = Fixture.execute(Fixture.EVERREST.copy(folder.resolve("live.db")), setAmounts(2));
        next = Fixture.execute(Fixture.EVERREST.copy(folder.resolve("next.db")), setAmounts(3));
        try (Gate one = open(live);
                Gate other = open(next)) {
            liveFigure = verified(one);
            nextFigure = verified(other);
        }
        assertThat(nextFigure).isNotEqualTo(liveFigure);
    }

    @Test
    void aFileMovedOverItIsRead() throws IOException {
        try (Gate gate = open(live)) {
            assertThat(verified(gate)).isEqualTo(liveFigure);
            Files.move(next, live, StandardCopyOption.ATOMIC_MOVE);
            assertThat(verified(gate)).isEqualTo(nextFigure);
        }
    }

    @Test
    void aFileCopiedOverItIsRead() throws IOException {
        try (Gate gate = open(live)) {
            assertThat(verified(gate)).isEqualTo(liveFigure);
            Files.write(live, Files.readAllBytes(next));
            assertThat(verified(gate)).isEqualTo(nextFigure);
        }
    }

    @Test
    void aLinkIsFollowedToItsNewTarget() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("current.db"), live);
        try (Gate gate = open(link)) {
            assertThat(verified(gate)).isEqualTo(liveFigure);
            Files.delete(link);
            Files.createSymbolicLink(link, next);
            assertThat(verified(gate)).isEqualTo(nextFigure);
        }
    }

    @Test
    void aDeletedFileGivesNoLabelUntilOneIsBack() throws IOException {
        try (Gate gate = open(live)) {
            assertThat(verified(gate)).isEqualTo(liveFigure);
            Files.delete(live);
            assertThatThrownBy(() -> gate.check(GMV, SQL)).isInstanceOf(UnreachableException.class);
            Files.move(next, live);
            assertThat(verified(gate)).isEqualTo(nextFigure);
        }
    }

    @Test
    void aCopyThatKeepsTheSizeAndTheTimeIsRead() throws IOException {
        FileTime modified = Files.getLastModifiedTime(live);
        assertThat(live).hasSize(Files.size(next));
        try (Gate gate = open(live)) {
            assertThat(verified(gate)).isEqualTo(liveFigure);
            Files.write(live, Files.readAllBytes(next));
            Files.setLastModifiedTime(live, modified);
            assertThat(verified(gate)).isEqualTo(nextFigure);
        }
    }

    @Test
    void aCopyInTheMiddleOfASnapshotGivesNoResult() throws IOException {
        Path duck = folder.resolve("live.duckdb");
        TestEngine.execute("jdbc:duckdb:" + duck, "CREATE TABLE sales AS SELECT 10 AS amount");
        for (Path file : List.of(live, duck)) {
            byte[] longer = Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) + 4096);
            try (Warehouse warehouse =
                    new Warehouse(Engines.of(file.toString(), ZoneOffset.UTC), Duration.ofMinutes(1), 10)) {
                assertThatThrownBy(() -> warehouse.inSnapshot(changed -> overwrite(file, longer)))
                        .isInstanceOf(UnreachableException.class)
                        .hasMessageContaining("changed while it was being read");
            }
        }
    }

    private static Path overwrite(Path file, byte[] content) {
        try {
            return Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void anIdleGateKeepsNoLogAliveToBeReadIntoACopy() throws IOException {
        Fixture.execute(live, "PRAGMA journal_mode = WAL");
        try (Gate gate = open(live)) {
            assertThat(verified(gate)).isEqualTo(liveFigure);
            Fixture.execute(live, setAmounts(4));
            assertThat(verified(gate)).isEqualTo(2 * liveFigure);
            Files.write(live, Files.readAllBytes(next));
            assertThat(verified(gate)).isEqualTo(nextFigure);
        }
    }

    @Test
    void theOldFilesLogIsNotReadIntoTheNewOne() throws IOException, SQLException {
        Fixture.execute(live, "PRAGMA journal_mode = WAL");
        try (Gate gate = open(live);
                Connection writer = DriverManager.getConnection("jdbc:sqlite:" + live);
                Statement statement = writer.createStatement()) {
            statement.execute(setAmounts(4));
            assertThat(verified(gate)).isEqualTo(2 * liveFigure);
            Files.move(next, live, StandardCopyOption.ATOMIC_MOVE);
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatThrownBy(() -> gate.check(GMV, SQL))
                        .isInstanceOf(UnreachableException.class)
                        .hasMessageContaining("live.db-wal");
            }
            Files.delete(folder.resolve("live.db-wal"));
            assertThat(verified(gate)).isEqualTo(nextFigure);
        }
    }

    /** Copies made in the middle of a write are what a killed writer leaves. */
    @Test
    void aWriteThatWasCutOffIsNotBlamedOnTheQuery() throws IOException, SQLException {
        try (Gate gate = open(live);
                Connection writer = DriverManager.getConnection("jdbc:sqlite:" + next);
                Statement statement = writer.createStatement()) {
            statement.execute("PRAGMA cache_size = 1");
            statement.execute("BEGIN");
            statement.execute(setAmounts(5));
            Files.copy(next, live, StandardCopyOption.REPLACE_EXISTING);
            Files.copy(folder.resolve("next.db-journal"), folder.resolve("live.db-journal"));

            assertThatThrownBy(() -> gate.check(GMV, SQL))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("cut off");
            Fixture.execute(live, "PRAGMA user_version = 1");
            assertThat(verified(gate)).isEqualTo(nextFigure);
        }
    }

    private static String setAmounts(int amount) {
        return "UPDATE fact_orders SET net_amount = " + amount;
    }

    private static Gate open(Path database) {
        return Fixture.open(Fixture.EVERREST.gate().registry(), database);
    }

    private static double verified(Gate gate) {
        Verdict verdict = gate.check(GMV, SQL);
        assertThat(verdict.label()).isEqualTo(Label.VERIFIED);
        return ((Number) verdict.rows().values().get(0).get(0)).doubleValue();
    }
}
