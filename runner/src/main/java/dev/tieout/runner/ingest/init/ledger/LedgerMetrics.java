package dev.tieout.runner.ingest.init.ledger;

import dev.tieout.runner.ingest.init.profile.Dimensions;
import dev.tieout.runner.ingest.init.profile.DraftContents;
import dev.tieout.runner.ingest.init.profile.DraftMetric;
import dev.tieout.runner.ingest.init.profile.Headings;
import dev.tieout.runner.ingest.init.profile.Money;
import dev.tieout.runner.ingest.init.profile.Naming;
import dev.tieout.runner.ingest.init.profile.Openings;
import dev.tieout.runner.ingest.init.profile.PeriodRows;
import dev.tieout.runner.ingest.init.profile.Profiler;
import dev.tieout.runner.ingest.init.profile.Rates;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Drafts the income statement of a ledger, its balances, and the ties that guard them. */
public final class LedgerMetrics {
    private static final int MOST_NAMED = 12;
    private static final int MOST_MOVEMENTS = 40;

    private final Ledger ledger;
    private final TableProfile lines;
    private final Accounts accounts;
    private final @Nullable Rates rates;
    private final Profiler profiler;
    private final DraftContents contents;
    private final List<String> controls = new ArrayList<>();
    private final List<String> flows = new ArrayList<>();

    public LedgerMetrics(Ledger ledger, @Nullable Rates rates, Profiler profiler, DraftContents contents) {
        this.ledger = ledger;
        this.lines = ledger.lines;
        this.accounts = ledger.accounts;
        this.rates = rates;
        this.profiler = profiler;
        this.contents = contents;
    }

    /** Drafts them all. From the other tables, which have no metrics yet, it takes those that hold its plans. */
    public void draft(List<TableProfile> others, Dimensions dimensions) {
        lines.notes.add("A general ledger. " + ledger.evidence);
        // A ledger whose entries all fall on the first of a month can still be asked about any day.
        lines.timeGrain = null;
        if (!dimensions.has(accounts.holder, accounts.name)
                && Naming.isWritable(accounts.holder.table, accounts.name.name())) {
            dimensions.add(
                    "account", accounts.holder, accounts.name, Prose.count(accounts.all.size(), "account") + ".");
        }
        boolean typed = accounts.types.values().stream().anyMatch(AccountType::isProfitOrLoss);
        List<PlanTable> plans = typed ? PlanTable.takeFrom(others, accounts, profiler) : List.of();
        for (Money money : Money.of(lines, ledger.postings.amount(), rates, profiler)) {
            if (typed) {
                Map<AccountType, DraftMetric> drafted = statement(money);
                plans.forEach(plan -> plan.draft(drafted, money, rates, contents));
                cash(money);
            } else {
                movements(money);
            }
            money.guard(lines, controls, contents);
        }
        plans.stream()
                .filter(plan ->
                        plan.accounts().path.isEmpty() && plan.accounts().spellsLike(accounts))
                .forEach(plan -> Headings.share(lines, plan.table(), plan.accounts().name, profiler));
        if (ledger.balances) {
            guardBalance();
        }
        if (typed) {
            guardTypes(lines, accounts, flows, profiler, contents);
        } else {
            contents.leftOut.add("The income statement: nothing gives the types of the accounts in " + lines.name()
                    + ", such as " + named(accounts.all) + ". Load a sheet with the columns Account and Type (Revenue,"
                    + " Cost of sales, Expense, Bank, Asset, Liability or Equity), and run init again.");
        }
    }

    private static String named(List<Object> accounts) {
        return accounts.stream().limit(MOST_NAMED).map(Dimensions::shown).collect(Collectors.joining(", "))
                + (accounts.size() > MOST_NAMED ? " and more" : "");
    }

    private PeriodRows scope(Money money) {
        return new PeriodRows(lines, profiler, money.joins() || !accounts.path.isEmpty(), true);
    }

    private Map<AccountType, DraftMetric> statement(Money money) {
        Map<AccountType, DraftMetric> drafted = new EnumMap<>(AccountType.class);
        List<Object> closings = ClosingEntries.find(ledger, profiler);
        for (AccountType type : AccountType.values()) {
            if (type.isProfitOrLoss() && accounts.has(type)) {
                drafted.put(type, line(type, money, closings));
            }
        }
        new IncomeStatement(drafted, money, contents, this::isFree).draft();
        return drafted;
    }

