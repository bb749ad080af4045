package dev.tieout.runner.ingest.init.ledger;

import dev.tieout.runner.ingest.init.profile.Column;
import dev.tieout.runner.ingest.init.profile.Hint;
import dev.tieout.runner.ingest.init.profile.Money;
import dev.tieout.runner.ingest.init.profile.Naming;
import dev.tieout.runner.ingest.init.profile.PeriodRows;
import dev.tieout.runner.ingest.init.profile.Profiler;
import dev.tieout.runner.ingest.init.profile.Signs;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of postings, known by its entries balancing. */
public final class Ledger {
    /** A few broken entries do not make it something else, and a table that is no ledger has next to none that balance. */
    private static final double LEAST_BALANCED = 0.6;

    private static final int MOST_AMOUNTS = 5;

    public final TableProfile lines;
    final Accounts accounts;
    final Postings postings;

    /** What the lines of one entry share. Null where only whole days are known to balance. */
    final @Nullable Column entry;

    /** False for an export of only some accounts, or one whose signs cannot be read. */
    final boolean balances;

    final String evidence;

    /**
     * How a line's amount is written.
     *
     * @param amount the column that has the currency
     * @param debit SQL for a debit less a credit
     * @param natural whether the amount is instead what the account grew by, whichever side that is
     */
    record Postings(
            Column amount, Function<PeriodRows, String> debit, Function<PeriodRows, String> credit, boolean natural) {
        Postings flipped() {
            return new Postings(amount, /* debit= */ credit, /* credit= */ debit, natural);
        }

        /** What an account of this type grew by. */
        String growth(PeriodRows scope, AccountType type) {
            return type.credit && !natural ? credit.apply(scope) : debit.apply(scope);
        }
    }

    /** The share of entries that balance under one reading of the amounts. */
    private record Fit(Postings form, @Nullable Column entry, double share, String evidence) {}

    private Ledger(
            TableProfile lines,
            Accounts accounts,
            Postings postings,
            @Nullable Column entry,
            boolean balances,
            String evidence) {
        this.lines = lines;
        this.accounts = accounts;
        this.postings = postings;
        this.entry = entry;
        this.balances = balances;
        this.evidence = evidence;
    }

    public static Optional<Ledger> find(TableProfile lines, List<TableProfile> all, Profiler profiler) {
        Accounts accounts = lines.amounts().isEmpty() || lines.pathToDate().isEmpty()
                ? null
                : Accounts.of(lines, profiler).orElse(null);
        if (accounts == null) {
            return Optional.empty();
        }
        if (accounts.types.isEmpty()
                || (accounts.path.isEmpty() && !accounts.untyped().isEmpty())) {
            all.stream()
                    .filter(other -> !other.equals(lines) && !other.equals(accounts.holder))
                    .sorted(Comparator.comparing(other -> other.time != null))
                    .forEach(other -> Accounts.ofChartOrPlan(other, profiler).ifPresent(accounts::learnFrom));
            if (!accounts.types.isEmpty()) {
                accounts.completeByName();
            }
        }
        List<Postings> forms = forms(lines, accounts, profiler);
        Fit best = null;
        for (Postings form : forms) {
            // Payments of costs balance under two readings of one column, so the reading that fits most entries wins.
            if (best == null || (best.share < 1 && form.natural && form.amount.equals(best.form.amount))) {
                Fit fit = entries(lines).stream()
                        .flatMap(entry -> balancing(lines, accounts, form, entry.orElse(null), profiler).stream())
                        .findFirst()
                        .orElse(null);
                best = fit != null && (best == null || fit.share > best.share) ? fit : best;
            }
        }
        if (best == null) {
            return unbalanced(lines, accounts, forms, profiler);
        }
        Postings postings = oriented(lines, accounts, best.form, profiler);
        return Optional.of(new Ledger(lines, accounts, postings, best.entry, true, best.evidence));
    }

