package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.registry.Registry;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every query here equals its control on the stored rows. Probes tell the lucky ones from the right ones. */
class ProbesTest {
    private static final String BOOKS = """
            CREATE TABLE accounts (account_id INTEGER PRIMARY KEY, name VARCHAR NOT NULL, kind VARCHAR NOT NULL);
            CREATE TABLE teams (team_id INTEGER PRIMARY KEY, name VARCHAR NOT NULL);
            CREATE TABLE entries (entry_id INTEGER PRIMARY KEY, booked_on DATE NOT NULL, fiscal_year INTEGER NOT NULL, state VARCHAR NOT NULL, source VARCHAR NOT NULL, approved_on DATE, total DOUBLE PRECISION NOT NULL);
            CREATE TABLE postings (entry_id INTEGER REFERENCES entries, line INTEGER, account_id INTEGER NOT NULL REFERENCES accounts, team_id INTEGER REFERENCES teams, currency VARCHAR NOT NULL, amount DOUBLE PRECISION NOT NULL CHECK (amount <> 0), units INTEGER NOT NULL, PRIMARY KEY (entry_id, line));
            CREATE TABLE receipts (receipt_id INTEGER PRIMARY KEY, entry_id INTEGER NOT NULL REFERENCES entries);
            CREATE TABLE balances (account_id INTEGER, day DATE, balance DOUBLE PRECISION NOT NULL, PRIMARY KEY (account_id, day));
            INSERT INTO accounts VALUES (40, 'Sales', 'income'), (45, 'Fees', 'income'), (60, 'Rent', 'cost');
            INSERT INTO teams VALUES (1, 'North'), (2, 'South');
            INSERT INTO entries VALUES (1, '2025-12-10', 2025, 'void', 'import', NULL, 7), (2, '2026-02-03', 2026, 'booked', 'till', '2026-02-04', 130), (3, '2026-02-12', 2026, 'booked', 'till', '2026-02-12', 55), (4, '2026-02-20', 2026, 'booked', 'till', '2026-02-22', 19), (5, '2026-03-09', 2026, 'booked', 'import', NULL, 11), (6, '2026-01-14', 2026, 'booked', 'till', NULL, 13);
            INSERT INTO postings VALUES (1, 1, 40, NULL, 'USD', 7, 1), (2, 1, 40, 1, 'USD', 100, 3), (2, 2, 45, 2, 'USD', 30, 2), (3, 1, 40, 2, 'USD', 55, 5), (4, 1, 60, 1, 'USD', 19, 1), (5, 1, 40, 1, 'USD', 11, 4), (6, 1, 45, 1, 'USD', 13, 2);
            INSERT INTO receipts VALUES (1, 2), (2, 3), (3, 4);
            INSERT INTO balances VALUES (40, '2026-01-31', 5), (45, '2026-01-31', 7), (60, '2026-01-31', 1), (40, '2026-02-28', 11), (45, '2026-02-28', 17), (40, '2026-03-31', 2)""";
    private static final String REGISTRY = """
            version: 2
            tables:
              entries: {grain: entry, time: booked_on, status: {column: state, counted: [booked]}}
              postings: {grain: posting, key: [entry_id, line], references: {entry_id: entries.entry_id, account_id: accounts.account_id}}
              accounts: {key: account_id}
              balances: {key: [account_id, day], time: day}
            dimensions:
              team: {column: teams.name}
            metrics:
              - {name: income, owner: F, unit: USD, definition: Income., control_sql: "SELECT SUM(amount) FROM %1$s WHERE kind = 'income' AND %2$s"}
              - {name: costs, owner: F, unit: USD, definition: Costs., control_sql: "SELECT SUM(amount) FROM %1$s WHERE kind = 'cost' AND %2$s"}
              - {name: turnover, owner: F, unit: USD, definition: All., control_sql: "SELECT SUM(amount) FROM %1$s WHERE %2$s"}
              - {name: units, owner: F, unit: units, definition: Units., control_sql: "SELECT SUM(units) FROM %1$s WHERE %2$s"}
              - {name: profit, owner: F, unit: USD, definition: Income less costs., formula: income - costs}
              - name: cash
                owner: F
                unit: USD
                kind: balance
                definition: The last balances.
                control_sql: SELECT SUM(balance) FROM balances WHERE day = (SELECT MAX(day) FROM balances WHERE day < :end)
            """;
    private static final String JOINED =
            "postings p JOIN entries e ON e.entry_id = p.entry_id JOIN accounts a ON a.account_id = p.account_id";
    private static final String FEBRUARY = "booked_on >= DATE '2026-02-01' AND booked_on < DATE '2026-03-01'";
    private static final String COUNTED = " WHERE state = 'booked' AND " + FEBRUARY;
    private static final String INCOME = "SELECT SUM(amount) FROM " + JOINED + COUNTED + " AND kind = 'income'";
    private static final String UNITS = "SELECT SUM(units) FROM " + JOINED + COUNTED;
    private static final String PROFIT =
            "SELECT SUM(CASE kind WHEN 'income' THEN amount WHEN 'cost' THEN -amount END) FROM " + JOINED + COUNTED;

