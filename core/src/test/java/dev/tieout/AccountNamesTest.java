package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which account a question means, where several share a name. */
class AccountNamesTest {
    private static final String SQL = """
            CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT, type TEXT, area TEXT, parent_id INTEGER);
            INSERT INTO accounts VALUES (1, 'Income', 'in', NULL, NULL), (2, 'Events', 'in', 'Events', 1),
              (3, 'Expenses', 'out', NULL, NULL), (4, 'Events', 'out', 'Events', 3), (5, 'Food', 'out', 'Events', 4),
              (6, 'Office', 'out', 'Office', 3), (7, 'Food', 'out', 'Office', 6);
            CREATE TABLE postings (id INTEGER PRIMARY KEY, day TEXT, account INTEGER REFERENCES accounts (id), amount REAL);
            INSERT INTO postings VALUES (1, '2026-01-02', 2, 1000), (2, '2026-01-09', 4, 100), (3, '2026-01-20', 5, 20),
              (4, '2026-01-31', 7, 3)
            """;
    private static final String REGISTRY = """
            version: 2
            tables: {postings: {time: day}}
            dimensions:
              account: {column: accounts.name%s}
              area: {column: accounts.area}
            metrics:
              - name: income
                owner: Finance
                unit: USD
                definition: Received.
                control_sql: |
                  SELECT SUM(amount) FROM postings p JOIN accounts a ON a.id = p.account
                  WHERE type = 'in' AND day >= :start AND day < :end
              - name: expenses
                owner: Finance
                unit: USD
                definition: Spent.
                control_sql: |
                  SELECT SUM(amount) FROM postings p JOIN accounts a ON a.id = p.account
                  WHERE type = 'out' AND day >= :start AND day < :end
            """;

    @TempDir
    Path folder;

    private Gate open(String parent) {
        return Fixture.open(
                Fixture.registry(folder, REGISTRY.formatted(parent)), Fixture.execute(folder.resolve("books.db"), SQL));
    }

    private static List<String> verified(Gate gate, String words) {
        Answer answer = Harness.withoutModel(gate).ask(Question.of(words + " in January 2026"));
        assertThat(answer.label()).as(answer.sentence()).isEqualTo(Label.VERIFIED);
        return SmallBooks.rows(answer);
    }

    @Test
    void anAccountUnderTwoCostsIsAskedBackOnlyIfTheirFiguresDiffer() throws IOException {
        String third = """
                  - name: small_costs
                    owner: Finance
                    unit: USD
                    definition: Some of what was spent.
                    control_sql: |
                      SELECT SUM(amount) FROM postings p JOIN accounts a ON a.id = p.account
                      WHERE type = 'out' AND amount < 50 AND day >= :start AND day < :end
                """;
        String registry = REGISTRY.formatted(", parent: parent_id") + third;
        try (Gate gate =
                Fixture.open(Fixture.registry(folder, registry), Fixture.execute(folder.resolve("books.db"), SQL))) {
            assertThat(verified(gate, "Office:Food")).containsExactly("3");
            assertThat(gate.read(Question.of("Spend on events in January 2026")).options())
                    .map(option -> option.binding().metric())
                    .containsExactly("expenses", "small_costs");
        }
        Files.delete(folder.resolve("books.db"));
        String aliased = registry.replace("name: expenses", "name: opex\n    aliases: [spend]");
        try (Gate gate =
                Fixture.open(Fixture.registry(folder, aliased), Fixture.execute(folder.resolve("books.db"), SQL))) {
            assertThat(gate.read(Question.of("Spend on events in January 2026")).options())
                    .map(option -> option.binding().metric())
                    .containsExactly("opex", "small_costs");
            assertThat(Analyst.of(gate).ask(Question.of("What made up opex in January 2026?")))
                    .isEmpty();
        }
    }

    @Test
    void aSharedNameIsAskedBackUnlessTheMetricHasRowsUnderOnlyOne() {
        try (Gate gate = open(", parent: parent_id")) {
            assertThat(verified(gate, "Income from events")).containsExactly("1000");
            assertThat(verified(gate, "Spend on events")).containsExactly("120");
            assertThat(verified(gate, "Office:Food")).containsExactly("3");
            assertThat(gate.read(Question.of("Spend on food in January 2026")).options())
                    .map(option -> String.join(" + ", option.binding().where().get("account")))
                    .containsExactly(
                            "Expenses:Events:Food",
                            "Expenses:Office:Food",
                            "Expenses:Events:Food + Expenses:Office:Food");
        }
    }

    @Test
    void withNoTreeAGroupIncludesTheAccountOfItsName() {
        try (Gate gate = open("")) {
            assertThat(verified(gate, "Spend on events")).containsExactly("120");
            assertThat(verified(gate, "Spend on Expenses:Events")).containsExactly("120");
        }
    }
}
