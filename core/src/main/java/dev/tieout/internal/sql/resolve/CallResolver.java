package dev.tieout.internal.sql.resolve;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Expr.Operation;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.resolve.ExpressionResolver.Placed;
import dev.tieout.internal.sql.syntax.Functions;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.ReadOnlyGuard;
import dev.tieout.internal.sql.syntax.Syntax;
import dev.tieout.internal.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves a call into a scalar operation, an aggregate or a window function. */
final class CallResolver {
    /** The checks know each function by one name. */
    private static final Map<String, String> SYNONYMS = Map.of(
            "mean",
            "avg",
            "favg",
            "avg",
            "fsum",
            "sum",
            "kahan_sum",
            "sum",
            "sumkahan",
            "sum",
            "count_star",
            "count",
            "try_cast",
            "cast",
            "arbitrary",
            "any_value",
            "first",
            "any_value");

    private static final Set<String> COUNT_WHERE = Set.of("count_if", "countif");
    private static final Set<String> COUNT_DISTINCT = Set.of("approx_distinct", "approx_count_distinct");
    /** They stand where a call could, and are not one. */
    private static final Set<String> NOT_FUNCTIONS = Set.of("rollup", "cube", "any", "some", "array");

    private static final Set<String> TAKE_DATES = Set.of("date", "datetime", "strftime", "julianday", "unixepoch");
    private static final Pattern DATE_TEXT = Pattern.compile("(?s)[-+%\\d].*|now|start of .*");

    private final Context context;
    private final ExpressionResolver expressions;
    private final Term.Call call;
    private final int open;
    private final String name;
    private final List<Placed> parts = new ArrayList<>();

    CallResolver(Context context, ExpressionResolver expressions, Term.Call call) {
        this.context = context;
        this.expressions = expressions;
        this.call = call;
        this.open = call.name().last() + 1;
        this.name = ReadOnlyGuard.functionName(context.tokens(), call.name().first(), open - 1);
    }

    Placed value(boolean compared) {
        Placed placed = rows(compared);
        // In a select list it would multiply the rows where no check looks.
        if (context.dialect().givesRows(name)) {
            throw Syntax.unsupported(placed.expr().span());
        }
        return placed;
    }

    /** A call that may give many rows. */
    Placed rows(boolean compared) {
        requireAllowed();
        boolean plain = call.last() == context.tokens().partner(open);
        List<Expr> arguments = measured(arguments(compared && plain), add(call.order()));
        boolean scalarExtreme =
                (name.equals("min") || name.equals("max")) && arguments.size() > 1 && context.has(Quirk.LOOSE_GRAMMAR);
        if (plain && (scalarExtreme || !context.dialect().isAggregate(name))) {
            boolean clock = Functions.isClock(name)
                    || (name.equals("age") && arguments.size() == 1)
                    || (name.equals("cast")
                            && !context.has(Quirk.LOOSE_GRAMMAR)
                            && arguments.stream().anyMatch(LeafResolver::namesToday));
            return operation(clock ? "now" : name);
        }
        Term.Window window = call.window();
        return aggregate(
                arguments,
                call.filter() == null ? null : add(List.of(call.filter())).get(0),
                window == null ? null : new Expr.Window(add(window.partition()), add(window.order())));
    }

    private void requireAllowed() {
        int first = call.name().first();
        if (NOT_FUNCTIONS.contains(name) || !context.tokens().at(open).is("(")) {
            throw Syntax.unsupported(context.span(first, open));
        }
        if (context.view() == null) {
            context.resolver()
                    .requireHarmless(name, context.span(first, context.tokens().partner(open)));
        }
    }

    /** A percentile measures what it is ordered by. */
    private static List<Expr> measured(List<Expr> arguments, List<Expr> order) {
        return !order.isEmpty() && arguments.stream().allMatch(Expr.Literal.class::isInstance) ? order : arguments;
    }

    /** An unknown quoted name is text only in a scalar call that is compared, or where it reads as a date's format. */
    private List<Expr> arguments(boolean compared) {
        if (context.tokens().at(open + 1).is("*")) {
            return List.of();
        }
        boolean mayBeText = compared && !context.dialect().isAggregate(name);
        List<Expr> arguments = new ArrayList<>();
        for (Term argument : call.arguments()) {
            arguments.add(add(argument, TAKE_DATES.contains(name) ? isDateText(argument) : mayBeText));
        }
        return arguments;
    }

    /** A format, a date or a modifier, which no column's name starts like. */
    private boolean isDateText(Term argument) {
        return argument instanceof Term.Leaf leaf
                && DATE_TEXT.matcher(context.name(leaf.last())).matches();
    }

    private List<Expr> add(List<Term> written) {
        return written.stream().map(part -> add(part, false)).toList();
    }

    private Expr add(Term written, boolean compared) {
        Placed placed = expressions.place(written, compared);
        parts.add(placed);
        return placed.expr();
    }

    private Placed operation(String operator) {
        return expressions.operation(
                SYNONYMS.getOrDefault(operator, operator), parts, call.name().first(), call.last());
    }

    private Placed aggregate(List<Expr> arguments, @Nullable Expr filter, Expr.@Nullable Window window) {
        boolean distinct = context.tokens().at(open + 1).is("DISTINCT");
        boolean countsWhere = COUNT_WHERE.contains(name) && arguments.size() == 1 && !distinct;
        Placed placed = operation(countsWhere || COUNT_DISTINCT.contains(name) ? "count" : name);
        Operation whole = (Operation) placed.expr();
        Aggregate aggregate = countsWhere
                ? new Aggregate(
                        whole,
                        List.of(),
                        false,
                        Rewrite.all(Stream.concat(arguments.stream(), Stream.ofNullable(filter))
                                .toList()),
                        window)
                : new Aggregate(whole, arguments, distinct || COUNT_DISTINCT.contains(name), filter, window);
        return new Placed(aggregate, placed.first(), placed.last());
    }
}