    /** @param row how the feedback names the row that shows the luck; empty for a right query */
    private record Case(String metric, String sql, String row) {}

    private static final List<Case> CASES = List.of(
            new Case("income", INCOME, ""),
            new Case("income", INCOME + " AND line <= 5", "another line in postings"),
            new Case("income", INCOME + " AND source = 'till'", "another source in entries"),
            new Case("income", INCOME + " AND approved_on IS NOT NULL", "no approved_on in entries"),
            new Case(
                    "income",
                    INCOME.replace(" WHERE", " JOIN teams t ON t.team_id = p.team_id WHERE"),
                    "no team_id in postings"),
            new Case(
                    "income",
                    INCOME.replace(" WHERE", " JOIN receipts r ON r.entry_id = e.entry_id WHERE"),
                    "a second row like one that receipts has"),
            new Case(
                    "income",
                    INCOME.replace("kind = 'income'", "p.account_id IN (40, 45)"),
                    "a second row like one that accounts has"),
            new Case("income", INCOME.replace("'2026-03-01'", "'2026-02-28'"), "booked_on is on an edge of the period"),
            new Case("income", INCOME.replace("state = 'booked' AND ", ""), "another state in entries"),
            new Case("units", UNITS.replace("SUM(units)", "SUM(ABS(units))"), "units has the other sign"),
            new Case("units", UNITS + " AND units < 6", "another units in postings"),
            new Case("profit", PROFIT + " AND line <= 5", "another line in postings"),
            new Case("profit", PROFIT, ""),
            new Case("income", INCOME + " AND fiscal_year = 2026", ""),
            new Case("income", INCOME + " AND amount <> 0", ""),
            new Case("income", INCOME.replace("state = 'booked'", "state <> 'void'"), ""),
            new Case("income", INCOME.replace("kind = 'income'", "p.account_id BETWEEN 40 AND 59"), ""),
            new Case(
                    "income",
                    INCOME.replace(FEBRUARY, "booked_on BETWEEN DATE '2026-02-01' AND DATE '2026-02-28'"),
                    ""),
            new Case("income", INCOME.replace(" WHERE", " LEFT JOIN teams t ON t.team_id = p.team_id WHERE"), ""),
            new Case("turnover", "SELECT SUM(total) FROM entries" + COUNTED, ""),
            new Case("cash", "SELECT SUM(balance) FROM balances WHERE day = DATE '2026-02-28'", ""));

    private static final List<Gate> OPEN = new ArrayList<>();

    @TempDir
    static Path folder;

    private static Gate sqlite;

    @BeforeAll
    static void open() throws IOException {
        Files.writeString(
                folder.resolve("registry.yaml"),
                REGISTRY.formatted(JOINED, "state = 'booked' AND booked_on >= :start AND booked_on < :end"));
        TestEngine.execute("jdbc:sqlite:" + folder.resolve("books.db"), BOOKS);
        sqlite = gate(folder.resolve("books.db").toString());
    }

