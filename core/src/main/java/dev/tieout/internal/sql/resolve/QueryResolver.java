package dev.tieout.internal.sql.resolve;

import dev.tieout.Span;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.Skeleton;
import dev.tieout.internal.sql.syntax.Syntax;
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
record QueryResolver(Context context, @Nullable NameScope outer) {

    /** @param recursion set where this query is a CTE's definition */
    Query resolve(Select select, Context.@Nullable Recursion recursion) {
        Context inner = select.getWithItemsList() == null ? context : context.with(select.getWithItemsList(), outer);
        return context.resolver().nested(() -> new QueryResolver(inner, outer).body(select, recursion));
    }

    private Query body(Select select, Context.@Nullable Recursion recursion) {
        if (select instanceof PlainSelect plain) {
            return plain(plain);
        }
        Query query;
        if (select instanceof ParenthesedSelect parenthesed) {
            query = resolve(parenthesed.getSelect(), recursion);
        } else if (select instanceof SetOperationList list) {
            hoistOrdering(list);
            query = compound(list, recursion);
        } else if (select instanceof Values values) {
            query = values(values);
        } else {
            throw Syntax.unsupported(null);
        }
        if (!isOrderedOrLimited(select)) {
            return query;
        }
        Block all = wrap(query);
        return all.withOrdering(ordering(select, all, namesOfBranches(query, all)));
    }

    private static boolean isOrderedOrLimited(Select select) {
        return select.getOrderByElements() != null || select.getLimit() != null || select.getOffset() != null;
    }

