# Small books that lose rows or rates in less plain ways, each beside a case that must still verify.
- name: rows that fall in no period
  everywhere: true
  sql: |
    CREATE TABLE bills (id INTEGER, booked DATE, paid_on DATE, kind VARCHAR, net INTEGER);
    INSERT INTO bills VALUES (1, '2026-01-01', '2026-01-02', 'sale', 10), (2, '2026-02-28', NULL, 'sale', 200), (3, NULL, '2026-02-28', 'draft', 3), (4, NULL, NULL, 'sale', NULL);
    CREATE TABLE journals (id INTEGER, posted DATE);
    INSERT INTO journals VALUES (1, '2026-01-01'), (2, '2026-02-28');
    CREATE TABLE lines (journal INTEGER, kind VARCHAR, net INTEGER);
    INSERT INTO lines VALUES (1, 'sale', 5), (2, 'sale', 70), (9, 'cost', 1), (NULL, 'sale', 2)
  controls:
    - sql: SELECT SUM(net) FROM bills WHERE booked >= :start AND booked < :end
      2026-02: CHECKED no date in the form 2026-01-31 for 1 row of bills
    - sql: SELECT SUM(net) FROM bills WHERE kind = 'sale' AND booked >= :start AND booked < :end
      2026-02: VERIFIED 200
    - sql: SELECT SUM(net) FROM bills WHERE booked IS NOT NULL AND booked >= :start AND booked < :end
      2026-02: VERIFIED 200
    - sql: SELECT SUM(net) FROM bills WHERE paid_on >= :start AND paid_on < :end
      2026-02: VERIFIED 3
    - sql: SELECT SUM(net) FROM lines JOIN journals j ON j.id = journal WHERE posted >= :start AND posted < :end
      2026-02: CHECKED No period holds 1 row of lines with no match in journals (id 9)
    - sql: SELECT SUM(net) FROM lines WHERE journal IN (SELECT id FROM journals WHERE posted >= :start AND posted < :end)
      2026-02: CHECKED No period holds 1 row of lines
    - sql: SELECT SUM(net) FROM lines JOIN journals j ON j.id = journal WHERE kind = 'sale' AND posted >= :start AND posted < :end
      2026-02: VERIFIED 70

- name: a key that comes again in another period
  everywhere: true
  sql: |
    CREATE TABLE bills (id INTEGER, booked DATE, net INTEGER);
    INSERT INTO bills VALUES (1, '2026-01-01', 10), (1, '2026-02-12', 10), (2, '2026-03-31', 3)
  tables: {bills: {key: id, time: booked}}
  controls:
    - sql: SELECT SUM(net) FROM bills WHERE booked >= :start AND booked < :end
      2026-02: CHECKED share their key (id 1)
      2026-03: VERIFIED 3

- name: rates under other names, and in subqueries
  sql: |
    CREATE TABLE bills (booked TEXT, ccy TEXT, net INTEGER, vat_rate INTEGER);
    INSERT INTO bills VALUES ('2026-01-01', 'USD', 1, 0), ('2026-01-20', 'EUR', 10, 2), ('2026-02-11', 'EUR', 20, 0), ('2026-03-12', 'EUR', 30, 0), ('2026-04-13', 'EUR', 40, 0), ('2026-05-31', 'EUR', 50, 0);
    CREATE TABLE conv (ccy TEXT, ym TEXT, factor INTEGER);
    INSERT INTO conv VALUES ('EUR', '2026-01', 2), ('EUR', '2026-03', 0), ('EUR', '2026-04', 2), ('EUR', '2026-04', 3), ('EUR', '2026-05', NULL)
  tables: {bills: {time: booked}}
  controls:
    - sql: |
        SELECT SUM(net * COALESCE(factor, 1)) FROM bills b LEFT JOIN conv c ON c.ccy = b.ccy AND ym = substr(booked, 1, 7)
        WHERE booked >= :start AND booked < :end
      signed: true
      2026-01: VERIFIED 21
      2026-02: CHECKED no rate in conv for 1 row of bills (ccy EUR, ym 2026-02)
      2026-03: CHECKED The exchange rate is zero for 1 row of bills
      2026-05: CHECKED no rate in conv
    - sql: |
        SELECT SUM(net * COALESCE((SELECT factor FROM conv c WHERE c.ccy = b.ccy AND ym = substr(booked, 1, 7)), 1))
        FROM bills b WHERE booked >= :start AND booked < :end
      2026-01: VERIFIED 21
      2026-02: CHECKED no rate in conv
      2026-04: CHECKED match several rows of conv
    - sql: |
        SELECT SUM(net * COALESCE((SELECT MAX(factor) FROM conv c WHERE c.ccy = b.ccy AND ym = substr(booked, 1, 7)), 1))
        FROM bills b WHERE booked >= :start AND booked < :end
      2026-01: VERIFIED 21
      2026-02: CHECKED no rate in conv
      2026-04: VERIFIED 120
    - sql: SELECT SUM(net * vat_rate) FROM bills WHERE booked >= :start AND booked < :end
      2026-01: VERIFIED 20

