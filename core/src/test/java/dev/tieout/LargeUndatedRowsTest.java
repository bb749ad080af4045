package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.registry.Period;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A row that falls in no period keeps a figure from being verified, also where the table is too large to read. */
class LargeUndatedRowsTest {
    private static final String REGISTRY = """
            version: 2
            tables:
              sales: {time: day}
              journals: {time: day}
            metrics:
              - name: revenue
                owner: Finance
                definition: Paid sales.
                control_sql: SELECT SUM(amount) FROM sales WHERE kind = 'paid' AND day >= :start AND day < :end
              - name: booked
                owner: Finance
                definition: Paid sales, by the date of their journal.
                control_sql: |
                  SELECT SUM(amount) FROM lines JOIN journals j ON j.id = journal_id
                  WHERE kind = 'paid' AND j.day >= :start AND j.day < :end
            """;

    @TempDir
    private static Path folder;

    @BeforeAll
    static void build() {
        Fixture.execute(folder.resolve("books.db"), """
                CREATE TABLE sales (id INTEGER PRIMARY KEY, day DATE, kind TEXT, amount INTEGER);
                WITH n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 109999)
                INSERT INTO sales SELECT i, date('2024-01-01', (i / 200) || ' days'), 'paid', 1 FROM n;
                CREATE INDEX sales_by_day ON sales (day);
                CREATE TABLE journals (id INTEGER PRIMARY KEY, day TEXT);
                INSERT INTO journals SELECT id / 200, day FROM sales WHERE id % 200 = 0;
                CREATE TABLE lines (id INTEGER PRIMARY KEY, journal_id INTEGER REFERENCES journals, kind TEXT,
                  amount INTEGER);
                CREATE INDEX lines_by_journal ON lines (journal_id);
                INSERT INTO lines SELECT id, id / 200, kind, amount FROM sales;
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            NULL         | paid | CHECKED
            ''           | paid | CHECKED
            45731        | paid | CHECKED
            '15/03/2025' | paid | CHECKED
            '20/03/2025' | paid | CHECKED
            '21 Mar 25'  | paid | CHECKED
            '2025/03/15' | paid | CHECKED
            '2025-3-15'  | paid | CHECKED
            '2025-1-15'  | paid | CHECKED
            NULL         | void | VERIFIED
            '2025-03-15' | paid | VERIFIED
            '1999-12-31' | paid | VERIFIED
            """)
    void aRowWithNoDateIsFound(String day, String kind, Label label) {
        Path database = Fixture.execute(folder.resolve("books.db"), """
                REPLACE INTO sales VALUES (200000, %1$s, '%2$s', 5);
                REPLACE INTO journals VALUES (900, %1$s);
                REPLACE INTO lines VALUES (200000, 900, '%2$s', 5);
                """.formatted(day, kind));
        Period quarter = new Period(LocalDate.of(2025, 1, 1), LocalDate.of(2025, 4, 1));

        try (Gate gate = Gate.open(Fixture.registry(folder, REGISTRY), database.toString())) {
            assertThat(gate.figures(List.of(Binding.of("revenue", quarter), Binding.of("booked", quarter))))
                    .extracting(Verdict::label)
                    .containsExactly(label, label);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATE", "DATE NOT NULL"})
    void theyAreFoundByTheIndex(String type, @TempDir Path own) throws SQLException {
        Path database = Fixture.execute(own.resolve("books.db"), """
                CREATE TABLE sales (day %s, kind TEXT, amount INTEGER);
                CREATE TABLE journals (id INTEGER PRIMARY KEY, day TEXT);
                ATTACH '%s' AS other;
                INSERT INTO sales SELECT day, kind, amount FROM other.sales WHERE id < 200000;
                CREATE INDEX sales_by_day ON sales (day);
                ANALYZE main;
                """.formatted(type, folder.resolve("books.db")));
        Period march = new Period(LocalDate.of(2025, 3, 1), LocalDate.of(2025, 4, 1));

        try (Gate gate = Gate.open(Fixture.registry(own, REGISTRY), database.toString());
                Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database)) {
            String query = Logged.queries(() -> gate.figures(List.of(Binding.of("revenue", march)))).stream()
                    .filter(sql -> sql.contains("unlikely"))
                    .findFirst()
                    .orElseThrow();
            ResultSet plan = connection
                    .createStatement()
                    .executeQuery("EXPLAIN QUERY PLAN " + query.substring(query.indexOf("SELECT")));
            List<String> steps = new ArrayList<>();
            while (plan.next()) {
                steps.add(plan.getString("detail"));
            }

            assertThat(steps).contains("MULTI-INDEX OR");
        }
    }
}