    @AfterAll
    static void close() {
        OPEN.forEach(Gate::close);
    }

    private static Gate gate(String url) {
        Gate gate = Gate.open(
                Registry.load(folder.resolve("registry.yaml")),
                url,
                Gate.Settings.standard().withToday(LocalDate.of(2026, 7, 1)).withTimeLimit(Duration.ofMinutes(2)));
        OPEN.add(gate);
        return gate;
    }

    private static Verdict check(Gate gate, String metric, String sql) {
        return gate.check(Question.of("What was " + metric + " in February 2026?"), sql);
    }

    private static void assertCase(Gate gate, Case each) {
        Verdict verdict = check(gate, each.metric(), each.sql());
        Check reconciliation = verdict.checks().get(verdict.checks().size() - 1);
        if (each.row().isEmpty()) {
            assertThat(verdict.label())
                    .as(each.sql() + verdict.feedback() + verdict.caveats())
                    .isEqualTo(Label.VERIFIED);
            assertThat(reconciliation.message()).as(each.sql()).endsWith("with rows added.");
        } else {
            assertThat(reconciliation.message())
                    .as(each.sql())
                    .contains(each.row())
                    .doesNotContainPattern("\\d");
            assertThat(reconciliation.code()).isEqualTo("reconciliation/probe");
        }
    }

