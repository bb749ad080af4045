package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The groups of an additive metric must add up to its whole, and the months of a flow to their period. */
final class TotalCheck {
    private static final BigDecimal HALF_A_CENT = new BigDecimal("0.005");
    private static final int DIGITS_OF_A_FLOAT_SUM = 10;

    private TotalCheck() {}

    /** The binding that a breakdown's rows must add up to, if they must. A balance adds up only within a period. */
    static Optional<Binding> totalOf(Slices slices, ControlQuery control) {
        Binding binding = slices.binding();
        List<String> kept = binding.by().stream()
                .filter(name -> control.isBalance() && slices.bucket(name).isPresent())
                .toList();
        return control.isAdditive() && kept.size() < binding.by().size()
                ? Optional.of(binding.withBy(kept).withRanking(null))
                : Optional.empty();
    }

    /** @param parts each row's figure, where the control rounds none of them as a whole */
    static Optional<String> mismatch(
            ControlQuery control, Slices slices, @Nullable Period period, List<BigDecimal> parts, BigDecimal whole) {
        BigDecimal sum = parts.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal size = parts.stream().map(BigDecimal::abs).reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal slack = size.movePointLeft(DIGITS_OF_A_FLOAT_SUM)
                .max(HALF_A_CENT)
                .add(innerRounding(control).multiply(BigDecimal.valueOf(parts.size() + 1)));
        if (sum.subtract(whole).abs().compareTo(slack) <= 0) {
            return Optional.empty();
        }
        String remedy = slices.dimensions().isEmpty()
                ? "Its control counts some rows in two periods, or in none. Mend its dates, or if it is a balance, give it kind: balance."
                : "Some rows fall in two groups, or in none. Have its owner check the joins to "
                        + String.join(" and ", slices.dimensions()) + ".";
        return Optional.of("The rows by "
                + String.join(" and ", slices.binding().by()) + " add up to " + plain(sum)
                + ", but " + control.name() + (period == null ? "" : " for " + period.inWords()) + " is " + plain(whole)
                + ". " + remedy);
    }

    /** What rounding the totals inside a figure may take from it, or add. */
    private static BigDecimal innerRounding(ControlQuery control) {
        return Walk.blocks(Unrounded.of(control.query())).stream()
                .flatMap(block -> Walk.nodes(block.outputs()).stream())
                .filter(node -> node.is("round", "cast", "::") && Walk.holdsAggregate(node))
                .map(node -> node.is("round")
                        ? BigDecimal.ONE.movePointLeft(
                                node.operands().size() > 1
                                                && node.operand(1) instanceof Expr.Literal places
                                                && places.value() instanceof BigDecimal number
                                        ? number.intValue()
                                        : 0)
                        : HALF_A_CENT)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static String plain(BigDecimal number) {
        return number.round(new MathContext(14)).stripTrailingZeros().toPlainString();
    }
}
