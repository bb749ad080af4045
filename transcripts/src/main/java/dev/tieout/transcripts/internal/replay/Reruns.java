package dev.tieout.transcripts.internal.replay;

import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Gate;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.results.Readings;
import dev.tieout.transcripts.Replay;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs recorded questions on a gate. Models repeat themselves, so a query that comes again is judged once. */
final class Reruns {
    private static final int MOST_REMEMBERED = 1_000;
    private static final int MOST_CELLS_REMEMBERED = 200;

    /** With no SQL, it asks for the control's own figures. */
    private record Request(Reading reading, @Nullable String sql) {}

    private final Gate gate;
    private final Map<Request, Verdict> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);

    Reruns(Gate gate) {
        this.gate = gate;
    }

    Rerun of(Answer recorded) {
        Reading reading = recorded.reading();
        Control control = reading.label() == null ? reading.control() : null;
        Metric metric = control == null ? null : control.metric();
        // The gate would also take an alias, which may now belong to another metric.
        if (metric != null
                && gate.registry().metrics().stream()
                        .noneMatch(known -> known.name().equalsIgnoreCase(metric.name()))) {
            return blocked(
                    reading, Replay.Cause.DEFINITION, "The registry no longer has the metric " + metric.name() + ".");
        }
        Verdict own = null;
        if (control != null) {
            try {
                own = verdict(new Request(reading, null));
            } catch (BadInputException refusal) {
                return blocked(reading, causeOfRefusal(reading, control), String.valueOf(refusal.getMessage()));
            }
        }
        Map<Integer, Verdict> verdicts = new TreeMap<>();
        for (int index = 0; index < recorded.attempts().size(); index++) {
            String sql = recorded.attempts().get(index).verdict().sql();
            if (sql != null) {
                verdicts.put(index, verdict(new Request(reading, sql)));
            }
        }
        return new Rerun(gate, reading, own, verdicts, null);
    }

    /** If a metric's control fails with no slice too, that is the registry's fault, and the gate's message stands. */
    private Replay.Cause causeOfRefusal(Reading reading, Control recorded) {
        Metric metric = recorded.metric();
        if (metric == null) {
            return Replay.Cause.DATA;
        }
        Binding whole = Binding.of(metric.name(), reading.period());
        Control today = gate.control(Readings.bound(reading.question(), whole, recorded, null))
                .control();
        return today != null && today.digest().equals(recorded.digest()) ? Replay.Cause.DATA : Replay.Cause.DEFINITION;
    }

    private Rerun blocked(Reading reading, Replay.Cause cause, String message) {
        return new Rerun(gate, reading, null, Map.of(), new Rerun.Obstacle(cause, message));
    }

    private Verdict verdict(Request request) {
        Verdict verdict = leastRecentFirst.get(request);
        if (verdict != null) {
            return verdict;
        }
        verdict =
                request.sql() == null ? gate.control(request.reading()) : gate.check(request.reading(), request.sql());
        if (cells(verdict.rows()) + cells(verdict.controlRows()) <= MOST_CELLS_REMEMBERED) {
            leastRecentFirst.put(request, verdict);
        }
        if (leastRecentFirst.size() > MOST_REMEMBERED) {
            leastRecentFirst.remove(leastRecentFirst.keySet().iterator().next());
        }
        return verdict;
    }

    private static long cells(@Nullable Rows rows) {
        return rows == null ? 0 : (long) rows.values().size() * rows.columns().size();
    }
}
