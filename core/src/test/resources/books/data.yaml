# Small books whose data breaks what a control relies on, each beside a case that must still verify.
- name: NULL is not zero
  everywhere: true
  sql: |
    CREATE TABLE gl (id INTEGER, posted DATE, team VARCHAR, debit INTEGER, credit INTEGER, amount INTEGER);
    INSERT INTO gl VALUES (1, '2026-01-01', 'East', NULL, 900, 1), (2, '2026-01-31', 'East', 40, NULL, 2), (3, '2026-01-20', 'West', NULL, 300, NULL), (4, '2026-02-28', 'East', NULL, 700, NULL)
  tables: {gl: {time: posted, key: id}}
  dimensions: {team: {column: gl.team}}
  controls:
    - sql: SELECT SUM(credit) - SUM(debit) FROM gl WHERE posted >= :start AND posted < :end
      2026-01: VERIFIED 1160
      2026-02: CHECKED gives NULL, which is not zero
      2026-01 by team: CHECKED gives NULL for West
      2026-01 where team=North: VERIFIED 0
    - sql: SELECT COALESCE(SUM(credit) - SUM(debit), 0) FROM gl WHERE posted >= :start AND posted < :end
      2026-02: CHECKED gives NULL
    - sql: SELECT SUM(credit - debit) FROM gl WHERE posted >= :start AND posted < :end
      signed: true
      2026-01: CHECKED leaves out 3 rows of gl
    - sql: SELECT SUM(debit) FROM gl WHERE posted >= :start AND posted < :end
      2026-02: VERIFIED 0
    - sql: SELECT SUM(amount) FROM gl WHERE posted >= :start AND posted < :end
      2026-02: CHECKED gives NULL
    - sql: SELECT SUM(CASE WHEN team = 'West' THEN credit END) FROM gl WHERE posted >= :start AND posted < :end
      2026-02: VERIFIED 0
    - sql: |
        SELECT (SELECT SUM(credit) FROM gl WHERE posted >= :start AND posted < :end)
          - (SELECT SUM(debit) FROM gl WHERE posted >= :start AND posted < :end)
      2026-02: CHECKED gives NULL

- name: exchange rates
  everywhere: true
  sql: |
    CREATE TABLE sales (id INTEGER, sold DATE, month VARCHAR, cur VARCHAR, amount INTEGER);
    INSERT INTO sales VALUES (1, '2026-01-01', 'Jan', 'USD', 100), (2, '2026-01-31', 'Jan', 'GBP', 200), (3, '2026-02-01', 'Feb', 'USD', 10), (4, '2026-02-28', 'Feb', 'GBP', 20), (5, '2026-03-31', 'Mar', 'GBP', 1), (6, '2026-04-30', 'Apr', 'GBP', 1);
    CREATE TABLE fx (cur VARCHAR, month VARCHAR, rate INTEGER);
    INSERT INTO fx VALUES ('USD', 'Jan', 1), ('GBP', 'Jan', 2), ('USD', 'Feb', 1), ('GBP', 'Mar', 2), ('GBP', 'Mar', 2), ('GBP', 'Apr', NULL)
  tables: {sales: {time: sold, key: id}}
  dimensions: {currency: {column: sales.cur}}
  controls:
    - sql: SELECT SUM(amount * rate) FROM sales s JOIN fx ON fx.cur = s.cur AND fx.month = s.month WHERE sold >= :start AND sold < :end
      signed: true
      trino: true
      2026-01 by currency: VERIFIED GBP 400; USD 100
      2026-02: CHECKED leaves out 1 row of sales with no match in fx (cur GBP, month Feb)
      2026-02 where currency=USD: VERIFIED 10
      2026-03: CHECKED match several rows of fx (cur GBP, month Mar)
      2026-04: CHECKED (id 6, amount 1, rate blank)
    - sql: SELECT SUM(rate * amount) FROM fx, sales s WHERE fx.cur = s.cur AND fx.month = s.month AND sold >= :start AND sold < :end
      signed: true
      2026-01: VERIFIED 500
      2026-02: CHECKED no match in fx
    - sql: SELECT SUM(amount * rate) FROM sales s LEFT JOIN fx ON fx.cur = s.cur AND fx.month = s.month WHERE sold >= :start AND sold < :end
      signed: true
      2026-02: CHECKED no rate in fx for 1 row of sales (cur GBP, month Feb)
    - sql: |
        SELECT SUM(amount * COALESCE(rate, 1)) FROM sales s LEFT JOIN fx ON fx.cur = s.cur AND fx.month = s.month AND fx.cur <> 'USD'
        WHERE sold >= :start AND sold < :end
      signed: true
      2026-01: VERIFIED 500
      2026-02: CHECKED no rate in fx
    - sql: |
        SELECT SUM(amount * (SELECT MAX(rate) FROM fx WHERE fx.cur = s.cur AND fx.month = s.month)) FROM sales s
        WHERE sold >= :start AND sold < :end
      2026-01: VERIFIED 500
      2026-02: CHECKED leaves out 1 row of sales
    - sql: |
        WITH converted AS (SELECT sold, SUM(amount * rate) AS usd FROM sales s JOIN fx ON fx.cur = s.cur AND fx.month = s.month GROUP BY sold)
        SELECT SUM(usd) FROM converted WHERE sold >= :start AND sold < :end
      signed: true
      2026-01: VERIFIED 500
      2026-02: CHECKED no match in fx
    - sql: |
        SELECT SUM(usd) FROM (
          SELECT sold, amount * rate AS usd FROM sales s JOIN fx ON fx.cur = s.cur AND fx.month = s.month
          UNION ALL SELECT sold, 1 FROM sales) parts
        WHERE sold >= :start AND sold < :end
      signed: true
      2026-01: VERIFIED 502
      2026-04: CHECKED rate blank

