package dev.tieout.internal.sql.resolve;

import dev.tieout.Span;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Literal;
import dev.tieout.internal.sql.resolve.ExpressionResolver.Placed;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.Skeleton;
import dev.tieout.internal.sql.syntax.SqlToken;
import dev.tieout.internal.sql.syntax.Syntax;
import dev.tieout.internal.sql.syntax.Tokens;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/** Resolves a leaf of the tree, which the parser takes for a column, into the name or literal that it stands for. */
record LeafResolver(Context context, NameScope scope) {
    private static final Set<String> CLOCKS =
            Set.of("CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP");
    private static final Pattern NAMES_TODAY =
            Pattern.compile("(?i)[\\w ]*'\\s*(?:now|today|yesterday|tomorrow)\\b[^']*'");
    private static final Pattern PLAIN_NUMBER = Pattern.compile("[\\d.]{1,40}(?:[eE][-+]?\\d{1,3})?");

    /** What a star stands for; empty for any other item of a select list. */
    List<NameScope.Name> star(Expression item) {
        Column star = item instanceof Column column
                ? column
                : item instanceof Function call ? new Column(call.getMultipartName()) : null;
        if (star == null || !context.syntax().token(star.getColumnName()).is("*")) {
            return List.of();
        }
        Span span = context.span(first(star), Skeleton.indexOf(star.getColumnName()));
        List<NameScope.Name> names = within(star).star(qualifier(star));
        if (names.isEmpty()) {
            throw scope.unknown(qualifier(star), "*", span);
        }
        for (Expression excluded : Context.items(item instanceof Function call ? call.getParameters() : null)) {
            names = without(names, excluded, span);
        }
        return names.stream()
                .map(name -> name.with(at(name.value(), span), name.visibility()))
                .toList();
    }

    private List<NameScope.Name> without(List<NameScope.Name> names, Expression excluded, Span star) {
        if (!(excluded instanceof Column column)) {
            throw Syntax.unsupported(star);
        }
        String table = qualifier(column);
        String unwanted = context.name(column.getColumnName());
        List<NameScope.Name> rest = names.stream()
                .filter(name ->
                        !scope.same(name.name(), unwanted) || (table != null && !scope.same(name.qualifier(), table)))
                .toList();
        if (rest.size() == names.size()) {
            throw scope.unknown(table, unwanted, context.span(first(column), Skeleton.indexOf(column.getColumnName())));
        } else if (rest.isEmpty()) {
            throw Syntax.unsupported(star);
        }
        return rest;
    }

    Placed resolve(Column column, boolean compared) {
        int last = Skeleton.indexOf(column.getColumnName());
        int first = first(column);
        SqlToken token = context.tokens().at(last);
        Span span = context.span(first, last);
        return new Placed(
                token.isName() || first < last
                        ? new LeafResolver(context, within(column)).name(qualifier(column), token, span, compared)
                        : literal(token, span),
                first,
                last);
    }

    /** Two schemas may each have a table of one name. */
    private NameScope within(Column column) {
        List<String> masks = List.of(column.getFullyQualifiedName().split("\\.", -1));
        if (masks.size() < 3) {
            return scope;
        }
        List<String> parts =
                masks.subList(0, masks.size() - 1).stream().map(context::name).toList();
        return context.resolver()
                .catalog()
                .find(parts)
                .map(scope::of)
                .orElse(context.scope(List.of(), List.of(), null));
    }

    private Expr name(@Nullable String qualifier, SqlToken token, Span span, boolean compared) {
        if (qualifier == null && token.is("NULL")) {
            return new Literal("NULL", null, span);
        }
        if (qualifier == null && CLOCKS.contains(token.key())) {
            return new Expr.Operation("now", List.of(), List.of(token.key()), span);
        }
        Optional<Expr> found = scope.find(qualifier, context.dialect().nameOf(token));
        if (found.isPresent()) {
            return at(found.get(), span);
        }
        if (qualifier == null && (token.is("TRUE") || token.is("FALSE"))) {
            return new Literal(token.key(), token.is("TRUE") ? BigDecimal.ONE : BigDecimal.ZERO, span);
        }
        boolean text = qualifier == null && token.text().startsWith("\"") && (compared || context.viewSpan() != null);
        if (text && context.has(Quirk.UNKNOWN_NAMES_ARE_TEXT)) {
            return new Literal(Dialect.quoteText(token.value()), token.value(), span);
        }
        throw scope.unknown(qualifier, token.value(), span);
    }

    /** A quoted name that is compared with a constant was meant as a column, however the engine would read it. */
    static void requireAColumn(Expr operation, List<Placed> operands, NameScope scope, Tokens tokens) {
        if (!operation.is("+", "||") && operands.stream().allMatch(operand -> operand.expr() instanceof Literal)) {
            for (Placed operand : operands) {
                SqlToken token = tokens.at(operand.first());
                if (token.kind() == SqlToken.Kind.QUOTED_NAME
                        && scope.find(null, token.value()).isEmpty()) {
                    throw scope.unknown(null, token.value(), operand.expr().span());
                }
            }
        }
    }

    private Expr literal(SqlToken token, Span span) {
        String text = token.text();
        return switch (token.kind()) {
            case STRING -> new Literal(text, token.value(), span);
            case NUMBER -> new Literal(text, PLAIN_NUMBER.matcher(text).matches() ? new BigDecimal(text) : null, span);
            case CONSTANT ->
                NAMES_TODAY.matcher(text).matches()
                        ? new Expr.Operation("now", List.of(), List.of(text), span)
                        : new Literal(text, null, span);
            case PARAMETER -> {
                if (!context.resolver().binds(text)) {
                    throw new FaultException(
                            FaultCode.SCHEMA_PARAMETER,
                            "Nothing gives " + text + " a value.",
                            "Write the value itself.",
                            span);
                }
                yield new Literal(text, null, span);
            }
            default -> throw Syntax.unsupported(span);
        };
    }

    /** Whether it is a text that PostgreSQL reads the clock for, once it is cast. */
    static boolean namesToday(Expr expr) {
        return expr instanceof Literal literal
                && NAMES_TODAY.matcher(literal.sql()).matches();
    }

    private static Expr at(Expr value, Span span) {
        return value instanceof Expr.Column column
                ? new Expr.Column(column.source(), column.index(), span)
                : value.parenthesized();
    }

    private static int first(Column column) {
        String name = column.getFullyQualifiedName();
        return Skeleton.indexOf(name.contains(".") ? name.substring(0, name.indexOf('.')) : name);
    }

    private @Nullable String qualifier(Column column) {
        return column.getTable() == null ? null : context.name(column.getTable().getName());
    }
}
