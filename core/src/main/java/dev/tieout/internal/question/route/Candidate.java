package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.registry.Registry;
import java.util.List;

/**
 * One reading of a question, which may still lack its period.
 *
 * @param metrics the names of metrics or statements
 */
record Candidate(List<String> metrics, Slice slice, TimeReading time) {

    Candidate with(TimeReading other) {
        return new Candidate(metrics, slice, other);
    }

    Candidate with(Slice other) {
        return new Candidate(metrics, other, time);
    }

    Candidate with(Calculation other) {
        return with(slice.with(other));
    }

    Candidate of(List<String> others) {
        return new Candidate(others, slice, time);
    }

    Calculation calculation() {
        return slice.calculation();
    }

    List<Binding> bindings(Registry registry) {
        Binding shared = new Binding(null, time.period(), slice.by(), slice.where(), slice.ranking(), time.versus())
                .withExcluding(slice.excluding())
                .withPeriods(time.list())
                .withCalculation(calculation());
        return metrics.stream()
                .map(name -> MetricKinds.statement(registry, name).isPresent()
                        ? shared.withStatement(name)
                        : shared.withMetric(name))
                .toList();
    }

    String inWords() {
        return String.join(" and ", metrics).replace('_', ' ') + slice.inWords() + time.inWords();
    }
}
