package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.documents.internal.words.WordLists;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks, from the unknown words of an unplaced figure, those that a user could map to the registry's, and reads what they were mapped to. */
public final class StarterLabels {
    private StarterLabels() {}

    public static Stream<String> of(Claim claim, Tokenizer tokenizer) {
        boolean inCell = claim.figure().standsAlone();
        return claim.labels().stream()
                .flatMap(label -> inCell
                        // A row's later cells mostly hold its unit.
                        ? Stream.of(label.split("; "))
                                .filter(cell -> !UsualNames.isUnderstood(cell, tokenizer))
                                .limit(1)
                        : Stream.of(label)
                                .filter(words ->
                                        isSubject(words, claim.context()) || isCounted(words, claim.context())))
                .filter(label -> label.chars().anyMatch(Character::isLetter) && !label.equalsIgnoreCase("net"));
    }

    public static Stream<String> unknownWords(String label, Tokenizer tokenizer) {
        return Labels.terms(tokenizer.ofLabel(label)).unknown.stream().map(Token::word);
    }

    /** The first word of a meaning in the map that the registry does not know. */
    public static Optional<String> unknownWord(String meaning, Tokenizer tokenizer) {
        return Terms.ofLabel(tokenizer.of(meaning)).unknown.stream()
                .map(Token::typed)
                .findFirst();
    }

    public static boolean namesSeveralMetrics(String meaning, Tokenizer tokenizer) {
        return Terms.ofLabel(tokenizer.of(meaning)).namesSeveralMetrics();
    }

    /** As in "we had 9 complaints". */
    private static boolean isCounted(String label, String sentence) {
        return Pattern.compile("(?i)\\b(?:had|have|has|were|are) [\\d,]+ " + Pattern.quote(label) + "\\b")
                .matcher(sentence)
                .find();
    }

    /** In a sentence, a label stands before a colon, its figure or a verb such as "was" or "rose". */
    private static boolean isSubject(String label, String sentence) {
        Matcher next = Pattern.compile("(?i)\\b" + Pattern.quote(label) + "(?:\\s*[:\\d\\p{Sc}]|\\s+(\\p{L}+))")
                .matcher(sentence);
        if (!next.find()) {
            return false;
        } else if (next.group(1) == null) {
            return next.group().endsWith(":")
                    || sentence.substring(0, next.start()).matches("(?s)|.*(?:,| and) ");
        }
        Token word = Token.of(next.group(1).toLowerCase(Locale.ROOT));
        return word.in(WordLists.VERBS)
                || WordLists.direction(word) != 0
                || (word.is("of")
                        && (next.start() == 0 || sentence.substring(next.end()).matches("(?s) \\S{0,4} ?\\d.*")));
    }
}
