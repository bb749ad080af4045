package dev.tieout.text;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The words of a question or a name, in a form that ignores case, underscores and plurals. */
public record Words(List<String> written, List<String> stems) {

    // English has no rule for these endings, so the words that a business is likely to count are listed.
    private static final List<String> ENDINGS_IN_S =
            List.of("ss", "sis", "ious", "eous", "uous", "status", "bonus", "plus");
    private static final List<String> WORDS_IN_S = List.of(
            "bus campus census consensus focus minus nexus radius versus virus thus alias canvas gas lens series news"
                    .split(" "));
    private static final List<String> ENDINGS_IN_E = List.of(
            "movie cookie calorie hoodie smoothie brownie beanie freebie selfie tranche niche cache quiche".split(" "));
    private static final List<String> TAKE_ES = List.of("x", "ch", "sh", "tomato", "potato", "cargo", "hero");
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
        List<String> written = new ArrayList<>();
        int start = 0;
        while (start < plain.length()) {
            int end = start;
            while (end < plain.length() && isLetterOrNumber(plain.codePointAt(end))) {
                end += Character.charCount(plain.codePointAt(end));
            }
            if (end > start || plain.charAt(start) == '%' || plain.charAt(start) == '&') {
                written.add(plain.substring(start, Math.max(end, start + 1)));
            }
            start = Math.max(end, start + 1);
        }
        return new Words(written, written.stream().map(Words::singular).toList());
    }

    private static boolean isLetterOrNumber(int character) {
        return Character.isLetterOrDigit(character)
                || Character.getType(character) == Character.LETTER_NUMBER
                || Character.getType(character) == Character.OTHER_NUMBER;
    }

    /** The words of a table's or a column's name, such as {@code OrderQty}. */
    public static Words ofName(String name) {
        StringBuilder spaced = new StringBuilder();
        for (int index = 0; index < name.length(); index++) {
            if (index > 0
                    && Character.isUpperCase(name.charAt(index))
                    && Character.isLowerCase(name.charAt(index - 1))) {
                spaced.append(' ');
            }
            spaced.append(name.charAt(index));
        }
        return of(spaced.toString());
    }

    public static String singular(String word) {
        if (IRREGULAR.containsKey(word)) {
            return IRREGULAR.get(word);
        }
        if (word.length() <= 3 || !word.endsWith("s") || endsInS(word)) {
            return word;
        }
        String lessS = word.substring(0, word.length() - 1);
        if (!word.endsWith("es")
                || (lessS.length() == 3 && lessS.endsWith("ie"))
                || ENDINGS_IN_E.stream().anyMatch(lessS::endsWith)) {
            return lessS;
        }
        String lessEs = word.substring(0, word.length() - 2);
        if (lessEs.endsWith("i")) {
            return word.substring(0, word.length() - 3) + "y";
        }
        return endsInS(lessEs) || TAKE_ES.stream().anyMatch(lessEs::endsWith) ? lessEs : lessS;
    }

    private static boolean endsInS(String singular) {
        return WORDS_IN_S.contains(singular) || ENDINGS_IN_S.stream().anyMatch(singular::endsWith);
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
