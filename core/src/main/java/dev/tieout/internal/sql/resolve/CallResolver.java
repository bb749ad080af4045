package dev.tieout.internal.sql.resolve;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Expr.Operation;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.resolve.ExpressionResolver.Placed;
import dev.tieout.internal.sql.syntax.Functions;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.ReadOnlyGuard;
import dev.tieout.internal.sql.syntax.Skeleton;
import dev.tieout.internal.sql.syntax.Syntax;
import dev.tieout.internal.sql.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.AnalyticType;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.statement.select.OrderByElement;
import org.jspecify.annotations.Nullable;

/** Resolves a call into a scalar operation, an aggregate or a window function. */
final class CallResolver {
    /** The checks know each function by one name. */
    private static final Map<String, String> SYNONYMS = Map.ofEntries(
            Map.entry("mean", "avg"),
            Map.entry("favg", "avg"),
            Map.entry("fsum", "sum"),
            Map.entry("kahan_sum", "sum"),
            Map.entry("sumkahan", "sum"),
            Map.entry("count_star", "count"),
            Map.entry("try_cast", "cast"),
            Map.entry("arbitrary", "any_value"),
            Map.entry("first", "any_value"),
            Map.entry("grouping_id", "grouping"));

    private static final Set<String> COUNT_WHERE = Set.of("count_if", "countif");
    private static final Set<String> COUNT_DISTINCT = Set.of("approx_distinct", "approx_count_distinct");
    /** They stand where a call could, and are not one. */
    private static final Set<String> NOT_FUNCTIONS = Set.of("rollup", "cube", "sets", "any", "some", "array");

    private static final Set<String> TAKE_DATES = Set.of("date", "datetime", "strftime", "julianday", "unixepoch");

    private final Context context;
    private final ExpressionResolver expressions;
    private final List<Placed> parts = new ArrayList<>();
    private int first;
    private int open;
    private String name = "";

    CallResolver(Context context, ExpressionResolver expressions) {
        this.context = context;
        this.expressions = expressions;
    }

    Placed function(Function function, boolean compared) {
        Placed call = tableFunction(function, compared);
        // In a select list it would multiply the rows where no check looks.
        if (context.dialect().givesRows(name)) {
            throw Syntax.unsupported(call.expr().span());
        }
        return call;
    }

    /** A call that may give many rows. */
    Placed tableFunction(Function function, boolean compared) {
        readName(function.getMultipartName());
        List<Expr> arguments = arguments(Context.keys(function.getParameters()), compared);
        arguments = measured(arguments, add(sortKeys(function.getOrderByElements())));
        int last = endOfArguments();
        boolean scalarExtreme =
                (name.equals("min") || name.equals("max")) && arguments.size() > 1 && context.has(Quirk.LOOSE_GRAMMAR);
        if (last == context.tokens().partner(open)
                && (scalarExtreme || !context.dialect().isAggregate(name))) {
            boolean clock = Functions.isClock(name)
                    || (name.equals("age") && arguments.size() == 1)
                    || (name.equals("cast")
                            && !context.has(Quirk.LOOSE_GRAMMAR)
                            && arguments.stream().anyMatch(LeafResolver::namesToday));
            return call(clock ? "now" : name, last);
        }
        return aggregate(last, arguments, null, null);
    }

    private void readName(List<String> masks) {
        first = Skeleton.indexOf(masks.get(0));
        open = Skeleton.indexOf(masks.get(masks.size() - 1)) + 1;
        name = ReadOnlyGuard.functionName(context.tokens(), first, open - 1);
        if (NOT_FUNCTIONS.contains(name) || !context.tokens().at(open).is("(")) {
            throw Syntax.unsupported(context.span(first, open));
        }
        if (context.view() == null) {
            context.resolver()
                    .requireHarmless(name, context.span(first, context.tokens().partner(open)));
        }
        if (!Functions.isPure(name)) {
            context.resolver().catalog().warehouse().readFunctions();
        }
    }

