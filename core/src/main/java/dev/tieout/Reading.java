package dev.tieout;

import dev.tieout.internal.question.terms.Quote;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
 * @param unread why no control fits, where none does and there is no label; else null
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
        List<String> notes,
        @Nullable Unread unread) {

    /** A reading that says nothing of why no control fits. */
    public Reading(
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
        this(question, binding, control, period, versus, covered, label, reason, options, notes, null);
    }

    /**
     * What kept a question from binding.
     *
     * @param words the runs of words that were not understood, as typed
     * @param metrics the names of the nearest metrics
     * @param values the nearest values, each after its dimension's name
     * @param reason why no control gives what was understood, in a sentence; else empty
     */
    public record Unread(List<String> words, List<String> metrics, List<String> values, String reason) {
        /** All of it in sentences. */
        public String inWords() {
            return Stream.of(
                            reason,
                            words.isEmpty() ? "" : "Not understood: " + Quote.all(words, ", ") + ".",
                            metrics.isEmpty() ? "" : "Nearest metrics: " + Quote.all(metrics, ", ") + ".",
                            values.isEmpty() ? "" : "Nearest values: " + Quote.all(values, ", ") + ".")
                    .filter(sentence -> !sentence.isEmpty())
                    .collect(Collectors.joining(" "));
        }
    }

    /** One way to read a question, in words and as a binding. */
    public record Option(String description, Binding binding) {}
}
