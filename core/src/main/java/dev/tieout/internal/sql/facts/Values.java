package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells what an expression's value is made of from what only selects rows. */
public final class Values {
    private static final String[] COMPARISONS = {
        "=", "<>", "<", "<=", ">", ">=", "LIKE", "NOT LIKE", "ILIKE", "GLOB", "IN", "NOT IN", "BETWEEN", "NOT BETWEEN"
    };

    private Values() {}

    /** Whether it compares values, and so is never true where the first is NULL. */
    public static boolean isComparison(Expr expr) {
        return expr.is(COMPARISONS);
    }

    public static boolean isTest(Expr expr) {
        return isComparison(expr) || expr.is("AND", "OR", "NOT", "IS", "IS NOT", "EXISTS");
    }

    /** Whether it gives its first operand, but for precision, type or NULL. */
    public static boolean keepsValue(Expr expr) {
        return !expr.operands().isEmpty() && expr.is("round", "cast", "::", "coalesce", "ifnull", "nullif", "COLLATE");
    }

    /** The columns, aggregates and subqueries that give the value. Those in a test or a CASE's condition do not. */
    public static List<Expr> leaves(Expr expr) {
        if (expr instanceof Expr.Literal || isTest(expr)) {
            return List.of();
        }
        if (!(expr instanceof Expr.Operation)) {
            return List.of(expr);
        }
        return Choice.valuesOrOperands(expr).stream()
                .map(Values::leaves)
                .flatMap(List::stream)
                .toList();
    }

    /** The expressions one step down that give the value: operands, an aggregate's argument or a subquery's outputs. */
    public static List<Expr> parts(Expr expr) {
        if (expr instanceof Expr.Aggregate aggregate) {
            return aggregate.is("count")
                    ? List.of()
                    : aggregate.arguments().stream().limit(1).toList();
        }
        if (expr instanceof Expr.Operation) {
            return isTest(expr) ? List.of() : Choice.valuesOrOperands(expr);
        }
        return origins(expr).stream().map(Origin::value).toList();
    }

    /** Whether an aggregate counts rows, as {@code COUNT(x)} and {@code SUM(CASE ... THEN 1 END)} do. */
    public static boolean countsRows(Expr.Aggregate aggregate) {
        return aggregate.is("count")
                ? !aggregate.distinct()
                : aggregate.isSum()
                        && aggregate.arguments().stream()
                                .allMatch(value -> leaves(Rewrite.expand(value)).isEmpty());
    }

    /** What must be true of a row for it to change an aggregate. */
    public static List<Expr> guards(Expr.Aggregate aggregate) {
        List<Expr> guards = new ArrayList<>(Walk.conjuncts(aggregate.filter()));
        if (!aggregate.arguments().isEmpty()) {
            guards.addAll(Walk.conjuncts(
                    contributes(aggregate.arguments().get(0), aggregate.isSum() || aggregate.is("max"))));
        }
        guards.remove(Rewrite.TRUE);
        return guards;
    }

    private static Expr contributes(Expr value, boolean zeroIsNothing) {
        if (value instanceof Expr.Literal literal) {
            return literal.isNull() || (zeroIsNothing && literal.isNumber(0)) ? Rewrite.FALSE : Rewrite.TRUE;
        }
        if (value instanceof Expr.Column column) {
            return column.definition()
                    .map(inner -> contributes(inner, zeroIsNothing))
                    .orElse(Rewrite.TRUE);
        }
        if (isTest(value)) {
            return zeroIsNothing ? value : Rewrite.TRUE;
        }
        Optional<Choice> choice = Choice.of(value);
        if (choice.isPresent()) {
            return contributes(choice.get(), zeroIsNothing);
        }
        if (value.is("*") || (value.is("+", "-") && !zeroIsNothing)) {
            return Rewrite.all(each(value.operands(), zeroIsNothing));
        }
        if (value.is("+", "-", "coalesce", "ifnull")) {
            return Rewrite.any(each(value.operands(), zeroIsNothing));
        }
        return keepsValue(value) || value.is("/", "SIGN") ? contributes(value.operand(0), zeroIsNothing) : Rewrite.TRUE;
    }

    private static List<Expr> each(List<Expr> values, boolean zeroIsNothing) {
        return values.stream().map(value -> contributes(value, zeroIsNothing)).toList();
    }

    /** Built from the last test back, so that it grows with the number of tests and not with its square. */
    private static Expr contributes(Choice choice, boolean zeroIsNothing) {
        Expr rest = choice.otherwise() == null ? Rewrite.FALSE : contributes(choice.otherwise(), zeroIsNothing);
        for (int index = choice.tests().size() - 1; index >= 0; index--) {
            Expr test = choice.tests().get(index);
            Expr result = contributes(choice.results().get(index), zeroIsNothing);
            rest = result.equals(Rewrite.TRUE) && rest.equals(Rewrite.TRUE)
                    ? rest
                    : Rewrite.any(List.of(
                            Rewrite.all(List.of(test, result)), Rewrite.all(List.of(Rewrite.notTrue(test), rest))));
        }
        return rest;
    }

    /** An output of an inner SELECT. */
    public record Origin(Block block, Expr value) {}

    /** What a subquery, or a column of one, stands for in each branch. Nothing for any other expression. */
    public static List<Origin> origins(Expr expr) {
        if (expr instanceof Expr.Subquery subquery) {
            return origins(subquery.query(), 0);
        }
        return expr instanceof Expr.Column column
                        && column.source().query() != null
                        && column.source().recursion() == null
                ? origins(column.source().query(), column.index())
                : List.of();
    }

    private static List<Origin> origins(Query query, int column) {
        return query.branches().stream()
                .map(branch -> new Origin(branch, branch.output(column)))
                .toList();
    }

    /** The table columns that give a value, through subqueries, unions and aggregates. A count has none. */
    public static List<Expr.Column> tableColumns(Expr value) {
        Stream<Expr.Column> own =
                value instanceof Expr.Column column && column.source().table() != null
                        ? Stream.of(column)
                        : Stream.empty();
        return Stream.concat(own, parts(value).stream().flatMap(part -> tableColumns(part).stream()))
                .toList();
    }

    /** Whether SQLite takes a SELECT's ungrouped columns from one row: the one with its only MIN or MAX. */
    public static boolean picksARow(Block block) {
        return Walk.aggregates(block.expressions()).stream()
                        .filter(aggregate -> aggregate.is("min", "max") && aggregate.window() == null)
                        .map(SqlWriter::of)
                        .distinct()
                        .count()
                == 1;
    }

    /** Whether a window function gives all rows of a partition the same value. */
    public static boolean isSameInPartition(Expr.Aggregate function) {
        String call = String.join(" ", function.call().pieces())
                .toUpperCase(Locale.ROOT)
                .replaceAll("\\s+", " ");
        boolean fromTheStart = call.contains("UNBOUNDED PRECEDING") || !call.matches(".*\\b(?:ROWS|RANGE|GROUPS)\\b.*");
        boolean toTheEnd = call.contains("UNBOUNDED FOLLOWING")
                || Objects.requireNonNull(function.window()).order().isEmpty();
        return fromTheStart
                && (function.is("first_value")
                        || (toTheEnd && function.is("last_value", "sum", "total", "min", "max", "avg", "count")));
    }
}
