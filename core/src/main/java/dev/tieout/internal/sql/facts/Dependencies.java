package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules by which known rows and values fix others, within one SELECT and the subqueries in its FROM. */
final class Dependencies {
    /** Once all of {@code values} and {@code rows} are known, so are {@code thenValues} and {@code thenRows}. */
    record Rule(List<Expr> values, List<Source> rows, List<Expr> thenValues, List<Source> thenRows) {}

    private final Set<Source> followed;
    private final List<Rule> rules = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private final List<Expr> conditions = new ArrayList<>();

    /** @param followed the sources on the way to the row that is fixed, which an outer join cannot have padded */
    Dependencies(Block block, Set<Source> followed, List<Expr> guards) {
        this.followed = followed;
        describe(block, guards);
    }

    List<Rule> rules() {
        return rules;
    }

    /** The sources at every depth. */
    List<Source> sources() {
        return sources;
    }

    /** What is true of a joined row, or of an outer join's row where it has one. */
    List<Expr> conditions() {
        return conditions;
    }

    private void describe(Block block, List<Expr> guards) {
        JoinFacts facts = JoinFacts.of(block, followed, guards);
        conditions.addAll(facts.conjuncts());
        facts.conjuncts().forEach(conjunct -> condition(conjunct, column -> true));
        for (Block.Join join : facts.optional()) {
            Predicate<Column> padded = column -> !facts.real().contains(column.source())
                    && (join.kind() != Block.Kind.LEFT || column.source().equals(join.source()));
            for (Expr conjunct : Walk.conjuncts(join.on())) {
                condition(conjunct, padded);
                if (Walk.columns(conjunct).stream().anyMatch(padded)) {
                    conditions.add(conjunct);
                }
            }
        }
        block.sources().forEach(this::source);
    }

    private void condition(Expr condition, Predicate<Column> mayFix) {
        if (condition.is("IN") && condition.operand(1) instanceof Expr.Subquery subquery) {
            if (subquery.query() instanceof Block inner) {
                picksFromGroups(condition.operand(0), inner, 0);
            }
        } else if (condition.is("=", "IS", "IS NOT DISTINCT FROM", "IN")
                && condition.operands().size() == 2) {
            equal(condition.operand(0), condition.operand(1), mayFix);
            equal(condition.operand(1), condition.operand(0), mayFix);
        } else if (isFirstRank(condition) && Walk.columns(condition).stream().allMatch(mayFix)) {
            gives(List.of(), List.of(condition.operand(0)));
        }
    }

    private void equal(Expr known, Expr fixed, Predicate<Column> mayFix) {
        if (known.is("ROW")
                && fixed.is("ROW")
                && known.operands().size() == fixed.operands().size()) {
            IntStream.range(0, known.operands().size())
                    .forEach(index -> equal(known.operand(index), fixed.operand(index), mayFix));
        } else if (Walk.columns(fixed).stream().allMatch(mayFix)) {
            gives(List.of(known), List.of(fixed));
            if (known instanceof Column column && column.source().query() instanceof Block inner) {
                picksFromGroups(fixed, inner, column.index());
            }
        }
    }

    private static boolean isFirstRank(Expr condition) {
        return condition.is("<=", "<")
                && condition.operand(1).isNumber(condition.is("<") ? 2 : 1)
                && Rewrite.expand(condition.operand(0)).is("row_number", "rank", "dense_rank");
    }

    /** A row whose key is the MIN or MAX of its group's keys is the one row that stands for that group. */
    private void picksFromGroups(Expr key, Block inner, int output) {
        if (key instanceof Column outer
                && outer.source().isScan()
                && outer.source().requireTable().isKey(outer.index())
                && inner.output(output) instanceof Aggregate extreme
                && extreme.is("min", "max")
                && extreme.window() == null
                && extreme.arguments().get(0) instanceof Column picked
                && picked.index() == outer.index()
                && outer.source().requireTable().equals(picked.source().table())) {
            List<Expr> group = Rewrite.inline(inner.groupBy(), picked.source(), outer.source()::column);
            rules.add(new Rule(group, List.of(), List.of(), List.of(outer.source())));
        }
    }

    private void source(Source source) {
        sources.add(source);
        Table table = source.table();
        if (table != null) {
            table.keys().forEach(key -> identifies(source.columnsAt(key), source));
            table.rules()
                    .repeated()
                    .forEach((column, entity) -> gives(
                            List.of(source.column(
                                    table.indexOf(table.rules().entities().get(entity)))),
                            List.of(source.column(table.indexOf(column)))));
        }
        if (source.query() instanceof Compound compound && !compound.keepsDuplicates()) {
            identifies(source.allColumns(), source);
        } else if (source.query() instanceof Block inner && source.recursion() == null) {
            derived(source, inner);
        }
    }

    private void derived(Source source, Block inner) {
        describe(inner, List.of());
        for (int index = 0; index < inner.outputs().size(); index++) {
            gives(List.of(source.column(index)), List.of(inner.output(index)));
            gives(List.of(inner.output(index)), List.of(source.column(index)));
            Walk.aggregates(List.of(inner.output(index))).forEach(aggregate -> window(aggregate, source));
        }
        if (inner.distinct()) {
            identifies(inner.outputs(), source);
        }
        if (inner.ordering().limit() != null && inner.ordering().limit().isNumber(1)) {
            identifies(List.of(), source);
        }
        rules.add(new Rule(List.of(), inner.sources(), List.of(), List.of(source)));
        if (inner.aggregates()) {
            identifies(inner.groupBy(), source);
        }
        if (!inner.distinct()) {
            rules.add(new Rule(
                    List.of(), List.of(source), inner.groupBy(), inner.aggregates() ? List.of() : inner.sources()));
        }
    }

    private void window(Aggregate function, Source source) {
        Expr.Window window = function.window();
        if (window == null) {
            return;
        }
        List<Expr> place =
                Stream.concat(window.partition().stream(), Stream.of(function)).toList();
        if (function.is("row_number")) {
            identifies(place, source);
        } else if (function.is("rank", "dense_rank")) {
            gives(place, window.order());
        } else if (Values.isSameInPartition(function)) {
            gives(window.partition(), List.of(function));
        }
    }

    private void gives(List<Expr> known, List<Expr> fixed) {
        rules.add(new Rule(known, List.of(), fixed, List.of()));
    }

    private void identifies(List<Expr> key, Source source) {
        rules.add(new Rule(key, List.of(), List.of(), List.of(source)));
    }
}
