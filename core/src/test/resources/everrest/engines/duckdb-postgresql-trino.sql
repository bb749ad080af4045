-- Question: What was GMV in November 2025?
-- VERIFIED
SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND date_trunc('month', order_ts) = DATE '2025-11-01'
-- VERIFIED
SELECT CAST(SUM("net_amount") AS DOUBLE PRECISION) FROM fact_orders
WHERE trim(BOTH ' ' FROM status) = 'delivered' AND EXTRACT(YEAR FROM order_ts) = 2025 AND EXTRACT(MONTH FROM order_ts) = 11
-- VERIFIED
SELECT SUM(net_amount) FILTER (WHERE position('liver' IN status) > 0) FROM fact_orders
WHERE order_ts >= CAST('2025-11-01' AS DATE) AND order_ts < DATE '2025-11-01' + INTERVAL '1' MONTH
OFFSET 0 ROWS FETCH FIRST 1 ROW ONLY
-- VERIFIED
WITH fact_orders AS (SELECT * FROM fact_orders WHERE status = 'delivered')
SELECT SUM(net_amount) FROM fact_orders WHERE order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
-- REJECTED status
WITH sold AS (SELECT * FROM fact_orders), fact_orders AS (SELECT * FROM sold WHERE status = 'delivered')
SELECT SUM(net_amount) FROM sold WHERE order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
-- VERIFIED
SELECT SUM(net_amount) FROM fact_orders WHERE status IN ('delivered') = TRUE
AND date_key = ANY (SELECT date_key FROM dim_date WHERE year = 2025 AND month = 11)
AND date_key > ALL (SELECT -monthly_fee FROM dim_merchant)
-- VERIFIED
WITH RECURSIVE days (d) AS (SELECT 20251101 UNION ALL SELECT d + 10 FROM days WHERE d < 20251121)
SELECT SUM(net_amount) FROM fact_orders JOIN days ON date_key - (date_key - 1) % 10 = d WHERE status = 'delivered'
-- VERIFIED
SELECT SUM(net_amount) FROM fact_orders f CROSS JOIN LATERAL (SELECT lower(f.status) AS state) s
WHERE f.status = 'delivered' AND s.state <> 'pending' AND order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
-- REJECTED period/clock
SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts >= now() - INTERVAL '1' MONTH
-- REJECTED period/last-day-lost
SELECT SUM(net_amount) FROM fact_orders
WHERE status = 'delivered' AND order_ts BETWEEN DATE '2025-11-01' AND CAST('2025-11-30' AS TIMESTAMP)

-- Question: How many units did we sell in November 2025?
-- CHECKED
SELECT SUM(CASE WHEN status <> 'delivered' THEN 0 ELSE quantity END) FROM fact_orders
WHERE order_ts AT TIME ZONE 'UTC' >= TIMESTAMP '2025-11-01 00:00:00' AND order_ts < DATE '2025-12-01'
-- CHECKED
SELECT SUM(units) FROM (SELECT order_id, SUM(quantity) AS units FROM fact_orders WHERE order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
GROUP BY order_id, status HAVING status = 'delivered' AND bool_or(quantity > 0)) AS orders
-- REJECTED schema/syntax
SELECT E'\', quantity FROM fact_orders WHERE status = ' FROM fact_orders
-- REJECTED schema/syntax
SELECT $$'$$, SUM(quantity) FROM fact_orders WHERE status = $$'$$
-- REJECTED schema/syntax
SELECT SUM(quantity) FROM fact_orders WHERE status = U&'d\0065livered'
-- REJECTED schema/syntax
SELECT 0x10 FROM fact_orders
-- REJECTED schema
SELECT [quantity] FROM fact_orders
-- REJECTED schema/unknown-column
SELECT SUM(quantity) FROM fact_orders WHERE status = "delivered"
-- REJECTED read_only/several-statements
SELECT quantity // 2 FROM fact_orders; SELECT 1
-- REJECTED read_only/several-statements
SELECT '\' FROM fact_orders; SELECT ''
-- REJECTED read_only/function
SELECT SUM(quantity) * random() FROM fact_orders
-- REJECTED period
SELECT status, SUM(quantity) FROM fact_orders GROUP BY ROLLUP (status)

-- Question: What were delivered units by merchant tier in November 2025, with a total?
-- CHECKED
SELECT CASE WHEN GROUPING(m.tier) = 1 THEN 'Total' ELSE m.tier END AS tier, SUM(o.quantity) AS units
FROM fact_orders o JOIN dim_merchant m ON m.merchant_id = o.merchant_id
WHERE o.status = 'delivered' AND o.date_key BETWEEN 20251101 AND 20251130 GROUP BY ROLLUP (m.tier) ORDER BY GROUPING(m.tier), 1
-- REJECTED period
SELECT m.tier, SUM(o.quantity) FROM fact_orders o JOIN dim_merchant m ON m.merchant_id = o.merchant_id
WHERE o.status = 'delivered' GROUP BY CUBE (m.tier)
-- REJECTED grain/fan-out
SELECT m.tier, SUM(o.quantity) FROM fact_orders o CROSS JOIN dim_merchant m
WHERE o.status = 'delivered' AND o.date_key BETWEEN 20251101 AND 20251130 GROUP BY GROUPING SETS ((m.tier), ())

-- Question: What was GMV by region in November 2025?
-- VERIFIED
SELECT COALESCE(region, 'Total') AS region, SUM(net_amount) AS gmv FROM fact_orders JOIN dim_customer USING (customer_id)
WHERE status = 'delivered' AND date_key BETWEEN 20251101 AND 20251130 GROUP BY ROLLUP (region)
-- REJECTED reconciliation
SELECT region, SUM(net_amount + 1) AS gmv FROM fact_orders JOIN dim_customer USING (customer_id)
WHERE status = 'delivered' AND date_key BETWEEN 20251101 AND 20251130 GROUP BY ROLLUP (region)
