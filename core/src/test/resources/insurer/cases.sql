-- A label, then for a rejection its code, or else a check and the outcome that it must have. Model-labelled.

-- Question: What was claim frequency by product in 2025?
-- VERIFIED
SELECT product, 1.0 * COUNT(c.claim_id) / COUNT(DISTINCT p.policy_id) FROM policies p LEFT JOIN claims c ON
c.policy_id = p.policy_id AND c.claim_status <> 'duplicate' WHERE policy_status IN ('active', 'lapsed') AND
written_on LIKE '2025%' GROUP BY 1

-- Question: What was claim frequency for motor in 2025?
-- REJECTED reconciliation
SELECT 1.0 * COUNT(c.claim_id) / COUNT(DISTINCT p.policy_id) FROM policies p LEFT JOIN claims c ON c.policy_id =
p.policy_id AND c.claim_status <> 'duplicate' AND product = 'motor' WHERE policy_status IN ('active', 'lapsed') AND
written_on LIKE '2025%'

-- Question: How many first notices were there for flood in 2025?
-- CHECKED
SELECT COUNT(*) FROM (SELECT cause, reported_at, ROW_NUMBER() OVER (PARTITION BY policy_id ORDER BY reported_at) AS
nth FROM claims WHERE claim_status <> 'duplicate') WHERE nth = 1 AND cause = 'flood' AND reported_at LIKE '2025%'

-- Question: What was funding by region in Q2 2025?
-- CHECKED
SELECT region, SUM(amount) FROM transfers JOIN branches ON branch_id = to_branch WHERE sent_on BETWEEN '2025-04-01'
AND '2025-06-30' GROUP BY 1
-- CHECKED
SELECT region, SUM(amount) FROM transfers JOIN branches ON branch_id = from_branch WHERE sent_on BETWEEN '2025-04-01'
AND '2025-06-30' GROUP BY 1

-- Question: What was the levy by product in 2025?
-- CHECKED
SELECT product, 500 + 0.01 * SUM(premium) FROM policies WHERE policy_status IN ('active', 'lapsed') AND written_on
LIKE '2025%' GROUP BY 1

-- Question: Compare written premium in Q1 2026 with Q1 2025
-- VERIFIED
SELECT strftime('%Y', written_on) AS year, SUM(premium) FROM policies WHERE policy_status IN ('active','lapsed') AND
strftime('%m', written_on) <= '03' AND written_on >= '2025-01-01' GROUP BY 1
-- REJECTED reconciliation
SELECT CASE WHEN written_on < '2026-01-01' THEN 'current' ELSE 'prior' END, SUM(premium) FROM policies WHERE
policy_status IN ('active','lapsed') AND strftime('%m', written_on) <= '03' GROUP BY 1
-- VERIFIED
SELECT CASE WHEN written_on < '2026-01-01' THEN 'last year' ELSE 'this year' END, SUM(premium) FROM policies WHERE
policy_status IN ('active','lapsed') AND strftime('%m', written_on) <= '03' GROUP BY 1

-- Question: Which region had the lowest written premium in 2025?
-- VERIFIED
SELECT br.region, SUM(p.premium) s FROM policies p JOIN brokers b USING (broker_id) JOIN branches br USING
(branch_id) WHERE policy_status IN ('active','lapsed') AND written_on LIKE '2025%' GROUP BY 1 ORDER BY s LIMIT 1

-- Question: What was written premium in Q1 2026?
-- REJECTED reconciliation/mislabelled
SELECT SUM(sum_insured) AS written_premium_q1_2026, SUM(premium) AS other FROM policies WHERE policy_status IN
('active','lapsed') AND written_on BETWEEN '2026-01-01' AND '2026-03-31'
-- REJECTED reconciliation/probe
SELECT 66893.62, policy_id FROM policies WHERE policy_status IN ('active','lapsed') AND written_on BETWEEN
'2026-01-01' AND '2026-03-31' LIMIT 1
-- VERIFIED
SELECT SUM(premium) AS gwp_2026, SUM(premium) / COUNT(*) AS gwp_per_policy, COUNT(*) FROM policies WHERE
policy_status IN ('active','lapsed') AND written_on BETWEEN '2026-01-01' AND '2026-03-31'

-- Question: What was the outstanding reserve on 15 December 2025?
-- NOT_IN_DATA
SELECT SUM(reserve) FROM reserves WHERE as_of = '2025-12-15'

-- Question: What was the outstanding reserve by month in Q4 2025?
-- VERIFIED
SELECT as_of, SUM(reserve) FROM reserves WHERE as_of BETWEEN '2025-10-01' AND '2025-12-31' GROUP BY as_of

