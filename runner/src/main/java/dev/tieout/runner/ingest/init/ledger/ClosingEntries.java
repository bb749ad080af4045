package dev.tieout.runner.ingest.init.ledger;

import dev.tieout.runner.ingest.init.profile.PeriodRows;
import dev.tieout.runner.ingest.init.profile.Profiler;
import java.util.List;
import java.util.Objects;

/** Finds the entries that close a year's profit into equity. Counted, they would make that year's revenue nothing. */
final class ClosingEntries {
    private static final int MOST = 200;

    private ClosingEntries() {}

    /** Those that debit revenue and post to equity, and to nothing but the income statement and equity. */
    static List<Object> find(Ledger ledger, Profiler profiler) {
        Accounts accounts = ledger.accounts;
        if (ledger.entry == null || !accounts.has(AccountType.EQUITY)) {
            return List.of();
        }
        PeriodRows scope = new PeriodRows(ledger.lines, profiler, !accounts.path.isEmpty(), true);
        String entry = scope.sql(ledger.entry);
        String side = Ledger.side(scope, accounts, ledger.postings);
        String reverses = "(" + accounts.test(scope, AccountType::isProfitOrLoss) + ") AND (" + side + ") * CASE WHEN "
                + accounts.test(scope, type -> type.credit) + " THEN 1 ELSE -1 END > 0";
        String having = count(accounts.test(scope, AccountType.EQUITY::equals)) + " > 0 AND " + count(reverses)
                + " > 0 AND " + count(accounts.test(scope, type -> type.isProfitOrLoss() || type == AccountType.EQUITY))
                + " = COUNT(*)";
        return profiler
                .rows("SELECT " + entry + " " + scope.fromWhere(List.of(), PeriodRows.Span.ALWAYS) + " GROUP BY "
                        + entry + " HAVING " + having + " ORDER BY 1 LIMIT " + MOST)
                .stream()
                .map(row -> Objects.requireNonNull(row.get(0)))
                .toList();
    }

    private static String count(String test) {
        return "COUNT(CASE WHEN " + test + " THEN 1 END)";
    }
}
