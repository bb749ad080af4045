package dev.tieout.runner.ingest.init;

import dev.tieout.runner.ingest.init.ledger.Ledger;
import dev.tieout.runner.ingest.init.profile.Column;
import dev.tieout.runner.ingest.init.profile.Dimensions;
import dev.tieout.runner.ingest.init.profile.DraftContents;
import dev.tieout.runner.ingest.init.profile.DraftMetric;
import dev.tieout.runner.ingest.init.profile.Entities;
import dev.tieout.runner.ingest.init.profile.FirstLines;
import dev.tieout.runner.ingest.init.profile.Guess;
import dev.tieout.runner.ingest.init.profile.Hint;
import dev.tieout.runner.ingest.init.profile.Money;
import dev.tieout.runner.ingest.init.profile.Naming;
import dev.tieout.runner.ingest.init.profile.Openings;
import dev.tieout.runner.ingest.init.profile.PeriodRows;
import dev.tieout.runner.ingest.init.profile.Profiler;
import dev.tieout.runner.ingest.init.profile.Rates;
import dev.tieout.runner.ingest.init.profile.Signs;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums and counts of one table. Each is named for what it computes, since only its owner can call it revenue. */
record FirstMetrics(
        TableProfile profile, Profiler profiler, @Nullable Rates rates, DraftContents contents) {
    private static final int MOST_SUMS = 6;
    private static final Set<String> VAGUE = Set.of("amount", "amt", "total", "value", "sum", "usd", "eur", "gbp");

    private static final String PLACEHOLDERS = "('N/A', '#N/A', 'NULL', 'NONE', '-')";

    /** @param amount the column whose currency, repeats and lines the sum has */
    private record Sum(
            String name,
            Column amount,
            Function<PeriodRows, String> sql,
            String words,
            String evidence,
            List<String> doubts) {}

    /** The tables of events. Where nothing has a date, any table will do. */
    static List<TableProfile> measured(List<TableProfile> all) {
        List<TableProfile> filled = all.stream()
                .filter(profile -> profile.rows > 0 && profile.calendar == null)
                .toList();
        List<TableProfile> dated = filled.stream()
                .filter(profile -> profile.pathToDate().isPresent())
                .toList();
        return dated.isEmpty() ? filled : dated;
    }

    void draft() {
        for (Sum sum : sums()) {
            Money.of(profile, sum.amount, rates, profiler).forEach(money -> add(sum, money));
        }
        if (profile.snapshot) {
            profile.levels.keySet().forEach(this::addLevel);
        } else {
            counts();
        }
        addClosingBalance();
    }

    private List<Sum> sums() {
        List<Sum> sums = new ArrayList<>();
        List<Column> amounts = profile.amounts().stream()
                .filter(column -> isNamedAmount(column) || profile.pathToDate().isPresent())
                .sorted(Comparator.comparing(column -> !Hint.AMOUNT.fits(column.name())))
                .limit(MOST_SUMS + profile.currencyColumns.size())
                .toList();
        Optional<Column> quantity = amounts.stream()
                .filter(column -> Hint.QUANTITY.fits(column.name()))
                .findFirst();
        Optional<Column> price = profile.columns.stream()
                .filter(column -> column.isNumber() && Hint.PRICE.fits(column.name()))
                .findFirst();
        boolean hasOwnTotal = amounts.stream()
                .filter(column -> profile.firstLines == null || FirstLines.readsLaterLines(profile, column))
                .anyMatch(
                        column -> Naming.snake(column.name()).matches("(?:.*_)?(?:amount|total|revenue|sales|value)"));
        if (quantity.isPresent() && price.isPresent() && !hasOwnTotal) {
            sums.add(new Sum(
                    "line_value",
                    price.get(),
                    scope -> scope.sql(quantity.get()) + " * " + scope.sql(price.get()),
                    quantity.get().name() + " times " + price.get().name(),
                    "The table has a quantity and a price, and no total." + negatives(quantity.get())
                            + negatives(price.get()),
                    List.of()));
        }
        for (Column amount : amounts) {
            if (profile.unsigned.contains(amount) && !profile.signs.containsKey(amount)) {
                contents.leftOut.add(
                        "The sum of " + profile.name() + "." + amount.name() + ": its running balance shows"
                                + " both debits and credits, and no column says which a row is.");
            } else if (missesRefunds(amount)) {
                contents.leftOut.add("The sum of " + profile.name() + "." + amount.name()
                        + ": some refunds are on rows whose status does not count, so it would be short.");
            } else {
                sums.add(sum(amount));
            }
        }
        net().ifPresent(sums::add);
        return sums;
    }

    private boolean missesRefunds(Column amount) {
        if (profile.status == null || !Hint.REFUND.fits(amount.name())) {
            return false;
        }
        TableProfile.Status status = profile.status.value();
        String counted = PeriodRows.among(status.column().sql(), status.counted());
        return profiler.count(profile, amount.sql() + " <> 0 AND NOT (" + counted + ")") > 0;
    }

    /** A payment processor lists its payouts under the same Gross as the sales. */
    private List<String> transfers(Column amount) {
        return profile.columns.stream()
                .filter(column -> Naming.snake(amount.name()).contains("gross") && column.kind() == Column.Kind.TEXT)
                .filter(column -> Naming.snake(column.name()).matches("(?:.*_)?(?:type|category)"))
                .flatMap(column -> profiler.values(profile, column).keySet().stream()
                        .map(Dimensions::shown)
                        .filter(Hint.TRANSFER::fits)
                        .map(value -> amount.name() + " is not sales: it includes the rows whose " + column.name()
                                + " is " + value + "."))
                .limit(1)
                .toList();
    }

    /** A day book writes invoices, credit notes and receipts all as positive amounts. */
    private List<String> unsignedTypes(Column amount) {
        boolean unsigned = amount.least() instanceof BigDecimal least
                && least.signum() >= 0
                && amount.filled() == profile.rows
                && profile.signs.isEmpty()
                && profile.runningBalance == null;
        return profile.columns.stream()
                .filter(column -> unsigned && column.distinct() > 1)
                .filter(column -> Naming.snake(column.name()).matches("(?:(?:tran|transaction|doc|document)_)?type"))
                .map(column -> amount.name() + " is never negative, so rows of every " + column.name()
                        + " are added alike, even any that are credits.")
                .toList();
    }

    private Sum sum(Column amount) {
        String snake = Naming.snake(amount.name());
        String name = VAGUE.contains(snake) ? profile.noun + "_" + snake : snake;
        Signs signs = profile.signs.get(amount);
        if (signs != null) {
            return new Sum(
                    name,
                    amount,
                    scope -> signs.signed(scope.sql(signs.mark()), scope.sql(amount)),
                    amount.name() + ", signed by " + signs.mark().name() + ",",
                    signs.evidence(),
                    signs.doubt().isEmpty() ? List.of() : List.of(signs.doubt()));
        }
        boolean sure = isNamedAmount(amount)
                || (profile.runningBalance != null
                        && profile.runningBalance.amounts().contains(amount));
        return new Sum(
                name,
                amount,
                scope -> scope.sql(amount),
                amount.name(),
                (isNamedAmount(amount)
                                ? "Named like an amount."
                                : "A decimal that is not named like a price or a rate.")
                        + negatives(amount),
                sure ? List.of() : List.of(amount.name() + " is taken to be an amount that can be added up."));
    }

    /** Money in less money out, where a running balance moves by both. */
    private Optional<Sum> net() {
        return Optional.ofNullable(profile.runningBalance)
                .map(TableProfile.Running::amounts)
                .filter(both -> both.size() == 2)
                .map(both -> new Sum(
                        "net_movement",
                        both.get(0),
                        scope -> "COALESCE(" + scope.sql(both.get(0)) + ", 0) - COALESCE(" + scope.sql(both.get(1))
                                + ", 0)",
                        both.get(0).name() + " less " + both.get(1).name(),
                        "The running balance moves by it.",
                        List.of()));
    }

    private static boolean isNamedAmount(Column column) {
        return Stream.of(Hint.AMOUNT, Hint.QUANTITY, Hint.MONEY).anyMatch(hint -> hint.fits(column.name()));
    }

    private String negatives(Column column) {
        return column.least() instanceof BigDecimal least && least.signum() < 0
                ? " " + column.name() + " is negative on "
                        + Prose.count(profiler.count(profile, column.sql() + " < 0"), "row")
                        + ", which the sum nets off."
                : "";
    }

    private void add(Sum sum, Money money) {
        PeriodRows scope =
                new PeriodRows(profile, profiler, money.joins(), FirstLines.readsLaterLines(profile, sum.amount));
        String value = money.value(scope, sum.sql.apply(scope), false);
        String rows = scope.fromWhere(money.tests(scope), PeriodRows.Span.PERIOD);
        String sql = "SELECT SUM(" + value + ")\n" + rows;
        String words = "The sum of " + sum.words + money.words(false);
        Guess<String> entity = profile.repeated.get(sum.amount);
        if (entity != null) {
            sql = "SELECT SUM(amount) FROM (\nSELECT MAX(" + value + ") AS amount\n" + rows + "\nGROUP BY "
                    + scope.sql(Entities.columnOf(profile, entity.value())) + "\n) once";
            words += ", taken once for each " + entity.value() + ",";
        }
        Guess<String> grain = entity == null ? profile.grain : entity;
        DraftMetric metric = add(sum.name + money.suffix, words, sql, sum.evidence, scope)
                .with("unit", money.unit)
                .with("grain", grain == null ? null : grain.value())
                .doubting(sum.doubts)
                .doubting(mixture())
                .doubting(transfers(sum.amount))
                .doubting(unsignedTypes(sum.amount))
                .doubting(
                        Stream.ofNullable(profile.repeatDoubts.get(sum.amount)).toList())
                .doubting(money.doubts(false));
        money.guard(profile, List.of(metric.name), contents);
    }

    private DraftMetric add(String name, String words, String sql, String evidence, PeriodRows scope) {
        String definition = (words + scope.inWords()).replace(",,", ",");
        return contents.add(new DraftMetric(contents.claim(name, profile.noun + "_" + name), definition, sql, evidence))
                .doubting(scope.doubts());
    }

    /** A total of a budget's income and costs, or of a report's accounts, may mean nothing. */
    private List<String> mixture() {
        return Ledger.incomeAndCosts(profile, profiler)
                .filter(column -> profile.signs.isEmpty())
                .map(column -> "Income and costs are added together, unless you ask by " + column.name() + ".")
                .or(() -> Optional.ofNullable(profile.headings)
                        .filter(headings -> headings.rows > 1 && profile.openings != null)
                        .map(headings -> "All the report's accounts are added together, unless you ask by account."))
                .stream()
                .toList();
    }

    private void addLevel(Column level) {
        Column time = Objects.requireNonNull(profile.time).value();
        String name = Naming.snake(level.name());
        for (Money money : Money.of(profile, level, null, profiler)) {
            PeriodRows scope = new PeriodRows(profile, profiler, money.joins(), false);
            List<String> tests = new ArrayList<>(money.tests(scope));
            tests.add(scope.sql(time) + " = (SELECT MAX(" + time.sql() + ") FROM " + Naming.sql(profile.table)
                    + " WHERE " + profiler.comparableDate(profile, time, time.sql()) + " < :end)");
            add(
                            (VAGUE.contains(name) ? profile.noun : name) + money.suffix,
                            "The sum of " + level.name() + money.words(true) + " on the last date",
                            "SELECT SUM(" + scope.sql(level) + ")\n" + scope.fromWhere(tests, PeriodRows.Span.ALWAYS),
                            profile.levels.getOrDefault(level, ""),
                            scope)
                    .with("unit", money.unit)
                    .with("kind", "balance")
                    .doubting(money.doubts(true))
                    .doubting(List.of(
                            level.name() + " is taken to be a level on each date, which is not added up over time."));
        }
    }

    /** The opening balance that a load kept, and all that has moved since. */
    private void addClosingBalance() {
        TableProfile.Running running = profile.runningBalance;
        List<Column> amounts = running == null ? profile.amounts() : running.amounts();
        if (profile.openings == null
                || profile.openings.rows != 1
                || profile.headings != null
                || (running == null && amounts.size() != 1)
                || profile.unsigned.contains(amounts.get(0))) {
            return;
        }
        Sum moved = net().orElseGet(() -> sum(amounts.get(0)));
        List<Money> each = Money.of(profile, moved.amount, null, profiler);
        PeriodRows scope = new PeriodRows(profile, profiler, false, false);
        Openings.sum(profile, moved.sql, List.of(), profiler)
                .filter(opening ->
                        each.size() == 1 && !each.get(0).joins() && (running == null || running.within() == null))
                .ifPresent(opening -> add(
                                "closing_balance",
                                "The opening balance, and the sum since then of " + moved.words,
                                "SELECT " + opening + "\n  + COALESCE(SUM(" + moved.sql.apply(scope) + "), 0)\n"
                                        + scope.fromWhere(each.get(0).tests(scope), PeriodRows.Span.UP_TO_END),
                                "The load kept an opening balance.",
                                scope)
                        .with("unit", each.get(0).unit)
                        .with("kind", "balance")
                        .with("dimensions", DraftMetric.NONE)
                        .doubting(moved.doubts));
    }

    private void counts() {
        if (profile.documents.isEmpty()) {
            String thing = profile.grain == null ? profile.noun + "_row" : profile.grain.value();
            count(thing, null, profile.grain == null ? "Its rows have no key." : "One row is one " + thing + ".");
        }
        profile.entities.forEach((name, entity) -> {
            // A header counts its own rows, including those with no lines.
            boolean hasHeader = profile.references.containsKey(entity.value());
            boolean buyer = Hint.BUYER.fits(name) && profile.pathToDate().isPresent();
            if ((profile.documents.contains(name) && !hasHeader) || buyer) {
                count(name, entity.value(), entity.evidence());
            }
        });
    }

    /** @param column the one whose different values are counted, or null to count rows */
    private void count(String thing, @Nullable Column column, String evidence) {
        boolean laterLines = column == null
                || (FirstLines.readsLaterLines(profile, column)
                        && !Objects.requireNonNull(profile.firstLines).order().equals(column));
        PeriodRows scope = new PeriodRows(profile, profiler, false, laterLines);
        List<Object> placeholders = column == null ? List.of() : placeholders(column);
        String counted = column == null ? "*" : "DISTINCT " + scope.sql(column);
        List<String> tests = column == null || placeholders.isEmpty()
                ? List.of()
                : List.of("NOT (" + PeriodRows.among(scope.sql(column), placeholders) + ")");
        add(
                        thing + "_count",
                        "The number of " + (column == null ? "rows" : "different values of " + column.name()),
                        "SELECT COUNT(" + counted + ")\n" + scope.fromWhere(tests, PeriodRows.Span.PERIOD),
                        evidence,
                        scope)
                .with("grain", profile.grain == null && column == null ? null : thing)
                .doubting(placeholders.stream()
                        .map(value -> value + " is taken to stand for no " + thing + ", and is not counted.")
                        .toList());
    }

    private List<Object> placeholders(Column column) {
        return column.kind() != Column.Kind.TEXT
                ? List.of()
                : profiler
                        .rows("SELECT DISTINCT " + column.sql() + " FROM " + profile.table.sqlName()
                                + " WHERE UPPER(CAST(" + column.sql() + " AS VARCHAR)) IN " + PLACEHOLDERS
                                + " ORDER BY 1")
                        .stream()
                        .map(row -> Objects.requireNonNull(row.get(0)))
                        .toList();
    }
}
