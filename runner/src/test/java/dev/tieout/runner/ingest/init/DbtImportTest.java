package dev.tieout.runner.ingest.init;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tieout.registry.ColumnName;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.TableRules;
import dev.tieout.runner.ingest.init.dbt.DbtProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;

class DbtImportTest {
    private static final Path FILES = Path.of("src/test/resources/dbt");

    /** February 2024, worked out from the rows in tables.sql. */
    private static final String ORDERS = "sales=659 costs=174 orders=5 paid_sales=609 large_gold_sales=573.25"
            + " northern_sales=276 sales_shipped_early=240.25 other_sales=458.75 items=17 items_an_order=3.4"
            + " paid_share_of_gold=0.5 profit=485 paid_margin=77.01 coupons=3 buyers=5 gifts=2 mean_order=131.8"
            + " best_markup=90.25 shipped_total=416.5 last_total=333 running_sales=759.5";

    private static final String REFUNDS = " refunded=30.5 small_returns=10 mean_refund=15.25 net_sales=628.5";

    @TempDir
    Path folder;

    private String warehouse(String engine) throws IOException {
        return Drafts.warehouse(engine, "draft_dbt", read("tables.sql").strip().replaceFirst(";$", ""), folder);
    }

    private static String read(String name) throws IOException {
        return Files.readString(FILES.resolve(name));
    }

    private static DbtProject project(String... yaml) {
        return DbtProject.of(
                Stream.of(yaml).map(text -> new Yaml().<Object>load(text)).toList(), Set.of());
    }

    private static Map<String, String> figures(String pairs) {
        return Stream.of(pairs.split(" "))
                .collect(Collectors.toMap(pair -> pair.split("=", -1)[0], pair -> pair.split("=", -1)[1]));
    }

    @ParameterizedTest
    @MethodSource("dev.tieout.runner.ingest.init.Drafts#engines")
    void bothFormsOfYamlKeepTheirFigures(String engine) throws IOException {
        String database = warehouse(engine);
        // Other tests leave tables of the same names in other schemas, which only a manifest can tell apart.
        String schema = "node_relation: {schema_name: draft_dbt, alias: $1}";
        boolean server = !engine.equals(Drafts.SQLITE) && !engine.equals("DUCKDB");
        String orders = Drafts.withOwnDates(engine, read("shop/models/orders.yml"));
        Draft draft = Drafts.of(
                database,
                project(
                        server ? orders.replaceAll("model: ref\\('(\\w+)'\\)", schema) : orders,
                        read("shop/models/refunds.yml")));
        assertThat(Drafts.figures(draft, database, "2024-02"))
                .as("%s", draft.leftOut())
                .isEqualTo(figures(ORDERS + REFUNDS));
        assertThat(draft.leftOut())
                .extracting(line -> line.replaceFirst(":.*", ""))
                .containsExactlyInAnyOrder(
                        "Dimension is_large of orders",
                        "Dimension size of refunds",
                        "Metric sales_growth",
                        "Metric growth_an_order",
                        "Metric loyal_sales",
                        "Metric refund_rows",
                        "Metric median_order");
        assertThat(draft.yaml()).contains("Metric sales_growth: it uses offset_window");
        assertThat(Drafts.rules(draft, "orders").references())
                .isEqualTo(Map.of("buyer", new ColumnName("customers", "id")));
        assertThat(draft.registry().dimensions()).extracting(Dimension::name).containsExactly("state", "tier", "zone");
        assertThat(draft.registry().metric("Gross sales").definition()).isEqualTo("All orders: any status.");
    }

    /** dbt Core 1.11 wrote the manifest from orders.yml. */
    @Test
    void aManifestGivesTheSameFigures() throws IOException {
        String database = warehouse(Drafts.SQLITE);
        Object manifest = new ObjectMapper().readValue(read("semantic_manifest.json"), Object.class);
        Draft draft = Drafts.of(database, DbtProject.of(List.of(manifest), Set.of()));
        assertThat(Drafts.figures(draft, database, "2024-02")).isEqualTo(figures(ORDERS));
    }

