-- The billing warehouse of a made-up firm that services laboratory instruments, July 2024 to June 2026.
-- Every value follows from a row number, so each run gives the same data.
-- Three references are left to registry.yaml: accounts to countries, payments to invoices, payments to days.
BEGIN;

CREATE TABLE territories (
  territory_id INTEGER PRIMARY KEY,
  territory_name TEXT NOT NULL UNIQUE
);
CREATE TABLE countries (
  country_code TEXT PRIMARY KEY,
  country_name TEXT NOT NULL UNIQUE,
  territory_id INTEGER NOT NULL REFERENCES territories (territory_id)
);
CREATE TABLE accounts (
  account_id INTEGER PRIMARY KEY,
  account_name TEXT NOT NULL UNIQUE,
  country_code TEXT NOT NULL,
  segment TEXT NOT NULL,
  credit_limit DECIMAL(12,2) NOT NULL,
  opened_on DATE NOT NULL
);
CREATE TABLE tags (
  tag_id INTEGER PRIMARY KEY,
  tag_name TEXT NOT NULL UNIQUE
);
CREATE TABLE account_tags (
  account_id INTEGER NOT NULL REFERENCES accounts (account_id),
  tag_id INTEGER NOT NULL REFERENCES tags (tag_id),
  PRIMARY KEY (account_id, tag_id)
);
CREATE TABLE "Service Catalog" (
  "Service Code" TEXT PRIMARY KEY,
  "Service Name" TEXT NOT NULL UNIQUE,
  "Service Family" TEXT NOT NULL,
  "Hourly Rate" DECIMAL(12,2) NOT NULL
);
CREATE TABLE calendar_days (
  day DATE PRIMARY KEY,
  year INTEGER NOT NULL,
  quarter INTEGER NOT NULL,
  month INTEGER NOT NULL,
  year_month TEXT NOT NULL,
  is_weekend INTEGER NOT NULL
);
CREATE TABLE invoices (
  invoice_id INTEGER PRIMARY KEY,
  account_id INTEGER NOT NULL REFERENCES accounts (account_id),
  issued_at TIMESTAMP NOT NULL,
  due_on DATE NOT NULL,
  status TEXT NOT NULL,
  freight DECIMAL(12,2) NOT NULL,
  "PO Number" TEXT
);
CREATE TABLE invoice_items (
  invoice_id INTEGER NOT NULL REFERENCES invoices (invoice_id),
  line_no INTEGER NOT NULL,
  service_code TEXT NOT NULL REFERENCES "Service Catalog" ("Service Code"),
  hours INTEGER NOT NULL,
  amount DECIMAL(12,2) NOT NULL,
  discount DECIMAL(12,2) NOT NULL,
  callout_fee DECIMAL(12,2) NOT NULL, -- one fee for the invoice, copied to all its items
  PRIMARY KEY (invoice_id, line_no)
);
CREATE TABLE payments (
  payment_id INTEGER PRIMARY KEY,
  invoice_id INTEGER NOT NULL,
  received_on DATE NOT NULL,
  method TEXT NOT NULL,
  amount DECIMAL(12,2) NOT NULL
);
CREATE INDEX invoices_issued ON invoices (issued_at);
CREATE INDEX invoices_account ON invoices (account_id);
CREATE INDEX payments_invoice ON payments (invoice_id);

-- Items beside their headers, whatever the status.
CREATE VIEW item_detail AS
SELECT it.invoice_id, it.line_no, i.account_id, i.issued_at, i.status, it.service_code, it.hours, it.amount,
       it.discount, it.amount - it.discount AS net_amount, it.callout_fee, i.freight
FROM invoice_items it JOIN invoices i ON i.invoice_id = it.invoice_id;

-- Only the headers that count. The registry does not describe this view.
CREATE VIEW "Booked Invoices" AS
SELECT invoice_id, account_id, issued_at, due_on, freight FROM invoices WHERE status IN ('Posted', 'Settled');

INSERT INTO territories VALUES (1, 'Alpine'), (2, 'Baltics'), (3, 'Benelux'), (4, 'Iberia');
INSERT INTO countries VALUES
  ('AT', 'Austria', 1), ('SI', 'Slovenia', 1), ('EE', 'Estonia', 2), ('LV', 'Latvia', 2), ('LT', 'Lithuania', 2),
  ('BE', 'Belgium', 3), ('NL', 'Netherlands', 3), ('LU', 'Luxembourg', 3), ('ES', 'Spain', 4), ('PT', 'Portugal', 4);
INSERT INTO tags VALUES (1, 'Priority'), (2, 'Framework'), (3, 'Autopay'), (4, 'Tender'), (5, 'Onsite');

WITH RECURSIVE seq(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM seq WHERE n < 90)
INSERT INTO accounts
SELECT n, printf('Account %03d', n), substr('ATSIEELVLTBENLLUESPT', 1 + 2 * (n * 7 % 10), 2),
       CASE (n * n * 31 + n * 17) % 101 % 4
         WHEN 0 THEN 'Hospital' WHEN 1 THEN 'University' WHEN 2 THEN 'Industrial' ELSE 'Government' END,
       5000 * (1 + n * 5 % 7), date('2021-01-04', '+' || (n * 137 % 1200) || ' days')
