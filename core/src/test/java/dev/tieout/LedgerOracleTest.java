package dev.tieout;

import static dev.tieout.RandomBooks.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.LedgerOracle.Slice;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * As {@link OracleTest}, for formulas, budgets, statements and calculations on random ledgers. One in three has no fault, and
 * one in four is in DuckDB.
 */
class LedgerOracleTest {
    private static final int ROUNDS = Integer.parseInt(System.getenv().getOrDefault("TIEOUT_ORACLE_ROUNDS", "100"));
    private static final int FIRST_SEED = Integer.parseInt(System.getenv().getOrDefault("TIEOUT_ORACLE_SEED", "0"));
    private static final int ROUNDS_A_LEDGER = 25;
    private static final List<String> DIMENSIONS = List.of("entity", "team", "account");
    private static final Map<String, List<String>> VALUES =
            Map.of("entity", RandomLedger.ENTITIES, "team", RandomLedger.TEAMS, "account", RandomLedger.ACCOUNTS);

    @TempDir
    Path folder;

    private final List<String> wrong = new ArrayList<>();
    private int verified;

    @Test
    void whateverIsVerifiedEqualsTheOracle() {
        Registry registry = Fixture.registry(folder, RandomLedger.REGISTRY);
        for (int seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS / ROUNDS_A_LEDGER && wrong.size() < 10; seed++) {
            Random random = new Random(seed * 7919L);
            RandomLedger ledger = new RandomLedger(random, seed % 3 > 0);
            String database = seed % 4 == 3
                    ? TestEngine.DUCKDB.create(
                            "random_ledger_" + ProcessHandle.current().pid(), ledger.script())
                    : Fixture.execute(folder.resolve(seed + ".db"), ledger.script())
                            .toString();
            try (Gate gate = Gate.open(registry, database)) {
                List<Binding> bindings = Stream.generate(() -> question(random))
                        .limit(ROUNDS_A_LEDGER)
                        .toList();
                // Half are asked together, so that they share their queries.
                List<Verdict> verdicts = new ArrayList<>(gate.figures(bindings.subList(0, ROUNDS_A_LEDGER / 2)));
                bindings.stream().skip(verdicts.size()).forEach(one -> verdicts.addAll(gate.figures(List.of(one))));
                for (int round = 0; round < ROUNDS_A_LEDGER; round++) {
                    judge(seed, ledger, bindings.get(round), verdicts.get(round));
                }
            }
        }
        System.out.printf("%d questions, %d VERIFIED, %d wrong%n", ROUNDS, verified, wrong.size());

        assertThat(wrong).isEmpty();
        assertThat(verified).isGreaterThan(ROUNDS / 3);
    }

    private static Binding question(Random random) {
        String metric = pick(random, List.of("revenue", "costs", "profit", "margin", "reserves", "cash", "statement"));
        Calculation calculation = calculation(metric, random);
        boolean yearOnYear = calculation.growth() == Calculation.Growth.PREVIOUS_YEAR;
        LocalDate start = RandomLedger.FIRST_MONTH
                .plusMonths(yearOnYear ? 12 + random.nextInt(2) : 3 + random.nextInt(11))
                .atDay(1);
        Period period = calculation.growth() == null && calculation.averagePer() == null && random.nextInt(6) == 0
                ? new Period(start.plusDays(random.nextInt(20)), start.plusDays(20 + random.nextInt(50)))
                : new Period(start, start.plusMonths(1 + random.nextInt(3)));
        List<String> dimensions = new ArrayList<>(DIMENSIONS);
        // What an account is a percentage of depends on the account.
        if (calculation.percentOf() != null) {
            dimensions.remove("account");
        }
        Collections.shuffle(dimensions, random);
        List<String> by = new ArrayList<>(random.nextBoolean() ? dimensions.subList(0, 1) : List.of());
        if (!by.isEmpty() && calculation.equals(Calculation.NONE) && random.nextInt(4) == 0) {
            calculation = calculation.withShareOf(List.copyOf(by));
        }
        if (calculation.averagePer() == null
                && calculation.growth() != Calculation.Growth.PREVIOUS_PERIOD
                && random.nextInt(4) == 0) {
            by.add(0, "month");
        }
        Binding binding = Binding.of(metric, period)
                .withBy(by)
                .withWhere(values(dimensions.get(1), random))
                .withExcluding(calculation.shareOf().isEmpty() ? values(dimensions.get(0), random) : Map.of())
                .withCalculation(calculation);
        return metric.equals("statement") ? binding.withStatement("income statement") : binding;
    }

    private static Calculation calculation(String metric, Random random) {
        boolean balance = metric.equals("reserves") || metric.equals("cash");
        Calculation figure = switch (random.nextInt(5)) {
            case 0 -> Calculation.NONE.withAveragePer("month");
            case 1 ->
                balance
                        ? Calculation.NONE.withBalance(pick(random, List.of(Calculation.Balance.values())))
                        : Calculation.NONE.withPercentOf(
                                metric.equals("costs") || metric.equals("profit") ? "revenue" : null);
            default -> Calculation.NONE;
        };
        return switch (random.nextInt(6)) {
            case 0 -> figure.withGrowth(Calculation.Growth.PREVIOUS_PERIOD);
            case 1 -> figure.withGrowth(Calculation.Growth.PREVIOUS_YEAR);
            case 2, 3 -> figure.withPlan(balance ? null : new Calculation.Plan("budget", random.nextInt(4) == 0));
            default -> figure;
        };
    }

