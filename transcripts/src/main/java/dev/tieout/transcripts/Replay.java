package dev.tieout.transcripts;

import dev.tieout.Gate;
import dev.tieout.transcripts.internal.replay.Replayer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A transcript's queries, put through today's gate with their recorded bindings and dates. No model is asked.
 *
 * <p>A file that is not a whole transcript is refused with a {@link BadInputException}, and is left as it is.
 */
public final class Replay {
    private final List<Item> items;

    /** What must hold. An edited transcript and a metric that is gone fail either way. */
    public enum Compare {
        /** Every definition, figure, label and outcome of a check. */
        VALUES,
        /** Every label, while the figures may move. */
        LABELS
    }

    /** Why something differs. */
    public enum Cause {
        /** The metric's digest changed, or the metric is gone. */
        DEFINITION,
        /** The same definition gives another result. */
        DATA,
        /** The definition and the figures hold, and a check ends another way. */
        GATE,
        /** The transcript's hashes do not hold. */
        TAMPERED
    }

    /**
     * One thing that is not as it was recorded.
     *
     * @param id the question's; null where the file as a whole is concerned
     * @param attempt its number; null where the question as a whole is concerned
     * @param was a {@link BigDecimal} for a figure or a count of rows, else text, or null for nothing
     * @param message the difference in words
     */
    public record Difference(
            @Nullable String id,
            @Nullable Integer attempt,
            Cause cause,
            @Nullable Object was,
            @Nullable Object now,
            String message) {

        /** Today's figure less the recorded one, where both are numbers. */
        public Optional<BigDecimal> gap() {
            return was instanceof BigDecimal before && now instanceof BigDecimal after
                    ? Optional.of(after.subtract(before))
                    : Optional.empty();
        }
    }

    /**
     * How one question fared. A break in the file's own count or last hash is a last item, with no id.
     *
     * @param queries how many attempts were replayed; an answer straight from a control counts as one
     */
    public record Item(@Nullable String id, String question, int queries, List<Difference> differences) {
        /** Whether there was nothing to replay, as for a question that got a request to clarify it. */
        public boolean skipped() {
            return queries == 0 && differences.isEmpty();
        }
    }

    private Replay(List<Item> items) {
        this.items = List.copyOf(items);
    }

    /** Compares values. The caller closes the gate. */
    public static Replay run(Path transcript, Gate gate) {
        return run(transcript, gate, Compare.VALUES);
    }

    /** Puts every recorded attempt through the gate again. The file is not changed. */
    public static Replay run(Path transcript, Gate gate, Compare compare) {
        return gate.inOneSnapshot(() -> new Replay(new Replayer(transcript, gate).compare(compare)));
    }

    /**
     * Makes today's results the record, in one atomic step, and returns what that changed.
     *
     * @throws BadInputException if the file was edited or a question can no longer be run; it is then as it was
     */
    public static Replay update(Path transcript, Gate gate) {
        return gate.inOneSnapshot(() -> new Replay(new Replayer(transcript, gate).update()));
    }

    /** In the transcript's order. */
    public List<Item> items() {
        return items;
    }

    /** Empty if the replay is clean. */
    public List<Difference> differences() {
        return items.stream().flatMap(item -> item.differences().stream()).toList();
    }
}
