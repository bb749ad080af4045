package dev.tieout.internal.sql.model;

import dev.tieout.Span;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One use of a table, view, CTE, subquery or table function in a FROM clause. Its id is unique in the whole query.
 *
 * @param label what a message calls it
 * @param table set for a table or a view
 * @param query set for a view, a CTE or a subquery
 * @param call set for a table function
 * @param recursion the name under which a recursive CTE reads itself; with no query, this is that inner use
 */
public record Source(
        int id,
        String label,
        List<String> columns,
        Span span,
        @Nullable Table table,
        @Nullable Query query,
        @Nullable Expr call,
        @Nullable String recursion) {

    public static Source of(int id, Table table, @Nullable Query view, Span span) {
        List<String> columns = table.fields().stream().map(Table.Field::name).toList();
        return new Source(id, table.name(), columns, span, table, view, null, null);
    }

    public static Source of(int id, String label, Query query, List<String> columns, Span span) {
        return new Source(id, label, columns, span, null, query, null, null);
    }

    /** The same source over a query that has further columns. */
    public Source withQuery(Query other) {
        List<String> all = new ArrayList<>(columns);
        all.addAll(other.names().subList(columns.size(), other.names().size()));
        return new Source(id, label, all, span, table, other, call, recursion);
    }

    /** Whether this reads a stored table, or a view that could not be written out. */
    public boolean isScan() {
        return table != null && query == null;
    }

    /** The table or view of a source that is known to be one. */
    public Table requireTable() {
        return Objects.requireNonNull(table, label);
    }

    public Expr.Column column(int index) {
        return new Expr.Column(this, index, span);
    }

    public List<Expr> columnsAt(List<Integer> indexes) {
        return indexes.stream().<Expr>map(this::column).toList();
    }

    public List<Expr> allColumns() {
        return IntStream.range(0, columns.size()).<Expr>mapToObj(this::column).toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Source source && source.id == id;
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return label + "#" + id;
    }
}