- name: lookups with no reference, and in tests
  everywhere: true
  sql: |
    CREATE TABLE party (pid INTEGER, zone VARCHAR, inside INTEGER);
    INSERT INTO party VALUES (1, 'North', 0), (2, 'South', 1), (3, 'South', 0);
    CREATE TABLE pilot (pid INTEGER, wave INTEGER);
    INSERT INTO pilot VALUES (1, 1);
    CREATE TABLE bills (booked DATE, client INTEGER, payer INTEGER, net INTEGER);
    INSERT INTO bills VALUES ('2026-01-01', 1, 3, 10), ('2026-01-20', 2, 2, 200), ('2026-02-28', 9, 1, 3), ('2026-02-03', 1, 1, 4)
  tables: {bills: {time: booked}}
  controls:
    - sql: SELECT SUM(net) FROM bills JOIN party ON pid = client WHERE inside = 0 AND booked >= :start AND booked < :end
      2026-01: VERIFIED 10
      2026-02: CHECKED no match in party (pid 9)
    - sql: SELECT SUM(net) FROM bills JOIN pilot ON pid = client WHERE wave = 1 AND booked >= :start AND booked < :end
      2026-01: VERIFIED 10
    - sql: SELECT SUM(net) FROM bills WHERE client IN (SELECT pid FROM party WHERE inside = 0) AND booked >= :start AND booked < :end
      tables: &referring {bills: {time: booked, references: {client: party.pid}}, party: {key: pid}}
      dimensions: &zone {zone: {column: party.zone}}
      2026-01 where zone=North: VERIFIED 10
      2026-02: CHECKED no match in party (pid 9)
    - sql: |
        SELECT SUM(CASE WHEN inside = 0 THEN net ELSE 0 END) FROM bills LEFT JOIN party ON pid = client
        WHERE booked >= :start AND booked < :end
      tables: *referring
      2026-01: VERIFIED 10
      2026-02: CHECKED no match in party (pid 9)
    - sql: |
        WITH outside AS (SELECT pid FROM party WHERE inside = 0)
        SELECT SUM(net) FROM bills JOIN outside ON pid = client WHERE booked >= :start AND booked < :end
      tables: *referring
      2026-01: VERIFIED 10
      2026-02: CHECKED no match in party (pid 9)
    - sql: |
        SELECT SUM(net) FROM bills WHERE EXISTS (SELECT 1 FROM party WHERE pid = payer AND inside = 0)
        AND booked >= :start AND booked < :end
      tables: *referring
      dimensions: *zone
      2026-01: VERIFIED 10
      2026-01 where zone=North: VERIFIED 0
      2026-01 where zone=South: VERIFIED 10

- name: the latest snapshot, found in other ways
  sql: |
    CREATE TABLE snap (taken TEXT, acct TEXT, bal INTEGER);
    INSERT INTO snap VALUES ('2025-12-31', 'a', 1), ('2026-01-31', 'a', 10), ('2026-01-31', 'b', 20), ('2026-03-31', 'a', 300)
  tables: {snap: {time: taken}}
  controls:
    - sql: WITH l AS (SELECT MAX(taken) AS d FROM snap WHERE taken < :end) SELECT SUM(bal) FROM snap JOIN l ON taken = d
      with: {kind: balance}
      2026-01: VERIFIED 30
      2026-02: CHECKED is that of 2026-01-31
    - sql: |
        SELECT SUM(bal) FROM (
          SELECT bal, ROW_NUMBER() OVER (PARTITION BY acct ORDER BY taken DESC) AS n FROM snap WHERE taken < :end) WHERE n = 1
      with: {kind: balance}
      2026-01: VERIFIED 30
      2026-02: CHECKED is that of 2026-01-31
    - sql: SELECT SUM(bal) FROM snap WHERE taken < :end GROUP BY taken ORDER BY taken DESC LIMIT 1
      with: {kind: balance}
      2026-01: VERIFIED 30
      2026-02: CHECKED is that of 2026-01-31

