package dev.tieout.registry.yaml;

import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What can be told about a control without parsing it: its parameters, and damage that YAML has done to it. */
public final class ControlText {
    private static final List<String> BOUNDS = List.of(":start", ":end");
    /** The curly quotes and the no-break space that word processors put in. */
    private static final String PASTED = "\u2018\u2019\u201C\u201D\u00A0";

    private static final Pattern TOKEN = Pattern.compile(
            String.join(
                    "|",
                    "--[^\\r\\n]*+",
                    "/\\*.*?(?:\\*/|\\z)",
                    "(?<!\\w)[eE]'(?:[^'\\\\]++|\\\\.|'')*+'",
                    "'[^']*+'",
                    "\"[^\"]*+\"",
                    "`[^`]*+`",
                    "(?<![\\w$])(\\$\\w*+\\$).*?(?:\\1|\\z)",
                    "::++",
                    ":(?:start|end)(?!\\w)",
                    // Elsewhere a colon before a word may be a slice, a struct field or a prefix alias.
                    "(?<=[\\s(=<>,]):[A-Za-z_]\\w*+",
                    "['" + PASTED + "]"),
            Pattern.DOTALL);

    private ControlText() {}

    public static Optional<String> read(Field field, Metric.Kind kind) {
        Optional<String> sql = field.text();
        if (sql.isPresent() && field.value() instanceof Value.Text text && isSound(tokens(sql.get()), text, field)) {
            checkBounds(tokens(sql.get()), field, kind);
        }
        return sql;
    }

    /** A tie's query, which may take either bound of the period, both or neither. */
    public static Optional<String> readQuery(Field field) {
        return field.text()
                .filter(sql -> field.value() instanceof Value.Text text && isSound(tokens(sql), text, field));
    }

    /** The SQL with the period's first day and the day after its last written in for its parameters. */
    public static String withDates(String sql, Period period) {
        return TOKEN.matcher(sql).replaceAll(token -> switch (token.group()) {
            case ":start" -> "'" + period.start() + "'";
            case ":end" -> "'" + period.end() + "'";
            default -> Matcher.quoteReplacement(token.group());
        });
    }

    public static boolean takesPeriod(String sql) {
        return tokens(sql).stream().anyMatch(BOUNDS::contains);
    }

    private static boolean isSound(Set<String> tokens, Value.Text text, Field field) {
        if (tokens.stream().anyMatch(token -> token.startsWith("--") && swallowsALine(token, text))) {
            field.mistake("YAML joins the lines of this control, so its '--' comment hides the SQL after it."
                    + " Write it under '" + field.key() + ": |'.");
            return false;
        }
        if (text.bare() && tokens.contains("'")) {
            field.mistake("The control has a quote that is never closed. If it holds ' #', which starts a YAML"
                    + " comment, write it under '" + field.key() + ": |'.");
            return false;
        }
        if (tokens.stream().anyMatch(PASTED::contains)) {
            field.mistake(
                    "The control has a curly quote or a no-break space outside a string. Retype it as a plain one.");
        }
        List<String> unknown = tokens.stream()
                .filter(token -> token.matches(":\\w+") && !BOUNDS.contains(token))
                .toList();
        unknown.forEach(parameter -> field.mistake("Unknown parameter " + Mistakes.quote(parameter) + " in '"
                + field.key() + "'. " + Mistakes.suggestion(parameter, BOUNDS)));
        return unknown.isEmpty();
    }

    private static void checkBounds(Set<String> tokens, Field field, Metric.Kind kind) {
        if (tokens.contains(":start") == tokens.contains(":end")) {
            return;
        }
        if (tokens.contains(":start")) {
            field.mistake("The control has :start but no :end. Use both, or neither.");
        } else if (kind != Metric.Kind.BALANCE) {
            field.mistake(
                    "The control has :end but no :start. Use both, or give a figure at the period's end 'kind: balance'.");
        }
    }

    private static boolean swallowsALine(String comment, Value.Text text) {
        // A program that writes YAML keeps line breaks as \n inside quotes, and wraps lines wherever it likes.
        boolean keepsBreaks =
                (text.unfolded().startsWith("\"") && text.unfolded().contains("\\n"))
                        || (text.unfolded().startsWith("'") && text.text().contains("\n"));
        String typed = text.unfolded().startsWith("'") ? text.unfolded().replace("''", "'") : text.unfolded();
        return !keepsBreaks && !typed.contains(comment.strip());
    }

    private static Set<String> tokens(String sql) {
        return TOKEN.matcher(sql)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