FROM seq;

INSERT INTO account_tags
SELECT account_id, tag_id FROM accounts CROSS JOIN tags
WHERE (account_id * 53 + tag_id * 29) * (account_id + tag_id * 11) % 97 < 38;

WITH RECURSIVE seq(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM seq WHERE n < 24)
INSERT INTO "Service Catalog"
SELECT printf('S%02d', n), printf('Service %02d', n),
       CASE n % 4 WHEN 0 THEN 'Calibration' WHEN 1 THEN 'Repair' WHEN 2 THEN 'Inspection' ELSE 'Training' END,
       60 + (n * 37 % 19) * 7.5
FROM seq;

-- The calendar runs half a year past the facts at each end.
WITH RECURSIVE seq(d) AS (SELECT '2024-01-01' UNION ALL SELECT date(d, '+1 day') FROM seq WHERE d < '2026-12-31')
INSERT INTO calendar_days
SELECT d, 0 + substr(d, 1, 4), (substr(d, 6, 2) + 2) / 3, 0 + substr(d, 6, 2), substr(d, 1, 7),
       strftime('%w', d) IN ('0', '6')
FROM seq;

-- Two invoices a day, one before noon and one after. The last six accounts are never invoiced.
WITH RECURSIVE seq(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM seq WHERE n < 1460),
mixed AS (
  SELECT n, date('2024-07-01', '+' || ((n - 1) / 2) || ' days') AS d,
         (n * 7919 + 13) * (n * 613 + 7) % 10007 AS a, (n * 3571 + 5) * (n * 887 + 3) % 10009 AS b
  FROM seq
)
INSERT INTO invoices
SELECT n, 1 + a % 84, datetime(d, '+' || (1 + (n - 1) % 2 * 43200 + (a * 31 + b) % 43000) || ' seconds'),
       date(d, '+' || (15 * (1 + a / 84 % 3)) || ' days'),
       CASE WHEN b % 100 < 52 THEN 'Settled' WHEN b % 100 < 77 THEN 'Posted' WHEN b % 100 < 85 THEN 'Draft'
            WHEN b % 100 < 93 THEN 'VOID' ELSE 'Disputed' END,
       12.25 * (b / 100 % 5), CASE WHEN (a + b) % 4 > 0 THEN printf('PO-%05d', 20000 + n * 7) END
FROM mixed;

WITH RECURSIVE seq(k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM seq WHERE k < 4),
mixed AS (
  SELECT invoice_id AS n, k, (invoice_id * 4 + k) * ((invoice_id * 4 + k) * 2741 + 19) % 10037 AS h
  FROM invoices CROSS JOIN seq
  WHERE k <= 0 + substr('1112223344', 1 + invoice_id * (invoice_id * 1543 + 11) % 10039 % 10, 1)
)
INSERT INTO invoice_items
SELECT n, k, "Service Code", 1 + h / 24 % 9, (1 + h / 24 % 9) * "Hourly Rate",
       CASE WHEN h % 7 < 2 THEN (1 + h / 24 % 9) * "Hourly Rate" / 10.0 ELSE 0 END,
       22.5 * (n * (n * 67 + 1) % 211 % 4)
FROM mixed JOIN "Service Catalog" ON "Service Code" = printf('S%02d', 1 + h % 24);

-- A settled invoice is paid whole or in halves; a third of the posted ones have had one half. No other is paid.
-- A payment that would fall after the data's end is dated on its last day.
WITH totals AS (
  SELECT invoice_id AS n, issued_at, status, SUM(net_amount) + MAX(callout_fee) + MAX(freight) AS total,
         invoice_id * (invoice_id * 431 + 9) % 1009 AS h
  FROM item_detail GROUP BY invoice_id, issued_at, status
),
parts AS (
  SELECT n, 1 AS k, date(issued_at, '+' || (h % 20 * (n > 6)) || ' days') AS d, h,
         CASE WHEN status = 'Settled' AND h % 3 > 0 THEN total ELSE ROUND(total / 2.0, 2) END AS paid
  FROM totals WHERE status = 'Settled' OR (status = 'Posted' AND h % 3 = 0)
  UNION ALL
  SELECT n, 2, date(issued_at, '+' || (21 + h % 25) || ' days'), h, total - ROUND(total / 2.0, 2)
  FROM totals WHERE status = 'Settled' AND h % 3 = 0
)
INSERT INTO payments
SELECT ROW_NUMBER() OVER (ORDER BY d, n, k), n, MIN(d, '2026-06-30'),
       CASE (h / 3 + k) % 5 WHEN 0 THEN 'Cheque' WHEN 1 THEN 'Card' WHEN 2 THEN 'Direct Debit' ELSE 'Wire' END,
       ROUND(paid, 2)
FROM parts;

COMMIT;
