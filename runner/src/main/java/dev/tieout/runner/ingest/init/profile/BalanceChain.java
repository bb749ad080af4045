package dev.tieout.runner.ingest.init.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What each row did to a column that may be a running balance. */
final class BalanceChain {
    private static final double CENT = 0.005;
    private static final double MOST_BREAKS = 0.15;

    /** In a short file, any two columns agree once or twice by chance. A name makes up for some of the evidence. */
    private static final int FEWEST_MOVES = 4;

    private static final int FEWEST_MOVES_IF_NAMED = 2;

    enum Effect {
        ADDED,
        SUBTRACTED,
        NONE,
        OTHER
    }

    final Column balance;

    /** The amount, or two of which the second is taken from the first. */
    final List<Column> amounts;

    /** The column within whose values the balance runs, such as the currency. */
    final @Nullable Column within;

    /** By the row's place in the sample. The first row has none, since nothing is known of the balance before it. */
    final Map<Integer, Effect> effects = new TreeMap<>();

    private final RunningBalance.Sample sample;

    BalanceChain(
            RunningBalance.Sample sample,
            Column balance,
            List<Column> amounts,
            @Nullable Column within,
            List<Integer> order) {
        this.sample = sample;
        this.balance = balance;
        this.amounts = amounts;
        this.within = within;
        Map<Object, List<Integer>> accounts = new LinkedHashMap<>();
        for (int row : order) {
            Object account = within == null ? "" : Objects.requireNonNullElse(sample.value(row, within), "");
            accounts.computeIfAbsent(account, unused -> new ArrayList<>()).add(row);
        }
        accounts.values().forEach(this::follow);
    }

    /** A row with no balance counted if the next balance includes it. */
    private void follow(List<Integer> rows) {
        Integer last = null;
        List<Integer> waiting = new ArrayList<>();
        for (int row : rows) {
            if (sample.value(row, balance) == null) {
                waiting.add(row);
                continue;
            }
            if (last != null) {
                double change = sample.number(row, balance) - sample.number(last, balance);
                Effect own = effect(change, amount(row));
                Effect all = effect(
                        change,
                        amount(row) + waiting.stream().mapToDouble(this::amount).sum());
                boolean alone = own != Effect.OTHER;
                waiting.forEach(other -> record(other, alone ? Effect.NONE : all));
                record(row, alone ? own : all);
            }
            waiting.clear();
            last = row;
        }
    }

    private void record(int row, Effect effect) {
        if (Math.abs(amount(row)) > CENT || effect == Effect.OTHER) {
            effects.put(row, effect);
        }
    }

    private static Effect effect(double change, double amount) {
        if (Math.abs(change) < CENT) {
            return Effect.NONE;
        }
        if (Math.abs(change - amount) < CENT) {
            return Effect.ADDED;
        }
        return Math.abs(change + amount) < CENT ? Effect.SUBTRACTED : Effect.OTHER;
    }

    private double amount(int row) {
        return sample.number(row, amounts.get(0)) - (amounts.size() > 1 ? sample.number(row, amounts.get(1)) : 0);
    }

    List<Integer> rows(Effect... wanted) {
        return effects.keySet().stream()
                .filter(row -> Arrays.asList(wanted).contains(effects.get(row)))
                .toList();
    }

    int moves() {
        return rows(Effect.ADDED, Effect.SUBTRACTED).size();
    }

    boolean holds() {
        return moves() >= (Hint.LEVEL.fits(balance.name()) ? FEWEST_MOVES_IF_NAMED : FEWEST_MOVES)
                && rows(Effect.OTHER).size() <= MOST_BREAKS * effects.size()
                && 3 * moves() >= effects.size();
    }

    /** Higher for a chain that explains more rows, and then for one that needs no signs. */
    double score() {
        int added = rows(Effect.ADDED).size();
        return moves() - rows(Effect.OTHER).size() + (added == moves() ? 0.5 : added == 0 ? 0.25 : 0);
    }
}
