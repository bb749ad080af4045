package dev.tieout;

import static dev.tieout.RandomBooks.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever is VERIFIED on random books equals the oracle, and much is. TIEOUT_ORACLE_ROUNDS sets the number of
 * questions, and TIEOUT_ORACLE_SEED the first books.
 */
class OracleTest {
    private static final int ROUNDS = Integer.parseInt(System.getenv().getOrDefault("TIEOUT_ORACLE_ROUNDS", "600"));
    private static final int FIRST_SEED = Integer.parseInt(System.getenv().getOrDefault("TIEOUT_ORACLE_SEED", "0"));
    private static final int ROUNDS_A_BOOK = 100;
    private static final Map<String, List<String>> VALUES = Map.of(
            "region", RandomBooks.REGIONS,
            "segment", RandomBooks.SEGMENTS,
            "account", RandomBooks.ACCOUNTS,
            "currency", RandomBooks.CURRENCIES);
    private static final List<String> DIMENSIONS = List.of("region", "segment", "account", "currency");

    @TempDir
    Path folder;

    private final List<String> wrong = new ArrayList<>();
    private int answerable;
    private int verified;

    @Test
    void whateverIsVerifiedEqualsTheOracle() {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS / ROUNDS_A_BOOK && wrong.size() < 5; seed++) {
            Random random = new Random(seed * 7919L);
            RandomBooks books = new RandomBooks(random);
            Path database = Fixture.execute(folder.resolve(seed + ".db"), books.script());
            try (Gate gate = Fixture.open(registry(books, database, random.nextBoolean()), database)) {
                List<Binding> bindings = Stream.generate(() -> question(random))
                        .limit(ROUNDS_A_BOOK)
                        .toList();
                // Half are asked together, so that they share their queries.
                List<Verdict> verdicts = new ArrayList<>(gate.figures(bindings.subList(0, ROUNDS_A_BOOK / 2)));
                bindings.stream()
                        .skip(verdicts.size())
                        .forEach(binding -> verdicts.add(Fixture.verdict(gate, binding)));
                String name = "Seed " + seed + ", " + books.times + ": ";
                IntStream.range(0, ROUNDS_A_BOOK)
                        .forEach(round -> judge(name, books, bindings.get(round), verdicts.get(round)));
            }
        }
        System.out.printf(
                "%d questions, %d with an answer, %d VERIFIED, %d wrong%n", ROUNDS, answerable, verified, wrong.size());

        assertThat(wrong).isEmpty();
        assertThat(verified).isGreaterThan(answerable / 2);
        assertThat(answerable).isBetween(ROUNDS / 2, ROUNDS * 19 / 20);
    }

    /** A signature takes away the static checks on the control, which leaves only those on its data. */
    private Registry registry(RandomBooks books, Path database, boolean signed) {
        Registry unsigned = Fixture.registry(folder, books.registry(Map.of()));
        if (!signed) {
            return unsigned;
        }
        Map<String, String> digests = new HashMap<>();
        try (Gate gate = Fixture.open(unsigned, database)) {
            unsigned.metrics()
                    .forEach(metric ->
                            digests.put(metric.name(), gate.control(metric).digest()));
        }
        return Fixture.registry(folder, books.registry(digests));
    }

    private static Binding question(Random random) {
        Oracle.Measure measure = pick(random, List.of(Oracle.Measure.values()));
        LocalDate month = RandomBooks.FIRST_DAY.plusMonths(random.nextInt(4));
        LocalDate day = RandomBooks.FIRST_DAY.plusDays(random.nextInt(RandomBooks.DAYS + 10));
        Period period = random.nextInt(4) == 0
                ? new Period(day, day.plusDays(1 + random.nextInt(40)))
                : new Period(month, month.plusMonths(1 + random.nextInt(3)));
        Binding binding = Binding.of(measure.metric(), period);
        List<String> by = new ArrayList<>(random.nextInt(4) == 0 ? List.of("month") : List.of());
        if (measure.isSnapshot()) {
            return binding.withBy(by);
        }
        if (random.nextInt(3) == 0) {
            by.add(pick(random, DIMENSIONS));
        }
        return binding.withBy(by).withWhere(values(random, 3)).withExcluding(values(random, 6));
    }

    private static Map<String, List<String>> values(Random random, int oneIn) {
        String dimension = pick(random, DIMENSIONS);
        return random.nextInt(oneIn) == 0 ? Map.of(dimension, List.of(pick(random, VALUES.get(dimension)))) : Map.of();
    }

    private void judge(String name, RandomBooks books, Binding binding, Verdict verdict) {
        Optional<Map<List<String>, Double>> truth = Oracle.figures(books, binding);
        answerable += truth.isPresent() ? 1 : 0;
        if (verdict.label() == Label.VERIFIED) {
            verified++;
            Map<List<String>, Double> shown = figures(verdict.rows(), binding);
            boolean right = truth.filter(figures -> Stream.concat(figures.keySet().stream(), shown.keySet().stream())
                            .allMatch(labels ->
                                    Math.abs(figures.getOrDefault(labels, 0.0) - shown.getOrDefault(labels, 0.0))
                                            < 1e-6))
                    .isPresent();
            if (!right) {
                wrong.add(name + binding + " gave " + shown + " for " + truth);
            }
        }
    }

    /** Part of a month is labelled with its days, and is compared by its month. A tree's subtotals are left out. */
    private static Map<List<String>, Double> figures(Rows rows, Binding binding) {
        int labels = binding.by().size();
        return rows.values().stream()
                .filter(row -> row.get(labels) != null
                        && row.stream().noneMatch(cell -> String.valueOf(cell).startsWith("Total ")))
                .collect(Collectors.toMap(
                        row -> row.subList(0, labels).stream()
                                .map(cell -> String.valueOf(cell).replaceFirst("^(\\d{4}-\\d\\d).*", "$1"))
                                .toList(),
                        row -> ((BigDecimal) row.get(labels)).doubleValue()));
    }
}