    /** A column, such as a budget's sections, that marks some rows as income and others as costs. */
    public static Optional<Column> incomeAndCosts(TableProfile table, Profiler profiler) {
        return table.columns.stream()
                .filter(column -> column.kind() == Column.Kind.TEXT && column.distinct() <= AccountType.values().length)
                .filter(column -> profiler.values(table, column).keySet().stream()
                                .flatMap(value -> AccountType.of(value).stream())
                                .filter(AccountType::isProfitOrLoss)
                                .map(type -> type.credit)
                                .distinct()
                                .count()
                        == 2)
                .findFirst();
    }

    /** Two columns, one with a mark or a sign, or one in which each account grows upwards. One currency comes first. */
    private static List<Postings> forms(TableProfile lines, Accounts accounts, Profiler profiler) {
        List<Column> amounts = lines.amounts().stream()
                .sorted(Comparator.comparing(
                        amount -> Money.of(lines, amount, null, profiler).size() > 1))
                .limit(MOST_AMOUNTS)
                .toList();
        List<Postings> forms = new ArrayList<>();
        for (Column one : amounts) {
            for (Column other : amounts) {
                if (one.index() < other.index()
                        && 10 * profiler.count(lines, one.sql() + " <> 0 AND " + other.sql() + " <> 0") < lines.rows) {
                    forms.add(isCredit(one) ? sides(other, one) : sides(one, other));
                }
            }
        }
        for (Column amount : amounts) {
            Signs signs = lines.signs.get(amount);
            Function<PeriodRows, String> plain = scope -> scope.sql(amount);
            if (signs != null && !signs.doubt().isEmpty()) {
                Function<PeriodRows, String> credit = scope -> signs.signed(scope.sql(signs.mark()), scope.sql(amount));
                forms.add(new Postings(amount, scope -> "-(" + credit.apply(scope) + ")", credit, false));
            }
            forms.add(new Postings(amount, plain, scope -> "-" + scope.sql(amount), false));
            if (accounts.types.values().stream().anyMatch(type -> type.credit)) {
                forms.add(new Postings(amount, plain, plain, true));
            }
        }
        return forms;
    }

    private static boolean isCredit(Column column) {
        return Naming.snake(column.name()).matches("(?:.*_)?(?:credits?|cr|haben)(?:_.*)?");
    }

    private static Postings sides(Column debit, Column credit) {
        BiFunction<Column, Column, Function<PeriodRows, String>> less =
                (one, other) -> scope -> "COALESCE(" + scope.sql(one) + ", 0) - COALESCE(" + scope.sql(other) + ", 0)";
        // Some exports write their credits as negative numbers.
        if (Profiler.real(credit.most()) <= 0) {
            Function<PeriodRows, String> both =
                    scope -> "COALESCE(" + scope.sql(debit) + ", 0) + COALESCE(" + scope.sql(credit) + ", 0)";
            return new Postings(debit, both, scope -> "-(" + both.apply(scope) + ")", false);
        }
        return new Postings(debit, less.apply(debit, credit), less.apply(credit, debit), false);
    }

    /** The columns that could number the entries, the finest first, and then none. */
    private static List<Optional<Column>> entries(TableProfile lines) {
        return Stream.concat(
                        lines.columns.stream()
                                .filter(column ->
                                        column.filled() == lines.rows && 2 * column.distinct() <= lines.rows + 1)
                                .filter(column ->
                                        column.kind() == Column.Kind.TEXT || column.kind() == Column.Kind.WHOLE)
                                .filter(column -> column.isIdentifier() || Hint.EVENT.fits(column.name()))
                                .filter(column -> !Naming.snake(column.name()).endsWith("type"))
                                .sorted(Comparator.comparing(column -> -column.distinct()))
                                .limit(MOST_AMOUNTS)
                                .map(Optional::of),
                        Stream.of(Optional.<Column>empty()))
                .toList();
    }

    /** SQL for a line's debit less its credit. */
    static String side(PeriodRows scope, Accounts accounts, Postings postings) {
        String amount = postings.debit.apply(scope);
        return postings.natural
                ? "CASE WHEN " + accounts.test(scope, type -> type.credit) + " THEN -" + amount + " ELSE " + amount
                        + " END"
                : amount;
    }

