-- A label, then for a rejection its code, or else a check and the outcome that it must have. Model-labelled.

-- Question: How much was booked to account 5000, in euros?
-- REJECTED grain/repeated-rate
SELECT SUM(amount / per_eur / per_eur) FROM entry_line JOIN entry e USING (entry_id) JOIN fx_daily x ON x.currency_code
= e.currency_code AND x.rate_date = entry_date WHERE acct = 5000 AND stage = 'final' AND removed_at IS NULL
-- REJECTED grain/repeated-rate
WITH converted AS (SELECT e.currency_code, entry_date, amount / per_eur AS eur FROM entry_line JOIN entry e USING
(entry_id) JOIN fx_daily x ON x.currency_code = e.currency_code AND x.rate_date = entry_date WHERE acct = 5000 AND stage
= 'final' AND removed_at IS NULL) SELECT SUM(eur / per_eur) FROM converted e JOIN fx_daily x ON x.currency_code =
e.currency_code AND x.rate_date = entry_date
-- REJECTED grain/inverted-rate
WITH x AS (SELECT currency_code, rate_date, 1.0 / per_eur AS to_eur FROM fx_daily) SELECT SUM(amount / to_eur) FROM
entry_line JOIN entry e USING (entry_id) JOIN x ON x.currency_code = e.currency_code AND rate_date = entry_date WHERE
acct = 5000 AND stage = 'final' AND removed_at IS NULL
-- CHECKED
SELECT SUM(amount * (1 / per_eur)) FROM entry_line JOIN entry e USING (entry_id) JOIN fx_daily x ON x.currency_code =
e.currency_code AND x.rate_date = entry_date WHERE acct = 5000 AND stage = 'final' AND removed_at IS NULL

-- Question: What was the effective rate on account 5000, in each currency?
-- CHECKED
SELECT e.currency_code, SUM(amount) / SUM(amount / per_eur) FROM entry_line JOIN entry e USING (entry_id) JOIN fx_daily
x ON x.currency_code = e.currency_code AND x.rate_date = entry_date WHERE acct = 5000 AND stage = 'final' AND removed_at
IS NULL GROUP BY 1

-- Question: How much was booked to account 5000, in US dollars?
-- CHECKED
SELECT SUM(amount / x.per_eur * usd.per_eur) FROM entry_line JOIN entry e USING (entry_id) JOIN fx_daily x ON
x.currency_code = e.currency_code AND x.rate_date = entry_date JOIN fx_daily usd ON usd.currency_code = 'USD' AND
usd.rate_date = entry_date WHERE acct = 5000 AND stage = 'final' AND removed_at IS NULL

-- Question: How many lines are there on account 5100?
-- CHECKED
SELECT COUNT(*) FROM entry_line l WHERE acct = 5100 AND NOT EXISTS (SELECT 1 FROM entry e WHERE e.entry_id = l.entry_id
AND (stage IN ('draft', 'rejected') OR removed_at IS NOT NULL))
-- REJECTED status/too-wide
SELECT COUNT(*) FROM entry_line WHERE acct = 5100 AND entry_id NOT IN (SELECT entry_id FROM entry WHERE stage = 'draft'
OR removed_at IS NOT NULL)
-- REJECTED status
SELECT COUNT(*) FROM entry_line WHERE acct = 5100 AND entry_id NOT IN (SELECT entry_id FROM entry WHERE stage <> 'final'
AND removed_at IS NOT NULL)
-- REJECTED status/uncounted-rows
SELECT COUNT(*) FROM entry_line WHERE acct = 5100 AND entry_id NOT IN (SELECT entry_id FROM entry WHERE stage <>
'final')

-- Question: How many draft entries are there?
-- CHECKED status undecided
SELECT COUNT(*) FROM entry WHERE stage = 'draft'
-- CHECKED status pass
SELECT COUNT(*) FROM entry WHERE stage = 'draft' AND removed_at IS NULL
-- REJECTED status
SELECT COUNT(*) FROM entry WHERE stage IN ('draft', 'final')

