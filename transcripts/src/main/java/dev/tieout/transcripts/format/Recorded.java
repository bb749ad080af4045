package dev.tieout.transcripts.format;

import dev.tieout.Analysis;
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
 * @param analysis what was found, if this is an analysis; its slices are the questions that follow
 * @param askedBy null outside the web app, and where it was given no name
 */
public record Recorded(
        int position,
        String id,
        Answer answer,
        ResultDigest rows,
        List<Results> results,
        boolean edited,
        @Nullable Analysis analysis,
        @Nullable User askedBy) {
    /** Whether this is one of the slices that an analysis used. */
    public boolean isSliceOf(Recorded finding) {
        return finding.analysis != null
                && analysis == null
                && id.equals(finding.id + "." + (position - finding.position));
    }

    /** What an attempt's query returned, and its control if that ran. */
    public record Results(ResultDigest query, @Nullable ResultDigest control) {}
}
