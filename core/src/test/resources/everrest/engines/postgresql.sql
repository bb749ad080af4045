-- Question: What was GMV by merchant?
-- Control: SELECT MAX(merchant_name), SUM(net_amount) FROM fact_orders JOIN dim_merchant USING (merchant_id) WHERE status = 'delivered' GROUP BY merchant_id
-- VERIFIED
SELECT m.merchant_name, SUM(net_amount) FROM everrest.fact_orders f JOIN dim_merchant m ON m.merchant_id = f.merchant_id
WHERE status = 'delivered' GROUP BY m.merchant_id

-- Question: What was GMV in November 2025?
-- VERIFIED
SELECT SUM(net_amount) FROM (SELECT * FROM fact_orders JOIN dim_date USING (date_key)) AS lines (day_key)
WHERE status = 'delivered' AND day_key / 100 = 202511
-- REJECTED period/clock
SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts >= 'today'::date - 30
-- REJECTED read_only/function
SELECT pg_sleep(1) FROM fact_orders
-- REJECTED read_only/function
SELECT pg_catalog.set_config('TimeZone', 'UTC', false) FROM fact_orders
-- REJECTED read_only/function
SELECT query_to_xml('SELECT 1', true, true, '') FROM fact_orders
-- REJECTED schema/unknown-table
SELECT COUNT(*) FROM pg_settings
-- REJECTED schema/engine-error
SELECT SUM(net_amount) FROM fact_orders WHERE strftime('%Y-%m', order_ts) = '2025-11'
-- REJECTED schema/syntax
SELECT SUM(net_amount) FROM fact_orders WHERE

-- Question: How many order lines did each tier have?
-- CHECKED
SELECT tier, COUNT(*) FROM fact_orders JOIN dim_merchant USING (merchant_id) WHERE status = 'delivered'
GROUP BY tier ORDER BY count DESC
