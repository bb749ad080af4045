package dev.tieout.runner.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real Ollama server on a loopback port. Its one model, {@code tiny}, has random weights and talks nonsense. */
final class OllamaServer implements AutoCloseable {
    private static final Path RECIPE = Path.of("../../shared/ollama").toAbsolutePath();
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Path home;
    private final String host;
    private final Process server;

    private OllamaServer(String binary, Path home) throws IOException {
        this.home = home;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            this.host = "127.0.0.1:" + free.getLocalPort();
        }
        this.server = launch("server.log", binary, "serve");
    }

    /** Skips the calling test where the binary or the model's recipe is absent. */
    static OllamaServer start(Path home) throws IOException, InterruptedException {
        Optional<String> binary = binary();
        assumeTrue(binary.isPresent(), "Skipped: no ollama on PATH or in TIEOUT_TEST_OLLAMA. .ci/ollama installs one.");
        assumeTrue(Files.isDirectory(RECIPE), "Skipped: " + RECIPE + " is absent.");
        OllamaServer ollama = new OllamaServer(binary.get(), home);
        try {
            Files.copy(RECIPE.resolve("Modelfile"), home.resolve("Modelfile"));
            ollama.run("python3", RECIPE.resolve("tiny_gguf.py").toString(), "tiny.gguf");
            ollama.awaitListening();
            ollama.run(binary.get(), "create", "tiny", "-f", "Modelfile");
            return ollama;
        } catch (IOException | InterruptedException | AssertionError failure) {
            ollama.close();
            throw failure;
        }
    }

    String url() {
        return "http://" + host;
    }

    private static Optional<String> binary() {
        Stream<Path> onPath = Arrays.stream(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "ollama"));
        return Stream.concat(
                        Stream.ofNullable(System.getenv("TIEOUT_TEST_OLLAMA")).map(Path::of), onPath)
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .map(path -> path.toAbsolutePath().toString())
                .findFirst();
    }

    private void awaitListening() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        Path log = home.resolve("server.log");
        while (!Files.readString(log).contains("Listening on " + host)) {
            assertThat(server.isAlive() && Instant.now().isBefore(deadline))
                    .as(Files.readString(log))
                    .isTrue();
            Thread.sleep(100);
        }
    }

    private void run(String... command) throws IOException, InterruptedException {
        Process process = launch("command.log", command);
        boolean succeeded = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0;
        process.destroyForcibly();
        assertThat(succeeded).as(Files.readString(home.resolve("command.log"))).isTrue();
    }

    private Process launch(String log, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(home.resolve(log).toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("OLLAMA_"));
        builder.environment().putAll(Map.of("HOME", home.toString(), "OLLAMA_HOST", host, "OLLAMA_NO_CLOUD", "1"));
        return builder.start();
    }

    @Override
    public void close() {
        server.descendants().forEach(ProcessHandle::destroyForcibly);
        server.destroyForcibly().onExit().join();
    }
}
