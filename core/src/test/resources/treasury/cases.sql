-- A label, then for a rejection its code, or else a check and the outcome that it must have. Model-labelled.

-- Question: What went through code 600 in May 2026, in each currency?
-- CHECKED
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND
is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
-- CHECKED
SELECT c.ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN companies c USING (company_id) WHERE
code = 600 AND state = 'booked' AND NOT is_reversed AND booked_on LIKE '2026-05%' GROUP BY 1
-- CHECKED
SELECT ccy, SUM(CASE WHEN is_reversed <> 1 THEN amount END) FROM postings p JOIN vouchers v USING (voucher_id) WHERE
code = 600 AND state = 'booked' AND booked_on LIKE '2026-05%' GROUP BY 1
-- CHECKED
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND
booked_on LIKE '2026-05%' AND voucher_id NOT IN (SELECT voucher_id FROM vouchers WHERE is_reversed = 1) GROUP BY 1
-- CHECKED
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND
booked_on LIKE '2026-05%' AND NOT EXISTS (SELECT 1 FROM vouchers r WHERE r.voucher_id = v.voucher_id AND r.is_reversed =
1) GROUP BY 1
-- CHECKED
WITH live AS (SELECT * FROM vouchers WHERE state = 'booked' AND is_reversed = 0) SELECT ccy, SUM(amount) FROM postings
JOIN live USING (voucher_id) WHERE code = 600 AND booked_on LIKE '2026-05%' GROUP BY 1
-- REJECTED status/uncounted-rows
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND
booked_on LIKE '2026-05%' GROUP BY 1
-- REJECTED status/uncounted-rows
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND
(is_reversed = 0 OR amount > 0) AND booked_on LIKE '2026-05%' GROUP BY 1
-- REJECTED status/uncounted-rows
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND
is_reversed = 1 AND booked_on LIKE '2026-05%' GROUP BY 1
-- REJECTED status/uncounted-rows
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND
is_reversed IS NOT NULL AND booked_on LIKE '2026-05%' GROUP BY 1
-- REJECTED schema/null-arithmetic
SELECT ccy, SUM(dr - cr) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND
is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
-- REJECTED schema/null-arithmetic
SELECT ccy, COALESCE(SUM(dr - cr), 0) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state =
'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
-- REJECTED schema/null-arithmetic
SELECT ccy, SUM(COALESCE(dr - cr, 0)) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state =
'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
-- REJECTED schema/null-arithmetic
SELECT ccy, SUM(dr) - SUM(cr) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked'
AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
-- REJECTED schema/null-arithmetic
SELECT ccy, SUM(CASE WHEN code = 600 THEN dr - cr ELSE 0 END) FROM postings p JOIN vouchers v USING (voucher_id) WHERE
state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
-- REJECTED schema/null-arithmetic
WITH net AS (SELECT ccy, dr - cr AS net FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state =
'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%') SELECT ccy, TOTAL(net) FROM net GROUP BY 1
-- REJECTED schema/null-arithmetic
WITH t AS (SELECT ccy, SUM(dr) AS d, SUM(cr) AS c FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600
AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1) SELECT ccy, d - c FROM t
-- REJECTED schema/null-arithmetic
SELECT ccy, SUM(CASE WHEN amount > 0 THEN amount END) + SUM(CASE WHEN amount < 0 THEN amount END) FROM postings p JOIN
vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
GROUP BY 1
-- REJECTED schema/null-figure
SELECT ccy, SUM(cr) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND
is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
-- CHECKED
SELECT ccy, SUM(COALESCE(dr, 0) - COALESCE(cr, 0)) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600
AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
-- CHECKED
SELECT ccy, SUM(dr) - COALESCE(SUM(cr), 0) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state
= 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
-- CHECKED
SELECT ccy, SUM(COALESCE(dr, -cr)) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state =
'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
-- REJECTED grain/mixed-currency
SELECT SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND
is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/mixed-currency
SELECT SUM(amount) FROM postings WHERE code = 600 AND voucher_id IN (SELECT voucher_id FROM vouchers WHERE state =
'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%')
-- REJECTED grain/mixed-currency
SELECT SUM(t) FROM (SELECT ccy, SUM(amount) AS t FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND
state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1)

-- Question: How many postings are there on code 600?
-- REJECTED status
SELECT COUNT(*) FROM postings WHERE code = 600
-- REJECTED status/uncounted-rows
SELECT COUNT(*) FROM postings WHERE code = 600 AND voucher_id IN (SELECT voucher_id FROM vouchers WHERE state =
'booked')
-- REJECTED status
SELECT COUNT(*) FROM postings p LEFT JOIN vouchers v ON v.voucher_id = p.voucher_id AND state = 'booked' AND is_reversed
= 0 WHERE code = 600
-- CHECKED
SELECT COUNT(*) FROM postings p WHERE code = 600 AND EXISTS (SELECT 1 FROM vouchers WHERE voucher_id = p.voucher_id AND
state = 'booked' AND is_reversed = 0)

-- Question: How many vouchers were reversed in May 2026?
-- CHECKED
SELECT COUNT(*) FROM vouchers WHERE state = 'booked' AND is_reversed = 1 AND booked_on LIKE '2026-05%'

-- Question: How many vouchers were there in May 2026, including reversed ones?
-- CHECKED
SELECT COUNT(*) FROM vouchers WHERE state = 'booked' AND booked_on LIKE '2026-05%'

-- Question: How many vouchers were there in May 2026, excluding reversed ones?
-- REJECTED status/uncounted-rows
SELECT COUNT(*) FROM vouchers WHERE state = 'booked' AND booked_on LIKE '2026-05%'
-- CHECKED
SELECT COUNT(*) FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'