    @Test
    void anInputWithNoRowsDoesNotWipeOutTheOthers() throws IOException {
        String database = warehouse(Drafts.SQLITE);
        Draft draft = Drafts.of(database, project(variant("{}", "{}") + """
                  - name: kept
                    type: derived
                    type_params:
                      expr: total - lost
                      metrics: [total, {name: total, alias: lost, filter: "{{ Dimension('order__status') }} = 'returned'"}]
                """));
        assertThat(Drafts.figures(draft, database, "2024-01")).isEqualTo(figures("total=100.5 kept=100.5"));
        assertThat(Drafts.figures(draft, database, "2024-02")).isEqualTo(figures("total=659 kept=649"));
    }

    @Test
    void aNewerManifestHasTheAggregateOnTheMetric() throws IOException {
        String database = warehouse(Drafts.SQLITE);
        Draft draft = Drafts.of(database, project(variant("{}", "{}") + """
                  - name: shipped
                    type: simple
                    filter: {where_filters: [{where_sql_template: "{{ Dimension('order__status') }} = 'paid'"}]}
                    type_params:
                      measure: null
                      expr: amount
                      metric_aggregation_params: {semantic_model: orders, agg: sum, agg_time_dimension: shipped_on, non_additive_dimension: null}
                """));
        assertThat(Drafts.figures(draft, database, "2024-02")).isEqualTo(figures("total=659 shipped=376.5"));
    }

    /** Worked out from the rows, by the rules in MetricFlow's documentation and source. */
    @ParameterizedTest
    @MethodSource("dev.tieout.runner.ingest.init.Drafts#quickEngines")
    void carriesCumulativeAndNonAdditiveMetricsAndMonthlyRows(String engine) {
        String database = Drafts.warehouse(engine, "draft_levels", """
                CREATE TABLE plans (user_id INTEGER, day DATE, month DATE, fee INTEGER);
                INSERT INTO plans VALUES (1, '2023-12-31', '2023-12-01', 1), (1, '2024-01-29', '2024-01-01', 2), (1, '2024-01-30', '2024-01-01', 4), (1, '2024-02-10', '2024-02-01', 8), (2, '2024-02-22', '2024-02-01', 16), (2, '2024-02-26', '2024-02-01', 32), (2, '2024-03-01', '2024-03-01', 64);
                CREATE TABLE targets (month DATE, goal INTEGER);
                INSERT INTO targets VALUES ('2023-11-01', 1), ('2023-12-01', 10), ('2024-02-01', 112)""", folder);
        Draft draft = Drafts.of(database, project("""
                semantic_models:
                  - name: plans
                    node_relation: {schema_name: draft_levels, alias: plans}
                    defaults: {agg_time_dimension: day}
                    entities: [{name: user, type: foreign, expr: user_id}]
                    dimensions: [{name: day, type: time, type_params: {time_granularity: day}}]
                    measures:
                      - {name: fees, agg: sum, expr: fee, create_metric: true}
                      - {name: closing, agg: sum, expr: fee, create_metric: true, non_additive_dimension: {name: day, window_choice: max}}
                      - {name: opening, agg: sum, expr: fee, create_metric: true, non_additive_dimension: {name: day, window_choice: min}}
                      - {name: mrr, agg: sum, expr: fee, create_metric: true, non_additive_dimension: {name: day, window_choice: max, window_groupings: [user]}}
                  - name: targets
                    node_relation: {schema_name: draft_levels, alias: targets}
                    defaults: {agg_time_dimension: month}
                    dimensions: [{name: month, type: time, type_params: {time_granularity: month}}]
                    measures: [{name: goal, agg: sum, create_metric: true}]
                metrics:
                  - {name: ever, type: cumulative, type_params: {measure: fees}}
                  - {name: week, type: cumulative, type_params: {measure: fees, window: 7 days}}
                  - {name: rolling, type: cumulative, input_metric: fees, window: 1 month, period_agg: last}
                  - {name: wtd, type: cumulative, type_params: {measure: fees, grain_to_date: week}}
                  - {name: qtd, type: cumulative, type_params: {measure: fees, cumulative_type_params: {grain_to_date: quarter}}}
                  - {name: goals, type: cumulative, type_params: {measure: goal, cumulative_type_params: {window: {count: 3, granularity: month}}}}
                  - {name: reached, type: ratio, type_params: {numerator: fees, denominator: goal}}
                """));
        assertThat(draft.leftOut()).isEmpty();
        assertThat(Drafts.figures(draft, database, "2024-02"))
                .isEqualTo(
                        figures("fees=56 closing=32 opening=8 mrr=40 goal=112 ever=63 week=32 rolling=60 wtd=32 qtd=62"
                                + " goals=122 reached=0.5"));
        assertThat(Drafts.rules(draft, "targets").timeGrain()).isEqualTo(TableRules.TimeGrain.MONTH);
        assertThat(draft.registry().metric("reached").formula()).isNotNull();
        assertThat(draft.registry().metric("ever").doubts()).hasSize(1);
        assertThat(draft.registry().metric("rolling").doubts()).isEmpty();
    }

