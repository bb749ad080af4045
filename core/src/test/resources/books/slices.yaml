# Small books, each with a control and what it must give. BooksCasesTest reads the format.
- name: a slice goes the way that the control joins
  everywhere: true
  sql: |
    CREATE TABLE places (id INTEGER, region VARCHAR, live INTEGER);
    INSERT INTO places VALUES (1, 'North', 1), (2, 'South', 1);
    CREATE TABLE shops (id INTEGER, place INTEGER);
    INSERT INTO shops VALUES (1, 2), (2, 1);
    CREATE TABLE sales (id INTEGER, sold DATE, billed_to INTEGER, shop INTEGER, amount INTEGER);
    INSERT INTO sales VALUES (1, '2026-01-01', 1, 1, 100), (2, '2026-01-31', 2, 2, 30), (3, '2026-02-28', 1, 1, 4)
  tables: &places
    sales: {key: id, time: sold, references: {billed_to: places.id, shop: shops.id}}
    shops: {key: id, references: {place: places.id}}
    places: {key: id}
  dimensions: {region: {column: places.region}}
  controls:
    - sql: SELECT SUM(amount) FROM sales JOIN shops s ON s.id = shop JOIN places p ON p.id = s.place WHERE live = 1 AND sold >= :start AND sold < :end
      2026-01 where region=North: VERIFIED 30
      2026-01 without region=North: VERIFIED 100
      2026-01..2026-02 by region,month: VERIFIED North 2026-01 30; South 2026-01 100; South 2026-02 4
      2026-02 versus 2026-01 by region: VERIFIED 2026-01 North 30; 2026-01 South 100; 2026-02 South 4
    - sql: SELECT SUM(amount) FROM sales WHERE sold >= :start AND sold < :end
      2026-01 where region=North: VERIFIED 100
    - sql: SELECT SUM(amount) FROM sales JOIN shops s ON s.id = shop WHERE sold >= :start AND sold < :end
      2026-01 where region=North: CHECKED in two ways, by sales.billed_to and by shops.place
    - sql: |
        WITH placed AS (SELECT amount, sold FROM sales JOIN shops s ON s.id = shop JOIN places p ON p.id = s.place),
        summed AS (SELECT SUM(amount) AS total FROM placed WHERE sold >= :start AND sold < :end) SELECT total FROM summed
      2026-01 by region: VERIFIED South 100; North 30
    - sql: SELECT COUNT(DISTINCT shop) FROM sales WHERE sold >= :start AND sold < :end
      2026-01..2026-02 by month: VERIFIED 2026-01 2; 2026-02 1
    - sql: |
        SELECT (SELECT SUM(amount) FROM sales WHERE sold >= :start AND sold < :end)
          - (SELECT COUNT(*) FROM sales WHERE sold >= :start AND sold < :end)
      with: {dimensions: [region]}
      2026-01..2026-02 by region: VERIFIED North 102; South 29
      2026-01..2026-02 by month: VERIFIED 2026-01 128; 2026-02 3

- name: a customer counts in the segment of the day
  everywhere: true
  sql: |
    CREATE TABLE customers (customer INTEGER, segment VARCHAR, country VARCHAR, since DATE, upto DATE);
    INSERT INTO customers VALUES (1, 'Small', 'UK', '2025-01-01', '2026-01-15'), (1, 'Large', 'UK', '2026-01-15', NULL), (2, 'Small', 'US', '2025-01-01', NULL);
    CREATE TABLE invoices (id INTEGER, issued DATE);
    INSERT INTO invoices VALUES (1, '2026-01-01'), (2, '2026-01-15'), (3, '2026-01-31');
    CREATE TABLE lines (invoice INTEGER, customer INTEGER, amount INTEGER);
    INSERT INTO lines VALUES (1, 1, 100), (2, 1, 400), (3, 2, 7)
  tables:
    invoices: {key: id, time: issued}
    lines: {references: {customer: customers.customer, invoice: invoices.id}}
  dimensions: {segment: {column: customers.segment}, country: {column: customers.country}}
  controls:
    - sql: &billed SELECT SUM(amount) FROM lines JOIN invoices i ON i.id = invoice WHERE issued >= :start AND issued < :end
      2026-01 by segment: CHECKED match several rows of customers (customer 1)
      2026-01 where segment=Large: CHECKED match several rows of customers (customer 1)
      2026-01 by country: VERIFIED UK 500; US 7
      2026-01: VERIFIED 507
    - sql: *billed
      tables: {customers: {valid: {of: customer, from: since, before: upto}}}
      trino: true
      2026-01 by segment: VERIFIED Large 400; Small 107
      2026-01 without segment=Large: VERIFIED 107
    - sql: *billed
      tables: {customers: {valid: {of: customer, from: since, through: upto}}}
      2026-01 by segment: CHECKED match several rows of customers
      2026-01-01..2026-01-14 by segment: VERIFIED Small 100
    - sql: |
        SELECT SUM(amount) FROM lines l JOIN invoices i ON i.id = invoice
        JOIN customers c ON c.customer = l.customer AND issued >= since AND (upto IS NULL OR issued < upto)
        WHERE issued >= :start AND issued < :end
      2026-01 by segment: VERIFIED Large 400; Small 107

