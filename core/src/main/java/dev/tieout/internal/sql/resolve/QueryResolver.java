package dev.tieout.internal.sql.resolve;

import dev.tieout.Span;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.Select;
import dev.tieout.internal.sql.syntax.Syntax;
import dev.tieout.internal.sql.syntax.Term;
import dev.tieout.internal.sql.syntax.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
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
        Context inner = select.with().isEmpty() ? context : context.with(select.with(), outer);
        return context.resolver().nested(() -> new QueryResolver(inner, outer).body(select, recursion));
    }

    private Query body(Select select, Context.@Nullable Recursion recursion) {
        if (select.body() instanceof Select.Plain plain) {
            return block(select, plain);
        }
        Query query = select.body() instanceof Select.Nested nested
                ? resolve(nested.select(), recursion)
                : select.body() instanceof Select.SetOperation operation
                        ? compound(operation, recursion)
                        : values((Select.Values) select.body());
        if (!select.isOrderedOrLimited()) {
            return query;
        }
        Block all = wrap(query);
        return all.withOrdering(ordering(select, all, namesOfBranches(query, all)));
    }

    private Query compound(Select.SetOperation operation, Context.@Nullable Recursion recursion) {
        List<Block> branches = new ArrayList<>();
        for (Select select : operation.branches()) {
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
        return new Compound(branches, operation.operators());
    }

    private Query values(Select.Values values) {
        ExpressionResolver expressions = new ExpressionResolver(context, context.scope(List.of(), List.of(), outer));
        List<Block> branches = new ArrayList<>();
        for (List<Term> cells : values.rows()) {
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

    private Block block(Select whole, Select.Plain select) {
        FromResolver from = new FromResolver(context, outer, select.from());
        Scope scope = from.scope();
        List<Scope.Name> outputs = new ArrayList<>();
        List<Scope.Name> aliases = new ArrayList<>();
        for (Select.Output item : select.outputs()) {
            Scope earlier = context.has(Quirk.ALIASES_IN_OUTPUTS) ? scope.withAliases(aliases) : scope;
            outputs.addAll(new ExpressionResolver(context, earlier).outputs(item));
            if (item.alias() != null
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
                select.where() == null ? null : filters.resolve(select.where()),
                groupBy(select.groupBy(), values, expressions),
                select.having() == null ? null : filters.resolve(select.having()),
                values,
                outputs.stream().map(Scope.Name::name).toList(),
                select.distinct(),
                Block.Ordering.NONE);
        block = block.withOrdering(ordering(whole, block, scope));
        if (!context.has(Quirk.LOOSE_GRAMMAR)) {
            block = Grouping.preferringAliases(block, scope);
        }
        return picked(select, context.has(Quirk.GROUPS_BY_KEY) ? Grouping.withDependentColumns(block) : block, scope);
    }

    /** Applies any QUALIFY or DISTINCT ON. */
    private Block picked(Select.Plain select, Block block, Scope scope) {
        Term qualify = select.qualify();
        if (select.distinctOn().isEmpty() && qualify == null) {
            return block;
        }
        if (!select.distinctOn().isEmpty() && qualify != null) {
            throw Syntax.unsupported(null);
        }
        Expr test = qualify != null
                ? new ExpressionResolver(context, scope).resolve(qualify)
                : RowPicks.isFirst(
                        select.distinctOn().stream()
                                .map(key -> sortKey(key, block, scope))
                                .toList(),
                        block.ordering());
        return RowPicks.qualified(block, test, context.resolver().nextId());
    }

    private boolean isAll(Term key) {
        return key instanceof Term.Leaf leaf
                && !leaf.isQualified()
                && context.tokens().at(leaf.last()).is("ALL");
    }

    private Expr sortKey(Term key, Block block, Scope scope) {
        return byAlias(key, scope)
                .orElseGet(() -> byPosition(key, new ExpressionResolver(context, scope).resolve(key), block.outputs()));
    }

    private List<Expr> groupBy(List<Term> keys, List<Expr> outputs, ExpressionResolver expressions) {
        List<Expr> values = new ArrayList<>();
        for (Term key : keys) {
            if (isAll(key)) {
                return Grouping.all(outputs);
            }
            values.add(byPosition(key, expressions.resolve(key), outputs));
        }
        return values;
    }

    private Block.Ordering ordering(Select select, Block block, Scope scope) {
        ExpressionResolver expressions = new ExpressionResolver(context, scope);
        List<Block.SortKey> keys = new ArrayList<>();
        for (Select.SortKey key : select.order()) {
            for (Expr value : isAll(key.value()) ? block.outputs() : List.of(sortKey(key.value(), block, scope))) {
                keys.add(new Block.SortKey(value, key.direction()));
            }
        }
        return new Block.Ordering(
                keys,
                select.limit() == null ? null : expressions.resolve(select.limit()),
                select.offset() == null ? null : expressions.resolve(select.offset()),
                !context.has(Quirk.LOOSE_GRAMMAR));
    }

    /** In ORDER BY, a bare name is an alias before it is a column. */
    private Optional<Expr> byAlias(Term key, Scope scope) {
        if (!(bare(key) instanceof Term.Leaf leaf)
                || (leaf.isQualified() && !scope.columns().isEmpty())) {
            return Optional.empty();
        }
        Token token = context.tokens().at(leaf.last());
        return token.isName() && !context.hasSuffix(leaf.last())
                ? scope.alias(context.dialect().nameOf(token))
                : Optional.empty();
    }

    /** Engines drop a key's parentheses before they ask whether it is an alias or a position. */
    private Term bare(Term key) {
        return key instanceof Term.Parentheses around
                        && around.items().size() == 1
                        && !context.hasSuffix(context.tokens().partner(around.open()))
                ? bare(around.items().get(0))
                : key;
    }

    private Expr byPosition(Term written, Expr key, List<Expr> outputs) {
        if (bare(written) instanceof Term.Leaf leaf && key instanceof Expr.Literal literal) {
            String text = context.tokens().at(leaf.last()).text();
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