    /** The parser may leave a set operation's ORDER BY or LIMIT on a branch. The engine applies it to the whole. */
    private void hoistOrdering(SetOperationList list) {
        Select last = list.getSelects().get(list.getSelects().size() - 1);
        if (last.getOrderByElements() != null) {
            list.setOrderByElements(last.getOrderByElements());
        }
        if (last.getLimit() != null) {
            list.setLimit(last.getLimit());
        }
        if (last.getOffset() != null) {
            list.setOffset(last.getOffset());
        }
        last.setOrderByElements(null);
        last.setLimit(null);
        last.setOffset(null);
        for (Select branch : list.getSelects()) {
            if (isOrderedOrLimited(branch)) {
                int operator = context.syntax().lastToken(branch) + 1;
                throw Syntax.unsupported(context.span(operator, operator));
            }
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
                throw Syntax.unsupported(branch.output(0).span());
            }
        }
        return new Compound(
                branches, list.getOperations().stream().map(Object::toString).toList());
    }

    private Query values(Values values) {
        ExpressionResolver expressions = new ExpressionResolver(context, context.scope(List.of(), List.of(), outer));
        List<Block> branches = new ArrayList<>();
        for (Expression row : Context.items(values.getExpressions())) {
            List<? extends Expression> cells =
                    row instanceof ExpressionList<?> list ? Context.keys(list) : List.of(row);
            List<Expr> outputs = cells.stream().map(expressions::resolve).toList();
            List<String> names = IntStream.rangeClosed(1, outputs.size())
                    .mapToObj(index -> "column" + index)
                    .toList();
            branches.add(Block.select(outputs, names, List.of(), null));
            if (outputs.size() != branches.get(0).outputs().size()) {
                throw Syntax.unsupported(null);
            }
        }
        return branches.size() == 1
                ? branches.get(0)
                : new Compound(branches, Collections.nCopies(branches.size() - 1, "UNION ALL"));
    }

    private Block wrap(Query query) {
        Span span = query.output(0).span();
        return Block.allOf(Source.of(context.resolver().nextId(), "the subquery", query, query.names(), span));
    }

    /** The ORDER BY of a set operation may name a column of any branch, also with its table. */
    private NameScope namesOfBranches(Query query, Block all) {
        List<NameScope.Name> names = new ArrayList<>();
        for (Block branch : query.branches()) {
            for (int index = 0; index < branch.outputs().size(); index++) {
                names.add(new NameScope.Name(
                        "", branch.names().get(index), all.output(index), NameScope.Visibility.PLAIN));
                if (branch.output(index) instanceof Expr.Column column) {
                    names.add(new NameScope.Name("", column.name(), all.output(index), NameScope.Visibility.PLAIN));
                }
            }
        }
        return context.scope(List.of(), names, outer);
    }

    /** A SELECT before any subtotals, QUALIFY or DISTINCT ON. */
    private record Plain(Block block, @Nullable Expr rowTest) {}

    private Block plain(PlainSelect select) {
        GroupingSets sets = GroupingSets.of(context, select.getGroupBy());
        Plain plain = block(select, sets.keys());
        if (!sets.hasSubtotals()) {
            return plain.rowTest() == null
                    ? plain.block()
                    : RowPicks.qualified(
                            plain.block(), plain.rowTest(), context.resolver().nextId());
        } else if (plain.rowTest() != null) {
            throw Syntax.unsupported(plain.rowTest().span());
        }
        return SubtotalUnion.of(
                sets.sets(),
                () -> block(select, sets.keys()).block(),
                context.resolver().nextId());
    }

    private Plain block(PlainSelect select, List<Expression> keys) {
        FromResolver from = new FromResolver(context, outer, select.getFromItem(), select.getJoins());
        NameScope scope = from.scope();
        List<NameScope.Name> outputs = new ArrayList<>();
        List<NameScope.Name> aliases = new ArrayList<>();
        for (SelectItem<?> item : select.getSelectItems()) {
            NameScope earlier = context.has(Quirk.ALIASES_IN_OUTPUTS) ? scope.withAliases(aliases) : scope;
            outputs.addAll(new ExpressionResolver(context, earlier).outputs(item));
            if (item.getAlias() != null
                    || (context.has(Quirk.NAMES_OUTPUTS)
                            && !(outputs.get(outputs.size() - 1).value() instanceof Expr.Column))) {
                aliases.add(outputs.get(outputs.size() - 1));
            }
        }
        NameScope filtering = context.has(Quirk.ALIASES_IN_FILTERS) ? scope.withAliases(aliases) : scope;
        ExpressionResolver filters = new ExpressionResolver(context, filtering);
        scope = scope.withAliases(aliases);
        ExpressionResolver expressions = new ExpressionResolver(context, scope);
        List<Expr> values = outputs.stream().map(NameScope.Name::value).toList();
        Block block = new Block(
                from.joins(filtering),
                select.getWhere() == null ? null : filters.resolve(select.getWhere()),
                groupBy(keys, values, expressions),
                select.getHaving() == null ? null : filters.resolve(select.getHaving()),
                values,
                outputs.stream().map(NameScope.Name::name).toList(),
                select.getDistinct() != null && select.getDistinct().getOnSelectItems() == null,
                Block.Ordering.NONE);
        block = block.withOrdering(ordering(select, block, scope));
        if (!context.has(Quirk.LOOSE_GRAMMAR)) {
            block = StrictGrouping.preferringAliases(block, scope);
        }
        block = context.has(Quirk.GROUPS_BY_KEY) ? StrictGrouping.withDependentColumns(block) : block;
        return new Plain(block, rowTest(select, block, scope));
    }

    /** The test that any QUALIFY or DISTINCT ON stands for. */
    private @Nullable Expr rowTest(PlainSelect select, Block block, NameScope scope) {
        List<SelectItem<?>> on =
                select.getDistinct() == null ? null : select.getDistinct().getOnSelectItems();
        if (on == null && select.getQualify() == null) {
            return null;
        }
        if (on != null && select.getQualify() != null) {
            throw Syntax.unsupported(null);
        }
        return on == null
                ? new ExpressionResolver(context, scope).resolve(select.getQualify())
                : RowPicks.isFirst(
                        on.stream()
                                .map(key -> sortKey(key.getExpression(), block, scope))
                                .toList(),
                        block.ordering());
    }

    private boolean isAll(Expression key) {
        return key instanceof Column column
                && column.getTable() == null
                && context.syntax().token(column.getColumnName()).is("ALL");
    }

    private Expr sortKey(Expression key, Block block, NameScope scope) {
        return byAlias(key, scope)
                .orElseGet(() -> byPosition(key, new ExpressionResolver(context, scope).resolve(key), block.outputs()));
    }

    private List<Expr> groupBy(List<Expression> keys, List<Expr> outputs, ExpressionResolver expressions) {
        if (keys.stream().anyMatch(this::isAll)) {
            return StrictGrouping.all(outputs);
        }
        return keys.stream()
                .map(key -> byPosition(key, expressions.resolve(key), outputs))
                .toList();
    }

    private Block.Ordering ordering(Select select, Block block, NameScope scope) {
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
    private Optional<Expr> byAlias(Expression key, NameScope scope) {
        return bare(key) instanceof Column column
                        && (column.getTable() == null || scope.columns().isEmpty())
                        && context.syntax().token(column.getColumnName()).isName()
                ? scope.alias(context.name(column.getColumnName()))
                : Optional.empty();
    }

    /** A lone name or literal, out of any parentheses, which engines drop before they ask what it stands for. */
    private @Nullable Expression bare(Expression key) {
        int depth = 0;
        Expression inner = key;
        for (; inner instanceof ParenthesedExpressionList<?> around && around.size() == 1; depth++) {
            inner = around.get(0);
        }
        if (!(inner instanceof Column column)) {
            return null;
        }
        int leaf = Skeleton.indexOf(column.getColumnName());
        return IntStream.rangeClosed(leaf, leaf + depth)
                        .anyMatch(context.syntax().skeleton()::hasSuffix)
                ? null
                : column;
    }

    private Expr byPosition(Expression written, Expr key, List<Expr> outputs) {
        if (bare(written) instanceof Column column && key instanceof Expr.Literal literal) {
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
