# A firm whose fees and costs lie in tables of their own, and whose accounts are called categories.
version: 2
dimensions:
  office: {column: offices.name}
  client: {column: clients.name}
  industry: {column: clients.industry}
  category: {column: categories.name, parent: parent_id, aliases: [account]}
  vendor: {column: vendors.name}
  grade: {column: employees.grade}

metrics:
  - {name: revenue, owner: Finance, unit: USD, definition: Earned., dimensions: &fees [office, client, industry], control_sql: &flow "SELECT SUM(amount) FROM lines WHERE day >= :start AND day < :end"}
  - {name: billable_hours, aliases: [hours], owner: Finance, unit: hours, definition: Worked., dimensions: *fees, control_sql: *flow}
  - {name: expenses, owner: Finance, unit: USD, definition: Spent., dimensions: [office, category, vendor], control_sql: *flow}
  - {name: project_expenses, owner: Finance, unit: USD, definition: Spent on projects., dimensions: [office, category], control_sql: *flow}
  - {name: equity, kind: balance, owner: Finance, unit: USD, definition: Retained., dimensions: [category], control_sql: "SELECT SUM(amount) FROM lines WHERE day < :end"}
  - {name: debt, kind: balance, owner: Finance, unit: USD, definition: Owed., dimensions: [office], control_sql: "SELECT SUM(amount) FROM loans WHERE day < :end"}
  - {name: headcount, kind: balance, owner: People, unit: employees, definition: Employed., dimensions: [office, grade], control_sql: "SELECT COUNT(*) FROM employees WHERE day < :end"}
  - {name: new_hires, aliases: [hires], owner: People, unit: employees, definition: Started., dimensions: [office, grade], control_sql: "SELECT COUNT(*) FROM employees WHERE day >= :start AND day < :end"}
  - {name: profit, owner: Finance, unit: USD, definition: After expenses., formula: revenue - expenses}
