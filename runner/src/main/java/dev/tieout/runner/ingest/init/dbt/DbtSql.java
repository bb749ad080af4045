package dev.tieout.runner.ingest.init.dbt;

import dev.tieout.runner.ingest.init.profile.Column;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.schema.SqlText;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Rewrites the SQL in a dbt project by its tokens, so that texts and comments are never taken for names. */
final class DbtSql {
    private DbtSql() {}

    /** The column that an expression is, if it is nothing more. */
    static Optional<Column> column(String expr, TableProfile profile) {
        return profile.column(expr)
                .or(() -> SqlText.words(expr).size() == 1 ? onlyColumnIn(expr, profile) : Optional.empty());
    }

    static Optional<Column> onlyColumnIn(String expr, TableProfile profile) {
        List<SqlText.Word> tokens = SqlText.words(expr);
        List<Column> columns = IntStream.range(0, tokens.size())
                .filter(index -> isOperand(tokens, index))
                .boxed()
                .flatMap(index -> profile.column(tokens.get(index).value()).stream())
                .distinct()
                .toList();
        return columns.size() == 1 ? Optional.of(columns.get(0)) : Optional.empty();
    }

    /**
     * An expression on one line, with some names replaced.
     *
     * @param names gives the SQL for a name, or nothing to keep it
     */
    static String rewrite(String expr, Function<String, Optional<String>> names) {
        List<SqlText.Word> tokens = SqlText.words(expr);
        refuseUnusual(expr, tokens);
        StringBuilder sql = new StringBuilder();
        for (int index = 0; index < tokens.size(); index++) {
            SqlText.Word token = tokens.get(index);
            Optional<String> replaced = isOperand(tokens, index) ? names.apply(token.value()) : Optional.empty();
            // SQLite would read a quoted name that it does not know as a text.
            if (replaced.isEmpty() && token.kind() == SqlText.Kind.QUOTED_NAME) {
                throw new NotCarriedException("its SQL names " + token.text() + ", which is not there");
            }

            sql.append(token.spaced() ? " " : "").append(replaced.orElse(token.text()));
        }
        return sql.toString();
    }

    /** Like {@link #rewrite}, in a form that can stand beside any operator. */
    static String operand(String expr, Function<String, Optional<String>> names) {
        String sql = rewrite(expr, names);
        return SqlText.words(expr).size() == 1 ? sql : "(" + sql + ")";
    }

    private static void refuseUnusual(String expr, List<SqlText.Word> tokens) {
        if (expr.contains("{{") || expr.contains("{%") || expr.contains("{#")) {
            throw new NotCarriedException("its SQL holds Jinja that only dbt can expand");
        }
        int depth = 0;
        for (SqlText.Word token : tokens) {
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (token.is("SELECT") || token.is("OVER")) {
                throw new NotCarriedException("its SQL has a subquery or a window, which would see other rows here");
            } else if (depth < 0 || token.is(";") || token.kind() == SqlText.Kind.PARAMETER) {
                throw notOneExpression(expr);
            }
        }
        if (tokens.isEmpty() || depth != 0) {
            throw notOneExpression(expr);
        }
    }

    private static NotCarriedException notOneExpression(String expr) {
        return new NotCarriedException("'" + expr + "' is not one SQL expression");
    }

    /** A name that is no function, type or prefix of a literal. */
    private static boolean isOperand(List<SqlText.Word> tokens, int index) {
        SqlText.Word next = tokens.get(Math.min(index + 1, tokens.size() - 1));
        SqlText.Word previous = tokens.get(Math.max(index - 1, 0));
        return tokens.get(index).isName()
                && !next.is("(")
                && next.kind() != SqlText.Kind.STRING
                && !previous.is("AS")
                && !previous.is("::")
                && !previous.is(".");
    }
}
