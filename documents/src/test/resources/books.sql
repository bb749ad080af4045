CREATE TABLE accounts (account_id INTEGER PRIMARY KEY, name TEXT, type TEXT, parent_id INTEGER REFERENCES accounts (account_id));
INSERT INTO accounts VALUES (1, 'Subscriptions', 'revenue', NULL), (2, 'Services', 'revenue', NULL), (3, 'Hosting', 'direct', NULL),
  (4, 'People', 'opex', NULL), (5, 'Salaries', 'opex', 4), (6, 'Benefits', 'opex', 4), (7, 'Travel', 'opex', NULL);
CREATE TABLE entities (name TEXT PRIMARY KEY);
INSERT INTO entities VALUES ('Americas'), ('UK'), ('Germany');
CREATE TABLE lines (day TEXT, entity TEXT REFERENCES entities (name), department TEXT, account_id INTEGER REFERENCES accounts (account_id), amount REAL);
WITH RECURSIVE months (m) AS (SELECT 0 UNION ALL SELECT m + 1 FROM months WHERE m < 17),
  sizes (entity, size) AS (VALUES ('Americas', 5), ('UK', 3), ('Germany', 1.3)),
  rates (account_id, department, base, step) AS (VALUES (1, 'Sales', 100000, 7130), (2, 'Support', 20000, 910), (3, 'Engineering', 14000, 370),
    (5, 'Engineering', 60000, 1270), (6, 'Support', 9000, 110), (7, 'Sales', 5000, -130)),
  days (shift) AS (VALUES ('+0 days'), ('+1 month'))
INSERT INTO lines
SELECT date('2025-01-01', '+' || m || ' months', shift, CASE shift WHEN '+1 month' THEN '-1 day' ELSE '+0 days' END),
  entity, department, account_id, size * (base + step * m + CASE entity WHEN 'UK' THEN 37 * m * m ELSE 0 END) / 2
FROM months, sizes, rates, days;
CREATE TABLE budget (month TEXT, entity TEXT REFERENCES entities (name), account_id INTEGER REFERENCES accounts (account_id), amount REAL);
INSERT INTO budget SELECT substr(day, 1, 8) || '01', entity, account_id, ROUND(SUM(amount) * CASE WHEN account_id < 3 THEN 0.96 WHEN account_id = 3 THEN 0.93 ELSE 1.03 END)
FROM lines GROUP BY 1, 2, 3;
CREATE TABLE staff (staff_id INTEGER PRIMARY KEY, hired_on TEXT);
WITH RECURSIVE people (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM people WHERE n < 141)
INSERT INTO staff SELECT n, date('2023-01-01', '+' || (9 * n) || ' days') FROM people;