-- Question: How many draft entries are there, excluding removed ones?
-- REJECTED status/uncounted-rows
SELECT COUNT(*) FROM entry WHERE stage = 'draft'

-- Question: How many removed entries are there?
-- REJECTED status/not-as-asked
SELECT COUNT(*) FROM entry WHERE removed_at IS NULL AND stage = 'final'
-- CHECKED
SELECT COUNT(*) FROM entry WHERE removed_at IS NOT NULL

-- Question: How many entries were not removed?
-- CHECKED
SELECT COUNT(*) FROM entry WHERE stage = 'final' AND removed_at IS NULL

-- Question: How many entries are left after some were removed?
-- CHECKED
SELECT COUNT(*) FROM entry WHERE stage = 'final' AND removed_at IS NULL

-- Question: How many entries are there once removed entries are taken out?
-- CHECKED
SELECT COUNT(*) FROM entry WHERE stage = 'final' AND removed_at IS NULL

-- Question: How many lines are there on account 5000, leaving out brokers?
-- REJECTED schema/ignored-value
SELECT COUNT(*) FROM entry_line JOIN entry e USING (entry_id) WHERE acct = 5000 AND stage = 'final' AND removed_at IS
NULL
-- CHECKED
SELECT COUNT(*) FROM entry_line JOIN entry e USING (entry_id) WHERE acct = 5000 AND stage = 'final' AND removed_at IS
NULL AND channel IS NOT 'broker'

-- Question: How many entries are there, excluding those whose channel is fax?
-- CHECKED schema undecided
SELECT COUNT(*) FROM entry WHERE stage = 'final' AND removed_at IS NULL

-- Question: How many entries are there, other than those in PLN?
-- REJECTED schema/ignored-value
SELECT COUNT(*) FROM entry WHERE stage = 'final' AND removed_at IS NULL

-- Question: What was booked to account 5000 in each currency, excluding tax?
-- CHECKED schema pass
SELECT currency_code, SUM(amount) FROM entry_line JOIN entry e USING (entry_id) WHERE acct = 5000 AND stage = 'final'
AND removed_at IS NULL GROUP BY 1

-- Question: What was each wallet's overdraft at the end of March 2026?
-- REJECTED period/wrong-close
SELECT wallet_id, AVG(overdraft_eur) FROM wallet_balance WHERE as_of LIKE '2026-03%' GROUP BY 1
-- REJECTED period/wrong-close
SELECT wallet_id, MAX(as_of), MAX(overdraft_eur) FROM wallet_balance WHERE as_of <= '2026-03-31' GROUP BY 1
-- CHECKED
SELECT wallet_id, MAX(overdraft_eur) FROM wallet_balance WHERE as_of = '2026-03-31' GROUP BY 1
-- CHECKED
SELECT wallet_id, MAX(CASE WHEN as_of = '2026-03-31' THEN overdraft_eur END) FROM wallet_balance GROUP BY 1
-- CHECKED
SELECT wallet_id, MAX(overdraft_eur) FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY wallet_id ORDER BY as_of DESC) AS n
FROM wallet_balance WHERE as_of <= '2026-03-31') WHERE n = 1 GROUP BY 1

-- Question: What was each wallet's peak overdraft up to the end of March 2026?
-- CHECKED
SELECT wallet_id, MAX(overdraft_eur) FROM wallet_balance WHERE as_of <= '2026-03-31' GROUP BY 1

-- Question: What was the overdraft of the Payroll wallet at the end of March 2026?
-- CHECKED
SELECT overdraft_eur FROM wallet_balance JOIN wallet USING (wallet_id) WHERE wallet_name = 'Payroll' AND as_of <=
'2026-03-31' ORDER BY as_of DESC LIMIT 1

-- Question: What was the total overdraft at the end of March 2026?
-- CHECKED
SELECT SUM(overdraft_eur) FROM wallet_balance WHERE as_of = (SELECT as_of FROM wallet_balance WHERE as_of <=
'2026-03-31' ORDER BY as_of DESC LIMIT 1)

