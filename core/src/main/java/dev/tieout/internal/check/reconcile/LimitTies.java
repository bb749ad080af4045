package dev.tieout.internal.check.reconcile;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Warehouse;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a LIMIT that cuts through rows which sort alike, so that which of them come out is the engine's whim. */
final class LimitTies {
    /** Enough to see a tie, without fetching the table. */
    private static final int MOST_ROWS_PAST_THE_CUT = 100;

    private LimitTies() {}

    static boolean existIn(Query query, Overlay overlay, Warehouse warehouse, Map<String, ?> parameters) {
        return Walk.blocks(query).stream()
                .filter(block -> block.isLimited() && Walk.outerColumns(block).isEmpty())
                .anyMatch(block -> isTied(block, overlay, warehouse, parameters));
    }

    private static boolean isTied(Block block, Overlay overlay, Warehouse warehouse, Map<String, ?> parameters) {
        int width = block.outputs().size();
        int offset = number(block.ordering().offset());
        long most = (long) offset + number(block.ordering().limit()) + MOST_ROWS_PAST_THE_CUT;
        Expr cap = new Expr.Literal(
                Long.toString(most), BigDecimal.valueOf(most), block.output(0).span());
        Block uncut = block.withOutputs(Stream.concat(block.outputs().stream(), block.ordering().values().stream())
                        .toList())
                .withOrdering(new Block.Ordering(block.ordering().keys(), cap, null));
        List<List<@Nullable Object>> rows =
                warehouse.run(SqlWriter.of(uncut, overlay), parameters).values();
        return IntStream.of(offset, offset + number(block.ordering().limit()))
                .filter(cut -> cut > 0 && cut < rows.size())
                .anyMatch(cut -> {
                    List<@Nullable Object> keys =
                            rows.get(cut).subList(width, rows.get(cut).size());
                    Predicate<List<@Nullable Object>> tied =
                            row -> row.subList(width, row.size()).equals(keys);
                    return tied.test(rows.get(cut - 1))
                            && rows.stream().filter(tied).distinct().count() > 1;
                });
    }

    private static int number(@Nullable Expr expr) {
        return expr == null ? 0 : expr.number().map(BigDecimal::intValue).orElse(0);
    }
}
