package dev.tieout.documents.internal.judge;

import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Verdict;
import dev.tieout.documents.internal.claim.Measure;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.text.Figures;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The controls' figures, fetched many at a time so that they share their queries. */
public final class Books {
    private final Gate gate;
    private final Map<Binding, Verdict> verdicts = new HashMap<>();
    private final Map<String, Metric> metrics = new HashMap<>();

    /** The slices that have a figure other than zero in some period that was asked for. */
    private final Set<Binding> used = new HashSet<>();

    /** The values of those slices, each alone. */
    private final Set<Binding> usedValues = new HashSet<>();

    public Books(Gate gate) {
        this.gate = gate;
        gate.registry().metrics().forEach(metric -> metrics.put(metric.name(), metric));
    }

    void fetch(Stream<Binding> bindings) {
        List<Binding> wanted = bindings.filter(binding -> !verdicts.containsKey(binding))
                .distinct()
                .toList();
        List<Verdict> found = gate.figures(wanted);
        for (int index = 0; index < wanted.size(); index++) {
            verdicts.put(wanted.get(index), found.get(index));
            if (found.get(index).figure().filter(figure -> figure.signum() != 0).isPresent()) {
                used.add(slice(wanted.get(index)));
                eachValue(wanted.get(index)).forEach(usedValues::add);
            }
        }
    }

    Registry registry() {
        return gate.registry();
    }

    Verdict verdict(Binding binding) {
        return Objects.requireNonNull(verdicts.get(binding));
    }

    Metric metric(Measure measure) {
        return Objects.requireNonNull(metrics.get(measure.figure().metric()));
    }

    @Nullable
    BigDecimal value(Measure measure) {
        return measure.value(this::figure);
    }

    /** Whether the metric counts anything under these values. "Revenue for Salaries" is a misreading, and not zero. */
    boolean holds(Measure measure) {
        return measure.figure().where().isEmpty() || used.contains(slice(measure.figure()));
    }

    /** Whether the metric counts each of the values, if not together. Marketing may pay no rent, so zero is its figure. */
    boolean holdsEach(Measure measure) {
        return eachValue(measure.figure()).allMatch(usedValues::contains);
    }

    /** The figures that show whether the metric counts each value of a slice. */
    static Stream<Binding> eachValueAlone(Binding binding) {
        return eachValue(binding).map(value -> value.withPeriod(binding.period()));
    }

    private static Stream<Binding> eachValue(Binding binding) {
        return binding.where().entrySet().stream()
                .map(values ->
                        Binding.of(binding.metric(), null).withWhere(Map.of(values.getKey(), values.getValue())));
    }

    /** The figures that a formula is worked out from, under the same values. None for a plain metric or a whole one. */
    List<Binding> inputs(Measure measure) {
        Metric metric = metric(measure);
        return metric.formula() == null || measure.figure().where().isEmpty()
                ? List.of()
                : registry().withInputs(metric).stream()
                        .filter(input -> input.formula() == null)
                        .map(input -> measure.figure().withMetric(input.name()))
                        .toList();
    }

    /** "Operating profit for Rent" is only the cost with its sign turned, and nobody means that. */
    boolean hasOneSide(Measure measure) {
        List<Binding> inputs = inputs(measure);
        return inputs.size() > 1
                && inputs.stream().map(Books::slice).filter(used::contains).count() == 1;
    }

    /** Whether the binding has no figure because its period is outside the data. */
    boolean lacksPeriod(Binding binding) {
        Period period = binding.period();
        if (period == null || verdict(binding).label().passed()) {
            return false;
        }
        try {
            return gate.read(Question.of("")
                                    .withMetric(binding.metric())
                                    .withPeriod(period.start() + ".." + period.lastDay()))
                            .label()
                    == Label.NOT_IN_DATA;
        } catch (BadInputException otherCause) {
            return false;
        }
    }

    /** A sum over no rows is zero. A ratio over none has no value. */
    private @Nullable BigDecimal figure(Binding binding) {
        Verdict verdict = verdict(binding);
        Metric metric = Objects.requireNonNull(metrics.get(binding.metric()));
        boolean empty = verdict.label().passed()
                && verdict.rows().values().size() <= 1
                && verdict.rows().values().stream().allMatch(row -> row.size() == 1 && row.get(0) == null);
        boolean ratio =
                Figures.isPercent(metric) || String.valueOf(metric.formula()).contains("/");
        return verdict.figure().orElse(empty && !ratio ? BigDecimal.ZERO : null);
    }

    private static Binding slice(Binding binding) {
        return Binding.of(binding.metric(), null).withWhere(binding.where());
    }
}
