-- Question: What was GMV in November 2025?
-- VERIFIED
SELECT ROUND(SUM(net_amount)::numeric(14, 2), 2)::double precision AS gmv FROM fact_orders
WHERE status ILIKE 'DELIVERED' AND order_ts::date BETWEEN '2025-11-01'::date AND '2025-11-30'::date
-- VERIFIED
SELECT SUM(net_amount) /* all /* of */ them */ FROM fact_orders WHERE status = ANY (ARRAY['delivered']) AND quantity >= quantity IS TRUE
AND order_ts >= '2025-11-01'::timestamp without time zone AND order_ts < '2025-11-01'::date + INTERVAL '1 month' LIMIT 1 OFFSET 0
-- VERIFIED
SELECT SUM(net_amount) FROM generate_series(DATE '2025-11-01', DATE '2025-11-30', INTERVAL '1 day') AS days (day)
JOIN fact_orders ON order_ts::date = days.day WHERE status ~ '^delivered$'
-- VERIFIED
SELECT SUM(net_amount) FROM fact_orders JOIN generate_series(20251101, 20251130) AS k ON date_key = k WHERE status = 'delivered'
-- REJECTED period/last-day-lost
SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts BETWEEN '2025-11-01'::date AND '2025-11-30'::date

-- Question: What did we charge for shipping in November 2025?
-- CHECKED
SELECT SUM(shipping_fee) FROM (SELECT DISTINCT ON (order_id) shipping_fee FROM fact_orders
WHERE status = 'delivered' AND order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01' ORDER BY order_id, order_line_id DESC) AS orders
-- REJECTED grain
SELECT SUM(shipping_fee) FROM (SELECT DISTINCT ON (order_id, product_id) shipping_fee FROM fact_orders
WHERE status = 'delivered' AND order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01') AS lines

-- Question: What was the median line in November 2025?
-- CHECKED
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY net_amount DESC), mode() WITHIN GROUP (ORDER BY quantity)
FROM fact_orders WHERE status = 'delivered' AND order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
-- CHECKED
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY net_amount) FILTER (WHERE status = 'delivered')
FROM fact_orders WHERE order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
-- REJECTED status
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY net_amount) FROM fact_orders WHERE order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
-- REJECTED schema/unsupported
SELECT quantity, generate_series(1, 2) FROM fact_orders

-- Question: How many units did we sell in November 2025?
-- CHECKED
SELECT SUM(quantity) FROM fact_orders f
LEFT JOIN LATERAL (SELECT method FROM fact_payments p WHERE p.order_id = f.order_id ORDER BY paid_ts LIMIT 1) AS p ON true
WHERE status = 'delivered' AND date_trunc('month', order_ts) = '2025-11-01'
-- REJECTED grain/fan-out
SELECT SUM(quantity) FROM fact_orders f, LATERAL (SELECT method FROM fact_payments p WHERE p.order_id = f.order_id) AS p
WHERE status = 'delivered' AND date_trunc('month', order_ts) = '2025-11-01'

-- Question: How much was paid for goods that were delivered?
-- REJECTED grain/fan-out
SELECT SUM(p.paid) FROM fact_orders f, LATERAL (SELECT SUM(amount) AS paid FROM fact_payments p WHERE p.order_id = f.order_id) AS p
WHERE status = 'delivered'
-- Question: What was GMV in November 2025?
-- VERIFIED
SELECT SUM(net_amount) FROM fact_orders
WHERE status = 'delivered' AND EXTRACT('year' FROM order_ts) = 2025 AND EXTRACT('month' FROM order_ts) = 11
-- REJECTED period
SELECT SUM(net_amount) FROM fact_orders
WHERE status = 'delivered' AND EXTRACT('year' FROM order_ts) = 2025 AND EXTRACT('day' FROM order_ts) = 11
-- VERIFIED
SELECT SUM(net_amount) FROM fact_orders
WHERE status NOT SIMILAR TO '(cancelled|returned|pending)' AND status = 'delivered' AND date_key BETWEEN 20251101 AND 20251130
-- VERIFIED
SELECT SUM(net_amount) FROM fact_orders JOIN (SELECT DISTINCT ON (merchant_id) * FROM dim_merchant) m USING (merchant_id)
WHERE status = 'delivered' AND date_key BETWEEN 20251101 AND 20251130
-- VERIFIED
SELECT SUM(net_amount) indexed FROM fact_orders WHERE status = 'delivered' AND date_key BETWEEN 20251101 AND 20251130
-- REJECTED grain/fan-out
SELECT SUM(net_amount) FROM fact_orders indexed, dim_merchant
WHERE status = 'delivered' AND date_key BETWEEN 20251101 AND 20251130
