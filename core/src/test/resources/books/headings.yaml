# Charts of accounts that show their headings in other ways than by a parent column.
- name: a column of any name points at the heading
  everywhere: true
  sql: |
    CREATE TABLE chart (id INTEGER, title VARCHAR, belongs_to INTEGER);
    INSERT INTO chart VALUES (1, 'Premises', NULL), (2, 'Rent', 1), (3, 'Rates', 1), (4, 'Legal', NULL);
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 2, 500), ('2026-01-31', 3, 200)
  tables: &chart {gl: {time: posted, references: {account: chart.id}}, chart: {key: id}}
  dimensions: &title {account: {column: chart.title}}
  controls: &premises
    - sql: &posted SELECT SUM(amount) FROM gl WHERE posted >= :start AND posted < :end
      2026-01 where account=Premises: CHECKED looks like a heading
      2026-01 without account=Premises: CHECKED looks like a heading
      2026-01 where account=Legal: VERIFIED 0
      2026-01 where account=Rent: VERIFIED 500

- name: codes are numbered beneath the heading's
  sql: |
    CREATE TABLE chart (id INTEGER, title TEXT);
    INSERT INTO chart VALUES (7000, 'Premises'), (7010, 'Rent'), (7020, 'Rates'), (8000, 'Legal');
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 7010, 500), ('2026-01-31', 7020, 200)
  tables: *chart
  dimensions: *title
  controls: *premises

- name: a flag marks the heading
  sql: |
    CREATE TABLE chart (id INTEGER, title TEXT, postable TEXT);
    INSERT INTO chart VALUES (1, 'Premises', 'N'), (2, 'Rent', 'Y'), (3, 'Rates', 'Y'), (4, 'Legal', 'Y');
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 2, 500), ('2026-01-31', 3, 200)
  tables: *chart
  dimensions: *title
  controls: *premises

- name: a level marks the heading
  sql: |
    CREATE TABLE chart (id INTEGER, title TEXT, level INTEGER);
    INSERT INTO chart VALUES (4, 'Legal', 1), (1, 'Premises', 1), (2, 'Rent', 2), (3, 'Rates', 2);
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 2, 500), ('2026-01-31', 3, 200)
  tables: *chart
  dimensions: *title
  controls: *premises

- name: a name goes on from the heading's
  sql: |
    CREATE TABLE chart (id INTEGER, title TEXT);
    INSERT INTO chart VALUES (1, 'Premises'), (2, 'Rent'), (3, 'Premises - Rates'), (4, 'Legal');
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 2, 500), ('2026-01-31', 3, 200)
  tables: *chart
  dimensions: *title
  controls: *premises

- name: a root points at itself, over two levels
  sql: |
    CREATE TABLE chart (id INTEGER PRIMARY KEY, title TEXT, up INTEGER);
    INSERT INTO chart VALUES (1, 'Premises', 1), (5, 'Office', 1), (2, 'Rent', 5), (3, 'Rates', 5), (4, 'Legal', 4);
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 2, 500), ('2026-01-31', 3, 200)
  tables: *chart
  dimensions: *title
  controls: *premises

- name: codes go on from the heading's
  sql: |
    CREATE TABLE chart (id INTEGER PRIMARY KEY, title TEXT, code TEXT);
    INSERT INTO chart VALUES (1, 'Premises', '62'), (2, 'Rent', '6201'), (3, 'Rates', '6202'), (4, 'Legal', '6301');
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 2, 500), ('2026-01-31', 3, 200)
  tables: *chart
  dimensions: *title
  controls: *premises

- name: the heading spans the numbers of others
  sql: |
    CREATE TABLE chart (id INTEGER PRIMARY KEY, title TEXT, lft INTEGER, rgt INTEGER);
    INSERT INTO chart VALUES (1, 'Premises', 11, 16), (2, 'Rent', 12, 13), (3, 'Rates', 14, 15), (4, 'Legal', 17, 18);
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 2, 500), ('2026-01-31', 3, 200)
  tables: *chart
  dimensions: *title
  controls: *premises

- name: a table of its own holds the tree
  sql: |
    CREATE TABLE chart (id INTEGER PRIMARY KEY, title TEXT);
    INSERT INTO chart VALUES (1, 'Premises'), (2, 'Rent'), (3, 'Rates'), (4, 'Legal');
    CREATE TABLE chart_tree (above INTEGER REFERENCES chart, below INTEGER REFERENCES chart);
    INSERT INTO chart_tree VALUES (1, 2), (1, 3);
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 2, 500), ('2026-01-31', 3, 200)
  tables: *chart
  dimensions: *title
  controls: *premises

- name: a round code that is posted to, and a tier that equals a key, head nothing
  sql: |
    CREATE TABLE chart (id INTEGER, title TEXT, tier INTEGER);
    INSERT INTO chart VALUES (1, 'Legal', 2), (7000, 'Rent', 1), (7010, 'Rates', 1);
    CREATE TABLE gl (posted DATE, account INTEGER, amount INTEGER);
    INSERT INTO gl VALUES ('2026-01-01', 7000, 500), ('2026-02-10', 7010, 20), ('2026-02-28', 7010, 200)
  tables: *chart
  dimensions: *title
  controls:
    - sql: *posted
      2026-02 where account=Rent: VERIFIED 0
      2026-02 without account=Rent: VERIFIED 220
      2026-02 where account=Legal: VERIFIED 0
