package dev.tieout.transcripts.internal.replay;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.transcripts.format.Recorded;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the analyses that an update may keep: those in which no figure has changed, in the finding or in any slice. */
final class StandingAnalyses {
    private static final String DROPPED =
            "This was an analysis of figures that have since been restated. Ask it again for today's.";

    private final Set<Integer> standing = new HashSet<>();
    private final Predicate<Recorded> unchanged;
    private @Nullable Recorded finding;

    StandingAnalyses(Predicate<Recorded> unchanged) {
        this.unchanged = unchanged;
    }

    /** Takes each question of a transcript, in order. */
    void add(Recorded recorded) {
        if (recorded.analysis() != null) {
            finding = recorded;
            standing.add(recorded.position());
        } else if (finding == null || !recorded.isSliceOf(finding)) {
            finding = null;
            return;
        }
        if (standing.contains(finding.position()) && !unchanged.test(recorded)) {
            standing.remove(finding.position());
        }
    }

    @Nullable
    Analysis analysis(Recorded recorded) {
        return standing.contains(recorded.position()) ? recorded.analysis() : null;
    }

    /** @param today the question as the update has restated it, which for an analysis is only its chief slice */
    Answer answer(Recorded recorded, Answer today) {
        if (recorded.analysis() == null) {
            return today;
        }
        boolean stands = standing.contains(recorded.position());
        Answer words = stands ? recorded.answer() : today;
        return new Answer(
                today.reading(),
                words.label(),
                words.sentence(),
                today.phrasing(),
                today.rows(),
                today.assumptions(),
                stands
                        ? words.caveats()
                        : Stream.concat(Stream.of(DROPPED), today.caveats().stream())
                                .toList(),
                words.provisional(),
                today.attempts(),
                today.model(),
                today.modelSettings(),
                today.provenance(),
                today.askedAt());
    }
}
