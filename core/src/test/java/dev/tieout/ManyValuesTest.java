package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A dimension with too many values to list, beside a view that fails if it is read. */
class ManyValuesTest {
    private static final String SQL = """
            CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT);
            CREATE TABLE sales (id INTEGER PRIMARY KEY, day TEXT, customer INTEGER REFERENCES customers (id), amount REAL);
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
            INSERT INTO customers SELECT i, CASE i WHEN 7 THEN 'Müller & Söhne GmbH' ELSE 'Firm ' || i END FROM n;
            INSERT INTO sales SELECT id, '2026-01-15', id, id FROM customers;
            CREATE VIEW visits AS SELECT id, json('{' || day) AS day, json('{' || amount) AS page FROM sales
            """;
    private static final String REGISTRY = """
            tables: {sales: {time: day}, visits: {time: day}}
            dimensions:
              customer: {column: customers.name}
              page: {column: visits.page}
            metrics:
              - name: revenue
                owner: Finance
                unit: USD
                definition: All sales.
                control_sql: SELECT SUM(amount) FROM sales WHERE day >= :start AND day < :end
            """;

    @TempDir
    static Path folder;

    private static Gate gate;

    @BeforeAll
    static void open() {
        gate = Fixture.open(Fixture.registry(folder, REGISTRY), Fixture.execute(folder.resolve("sales.db"), SQL));
    }

    @AfterAll
    static void close() {
        gate.close();
    }

    private static List<String> verified(String question) {
        Answer answer = Harness.withoutModel(gate).ask(Question.of(question));
        assertThat(answer.label()).as(answer.sentence()).isEqualTo(Label.VERIFIED);
        return SmallBooks.rows(answer);
    }

    @Test
    void ranksThem() {
        assertThat(verified("Top 2 customers by revenue in January 2026"))
                .containsExactly("Firm 2500 2500", "Firm 2499 2499");
    }

    @Test
    void findsOneByNameInAnyCase() {
        assertThat(verified("Revenue from müller & söhne gmbh in January 2026")).containsExactly("7");
        assertThat(verified("Revenue from Firm 2026 in January 2026")).containsExactly("2026");
    }

    @Test
    void readsNoOtherTable() {
        assertThat(verified("What was revenue in January 2026?")).containsExactly("3126250");
    }
}
