package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a program to its end. */
final class Processes {
    private Processes() {}

    /** The command that runs a class of these tests in a JVM of its own. */
    static List<String> java(String option, Class<?> main) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                option,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
    }

    static Cli.Result finish(Process process) throws IOException, InterruptedException {
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("the program ended")
                    .isTrue();
            return new Cli.Result(
                    process.exitValue(),
                    new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8),
                    new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8));
        } finally {
            process.destroyForcibly();
        }
    }
}
