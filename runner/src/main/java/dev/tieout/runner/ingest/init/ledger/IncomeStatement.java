package dev.tieout.runner.ingest.init.ledger;

import dev.tieout.runner.ingest.init.profile.DraftContents;
import dev.tieout.runner.ingest.init.profile.DraftMetric;
import dev.tieout.runner.ingest.init.profile.Money;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Puts the lines that a ledger has in order, with the profits between them. */
final class IncomeStatement {
    private final Map<AccountType, DraftMetric> drafted;
    private final Money money;
    private final DraftContents contents;
    private final Predicate<String> isFree;
    private final List<String> lines = new ArrayList<>();

    /** The formula for the profit so far. */
    private String profit = "";

    /** @param isFree whether a word may be an alias */
    IncomeStatement(
            Map<AccountType, DraftMetric> drafted, Money money, DraftContents contents, Predicate<String> isFree) {
        this.drafted = drafted;
        this.money = money;
        this.contents = contents;
        this.isFree = isFree;
    }

    static String name(AccountType type) {
        return switch (type) {
            case OPERATING_EXPENSE -> "operating_expenses";
            case OTHER_EXPENSE -> "other_expenses";
            default -> type.name().toLowerCase(Locale.ROOT);
        };
    }

    void draft() {
        boolean sells = line(AccountType.REVENUE, "turnover", "income", "sales");
        boolean direct = line(AccountType.COST_OF_SALES, "COGS", "cost of goods sold", "cost of revenue");
        if (sells && direct) {
            subtotal("gross_profit", "Revenue less cost of sales.");
            formula("gross_margin", "Gross profit over revenue.", "100 * " + profit + " / " + lines.get(0))
                    .with("unit", "percent");
        }
        boolean more = drafted.containsKey(AccountType.OTHER_INCOME) || drafted.containsKey(AccountType.OTHER_EXPENSE);
        String[] opex = direct || more
                ? new String[] {"opex", "overheads", "spend"}
                : new String[] {"opex", "spend", "expenses", "costs"};
        if (line(AccountType.OPERATING_EXPENSE, opex) && sells) {
            String words = (direct ? "Gross profit" : "Revenue") + " less operating expenses.";
            alias(
                    subtotal("operating_profit", words),
                    more
                            ? List.of("EBIT", "operating income")
                            : List.of("EBIT", "operating income", "net profit", "net income"));
        }
        if (more) {
            line(AccountType.OTHER_INCOME);
            line(AccountType.OTHER_EXPENSE);
            if (sells) {
                alias(subtotal("net_profit", "All income less all costs."), List.of("net income"));
            }
        }
        boolean first = contents.statements.isEmpty();
        contents.statements.add(new DraftContents.Statement(
                "income statement" + (money.suffix.isEmpty() && first ? "" : " of " + Prose.name(lines.get(0))),
                money.suffix.isEmpty() && first ? List.of("P&L", "profit and loss") : List.of(),
                lines));
    }

    private boolean line(AccountType type, String... aliases) {
        DraftMetric metric = drafted.get(type);
        if (metric != null) {
            alias(metric, List.of(aliases));
            lines.add(metric.name);
            profit += (profit.isEmpty() ? "" : type.credit ? " + " : " - ") + metric.name;
        }
        return metric != null;
    }

    private void alias(DraftMetric metric, List<String> aliases) {
        if (money.suffix.isEmpty() && contents.statements.isEmpty()) {
            metric.with("aliases", aliases.stream().filter(isFree).toList());
        }
    }

    private DraftMetric subtotal(String name, String definition) {
        DraftMetric metric = formula(name, definition, profit).with("unit", money.unit);
        profit = metric.name;
        return metric;
    }

    private DraftMetric formula(String name, String definition, String formula) {
        DraftMetric metric = contents.add(new DraftMetric(
                contents.claim(name + money.suffix), definition, "", "A line of the income statement."));
        lines.add(metric.name);
        return metric.with("formula", formula);
    }
}
