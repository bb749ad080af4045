package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/checks.md, and holds the page to the codes that the gate can give. */
class ChecksPageTest {
    private static final Path PAGE = Path.of("../docs/checks.md");
    private static final String PAYOUTS = """
            CREATE TABLE payouts (payout_id INTEGER PRIMARY KEY, currency TEXT, amount DECIMAL);
            INSERT INTO payouts VALUES (1, 'USD', 10), (2, 'EUR', 20);
            """;

    @TestFactory
    Stream<DynamicTest> examples(@TempDir Path folder) throws IOException {
        String rules = Fixture.EVERREST
                .text("registry.yaml")
                .replace("tables:\n", "tables:\n  payouts: {currency: currency}\n");
        Gate gate = Fixture.open(
                Fixture.registry(folder, rules),
                Fixture.execute(Fixture.EVERREST.copy(folder.resolve("docs.db")), PAYOUTS));
        return Pattern.compile("(?s)```sql\n(.*?)```")
                .matcher(Files.readString(PAGE))
                .results()
                .flatMap(block -> GateCase.fromSql(block.group(1)).stream())
                .map(example -> example.on(gate))
                .onClose(gate::close);
    }

    @Test
    void everyCodeIsOnThePage() throws IOException {
        Pattern code =
                Pattern.compile("\"((?:read_only|schema|grain|status|period|reconciliation|registry)/[a-z-]+)\"");
        Set<String> codes = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                code.matcher(Files.readString(file)).results().forEach(found -> codes.add(found.group(1)));
            }
        }

        assertThat(codes).hasSizeGreaterThan(30);
        assertThat(Files.readString(PAGE)).contains(codes);
    }
}
