package dev.tieout.transcripts;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tieout.Answer;
import dev.tieout.transcripts.format.TranscriptWriter;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritersTest {
    @TempDir
    Path folder;

    /** Another process, which prints each id once the question is recorded. */
    static final class Writer {
        public static void main(String[] arguments) {
            for (int i = 0; i < Integer.parseInt(arguments[1]); i++) {
                System.out.println(Transcript.append(Path.of(arguments[0]), null, Answers.verified()));
            }
        }
    }

    @Test
    void threadsAndProcessesLoseNothing() throws Exception {
        Path file = folder.resolve("transcript.json");
        List<Process> others = List.of(start(file, 40), start(file, 40));
        List<String> reported = new ArrayList<>();
        for (Process other : others) {
            reported.add(other.inputReader().readLine());
        }
        ExecutorService threads = Executors.newFixedThreadPool(8);
        Callable<String> add = () -> Transcript.append(file, null, Answers.unclear());
        for (Future<String> id : threads.invokeAll(Collections.nCopies(40, add))) {
            reported.add(id.get());
        }
        threads.shutdown();
        others.forEach(other -> other.inputReader().lines().forEach(reported::add));

        Transcript transcript = Transcript.read(file);
        assertThat(reported).hasSize(120).doesNotHaveDuplicates();
        assertThat(transcript.entries()).map(Transcript.Entry::id).containsExactlyInAnyOrderElementsOf(reported);
        assertThat(transcript.tampering()).isEmpty();
    }

    @Test
    void aFileThatChangedBetweenTwoAdditionsIsSkimmedAgain() throws IOException {
        Path file = folder.resolve("transcript.json");
        Transcript.append(file, "q2", Answers.verified());
        assertThat(Transcript.append(file, null, Answers.verified())).isEqualTo("q3");
        Files.writeString(file, Files.readString(file).replace("\n", "\r\n"));

        Transcript.append(file, null, Answers.verified());

        assertThat(Transcript.read(file).entries()).map(Transcript.Entry::id).containsExactly("q2", "q3", "q4");
        assertThat(Transcript.read(file).tampering()).isEmpty();
    }

    @Test
    void aKilledWriterLeavesAllThatItReported() throws Exception {
        Path file = folder.resolve("transcript.json");
        List<String> reported = new ArrayList<>();
        for (int round = 1; round <= 3; round++) {
            Process writer = start(file, 10_000);
            BufferedReader ids = writer.inputReader();
            for (int i = 0; i < round * 5; i++) {
                reported.add(ids.readLine());
            }
            writer.destroyForcibly().waitFor();

            Transcript transcript = Transcript.read(file);
            assertThat(transcript.entries()).map(Transcript.Entry::id).containsAll(reported);
            assertThat(transcript.tampering()).isEmpty();
        }
    }

    /** Memory stands in for time, which no test can rely on: reading the earlier questions would show in both. */
    @Test
    void addingToALongTranscriptCostsAboutWhatAddingToAShortOneDoes() {
        long toShort = bytesToAdd(folder.resolve("short.json"), 2);
        long toLong = bytesToAdd(folder.resolve("long.json"), 1_000);

        assertThat(toLong).isPositive().isLessThan(2 * toShort);
    }

    private static long bytesToAdd(Path file, int earlier) {
        Answer answer = Answers.verified();
        TranscriptWriter.append(file, null, answer, Collections.nCopies(earlier - 1, answer));
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long before = threads.getCurrentThreadAllocatedBytes();
        Transcript.append(file, null, answer);
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    private static Process start(Path file, int questions) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        file.toString(),
                        Integer.toString(questions))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
