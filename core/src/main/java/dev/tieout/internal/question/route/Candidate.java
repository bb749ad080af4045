package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.internal.question.time.TimeReading;
import java.util.List;

/** One reading of a question, which may still lack its period. */
record Candidate(List<String> metrics, Slice slice, TimeReading time) {

    Candidate with(TimeReading other) {
        return new Candidate(metrics, slice, other);
    }

    List<Binding> bindings() {
        return metrics.stream()
                .map(metric ->
                        new Binding(metric, time.period(), slice.by(), slice.where(), slice.ranking(), time.versus()))
                .toList();
    }

    String inWords() {
        return String.join(" and ", metrics).replace('_', ' ') + slice.inWords() + time.inWords();
    }
}
