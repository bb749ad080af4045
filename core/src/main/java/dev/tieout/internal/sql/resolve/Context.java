package dev.tieout.internal.sql.resolve;

import dev.tieout.Span;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.Skeleton;
import dev.tieout.internal.sql.syntax.Syntax;
import dev.tieout.internal.sql.syntax.Tokens;
import dev.tieout.internal.warehouse.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/**
 * Where in a statement the resolver is.
 *
 * @param view the view whose definition is being read
 * @param viewSpan inside a view, the place where the query names it, since the view's text is not the query's
 * @param commonTables the CTEs in reach, by folded name
 */
record Context(
        Resolver resolver,
        Syntax syntax,
        @Nullable Table view,
        @Nullable Span viewSpan,
        Map<String, CommonTable> commonTables) {

    /**
     * A CTE, which is resolved anew at each use so that each has sources of its own.
     *
     * @param siblings all the CTEs of its WITH clause
     * @param recursion set while its own definition is being resolved
     */
    record CommonTable(
            WithItem<?> item,
            List<WithItem<?>> siblings,
            Context context,
            @Nullable NameScope outer,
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

    Context with(List<WithItem<?>> items, @Nullable NameScope outer) {
        Map<String, CommonTable> all = new HashMap<>(commonTables);
        items.forEach(item -> all.put(key(item), new CommonTable(item, items, this, outer, null)));
        return new Context(resolver, syntax, view, viewSpan, all);
    }

    /** The context of a CTE's own definition. A name that it cannot see there is a table's, or an outer CTE's. */
    static Context inside(CommonTable table, Recursion recursion) {
        Context around = table.context();
        Context context = around.with(table.siblings(), table.outer());
        int own = table.siblings().indexOf(table.item());
        context.commonTables.put(
                context.key(table.item()),
                new CommonTable(table.item(), table.siblings(), around, table.outer(), recursion));
        for (WithItem<?> unseen : table.siblings()
                .subList(around.visible(table.siblings(), own), table.siblings().size())) {
            context.commonTables.compute(context.key(unseen), (name, hidden) -> around.commonTables.get(name));
        }
        return context;
    }

    /** How many of a WITH clause's CTEs, from the first, one of them can use. */
    private int visible(List<WithItem<?>> items, int own) {
        boolean recursive =
                tokens().at(Skeleton.indexOf(items.get(0).getAliasName()) - 1).is("RECURSIVE");
        if (has(Quirk.LOOSE_GRAMMAR) || (recursive && has(Quirk.RECURSION_LOOKS_AHEAD))) {
            return items.size();
        }
        return recursive && items.get(own).getSelect().getSelect() instanceof SetOperationList ? own + 1 : own;
    }

    Dialect dialect() {
        return resolver.dialect();
    }

    boolean has(Quirk quirk) {
        return dialect().has(quirk);
    }

    NameScope scope(List<NameScope.Name> columns, List<NameScope.Name> aliases, @Nullable NameScope outer) {
        return new NameScope(columns, aliases, outer, dialect());
    }

    private String key(WithItem<?> item) {
        return dialect().fold(name(item.getAliasName()));
    }

    Tokens tokens() {
        return syntax.tokens();
    }

    /** The name that a mask in the tree stands for. */
    String name(String mask) {
        return dialect().nameOf(syntax.token(mask));
    }

    /** The items of a list. The parser takes a lone item's parentheses for the list's own. */
    static List<? extends Expression> items(@Nullable List<? extends Expression> list) {
        return list instanceof ParenthesedExpressionList<?> lone ? List.of(lone) : list == null ? List.of() : list;
    }

    /** As {@link #items}, where a row in parentheses stands for its values. */
    static List<? extends Expression> keys(@Nullable List<? extends Expression> list) {
        return list != null && list.size() > 1 ? list : items(list);
    }

    /** An alias. The engine may read a literal in its place as part of something else, as in {@code text 'a'}. */
    String alias(String mask) {
        int index = Skeleton.indexOf(mask);
        if (!tokens().at(index).isName() && !tokens().at(index - 1).is("AS") && !has(Quirk.LOOSE_GRAMMAR)) {
            throw Syntax.unsupported(span(index, index));
        }
        return name(mask);
    }

    Span span(int first, int last) {
        return viewSpan != null ? viewSpan : tokens().span(first, last);
    }
}
