package dev.tieout;

import dev.tieout.registry.Period;
import dev.tieout.registry.Tie;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Whether one of the registry's ties holds for a period.
 *
 * @param period null for all dates; wider than was asked where a table has only whole months, quarters or years
 * @param detail the two figures and their difference, the first rows, or why it could not be worked out
 * @param difference the first metric less the second; null for a tie with a query, or with no figures
 * @param rows the first rows of a broken tie's query, with sensitive cells masked
 */
public record TieResult(
        Tie tie,
        @Nullable Period period,
        Outcome outcome,
        String detail,
        @Nullable BigDecimal difference,
        Rows rows) {

    /** A tie that is {@code UNCHECKED} takes VERIFIED from its metrics, as a broken one does. */
    public enum Outcome {
        HOLDS,
        BROKEN,
        UNCHECKED
    }

    /** Whether the outcome is {@code HOLDS}. */
    public boolean holds() {
        return outcome == Outcome.HOLDS;
    }

    /** The outcome and its detail in a sentence that names the tie and the period. */
    public String message() {
        String verb = switch (outcome) {
            case HOLDS -> "holds";
            case BROKEN -> "is broken";
            case UNCHECKED -> "could not be checked";
        };
        return "The tie \"" + tie.name() + "\" " + verb + (period == null ? "" : " for " + period.inWords()) + ". "
                + detail;
    }
}
