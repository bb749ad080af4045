package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random queries on random tables that obey their keys. Line i has the amount 100 to the power i, so the digits of a sum
 * show how often the engine added each line, whatever the gate thinks.
 */
class SoundnessTest {
    private static final int LINES = 8;
    private static final List<String> DAYS =
            List.of("2025-10-31 23:00:00", "2025-11-01 00:00:00", "2025-11-30 12:00:00", "2025-12-01 00:00:00");
    private static final List<String> STATUSES = List.of("paid", "paid", "open", "void");
    private static final String REGISTRY = """
            version: 1
            tables:
              head: {grain: invoice, time: at, status: {column: status, counted: [paid, open]}}
            metrics: []
            """;
    private static final String SCHEMA = """
            CREATE TABLE item (id INTEGER PRIMARY KEY, kind INTEGER);
            CREATE TABLE tag (item INTEGER REFERENCES item, name INTEGER, PRIMARY KEY (item, name));
            CREATE TABLE head (id INTEGER PRIMARY KEY, status TEXT, at TEXT, buyer INTEGER);
            CREATE TABLE line (head INTEGER REFERENCES head, no INTEGER, item INTEGER REFERENCES item, amount INTEGER, PRIMARY KEY (head, no));
            CREATE TABLE pay (id INTEGER PRIMARY KEY, head INTEGER REFERENCES head, way INTEGER);
            CREATE VIEW paid_heads AS SELECT head.* FROM head JOIN pay ON pay.head = head.id;
            """;
    private static final List<String> STATUS_TESTS = List.of(
            "h.status IN ('paid', 'open')",
            "h.status <> 'void'",
            "NOT (h.status = 'void')",
            "upper(h.status) < 'Q'",
            "(h.status <> 'void' OR h.buyer = 1)",
            "h.status IS NOT NULL",
            "NOT (h.status = 'void' AND h.buyer = 1)");
    private static final List<String> TIME_TESTS = List.of(
            "h.at LIKE '2025-11%'",
            "h.at >= '2025-11-01' AND h.at < '2025-12-01'",
            "date(h.at) BETWEEN '2025-11-01' AND '2025-11-30'",
            "strftime('%m', h.at) = '11'",
            "date(h.at) BETWEEN '2025-11-01' AND '2025-12-01'",
            "(h.at LIKE '2025-11%' OR h.buyer = 2)");
    private static final List<String> HEADS = List.of(
            "head",
            "head",
            "head",
            "paid_heads",
            "(SELECT DISTINCT * FROM paid_heads)",
            "(SELECT * FROM head UNION ALL SELECT * FROM head WHERE buyer = 1)",
            "(SELECT * FROM head UNION SELECT * FROM paid_heads)");
    private static final List<String> OTHERS = List.of(
            "item x ON x.id = l.item",
            "item x ON x.kind = l.item",
            "item x ON x.id = l.item OR x.id = 1",
            "item x ON x.id >= l.item",
            "tag x ON x.item = l.item",
            "tag x ON x.item = l.item AND x.name = 1",
            "tag x ON x.item = l.item AND x.name = l.no",
            "pay x ON x.head = l.head",
            "(SELECT head FROM pay GROUP BY head) x ON x.head = l.head",
            "(SELECT DISTINCT head, way FROM pay) x ON x.head = l.head",
            "(SELECT COUNT(*) AS n FROM pay) x ON 1 = 1",
            "(SELECT head, ROW_NUMBER() OVER (PARTITION BY head ORDER BY id) AS n FROM pay) x ON x.head = l.head AND x.n = 1",
            "(SELECT head, RANK() OVER (PARTITION BY head ORDER BY way) AS n FROM pay) x ON x.head = l.head AND x.n = 1",
            "line x ON x.head = l.head AND x.no = l.no",
            "line x ON x.head = l.head");
    private static final List<String> JOINS = List.of("JOIN", "JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void noQueryJudgedSafeRepeatsALineOrLetsInAnUncountedOne(long seed, @TempDir Path folder) {
        Random random = new Random(seed);
        List<Integer> heads = random.ints(LINES, 0, 6).boxed().toList();
        List<String> statuses = IntStream.range(0, 6)
                .mapToObj(head -> head < 4 ? STATUSES.get(head) : pick(random, STATUSES))
                .toList();
        List<String> days = IntStream.range(0, 6)
                .mapToObj(head -> head > 1 ? DAYS.get((head + (int) seed) % 4) : pick(random, DAYS))
                .toList();
        Path database = Fixture.execute(folder.resolve("random.db"), SCHEMA + rows(random, heads, statuses, days));
        int[] safe = new int[3];
        try (Gate gate = Fixture.open(Fixture.registry(folder, REGISTRY), database)) {
            for (int round = 0; round < 150; round++) {
                String sql = query(random);
                Verdict verdict = gate.check(Question.of("").withPeriod("2025-11"), sql);
                assertThat(Fixture.codes(verdict))
                        .as(sql)
                        .noneMatch(code -> code.endsWith("crashed") || code.startsWith("schema/u"));
                long sum =
                        verdict.rows().values().get(0).get(0) instanceof BigDecimal total ? total.longValueExact() : 0;
                for (int line = 0; line < LINES; line++, sum /= 100) {
                    int head = heads.get(line);
                    List<Boolean> right = List.of(
                            sum % 100 <= 1,
                            sum % 100 == 0 || !statuses.get(head).equals("void"),
                            sum % 100 == 0 || days.get(head).startsWith("2025-11"));
                    for (int check = 0; check < 3; check++) {
                        Check result = verdict.checks().get(2 + check);
                        if (result.outcome() == Check.Outcome.PASS) {
                            assertThat(right.get(check))
                                    .as("%s passed: %s", result.name(), sql)
                                    .isTrue();
                            safe[check]++;
                        }
                    }
                }
            }
        }
        assertThat(IntStream.of(safe).boxed().toList())
                .allSatisfy(count -> assertThat(count / LINES).isBetween(20, 140));
    }

