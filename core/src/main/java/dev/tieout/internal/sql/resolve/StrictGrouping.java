package dev.tieout.internal.sql.resolve;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the engines with a strict GROUP BY leave unsaid in it. */
final class StrictGrouping {
    private StrictGrouping() {}

    /** What GROUP BY ALL stands for. */
    static List<Expr> all(List<Expr> outputs) {
        return outputs.stream()
                .filter(output ->
                        !Walk.holdsAggregate(output) && !Walk.columns(output).isEmpty())
                .toList();
    }

    /** Names the columns that follow from a grouped key, which the engine cannot know of a table under an overlay. */
    static Block withDependentColumns(Block block) {
        List<Expr> keys = new ArrayList<>(block.groupBy());
        Stream.of(block.outputs(), block.ordering().values(), Walk.conjuncts(block.having()))
                .flatMap(List::stream)
                .flatMap(StrictGrouping::ungrouped)
                .filter(column -> column.source().isScan()
                        && !isKey(column, keys)
                        && column.source().requireTable().keys().stream()
                                .anyMatch(key -> key.stream()
                                        .allMatch(part -> isKey(column.source().column(part), block.groupBy()))))
                .forEachOrdered(keys::add);
        return block.withGroups(List.copyOf(keys), block.having());
    }

    private static Stream<Expr.Column> ungrouped(Expr expr) {
        if (expr instanceof Expr.Aggregate aggregate && aggregate.window() == null) {
            return Stream.empty();
        }
        return expr instanceof Expr.Column column
                ? Stream.of(column)
                : expr.operands().stream().flatMap(StrictGrouping::ungrouped);
    }

    /** After grouping, a name that is both an alias and an ungrouped column can only be the alias. */
    static Block preferringAliases(Block block, NameScope scope) {
        if (scope.aliases().isEmpty() || !block.aggregates()) {
            return block;
        }
        Block.Ordering ordering = block.ordering()
                .withValues(key -> block.outputs().contains(key) ? key : preferringAliases(key, block, scope));
        Expr having = block.having() == null ? null : preferringAliases(block.having(), block, scope);
        return block.withGroups(block.groupBy(), having).withOrdering(ordering);
    }

    private static Expr preferringAliases(Expr expr, Block block, NameScope scope) {
        List<Expr> grouped = block.groupBy().stream()
                .<Expr>flatMap(key -> Walk.columns(key).stream())
                .toList();
        if (expr instanceof Expr.Operation operation) {
            return operation.mapOperands(operand -> preferringAliases(operand, block, scope));
        }
        return expr instanceof Expr.Column column
                        && block.sources().contains(column.source())
                        && !isKey(column, grouped)
                ? scope.alias(column.name())
                        .filter(alias -> Walk.holdsAggregate(alias))
                        .map(Expr::parenthesized)
                        .orElse(expr)
                : expr;
    }

    private static boolean isKey(Expr.Column column, List<Expr> keys) {
        return keys.stream()
                .anyMatch(key -> key instanceof Expr.Column other
                        && other.source().equals(column.source())
                        && other.index() == column.index());
    }
}
