package dev.tieout.internal.control;

import dev.tieout.internal.control.Breakdown.Line;
import dev.tieout.internal.control.FigureTable.Cell;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells a NULL that means "no rows", which is zero, from one that has swallowed the amounts of rows that count. */
final class NullResult {
    private static final Pattern ONE_SIDE = Pattern.compile("(?i)(?:.*[_ ])?(?:debits?|credits?|dr|cr)(?:[_ ].*)?");
    /** Every row has such an amount, whereas a blank discount or refund means that there was none. */
    private static final Pattern MAIN_AMOUNT =
            Pattern.compile("(?i)(?:(?:net|gross|total|line|base|invoice|sales?)[_ ]?)?"
                    + "(?:amount|amt|net|gross|total|value|revenue|sales|balance)(?:[_ ](?:usd|eur|gbp|cents))?");

    private NullResult() {}

    /** The number of a SELECT's rows that count towards its figure. */
    static Expr countedRows(Block block, Catalog catalog) {
        JoinGraph graph = new JoinGraph(block, catalog);
        List<Expr> any = new ArrayList<>();
        for (Expr.Aggregate aggregate : Walk.aggregates(block.outputs())) {
            List<Expr> tests = new ArrayList<>(Values.guards(aggregate));
            for (Expr argument : aggregate.arguments()) {
                if (!aggregate.isSum() || Values.leaves(argument).stream().anyMatch(leaf -> mayBeBlank(leaf, graph))) {
                    tests.add(Sql.isNotNull(argument));
                }
            }
            any.add(Rewrite.all(tests));
        }
        return Sql.count(any.isEmpty() ? Rewrite.TRUE : Rewrite.any(any));
    }

    private static boolean mayBeBlank(Expr leaf, JoinGraph graph) {
        return isOneSide(leaf)
                || (leaf instanceof Expr.Column column
                        && !graph.isRequired(column.source())
                        && (graph.followsHeader(column.source())
                                || graph.facts().contains(column.source())));
    }

    /** A ledger's line is a debit or a credit, and leaves the other column blank. */
    static boolean isOneSide(Expr leaf) {
        return leaf instanceof Expr.Column column
                && ONE_SIDE.matcher(column.name()).matches();
    }

    /** As {@link #swallows(Expr)}, or that a COALESCE hides that none of the rows has its amount. */
    static Expr swallows(Block block, Catalog catalog) {
        List<Expr> tests = new ArrayList<>(List.of(swallows(block.output(0))));
        List<Expr.Aggregate> calls = Walk.aggregates(List.of(block.output(0)));
        if (calls.size() == 1
                && calls.get(0).is("sum")
                && Walk.holds(block.output(0), node -> node.is("coalesce", "ifnull"))
                && calls.get(0).arguments().get(0) instanceof Expr.Column amount
                && MAIN_AMOUNT.matcher(amount.name()).matches()
                && new JoinGraph(block, catalog).isRequired(amount.source())) {
            tests.add(Sql.of("? IS NULL AND ? > 0", calls.get(0), countedRows(block, catalog)));
        }
        return Rewrite.any(tests);
    }

    /** The test that a NULL total was added to one that has a value, even if a COALESCE hides the result. */
    static Expr swallows(Expr output) {
        List<Expr> tests = new ArrayList<>();
        if (output.is("+", "-")
                && output.operands().stream().filter(NullResult::isTotal).count() > 1) {
            tests.add(Rewrite.all(List.of(
                    Sql.isNull(output),
                    Rewrite.any(output.operands().stream()
                            .filter(NullResult::isTotal)
                            .map(total -> Sql.of("? <> 0", total))
                            .toList()))));
        }
        if (output instanceof Expr.Operation) {
            output.operands().forEach(operand -> tests.add(swallows(operand)));
        }
        return Rewrite.any(tests);
    }

    /** Whether a figure that is not NULL may still have lost a total to one. */
    static boolean mayBeHidden(Query query) {
        return Walk.nodes(Rewrite.expand(query.output(0)))
                .anyMatch(node ->
                        (node.is("coalesce", "ifnull") || Choice.of(node).isPresent())
                                && !swallows(node).equals(Rewrite.FALSE));
    }

    /** What is wrong with the figures that are NULL or no number. */
    static List<String> doubts(ControlQuery control, List<Line> lines) {
        List<String> doubts = new ArrayList<>();
        where(lines, Cell::swallowed)
                .ifPresent(place -> doubts.add("The control of " + control.name() + " gives NULL" + place
                        + ", which is not zero: one of its totals has no amounts, and that blanks the whole figure."
                        + " Fill in the missing amounts, or if blank means zero, have its owner put COALESCE(..., 0)"
                        + " around each amount and each total."));
        where(lines, cell -> String.valueOf(cell.shown()).matches("NaN|-?Infinity"))
                .ifPresent(place -> doubts.add("The control of " + control.name() + " gives no number" + place
                        + ". It divides by zero, or an amount is NaN. Have its owner divide by NULLIF(..., 0)."));
        return doubts;
    }

    private static Optional<String> where(List<Line> lines, Predicate<Cell> test) {
        List<String> places = lines.stream()
                .filter(line -> test.test(line.cell()))
                .map(line -> line.labels().stream()
                        .map(label -> label == null ? "(blank)" : DataFacts.text(label))
                        .collect(Collectors.joining(" ")))
                .toList();
        return places.stream().findFirst().map(first -> first.isEmpty() ? "" : " for " + Evidence.firstOf(places));
    }

    private static boolean isTotal(Expr value) {
        return Walk.holds(
                value,
                node -> (node instanceof Expr.Aggregate call && (call.isSum() || call.is("count")))
                        || Values.origins(node).stream().anyMatch(origin -> isTotal(origin.value())));
    }
}