    /** An alias that is also an account's name would hide the account. */
    private boolean isFree(String alias) {
        return accounts.all.stream().noneMatch(account -> alias.equalsIgnoreCase(SqlText.plain(account)));
    }

    private DraftMetric line(AccountType type, Money money, List<Object> closings) {
        PeriodRows scope = scope(money);
        String value = money.value(scope, ledger.postings.growth(scope, type), false);
        List<String> tests = new ArrayList<>(List.of(accounts.test(scope, type::equals)));
        tests.addAll(money.tests(scope));
        if (!closings.isEmpty()) {
            tests.add("NOT (" + PeriodRows.among(scope.sql(Objects.requireNonNull(ledger.entry)), closings) + ")");
        }
        String name = IncomeStatement.name(type);
        String words = ledger.postings.natural()
                ? "The movement"
                : type.credit ? "Credits less debits" : "Debits less credits";
        DraftMetric metric = add(
                        name,
                        words + " on the accounts of " + Prose.name(name).toLowerCase(Locale.ROOT) + money.words(false),
                        "SELECT SUM(" + value + ")\n" + scope.fromWhere(tests, PeriodRows.Span.PERIOD),
                        "The types come from " + accounts.source + ".",
                        scope,
                        money)
                .with("better", type.credit ? null : "lower")
                .doubting(money.doubts(false));
        if (!closings.isEmpty()) {
            metric.doubts.add("The entries " + named(closings) + " are taken to close a year into equity, and are left"
                    + " out. Later ones must be added to the control.");
        }
        List<Object> guessed = accounts.of(type).stream()
                .filter(accounts.typedByName::contains)
                .toList();
        if (!guessed.isEmpty()) {
            metric.doubts.add("Only the name says that " + name + " includes " + named(guessed) + ".");
        }
        flows.add(metric.name);
        return metric;
    }

    private DraftMetric add(String name, String words, String sql, String evidence, PeriodRows scope, Money money) {
        String claimed = contents.claim(name + money.suffix, lines.noun + "_" + name + money.suffix);
        controls.add(claimed);
        return contents.add(new DraftMetric(claimed, (words + scope.inWords()).replace(",,", ","), sql, evidence))
                .with("unit", money.unit)
                .doubting(scope.doubts());
    }

    private void cash(Money money) {
        boolean typed = accounts.has(AccountType.CASH);
        List<Object> named = typed ? List.of() : CashAccounts.find(accounts, profiler);
        PeriodRows scope = scope(money);
        if (!typed && named.isEmpty()) {
            contents.leftOut.add(
                    "Cash: no asset account is typed or named like a bank account. Add a balance on the right ones.");
            return;
        }
        Function<PeriodRows, String> test = rows -> typed
                ? accounts.test(rows, AccountType.CASH::equals)
                : accounts.test(rows, AccountType.ASSET::equals, named);
        String value = "SUM(" + money.value(scope, ledger.postings.growth(scope, AccountType.CASH), true) + ")";
        Optional<String> opening =
                lines.openings == null || money.joins() || !accounts.path.isEmpty() || !money.suffix.isEmpty()
                        ? Optional.empty()
                        : Openings.sum(
                                lines,
                                rows -> ledger.postings.growth(rows, AccountType.CASH),
                                List.of(PeriodRows.among(
                                        accounts.name.sql(), typed ? accounts.of(AccountType.CASH) : named)),
                                profiler);
        if (lines.openings != null && opening.isEmpty()) {
            contents.leftOut.add("Cash: the balances in " + lines.openings.name() + " could not be added to it.");
            return;
        }
        List<String> tests = new ArrayList<>(List.of(test.apply(scope)));
        tests.addAll(money.tests(scope));
        DraftMetric cash = add(
                        "cash",
                        "The balance of the bank accounts" + money.words(true),
                        "SELECT "
                                + opening.map(sum -> sum + "\n  + COALESCE(" + value + ", 0)")
                                        .orElse(value) + "\n" + scope.fromWhere(tests, PeriodRows.Span.UP_TO_END),
                        typed
                                ? "The types come from " + accounts.source + "."
                                : "Assets that are named like bank accounts.",
                        scope,
                        money)
                .with("aliases", money.suffix.isEmpty() ? List.of("cash balance") : null)
                .with("kind", "balance")
                .with("dimensions", opening.isPresent() ? DraftMetric.NONE : null)
                .doubting(money.doubts(true));
        if (!typed) {
            cash.doubts.add("Cash is taken to be the accounts " + named(named) + ", by their names.");
        }
        if (opening.isEmpty()) {
            cash.doubts.add(
                    "No opening balance is added, so " + lines.name() + " must hold every entry from the start.");
        }
    }

