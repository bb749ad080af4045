package dev.tieout.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.registry.signing.Digests;
import dev.tieout.registry.signing.Signer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random edits of a registry, and random periods. Each is read, or refused with a reason. */
class RegistryFuzzTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 1_500);
    private static final String WHOLE = """
            version: 1
            calendar: {fiscal_year_starts: July, timezone: Europe/London, closed_through: 2026-05-31}
            tables:
              sales:
                key: [id, line]
                status: {column: state, counted: [paid]}
                entities: {order: id}
                repeated: {fee: order}
                references: {shop_id: shops.id}
            dimensions:
              shop: {column: shops.name, aliases: [store]}
            metrics:
              - &first
                name: takings  # ours
                owner: Finance
                definition: "All of it."
                decimals: 2
                tolerance_pct: 0.5
                dimensions: [shop]
                control_sql: |
                  SELECT SUM(net) FROM sales WHERE day >= :start AND day < :end
              - {<<: *first, name: fees, volume: takings, window: 2025-01-01 to 2025-02-01, control_sql: SELECT 1}
            """;
    private static final List<String> YAML = List.of(
            "\n",
            "  ",
            "- ",
            ": ",
            "[",
            "]",
            "{",
            "}",
            ",",
            "&first ",
            "*first",
            "<<: ",
            "!!set ",
            "!x ",
            "? ",
            "|",
            ">-",
            "'",
            "\"",
            "\\U00110000",
            "\\x",
            "#",
            "---\n",
            "%YAML 9.9\n",
            "\t",
            "\r",
            "\u0085",
            "\uD83D\uDE00",
            "~",
            "-1",
            "1e999999999",
            "99999999999",
            ":start",
            "/*",
            ".",
            "signed: {by: x, on: 2026-01-01, digest: y}");
    private static final List<String> PERIOD = List.of(
            "2025",
            "0000",
            "9999",
            "FY",
            "fy26",
            "-",
            "-",
            "Q",
            "H",
            "1",
            "4",
            "00",
            "02",
            "12",
            "13",
            "29",
            "31",
            "..",
            " ",
            "+",
            "\u0663",
            "99999999999");

    @Test
    void anEditedRegistryLoadsAndCanBeSignedOrIsRefusedByLine(@TempDir Path folder) throws IOException {
        Random random = new Random(3);
        int loaded = 0;
        for (int round = 0; round < ROUNDS; round++) {
            StringBuilder yaml = new StringBuilder(WHOLE);
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(yaml.length());
                yaml.replace(at, at + random.nextInt(3) * random.nextInt(5), YAML.get(random.nextInt(YAML.size())));
            }
            Path file = Files.write(folder.resolve("r.yaml"), yaml.toString().getBytes(StandardCharsets.UTF_8));
            try {
                Registry registry = Registry.load(file);
                loaded++;
                signKeepsTheRest(file, registry);
            } catch (BadInputException refusal) {
                assertThat(refusal).hasMessageContaining("r.yaml:");
            } catch (RuntimeException crash) {
                throw new AssertionError(yaml.toString(), crash);
            }
        }
        assertThat(loaded).isBetween(ROUNDS / 100, ROUNDS / 2);
    }

    private static void signKeepsTheRest(Path file, Registry before) {
        Metric metric = before.metrics().get(0);
        String digest = Digests.ofMetric(before, metric, List.of("sales"), Map.of());
        Metric.Signature signature = new Metric.Signature("Finance", LocalDate.of(2026, 1, 1), digest);
        Signer.sign(file, metric.name(), signature);

        Registry after = Registry.load(file);
        assertThat(after.metrics().get(0).signed()).isEqualTo(signature);
        assertThat(Digests.ofMetric(after, after.metrics().get(0), List.of("sales"), Map.of()))
                .isEqualTo(digest);
    }

    @Test
    void aPeriodIsRefusedOrReadsBackFromItsOwnDays() {
        Random random = new Random(3);
        int read = 0;
        for (int round = 0; round < 20 * ROUNDS; round++) {
            String text = random.ints(1 + random.nextInt(7), 0, PERIOD.size())
                    .mapToObj(PERIOD::get)
                    .collect(Collectors.joining());
            Period period;
            try {
                period = Period.parse(text, CalendarRules.standard());
            } catch (BadInputException refusal) {
                continue;
            }
            read++;
            assertThat(Period.parse(period.start() + ".." + period.lastDay(), CalendarRules.standard()))
                    .as(text)
                    .isEqualTo(period);
            assertThat(period.inWords()).contains("" + period.lastDay().getYear());
        }
        assertThat(read).isGreaterThan(ROUNDS / 10);
    }
}
