package dev.tieout.internal.sql.model;

import dev.tieout.Rows;
import dev.tieout.Span;
import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Expr.Operation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gets a query's results under several overlays from one run. Where a row of the join is kept exactly when its tables'
 * rows are, an overlay is the same as a FILTER on each aggregate, so each overlay gets its own copy of the outputs.
 * The results come in no particular order of rows.
 */
public final class OnePass {
    private static final int MOST_COLUMNS = 500;
    private static final Span NOWHERE = new Span(0, 0);

    private final Block block;
    private final Block combined;
    private final int overlays;

    /** A SELECT's joins, and for each overlay the test that one of their rows passes if it is kept. */
    private record Marked(List<Block.Join> joins, List<Expr> tests) {}

    private OnePass(Block block, Marked marked) {
        this.block = block;
        this.overlays = marked.tests().size();
        List<Expr> outputs = new ArrayList<>();
        for (Expr test : marked.tests()) {
            block.outputs().forEach(output -> outputs.add(test.equals(Rewrite.TRUE) ? output : filtered(output, test)));
            if (isGrouped()) {
                // Spelt as a control's own count of rows is, so that the engine takes the two as one.
                outputs.add(new Operation("count", List.of(test), List.of("count(1) FILTER (WHERE", ")"), NOWHERE));
            }
        }
        this.combined = block.withJoins(marked.joins()).withOutputs(outputs).withOrdering(Block.Ordering.NONE);
    }

    /** Empty where the query's shape needs a run for each overlay. */
    public static Optional<OnePass> of(Query query, List<Overlay> overlays) {
        if (!(query instanceof Block outer)
                || overlays.stream().anyMatch(overlay -> !overlay.replacements().isEmpty())) {
            return Optional.empty();
        }
        Block block = unwrapped(outer);
        boolean fits = block.aggregates()
                && block.having() == null
                && block.keepsEveryRow()
                && (block.outputs().size() + 1) * overlays.size() <= MOST_COLUMNS
                && block.outputs().stream().allMatch(output -> isOfTheGroup(output, block));
        return fits ? mark(block, overlays).map(marked -> new OnePass(block, marked)) : Optional.empty();
    }

    public Query query() {
        return combined;
    }

    /** Each overlay's result, from that of {@link #query}. Empty if the row limit cut it. */
    public Optional<List<Rows>> split(Rows rows) {
        int width = block.outputs().size();
        int stride = isGrouped() ? width + 1 : width;
        List<Rows> results = new ArrayList<>();
        for (int from = 0; from < overlays * stride; from += stride) {
            List<List<@Nullable Object>> values = new ArrayList<>();
            for (List<@Nullable Object> row : rows.values()) {
                if (!isGrouped() || (row.get(from + width) instanceof BigDecimal kept && kept.signum() > 0)) {
                    values.add(row.subList(from, from + width));
                }
            }
            results.add(new Rows(rows.columns().subList(0, width), values, false));
        }
        return rows.cut() ? Optional.empty() : Optional.of(results);
    }

    private boolean isGrouped() {
        return !block.groupBy().isEmpty();
    }

    /** Sees through a last SELECT that only passes on the columns of a CTE, or computes on them. */
    private static Block unwrapped(Block block) {
        Source source = block.sources().size() == 1 ? block.sources().get(0) : null;
        if (source == null
                || source.table() != null
                || source.recursion() != null
                || !(source.query() instanceof Block inner)
                || block.where() != null
                || !block.isRowByRow()
                || !inner.keepsEveryRow()
                || block.expressions().stream()
                        .flatMap(Walk::subqueries)
                        .findAny()
                        .isPresent()) {
            return block;
        }
        Block merged = inner.withOutputs(Rewrite.inline(block.outputs(), source, inner::output));
        return inner.aggregates() == merged.aggregates() ? unwrapped(merged) : block;
    }

