package dev.tieout.internal.sql.syntax;

import dev.tieout.Span;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.syntax.SqlToken.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a query into tokens and drops its comments. The parser and the engine are both given these tokens and never the
 * text, so they cannot disagree about where a comment, a string or a statement ends.
 */
public final class Lexer {
    private static final Pattern NUMBER =
            Pattern.compile("0[xX][0-9a-fA-F_]++|(?:[0-9][0-9_]*+(?:\\.[0-9_]*+)?|\\.[0-9]++)(?:[eE][-+]?[0-9]++)?");
    private static final List<String> LONG_SYMBOLS =
            List.of("->>", "->", "<=", ">=", "<>", "!=", "==", "||", "<<", ">>", "::");
    private static final List<String> TYPED_SYMBOLS =
            List.of("!~~*", "!~~", "~~*", "~~", "!~*", "!~", "~*", "//", "**");
    private static final Pattern DECIMAL = Pattern.compile("[0-9.]+(?:[eE][-+]?[0-9]+)?");

    private final String sql;
    private final List<SqlToken> tokens = new ArrayList<>();
    private final boolean loose;
    private final boolean nestsComments;
    private int at;

    private Lexer(String sql, boolean loose, boolean nestsComments) {
        this.sql = sql;
        this.loose = loose;
        this.nestsComments = nestsComments;
    }

    /** Reads by the most lenient rules, for SQL that is only looked through. */
    public static List<SqlToken> read(String sql) {
        return read(sql, new Lexer(sql, true, false));
    }

    /** Reads as the engine would, and refuses what the engine might cut differently. */
    public static List<SqlToken> read(String sql, Dialect dialect) {
        return read(sql, new Lexer(sql, dialect.has(Quirk.LOOSE_GRAMMAR), dialect.has(Quirk.NESTED_COMMENTS)));
    }

    private static List<SqlToken> read(String sql, Lexer lexer) {
        while (lexer.at < sql.length()) {
            lexer.step();
        }
        return lexer.tokens;
    }

    private void step() {
        char first = sql.charAt(at);
        if (isSpace(first)) {
            at++;
        } else if (sql.startsWith("--", at)) {
            skipLine();
        } else if (sql.startsWith("/*", at)) {
            skipComment();
        } else if (!loose && startsForeignQuote(first)) {
            throw new FaultException(
                    FaultCode.SCHEMA_SYNTAX,
                    "The gate does not read this way of quoting.",
                    "Put a text in plain single quotes, and a name in double quotes.",
                    new Span(at, at + 1));
        } else if (first == '\'') {
            take(Kind.STRING, quoteEnd(at, '\''));
        } else if (first == '"' || first == '`' || (loose && first == '[')) {
            take(Kind.QUOTED_NAME, quoteEnd(at, first == '[' ? ']' : first));
        } else if (loose && (first == 'x' || first == 'X') && sql.startsWith("'", at + 1)) {
            take(Kind.CONSTANT, quoteEnd(at + 1, '\''));
        } else if (isDigit(at) || (first == '.' && isDigit(at + 1))) {
            Matcher number = NUMBER.matcher(sql).region(at, sql.length());
            take(Kind.NUMBER, number.lookingAt() ? number.end() : at + 1);
            requirePlainNumber();
        } else if (first == '?' || (":@$#".indexOf(first) >= 0 && wordEnd(at + 1) > at + 1)) {
            take(Kind.PARAMETER, wordEnd(at + 1));
        } else if (wordEnd(at) > at) {
            take(Kind.WORD, wordEnd(at));
        } else {
            take(Kind.SYMBOL, at + symbolLength());
        }
    }

    /** Backticks, dollar quotes, and the prefixes that change what a backslash or a digit in quotes means. */
    private boolean startsForeignQuote(char first) {
        return first == '`'
                || first == '$'
                || ("bBeEnNxX".indexOf(first) >= 0 && sql.startsWith("'", at + 1))
                || ((first == 'u' || first == 'U') && (sql.startsWith("&'", at + 1) || sql.startsWith("&\"", at + 1)));
    }

    /** Some engines and versions read 0x10, 1_000 or 1day as a shorter number with an alias. */
    private void requirePlainNumber() {
        SqlToken number = tokens.get(tokens.size() - 1);
        if (!loose && (wordEnd(at) > at || !DECIMAL.matcher(number.text()).matches())) {
            throw new FaultException(
                    FaultCode.SCHEMA_SYNTAX,
                    "A number runs on into other characters.",
                    "Write it in plain digits, with a space after it.",
                    new Span(number.span().start(), wordEnd(at)));
        }
    }

    private void skipComment() {
        int depth = 1;
        at += 2;
        while (depth > 0 && at < sql.length()) {
            int change = sql.startsWith("*/", at) ? -1 : nestsComments && sql.startsWith("/*", at) ? 1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        }
    }

    private void skipLine() {
        while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
            at++;
        }
    }

    private int symbolLength() {
        if ("(),.".indexOf(sql.charAt(at)) >= 0) {
            return 1;
        }
        for (String symbol : loose ? List.<String>of() : TYPED_SYMBOLS) {
            // In //*, the second slash opens a comment.
            if (sql.startsWith(symbol, at) && !sql.startsWith("//*", at)) {
                return symbol.length();
            }
        }
        for (String symbol : LONG_SYMBOLS) {
            if (sql.startsWith(symbol, at)) {
                return symbol.length();
            }
        }
        return 1;
    }

    private void take(Kind kind, int end) {
        tokens.add(SqlToken.of(kind, sql.substring(at, end), new Span(at, end)));
        at = end;
    }

    private int quoteEnd(int open, char quote) {
        int close = sql.indexOf(quote, open + 1);
        while (close >= 0 && quote != ']' && close + 1 < sql.length() && sql.charAt(close + 1) == quote) {
            close = sql.indexOf(quote, close + 2);
        }
        if (close < 0) {
            throw new FaultException(
                    FaultCode.SCHEMA_SYNTAX,
                    "A quote is opened and never closed.",
                    "Close it, and write a quote inside a text twice.",
                    new Span(open, sql.length()));
        }
        return close + 1;
    }

    private int wordEnd(int from) {
        int end = from;
        while (end < sql.length() && isWordPart(sql.charAt(end), end > from)) {
            end++;
        }
        return end;
    }

    private boolean isDigit(int index) {
        return index < sql.length() && sql.charAt(index) >= '0' && sql.charAt(index) <= '9';
    }

    private static boolean isWordPart(char c, boolean inside) {
        return c >= 0x80 ? !isSpace(c) : Character.isLetterOrDigit(c) || c == '_' || (inside && c == '$');
    }

    /** DuckDB takes a character of no width for a space, so one must never be part of a word. */
    private static boolean isSpace(char c) {
        return Character.isWhitespace(c)
                || (c >= 0x80 && (Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT));
    }
}
