package dev.tieout;

import dev.tieout.internal.gate.QuestionReader;
import dev.tieout.internal.question.route.Route;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads questions in turn, so that a follow-up or a chosen reading carries on from the last. Not for several threads. */
public final class Dialogue {
    private final Gate gate;
    private @Nullable Route last;

    Dialogue(Gate gate) {
        this.gate = gate;
    }

    /** Carries on from a binding, as if it had just been asked for. */
    Dialogue(Gate gate, Binding last) {
        this.gate = gate;
        this.last = Route.of(last);
    }

    /** One reading for each metric that the question asks for, or a single one where no control fits. */
    public List<Reading> read(Question question) {
        QuestionReader.Read read = gate.readAfter(question, last);
        last = read.route();
        return read.readings();
    }
}
