# A ledger whose fiscal year starts in April.
version: 2
calendar: {fiscal_year_starts: April, closed_through: 2026-08-31}

dimensions:
  entity: {column: entities.name, aliases: [hotel]}
  department: {column: departments.name}
  account: {column: accounts.name, parent: parent_id}

metrics:
  - {name: revenue, owner: Finance, unit: GBP, definition: Earned., plans: {budget: revenue_budget, forecast: revenue_forecast}, control_sql: &flow "SELECT SUM(amount) FROM lines WHERE day >= :start AND day < :end"}
  - {name: overheads, owner: Finance, unit: GBP, definition: Spent., better: lower, plans: {budget: overheads_budget}, control_sql: *flow}
  - {name: interest, aliases: [finance costs], owner: Finance, unit: GBP, definition: Charged., control_sql: *flow}
  - {name: revenue_budget, owner: FP&A, unit: GBP, definition: Planned., control_sql: *flow}
  - {name: revenue_forecast, owner: FP&A, unit: GBP, definition: Expected., control_sql: *flow}
  - {name: overheads_budget, owner: FP&A, unit: GBP, definition: Planned., control_sql: *flow}
  - {name: cash, kind: balance, owner: Finance, unit: GBP, definition: Banked., control_sql: "SELECT SUM(amount) FROM lines WHERE day < :end"}
  - {name: ebit, owner: Finance, unit: GBP, definition: Before interest., formula: revenue - overheads}
  - {name: profit_before_tax, owner: Finance, unit: GBP, definition: After interest., formula: ebit - interest}

statements:
  - {name: income statement, lines: [revenue, overheads, ebit]}
  - {name: balance sheet, lines: [cash]}
