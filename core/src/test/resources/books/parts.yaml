# Controls whose slices are no parts of their whole, and rates that are written into a control.
- name: a fixed amount, and a customer's first order
  everywhere: true
  sql: |
    CREATE TABLE sales (sold DATE, buyer VARCHAR, family VARCHAR, amount INTEGER);
    INSERT INTO sales VALUES ('2026-01-01', 'Ann', 'Tools', 100), ('2026-01-31', 'Ann', 'Paint', 30), ('2026-02-28', 'Bo', 'Paint', 7)
  tables: {sales: {time: sold}}
  dimensions: {family: {column: sales.family}, buyer: {column: sales.buyer}}
  controls:
    - sql: SELECT 5000 + SUM(amount) FROM sales WHERE sold < :end
      with: {kind: balance, dimensions: [family]}
      2026-01 by family: CHECKED adds a fixed amount
      2026-01 where family=Paint: CHECKED adds a fixed amount
      2026-01..2026-02 by month: VERIFIED 2026-01 5130; 2026-02 5137
    - sql: SELECT SUM(amount) - 50 FROM sales WHERE sold >= :start AND sold < :end
      2026-01..2026-02 by month: CHECKED adds a fixed amount
      2026-01: VERIFIED 80
    - sql: |
        SELECT SUM(amount) FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY buyer ORDER BY sold) AS n FROM sales) ranked
        WHERE n = 1 AND sold >= :start AND sold < :end
      with: {dimensions: [family, buyer]}
      2026-01..2026-02 where family=Paint: CHECKED picks others
      2026-01..2026-02 where buyer=Ann: VERIFIED 100

- name: a currency that a CASE does not list
  everywhere: true
  sql: |
    CREATE TABLE sales (sold DATE, currency VARCHAR, amount INTEGER);
    INSERT INTO sales VALUES ('2026-01-01', 'USD', 10), ('2026-01-31', 'EUR', 100), ('2026-02-10', 'USD', 1), ('2026-02-28', 'CHF', 20)
  tables: {sales: {time: sold}}
  controls:
    - sql: SELECT SUM(amount * CASE currency WHEN 'USD' THEN 1 WHEN 'EUR' THEN 2 END) FROM sales WHERE sold >= :start AND sold < :end
      2026-01: VERIFIED 210
      2026-02: CHECKED lists no exchange rate for 1 row of sales (currency CHF)
    - sql: SELECT SUM(CASE WHEN currency = 'EUR' THEN amount * 2 ELSE amount END) FROM sales WHERE sold >= :start AND sold < :end
      2026-01: VERIFIED 210
      2026-02: CHECKED (currency CHF)
    - sql: SELECT SUM(CASE WHEN currency = 'EUR' THEN amount * 2 ELSE 0 END) FROM sales WHERE sold >= :start AND sold < :end
      2026-01..2026-02: VERIFIED 200

- name: text beneath a floor or a maximum
  sql: |
    CREATE TABLE sales (sold DATE, amount TEXT);
    INSERT INTO sales VALUES ('2026-01-01', '30'), ('2026-02-10', '100'), ('2026-02-28', '1,200.00')
  tables: {sales: {time: sold}}
  controls:
    - sql: SELECT SUM(MAX(amount + 0, 0)) FROM sales WHERE sold >= :start AND sold < :end
      2026-01: VERIFIED 30
      2026-02: CHECKED text that is no number
    - sql: SELECT MAX(CAST(amount AS REAL)) FROM sales WHERE sold >= :start AND sold < :end
      2026-01: VERIFIED 30
      2026-02: CHECKED text that is no number
    - sql: SELECT MAX(amount * 1) FROM sales WHERE sold >= :start AND sold < :end
      2026-01: VERIFIED 30
      2026-02: CHECKED text that is no number
