package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.runner.demo.Everrest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real script in a copy of the checkout's layout. A fake Maven "builds" a jar that points at these classes. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private static final List<String> TOOLS =
            List.of("cat", "cp", "dirname", "find", "ln", "mkdir", "mv", "readlink", "rm", "sleep", "touch");

    @TempDir
    Path folder;

    private Path checkout;
    private Path bin;

    @BeforeEach
    void layOut() throws IOException {
        checkout = folder.resolve("a checkout");
        Files.createDirectories(checkout.resolve("runner/src/main"));
        Files.createFile(checkout.resolve("pom.xml"));
        Files.createFile(checkout.resolve("runner/pom.xml"));
        Files.copy(Path.of("../tieout"), checkout.resolve("tieout"), StandardCopyOption.COPY_ATTRIBUTES);
        Path scripts = Files.createDirectories(checkout.resolve("runner/src/dist/bin"));
        Files.copy(Path.of("src/dist/bin/tieout"), scripts.resolve("tieout"), StandardCopyOption.COPY_ATTRIBUTES);
        script(scripts.resolve("prepare"), "exit 1");
        bin = Files.createDirectory(folder.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("tieout"), Path.of("../a checkout/tieout"));
        Files.createSymbolicLink(bin.resolve("java"), Path.of(System.getProperty("java.home"), "bin", "java"));
        for (String tool : TOOLS) {
            Files.createSymbolicLink(
                    bin.resolve(tool),
                    Stream.of(System.getenv("PATH").split(File.pathSeparator))
                            .map(place -> Path.of(place, tool))
                            .filter(Files::isExecutable)
                            .findFirst()
                            .orElseThrow());
        }
        writeJar();
        fakeMaven(
                "echo \"$*\" >> builds; echo noise; cat >/dev/null; sleep 1; cp ../built.jar runner/target/tieout.jar");
    }

    /** JUnit would warn of each link that leads out of its folder. */
    @AfterEach
    void removeLinks() throws IOException {
        for (String name : bin.toFile().list()) {
            Files.delete(bin.resolve(name));
        }
    }

    @Test
    void buildsOnceForTwoAtOnceAndAgainAfterAnEdit() throws IOException, InterruptedException {
        for (Process started : List.of(start("tieout --help"), start("tieout --help"))) {
            assertThat(Processes.finish(started).out()).startsWith("Usage: tieout");
        }
        assertThat(run("tieout --version").err()).isEmpty();
        assertThat(checkout.resolve("builds")).hasContent("-B -q -Dquick -DskipTests package");

        Files.setLastModifiedTime(
                checkout.resolve("runner/src/main"), FileTime.from(Instant.now().plusSeconds(60)));
        assertThat(run("tieout --version").err()).contains("building", "noise");
    }

    @Test
    void passesOnInputPathsAndTextInAnyLocaleEvenAfterAKilledBuild() throws IOException, InterruptedException {
        Process ended = start("true");
        Processes.finish(ended);
        Files.createSymbolicLink(checkout.resolve("build.lock"), Path.of(String.valueOf(ended.pid())));
        Everrest.write(folder.resolve("here.db"), 10, Everrest.SEED);
        Cli.Result result = run("echo 'SELECT MAX(tier) FROM dim_merchant' | tieout check --db here.db --sql-file -");
        assertThat(result.out()).startsWith("CHECKED  standard").contains("✓");
        run("tieout \"$(printf 'caf\\303\\251')\"").assertRefused(2, "'café'");
    }

    @Test
    void answersTheSameWithAPreparedStartThatThisJavaCannotUse() throws IOException, InterruptedException {
        script(
                checkout.resolve("runner/src/dist/bin/prepare"),
                "mkdir \"$TIEOUT_HOME/prepared\"; cp \"$0\" \"$TIEOUT_HOME/prepared/classes.jsa\"");
        Everrest.write(folder.resolve("here.db"), 10, Everrest.SEED);
        Cli.Result result = run("tieout check --db here.db --sql 'SELECT MAX(tier) FROM dim_merchant'");
        assertThat(checkout.resolve("runner/target/prepared/classes.jsa")).exists();
        assertThat(result.err()).doesNotContain("Exception", "SLF4J");
        assertThat(result.out()).startsWith("CHECKED  standard");
    }

    @Test
    void letsAUserChooseJavasCompilerAndCollector() throws IOException, InterruptedException {
        for (String setting : List.of(
                "TIEOUT_JAVA_OPTS=-XX:TieredStopAtLevel=4",
                "TIEOUT_JAVA_OPTS=-XX:+UseG1GC",
                "JAVA_TOOL_OPTIONS=-XX:+UseParallelGC")) {
            assertThat(run(setting + " tieout check --help").out()).as(setting).startsWith("Usage: tieout check");
        }
    }

    @Test
    void saysWhatIsMissingOrFailed() throws IOException, InterruptedException {
        fakeMaven("exit 1");
        run("tieout").assertRefused(2, "The build failed");
        assertThat(checkout.toFile().list()).doesNotContain("build.lock");
        Files.delete(bin.resolve("mvn"));
        run("tieout").assertRefused(2, "Maven was not found");
        Files.delete(bin.resolve("java"));
        run("tieout").assertRefused(2, "Java was not found");
    }

    private void fakeMaven(String script) throws IOException {
        script(bin.resolve("mvn"), script);
    }

    private static void script(Path file, String text) throws IOException {
        assertThat(Files.writeString(file, "#!/bin/sh\n" + text).toFile().setExecutable(true))
                .isTrue();
    }

    private void writeJar() throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        attributes.put(
                Attributes.Name.CLASS_PATH,
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(folder.resolve("built.jar")), manifest).close();
    }

    private Cli.Result run(String commandLine) throws IOException, InterruptedException {
        return Processes.finish(start(commandLine));
    }

    private Process start(String commandLine) throws IOException {
        ProcessBuilder shell = new ProcessBuilder("/bin/sh", "-c", commandLine).directory(folder.toFile());
        shell.environment().clear();
        shell.environment().putAll(Map.of("PATH", bin.toString(), "LC_ALL", "C"));
        return shell.start();
    }
}
