package dev.tieout.internal.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits text into fenced blocks and what lies between them. */
final class Markdown {
    private static final String DIALECTS =
            "sql|sqlite3?|postgres(?:ql)?|psql|pgsql|duckdb|trino|presto|mysql|tsql|plsql";
    private static final Pattern SQL_TAG = Pattern.compile("(?i)" + DIALECTS);
    private static final Pattern OPENING = Pattern.compile("(?i)(`{3,}+|~{3,}+)[ \\t]*+(?:(" + DIALECTS
            + "|json)(?=\\s)|(?!select|with|vacuum|not_in_data)([\\w-]++)(?=[ \\t]*+\\R))?");
    private static final Pattern FENCE = Pattern.compile("`{3,}+|~{3,}+");

    private Markdown() {}

    /** A stretch of the text, stripped. {@code language} is a fence's tag, or empty. */
    record Part(String text, boolean fenced, String language) {
        boolean saysSql() {
            return SQL_TAG.matcher(language).matches();
        }

        boolean mayBeSql() {
            return language.isEmpty() || saysSql();
        }
    }

    static List<Part> parts(String text) {
        List<Part> parts = new ArrayList<>();
        Matcher opening = OPENING.matcher(text);
        int position = 0;
        while (opening.find(position)) {
            parts.add(new Part(text.substring(position, opening.start()).strip(), false, ""));
            String language = Objects.requireNonNullElse(opening.group(2), Objects.toString(opening.group(3), ""));
            int end = text.length();
            position = end;
            for (Matcher fence = FENCE.matcher(text).region(opening.end(), end); fence.find(); ) {
                if (!insideLiteral(text, opening.end(), fence.start())) {
                    end = fence.start();
                    // A tag on the second fence shows that the first was only mentioned in prose.
                    position = text.regionMatches(true, fence.end(), "sql", 0, 3) ? end : fence.end();
                    break;
                }
            }
            parts.add(new Part(text.substring(opening.end(), end).strip(), true, language));
        }
        parts.add(new Part(text.substring(position).strip(), false, ""));
        return parts;
    }

    private static boolean insideLiteral(String text, int blockStart, int at) {
        boolean inside = false;
        for (int index = at - 1; index >= Math.max(blockStart, at - 1_000) && text.charAt(index) != '\n'; index--) {
            inside ^= text.charAt(index) == '\'';
        }
        return inside;
    }
}
