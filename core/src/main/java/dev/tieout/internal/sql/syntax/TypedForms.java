package dev.tieout.internal.sql.syntax;

import dev.tieout.Span;
import dev.tieout.internal.sql.syntax.SqlToken.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Rewrites the literals and shorthand of the engines with real types into forms that the parser reads. */
final class TypedForms {
    static final Set<String> TIME_UNITS = Functions.words("""
            YEAR YEARS QUARTER QUARTERS MONTH MONTHS WEEK WEEKS DAY DAYS HOUR HOURS MINUTE MINUTES SECOND SECONDS
            MILLISECOND MILLISECONDS MICROSECOND MICROSECONDS
            """);
    private static final Set<String> LITERAL_TYPES =
            Functions.words("TIMESTAMPTZ TIME DECIMAL NUMERIC DOUBLE REAL BIGINT INTEGER UUID");
    private static final Map<String, String> LIKES =
            Map.of("~~", "LIKE", "~~*", "ILIKE", "!~~", "NOT LIKE", "!~~*", "NOT ILIKE");
    private static final Pattern ISO_TIME = Pattern.compile("'\\d{4}-\\d\\d-\\d\\d(?: [\\d:.]+)?'");

    private final Tokens tokens;
    private final List<SqlToken> result = new ArrayList<>();

    private TypedForms(Tokens tokens) {
        this.tokens = tokens;
    }

    static Tokens of(Tokens tokens) {
        TypedForms forms = new TypedForms(tokens);
        forms.copy(0, tokens.size());
        return new Tokens(forms.result);
    }

    private void copy(int from, int to) {
        int index = from;
        while (index < to) {
            int after = tokens.at(index - 1).is(".") ? index : literal(index);
            after = after > index ? after : shorthand(index);
            if (after == index) {
                result.add(tokens.at(after++));
            }
            index = after;
        }
    }

    /** Makes one token of a literal that starts at the index. Gives the index after it, or the same one. */
    private int literal(int index) {
        SqlToken token = tokens.at(index);
        SqlToken next = tokens.at(index + 1);
        boolean hasUnit = TIME_UNITS.contains(tokens.at(index + 2).key());
        if (token.is("INTERVAL") && (next.kind() == Kind.STRING || (next.kind() == Kind.NUMBER && hasUnit))) {
            return constant(index, index + (hasUnit ? 2 : 1));
        } else if (LITERAL_TYPES.contains(token.key()) && next.kind() == Kind.STRING) {
            return constant(index, index + 1);
        } else if (token.is("TIMESTAMP")
                && tokens.at(index + 3).is("ZONE")
                && tokens.at(index + 4).kind() == Kind.STRING) {
            return constant(index, index + 4);
        } else if (isIsoTime(token) && next.is("::") && isPlainTime(index + 2, tokens.endOfType(index + 2))) {
            return time(token, index + 2, index, tokens.endOfType(index + 2));
        }
        boolean cast = token.is("CAST")
                && next.is("(")
                && isIsoTime(tokens.at(index + 2))
                && tokens.at(index + 3).is("AS");
        return cast && isPlainTime(index + 4, tokens.partner(index + 1) - 1)
                ? time(tokens.at(index + 2), index + 4, index, tokens.partner(index + 1))
                : index;
    }

    private static boolean isIsoTime(SqlToken token) {
        return token.kind() == Kind.STRING && ISO_TIME.matcher(token.text()).matches();
    }

    private boolean isPlainTime(int first, int last) {
        return first == last
                ? tokens.at(first).is("DATE") || tokens.at(first).is("TIMESTAMP")
                : last == first + 3
                        && tokens.at(first).is("TIMESTAMP")
                        && tokens.at(first + 1).is("WITHOUT");
    }

    private int time(SqlToken text, int type, int first, int last) {
        result.add(SqlToken.of(Kind.CONSTANT, tokens.at(type).key() + " " + text.text(), tokens.span(first, last)));
        return last + 1;
    }

    private int constant(int first, int last) {
        result.add(SqlToken.of(Kind.CONSTANT, Tokens.join(tokens.slice(first, last + 1)), tokens.span(first, last)));
        return last + 1;
    }

    /** Respells what starts at the index. Gives the index after it, or the same one. */
    private int shorthand(int index) {
        SqlToken token = tokens.at(index);
        SqlToken next = tokens.at(index + 1);
        String like = LIKES.get(token.key());
        boolean any = token.is("=") && (next.is("ANY") || next.is("SOME"));
        if (like != null) {
            add(like, token.span());
            return index + 1;
        } else if ((any || ((token.is("<>") || token.is("!=")) && next.is("ALL")))
                && tokens.at(index + 2).is("(")) {
            return membership(index, any ? "IN" : "NOT IN");
        } else if (token.is("EXCLUDE") && tokens.at(index - 1).is("*") && next.isName()) {
            int last = tokens.at(index + 2).is(".") ? index + 3 : index + 1;
            result.addAll(List.of(token, SqlToken.of(Kind.SYMBOL, "(", token.span())));
            result.addAll(tokens.slice(index + 1, last + 1));
            result.add(SqlToken.of(Kind.SYMBOL, ")", tokens.at(last).span()));
            return last + 1;
        } else if (token.is("FETCH") && (next.is("FIRST") || next.is("NEXT"))) {
            boolean counted = tokens.at(index + 2).kind() == Kind.NUMBER;
            int only = index + (counted ? 4 : 3);
            if (tokens.at(only).is("ONLY") && isRows(tokens.at(only - 1))) {
                add("LIMIT " + (counted ? tokens.at(index + 2).text() : "1"), tokens.span(index, only));
                return only + 1;
            }
        }
        return isRows(token)
                        && tokens.at(index - 2).is("OFFSET")
                        && tokens.at(index - 1).kind() == Kind.NUMBER
                ? index + 1
                : index;
    }

    private static boolean isRows(SqlToken token) {
        return token.is("ROW") || token.is("ROWS");
    }

    /** {@code = ANY (...)} of a query or of a written-out array, which is how PostgreSQL stores a view's IN. */
    private int membership(int index, String operator) {
        int open = index + 2;
        int close = tokens.partner(open);
        if (tokens.at(open + 1).is("SELECT") || tokens.at(open + 1).is("WITH")) {
            add(operator, tokens.span(index, index + 1));
            return open;
        }
        int bracket = tokens.at(open + 1).is("ARRAY") ? open + 2 : open + 1;
        boolean asText = tokens.at(close - 4).is("::")
                && tokens.at(close - 3).is("TEXT")
                && tokens.at(close - 2).is("[");
        int end = asText ? close - 5 : close - 1;
        if (!tokens.at(bracket).is("[") || !tokens.at(end).is("]")) {
            return index;
        }
        add(operator, tokens.span(index, index + 1));
        result.add(tokens.at(open));
        copy(bracket + 1, end);
        return close;
    }

    private void add(String words, Span origin) {
        for (String word : words.split(" ", -1)) {
            result.add(SqlToken.of(Character.isLetter(word.charAt(0)) ? Kind.WORD : Kind.NUMBER, word, origin));
        }
    }
}
