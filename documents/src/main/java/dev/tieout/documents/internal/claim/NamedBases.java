package dev.tieout.documents.internal.claim;

import dev.tieout.Binding;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The earlier times that a paragraph has compared with so far. A change that names no base is likely to have one of them. */
record NamedBases(List<List<Token>> times) {
    static final NamedBases NONE = new NamedBases(List.of());

    private static final int MOST = 4;

    NamedBases and(List<Assertion> sentence) {
        Stream<List<Token>> own = sentence.stream()
                // In "grew 5%, against 4% in Q1", Q1 is the time of the other rate.
                .filter(one -> one.role != Role.EARLIER || !one.isPercent())
                .map(one -> one.role == Role.EARLIER && one.terms.plan == null ? one.terms.time : one.terms.baseTime)
                .filter(time -> !time.isEmpty());
        return new NamedBases(
                Stream.concat(own, times.stream()).distinct().limit(MOST).toList());
    }

    /** Of a change with no base of its own, the readings against a less likely period cannot tie. */
    List<Candidate> readings(ProseFigure figure, Calculations.Way way, List<Assertion> sentence) {
        List<Candidate> readings = figure.candidates(way);
        if (way.terms().comparison == null || way.terms().hasBase() || figure.assertion().role == Role.EARLIER) {
            return readings;
        }
        // "In the month" and "on the year" hint at a base of their own.
        boolean hinted = !figure.assertion().terms.time.isEmpty()
                || !NONE.and(sentence).times.isEmpty();
        List<Period> named = (hinted ? NONE : this)
                .times.stream()
                        .flatMap(time ->
                                figure.candidates().periods().compared(figure.periods(), time, figure.scope()).stream())
                        .map(Option::value)
                        .toList();
        List<Candidate> overTime = readings.stream()
                .filter(one -> isFlowOverTime(one.measure(), figure))
                .toList();
        List<Candidate> likely =
                overTime.stream().filter(one -> named.contains(base(one))).toList();
        if (likely.isEmpty()) {
            // More than a quarter is seldom set against the months just before it.
            likely = overTime.stream()
                    .filter(one -> figure.months(one.measure().figure()) <= 3
                            || !base(one)
                                    .start()
                                    .plusMonths(11)
                                    .isAfter(Objects.requireNonNull(
                                                    one.measure().figure().period())
                                            .start()))
                    .toList();
        }
        List<Candidate> kept = likely;
        return readings.stream()
                .map(one -> kept.isEmpty() || kept.contains(one) || !overTime.contains(one)
                        ? one
                        : one.asRival(figure.scope() + " other base"))
                .toList();
    }

    /** A balance has moved since the period began, whatever else is compared. */
    private static boolean isFlowOverTime(Measure measure, ProseFigure figure) {
        Binding base = measure.base();
        return base != null
                && !Objects.equals(base.period(), measure.figure().period())
                && figure.metricOf(measure).kind() == Metric.Kind.FLOW;
    }

    private static Period base(Candidate change) {
        return Objects.requireNonNull(
                Objects.requireNonNull(change.measure().base()).period());
    }
}
