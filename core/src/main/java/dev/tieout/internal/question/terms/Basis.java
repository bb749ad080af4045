package dev.tieout.internal.question.terms;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which year a quarter, a half or "last year" belongs to. */
public enum Basis {
    FISCAL,
    CALENDAR;

    /** The one that the words say, if they do. */
    public static @Nullable Basis in(List<String> words) {
        if (words.contains("fy") || words.contains("fiscal") || words.contains("financial") || words.contains("fytd")) {
            return FISCAL;
        }
        return words.contains("cy") || words.contains("calendar") ? CALENDAR : null;
    }
}