- name: a rate is found by its kind, or by the days that it holds for
  sql: |
    CREATE TABLE sales (id INTEGER PRIMARY KEY, sold DATE, cur VARCHAR, amount INTEGER);
    INSERT INTO sales VALUES (1, '2026-01-01', 'GBP', 100), (2, '2026-02-28', 'GBP', 20), (3, '2026-03-31', 'EUR', 3);
    CREATE TABLE rates (cur VARCHAR, kind VARCHAR, since DATE, upto DATE, rate INTEGER);
    INSERT INTO rates VALUES ('GBP', 'average', '2026-01-01', '2026-01-31', 2), ('GBP', 'closing', '2026-01-01', '2026-02-28', 3);
    CREATE VIEW converted AS SELECT sold, amount * rate AS usd FROM sales s JOIN rates r ON r.cur = s.cur AND sold BETWEEN since AND upto WHERE kind = 'average'
  tables: {sales: {time: sold}}
  controls:
    - sql: SELECT SUM(usd) FROM converted WHERE sold >= :start AND sold < :end
      signed: true
      2026-01: VERIFIED 200
      2026-02: CHECKED no match in rates (cur GBP, kind average, sold 2026-02-28)
    - sql: |
        SELECT SUM(amount * rate) FROM sales s JOIN rates r ON r.cur = s.cur AND kind = 'average'
          AND since = (SELECT MAX(since) FROM rates l WHERE l.cur = s.cur AND l.since <= sold)
        WHERE sold >= :start AND sold < :end
      signed: true
      2026-02: VERIFIED 40
      2026-03: CHECKED no match in rates

