# Small books whose dates do not give a figure for every period.
- name: a row a month
  everywhere: true
  sql: |
    CREATE TABLE budget (starts DATE, amount INTEGER);
    INSERT INTO budget VALUES ('2026-01-01', 1000), ('2026-02-01', 2000), ('2026-03-01', 3000)
  tables: {budget: {time: starts}}
  controls:
    - sql: &planned SELECT SUM(amount) FROM budget WHERE starts >= :start AND starts < :end
      2026-03: VERIFIED 3000
      2026-03-01..2026-03-15: NOT_IN_DATA has its rows by the month
      2026-01-15..2026-03-31: NOT_IN_DATA Ask for whole months
      2026-01 by week: NOT_IN_DATA has its rows by the month
    - sql: *planned
      tables: {budget: {time: starts, time_grain: quarter}}
      2026-Q1: VERIFIED 6000
      2026-01: NOT_IN_DATA Ask for whole quarters

- name: a row a quarter
  sql: |
    CREATE TABLE budget (starts DATE, amount INTEGER);
    INSERT INTO budget VALUES ('2026-03-31', 1), ('2026-06-30', 20), ('2026-09-30', 300)
  tables: {budget: {time: starts}}
  controls:
    - sql: *planned
      2026-H1: VERIFIED 21
      2026-06: NOT_IN_DATA has its rows by the quarter

- name: a row on the 25th of each month
  sql: |
    CREATE TABLE budget (starts DATE, amount INTEGER);
    INSERT INTO budget VALUES ('2026-01-25', 1), ('2026-02-25', 20), ('2026-03-25', 300), ('2026-04-25', 4000)
  controls:
    - sql: *planned
      2026-02: VERIFIED 20
      2026-02-16..2026-02-28: NOT_IN_DATA has its rows by the month

- name: a row on the last working day of each month
  everywhere: true
  sql: |
    CREATE TABLE budget (starts DATE, amount INTEGER);
    INSERT INTO budget VALUES ('2026-01-30', 1), ('2026-02-27', 20), ('2026-03-31', 300), ('2026-04-30', 4000), ('2026-06-30', 7)
  controls:
    - sql: *planned
      2026-02: VERIFIED 20
      2026-02-16..2026-03-15: NOT_IN_DATA has its rows by the month
      2026-Q2: CHECKED and none for 2026-05

- name: one sale a month, on any day
  sql: |
    CREATE TABLE budget (starts DATE, amount INTEGER);
    INSERT INTO budget VALUES ('2026-01-03', 1), ('2026-02-11', 20), ('2026-03-25', 300), ('2026-04-17', 4000)
  controls:
    - sql: *planned
      2026-02-01..2026-02-15: VERIFIED 20

- name: months are written as 2026-03
  sql: |
    CREATE TABLE budget (starts TEXT, amount INTEGER);
    INSERT INTO budget VALUES ('2026-01', 1), ('2026-02', 20), ('2026-03', 300)
  tables: {budget: {time: starts}}
  controls:
    - sql: *planned
      signed: true
      2026-02: CHECKED puts some rows in another period
    - sql: SELECT SUM(amount) FROM budget WHERE starts >= substr(:start, 1, 7) AND starts < substr(:end, 1, 7)
      2026-Q1 by month: VERIFIED 2026-01 1; 2026-02 20; 2026-03 300

- name: snapshots
  everywhere: true
  sql: |
    CREATE TABLE mrr (taken DATE, plan VARCHAR, amount INTEGER);
    INSERT INTO mrr VALUES ('2026-01-31', 'Pro', 100), ('2026-02-28', 'Pro', 110), ('2026-02-28', 'Basic', 5), ('2026-04-30', 'Pro', 130)
  tables: {mrr: {time: taken}}
  dimensions: {plan: {column: mrr.plan}}
  controls:
    - sql: SELECT SUM(amount) FROM mrr WHERE taken = (SELECT MAX(taken) FROM mrr WHERE taken < :end)
      with: {kind: balance}
      trino: true
      2026-02 by plan: VERIFIED Pro 110; Basic 5
      2026-04 where plan=Basic: VERIFIED 0
      2026: VERIFIED 130
      2026-02-15: NOT_IN_DATA Ask for the end of a month
      2026-Q1: CHECKED up to 2026-03-31 is that of 2026-02-28
      2026-04..2026-12 by month: VERIFIED 2026-04 130
    - sql: SELECT SUM(amount) FROM mrr WHERE taken >= :start AND taken < :end
      with: {kind: balance}
      signed: true
      2026-02: VERIFIED 115
      2026-01..2026-02: CHECKED adds up the balances of several dates

