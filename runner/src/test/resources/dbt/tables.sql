CREATE TABLE regions (region_id INTEGER, zone VARCHAR);
INSERT INTO regions VALUES (1, 'North'), (2, 'South');
CREATE TABLE customers (id INTEGER, region_id INTEGER, tier VARCHAR, amount INTEGER);
INSERT INTO customers VALUES (1, 1, 'gold', 7), (2, 2, 'gold', 7), (3, 1, 'basic', 7), (4, 2, NULL, 7);
CREATE TABLE orders (order_id INTEGER, buyer INTEGER, ordered_at TIMESTAMP, shipped_on DATE, status VARCHAR, amount DECIMAL(10, 2), cost DECIMAL(10, 2), items INTEGER, coupon VARCHAR, is_gift BOOLEAN);
INSERT INTO orders VALUES
  (1, 1, '2024-01-31 23:30:00', '2024-02-02', 'paid', 100.50, 60, 1, NULL, false),
  (2, 1, '2024-02-01 00:00:00', '2024-02-03', 'paid', 200.25, 110, 2, 'A', true),
  (3, 2, '2024-02-10 09:00:00', '2024-02-12', 'cancelled', 40, 25, 4, NULL, false),
  (4, 3, '2024-02-10 18:00:00', '2024-02-13', 'paid', 75.75, 30, 1, 'B', true),
  (5, 4, '2024-02-20 12:00:00', '2024-03-01', 'returned', 10, 9, 3, NULL, NULL),
  (6, 9, '2024-02-29 23:59:00', '2024-03-02', 'paid', 333, NULL, 7, 'A', false),
  (7, 2, '2024-03-01 00:00:00', '2024-03-04', 'paid', 58, 20, 2, NULL, false);
CREATE TABLE shop_refunds (refund_id INTEGER, order_id INTEGER, refunded_on DATE, amount DECIMAL(10, 2));
INSERT INTO shop_refunds VALUES (1, 1, '2024-02-05', 20.50), (2, 5, '2024-02-25', 10), (3, 2, '2024-03-03', 5), (4, 2, '2024-01-03', 1);