    /** With no types, only what moved on each account is certain. */
    private void movements(Money money) {
        if (!ledger.postings.natural()) {
            movement("net_movement", "Debits less credits, to be asked by account,", null, money);
            return;
        }
        // Income and costs both count upwards here, so a sum across accounts would mean nothing.
        accounts.all.stream()
                .limit(MOST_MOVEMENTS)
                .forEach(account -> movement(
                        Naming.snake("movement on " + SqlText.plain(account)),
                        "The movement on " + SqlText.plain(account),
                        account,
                        money));
    }

    private void movement(String name, String words, @Nullable Object account, Money money) {
        PeriodRows scope = scope(money);
        String value = money.value(scope, ledger.postings.debit().apply(scope), false);
        List<String> tests = new ArrayList<>(money.tests(scope));
        if (account != null) {
            tests.add(PeriodRows.among(scope.sql(accounts.path, accounts.name), List.of(account)));
        }
        add(
                        name,
                        words + money.words(false),
                        "SELECT SUM(" + value + ")\n" + scope.fromWhere(tests, PeriodRows.Span.PERIOD),
                        ledger.evidence,
                        scope,
                        money)
                .doubting(money.doubts(false));
    }

    private void guardBalance() {
        List<String> balances =
                controls.stream().filter(name -> !flows.contains(name)).toList();
        PeriodRows scope = new PeriodRows(lines, profiler, ledger.postings.natural() && !accounts.path.isEmpty(), true);
        String side = Ledger.side(scope, accounts, ledger.postings);
        String by = ledger.entry == null ? scope.date().orElseThrow() : scope.sql(ledger.entry);
        Function<PeriodRows.Span, String> sql = span -> "SELECT " + by + "\n" + scope.fromWhere(List.of(), span)
                + "\nGROUP BY " + by + " HAVING ABS(SUM(" + side + ")) > 0.005";
        boolean typed = !flows.isEmpty();
        contents.guard(new DraftContents.Tie(
                tieName("journals balance"),
                typed ? flows : controls,
                sql.apply(PeriodRows.Span.PERIOD),
                ledger.evidence));
        if (typed) {
            contents.guard(new DraftContents.Tie(
                    tieName("journals balance to date"),
                    balances,
                    sql.apply(PeriodRows.Span.UP_TO_END),
                    "A balance also rests on the entries of earlier periods."));
        }
    }

    private String tieName(String name) {
        return contents.ties.stream().anyMatch(tie -> tie.name().equals(name)) ? name + " in " + lines.name() : name;
    }

    /** An account of no known type is in no line, so the statement would be short without a word. */
    static void guardTypes(
            TableProfile rows, Accounts accounts, List<String> guards, Profiler profiler, DraftContents contents) {
        PeriodRows scope = new PeriodRows(rows, profiler, !accounts.path.isEmpty(), true);
        String untyped = "(" + accounts.sql(scope) + " IS NULL OR NOT (" + accounts.test(scope, type -> true) + "))";
        contents.guard(new DraftContents.Tie(
                "every account in " + rows.name() + " has a type",
                guards,
                "SELECT DISTINCT " + scope.sql(accounts.path, accounts.name) + "\n"
                        + scope.fromWhere(List.of(untyped), PeriodRows.Span.PERIOD),
                "An account of another type would be in no line of the statement."));
        if (!accounts.untyped().isEmpty()) {
            contents.leftOut.add("The accounts " + named(accounts.untyped()) + " in " + rows.name()
                    + ": their type is not known, so no period in which they move is VERIFIED. Add each to its control"
                    + " and to the tie, or load a sheet with the columns Account and Type and run init again.");
        }
    }
}
