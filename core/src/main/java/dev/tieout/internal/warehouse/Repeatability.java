package dev.tieout.internal.warehouse;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells SQL whose result can change with no write, since it may read the clock or draw a number. */
final class Repeatability {
    private static final List<String> WORDS =
            List.of("now", "today", "yesterday", "tomorrow", "age", "localtime", "current_", "random");
    private static final Pattern WHOLE_WORD =
            Pattern.compile("\\b(?:" + String.join("|", WORDS) + ")(?:(?<=localtime|current_|random)|\\b)");
    private static final Pattern CALL_WITH_NO_ARGUMENT =
            Pattern.compile("\\((?=\\s*\\))(?<!(?:count_star|row_number|rank|over) ?\\()");

    private Repeatability() {}

    static boolean mayVary(String sql) {
        String text = sql.toLowerCase(Locale.ROOT);
        // The search for whole words is slow, and a probe's SQL is long.
        return (WORDS.stream().anyMatch(text::contains)
                        && WHOLE_WORD.matcher(text).find())
                || CALL_WITH_NO_ARGUMENT.matcher(text).find();
    }
}
