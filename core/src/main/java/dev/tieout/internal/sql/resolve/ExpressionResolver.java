package dev.tieout.internal.sql.resolve;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Literal;
import dev.tieout.internal.sql.model.Expr.Operation;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.syntax.Precedence;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.ReadOnlyGuard;
import dev.tieout.internal.sql.syntax.Skeleton;
import dev.tieout.internal.sql.syntax.SqlToken;
import dev.tieout.internal.sql.syntax.Syntax;
import dev.tieout.internal.sql.syntax.Tokens;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.arithmetic.Addition;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.SelectItem;

/** Resolves an expression. The SQL between its operands is kept from the tokens, so that it can be written back. */
final class ExpressionResolver {
    private static final Map<String, String> SYNONYMS = Map.of("==", "=", "!=", "<>");
    private static final Set<String> BEFORE_A_VALUE =
            Set.of("(", ",", "SELECT", "DISTINCT", "BY", "WHERE", "WHEN", "THEN", "ELSE");
    private static final Set<String> ASSOCIATIVE = Set.of("AND", "OR", "+", "||");

    /** An expression, with the first and last of its tokens. */
    record Placed(Expr expr, int first, int last) {}

    private final Context context;
    private final NameScope scope;
    private final Tokens tokens;
    private int prefixes;

    ExpressionResolver(Context context, NameScope scope) {
        this.context = context;
        this.scope = scope;
        this.tokens = context.tokens();
    }

    Expr resolve(Expression expression) {
        return place(expression, false).expr();
    }

    /** The columns that one item of a select list gives. */
    List<NameScope.Name> outputs(SelectItem<?> item) {
        Expression expression = item.getExpression();
        List<NameScope.Name> star = new LeafResolver(context, scope).star(expression);
        if (!star.isEmpty()) {
            return star;
        }
        Expr value = resolve(expression);
        String name =
                item.getAlias() != null ? context.alias(item.getAlias().getName()) : impliedName(expression, value);
        return List.of(new NameScope.Name("", name, value, NameScope.Visibility.PLAIN));
    }

    private String impliedName(Expression expression, Expr value) {
        boolean namesCalls = context.has(Quirk.NAMES_OUTPUTS);
        if (expression instanceof Column column) {
            return !namesCalls || context.syntax().token(column.getColumnName()).isName()
                    ? context.name(column.getColumnName())
                    : "";
        } else if (expression instanceof Function function && namesCalls) {
            List<String> name = function.getMultipartName();
            return value.is("cast") && !value.operands().isEmpty()
                    ? impliedName(function.getParameters().get(0), value.operand(0))
                    : context.name(name.get(name.size() - 1));
        }
        return expression instanceof AnalyticExpression analytic && namesCalls
                ? context.name(analytic.getName())
                : value instanceof Expr.Column column ? column.name() : "";
    }

    /** @param compared whether the value is compared with another, where an unknown quoted name may be text */
    Placed place(Expression expression, boolean compared) {
        Placed placed = context.resolver().nested(() -> node(expression, compared));
        int last = context.syntax().skeleton().endOfSuffix(placed.last());
        if (last == placed.last()) {
            return placed;
        }
        String operator = LeafResolver.namesToday(placed.expr())
                ? "now"
                : tokens.at(placed.last() + 1).key();
        return operation(operator, List.of(placed), placed.first(), last);
    }

