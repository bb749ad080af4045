package dev.tieout.internal.resolve;

import dev.tieout.Span;
import dev.tieout.internal.sql.Syntax;
import dev.tieout.internal.sql.Tokens;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/**
 * Where in a statement the resolver is.
 *
 * @param viewSpan inside a view, the place where the query names it, since the view's text is not the query's
 * @param commonTables the CTEs in reach, by lower-case name
 */
record Context(Resolver resolver, Syntax syntax, @Nullable Span viewSpan, Map<String, CommonTable> commonTables) {

    /**
     * A CTE, which is resolved anew at each use so that each has sources of its own.
     *
     * @param siblings all the CTEs of its WITH clause, which may use each other
     * @param recursion set while its own definition is being resolved
     */
    record CommonTable(
            WithItem<?> item,
            List<WithItem<?>> siblings,
            Context context,
            @Nullable Scope outer,
            @Nullable Recursion recursion) {}

    /** What a CTE's definition knows about itself: its columns, once its first SELECT is read, and if it was used. */
    static final class Recursion {
        final String name;
        List<String> columns;
        boolean used;

        Recursion(String name, List<String> columns) {
            this.name = name;
            this.columns = columns;
        }
    }

    Context with(List<WithItem<?>> items, @Nullable Scope outer) {
        Map<String, CommonTable> all = new HashMap<>(commonTables);
        items.forEach(item -> all.put(key(item), new CommonTable(item, items, this, outer, null)));
        return new Context(resolver, syntax, viewSpan, all);
    }

    /** The context of a CTE's own definition. */
    static Context inside(CommonTable table, Recursion recursion) {
        Context context = table.context().with(table.siblings(), table.outer());
        context.commonTables.put(
                context.key(table.item()),
                new CommonTable(table.item(), table.siblings(), table.context(), table.outer(), recursion));
        return context;
    }

    private String key(WithItem<?> item) {
        return name(item.getAliasName()).toLowerCase(Locale.ROOT);
    }

    Tokens tokens() {
        return syntax.tokens();
    }

    /** The name that a mask in the tree stands for. */
    String name(String mask) {
        return syntax.token(mask).value();
    }

    Span span(int first, int last) {
        return viewSpan != null ? viewSpan : tokens().span(first, last);
    }
}
