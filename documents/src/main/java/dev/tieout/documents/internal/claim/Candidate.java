package dev.tieout.documents.internal.claim;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One way to read a figure.
 *
 * @param claimed in the measure's own units, with the precision that it is printed in
 * @param sign -1 where the document shows the measure with its sign turned, as it may a cost
 * @param foreign the currency that it is printed in, if that is not the metric's; else empty
 * @param moves for "fell to $5m", the changes that the verb may mean, each with the sign that it claims; for
 *     "growth slowed to 5%", the earlier rates
 */
public record Candidate(
        Measure measure, BigDecimal claimed, int sign, String foreign, List<Choice> choices, List<Candidate> moves) {

    Candidate(Measure measure, BigDecimal claimed, int sign, String foreign, List<Choice> choices) {
        this(measure, claimed, sign, foreign, choices, List.of());
    }

    public boolean isRival() {
        return choices.stream().anyMatch(choice -> choice.weight() == Choice.Weight.RIVAL);
    }

    public boolean isFallback() {
        return choices.stream()
                .anyMatch(choice ->
                        choice.weight() == Choice.Weight.FALLBACK || choice.weight() == Choice.Weight.LAST_RESORT);
    }

    /** With those of the changes that end or start at this figure. */
    Candidate reachedBy(List<Candidate> changes) {
        List<Candidate> own = changes.stream()
                .filter(change -> change.measure.figure().equals(measure.figure())
                        || measure.figure().equals(change.measure.base()))
                .toList();
        return new Candidate(measure, claimed, sign, foreign, choices, own);
    }

    /** For a rate, with the earlier rates that it is said to be over (1) or under (-1). */
    Candidate paced(List<Measure> earlier, int pace) {
        List<Candidate> rates = earlier.stream()
                .map(rate -> new Candidate(rate, claimed, pace, "", List.of()))
                .toList();
        return new Candidate(measure, claimed, sign, foreign, choices, rates);
    }

    /** Two sets of readings, of which the one that ties is taken. */
    static List<Candidate> either(String question, List<Candidate> first, List<Candidate> second) {
        return either(question, first, second, Choice.Weight.USUAL);
    }

    /** @param weight that of the second */
    static List<Candidate> either(
            String question, List<Candidate> first, List<Candidate> second, Choice.Weight weight) {
        return Stream.concat(
                        first.stream().map(one -> one.answering(new Choice(question, "first", Choice.Weight.USUAL))),
                        second.stream().map(one -> one.answering(new Choice(question, "second", weight))))
                .toList();
    }

    private Candidate answering(Choice choice) {
        return new Candidate(measure, claimed, sign, foreign, Option.both(choices, List.of(choice)), moves);
    }

    /** As a reading that is not taken, whatever else is settled. */
    Candidate asRival(String question) {
        return new Candidate(
                measure, claimed, sign, foreign, List.of(new Choice(question, "rival", Choice.Weight.RIVAL)));
    }

    Candidate after(List<Choice> earlier) {
        return new Candidate(measure, claimed, sign, foreign, Option.both(earlier, choices), moves);
    }

    Candidate withMeasure(Measure other) {
        return new Candidate(other, claimed, sign, foreign, choices);
    }

    /** The same figure, read as what a change is measured against. */
    Optional<Candidate> ofBase() {
        return Optional.ofNullable(measure.base())
                .map(base -> new Candidate(
                        new Measure(base, Measure.Operation.LEVEL, null, 1), claimed, 1, foreign, choices));
    }
}