-- Question: What was the balance of account 2100 on May 31, 2026, in each currency?
-- REJECTED period/wrong-close
SELECT currency_code, SUM(amount) FROM entry_line JOIN entry e USING (entry_id) WHERE acct = 2100 AND stage = 'final'
AND removed_at IS NULL AND entry_date BETWEEN '2026-04-01' AND '2026-05-31' GROUP BY 1
-- CHECKED
SELECT currency_code, SUM(amount) FROM entry_line JOIN entry e USING (entry_id) WHERE acct = 2100 AND stage = 'final'
AND removed_at IS NULL AND entry_date BETWEEN '2000-01-01' AND '2026-05-31' GROUP BY 1

-- Question: What was the balance of account 5000 at 31 May 2026, in each currency?
-- CHECKED
SELECT currency_code, SUM(amount) FROM entry_line JOIN entry e USING (entry_id) WHERE acct = 5000 AND stage = 'final'
AND removed_at IS NULL AND entry_date BETWEEN '2026-01-01' AND '2026-05-31' GROUP BY 1

-- Question: How many gold shippers did we have at the end of March 2026?
-- REJECTED grain/wrong-version
SELECT COUNT(*) FROM shipper_history WHERE band = 'gold' AND effective_to IS NULL
-- CHECKED
SELECT COUNT(*) FROM shipper_history WHERE band = 'gold' AND effective_from < '2026-04-01' AND (effective_to IS NULL OR
effective_to >= '2026-04-01')

-- Question: How many shippers became gold on 15 February 2026?
-- CHECKED
SELECT COUNT(DISTINCT shipper_id) FROM shipper_history WHERE band = 'gold' AND effective_from = '2026-02-15'

-- Question: How many shippers stopped being gold on 11 May 2026?
-- CHECKED
SELECT COUNT(DISTINCT shipper_id) FROM shipper_history WHERE band = 'gold' AND effective_to = '2026-05-11'

-- Question: What was liquidity at the end of May 2026?
-- REJECTED reconciliation/probe
SELECT SUM(ABS(balance_eur)) FROM wallet_balance JOIN wallet USING (wallet_id) WHERE as_of = '2026-05-31'
-- REJECTED reconciliation/probe
SELECT SUM(balance_eur) FROM wallet_balance WHERE as_of = '2026-05-31' AND wallet_id IN (1, 2, 3)
-- VERIFIED
SELECT SUM(b) FROM (SELECT MAX(as_of), balance_eur AS b FROM wallet_balance WHERE as_of <= '2026-05-31' GROUP BY wallet_id)
-- VERIFIED
SELECT SUM((SELECT balance_eur FROM wallet_balance b WHERE b.wallet_id = w.wallet_id AND as_of <= '2026-05-31'
ORDER BY as_of DESC LIMIT 1)) FROM wallet w

-- Question: What was liquidity by wallet at the end of May 2026?
-- VERIFIED
SELECT wallet_name, balance_eur FROM wallet JOIN wallet_balance USING (wallet_id) WHERE as_of = '2026-05-31'

-- Question: How much was booked to account 5000 in Q1 2026, in euros?
-- CHECKED grain undecided
SELECT SUM(l.amount / x.per_eur) FROM entry_line l JOIN entry e ON e.entry_id = l.entry_id JOIN fx_daily x ON
x.currency_code = e.currency_code AND x.rate_date = e.due_date WHERE l.acct = 5000 AND e.stage = 'final' AND
e.removed_at IS NULL AND e.entry_date >= '2026-01-01' AND e.entry_date < '2026-04-01'
-- REJECTED grain/missing-rate
SELECT SUM(CASE WHEN e.currency_code = 'USD' THEN l.amount / x.per_eur ELSE l.amount END) FROM entry_line l JOIN entry e
ON e.entry_id = l.entry_id JOIN fx_daily x ON x.currency_code = e.currency_code AND x.rate_date = e.entry_date WHERE
l.acct = 5000 AND e.stage = 'final' AND e.removed_at IS NULL AND e.entry_date >= '2026-01-01' AND e.entry_date <
'2026-04-01'
-- CHECKED
SELECT SUM(l.amount / x.per_eur) FROM entry_line l JOIN entry e ON e.entry_id = l.entry_id JOIN fx_daily x ON
x.currency_code = e.currency_code AND x.rate_date = e.entry_date WHERE l.acct = 5000 AND e.stage = 'final' AND
e.removed_at IS NULL AND x.rate_date >= '2026-01-01' AND x.rate_date < '2026-04-01'

