package dev.tieout.internal.resolve;

import dev.tieout.Span;
import dev.tieout.internal.query.Block;
import dev.tieout.internal.query.Compound;
import dev.tieout.internal.query.Expr;
import dev.tieout.internal.query.Query;
import dev.tieout.internal.query.Source;
import dev.tieout.internal.sql.Quirk;
import dev.tieout.internal.sql.Skeleton;
import dev.tieout.internal.sql.Syntax;
import dev.tieout.internal.sql.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.GroupByElement;
import net.sf.jsqlparser.statement.select.Limit;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.Values;
import org.jspecify.annotations.Nullable;

/** Resolves a SELECT, a set operation or a VALUES list. */
final class QueryResolver {
    private final Context context;
    private final @Nullable Scope outer;

    QueryResolver(Context context, @Nullable Scope outer) {
        this.context = context;
        this.outer = outer;
    }

    /** @param recursion set where this query is a CTE's definition */
    Query resolve(Select select, Context.@Nullable Recursion recursion) {
        Context inner = select.getWithItemsList() == null ? context : context.with(select.getWithItemsList(), outer);
        return context.resolver().nested(() -> new QueryResolver(inner, outer).body(select, recursion));
    }

    private Query body(Select select, Context.@Nullable Recursion recursion) {
        if (select instanceof PlainSelect plain) {
            return block(plain);
        }
        Query query;
        if (select instanceof ParenthesedSelect parenthesed) {
            query = resolve(parenthesed.getSelect(), recursion);
        } else if (select instanceof SetOperationList list) {
            hoistLimit(list);
            query = compound(list, recursion);
        } else if (select instanceof Values values) {
            query = values(values);
        } else {
            throw Syntax.unsupported(null);
        }
        if (select.getOrderByElements() == null && select.getLimit() == null && select.getOffset() == null) {
            return query;
        }
        Block all = wrap(query);
        return all.withOrdering(ordering(select, all, namesOfBranches(query, all)));
    }

    /** The parser leaves a set operation's LIMIT on its last branch, where the engine applies it to the whole. */
    private static void hoistLimit(SetOperationList list) {
        if (list.getSelects().get(list.getSelects().size() - 1) instanceof PlainSelect last
                && (last.getLimit() != null || last.getOffset() != null)) {
            list.setLimit(last.getLimit());
            list.setOffset(last.getOffset());
            last.setLimit(null);
            last.setOffset(null);
        }
    }

    private Query compound(SetOperationList list, Context.@Nullable Recursion recursion) {
        List<Block> branches = new ArrayList<>();
        for (Select select : list.getSelects()) {
            Query branch = resolve(select, null);
            branches.add(
                    branch instanceof Block block && block.ordering().equals(Block.Ordering.NONE)
                            ? block
                            : wrap(branch));
            if (recursion != null && recursion.columns.isEmpty()) {
                recursion.columns = branch.names();
            }
            if (branch.names().size() != branches.get(0).names().size()) {
                throw Syntax.unsupported(branch.branches().get(0).output(0).span());
            }
        }
        return new Compound(
                branches, list.getOperations().stream().map(Object::toString).toList());
    }

    private Query values(Values values) {
        ExpressionList<Expression> all = values.getExpressions();
        List<? extends Expression> rows = all instanceof ParenthesedExpressionList<?> ? List.of(all) : all;
        ExpressionResolver expressions = new ExpressionResolver(context, context.scope(List.of(), List.of(), outer));
        List<Block> branches = new ArrayList<>();
        for (Expression row : rows) {
            List<? extends Expression> cells = row instanceof ExpressionList<?> list ? list : List.of(row);
            List<Expr> outputs = cells.stream().map(expressions::resolve).toList();
            List<String> names = IntStream.rangeClosed(1, outputs.size())
                    .mapToObj(index -> "column" + index)
                    .toList();
            branches.add(new Block(List.of(), null, List.of(), null, outputs, names, false, Block.Ordering.NONE));
            if (outputs.size() != branches.get(0).outputs().size()) {
                throw Syntax.unsupported(null);
            }
        }
        return branches.size() == 1
                ? branches.get(0)
                : new Compound(branches, Collections.nCopies(branches.size() - 1, "UNION ALL"));
    }

    private Block wrap(Query query) {
        Span span = query.branches().get(0).output(0).span();
        return Block.allOf(Source.of(context.resolver().nextId(), "the subquery", query, query.names(), span));
    }

    /** The ORDER BY of a set operation may name a column of any branch, also with its table. */
    private Scope namesOfBranches(Query query, Block all) {
        List<Scope.Name> names = new ArrayList<>();
        for (Block branch : query.branches()) {
            for (int index = 0; index < branch.outputs().size(); index++) {
                names.add(new Scope.Name("", branch.names().get(index), all.output(index), Scope.Visibility.PLAIN));
                if (branch.output(index) instanceof Expr.Column column) {
                    names.add(new Scope.Name("", column.name(), all.output(index), Scope.Visibility.PLAIN));
                }
            }
        }
        return context.scope(List.of(), names, outer);
    }

