package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Quote;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Term;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the one slip of the keyboard that keeps a question from being understood. It is named, never bound. */
final class Typos {
    private static final int SHORTEST_WORD = 5;
    private static final int MOST_TRIES = 5;
    private static final String GRAMMAR =
            "|month|quarter|excluding|versus|against|average|growth|previous|about|share|percentage";
    private static final Rule SPELLED_RIGHT = Rule.of("where|whose|these|those|while");

    private Typos() {}

    /** @param mended the question with the word put right */
    record Slip(String note, String mended) {}

    /** @param understood whether a text is read to its last word */
    static Optional<Slip> find(String text, Request request, Lexicon lexicon, Predicate<String> understood) {
        return request.parse().terms().stream()
                .filter(term -> !term.used() && term.meaning() == null && !SPELLED_RIGHT.matches(term.word()))
                .map(Term::typed)
                .filter(typed -> typed.length() >= SHORTEST_WORD)
                .limit(MOST_TRIES)
                .flatMap(typed -> Stream.concat(Stream.of((Rule.MONTHS + GRAMMAR).split("\\|")), lexicon.words())
                        .filter(word -> isSlip(typed.toLowerCase(Locale.ROOT), word))
                        .limit(MOST_TRIES)
                        .filter(word -> understood.test(text.replace(typed, word)))
                        .map(word -> new Slip(
                                Quote.of(typed) + " was not understood. Did you mean " + Quote.of(word) + "?",
                                text.replace(typed, word))))
                .findFirst();
    }

    /** One letter more, less or different, or two that changed places. */
    private static boolean isSlip(String typed, String word) {
        int start = 0;
        while (start < Math.min(typed.length(), word.length()) && typed.charAt(start) == word.charAt(start)) {
            start++;
        }
        String left = typed.substring(start);
        String right = word.substring(start);
        boolean swapped = left.length() > 1 && right.equals("" + left.charAt(1) + left.charAt(0) + left.substring(2));
        return start > 0
                && !typed.equals(word)
                && (swapped || rest(left).equals(rest(right)) || rest(left).equals(right) || left.equals(rest(right)));
    }

    private static String rest(String text) {
        return text.isEmpty() ? text : text.substring(1);
    }
}
