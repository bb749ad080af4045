-- A label, then for a rejection its code, or else a check and the outcome that it must have. Model-labelled.

-- Question: What was box office in November 2025?
-- VERIFIED
SELECT ROUND(SUM(price_cents - IFNULL(discount_cents, 0)) / 100.0, 2)
FROM tickets t JOIN bookings b ON b.id = booking_id WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'
-- REJECTED schema/integer-division
SELECT SUM(price_cents - IFNULL(discount_cents, 0)) / 100 FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'

-- Question: What was box office from child tickets in November 2025?
-- CHECKED reconciliation pass
SELECT SUM(price_cents - IFNULL(discount_cents, 0)) / 100.0 FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND kind = 'child'
-- CHECKED schema undecided
SELECT SUM(price_cents - discount_cents) / 100.0 FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND kind = 'child'
-- REJECTED schema/integer-division
SELECT SUM((price_cents - IFNULL(discount_cents, 0)) / 100) FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND kind = 'child'
-- REJECTED reconciliation/measure
SELECT AVG(price_cents - IFNULL(discount_cents, 0)) / 100.0 FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND kind = 'child'
-- REJECTED reconciliation/measure
SELECT SUM(price_cents - IFNULL(discount_cents, 0)) / 100.0 / COUNT(*)
FROM tickets t JOIN bookings b ON b.id = booking_id WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND kind =
'child'
-- CHECKED reconciliation undecided
SELECT MAX(price_cents - IFNULL(discount_cents, 0)) / 100.0 FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND kind = 'child'

-- Question: What was average daily box office in November 2025?
-- CHECKED reconciliation undecided
SELECT AVG(price_cents - IFNULL(discount_cents, 0)) / 100.0 FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'
-- CHECKED reconciliation pass
SELECT AVG(takings) FROM (SELECT SUM(price_cents - IFNULL(discount_cents, 0)) / 100.0 AS takings
FROM tickets t JOIN bookings b ON b.id = booking_id WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' GROUP BY
date(booked_at))

-- Question: What was box office on weekends in November 2025?
-- CHECKED period undecided
SELECT SUM(price_cents - IFNULL(discount_cents, 0)) / 100.0 FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'

-- Question: What was fee income in November 2025?
-- CHECKED grain undecided
SELECT SUM(fee_cents) / 100.0 FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'

-- Question: What was snack volume in November 2025?
-- CHECKED period undecided
SELECT SUM(qty) FROM snack_sales WHERE is_voided = 0 AND sold_at BETWEEN '2025-11-01' AND '2025-11-30'

-- Question: Stock on hand at the end of November 2025
-- VERIFIED period pass
SELECT SUM(on_hand) FROM stock WHERE day = '2025-11-30'
-- REJECTED period/summed-balance
SELECT SUM(on_hand) FROM stock WHERE day LIKE '2025-11%'

-- Question: What was stock on hand for SKU S1 at the end of November 2025?
-- CHECKED
SELECT SUM(on_hand) FROM stock WHERE sku = 'S1' AND day = '2025-11-30'
-- CHECKED
SELECT SUM(on_hand) FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY sku ORDER BY day DESC) AS n FROM stock
WHERE day < '2025-12-01') WHERE n = 1 AND sku = 'S1'
-- CHECKED
SELECT SUM(on_hand) FROM stock JOIN (SELECT sku, MAX(day) AS day FROM stock
WHERE day < '2025-12-01' GROUP BY sku) USING (sku, day) WHERE sku = 'S1'
-- REJECTED period/summed-balance
SELECT SUM(on_hand) FROM stock WHERE sku = 'S1' AND day <= '2025-11-30'

-- Question: Chart stock on hand for SKU S1 in November 2025
-- CHECKED
SELECT day, SUM(on_hand) FROM stock WHERE sku = 'S1' AND day LIKE '2025-11%' GROUP BY day
-- CHECKED
SELECT date(day), SUM(on_hand) FROM stock WHERE sku = 'S1' AND day LIKE '2025-11%' GROUP BY date(day)

-- Question: What share of bookings were no-shows in November 2025?
-- REJECTED schema/integer-division
SELECT SUM(state = 'no_show') / COUNT(*) * 100.0 FROM bookings WHERE booked_at LIKE '2025-11%'
-- REJECTED schema/integer-division
WITH x AS (SELECT SUM(state = 'no_show') AS missed, COUNT(*) AS n FROM bookings
WHERE booked_at LIKE '2025-11%') SELECT CAST(100 * missed / NULLIF(n, 0) AS REAL) FROM x
-- REJECTED schema/integer-division
SELECT (SELECT COUNT(*) FROM bookings WHERE state = 'no_show' AND booked_at LIKE '2025-11%') / (SELECT COUNT(*)
FROM bookings WHERE booked_at LIKE '2025-11%')
-- CHECKED schema pass
SELECT CAST(SUM(state = 'no_show') AS REAL) / COUNT(*) FROM bookings WHERE booked_at LIKE '2025-11%'
-- CHECKED schema pass
SELECT SUM(CASE WHEN state = 'no_show' THEN 1.0 ELSE 0 END) / COUNT(*) FROM bookings WHERE booked_at LIKE '2025-11%'

