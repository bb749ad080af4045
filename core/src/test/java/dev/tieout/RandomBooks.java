package dev.tieout;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A small made-up ledger: what is true of it, in Java, and how it is stored, with the faults of real exports. */
final class RandomBooks {
    static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);
    static final int DAYS = 120;
    static final List<String> REGIONS = List.of("North", "South", "West");
    static final List<String> SEGMENTS = List.of("Small", "Large");
    static final List<String> ACCOUNTS = List.of("Travel", "Flights", "Hotels", "Rent", "Charters");
    static final List<Integer> PARENTS = List.of(-1, 0, 0, -1, 1);
    static final List<String> CURRENCIES = List.of("USD", "GBP");

    /** How the time column holds a row's day. */
    enum Times {
        DATES,
        LOCAL_MOMENTS,
        UTC_MOMENTS,
        MONTHS
    }

    /** A place of -1 is NULL, and so is a debit or credit of 0. */
    record Entry(
            LocalDate day, String currency, int billedTo, int shop, int customer, int account, int debit, int credit) {
        int amount() {
            return debit + credit;
        }

        String rateKey() {
            return currency + "', '" + YearMonth.from(day);
        }
    }

    record Version(int customer, String segment, LocalDate from, LocalDate before) {}

    final Times times;
    final List<Entry> entries = new ArrayList<>();
    final List<Version> versions = new ArrayList<>();
    final List<Integer> placeOfShop;
    final Map<String, Integer> rates = new HashMap<>();
    final Map<LocalDate, Integer> snapshots = new HashMap<>();

    private final Random random;
    private final ZoneId zone;
    private final boolean declares;
    private final StringBuilder sql = new StringBuilder("""
            BEGIN;
            CREATE TABLE places (id INTEGER PRIMARY KEY, region TEXT);
            CREATE TABLE shops (id INTEGER PRIMARY KEY, place INTEGER REFERENCES places);
            CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT, parent_id INTEGER REFERENCES accounts);
            CREATE TABLE customers (customer INTEGER, segment TEXT, since TEXT, upto TEXT);
            CREATE TABLE fx (cur TEXT, month TEXT, rate INTEGER);
            CREATE TABLE mrr (taken TEXT, usd INTEGER);
            CREATE TABLE gl (id INTEGER, at TEXT, local TEXT, month TEXT, cur TEXT, billed_to INTEGER REFERENCES places,
              shop INTEGER REFERENCES shops, customer INTEGER, account INTEGER REFERENCES accounts,
              debit INTEGER, credit INTEGER, amount NUMERIC);
            """);

    RandomBooks(Random random) {
        this.random = random;
        this.times = pick(random, List.of(Times.values()));
        this.zone = ZoneId.of(pick(random, List.of("UTC", "America/New_York", "Asia/Tokyo")));
        this.declares = random.nextBoolean();
        this.placeOfShop = random.ints(3, 0, REGIONS.size()).boxed().toList();
        for (int id = 0; id < REGIONS.size(); id++) {
            insert("places", id + ", '" + REGIONS.get(id) + "'");
            insert("shops", id + ", " + placeOfShop.get(id));
            addVersions(id);
        }
        for (int id = 0; id < ACCOUNTS.size(); id++) {
            insert("accounts", id + ", '" + ACCOUNTS.get(id) + "', NULLIF(" + PARENTS.get(id) + ", -1)");
        }
        for (int month = 0; month < 4; month++) {
            addMonth(YearMonth.from(FIRST_DAY).plusMonths(month));
        }
        int count = 8 + random.nextInt(25);
        for (int id = 0; id < count; id++) {
            addEntry(id, FIRST_DAY.plusDays(id < 2 ? id * (DAYS - 1L) : random.nextInt(DAYS)));
        }
    }

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private boolean oneIn(int many) {
        return random.nextInt(many) == 0;
    }

    private void insert(String table, String values) {
        sql.append("INSERT INTO " + table + " VALUES (" + values + ");\n");
    }

    /** Where the registry says that they are versions, they may leave a gap between them, or overlap. */
    private void addVersions(int customer) {
        LocalDate change = FIRST_DAY.plusDays(random.nextInt(DAYS));
        LocalDate next = declares && oneIn(4) ? change.plusDays(random.nextInt(21) - 10) : change;
        for (Version version : List.of(
                new Version(customer, pick(random, SEGMENTS), FIRST_DAY.minusYears(1), change),
                new Version(customer, pick(random, SEGMENTS), next, FIRST_DAY.plusYears(9)))) {
            versions.add(version);
            insert(
                    "customers",
                    "%d, '%s', '%s', '%s'".formatted(customer, version.segment(), version.from(), version.before()));
        }
    }

    private void addMonth(YearMonth month) {
        for (String currency : CURRENCIES) {
            String key = currency + "', '" + month;
            int rate = currency.equals("USD") ? 1 : 2 + random.nextInt(3);
            int fault = random.nextInt(30);
            if (fault > 1) {
                rates.put(key, rate);
            }
            for (int copy = 0; copy < (fault == 0 ? 0 : fault == 2 ? 2 : 1); copy++) {
                insert("fx", "'" + key + "', " + (fault == 1 ? "NULL" : rate));
            }
        }
        if (month.getMonthValue() == 1 || !oneIn(5)) {
            snapshots.put(month.atEndOfMonth(), 1 + random.nextInt(900));
            insert("mrr", "'" + month.atEndOfMonth() + "', " + snapshots.get(month.atEndOfMonth()));
        }
    }

    private void addEntry(int id, LocalDate anyDay) {
        LocalDate day = times == Times.MONTHS ? anyDay.withDayOfMonth(1) : anyDay;
        int amount = 1 + random.nextInt(2_000);
        boolean debit = oneIn(3);
        Entry entry = new Entry(
                day,
                pick(random, CURRENCIES),
                oneIn(8) ? -1 : random.nextInt(REGIONS.size()),
                oneIn(60) ? -1 : random.nextInt(placeOfShop.size()),
                random.nextInt(3),
                random.nextInt(ACCOUNTS.size()),
                debit ? amount : 0,
                debit ? 0 : amount);
        entries.add(entry);
        LocalDateTime moment = day.atTime(random.nextInt(24), 30, 15);
        String at = switch (times) {
            case DATES, MONTHS -> day.toString();
            case LOCAL_MOMENTS -> moment.toString().replace('T', ' ');
            case UTC_MOMENTS -> moment.atZone(zone).toInstant().toString();
        };
        String stored =
                amount >= 1_000 && oneIn(50) ? "'%d,%03d'".formatted(amount / 1_000, amount % 1_000) : "" + amount;
        String values =
                "%d, '%s', '%s', '%s', '%s', NULLIF(%d, -1), NULLIF(%d, -1), %d, %d, NULLIF(%d, 0), NULLIF(%d, 0), %s"
                        .formatted(
                                id,
                                at,
                                day,
                                YearMonth.from(day),
                                entry.currency(),
                                entry.billedTo(),
                                entry.shop(),
                                entry.customer(),
                                entry.account(),
                                entry.debit(),
                                entry.credit(),
                                stored);
        for (int copy = 0; copy < (oneIn(100) ? 2 : 1); copy++) {
            insert("gl", values);
        }
    }

    String script() {
        return sql + "COMMIT";
    }

    /** @param digests what each metric is signed with, if it is */
    String registry(Map<String, String> digests) {
        return """
                version: 2
                calendar: {timezone: %s}
                tables:
                  gl: {key: id, time: at, references: {customer: customers.customer}}
                  mrr: {time: taken}
                  customers: {%s}
                dimensions:
                  region: {column: places.region}
                  segment: {column: customers.segment}
                  account: {column: accounts.name%s}
                  currency: {column: gl.cur}
                metrics:
                """.formatted(
                                zone,
                                declares ? "valid: {of: customer, from: since, before: upto}" : "grain: version",
                                declares ? ", parent: parent_id" : "")
                + Stream.of(Oracle.Measure.values())
                        .map(measure -> metric(measure, digests.get(measure.metric())))
                        .collect(Collectors.joining());
    }

    private static String metric(Oracle.Measure measure, String digest) {
        return "  - {name: %s, owner: Finance, unit: USD, definition: Made up., kind: %s, control_sql: \"%s\"%s}\n"
                .formatted(
                        measure.metric(),
                        measure.isBalance() ? "balance" : "flow",
                        measure.control(),
                        digest == null ? "" : ", signed: {by: Controller, on: 2026-07-01, digest: \"" + digest + "\"}");
    }
}
