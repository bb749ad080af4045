package dev.tieout.internal.check.grain;

import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Branches of a UNION ALL that give the same rows, which an aggregate above them then takes twice. */
final class OverlappingUnion {
    private static final Pattern ALIAS = Pattern.compile("\\bt(\\d+)\\.");

    private OverlappingUnion() {}

    static Optional<Fault> find(TableUses.Measure measure, DataFacts data) {
        Expr.Aggregate aggregate = measure.aggregate();
        if (aggregate.distinct()
                || !aggregate.is("sum", "total", "avg", "count")
                || !Walk.aggregates(measure.block().outputs()).contains(aggregate)) {
            return Optional.empty();
        }
        List<Expr> read = Stream.of(
                        List.<Expr>of(aggregate),
                        measure.block().groupBy(),
                        measure.block().predicates())
                .flatMap(List::stream)
                .toList();
        return beneath(measure.block(), read, data)
                .map(second -> new Fault(
                        FaultCode.GRAIN_OVERLAPPING_UNION,
                        "Some rows are in two branches of the UNION ALL, so they are taken twice.",
                        "Use one SELECT with OR, or keep each branch's rows out of the others.",
                        aggregate.span(),
                        second.output(0).span()));
    }

    /** @param read what is computed from the SELECT's rows, which alone can tell two copies of a row apart */
    private static Optional<Block> beneath(Block block, List<Expr> read, DataFacts data) {
        for (Source source : block.sources()) {
            List<Integer> columns = Walk.columns(read)
                    .filter(column -> column.source().equals(source))
                    .map(Expr.Column::index)
                    .distinct()
                    .toList();
            Optional<Block> found = Optional.empty();
            if (source.query() instanceof Compound union && union.keepsDuplicates() && source.recursion() == null) {
                found = overlap(union, columns, data);
            } else if (source.query() instanceof Block inner
                    && !inner.aggregates()
                    && !inner.distinct()
                    && !Walk.holdsAggregate(Rewrite.all(inner.outputs()))) {
                found = beneath(
                        inner,
                        Stream.concat(columns.stream().map(inner::output), inner.predicates().stream())
                                .toList(),
                        data);
            }
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private static Optional<Block> overlap(Compound union, List<Integer> read, DataFacts data) {
        Map<List<String>, List<Block>> alike = new HashMap<>();
        for (Block branch : union.branches()) {
            if (!Walk.standsAlone(branch) || branch.having() != null || branch.isLimited()) {
                continue;
            }
            List<Expr> values = read.stream().map(branch::output).toList();
            if (values.stream().allMatch(Expr.Literal.class::isInstance)) {
                values = Stream.concat(
                                values.stream(),
                                branch.outputs().stream().filter(output -> !(output instanceof Expr.Literal)))
                        .toList();
            }
            List<Block> earlier = alike.computeIfAbsent(
                    values.stream().map(value -> withTableNames(value, branch)).toList(), first -> new ArrayList<>());
            if (earlier.stream().anyMatch(other -> shareRows(other, branch, data))) {
                return Optional.of(branch);
            }
            earlier.add(branch);
        }
        return Optional.empty();
    }

    /** The same text for the same value in two branches. */
    private static String withTableNames(Expr value, Block branch) {
        Map<String, String> labels = Walk.sources(branch)
                .collect(Collectors.toMap(source -> String.valueOf(source.id()), Source::label, (one, other) -> one));
        return ALIAS.matcher(SqlWriter.of(value))
                .replaceAll(alias -> Matcher.quoteReplacement(labels.getOrDefault(alias.group(1), "") + "."))
                .replaceAll("[() ]", "");
    }

    /** Compares the rows of the tables that both branches read. */
    private static boolean shareRows(Block one, Block other, DataFacts data) {
        List<Expr> ofOne = new ArrayList<>();
        List<Expr> ofOther = new ArrayList<>();
        for (Source source : one.sources()) {
            other.sources().stream()
                    .filter(same -> same.label().equals(source.label())
                            && same.columns().equals(source.columns())
                            && (same.table() != null
                                    || Walk.tables(Block.allOf(same)).equals(Walk.tables(Block.allOf(source)))))
                    .findFirst()
                    .ifPresent(same -> {
                        ofOne.addAll(identity(source));
                        ofOther.addAll(identity(same));
                    });
        }
        return !ofOne.isEmpty()
                && (!Walk.columns(Rewrite.all(one.outputs())).isEmpty()
                        || one.sources()
                                .get(0)
                                .label()
                                .equals(other.sources().get(0).label()))
                && data.exists("SELECT 1 FROM ("
                        + SqlWriter.of(new Compound(
                                List.of(
                                        RowQueries.rowsOf(one, List.of()).withOutputs(ofOne),
                                        RowQueries.rowsOf(other, List.of()).withOutputs(ofOther)),
                                List.of("INTERSECT")))
                        + ") shared");
    }

    private static List<Expr> identity(Source source) {
        return Stream.ofNullable(source.table())
                .flatMap(table -> table.keys().stream())
                .findFirst()
                .map(key -> source.columnsAt(key))
                .orElse(source.allColumns());
    }
}
