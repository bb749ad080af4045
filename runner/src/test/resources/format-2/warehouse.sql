CREATE TABLE accounts (account_id INTEGER PRIMARY KEY, name TEXT, parent_id INTEGER REFERENCES accounts);
INSERT INTO accounts VALUES (1, 'Income', NULL), (2, 'Sales', 1), (3, 'Rent', NULL);
CREATE TABLE rates (currency TEXT, month TEXT, to_usd REAL, PRIMARY KEY (currency, month));
INSERT INTO rates VALUES ('GBP', '2026-01', 1.25), ('GBP', '2026-02', 1.5);
CREATE TABLE raw_customers (customer_id INTEGER, segment TEXT, starts TEXT, ends TEXT);
INSERT INTO raw_customers VALUES (1, 'Small', '2025-01-01', '2026-01-31'), (1, 'Large', '2026-02-01', NULL);
CREATE VIEW customers AS SELECT customer_id, segment, starts, ends FROM raw_customers;
CREATE TABLE lines (
  line_id INTEGER PRIMARY KEY, posted_on TEXT, month TEXT, account_id INTEGER REFERENCES accounts, customer_id INTEGER,
  currency TEXT, debit REAL, credit REAL, deleted_at TEXT, net REAL AS (credit - debit));
INSERT INTO lines VALUES
  (1, '2026-01-01', '2026-01', 2, 1, 'GBP', 0, 800, NULL), (2, '2026-01-20', '2026-01', 3, 1, 'GBP', 200, 0, NULL),
  (3, '2026-02-10', '2026-02', 2, 1, 'GBP', 0, 1000, NULL), (4, '2026-02-28', '2026-02', 3, 1, 'GBP', 200, 0, NULL),
  (5, '2026-02-11', '2026-02', 2, 1, 'GBP', 0, 9000, '2026-02-12');
CREATE TABLE plan (month TEXT PRIMARY KEY, sales REAL, rent REAL, billed REAL, seats INTEGER);
INSERT INTO plan VALUES ('2026-01-01', 900, 250, 1000, 4), ('2026-02-01', 1600, 250, 1480, 5);
