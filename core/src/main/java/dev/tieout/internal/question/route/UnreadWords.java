package dev.tieout.internal.question.route;

import dev.tieout.Reading;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.yaml.Nearest;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Says why a question bound nothing: the words that were not understood, and the names that come nearest. */
final class UnreadWords {
    private static final int MOST_WORDS = 8;
    private static final int MOST_NAMES = 3;
    private static final int LONGEST_COMPARED = 60;
    private static final double NEAR = 0.35;

    private UnreadWords() {}

    /** @param reason why no control fits, where that is known; else empty */
    static Reading.Unread of(Request request, Registry registry, Lexicon lexicon, String reason) {
        List<Term> left =
                request.parse().terms().stream().filter(term -> !term.used()).toList();
        // Small words are left over only because those beside them are.
        List<String> strange = request.runs(term -> !term.used() && !NameReader.isGrammar(term.word()));
        List<String> words = (strange.isEmpty() ? request.leftOver(false, false) : strange)
                .stream().distinct().limit(MOST_WORDS).toList();
        List<String> sought = Stream.concat(
                        words.stream(),
                        left.stream()
                                .filter(term -> term.meaning() == null)
                                .map(Term::word)
                                .limit(MOST_WORDS))
                .filter(word -> word.length() > 2 && word.length() <= LONGEST_COMPARED && !NameReader.isGrammar(word))
                .toList();
        List<String> metrics = Stream.concat(
                        request.metrics().stream().flatMap(List::stream),
                        nearest(sought, lexicon, Tag.METRIC).map(Lexicon.Entry::target))
                .distinct()
                .limit(MOST_NAMES)
                .toList();
        List<String> values = nearest(sought, lexicon, Tag.VALUE)
                .map(entry -> entry.target() + " " + entry.values().get(0))
                .distinct()
                .limit(MOST_NAMES)
                .toList();
        List<String> all = registry.metrics().stream().map(Metric::name).toList();
        return new Reading.Unread(
                words, metrics.isEmpty() ? Nearest.to(String.join(" ", sought), all) : metrics, values, reason);
    }

    private static Stream<Lexicon.Entry> nearest(List<String> sought, Lexicon lexicon, Tag tag) {
        return lexicon.entries()
                .filter(entry -> entry.tag() == tag
                        && !entry.text().isEmpty()
                        && entry.text().length() <= LONGEST_COMPARED)
                .map(entry -> Map.entry(entry, distance(sought, entry.text())))
                .filter(scored -> scored.getValue() <= NEAR)
                .sorted(Map.Entry.<Lexicon.Entry, Double>comparingByValue()
                        .thenComparing(
                                Comparator.comparing(scored -> scored.getKey().text())))
                .map(Map.Entry::getKey);
    }

    /** A whole name counts for more than one of its words. */
    private static double distance(List<String> sought, String name) {
        List<String> words = Tokenizer.words(name);
        return sought.stream()
                .flatMap(typed -> Stream.concat(
                        Stream.of(Nearest.distance(typed, String.join(" ", words))),
                        words.stream()
                                .filter(word -> word.length() > 3)
                                .map(word -> 0.1 + Nearest.distance(typed, word))))
                .min(Double::compare)
                .orElse(1.0);
    }
}
