package dev.tieout.internal.control;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Walk;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes a figure apart into the sums and counts that it adds up, each with its factor. */
final class Summands {
    /** An aggregate over the rows of one SELECT. */
    record Summand(Block rows, Expr.Aggregate aggregate, BigDecimal factor) {}

    private final List<Summand> found = new ArrayList<>();

    private Summands() {}

    /** Empty for a figure that is no such sum, as a ratio, a maximum or a sum plus a constant is not. */
    static Optional<List<Summand>> of(Block block) {
        Summands summands = new Summands();
        return block.outputs().size() == 1 && summands.addOutput(block, 0, BigDecimal.ONE) && !summands.found.isEmpty()
                ? Optional.of(summands.found)
                : Optional.empty();
    }

    private boolean addOutput(Block block, int index, BigDecimal factor) {
        boolean oneRow =
                block.groupBy().isEmpty() && block.having() == null && (block.aggregates() || block.where() == null);
        return oneRow && add(block, block.output(index), factor);
    }

    private boolean add(Block block, Expr value, BigDecimal factor) {
        if (value instanceof Expr.Aggregate aggregate) {
            boolean adds = aggregate.window() == null
                    && (aggregate.is("count") || (aggregate.isSum() && !aggregate.distinct()));
            return adds && found.add(new Summand(block, aggregate, factor));
        } else if (value instanceof Expr.Subquery inner) {
            return inner.query() instanceof Block own && Walk.standsAlone(own) && addOutput(own, 0, factor);
        } else if (value instanceof Expr.Column column) {
            return !block.aggregates()
                    && column.source().query() instanceof Block own
                    && addOutput(own, column.index(), factor);
        }
        return value.isNumber(0) || addOperation(block, value, factor);
    }

    private boolean addOperation(Block block, Expr value, BigDecimal factor) {
        List<Expr> operands = value.operands();
        if (value instanceof Expr.Operation sign && sign.is("SIGN")) {
            return add(block, operands.get(0), sign.pieces().get(0).contains("-") ? factor.negate() : factor);
        } else if (value.is("+", "-")) {
            for (int index = 0; index < operands.size(); index++) {
                boolean subtracted = value.is("-") && index > 0;
                if (!add(block, operands.get(index), subtracted ? factor.negate() : factor)) {
                    return false;
                }
            }
            return true;
        } else if (value.is("*", "/") && operands.size() == 2) {
            Optional<BigDecimal> right = operands.get(1).number();
            if (value.is("/")) {
                return right.filter(divisor -> divisor.signum() != 0)
                        .filter(divisor -> add(block, operands.get(0), factor.divide(divisor, MathContext.DECIMAL128)))
                        .isPresent();
            }
            return right.or(() -> operands.get(0).number())
                    .filter(times -> add(block, operands.get(right.isPresent() ? 0 : 1), factor.multiply(times)))
                    .isPresent();
        }
        boolean passesOn = value.is("round", "cast")
                || (value.is("coalesce", "ifnull")
                        && operands.size() == 2
                        && operands.get(1).isNumber(0));
        return passesOn && add(block, operands.get(0), factor);
    }
}
