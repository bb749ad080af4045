package dev.tieout.documents.internal.judge;

import dev.tieout.documents.result.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * What is decided for one claim.
 *
 * @param trial null where the claim has no place
 */
record Ruling(Outcome outcome, @Nullable Trial trial, String note) {
    static Ruling unplaced(String why) {
        return new Ruling(Outcome.UNPLACED, null, why);
    }
}
