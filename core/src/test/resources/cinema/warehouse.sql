-- A cinema chain: amounts in cents, columns that can be NULL, a flag for a status, and tables that start on other days.
CREATE TABLE cinemas (id INTEGER PRIMARY KEY, name TEXT, city TEXT);
CREATE TABLE movies (id INTEGER PRIMARY KEY, title TEXT, runtime_min INT);
CREATE TABLE members (id INTEGER PRIMARY KEY, tier TEXT, joined_on DATE, referred_by INT REFERENCES members (id));
CREATE TABLE screenings (
  id INTEGER PRIMARY KEY, movie_id INT REFERENCES movies (id), cinema_id INT REFERENCES cinemas (id), starts_at TEXT
);
CREATE TABLE bookings (
  id INTEGER PRIMARY KEY, member_id INT REFERENCES members (id), screening_id INT REFERENCES screenings (id),
  state TEXT, booked_at TEXT, channel TEXT, fee_cents INT, promo TEXT
);
CREATE TABLE tickets (
  id INTEGER PRIMARY KEY, booking_id INT REFERENCES bookings (id), kind TEXT, price_cents INT, discount_cents INT
);
CREATE TABLE refunds (id INTEGER PRIMARY KEY, booking_id INT REFERENCES bookings (id), amount_cents INT, refunded_on DATE);
CREATE TABLE snack_sales (id INTEGER PRIMARY KEY, sku TEXT, qty INT, sold_at TEXT, is_voided INT);
CREATE TABLE stock (sku TEXT, day DATE, on_hand INT, PRIMARY KEY (sku, day));

CREATE TEMP TABLE n AS WITH RECURSIVE up(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM up WHERE i < 2100) SELECT i FROM up;
INSERT INTO cinemas VALUES (1, 'Regal', 'Leeds'), (2, 'Roxy', 'York'), (3, 'Plaza', 'York');
INSERT INTO movies SELECT i, 'Film ' || i, 80 + i * 7 FROM n WHERE i <= 12;
INSERT INTO members
SELECT i, iif(i % 3, 'basic', 'gold'), date('2024-01-01', '+' || (i * 5) || ' days'), iif(i % 4, NULL, i / 8 + 1)
FROM n WHERE i <= 60;
INSERT INTO screenings
SELECT i, i % 10 + 1, i % 3 + 1, datetime('2025-01-01 19:00', '+' || (i * 2) || ' days') FROM n WHERE i <= 180;
INSERT INTO bookings
SELECT i, iif(i % 5, i % 47 + 1, NULL), i * 7 % 180 + 1,
  CASE i % 7 WHEN 0 THEN 'cancelled' WHEN 1 THEN 'no_show' WHEN 2 THEN 'collected' ELSE 'paid' END,
  datetime('2025-01-01', '+' || (i * 580) || ' minutes'), iif(i % 3, 'web', 'kiosk'), i % 4 * 75, iif(i % 6, NULL, 'SPRING')
FROM n WHERE i <= 900;
INSERT INTO tickets
SELECT i, i * 11 % 900 + 1, iif(i % 13 < 5, 'child', 'adult'), 899 + i % 17 * 31, iif(i % 11 < 3, 200, NULL) FROM n;
INSERT INTO refunds SELECT NULL, id, 300 + id % 9 * 7, date(booked_at, '+3 days') FROM bookings WHERE id % 4 = 0;
INSERT INTO snack_sales
SELECT i, 'S' || (i % 8), i % 3 + 1, datetime('2025-06-12', '+' || (i * 7) || ' hours'), i % 9 = 0 FROM n WHERE i <= 690;
INSERT INTO stock SELECT 'S' || (i % 3), date('2025-09-01', '+' || (i / 3) || ' days'), i * 13 % 90 FROM n WHERE i < 360;