    @TestFactory
    Stream<DynamicTest> addedRowsShowLuckAndSpareRightQueries() {
        return CASES.stream().map(each -> DynamicTest.dynamicTest(each.sql(), () -> assertCase(sqlite, each)));
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "POSTGRESQL"})
    void soTheyDoOnOtherEngines(TestEngine engine) {
        Gate gate = gate(engine.create("probes", BOOKS));
        CASES.forEach(each -> assertCase(gate, each));
    }

    @Test
    void soTheyDoOnTrinoWhichHasNoConstraints() {
        String books = BOOKS.replaceAll(
                        ", PRIMARY KEY \\([^)]*\\)| PRIMARY KEY| NOT NULL| REFERENCES \\w+| CHECK \\([^)]*\\)", "")
                .replaceAll("'2\\d{3}-", "DATE $0");
        Gate gate = gate(TestEngine.TRINO.create("probes", books));
        assertCase(gate, CASES.get(0));
    }

    @Test
    void aQueryWithNoLastDateMeetsTheRowsAndRatesOfTheNextMonth() throws IOException {
        TestEngine.execute("jdbc:sqlite:" + folder.resolve("rates.db"), """
                CREATE TABLE sales (id INTEGER PRIMARY KEY, sold_on TEXT, currency TEXT, amount REAL);
                CREATE TABLE rates (currency TEXT, month TEXT, rate REAL, PRIMARY KEY (currency, month));
                INSERT INTO sales VALUES (1, '2026-01-01', 'EUR', 5), (2, '2026-02-03', 'EUR', 7), (3, '2026-02-28', 'GBP', 9);
                INSERT INTO rates VALUES ('EUR', '2026-01', 1.5), ('EUR', '2026-02', 1.25), ('GBP', '2026-02', 2)""");
        String sql =
                "SELECT SUM(amount * rate) FROM sales s JOIN rates r ON r.currency = s.currency AND r.month = substr(sold_on, 1, 7) WHERE sold_on >= ";
        Path registry = Files.writeString(folder.resolve("rates.yaml"), """
                tables:
                  sales: {time: sold_on}
                metrics:
                  - {name: income, owner: F, unit: USD, definition: Sales., control_sql: "%s:start AND sold_on < :end"}
                """.formatted(sql));
        try (Gate gate = Gate.open(
                Registry.load(registry),
                folder.resolve("rates.db").toString(),
                Gate.Settings.standard().withToday(LocalDate.of(2026, 3, 2)))) {
            assertCase(gate, new Case("income", sql + "'2026-02-01'", "sold_on is on an edge of the period"));
            assertCase(gate, new Case("income", sql + "'2026-02-01' AND month = '2026-02'", ""));
        }
        Verdict latest = sqlite.check(
                Question.of("What was cash in March 2026?"),
                "SELECT SUM(balance) FROM balances WHERE day = (SELECT MAX(day) FROM balances)");
        assertThat(latest.feedback()).contains("a row for the next day in balances");
    }

    @Test
    void aLateHireDoesNotMakeUpForALateLeaver() throws IOException {
        TestEngine.execute("jdbc:sqlite:" + folder.resolve("staff.db"), """
                CREATE TABLE staff (id INTEGER PRIMARY KEY, hired_on TEXT NOT NULL, left_on TEXT);
                INSERT INTO staff VALUES (1, '2025-01-06', NULL), (2, '2025-02-12', '2025-09-09'), (3, '2025-03-14', '2025-11-20')""");
        Path registry = Files.writeString(folder.resolve("staff.yaml"), """
                metrics:
                  - name: headcount
                    owner: People
                    unit: people
                    kind: balance
                    definition: Those who have been hired and have not left.
                    control_sql: SELECT COUNT(*) FROM staff WHERE hired_on < :end AND (left_on IS NULL OR left_on >= :end)
                """);
        try (Gate gate = Gate.open(
                Registry.load(registry),
                folder.resolve("staff.db").toString(),
                Gate.Settings.standard().withToday(LocalDate.of(2026, 3, 1)))) {
            assertCase(
                    gate,
                    new Case(
                            "headcount",
                            "SELECT COUNT(*) FROM staff WHERE left_on IS NULL",
                            "is on an edge of the period"));
        }
    }

    @Test
    void aBigTableIsProbedOnAFewOfItsRows() {
        String url = "jdbc:sqlite:" + folder.resolve("big.db");
        TestEngine.execute(url, BOOKS + """
                ;
                WITH RECURSIVE n (i) AS (SELECT 10 UNION ALL SELECT i + 1 FROM n WHERE i < 12000) INSERT INTO entries SELECT i, date('2026-01-02', (i % 80) || ' days'), 2026, 'booked', 'till', NULL, i FROM n;
                INSERT INTO postings SELECT entry_id, 1, 40, 1, 'USD', total, 1 FROM entries WHERE entry_id >= 10""");
        Gate gate = gate(folder.resolve("big.db").toString());
        assertCase(gate, CASES.get(0));
        assertCase(gate, CASES.get(1));
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "POSTGRESQL"})
    void aConstantIsRefusedWhereTheTableHasNoKey(TestEngine engine) {
        String url = engine.create(
                "keyless", "CREATE TABLE sales AS SELECT * FROM (VALUES (1000.0), (200.0), (34.5)) v (amount)");
        try (Gate gate = Gate.open(Registry.empty(), url)) {
            Question total = Question.of("").withControlSql("SELECT SUM(amount) FROM sales");
            for (String sql : List.of(
                    "SELECT 1234.5", "SELECT 1234.5 FROM sales LIMIT 1", "SELECT MAX(amount) + 234.5 FROM sales")) {
                assertThat(gate.check(total, sql).label()).as(sql).isEqualTo(Label.REJECTED);
            }
            assertThat(gate.check(total, "SELECT SUM(s.amount * 1) FROM sales s")
                            .label())
                    .isEqualTo(Label.VERIFIED);
        }
    }

    @Test
    void figuresThatNoControlCoversAreLeftOutOfTheRows() {
        Verdict verdict = check(
                sqlite,
                "income",
                INCOME.replace(
                        "SUM(amount)",
                        "'2026-02' AS month, 999 AS margin, SUM(amount) AS total, '$' || 998 AS shown, MAX(currency) AS unit"));
        assertThat(verdict.label()).isEqualTo(Label.VERIFIED);
        assertThat(verdict.rows().columns()).containsExactly("month", "total", "unit");
        assertThat(verdict.rows().values()).containsExactly(List.of("2026-02", new BigDecimal("185.0"), "USD"));
        assertThat(verdict.caveats()).anyMatch(caveat -> caveat.startsWith("2 more columns"));
    }
}
