package dev.tieout.internal.control;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells which rows of a table are a control's own, where actual figures, a budget and a forecast share the table. Each
 * covers other months, so the table's first and last day say nothing of how far one of them reaches.
 */
final class Scenario {
    private static final String KINDS = "(?:actuals?|budget|(?:re)?forecast)";
    private static final Pattern NAME = Pattern.compile(
            "(?i).*scenario.*|(?:plan_)?version|(?:.*_)?" + KINDS + "(?:_(?:amount|value|version|type|flag))?");
    private static final Pattern VALUE = Pattern.compile("(?i)'(?:" + KINDS + "|plan|outlook|bud|fcst)[\\d _-]*'");

    private Scenario() {}

    /** SQL over {@link DataFacts#scan}. Empty unless each reading of the table keeps to a scenario. */
    static Optional<String> rowsOf(Query control, Table table, Catalog catalog) {
        List<String> readings = Walk.blocks(control).stream()
                .flatMap(block -> block.sources().stream()
                        .filter(source ->
                                source.isScan() && source.requireTable().equals(table))
                        .map(source -> Stream.concat(filters(block, source, catalog), amount(block, source).stream())
                                .collect(Collectors.joining(" AND "))))
                .distinct()
                .toList();
        return readings.isEmpty() || readings.contains("")
                ? Optional.empty()
                : Optional.of("(" + String.join(" OR ", readings) + ")");
    }

    /** The tests that pick a scenario, on the table itself or on one that it points at. */
    private static Stream<String> filters(Block block, Source source, Catalog catalog) {
        Table table = source.requireTable();
        return PeriodFilter.required(block).stream()
                .filter(test -> Walk.columns(test).size() == 1 && namesOne(test))
                .flatMap(test -> {
                    Source own = Walk.columns(test).get(0).source();
                    if (own.equals(source)) {
                        return Stream.of(onScan(test, source));
                    }
                    return catalog.links(table).stream()
                            .filter(link -> link.parent().equals(own.requireTable())
                                    && link.columns().size() == 1)
                            .limit(1)
                            .map(link -> table.sql(link.columns().get(0)) + " IN (SELECT "
                                    + link.parent().sql(link.parentColumns().get(0)) + " FROM "
                                    + SqlWriter.of(DataFacts.scan(link.parent())) + " WHERE " + onScan(test, own)
                                    + ")");
                });
    }

    /** Where a scenario is a column of amounts, the months that it has not reached are blank or zero. */
    private static Optional<String> amount(Block block, Source source) {
        List<Expr.Aggregate> sums = Walk.aggregates(block.outputs());
        return sums.stream()
                .filter(sum -> sums.size() == 1 && sum.isSum())
                .map(sum -> sum.arguments().get(0))
                .filter(amount -> JoinGraph.sourcesOf(amount).equals(Set.of(source)) && namesOne(amount))
                .map(amount -> onScan(amount, source) + " <> 0")
                .findFirst();
    }

    private static boolean namesOne(Expr expr) {
        List<Expr.Column> columns = Walk.columns(expr);
        if (PeriodFilter.isIn(expr)
                || Walk.holdsSubquery(expr)
                || !columns.stream().allMatch(column -> column.source().isScan())) {
            return false;
        }
        return columns.stream()
                        .anyMatch(column -> NAME.matcher(column.name()).matches()
                                || column.source().requireTable().name().matches("(?i)(?:dim_?)?scenarios?"))
                || VALUE.matcher(SqlWriter.of(expr)).find();
    }

    private static String onScan(Expr expr, Source source) {
        Source scan = DataFacts.scan(source.requireTable());
        return "(" + SqlWriter.of(Substitution.ofColumns(source, scan::column).in(expr)) + ")";
    }
}