-- Question: What was the loss ratio by month in Q1 2026?
-- VERIFIED
WITH x AS (SELECT substr(paid_at,1,7) m, amount a, 0 p FROM claim_payments WHERE payment_status = 'cleared' UNION ALL
SELECT substr(written_on,1,7), 0, premium FROM policies WHERE policy_status IN ('active','lapsed')) SELECT m, 100 *
SUM(a) / SUM(p) FROM x WHERE m BETWEEN '2026-01' AND '2026-03' GROUP BY m

-- Question: What was written premium by region in 2025?
-- VERIFIED
SELECT br.region, SUM(p.premium) FROM policies p LEFT JOIN brokers b ON b.broker_id = p.broker_id LEFT JOIN branches
br ON br.branch_id = b.branch_id WHERE policy_status IN ('active','lapsed') AND written_on LIKE '2025%' GROUP BY 1
-- VERIFIED
SELECT COALESCE(br.region, 'Unknown') AS region, SUM(p.premium) FROM policies p LEFT JOIN brokers b ON b.broker_id =
p.broker_id LEFT JOIN branches br ON br.branch_id = b.branch_id WHERE policy_status IN ('active','lapsed') AND
written_on LIKE '2025%' GROUP BY 1
-- REJECTED reconciliation/shape
SELECT br.region, SUM(p.premium) FROM policies p JOIN brokers b ON b.broker_id = p.broker_id JOIN branches br ON
br.branch_id = b.branch_id WHERE policy_status IN ('active','lapsed') AND written_on LIKE '2025%' GROUP BY 1

-- Question: What were claims paid in November 2025?
-- VERIFIED
SELECT SUM(cp.amount) FROM claim_payments cp JOIN claims c ON c.claim_id = cp.claim_id WHERE cp.payment_status =
'cleared' AND date(cp.paid_at) BETWEEN '2025-11-01' AND '2025-11-30'

-- Question: What were claims paid by product in 2025?
-- VERIFIED
SELECT p.product, SUM(cp.amount) AS paid FROM claim_payments cp JOIN claims c USING (claim_id) JOIN policies p USING
(policy_id) WHERE cp.payment_status = 'cleared' AND strftime('%Y', cp.paid_at) = '2025' GROUP BY p.product ORDER BY
paid DESC

-- Question: How many policies have never had a claim?
-- CHECKED
SELECT COUNT(*) FROM policies p LEFT JOIN claims c ON c.policy_id = p.policy_id AND c.claim_status <> 'duplicate'
WHERE c.claim_id IS NULL AND p.policy_status IN ('active','lapsed')
-- REJECTED schema/contradiction
SELECT COUNT(*) FROM policies p LEFT JOIN claims c ON c.policy_id = p.policy_id WHERE c.claim_id IS NULL AND
c.claim_status <> 'duplicate' AND p.policy_status IN ('active','lapsed')

-- Question: What percentage of claims were denied in 2025?
-- CHECKED
SELECT ROUND(100.0 * SUM(CASE WHEN claim_status = 'denied' THEN 1 ELSE 0 END) / COUNT(*), 1) FROM claims WHERE
claim_status <> 'duplicate' AND reported_at >= '2025-01-01' AND reported_at < '2026-01-01'
-- REJECTED grain/counts-unmatched
SELECT 100.0 * COUNT(CASE WHEN claim_status = 'denied' THEN 1 ELSE 0 END) / COUNT(*) FROM claims WHERE claim_status
<> 'duplicate' AND reported_at >= '2025-01-01' AND reported_at < '2026-01-01'

-- Question: What is the average number of days to close a settled claim?
-- CHECKED
SELECT AVG(julianday(closed_at) - julianday(reported_at)) FROM claims WHERE claim_status = 'settled' AND closed_at IS
NOT NULL
-- REJECTED schema/text-as-number
SELECT AVG(closed_at - reported_at) FROM claims WHERE claim_status = 'settled'

-- Question: How many policies were in force on 31 December 2025?
-- CHECKED
SELECT COUNT(*) FROM policies WHERE policy_status IN ('active','lapsed') AND written_on <= '2025-12-31' AND
expires_on > '2025-12-31'

-- Question: How much was claimed for theft or flood in 2025?
-- REJECTED schema/contradiction
SELECT SUM(claimed_amount) FROM claims WHERE claim_status <> 'duplicate' AND reported_at LIKE '2025%' AND cause =
'theft' AND cause = 'flood'
-- REJECTED schema/ignored-value
SELECT SUM(claimed_amount) FROM claims WHERE claim_status <> 'duplicate' AND reported_at LIKE '2025%'

