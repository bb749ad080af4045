package dev.tieout.internal.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query as it was written. Each number in it is the index of a token. */
public record Select(
        List<CommonTable> with,
        Body body,
        List<SortKey> order,
        @Nullable Term limit,
        @Nullable Term offset) {
    /** What WITH and ORDER BY stand around. */
    public sealed interface Body {}

    /** One SELECT, up to its ORDER BY. */
    public record Plain(
            boolean distinct,
            List<Term> distinctOn,
            List<Output> outputs,
            List<Join> from,
            @Nullable Term where,
            List<Term> groupBy,
            @Nullable Term having,
            @Nullable Term qualify)
            implements Body {}

    /** Queries with UNION, INTERSECT or EXCEPT between each two. */
    public record SetOperation(List<Select> branches, List<String> operators) implements Body {}

    /** The rows of a VALUES list. */
    public record Values(List<List<Term>> rows) implements Body {}

    /** A query in parentheses. */
    public record Nested(Select select) implements Body {}

    /** A query that WITH names. */
    public record CommonTable(int name, List<Integer> columns, Select select) {}

    /** One item of a select list; {@code excluded} names the columns that a star leaves out. */
    public record Output(
            Term value, List<Term> excluded, @Nullable Integer alias) {}

    /** A key of ORDER BY; {@code direction} is the SQL that follows it. */
    public record SortKey(Term value, String direction) {}

    /**
     * One item of a FROM clause, with the way in which it joins those before it.
     *
     * @param words those before JOIN, such as LEFT, or else the comma
     */
    public record Join(List<String> words, Item item, List<Term> on, List<Integer> using) {}

    /** What FROM reads. */
    public sealed interface Item {}

    /** A table's name, a call or a subquery. */
    public record Single(Term value, @Nullable Alias alias) implements Item {}

    /** Joins in parentheses. */
    public record Group(List<Join> joins, @Nullable Alias alias) implements Item {}

    /** The names that a query gives to an item of FROM, and to its first columns. */
    public record Alias(int name, List<Integer> columns) {}

    static Select of(Body body) {
        return body instanceof Nested nested ? nested.select() : new Select(List.of(), body, List.of(), null, null);
    }

    public boolean isOrderedOrLimited() {
        return !order.isEmpty() || limit != null || offset != null;
    }
}