    private static String variant(String measure, String metric) {
        return """
                semantic_models:
                  - name: orders
                    model: ref('orders')
                    defaults: {agg_time_dimension: ordered_at}
                    entities: [{name: order, type: primary, expr: order_id}, {name: customer, type: foreign, expr: buyer}]
                    dimensions:
                      - {name: ordered_at, type: time, type_params: {time_granularity: day}}
                      - {name: shipped_on, type: time, type_params: {time_granularity: day}}
                      - {name: month, expr: ordered_at, type: time, type_params: {time_granularity: month}}
                      - {name: status, type: categorical}
                    measures: [{<<: [MEASURE, {name: total, agg: sum, expr: amount}]}]
                  - name: history
                    model: ref('customers')
                    entities: [{name: customer, type: natural, expr: id}]
                    dimensions:
                      - {name: tier, type: categorical}
                      - {name: since, type: time, type_params: {validity_params: {is_start: true}}}
                metrics:
                  - {<<: [METRIC, {name: total, type: simple, type_params: {measure: total}}]}
                """.replace("MEASURE", measure).replace("METRIC", metric);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {agg_time_dimension: month} | {} | widens a period
            {} | {time_granularity: week} | widens a period
            {expr: amount / (select sum(amount) from orders)} | {} | subquery
            {expr: "amount) + sum(cost"} | {} | not one SQL expression
            {expr: '"amont"'} | {} | which is not there
            {expr: amont} | {} | schema/unknown-column
            {expr: "{{ cents('amount') }}"} | {} | Jinja
            {some_new_option: 1} | {} | some_new_option
            {} | {filter: "{{ Dimension('customer__tier') }} = 'gold'"} | joins by date
            {} | {filter: "{{ Dimension('customer__status') }} = 'paid'"} | no semantic model
            {} | {filter: "{{ Dimension('order__status') }} = '{{ var(1) }}'"} | var(1)
            {} | {filter: "amount > 5"} | outside Dimension()
            {} | {filter: {field: status}} | not one SQL expression
            {} | {config: {enabled: false}} | not enabled
            {} | {type: conversion} | conversion
            {} | {type: derived, type_params: {expr: total, metrics: [total]}} | defined by itself
            """)
    void whatWouldChangeItsMeaningIsListedAndNotCarried(String measure, String metric, String reason)
            throws IOException {
        Draft draft = Drafts.of(warehouse(Drafts.SQLITE), project(variant(measure, metric)));
        assertThat(draft.registry().metrics()).isEmpty();
        assertThat(draft.leftOut())
                .singleElement()
                .asString()
                .startsWith("Metric total: ")
                .contains(reason);
    }
}
