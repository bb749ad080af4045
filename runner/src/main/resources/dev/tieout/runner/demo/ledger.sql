CREATE TABLE entities (entity_id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE departments (department_id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE accounts (
  account_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, type TEXT NOT NULL,
  parent_id INTEGER REFERENCES accounts);
CREATE TABLE journals (
  journal_id INTEGER PRIMARY KEY, entity_id INTEGER NOT NULL REFERENCES entities,
  posted_on TEXT NOT NULL, status TEXT NOT NULL, memo TEXT NOT NULL);
CREATE TABLE journal_lines (
  line_id INTEGER PRIMARY KEY, journal_id INTEGER NOT NULL REFERENCES journals,
  account_id INTEGER NOT NULL REFERENCES accounts, department_id INTEGER REFERENCES departments,
  debit REAL NOT NULL, credit REAL NOT NULL);
CREATE TABLE budget (
  month TEXT NOT NULL, entity_id INTEGER NOT NULL REFERENCES entities,
  account_id INTEGER NOT NULL REFERENCES accounts, department_id INTEGER REFERENCES departments,
  amount REAL NOT NULL);
CREATE TABLE invoices (
  invoice_id INTEGER PRIMARY KEY, entity_id INTEGER NOT NULL REFERENCES entities,
  issued_on TEXT NOT NULL, amount REAL NOT NULL);

INSERT INTO entities VALUES (1, 'US'), (2, 'UK');
INSERT INTO departments VALUES (1, 'Engineering'), (2, 'Sales'), (3, 'Operations');
INSERT INTO accounts VALUES
  (1000, 'Bank', 'asset', NULL), (3000, 'Share capital', 'equity', NULL),
  (4000, 'Subscriptions', 'revenue', NULL), (4100, 'Services', 'revenue', NULL),
  (5000, 'Hosting', 'cost_of_sales', NULL), (5100, 'Contractors', 'cost_of_sales', NULL),
  (6000, 'People', 'opex', NULL), (6010, 'Salaries', 'opex', 6000), (6020, 'Benefits', 'opex', 6000),
  (6100, 'Advertising', 'opex', NULL), (6200, 'Rent', 'opex', NULL);
