package dev.tieout.runner.ingest.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.runner.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads in a process of their own, which is killed or runs out of room. */
@DisabledOnOs(OS.WINDOWS)
class LoadFaultsTest {
    private static final int KILLS = Integer.getInteger("tieout.kills", 3);
    private static final int ROWS = 30_000;
    private static final String ROW = "x".repeat(200) + ",2\n";

    @TempDir
    Path temporary;

    private LoadFolder here;

    @BeforeEach
    void writeFile(@TempDir Path folder) throws IOException {
        here = new LoadFolder(folder);
        Files.writeString(folder.resolve("data.csv"), "name,amount\n" + ROW.repeat(ROWS));
    }

    @Test
    void aKillLeavesTheOldTableOrTheNew() throws Exception {
        long start = System.nanoTime();
        assertThat(start("unlimited", "fail").waitFor()).isZero();
        long usual = System.nanoTime() - start;
        byte[] once = Files.readAllBytes(here.database());
        Random random = new Random(8);
        for (int kill = 0; kill < KILLS; kill++) {
            String mode = List.of("append", "replace", "fail").get(kill % 3);
            Files.write(here.database(), once);
            here.execute("DELETE FROM data WHERE rowid = 1");
            if (mode.equals("fail")) {
                Files.delete(here.database());
            }
            Process load = start("unlimited", mode);
            // The copy into the database is too short for a random moment to find it often.
            if (!mode.equals("fail") && kill % 2 == 0) {
                awaitJournal(load);
                load.waitFor(random.nextInt(20), TimeUnit.MILLISECONDS);
            } else {
                load.waitFor((long) (usual * random.nextDouble(0.3, 1.1)), TimeUnit.NANOSECONDS);
            }
            load.destroyForcibly().waitFor();
            assertWhole(mode, output().contains(" rows "));
        }
        here.load("a\nx\n", "--table", "next").succeeded();
        assertThat(here.files()).containsExactly("data.csv", "data.db");
    }

    private void awaitJournal(Process load) throws InterruptedException {
        Path transcripts = here.folder().resolve("data.db-journal");
        while (load.isAlive() && !Files.exists(transcripts)) {
            Thread.sleep(1);
        }
    }

    private void assertWhole(String mode, boolean reportedDone) throws SQLException {
        if (mode.equals("fail") && !reportedDone && !Files.exists(here.database())) {
            return;
        }
        int loaded = mode.equals("append") ? 2 * ROWS - 1 : ROWS;
        assertThat(here.query("PRAGMA integrity_check")).isEqualTo("ok");
        assertThat(Integer.valueOf(here.query("SELECT COUNT(*) FROM data")))
                .isIn(loaded, reportedDone ? loaded : ROWS - 1);
    }

    /** A limit on a file's size, in blocks of 512 bytes, stands in for the disk: one that the scratch file meets, and one that only the database does. */
    @ParameterizedTest
    @ValueSource(strings = {"8000", "20000"})
    void aFullDiskLosesNothing(String blocks) throws Exception {
        here.load(here.folder().resolve("data.csv")).succeeded();
        assertThat(start(blocks, "append").waitFor()).isEqualTo(3);
        assertThat(output()).contains("Nothing was loaded", "disk is full").hasLineCount(1);
        assertThat(here.files()).containsExactly("data.csv", "data.db");
        assertThat(here.query("SELECT SUM(amount) FROM data")).isEqualTo("60000");
    }

    private Process start(String blocks, String mode) throws IOException {
        return new ProcessBuilder(
                        "sh",
                        "-c",
                        "ulimit -f " + blocks + " && exec \"$@\"",
                        "sh",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.sqlite.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "load",
                        "data.csv",
                        "--db",
                        "data.db",
                        "--overlap",
                        "keep",
                        "--if-exists",
                        mode)
                .directory(here.folder().toFile())
                .redirectErrorStream(true)
                .redirectOutput(temporary.resolve("output").toFile())
                .start();
    }

    private String output() throws IOException {
        return Files.readString(temporary.resolve("output"));
    }
}