    private Placed node(Expression expression, boolean compared) {
        if (expression instanceof Column column) {
            return new LeafResolver(context, scope).resolve(column, compared);
        } else if (expression instanceof BinaryExpression binary) {
            return chain(binary, compared);
        } else if (expression instanceof ParenthesedExpressionList<?> list && !list.isEmpty()) {
            return parentheses(list, compared);
        } else if (expression instanceof Function function) {
            return new CallResolver(context, this).function(function, compared);
        } else if (expression instanceof AnalyticExpression analytic) {
            return new CallResolver(context, this).analytic(analytic);
        } else if (expression instanceof ParenthesedSelect select) {
            int first = context.syntax().firstToken(select);
            Query query = new QueryResolver(context, scope).resolve(select, null);
            int last = tokens.partner(first);
            return new Placed(new Expr.Subquery(query, context.span(first, last)), first, last);
        } else if (expression instanceof CaseExpression choice) {
            return choice(choice);
        } else if (expression instanceof InExpression in) {
            return in(in);
        } else if (expression instanceof Between between && !(between.getBetweenExpressionEnd() instanceof EqualsTo)) {
            // The parser takes a comparison that follows into the upper bound, where most engines do not.
            List<Placed> parts = Stream.of(
                            between.getLeftExpression(),
                            between.getBetweenExpressionStart(),
                            between.getBetweenExpressionEnd())
                    .map(part -> place(part, true))
                    .toList();
            return operation(
                    between.isNot() ? "NOT BETWEEN" : "BETWEEN",
                    parts,
                    parts.get(0).first(),
                    parts.get(2).last());
        } else if (expression instanceof NotExpression not) {
            return operand(new ArrayDeque<>(List.of(not)), false);
        }
        throw Syntax.unsupported(null);
    }

    /** A long run of one operator is a deep tree on its left, so that side is walked without recursion. */
    private Placed chain(BinaryExpression root, boolean compared) {
        Deque<Expression> operands = new ArrayDeque<>();
        Expression leftmost = root;
        while (leftmost instanceof BinaryExpression binary && binary.getClass() == root.getClass()) {
            operands.push(binary.getRightExpression());
            leftmost = binary.getLeftExpression();
        }
        operands.push(leftmost);
        return grouped(operands, Integer.MIN_VALUE, root instanceof EqualsTo || (compared && root instanceof Addition));
    }

    /**
     * Takes operands for as long as the operator before them has at least some rank, and groups them as the engine
     * does. A stretch of one operator whose order is no matter becomes one operation.
     */
    private Placed grouped(Deque<Expression> operands, int least, boolean compared) {
        List<Placed> run = new ArrayList<>(List.of(operand(operands, compared)));
        String operator = "";
        while (!operands.isEmpty()) {
            int at = run.get(run.size() - 1).last() + 1;
            int rank = Precedence.of(tokens.at(at), context.dialect());
            if (rank < least) {
                break;
            }
            Placed right = grouped(operands, rank + 1, compared);
            String next = words(at, right.first());
            next = SYNONYMS.getOrDefault(next, next);
            if (run.size() > 1 && !(next.equals(operator) && ASSOCIATIVE.contains(next))) {
                run = new ArrayList<>(List.of(infix(operator, run)));
            }
            operator = next;
            run.add(right);
        }
        return run.size() == 1 ? run.get(0) : infix(operator, run);
    }

    private Placed operand(Deque<Expression> operands, boolean compared) {
        Expression first = operands.pop();
        int index = first instanceof Column column ? Skeleton.indexOf(column.getColumnName()) : -1;
        if (first instanceof NotExpression not) {
            operands.push(not.getExpression());
        } else if (index < 0 || !context.syntax().skeleton().isPrefix(index)) {
            return place(first, compared);
        }
        // Prefixes nest with no parenthesis for the guard to count.
        if (++prefixes > ReadOnlyGuard.MOST_DEPTH) {
            throw ReadOnlyGuard.tooDeep(null);
        }
        int least = index < 0 ? 0 : Precedence.underPrefix(tokens.at(index), context.dialect());
        Placed placed = prefix(grouped(operands, least, false));
        prefixes--;
        // The engine's NOT would take in a comparison that follows, which the parser has put outside the sum.
        if (placed.expr().is("NOT") && context.syntax().skeleton().startsComparison(placed.last() + 1)) {
            throw Syntax.unsupported(context.span(placed.last() + 1, placed.last() + 1));
        }
        return placed;
    }

    private Placed infix(String operator, List<Placed> operands) {
        Placed placed = operation(
                operator,
                operands,
                operands.get(0).first(),
                operands.get(operands.size() - 1).last());
        LeafResolver.requireAColumn(placed.expr(), operands, scope, tokens);
        if (operator.equals("->") && context.has(Quirk.LAMBDA_ARROW) && !standsAlone(placed, operands.get(1))) {
            throw Syntax.unsupported(placed.expr().span());
        }
        return placed;
    }