    private static Map<String, List<String>> values(String dimension, Random random) {
        return random.nextInt(4) == 0 ? Map.of(dimension, List.of(pick(random, VALUES.get(dimension)))) : Map.of();
    }

    private void judge(int seed, RandomLedger ledger, Binding binding, Verdict verdict) {
        if (verdict.label() != Label.VERIFIED) {
            return;
        }
        verified++;
        LedgerOracle oracle = new LedgerOracle(ledger, binding.calculation());
        Rows rows = verdict.rows();
        int labels = binding.by().size() + (binding.statement() == null ? 0 : 1);
        Layout layout = rows.layout();
        int figure = layout == null ? labels : layout.indexOf(Layout.Role.FIGURE);
        int change = layout == null ? -1 : layout.indexOf(Layout.Role.CHANGE);
        List<List<String>> missing = new ArrayList<>(groups(binding));
        missing.removeIf(group -> !isFigure(oracle.figure(slice(binding, group))));
        // A margin is left out where it has no meaning, as in an average, and so is a month that a caveat names.
        boolean lacksMonths = verdict.caveats().stream().anyMatch(caveat -> caveat.contains("has no rows for"));
        missing.removeIf(group ->
                group.contains("margin") || (lacksMonths && binding.by().contains("month")));
        boolean right = true;
        for (List<@Nullable Object> row : rows.values()) {
            List<String> group = row.subList(0, labels).stream()
                    .map(cell -> String.valueOf(cell).replaceFirst("^(\\d{4}-\\d\\d).*", "$1"))
                    .toList();
            Slice slice = slice(binding, group);
            missing.remove(group);
            right &= agrees(row.get(figure), oracle.figure(slice))
                    && (change < 0
                            || row.get(change) == null
                            || agrees(row.get(change), oracle.figure(slice) - oracle.base(slice)));
        }
        if (!right || !missing.isEmpty()) {
            wrong.add("Seed " + seed + ": " + binding + " gave " + rows.columns() + rows.values() + verdict.caveats()
                    + " and lacks " + missing);
        }
    }

    private static boolean agrees(@Nullable Object shown, double truth) {
        return shown instanceof BigDecimal number ? Math.abs(number.doubleValue() - truth) < 1e-4 : !isFigure(truth);
    }

    private static boolean isFigure(double truth) {
        return Double.isFinite(truth) && Math.abs(truth) > 1e-6;
    }

    /** The labels of each row that a breakdown may have. */
    private static List<List<String>> groups(Binding binding) {
        List<List<String>> axes = new ArrayList<>();
        if (binding.statement() != null) {
            axes.add(List.of("revenue", "costs", "profit", "margin"));
        }
        for (String name : binding.by()) {
            axes.add(VALUES.getOrDefault(
                    name,
                    binding.period()
                            .start()
                            .datesUntil(binding.period().end())
                            .map(day -> YearMonth.from(day).toString())
                            .distinct()
                            .toList()));
        }
        List<List<String>> groups = List.of(List.of());
        for (List<String> axis : axes) {
            groups = groups.stream()
                    .flatMap(group -> axis.stream()
                            .map(label -> Stream.concat(group.stream(), Stream.of(label))
                                    .toList()))
                    .toList();
        }
        return groups;
    }

    private static Slice slice(Binding binding, List<String> labels) {
        Calculation.Plan plan = binding.calculation().plan();
        int first = binding.statement() == null ? 0 : 1;
        Slice slice = new Slice(
                first == 0 ? binding.metric() : labels.get(0),
                plan != null && plan.alone(),
                binding.period(),
                Map.of());
        for (Map.Entry<String, List<String>> kept : binding.where().entrySet()) {
            slice = slice.and(
                    kept.getKey(),
                    LedgerOracle.under(kept.getKey(), kept.getValue().get(0)));
        }
        for (Map.Entry<String, List<String>> left : binding.excluding().entrySet()) {
            slice = slice.and(
                    left.getKey(),
                    LedgerOracle.under(left.getKey(), left.getValue().get(0)).negate());
        }
        for (int index = first; index < labels.size(); index++) {
            slice = within(slice, binding.by().get(index - first), labels.get(index));
        }
        return slice;
    }

    private static Slice within(Slice slice, String dimension, String label) {
        if (label.equals("Total")) {
            return slice;
        } else if (label.startsWith("Total ")) {
            return slice.and(dimension, LedgerOracle.under(dimension, label.substring("Total ".length())));
        } else if (dimension.equals("month")) {
            LocalDate start = YearMonth.parse(label).atDay(1);
            return slice.during(new Period(
                    Collections.max(List.of(start, slice.period().start())),
                    Collections.min(List.of(start.plusMonths(1), slice.period().end()))));
        }
        return slice.and(dimension, line -> LedgerOracle.value(line, dimension).equals(label));
    }
}
