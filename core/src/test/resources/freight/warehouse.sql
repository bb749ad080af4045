-- A made-up freight forwarder's books, October 2025 to June 2026. Debits are positive and credits negative.
CREATE TABLE gl_account (acct INTEGER PRIMARY KEY, title TEXT NOT NULL, class TEXT NOT NULL);
CREATE TABLE depot (depot_id INTEGER PRIMARY KEY, depot_name TEXT NOT NULL);
CREATE TABLE shipper_history (
  row_id INTEGER PRIMARY KEY, shipper_id INTEGER NOT NULL, shipper_name TEXT NOT NULL, band TEXT NOT NULL,
  credit_limit REAL NOT NULL, effective_from TEXT NOT NULL, effective_to TEXT);
CREATE TABLE entry (
  entry_id INTEGER PRIMARY KEY, entry_date TEXT NOT NULL, stage TEXT NOT NULL, removed_at TEXT,
  currency_code TEXT NOT NULL, shipper_id INTEGER, channel TEXT, due_date TEXT NOT NULL);
CREATE TABLE entry_line (
  entry_id INTEGER NOT NULL REFERENCES entry, line_no INTEGER NOT NULL, acct INTEGER NOT NULL REFERENCES gl_account,
  depot_id INTEGER REFERENCES depot, amount REAL NOT NULL, tax_in REAL, tax_out REAL, PRIMARY KEY (entry_id, line_no));
CREATE TABLE fx_daily (
  currency_code TEXT NOT NULL, rate_date TEXT NOT NULL, per_eur REAL NOT NULL, PRIMARY KEY (currency_code, rate_date));
CREATE TABLE wallet (wallet_id INTEGER PRIMARY KEY, wallet_name TEXT NOT NULL);
CREATE TABLE wallet_balance (
  wallet_id INTEGER NOT NULL REFERENCES wallet, as_of TEXT NOT NULL, balance_eur REAL NOT NULL,
  overdraft_eur REAL NOT NULL, fees_eur REAL NOT NULL, PRIMARY KEY (wallet_id, as_of));

INSERT INTO gl_account VALUES (1200, 'Trade debtors', 'asset'), (2100, 'Trade creditors', 'liability'),
  (4000, 'Sea freight', 'income'), (4100, 'Air freight', 'income'), (5000, 'Fuel', 'expense'), (5100, 'Tolls', 'expense');
INSERT INTO depot VALUES (1, 'Antwerp'), (2, 'Gdansk'), (3, 'Porto');
INSERT INTO wallet VALUES (1, 'Operating'), (2, 'Payroll'), (3, 'Escrow');
INSERT INTO shipper_history VALUES
  (1, 1, 'Alder', 'bronze', 10000, '2025-01-01', '2026-02-15'), (2, 1, 'Alder', 'gold', 30000, '2026-02-15', NULL),
  (3, 2, 'Birch', 'gold', 25000, '2025-01-01', '2026-05-11'), (4, 2, 'Birch', 'silver', 15000, '2026-05-11', NULL),
  (5, 3, 'Cedar', 'silver', 12000, '2025-01-01', NULL), (6, 4, 'Damson', 'gold', 40000, '2025-01-01', NULL),
  (7, 5, 'Elm', 'bronze', 5000, '2025-01-01', '2025-12-01'), (8, 5, 'Elm', 'silver', 9000, '2025-12-01', '2026-04-20'),
  (9, 5, 'Elm', 'gold', 20000, '2026-04-20', NULL), (10, 6, 'Fir', 'bronze', 4000, '2025-01-01', NULL),
  (11, 7, 'Gorse', 'bronze', 3000, '2025-01-01', '2026-01-10'), (12, 7, 'Gorse', 'silver', 6000, '2026-01-10', NULL),
  (13, 8, 'Hazel', 'bronze', 2000, '2025-01-01', NULL);

WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 272),
  base(code, rate, step) AS (VALUES ('EUR', 1.0, 0), ('USD', 1.08, 0.001), ('PLN', 4.3, 0.004))
INSERT INTO fx_daily SELECT code, date('2025-10-01', i || ' days'), round(rate + step * (i * 7 % 41), 4) FROM n, base;

-- Two entries a day: the even ones are sales, and the odd ones costs. Nothing in June is a draft or removed.
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 545),
  dated AS (SELECT i, date('2025-10-01', (i / 2) || ' days') AS day FROM n)
INSERT INTO entry SELECT i + 1, day,
  CASE WHEN day >= '2026-06-01' THEN 'final' WHEN i % 11 = 3 THEN 'draft' WHEN i % 29 = 5 THEN 'rejected' ELSE 'final' END,
  CASE WHEN i % 13 = 4 AND day < '2026-06-01' THEN date(day, '1 day') || ' 09:30:00' END,
  CASE i % 3 WHEN 0 THEN 'EUR' WHEN 1 THEN 'USD' ELSE 'PLN' END,
  CASE WHEN i % 2 = 1 THEN NULL WHEN day < '2026-04-01' THEN 1 + i / 2 % 7 ELSE 1 + i / 2 % 5 END,
  CASE i % 7 WHEN 0 THEN 'portal' WHEN 1 THEN 'broker' WHEN 2 THEN 'broker' WHEN 3 THEN 'phone' END,
  date(day, (14 + i % 4 * 10) || ' days')
FROM dated;

-- Some sales before April are credit notes.
INSERT INTO entry_line
SELECT entry_id, 1, CASE entry_id % 4 WHEN 1 THEN 4000 WHEN 3 THEN 4100 WHEN 0 THEN 5000 ELSE 5100 END,
  nullif(entry_id % 5 % 4, 0),
  (200 + entry_id * 137 % 1900 + entry_id % 4 * 0.25)
    * CASE WHEN entry_id % 2 = 0 OR entry_id % 17 = 0 AND entry_date < '2026-04-01' THEN 1 ELSE -1 END,
  CASE WHEN entry_id % 2 = 0 THEN 10 + entry_id % 31 END, CASE WHEN entry_id % 2 = 1 THEN 20 + entry_id % 43 END
FROM entry;
INSERT INTO entry_line
SELECT entry_id, 2, acct, 1 + entry_id % 3, round(amount / 4, 2), tax_in / 2, tax_out / 2 FROM entry_line WHERE entry_id % 5 < 2;
INSERT INTO entry_line
SELECT entry_id, 3, CASE entry_id % 2 WHEN 1 THEN 1200 ELSE 2100 END, NULL, -SUM(amount), NULL, NULL FROM entry_line GROUP BY entry_id;

WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 272)
INSERT INTO wallet_balance
SELECT wallet_id, date('2025-10-01', i || ' days'), 20000 * wallet_id + (i * 311 + wallet_id * 97) % 9000,
  (i * 53 + wallet_id * 211) % 1500, 1 + (i + wallet_id) % 6
FROM n, wallet;
