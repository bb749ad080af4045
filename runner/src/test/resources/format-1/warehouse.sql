CREATE TABLE shops (shop_id INTEGER PRIMARY KEY, town TEXT, manager_email TEXT);
CREATE TABLE days (day TEXT PRIMARY KEY);
CREATE TABLE lines (line_id INTEGER PRIMARY KEY, sale_id INTEGER, shop_id INTEGER, sold_on TEXT, status TEXT, currency TEXT, units INTEGER, amount REAL, fee REAL);
CREATE TABLE stock (shop_id INTEGER, counted_on TEXT, units INTEGER);
CREATE VIEW paid_lines AS SELECT * FROM lines WHERE status = 'paid';
INSERT INTO shops VALUES (1, 'Leeds', 'leeds@example.com'), (2, 'York', 'york@example.com');
INSERT INTO days WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 180) SELECT date('2026-01-01', i || ' days') FROM n;
INSERT INTO lines WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 723) SELECT i, i / 2, 1 + i / 2 % 2, date('2026-01-01', (i / 4) || ' days'), iif(i / 2 % 7 = 0, 'void', 'paid'), 'GBP', 1 + i % 3, 10 + i % 11 * 2.5, 3 FROM n;
INSERT INTO stock SELECT shop_id, day, 100 * shop_id + strftime('%j', day) FROM shops, days;