    private Block block(PlainSelect select) {

        FromResolver from = new FromResolver(context, outer, select.getFromItem(), select.getJoins());
        Scope scope = from.scope();
        List<Scope.Name> outputs = new ArrayList<>();
        List<Scope.Name> aliases = new ArrayList<>();
        for (SelectItem<?> item : select.getSelectItems()) {
            Scope earlier = context.has(Quirk.ALIASES_IN_OUTPUTS) ? scope.withAliases(aliases) : scope;
            outputs.addAll(new ExpressionResolver(context, earlier).outputs(item));
            if (item.getAlias() != null
                    || (context.has(Quirk.NAMES_OUTPUTS)
                            && !(outputs.get(outputs.size() - 1).value() instanceof Expr.Column))) {
                aliases.add(outputs.get(outputs.size() - 1));
            }
        }
        Scope filtering = context.has(Quirk.ALIASES_IN_FILTERS) ? scope.withAliases(aliases) : scope;
        ExpressionResolver filters = new ExpressionResolver(context, filtering);
        scope = scope.withAliases(aliases);
        ExpressionResolver expressions = new ExpressionResolver(context, scope);
        List<Expr> values = outputs.stream().map(Scope.Name::value).toList();
        Block block = new Block(
                from.joins(filtering),
                select.getWhere() == null ? null : filters.resolve(select.getWhere()),
                groupBy(select.getGroupBy(), values, expressions),
                select.getHaving() == null ? null : filters.resolve(select.getHaving()),
                values,
                outputs.stream().map(Scope.Name::name).toList(),
                select.getDistinct() != null && select.getDistinct().getOnSelectItems() == null,
                Block.Ordering.NONE);
        block = block.withOrdering(ordering(select, block, scope));
        if (!context.has(Quirk.LOOSE_GRAMMAR)) {
            block = Grouping.preferringAliases(block, scope);
        }
        return picked(select, context.has(Quirk.GROUPS_BY_KEY) ? Grouping.withDependentColumns(block) : block, scope);
    }

    /** Applies any QUALIFY or DISTINCT ON. */
    private Block picked(PlainSelect select, Block block, Scope scope) {
        List<SelectItem<?>> on =
                select.getDistinct() == null ? null : select.getDistinct().getOnSelectItems();
        if (on == null && select.getQualify() == null) {
            return block;
        }
        if (on != null && select.getQualify() != null) {
            throw Syntax.unsupported(null);
        }
        Expr test = on == null
                ? new ExpressionResolver(context, scope).resolve(select.getQualify())
                : RowPicks.isFirst(
                        on.stream()
                                .map(key -> sortKey(key.getExpression(), block, scope))
                                .toList(),
                        block.ordering());
        return RowPicks.qualified(block, test, context.resolver().nextId());
    }

    private boolean isAll(Expression key) {
        return key instanceof Column column
                && column.getTable() == null
                && context.syntax().token(column.getColumnName()).is("ALL");
    }

    private Expr sortKey(Expression key, Block block, Scope scope) {
        return byAlias(key, scope)
                .orElseGet(() -> byPosition(key, new ExpressionResolver(context, scope).resolve(key), block.outputs()));
    }

    private List<Expr> groupBy(@Nullable GroupByElement groupBy, List<Expr> outputs, ExpressionResolver expressions) {
        if (groupBy == null) {
            return List.of();
        }
        if (groupBy.getGroupByExpressionList().stream().anyMatch(this::isAll)) {
            return Grouping.all(outputs);
        }
        return groupBy.getGroupByExpressionList().stream()
                .map(key -> byPosition(key, expressions.resolve(key), outputs))
                .toList();
    }

    private Block.Ordering ordering(Select select, Block block, Scope scope) {
        ExpressionResolver expressions = new ExpressionResolver(context, scope);
        List<Block.SortKey> keys = new ArrayList<>();
        for (OrderByElement element :
                Objects.requireNonNullElse(select.getOrderByElements(), List.<OrderByElement>of())) {
            Expression key = element.getExpression();

            String nulls = element.getNullOrdering() == null
                    ? ""
                    : " " + element.getNullOrdering().name().replace('_', ' ');
            for (Expr value : isAll(key) ? block.outputs() : List.of(sortKey(key, block, scope))) {
                keys.add(new Block.SortKey(value, (element.isAsc() ? "" : " DESC") + nulls));
            }
        }
        Limit limit = select.getLimit();
        Expression offset =
                select.getOffset() != null ? select.getOffset().getOffset() : limit == null ? null : limit.getOffset();
        return new Block.Ordering(
                keys,
                limit == null ? null : expressions.resolve(limit.getRowCount()),
                offset == null ? null : expressions.resolve(offset),
                !context.has(Quirk.LOOSE_GRAMMAR));
    }

    /** In ORDER BY, a bare name is an alias before it is a column. */
    private Optional<Expr> byAlias(Expression key, Scope scope) {
        if (!(key instanceof Column column)
                || (column.getTable() != null && !scope.columns().isEmpty())) {
            return Optional.empty();
        }
        int index = Skeleton.indexOf(column.getColumnName());
        Token token = context.tokens().at(index);
        return token.isName() && context.syntax().skeleton().endOfSuffix(index) == index
                ? scope.alias(context.dialect().nameOf(token))
                : Optional.empty();
    }

    private Expr byPosition(Expression written, Expr key, List<Expr> outputs) {
        if (written instanceof Column column && key instanceof Expr.Literal literal) {
            String text = context.syntax().token(column.getColumnName()).text();
            if (text.matches("\\d{1,9}")) {
                int position = Integer.parseInt(text);
                if (position < 1 || position > outputs.size()) {
                    throw Syntax.unsupported(literal.span());
                }
                return outputs.get(position - 1);
            }
        }
        return key;
    }
}
