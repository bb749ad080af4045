package dev.tieout.internal.sql.resolve;

import dev.tieout.Span;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.resolve.NameScope.Name;
import dev.tieout.internal.sql.resolve.NameScope.Visibility;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.Skeleton;
import dev.tieout.internal.sql.syntax.Syntax;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import org.jspecify.annotations.Nullable;

/** Resolves a FROM clause into joins, and the names that they bring into scope. */
final class FromResolver {
    /** An ON waits for the whole scope, since SQLite lets it name a later table or an alias. */
    private record Pending(Block.Kind kind, Source source, List<Expr> merged, Collection<Expression> on) {}

    private final Context context;
    private final @Nullable NameScope outer;
    private final List<Name> names = new ArrayList<>();
    private final List<Pending> pending = new ArrayList<>();
    /** The first name after the last comma, since in standard SQL a JOIN reaches no further back. */
    private int chainStart;

    FromResolver(Context context, @Nullable NameScope outer, @Nullable FromItem first, @Nullable List<Join> joins) {
        this.context = context;
        this.outer = outer;
        if (first != null) {
            SourceResolver.Named named = source(first);
            names.addAll(named.names());
            pending.add(new Pending(Block.Kind.INNER, named.source(), List.of(), List.of()));
        }
        if (joins != null) {
            joins.forEach(this::join);
        }
    }

    NameScope scope() {
        return context.scope(List.copyOf(names), List.of(), outer);
    }

    List<Block.Join> joins(NameScope scope) {
        ExpressionResolver expressions = new ExpressionResolver(context, scope);
        List<Block.Join> joins = new ArrayList<>();
        for (Pending join : pending) {
            List<Expr> parts = new ArrayList<>(join.merged());
            join.on().forEach(on -> parts.add(expressions.resolve(on)));
            Expr on = parts.size() > 1
                    ? Expr.Operation.infix("AND", parts, join.source().span())
                    : parts.stream().findFirst().orElse(null);
            joins.add(new Block.Join(join.kind(), join.source(), on));
        }
        return joins;
    }

    private void join(Join join) {
        SourceResolver.Named right = source(join.getFromItem());
        Block.Kind kind = join.isFull()
                ? Block.Kind.FULL
                : join.isLeft() ? Block.Kind.LEFT : join.isRight() ? Block.Kind.RIGHT : Block.Kind.INNER;
        if (join.isSimple() && !context.has(Quirk.LOOSE_GRAMMAR)) {
            chainStart = names.size();
        }
        // A second ON belongs to an earlier join. That is all one only among inner joins.
        boolean nestsOuterJoin = join.getOnExpressions().size() > 1
                && (kind != Block.Kind.INNER
                        || pending.stream()
                                .anyMatch(earlier -> earlier.kind() != Block.Kind.INNER
                                        && earlier.on().isEmpty()
                                        && earlier.merged().isEmpty()));
        if (nestsOuterJoin || (chainStart > 0 && (join.isRight() || join.isFull()))) {
            throw Syntax.unsupported(right.source().span());
        }
        List<Name> added = new ArrayList<>(right.names());
        List<Expr> merged = new ArrayList<>();
        Span span = right.source().span();
        if (join.isNatural()) {
            for (Name name : right.names()) {
                if (name.visibility() == Visibility.PLAIN && indexOf(names, chainStart, name.name()) >= 0) {
                    merged.add(merge(name.name(), kind, added, span, merged.size()));
                }
            }
        }
        for (Column column : join.getUsingColumns()) {
            int index = Skeleton.indexOf(column.getColumnName());
            merged.add(merge(
                    context.name(column.getColumnName()), kind, added, context.span(index, index), merged.size()));
        }
        names.addAll(added);
        pending.add(new Pending(kind, right.source(), merged, join.getOnExpressions()));
    }

    /** Makes one name of a column that both sides have, and gives their equality. */
    private Expr merge(String column, Block.Kind kind, List<Name> added, Span span, int earlier) {
        int left = indexOf(names, chainStart, column);
        int right = indexOf(added, 0, column);
        if (left < 0 || right < 0) {
            throw context.scope(left < 0 ? names : added, List.of(), null).unknown(null, column, span);
        }
        List<Expr> both = List.of(names.get(left).value(), added.get(right).value());
        added.set(right, added.get(right).with(both.get(1), Visibility.QUALIFIED_ONLY));
        if (kind == Block.Kind.RIGHT || kind == Block.Kind.FULL) {
            Expr either = kind == Block.Kind.RIGHT
                    ? both.get(1)
                    : new Expr.Operation("coalesce", both, List.of("COALESCE (", ",", ")"), span);
            names.set(left, names.get(left).with(both.get(0), Visibility.QUALIFIED_ONLY));
            names.add(left, new Name("", column, either, Visibility.PLAIN));
        }
        if (context.has(Quirk.USING_COLUMNS_FIRST)) {
            names.add(chainStart + earlier, names.remove(left));
        }
        return Expr.Operation.infix("=", both, span);
    }

    private int indexOf(List<Name> among, int from, String column) {
        return IntStream.range(from, among.size())
                .filter(index -> among.get(index).visibility() == Visibility.PLAIN
                        && context.dialect()
                                .fold(among.get(index).name())
                                .equals(context.dialect().fold(column)))
                .findFirst()
                .orElse(-1);
    }

    private SourceResolver.Named source(FromItem item) {
        if (!(item instanceof ParenthesedFromItem group) || SourceResolver.subquery(item) != null) {
            return new SourceResolver(context, outer).resolve(item, scope());
        }
        if (group.getAlias() != null && group.getAlias().getAliasColumns() != null) {
            int alias = Skeleton.indexOf(group.getAlias().getName());
            throw Syntax.unsupported(context.span(alias, alias));
        }
        // Joins in parentheses become a subquery whose columns keep their own tables' names.
        FromResolver inner = new FromResolver(context, outer, group.getFromItem(), group.getJoins());
        List<Expr> outputs = inner.names.stream().map(Name::value).toList();
        List<String> columns = inner.names.stream().map(Name::name).toList();
        Block block = Block.select(outputs, columns, inner.joins(inner.scope()), null);
        Source first = inner.pending.get(0).source();
        Source source = Source.of(context.resolver().nextId(), first.label(), block, columns, first.span());
        List<Name> exposed = new ArrayList<>();
        for (Name name : inner.names) {
            String qualifier = group.getAlias() == null
                    ? name.qualifier()
                    : context.name(group.getAlias().getName());
            exposed.add(new Name(qualifier, name.name(), source.column(exposed.size()), name.visibility()));
        }
        return new SourceResolver.Named(source, exposed);
    }
}
