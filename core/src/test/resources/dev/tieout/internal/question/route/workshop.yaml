# A registry made of awkward things: a fiscal year, shared aliases and values, a window, a balance.
version: 1
calendar: {fiscal_year_starts: April, week_starts: sunday}

tables:
  sales:
    time: sold_on
    status: {column: state, counted: [paid, shipped]}

dimensions:
  store: {column: sales.store}
  country: {column: dim_customer.country}
  origin: {column: sales.origin}
  plan: {column: sales.plan}
  grade: {column: sales.grade}
  rep: {column: sales.rep, aliases: [sales rep]}
  product_line: {column: sales.product_line}
  state: {column: sales.state}
  sku: {column: sales.sku}

metrics:
  - {name: revenue, aliases: [sales], owner: Finance, unit: EUR, definition: Sold., control_sql: &flow "SELECT SUM(amount) FROM sales WHERE state IN ('paid', 'shipped') AND sold_on >= :start AND sold_on < :end"}
  - {name: gross_profit, aliases: [profit, margin], owner: Finance, unit: EUR, definition: Before overheads., control_sql: *flow}
  - {name: net_profit, aliases: [profit], owner: Finance, unit: EUR, definition: After overheads., control_sql: *flow}
  - {name: margin_pct, owner: Finance, unit: percent, definition: Profit over revenue., control_sql: *flow}
  - {name: delivery_cost, owner: Finance, unit: EUR, definition: Carriage., control_sql: *flow, dimensions: [country]}
  - {name: monthly_recurring_revenue, aliases: [MRR], kind: balance, owner: Finance, unit: EUR, definition: Subscribed., control_sql: *flow}
  - {name: units, aliases: [units sold], owner: Operations, unit: units, definition: Pieces., control_sql: *flow}
  - {name: invoice_count, owner: Operations, unit: invoices, definition: Issued., control_sql: *flow}
  - {name: headcount, owner: People, unit: people, definition: Employed now., control_sql: SELECT COUNT(*) FROM staff}
  - name: audit_fee
    owner: Finance
    unit: EUR
    definition: Charged for the audit.
    window: From 2024-11-01 up to 2024-12-01.
    control_sql: SELECT SUM(fee) FROM audits WHERE day >= '2024-11-01' AND day < '2024-12-01'
