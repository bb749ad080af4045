package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a column that moves by each row's amount. It then proves the amount's signs, and shows which rows do not count.
 * That needs the rows in their stored order, so this is the one guess that reads a sample.
 */
public final class RunningBalance {
    private static final int FIRST_ROWS = 300;
    private static final int MOST_ROWS = 20_000;
    private static final int MOST_NUMBERS = 8;
    private static final int MOST_VALUES = 30;
    private static final int MOST_ACCOUNTS = 2000;

    /** A table's first rows. */
    record Sample(List<Column> columns, List<List<@Nullable Object>> rows) {
        @Nullable
        Object value(int row, Column column) {
            return rows.get(row).get(columns.indexOf(column));
        }

        double number(int row, Column column) {
            return Profiler.real(value(row, column));
        }

        Set<Object> values(List<Integer> places, Column column) {
            return places.stream()
                    .map(row -> Objects.requireNonNullElse(value(row, column), ""))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        }
    }

    private final TableProfile profile;
    private final Profiler profiler;
    private final List<Column> numbers;
    private final List<Column> labels;
    private final List<Column> accounts;

    private RunningBalance(TableProfile profile, Profiler profiler) {
        this.profile = profile;
        this.profiler = profiler;
        this.numbers = profile.columns.stream()
                .filter(column -> column.isNumber() && !column.isIdentifier() && column.filled() > 0)
                .sorted(Comparator.comparing(column -> !Hint.LEVEL.fits(column.name())))
                .limit(MOST_NUMBERS)
                .toList();
        this.labels = profile.columns.stream()
                .filter(column -> (column.kind() == Column.Kind.TEXT || column.kind() == Column.Kind.FLAG)
                        && column.distinct() <= MOST_VALUES
                        && !Hint.SENSITIVE.fits(column.name()))
                .toList();
        this.accounts = profile.columns.stream()
                .filter(column -> profile.currencyColumns.contains(column) || Hint.ACCOUNT.fits(column.name()))
                .filter(column ->
                        column.distinct() > 1 && column.distinct() <= MOST_ACCOUNTS && !numbers.contains(column))
                .toList();
    }

    public static void guess(TableProfile profile, Profiler profiler) {
        RunningBalance search = new RunningBalance(profile, profiler);
        if (profile.time == null || profile.imported || search.numbers.size() < 2) {
            return;
        }
        Sample first = search.sample(FIRST_ROWS);
        search.best(first, search.numbers).ifPresent(found -> {
            Sample sample = profile.rows > FIRST_ROWS ? search.sample(MOST_ROWS) : first;
            List<Column> used = Stream.concat(Stream.of(found.balance), found.amounts.stream())
                    .toList();
            search.best(sample, used).ifPresent(chain -> search.apply(chain, sample));
        });
    }

    private Sample sample(int rows) {
        List<Column> columns = Stream.of(
                        numbers,
                        labels,
                        accounts,
                        List.of(Objects.requireNonNull(profile.time).value()))
                .flatMap(List::stream)
                .distinct()
                .toList();
        return new Sample(
                columns,
                profiler.rows("SELECT " + columns.stream().map(Column::sql).collect(Collectors.joining(", ")) + " FROM "
                        + profile.table.sqlName() + " LIMIT " + rows));
    }