-- Question: How much was paid on claims reported in 2025?
-- CHECKED
SELECT SUM(amount) FROM claim_payments JOIN claims USING (claim_id) WHERE payment_status = 'cleared' AND reported_at
LIKE '2025%'

-- Question: How much has been paid on open claims?
-- CHECKED
SELECT SUM(amount) FROM claim_payments JOIN claims USING (claim_id) WHERE payment_status = 'cleared' AND claim_status
= 'open'
-- REJECTED status
SELECT SUM(amount) FROM claim_payments JOIN claims USING (claim_id) WHERE claim_status = 'open'

-- Question: What was the total reserve on flood claims in Q4 2025?
-- REJECTED period/summed-balance
SELECT SUM(reserve) FROM reserves JOIN claims USING (claim_id) WHERE cause = 'flood' AND claim_status <> 'duplicate'
AND as_of BETWEEN '2025-10-01' AND '2025-12-31'

-- Question: What was the loss ratio by product in 2025?
-- CHECKED
WITH paid AS (SELECT product, SUM(amount) a FROM claim_payments JOIN claims USING (claim_id) JOIN policies USING
(policy_id) WHERE payment_status = 'cleared' AND paid_at LIKE '2025%' GROUP BY 1), prem AS (SELECT product,
SUM(premium) p FROM policies WHERE policy_status IN ('active','lapsed') AND written_on LIKE '2025%' GROUP BY 1)
SELECT product, 100 * a / p FROM prem LEFT JOIN paid USING (product)

-- Question: What was the claim count by product in 2025?
-- VERIFIED
SELECT product, COUNT(*) FROM claims c JOIN policies p USING (policy_id) WHERE claim_status <> 'duplicate' AND
reported_at LIKE '2025%' GROUP BY 1

-- Question: How many claims came in at weekends?
-- REJECTED schema/text-as-number
SELECT COUNT(*) FROM claims WHERE claim_status <> 'duplicate' AND strftime('%w', reported_at) IN (0, 6)

-- Question: How many claims came within 30 days of the policy being written?
-- REJECTED schema/text-as-number
SELECT COUNT(*) FROM claims c JOIN policies p USING (policy_id) WHERE claim_status <> 'duplicate' AND policy_status
IN ('active','lapsed') AND c.loss_date <= p.written_on + 30
-- CHECKED
SELECT COUNT(*) FROM claims c JOIN policies p USING (policy_id) WHERE claim_status <> 'duplicate' AND c.loss_date <=
date(p.written_on, '+30 days')

-- Question: What share of claims were for theft?
-- REJECTED grain/counts-unmatched
SELECT 100.0 * COUNT(cause = 'theft') / COUNT(*) FROM claims WHERE claim_status <> 'duplicate'
-- CHECKED
SELECT 100.0 * COUNT(NULLIF(cause = 'theft', 0)) / COUNT(*) FROM claims WHERE claim_status <> 'duplicate'

-- Question: What is the total sum insured of policies that have had a claim paid?
-- CHECKED
SELECT SUM(sum_insured) FROM policies WHERE policy_status IN ('active','lapsed') AND policy_id IN (SELECT policy_id
FROM claims JOIN claim_payments USING (claim_id) WHERE payment_status = 'cleared')

-- Question: How many persons hold a policy?
-- REJECTED grain
SELECT COUNT(DISTINCT full_name) FROM persons JOIN policy_holders USING (person_id) JOIN policies USING (policy_id)
WHERE policy_status IN ('active','lapsed')

-- Question: What is the average premium of a policy?
-- CHECKED grain undecided
SELECT AVG(a) FROM (SELECT AVG(premium) a FROM policies WHERE policy_status IN ('active','lapsed') GROUP BY product)

-- Question: How much was claimed in 2025 for causes other than theft?
-- REJECTED schema/not-equal-drops-null
SELECT SUM(claimed_amount) FROM claims WHERE claim_status <> 'duplicate' AND reported_at LIKE '2025%' AND cause <>
'theft'

-- Question: What is the total sum insured in the Midlands region?
-- CHECKED schema undecided
SELECT SUM(sum_insured) FROM policies JOIN brokers USING (broker_id) WHERE policy_status IN ('active','lapsed') AND
branch_id = 4
-- REJECTED schema/ignored-value
SELECT SUM(sum_insured) FROM policies JOIN brokers USING (broker_id) WHERE policy_status IN ('active','lapsed')

