package dev.tieout;

import static dev.tieout.RandomBooks.pick;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A made-up general ledger with journals, rates and a budget: what is true of it, and how it is stored, with faults. */
final class RandomLedger {
    static final YearMonth FIRST_MONTH = YearMonth.of(2025, 1);
    static final int MONTHS = 16;
    static final List<String> ENTITIES = List.of("Boston", "Leeds");
    static final List<String> TEAMS = List.of("Support", "Design", "Legal");
    static final List<String> ACCOUNTS = List.of("Fees", "Licences", "Travel", "Flights", "Hotels", "Rent");
    static final List<Integer> PARENTS = List.of(-1, -1, -1, 2, 2, -1);
    private static final List<String> CURRENCIES = List.of("USD", "GBP");

    static final String REGISTRY = """
            version: 2
            tables:
              entities: {key: entity_id}
              teams: {key: team_id}
              accounts: {key: account_id}
              journals: {key: journal_id, time: posted_on, status: {column: status, counted: [posted]}, counted_when: deleted = 0}
              lines:
                key: line_id
                references: {journal_id: journals.journal_id, %1$s}
              budget: {time: starts_on, time_grain: month, key: budget_id, references: {%1$s}}
            dimensions:
              entity: {column: entities.name}
              team: {column: teams.name}
              account: {column: accounts.name, parent: parent_id}
            metrics:
              - {name: revenue, %2$s, plans: {budget: revenue_budget}, control_sql: "SELECT SUM((credit - debit) * rate) %3$s AND a.kind = 'income'"}
              - {name: costs, %2$s, better: lower, plans: {budget: costs_budget}, control_sql: "SELECT SUM((debit - credit) * rate) %3$s AND a.kind = 'cost'"}
              - {name: revenue_budget, %2$s, control_sql: "%4$s AND kind = 'income'"}
              - {name: costs_budget, %2$s, control_sql: "%4$s AND kind = 'cost'"}
              - {name: profit, %2$s, formula: revenue - costs}
              - {name: margin, owner: Finance, unit: percent, definition: Made up., formula: 100 * profit / revenue}
              - {name: reserves, %2$s, kind: balance, control_sql: "%5$s r.month = j.month"}
              - {name: cash, %2$s, kind: balance, control_sql: "%5$s r.month = (SELECT MAX(month) FROM months WHERE first_day < :end)"}
            statements:
              - {name: income statement, lines: [revenue, costs, profit, margin]}
            """.formatted(
                    "entity_id: entities.entity_id, team_id: teams.team_id, account_id: accounts.account_id",
                    "owner: Finance, unit: USD, definition: Made up.",
                    "FROM lines l JOIN journals j USING (journal_id) JOIN accounts a USING (account_id)"
                            + " JOIN fx_rates r ON r.currency = l.currency AND r.month = j.month"
                            + " WHERE status = 'posted' AND deleted = 0 AND posted_on >= :start AND posted_on < :end",
                    "SELECT SUM(usd) FROM budget JOIN accounts USING (account_id) WHERE starts_on >= :start AND starts_on < :end",
                    "SELECT SUM((credit - debit) * rate) FROM lines l JOIN journals j USING (journal_id)"
                            + " JOIN fx_rates r ON r.currency = l.currency"
                            + " WHERE status = 'posted' AND deleted = 0 AND posted_on < :end AND");

    /** A line that counts, or a month's budget. A credit is positive. */
    record Line(LocalDate day, int entity, @Nullable String team, int account, int amount) {
        boolean isIncome() {
            return account < 2;
        }
    }

    final List<Line> actuals = new ArrayList<>();
    final List<Line> budget = new ArrayList<>();
    /** What a pound is worth in each month. */
    final Map<YearMonth, Integer> rates = new HashMap<>();

    private final Random random;
    private final boolean faulty;
    private final List<String> sql = new ArrayList<>(List.of(
            "BEGIN",
            "CREATE TABLE entities (entity_id INTEGER, name VARCHAR)",
            "CREATE TABLE teams (team_id INTEGER, name VARCHAR)",
            "CREATE TABLE accounts (account_id INTEGER, name VARCHAR, kind VARCHAR, parent_id INTEGER)",
            "CREATE TABLE months (month VARCHAR, first_day DATE)",
            "CREATE TABLE fx_rates (currency VARCHAR, month VARCHAR, rate INTEGER)",
            "CREATE TABLE journals (journal_id INTEGER, posted_on DATE, month VARCHAR, status VARCHAR, deleted INTEGER)",
            "CREATE TABLE lines (line_id INTEGER, journal_id INTEGER, entity_id INTEGER, team_id INTEGER,"
                    + " account_id INTEGER, currency VARCHAR, debit INTEGER, credit INTEGER)",
            "CREATE TABLE budget (budget_id INTEGER, starts_on DATE, entity_id INTEGER, team_id INTEGER,"
                    + " account_id INTEGER, usd INTEGER)"));

