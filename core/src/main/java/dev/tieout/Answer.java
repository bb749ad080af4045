package dev.tieout;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A labelled answer with its workings.
 *
 * @param sentence the answer in words; code filled in every figure
 * @param rows the figures: the control's when VERIFIED, the query's when CHECKED, and none otherwise
 * @param model the model's name; null where none was asked
 * @param attempts every proposal, the rejected ones too
 */
public record Answer(
        Reading reading,
        Label label,
        String sentence,
        Phrasing phrasing,
        Rows rows,
        List<String> assumptions,
        List<String> caveats,
        boolean provisional,
        List<Attempt> attempts,
        @Nullable String model,
        Map<String, String> modelSettings,
        Provenance provenance,
        Instant askedAt) {

    /**
     * Who worded the sentence.
     *
     * @param exchange null where the model was not asked for a sentence
     * @param refusal why a template replaced the model's sentence, if it did
     */
    public record Phrasing(
            boolean byModel,
            @Nullable Exchange exchange,
            @Nullable String refusal) {}

    /** The same answer, with these caveats before its own. */
    public Answer afterCaveats(List<String> first) {
        List<String> all = Stream.concat(first.stream(), caveats.stream()).toList();
        return new Answer(
                reading,
                label,
                sentence,
                phrasing,
                rows,
                assumptions,
                all,
                provisional,
                attempts,
                model,
                modelSettings,
                provenance,
                askedAt);
    }

    /** The verdict on the last attempt, if there was one. */
    public Optional<Verdict> verdict() {
        return attempts.isEmpty()
                ? Optional.empty()
                : Optional.of(attempts.get(attempts.size() - 1).verdict());
    }
}