    /** The last token before any FILTER or OVER. */
    private int endOfArguments() {
        Tokens tokens = context.tokens();
        int close = tokens.partner(open);
        if (tokens.at(close + 1).is("WITHIN") && tokens.at(close + 3).is("(")) {
            return tokens.partner(close + 3);
        }
        return tokens.at(close + 2).is("NULLS") && tokens.at(close + 3).is("OVER") ? close + 2 : close;
    }

    /** A percentile measures what it is ordered by. */
    private static List<Expr> measured(List<Expr> arguments, List<Expr> order) {
        return !order.isEmpty() && arguments.stream().allMatch(Expr.Literal.class::isInstance) ? order : arguments;
    }

    Placed analytic(AnalyticExpression analytic) {
        readName(List.of(analytic.getName().split("[. ]", -1)));
        List<Expression> written = Stream.of(analytic.getExpression(), analytic.getOffset(), analytic.getDefaultValue())
                .filter(Objects::nonNull)
                .toList();
        List<Expr> arguments = arguments(written, false);
        arguments = measured(arguments, add(sortKeys(analytic.getFuncOrderBy())));
        Tokens tokens = context.tokens();
        int last = endOfArguments();
        Expr filter = null;
        if (analytic.getFilterExpression() != null) {
            filter = add(List.of(analytic.getFilterExpression())).get(0);
            last = tokens.partner(last + 2);
        }
        Expr.Window window = null;
        if (analytic.getType() != AnalyticType.FILTER_ONLY) {
            window = new Expr.Window(
                    add(Context.keys(analytic.getPartitionExpressionList())),
                    add(sortKeys(analytic.getOrderByElements())));
            last = tokens.partner(last + 2);
        }
        return aggregate(last, arguments, filter, window);
    }

    /** An unknown quoted name is text only in a scalar call that is compared, or where it reads as a date's format. */
    private List<Expr> arguments(List<? extends Expression> written, boolean compared) {
        if (context.tokens().at(open + 1).is("*")) {
            return List.of();
        }
        boolean mayBeText = compared && !context.dialect().isAggregate(name);
        for (Expression argument : written) {
            boolean text = TAKE_DATES.contains(name) ? isDateText(argument) : mayBeText;
            parts.add(expressions.place(argument, text));
        }
        return parts.stream().map(Placed::expr).toList();
    }

    /** A format, a date or a modifier, which no column's name starts like. */
    private boolean isDateText(Expression argument) {
        return argument instanceof net.sf.jsqlparser.schema.Column column
                && context.name(column.getColumnName()).matches("(?s)[-+%\\d].*|now|start of .*");
    }

    private List<Expr> add(List<? extends Expression> written) {
        List<Placed> placed =
                written.stream().map(part -> expressions.place(part, false)).toList();
        parts.addAll(placed);
        return placed.stream().map(Placed::expr).toList();
    }

    private static List<Expression> sortKeys(@Nullable List<OrderByElement> elements) {
        return elements == null
                ? List.of()
                : elements.stream().map(OrderByElement::getExpression).toList();
    }

    private Placed call(String operator, int last) {
        return expressions.operation(SYNONYMS.getOrDefault(operator, operator), parts, first, last);
    }

    private Placed aggregate(int last, List<Expr> arguments, @Nullable Expr filter, Expr.@Nullable Window window) {
        boolean distinct = context.tokens().at(open + 1).is("DISTINCT");
        boolean countsWhere = COUNT_WHERE.contains(name) && arguments.size() == 1 && !distinct;
        Operation call = (Operation) call(countsWhere || COUNT_DISTINCT.contains(name) ? "count" : name, last)
                .expr();
        Expr tests = Rewrite.all(
                Stream.concat(arguments.stream(), Stream.ofNullable(filter)).toList());
        Aggregate aggregate = countsWhere
                ? new Aggregate(call, List.of(), false, tests, window)
                : new Aggregate(call, arguments, distinct || COUNT_DISTINCT.contains(name), filter, window);
        return new Placed(aggregate, first, last);
    }
}
