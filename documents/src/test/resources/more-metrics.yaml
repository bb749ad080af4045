  - {name: interest, owner: Finance, unit: USD, definition: A hundredth of revenue., better: lower,
     control_sql: "SELECT SUM(amount) / 100 FROM lines JOIN accounts USING (account_id) WHERE type = 'revenue' AND day >= :start AND day < :end"}
  - {name: profit_before_tax, owner: Finance, unit: USD, definition: Operating profit less interest., formula: operating_profit - interest}
  - {name: net_debt, owner: Finance, unit: USD, kind: balance, definition: A loan less cash., better: lower,
     control_sql: "SELECT 2000000 - SUM(CASE type WHEN 'revenue' THEN amount ELSE -amount END) FROM lines JOIN accounts USING (account_id) WHERE day < :end"}
  - {name: receivables, owner: Finance, unit: USD, kind: balance, definition: A tenth of all revenue so far.,
     control_sql: "SELECT SUM(amount) / 10 FROM lines JOIN accounts USING (account_id) WHERE type = 'revenue' AND day < :end"}
  - {name: payables, owner: Finance, unit: USD, kind: balance, definition: A tenth of all direct costs so far.,
     control_sql: "SELECT SUM(amount) / 10 FROM lines JOIN accounts USING (account_id) WHERE type = 'direct' AND day < :end"}
  - {name: revenue_per_head, owner: Finance, unit: USD, definition: Revenue over headcount., formula: revenue / headcount}
  - {name: output, owner: Finance, unit: MWh, definition: A thousandth of revenue.,
     control_sql: "SELECT SUM(amount) / 1000 FROM lines JOIN accounts USING (account_id) WHERE type = 'revenue' AND day >= :start AND day < :end"}
  - {name: price, owner: Finance, unit: USD/MWh, definition: Gross profit over output., formula: gross_profit / output}
  - {name: gold_produced, owner: Finance, unit: ounces, definition: A hundredth of revenue.,
     control_sql: "SELECT SUM(amount) / 100 FROM lines JOIN accounts USING (account_id) WHERE type = 'revenue' AND day >= :start AND day < :end"}
  - {name: gold_sold, aliases: [ounces sold], owner: Finance, unit: ounces, definition: Half of that.,
     control_sql: "SELECT SUM(amount) / 200 FROM lines JOIN accounts USING (account_id) WHERE type = 'revenue' AND day >= :start AND day < :end"}
  - {name: gold_price, owner: Finance, unit: USD, definition: Revenue over gold sold., formula: revenue / gold_sold}
  - {name: grade, owner: Finance, unit: g/t, definition: Gold produced over output., formula: gold_produced / output}
  - {name: admissions, owner: Finance, unit: admissions, definition: A ten-thousandth of revenue.,
     control_sql: "SELECT ROUND(SUM(amount) / 10000) FROM lines JOIN accounts USING (account_id) WHERE type = 'revenue' AND day >= :start AND day < :end"}
  - {name: rental_income, owner: Finance, unit: USD, definition: A tenth of revenue.,
     control_sql: "SELECT SUM(amount) / 10 FROM lines JOIN accounts USING (account_id) WHERE type = 'revenue' AND day >= :start AND day < :end"}
  - {name: fee_income, owner: Finance, unit: USD, definition: Twice the rental income., formula: 2 * rental_income}