-- Question: How many entries were there in Q1 2026?
-- CHECKED status undecided
SELECT COUNT(*) - COUNT(e.removed_at) FROM entry e WHERE e.stage = 'final' AND e.entry_date >= '2026-01-01' AND
e.entry_date < '2026-04-01'
-- CHECKED status undecided
SELECT (SELECT COUNT(*) FROM entry e WHERE e.stage = 'final' AND e.entry_date >= '2026-01-01' AND e.entry_date <
'2026-04-01') - (SELECT COUNT(*) FROM entry e WHERE e.stage = 'final' AND e.removed_at IS NOT NULL AND e.entry_date >=
'2026-01-01' AND e.entry_date < '2026-04-01')

-- Question: How many entries in Q1 2026 did not come through the portal?
-- REJECTED schema/not-equal-drops-null
SELECT COUNT(*) FROM entry e WHERE e.stage = 'final' AND e.removed_at IS NULL AND e.entry_date >= '2026-01-01' AND
e.entry_date < '2026-04-01' AND e.channel <> 'portal'
-- REJECTED schema/excluded-value
SELECT COUNT(*) FROM entry e WHERE e.stage = 'final' AND e.removed_at IS NULL AND e.entry_date >= '2026-01-01' AND
e.entry_date < '2026-04-01' AND e.channel = 'portal'
-- REJECTED schema/ignored-value
SELECT COUNT(*) FROM entry e WHERE e.stage = 'final' AND e.removed_at IS NULL AND e.entry_date >= '2026-01-01' AND
e.entry_date < '2026-04-01'

-- Question: What was the overdraft of the Payroll wallet on 15 May 2026?
-- REJECTED period/wrong-close
SELECT overdraft_eur FROM wallet_balance WHERE wallet_id = 2 AND as_of <= '2026-05-15' ORDER BY as_of LIMIT 1
-- CHECKED
SELECT overdraft_eur FROM wallet_balance WHERE wallet_id = 2 AND as_of <= '2026-05-15' ORDER BY as_of DESC LIMIT 1

-- Question: What was the total overdraft at the end of March 2026?
-- REJECTED period/wrong-close
SELECT SUM((SELECT b.overdraft_eur FROM wallet_balance b WHERE b.wallet_id = w.wallet_id AND b.as_of <= '2026-03-31'
ORDER BY b.as_of LIMIT 1)) FROM wallet w
-- REJECTED grain/unordered-limit
SELECT SUM(overdraft_eur) FROM (SELECT overdraft_eur, ROW_NUMBER() OVER (ORDER BY as_of DESC) rn FROM wallet_balance
WHERE as_of <= '2026-03-31') WHERE rn = 1
-- CHECKED
SELECT SUM(overdraft_eur) FROM (SELECT overdraft_eur, RANK() OVER (ORDER BY as_of DESC) rn FROM wallet_balance WHERE
as_of <= '2026-03-31') WHERE rn = 1

-- Question: How many shippers are in each band?
-- REJECTED grain/wrong-version
SELECT band, COUNT(DISTINCT shipper_id) FROM shipper_history GROUP BY 1
-- CHECKED
SELECT band, COUNT(*) FROM (SELECT band, ROW_NUMBER() OVER (PARTITION BY shipper_id ORDER BY effective_from DESC) rn
FROM shipper_history) WHERE rn = 1 GROUP BY 1
