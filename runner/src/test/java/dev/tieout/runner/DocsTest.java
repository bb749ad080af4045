package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's links lead somewhere, in the checkout and in the archive. */
@Tag("quick")
class DocsTest {
    private static final Path DOCS = Path.of("../docs");

    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(DOCS)) {
            return Stream.concat(files, Stream.of(Path.of("../README.md"), Path.of("../CONTRIBUTING.md")))
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void eachLinkHasItsFileAndHeading(Path page) throws IOException {
        List<String> archived = found("<source>(.*)</source>", Path.of("src/dist/archive.xml"));
        for (String link : found("]\\((?!https?:)([^)]+)\\)", page)) {
            String[] parts = link.split("#", -1);
            Path target =
                    parts[0].isEmpty() ? page : page.resolveSibling(parts[0]).normalize();
            assertThat(target).as(link).exists();
            if (!target.startsWith(DOCS)) {
                assertThat(archived).as(link).contains(target.toString());
            }
            if (parts.length > 1) {
                assertThat(found("(?m)^#+ (.*)", target))
                        .as(link)
                        .map(DocsTest::anchor)
                        .contains(parts[1]);
            }
        }
    }

    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    private static List<String> found(String pattern, Path file) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
