package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.runner.demo.DemoFolder;
import dev.tieout.runner.demo.Everrest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryPageTest {
    @Test
    void theJavaExampleRunsAndPrintsWhatItsCommentsSay(@TempDir Path folder) throws IOException, InterruptedException {
        Matcher block =
                Pattern.compile("(?s)```java\n(.*?)```").matcher(Files.readString(Path.of("../docs/library.md")));
        assertThat(block.find()).isTrue();
        Path demo = Files.createDirectory(folder.resolve("demo-out"));
        Everrest.write(demo.resolve(DemoFolder.WAREHOUSE), Everrest.ORDERS, Everrest.SEED);
        Everrest.writeRegistry(demo.resolve(DemoFolder.REGISTRY));
        Files.writeString(
                folder.resolve("Example.java"),
                "import dev.tieout.*; import dev.tieout.registry.*; import java.nio.file.Path;\n"
                        + "class Example { public static void main(String[] arguments) {\n" + block.group(1) + "}}");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Cli.Result result =
                Processes.finish(new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), "Example.java")
                        .directory(folder.toFile())
                        .start());
        List<String> promised = Pattern.compile("println.*; // (.*)")
                .matcher(block.group(1))
                .results()
                .map(line -> line.group(1))
                .toList();
        assertThat(result.out().lines()).as(result.err()).hasSize(2).isEqualTo(promised);
    }
}
