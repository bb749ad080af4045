package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Walk;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** What a query and its controls do with each stored column. */
final class ColumnUses {
    private static final String[] TESTS = {
        "=",
        "<>",
        "<",
        "<=",
        ">",
        ">=",
        "BETWEEN",
        "NOT BETWEEN",
        "IN",
        "NOT IN",
        "LIKE",
        "NOT LIKE",
        "ILIKE",
        "NOT ILIKE",
        "IS",
        "IS NOT",
        "IS DISTINCT FROM",
        "IS NOT DISTINCT FROM"
    };

    /** Every column that is named. */
    final Set<TableColumn> read = new LinkedHashSet<>();
    /** Those that are summed or averaged. */
    final Set<TableColumn> measured = new HashSet<>();
    /** Those that are tested for NULL, or given a value in its place. */
    final Set<TableColumn> expectNull = new HashSet<>();
    /** Those that do more than join a row to the one that it references. */
    final Set<TableColumn> used = new LinkedHashSet<>();

    private final Map<TableColumn, Set<Object>> constants = new HashMap<>();

    ColumnUses(List<Query> queries) {
        for (Query query : queries) {
            for (Block block : Walk.blocks(query)) {
                // A view's columns count only where the query names them.
                boolean passesOn = !query.branches().contains(block) && isPassedOn(block, query);
                List<Expr> clauses = block.expressions();
                clauses.subList(passesOn ? block.outputs().size() : 0, clauses.size())
                        .forEach(clause -> note(Rewrite.expand(clause), true));
                Walk.aggregates(block.outputs()).forEach(call -> note(call, true));
            }
        }
    }

    private static boolean isPassedOn(Block block, Query query) {
        return !block.distinct() && Walk.sources(query).anyMatch(source -> block.equals(source.query()));
    }

    private void note(Expr expr, boolean counts) {
        if (expr instanceof Expr.Column) {
            TableColumn.of(expr).ifPresent(column -> {
                read.add(column);
                if (counts) {
                    used.add(column);
                }
            });
            return;
        }
        if (expr instanceof Expr.Aggregate call && call.is("sum", "total", "avg")) {
            call.arguments().forEach(argument -> measured.addAll(amounts(Rewrite.expand(argument))));
        } else if (expr.is(TESTS)) {
            noteConstants(expr.operands());
        } else if (expr.is("coalesce", "ifnull") && !expr.operands().isEmpty()) {
            TableColumn.of(expr.operand(0)).ifPresent(expectNull::add);
        }
        Choice.of(expr)
                .filter(any -> expr.is("CASE OF"))
                .ifPresent(choice -> choice.tests().forEach(test -> note(test, true)));
        boolean followsReference = expr.is("=")
                && expr.operands().stream()
                        .allMatch(side -> TableColumn.of(side).isPresent())
                && expr.operands().stream()
                        .flatMap(side -> TableColumn.of(side).stream())
                        .anyMatch(side -> side.table().isKey(side.index()));
        for (Expr operand : expr.operands()) {
            note(expr instanceof Expr.Aggregate ? Rewrite.expand(operand) : operand, !followsReference);
        }
    }

    /** The columns that give a value, and not those that only choose it. */
    private static List<TableColumn> amounts(Expr value) {
        List<Expr> parts = Choice.of(value).map(Choice::values).orElse(value.is(TESTS) ? List.of() : value.operands());
        return Stream.concat(TableColumn.of(value).stream(), parts.stream().flatMap(part -> amounts(part).stream()))
                .toList();
    }

    private void noteConstants(List<Expr> operands) {
        List<TableColumn> columns = operands.stream()
                .filter(operand -> !Walk.holdsAggregate(operand))
                .flatMap(operand -> TableColumn.within(operand).stream())
                .toList();
        for (Expr operand : operands) {
            if (columns.size() == 1 && operand instanceof Expr.Literal literal) {
                if (literal.isNull()) {
                    expectNull.add(columns.get(0));
                } else {
                    // A typed literal such as a date has no plain value.
                    constants
                            .computeIfAbsent(columns.get(0), any -> new LinkedHashSet<>())
                            .add(Objects.requireNonNullElse(literal.value(), literal.sql()));
                }
            }
        }
    }

    /** The values that a column is compared with. */
    Set<Object> constants(TableColumn column) {
        return constants.getOrDefault(column, Set.of());
    }
}
