package dev.tieout.internal.resolve;

import dev.tieout.internal.query.Expr;
import dev.tieout.internal.query.Expr.Aggregate;
import dev.tieout.internal.query.Expr.Operation;
import dev.tieout.internal.resolve.ExpressionResolver.Placed;
import dev.tieout.internal.sql.Skeleton;
import dev.tieout.internal.sql.Syntax;
import dev.tieout.internal.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.AnalyticType;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.statement.select.OrderByElement;
import org.jspecify.annotations.Nullable;

/** Resolves a call into a scalar operation, an aggregate or a window function. */
final class CallResolver {
    private static final Pattern AGGREGATES = Pattern.compile("sum|total|avg|count|min|max|group_concat|string_agg"
            + "|jsonb?_group_\\w+|median|mode|stdev|stddev\\w*|variance|var_\\w+|\\w+_quartile|percentile\\w*");
    private static final Set<String> TAKE_DATES = Set.of("date", "datetime", "strftime", "julianday", "unixepoch");

    private final Context context;
    private final ExpressionResolver expressions;
    private final List<Placed> parts = new ArrayList<>();

    CallResolver(Context context, ExpressionResolver expressions) {
        this.context = context;
        this.expressions = expressions;
    }

    Placed function(Function function, boolean compared) {
        if (function.getMultipartName().size() != 1) {
            throw Syntax.unsupported(null);
        }
        int first = Skeleton.indexOf(function.getName());
        List<Expr> arguments = arguments(first, function.getParameters(), compared);
        add(sortKeys(function.getOrderByElements()));
        Placed call = call(first, context.tokens().partner(first + 1));
        boolean scalarExtreme = call.expr().is("min", "max") && arguments.size() > 1;
        if (scalarExtreme || !AGGREGATES.matcher(name(first)).matches()) {
            return call;
        }
        return aggregate(call, arguments, null, null);
    }

    Placed analytic(AnalyticExpression analytic) {
        int first = Skeleton.indexOf(analytic.getName());
        List<Expression> written = Stream.of(analytic.getExpression(), analytic.getOffset(), analytic.getDefaultValue())
                .filter(Objects::nonNull)
                .toList();
        List<Expr> arguments = arguments(first, written, false);
        add(sortKeys(analytic.getFuncOrderBy()));
        Tokens tokens = context.tokens();
        int last = tokens.partner(first + 1);
        Expr filter = null;
        if (analytic.getFilterExpression() != null) {
            filter = add(List.of(analytic.getFilterExpression())).get(0);
            last = tokens.partner(last + 2);
        }
        Expr.Window window = null;
        if (analytic.getType() != AnalyticType.FILTER_ONLY) {
            window = new Expr.Window(
                    add(analytic.getPartitionExpressionList()), add(sortKeys(analytic.getOrderByElements())));
            last = tokens.partner(last + 2);
        }
        return aggregate(call(first, last), arguments, filter, window);
    }

    /** An unknown quoted name is text only in a scalar call that is compared, or where it reads as a date's format. */
    private List<Expr> arguments(int first, @Nullable List<? extends Expression> written, boolean compared) {
        if (written == null || context.tokens().at(first + 2).is("*")) {
            return List.of();
        }
        boolean mayBeText = compared && !AGGREGATES.matcher(name(first)).matches();
        for (Expression argument : written) {
            boolean text = TAKE_DATES.contains(name(first)) ? isDateText(argument) : mayBeText;
            parts.add(expressions.place(argument, text));
        }
        return parts.stream().map(Placed::expr).toList();
    }

    /** A format, a date or a modifier, which no column's name starts like. */
    private boolean isDateText(Expression argument) {
        return argument instanceof net.sf.jsqlparser.schema.Column column
                && context.name(column.getColumnName()).matches("(?s)[-+%\\d].*|now|start of .*");
    }

    private List<Expr> add(@Nullable List<? extends Expression> written) {
        List<Placed> placed = written == null
                ? List.of()
                : written.stream().map(part -> expressions.place(part, false)).toList();
        parts.addAll(placed);
        return placed.stream().map(Placed::expr).toList();
    }

    private static List<Expression> sortKeys(@Nullable List<OrderByElement> elements) {
        return elements == null
                ? List.of()
                : elements.stream().map(OrderByElement::getExpression).toList();
    }

    private Placed call(int first, int last) {
        return expressions.operation(name(first), parts, first, last);
    }

    private Placed aggregate(Placed call, List<Expr> arguments, @Nullable Expr filter, Expr.@Nullable Window window) {
        boolean distinct = context.tokens().at(call.first() + 2).is("DISTINCT");
        return new Placed(
                new Aggregate((Operation) call.expr(), arguments, distinct, filter, window), call.first(), call.last());
    }

    private String name(int first) {
        return context.tokens().at(first).value().toLowerCase(Locale.ROOT);
    }
}
