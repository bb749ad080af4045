package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A comparison of one column with constants, such as {@code kind = 'fee'} or {@code kind NOT IN ('fee', 'tax')}. */
public record ValueTest(Expr test, Expr.Column column, List<String> values, boolean negated) {
    public static Optional<ValueTest> of(Expr test) {
        if (test.is("NOT")) {
            return of(test.operand(0))
                    .map(inner -> new ValueTest(test, inner.column(), inner.values(), !inner.negated()));
        }
        if (test.is("OR")) {
            List<ValueTest> parts = test.operands().stream()
                    .flatMap(part -> of(part).stream())
                    .filter(part -> !part.negated())
                    .toList();
            return parts.size() == test.operands().size()
                            && parts.stream()
                                            .map(part -> SqlWriter.of(part.column()))
                                            .distinct()
                                            .count()
                                    == 1
                    ? Optional.of(new ValueTest(
                            test,
                            parts.get(0).column(),
                            parts.stream()
                                    .flatMap(part -> part.values().stream())
                                    .toList(),
                            false))
                    : Optional.empty();
        }
        if (!test.is("=", "IS", "IN", "LIKE", "ILIKE", "<>", "IS NOT", "NOT IN", "NOT LIKE", "NOT ILIKE")) {
            return Optional.empty();
        }
        List<Expr> others = test.operands().stream()
                .filter(side -> !(side instanceof Expr.Literal))
                .toList();
        List<String> values = test.operands().stream()
                .flatMap(side ->
                        side instanceof Expr.Literal literal ? Stream.ofNullable(literal.value()) : Stream.empty())
                .map(value -> DataFacts.text(value).replace("%", ""))
                .toList();
        return others.size() == 1
                        && !values.isEmpty()
                        && bare(Rewrite.toTable(others.get(0))) instanceof Expr.Column column
                        && column.source().table() != null
                ? Optional.of(
                        new ValueTest(test, column, values, test.is("<>", "IS NOT", "NOT IN", "NOT LIKE", "NOT ILIKE")))
                : Optional.empty();
    }

    /** The names that a query filters on: values of columns that hold neither a status nor a part of a date. */
    public static List<String> namesIn(Query query) {
        return Walk.blocks(query).stream()
                .flatMap(block -> Walk.nodes(block.expressions()).stream())
                .flatMap(node -> of(node).stream())
                .filter(test -> !test.isOnStatus()
                        && test.table().calendarColumn() < 0
                        && !ColumnNames.speaksOfTime(test.column().name()))
                .flatMap(test -> test.values().stream())
                .filter(value -> value.length() > 2 && Character.isLetter(value.charAt(0)))
                .distinct()
                .toList();
    }

    private static Expr bare(Expr value) {
        return value.is("lower", "upper", "trim") || Values.keepsValue(value) ? bare(value.operand(0)) : value;
    }

    public Table table() {
        return column.source().requireTable();
    }

    public boolean isOnStatus() {
        return column.index() == table().statusColumn();
    }

    /** The names that a question may use around one of the values. */
    public List<String> relatedNames() {
        return Stream.concat(Stream.of(table().name(), column.name()), values.stream())
                .toList();
    }
}
