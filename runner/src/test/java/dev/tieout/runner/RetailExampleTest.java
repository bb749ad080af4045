package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Gives the docs' steps for the retail data to a shell, as they are written. */
@DisabledOnOs(OS.WINDOWS)
class RetailExampleTest {
    @Test
    void theStepsEndInAVerifiedRevenue(@TempDir Path folder) throws IOException, InterruptedException {
        Path retail = Path.of("../../shared/retail/online_retail.csv.gz").toAbsolutePath();
        assumeTrue(Files.exists(retail), "skipped, because the retail data is absent");
        Files.createSymbolicLink(folder.resolve("online_retail.csv.gz"), retail);
        Path launcher = Files.writeString(
                folder.resolve("tieout"),
                "#!/bin/sh\nexec \"$TEST_JAVA\" -Xmx256m -XX:TieredStopAtLevel=1 dev.tieout.runner.Main \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        String section = Files.readString(Path.of("../docs/start.md"))
                .replaceFirst("(?s).*\n## From a sales export(.*?)\n## .*", "$1");
        String steps = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(section)
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());

        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", steps).directory(folder.toFile());
        shell.environment()
                .put(
                        "TEST_JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
        shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Cli.Result result = Processes.finish(shell.start());
        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        assertThat(result.out()).contains("541,909 rows", "line_value", "Signed revenue", "VERIFIED", "£10,644,560.42");
        assertThat(section).contains("£10,644,560.42");

        Cli.Result unfiltered = new Cli(folder)
                .run(
                        "check",
                        "--db",
                        "retail.db",
                        "--registry",
                        "retail.yaml",
                        "--question",
                        "What was revenue from December 2010 to December 2011?",
                        "--sql",
                        "SELECT SUM(UnitPrice * Quantity) FROM online_retail");
        assertThat(unfiltered.out()).contains("REJECTED");
    }
}
