-- A label, then for a rejection its code, or else a check and the outcome that it must have.

-- Question: How many units did we sell in November 2025?
-- CHECKED period pass
WITH final AS (SELECT quantity AS output, status AS window, order_ts AS [when] FROM main.fact_orders),
current AS MATERIALIZED (SELECT * FROM final WHERE window IS 'delivered')
SELECT TOTAL(output) FROM current WHERE `when` GLOB '2025-11-*'
-- CHECKED period pass
WITH bounds AS (SELECT '2025-11-01' AS first_day, date('2025-11-01', '+1 month') AS next_day)
SELECT SUM(quantity) FROM fact_orders, bounds WHERE status = 'delivered' AND order_ts >= first_day AND order_ts < next_day
-- CHECKED period pass
WITH bounds AS (SELECT MIN(date) AS lo, MAX(date) AS hi FROM dim_date WHERE year = 2025 AND month = 11)
SELECT SUM(quantity) FROM fact_orders JOIN bounds ON date(order_ts) BETWEEN lo AND hi WHERE status = 'delivered'
-- REJECTED period/too-short
WITH bounds AS (SELECT MIN(date) AS lo, MAX(date) AS hi FROM dim_date WHERE year = 2025 AND month = 11)
SELECT SUM(quantity) FROM fact_orders JOIN bounds ON order_ts BETWEEN lo AND hi WHERE status = 'delivered'
-- CHECKED period pass
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered'
AND date_key IN (SELECT date_key FROM dim_date WHERE year = '2025' AND month = 11)
-- CHECKED period pass
SELECT SUM(quantity) FROM fact_orders f WHERE NOT (status <> 'delivered' OR order_ts < TIMESTAMP '2025-11-01 00:00:00')
AND EXISTS (SELECT 1 FROM dim_date d WHERE d.date = date(f.order_ts) AND d.date <= '2025-11-30')
-- CHECKED period pass
SELECT SUM(quantity) FROM fact_orders f LEFT JOIN dim_date d USING (date_key) WHERE status = 'delivered' AND COALESCE(d.month, 0) = 11
-- REJECTED period/missing
SELECT SUM(quantity) FROM fact_orders f LEFT JOIN dim_date d ON d.date_key = f.date_key AND d.month = 11 WHERE status = 'delivered'
-- REJECTED period/missing
SELECT SUM(quantity) FROM dim_date d RIGHT JOIN fact_orders f ON d.date_key = f.date_key AND d.month = 11 WHERE status = 'delivered'
-- CHECKED period pass
SELECT SUM(quantity) FROM dim_date d LEFT JOIN fact_orders f ON d.date_key = f.date_key AND status = 'delivered' WHERE d.month = 11 AND d.year = 2025
-- REJECTED period
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND strftime('%m', order_ts) = 11
-- REJECTED period
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND order_ts >= CAST('2025-11-01' AS DATE) AND order_ts < CAST('2025-12-01' AS DATE)
-- REJECTED period
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' AND strftime('%H', order_ts) < '20'
-- REJECTED period/too-long
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND (order_ts LIKE '2025-11%' OR quantity > 2)
-- CHECKED period pass
SELECT SUM(units) FROM (
  SELECT quantity AS units FROM fact_orders WHERE status = 'delivered' AND date_key BETWEEN 20251101 AND 20251115
  UNION ALL SELECT quantity FROM fact_orders WHERE status = 'delivered' AND date_key BETWEEN 20251116 AND 20251130)
-- REJECTED period
SELECT SUM(units) FROM (
  SELECT quantity AS units FROM fact_orders WHERE status = 'delivered' AND date_key BETWEEN 20251101 AND 20251115
  UNION ALL SELECT quantity FROM fact_orders WHERE status = 'delivered' AND date_key BETWEEN 20251115 AND 20251130)
-- REJECTED grain/distinct-sum
SELECT SUM(units) FROM (
  SELECT quantity AS units FROM fact_orders WHERE status = 'delivered' AND date_key BETWEEN 20251101 AND 20251115
  UNION SELECT quantity FROM fact_orders WHERE status = 'delivered' AND date_key BETWEEN 20251116 AND 20251130)
