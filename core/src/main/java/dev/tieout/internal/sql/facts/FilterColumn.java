package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A column with few values that rows are selected by: a status or a time. It may sit on a header table.
 *
 * @param path the references from the table that is read to the one that holds the column
 */
public record FilterColumn(List<Link> path, Table table, int column) {
    public String name() {
        return table.name() + "." + table.nameOf(column);
    }

    public boolean is(Expr.Column other) {
        return table.equals(other.source().table()) && column == other.index();
    }

    /**
     * The filter column that a table has, or takes from its header.
     *
     * @param columnOf the column that a table declares, or -1
     */
    public static Optional<FilterColumn> of(Table table, Catalog catalog, Function<Table, Integer> columnOf) {
        return catalog.path(table, other -> columnOf.apply(other) >= 0).map(path -> {
            Table holder = path.isEmpty() ? table : path.get(path.size() - 1).parent();
            return new FilterColumn(path, holder, columnOf.apply(holder));
        });
    }

    /** The views that must be judged as tables, since what they declare is not declared beneath them. */
    public static Predicate<Source> ownedByView(Function<Table, Integer> columnOf) {
        return source -> {
            int column = source.table() == null || source.query() == null ? -1 : columnOf.apply(source.table());
            return column >= 0
                    && !(Rewrite.expand(source.column(column)) instanceof Expr.Column base
                            && base.source().isScan()
                            && columnOf.apply(base.source().requireTable()) == base.index());
        };
    }

    /** Whether a column is a table's status, or is named by its {@code counted_when}. */
    public static boolean decidesCounting(Table table, int column) {
        return column == table.statusColumn() || isInCountedWhen(table, column);
    }

    /** Whether a table's {@code counted_when} names one of its columns. */
    public static boolean isInCountedWhen(Table table, int column) {
        String condition = table.rules().countedWhen();
        return condition != null
                && Pattern.compile("(?i)\\b" + Pattern.quote(table.nameOf(column)) + "\\b")
                        .matcher(condition)
                        .find();
    }
}