    RandomLedger(Random random, boolean faulty) {
        this.random = random;
        this.faulty = faulty;
        ENTITIES.forEach(name -> insert("entities", 20, "%d, '%s'".formatted(ENTITIES.indexOf(name), name)));
        TEAMS.forEach(name -> insert("teams", 20, "%d, '%s'".formatted(TEAMS.indexOf(name), name)));
        for (int id = 0; id < ACCOUNTS.size(); id++) {
            insert(
                    "accounts",
                    60,
                    "%d, '%s', '%s', NULLIF(%d, -1)"
                            .formatted(id, ACCOUNTS.get(id), id < 2 ? "income" : "cost", PARENTS.get(id)));
        }
        for (int month = 0; month < MONTHS; month++) {
            addMonth(FIRST_MONTH.plusMonths(month));
        }
    }

    private boolean oneIn(int many) {
        return random.nextInt(many) == 0;
    }

    private boolean fault(int oneIn) {
        return faulty && oneIn(oneIn);
    }

    private void insert(String table, int twiceOneIn, String values) {
        for (int copy = fault(twiceOneIn) ? 2 : 1; copy > 0; copy--) {
            sql.add("INSERT INTO " + table + " VALUES (" + values + ")");
        }
    }

    private void addMonth(YearMonth month) {
        sql.add("INSERT INTO months VALUES ('%s', '%s')".formatted(month, month.atDay(1)));
        rates.put(month, 2 + random.nextInt(3));
        insert("fx_rates", 60, "'USD', '%s', 1".formatted(month));
        if (!fault(12)) {
            insert("fx_rates", 60, "'GBP', '%s', %d".formatted(month, rates.get(month)));
        }
        addJournal(month.atDay(1), true);
        addJournal(month.atEndOfMonth(), true);
        for (int more = random.nextInt(4); more > 0; more--) {
            addJournal(month.atDay(1 + random.nextInt(28)), random.nextBoolean());
        }
        boolean loaded = month.equals(FIRST_MONTH) || month.getYear() > 2025 || !fault(10);
        for (int count = 0; count < 5; count++) {
            Line line = line(month.atDay(1), count % 2 == 0 ? random.nextInt(2) : 2 + random.nextInt(4));
            budget.add(line);
            if (loaded) {
                int usd = line.isIncome() ? line.amount() : -line.amount();
                insert("budget", 300, "%d, '%s', %s, %d".formatted(sql.size(), line.day(), references(line), usd));
            }
        }
    }

    private void addJournal(LocalDate day, boolean counts) {
        int id = sql.size();
        String state = counts ? "'posted', 0" : pick(random, List.of("'draft', 0", "'posted', 1"));
        insert("journals", 200, "%d, '%s', '%s', %s".formatted(id, day, YearMonth.from(day), state));
        for (int account : List.of(random.nextInt(2), 2 + random.nextInt(4))) {
            Line line = line(day, account);
            if (counts) {
                actuals.add(line);
            }
            insert(
                    "lines",
                    400,
                    "%d, %d, %s, '%s', %d, %d"
                            .formatted(
                                    sql.size(),
                                    id,
                                    references(line),
                                    CURRENCIES.get(line.entity()),
                                    Math.max(0, -line.amount()),
                                    Math.max(0, line.amount())));
        }
    }

    /** Income has no team, and one amount in ten is a reversal. */
    private Line line(LocalDate day, int account) {
        boolean income = account < 2;
        int amount = (1 + random.nextInt(900)) * (income == oneIn(10) ? -1 : 1);
        return new Line(day, random.nextInt(2), income || oneIn(6) ? null : pick(random, TEAMS), account, amount);
    }

    private static String references(Line line) {
        return line.entity() + ", " + (line.team() == null ? "NULL" : TEAMS.indexOf(line.team())) + ", "
                + line.account();
    }

    String script() {
        return String.join(";\n", sql) + ";\nCOMMIT";
    }
}
