# The books of a made-up software company with two entities.
version: 2
calendar: {closed_through: 2026-06-30}

tables:
  entities: {grain: entity}
  accounts: {grain: account}
  journals:
    grain: journal
    time: posted_on
    status: {column: status, counted: [posted]}
  journal_lines: {grain: line, entities: {journal: journal_id}}
  budget: {time: month, time_grain: month}
  invoices: {grain: invoice, time: issued_on}

dimensions:
  entity: {column: entities.name}
  department: {column: departments.name}
  account: {column: accounts.name, parent: parent_id}

metrics:
  - name: revenue
    owner: Finance
    unit: USD
    definition: Credits less debits on revenue accounts.
    plans: {budget: revenue_budget}
    control_sql: |
      SELECT SUM(l.credit - l.debit)
      FROM journal_lines l
      JOIN journals j ON j.journal_id = l.journal_id
      JOIN accounts a ON a.account_id = l.account_id
      WHERE a.type = 'revenue' AND j.status = 'posted' AND j.posted_on >= :start AND j.posted_on < :end

  - name: revenue_budget
    owner: FP&A
    unit: USD
    definition: The budget of the same accounts.
    control_sql: |
      SELECT SUM(b.amount)
      FROM budget b JOIN accounts a ON a.account_id = b.account_id
      WHERE a.type = 'revenue' AND b.month >= :start AND b.month < :end

  - name: cost_of_sales
    aliases: [COGS]
    better: lower
    owner: Finance
    unit: USD
    definition: Debits less credits on cost of sales accounts.
    plans: {budget: cost_of_sales_budget}
    control_sql: |
      SELECT SUM(l.debit - l.credit)
      FROM journal_lines l
      JOIN journals j ON j.journal_id = l.journal_id
      JOIN accounts a ON a.account_id = l.account_id
      WHERE a.type = 'cost_of_sales' AND j.status = 'posted' AND j.posted_on >= :start AND j.posted_on < :end

  - name: cost_of_sales_budget
    owner: FP&A
    unit: USD
    definition: The budget of the same accounts.
    control_sql: |
      SELECT SUM(b.amount)
      FROM budget b JOIN accounts a ON a.account_id = b.account_id
      WHERE a.type = 'cost_of_sales' AND b.month >= :start AND b.month < :end

  - name: operating_expenses
    aliases: [opex, spend]
    better: lower
    owner: Finance
    unit: USD
    definition: Debits less credits on operating expense accounts.
    plans: {budget: operating_expenses_budget}
    control_sql: |
      SELECT SUM(l.debit - l.credit)
      FROM journal_lines l
      JOIN journals j ON j.journal_id = l.journal_id
      JOIN accounts a ON a.account_id = l.account_id
      WHERE a.type = 'opex' AND j.status = 'posted' AND j.posted_on >= :start AND j.posted_on < :end

  - name: operating_expenses_budget
    owner: FP&A
    unit: USD
    definition: The budget of the same accounts.
    control_sql: |
      SELECT SUM(b.amount)
      FROM budget b JOIN accounts a ON a.account_id = b.account_id
      WHERE a.type = 'opex' AND b.month >= :start AND b.month < :end

  - name: billings
    owner: Billing
    unit: USD
    definition: The invoices that were issued.
    control_sql: SELECT SUM(amount) FROM invoices WHERE issued_on >= :start AND issued_on < :end

  - name: cash
    owner: Finance
    unit: USD
    kind: balance
    definition: The balance of the bank account.
    control_sql: |
      SELECT SUM(l.debit - l.credit)
      FROM journal_lines l JOIN journals j ON j.journal_id = l.journal_id
      WHERE l.account_id = 1000 AND j.status = 'posted' AND j.posted_on < :end

  - name: gross_profit
    owner: Finance
    unit: USD
    definition: Revenue less cost of sales.
    formula: revenue - cost_of_sales

  - name: gross_margin
    owner: Finance
    unit: percent
    definition: Gross profit over revenue.
    formula: 100 * gross_profit / revenue

  - name: operating_profit
    aliases: [EBIT]
    owner: Finance
    unit: USD
    definition: Gross profit less operating expenses.
    formula: gross_profit - operating_expenses

statements:
  - name: income statement
    aliases: [P&L, profit and loss]
    lines: [revenue, cost_of_sales, gross_profit, gross_margin, operating_expenses, operating_profit]

ties:
  - name: billing agrees with the ledger
    equal: [billings, revenue]
  - name: journals balance
    guards: [revenue, cost_of_sales, operating_expenses, cash]
    no_rows: |
      SELECT l.journal_id
      FROM journal_lines l JOIN journals j ON j.journal_id = l.journal_id
      WHERE j.posted_on < :end
      GROUP BY l.journal_id HAVING ABS(SUM(l.debit - l.credit)) > 0.005
