package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import org.jspecify.annotations.Nullable;

/** Which way round a heading or a sentence takes the difference between two figures. */
enum Comparison {
    /** "Variance", which some take as over the base, and others as favourable. */
    VARIANCE,
    /** "Change" or "growth". */
    CHANGE,
    /** "Moved by" or "a swing of", which may be either way. */
    MOVE,
    FAVOURABLE,
    ADVERSE,
    OVER,
    UNDER,
    /** "Ahead of": over, though of a cost it may mean favourable. */
    AHEAD,
    BEHIND;

    Comparison opposite() {
        return switch (this) {
            case FAVOURABLE -> ADVERSE;
            case ADVERSE -> FAVOURABLE;
            case OVER, AHEAD, CHANGE -> UNDER;
            case UNDER, BEHIND -> OVER;
            case VARIANCE, MOVE -> this;
        };
    }

    /** Null for a word with no direction. */
    static @Nullable Comparison of(Token token) {
        if (token.is("ahead") || token.is("behind")) {
            return token.is("ahead") ? AHEAD : BEHIND;
        }
        return switch (WordLists.direction(token)) {
            case 1 -> OVER;
            case -1 -> UNDER;
            case 2 -> FAVOURABLE;
            case -2 -> ADVERSE;
            default -> null;
        };
    }
}
