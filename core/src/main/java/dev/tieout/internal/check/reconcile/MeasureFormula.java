package dev.tieout.internal.check.reconcile;

import dev.tieout.internal.sql.facts.KeyDomains;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Evaluates a measure on two made-up rows, with its filters and groupings left out. Two spellings of one formula, such
 * as {@code SUM(x) * 0.11} and {@code SUM(x * 11 / 100.0)}, then give one number. NaN means that it cannot be told.
 *
 * @param counted the things that the control counts; a count of anything else only scales the measure
 */
record MeasureFormula(long seed, Catalog catalog, Set<String> counted) {
    /** A value for each of the two rows, or the same total twice. */
    private record Pair(double first, double second, boolean total) {
        static Pair of(double value, boolean total) {
            return new Pair(value, value, total);
        }

        double sum() {
            return total ? first : first + second;
        }
    }

    /** What a control counts: the names of each distinct key's thing, and "*" for rows. */
    static Set<String> countedBy(Expr measure, Catalog catalog) {
        return Walk.aggregates(Rewrite.expand(measure))
                .filter(aggregate -> aggregate.is("count", "avg"))
                .flatMap(count -> count.distinct() ? thing(count.arguments().get(0), catalog).stream() : Stream.of("*"))
                .collect(Collectors.toSet());
    }

    private static Set<String> thing(Expr key, Catalog catalog) {
        if (!(Rewrite.expand(key) instanceof Column column && column.source().isScan())) {
            return Values.leaves(key).stream()
                    .filter(leaf -> !leaf.equals(key))
                    .findFirst()
                    .map(leaf -> thing(leaf, catalog))
                    .orElse(Set.of());
        }
        Set<String> names = new TreeSet<>(KeyDomains.of(column.source().requireTable(), column.index(), catalog));
        names.add(column.source().label() + "." + column.name());
        if (column.source().requireTable().isKey(column.index())) {
            names.add("*");
        }
        return names;
    }

    double valueOf(Expr measure) {
        return pair(measure).sum();
    }

    private Pair pair(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return Pair.of(literal.value() instanceof BigDecimal number ? number.doubleValue() : Double.NaN, true);
        } else if (expr instanceof Column column) {
            return column(column);
        } else if (expr instanceof Expr.Subquery subquery) {
            return agreed(Values.parts(subquery));
        } else if (expr instanceof Aggregate aggregate) {
            return aggregate(aggregate);
        } else if (Values.isTest(expr)) {
            return Pair.of(1, true);
        } else if (Values.keepsValue(expr)) {
            return pair(expr.operand(0));
        } else if (expr.is("+", "-", "*", "/")) {
            return expr.operands().stream()
                    .map(this::pair)
                    .reduce((left, right) -> apply((Expr.Operation) expr, left, right))
                    .orElseThrow();
        }
        return Choice.of(expr).map(choice -> agreed(choice.values())).orElse(Pair.of(Double.NaN, true));
    }

    /** The one value that alternatives have, apart from those that stand for nothing. */
    private Pair agreed(List<Expr> alternatives) {
        List<Pair> pairs = alternatives.stream()
                .filter(value -> !(value.isNull() || value.isNumber(0)))
                .map(this::pair)
                .distinct()
                .toList();
        return pairs.size() == 1 ? pairs.get(0) : Pair.of(Double.NaN, true);
    }

    private Pair column(Column column) {
        Source source = column.source();
        if (source.query() != null && source.recursion() == null) {
            return agreed(Values.parts(column));
        }
        String name = source.label() + "." + column.name();
        return new Pair(drawn(name + 1), drawn(name + 2), false);
    }

    private Pair aggregate(Aggregate aggregate) {
        if (aggregate.is("count") || Values.countsRows(aggregate)) {
            boolean same = !aggregate.distinct()
                    || !Collections.disjoint(
                            counted, thing(aggregate.arguments().get(0), catalog));
            return Pair.of(count(same), true);
        }
        if (aggregate.arguments().isEmpty()
                || !aggregate.is("sum", "total", "avg", "min", "max", "median", "lag", "lead")) {
            return Pair.of(Double.NaN, true);
        }
        double sum = pair(aggregate.arguments().get(0)).sum();
        boolean ofRatios = Walk.holds(Rewrite.expand(aggregate.arguments().get(0)), node -> node.is("count", "avg"));
        return Pair.of(aggregate.is("avg") && !ofRatios ? sum / count(true) : sum, true);
    }

    /** Whether a plain count is at the right grain is the grain check's to say. */
    private double count(boolean ofTheSameThing) {
        return ofTheSameThing && !counted.isEmpty() ? drawn("count") : 1;
    }

    private static Pair apply(Expr.Operation operation, Pair left, Pair right) {
        BinaryOperator<Double> step = switch (operation.operator()) {
            case "+" -> Double::sum;
            case "-" -> (first, second) -> first - second;
            case "*" -> (first, second) -> first * second;
            default -> (first, second) -> first / second;
        };
        return new Pair(
                step.apply(left.first(), right.first()),
                step.apply(left.second(), right.second()),
                left.total() && right.total());
    }

    private double drawn(String name) {
        return new SplittableRandom(seed * 31 + name.hashCode()).nextDouble(2, 9);
    }
}
