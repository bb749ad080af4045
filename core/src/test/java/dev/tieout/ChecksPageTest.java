package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.internal.fault.FaultCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/checks.md, and holds the page to the codes that the gate can give. */
@Tag("quick")
class ChecksPageTest {
    private static final Path PAGE = Path.of("../docs/checks.md");
    private static final String MORE_TABLES = """
            CREATE TABLE payouts (payout_id INTEGER PRIMARY KEY, currency TEXT, amount DECIMAL);
            INSERT INTO payouts VALUES (1, 'USD', 10), (2, 'EUR', 20);
            CREATE TABLE stock (product_id INTEGER, day DATE, units INTEGER, PRIMARY KEY (product_id, day));
            INSERT INTO stock SELECT product_id, date, product_id + day FROM dim_product, dim_date WHERE product_id < 4;
            """;

    private static final String INVENTORY = """
              - name: inventory
                owner: Operations
                kind: balance
                definition: Units in stock on the last day.
                control_sql: SELECT SUM(units) FROM stock WHERE day >= :start AND day = date(:end, '-1 day')
            """;

    @TestFactory
    Stream<DynamicTest> examples(@TempDir Path folder) throws IOException {
        String rules = Fixture.EVERREST
                .text("registry.yaml")
                .replace("tables:\n", "tables:\n  payouts: {currency: currency}\n  stock: {time: day}\n")
                .replace("metrics:\n", "metrics:\n" + INVENTORY);
        Gate gate = Fixture.open(
                Fixture.registry(folder, rules),
                Fixture.execute(Fixture.EVERREST.copy(folder.resolve("docs.db")), MORE_TABLES));
        return Pattern.compile("(?s)```sql\n(.*?)```")
                .matcher(Files.readString(PAGE))
                .results()
                .map(block -> block.group(1))
                .flatMap(block -> GateCase.fromSql(block).stream()
                        .map(example ->
                                example.on(block.startsWith("-- On a ledger") ? Fixture.TREASURY.gate() : gate)))
                .onClose(gate::close);
    }

    @Test
    void thePageHasEveryCodeAndNoOther() throws IOException {
        Set<String> onThePage = Pattern.compile(
                        "\\b(?:read_only|schema|grain|status|period|reconciliation|registry)/[a-z-]+")
                .matcher(Files.readString(PAGE))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());

        assertThat(onThePage)
                .containsExactlyInAnyOrderElementsOf(Stream.of(FaultCode.values())
                        .map(FaultCode::toString)
                        .filter(code -> !code.endsWith("/crashed"))
                        .toList());
    }
}
