package dev.tieout.transcripts.internal;

import dev.tieout.Answer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question as it was read from a transcript.
 *
 * @param position its place in the file, from 1; unlike the id, this is never shared
 * @param rows the whole of the answer's result
 * @param results the whole results of each attempt, in the attempts' order
 * @param edited whether its content no longer gives its hash
 */
public record Recorded(
        int position, String id, Answer answer, WholeResult rows, List<Results> results, boolean edited) {

    /** What an attempt's query returned, and its control if that ran. */
    public record Results(WholeResult query, @Nullable WholeResult control) {}
}
