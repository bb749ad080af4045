package dev.tieout.internal.question.terms;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts text into terms. A symbol that could change a question's meaning is kept, so that it is left over. */
public final class Tokenizer {
    private static final Pattern TOKEN = Pattern.compile("(?:\\d{4}[-/.]\\d{1,2}[-/.]\\d{1,2}"
            + "|\\d{1,2}[-/.]\\d{1,2}[-/.](?:\\d{4}|\\d{2})|\\d{4}[-/]\\d{1,2}|\\d{1,2}/(?:\\d{4}|\\d{1,2})"
            + "|\\d{1,3}(?:,\\d{3})+|\\d+\\.\\d+|'\\d{2}(?!'))(?![\\p{L}\\p{N}])"
            + "|[\\p{L}\\p{N}\\p{M}]+(?:'\\p{L}+)*|\\.+|!=|\\S");
    private static final Pattern SILENT = Pattern.compile("[?!:()\\[\\]\"'`_“”«»¿]|\\.|\\.{3,}");
    private static final Pattern ACCENT = Pattern.compile("\\p{InCombiningDiacriticalMarks}");
    private static final Pattern MONTH = Pattern.compile(Rule.MONTHS);
    private static final Pattern JOINED_TIME = Pattern.compile(
            "(?:[fc]y\\d{2,4}|\\d{4})(?:[qh]\\d)?" + "|(?:[qh]\\d|\\d[qh])(?:(?:[fc]y)?\\d{2,4})?|\\d{0,2}(?:"
                    + Rule.MONTHS + ")\\d{0,4}|top\\d+|p\\d{1,2}|[369]m(?:\\d{2}|\\d{4})?");
    private static final Pattern PIECE = Pattern.compile("(?<=[qh])\\d(?=\\d{4}$)|'?\\d+|[a-z]+");
    private static final String HYPHEN = "HYPHEN";
    private static final Map<String, String> SPELLINGS = Map.of(
            "&", "and",
            "%", "percent",
            "pct", "percent",
            "percentage", "percent",
            "avg", "average",
            "qtr", "quarter",
            ";", ",",
            "—", "-",
            "..", "through",
            "thru", "through");

    private Tokenizer() {}

    public static List<Term> terms(String raw) {
        String text = Normalizer.normalize(raw, Normalizer.Form.NFKC)
                .replaceAll("\\p{Cf}", "")
                .replaceAll("[\\p{Cc}\\p{Z}]", " ")
                .replaceAll("[‘’ʼ]", "'")
                .replaceAll("[‐‒–]", "-");
        List<Term> terms = new ArrayList<>();
        Matcher token = TOKEN.matcher(text);
        while (token.find()) {
            if (token.group().equals("-")) {
                terms.add(Term.of(dash(text, token.start()), "-"));
            } else if (!SILENT.matcher(token.group()).matches()) {
                add(token.group(), terms);
            }
        }
        return withoutHyphens(terms);
    }

    /** The words of a name or a value, as a question would have them. */
    public static List<String> words(String text) {
        return terms(text).stream()
                .map(Term::word)
                .filter(word -> !word.equals("-"))
                .toList();
    }

    private static void add(String typed, List<Term> terms) {
        String word = ACCENT.matcher(Normalizer.normalize(typed.toLowerCase(Locale.ROOT), Normalizer.Form.NFD))
                .replaceAll("")
                .replaceAll("'s$|(?<=.)'", "");
        if (JOINED_TIME.matcher(word).matches() && !MONTH.matcher(word).matches()) {
            // The first piece stands for all that was typed, so that a message can quote it whole.
            List<String> pieces = PIECE.matcher(word.replaceFirst("^(\\d[qhm])(\\d\\d)$", "$1'$2"))
                    .results()
                    .map(MatchResult::group)
                    .toList();
            for (int index = 0; index < pieces.size(); index++) {
                terms.add(Term.of(pieces.get(index), index == 0 ? typed : ""));
            }
        } else if (!word.isEmpty()) {
            terms.add(Term.of(SPELLINGS.getOrDefault(word, word), typed));
        }
    }

    /** A dash that clings to one word alone, as in "A-" or "-Toys", is a minus sign. */
    private static String dash(String text, int at) {
        boolean left = at > 0 && Character.isLetter(text.charAt(at - 1));
        boolean right = at + 1 < text.length() && Character.isLetter(text.charAt(at + 1));
        boolean digit = (at > 0 && Character.isDigit(text.charAt(at - 1)))
                || (at + 1 < text.length() && Character.isDigit(text.charAt(at + 1)));
        if (left && right) {
            return HYPHEN;
        }
        return digit || left == right ? "-" : "−";
    }

    /** A hyphen only joins words, except in "Oct-Dec". */
    private static List<Term> withoutHyphens(List<Term> terms) {
        List<Term> kept = new ArrayList<>();
        for (int index = 0; index < terms.size(); index++) {
            if (!terms.get(index).word().equals(HYPHEN)) {
                kept.add(terms.get(index));
            } else if (isMonth(terms, index - 1) && isMonth(terms, index + 1)) {
                kept.add(Term.of("-", "-"));
            }
        }
        return kept;
    }

    private static boolean isMonth(List<Term> terms, int index) {
        return index >= 0
                && index < terms.size()
                && MONTH.matcher(terms.get(index).word()).matches();
    }
}
