package dev.tieout.transcripts.internal.replay;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Check;
import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.Replay;
import dev.tieout.transcripts.Replay.Cause;
import dev.tieout.transcripts.Replay.Difference;
import dev.tieout.transcripts.format.Recorded;
import dev.tieout.transcripts.format.ResultDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds one recorded question against its rerun, and finds the cause of each difference. Used once. */
final class RerunComparison {
    private final Recorded recorded;
    private final Answer answer;
    private final Rerun today;
    private final boolean values;
    private final List<Difference> found = new ArrayList<>();
    private boolean redefined;
    private boolean controlMoved;

    RerunComparison(Recorded recorded, Rerun today, Replay.Compare compare) {
        this.recorded = recorded;
        this.answer = recorded.answer();
        this.today = today;
        this.values = compare == Replay.Compare.VALUES;
    }

    List<Difference> differences() {
        Control before = answer.reading().control();
        Rerun.Obstacle obstacle = today.obstacle();
        if (obstacle != null) {
            add(null, obstacle.cause(), before == null ? null : before.digest(), null, obstacle.message());
            return List.copyOf(found);
        }
        Control now = today.control();
        if (before != null && now != null) {
            compareDefinitions(before, now);
        }
        Verdict own = today.own();
        if (own != null && answer.attempts().isEmpty()) {
            compareAnswerOfControl(own);
        } else if (own != null) {
            compareControlOfAttempts(own);
        }
        today.verdicts().forEach(this::compareAttempt);
        return List.copyOf(found);
    }

    private void compareDefinitions(Control before, Control now) {
        Metric was = before.metric();
        Metric is = now.metric();
        if (was == null || is == null) {
            return;
        }
        boolean newDigest = !before.digest().equals(now.digest());
        redefined = newDigest || (before.state() == Control.State.STALE) != (now.state() == Control.State.STALE);
        if (newDigest && values) {
            add(
                    null,
                    Cause.DEFINITION,
                    before.digest(),
                    now.digest(),
                    "The definition of " + was.name() + " changed, in " + changedPart(was, is) + ".");
        } else if (values && before.state() == Control.State.SIGNED && now.state() != Control.State.SIGNED) {
            add(
                    null,
                    Cause.DEFINITION,
                    Prose.word(before.state()),
                    Prose.word(now.state()),
                    "The control of " + was.name() + " was signed and is now " + Prose.word(now.state()) + ".");
        }
    }

    private static String changedPart(Metric was, Metric is) {
        if (!was.controlSql().strip().equals(is.controlSql().strip())) {
            return "its control SQL";
        }
        return was.definition().strip().equals(is.definition().strip())
                ? "its other fields, or the tables, views, dimensions or calendar that it rests on"
                : "its wording";
    }

    private void compareAnswerOfControl(Verdict own) {
        if (answer.label().passed()) {
            compareControl(null, answer.rows(), recorded.rows(), own);
        }
        // An analysis is only CHECKED if any of its slices is, and that slice tells of its own label.
        boolean weakened = recorded.analysis() != null
                && answer.label() == Label.CHECKED
                && own.label().passed();
        if (answer.label() != own.label() && !weakened) {
            boolean data = controlMoved || answer.label() == Label.NOT_IN_DATA || own.label() == Label.NOT_IN_DATA;
            addLabel(null, cause(data), answer.label(), own.label(), "");
        }
    }

    /** Each attempt holds the same control's result, so its move is told once. */
    private void compareControlOfAttempts(Verdict own) {
        for (int index = answer.attempts().size() - 1; index >= 0; index--) {
            Attempt attempt = answer.attempts().get(index);
            Rows kept = attempt.verdict().controlRows();
            ResultDigest whole = recorded.results().get(index).control();
            if (kept != null && whole != null) {
                // A query is held to the bare figures, without the growth or the subtotals that the control's own
                // answer adds.
                Verdict now = today.verdicts().get(index);
                boolean sameShape = own.rows().layout() == null || kept.layout() != null;
                if (sameShape || now != null) {
                    compareControl(attempt.number(), kept, whole, sameShape ? own : Objects.requireNonNull(now));
                }
                return;
            }
        }
    }

