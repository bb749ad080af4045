package dev.tieout.internal.question;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The words of a question or a name, in a form that ignores case, underscores and plurals. */
public record Words(List<String> written, List<String> stems) {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+|[%&]");
    private static final Pattern CAMEL_CASE = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");

    // English has no rule for these endings, so the words that a business is likely to count are listed.
    private static final Pattern ENDS_IN_S = Pattern.compile(
            ".*(?:ss|sis|ious|eous|uous|status|bonus|plus)"
                    + "|bus|campus|census|consensus|focus|minus|nexus|radius|versus|virus|thus|alias|canvas|gas|lens|series|news");
    private static final Pattern ENDS_IN_E = Pattern.compile(".ie|.*(?:movie|cookie|calorie|hoodie|smoothie|brownie"
            + "|beanie|freebie|selfie|tranche|niche|cache|quiche)");
    private static final Pattern TAKES_ES = Pattern.compile(".*(?:x|ch|sh|tomato|potato|cargo|hero)");
    private static final Map<String, String> IRREGULAR = Map.of(
            "people",
            "person",
            "children",
            "child",
            "salespeople",
            "salesperson",
            "analyses",
            "analysis",
            "quizzes",
            "quiz");

    public static Words of(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        List<String> written =
                WORD.matcher(plain).results().map(MatchResult::group).toList();
        return new Words(written, written.stream().map(Words::singular).toList());
    }

    /** The words of a table's or a column's name, such as {@code OrderQty}. */
    public static Words ofName(String name) {
        return of(CAMEL_CASE.matcher(name).replaceAll(" "));
    }

    public static String singular(String word) {
        if (IRREGULAR.containsKey(word)) {
            return IRREGULAR.get(word);
        }
        if (word.length() <= 3 || !word.endsWith("s") || ENDS_IN_S.matcher(word).matches()) {
            return word;
        }
        String lessS = word.substring(0, word.length() - 1);
        if (!word.endsWith("es") || ENDS_IN_E.matcher(lessS).matches()) {
            return lessS;
        }
        String lessEs = word.substring(0, word.length() - 2);
        if (lessEs.endsWith("i")) {
            return word.substring(0, word.length() - 3) + "y";
        }
        return ENDS_IN_S.matcher(lessEs).matches() || TAKES_ES.matcher(lessEs).matches() ? lessEs : lessS;
    }

    public int size() {
        return stems.size();
    }

    /** The word as written, in lower case; empty past either end. */
    public String at(int index) {
        return index >= 0 && index < size() ? written.get(index) : "";
    }

    public boolean isPlural(int index) {
        return !written.get(index).equals(stems.get(index));
    }

    /** Whether a phrase starts at the index. */
    public boolean has(Words phrase, int index) {
        return phrase.size() > 0
                && index >= 0
                && index + phrase.size() <= size()
                && stems.subList(index, index + phrase.size()).equals(phrase.stems());
    }

    /** Whether a pattern is found in the words as written, joined by single spaces. */
    public boolean holds(Pattern pattern) {
        return pattern.matcher(String.join(" ", written)).find();
    }
}
