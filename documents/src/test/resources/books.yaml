version: 2
calendar: {closed_through: 2026-06-30}
tables:
  lines: {time: day}
  budget: {time: month, time_grain: month}
dimensions:
  entity: {column: entities.name}
  department: {column: lines.department}
  account: {column: accounts.name, parent: parent_id}
metrics:
  - {name: revenue, aliases: [sales, turnover], owner: Finance, unit: USD, definition: Revenue accounts., plans: {budget: revenue_budget},
     control_sql: "SELECT SUM(amount) FROM lines JOIN accounts USING (account_id) WHERE type = 'revenue' AND day >= :start AND day < :end"}
  - {name: cost_of_sales, aliases: [COGS], owner: Finance, unit: USD, definition: Direct costs., better: lower, plans: {budget: cost_of_sales_budget},
     control_sql: "SELECT SUM(amount) FROM lines JOIN accounts USING (account_id) WHERE type = 'direct' AND day >= :start AND day < :end"}
  - {name: operating_expenses, aliases: [opex], owner: Finance, unit: USD, definition: Overheads., better: lower, plans: {budget: operating_expenses_budget},
     control_sql: "SELECT SUM(amount) FROM lines JOIN accounts USING (account_id) WHERE type = 'opex' AND day >= :start AND day < :end"}
  - {name: revenue_budget, owner: Finance, unit: USD, definition: Its budget.,
     control_sql: "SELECT SUM(amount) FROM budget JOIN accounts USING (account_id) WHERE type = 'revenue' AND month >= :start AND month < :end"}
  - {name: cost_of_sales_budget, owner: Finance, unit: USD, definition: Its budget.,
     control_sql: "SELECT SUM(amount) FROM budget JOIN accounts USING (account_id) WHERE type = 'direct' AND month >= :start AND month < :end"}
  - {name: operating_expenses_budget, owner: Finance, unit: USD, definition: Its budget.,
     control_sql: "SELECT SUM(amount) FROM budget JOIN accounts USING (account_id) WHERE type = 'opex' AND month >= :start AND month < :end"}
  - {name: cash, owner: Finance, unit: USD, kind: balance, definition: All that was earned and not spent.,
     control_sql: "SELECT SUM(CASE type WHEN 'revenue' THEN amount ELSE -amount END) FROM lines JOIN accounts USING (account_id) WHERE day < :end"}
  - {name: headcount, owner: People, unit: employees, kind: balance, definition: All who were hired.,
     control_sql: "SELECT COUNT(*) FROM staff WHERE hired_on < :end"}
  - {name: gross_profit, owner: Finance, unit: USD, definition: Revenue less cost of sales., formula: revenue - cost_of_sales}
  - {name: gross_margin, owner: Finance, unit: percent, definition: Gross profit over revenue., formula: 100 * gross_profit / revenue}
  - {name: operating_profit, aliases: [EBIT], owner: Finance, unit: USD, definition: Gross profit less overheads., formula: gross_profit - operating_expenses}