    private Optional<BalanceChain> best(Sample sample, List<Column> among) {
        List<Integer> stored = IntStream.range(0, sample.rows.size()).boxed().toList();
        List<Integer> reversed =
                stored.stream().sorted(Comparator.reverseOrder()).toList();
        Column time = Objects.requireNonNull(profile.time).value();
        Comparator<Integer> byTime = Comparator.comparing(row -> String.valueOf(sample.value(row, time)));
        List<List<Integer>> orders = Stream.of(
                        stored,
                        reversed,
                        stored.stream().sorted(byTime).toList(),
                        reversed.stream().sorted(byTime).toList())
                .distinct()
                .toList();
        BalanceChain best = null;
        for (Column balance : among) {
            for (List<Column> amounts : movements(among, balance)) {
                for (int account = -1; account < accounts.size(); account++) {
                    for (List<Integer> order : orders) {
                        BalanceChain chain = new BalanceChain(
                                sample, balance, amounts, account < 0 ? null : accounts.get(account), order);
                        best = chain.holds() && (best == null || chain.score() > best.score()) ? chain : best;
                    }
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** Each other column, and then each less another, as money in less money out. */
    private static List<List<Column>> movements(List<Column> among, Column balance) {
        // Debits and credits move by each other wherever an entry's two lines are neighbours.
        boolean mayRun = balance.distinct() > 2
                && (Hint.LEVEL.fits(balance.name())
                        || !(Hint.AMOUNT.fits(balance.name()) || Hint.MONEY.fits(balance.name())));
        List<Column> others = among.stream()
                .filter(column -> !column.equals(balance) && mayRun)
                .toList();
        return Stream.concat(
                        others.stream().map(List::of),
                        others.stream()
                                .flatMap(one -> others.stream()
                                        .filter(other -> !other.equals(one))
                                        .map(other -> List.of(one, other))))
                .toList();
    }

    private void apply(BalanceChain chain, Sample sample) {
        String proof = "the running balance " + chain.balance.name();
        profile.levels.put(
                chain.balance, "It moves by each row's " + chain.amounts.get(0).name() + ".");
        if (chain.within == null) {
            profile.movements.addAll(chain.amounts);
        }
        List<Integer> moved = chain.rows(BalanceChain.Effect.ADDED, BalanceChain.Effect.SUBTRACTED);
        labels.forEach(label -> profile.provedValues.put(label, sample.values(moved, label)));
        profile.runningBalance = new TableProfile.Running(chain.balance, chain.amounts, chain.within);
        List<Integer> idle = chain.rows(BalanceChain.Effect.NONE);
        if (!idle.isEmpty()) {
            leaveOut(chain, sample, idle, moved, proof);
        }
        int breaks = chain.rows(BalanceChain.Effect.OTHER).size();
        if (breaks > 0) {
            profile.doubts.add("On " + Prose.count(breaks, "row") + ", " + proof
                    + " does not move by the row's amount. Rows may be missing, repeated or out of order.");
        }
        List<Integer> added = chain.rows(BalanceChain.Effect.ADDED);
        List<Integer> subtracted = chain.rows(BalanceChain.Effect.SUBTRACTED);
        Column amount = chain.amounts.get(0);
        if (!added.isEmpty()
                && !subtracted.isEmpty()
                && chain.amounts.size() == 1
                && Profiler.real(amount.least()) >= 0) {
            separator(sample, subtracted, added)
                    .ifPresentOrElse(
                            mark -> sign(
                                    amount, mark, sample.values(subtracted, mark), sample.values(added, mark), proof),
                            () -> profile.unsigned.add(amount));
        }
    }

    private void leaveOut(BalanceChain chain, Sample sample, List<Integer> idle, List<Integer> moved, String proof) {
        String evidence = Prose.count(idle.size(), "row") + " with an amount left " + proof + " unmoved.";
        Optional<Column> column = separator(sample, idle, moved)
                .filter(found -> !sample.values(idle, found).contains(""));
        boolean blank = sample.values(idle, chain.balance).equals(Set.of(""))
                && !sample.values(moved, chain.balance).contains("");
        if (column.isPresent() && (!blank || isTelling(sample, idle, column.get()))) {
            profile.leaveOut(column.get(), List.copyOf(sample.values(idle, column.get())), evidence);
            if (!isTelling(sample, idle, column.get())) {
                profile.doubts.add(evidence + " They are told from the others by "
                        + column.get().name() + ".");
            }
        } else if (blank) {
            profile.conditions.add(new Guess<>(
                    new TableProfile.Condition(
                            chain.balance, sql -> sql + " IS NOT NULL", "that have a " + chain.balance.name()),
                    evidence));
        } else {
            profile.doubts.add(evidence + " No column tells them from the others, so they are still counted.");
        }
    }

    /** The column whose values the two sets of rows do not share. In a short file, a description does so by chance. */
    private Optional<Column> separator(Sample sample, List<Integer> some, List<Integer> others) {
        return labels.stream()
                .filter(label -> Collections.disjoint(sample.values(some, label), sample.values(others, label)))
                .filter(label -> isTelling(sample, some, label) || 2 * label.distinct() <= profile.rows)
                .min(Comparator.comparing((Column label) -> !isTelling(sample, some, label))
                        .thenComparing(Column::distinct));
    }

    private static boolean isTelling(Sample sample, List<Integer> rows, Column label) {
        return Hint.STATUS.fits(label.name())
                || Naming.snake(label.name()).matches("(?:.*_)?(?:type|kind|direction)")
                || sample.values(rows, label).stream()
                        .allMatch(value -> Hint.UNCOUNTED.fits(SqlText.plain(value))
                                || Signs.isDebit(value)
                                || Signs.isCredit(value));
    }

    private void sign(Column amount, Column mark, Set<Object> minus, Set<Object> plus, String proof) {
        List<String> unproved = new ArrayList<>();
        if (minus.contains("") || plus.contains("")) {
            profile.unsigned.add(amount);
            return;
        }
        for (Object value : profiler.values(profile, mark).keySet()) {
            if (!minus.contains(value) && !plus.contains(value) && !profile.isLeftOut(mark, value)) {
                (Signs.isDebit(value) ? minus : plus).add(value);
                unproved.add(SqlText.plain(value));
            }
        }
        profile.signs.put(
                amount,
                new Signs(
                        mark,
                        List.copyOf(minus),
                        List.copyOf(plus),
                        amount.name() + " is never negative, and " + proof + " proves the signs that " + mark.name()
                                + " gives.",
                        unproved.isEmpty()
                                ? ""
                                : "Nothing proves the sign of rows whose " + mark.name() + " is "
                                        + Prose.list(unproved, "or") + "."));
    }
}
