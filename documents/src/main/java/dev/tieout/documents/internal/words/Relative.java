package dev.tieout.documents.internal.words;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words for a period that count from a document's own, where a question's count from today. The first to fit wins. */
public enum Relative {
    PRIOR_YEAR_END("(?:(?:prior|previous|last)[ -])year[ -]end|end of (?:the )?(?:last|prior|previous) year"
            + "|(?:start|beginning) of (?:the|this) (?:financial |fiscal )?year(?! (?:end|to|20))"),
    PRIOR_YEAR(
            "(?:(?:same|this|corresponding|equivalent|comparable) (?:quarter|month|period|half|time|point|stage|date) (?:of |in )?)?"
                    + "(?:the )?(?:(?:last|prior|previous|preceding)[ -](?:financial |fiscal )?(?:year|yr)(?:['’]s)?"
                    + "|(?:a|one|the) year (?:ago|earlier|before)|year[ -](?:ago|earlier)|(?:twelve|12) months (?:ago|earlier))"
                    + "(?: (?:quarter|period|month))?|py|ly|sply|pcp"),
    PRIOR_QUARTER("(?:last|prior|previous|preceding)[ -](?:quarter|qtr)(?:['’]s)?(?! of)"
            + "|(?:a|one|the) quarter (?:ago|earlier|before)|three months (?:ago|earlier)|pq"),
    PRIOR_MONTH(
            "(?:last|prior|previous|preceding)[ -](?:month|mth)(?:['’]s)?(?! of)|(?:a|one|the) month (?:ago|earlier|before)"),
    PRIOR_PERIOD("(?:last|prior|previous|preceding)[ -](?:period|half)(?! of)"),
    /** The last that has been reached. */
    YEAR_END("year[ -]end(?!\\w)(?!.{0,12}\\d{4})(?<=(?:at|since|on|from|than|the) year[ -]end)"),
    YEAR_TO_DATE("(?:fiscal |financial )?year[ -]to[ -]date|f?ytd|so far this year|(?:this |the )?year so far"),
    TRAILING_YEAR("ltm|ttm|(?:last|trailing|past) (?:twelve|12) months|^" + months("twelve|12")),
    /** So many from the start of the year. */
    FIRST_MONTHS("first (?:" + Counts.ANY + ") months of (?:the|this) year|first " + months(Counts.ANY)
            + "|(?:(?<=the )|^)" + months("four|five|seven|eight|nine|ten|eleven|9")),
    THREE_MONTHS("(?:(?:last|trailing|past) |^)" + months("three|3")),
    WHOLE_YEAR("full[ -]year(?! (?:fy ?)?\\d)"),
    QUARTER(
            "(?<=the )three months(?! (?:end|to|of))|(?:this|current) (?:quarter|qtr)|quarter[ -]to[ -]date|qtd|(?:quarter|qtr)[ -]end(?!\\w)"),
    MONTH("(?:this|current) month|month[ -]to[ -]date|mtd|month[ -]end(?!\\w)"),
    HALF("(?:(?:last|trailing|past) |(?<=the )|^)" + months("six|6") + "|(?:this|current) half(?:[ -]year)?"),
    /** Beside "last year", it is the document's own period. */
    THIS_YEAR("(?:this|current) (?:financial |fiscal )?(?:year|yr)|(?:cy|ty)(?! ?\\d)"),
    SAME("(?:this|current) period|period[ -]end(?!\\w)|now|currently"),
    /** From the period beside it up to the document's own. Only a whole sentence shows that "since" means this. */
    ONWARDS("(?!)");

    private static final class Counts {
        static final List<String> WORDS = List.of("two three four five six seven eight nine ten eleven".split(" "));
        static final String ANY = String.join("|", WORDS) + "|[2-9]|1[01]";
    }

    final String wording;

    Relative(String wording) {
        this.wording = wording;
    }

    private static final Map<String, Relative> BY_NAME =
            Stream.of(values()).collect(Collectors.toMap(Relative::name, Function.identity()));

    /** A count of months with no date of its own, which the router would read. */
    private static String months(String count) {
        return "(?:" + count + ") months(?! (?:end|to\\b|of|through|from))";
    }

    public static Optional<Relative> of(Token token) {
        return Optional.ofNullable(BY_NAME.get(token.word()));
    }

    /** How many months {@link #FIRST_MONTHS} stands for in these words. */
    public static int firstMonths(List<Token> time) {
        return time.stream()
                .filter(token -> token.is(FIRST_MONTHS.name()))
                .flatMap(token ->
                        Stream.of(token.typed().toLowerCase(Locale.ROOT).split(" ")))
                .filter(word -> word.matches(Counts.ANY))
                .mapToInt(word -> Counts.WORDS.contains(word) ? Counts.WORDS.indexOf(word) + 2 : Integer.parseInt(word))
                .findFirst()
                .orElse(0);
    }

    public static boolean isEarlier(Token token) {
        return token.word().startsWith("PRIOR_");
    }

    public Token token() {
        return Token.of(name(), name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
}
