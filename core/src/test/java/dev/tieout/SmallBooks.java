package dev.tieout;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Books small enough to check by hand. In Q1 2026 revenue is 800, costs are 200, and their budgets are 750 and 180. */
final class SmallBooks {
    static final String SQL = """
            CREATE TABLE entities (entity_id INTEGER, name VARCHAR);
            CREATE TABLE teams (team_id INTEGER, name VARCHAR);
            CREATE TABLE entries (posted_on DATE, entity_id INTEGER, team_id INTEGER, kind VARCHAR, amount INTEGER);
            CREATE TABLE plan_lines (starts_on DATE, entity_id INTEGER, team_id INTEGER, kind VARCHAR, amount INTEGER);
            INSERT INTO entities VALUES (1, 'US'), (2, 'UK');
            INSERT INTO teams VALUES (1, 'Support'), (2, 'Marketing');
            INSERT INTO entries VALUES
              (DATE '2025-01-01', 1, NULL, 'sale', 100), (DATE '2025-01-20', 1, 1, 'cost', 50),
              (DATE '2025-02-10', 1, NULL, 'sale', 100), (DATE '2025-03-10', 1, NULL, 'sale', 200),
              (DATE '2025-12-31', 1, 1, 'cost', 10),
              (DATE '2026-01-05', 1, NULL, 'sale', 200), (DATE '2026-01-06', 2, NULL, 'sale', 100),
              (DATE '2026-01-07', 1, 1, 'cost', 50), (DATE '2026-01-08', 2, 2, 'cost', 90),
              (DATE '2026-02-05', 1, NULL, 'sale', 300), (DATE '2026-02-08', 2, 2, 'cost', 40),
              (DATE '2026-03-05', 1, NULL, 'sale', 100), (DATE '2026-03-06', 2, NULL, 'sale', 100),
              (DATE '2026-03-31', 1, 1, 'cost', 20);
            INSERT INTO plan_lines VALUES
              (DATE '2026-01-01', 1, NULL, 'sale', 250), (DATE '2026-02-01', 1, NULL, 'sale', 250),
              (DATE '2026-03-01', 1, NULL, 'sale', 250), (DATE '2026-04-01', 1, NULL, 'sale', 400),
              (DATE '2026-01-01', 1, 1, 'cost', 60), (DATE '2026-02-01', 1, 1, 'cost', 60),
              (DATE '2026-03-01', 1, 1, 'cost', 60), (DATE '2026-04-01', 1, 1, 'cost', 70),
              (DATE '2026-06-01', 1, NULL, 'sale', 400), (DATE '2026-06-01', 1, 1, 'cost', 70)""";

    static final String REGISTRY = """
            version: 2
            tables:
              entities: {key: [entity_id]}
              teams: {key: [team_id]}
              entries: {time: posted_on, references: {entity_id: entities.entity_id, team_id: teams.team_id}}
              plan_lines:
                time: starts_on
                time_grain: month
                references: {entity_id: entities.entity_id, team_id: teams.team_id}
            dimensions:
              entity: {column: entities.name}
              team: {column: teams.name}
            metrics:
              - name: revenue
                owner: Finance
                unit: USD
                definition: Sales.
                plans: {budget: revenue_budget}
                control_sql: SELECT SUM(amount) FROM entries WHERE kind = 'sale' AND posted_on >= :start AND posted_on < :end
              - name: costs
                owner: Finance
                unit: USD
                definition: Costs.
                better: lower
                plans: {budget: costs_budget}
                control_sql: SELECT SUM(amount) FROM entries WHERE kind = 'cost' AND posted_on >= :start AND posted_on < :end
              - name: revenue_budget
                owner: Finance
                unit: USD
                definition: Planned sales.
                control_sql: SELECT SUM(amount) FROM plan_lines WHERE kind = 'sale' AND starts_on >= :start AND starts_on < :end
              - name: costs_budget
                owner: Finance
                unit: USD
                definition: Planned costs.
                control_sql: SELECT SUM(amount) FROM plan_lines WHERE kind = 'cost' AND starts_on >= :start AND starts_on < :end
              - name: cash
                owner: Finance
                unit: USD
                kind: balance
                definition: Sales less costs so far.
                control_sql: SELECT SUM(CASE WHEN kind = 'sale' THEN amount ELSE -amount END) FROM entries WHERE posted_on < :end
              - {name: profit, owner: Finance, unit: USD, definition: Revenue less costs., formula: revenue - costs}
              - {name: margin, owner: Finance, unit: percent, decimals: 1, definition: Profit over revenue., formula: 100 * profit / revenue}
            statements:
              - {name: income statement, aliases: [P&L], lines: [revenue, costs, profit, margin]}
            """;

    private SmallBooks() {}

    static Gate open(Path folder) {
        return Fixture.open(
                Fixture.registry(folder, REGISTRY),
                Fixture.execute(folder.resolve("books.db"), SQL.replace("DATE '", "'")));
    }

    /** Each row as its cells with spaces between, figures to at most two decimals, and "-" for no value. */
    static List<String> rows(Answer answer) {
        return answer.rows().values().stream()
                .map(row -> row.stream()
                        .map(cell -> cell instanceof BigDecimal number
                                ? number.setScale(2, RoundingMode.HALF_UP)
                                        .stripTrailingZeros()
                                        .toPlainString()
                                : Objects.toString(cell, "-"))
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
