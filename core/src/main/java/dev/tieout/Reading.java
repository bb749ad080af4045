package dev.tieout;

import dev.tieout.registry.Period;
import org.jspecify.annotations.Nullable;

/**
 * How a question was read, before any SQL is proposed.
 *
 * @param binding null where no control fits
 * @param period the period that is asked about, with or without a control
 * @param covered the part of the period that the data holds, where that is not all of it
 * @param label NEEDS_CLARIFICATION or NOT_IN_DATA where no SQL should be requested, else null
 * @param reason why that label was given, in a sentence; else empty
 */
public record Reading(
        Question question,
        @Nullable Binding binding,
        @Nullable Control control,
        @Nullable Period period,
        @Nullable Period covered,
        @Nullable Label label,
        String reason) {}
