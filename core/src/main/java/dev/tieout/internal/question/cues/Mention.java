package dev.tieout.internal.question.cues;

import dev.tieout.text.Words;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** How a question speaks of a value, such as a status. */
public enum Mention {
    NAMED,
    /** "Including returns". */
    INCLUDED,
    /** "Excluding returns". */
    EXCLUDED,
    /** "Returned or not". */
    EITHER_WAY;

    private static final Pattern LEAVES_OUT = Pattern.compile(
            "exclud\\w*|excl|except|without|not|non|no|never|ignor\\w*|omit\\w*|minus|besides|t|apart|aside|outside|leav\\w+");
    private static final List<String> PREPOSITIONS = List.of("in", "on", "to", "with", "under", "at", "a");
    private static final List<String> PRONOUNS = List.of("those", "ones", "anything", "everything", "any", "with");
    /** Other verbs are left out: customers who "did not buy in Spain" are not those who bought elsewhere. */
    private static final Pattern NOT_BY_WAY_OF = Pattern.compile(
            ".*\\b(?:not|t) (?:come|belong|(?:(?:come|go|belong) )?(?:through|via)|(?:come|belong) (?:in|to))");

    private static final Pattern TAKES_IN = Pattern.compile("includ\\w*|incl|plus|counting");
    private static final Pattern BETWEEN = Pattern.compile(
            "the|any|all|and|or|nor|than|from|for|out|those|ones|that|which|whose|they|it|were|was|is|are|been|be|yet|later|of|orders?");

    /**
     * Reads the words around a value, which runs from word {@code start} up to word {@code end}.
     *
     * @param related the words that may stand between "excluding" and the value, such as other values of its column
     */
    static Mention of(Words words, int start, int end, IntPredicate related) {
        int lead = start - 1;
        while (lead >= 0
                && (related.test(lead)
                        || BETWEEN.matcher(words.at(lead)).matches()
                        || linksToRows(words, lead, related))) {
            lead--;
        }
        boolean takenIn = TAKES_IN.matcher(words.at(lead)).matches();
        List<String> after = List.of(words.at(end), words.at(end + 1));
        String before = words.at(lead - 1) + " " + words.at(lead);
        if (after.equals(List.of("or", "not")) || before.equals("or not") || before.equals("or without")) {
            return EITHER_WAY;
        }
        if (LEAVES_OUT.matcher(words.at(takenIn ? lead - 1 : lead)).matches()
                || List.of("net of", "other than").contains(words.at(lead) + " " + words.at(lead + 1))
                || after.contains("excluded")
                || NOT_BY_WAY_OF.matcher(words.at(lead - 2) + " " + before).matches()) {
            return EXCLUDED;
        }
        return takenIn || after.contains("included") ? INCLUDED : NAMED;
    }

    /** As "in" does in "excluding those in Sales", and does not in "excluding tax in euros". */
    private static boolean linksToRows(Words words, int index, IntPredicate related) {
        String word = words.at(index);
        if (word.equals("by") || word.equals("as")) {
            return words.at(index - 1).endsWith("ed") && linksToRows(words, index - 1, related);
        }
        return index > 0
                && (PREPOSITIONS.contains(word) || word.endsWith("ed"))
                && (related.test(index - 1) || PRONOUNS.contains(words.at(index - 1)));
    }
}
