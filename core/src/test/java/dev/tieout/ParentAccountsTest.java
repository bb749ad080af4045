package dev.tieout;

import static dev.tieout.SmallBooks.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParentAccountsTest {
    private static final String SQL = """
            CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT, parent_id INTEGER REFERENCES accounts (id));
            INSERT INTO accounts VALUES (1, 'Staff', NULL), (2, 'Salary', 1), (3, 'Visas', 1),
              (4, 'Office', NULL), (5, 'Food', 4), (6, 'Events', NULL), (7, 'Food', 6);
            CREATE TABLE postings (posted_on TEXT, account_id INTEGER REFERENCES accounts (id), amount INTEGER);
            INSERT INTO postings VALUES ('2025-01-01', 2, 1), ('2025-03-09', 3, 20), ('2025-06-10', 4, 300),
              ('2025-07-11', 5, 4000), ('2025-12-31', 7, 50000)""";
    private static final String REGISTRY = """
            dimensions: {account: {column: accounts.name}}
            metrics:
              - name: expenses
                owner: Finance
                unit: USD
                definition: Spent.
                control_sql: SELECT SUM(amount) FROM postings WHERE posted_on >= :start AND posted_on < :end
            """;

    @Test
    void aSentenceTellsAParentsOwnRowsFromItsTotal(@TempDir Path folder) {
        String declared = "version: 2\n" + REGISTRY.replace("accounts.name", "accounts.name, parent: parent_id");
        try (Gate gate =
                Fixture.open(Fixture.registry(folder, declared), Fixture.execute(folder.resolve("books.db"), SQL))) {
            assertThat(Harness.withoutModel(gate)
                            .ask(Question.of("Spend on office by account in 2025"))
                            .sentence())
                    .contains("$300.00 for Office itself");
        }
    }

    @Test
    void aParentAccountIncludesThoseBeneathItWhereTheirNamesTellThemApart(@TempDir Path folder) {
        try (Gate gate =
                Fixture.open(Fixture.registry(folder, REGISTRY), Fixture.execute(folder.resolve("books.db"), SQL))) {
            Harness harness = Harness.withoutModel(gate);

            Map.of("Spend on staff", "21", "Spend on Staff:Visas", "20", "Expenses excluding staff", "54300")
                    .forEach((words, figure) -> {
                        Answer answer = harness.ask(Question.of(words + " in 2025"));
                        assertThat(answer.label()).as(words).isEqualTo(Label.VERIFIED);
                        assertThat(rows(answer)).containsExactly(figure);
                    });
            assertThat(harness.ask(Question.of("Spend on office in 2025")).label())
                    .isEqualTo(Label.CHECKED);
        }
    }
}
