package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.internal.control.SlicedQuery.Filter;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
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
        if (addUp(control, parts, whole)) {
            return Optional.empty();
        }
        BigDecimal sum = parts.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        String remedy = slices.dimensions().isEmpty()
                ? "Its control counts some rows in two periods, or in none. Mend its dates, or if it is a balance, give it kind: balance."
                : "Some rows fall in two groups, or in none. Have its owner check the joins to "
                        + String.join(" and ", slices.dimensions()) + ".";
        return Optional.of("The rows by "
                + String.join(" and ", slices.binding().by()) + " add up to " + plain(sum)
                + ", but " + control.name() + (period == null ? "" : " for " + period.inWords()) + " is " + plain(whole)
                + ". " + remedy);
    }

    /** Finds a control whose slices are no parts of its whole, also where only one of them is asked for. */
    static List<String> ofSlices(ControlQuery control, Slices slices, DataFacts data) {
        boolean isCut = !slices.slicers().isEmpty()
                || (!control.isBalance() && !slices.binding().by().isEmpty());
        if (isCut && control.addsAConstant() && !control.isRatio()) {
            return List.of("The control of " + control.name()
                    + " adds a fixed amount, and each part would be given all of it. Ask for the whole, or have its"
                    + " owner keep that amount as a row.");
        }
        if (!control.isAdditive() || !picksAmongRows(control, data)) {
            return List.of();
        }
        List<String> doubts = new ArrayList<>();
        for (Map<String, List<String>> named :
                List.of(slices.binding().where(), slices.binding().excluding())) {
            named.forEach((name, values) -> {
                Slicer slicer = slices.slicer(name);
                List<Object> stored = slicer.stored(values);
                List<BigDecimal> parts = Stream.of(slicer.keeping(stored), slicer.without(stored))
                        .map(filter -> sum(control, List.of(filter), slices, data))
                        .toList();
                if (!addUp(control, parts, sum(control, List.of(), slices, data))) {
                    doubts.add("The control of " + control.name() + " ranks or picks among its rows, and picks others"
                            + " when it is kept to a " + name + ", so the parts do not add up to the whole. Have its"
                            + " owner take " + name + " out of its dimensions.");
                }
            });
        }
        return doubts;
    }

    /** Whether one row's counting can depend on the others, as a customer's first order does. */
    private static boolean picksAmongRows(ControlQuery control, DataFacts data) {
        return SlicedQuery.measuring(control.query(), data.catalog()).stream()
                .anyMatch(block -> block.having() != null || block.isLimited() || block.hasWindow());
    }

    private static BigDecimal sum(ControlQuery control, List<Filter> filters, Slices slices, DataFacts data) {
        return new FigureTable(control, filters, List.of(), slices.periods(), data)
                .cells().values().stream()
                        .map(cell -> cell.exact() instanceof BigDecimal amount ? amount : BigDecimal.ZERO)
                        .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static boolean addUp(ControlQuery control, List<BigDecimal> parts, BigDecimal whole) {
        BigDecimal sum = parts.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal size = parts.stream().map(BigDecimal::abs).reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal slack = size.movePointLeft(DIGITS_OF_A_FLOAT_SUM)
                .max(HALF_A_CENT)
                .add(innerRounding(control).multiply(BigDecimal.valueOf(parts.size() + 1)));
        return sum.subtract(whole).abs().compareTo(slack) <= 0;
    }

    /** What rounding the totals inside a figure may take from it, or add. */
    private static BigDecimal innerRounding(ControlQuery control) {
        return Walk.blocks(Unrounded.of(control.query())).stream()
                .flatMap(block -> Walk.nodes(block.outputs()).stream())
                .filter(node -> node.is("round", "cast", "::") && Walk.holdsAggregate(node))
                .map(node -> node.is("round")
                        ? BigDecimal.ONE.movePointLeft(
                                node.operands().size() > 1
                                        ? node.operand(1)
                                                .number()
                                                .map(BigDecimal::intValue)
                                                .orElse(0)
                                        : 0)
                        : HALF_A_CENT)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static String plain(BigDecimal number) {
        return number.round(new MathContext(14)).stripTrailingZeros().toPlainString();
    }
}