- name: a node of a tree includes all beneath it
  everywhere: true
  sql: |
    CREATE TABLE accounts (id INTEGER, name VARCHAR, parent_id INTEGER);
    INSERT INTO accounts VALUES (1, 'Costs', NULL), (2, 'Travel', 1), (3, 'Flights', 2), (4, 'Other', 2), (5, 'Office', 1), (6, 'Other', 5);
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 3, 500), ('2026-01-31', 4, 200), ('2026-01-20', 5, 30), ('2026-01-21', 6, 4)
  tables: {gl: {time: posted, references: {account: accounts.id}}, accounts: {key: id}}
  dimensions: {account: {column: accounts.name, parent: parent_id}}
  controls:
    - sql: &posted SELECT COALESCE(SUM(amount), 0) FROM gl WHERE posted >= :start AND posted < :end
      2026-01 where account=Travel: VERIFIED 700
      2026-01 where account=Costs: VERIFIED 734
      2026-01 where account=Office:Other: VERIFIED 4
      2026-01 where account=Costs without account=Travel: VERIFIED 34
      2026-01 where account=Other: ERROR Name one of Costs:Travel:Other, Costs:Office:Other
      2026-01 by account: VERIFIED Flights 500; Costs:Travel:Other 200; Total Travel 700; Office 30; Costs:Office:Other 4; Total Office 34; Total Costs 734
    - sql: *posted
      dimensions: {account: {column: accounts.name}}
      2026-01 where account=Travel: "CHECKED give the dimension account parent: parent_id"
      2026-01 where account=Office: CHECKED not those beneath it
      2026-01 without account=Travel: CHECKED not those beneath it
      2026-01 where account=Flights: VERIFIED 500
      2026-01 where account=Other without account=Office: CHECKED not those beneath it

- name: a tree's parents are found by the column that holds them
  sql: |
    CREATE TABLE accounts (type_id INTEGER, account_id INTEGER, code INTEGER, name VARCHAR, parent_id INTEGER, parent_code INTEGER, rolls_to INTEGER);
    INSERT INTO accounts VALUES (1, 2, 3, 'Office', NULL, NULL, NULL), (1, 1, 2, 'Travel', NULL, NULL, NULL), (2, 3, 1, 'Flights', 1, 2, 1);
    CREATE TABLE chart (id INTEGER PRIMARY KEY, ledger_no INTEGER, name VARCHAR, rolls_to INTEGER);
    INSERT INTO chart VALUES (1, 6000, 'Travel', NULL), (2, 7000, 'Office', NULL), (3, 6100, 'Flights', 6000);
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 3, 500), ('2026-01-31', 1, 20), ('2026-01-20', 2, 3)
  tables: {gl: {time: posted, references: {account: accounts.account_id}}, accounts: {key: account_id}}
  controls:
    - sql: *posted
      dimensions: {account: {column: accounts.name, parent: parent_id}}
      2026-01 where account=Travel: VERIFIED 520
    - sql: *posted
      dimensions: {account: {column: accounts.name, parent: parent_code}}
      2026-01 where account=Travel: VERIFIED 520
    - sql: *posted
      dimensions: {account: {column: accounts.name, parent: rolls_to}}
      2026-01 where account=Travel: VERIFIED 520
    - sql: SELECT SUM(amount) FROM gl JOIN accounts ON account_id = account WHERE posted >= :start AND posted < :end
      tables: {gl: {time: posted}, accounts: {grain: account}}
      dimensions: {account: {column: accounts.name, parent: parent_id}}
      2026-01 where account=Travel: VERIFIED 520
    - sql: *posted
      tables: {gl: {time: posted, references: {account: chart.id}}}
      dimensions: {account: {column: chart.name, parent: rolls_to}}
      2026-01 where account=Travel: VERIFIED 520
    - sql: *posted
      dimensions: {account: {column: accounts.name}}
      2026-01 where account=Travel: CHECKED not those beneath it (Flights)
      2026-01 where account=Office: VERIFIED 3

- name: a path in an account's name shows a tree
  sql: |
    CREATE TABLE gl (posted DATE, account VARCHAR, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 'Travel', 5), ('2026-01-31', 'Travel:Flights', 200)
  tables: {gl: {time: posted}}
  dimensions: {account: {column: gl.account}}
  controls:
    - sql: *posted
      2026-01 where account=Travel: CHECKED not those beneath it (Travel:Flights)
      2026-01 where account=Travel:Flights: VERIFIED 200

- name: a manager's own sales are no branch of a tree
  sql: |
    CREATE TABLE staff (id INTEGER PRIMARY KEY, name VARCHAR, manager INTEGER REFERENCES staff);
    INSERT INTO staff VALUES (1, 'Lead', NULL), (2, 'Junior', 1);
    CREATE TABLE gl (posted DATE, seller INTEGER REFERENCES staff, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 1, 5), ('2026-01-31', 2, 200)
  tables: {gl: {time: posted}}
  dimensions: {seller: {column: staff.name}}
  controls:
    - sql: *posted
      2026-01 where seller=Lead: VERIFIED 5

