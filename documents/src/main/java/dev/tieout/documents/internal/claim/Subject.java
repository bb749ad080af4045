package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One reading of what a clause is about, which it hands on to the next.
 *
 * @param time words for time, each counted from those before it
 * @param rival whether it is not the reading that is taken, though it may be the one meant
 */
record Subject(Topic topic, List<Terms> values, List<List<Token>> time, boolean rival) {
    static final Subject NONE = new Subject(Topic.NONE, List.of(), List.of(), false);

    /**
     * The metric, and the words that hold for as long as it does.
     *
     * @param cost whether a value has been called a cost since, as in "marketing expenses"
     * @param several whether a figure's words named several metrics, so that it is none of them alone
     * @param averageMonths the months of each period that it is an average over; else 0
     */
    record Topic(
            List<String> metrics,
            boolean several,
            boolean loss,
            boolean cost,
            int averageMonths,
            List<Token> excluded,
            List<Token> qualifiers,
            List<Token> doubts) {
        static final Topic NONE = new Topic(List.of(), false, false, false, 0, List.of(), List.of(), List.of());

        static Topic of(Assertion assertion) {
            return new Topic(
                    assertion.terms.metricNames(),
                    assertion.hasFigure() && assertion.terms.namesSeveralMetrics(),
                    assertion.terms.loss,
                    assertion.terms.cost,
                    assertion.averageMonths,
                    assertion.excluded,
                    assertion.qualifiers,
                    assertion.doubts);
        }

        static Topic naming(List<String> metrics) {
            return new Topic(metrics, false, false, false, 0, List.of(), List.of(), List.of());
        }

        static Topic doubting(List<Token> words) {
            return new Topic(List.of(), false, false, false, 0, List.of(), List.of(), words);
        }

        /** With what a later clause adds to it. */
        Topic and(Topic later) {
            boolean named = !later.metrics.isEmpty();
            return new Topic(
                    named ? later.metrics : metrics,
                    named ? later.several : several,
                    named ? later.loss : loss,
                    !named && (cost || later.cost),
                    Math.max(averageMonths, later.averageMonths),
                    Option.both(excluded, later.excluded),
                    later.qualifiers.isEmpty() ? qualifiers : later.qualifiers,
                    Option.both(
                            Option.both(doubts, later.doubts), later.qualifiers.isEmpty() ? List.of() : qualifiers));
        }

        /** For a clause that may have left this topic: its words no longer rule a figure out, but leave it in doubt. */
        Topic loosened() {
            return new Topic(metrics, several, loss, cost, 0, List.of(), List.of(), Option.both(qualifiers, doubts));
        }

        /** In the next sentence, only what is known to narrow the metric still counts. */
        Topic carried() {
            return metrics.isEmpty()
                    ? this
                    : new Topic(
                            metrics,
                            several,
                            loss,
                            cost,
                            averageMonths,
                            excluded,
                            qualifiers,
                            doubts.stream().filter(UnknownWords::isMild).toList());
        }

        /** After "operating profit", a bare "profit" or "loss" is no unknown word. */
        Topic withoutWordsOf(List<String> names) {
            List<String> words = names.stream()
                    .flatMap(name -> Stream.of(name.split("[_ ]")))
                    .flatMap(
                            word -> word.matches("profit|ebit(da)?") || (word.equals("income") && !names.contains(word))
                                    ? Stream.of(word, "profit", "loss")
                                    : Stream.of(word))
                    .toList();
            Predicate<Token> other = token -> !words.contains(token.word());
            return new Topic(
                    metrics,
                    several,
                    loss,
                    cost,
                    averageMonths,
                    excluded,
                    qualifiers.stream().filter(other).toList(),
                    doubts.stream().filter(other).toList());
        }

        /**
         * After "rental income", a bare "income" in another sentence may be all of the income. It leaves a figure in doubt,
         * and in a new paragraph it is not known.
         */
        Topic after(Topic earlier, boolean sameParagraph) {
            List<String> profits = earlier.metrics.stream()
                    .filter(name -> name.matches(".*(profit|ebit|surplus|earnings|result).*|(net|operating)_income"))
                    .toList();
            Topic strict = withoutWordsOf(profits);
            Topic loose = withoutWordsOf(earlier.metrics);
            return !sameParagraph || strict.equals(loose)
                    ? strict
                    : loose.and(doubting(Option.both(strict.qualifiers, strict.doubts)));
        }

        boolean isKnown() {
            return qualifiers.isEmpty() && doubts.isEmpty();
        }
    }

    Subject withTopic(Topic other) {
        return new Subject(other, values, time, rival);
    }

    Subject withValues(List<Terms> others) {
        return new Subject(topic, others, time, rival);
    }

    Subject withTime(List<List<Token>> other) {
        return new Subject(topic, values, other, rival);
    }

    Subject asRival() {
        return new Subject(topic, values, time, true);
    }

    boolean namesAccount() {
        return values.stream().flatMap(terms -> terms.values.stream()).anyMatch(Token::isAccount);
    }

    /** The values that can hold for another metric: of "UK salaries", the UK. */
    List<Terms> places() {
        return !namesAccount()
                ? values
                : values.stream()
                        .map(terms -> {
                            Terms place = new Terms();
                            place.listed = terms.listed;
                            terms.values.stream()
                                    .filter(value -> !value.isAccount())
                                    .forEach(place.values::add);
                            return place;
                        })
                        .filter(Terms::hasName)
                        .toList();
    }

    /** The same as text, by which two subjects can be compared. */
    String place() {
        return places().stream()
                .flatMap(terms -> terms.values.stream())
                .map(value -> value.named().values().toString())
                .collect(Collectors.joining());
    }

    /** Whether they have several times between them, as after "$2m in April and $3m in May". */
    static boolean listTimes(List<Subject> subjects) {
        return subjects.stream()
                        .filter(one -> !one.rival && !one.time.isEmpty())
                        .map(one -> one.time.get(one.time.size() - 1).get(0))
                        .distinct()
                        .count()
                > 1;
    }

    boolean looksBack() {
        return time.stream().flatMap(List::stream).anyMatch(Relative::isEarlier);
    }

    boolean hasMetric() {
        return !topic.metrics().isEmpty();
    }

    boolean isQualified() {
        return !topic.qualifiers().isEmpty();
    }
}
