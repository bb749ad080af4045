package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.transcripts.Transcript;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs and signings in a process of their own, which is killed, runs out of room, or meets another. */
@DisabledOnOs(OS.WINDOWS)
class FaultsTest {
    private static final int KILLS = Integer.getInteger("tieout.kills", 4);
    private static final int QUESTIONS = 28;
    private static final int PADDING = 2_000_000;
    private static final int BLOCK = 512;

    @TempDir
    Path folder;

    private Cli cli;
    private Path transcript;
    private Path registry;

    @BeforeEach
    void makeWarehouse() throws IOException {
        transcript = folder.resolve("transcript.json");
        registry = folder.resolve("registry.yaml");
        cli = Cli.onEverrest(folder)
                .write(
                        "questions.yaml",
                        IntStream.rangeClosed(1, QUESTIONS)
                                .mapToObj(day -> "- {id: d" + day + ", question: GMV on " + day + " November 2025}\n")
                                .collect(Collectors.joining()));
    }

    @Test
    void aKillLosesNothingThatWasReported() throws Exception {
        Random random = new Random(8);
        int recorded = 0;
        for (int kill = 0; kill < KILLS; kill++) {
            if (kill % 2 == 0) {
                killWhileWriting(start("unlimited", "run", "questions.yaml"), transcript, random.nextInt(400));
                recorded = assertRecorded(recorded);
            } else {
                String before = Files.readString(registry);
                killWhileWriting(
                        start("unlimited", "sign", "gmv", "--by", "Signer " + kill), registry, random.nextInt(6));
                assertSigned(before, "Signer " + kill);
            }
        }

        assertThat(cli.run("run", "questions.yaml").exit()).isZero();
        assertThat(cli.run("sign", "gmv", "--by", "Last").exit()).isZero();
        assertThat(cli.run("replay", "transcript.json").out()).startsWith("No differences");
        assertThat(folder).isDirectoryNotContaining("glob:**.draft");
    }

    /** Nearly all of a process's life is its start, so the moment is counted from its first draft. */
    private void killWhileWriting(Process process, Path file, int milliseconds) throws Exception {
        Path draft = AtomicFile.beside(file, "draft");
        FileTime before = modified(draft);
        while (process.isAlive() && modified(draft).compareTo(before) <= 0) {
            LockSupport.parkNanos(200_000);
        }
        process.waitFor(milliseconds, TimeUnit.MILLISECONDS);
        process.destroyForcibly().waitFor();
    }

    private static FileTime modified(Path file) {
        return FileTime.fromMillis(file.toFile().lastModified());
    }

    private int assertRecorded(int earlier) throws IOException {
        int reported = (int)
                output().lines().filter(line -> line.startsWith("VERIFIED")).count();
        if (earlier + reported == 0 && !Files.exists(transcript)) {
            return 0;
        }
        Transcript kept = Transcript.read(transcript);
        assertThat(kept.tampering()).isEmpty();
        assertThat(kept.entries()).hasSizeBetween(earlier + reported, earlier + reported + 1);
        return kept.entries().size();
    }

    private void assertSigned(String before, String signer) throws IOException {
        if (output().contains("Signed") || !Files.readString(registry).equals(before)) {
            assertThat(Registry.load(registry).metric("gmv").signed().by()).isEqualTo(signer);
        }
    }

    /** A limit on a file's size stands in for the disk. The padding keeps it above what the driver unpacks. */
    @Test
    void aFullDiskEndsARunAndKeepsWhatWasReported() throws Exception {
        cli.write(
                "transcript.json",
                "{\"format\": 1, \"note\": \"" + "x".repeat(PADDING)
                        + "\", \"questions\": [], \"count\": 0, \"last_hash\": null}");

        assertThat(start("" + (PADDING + 20_000) / BLOCK, "run", "questions.yaml")
                        .waitFor())
                .isEqualTo(2);

        assertThat(output()).contains("could not be written", "What it held is safe");
        assertThat(assertRecorded(0)).isBetween(1, QUESTIONS - 1);
        assertThat(folder).isDirectoryNotContaining("glob:**.draft");
    }

    @Test
    void aFullDiskLeavesTheRegistryAsItWas() throws Exception {
        String padded = Files.readString(registry) + "# padding\n".repeat(PADDING / 10);
        Files.writeString(registry, padded);

        assertThat(start("" + PADDING / BLOCK, "sign", "gmv", "--by", "Finance").waitFor())
                .isEqualTo(2);

        assertThat(output()).contains("cannot be written, and is unchanged").hasLineCount(1);
        assertThat(Files.readString(registry).equals(padded)).isTrue();
        assertThat(folder).isDirectoryNotContaining("glob:**.draft");
    }

    @Test
    void signaturesMadeAtOnceAreAllKept() {
        List<CompletableFuture<Cli.Result>> signings = Registry.load(registry).metrics().stream()
                .map(metric -> CompletableFuture.supplyAsync(
                        () -> cli.run("sign", metric.name(), "--by", "Finance"), task -> new Thread(task).start()))
                .toList();

        assertThat(signings).map(signing -> signing.join().exit()).containsOnly(0);
        assertThat(Registry.load(registry).metrics()).map(Metric::signed).doesNotContainNull();
    }

    private Process start(String blocks, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -f " + blocks + " && exec \"$@\"", "sh"));
        command.addAll(Processes.java("-Dorg.sqlite.tmpdir=" + folder, Main.class));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
    }

    private String output() throws IOException {
        return Files.readString(folder.resolve("output"));
    }
}
