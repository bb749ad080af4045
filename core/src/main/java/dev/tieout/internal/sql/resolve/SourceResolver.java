package dev.tieout.internal.sql.resolve;

import dev.tieout.Span;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.resolve.NameScope.Name;
import dev.tieout.internal.sql.resolve.NameScope.Visibility;
import dev.tieout.internal.sql.syntax.Functions;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.Skeleton;
import dev.tieout.internal.sql.syntax.Syntax;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.yaml.Nearest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.TableFunction;
import org.jspecify.annotations.Nullable;

/** Resolves one item of a FROM clause: a table, view, CTE, subquery or table function. */
record SourceResolver(Context context, @Nullable NameScope outer) {
    /** A source, and its columns under the names that the query gives them. */
    record Named(Source source, List<Name> names) {}

    /** @param before the sources to the left, which a table function or a lateral subquery may read */
    Named resolve(FromItem item, NameScope before) {
        Alias alias = item.getAlias();
        if (item instanceof net.sf.jsqlparser.schema.Table table) {
            List<String> masks = List.of(table.getFullyQualifiedName().split("\\.", -1));
            return named(table(masks, alias), alias, context.name(table.getName()));
        }
        if (item instanceof TableFunction function) {
            return tableFunction(function, alias, before);
        }
        Select select = subquery(item);
        if (select != null) {
            int first = context.syntax().firstToken(item);
            boolean lateral = context.tokens().at(first - 1).is("LATERAL") || context.has(Quirk.IMPLICIT_LATERAL);
            Query query = new QueryResolver(context, lateral ? before : outer).resolve(select, null);
            String label = alias == null ? "the subquery" : context.name(alias.getName());
            Span span = context.span(first, context.tokens().partner(first));
            return named(Source.of(context.resolver().nextId(), label, query, query.names(), span), alias, "");
        }
        throw Syntax.unsupported(null);
    }

    /** The parser takes VALUES in parentheses for a group of joins. */
    static @Nullable Select subquery(FromItem item) {
        if (item instanceof ParenthesedFromItem group
                && (group.getJoins() == null || group.getJoins().isEmpty())
                && group.getFromItem().getAlias() == null) {
            return subquery(group.getFromItem());
        }
        return item instanceof Select select ? select : null;
    }

    private Named tableFunction(TableFunction function, @Nullable Alias alias, NameScope before) {
        Expr call = new CallResolver(context, new ExpressionResolver(context, before))
                .tableFunction(function.getFunction(), false)
                .expr();
        String name = call instanceof Expr.Operation operation ? operation.operator() : "";
        List<String> columns = context.dialect().columnsOf(name);
        if (columns.isEmpty() && !context.has(Quirk.LOOSE_GRAMMAR)) {
            columns = Functions.isSeries(name) ? List.of(name) : columnsFromEngine(call);
        }
        if (columns.isEmpty()) {
            throw Syntax.unsupported(call.span());
        }
        Source source = new Source(context.resolver().nextId(), name, columns, call.span(), null, null, call, null);
        Named named = named(source, alias, name);
        if (alias == null || columns.size() > 1) {
            return named;
        }
        // A lone column also goes by its table's alias.
        Name only = named.names().get(0);
        return new Named(
                source,
                List.of(only, new Name(only.qualifier(), only.qualifier(), only.value(), Visibility.BY_NAME_ONLY)));
    }

    /** A function that the registry vouches for. One in a view has not been vouched for, so it is not called. */
    private List<String> columnsFromEngine(Expr call) {
        boolean constant = Walk.nodes(call)
                .allMatch(node -> node instanceof Expr.Operation
                        || (node instanceof Expr.Literal literal
                                && !literal.sql().startsWith(":")));
        return constant && context.view() == null
                ? context.resolver()
                        .catalog()
                        .warehouse()
                        .profile("SELECT * FROM " + SqlWriter.of(call) + " LIMIT 0", Map.of())
                        .columns()
                : List.of();
    }

