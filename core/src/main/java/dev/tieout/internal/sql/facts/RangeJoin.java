package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A join that keeps the rows of a table whose two bounds enclose a value, as a version's dates enclose an invoice's.
 *
 * @param tests the conditions that compare the bounds with the value
 * @param point the value, which comes from other tables
 */
public record RangeJoin(Source source, List<Expr> tests, List<Expr.Column> bounds, Expr point) {
    public static Optional<RangeJoin> of(Source source, List<Expr> conditions) {
        List<Expr> tests = conditions.stream()
                .filter(test -> RowQueries.reads(test, source)
                        && !pointsIn(test, source).isEmpty()
                        && !Walk.holdsSubquery(test)
                        && !Walk.holdsAggregate(test))
                .toList();
        List<Expr.Column> bounds = Walk.columns(tests)
                .filter(column -> column.source().equals(source))
                .map(column -> source.column(column.index()))
                .distinct()
                .toList();
        List<Expr> points =
                tests.stream().flatMap(test -> pointsIn(test, source).stream()).toList();
        return bounds.size() == 2
                        && points.stream().map(SqlWriter::bare).distinct().count() == 1
                ? Optional.of(new RangeJoin(source, tests, bounds, points.get(0)))
                : Optional.empty();
    }

    /** The values from other tables that a condition orders against a source's columns. */
    public static List<Expr> pointsIn(Expr condition, Source source) {
        return Walk.nodes(condition)
                .filter(node -> node.is("<", "<=", ">", ">=", "BETWEEN") && RowQueries.reads(node, source))
                .flatMap(node -> node.operands().stream())
                .filter(side -> !Walk.columns(side).isEmpty() && !RowQueries.reads(side, source))
                .toList();
    }

    /** Whether no value lies in two ranges of rows that agree on the keys. Ranges that overlap do so at a bound. */
    boolean matchesOneRow(List<Expr> keys, List<Expr> filters, DataFacts data) {
        Source other = new Source(
                0,
                source.label(),
                source.columns(),
                source.span(),
                source.table(),
                source.query(),
                source.call(),
                source.recursion());
        List<Expr> otherKeys = Rewrite.inline(keys, source, other::column);
        return bounds.stream().noneMatch(bound -> {
            Expr value = other.column(bound.index());
            List<Expr> conditions = new ArrayList<>(filters);
            tests.forEach(test -> conditions.add(at(test, value)));
            IntStream.range(0, keys.size())
                    .forEach(index -> conditions.add(Rewrite.equal(keys.get(index), otherKeys.get(index))));
            return data.exists("SELECT 1 FROM (SELECT DISTINCT " + columns(otherKeys, value) + " FROM "
                    + SqlWriter.of(other) + ") t0, " + SqlWriter.of(source) + " WHERE "
                    + SqlWriter.of(Rewrite.all(conditions).parenthesized()) + " GROUP BY " + columns(otherKeys, value)
                    + " HAVING COUNT(*) > 1");
        });
    }

    private static String columns(List<Expr> keys, Expr bound) {
        return Stream.concat(keys.stream(), Stream.of(bound))
                .flatMap(value -> Walk.columns(value).stream())
                .map(SqlWriter::of)
                .distinct()
                .collect(Collectors.joining(", "));
    }

    private Expr at(Expr test, Expr value) {
        if (SqlWriter.bare(test).equals(SqlWriter.bare(point))) {
            return value;
        }
        return test instanceof Expr.Operation operation ? operation.mapOperands(operand -> at(operand, value)) : test;
    }
}