- name: a second match that lies in another slice
  everywhere: true
  sql: |
    CREATE TABLE tiers (client INTEGER, tier VARCHAR, since DATE, upto DATE, zone INTEGER);
    INSERT INTO tiers VALUES (1, 'Small', '2025-01-01', '2026-02-20', 1), (1, 'Large', '2026-02-10', '2030-01-01', 2), (2, 'Mid', '2025-01-01', '2030-01-01', 1);
    CREATE TABLE zones (id INTEGER, name VARCHAR);
    INSERT INTO zones VALUES (1, 'North'), (2, 'South');
    CREATE TABLE bills (booked DATE, client INTEGER, net INTEGER);
    INSERT INTO bills VALUES ('2026-01-01', 1, 1), ('2026-02-15', 1, 20), ('2026-02-28', 2, 300)
  tables: {bills: {time: booked}, tiers: {references: {zone: zones.id}}, zones: {key: id}}
  dimensions: {tier: {column: tiers.tier}, zone: {column: zones.name}}
  controls:
    - sql: &tiered |
        SELECT SUM(net) FROM bills b JOIN tiers t ON t.client = b.client AND booked >= since AND booked < upto
        WHERE booked >= :start AND booked < :end
      signed: true
      2026-01 where tier=Small: VERIFIED 1
      2026-02 where tier=Mid: VERIFIED 300
      2026-02 where tier=Large: CHECKED match several rows of tiers
      2026-02 without tier=Large: CHECKED match several rows of tiers
      2026-02 where zone=South: CHECKED match several rows of tiers
    - sql: *tiered
      tables: {bills: {time: booked, references: {client: tiers.client}}}
      signed: true
      2026-02 where tier=Mid: VERIFIED 300
      2026-02 where tier=Large: CHECKED match several rows of tiers

- name: a header loaded twice, with no reference to it
  sql: |
    CREATE TABLE batches (no INTEGER, posted DATE);
    INSERT INTO batches VALUES (1, '2026-01-01'), (2, '2026-02-28'), (2, '2026-02-28');
    CREATE TABLE lines (ref INTEGER, net INTEGER);
    INSERT INTO lines VALUES (1, 5), (2, 70)
  tables: {batches: {key: "no", time: posted}}
  controls:
    - sql: SELECT SUM(net) FROM lines JOIN batches b ON b.no = ref WHERE posted >= :start AND posted < :end
      signed: true
      2026-01: VERIFIED 5
      2026-02: CHECKED match several rows of batches

- name: blanks beneath a COALESCE
  everywhere: true
  sql: |
    CREATE TABLE goods (item INTEGER, unit_cost INTEGER, discount INTEGER);
    INSERT INTO goods VALUES (1, 10, 2);
    CREATE TABLE bills (booked DATE, item INTEGER, qty INTEGER, net INTEGER, refund INTEGER);
    INSERT INTO bills VALUES ('2026-01-01', 1, 3, 40, 1), ('2026-01-09', NULL, NULL, 5, NULL), ('2026-02-28', 2, 5, NULL, NULL)
  tables: {bills: {time: booked}}
  controls:
    - sql: SELECT SUM(qty * COALESCE(unit_cost, 0)) FROM bills b LEFT JOIN goods g ON g.item = b.item WHERE booked >= :start AND booked < :end
      signed: true
      2026-01: VERIFIED 30
      2026-02: CHECKED leaves out 1 row of bills with no match in goods (item 2)
    - sql: SELECT SUM(qty * COALESCE(discount, 0)) FROM bills b LEFT JOIN goods g ON g.item = b.item WHERE booked >= :start AND booked < :end
      signed: true
      2026-02: VERIFIED 0
    - sql: SELECT COALESCE(SUM(net), 0) FROM bills WHERE booked >= :start AND booked < :end
      2026-01: VERIFIED 45
      2026-02: CHECKED gives NULL, which is not zero
    - sql: SELECT COALESCE(SUM(COALESCE(net, 0)), 0) FROM bills WHERE booked >= :start AND booked < :end
      2026-02: VERIFIED 0
    - sql: SELECT COALESCE(SUM(refund), 0) FROM bills WHERE booked >= :start AND booked < :end
      2026-02: VERIFIED 0
