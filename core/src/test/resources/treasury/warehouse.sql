-- A made-up ledger with signed amounts, rates on working days, daily balances and versions with an inclusive end.
CREATE TABLE companies (company_id INTEGER PRIMARY KEY, name TEXT NOT NULL, ccy TEXT NOT NULL);
INSERT INTO companies VALUES (1, 'Alder Inc', 'USD'), (2, 'Birke GmbH', 'EUR'), (3, 'Cedar Ltd', 'GBP');
CREATE TABLE gl_accounts (code INTEGER PRIMARY KEY, title TEXT NOT NULL, class TEXT NOT NULL);
INSERT INTO gl_accounts VALUES (100, 'Bank', 'asset'), (400, 'Fees', 'income'), (600, 'Rent', 'expense'),
  (610, 'Holiday pay', 'expense'), (620, 'Growth marketing', 'expense');
CREATE TABLE cost_centres (centre_id INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO cost_centres VALUES (1, 'Sales'), (2, 'Support'), (3, 'Research');
CREATE TEMP TABLE n AS WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 545) SELECT i, date('2025-01-01', i || ' days') AS day FROM n;

CREATE TABLE quotes (ccy TEXT, quoted_on TEXT, mid REAL NOT NULL, PRIMARY KEY (ccy, quoted_on));
INSERT INTO quotes SELECT ccy, day, CASE ccy WHEN 'USD' THEN 1 WHEN 'EUR' THEN 1.05 + i / 5000.0 ELSE 1.31 - i / 9000.0 END
FROM n, companies WHERE strftime('%w', day) NOT IN ('0', '6');
CREATE TABLE monthly_quotes (id INTEGER PRIMARY KEY, ccy TEXT, period TEXT, value REAL);
INSERT INTO monthly_quotes (ccy, period, value) SELECT ccy, substr(quoted_on, 1, 7) || '-01', AVG(mid) FROM quotes GROUP BY 1, 2;

CREATE TABLE suppliers (supplier_key INTEGER PRIMARY KEY, supplier_no INTEGER NOT NULL, name TEXT NOT NULL, tier TEXT NOT NULL,
  credit_limit REAL NOT NULL, first_day TEXT NOT NULL, last_day TEXT);
INSERT INTO suppliers SELECT i, i, 'Supplier ' || i, iif(i % 2, 'standard', 'preferred'), 1000.5 * i, '2024-01-01', iif(i <= 4, '2026-03-15', NULL) FROM n WHERE i BETWEEN 1 AND 9;
INSERT INTO suppliers SELECT 100 + i, i, 'Supplier ' || i, 'strategic', 2000.5 * i, '2026-03-16', NULL FROM n WHERE i BETWEEN 1 AND 4;

CREATE TABLE vouchers (voucher_id INTEGER PRIMARY KEY, company_id INTEGER NOT NULL REFERENCES companies, booked_on TEXT NOT NULL,
  state TEXT NOT NULL, is_reversed INTEGER NOT NULL, ccy TEXT NOT NULL, supplier_no INTEGER, project TEXT, due_on TEXT, vat_rate REAL, booked_fx REAL);
INSERT INTO vouchers SELECT 2 * i + k, company_id, day, iif(i % 11 = 3, 'parked', 'booked'), i % 13 = 5, ccy, 1 + (i + k) % 7,
  CASE i % 5 WHEN 0 THEN 'Apollo' WHEN 1 THEN 'Borealis' END, date(day, (14 + i % 30) || ' days'), 0.05 * (i % 5), iif(ccy = 'USD', 1, 1.1 + i / 4000.0)
FROM n, (SELECT 1 AS k UNION ALL SELECT 2) JOIN companies ON company_id = 1 + (i + k) % 3;
CREATE TABLE postings (voucher_id INTEGER NOT NULL REFERENCES vouchers, line_no INTEGER NOT NULL, code INTEGER NOT NULL REFERENCES gl_accounts,
  centre_id INTEGER REFERENCES cost_centres, amount REAL NOT NULL, dr REAL, cr REAL, PRIMARY KEY (voucher_id, line_no));
INSERT INTO postings SELECT voucher_id, 1, CASE voucher_id % 4 WHEN 0 THEN 400 WHEN 1 THEN 600 WHEN 2 THEN 610 ELSE 620 END, nullif(voucher_id % 7 % 4, 0),
  iif(voucher_id % 4 = 0, -1, 1) * (100.25 + voucher_id % 17 * 10), NULL, NULL FROM vouchers;
INSERT INTO postings SELECT voucher_id, 2, 100, NULL, -amount, NULL, NULL FROM postings;
UPDATE postings SET dr = iif(amount > 0, amount, NULL), cr = iif(amount < 0, -amount, NULL);

CREATE TABLE bank_days (bank TEXT, day TEXT, closing REAL NOT NULL, inflow REAL NOT NULL, PRIMARY KEY (bank, day));
INSERT INTO bank_days SELECT bank, day, base + i * 3.5, i % 9 + 0.5 FROM n, (SELECT 'North' AS bank, 1000 AS base UNION ALL SELECT 'South', 1000 UNION ALL SELECT 'West', 70)
WHERE bank <> 'West' OR i % 7 = 2;
CREATE TABLE licences (month_end TEXT, team TEXT, seats INTEGER NOT NULL);
INSERT INTO licences SELECT day, name, 10 * centre_id + i / 30 FROM n, cost_centres WHERE strftime('%d', day, '1 day') = '01';
CREATE TABLE plan (month TEXT NOT NULL, code INTEGER NOT NULL REFERENCES gl_accounts, usd REAL NOT NULL);
INSERT INTO plan SELECT day, code, 2500.5 FROM n, gl_accounts WHERE day LIKE '%-01' AND class = 'expense';
