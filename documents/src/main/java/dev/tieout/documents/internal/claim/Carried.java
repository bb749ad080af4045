package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Subject.Topic;
import dev.tieout.documents.internal.words.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a sentence hands on to the next.
 *
 * @param frame the time that it starts with, and values that it sets out for all of its clauses: "In the UK,"
 * @param named the values and the time that the paragraph has last been about, which it may still be
 */
record Carried(List<Subject> subjects, Subject frame, List<Subject> named, boolean sameParagraph) {
    static final Carried NONE = new Carried(List.of(), Subject.NONE, List.of(), false);

    /** A paragraph is about what its first sentence is, or about what its last is if that is known. */
    Carried inNextParagraph(Carried opening, boolean leadsIn) {
        List<Subject> known = subjects.stream()
                .filter(one -> one.topic().isKnown())
                // A time that it has only turned to on the way is unlikely to hold for the next.
                .flatMap(one -> opening.subjects.isEmpty()
                                || one.time().isEmpty()
                                || !opening.subjects.get(0).time().isEmpty()
                                || leadsIn
                        ? Stream.of(one)
                        : Stream.of(one.withTime(List.of()), one.asRival()))
                .toList();
        return new Carried(
                Option.both(known, opening.subjects).stream().distinct().toList(), Subject.NONE, List.of(), false);
    }

    Carried withoutPlace() {
        return new Carried(subjects, frame.withValues(List.of()), named, sameParagraph);
    }

    /** Takes what a subject lacks from the sentence before. */
    List<Subject> carryOn(Subject subject, Assertion assertion, boolean headingHasMetric, boolean refersBack) {
        List<Subject> readings = new ArrayList<>();
        boolean ownValues = !subject.values().isEmpty() || assertion.terms.whole;
        if (subject.hasMetric()) {
            // After "The UK was the disappointment", the group's figure is the less likely.
            boolean framed =
                    !ownValues && !assertion.terms.total && !frame.places().isEmpty();
            readings.add(framed ? subject.withValues(frame.places()) : subject);
            readings.add(subject.asRival());
            Option.both(subjects, named)
                    .forEach(earlier -> readings.addAll(besideOwnMetric(subject, earlier, assertion, refersBack)));
            return readings;
        }
        boolean fresh = !sameParagraph && ownValues;
        if (subjects.isEmpty() || (headingHasMetric && (ownValues || !sameParagraph))) {
            readings.add(subject);
        }
        for (Subject earlier : subjects) {
            if (fresh && !earlier.topic().isKnown() && !readings.isEmpty()) {
                continue;
            }
            Topic topic = ownValues ? earlier.topic().loosened() : earlier.topic();
            boolean unrelated = !earlier.topic().isKnown() && subject.namesAccount();
            topic = unrelated ? Topic.NONE : topic;
            Subject joined = (earlier.rival() ? subject.asRival() : subject)
                    .withTopic(topic.and(subject.topic().after(topic, sameParagraph)))
                    .withValues(ownValues ? subject.values() : earlier.values());
            if (subject.time().isEmpty()) {
                readings.add(joined.withTime(earlier.time()));
            } else if (Subjects.countsOn(subject.time().get(0))) {
                readings.add(joined.withTime(Option.both(earlier.time(), subject.time())));
            }
            // After a sentence on last year, "the budget" is this year's again, and another figure may be.
            boolean lookedBack = earlier.looksBack();
            if (!subject.time().isEmpty()
                    || !sameParagraph
                    || !earlier.hasMetric()
                    || unrelated
                    || (ownValues && (assertion.terms.percentOf != null || Subject.listTimes(subjects)))
                    || (lookedBack && assertion.terms.plan != null)) {
                readings.add(joined);
            } else if (ownValues || lookedBack) {
                readings.add(joined.asRival());
            }
            // A new paragraph may have left the part that the last was about, as may a sentence on another time.
            if (!ownValues
                    && (!sameParagraph || (!subject.time().isEmpty() && !assertion.clause.has("it|they|this")))) {
                readings.add(joined.withValues(List.of()).asRival());
            }
            boolean ofAccount = earlier.namesAccount() && !earlier.hasMetric() && !subject.namesAccount();
            if (ownValues && (sameParagraph || ofAccount) && !earlier.values().isEmpty()) {
                Subject part = joined.withValues(Option.both(earlier.values(), subject.values()));
                readings.add(subject.time().isEmpty() ? part.withTime(earlier.time()) : part);
            }
        }
        return readings;
    }

    /** After "In the UK, revenue was X", "Opex was Y" may well be the UK's. After "UK revenue was X", it is less likely. */
    private List<Subject> besideOwnMetric(Subject subject, Subject earlier, Assertion assertion, boolean refersBack) {
        boolean takesValues = subject.values().isEmpty() && !assertion.terms.whole;
        Subject joined = subject.withValues(takesValues ? earlier.places() : subject.values())
                .withTime(subject.time().isEmpty() ? earlier.time() : subject.time());
        // After "In April it was", "ARR is" has returned to the present.
        boolean returns = assertion.clause.has("is|are|has|have|stands")
                && frame.time().stream().flatMap(List::stream).allMatch(time -> time.is(Token.PERIOD));
        Subject framed = subject.withValues(takesValues && !assertion.terms.total ? frame.places() : subject.values())
                .withTime(subject.time().isEmpty() && !returns ? frame.time() : subject.time());

        // "The same period last year" is that of the sentence before.
        boolean same = subject.time().size() == 1
                && earlier.time().size() == 1
                && subject.time().get(0).stream()
                        .anyMatch(time -> time.typed().matches("(?i)same|(same|corresponding|equivalent) .+ .+"));
        return List.of(
                same ? framed.withTime(Option.both(earlier.time(), subject.time())) : refersBack ? joined : framed,
                joined.asRival(),
                subject.withValues(joined.values()).asRival());
    }
}