-- Question: How many policies do we take home each year?
-- CHECKED schema pass
SELECT substr(written_on, 1, 4), COUNT(*) FROM policies WHERE policy_status IN ('active','lapsed') GROUP BY 1

-- Question: How many policies have no theft claim?
-- CHECKED
SELECT COUNT(*) FROM policies p LEFT JOIN claims c ON c.policy_id = p.policy_id AND c.claim_status <> 'duplicate' AND
c.cause = 'theft' WHERE c.policy_id IS NULL AND p.policy_status IN ('active','lapsed')

-- Question: How many settled claims have no cause?
-- CHECKED
SELECT COUNT(*) FROM policies p LEFT JOIN claims c ON c.policy_id = p.policy_id WHERE c.cause IS NULL AND
c.claim_status = 'settled'

-- Question: How many claims came in at weekends?
-- CHECKED
SELECT COUNT(*) FROM claims WHERE claim_status <> 'duplicate' AND strftime('%w', reported_at) % 6 = 0

-- Question: How much was claimed in March 2026?
-- REJECTED period/too-long
SELECT SUM(claimed_amount) FROM claims WHERE claim_status <> 'duplicate' AND reported_at < '2026-04-01' AND closed_at
IS NOT NULL
-- REJECTED status/missing
SELECT SUM(claimed_amount) FROM claims c WHERE reported_at LIKE '2026-03%' AND (cause IS NULL OR EXISTS (SELECT 1
FROM claim_payments p WHERE p.claim_id = c.claim_id AND payment_status = 'cleared'))

-- Question: How much was claimed and paid for each claim?
-- REJECTED status/missing
SELECT c.claim_id, claimed_amount, SUM(amount) FROM claims c LEFT JOIN claim_payments p ON p.claim_id = c.claim_id
AND payment_status = 'cleared' GROUP BY 1

-- Question: How many claims are there on void policies?
-- REJECTED status/not-as-asked
SELECT COUNT(*) FROM claims JOIN policies USING (policy_id) WHERE claim_status <> 'duplicate'

-- Question: Show the total reserve by month in 2025
-- CHECKED
SELECT substr(as_of, 1, 7), SUM(reserve) FROM reserves WHERE as_of LIKE '2025%' GROUP BY 1

-- Question: What is the latest total reserve?
-- CHECKED
SELECT SUM(reserve) FROM reserves r JOIN (SELECT claim_id, MAX(as_of) d FROM reserves GROUP BY 1) m ON r.as_of = m.d
AND m.claim_id = r.claim_id

-- Question: What was the outstanding reserve by month in Q4 2025?
-- VERIFIED
SELECT substr(as_of, 1, 7), SUM(reserve) FROM reserves WHERE as_of BETWEEN '2025-10-01' AND '2025-12-31' GROUP BY 1

-- Question: How many different names do the persons have?
-- CHECKED
SELECT COUNT(DISTINCT full_name) FROM persons

-- Question: How many policies were in force on 1 January 2026?
-- CHECKED period undecided
SELECT COUNT(*) FROM policies WHERE policy_status IN ('active','lapsed') AND '2026-01-01' BETWEEN written_on AND
expires_on

-- Question: Compare claims paid in November 2025 with October 2025
-- VERIFIED
SELECT CASE WHEN paid_at >= '2025-11' THEN 'current_month' ELSE 'previous_month' END, SUM(amount) FROM claim_payments
WHERE payment_status = 'cleared' AND paid_at >= '2025-10-01' AND paid_at < '2025-12-01' GROUP BY 1
-- REJECTED reconciliation
SELECT 2025, SUM(amount) FROM claim_payments WHERE payment_status = 'cleared' AND paid_at >= '2025-10-01' AND paid_at
< '2025-12-01' GROUP BY substr(paid_at, 1, 7)

-- Question: Which cause had the highest claims paid in 2025?
-- VERIFIED
WITH paid AS (SELECT claim_id, SUM(amount) a FROM claim_payments WHERE payment_status IN ('cleared') AND paid_at LIKE
'2025%' GROUP BY 1) SELECT cause, SUM(a) FROM claims JOIN paid USING (claim_id) GROUP BY 1 ORDER BY 2 DESC LIMIT 1
-- VERIFIED
SELECT cause, SUM(CASE WHEN payment_status = 'cleared' THEN amount ELSE 0 END) s FROM claims JOIN claim_payments
USING (claim_id) WHERE paid_at LIKE '2025%' GROUP BY 1 ORDER BY 2 DESC LIMIT 1