    private Named named(Source source, @Nullable Alias alias, String ownName) {
        String qualifier = alias == null ? ownName : context.alias(alias.getName());
        List<Alias.AliasColumn> renamed =
                alias == null || alias.getAliasColumns() == null ? List.of() : alias.getAliasColumns();
        if (renamed.size() > source.columns().size()) {
            throw Syntax.unsupported(source.span());
        }
        List<Name> names = new ArrayList<>();
        for (int index = 0; index < source.columns().size(); index++) {
            boolean hidden =
                    source.table() != null && source.table().fields().get(index).hidden();
            String name = index < renamed.size()
                    ? context.alias(renamed.get(index).name)
                    : source.columns().get(index);
            names.add(new Name(
                    qualifier, name, source.column(index), hidden ? Visibility.BY_NAME_ONLY : Visibility.PLAIN));
        }
        return new Named(source, names);
    }

    private Source table(List<String> masks, @Nullable Alias alias) {
        List<String> parts = masks.stream().map(context::name).toList();
        String last = alias == null ? masks.get(masks.size() - 1) : alias.getName();
        Span span = context.span(Skeleton.indexOf(masks.get(0)), Skeleton.indexOf(last));
        if (context.has(Quirk.FILES_IN_FROM)
                && !context.syntax().token(masks.get(0)).isName()) {
            throw new FaultException(
                    FaultCode.READ_ONLY_FILE, "The query reads a file.", "Read the warehouse's tables.", span);
        }
        Context.CommonTable common =
                parts.size() == 1 ? context.commonTables().get(context.dialect().fold(parts.get(0))) : null;
        if (common != null) {
            return commonTable(common, parts.get(0), span);
        }
        Resolver resolver = context.resolver();
        Table view = context.view();
        List<List<String>> meanings = view == null
                ? List.of(parts)
                : resolver.catalog().warehouse().engine().meaningsInView(view, parts);
        Table table = meanings.stream()
                .flatMap(meaning -> resolver.catalog().find(meaning).stream())
                .findFirst()
                .orElseThrow(() -> unknown(String.join(".", parts), span));
        return Source.of(resolver.nextId(), table, resolver.view(table, span), span);
    }

    private Source commonTable(Context.CommonTable common, String name, Span span) {
        int id = context.resolver().nextId();
        Context.Recursion enclosing = common.recursion();
        if (enclosing != null) {
            if (enclosing.columns.isEmpty()) {
                throw Syntax.unsupported(span);
            }
            enclosing.used = true;
            return new Source(id, name, enclosing.columns, span, null, null, null, enclosing.name);
        }
        List<SelectItem<?>> listed = Objects.requireNonNullElse(common.item().getWithItemList(), List.of());
        List<String> declared =
                listed.stream().map(column -> context.name(column.toString())).toList();
        Context.Recursion recursion = new Context.Recursion("r" + id, declared);
        Query query = new QueryResolver(Context.inside(common, recursion), common.outer())
                .resolve(common.item().getSelect(), recursion);
        if (!declared.isEmpty() && declared.size() != query.names().size()) {
            throw Syntax.unsupported(span);
        }
        List<String> columns = declared.isEmpty() ? query.names() : declared;
        return new Source(id, name, columns, span, null, query, null, recursion.used ? recursion.name : null);
    }

    private FaultException unknown(String name, Span span) {
        if (context.view() != null) {
            return Syntax.unsupported(span);
        }
        List<String> known = new ArrayList<>(context.resolver().catalog().names());
        known.addAll(new TreeSet<>(context.commonTables().keySet()));
        return new FaultException(
                FaultCode.SCHEMA_UNKNOWN_TABLE,
                "There is no table " + name + ".",
                known.isEmpty()
                        ? "The warehouse has no tables."
                        : "Nearest: " + String.join(", ", Nearest.to(name, known)) + ".",
                span);
    }
}
