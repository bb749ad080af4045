package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Functional dependencies: given one thing, such as a row of the measured table, which other values and rows of a join
 * are then determined ("fixed").
 * A source that is not ("open") can repeat that thing. Declared keys are tried first, and then the data.
 */
public final class DependencyClosure {
    private final Dependencies dependencies;
    private final DataFacts data;
    private final Block block;
    private final Map<Object, Expr> values = new LinkedHashMap<>();
    private final Set<Source> rows = new HashSet<>();
    private List<Dependencies.Rule> unused;

    /** @param followed the sources that are known to give real rows */
    public DependencyClosure(Block block, Set<Source> followed, List<Expr> guards, DataFacts data) {
        this.dependencies = new Dependencies(block, followed, guards);
        this.unused = dependencies.rules();
        this.data = data;
        this.block = block;
        // For a correlated subquery, the outer row is one row.
        Walk.outerColumns(block).forEach(column -> rows.add(column.source()));
    }

    public DependencyClosure fix(List<Expr> fixedValues, List<Source> fixedRows) {
        fixedValues.forEach(value -> values.put(key(value), value));
        rows.addAll(fixedRows);
        return this;
    }

    /** The SELECT's sources that may still give several rows. */
    public List<Source> open() {
        settle(() -> rows.containsAll(block.sources()));
        return block.sources().stream().filter(source -> !rows.contains(source)).toList();
    }

    public boolean fixes(List<Expr> wantedValues, List<Source> wantedRows) {
        BooleanSupplier done = () -> wantedValues.stream().allMatch(this::knows) && rows.containsAll(wantedRows);
        settle(done);
        return done.getAsBoolean();
    }

    public List<Expr> conditions() {
        return dependencies.conditions();
    }

    /** The innermost open source within an open one, which is the join to name. */
    public Source repeating(Source open) {
        if (open.query() instanceof Block inner && !inner.aggregates() && !inner.distinct()) {
            return inner.sources().stream()
                    .filter(source -> !rows.contains(source))
                    .findFirst()
                    .map(this::repeating)
                    .orElse(open);
        }
        return open;
    }

    private void settle(BooleanSupplier done) {
        boolean learned = true;
        while (learned) {
            learned = applyRules()
                    || (!done.getAsBoolean() && dependencies.sources().stream().anyMatch(this::askData));
        }
    }

    private boolean applyRules() {
        List<Dependencies.Rule> ready = new ArrayList<>();
        List<Dependencies.Rule> waiting = new ArrayList<>();
        for (Dependencies.Rule rule : unused) {
            (rows.containsAll(rule.rows()) && rule.values().stream().allMatch(this::knows) ? ready : waiting).add(rule);
        }
        ready.forEach(rule -> fix(rule.thenValues(), rule.thenRows()));
        unused = waiting;
        return !ready.isEmpty();
    }

    private boolean askData(Source source) {
        boolean askable = source.isScan()
                || (source.call() != null && Walk.columns(source.call()).isEmpty())
                || (source.query() != null
                        && (source.query() instanceof Compound || source.recursion() != null)
                        && Walk.outerColumns(source.query()).isEmpty());
        Optional<RangeJoin> range = rows.contains(source)
                        || !(askable || (source.query() instanceof Block inner && Walk.standsAlone(inner)))
                ? Optional.empty()
                : RangeJoin.of(source, conditions()).filter(join -> knows(join.point()));
        if (rows.contains(source) || (!askable && range.isEmpty())) {
            return false;
        }

        List<Expr> known = List.copyOf(values.values()).stream()
                .filter(value -> isOf(source, value) && !isAskedToBeNull(value))
                .toList();
        List<Expr> filters = conditions().stream()
                .filter(condition -> isOf(source, condition))
                .toList();
        if (data.isUnique(source, known, filters)
                || range.filter(join -> join.matchesOneRow(known, filters, data))
                        .isPresent()) {

            return rows.add(source);
        }
        return source.isScan() && learnColumns(source, known);
    }

    /** The data is asked only about rows whose keys are not NULL, which would be none. */
    private boolean isAskedToBeNull(Expr value) {
        return conditions().stream()
                .anyMatch(test -> test.is("IS", "IS NOT DISTINCT FROM")
                        && test.operands().size() == 2
                        && test.operand(1).isNull()
                        && key(test.operand(0)).equals(key(value)));
    }

    /** An entity may fix columns that the registry does not mention, as an order fixes its customer. So may the
     * account whose levels a table holds. */
    private boolean learnColumns(Source source, List<Expr> known) {
        Table table = source.requireTable();
        List<Integer> entities = known.stream()
                .flatMap(value -> value instanceof Column column ? Stream.of(column.index()) : Stream.empty())
                .filter(column -> table.entityOf(column).isPresent()
                        || (!table.rules().levels().isEmpty() && column != table.timeColumn()))
                .toList();
        List<Expr> learned = entities.isEmpty()
                ? List.of()
                : unused.stream()
                        .flatMap(rule -> rule.values().stream())
                        .flatMap(value -> Walk.columns(value).stream())
                        .filter(column ->
                                column.source().equals(source) && !knows(column) && !table.isKey(column.index()))
                        .map(Column::index)
                        .distinct()
                        .filter(column -> data.determines(table, entities, column))
                        .<Expr>map(source::column)
                        .toList();
        fix(learned, List.of());
        return !learned.isEmpty();
    }

    private static boolean isOf(Source source, Expr expr) {
        List<Column> columns = Walk.columns(expr);
        return !columns.isEmpty()
                && columns.stream().allMatch(column -> column.source().equals(source))
                && !Walk.holdsAggregate(expr)
                && !(expr instanceof Expr.Subquery);
    }

    private boolean knows(Expr expr) {
        if (expr instanceof Expr.Literal || values.containsKey(key(expr))) {
            return true;
        } else if (expr instanceof Column column) {
            return rows.contains(column.source());
        } else if (expr instanceof Expr.Subquery subquery) {
            return Walk.outerColumns(subquery.query()).stream().allMatch(this::knows);
        }
        return expr instanceof Expr.Operation
                && !expr.is("random")
                && expr.operands().stream().allMatch(this::knows);
    }

    /** The same for the same value, wherever it was written and however it was parenthesised. */
    private static Object key(Expr expr) {
        if (expr instanceof Column column) {
            return (long) column.source().id() << Integer.SIZE | column.index();
        }
        if (expr instanceof Expr.Operation operation) {
            String words = String.join("", operation.pieces())
                    .replace("(", "")
                    .replace(")", "")
                    .replace(" ", "");
            return List.of(
                    words,
                    operation.operands().stream().map(DependencyClosure::key).toList());
        }
        return SqlWriter.of(expr);
    }
}
