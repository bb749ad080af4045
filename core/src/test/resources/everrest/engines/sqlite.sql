-- Question: What was GMV in November 2025?
-- VERIFIED
SELECT SUM(net_amount) FROM fact_orders
WHERE status IN ('delivered') = 1 AND date_key BETWEEN 20251101 AND 20251130 IS NOT 0 AND quantity > 0 = 1 = 1
-- VERIFIED
WITH RECURSIVE days (d) AS (SELECT 20251101 UNION ALL SELECT d + 1 FROM days ORDER BY 1 LIMIT 30)
SELECT SUM(net_amount) FROM fact_orders JOIN days ON date_key = d WHERE status = 'delivered'
-- REJECTED period
WITH RECURSIVE days (d) AS (SELECT 20251101 UNION ALL SELECT d + 1 FROM days LIMIT 101)
SELECT SUM(net_amount) FROM fact_orders JOIN days ON date_key = d WHERE status = 'delivered'
-- VERIFIED
SELECT SUM(net_amount) FROM (SELECT *, 5 AS end FROM fact_orders)
WHERE status = 'delivered' AND date_key / 100 = 202511 AND 1 = (end = 5)
-- VERIFIED
SELECT SUM(net_amount * (quantity NOTNULL)) FROM fact_orders NOT INDEXED
WHERE status = 'delivered' AND date_key / 100 = 202511 AND quantity ISNULL = 0
-- REJECTED schema/unsupported
SELECT SUM(net_amount * (quantity NOTNULL + 1)) FROM fact_orders WHERE status = 'delivered' AND date_key / 100 = 202511
-- REJECTED schema/unsupported
SELECT SUM(net_amount * (quantity NOT NULL * 2)) FROM fact_orders WHERE status = 'delivered' AND date_key / 100 = 202511
-- REJECTED schema/unsupported
SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND date_key / 100 = 202511 AND order_id NOT IN ()
