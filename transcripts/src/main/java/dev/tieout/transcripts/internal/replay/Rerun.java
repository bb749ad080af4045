package dev.tieout.transcripts.internal.replay;

import dev.tieout.Control;
import dev.tieout.Gate;
import dev.tieout.Provenance;
import dev.tieout.Reading;
import dev.tieout.Verdict;
import dev.tieout.transcripts.Replay;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the gate makes of a recorded question today.
 *
 * @param own the control's verdict on itself; null where the question has no control
 * @param verdicts by the attempt's place from 0; one that held no SQL has none
 * @param obstacle why it could not be run, if it could not
 */
record Rerun(
        Gate gate,
        Reading reading,
        @Nullable Verdict own,
        Map<Integer, Verdict> verdicts,
        @Nullable Obstacle obstacle) {

    /** Such as a metric or a dimension that is gone. */
    record Obstacle(Replay.Cause cause, String message) {}

    Provenance provenance() {
        return gate.provenance(reading);
    }

    /** Older transcripts hold the fingerprint of all tables in use. */
    boolean hasFingerprint(String recorded) {
        return recorded.equals(provenance().dataFingerprint())
                || recorded.equals(gate.provenance().dataFingerprint());
    }

    @Nullable
    Control control() {
        return own == null ? null : own.control();
    }

    int queries() {
        return verdicts.isEmpty() && own != null ? 1 : verdicts.size();
    }
}
