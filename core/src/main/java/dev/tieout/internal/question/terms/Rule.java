package dev.tieout.internal.question.terms;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A regular expression whose atoms are whole terms: {@code (top|bottom) (count: COUNT)? GROUPING}. Spaces only separate
 * atoms, {@code (name: ...)} captures, and a word in capitals is a {@link Tag} or one of the classes below.
 * A rule with any other word in capitals does not load.
 */
public record Rule(Pattern pattern, Set<String> groups) {
    public static final String MONTHS = "january|february|march|april|may|june|july|august|september|october|november"
            + "|december|jan|feb|mar|apr|jun|jul|aug|sept|sep|oct|nov|dec";
    public static final List<String> NUMBERS =
            List.of(("zero one two three four five six seven eight nine ten eleven twelve"
                            + " thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty")
                    .split(" "));
    public static final List<String> ORDINALS =
            List.of("first second third fourth fifth sixth seventh eighth ninth tenth".split(" "));

    private static final Map<String, String> CLASSES = Map.ofEntries(
            Map.entry("ANY", "[^ ]+"),
            Map.entry("MONTH", MONTHS),
            Map.entry("DAY", "\\d{1,2}(?:st|nd|rd|th)?"),
            Map.entry("DIGIT", "\\d"),
            Map.entry("TWO_DIGITS", "\\d{2}"),
            Map.entry("FOUR_DIGITS", "(?:19|20|21)\\d{2}"),
            Map.entry("SHORT_YEAR", "'\\d{2}"),
            Map.entry("COUNT", "\\d{1,3}|" + String.join("|", NUMBERS)),
            Map.entry("ORDINAL", "\\d{1,2}(?:st|nd|rd|th)|" + String.join("|", ORDINALS)),
            Map.entry("NUMERIC_DATE", "\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}"),
            Map.entry("NUMERIC_MONTH", "(?:19|20|21)\\d{2}[-/]\\d{1,2}|\\d{1,2}/(?:19|20|21)\\d{2}"),
            Map.entry("DATE_LIKE", "\\d+[-/]\\d+[^ ]*|(?:19|20)\\d{2}(?:s|\\d{2}|\\d{4})|\\d{1,2}[ap]m|w\\d{1,2}"),
            Map.entry("CURRENCY", "\\p{Sc}"),
            Map.entry("PARTICIPLE", "[a-z]{3,30}ed"));
    // Each repeat of a group takes stack, and no real list of words is longer than this.
    private static final Map<String, String> BOUNDED = Map.of("*", "{0,30}", "+", "{1,30}");
    private static final Pattern PIECE = Pattern.compile(
            "(?<kept>\\(\\?<?[=!]|[)|?*+$]|\\{[\\d,]+})|\\((?:(?<group>[a-z]+):)?|\\^|(?<atom>[^\\s()|?*+{^$]+)");

    public static Rule of(String source) {
        StringBuilder regex = new StringBuilder();
        Set<String> groups = new HashSet<>();
        // For each open bracket, whether it looks behind. Only there can a match start in the middle of a word.
        Deque<Boolean> open = new ArrayDeque<>();
        Matcher piece = PIECE.matcher(source);
        while (piece.find()) {
            if (piece.group().startsWith("(")) {
                open.push(piece.group().startsWith("(?<"));
            } else if (piece.group().equals(")")) {
                open.pop();
            }
            String atom = piece.group("atom");
            String group = piece.group("group");
            if (atom != null) {
                regex.append("(?:" + (open.contains(true) ? "(?<= )" : "") + regex(atom) + " )");
            } else if (group != null) {
                groups.add(group);
                regex.append("(?<" + group + ">");
            } else if (piece.group("kept") != null) {
                regex.append(BOUNDED.getOrDefault(piece.group(), piece.group()));
            } else {
                regex.append(piece.group().equals("^") ? "(?<=^ )" : "(?:");
            }
        }
        return new Rule(Pattern.compile("(?<= )(?:" + regex + ")"), Set.copyOf(groups));
    }

    private static String regex(String atom) {
        if (CLASSES.containsKey(atom)) {
            return "(?:" + CLASSES.get(atom) + ")";
        }
        return atom.equals(atom.toLowerCase(Locale.ROOT))
                ? Pattern.quote(atom)
                : Tag.valueOf(atom).name();
    }

    /** Whether the rule matches this one word. */
    public boolean matches(String word) {
        String text = " " + word + " ";
        return pattern.matcher(text)
                .region(1, text.length())
                .useTransparentBounds(true)
                .matches();
    }
}