    /** A column outside the keys and the aggregates would come from a row that an overlay may have dropped. */
    private static boolean isOfTheGroup(Expr value, Block block) {
        if (value instanceof Aggregate aggregate) {
            List<Expr> operands = aggregate.operands();
            return aggregate.is("sum", "total", "count", "avg", "min", "max")
                    && (aggregate.filter() == null
                            || operands.get(operands.size() - 1).equals(aggregate.filter()));
        }
        String sql = SqlWriter.of(value);
        return block.groupBy().stream().anyMatch(key -> SqlWriter.of(key).equals(sql))
                || (!(value instanceof Column)
                        && !(value instanceof Expr.Subquery)
                        && value.operands().stream().allMatch(operand -> isOfTheGroup(operand, block)));
    }

    private static Optional<Marked> mark(Block block, List<Overlay> overlays) {
        if (block.expressions().stream()
                .flatMap(Walk::subqueries)
                .anyMatch(inner -> isThinned(inner.query(), overlays))) {
            return Optional.empty();
        }
        List<Block.Join> joins = new ArrayList<>();
        List<List<Expr>> tests = Stream.<List<Expr>>generate(ArrayList::new)
                .limit(overlays.size())
                .toList();
        for (Block.Join join : block.joins()) {
            Source source = join.source();
            if (source.query() != null && isThinned(source.query(), overlays)) {
                Optional<Source> wider = withTests(source, overlays);
                if (wider.isEmpty()) {
                    return Optional.empty();
                }
                source = wider.get();
            }
            int own = join.source().columns().size();
            boolean thinned = source.columns().size() > own;
            for (int index = 0; index < overlays.size(); index++) {
                if (source.columns().size() > own) {
                    tests.get(index).add(source.column(own + index));
                }
                for (String condition : overlays.get(index).conditions(join.source())) {
                    tests.get(index).add(new Expr.Literal("(" + condition + ")", null, NOWHERE));
                    thinned = true;
                }
            }
            // Dropping a row from the padded side of an outer join changes the joined row, and does not drop it.
            if (join.kind() != Block.Kind.INNER && (thinned || join.kind() != Block.Kind.LEFT)) {
                return Optional.empty();
            }
            joins.add(new Block.Join(join.kind(), source, join.on()));
        }
        return Optional.of(new Marked(joins, tests.stream().map(Rewrite::all).toList()));
    }

    /** A view, CTE or subquery with one more column for each overlay, which says whether that keeps the row. */
    private static Optional<Source> withTests(Source source, List<Overlay> overlays) {
        return source.recursion() == null && source.query() instanceof Block inner && inner.isRowByRow()
                ? mark(inner, overlays)
                        .map(marked -> source.withQuery(inner.withJoins(marked.joins())
                                .withOutputs(Stream.concat(inner.outputs().stream(), marked.tests().stream())
                                        .toList())))
                : Optional.empty();
    }

    private static boolean isThinned(Query query, List<Overlay> overlays) {
        return Walk.sources(query)
                .anyMatch(source -> overlays.stream()
                        .anyMatch(overlay -> !overlay.conditions(source).isEmpty()));
    }

    private static Expr filtered(Expr value, Expr test) {
        if (value instanceof Operation operation) {
            return operation.withOperands(operation.operands().stream()
                    .map(operand -> filtered(operand, test))
                    .toList());
        }
        if (!(value instanceof Aggregate aggregate)) {
            return value;
        }
        List<Expr> operands = new ArrayList<>(aggregate.operands());
        List<String> pieces = new ArrayList<>(aggregate.call().pieces());
        Expr filter = aggregate.filter() == null ? test : Rewrite.all(List.of(aggregate.filter(), test));
        if (aggregate.filter() == null) {
            pieces.set(operands.size(), pieces.get(operands.size()) + " FILTER (WHERE");
            pieces.add(")");
            operands.add(filter);
        } else {
            operands.set(operands.size() - 1, filter);
        }
        Operation call = new Operation(aggregate.call().operator(), operands, pieces, aggregate.span());
        return new Aggregate(call, aggregate.arguments(), aggregate.distinct(), filter, null);
    }
}
