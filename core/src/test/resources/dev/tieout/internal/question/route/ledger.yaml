# A group's ledger, with only as much SQL as the router looks at.
version: 2
calendar: {closed_through: 2026-05-31}

dimensions:
  entity: {column: entities.name, aliases: [subsidiary, company]}
  department: {column: departments.name, aliases: [team]}
  account: {column: accounts.name, parent: parent_id}
  segment: {column: customers.segment}
  customer: {column: customers.name}
  product: {column: invoice_lines.product}

metrics:
  - {name: revenue, owner: Finance, unit: USD, definition: Earned., plans: {budget: revenue_budget, forecast: revenue_outlook}, dimensions: &ledger [entity, department, account], control_sql: &flow "SELECT SUM(amount) FROM lines WHERE day >= :start AND day < :end"}
  - {name: cost_of_sales, aliases: [COGS], owner: Finance, unit: USD, definition: Direct., better: lower, plans: {budget: cost_of_sales_budget}, dimensions: *ledger, control_sql: *flow}
  - {name: operating_expenses, aliases: [opex, spend], owner: Finance, unit: USD, definition: Overheads., better: lower, plans: {budget: operating_expenses_budget}, dimensions: *ledger, control_sql: *flow}
  - {name: revenue_budget, owner: FP&A, unit: USD, definition: Planned., dimensions: *ledger, control_sql: *flow}
  - {name: revenue_outlook, owner: FP&A, unit: USD, definition: Expected., dimensions: [entity], control_sql: *flow}
  - {name: cost_of_sales_budget, owner: FP&A, unit: USD, definition: Planned., dimensions: *ledger, control_sql: *flow}
  - {name: operating_expenses_budget, owner: FP&A, unit: USD, definition: Planned., dimensions: *ledger, control_sql: *flow}
  - {name: billings, owner: Billing, unit: USD, definition: Invoiced., dimensions: [entity, segment, customer, product], control_sql: *flow}
  - {name: cash, aliases: [cash balance, closing cash], kind: balance, owner: Finance, unit: USD, definition: Banked., dimensions: [entity, account], control_sql: &level "SELECT SUM(amount) FROM lines WHERE day < :end"}
  - {name: arr, kind: balance, owner: FP&A, unit: USD, definition: Subscribed., dimensions: [segment, customer], control_sql: *level}
  - {name: headcount, aliases: [staff], kind: balance, owner: People, unit: employees, definition: Employed., dimensions: [entity, department], control_sql: *level}
  - {name: gross_profit, owner: Finance, unit: USD, definition: Before overheads., formula: revenue - cost_of_sales}
  - {name: gross_margin, owner: Finance, unit: percent, definition: Over revenue., formula: 100 * gross_profit / revenue}
  - {name: operating_profit, aliases: [EBIT], owner: Finance, unit: USD, definition: After overheads., formula: gross_profit - operating_expenses}
  - {name: revenue_per_head, owner: FP&A, unit: USD, definition: Over headcount., formula: revenue / headcount}

statements:
  - name: income statement
    aliases: [P&L]
    lines: [revenue, cost_of_sales, gross_profit, gross_margin, operating_expenses, operating_profit]
