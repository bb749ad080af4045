package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.registry.Metric;
import java.util.List;
import java.util.Objects;

/** Holds a metric that is carried from an earlier sentence against the evidence of a sentence that names none. */
record CarriedMetrics(List<Assertion> assertions, Candidates candidates) {
    List<Subject> checked(List<Subject> readings, int index) {
        if (readings.isEmpty()
                || assertions.subList(0, index + 1).stream().anyMatch(one -> !one.terms.metrics.isEmpty())) {
            return readings;
        }
        List<Subject> all = readings.stream()
                .map(one -> one.topic().metrics().stream().allMatch(name -> misfits(candidates.metric(name), index))
                                && one.hasMetric()
                                && one.topic().isKnown()
                        ? one.withTopic(Subject.Topic.NONE)
                        : one)
                .distinct()
                .toList();
        // In "Amazon grew 23% to $2m and is now 24% of revenue", all three figures may be of revenue.
        Subject first = all.get(0);
        List<Subject> ofWhole = assertions.stream()
                .filter(one -> !one.terms.hasName() && one.startsWithVerb() && one.terms.percentOf != null)
                .map(one -> Objects.requireNonNull(one.terms.percentOf))
                .filter(whole -> whole.is(Token.METRIC)
                        && !first.values().isEmpty()
                        && !first.namesAccount()
                        && first.topic().isKnown()
                        && !first.topic().cost())
                .map(whole -> first.withTopic(Subject.Topic.naming(whole.named().metrics())))
                .toList();
        return Option.both(all, ofWhole).stream().distinct().toList();
    }

    /** In "grew 23% to $2m", the amount shows that the rate is not that of a count or of a price. */
    private boolean misfits(Metric metric, int index) {
        boolean leads = assertions.get(index).role == Role.CHANGE
                && index + 1 < assertions.size()
                && assertions.get(index + 1).isLedBy("to");
        Assertion level = assertions.get(leads ? index + 1 : index);
        Printed figure = level.clause.figure();
        if (figure == null
                || figure.amount() == null
                || figure.isPercent()
                || figure.unit().isEmpty()
                || figure.unit().equals(Printed.TIMES)
                || !level.terms.metrics.isEmpty()
                || !(leads || (index > 0 && level.isLedBy("to") && assertions.get(index - 1).role == Role.CHANGE))) {
            return false;
        }
        return (metric.unit() != null
                        && metric.currency().isEmpty()
                        && !metric.name().contains("margin"))
                || (UsualNames.isRate(metric)
                        && metric.currency().isPresent()
                        && figure.amount().value().abs().doubleValue() >= 1e6);
    }
}