- name: a balance needs the snapshot of its day
  sql: |
    CREATE TABLE stock (taken DATE, amount INTEGER);
    INSERT INTO stock VALUES ('2026-01-29', 7), ('2026-01-30', 8), ('2026-02-02', 9), ('2026-02-10', 10)
  controls:
    - sql: &counted SELECT COALESCE(SUM(amount), 0) FROM stock WHERE taken = date(:end, '-1 day')
      with: {kind: balance}
      2026-01: NOT_IN_DATA no snapshot of total for 31 January 2026
      2026: VERIFIED 10
    - sql: SELECT amount FROM stock WHERE taken = date(:end, '-1 day')
      with: {kind: balance}
      tables: {stock: {time: taken}}
      2026-01: NOT_IN_DATA no snapshot
      2026-01-30: VERIFIED 8

- name: people leave after the last one was hired
  sql: |
    CREATE TABLE staff (hired DATE, left_on DATE);
    INSERT INTO staff VALUES ('2026-01-05', '2026-03-20'), ('2026-03-02', NULL)
  tables: {staff: {time: hired}}
  controls:
    - sql: SELECT COUNT(*) FROM staff WHERE hired < :end AND (left_on IS NULL OR left_on >= :end)
      with: {kind: balance}
      2026-03: VERIFIED 1

- name: a list of staff with no declared time
  sql: |
    CREATE TABLE staff (hired DATE, left_on DATE);
    INSERT INTO staff VALUES ('2026-01-05', '2026-03-20'), ('2026-03-02', NULL)
  controls:
    - sql: SELECT COUNT(*) FROM staff WHERE hired < :end AND (left_on IS NULL OR left_on >= :end)
      with: {kind: balance}
      2026-06: VERIFIED 1
      2099-06: NOT_IN_DATA no figure for 30 June 2099 yet
      2026..2099 by year: NOT_IN_DATA no figure for 31 December 2099 yet

- name: moments in UTC, and books in New York
  calendar: {timezone: America/New_York}
  sql: |
    CREATE TABLE sales (sold TEXT, amount INTEGER);
    INSERT INTO sales VALUES ('2026-01-01T12:00:00Z', 1), ('2026-02-01T02:00:00Z', 20), ('2026-02-28T22:00:00Z', 300), ('2026-04-30T12:00:00Z', 4000)
  tables: {sales: {time: sold}}
  controls:
    - sql: &sold SELECT SUM(amount) FROM sales WHERE sold >= :start AND sold < :end
      signed: true
      2026-01: CHECKED (sales.sold 2026-02-01T02:00:00Z)
      2026-Q1 by month: CHECKED in the registry's time zone
      2026-Q1: VERIFIED 321
    - sql: &shifted SELECT SUM(amount) FROM sales WHERE datetime(sold, '-5 hours') >= :start AND datetime(sold, '-5 hours') < :end
      2026-Q1 by month: VERIFIED 2026-01 21; 2026-02 300

- name: a control moves times that have no zone
  calendar: {timezone: America/Bogota}
  sql: |
    CREATE TABLE sales (sold TEXT, amount INTEGER);
    INSERT INTO sales VALUES ('2026-01-01 02:00:00', 10), ('2026-01-15 15:00:00', 100), ('2026-02-01 02:30:00', 200)
  tables: {sales: {time: sold}}
  controls:
    - sql: *shifted
      signed: true
      2025-12..2026-01 by month: VERIFIED 2025-12 10; 2026-01 300
      2025-12: VERIFIED 10
      2026-02: NOT_IN_DATA holds nothing for

- name: dates that cannot be read
  sql: |
    CREATE TABLE sales (sold TEXT, amount INTEGER);
    INSERT INTO sales VALUES ('01/15/2026', 10), ('01/31/2026', 100)
  tables: {sales: {time: sold}}
  controls:
    - sql: *sold
      2026-01: NOT_IN_DATA no rows with a date that can be read

