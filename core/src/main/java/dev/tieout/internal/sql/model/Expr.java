package dev.tieout.internal.sql.model;

import dev.tieout.Span;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A resolved expression. Each column knows its source, so no check ever looks a name up. */
public sealed interface Expr {
    Span span();

    /** The expressions directly inside this one. Those of a subquery are not among them. */
    default List<Expr> operands() {
        return List.of();
    }

    /** Whether this is one of the given operators or lower-case function names. */
    default boolean is(String... operators) {
        return false;
    }

    /** Whether this is the constant NULL. */
    default boolean isNull() {
        return false;
    }

    /** Whether this is that constant. */
    default boolean isNumber(long number) {
        return number().filter(own -> own.compareTo(BigDecimal.valueOf(number)) == 0)
                .isPresent();
    }

    /** Its value, if it is a constant number. */
    default Optional<BigDecimal> number() {
        return this instanceof Literal literal && literal.value() instanceof BigDecimal number
                ? Optional.of(number)
                : Optional.empty();
    }

    default Expr operand(int index) {
        return operands().get(index);
    }

    /** The same value, safe to write where a column stood. */
    default Expr parenthesized() {
        return this;
    }

    /** A column of a source, by its index. */
    record Column(Source source, int index, Span span) implements Expr {
        public String name() {
            return source.columns().get(index);
        }

        /** The expression behind a column of a subquery, CTE or view that is one plain SELECT. */
        public Optional<Expr> definition() {
            return source.query() instanceof Block block ? Optional.of(block.output(index)) : Optional.empty();
        }
    }

    /**
     * A constant or a parameter.
     *
     * @param value a string or a number, where it is a plain one
     */
    record Literal(String sql, @Nullable Object value, Span span) implements Expr {
        @Override
        public boolean isNull() {
            return sql.equals("NULL");
        }
    }

    /**
     * An operator or a scalar function.
     *
     * @param operator upper case for an operator, lower case for a function
     * @param pieces the SQL before, between and after the operands, as it was written
     */
    record Operation(String operator, List<Expr> operands, List<String> pieces, Span span) implements Expr {
        /** Operands with one operator between each two. */
        public static Operation infix(String operator, List<Expr> operands, Span span) {
            List<String> pieces = new ArrayList<>(Collections.nCopies(operands.size() + 1, operator));
            pieces.set(0, "(");
            pieces.set(operands.size(), ")");
            return new Operation(
                    operator, operands.stream().map(Expr::parenthesized).toList(), pieces, span);
        }

        @Override
        public boolean is(String... operators) {
            return Arrays.asList(operators).contains(operator);
        }

        public Operation mapOperands(UnaryOperator<Expr> replace) {
            return withOperands(operands.stream().map(replace).toList());
        }

        public Operation withOperands(List<Expr> others) {
            return new Operation(operator, others, pieces, span);
        }

        @Override
        public Operation parenthesized() {
            List<String> wrapped = new ArrayList<>(pieces);
            wrapped.set(0, "( " + wrapped.get(0));
            wrapped.set(operands.size(), wrapped.get(operands.size()) + " )");
            return new Operation(operator, operands, wrapped, span);
        }
    }

    /**
     * A call over many rows: an aggregate, or with a window, any window function.
     *
     * @param call the whole call as it was written
     * @param arguments empty for {@code COUNT(*)}
     */
    record Aggregate(
            Operation call,
            List<Expr> arguments,
            boolean distinct,
            @Nullable Expr filter,
            @Nullable Window window) implements Expr {
        @Override
        public Span span() {
            return call.span();
        }

        @Override
        public List<Expr> operands() {
            return call.operands();
        }

        @Override
        public boolean is(String... functions) {
            return call.is(functions);
        }

        public boolean isSum() {
            return is("sum", "total");
        }

        /** The same call, with each expression directly inside it replaced. */
        public Aggregate mapParts(UnaryOperator<Expr> replace) {
            UnaryOperator<List<Expr>> each =
                    parts -> parts.stream().map(replace).toList();
            return new Aggregate(
                    call.mapOperands(replace),
                    each.apply(arguments),
                    distinct,
                    filter == null ? null : replace.apply(filter),
                    window == null ? null : new Window(each.apply(window.partition()), each.apply(window.order())));
        }
    }

    /** The rows that a window function sees. */
    record Window(List<Expr> partition, List<Expr> order) {}

    /** A query as a value, or as the operand of {@code IN} or {@code EXISTS}. */
    record Subquery(Query query, Span span) implements Expr {}
}
