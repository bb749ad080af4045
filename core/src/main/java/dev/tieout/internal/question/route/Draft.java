package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import java.util.List;

/** One reading of a question, which may still lack its period. */
record Draft(List<String> metrics, Slice slice, Frame frame) {

    Draft with(Frame other) {
        return new Draft(metrics, slice, other);
    }

    List<Binding> bindings() {
        return metrics.stream()
                .map(metric ->
                        new Binding(metric, frame.period(), slice.by(), slice.where(), slice.ranking(), frame.versus()))
                .toList();
    }

    String inWords() {
        return String.join(" and ", metrics).replace('_', ' ') + slice.inWords() + frame.inWords();
    }
}
