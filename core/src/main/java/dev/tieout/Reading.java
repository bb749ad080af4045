package dev.tieout;

import dev.tieout.registry.Period;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a question was read, before any SQL is proposed.
 *
 * @param binding null where no control fits
 * @param period the period that is asked about, with or without a control
 * @param versus the earlier period of a comparison
 * @param covered the part of the period, or of the two compared and all between, that the data holds, if not all
 * @param label NEEDS_CLARIFICATION or NOT_IN_DATA where no SQL should be requested, else null
 * @param reason why that label was given, in a sentence; else empty
 * @param options the readings that a clarification offers
 * @param notes what the answer should say about how it was read
 */
public record Reading(
        Question question,
        @Nullable Binding binding,
        @Nullable Control control,
        @Nullable Period period,
        @Nullable Period versus,
        @Nullable Period covered,
        @Nullable Label label,
        String reason,
        List<Option> options,
        List<String> notes) {

    /** One way to read a question, in words and as a binding. */
    public record Option(String description, Binding binding) {}
}
