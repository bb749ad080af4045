package dev.tieout.internal.resolve;

import dev.tieout.internal.query.Expr;
import dev.tieout.internal.query.Expr.Literal;
import dev.tieout.internal.query.Expr.Operation;
import dev.tieout.internal.query.Query;
import dev.tieout.internal.sql.Quirk;
import dev.tieout.internal.sql.Syntax;
import dev.tieout.internal.sql.Token;
import dev.tieout.internal.sql.Tokens;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.SelectItem;

/** Resolves an expression. The SQL between its operands is kept from the tokens, so that it can be written back. */
final class ExpressionResolver {
    private static final Map<String, String> SYNONYMS = Map.of("==", "=", "!=", "<>");

    /** An expression, with the first and last of its tokens. */
    record Placed(Expr expr, int first, int last) {}

    private final Context context;
    private final Scope scope;
    private final Tokens tokens;

    ExpressionResolver(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
        this.tokens = context.tokens();
    }

    Expr resolve(Expression expression) {
        return place(expression, false).expr();
    }

    /** The columns that one item of a select list gives. */
    List<Scope.Name> outputs(SelectItem<?> item) {
        Expression expression = item.getExpression();
        LeafResolver leaves = new LeafResolver(context, scope);
        if (leaves.isStar(expression)) {
            return leaves.star((Column) expression);
        }
        Expr value = resolve(expression);
        String name = item.getAlias() == null && context.has(Quirk.NAMES_OUTPUTS)
                ? impliedName(expression, value)
                : item.getAlias() != null
                        ? context.alias(item.getAlias().getName())
                        : expression instanceof Column column
                                ? context.name(column.getColumnName())
                                : value instanceof Expr.Column column ? column.name() : "";
        return List.of(new Scope.Name("", name, value, Scope.Visibility.PLAIN));
    }

    private String impliedName(Expression expression, Expr value) {
        if (expression instanceof Column column) {
            return context.syntax().token(column.getColumnName()).isName() ? context.name(column.getColumnName()) : "";
        } else if (expression instanceof Function function) {
            List<String> name = function.getMultipartName();
            return value.is("cast") && function.getParameters() != null
                    ? impliedName(function.getParameters().get(0), value.operand(0))
                    : context.name(name.get(name.size() - 1));
        }
        return expression instanceof AnalyticExpression analytic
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
        } else if (expression instanceof Between between) {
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
            return prefix("NOT", place(not.getExpression(), false));
        } else if (expression instanceof ExistsExpression exists) {
            Placed test = prefix("EXISTS", place(exists.getRightExpression(), false));
            return exists.isNot() ? prefix("NOT", test) : test;
        } else if (expression instanceof SignedExpression signed) {
            return prefix("SIGN", place(signed.getExpression(), false));
        }
        throw Syntax.unsupported(null);
    }

    /** A long run of one operator is a deep tree on its left, so that side is walked without recursion. */
    private Placed chain(BinaryExpression root, boolean compared) {
        Deque<BinaryExpression> spine = new ArrayDeque<>();
        Expression leftmost = root;
        while (leftmost instanceof BinaryExpression binary && binary.getClass() == root.getClass()) {
            spine.push(binary);
            leftmost = binary.getLeftExpression();
        }
        boolean logical = root.getStringExpression().equals("AND")
                || root.getStringExpression().equals("OR");
        boolean operandsCompared = root.getStringExpression().equals("=") || (compared && !logical);
        List<Placed> run = new ArrayList<>(List.of(place(leftmost, operandsCompared)));
        String operator = "";
        for (BinaryExpression binary : spine) {
            Placed right = place(binary.getRightExpression(), operandsCompared);
            String next = words(run.get(run.size() - 1).last() + 1, right.first());
            next = SYNONYMS.getOrDefault(next, next);
            if (run.size() > 1 && !(next.equals(operator) && (logical || next.equals("+") || next.equals("||")))) {
                run = new ArrayList<>(List.of(infix(operator, run)));
            }
            operator = next;
            run.add(right);
        }
        return infix(operator, run);
    }

    private Placed infix(String operator, List<Placed> operands) {
        Placed placed = operation(
                operator,
                operands,
                operands.get(0).first(),
                operands.get(operands.size() - 1).last());
        LeafResolver.requireAColumn(placed.expr(), operands, scope, tokens);
        return placed;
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
        if (in.getRightExpression() instanceof ParenthesedExpressionList<?> list) {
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

    private Placed prefix(String operator, Placed operand) {
        Placed placed = operation(operator, List.of(operand), operand.first() - 1, operand.last());
        if (operator.equals("SIGN")
                && operand.expr() instanceof Literal literal
                && literal.value() instanceof BigDecimal number) {
            Token sign = tokens.at(placed.first());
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
        for (Token token : tokens.slice(from, to)) {
            if (token.is("SELECT") || token.kind() == Token.Kind.PARAMETER) {
                throw Syntax.unsupported(token.span());
            }
            words.add(token.key().isEmpty() ? token.text() : token.key());
        }
        return words.toString();
    }
}