- name: a reference spans two columns
  everywhere: true
  sql: |
    CREATE TABLE centres (entity INTEGER, code INTEGER, team VARCHAR);
    INSERT INTO centres VALUES (1, 10, 'Sales'), (2, 10, 'Support');
    CREATE TABLE gl (posted DATE, entity INTEGER, centre INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 1, 10, 5), ('2026-01-31', 2, 10, 200), ('2026-01-31', 2, NULL, 1)
  tables:
    gl: {time: posted, references: {"entity, centre": "centres.entity, centres.code"}}
  dimensions: {team: {column: centres.team}}
  controls:
    - sql: *posted
      2026-01 by team: VERIFIED Support 200; Sales 5; NULL 1
      2026-01 without team=Sales: VERIFIED 201

- name: a breakdown must add up to its whole
  everywhere: true
  sql: |
    CREATE TABLE gl (posted DATE, team VARCHAR, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 'East', 150), ('2026-02-01', 'West', 150), ('2026-02-28', 'East', -400)
  tables: {gl: {time: posted}}
  dimensions: {team: {column: gl.team}}
  controls:
    - sql: SELECT SUM(amount) FROM gl WHERE posted BETWEEN :start AND :end
      signed: true
      2026-01..2026-02 by month: CHECKED takes rows from outside the period
    - sql: SELECT SUM(amount) FROM gl WHERE posted < :end AND (posted >= :start OR team = 'East')
      signed: true
      2026-01..2026-02 by month: CHECKED add up to 50, but total for 1 January to 28 February 2026 is -100
    - sql: SELECT ABS(SUM(amount)) FROM gl WHERE posted >= :start AND posted < :end
      2026-02 by team: VERIFIED East 400; West 150
    - sql: SELECT SUM(amount) FROM gl WHERE posted < :end
      with: {kind: balance}
      trino: true
      2026-02 versus 2026-01 where team=East: VERIFIED 2026-01 150; 2026-02 -250
      2026 by month,team: VERIFIED 2026-01 East 150; 2026-02 East -250; 2026-02 West 150

- name: actuals and budget are each sliced before they are joined
  sql: |
    CREATE TABLE teams (id INTEGER PRIMARY KEY, name VARCHAR);
    INSERT INTO teams VALUES (1, 'East'), (2, 'West');
    CREATE TABLE actuals (booked DATE, team INTEGER REFERENCES teams, amount INTEGER);
    INSERT INTO actuals VALUES ('2026-01-01', 1, 50), ('2026-01-31', 1, 20);
    CREATE TABLE plans (booked DATE, team INTEGER REFERENCES teams, amount INTEGER);
    INSERT INTO plans VALUES ('2026-01-01', 1, 45), ('2026-01-31', 2, 9)
  tables: {actuals: {time: booked}, plans: {time: booked}}
  dimensions: {team: {column: teams.name}}
  controls:
    - sql: |
        SELECT COALESCE(SUM(a.amount), 0) - COALESCE(SUM(p.amount), 0)
        FROM actuals a FULL JOIN plans p ON p.team = a.team AND p.booked = a.booked
        WHERE COALESCE(a.booked, p.booked) >= :start AND COALESCE(a.booked, p.booked) < :end
      with: {dimensions: [team]}
      signed: true
      2026-01 by team: VERIFIED East 25; West -9
    - sql: |
        SELECT SUM(amount) FROM (SELECT booked, amount FROM actuals UNION ALL SELECT booked, -amount FROM plans) moves
        WHERE booked >= :start AND booked < :end
      2026-01 by team: VERIFIED East 25; West -9

- name: weeks that close at one rate share a pass, and each has its own balance
  everywhere: true
  sql: |
    CREATE TABLE moves (id INTEGER, booked DATE, cur VARCHAR, amount INTEGER);
    INSERT INTO moves VALUES (1, '2026-01-06', 'GBP', 100), (2, '2026-01-20', 'EUR', 10), (3, '2026-02-03', 'GBP', 1), (4, '2026-03-20', 'EUR', 1);
    CREATE TABLE rates (cur VARCHAR, month VARCHAR, rate INTEGER);
    INSERT INTO rates VALUES ('GBP', '2026-01', 2), ('EUR', '2026-01', 3), ('GBP', '2026-02', 5), ('EUR', '2026-02', 7), ('GBP', '2026-03', 9)
  tables: {moves: {time: booked}}
  dimensions: {currency: {column: moves.cur}}
  controls:
    - sql: |
        SELECT SUM(amount * rate) FROM moves m JOIN rates r ON r.cur = m.cur AND r.month = substr(CAST(:end AS VARCHAR), 1, 7)
        WHERE booked < :end
      with: {kind: balance}
      signed: true
      trino: true
      2026-01-12..2026-02-15 by week: VERIFIED 2026-01-12..2026-01-18 200; 2026-01-19..2026-01-25 230; 2026-01-26..2026-02-01 570; 2026-02-02..2026-02-08 575; 2026-02-09..2026-02-15 575
      2026-02-16..2026-03-15 by week: CHECKED no match in rates (cur EUR, month 2026-03)
