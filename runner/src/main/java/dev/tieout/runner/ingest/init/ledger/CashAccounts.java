package dev.tieout.runner.ingest.init.ledger;

import dev.tieout.runner.ingest.init.profile.Profiler;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.schema.SqlText;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the bank accounts in a chart that has no type for them. */
final class CashAccounts {
    private CashAccounts() {}

    /** The assets that are named like a bank account, or lie beneath one that is. */
    static List<Object> find(Accounts accounts, Profiler profiler) {
        TableProfile chart = accounts.holder;
        if (!accounts.has(AccountType.ASSET)) {
            return List.of();
        }
        // Names may repeat across types, as a bank's fees and the bank itself do.
        String assets = accounts.ownTest(AccountType.ASSET);
        String tree = chart.parent == null || chart.key == null
                ? "NULL, NULL"
                : chart.key.value().get(0).sql() + ", " + chart.parent.sql();
        List<List<@Nullable Object>> rows =
                profiler.rows("SELECT DISTINCT " + accounts.name.sql() + ", " + tree + " FROM " + chart.table.sqlName()
                        + " WHERE " + assets + " AND " + accounts.name.sql() + " IS NOT NULL ORDER BY 1");
        Set<Object> names = new LinkedHashSet<>();
        Set<Object> keys = new HashSet<>();
        for (int before = -1; before < names.size() + keys.size(); ) {
            before = names.size() + keys.size();
            for (List<@Nullable Object> row : rows) {
                if (AccountType.isNamedLikeCash(SqlText.plain(row.get(0))) || keys.contains(row.get(2))) {
                    names.add(Objects.requireNonNull(row.get(0)));
                    Optional.ofNullable(row.get(1)).ifPresent(keys::add);
                }
            }
        }
        return List.copyOf(names);
    }
}
