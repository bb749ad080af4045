# Accounts are written as paths, and no tree is declared.
version: 1
dimensions:
  account: {column: accounts.name}

metrics:
  - {name: income, owner: Finance, unit: USD, definition: Received., control_sql: &flow "SELECT SUM(amount) FROM postings WHERE day >= :start AND day < :end"}
  - {name: expenses, owner: Finance, unit: USD, definition: Spent., control_sql: *flow}
  - {name: cash, kind: balance, owner: Finance, unit: USD, definition: Banked., control_sql: "SELECT SUM(amount) FROM postings WHERE day < :end"}