    private static String rows(Random random, List<Integer> heads, List<String> statuses, List<String> days) {
        StringBuilder sql = new StringBuilder();
        for (int id = 0; id < 6; id++) {
            sql.append("INSERT INTO head VALUES (%d, '%s', '%s', %d);"
                    .formatted(id, statuses.get(id), days.get(id), random.nextInt(3)));
            sql.append("INSERT INTO item VALUES (%d, %d);".formatted(id, random.nextInt(3)));
            sql.append("INSERT INTO pay VALUES (%d, %d, %d);".formatted(id, random.nextInt(6), random.nextInt(2)));
            sql.append("INSERT OR IGNORE INTO tag VALUES (%d, %d);".formatted(random.nextInt(3), random.nextInt(3)));
        }
        for (int line = 0; line < LINES; line++) {
            int number = Collections.frequency(heads.subList(0, line), heads.get(line));
            String item = random.nextInt(5) == 0 ? "NULL" : String.valueOf(random.nextInt(3));
            sql.append("INSERT INTO line VALUES (%d, %d, %s, %s);"
                    .formatted(
                            heads.get(line),
                            number,
                            item,
                            BigInteger.valueOf(100).pow(line)));
        }
        return sql.toString();
    }

    private static String query(Random random) {
        List<List<String>> places = Stream.<List<String>>generate(() -> new ArrayList<>(List.of("1 = 1")))
                .limit(4)
                .toList();
        List<String> where = places.get(0);
        List<String> on = places.get(1);
        List<String> otherOn = places.get(2);
        List<String> guard = places.get(3);
        pick(random, places).add(pick(random, STATUS_TESTS));
        pick(random, places).add(pick(random, TIME_TESTS));
        String join = " " + pick(random, JOINS) + " ";
        String head = pick(random, HEADS) + " h";
        String from = (random.nextBoolean() ? "line l" + join + head : head + join + "line l")
                + " ON h.id = l.head AND " + String.join(" AND ", on)
                + " " + pick(random, JOINS) + " " + pick(random, OTHERS) + " AND " + String.join(" AND ", otherOn)
                + " WHERE " + String.join(" AND ", where);
        String amount = "CASE WHEN " + String.join(" AND ", guard) + " THEN l.amount ELSE 0 END";
        return pick(
                random,
                List.of(
                        "SELECT SUM(" + amount + ") FROM " + from,
                        "SELECT SUM(l.amount) FILTER (WHERE " + String.join(" AND ", guard) + ") FROM " + from,
                        "WITH kept AS (SELECT " + amount + " AS a FROM " + from + ") SELECT SUM(a) FROM kept",
                        "SELECT SUM(a) FROM (SELECT SUM(" + amount + ") AS a FROM " + from + " GROUP BY l.head)",
                        "SELECT SUM(a) FROM (SELECT DISTINCT l.head, l.no, " + amount + " AS a FROM " + from + ")"));
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
