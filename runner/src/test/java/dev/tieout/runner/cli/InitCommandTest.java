package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.registry.Registry;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
    private static final Path DBT = Path.of("src/test/resources/dbt").toAbsolutePath();

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void makeWarehouse() throws IOException, SQLException {
        cli = new Cli(folder).write("tieout.yaml", "db: shop.db\nregistry: registry.yaml\n");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(Files.readString(DBT.resolve("tables.sql")));
        }
    }

    @Test
    void aDraftPassesLintAndCanBeSigned() throws IOException {
        Cli.Result drafted = cli.run("init", "--owner", "Finance: EMEA");
        assertThat(drafted.out())
                .contains("Drafted", "order_amount: The sum of amount in orders, where status is paid");
        assertThat(Registry.load(folder.resolve("registry.yaml"))
                        .metric("order_amount")
                        .owner())
                .isEqualTo("Finance: EMEA");
        assertThat(cli.run("lint").exit()).isZero();
        assertThat(cli.run("sign", "order_amount", "--by", "Controller").exit()).isZero();
        assertThat(cli.run("metric", "order_amount", "--period", "2024-02").out())
                .contains("609");
    }

    @Test
    void aFileIsReplacedOnlyByForceAndAWarehouseNever() throws IOException {
        cli.write("registry.yaml", "mine");
        cli.run("init").assertRefused(2, "registry.yaml exists", "--force");
        cli.run("init", "--force", "--tables", "nothing").assertRefused(2, "No table matches");
        assertThat(folder.resolve("registry.yaml")).hasContent("mine");
        cli.run("init", "--force", "--registry", "shop.db").assertRefused(2, "not a YAML file");
        assertThat(cli.run("init", "--force", "--tables", "regions", "--json")
                        .json()
                        .get("tables"))
                .hasToString("[\"regions\"]");
    }

    @Test
    void readsADbtProjectOrItsManifest() throws IOException {
        JsonNode project = cli.run("init", "--dbt", DBT.resolve("shop").toString(), "--json")
                .json();
        assertThat(project.get("metrics")).hasSize(25);
        assertThat(project.get("left_out")).hasSize(7);
        assertThat(cli.run("lint").exit()).isZero();
        assertThat(cli.run(
                                "init",
                                "--dbt",
                                DBT.resolve("semantic_manifest.json").toString(),
                                "--force")
                        .out())
                .contains("21 metrics", "Left out:", "Metric sales_growth");
    }

    @Test
    void aModelWithAnAliasIsNotTakenForTheTableOfItsName() throws IOException {
        Files.createDirectories(folder.resolve("dbt/marts"));
        Files.copy(DBT.resolve("shop/models/orders.yml"), folder.resolve("dbt/marts/orders.yml"));
        cli.write("dbt/dbt_project.yml", "model-paths: [marts]")
                .write("dbt/marts/orders.sql", "{{ config(alias='orders_v2') }} select 1");
        JsonNode result = cli.run("init", "--dbt", "dbt", "--json").json();
        assertThat(result.get("metrics")).isEmpty();
        assertThat(result.get("left_out").get(0).asText()).contains("Semantic model orders", "semantic_manifest.json");
    }

    @Test
    void badInputIsNamedAndWritesNothing() throws IOException {
        cli.write("cut.json", "{\"metrics\": [")
                .write("bad.yml", "a: [\nb: c: d")
                .write("other.yml", "- 1");
        cli.run("init", "--dbt", "cut.json").assertRefused(2, "cut.json is not valid JSON");
        cli.run("init", "--dbt", "bad.yml").assertRefused(2, "bad.yml:2");
        cli.run("init", "--dbt", "other.yml").assertRefused(2, "no semantic models");
        cli.run("init", "--dbt", "missing").assertRefused(2, "missing does not exist");
        cli.run("init", "--db", "missing.db").assertRefused(2, "missing.db");
        cli.run("init", "--registry", "nowhere/registry.yaml").assertRefused(2, "no folder");
        assertThat(folder.resolve("registry.yaml")).doesNotExist();
    }
}
