package dev.tieout.internal.check;

import dev.tieout.internal.analysis.DataFacts;
import dev.tieout.internal.query.Block;
import dev.tieout.internal.query.Expr;
import dev.tieout.internal.query.Query;
import dev.tieout.internal.query.Walk;
import dev.tieout.internal.question.Wording;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A resolved query, with all that the checks may know of what it should answer.
 *
 * @param metric the metric that is bound or asked for
 * @param control the bound control's query
 * @param periods none, the one asked about, or the two that are compared
 */
public record Subject(
        Query query,
        Registry registry,
        DataFacts data,
        Wording wording,
        @Nullable Metric metric,
        @Nullable Query control,
        List<Period> periods) {
    /** The SELECTs that the query's author wrote. A view's text is the warehouse's, and not the query's to mend. */
    Stream<Block> ownBlocks() {
        List<Block> blocks = Walk.blocks(query);
        List<Block> ofViews = blocks.stream()
                .flatMap(block -> block.sources().stream())
                .filter(source -> source.table() != null)
                .flatMap(source -> Stream.ofNullable(source.query()))
                .flatMap(view -> Walk.blocks(view).stream())
                .toList();
        return blocks.stream().filter(block -> !ofViews.contains(block));
    }

    Stream<Expr> ownNodes() {
        return ownBlocks().flatMap(Block::expressions).flatMap(Walk::nodes);
    }

    public Catalog catalog() {
        return data.catalog();
    }
}