    private void compareControl(@Nullable Integer attempt, Rows kept, ResultDigest whole, Verdict own) {
        Rows rows = own.controlRows();
        Optional<Move> move = rows == null ? Optional.empty() : RowComparison.of(kept, whole, rows);
        controlMoved = move.isPresent();
        move.ifPresent(moved -> addMove(attempt, cause(true), "The control's", moved));
    }

    private void compareAttempt(int index, Verdict now) {
        Attempt attempt = answer.attempts().get(index);
        Verdict was = attempt.verdict();
        Optional<Move> move = ran(was) && ran(now)
                ? RowComparison.of(was.rows(), recorded.results().get(index).query(), now.rows())
                : Optional.empty();
        boolean movedWithControl = controlMoved && was.label() == Label.VERIFIED && now.label() == Label.VERIFIED;
        if (!movedWithControl) {
            move.ifPresent(moved -> addMove(attempt.number(), Cause.DATA, "The query's", moved));
        }
        Cause cause = cause(controlMoved || move.isPresent() || warehouseExplains(was, now));
        List<Turn> turns = turns(was, now);
        if (was.label() != now.label()) {
            String why = turns.stream()
                    .filter(Turn::isTelling)
                    .map(turn -> " " + turn.inWords())
                    .collect(Collectors.joining());
            addLabel(attempt.number(), cause, was.label(), now.label(), why);
        } else if (values) {
            turns.forEach(turn -> add(attempt.number(), cause, word(turn.was()), word(turn.now()), turn.inWords()));
        }
    }

    /** A period that came into the data or left it, or a table or column that is gone. No figures show these. */
    private boolean warehouseExplains(Verdict was, Verdict now) {
        if (was.label() == Label.NOT_IN_DATA || now.label() == Label.NOT_IN_DATA) {
            return was.label().passed() || now.label().passed();
        }
        return ran(was)
                && !ran(now)
                && now.checks().stream()
                        .anyMatch(check -> check.failed() && check.name().equals("schema"))
                && !today.hasFingerprint(answer.provenance().dataFingerprint());
    }

    private static boolean ran(Verdict verdict) {
        return !verdict.rows().columns().isEmpty();
    }

    /** A check that ends another way. */
    private record Turn(Check was, Check now) {
        /** A check that is skipped on one side only follows from another's failure. */
        boolean isTelling() {
            return was.failed() || now.failed() || (!isSkipped(was) && !isSkipped(now));
        }

        private static boolean isSkipped(Check check) {
            return check.outcome() == Check.Outcome.SKIPPED;
        }

        String inWords() {
            return "The " + now.name() + " check went from " + withCode(was) + " to " + withCode(now) + ".";
        }

        private static String withCode(Check check) {
            return word(check) + (check.code() == null ? "" : " (" + check.code() + ")");
        }
    }

    private static List<Turn> turns(Verdict was, Verdict now) {
        return was.checks().stream()
                .flatMap(before -> now.checks().stream()
                        .filter(after -> after.name().equals(before.name()) && after.outcome() != before.outcome())
                        .map(after -> new Turn(before, after)))
                .toList();
    }

    private static String word(Check check) {
        return Prose.word(check.outcome());
    }

    private Cause cause(boolean dataChanged) {
        if (redefined) {
            return Cause.DEFINITION;
        }
        return dataChanged ? Cause.DATA : Cause.GATE;
    }

    private void addMove(@Nullable Integer attempt, Cause cause, String whose, Move move) {
        if (values) {
            add(attempt, cause, move.was(), move.now(), whose + " " + move.inWords());
        }
    }

    private void addLabel(@Nullable Integer attempt, Cause cause, Label was, Label now, String why) {
        String change = was == Label.REJECTED && now.passed()
                ? "A query that was REJECTED now passes, as " + now + "."
                : "The label was " + was + " and is now " + now + ".";
        add(attempt, cause, was.name(), now.name(), change + why);
    }

    private void add(
            @Nullable Integer attempt, Cause cause, @Nullable Object was, @Nullable Object now, String message) {
        found.add(new Difference(recorded.id(), attempt, cause, was, now, message));
    }
}
