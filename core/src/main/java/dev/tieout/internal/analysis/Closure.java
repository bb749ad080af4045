package dev.tieout.internal.analysis;

import dev.tieout.internal.query.Block;
import dev.tieout.internal.query.Compound;
import dev.tieout.internal.query.Expr;
import dev.tieout.internal.query.Expr.Column;
import dev.tieout.internal.query.Source;
import dev.tieout.internal.query.SqlWriter;
import dev.tieout.internal.query.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fixes one thing, such as a row of the measured table, and works out all that is then fixed in a SELECT's joined row.
 * A source that stays open can repeat that thing. Declared keys are tried first, and then the data.
 */
public final class Closure {
    private final Dependencies dependencies;
    private final DataFacts data;
    private final Block block;
    private final Map<String, Expr> values = new LinkedHashMap<>();
    private final Set<Source> rows = new HashSet<>();
    private final List<Dependencies.Rule> unused;

    /** @param followed the sources that are known to give real rows */
    public Closure(Block block, Set<Source> followed, List<Expr> guards, DataFacts data) {
        this.dependencies = new Dependencies(block, followed, guards);
        this.unused = new ArrayList<>(dependencies.rules());
        this.data = data;
        this.block = block;
        // For a correlated subquery, the outer row is one row.
        Walk.outerColumns(block).forEach(column -> rows.add(column.source()));
    }

    public Closure fix(List<Expr> fixedValues, List<Source> fixedRows) {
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
    public Source culprit(Source open) {
        if (open.query() instanceof Block inner && !inner.aggregates() && !inner.distinct()) {
            return inner.sources().stream()
                    .filter(source -> !rows.contains(source))
                    .findFirst()
                    .map(this::culprit)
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
        List<Dependencies.Rule> ready = unused.stream()
                .filter(rule ->
                        rows.containsAll(rule.rows()) && rule.values().stream().allMatch(this::knows))
                .toList();
        ready.forEach(rule -> fix(rule.thenValues(), rule.thenRows()));
        Set<Dependencies.Rule> applied = Collections.newSetFromMap(new IdentityHashMap<>());
        applied.addAll(ready);
        return unused.removeIf(applied::contains);
    }

    private boolean askData(Source source) {
        boolean askable = source.isScan()
                || (source.call() != null && Walk.columns(source.call()).isEmpty())
                || (source.query() != null
                        && (source.query() instanceof Compound || source.recursion() != null)
                        && Walk.outerColumns(source.query()).isEmpty());
        if (rows.contains(source) || !askable) {
            return false;
        }
        List<Expr> known =
                values.values().stream().filter(value -> isOf(source, value)).toList();
        List<Expr> filters = conditions().stream()
                .filter(condition -> isOf(source, condition))
                .toList();
        if (data.isUnique(source, known, filters)) {
            return rows.add(source);
        }
        return source.isScan() && learnColumns(source, known);
    }

    /** An entity may fix columns that the registry does not mention, as an order fixes its customer. */
    private boolean learnColumns(Source source, List<Expr> known) {
        Table table = source.requireTable();
        List<Integer> entities = known.stream()
                .flatMap(value -> value instanceof Column column ? Stream.of(column.index()) : Stream.empty())
                .filter(column -> table.entityOf(column).isPresent())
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
                && Walk.aggregates(expr).findAny().isEmpty()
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
    private static String key(Expr expr) {
        if (expr instanceof Column column) {
            return column.source().id() + "." + column.index();
        }
        if (expr instanceof Expr.Operation operation) {
            String words = String.join("", operation.pieces()).replaceAll("[() ]", "");
            return operation.operands().stream().map(Closure::key).collect(Collectors.joining(",", words + "(", ")"));
        }
        return SqlWriter.of(expr);
    }
}
