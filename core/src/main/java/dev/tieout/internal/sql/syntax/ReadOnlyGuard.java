package dev.tieout.internal.sql.syntax;

import dev.tieout.Span;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets through one statement that is a query, within the limits on size and depth. It names the usual ways to write or
 * lock. Any other is stopped by the resolver, which accepts only the syntax that it knows.
 */
public final class ReadOnlyGuard {
    private static final int MOST_CHARACTERS = 1_000_000;
    public static final int MOST_DEPTH = 100;
    private static final String ONE_SELECT = "Write one SELECT statement, which may start with WITH.";
    private static final Set<String> QUERY_STARTS = Set.of("SELECT", "WITH", "VALUES", "(");
    private static final Set<String> WRITES = Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "REPLACE");
    private static final Set<String> LOCKS = Set.of("UPDATE", "SHARE", "NO", "KEY");
    private static final Set<String> NOT_CALLS = Functions.words("""
            SELECT FROM WHERE JOIN ON USING AND OR NOT IN EXISTS AS BY HAVING CASE WHEN THEN ELSE BETWEEN UNION
            INTERSECT EXCEPT ALL DISTINCT VALUES OVER FILTER LIMIT OFFSET IS LIKE ILIKE MATERIALIZED GROUP ANY SOME
            ARRAY LATERAL QUALIFY ZONE VARYING ROLLUP CUBE SETS EXCLUDE TABLESAMPLE FOR TO
            """);

    private ReadOnlyGuard() {}

    /**
     * The statement's tokens, without the semicolons around it.
     *
     * @param allowed the registry's own functions, in lower case
     */
    public static Tokens admit(String sql, Dialect dialect, Set<String> allowed) {
        if (sql.length() > MOST_CHARACTERS) {
            throw new FaultException(
                    FaultCode.READ_ONLY_TOO_LARGE, "The query is over 1 MB.", "Write a shorter query.", null);
        }
        if (sql.indexOf('\0') >= 0) {
            throw new FaultException(
                    FaultCode.SCHEMA_SYNTAX, "The query holds a NUL character.", "Save it as UTF-8.", null);
        }
        List<SqlToken> statement = onlyStatement(Lexer.read(sql, dialect));
        SqlToken first = statement.get(0);
        if (!QUERY_STARTS.contains(first.key())) {
            throw new FaultException(
                    FaultCode.READ_ONLY_NOT_A_QUERY, "This statement is not a query.", ONE_SELECT, first.span());
        }
        requireShallow(statement);
        Tokens tokens = new Tokens(statement);
        for (int index = 0; index < tokens.size(); index++) {
            refuseWrite(tokens, index);
            if (isCall(tokens, index)) {
                int start = tokens.at(index - 1).is(".") ? index - 2 : index;
                requireHarmless(
                        functionName(tokens, start, index),
                        dialect,
                        allowed,
                        tokens.span(start, tokens.partner(index + 1)));
            }
        }
        return tokens;
    }

    /** A function's name in lower case, with any schema. */
    public static String functionName(Tokens tokens, int first, int last) {
        StringBuilder name = new StringBuilder();
        for (int index = first; index <= last; index++) {
            name.append(tokens.at(index).value());
        }
        return Dialect.asciiLower(name.toString());
    }

    public static void requireHarmless(String function, Dialect dialect, Set<String> allowed, Span span) {
        if (dialect.isHarmless(function) || allowed.contains(function)) {
            return;
        }
        throw dialect.has(Quirk.LOOSE_GRAMMAR)
                ? new FaultException(
                        FaultCode.READ_ONLY_FUNCTION,
                        "The function " + function + " may wait, or touch files or settings.",
                        "Read the warehouse's tables with plain SQL functions.",
                        span)
                : new FaultException(
                        FaultCode.READ_ONLY_FUNCTION,
                        "The function " + function + " is not known to leave files, settings and data alone.",
                        "Use " + dialect.name()
                                + "'s ordinary functions, or one that the registry lists under functions.",
                        span);
    }

    private static List<SqlToken> onlyStatement(List<SqlToken> tokens) {
        int from = 0;
        while (from < tokens.size() && tokens.get(from).is(";")) {
            from++;
        }
        int to = from;
        while (to < tokens.size() && !tokens.get(to).is(";")) {
            to++;
        }
        if (from == to) {
            throw new FaultException(FaultCode.SCHEMA_NO_SQL, "There is no SQL to check.", ONE_SELECT, null);
        }
        for (SqlToken rest : tokens.subList(to, tokens.size())) {
            if (!rest.is(";")) {
                Span span = new Span(
                        rest.span().start(),
                        tokens.get(tokens.size() - 1).span().end());
                throw new FaultException(
                        FaultCode.READ_ONLY_SEVERAL_STATEMENTS,
                        "A second statement follows the first.",
                        ONE_SELECT,
                        span);
            }
        }
        return tokens.subList(from, to);
    }

    private static void requireShallow(List<SqlToken> tokens) {
        int depth = 0;
        for (SqlToken token : tokens) {
            if (token.is("(") || token.is("CASE")) {
                depth++;
            } else if (token.is(")") || token.is("END")) {
                depth = Math.max(0, depth - 1);
            }
            if (depth > MOST_DEPTH) {
                throw tooDeep(token.span());
            }
        }
    }

    public static FaultException tooDeep(@Nullable Span span) {
        return new FaultException(
                FaultCode.READ_ONLY_TOO_DEEP,
                "The query is nested over " + MOST_DEPTH + " deep.",
                "Write it with less nesting.",
                span);
    }

    private static void refuseWrite(Tokens tokens, int index) {
        SqlToken token = tokens.at(index);
        SqlToken before = tokens.at(index - 1);
        SqlToken after = tokens.at(index + 1);
        String opener = tokens.at(index - 2).key();
        boolean startsStatement =
                before.is(")") || (before.is("(") && (opener.equals("AS") || opener.equals("MATERIALIZED")));
        if ((WRITES.contains(token.key()) && startsStatement && after.isName())
                || (token.is("INTO") && !before.is("."))) {
            throw new FaultException(
                    FaultCode.READ_ONLY_WRITE,
                    "The query writes to the warehouse.",
                    ONE_SELECT,
                    tokens.span(index, index + 1));
        }
        if ((token.is("FOR") && LOCKS.contains(after.key()))
                || (token.is("LOCK") && tokens.at(index + 2).is("SHARE"))) {
            throw new FaultException(
                    FaultCode.READ_ONLY_LOCK,
                    "The query locks rows.",
                    "Remove the locking clause.",
                    tokens.span(index, index + 1));
        }
    }

    /**
     * A name before a parenthesis, unless it is a keyword, a type, or a name that lists its columns. The resolver asks
     * again of each call that it finds, so this need only name the cause where the parser would give up first.
     */
    private static boolean isCall(Tokens tokens, int index) {
        SqlToken token = tokens.at(index);
        if (!token.isName() || !tokens.at(index + 1).is("(") || NOT_CALLS.contains(token.key())) {
            return false;
        }
        int close = tokens.partner(index + 1);
        boolean namesACommonTable = tokens.at(close + 1).is("AS")
                && (tokens.at(close + 2).is("(")
                        || tokens.at(close + 2).is("MATERIALIZED")
                        || tokens.at(close + 2).is("NOT"));
        return !namesACommonTable
                && !tokens.at(index - 1).is(")")
                && !tokens.at(index - 1).is("ORDINALITY")
                && !tokens.at(index - 1).is("AS")
                && !tokens.at(index - 1).is("::");
    }
}
