package dev.tieout.internal.control;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A SELECT's one use of its period, where that is {@code time >= :start AND time < :end}. Periods that follow each
 * other then share out the rows between them, so that one pass can serve them all.
 *
 * @param beforeEnd the test against :end
 */
record PeriodFilter(Expr beforeEnd) {
    private static final String[] KEEPS_ORDER = {"date", "datetime", "cast", "::", "julianday", "unixepoch"};

    static Optional<PeriodFilter> of(Block block) {
        List<Expr> tests = required(block).stream().filter(PeriodFilter::isIn).toList();
        if (tests.size() != 2 || parameters(block).count() != 2) {
            return Optional.empty();
        }
        Optional<Expr> lower = bound(tests, ">=", "<=", PeriodFilter::isStart);
        Optional<Expr> upper = bound(tests, "<", ">", PeriodFilter::isEnd);
        if (lower.isEmpty() || upper.isEmpty()) {
            return Optional.empty();
        }
        Substitution alike = Substitution.ofPeriod(Sql.NULL, Sql.NULL);
        return Sql.same(alike.in(lower.get()), alike.in(upper.get()))
                ? Optional.of(new PeriodFilter(
                        Sql.of("? < ?", upper.get().operand(0), upper.get().operand(1))))
                : Optional.empty();
    }

    /** A test that every row lies before :end, whatever else the period is used for. */
    static Optional<PeriodFilter> upToTheEnd(Block block) {
        return bound(required(block), "<", ">", PeriodFilter::isEnd)
                .map(sides -> new PeriodFilter(Sql.of("? < ?", sides.operand(0), sides.operand(1))));
    }

    /** Whether a longer period takes in all the rows of a shorter one, and treats them alike. */
    static boolean onlyBounds(Query query) {
        return Walk.blocks(query).stream().allMatch(block -> {
            List<Expr> tests = required(block);
            long bounds = Stream.of(
                            bound(tests, ">=", "<=", PeriodFilter::isStart),
                            bound(tests, "<", ">", PeriodFilter::isEnd))
                    .filter(Optional::isPresent)
                    .count();
            long uses = Walk.nodes(block.expressions()).stream()
                    .filter(node -> isStart(node) || isEnd(node))
                    .count();
            return uses == bounds && (uses == 0 || !picksRows(query, block));
        });
    }

    private static boolean picksRows(Query query, Block inner) {
        return Walk.blocks(query).stream()
                .flatMap(block -> block.predicates().stream())
                .flatMap(Walk::subqueries)
                .anyMatch(subquery -> Walk.blocks(subquery.query()).contains(inner));
    }

    /** The two sides of a comparison with a parameter, the time first. */
    private static Optional<Expr> bound(List<Expr> tests, String operator, String mirrored, Predicate<Expr> parameter) {
        return tests.stream()
                .filter(test -> test.is(operator, mirrored))
                .map(test -> Sql.of(
                        "?, ?", test.operand(test.is(operator) ? 0 : 1), test.operand(test.is(operator) ? 1 : 0)))
                .filter(pair -> !isIn(pair.operand(0)) && risesWith(pair.operand(1), parameter))
                .findFirst();
    }

    private static boolean risesWith(Expr value, Predicate<Expr> parameter) {
        return parameter.test(value)
                || (value.is(KEEPS_ORDER) && Walk.columns(value).isEmpty() && risesWith(value.operand(0), parameter));
    }

    /** The tests that every row of a SELECT passes: its WHERE, and the ON of its inner joins. */
    static List<Expr> required(Block block) {
        return Stream.concat(
                        block.joins().stream()
                                .filter(join ->
                                        join.kind() == Block.Kind.INNER && FlatSelect.hasOnlyInnerAndLeftJoins(block))
                                .flatMap(join -> Walk.conjuncts(join.on()).stream()),
                        Walk.conjuncts(block.where()).stream())
                .toList();
    }

    /** The time, where it is a column as it is stored. */
    Optional<Expr.Column> column() {
        return beforeEnd.operand(0) instanceof Expr.Column column ? Optional.of(column) : Optional.empty();
    }

    /** The place, from one index up to another, of the period that a row lies in. It halves the list at each step. */
    Expr placeAmong(List<Period> periods, int from, int to, Arguments arguments) {
        if (to - from == 1) {
            return Sql.number(from);
        }
        int middle = (from + to) / 2;
        return Sql.of(
                "CASE WHEN ? THEN ? ELSE ? END",
                arguments.during(periods.get(middle - 1)).in(beforeEnd),
                placeAmong(periods, from, middle, arguments),
                placeAmong(periods, middle, to, arguments));
    }

    static boolean isStart(Expr expr) {
        return expr instanceof Expr.Literal literal && literal.sql().equals(":start");
    }

    static boolean isEnd(Expr expr) {
        return expr instanceof Expr.Literal literal && literal.sql().equals(":end");
    }

    /** Whether :start or :end is in an expression, at any depth. */
    static boolean isIn(Expr expr) {
        return Walk.holds(
                expr,
                node -> isStart(node)
                        || isEnd(node)
                        || (node instanceof Expr.Subquery inner
                                && parameters(inner.query()).findAny().isPresent()));
    }

    /** Each use of :start and :end. */
    static Stream<Expr> parameters(Query query) {
        return Walk.blocks(query).stream()
                .flatMap(block -> Walk.nodes(block.expressions()).stream())
                .filter(node -> isStart(node) || isEnd(node));
    }
}
