package dev.tieout.internal.harness;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where SQL starts and stops in text that has no fence around it. */
final class BareSql {
    private static final String NAME = "[\\w.\"`\\[\\]]++";
    private static final String QUERY = "select(?=[\\s*(])(?!\\s++(?:the|an|your|which|statement|query|clause)\\s)"
            + "|with\\s++(?:recursive\\s++)?" + NAME + "\\s*+(?:\\([^()]{0,2000}+\\)\\s*+)?as\\s*+"
            + "(?:not\\s++)?(?:materialized\\s*+)?\\(";
    private static final String WRITE = "(?:insert(?:\\s++or\\s++\\w++)?|replace|merge)\\s++into\\s|delete\\s++from\\s"
            + "|update\\s++" + NAME + "\\s++set\\s"
            + "|(?:create(?:\\s++or\\s++replace)?(?:\\s++(?:temp|temporary|unique))?|drop|alter|truncate)"
            + "\\s++(?:table|view|index|schema|database|trigger|function)\\s"
            + "|pragma\\s++\\w|attach\\s++(?:database\\s|')|vacuum(?:\\s++into\\s|\\s*+;)"
            + "|(?-i:(?:TRUNCATE|VACUUM|GRANT|REVOKE|COPY|CALL|EXPLAIN|INSTALL|DETACH)(?![\\w:]))";
    private static final String COMMENT = "--[^\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z)";

    private static final Pattern STATEMENT = Pattern.compile("(?i)[(\\s]*+(?:" + QUERY + "|" + WRITE + ")");
    private static final Pattern ANY_WRITE = Pattern.compile("(?i)(?:^|[\\n;:`])[ \\t]*+(?:" + WRITE + ")");
    private static final Pattern FILLER = Pattern.compile("\\s++|" + COMMENT);
    private static final Pattern START = Pattern.compile("(?im)^[ \\t]*+(?:" + COMMENT + ")"
            + "|(?:^|:\\*{0,2}|<(?:sql|answer|query|code)>|\\[SQL]|\\{code})[ \\t]*+(?<bare>\\({0,9}(?:" + QUERY + "|"
            + WRITE + "))"
            + "|`(?<inline>(?=" + QUERY + "|" + WRITE + ")[^`]++)`");
    private static final Pattern TOKEN =
            Pattern.compile("(?<skip>\\s++|" + COMMENT + ")|'[^']*+'|\"[^\"]*+\"|`[^`\\n]*+`|\\w++|(?s:.)");
    private static final Pattern CLOSING_MARK = Pattern.compile("(?i)\\\\end\\{|</\\w++>|\\[/SQL]|<\\|\\w++\\|>");

    private static final String CLAUSE =
            "select|from|where|and|or|not|join|on|using|left|right|inner|full|cross|natural"
                    + "|group|order|having|limit|offset|fetch|union|intersect|except|window|qualify|when|then|else|case"
                    + "|like|between|into|escape|collate";
    private static final Pattern WANTS_MORE =
            Pattern.compile("(?i)" + CLAUSE + "|as|by|is|in|all|distinct|outer|[^\\w'\"`)\\]].*");
    private static final Pattern PROSE = Pattern.compile("(?:[-*#>]++ ?|\\d++\\. |\\()?\\*{0,2}"
            + "(?!(?i:" + CLAUSE + "|end|asc|desc|for update|for share)\\b)[A-Z][a-z'\u2019]*+"
            + "(?:\\*{0,2}(?::(?!:)|!)|,? (?!(?i:" + CLAUSE
            + ")\\b)[A-Za-z]++(?: [A-Za-z`']|[:.!]\\s))|#++ |\\*\\*\\w");
    private static final Pattern MORE_STATEMENTS = Pattern.compile("(?im)(?:^|;)[ \\t]*+(?:" + QUERY + ")");
    private static final Pattern MORE_CLAUSES = Pattern.compile(
            "(?m)^[ \\t]*+(?:WHERE|AND|OR|JOIN|LEFT|INNER|GROUP|ORDER|HAVING|LIMIT|UNION|where|having|group by)\\s");
    private static final Pattern FROM = Pattern.compile("(?i)\\bfrom\\b");

    private BareSql() {}

    /** Whether text that is known to be code begins as a statement does. */
    static boolean startsStatement(String code) {
        return STATEMENT
                .matcher(code)
                .region(skipFiller(code, 0), code.length())
                .lookingAt();
    }

    /** Whether a statement in the text seems to be no query. This decides only what the gate gets to see. */
    static boolean writes(String text) {
        return ANY_WRITE.matcher(text).find();
    }

    /** The SQL in the text, or the empty string. */
    static String find(String text) {
        String inline = "";
        for (Matcher start = START.matcher(text); start.find(); ) {
            if (start.group("bare") != null) {
                int from = start.start("bare");
                return text.substring(withEarlierStatements(text, from), end(text, from))
                        .strip();
            }
            String quoted = start.group("inline");
            if (quoted != null && (writes(quoted) || (FROM.matcher(quoted).find() && !writes(inline)))) {
                inline = quoted.strip();
            }
        }
        return inline;
    }

    /** Lines that end in a semicolon just above the query are statements too, whatever their verb. */
    private static int withEarlierStatements(String text, int from) {
        int start = from;
        for (int index = from - 1; index >= 0; index--) {
            if (text.charAt(index) == ';') {
                start = text.lastIndexOf('\n', index) + 1;
                index = start;
            } else if (!Character.isWhitespace(text.charAt(index))) {
                break;
            }
        }
        return start;
    }

    private static int end(String text, int from) {
        int depth = 0;
        boolean readsTable = false;
        String previous = "";
        int previousEnd = from;
        for (Matcher token = TOKEN.matcher(text).region(from, text.length()); token.find(); ) {
            if (token.group("skip") != null) {
                continue;
            }
            int at = token.start();
            boolean closed = previous.equals(";") || isAt(CLOSING_MARK, text, at);
            if (closed && (isAt(CLOSING_MARK, text, at) || isAt(PROSE, text, at))) {
                return holdsMoreSql(text.substring(at), false) ? text.length() : previousEnd;
            }
            boolean complete =
                    depth == 0 && readsTable && !WANTS_MORE.matcher(previous).matches();
            boolean newLine = text.substring(previousEnd, at).contains("\n");
            if (complete && ((newLine && isAt(PROSE, text, at)) || isFullStop(text, at))) {
                return holdsMoreSql(text.substring(at), true) ? text.length() : previousEnd;
            }
            previous = token.group();
            previousEnd = token.end();
            depth += previous.equals("(") ? 1 : previous.equals(")") ? -1 : 0;
            readsTable |= depth == 0 && previous.equalsIgnoreCase("from");
        }
        return text.length();
    }

    private static boolean isFullStop(String text, int at) {
        if (text.charAt(at) != '.') {
            return false;
        }
        int next = skipFiller(text, at + 1);
        return next == text.length() || (next > at + 1 && isAt(PROSE, text, next));
    }

    private static boolean holdsMoreSql(String rest, boolean queryIsOpen) {
        return writes(rest)
                || MORE_STATEMENTS.matcher(rest).find()
                || (queryIsOpen && MORE_CLAUSES.matcher(rest).find());
    }

    private static int skipFiller(String text, int from) {
        Matcher filler = FILLER.matcher(text);
        int position = from;
        while (filler.region(position, text.length()).lookingAt()) {
            position = filler.end();
        }
        return position;
    }

    private static boolean isAt(Pattern pattern, String text, int at) {
        return pattern.matcher(text).region(at, text.length()).lookingAt();
    }
}