-- Question: How many dollars went through code 600 in May 2026?
-- CHECKED grain pass
SELECT SUM(amount * mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN quotes q ON q.ccy = v.ccy AND
q.quoted_on = (SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on) WHERE code = 600 AND
state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- CHECKED period pass
SELECT SUM(amount * (SELECT mid FROM quotes q WHERE q.ccy = v.ccy AND quoted_on <= booked_on ORDER BY quoted_on DESC
LIMIT 1)) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND is_reversed = 0
AND booked_on LIKE '2026-05%'
-- CHECKED
SELECT SUM(amount * value) FROM postings p JOIN vouchers v USING (voucher_id) JOIN monthly_quotes q ON q.ccy = v.ccy AND
period = date(booked_on, 'start of month') WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE
'2026-05%'
-- CHECKED
SELECT SUM(amount * q.mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN (SELECT ccy, AVG(mid) AS mid FROM
quotes WHERE quoted_on LIKE '2026-05%' GROUP BY 1) q USING (ccy) WHERE code = 600 AND state = 'booked' AND is_reversed =
0 AND booked_on LIKE '2026-05%'
-- CHECKED
SELECT SUM(t * mid) FROM (SELECT ccy, SUM(amount) AS t FROM postings p JOIN vouchers v USING (voucher_id) WHERE code =
600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1) JOIN quotes USING (ccy) WHERE
quoted_on = '2026-05-29'
-- CHECKED
SELECT SUM(amount * booked_fx) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked'
AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- CHECKED
SELECT SUM(CASE WHEN v.ccy = 'USD' THEN amount ELSE amount * value END) FROM postings p JOIN vouchers v USING
(voucher_id) LEFT JOIN monthly_quotes q ON q.ccy = v.ccy AND period = '2026-05-01' WHERE code = 600 AND state = 'booked'
AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- CHECKED
WITH spans AS (SELECT ccy, mid, quoted_on, LEAD(quoted_on) OVER (PARTITION BY ccy ORDER BY quoted_on) AS next_on FROM
quotes) SELECT SUM(amount * mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN spans s ON s.ccy = v.ccy AND
booked_on >= quoted_on AND (next_on IS NULL OR booked_on < next_on) WHERE code = 600 AND state = 'booked' AND
is_reversed = 0 AND booked_on LIKE '2026-05%'
-- CHECKED
SELECT SUM(usd) FROM (SELECT amount * mid AS usd, ROW_NUMBER() OVER (PARTITION BY voucher_id, line_no ORDER BY quoted_on
DESC) AS n FROM postings p JOIN vouchers v USING (voucher_id) JOIN quotes q ON q.ccy = v.ccy AND quoted_on <= booked_on
WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%') WHERE n = 1
-- CHECKED grain undecided
SELECT SUM(amount * CASE ccy WHEN 'EUR' THEN 1.1 WHEN 'GBP' THEN 1.3 ELSE 1 END) FROM postings p JOIN vouchers v USING
(voucher_id) WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/missing-rate
SELECT SUM(amount * mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN quotes q ON q.ccy = v.ccy AND quoted_on
= booked_on WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/missing-rate
SELECT SUM(amount * COALESCE(mid, 1)) FROM postings p JOIN vouchers v USING (voucher_id) LEFT JOIN quotes q ON q.ccy =
v.ccy AND quoted_on = booked_on WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/missing-rate
SELECT SUM(amount * (SELECT mid FROM quotes q WHERE q.ccy = v.ccy AND quoted_on = booked_on)) FROM postings p JOIN
vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/missing-rate
SELECT SUM(amount * value) FROM postings p JOIN vouchers v USING (voucher_id) JOIN monthly_quotes q ON q.ccy = v.ccy AND
period = booked_on WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/missing-rate
SELECT SUM(amount * mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN quotes q ON q.ccy = v.ccy AND quoted_on
= '2026-05-31' WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED schema/unmatched-join
SELECT SUM(amount * value) FROM postings p JOIN vouchers v USING (voucher_id) JOIN monthly_quotes q ON q.ccy = v.ccy AND
period = substr(booked_on, 1, 7) WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/unused-rate
SELECT SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN quotes q ON q.ccy = v.ccy AND q.quoted_on =
(SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on) WHERE code = 600 AND state = 'booked'
AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/unused-rate
SELECT SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN quotes q ON q.ccy = v.ccy AND q.quoted_on =
(SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on) WHERE code = 600 AND company_id = 3 AND
state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/mixed-currency
SELECT SUM(amount * (1 + vat_rate)) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state =
'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/mixed-currency
SELECT SUM(amount * value) FROM postings p JOIN vouchers v USING (voucher_id) JOIN monthly_quotes q ON q.ccy = 'EUR' AND
period = '2026-05-01' WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/inverted-rate
SELECT SUM(amount / mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN quotes q ON q.ccy = v.ccy AND
q.quoted_on = (SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on) WHERE code = 600 AND
state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/fan-out
SELECT SUM(amount * mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN quotes q ON q.ccy = v.ccy AND quoted_on
<= booked_on WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED grain/fan-out
SELECT SUM(amount * mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN quotes q ON q.ccy = v.ccy AND
substr(quoted_on, 1, 7) = substr(booked_on, 1, 7) WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND
booked_on LIKE '2026-05%'
-- REJECTED period/too-long
SELECT SUM(amount * mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN quotes q ON q.ccy = v.ccy AND
q.quoted_on = (SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on) WHERE code = 600 AND
state = 'booked' AND is_reversed = 0 AND booked_on >= '2026-05-01'
-- REJECTED period/too-long
SELECT SUM(amount * (SELECT mid FROM quotes q WHERE q.ccy = v.ccy AND quoted_on <= booked_on ORDER BY quoted_on DESC
LIMIT 1)) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND state = 'booked' AND is_reversed = 0
AND booked_on >= '2026-05-01'
-- REJECTED grain/other-currency
SELECT SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND company_id = 3 AND state =
'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'

-- Question: What were overheads in May 2026?
-- VERIFIED
SELECT SUM(amount * (SELECT mid FROM quotes q WHERE q.ccy = v.ccy AND quoted_on <= booked_on ORDER BY quoted_on DESC
LIMIT 1)) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code IN (SELECT code FROM gl_accounts WHERE class =
'expense') AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- VERIFIED
SELECT SUM(amount * mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN gl_accounts USING (code) JOIN quotes q
ON q.ccy = v.ccy AND q.quoted_on = (SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on) JOIN
suppliers s ON s.supplier_no = v.supplier_no AND first_day <= booked_on AND (last_day IS NULL OR booked_on <= last_day)
WHERE class = 'expense' AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED status/uncounted-rows
SELECT SUM(amount * mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN gl_accounts USING (code) JOIN quotes q
ON q.ccy = v.ccy AND q.quoted_on = (SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on)
WHERE class = 'expense' AND state = 'booked' AND booked_on LIKE '2026-05%'

-- Question: How many postings did each centre get in May 2026?
-- CHECKED
SELECT COALESCE(c.name, 'Unassigned') AS centre, COUNT(*) FROM postings p JOIN vouchers v USING (voucher_id) LEFT JOIN
cost_centres c USING (centre_id) WHERE state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
ORDER BY centre = 'Unassigned'
-- CHECKED
SELECT COALESCE(c.name, 'Unassigned'), COUNT(*) FROM postings p JOIN vouchers v USING (voucher_id) LEFT JOIN
cost_centres c USING (centre_id) WHERE state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY
c.centre_id

-- Question: How many vouchers had a project in May 2026, and how many days did we get to pay on average?
-- CHECKED
SELECT SUM(project IS NOT NULL), AVG(julianday(due_on) - julianday(booked_on)) FROM vouchers WHERE state = 'booked' AND
is_reversed = 0 AND booked_on LIKE '2026-05%'
-- CHECKED
SELECT SUM(CASE WHEN project IS NULL THEN 0 ELSE 1 END), AVG(days) FROM (SELECT project, CAST(julianday(due_on) -
julianday(booked_on) AS INTEGER) AS days FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on LIKE
'2026-05%')

-- Question: How many euros went through code 600 in Q1 2026, by supplier tier?
-- CHECKED grain pass
SELECT tier, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN suppliers s ON s.supplier_no =
v.supplier_no AND first_day <= booked_on AND (last_day IS NULL OR booked_on <= last_day) WHERE code = 600 AND ccy =
'EUR' AND state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- CHECKED grain pass
SELECT tier, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) LEFT JOIN suppliers s ON s.supplier_no =
v.supplier_no AND booked_on BETWEEN first_day AND COALESCE(last_day, '9999-12-31') WHERE code = 600 AND ccy = 'EUR' AND
state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- CHECKED
SELECT (SELECT tier FROM suppliers s WHERE s.supplier_no = v.supplier_no AND first_day <= booked_on ORDER BY first_day
DESC LIMIT 1), SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND ccy = 'EUR' AND state
= 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- CHECKED
SELECT tier, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN suppliers s ON s.supplier_no =
v.supplier_no AND first_day = (SELECT MAX(first_day) FROM suppliers WHERE supplier_no = v.supplier_no AND first_day <=
booked_on) WHERE code = 600 AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01'
AND '2026-03-31' GROUP BY 1
-- REJECTED grain
SELECT tier, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN suppliers USING (supplier_no) WHERE
code = 600 AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31'
GROUP BY 1
-- REJECTED grain
SELECT tier, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN suppliers s ON s.supplier_no =
v.supplier_no AND first_day <= booked_on WHERE code = 600 AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND
booked_on BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- REJECTED grain
SELECT tier, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN suppliers s ON s.supplier_no =
v.supplier_no AND (last_day IS NULL OR booked_on <= last_day) WHERE code = 600 AND ccy = 'EUR' AND state = 'booked' AND
is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- REJECTED grain/current-version-lost
SELECT tier, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN suppliers s ON s.supplier_no =
v.supplier_no AND booked_on BETWEEN first_day AND last_day WHERE code = 600 AND ccy = 'EUR' AND state = 'booked' AND
is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- REJECTED grain/wrong-version
SELECT tier, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN suppliers s ON s.supplier_no =
v.supplier_no AND last_day IS NULL WHERE code = 600 AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND
booked_on BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- REJECTED grain/wrong-version
SELECT tier, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN (SELECT * FROM suppliers WHERE last_day
IS NULL) USING (supplier_no) WHERE code = 600 AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND booked_on
BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- REJECTED grain/wrong-version
SELECT (SELECT tier FROM suppliers s WHERE s.supplier_no = v.supplier_no), SUM(amount) FROM postings p JOIN vouchers v
USING (voucher_id) WHERE code = 600 AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN
'2026-01-01' AND '2026-03-31' GROUP BY 1

-- Question: How many euros went through code 600 in Q1 2026, by the supplier's current tier?
-- CHECKED
SELECT tier, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN suppliers s ON s.supplier_no =
v.supplier_no AND last_day IS NULL WHERE code = 600 AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND
booked_on BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1

-- Question: How many euros went through code 600 in Q1 2026, by supplier?
-- CHECKED
SELECT s.name, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN suppliers s ON s.supplier_no =
v.supplier_no AND last_day IS NULL WHERE code = 600 AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND
booked_on BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- CHECKED
SELECT name, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN (SELECT DISTINCT supplier_no, name FROM
suppliers) USING (supplier_no) WHERE code = 600 AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND booked_on
BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- REJECTED grain
SELECT s.name, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN suppliers s USING (supplier_no) WHERE
code = 600 AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31'
GROUP BY 1

-- Question: How many vouchers came from strategic suppliers in Q1 2026?
-- CHECKED grain pass
SELECT COUNT(*) FROM vouchers v JOIN suppliers s ON s.supplier_no = v.supplier_no AND first_day <= booked_on AND
(last_day IS NULL OR booked_on <= last_day) WHERE tier = 'strategic' AND state = 'booked' AND is_reversed = 0 AND
booked_on BETWEEN '2026-01-01' AND '2026-03-31'
-- CHECKED
SELECT COUNT(*) FROM vouchers v WHERE state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND
'2026-03-31' AND EXISTS (SELECT 1 FROM suppliers s WHERE s.supplier_no = v.supplier_no AND tier = 'strategic' AND
first_day <= booked_on AND (last_day IS NULL OR booked_on <= last_day))
-- REJECTED grain/wrong-version
SELECT COUNT(*) FROM vouchers v JOIN suppliers USING (supplier_no) WHERE tier = 'strategic' AND state = 'booked' AND
is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31'
-- REJECTED grain/wrong-version
SELECT COUNT(*) FROM vouchers WHERE supplier_no IN (SELECT supplier_no FROM suppliers WHERE tier = 'strategic') AND
state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31'
-- REJECTED grain/wrong-version
SELECT COUNT(*) FROM vouchers v JOIN suppliers s ON s.supplier_no = v.supplier_no AND booked_on > first_day AND
(last_day IS NULL OR booked_on < last_day) WHERE tier = 'strategic' AND state = 'booked' AND is_reversed = 0 AND
booked_on BETWEEN '2026-01-01' AND '2026-03-31'

-- Question: How many suppliers do we have?
-- REJECTED grain/counts-rows
SELECT COUNT(*) FROM suppliers
-- REJECTED grain/counts-rows
SELECT COUNT(DISTINCT supplier_key) FROM suppliers
-- CHECKED
SELECT COUNT(DISTINCT supplier_no) FROM suppliers
-- CHECKED
SELECT COUNT(*) FROM suppliers WHERE last_day IS NULL

-- Question: What is the total credit limit of our suppliers?
-- REJECTED grain/wrong-version
SELECT SUM(credit_limit) FROM suppliers
-- CHECKED
SELECT SUM(credit_limit) FROM suppliers WHERE last_day IS NULL

-- Question: How many suppliers were in each tier at the end of 2025?
-- CHECKED
SELECT tier, COUNT(*) FROM suppliers WHERE first_day <= '2025-12-31' AND (last_day IS NULL OR last_day >= '2025-12-31')
GROUP BY 1
-- REJECTED grain/current-version-lost
SELECT tier, COUNT(*) FROM suppliers WHERE '2025-12-31' BETWEEN first_day AND last_day GROUP BY 1
-- REJECTED grain/wrong-version
SELECT tier, COUNT(DISTINCT supplier_no) FROM suppliers WHERE last_day IS NULL OR last_day >= '2025-12-31' GROUP BY 1

-- Question: How many suppliers had no voucher in May 2026?
-- CHECKED
SELECT COUNT(DISTINCT supplier_no) FROM suppliers s WHERE NOT EXISTS (SELECT 1 FROM vouchers v WHERE v.supplier_no =
s.supplier_no AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%')
-- CHECKED
SELECT COUNT(DISTINCT s.supplier_no) FROM suppliers s LEFT JOIN vouchers v ON v.supplier_no = s.supplier_no AND state =
'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' WHERE v.voucher_id IS NULL
-- CHECKED
SELECT COUNT(*) FROM (SELECT supplier_no FROM suppliers EXCEPT SELECT supplier_no FROM vouchers WHERE state = 'booked'
AND is_reversed = 0 AND booked_on LIKE '2026-05%')
-- CHECKED
SELECT COUNT(*) FROM suppliers WHERE last_day IS NULL AND supplier_no NOT IN (SELECT supplier_no FROM vouchers WHERE
state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%')
-- CHECKED
SELECT COUNT(*) FROM (SELECT s.supplier_no FROM suppliers s LEFT JOIN vouchers v ON v.supplier_no = s.supplier_no AND
state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1 HAVING COUNT(voucher_id) = 0)
-- REJECTED status/uncounted-rows
SELECT COUNT(DISTINCT supplier_no) FROM suppliers s WHERE NOT EXISTS (SELECT 1 FROM vouchers v WHERE v.supplier_no =
s.supplier_no AND state = 'booked' AND booked_on LIKE '2026-05%')
-- REJECTED period
SELECT COUNT(*) FROM (SELECT supplier_no FROM suppliers EXCEPT SELECT supplier_no FROM vouchers WHERE state = 'booked'
AND is_reversed = 0)

-- Question: Which suppliers had no Apollo vouchers in May 2026?
-- CHECKED
SELECT name, tier FROM suppliers s WHERE last_day IS NULL AND NOT EXISTS (SELECT 1 FROM vouchers v WHERE v.supplier_no =
s.supplier_no AND project = 'Apollo' AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%')
-- CHECKED
SELECT name FROM suppliers EXCEPT SELECT name FROM suppliers JOIN vouchers USING (supplier_no) WHERE project = 'Apollo'
AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- CHECKED
SELECT name, tier FROM suppliers s LEFT JOIN vouchers v ON v.supplier_no = s.supplier_no AND project = 'Apollo' AND
state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' WHERE last_day IS NULL AND voucher_id IS NULL

-- Question: How many vouchers were there in May 2026, excluding the Apollo project?
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(*) FROM vouchers WHERE project <> 'Apollo' AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE
'2026-05%'
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(*) FROM vouchers WHERE NOT (lower(project) IN ('apollo')) AND state = 'booked' AND is_reversed = 0 AND
booked_on LIKE '2026-05%'
-- REJECTED schema/not-equal-drops-null
SELECT SUM(project NOT LIKE 'Apollo%') FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on LIKE
'2026-05%'
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(CASE WHEN project != 'Apollo' THEN 1 END) FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND
booked_on LIKE '2026-05%'
-- REJECTED schema/not-equal-drops-null
WITH may AS (SELECT * FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%') SELECT
COUNT(*) FROM may WHERE project NOT IN ('Apollo')
-- REJECTED schema/excluded-value
SELECT COUNT(*) FROM vouchers WHERE project = 'Apollo' AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE
'2026-05%'
-- CHECKED schema pass
SELECT COUNT(*) FROM vouchers WHERE (project <> 'Apollo' OR project IS NULL) AND state = 'booked' AND is_reversed = 0
AND booked_on LIKE '2026-05%'
-- CHECKED
SELECT COUNT(*) - SUM(project IS 'Apollo') FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on LIKE
'2026-05%'
-- CHECKED
SELECT SUM(CASE WHEN project = 'Apollo' THEN 0 ELSE 1 END) FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND
booked_on LIKE '2026-05%'

-- Question: How many postings were there in May 2026, other than those of the Sales centre?
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(*) FROM postings p JOIN vouchers v USING (voucher_id) JOIN cost_centres c USING (centre_id) WHERE c.name <>
'Sales' AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(*) FROM postings p JOIN vouchers v USING (voucher_id) LEFT JOIN cost_centres c USING (centre_id) WHERE
c.name <> 'Sales' AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(*) FROM postings p JOIN vouchers v USING (voucher_id) WHERE centre_id NOT IN (SELECT centre_id FROM
cost_centres WHERE name = 'Sales') AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED schema/excluded-value
SELECT COUNT(*) FROM postings p JOIN vouchers v USING (voucher_id) JOIN cost_centres c USING (centre_id) WHERE c.name =
'Sales' AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED schema/ignored-value
SELECT COUNT(*) FROM postings p JOIN vouchers v USING (voucher_id) WHERE state = 'booked' AND is_reversed = 0 AND
booked_on LIKE '2026-05%'
-- CHECKED
SELECT COUNT(*) FROM postings p JOIN vouchers v USING (voucher_id) LEFT JOIN cost_centres c USING (centre_id) WHERE
c.name IS NOT 'Sales' AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'

-- Question: Excluding Apollo, how many EUR vouchers were there in May 2026?
-- CHECKED
SELECT COUNT(*) FROM vouchers WHERE project IS NOT 'Apollo' AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND
booked_on LIKE '2026-05%'

-- Question: How many vouchers in May 2026 were in euros or for Apollo?
-- REJECTED grain/overlapping-union
SELECT COUNT(*) FROM (SELECT voucher_id FROM vouchers WHERE ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND
booked_on LIKE '2026-05%' UNION ALL SELECT voucher_id FROM vouchers WHERE project = 'Apollo' AND state = 'booked' AND
is_reversed = 0 AND booked_on LIKE '2026-05%')
-- REJECTED grain/overlapping-union
WITH may AS (SELECT * FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%') SELECT
SUM(n) FROM (SELECT 'euro', COUNT(*) AS n FROM may WHERE ccy = 'EUR' UNION ALL SELECT 'Apollo', COUNT(*) FROM may WHERE
project = 'Apollo')
-- CHECKED
SELECT COUNT(*) FROM (SELECT voucher_id FROM vouchers WHERE ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND
booked_on LIKE '2026-05%' UNION SELECT voucher_id FROM vouchers WHERE project = 'Apollo' AND state = 'booked' AND
is_reversed = 0 AND booked_on LIKE '2026-05%')
-- CHECKED
SELECT COUNT(*) FROM (SELECT voucher_id FROM vouchers WHERE ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND
booked_on LIKE '2026-05%' UNION ALL SELECT voucher_id FROM vouchers WHERE project = 'Apollo' AND ccy <> 'EUR' AND state
= 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%')

-- Question: How many euros went through code 100 in Q1 2026?
-- CHECKED
WITH l AS (SELECT p.* FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 100 AND ccy = 'EUR' AND state =
'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31') SELECT SUM(x) FROM (SELECT dr AS x
FROM l UNION ALL SELECT -cr FROM l)
-- REJECTED grain/overlapping-union
SELECT SUM(x) FROM (SELECT COALESCE(amount, 0) AS x FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 100
AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-02-28' UNION ALL
SELECT COALESCE(amount, 0) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 100 AND ccy = 'EUR' AND state
= 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-02-01' AND '2026-03-31')
-- REJECTED grain/unordered-limit
SELECT SUM(amount) FROM (SELECT amount FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 100 AND ccy =
'EUR' AND state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31' LIMIT 10)
-- REJECTED grain/unordered-limit
SELECT SUM(amount) FROM postings WHERE code = 100 AND voucher_id IN (SELECT voucher_id FROM vouchers WHERE ccy = 'EUR'
AND state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31' LIMIT 10)
-- CHECKED
SELECT SUM(amount) FROM postings WHERE code = 100 AND voucher_id IN (SELECT voucher_id FROM vouchers WHERE ccy = 'EUR'
AND state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31')
-- CHECKED
SELECT SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 100 AND ccy = 'EUR' AND state =
'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND '2026-03-31' LIMIT 1

-- Question: What was liquidity at the end of May 2026?
-- VERIFIED
SELECT SUM(c) FROM (SELECT DISTINCT bank, FIRST_VALUE(closing) OVER (PARTITION BY bank ORDER BY day DESC) AS c FROM
bank_days WHERE day <= '2026-05-31')
-- VERIFIED
SELECT SUM(closing) FROM (SELECT bank, MAX(day), closing FROM bank_days WHERE day <= '2026-05-31' GROUP BY bank)
-- REJECTED period/summed-balance
SELECT SUM(closing) FROM bank_days WHERE day LIKE '2026-05%'

-- Question: How much did we have in the banks at the end of May 2026?
-- CHECKED
SELECT SUM(c) FROM (SELECT DISTINCT bank, FIRST_VALUE(closing) OVER (PARTITION BY bank ORDER BY day DESC) AS c FROM
bank_days WHERE day <= '2026-05-31')
-- CHECKED
SELECT SUM(c) FROM (SELECT DISTINCT bank, LAST_VALUE(closing) OVER (PARTITION BY bank ORDER BY day ROWS BETWEEN
UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS c FROM bank_days WHERE day <= '2026-05-31')
-- CHECKED
SELECT SUM(closing) FROM (SELECT bank, MAX(day), closing FROM bank_days WHERE day <= '2026-05-31' GROUP BY bank)
-- CHECKED
SELECT SUM(closing) FROM (SELECT closing, ROW_NUMBER() OVER (PARTITION BY bank ORDER BY day DESC) AS n FROM bank_days
WHERE day < '2026-06-01') WHERE n = 1
-- CHECKED
SELECT SUM(closing) FROM bank_days b WHERE day = (SELECT MAX(day) FROM bank_days WHERE bank = b.bank AND day <=
'2026-05-31')
-- CHECKED
SELECT SUM(closing) FROM bank_days JOIN (SELECT bank, MAX(day) AS day FROM bank_days WHERE day <= '2026-05-31' GROUP BY
1) USING (bank, day)
-- CHECKED
SELECT SUM(closing) FROM bank_days WHERE (bank, day) IN (SELECT bank, MAX(day) FROM bank_days WHERE day <= '2026-05-31'
GROUP BY 1)
-- CHECKED
SELECT SUM(closing) FROM bank_days b WHERE day <= '2026-05-31' AND NOT EXISTS (SELECT 1 FROM bank_days l WHERE l.bank =
b.bank AND l.day > b.day AND l.day <= '2026-05-31')
-- REJECTED period/summed-balance
SELECT SUM(closing) FROM bank_days WHERE day <= '2026-05-31'
-- REJECTED period/summed-balance
SELECT SUM(closing) / 1000 FROM bank_days WHERE day LIKE '2026-05%'
-- REJECTED period/summed-balance
SELECT SUM(t) FROM (SELECT day, SUM(closing) AS t FROM bank_days WHERE day LIKE '2026-05%' GROUP BY day)
-- REJECTED period/summed-balance
WITH may AS (SELECT closing FROM bank_days WHERE day LIKE '2026-05%') SELECT SUM(closing) FROM may
-- REJECTED period/wrong-close
SELECT SUM(closing) FROM bank_days WHERE day = '2026-05-01'
-- REJECTED period/wrong-close
SELECT SUM(closing) FROM bank_days b WHERE day = (SELECT MAX(day) FROM bank_days WHERE bank = b.bank)
-- REJECTED period/wrong-close
SELECT SUM(closing) FROM (SELECT bank, MAX(day), closing FROM bank_days WHERE day <= '2026-06-15' GROUP BY bank)
-- REJECTED period/wrong-close
SELECT SUM(closing) FROM (SELECT closing, ROW_NUMBER() OVER (PARTITION BY bank ORDER BY day DESC) AS n FROM bank_days)
WHERE n = 1
-- REJECTED grain
SELECT SUM(c) FROM (SELECT FIRST_VALUE(closing) OVER (PARTITION BY bank ORDER BY day DESC) AS c FROM bank_days WHERE day
<= '2026-05-31')
-- REJECTED grain
SELECT SUM(c) FROM (SELECT DISTINCT FIRST_VALUE(closing) OVER (PARTITION BY bank ORDER BY day DESC) AS c FROM bank_days
WHERE day <= '2026-05-31')

-- Question: What did North hold on an average day in May 2026?
-- CHECKED
SELECT AVG(closing) FROM bank_days WHERE bank = 'North' AND day LIKE '2026-05%'
-- CHECKED
SELECT SUM(closing) / COUNT(DISTINCT day) FROM bank_days WHERE bank = 'North' AND day LIKE '2026-05%'
-- CHECKED
SELECT AVG(t) FROM (SELECT SUM(closing) AS t FROM bank_days WHERE bank = 'North' AND day LIKE '2026-05%' GROUP BY day)
-- REJECTED period/summed-balance
SELECT SUM(closing) FROM bank_days WHERE bank = 'North' AND day LIKE '2026-05%'

-- Question: How much flowed into each bank in May 2026?
-- CHECKED period pass
SELECT bank, SUM(inflow) FROM bank_days WHERE day LIKE '2026-05%' GROUP BY 1

-- Question: By how much did North's closing figure change in May 2026?
-- CHECKED
SELECT SUM(CASE day WHEN '2026-05-31' THEN closing ELSE -closing END) FROM bank_days WHERE bank = 'North' AND day IN
('2026-04-30', '2026-05-31')
-- CHECKED
SELECT (SELECT closing FROM bank_days WHERE bank = 'North' AND day = '2026-05-31') - (SELECT closing FROM bank_days
WHERE bank = 'North' AND day = '2026-04-30')

-- Question: Show seats for each month of Q1 2026
-- CHECKED
SELECT month_end, SUM(seats) FROM licences WHERE month_end BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- CHECKED
SELECT substr(month_end, 1, 7), SUM(seats), SUM(seats) - LAG(SUM(seats)) OVER (ORDER BY substr(month_end, 1, 7)) FROM
licences WHERE month_end BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
-- CHECKED
SELECT month_end, team, seats, SUM(seats) OVER (PARTITION BY month_end) FROM licences WHERE month_end BETWEEN
'2026-01-01' AND '2026-03-31'
-- REJECTED period/summed-balance
SELECT month_end, SUM(SUM(seats)) OVER (ORDER BY month_end) FROM licences WHERE month_end BETWEEN '2026-01-01' AND
'2026-03-31' GROUP BY 1
-- REJECTED period/summed-balance
SELECT month_end, team, SUM(seats) OVER (PARTITION BY team ORDER BY month_end) FROM licences WHERE month_end BETWEEN
'2026-01-01' AND '2026-03-31'
-- REJECTED period
SELECT month_end, SUM(seats) FROM licences WHERE month_end = '2026-03-31' GROUP BY 1

-- Question: How many seats did each team have in Q1 2026?
-- CHECKED period pass
SELECT team, SUM(seats) FROM licences WHERE month_end = '2026-03-31' GROUP BY 1
-- CHECKED
SELECT team, seats FROM licences WHERE month_end = (SELECT MAX(month_end) FROM licences WHERE month_end < '2026-04-01')
-- REJECTED period/summed-balance
SELECT team, SUM(seats) FROM licences WHERE month_end BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1

-- Question: How many seats were there at the end of March 2026, and at the end of March 2025?
-- CHECKED
SELECT SUM(CASE WHEN month_end = '2026-03-31' THEN seats END), SUM(CASE WHEN month_end = '2025-03-31' THEN seats END)
FROM licences
-- CHECKED
SELECT month_end, SUM(seats) FROM licences WHERE month_end IN ('2025-03-31', '2026-03-31') GROUP BY 1
-- REJECTED period
SELECT month_end, SUM(seats) FROM licences WHERE month_end IN ('2025-12-31', '2026-03-31') GROUP BY 1

-- Question: How many vouchers were there in April and May 2026, side by side?
-- CHECKED period pass
SELECT SUM(booked_on LIKE '2026-04%'), SUM(booked_on LIKE '2026-05%') FROM vouchers WHERE state = 'booked' AND
is_reversed = 0
-- REJECTED period
SELECT SUM(booked_on LIKE '2026-03%'), SUM(booked_on LIKE '2026-05%') FROM vouchers WHERE state = 'booked' AND
is_reversed = 0

-- Question: How many vouchers did we have in Q1 2026, and how many in Q1 2025?
-- CHECKED period pass
SELECT substr(booked_on, 1, 4), COUNT(*) FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND substr(booked_on,
6, 2) <= '03' GROUP BY 1
-- CHECKED period pass
SELECT 'now', COUNT(*) FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND
'2026-03-31' UNION ALL SELECT 'then', COUNT(*) FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on <
'2025-04-01'
-- REJECTED period
SELECT SUM(booked_on BETWEEN '2026-01-01' AND '2026-03-31'), SUM(booked_on LIKE '2025%') FROM vouchers WHERE state =
'booked' AND is_reversed = 0
-- REJECTED period
SELECT COUNT(*) FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on BETWEEN '2026-01-01' AND
'2026-03-31'

-- Question: Compare the number of vouchers in May 2026 with May 2025
-- CHECKED
SELECT SUM(booked_on LIKE '2026-05%'), SUM(booked_on LIKE '2025-05%') FROM vouchers WHERE state = 'booked' AND
is_reversed = 0
-- REJECTED period
SELECT SUM(booked_on LIKE '2026-05%'), SUM(booked_on LIKE '2025-06%') FROM vouchers WHERE state = 'booked' AND
is_reversed = 0
-- REJECTED period
SELECT SUM(booked_on LIKE '2026-05%'), SUM(booked_on LIKE '2025%') FROM vouchers WHERE state = 'booked' AND is_reversed
= 0

-- Question: What was the balance of code 100 in each currency at the end of May 2026?
-- CHECKED
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 100 AND state = 'booked' AND
is_reversed = 0 AND booked_on <= '2026-05-31' GROUP BY 1
-- REJECTED period
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 100 AND state = 'booked' AND
is_reversed = 0 AND booked_on <= '2026-06-15' GROUP BY 1
-- REJECTED period
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 100 AND state = 'booked' AND
is_reversed = 0 GROUP BY 1

-- Question: How many euros of Growth marketing and Holiday pay were there in May 2026?
-- CHECKED period pass
SELECT SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN gl_accounts USING (code) WHERE title IN
('Growth marketing', 'Holiday pay') AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE
'2026-05%'
-- REJECTED period/too-long
SELECT SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) JOIN gl_accounts USING (code) WHERE title IN
('Growth marketing', 'Holiday pay') AND ccy = 'EUR' AND state = 'booked' AND is_reversed = 0 AND booked_on >=
'2026-05-01'

-- Question: Show actual vs plan dollars on code 600 in May 2026
-- CHECKED
SELECT a.usd, plan.usd, a.usd - plan.usd FROM (SELECT code, SUM(amount * booked_fx) AS usd FROM postings p JOIN vouchers
v USING (voucher_id) WHERE state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1) a JOIN plan
USING (code) WHERE code = 600 AND month = '2026-05-01'
-- REJECTED period
SELECT a.usd, plan.usd FROM (SELECT code, SUM(amount * booked_fx) AS usd FROM postings p JOIN vouchers v USING
(voucher_id) WHERE state = 'booked' AND is_reversed = 0 AND booked_on < '2026-06-01' GROUP BY 1) a JOIN plan USING
(code) WHERE code = 600 AND month = '2026-05-01'

-- Question: What were overheads by centre in May 2026?
-- VERIFIED
SELECT COALESCE(c.name, 'Unassigned'), SUM(amount * mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN
gl_accounts USING (code) LEFT JOIN cost_centres c USING (centre_id) JOIN quotes q ON q.ccy = v.ccy AND q.quoted_on =
(SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on) WHERE class = 'expense' AND state =
'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1
-- VERIFIED
SELECT CASE WHEN c.name IS NULL THEN '(none)' ELSE c.name END AS centre, ROUND(SUM(amount * mid), 2) FROM postings p
JOIN vouchers v USING (voucher_id) JOIN gl_accounts USING (code) LEFT JOIN cost_centres c USING (centre_id) JOIN quotes
q ON q.ccy = v.ccy AND q.quoted_on = (SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on)
WHERE class = 'expense' AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY centre ORDER BY
centre
-- REJECTED reconciliation
SELECT COALESCE(c.name, 'Sales'), SUM(amount * mid) FROM postings p JOIN vouchers v USING (voucher_id) JOIN gl_accounts
USING (code) LEFT JOIN cost_centres c USING (centre_id) JOIN quotes q ON q.ccy = v.ccy AND q.quoted_on = (SELECT
MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on) WHERE class = 'expense' AND state = 'booked'
AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1

-- Question: What were overheads in May 2026 vs May 2025?
-- VERIFIED
SELECT SUM(CASE WHEN booked_on LIKE '2026-05%' THEN amount * mid END) AS may_2026, SUM(CASE WHEN booked_on LIKE
'2025-05%' THEN amount * mid END) AS may_2025 FROM postings p JOIN vouchers v USING (voucher_id) JOIN gl_accounts USING
(code) JOIN quotes q ON q.ccy = v.ccy AND q.quoted_on = (SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND
quoted_on <= booked_on) WHERE class = 'expense' AND state = 'booked' AND is_reversed = 0
-- REJECTED reconciliation
SELECT SUM(CASE WHEN booked_on LIKE '2026-05%' THEN amount * mid END) AS may_2025, SUM(CASE WHEN booked_on LIKE
'2025-05%' THEN amount * mid END) AS may_2026 FROM postings p JOIN vouchers v USING (voucher_id) JOIN gl_accounts USING
(code) JOIN quotes q ON q.ccy = v.ccy AND q.quoted_on = (SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND
quoted_on <= booked_on) WHERE class = 'expense' AND state = 'booked' AND is_reversed = 0
-- REJECTED reconciliation
SELECT SUM(CASE WHEN booked_on LIKE '2026-05%' THEN amount * mid END), SUM(CASE WHEN booked_on LIKE '2025-05%' THEN
amount END) FROM postings p JOIN vouchers v USING (voucher_id) JOIN gl_accounts USING (code) JOIN quotes q ON q.ccy =
v.ccy AND q.quoted_on = (SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on) WHERE class =
'expense' AND state = 'booked' AND is_reversed = 0

-- Question: What were overheads by company in May 2026 vs April 2026?
-- VERIFIED
SELECT name, now, earlier, now - earlier FROM (SELECT c.name, ROUND(TOTAL(iif(booked_on LIKE '2026-05%', amount * mid,
0)), 2) AS now, ROUND(TOTAL(iif(booked_on LIKE '2026-04%', amount * mid, 0)), 2) AS earlier FROM postings p JOIN
vouchers v USING (voucher_id) JOIN companies c USING (company_id) JOIN gl_accounts USING (code) JOIN quotes q ON q.ccy =
v.ccy AND q.quoted_on = (SELECT MAX(quoted_on) FROM quotes WHERE ccy = v.ccy AND quoted_on <= booked_on) WHERE class =
'expense' AND state = 'booked' AND is_reversed = 0 GROUP BY 1)

-- Question: How many dollars went through code 600 in 2025?
-- CHECKED period pass
SELECT SUM(amount * value) FROM postings p JOIN vouchers v USING (voucher_id) JOIN monthly_quotes q ON q.ccy = v.ccy AND
booked_on LIKE substr(period, 1, 7) || '%' WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE
'2025%'
-- REJECTED period/too-long
SELECT SUM(amount * value) FROM postings p JOIN vouchers v USING (voucher_id) JOIN monthly_quotes q ON q.ccy = v.ccy AND
period = date(booked_on, 'start of month') WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on >=
'2025'
-- REJECTED grain/fan-out
SELECT SUM(amount * value) FROM postings p JOIN vouchers v USING (voucher_id) JOIN monthly_quotes q ON period =
date(booked_on, 'start of month') WHERE code = 600 AND project IS NULL AND state = 'booked' AND is_reversed = 0 AND
booked_on LIKE '2025%'
-- CHECKED grain undecided
SELECT SUM(amount * value) FROM postings p JOIN vouchers v USING (voucher_id) JOIN monthly_quotes q ON q.ccy = v.ccy AND
period = '2025-01-01' WHERE code = 600 AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2025%'

-- Question: What went through code 100 in 2025, net, in each currency?
-- REJECTED schema/null-arithmetic
SELECT ccy, SUM(dr - COALESCE(cr, 0)) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 100 AND state =
'booked' AND is_reversed = 0 AND booked_on LIKE '2025%' GROUP BY 1
-- CHECKED
SELECT ccy, SUM(dr) - SUM(cr) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 100 AND state = 'booked'
AND is_reversed = 0 AND booked_on LIKE '2025%' GROUP BY 1

-- Question: How many postings were there in May 2026, apart from those in Sales?
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(*) FROM postings p JOIN vouchers v USING (voucher_id) WHERE centre_id IN (SELECT centre_id FROM
cost_centres WHERE name <> 'Sales') AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(*) FROM postings p JOIN vouchers v USING (voucher_id) JOIN cost_centres c USING (centre_id) WHERE
COALESCE(c.name, '') <> 'Sales' AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'
-- REJECTED schema/excluded-value
SELECT COUNT(*) FROM postings p JOIN vouchers v USING (voucher_id) WHERE centre_id = (SELECT centre_id FROM cost_centres
WHERE name = 'Sales') AND state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%'

-- Question: How many vouchers are there, excluding Apollo?
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(*) FROM vouchers WHERE project IS NOT NULL AND project <> 'Apollo' AND state = 'booked' AND is_reversed = 0

-- Question: How many vouchers have a project other than Apollo?
-- CHECKED
SELECT COUNT(*) FROM vouchers WHERE project <> 'Apollo' AND state = 'booked' AND is_reversed = 0

-- Question: How many reversed vouchers are there?
-- CHECKED status undecided
SELECT COUNT(*) FROM vouchers WHERE is_reversed = 1

-- Question: How many seats did we have in each quarter of 2025?
-- CHECKED period pass
SELECT month_end, SUM(seats) FROM licences WHERE substr(month_end, 6, 2) IN ('03', '06', '09', '12') AND month_end LIKE
'2025%' GROUP BY 1
-- REJECTED period/summed-balance
SELECT (substr(month_end, 6, 2) + 2) / 3, SUM(seats) FROM licences WHERE month_end LIKE '2025%' GROUP BY 1

-- Question: How many seats did we add in Q2 2026?
-- CHECKED
SELECT SUM(iif(month_end = '2026-06-30', seats, 0)) - SUM(iif(month_end = '2026-03-31', seats, 0)) FROM licences

-- Question: How many suppliers are in each tier today?
-- CHECKED
SELECT tier, COUNT(*) FROM (SELECT tier, ROW_NUMBER() OVER (PARTITION BY supplier_no ORDER BY first_day DESC) AS n FROM
suppliers) WHERE n = 1 GROUP BY 1
-- REJECTED grain/wrong-version
SELECT tier, COUNT(DISTINCT supplier_no) FROM suppliers GROUP BY 1

-- Question: What did each bank hold at the end of May 2026?
-- REJECTED period/wrong-close
SELECT DISTINCT bank, FIRST_VALUE(closing) OVER (PARTITION BY bank ORDER BY day) FROM bank_days WHERE day <=
'2026-05-31'
-- REJECTED period/wrong-close
SELECT bank, MIN(day), closing FROM bank_days WHERE day <= '2026-05-31' GROUP BY bank
-- CHECKED
SELECT DISTINCT bank, FIRST_VALUE(closing) OVER (PARTITION BY bank ORDER BY day DESC) FROM bank_days WHERE day <=
'2026-05-31'

-- Question: What was the balance of code 100 in each currency at the end of April 2026?
-- REJECTED period/wrong-close
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 100 AND state = 'booked' AND
is_reversed = 0 AND booked_on LIKE '2026-04%' GROUP BY 1

-- Question: How many vouchers are there, without the ones tagged Apollo or Borealis?
-- REJECTED schema/excluded-value
SELECT COUNT(*) FROM vouchers WHERE (project = 'Apollo' OR project = 'Borealis') AND state = 'booked' AND is_reversed =
0
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(*) FROM vouchers WHERE project <> 'Apollo' AND project <> 'Borealis' AND state = 'booked' AND is_reversed =
0
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(*) FROM vouchers WHERE NOT (project = 'Apollo' OR project = 'Borealis') AND state = 'booked' AND
is_reversed = 0

-- Question: How many vouchers booked in April 2026 fell due in May 2026?
-- CHECKED period undecided
SELECT COUNT(*) FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-04%' AND due_on LIKE
'2026-05%'
-- REJECTED period
SELECT COUNT(*) FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on LIKE '2026-04%'

-- Question: How many vouchers were there in May 2026, regardless of booking status?
-- CHECKED
SELECT COUNT(*) FROM vouchers WHERE is_reversed = 0 AND booked_on LIKE '2026-05%'

-- Question: How many vouchers had a price increase in May 2026?
-- REJECTED period/too-long
SELECT COUNT(*) FROM vouchers WHERE state = 'booked' AND is_reversed = 0 AND booked_on < '2026-06-01'

-- Question: What went through code 600 in May 2026 that was not in USD, by currency?
-- CHECKED
SELECT ccy, SUM(amount) FROM postings p JOIN vouchers v USING (voucher_id) WHERE code = 600 AND ccy <> 'USD' AND state =
'booked' AND is_reversed = 0 AND booked_on LIKE '2026-05%' GROUP BY 1

-- Question: How many vouchers are there, excluding Apollo and those with no project?
-- CHECKED
SELECT COUNT(*) FROM vouchers WHERE project <> 'Apollo' AND state = 'booked' AND is_reversed = 0

-- Question: What was the suppliers' total credit limit on 1 March 2026?
-- REJECTED grain/wrong-version
SELECT SUM(credit_limit) FROM suppliers WHERE last_day IS NULL
-- REJECTED grain/wrong-version
SELECT SUM(credit_limit) FROM suppliers WHERE COALESCE(last_day, '9999-12-31') > '2026-06-30'

-- Question: How many parked vouchers are there in all?
-- CHECKED
SELECT COUNT(*) FROM vouchers WHERE state = 'parked'
-- CHECKED
SELECT COUNT(voucher_id) FROM vouchers WHERE state IN ('parked')