-- Question: How long do all the films run?
-- REJECTED schema/integer-division
SELECT SUM(runtime_min) / 60 AS hours FROM movies
-- CHECKED schema pass
SELECT SUM(runtime_min) / 60 AS hours, SUM(runtime_min) % 60 AS minutes FROM movies
-- CHECKED schema pass
SELECT SUM(runtime_min * 60) / 60 AS minutes FROM movies
-- CHECKED schema pass
SELECT runtime_min / 30 * 30 AS band, COUNT(*) FROM movies GROUP BY 1
-- CHECKED schema pass
SELECT AVG(runtime_min) FROM (SELECT runtime_min FROM movies ORDER BY 1 LIMIT 2 OFFSET (SELECT (COUNT(*) - 1) / 2
FROM movies))

-- Question: For how many whole hours do all the films run?
-- CHECKED schema pass
SELECT SUM(runtime_min) / 60 FROM movies

-- Question: How many bookings used no promo in November 2025?
-- REJECTED schema/null-comparison
SELECT COUNT(*) FROM bookings WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND promo = NULL
-- CHECKED schema pass
SELECT COUNT(*) FROM bookings WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND promo IS NULL

-- Question: How many members have never booked?
-- REJECTED schema/null-comparison
SELECT COUNT(*) FROM members WHERE id NOT IN (SELECT member_id FROM bookings WHERE state IN ('paid', 'collected'))
-- CHECKED schema pass
SELECT COUNT(*) FROM members WHERE id NOT IN (SELECT member_id FROM bookings
WHERE state IN ('paid', 'collected') AND member_id IS NOT NULL)
-- CHECKED grain pass
SELECT COUNT(*) FROM members m LEFT JOIN bookings b ON b.member_id = m.id AND state IN ('paid', 'collected')
WHERE b.id IS NULL

-- Question: How much did we refund in November 2025?
-- REJECTED schema/constant
SELECT 1234.5 FROM refunds WHERE refunded_on LIKE '2025-11%' LIMIT 1
-- REJECTED grain/ungrouped
SELECT amount_cents / 100.0 FROM refunds WHERE refunded_on LIKE '2025-11%' GROUP BY substr(refunded_on, 1, 7)
-- CHECKED grain pass
SELECT substr(refunded_on, 1, 7), SUM(amount_cents) / 100.0 FROM refunds WHERE refunded_on LIKE '2025-11%'
-- CHECKED status undecided
SELECT channel, SUM(amount_cents) / 100.0 FROM refunds JOIN bookings b ON b.id = booking_id
WHERE refunded_on LIKE '2025-11%' GROUP BY 1

-- Question: Which channel had the most bookings with a promo in November 2025?
-- REJECTED grain/ungrouped
SELECT channel, COUNT(*) FROM bookings WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'
-- CHECKED grain pass
SELECT channel, COUNT(*)
FROM bookings WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND promo IS NOT NULL GROUP BY 1 ORDER BY 2 DESC
LIMIT 1
-- CHECKED grain pass
SELECT channel, MAX(n) FROM (SELECT channel, COUNT(*) AS n FROM bookings
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND promo IS NOT NULL GROUP BY 1)

-- Question: How many screenings did each movie have?
-- REJECTED grain/counts-unmatched
SELECT title, COUNT(*) FROM movies m LEFT JOIN screenings s ON s.movie_id = m.id GROUP BY m.id
-- CHECKED grain pass
SELECT title, COUNT(s.id) FROM movies m LEFT JOIN screenings s ON s.movie_id = m.id GROUP BY m.id
-- CHECKED grain pass
SELECT title, COUNT(*) FROM screenings s JOIN movies m ON s.movie_id = m.id GROUP BY s.movie_id

-- Question: How many screenings did each cinema have?
-- CHECKED grain pass
SELECT name, COUNT(*) FROM cinemas c LEFT JOIN screenings s ON s.cinema_id = c.id GROUP BY c.id

-- Question: How many movies were shown in November 2025?
-- REJECTED grain/counts-rows
SELECT COUNT(*) FROM screenings JOIN movies m ON m.id = movie_id WHERE starts_at LIKE '2025-11%'
-- REJECTED grain/counts-rows
SELECT COUNT(*) FROM screenings WHERE starts_at LIKE '2025-11%'
-- CHECKED grain pass
SELECT COUNT(DISTINCT movie_id) FROM screenings WHERE starts_at LIKE '2025-11%'

-- Question: How many members booked more than once in November 2025?
-- REJECTED grain/counts-rows
SELECT COUNT(*) FROM bookings JOIN members m ON m.id = member_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'
-- CHECKED grain pass
SELECT COUNT(*) FROM (SELECT member_id FROM bookings
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND member_id IS NOT NULL GROUP BY 1 HAVING COUNT(*) > 1)

-- Question: Who referred the most members?
-- CHECKED grain pass
SELECT r.id, COUNT(*) FROM members m JOIN members r ON r.id = m.referred_by GROUP BY r.id ORDER BY 2 DESC LIMIT 1
-- CHECKED grain pass
SELECT referred_by, COUNT(*) FROM members WHERE referred_by IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT 1

