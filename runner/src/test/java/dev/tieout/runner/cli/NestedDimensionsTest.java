package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.runner.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Items lie inside departments, and are sold in every shop but one. */
class NestedDimensionsTest {
    private Cli cli;

    @BeforeEach
    void makeWarehouse(@TempDir Path folder) throws IOException {
        cli = new Cli(folder)
                .write("tieout.yaml", "db: shop.db\nregistry: registry.yaml\ntoday: 2026-01-01")
                .write("sales.csv", """
                        day,shop,department,item,amount
                        2025-11-01,Dock,Clothing,Caps,1
                        2025-11-02,Dock,Clothing,Socks,2
                        2025-11-03,Pier,Clothing,Caps,4
                        2025-11-04,Dock,Gear,Helmets,8
                        2025-11-30,Pier,Gear,Pumps,16
                        """)
                .write("registry.yaml", """
                        tables:
                          sales: {time: day}
                        dimensions:
                          shop: {column: sales.shop}
                          department: {column: sales.department}
                          item: {column: sales.item}
                        metrics:
                          - {name: takings, owner: Finance, unit: USD, definition: All amounts.,
                             control_sql: "SELECT COALESCE(SUM(amount), 0) FROM sales WHERE day >= :start AND day < :end"}
                        """);
        assertThat(cli.run("load", "sales.csv").exit()).isZero();
    }

    @Test
    void anItemBesideAnotherDepartmentIsNoFilter() throws IOException {
        assertThat(cli.run("route", "takings of Clothing, Helmets in November", "--json")
                        .json()
                        .get("binding")
                        .isNull())
                .isTrue();
        assertThat(figures("takings of Helmets, Gear in November")).containsExactly(8);
        assertThat(figures("takings of Helmets at Pier in November")).containsExactly(0);
    }

    @Test
    void aFollowUpReplacesTheFilterOfAnotherLevel() throws IOException {
        assertThat(figures("Clothing takings in November", "and Helmets?", "what about Gear?", "at Pier"))
                .containsExactly(7, 8, 24, 16);
    }

    @Test
    void theLowestSaysThatItLeavesOutWhatSoldNothing() {
        assertThat(cli.run("ask", "Which shop had the lowest Helmets takings in November?")
                        .out())
                .contains("Dock was the shop with the lowest", "A shop with no rows that count is not ranked");
    }

    private List<Integer> figures(String... questions) throws IOException {
        return cli.reading(String.join("\n", questions)).run("ask", "--json").jsonLines().stream()
                .map(answer -> answer.at("/rows/0/0").asInt(-1))
                .toList();
    }
}