    private static Optional<Fit> balancing(
            TableProfile lines, Accounts accounts, Postings form, @Nullable Column entry, Profiler profiler) {
        PeriodRows scope = new PeriodRows(lines, profiler, !accounts.path.isEmpty(), true);
        String side = side(scope, accounts, form);
        String by = entry == null ? scope.date().orElseThrow() : scope.sql(entry);
        List<@Nullable Object> counts = profiler.rows(
                        "SELECT COUNT(*), SUM(CASE WHEN ABS(net) < 0.005 THEN 1 ELSE 0 END)"
                                + " FROM (SELECT SUM(" + side + ") AS net "
                                + scope.fromWhere(List.of(), PeriodRows.Span.ALWAYS)
                                + " GROUP BY " + by + " HAVING MAX(ABS(" + side + ")) > 0) entries")
                .get(0);
        long entries = (long) Profiler.real(counts.get(0));
        long balanced = (long) Profiler.real(counts.get(1));
        return balanced == 0 || balanced < LEAST_BALANCED * entries
                ? Optional.empty()
                : Optional.of(new Fit(
                        form,
                        entry,
                        (double) balanced / entries,
                        "Debits equal credits for " + (balanced == entries ? "all " : balanced + " of the ")
                                + Prose.count(entries, entry == null ? "day" : "value")
                                + (entry == null ? "" : " of " + entry.name()) + "."));
    }

    /** Revenue is a credit and a cost a debit, whichever way the export signs them. */
    private static Postings oriented(TableProfile lines, Accounts accounts, Postings form, Profiler profiler) {
        if (form.natural || !accounts.has(AccountType.REVENUE) || isNamed(form)) {
            return form;
        }
        PeriodRows scope = new PeriodRows(lines, profiler, !accounts.path.isEmpty(), true);
        String sum = "SELECT SUM(" + form.credit.apply(scope) + ") ";
        List<String> revenue = List.of(accounts.test(scope, AccountType.REVENUE::equals));
        return Profiler.real(profiler.rows(sum + scope.fromWhere(revenue, PeriodRows.Span.ALWAYS))
                                .get(0)
                                .get(0))
                        < 0
                ? form.flipped()
                : form;
    }

    private static boolean isNamed(Postings form) {
        return Naming.snake(form.amount.name()).matches("(?:.*_)?(?:debits?|dr|soll)(?:_.*)?");
    }

    /** A report of some accounts still has debits and credits, and one with unknown types still names the other side. */
    private static Optional<Ledger> unbalanced(
            TableProfile lines, Accounts accounts, List<Postings> forms, Profiler profiler) {
        if (isNamed(forms.get(0)) && accounts.types.values().stream().anyMatch(AccountType::isProfitOrLoss)) {
            lines.doubts.add(
                    "The entries of " + lines.name() + " do not balance, so some of their lines may be missing.");
            return Optional.of(new Ledger(
                    lines, accounts, forms.get(0), null, false, "It has debits and credits on typed accounts."));
        }
        Column amount = forms.get(0).amount;
        Function<PeriodRows, String> plain = scope -> scope.sql(amount);
        return lines.columns.stream()
                .filter(split ->
                        accounts.path.isEmpty() && split.kind() == Column.Kind.TEXT && !split.equals(accounts.name))
                .filter(split -> 2
                                * profiler.count(
                                        lines,
                                        split.sql() + " <> " + accounts.name.sql() + " AND " + split.sql()
                                                + " IN (SELECT " + accounts.name.sql() + " FROM "
                                                + lines.table.sqlName() + ")")
                        >= lines.rows)
                .filter(split -> !Naming.snake(split.name()).matches(".*(?:level_\\d+|path)"))
                .findFirst()
                .map(split -> new Ledger(
                        lines,
                        accounts,
                        new Postings(amount, plain, plain, true),
                        null,
                        false,
                        split.name() + " names the other side of each entry."));
    }
}
