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
