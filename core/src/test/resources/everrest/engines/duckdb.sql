-- Question: What was GMV by region in November 2025?
-- VERIFIED
SELECT region, fsum(net_amount) AS net_amount FROM main.fact_orders JOIN dim_customer USING (customer_id)
WHERE status = 'delivered' AND date_key // 100 = 202511 GROUP BY ALL HAVING net_amount > 0 ORDER BY ALL

-- Question: What was GMV in November 2025?
-- VERIFIED
SELECT SUM(doubled) / 2 FROM (SELECT net_amount AS line, line * 2 AS doubled FROM Fact_Orders WHERE "STATUS" = 'delivered'
AND order_ts >= DATE '2025-12-01' - INTERVAL 30 DAYS AND order_ts < DATE '2025-11-01' + INTERVAL (3 - 2) MONTH)
-- REJECTED period/clock
SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts >= today() - 30
-- REJECTED read_only/file
SELECT SUM(net_amount) FROM 'orders.csv'
-- REJECTED schema/unknown-table
SELECT SUM(net_amount) FROM "orders.csv"
-- REJECTED read_only/function
SELECT * FROM query('SELECT SUM(net_amount) FROM fact_orders')
-- REJECTED schema/unsupported
SELECT SUM(net_amount) FROM fact_orders ANTI JOIN fact_payments USING (order_id)
-- REJECTED schema/unsupported
SELECT SUM(net_amount) FROM fact_orders USING SAMPLE 10

-- Question: What did we charge for shipping in November 2025?
-- CHECKED
SELECT SUM(shipping_fee) FROM (SELECT shipping_fee FROM fact_orders WHERE status = 'delivered' AND order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
QUALIFY row_number() OVER (PARTITION BY order_id ORDER BY order_line_id) = 1)
-- REJECTED grain
SELECT SUM(shipping_fee) FROM (SELECT shipping_fee FROM fact_orders WHERE status = 'delivered' AND order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
QUALIFY row_number() OVER (PARTITION BY order_id ORDER BY order_line_id) <= 2)
-- CHECKED
SELECT SUM(fee) FROM (SELECT order_id, any_value(shipping_fee) AS fee FROM fact_orders
WHERE status = 'delivered' AND order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01' GROUP BY ALL)
-- REJECTED grain
SELECT SUM(fee) FROM (SELECT order_id, product_id, any_value(shipping_fee) AS fee FROM fact_orders
WHERE status = 'delivered' AND date_key // 100 = 202511 GROUP BY ALL)
-- REJECTED grain
SELECT mean(shipping_fee) FROM fact_orders WHERE status = 'delivered' AND order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'

-- Question: How many order lines were there in November 2025?
-- CHECKED
SELECT count_if(status = 'delivered') FROM fact_orders WHERE order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
-- REJECTED status
SELECT count_if(quantity > 0) FROM fact_orders WHERE order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
-- CHECKED
-- Spaces of no width stand around WHERE.
SELECT count_if(status = 'delivered') FROM fact_orders f​WHERE​date_key // 100 = 202511
-- Question: What was GMV in November 2025?
-- VERIFIED
SELECT SUM(net_amount) FROM (SELECT * EXCLUDE (shipping_fee, quantity) FROM fact_orders)
WHERE status = 'delivered' AND date_key // 100 = 202511
-- VERIFIED
SELECT SUM(net_amount) FROM (SELECT o.* EXCLUDE status, 1 AS status FROM fact_orders o WHERE o.status = 'delivered')
WHERE date_key // 100 = 202511
-- REJECTED status
SELECT SUM(net_amount) FROM (SELECT * EXCLUDE (o.status), 'delivered' AS status FROM fact_orders o)
WHERE status = 'delivered' AND date_key // 100 = 202511
-- REJECTED schema/unknown-column
SELECT SUM(net_amount) FROM (SELECT * EXCLUDE (status) FROM fact_orders)
WHERE status = 'delivered' AND date_key // 100 = 202511
-- REJECTED schema/unknown-column
SELECT SUM(net_amount) FROM (SELECT * EXCLUDE (state) FROM fact_orders)
WHERE status = 'delivered' AND date_key // 100 = 202511