-- Question: How many Regal Cinemas screenings were there?
-- CHECKED grain pass
SELECT COUNT(*) FROM screenings JOIN cinemas c ON c.id = cinema_id WHERE name = 'Regal'

-- Question: What is the number of Regal Cinemas screenings?
-- CHECKED grain pass
SELECT COUNT(*) FROM screenings JOIN cinemas c ON c.id = cinema_id WHERE name = 'Regal'

-- Question: How many SKUs sold in November 2025?
-- REJECTED grain/counts-rows
SELECT COUNT(*) FROM snack_sales WHERE is_voided = 0 AND sold_at LIKE '2025-11%'
-- CHECKED grain pass
SELECT COUNT(DISTINCT sku) FROM snack_sales WHERE is_voided = 0 AND sold_at LIKE '2025-11%'

-- Question: How many tickets were sold on the web in November 2025?
-- REJECTED grain/counts-other
SELECT COUNT(*) FROM bookings WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND channel = 'web'
-- REJECTED grain/counts-other
SELECT COUNT(DISTINCT b.id) FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND channel = 'web'
-- CHECKED grain pass
SELECT COUNT(DISTINCT t.id) FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND channel = 'web'
-- CHECKED grain pass
SELECT COUNT(DISTINCT b.id) AS bookings, COUNT(*) AS tickets FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND channel = 'web'
-- CHECKED grain pass
SELECT SUM(n) FROM (SELECT booking_id, COUNT(*) AS n
FROM tickets GROUP BY 1) JOIN bookings b ON b.id = booking_id WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'
AND channel = 'web'

-- Question: How many bookings had an adult ticket in November 2025?
-- REJECTED grain/counts-rows
SELECT COUNT(DISTINCT t.id) FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' AND kind = 'adult'

-- Question: What was the number of bookings and tickets in November 2025?
-- REJECTED grain/counts-rows
SELECT COUNT(*) AS booking_count, COUNT(t.id) AS ticket_count FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'
-- CHECKED grain pass
SELECT COUNT(DISTINCT b.id) AS booking_count, COUNT(*) AS ticket_count
FROM tickets t JOIN bookings b ON b.id = booking_id WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'

-- Question: What is the average number of tickets per booking in November 2025?
-- REJECTED grain/counts-rows
SELECT 1.0 * COUNT(t.id) / COUNT(b.id) FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'
-- CHECKED grain pass
SELECT 1.0 * COUNT(*) / COUNT(DISTINCT b.id) FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'
-- CHECKED grain pass
SELECT 1.0 * SUM(n) / COUNT(*) FROM (SELECT COUNT(*) AS n FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' GROUP BY b.id)
-- CHECKED grain pass
SELECT 1.0 * (SELECT COUNT(*) FROM tickets t JOIN bookings b ON b.id = booking_id
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%') / (SELECT COUNT(*) FROM bookings WHERE state IN ('paid',
'collected') AND booked_at LIKE '2025-11%')

-- Question: What was the average fee per member in November 2025?
-- REJECTED grain/averages-rows
SELECT AVG(fee_cents) FROM bookings WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'
-- CHECKED grain pass
SELECT member_id, AVG(fee_cents) FROM bookings
WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%' GROUP BY 1

-- Question: How many snack lines were voided in November 2025?
-- CHECKED status pass
SELECT COUNT(*) FROM snack_sales WHERE is_voided AND sold_at LIKE '2025-11%'
-- REJECTED status/not-as-asked
SELECT COUNT(*) FROM snack_sales WHERE is_voided = 0 AND sold_at LIKE '2025-11%'

-- Question: How many snack lines were not voided in November 2025?
-- CHECKED status pass
SELECT COUNT(*) FROM snack_sales WHERE NOT is_voided AND sold_at LIKE '2025-11%'

-- Question: How many bookings are in each state?
-- CHECKED status pass
SELECT state, COUNT(*) FROM bookings GROUP BY 1

-- Question: What is the state of booking 17?
-- CHECKED status pass
SELECT state FROM bookings WHERE id = 17

-- Question: State the number of bookings
-- REJECTED status/missing
SELECT COUNT(*) FROM bookings

-- Question: How many bookings were collected in November 2025?
-- CHECKED status pass
SELECT COUNT(*) FROM bookings WHERE state = 'collected' AND booked_at LIKE '2025-11%'
-- CHECKED status undecided
SELECT COUNT(*) FROM bookings WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'

-- Question: How many bookings have we had since 1 November 2025?
-- REJECTED period/missing
SELECT COUNT(*) FROM bookings WHERE state IN ('paid', 'collected')
-- CHECKED period undecided
SELECT COUNT(*) FROM bookings WHERE state IN ('paid', 'collected') AND booked_at >= '2025-11-01'

-- Question: How many bookings came from members who joined before March 2024?
-- CHECKED period undecided
SELECT COUNT(*) FROM bookings JOIN members m ON m.id = member_id
WHERE state IN ('paid', 'collected') AND joined_on < '2024-03-01'