    /** Whether an arrow has no other operator beside it, but for the next arrow of a path. */
    private boolean standsAlone(Placed arrow, Placed right) {
        SqlToken after = tokens.at(arrow.last() + 1);
        boolean operatorFollows = Precedence.of(after, context.dialect()) >= 0
                || context.syntax().skeleton().startsComparison(arrow.last() + 1)
                || after.is("AND")
                || after.is("OR");
        return BEFORE_A_VALUE.contains(tokens.at(arrow.first() - 1).key())
                && right.first() == right.last()
                && (!operatorFollows || after.key().startsWith("->"));
    }

    private Placed parentheses(ParenthesedExpressionList<?> list, boolean compared) {
        List<Placed> items = list.stream().map(item -> place(item, compared)).toList();
        int first = items.get(0).first() - 1;
        return items.size() == 1
                ? new Placed(items.get(0).expr().parenthesized(), first, tokens.partner(first))
                : operation("ROW", items, first, tokens.partner(first));
    }

    private Placed in(InExpression in) {
        List<Placed> parts = new ArrayList<>(List.of(place(in.getLeftExpression(), false)));
        int open = parts.get(0).last() + (in.isNot() ? 3 : 2);
        if (in.getRightExpression() instanceof ParenthesedExpressionList<?> list && !list.isEmpty()) {
            list.forEach(item -> parts.add(place(item, true)));
        } else if (in.getRightExpression() instanceof ParenthesedSelect select) {
            parts.add(place(select, false));
        } else {
            throw Syntax.unsupported(parts.get(0).expr().span());
        }
        return operation(in.isNot() ? "NOT IN" : "IN", parts, parts.get(0).first(), tokens.partner(open));
    }

    /** The operands are each test and its result, then any ELSE. With a subject, that comes first. */
    private Placed choice(CaseExpression choice) {
        boolean hasSubject = choice.getSwitchExpression() != null;
        List<Placed> parts = new ArrayList<>();
        if (hasSubject) {
            parts.add(place(choice.getSwitchExpression(), false));
        }
        for (WhenClause when : choice.getWhenClauses()) {
            parts.add(place(when.getWhenExpression(), hasSubject));
            parts.add(place(when.getThenExpression(), false));
        }
        if (choice.getElseExpression() != null) {
            parts.add(place(choice.getElseExpression(), false));
        }
        int first = parts.get(0).first() - (hasSubject ? 1 : 2);
        return operation(
                hasSubject ? "CASE OF" : "CASE",
                parts,
                first,
                parts.get(parts.size() - 1).last() + 1);
    }

    /** A number with its sign is one literal. */
    private Placed prefix(Placed operand) {
        SqlToken sign = tokens.at(operand.first() - 1);
        String operator = sign.kind() == SqlToken.Kind.SYMBOL ? "SIGN" : sign.key();
        Placed placed = operation(operator, List.of(operand), operand.first() - 1, operand.last());
        if (operator.equals("SIGN")
                && operand.expr() instanceof Literal literal
                && literal.value() instanceof BigDecimal number) {
            BigDecimal value = sign.is("-") ? number.negate() : number;
            Literal signed = new Literal(
                    "(" + sign.text() + literal.sql() + ")",
                    sign.is("~") ? null : value,
                    placed.expr().span());
            return new Placed(signed, placed.first(), placed.last());
        }
        return placed;
    }

    Placed operation(String operator, List<Placed> operands, int first, int last) {
        List<String> pieces = new ArrayList<>();
        int next = first;
        for (Placed operand : operands) {
            pieces.add(words(next, operand.first()));
            next = operand.last() + 1;
        }
        pieces.add(words(next, last + 1));
        List<Expr> values = operands.stream().map(Placed::expr).toList();
        return new Placed(new Operation(operator, values, pieces, context.span(first, last)), first, last);
    }

    /** A SELECT among an operation's own words would be a subquery that no check has seen. */
    private String words(int from, int to) {
        if (from > to) {
            throw Syntax.unsupported(context.span(to, from));
        }
        StringJoiner words = new StringJoiner(" ");
        for (SqlToken token : tokens.slice(from, to)) {
            if (token.is("SELECT") || token.kind() == SqlToken.Kind.PARAMETER) {
                throw Syntax.unsupported(token.span());
            }
            words.add(token.key().isEmpty() ? token.text() : token.key());
        }
        return words.toString();
    }
}
