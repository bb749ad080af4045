package dev.tieout.internal.warehouse;

import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Lexer;
import dev.tieout.internal.sql.syntax.SqlToken;
import dev.tieout.internal.sql.syntax.Tokens;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Puts something in the place of each {@code :name} in a query. */
final class Parameters {
    private Parameters() {}

    /** @param writer gives the SQL for each value, in the order of the text */
    static String replace(String sql, Dialect dialect, Map<String, ?> values, Function<Object, String> writer) {
        if (values.isEmpty()) {
            return sql;
        }
        List<SqlToken> tokens = Lexer.read(sql, dialect);
        tokens.replaceAll(token -> token.kind() == SqlToken.Kind.PARAMETER
                ? SqlToken.of(
                        token.kind(),
                        writer.apply(
                                Objects.requireNonNull(values.get(token.text().substring(1)), token.text())),
                        token.span())
                : token);
        return Tokens.join(tokens);
    }
}
