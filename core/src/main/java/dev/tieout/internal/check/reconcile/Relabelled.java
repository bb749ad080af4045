package dev.tieout.internal.check.reconcile;

import dev.tieout.Binding;
import dev.tieout.Rows;
import dev.tieout.Span;
import dev.tieout.internal.control.MetricRun;
import dev.tieout.internal.control.PeriodLabel;
import dev.tieout.internal.control.Unrounded;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.text.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query that gives the control's figures in another usual form, rewritten to the control's: a name such as "Unassigned"
 * for the group with no label, or a column for each of two periods.
 */
public final class Relabelled {
    private Relabelled() {}

    /** The query with NULL for the name that it gives to the rows with no label. It has the same columns. */
    public static Optional<Query> withBlankLabels(Query query, MetricRun control, DataFacts data) {
        if (control.metric() == null || control.binding().by().isEmpty() || !(query instanceof Block block)) {
            return Optional.empty();
        }
        List<Expr> outputs = IntStream.range(0, query.names().size())
                .mapToObj(index -> nameForBlanks(Rewrite.expand(block.output(index)), data)
                        .<Expr>map(name -> new Expr.Operation(
                                "nullif",
                                List.of(block.output(index), name),
                                List.of("NULLIF(", ",", ")"),
                                block.output(index).span()))
                        .orElse(block.output(index)))
                .toList();
        return outputs.equals(block.outputs()) ? Optional.empty() : Optional.of(block.withOutputs(outputs));
    }

    /** The text in {@code COALESCE(name, 'Unassigned')} or its CASE, unless it is one of the column's real values. */
    private static Optional<Expr> nameForBlanks(Expr label, DataFacts data) {
        List<Expr> parts = label.is("coalesce", "ifnull")
                ? label.operands()
                : Choice.of(label).map(Choice::values).orElse(List.of());
        List<Expr.Column> columns = Values.tableColumns(label);
        return parts.size() != 2 || columns.isEmpty()
                ? Optional.empty()
                : parts.stream()
                        .filter(part -> part instanceof Expr.Literal text && text.value() instanceof String)
                        .filter(text -> !data.exists(
                                "SELECT 1 FROM " + SqlWriter.of(columns.get(0).source()) + " WHERE CAST("
                                        + SqlWriter.of(columns.get(0)) + " AS VARCHAR) = " + SqlWriter.of(text)))
                        .findFirst();
    }

    /** The query with a row for each period of a comparison, where it has a column for each. */
    public static Optional<Query> withRowPerPeriod(Query query, Rows rows, MetricRun control) {
        Binding binding = control.binding();
        if (binding.versus() == null || binding.ranking() != null) {
            return Optional.empty();
        }
        Map<PeriodLabel, BigDecimal> totals = new LinkedHashMap<>();
        for (List<@Nullable Object> row : control.exact().rows().values()) {
            row.stream()
                    .filter(PeriodLabel.class::isInstance)
                    .findFirst()
                    .ifPresent(label ->
                            totals.merge((PeriodLabel) label, number(row.get(row.size() - 1)), BigDecimal::add));
        }
        List<Integer> figures = IntStream.range(0, rows.columns().size())
                .filter(index -> rows.values().stream().anyMatch(row -> row.get(index) instanceof BigDecimal))
                .boxed()
                .toList();
        if (totals.size() != 2 || figures.size() < 2) {
            return Optional.empty();
        }
        List<Integer> left = new ArrayList<>(figures);
        List<Block> branches = new ArrayList<>();
        for (Map.Entry<PeriodLabel, BigDecimal> total : totals.entrySet()) {
            Integer column = Collections.min(
                    left,
                    Comparator.comparing(index ->
                            totalOf(rows, index).subtract(total.getValue()).abs()));
            if (namesTheOther(rows.columns().get(column), total.getKey(), totals.keySet())) {
                return Optional.empty();
            }
            left.remove(column);
            branches.add(rowsOf(Unrounded.of(query), column, total.getKey(), figures, control));
        }
        return Optional.of(new Compound(branches, List.of("UNION ALL")));
    }

    /** A column called may_2025 must not hold the figure of May 2026. */
    private static boolean namesTheOther(String column, PeriodLabel own, Set<PeriodLabel> both) {
        List<String> words = Stream.concat(
                        Stream.of(column),
                        Words.ofName(column).written().stream()
                                .filter(
                                        word -> word.matches(
                                                ".*\\d.*|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|prior|prev|cur|this).*")))
                .toList();
        return column.matches("\\w+")
                && words.stream()
                        .anyMatch(word ->
                                !own.isSpelledBy(word) && both.stream().anyMatch(period -> period.isSpelledBy(word)));
    }

    private static Block rowsOf(Query query, int column, PeriodLabel period, List<Integer> figures, MetricRun control) {
        Span span = query.output(column).span();
        Source source = Source.of(0, "result", query, query.names(), span);
        List<Integer> labels = IntStream.range(0, query.names().size())
                .filter(index -> !figures.contains(index))
                .boxed()
                .toList();
        List<Expr> outputs = new ArrayList<>(labels.stream().map(source::column).toList());
        outputs.add(new Expr.Literal(Dialect.quoteText(period.toString()), period.toString(), span));
        outputs.add(source.column(column));
        List<String> names = Stream.concat(
                        labels.stream().map(query.names()::get),
                        Stream.of(
                                "period",
                                Objects.requireNonNull(control.metric()).name()))
                .toList();
        // A group with nothing in a period has no row in the control's result.
        Expr filter = labels.isEmpty() ? null : RowQueries.sql(SqlWriter.of(source.column(column)) + " <> 0");
        return Block.select(outputs, names, Block.Join.only(source), filter);
    }

    private static BigDecimal totalOf(Rows rows, int column) {
        return rows.values().stream().map(row -> number(row.get(column))).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static BigDecimal number(@Nullable Object cell) {
        return Tolerance.number(cell).orElse(BigDecimal.ZERO);
    }
}