- name: a join may pick rows or share them out, and may not lose them
  everywhere: true
  sql: |
    CREATE TABLE accounts (account_id INTEGER, kind VARCHAR);
    INSERT INTO accounts VALUES (1, 'revenue'), (2, 'cost');
    CREATE TABLE teams (team_id INTEGER, name VARCHAR);
    INSERT INTO teams VALUES (1, 'Sales');
    CREATE TABLE watched (team_id INTEGER);
    INSERT INTO watched VALUES (1);
    CREATE TABLE splits (account_id INTEGER, unit VARCHAR, part INTEGER);
    INSERT INTO splits VALUES (1, 'A', 60), (1, 'B', 40), (2, 'A', 100);
    CREATE TABLE gl (posted DATE, account_id INTEGER, team_id INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 1, 1, 100), ('2026-01-31', 2, NULL, 20), ('2026-02-28', 9, 1, 3), ('2026-02-01', 1, 1, 5)
  tables: {gl: {time: posted}}
  dimensions: {unit: {column: splits.unit}}
  controls:
    - sql: SELECT SUM(amount) FROM gl JOIN accounts a ON a.account_id = gl.account_id WHERE kind = 'revenue' AND posted >= :start AND posted < :end
      2026-01: VERIFIED 100
      2026-02: CHECKED no match in accounts (account_id 9)
    - sql: SELECT SUM(amount) FROM gl JOIN teams t ON t.team_id = gl.team_id WHERE posted >= :start AND posted < :end
      dimensions: {team: {column: teams.name}}
      2026-01: CHECKED no match in teams (team_id blank)
      2026-01 without team=Sales: CHECKED no match in teams
      2026-01 where team=Sales: VERIFIED 100
    - sql: SELECT SUM(amount) FROM gl JOIN teams t ON t.team_id = gl.team_id WHERE name = 'Sales' AND posted >= :start AND posted < :end
      2026-01: VERIFIED 100
    - sql: SELECT SUM(amount) FROM gl JOIN teams t ON t.team_id = gl.team_id WHERE name <> 'Sales' AND posted >= :start AND posted < :end
      2026-01: CHECKED no match in teams (team_id blank)
    - sql: SELECT SUM(amount) FROM gl JOIN watched w ON w.team_id = gl.team_id WHERE posted >= :start AND posted < :end
      2026-01: VERIFIED 100
    - sql: SELECT SUM(amount * part) FROM gl JOIN splits s ON s.account_id = gl.account_id WHERE posted >= :start AND posted < :end
      signed: true
      2026-01 by unit: VERIFIED A 8000; B 4000

- name: a file is loaded twice
  everywhere: true
  sql: |
    CREATE TABLE journals (id INTEGER, posted DATE);
    INSERT INTO journals VALUES (1, '2026-01-01'), (2, '2026-02-10'), (3, '2026-03-31'), (3, '2026-03-31');
    CREATE TABLE lines (journal INTEGER, place INTEGER, amount INTEGER);
    INSERT INTO lines VALUES (1, 1, 100), (1, 2, 100), (2, 1, 30), (2, 1, 30), (3, 1, 4);
    CREATE VIEW ledger AS SELECT journal, place, posted, amount FROM lines JOIN journals j ON j.id = journal
  tables: {journals: {key: id, time: posted}}
  controls:
    - sql: SELECT SUM(amount) FROM lines JOIN journals j ON j.id = journal WHERE posted >= :start AND posted < :end
      tables: {lines: {key: [journal, place]}}
      signed: true
      2026-01: VERIFIED 200
      2026-02: CHECKED rows of lines share their key (journal 2, place 1)
      2026-03: CHECKED match several rows of journals (journal 3
    - sql: SELECT COUNT(DISTINCT place) FROM lines JOIN journals j ON j.id = journal WHERE posted >= :start AND posted < :end
      tables: {lines: {key: [journal, place]}}
      2026-02: VERIFIED 1
    - sql: SELECT SUM(amount) FROM ledger WHERE posted >= :start AND posted < :end
      tables: {ledger: {key: [journal, place], time: posted}}
      signed: true
      2026-01: VERIFIED 200
      2026-02: CHECKED rows of ledger share their key (journal 2, place 1)

- name: amounts are text
  sql: |
    CREATE TABLE sales (id INTEGER PRIMARY KEY, sold TEXT, amount TEXT, salary TEXT);
    INSERT INTO sales VALUES (1, '2026-01-01', '1,200.00', '9,999'), (2, '2026-01-31', '30.00', 1), (3, '2026-02-28', ' 50', 1), (4, '2026-02-02', '', 1), (5, '2026-03-31', '(40)', 1)
  tables: {sales: {time: sold, sensitive: [salary]}}
  controls:
    - sql: SELECT SUM(amount) FROM sales WHERE sold >= :start AND sold < :end
      signed: true
      2026-01: CHECKED no number in 1 row of sales (id 1, amount 1,200.00)
      2026-02: VERIFIED 50
    - sql: SELECT SUM(CAST(REPLACE(amount, ',', '') AS REAL)) FROM sales WHERE sold >= :start AND sold < :end
      2026-01: VERIFIED 1230
      2026-03: CHECKED amount (40)
    - sql: SELECT AVG(salary) FROM sales WHERE sold >= :start AND sold < :end
      signed: true
      2026-01: CHECKED (id 1, salary [sensitive])
