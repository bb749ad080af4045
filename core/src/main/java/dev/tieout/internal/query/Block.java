package dev.tieout.internal.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One plain SELECT. Aliases and positions in its GROUP BY and ORDER BY are replaced by what they stand for. */
public record Block(
        List<Join> joins,
        @Nullable Expr where,
        List<Expr> groupBy,
        @Nullable Expr having,
        List<Expr> outputs,
        List<String> names,
        boolean distinct,
        Ordering ordering)
        implements Query {

    /** One source of the FROM clause. The first is an inner join with no condition. */
    public record Join(Kind kind, Source source, @Nullable Expr on) {}

    /** Which side of a join keeps its unmatched rows. */
    public enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }

    /** A sort key; {@code direction} is the SQL that follows it. */
    public record SortKey(Expr value, String direction) {}

    /**
     * ORDER BY, LIMIT and OFFSET.
     *
     * @param offsetFirst whether the engine wants OFFSET written before LIMIT
     */
    public record Ordering(
            List<SortKey> keys,
            @Nullable Expr limit,
            @Nullable Expr offset,
            boolean offsetFirst) {
        public static final Ordering NONE = new Ordering(List.of(), null, null);

        public Ordering {
            offsetFirst = offsetFirst && offset != null;
        }

        public Ordering(List<SortKey> keys, @Nullable Expr limit, @Nullable Expr offset) {
            this(keys, limit, offset, false);
        }

        public Ordering withKeys(List<SortKey> others) {
            return new Ordering(others, limit, offset, offsetFirst);
        }

        public List<Expr> values() {
            return keys.stream().map(SortKey::value).toList();
        }
    }

    /** {@code SELECT *} from one source. */
    public static Block allOf(Source source) {
        List<Join> from = List.of(new Join(Kind.INNER, source, null));
        return new Block(from, null, List.of(), null, source.allColumns(), source.columns(), false, Ordering.NONE);
    }

    @Override
    public List<Block> branches() {
        return List.of(this);
    }

    public Expr output(int index) {
        return outputs.get(index);
    }

    public List<Source> sources() {
        return joins.stream().map(Join::source).toList();
    }

    public boolean isLimited() {
        return ordering.limit() != null;
    }

    /** Whether rows are folded into groups, or into one. */
    public boolean aggregates() {
        return !groupBy.isEmpty()
                || Stream.concat(outputs.stream(), Stream.ofNullable(having))
                        .flatMap(Walk::aggregates)
                        .anyMatch(aggregate -> aggregate.window() == null);
    }

    /** WHERE and every ON. */
    public Stream<Expr> predicates() {
        return Stream.concat(joins.stream().flatMap(join -> Stream.ofNullable(join.on())), Stream.ofNullable(where));
    }

    /** The expressions of all clauses. */
    public Stream<Expr> expressions() {
        // Every check walks these many times, and nested streams would be most of that cost.
        List<@Nullable Expr> all = new ArrayList<>(outputs);
        joins.forEach(join -> all.add(join.on()));
        all.add(where);
        all.addAll(groupBy);
        all.add(having);
        ordering.keys().forEach(key -> all.add(key.value()));
        all.add(ordering.limit());
        all.add(ordering.offset());
        joins.forEach(join -> all.add(join.source().call()));
        return all.stream().filter(Objects::nonNull);
    }

    public Block withOutputs(List<Expr> others) {
        List<String> otherNames = IntStream.range(0, others.size())
                .mapToObj(index -> index < names.size() ? names.get(index) : "")
                .toList();
        return new Block(joins, where, groupBy, having, others, otherNames, distinct, ordering);
    }

    public Block withOrdering(Ordering other) {
        return new Block(joins, where, groupBy, having, outputs, names, distinct, other);
    }

    public Block withJoins(List<Join> others) {
        return new Block(others, where, groupBy, having, outputs, names, distinct, ordering);
    }
}
