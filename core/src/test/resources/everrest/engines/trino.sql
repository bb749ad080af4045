-- Question: What was GMV in November 2025?
-- VERIFIED
SELECT SUM(net_amount) FROM memory.everrest."FACT_ORDERS" CROSS JOIN UNNEST(sequence(20251101, 20251130)) AS days (k)
WHERE date_key = k AND status = 'delivered'
-- REJECTED schema/engine-error
SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts >= '2025-11-01'
-- REJECTED schema/unknown-table
SELECT SUM(net_amount) FROM elsewhere.everrest.fact_orders
-- REJECTED schema/syntax
SELECT SUM(net_amount) FROM fact_orders WHERE
-- REJECTED read_only/function
SELECT * FROM TABLE(system.query('SELECT 1'))

-- Question: What did we charge for shipping in November 2025?
-- CHECKED
SELECT SUM(fee) FROM (SELECT order_id, arbitrary(shipping_fee) AS fee FROM fact_orders
WHERE status = 'delivered' AND order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01' GROUP BY 1)

-- Question: How many customers in the North region bought in November 2025?
-- REJECTED status
SELECT approx_distinct(customer_id) FROM fact_orders JOIN dim_customer USING (customer_id)
WHERE region = 'North' AND order_ts >= DATE '2025-11-01' AND order_ts < DATE '2025-12-01'
