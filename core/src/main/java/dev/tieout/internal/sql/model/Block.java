package dev.tieout.internal.sql.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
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
    public record Join(Kind kind, Source source, @Nullable Expr on) {
        /** The joins of a FROM that has one source. */
        public static List<Join> only(Source source) {
            return List.of(new Join(Kind.INNER, source, null));
        }
    }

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

        public Ordering withValues(UnaryOperator<Expr> replace) {
            List<SortKey> others = keys.stream()
                    .map(key -> new SortKey(replace.apply(key.value()), key.direction()))
                    .toList();
            return new Ordering(others, limit, offset, offsetFirst);
        }

        public List<Expr> values() {
            return keys.stream().map(SortKey::value).toList();
        }
    }

    /** {@code SELECT *} from one source. */
    public static Block allOf(Source source) {
        return select(source.allColumns(), source.columns(), Join.only(source), null);
    }

    /** A SELECT with only FROM and WHERE. */
    public static Block select(List<Expr> outputs, List<String> names, List<Join> joins, @Nullable Expr where) {
        return new Block(joins, where, List.of(), null, outputs, names, false, Ordering.NONE);
    }

    @Override
    public List<Block> branches() {
        return List.of(this);
    }

    public List<Source> sources() {
        return joins.stream().map(Join::source).toList();
    }

    public boolean isLimited() {
        return ordering.limit() != null;
    }

    /** Whether rows are folded into groups, or into one. */
    public boolean aggregates() {
        return !groupBy.isEmpty() || outputs.stream().anyMatch(Block::folds) || (having != null && folds(having));
    }

    private static boolean folds(Expr value) {
        return Walk.holds(value, node -> node instanceof Expr.Aggregate aggregate && aggregate.window() == null);
    }

    public boolean hasWindow() {
        return Walk.aggregates(expressions()).stream().anyMatch(call -> call.window() != null);
    }

    /** Whether a row of the result stays, with the same values, whatever the other rows are. */
    public boolean keepsEveryRow() {
        return !distinct && !isLimited() && ordering.offset() == null && !hasWindow();
    }

    /** Whether it only joins and filters. */
    public boolean isRowByRow() {
        return !aggregates() && having == null && keepsEveryRow();
    }

    /** WHERE and every ON. */
    public List<Expr> predicates() {
        List<Expr> all = new ArrayList<>();
        joins.forEach(join -> add(all, join.on()));
        add(all, where);
        return all;
    }

    /** The expressions of all clauses. */
    public List<Expr> expressions() {
        List<Expr> all = new ArrayList<>(outputs);
        all.addAll(predicates());
        all.addAll(groupBy);
        add(all, having);
        all.addAll(ordering.values());
        add(all, ordering.limit());
        add(all, ordering.offset());
        joins.forEach(join -> add(all, join.source().call()));
        return all;
    }

    private static void add(List<Expr> all, @Nullable Expr clause) {
        if (clause != null) {
            all.add(clause);
        }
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

    public Block withRows(List<Join> others, @Nullable Expr test) {
        return new Block(others, test, groupBy, having, outputs, names, distinct, ordering);
    }

    public Block withJoins(List<Join> others) {
        return withRows(others, where);
    }

    public Block withSource(Source old, Source other) {
        return withJoins(joins.stream()
                .map(join -> join.source().equals(old) ? new Join(join.kind(), other, join.on()) : join)
                .toList());
    }

    public Block withMoreOutputs(List<Expr> more) {
        return withOutputs(Stream.concat(outputs.stream(), more.stream()).toList());
    }

    public Block withGroups(List<Expr> keys, @Nullable Expr test) {
        return new Block(joins, where, keys, test, outputs, names, distinct, ordering);
    }

    public Block withDistinct(boolean merges) {
        return new Block(joins, where, groupBy, having, outputs, names, merges, ordering);
    }
}
