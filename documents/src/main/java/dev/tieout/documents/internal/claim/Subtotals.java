package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.registry.Metric;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a total as the sum of several controls. */
record Subtotals(Candidates candidates, String scope, List<Line> rows, List<Line> columns) {
    private static final int MOST_PARTS = 12;

    /** "Total current assets" has no control, but each of its rows may. Empty unless all are balances of that side. */
    List<Candidate> ofParts(Printed figure, Line total, Meaning meaning) {
        List<Line> parts = Footing.closedBy(total, rows);
        if (parts.size() < 2
                || parts.size() > MOST_PARTS
                || meaning.calculation.percentOf != null
                || !parts.stream()
                        .allMatch(part -> isOneMetric(part)
                                && UsualNames.addsUp(
                                        total.words,
                                        candidates.metric(
                                                part.terms.metricNames().get(0))))) {
            return List.of();
        }
        List<String> names =
                parts.stream().map(part -> part.terms.metricNames().get(0)).toList();
        meaning.metrics = Option.only(names.get(0));
        meaning.doubt("sum " + System.identityHashCode(total));
        return plus(candidates.of(figure, meaning), names.subList(1, names.size()));
    }

    private static boolean isOneMetric(Line part) {
        return part.terms.metricNames().size() == 1
                && part.terms.values.isEmpty()
                && part.terms.unknown.isEmpty()
                && part.terms.time.isEmpty()
                && !part.terms.opening;
    }

    /**
     * An accounting program counts depreciation and interest among the operating expenses, and a registry may not. The
     * total may tie with them only where it is seen to add them up.
     */
    List<Candidate> orWithCharges(List<Candidate> plain, Line total) {
        if (total.terms.metricNames().stream().noneMatch(UsualNames::isOverheads) || !total.isTotal()) {
            return plain;
        }
        List<Line> parts = Footing.closedBy(total, rows);
        Function<List<Line>, List<String>> named =
                lines -> charges(lines.stream().flatMap(line -> line.terms.metricNames().stream()));
        List<String> listed = named.apply(parts);
        String question = scope + " charges " + total.words;
        if (!listed.isEmpty() && Footing.footsSomewhere(total, parts, columns)) {
            return Candidate.either(question, plain, plus(plain, listed), Weight.DOUBTFUL);
        }
        List<String> unseen = charges(candidates.registry().metrics().stream()
                .filter(metric -> metric.formula() == null)
                .map(Metric::name));
        return listed.isEmpty() && !(parts.isEmpty() && named.apply(rows).isEmpty())
                ? plain
                : Option.both(
                        plain,
                        plus(plain, listed.isEmpty() ? unseen : listed).stream()
                                .map(other -> other.after(List.of(new Choice(question, "rival", Weight.RIVAL))))
                                .toList());
    }

    private static List<String> charges(Stream<String> names) {
        return names.filter(UsualNames::isCharge).distinct().toList();
    }

    /** None unless all are amounts of one kind, each counted once, with the plans that are asked for. */
    private List<Candidate> plus(List<Candidate> readings, List<String> others) {
        return readings.stream()
                .filter(reading -> !others.isEmpty()
                        && others.stream().distinct().count() == others.size()
                        && others.stream().allMatch(other -> adds(reading.measure(), candidates.metric(other))))
                .map(reading -> reading.withMeasure(reading.measure().plus(others)))
                .toList();
    }

    private boolean adds(Measure measure, Metric other) {
        Metric first = candidates.metric(String.valueOf(measure.figure().metric()));
        return measure.per() == null
                && !first.equals(other)
                && first.kind() == other.kind()
                && first.currency().isPresent()
                && first.currency().equals(other.currency())
                && measure.bindings()
                        .map(side -> side.calculation().plan())
                        .allMatch(plan -> plan == null
                                || candidates.registry().plans(other).containsKey(plan.name()));
    }
}
