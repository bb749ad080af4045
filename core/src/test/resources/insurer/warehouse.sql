-- An insurer: three levels of facts that each have a status and a date, a bridge, a history table and month-end balances.
CREATE TABLE branches (branch_id INTEGER PRIMARY KEY, branch_name TEXT, region TEXT);
CREATE TABLE brokers (
  broker_id INTEGER PRIMARY KEY, broker_name TEXT, branch_id INT REFERENCES branches, manager_id INT REFERENCES brokers
);
CREATE TABLE broker_rates (
  broker_id INT REFERENCES brokers, valid_from DATE, valid_to DATE, is_current INT, commission_rate REAL,
  PRIMARY KEY (broker_id, valid_from)
);
CREATE TABLE persons (person_id INTEGER PRIMARY KEY, full_name TEXT, birth_date DATE);
CREATE TABLE policies (
  policy_id INTEGER PRIMARY KEY, broker_id INT REFERENCES brokers, product TEXT, policy_status TEXT, written_on DATE,
  expires_on DATE, premium REAL, sum_insured INT
);
CREATE TABLE policy_holders (
  policy_id INT REFERENCES policies, person_id INT REFERENCES persons, role TEXT, PRIMARY KEY (policy_id, person_id)
);
CREATE TABLE claims (
  claim_id INTEGER PRIMARY KEY, policy_id INT REFERENCES policies, claim_status TEXT, cause TEXT, loss_date DATE,
  reported_at TEXT, closed_at TEXT, claimed_amount REAL
);
CREATE TABLE claim_payments (
  payment_id INTEGER PRIMARY KEY, claim_id INT REFERENCES claims, payment_status TEXT, paid_at TEXT, amount REAL
);
CREATE TABLE reserves (claim_id INT REFERENCES claims, as_of DATE, reserve REAL, PRIMARY KEY (claim_id, as_of));
CREATE TABLE targets (branch_id INT REFERENCES branches, month TEXT, target REAL, PRIMARY KEY (branch_id, month));
CREATE TABLE transfers (
  from_branch INT REFERENCES branches, to_branch INT REFERENCES branches, sent_on DATE, amount REAL
);
CREATE VIEW first_claims AS
SELECT * FROM (SELECT reported_at, ROW_NUMBER() OVER (PARTITION BY policy_id ORDER BY reported_at) AS nth FROM claims
               WHERE claim_status <> 'duplicate') WHERE nth = 1;

CREATE TEMP TABLE n AS WITH RECURSIVE up(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM up WHERE i < 1500) SELECT i FROM up;
INSERT INTO branches VALUES (1, 'Aberdeen', 'North'), (2, 'Bristol', 'South'), (3, 'Carlisle', 'North'), (4, 'Derby', 'Midlands');
INSERT INTO brokers SELECT i, 'Broker ' || (i % 17), i % 4 + 1, iif(i > 3, i % 3 + 1, NULL) FROM n WHERE i <= 20;
INSERT INTO broker_rates SELECT i, '2024-01-01', '2025-06-30', 0, 0.1 + i % 3 * 0.01 FROM n WHERE i <= 20;
INSERT INTO broker_rates SELECT i, '2025-07-01', NULL, 1, 0.12 + i % 4 * 0.01 FROM n WHERE i <= 20;
INSERT INTO persons SELECT i, 'Person ' || (i % 380), date('1950-01-01', '+' || (i * 41) || ' days') FROM n WHERE i <= 400;
INSERT INTO policies
SELECT i, iif(i % 23, i * 7 % 19 + 1, NULL), CASE i * i % 7 WHEN 1 THEN 'home' WHEN 2 THEN 'travel' ELSE 'motor' END,
  CASE i % 11 WHEN 0 THEN 'quoted' WHEN 1 THEN 'void' WHEN 2 THEN 'lapsed' WHEN 3 THEN 'lapsed' ELSE 'active' END,
  date('2024-07-01', '+' || (i * 729 / 1500) || ' days'), date('2025-07-01', '+' || (i * 729 / 1500) || ' days'),
  120 + i * 37 % 211 * 3.17, 5000 * (1 + i % 13)
FROM n;
INSERT INTO policy_holders SELECT i, i * 3 % 397 + 1, 'main' FROM n;
INSERT INTO policy_holders SELECT i, (i * 3 + 50) % 397 + 1, 'joint' FROM n WHERE i % 4 = 0;
INSERT INTO claims
SELECT i, p.policy_id, CASE i % 9 WHEN 0 THEN 'duplicate' WHEN 1 THEN 'denied' WHEN 2 THEN 'open' ELSE 'settled' END,
  CASE i % 5 WHEN 0 THEN 'theft' WHEN 1 THEN 'flood' WHEN 2 THEN NULL ELSE 'accident' END,
  date(written_on, '+' || (i % 40) || ' days'), datetime(written_on, '+' || (i % 40 * 24 + i % 170 + 5) || ' hours'),
  iif(i % 9 = 2, NULL, datetime(written_on, '+' || (50 + i % 9) || ' days')), 200 + i * 53 % 307 * 9.13
FROM n JOIN policies p ON p.policy_id = i * i % 1361 + 1 WHERE i <= 1200 AND policy_status IN ('active', 'lapsed');
INSERT INTO claim_payments
SELECT NULL, claim_id, CASE (claim_id + i) % 8 WHEN 0 THEN 'reversed' WHEN 1 THEN 'scheduled' ELSE 'cleared' END,
  datetime(reported_at, '+' || (i * 131) || ' hours'), round(claimed_amount / (2 + i), 2)
FROM claims JOIN n ON i <= 1 + claim_id % 4 WHERE claim_status IN ('open', 'settled');
INSERT INTO reserves
SELECT claim_id, date(reported_at, 'start of month', '+' || i || ' months', '-1 day'), round(claimed_amount / i, 2)
FROM claims JOIN n ON i <= 1 + claim_id % 3 WHERE claim_status IN ('open', 'settled') AND reported_at < '2026-04';
INSERT INTO targets
SELECT branch_id, strftime('%Y-%m', '2024-06-01', '+' || i || ' months'), 5000 + branch_id * 100 + i * 10
FROM branches, n WHERE i <= 24;
INSERT INTO transfers SELECT i % 4 + 1, i * i % 3 + 1, date('2025-01-01', '+' || (i * 4) || ' days'), i * 17 FROM n WHERE i <= 90;