- name: a blank or a word among the dates
  sql: |
    CREATE TABLE sales (sold TEXT, amount INTEGER);
    INSERT INTO sales VALUES ('2026-01-15', 10), ('', 1), ('2026-02-10', 100), ('TBD', 1)
  tables: {sales: {time: sold}}
  controls:
    - sql: *sold
      2026-02: CHECKED no date in the form 2026-01-31 for 2 rows of sales (rowid 2, sold blank; rowid 4, sold TBD)
      2026-03: NOT_IN_DATA The data covers 15 January to 10 February 2026

- name: a year and a month in two columns, and a month that was never loaded
  sql: |
    CREATE TABLE budget (year INTEGER, month INTEGER, amount INTEGER);
    INSERT INTO budget VALUES (2026, 1, 1), (2026, 2, 20), (2026, 3, 300), (2026, 4, 4000), (2026, 6, 60000)
  controls:
    - sql: SELECT SUM(amount) FROM budget WHERE printf('%d-%02d-01', year, month) >= :start AND printf('%d-%02d-01', year, month) < :end
      2026-Q1: VERIFIED 321
      2026-03-01..2026-03-15: NOT_IN_DATA has its rows by the month
      2026-05: NOT_IN_DATA has no rows for
      2026-Q2: CHECKED and none for 2026-05

