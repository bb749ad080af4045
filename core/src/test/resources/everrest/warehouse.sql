-- A small Everrest: the same schema, with 3,000 orders from July 2025 to June 2026, made by arithmetic.
CREATE TABLE dim_date (
  date_key INTEGER PRIMARY KEY,
  date DATE NOT NULL,
  year INTEGER NOT NULL,
  quarter INTEGER NOT NULL,
  month INTEGER NOT NULL,
  day INTEGER NOT NULL,
  dow INTEGER NOT NULL
);
CREATE TABLE dim_merchant (
  merchant_id INTEGER PRIMARY KEY,
  merchant_name TEXT NOT NULL,
  category TEXT NOT NULL,
  tier TEXT NOT NULL,
  monthly_fee DECIMAL(12,2) NOT NULL
);
CREATE TABLE dim_product (
  product_id INTEGER PRIMARY KEY,
  merchant_id INTEGER NOT NULL REFERENCES dim_merchant (merchant_id),
  product_name TEXT NOT NULL,
  list_price DECIMAL(12,2) NOT NULL
);
CREATE TABLE dim_customer (
  customer_id INTEGER PRIMARY KEY,
  region TEXT NOT NULL,
  channel TEXT,
  signup_date DATE NOT NULL
);
CREATE TABLE fact_orders (
  order_line_id INTEGER PRIMARY KEY,
  order_id INTEGER NOT NULL,
  customer_id INTEGER NOT NULL REFERENCES dim_customer (customer_id),
  merchant_id INTEGER NOT NULL REFERENCES dim_merchant (merchant_id),
  product_id INTEGER NOT NULL REFERENCES dim_product (product_id),
  date_key INTEGER NOT NULL REFERENCES dim_date (date_key),
  order_ts TIMESTAMP NOT NULL,
  status TEXT NOT NULL,
  quantity INTEGER NOT NULL,
  net_amount DECIMAL(12,2) NOT NULL,
  shipping_fee DECIMAL(12,2) NOT NULL
);
CREATE TABLE fact_payments (
  payment_id INTEGER PRIMARY KEY,
  order_id INTEGER NOT NULL,
  paid_ts TIMESTAMP NOT NULL,
  method TEXT NOT NULL,
  amount DECIMAL(12,2) NOT NULL
);
CREATE INDEX fact_orders_ts ON fact_orders (order_ts);
CREATE INDEX fact_orders_order ON fact_orders (order_id);
CREATE INDEX fact_orders_customer ON fact_orders (customer_id);
CREATE INDEX fact_payments_order ON fact_payments (order_id);

CREATE TEMP TABLE counter AS
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 3000)
SELECT n, (n * n * 7919 + n * 104729) % 1000003 AS mixed FROM up;

INSERT INTO dim_date
SELECT strftime('%Y%m%d', day), day, strftime('%Y', day), (strftime('%m', day) + 2) / 3, strftime('%m', day),
       strftime('%d', day), (strftime('%w', day) + 6) % 7
FROM (SELECT date('2024-12-31', n || ' days') AS day FROM counter WHERE n <= 730);

INSERT INTO dim_merchant
SELECT n, printf('Merchant %03d', n),
       '["Electronics", "Home & Garden", "Fashion", "Beauty", "Sports", "Toys", "Grocery", "Books"]' ->> (n % 8),
       '["standard", "plus", "enterprise"]' ->> (n % 3), '[29, 99, 499]' ->> (n % 3)
FROM counter WHERE n <= 60;

INSERT INTO dim_product
SELECT n, mixed % 60 + 1, printf('Product %04d', n), (mixed % 9000 + 500) / 100.0 FROM counter WHERE n <= 200;

INSERT INTO dim_customer
SELECT n, '["North", "South", "East", "West", "Central"]' ->> (mixed % 5),
       '["organic", "paid", "referral", null]' ->> (mixed % 4), date('2025-07-01', -(mixed % 700) || ' days')
FROM counter WHERE n <= 900;

CREATE TEMP TABLE orders AS
SELECT n AS order_id, mixed, mixed % 900 + 1 AS customer_id,
       datetime('2025-07-01', ((n - 1) * 10512 + mixed % 10000) || ' seconds') AS order_ts,
       CASE mixed % 17 WHEN 0 THEN 'cancelled' WHEN 1 THEN 'returned' WHEN 2 THEN 'pending' ELSE 'delivered' END AS status,
       '[0, 3.99, 5.99, 9.99]' ->> (mixed / 7 % 4) AS shipping_fee
FROM counter;

INSERT INTO fact_orders
SELECT NULL, order_id, customer_id, merchant_id, product_id, strftime('%Y%m%d', order_ts), order_ts, status,
       (o.mixed + line.n) % 3 + 1, round(list_price * ((o.mixed + line.n) % 3 + 1), 2), shipping_fee
FROM orders o
JOIN counter line ON line.n <= 4 AND line.n <= o.mixed / 11 % 4 + 1
JOIN dim_product ON product_id = (o.mixed / 3 + line.n * 37) % 200 + 1
ORDER BY order_id, line.n;

INSERT INTO fact_payments
SELECT NULL, order_id, datetime(order_ts, part.n || ' hours'), '["card", "wallet", "transfer"]' ->> (o.mixed % 3),
       round((SELECT SUM(net_amount) FROM fact_orders f WHERE f.order_id = o.order_id) / (o.mixed / 13 % 2 + 1), 2)
FROM orders o
JOIN counter part ON part.n <= 2 AND part.n <= o.mixed / 13 % 2 + 1
WHERE status <> 'cancelled';
