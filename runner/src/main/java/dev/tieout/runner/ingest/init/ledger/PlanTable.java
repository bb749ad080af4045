package dev.tieout.runner.ingest.init.ledger;

import dev.tieout.runner.ingest.init.profile.Column;
import dev.tieout.runner.ingest.init.profile.DraftContents;
import dev.tieout.runner.ingest.init.profile.DraftMetric;
import dev.tieout.runner.ingest.init.profile.Money;
import dev.tieout.runner.ingest.init.profile.Naming;
import dev.tieout.runner.ingest.init.profile.PeriodRows;
import dev.tieout.runner.ingest.init.profile.Profiler;
import dev.tieout.runner.ingest.init.profile.Rates;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.schema.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A budget or a forecast for a ledger's accounts.
 *
 * @param version the column that tells this plan's rows from those of others in its table, if any
 * @param doubt empty if its names say what it is
 */
record PlanTable(
        String name,
        TableProfile table,
        Accounts accounts,
        Column amount,
        @Nullable Column version,
        Object versionValue,
        String doubt,
        Profiler profiler) {
    private static final int MOST_VERSIONS = 6;
    private static final Pattern KIND = Pattern.compile("budget|forecast|plan|target");

    /** Takes the tables that have an amount for the ledger's accounts in whole months or longer. */
    static List<PlanTable> takeFrom(List<TableProfile> others, Accounts ledger, Profiler profiler) {
        List<PlanTable> plans = new ArrayList<>();
        for (TableProfile table : List.copyOf(others)) {
            if (table.time != null
                    && (table.timeGrain != null || kind(table.name()).isPresent())) {
                Accounts.ofChartOrPlan(table, profiler)
                        .filter(accounts -> accounts.shares(ledger)
                                || (kind(table.name()).isPresent() && !accounts.types.isEmpty()))
                        .ifPresent(accounts -> {
                            if (!accounts.holder.equals(ledger.holder)) {
                                accounts.follow(ledger);
                            }
                            if (!accounts.types.isEmpty() && plans.addAll(in(table, accounts, profiler))) {
                                others.remove(table);
                            }
                        });
            }
        }
        return plans;
    }

    private static Optional<String> kind(String name) {
        Matcher kind = KIND.matcher(name.toLowerCase(Locale.ROOT));
        return kind.find()
                ? Optional.of(kind.group().matches("plan|target") ? "budget" : kind.group())
                : Optional.empty();
    }

    private static List<PlanTable> in(TableProfile table, Accounts accounts, Profiler profiler) {
        List<Column> named = table.amounts().stream()
                .filter(amount -> kind(amount.name()).isPresent())
                .toList();
        List<Column> amounts = named.isEmpty()
                ? table.amounts().stream()
                        .filter(amount -> !Naming.snake(amount.name()).matches(".*(?:actual|variance).*"))
                        .limit(1)
                        .toList()
                : named;
        Optional<Column> version = table.columns.stream()
                .filter(column -> column.distinct() > 1 && !column.equals(accounts.name) && !amounts.contains(column))
                .filter(column -> Naming.snake(column.name()).matches("(?:.*_)?(?:version|scenario|revision)(?:_.*)?")
                        || (column.kind() == Column.Kind.TEXT
                                && column.distinct() <= MOST_VERSIONS
                                && profiler.values(table, column).keySet().stream()
                                        .anyMatch(value ->
                                                kind(SqlText.plain(value)).isPresent())))
                .findFirst();
        List<PlanTable> plans = new ArrayList<>();
        for (Column amount : amounts) {
            Optional<String> kind = kind(amount.name()).or(() -> kind(table.name()));
            if (version.isEmpty()) {
                String doubt = kind.isPresent() ? "" : table.name() + " is taken to be the budget.";
                plans.add(new PlanTable(kind.orElse("budget"), table, accounts, amount, null, "", doubt, profiler));
                continue;
            }
            // Versions added together would be a budget several times over.
            profiler.values(table, version.get()).keySet().stream()
                    .filter(value -> !SqlText.plain(value).matches("(?i)actuals?"))
                    .limit(MOST_VERSIONS)
                    .forEach(value -> {
                        String own = Naming.snake(SqlText.plain(value));
                        String name = kind(own).isPresent() ? own : kind.orElse("budget") + "_" + own;
                        plans.add(new PlanTable(name, table, accounts, amount, version.get(), value, "", profiler));
                    });
        }
        return plans;
    }

    /** Gives each line its plan, if this one is in the line's currency. */
    void draft(Map<AccountType, DraftMetric> lines, Money actual, @Nullable Rates rates, DraftContents contents) {
        Optional<Money> money = Money.of(table, amount, rates, profiler).stream()
                .filter(own -> (own.unit == null || actual.unit == null)
                        ? own.suffix.equals(actual.suffix)
                        : own.unit.equals(actual.unit))
                .findFirst();
        if (money.isEmpty()) {
            contents.leftOut.add(
                    "The " + name + " in " + table.name() + ": it is not known to be in " + actual.unit + ".");
            return;
        }
        List<String> drafted = new ArrayList<>();
        lines.forEach((type, line) -> {
            String key = line.plans.containsKey(name) ? Naming.snake(table.noun + " " + amount.name()) : name;
            DraftMetric metric = contents.add(line(type, contents.claim(line.name + "_" + key), money.get()))
                    .with("unit", actual.unit);
            if (money.get().unit == null && actual.unit != null) {
                metric.doubts.add(table.name() + " names no currency, and is taken to be in " + actual.unit + ".");
            }
            line.plans.put(key.replace('_', ' '), metric.name);
            drafted.add(metric.name);
        });
        money.get().guard(table, drafted, contents);
        LedgerMetrics.guardTypes(table, accounts, drafted, profiler, contents);
    }

    private DraftMetric line(AccountType type, String metricName, Money money) {
        PeriodRows scope = new PeriodRows(table, profiler, money.joins() || !accounts.path.isEmpty(), false);
        List<String> tests = new ArrayList<>(money.tests(scope));
        if (version != null) {
            tests.add(PeriodRows.among(scope.sql(version), List.of(versionValue)));
        }
        String value = money.value(scope, scope.sql(amount), false) + scale();
        List<String> doubts = new ArrayList<>(money.doubts(false));
        String evidence = "The types come from " + accounts.source + ".";
        if (accounts.has(type)) {
            tests.add(0, accounts.test(scope, type::equals));
            String total = "SELECT SUM(" + value + ") " + scope.fromWhere(tests, PeriodRows.Span.ALWAYS);
            if (Profiler.real(profiler.rows(total).get(0).get(0)) < 0) {
                value = "-" + value;
                evidence += " The table writes these amounts as negative.";
            }
        } else {
            // Without it, no profit that this line goes into would have a plan.

            evidence = "The table has no account of this type.";
            doubts.add(table.name() + " has no account of " + words(type) + ", so its " + name + " is taken to be 0.");
        }
        if (!doubt.isEmpty()) {
            doubts.add(doubt);
        }
        return new DraftMetric(
                        metricName,
                        ("The " + name.replace('_', ' ') + " for " + words(type) + money.words(false) + scope.inWords())
                                .replace(",,", ","),
                        (accounts.has(type) ? "SELECT SUM(" : "SELECT 0 * SUM(") + value + ")\n"
                                + scope.fromWhere(tests, PeriodRows.Span.PERIOD),
                        evidence)
                .doubting(scope.doubts())
                .doubting(doubts);
    }

    /** A load names the column so where the sheet's title gives a scale. */
    private String scale() {
        String column = Naming.snake(amount.name());
        return column.endsWith("thousands") ? " * 1000" : column.endsWith("millions") ? " * 1000000" : "";
    }

    private static String words(AccountType type) {
        return IncomeStatement.name(type).replace('_', ' ');
    }
}
