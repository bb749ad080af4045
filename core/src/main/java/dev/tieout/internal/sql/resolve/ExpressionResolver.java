package dev.tieout.internal.sql.resolve;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Literal;
import dev.tieout.internal.sql.model.Expr.Operation;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.Select;
import dev.tieout.internal.sql.syntax.Syntax;
import dev.tieout.internal.sql.syntax.Term;
import dev.tieout.internal.sql.syntax.Token;
import dev.tieout.internal.sql.syntax.Tokens;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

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

    Expr resolve(Term term) {
        return place(term, false).expr();
    }

    /** The columns that one item of a select list gives. */
    List<Scope.Name> outputs(Select.Output item) {
        if (item.value() instanceof Term.Leaf leaf && tokens.at(leaf.last()).is("*")) {
            return new LeafResolver(context, scope).star(leaf, item.excluded());
        }
        Expr value = resolve(item.value());
        String name = item.alias() != null ? context.alias(item.alias()) : impliedName(item.value(), value);
        return List.of(new Scope.Name("", name, value, Scope.Visibility.PLAIN));
    }

    private String impliedName(Term term, Expr value) {
        boolean namesCalls = context.has(Quirk.NAMES_OUTPUTS);
        if (term instanceof Term.Leaf leaf) {
            return !namesCalls || tokens.at(leaf.last()).isName() ? context.name(leaf.last()) : "";
        } else if (term instanceof Term.Call call && namesCalls) {
            return value.is("cast")
                            && !value.operands().isEmpty()
                            && !call.arguments().isEmpty()
                    ? impliedName(call.arguments().get(0), value.operand(0))
                    : context.name(call.name().last());
        }
        return value instanceof Expr.Column column ? column.name() : "";
    }

    /** @param compared whether the value is compared with another, where an unknown quoted name may be text */
    Placed place(Term term, boolean compared) {
        Placed placed = context.resolver().nested(() -> node(term, compared));
        int last = context.syntax().skeleton().endOfSuffix(placed.last());
        if (last == placed.last()) {
            return placed;
        }
        String operator = LeafResolver.namesToday(placed.expr())
                ? "now"
                : tokens.at(placed.last() + 1).key();
        return operation(operator, List.of(placed), placed.first(), last);
    }

    private Placed node(Term term, boolean compared) {
        if (term instanceof Term.Leaf leaf) {
            return new LeafResolver(context, scope).resolve(leaf, compared);
        } else if (term instanceof Term.Run run) {
            return run(run, compared);
        } else if (term instanceof Term.Parentheses list) {
            return parentheses(list, compared);
        } else if (term instanceof Term.Call call) {
            return new CallResolver(context, this, call).value(compared);
        } else if (term instanceof Term.Subquery subquery) {
            Query query = new QueryResolver(context, scope).resolve(subquery.select(), null);
            int last = tokens.partner(subquery.open());
            return new Placed(new Expr.Subquery(query, context.span(subquery.open(), last)), subquery.open(), last);
        }
        return form((Term.Form) term);
    }

    /** Operators group from the left. A stretch of one whose order is no matter becomes one operation. */
    private Placed run(Term.Run written, boolean compared) {
        boolean logical = written.level() == Term.Level.AND || written.level() == Term.Level.OR;
        boolean operandsCompared = written.level() == Term.Level.COMPARISON || (compared && !logical);
        List<Placed> run = new ArrayList<>(List.of(place(written.operands().get(0), operandsCompared)));
        String operator = "";
        for (Term operand : written.operands().subList(1, written.operands().size())) {
            Placed right = place(operand, operandsCompared);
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

    private Placed parentheses(Term.Parentheses list, boolean compared) {
        int last = tokens.partner(list.open());
        List<Placed> items =
                list.items().stream().map(item -> place(item, compared)).toList();
        return items.size() == 1
                ? new Placed(items.get(0).expr().parenthesized(), list.open(), last)
                : operation("ROW", items, list.open(), last);
    }

    private Placed form(Term.Form form) {
        List<Placed> parts = new ArrayList<>();
        for (Term operand : form.operands()) {
            parts.add(place(operand, isCompared(form, parts.size())));
        }
        Placed last = parts.get(parts.size() - 1);
        Placed placed = operation(form.operator(), parts, form.first(), Math.max(form.last(), last.last()));
        return form.operator().equals("SIGN") ? signed(placed, last) : placed;
    }

    private static boolean isCompared(Term.Form form, int operand) {
        return switch (form.operator()) {
            case "BETWEEN", "NOT BETWEEN" -> true;
            case "IN", "NOT IN" -> operand > 0;
            case "CASE OF" -> operand % 2 == 1 && operand < form.operands().size() - 1;
            default -> false;
        };
    }

    /** A number with its sign is one literal. */
    private Placed signed(Placed placed, Placed operand) {
        if (operand.expr() instanceof Literal literal && literal.value() instanceof BigDecimal number) {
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
