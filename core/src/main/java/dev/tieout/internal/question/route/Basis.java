package dev.tieout.internal.question.route;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which year a quarter, a half or "last year" belongs to. */
enum Basis {
    FISCAL,
    CALENDAR;

    /** The one that the words say, if they do. */
    static @Nullable Basis in(List<String> words) {
        if (words.contains("fy") || words.contains("fiscal") || words.contains("financial") || words.contains("fytd")) {
            return FISCAL;
        }
        return words.contains("cy") || words.contains("calendar") ? CALENDAR : null;
    }
}