-- REJECTED grain/overlapping-union
SELECT SUM(units) FROM (
  SELECT quantity AS units FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
  UNION ALL SELECT quantity FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' AND quantity > 1)
-- CHECKED status pass
SELECT SUM(units) FROM (
  SELECT quantity AS units, status, order_ts FROM fact_orders WHERE quantity = 1
  UNION ALL SELECT quantity, status, order_ts FROM fact_orders WHERE quantity > 1)
WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
-- CHECKED status pass
SELECT units FROM (SELECT status, strftime('%Y-%m', order_ts) AS month, SUM(quantity) AS units FROM fact_orders GROUP BY 1, 2)
WHERE status = 'delivered' AND month = '2025-11'
-- CHECKED status pass
SELECT SUM(quantity) FROM fact_orders GROUP BY status, substr(order_ts, 1, 7) HAVING status = 'delivered' AND substr(order_ts, 1, 7) = '2025-11'
-- CHECKED status pass
SELECT SUM(quantity * (status = 'delivered') * IIF(order_ts LIKE '2025-11%', 1, 0)) FROM fact_orders
-- CHECKED status pass
SELECT SUM(CASE status WHEN 'cancelled' THEN 0 WHEN 'returned' THEN NULL WHEN 'pending' THEN 0 ELSE quantity END) FROM fact_orders WHERE order_ts LIKE '2025-11%'
-- REJECTED status/too-wide
SELECT SUM(CASE status WHEN 'cancelled' THEN 0 ELSE quantity END) FROM fact_orders WHERE order_ts LIKE '2025-11%'
-- CHECKED status pass
SELECT SUM(quantity) FROM fact_orders WHERE order_ts LIKE '2025-11%' AND order_id IN (SELECT order_id FROM fact_orders WHERE status = 'delivered')
-- REJECTED status
SELECT SUM(quantity) FROM fact_orders WHERE order_ts LIKE '2025-11%' AND customer_id IN (SELECT customer_id FROM fact_orders WHERE status = 'delivered')
-- CHECKED status pass
SELECT SUM(quantity) FROM fact_orders WHERE order_ts LIKE '2025-11%' AND order_id NOT IN (SELECT order_id FROM fact_orders WHERE status <> 'delivered')
-- REJECTED status/too-wide
SELECT SUM(quantity) FROM fact_orders WHERE order_ts LIKE '2025-11%' AND order_id NOT IN (SELECT order_id FROM fact_orders WHERE status = 'cancelled')
-- CHECKED status pass
SELECT SUM(quantity) FROM fact_orders f WHERE order_ts LIKE '2025-11%' AND NOT EXISTS (SELECT 1 FROM fact_orders g WHERE g.order_id = f.order_id AND g.status <> 'delivered')
-- REJECTED status/too-wide
SELECT SUM(quantity) FROM (SELECT order_line_id, quantity FROM fact_orders WHERE order_ts LIKE '2025-11%'
EXCEPT SELECT order_line_id, quantity FROM fact_orders WHERE status = 'pending')
-- CHECKED status pass
SELECT SUM(quantity) FROM fact_orders WHERE order_ts LIKE '2025-11%' AND status IN ('delivered', 'completed')
-- REJECTED status
SELECT SUM(quantity) FROM fact_orders WHERE order_ts LIKE '2025-11%' AND status <> 'cancelled' OR status = 'delivered' AND order_ts LIKE '2025-11%'
-- REJECTED status
SELECT SUM(quantity) FROM (SELECT * FROM fact_orders WHERE order_ts LIKE '2025-11%' LIMIT 100) WHERE status = 'delivered'
-- REJECTED grain/distinct-sum
SELECT SUM(quantity) FROM (SELECT DISTINCT quantity FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%')
-- CHECKED grain pass
SELECT SUM(quantity) FROM (SELECT DISTINCT order_line_id, quantity FROM fact_orders JOIN fact_payments USING (order_id) WHERE status = 'delivered' AND order_ts LIKE '2025-11%')
-- REJECTED grain/fan-out
WITH per_order AS (SELECT f.order_id, SUM(quantity) AS units FROM fact_orders f JOIN fact_payments p USING (order_id) WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY 1)
SELECT SUM(units) FROM per_order
-- REJECTED grain/fan-out
WITH per_order AS (SELECT order_id, SUM(quantity) AS units FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY 1)
SELECT SUM(units) FROM per_order JOIN fact_payments USING (order_id)
-- REJECTED grain/repeated-amount
SELECT SUM(units) FROM (SELECT SUM(quantity) OVER w AS units FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' WINDOW w AS (PARTITION BY order_id))
-- REJECTED grain/fan-out
SELECT SUM(quantity) FROM fact_orders f JOIN dim_date d ON d.month = CAST(strftime('%m', order_ts) AS INTEGER) WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
-- CHECKED grain pass
SELECT SUM(quantity) FROM fact_orders f LEFT JOIN (SELECT order_id, COUNT(*) AS payments FROM fact_payments GROUP BY order_id) p USING (order_id)
WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
-- CHECKED grain pass
SELECT SUM(quantity) FROM fact_orders f JOIN fact_payments p ON p.payment_id = (SELECT MIN(payment_id) FROM fact_payments WHERE order_id = f.order_id)
WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
-- CHECKED period pass
WITH RECURSIVE days(day) AS (SELECT '2025-11-01' UNION ALL SELECT date(day, '+1 day') FROM days WHERE day < '2025-11-30')
SELECT SUM(quantity) FROM days JOIN fact_orders ON date(order_ts) = day WHERE status = 'delivered'

-- Question: How much shipping did we charge in November 2025?
-- CHECKED grain pass
SELECT SUM(shipping_fee) FROM (SELECT DISTINCT order_id, customer_id, order_ts, shipping_fee FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%')
-- CHECKED grain pass
SELECT SUM(shipping_fee) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
AND order_line_id IN (SELECT MIN(order_line_id) FROM fact_orders GROUP BY order_id)
-- CHECKED grain pass
SELECT SUM(shipping_fee) FROM fact_orders f WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
AND order_line_id = (SELECT MIN(order_line_id) FROM fact_orders g WHERE g.order_id = f.order_id)
-- CHECKED grain pass
SELECT SUM(CASE WHEN n = 1 THEN shipping_fee ELSE 0 END)
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY order_id) AS n FROM fact_orders) WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
-- CHECKED status pass
SELECT SUM(fee) FROM (SELECT MAX(status) AS status, MIN(order_ts) AS placed, AVG(shipping_fee) AS fee FROM fact_orders GROUP BY order_id)
WHERE status = 'delivered' AND placed LIKE '2025-11%'
-- CHECKED
SELECT SUM(shipping_fee * 1.0 / lines) FROM (SELECT *, COUNT(*) OVER (PARTITION BY order_id) AS lines FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%')
-- CHECKED grain pass
SELECT region, SUM(fee) FROM (SELECT order_id, customer_id, MAX(shipping_fee) AS fee FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY 1, 2)
JOIN dim_customer USING (customer_id) GROUP BY region
-- REJECTED grain/distinct-sum
SELECT SUM(fee) FROM (SELECT MAX(shipping_fee) AS fee FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY customer_id)
-- REJECTED grain/repeated-amount
SELECT SUM(net_amount + shipping_fee) - SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
-- REJECTED grain/repeated-amount
SELECT SUM(shipping_fee) FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY order_id, product_id) AS n FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%') WHERE n = 1
-- REJECTED grain/repeated-amount
SELECT SUM(shipping_fee) FROM (SELECT *, RANK() OVER (PARTITION BY order_id ORDER BY order_ts) AS n FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%') WHERE n = 1

-- Question: How many new customers made a first purchase in November 2025?
-- CHECKED period pass
SELECT COUNT(*) FROM (SELECT customer_id, MIN(order_ts) AS first FROM fact_orders WHERE status = 'delivered' GROUP BY 1) WHERE first >= '2025-11-01' AND first < '2025-12-01'
-- CHECKED period pass
SELECT COUNT(DISTINCT customer_id) FROM fact_orders f WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
AND NOT EXISTS (SELECT 1 FROM fact_orders g WHERE g.customer_id = f.customer_id AND g.status = 'delivered' AND g.order_ts < '2025-11-01')
-- CHECKED
SELECT COUNT(*) FROM (SELECT customer_id FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
EXCEPT SELECT customer_id FROM fact_orders WHERE status = 'delivered' AND order_ts < '2025-11-01')
-- REJECTED status
SELECT COUNT(DISTINCT customer_id) FROM fact_orders f WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
AND customer_id NOT IN (SELECT customer_id FROM fact_orders WHERE order_ts < '2025-11-01')
-- REJECTED grain/counts-rows
SELECT SUM(n) FROM (SELECT COUNT(DISTINCT customer_id) AS n FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY date_key)

-- Question: How many customers bought nothing in November 2025?
-- CHECKED period pass
SELECT COUNT(*) FROM dim_customer c LEFT JOIN fact_orders f ON f.customer_id = c.customer_id AND status = 'delivered' AND order_ts LIKE '2025-11%' WHERE f.order_ts IS NULL
-- REJECTED period
SELECT COUNT(*) FROM dim_customer WHERE customer_id NOT IN (SELECT customer_id FROM fact_orders WHERE status = 'delivered')

-- Question: How many customers signed up in November 2024?
-- CHECKED period undecided
SELECT COUNT(*) FROM dim_customer WHERE signup_date BETWEEN '2024-11-01' AND '2024-11-30'
-- REJECTED period/too-long
SELECT COUNT(*) FROM dim_customer WHERE signup_date >= '2024-11-01'

-- Question: How many units did we sell in March 2025?
-- NOT_IN_DATA
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-03%'

-- Question: How many units did we sell on weekends in November 2025?
-- CHECKED
SELECT SUM(quantity) FROM fact_orders JOIN dim_date USING (date_key) WHERE status = 'delivered' AND month = 11 AND dow >= 5

-- Question: Units sold in December 2025 versus November 2025
-- CHECKED period pass
SELECT SUM(quantity) FILTER (WHERE order_ts LIKE '2025-11%'), SUM(quantity) FILTER (WHERE order_ts LIKE '2025-12%') FROM fact_orders WHERE status = 'delivered'
-- REJECTED period
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-12%'

-- Question: How many units have we sold?
-- CHECKED period not_applicable
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered'
-- REJECTED period/last-day-lost
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND order_ts <= '2026-06-30'

-- Question: How many units did we sell in November 2025, including returned ones?
-- CHECKED status pass
SELECT SUM(quantity) FROM fact_orders WHERE status IN ('delivered', 'returned') AND order_ts LIKE '2025-11%'
-- REJECTED status/too-narrow
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'

-- Question: What was the cancellation rate in November 2025?
-- CHECKED status pass
SELECT AVG(status = 'cancelled') FROM (SELECT DISTINCT order_id, status FROM fact_orders WHERE order_ts LIKE '2025-11%')

-- Question: How many units did returning customers buy in November 2025?
-- REJECTED status
SELECT SUM(quantity) FROM fact_orders WHERE status = 'returned' AND order_ts LIKE '2025-11%'

-- Question: How many lines were there in November 2025, regardless of status?
-- CHECKED grain pass
SELECT COUNT(order_id) FROM fact_orders WHERE order_ts LIKE '2025-11%'
-- REJECTED grain
SELECT COUNT(*) FROM fact_orders JOIN fact_payments USING (order_id) WHERE order_ts LIKE '2025-11%'

-- Question: What was the average line amount in November 2025?
-- REJECTED status
SELECT AVG(CASE WHEN status = 'delivered' THEN net_amount ELSE 0 END) FROM fact_orders WHERE order_ts LIKE '2025-11%'
-- CHECKED status pass
SELECT AVG(CASE WHEN status = 'delivered' THEN net_amount END) FROM fact_orders WHERE order_ts LIKE '2025-11%'

-- Question: What was revenue from the ten largest merchants in November 2025?
-- CHECKED reconciliation pass
SELECT ROUND(0.11 * SUM(sold), 2) FROM (SELECT SUM(net_amount) AS sold FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY merchant_id ORDER BY sold DESC LIMIT 10)
-- REJECTED reconciliation/measure
SELECT SUM(sold) FROM (SELECT SUM(net_amount) AS sold FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY merchant_id ORDER BY sold DESC LIMIT 10)

-- Question: What was revenue per buyer in November 2025?
-- CHECKED reconciliation pass
SELECT SUM(net_amount * 11 / 100.0) / COUNT(DISTINCT customer_id) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
-- REJECTED reconciliation/measure
SELECT SUM(net_amount) / COUNT(DISTINCT customer_id) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'

-- Question: What share of GMV came from Toys in December 2025?
-- CHECKED
SELECT 100.0 * SUM(CASE WHEN category = 'Toys' THEN net_amount END) / SUM(net_amount) FROM fact_orders JOIN dim_merchant USING (merchant_id) WHERE status = 'delivered' AND order_ts LIKE '2025-12%'

-- Question: What was the AOV of organic signups in November 2025?
-- CHECKED reconciliation pass
SELECT AVG(total) FROM (SELECT SUM(net_amount) AS total FROM fact_orders JOIN dim_customer USING (customer_id) WHERE status = 'delivered' AND order_ts LIKE '2025-11%' AND channel = 'organic' GROUP BY order_id)
-- REJECTED grain/averages-rows
SELECT AVG(net_amount) FROM fact_orders JOIN dim_customer USING (customer_id) WHERE status = 'delivered' AND order_ts LIKE '2025-11%' AND channel = 'organic'
-- REJECTED reconciliation/measure
SELECT SUM(net_amount) / COUNT(DISTINCT customer_id) FROM fact_orders JOIN dim_customer USING (customer_id) WHERE status = 'delivered' AND order_ts LIKE '2025-11%' AND channel = 'organic'

-- Question: How many orders over $100 did we take in November 2025?
-- CHECKED
SELECT COUNT(*) FROM (SELECT order_id FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY 1 HAVING SUM(net_amount) > 100)
-- REJECTED grain/counts-rows
SELECT COUNT(DISTINCT order_line_id) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' AND net_amount > 100

-- Question: Which customer placed the largest order in November 2025?
-- CHECKED reconciliation not_applicable
SELECT customer_id, SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY order_id ORDER BY 2 DESC LIMIT 1

-- Question: Which customer placed the most orders in November 2025?
-- REJECTED grain/counts-rows
SELECT customer_id FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1

-- Question: What was GMV in November 2025?
-- VERIFIED
WITH totals AS (SELECT COALESCE(ROUND(SUM(net_amount)), 0) AS gmv FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%') SELECT * FROM totals
-- VERIFIED
SELECT printf('%.2f', SUM(net_amount)) FROM main.fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
-- REJECTED reconciliation/mismatch
SELECT SUM(net_amount) + 0.01 FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
-- REJECTED reconciliation/mislabelled
SELECT SUM(net_amount) AS sold, SUM(net_amount) * 0.11 AS total_gmv FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'

-- Question: Top 3 categories by GMV in November 2025
-- VERIFIED
SELECT category, SUM(net_amount) FROM fact_orders JOIN dim_merchant USING (merchant_id) WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY 1 ORDER BY 2 DESC LIMIT 3
-- REJECTED reconciliation
SELECT category, SUM(net_amount) FROM fact_orders JOIN dim_merchant USING (merchant_id) WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY 1 ORDER BY 2 LIMIT 3

-- Question: GMV in December 2025 versus November 2025
-- VERIFIED
SELECT strftime('%Y-%m', order_ts), SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND date_key BETWEEN 20251101 AND 20251231 GROUP BY 1
-- VERIFIED
SELECT 'December 2025', SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-12%'
UNION ALL SELECT 'prior', SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'
-- REJECTED reconciliation
SELECT 'Nov', SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-12%'
UNION ALL SELECT 'Dec', SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'

-- Question: Weekly orders in November 2025
-- VERIFIED
SELECT date(order_ts, '-6 days', 'weekday 1'), COUNT(DISTINCT order_id) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY 1
-- VERIFIED
SELECT strftime('%Y-W%W', order_ts), COUNT(DISTINCT order_id) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%' GROUP BY 1

-- Question: Quarterly GMV in H1 2026
-- VERIFIED
SELECT year, quarter, SUM(net_amount) FROM fact_orders JOIN dim_date USING (date_key) WHERE status = 'delivered' AND year = 2026 GROUP BY 1, 2

-- Question: How many units did we sell, promoted or not?
-- REJECTED status/missing
SELECT SUM(quantity) FROM fact_orders
-- Question: How many units were ordered, delivered or not?
-- CHECKED
SELECT SUM(quantity) FROM fact_orders
-- Question: How many units did we sell, whatever the buyer's tax status?
-- REJECTED status/missing
SELECT SUM(quantity) FROM fact_orders
-- Question: How many units were ordered, whatever the order status?
-- CHECKED
SELECT SUM(quantity) FROM fact_orders
-- Question: What share of order lines were for one unit at full price?
-- REJECTED schema/integer-division
SELECT SUM(quantity = 1) / COUNT(*) FROM fact_orders WHERE status = 'delivered'
-- Question: How many full cases of 12 units did we sell?
-- CHECKED
SELECT SUM(quantity) / 12 FROM fact_orders WHERE status = 'delivered'
-- Question: How many units did we sell before tax in November 2025?
-- REJECTED period/too-long
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND order_ts < '2025-12-01'
-- Question: How many units did we sell under change orders in November 2025?
-- REJECTED period/too-long
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND order_ts >= '2025-11-01'
-- Question: How many units of holiday gifts did we sell in November 2025?
-- REJECTED period/too-short
SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND date_key BETWEEN 20251101 AND 20251115
