package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A SELECT whose subqueries pass on further values of a table that lies beneath them, so that the data can be asked
 * about those values. A subquery that groups passes on each group's least.
 *
 * @param values the same values, as the SELECT can now read them
 */
public record Exposed(Block block, List<Expr> values) {
    /** Empty where the table is not in the FROM at any depth. A union passes on NULL from its other branches. */
    public static Optional<Exposed> in(Block block, Source table, List<Expr> values) {
        if (block.sources().contains(table)) {
            return Optional.of(new Exposed(block, values));
        }
        for (Source source : block.sources()) {
            Optional<Query> wider = Optional.ofNullable(source.recursion() == null ? source.query() : null)
                    .flatMap(query -> widened(query, table, values));
            if (wider.isPresent()) {
                Source widened = source.withQuery(wider.get());
                return Optional.of(new Exposed(
                        block.withSource(source, widened),
                        widened.allColumns()
                                .subList(
                                        source.columns().size(),
                                        widened.columns().size())));
            }
        }
        return Optional.empty();
    }

    private static Optional<Query> widened(Query query, Source table, List<Expr> values) {
        List<Optional<Exposed>> found = query.branches().stream()
                .map(branch -> in(branch, table, values))
                .toList();
        if (found.stream().allMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        List<Block> branches = IntStream.range(0, found.size())
                .mapToObj(index -> found.get(index)
                        .map(Exposed::passedOn)
                        .orElseGet(() -> query.branches()
                                .get(index)
                                .withMoreOutputs(Collections.nCopies(values.size(), RowQueries.sql("NULL")))))
                .toList();
        return Optional.of(
                query instanceof Compound union ? new Compound(branches, union.operators()) : branches.get(0));
    }

    private Block passedOn() {
        return block.withMoreOutputs(
                block.aggregates()
                        ? values.stream()
                                .map(value -> RowQueries.sql("MIN(" + SqlWriter.of(value) + ")"))
                                .toList()
                        : values);
    }
}