- name: a ledger's last posting is a few days before the close
  sql: |
    CREATE TABLE gl (posted DATE, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-05', 100), ('2026-03-26', 20)
  tables: {gl: {time: posted}}
  controls:
    - sql: SELECT SUM(amount) FROM gl WHERE posted < :end
      with: {kind: balance}
      2026-03-31: VERIFIED 120
      2026-04-01: NOT_IN_DATA holds nothing for 1 April 2026
    - sql: SELECT SUM(amount) FROM gl WHERE posted < :end
      with: {kind: balance}
      tables: {gl: {}}
      2026-03-31: VERIFIED 120
      2026-05: NOT_IN_DATA holds nothing for

- name: a control's own bounds take a day too many, or a month
  everywhere: true
  sql: |
    CREATE TABLE gl (posted DATE, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 100), ('2026-01-31', 30), ('2026-02-01', 7), ('2026-02-28', 900), ('2026-03-31', 5)
  tables: {gl: {time: posted}}
  controls:
    - sql: SELECT SUM(amount) FROM gl WHERE posted <= :end
      with: {kind: balance}
      2026-01: CHECKED takes rows from outside the period, or leaves out some of its own (gl.posted 2026-02-01)
      2026-02: VERIFIED 1037
    - sql: SELECT SUM(amount) FROM gl WHERE :start < posted AND :end > posted
      signed: true
      2026-02: CHECKED (gl.posted 2026-02-01)
      2026-03: VERIFIED 5
    - sql: |
        SELECT SUM(amount) FROM gl WHERE substr(CAST(posted AS VARCHAR), 1, 7) >= substr(CAST(:start AS VARCHAR), 1, 7)
          AND substr(CAST(posted AS VARCHAR), 1, 7) < substr(CAST(:end AS VARCHAR), 1, 7)
      signed: true
      2026-01-01..2026-02-15: CHECKED (gl.posted 2026-02-01)
      2026-01..2026-02: VERIFIED 1037

- name: a list of periods runs on past the facts
  everywhere: true
  sql: |
    CREATE TABLE days (id INTEGER, dated DATE);
    INSERT INTO days VALUES (1, '2026-01-01'), (2, '2026-01-02'), (3, '2026-02-01'), (4, '2026-02-02'), (5, '2026-03-01'), (6, '2026-03-31');
    CREATE TABLE plans (dated_id INTEGER, amount INTEGER);
    INSERT INTO plans VALUES (1, 10), (3, 200), (3, 5)
  tables: {plans: {references: {dated_id: days.id}}, days: {key: id}}
  controls:
    - sql: SELECT SUM(amount) FROM plans JOIN days ON id = dated_id WHERE dated >= :start AND dated < :end
      2026-02: VERIFIED 205
      2026-02-01..2026-02-15: NOT_IN_DATA has its rows by the month
      2026-03: NOT_IN_DATA The data covers 1 January to 28 February 2026

- name: one table of a union has a row a month
  sql: |
    CREATE TABLE sales (sold DATE, amount INTEGER);
    INSERT INTO sales VALUES ('2026-01-01', 1), ('2026-02-09', 500), ('2026-03-31', 1);
    CREATE TABLE wages (starts DATE, amount INTEGER);
    INSERT INTO wages VALUES ('2026-01-01', 100), ('2026-02-01', 100), ('2026-03-01', 100)
  controls:
    - sql: SELECT SUM(amount) FROM (SELECT sold, amount FROM sales UNION ALL SELECT starts, -amount FROM wages) WHERE sold >= :start AND sold < :end
      2026-02: VERIFIED 400
      2026-02-01..2026-02-15: NOT_IN_DATA The table wages has its rows by the month

- name: a year and a month make one number
  sql: |
    CREATE TABLE budget (year INTEGER, month INTEGER, amount INTEGER);
    INSERT INTO budget VALUES (2026, 1, 1), (2026, 2, 20), (2026, 3, 300)
  controls:
    - sql: SELECT SUM(amount) FROM budget WHERE year * 100 + month >= 0 + strftime('%Y%m', :start) AND year * 100 + month < 0 + strftime('%Y%m', :end)
      2026-02: VERIFIED 20
      2026-01-10..2026-02-15: NOT_IN_DATA has its rows by the month

- name: snapshots are added up, or taken from the day after
  sql: |
    CREATE TABLE plans (as_of DATE, mrr INTEGER, new_mrr INTEGER);
    INSERT INTO plans VALUES ('2026-01-31', 100, 100), ('2026-02-01', 110, 10), ('2026-02-28', 130, 20)
  tables: {plans: {time: as_of}}
  controls:
    - sql: SELECT SUM(mrr) FROM plans WHERE as_of >= :start AND as_of < :end
      2026-01: VERIFIED 100
      2026-02: CHECKED adds up the balances of several dates
    - sql: SELECT SUM(mrr) FROM plans WHERE as_of < :end
      with: {kind: balance}
      2026-02: CHECKED adds up the balances of several dates
    - sql: SELECT SUM(new_mrr) FROM plans WHERE as_of < :end
      with: {kind: balance}
      2026-02: VERIFIED 130
    - sql: SELECT SUM(mrr) FROM plans WHERE as_of = (SELECT MAX(as_of) FROM plans WHERE as_of <= :end)
      with: {kind: balance}
      2026-01: CHECKED takes the snapshot of 2026-02-01 for 2026-01-31
      2026-02: VERIFIED 130

- name: a row for each period of a calendar of weeks
  calendar: {fiscal_year_starts: February, fiscal_year_named_by: start, week_starts: sunday, weeks: 4-4-5}
  sql: |
    CREATE TABLE budget (starts DATE, amount INTEGER);
    INSERT INTO budget VALUES ('2026-02-01', 1), ('2026-03-01', 2), ('2026-03-29', 4), ('2026-05-03', 8), ('2026-05-31', 16), ('2026-06-28', 32);
    CREATE TABLE gapped AS SELECT * FROM budget WHERE amount <> 16;
    CREATE TABLE monthly (starts DATE, amount INTEGER);
    INSERT INTO monthly VALUES ('2026-02-01', 1), ('2026-03-01', 2), ('2026-04-01', 4), ('2026-05-01', 8), ('2026-06-01', 16)
  tables: {budget: {time: starts, time_grain: month}, gapped: {time: starts, time_grain: month}, monthly: {time: starts, time_grain: month}}
  controls:
    - sql: &fiscal SELECT SUM(amount) FROM budget WHERE starts >= :start AND starts < :end
      2026-02-01..2026-05-02: VERIFIED 7
      2026-05-03..2026-08-01: VERIFIED 56
      2026-06-28..2026-08-01: VERIFIED 32
      2026-03: NOT_IN_DATA Ask for whole months
    - sql: *fiscal
      tables: {budget: {time: starts}}
      2026-05-03..2026-08-01: VERIFIED 56
      2026-03: NOT_IN_DATA Ask for whole months
    - sql: SELECT SUM(amount) FROM gapped WHERE starts >= :start AND starts < :end
      2026-05-03..2026-08-01: CHECKED none for 2026-06
    - sql: SELECT SUM(amount) FROM monthly WHERE starts >= :start AND starts < :end
      2026-03: VERIFIED 2
      2026-02-01..2026-05-02: NOT_IN_DATA Ask for whole calendar months
