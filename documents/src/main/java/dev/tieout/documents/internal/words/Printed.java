package dev.tieout.documents.internal.words;

import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.sheet.Amount;
import dev.tieout.documents.sheet.DecimalMark;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A figure as it stands in a text.
 *
 * @param amount null where it cannot be read as a number; its unit is "pp" for percentage points
 * @param judged whether it is marked as favourable or adverse, which its sign then says
 */
public record Printed(
        Text text, int start, int end, @Nullable Amount amount, boolean judged) {
    public static final String POINTS = "pp";

    public static final String TIMES = "x";

    /** "MSEK" and "k€" have their scale in front. */
    private static final String SCALED = "(?:[kKTMm](?:" + Currencies.PLAIN + ")|[tTmM]kr)";

    private static final String MAGNITUDE =
            "(?i:thousand|million|billion|lakhs?|lacs?|crores?|crs?|mln|mio|bn|mm|mn|[kmb])(?!\\p{L})";

    /** "RM 101" and "R12M" are no amounts. */
    private static final String CURRENCY = Notation.SIGN + "+|" + Currencies.PLAIN + "|" + SCALED + "|(?:"
            + Currencies.ANY + "|R(?=\\d)(?!\\d+M))(?= ?\\d+(?:[.,]\\d| \\d{3}(?!\\d)| ?" + MAGNITUDE + "))";

    private static final String UNIT =
            "(?i:%? ?(?:percentage[ -]points?|points?|p\\.?pts?|pts?|pp)|basis[ -]points?|bps?"
                    + "|per ?cent|dollars|euros|pounds|x)(?!\\p{L})|%|×|(?:" + Currencies.PLAIN + "|" + SCALED
                    + ")(?! ?\\d|\\p{L})";
    private static final Pattern IN_PROSE = Pattern.compile("(?<![\\p{L}\\d])(?<![\\d][.,])(?:(?<![\\w%)])[-+−])?"
            + "(?:(?:" + CURRENCY
            + ") ?(?:[-−]|\\((?=[\\d.,]+\\)))?)?(?:(?:[1-9]\\d{0,2}(?: \\d{3}(?![\\d%]| ?%|[.,]\\d+ ?%|,\\d{3}))++|\\d+)(?:[.,'’\u202f\u2009]\\d+)*+|(?<=[ \\p{Sc}])\\.\\d+)"
            + "(?:(?<=\\p{Sc}\\([\\d.,]{1,20})\\))?(?: ?" + MAGNITUDE + ")?(?: ?(?:" + UNIT + "))?");
    private static final String MONTH =
            "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|ember|ober)?(?!\\p{L})";
    private static final Pattern NO_CLAIM =
            Pattern.compile("\\d{4}-\\d\\d(?:-\\d\\d)?(?!\\d)|\\d{1,2}[/.-]\\d{1,2}[/.-]\\d{2,4}"
                    + "|(?<![\\d.,\\p{Sc}])(?:20\\d\\d/\\d{2,4}|\\d{1,2}/20\\d\\d|\\d{1,2}(?::\\d\\d){1,2})|(?:GMT|UTC)[-+]\\d\\d?"
                    + "|(?<![\\d.,\\p{Sc}])(?:\\d{1,2} ?(?:[-–]|to) ?(?=\\d{1,2} ))??\\d{1,2}(?:st|nd|rd|th)?[ -](?:of )?(?i:"
                    + MONTH + ")(?:-\\d\\d)?"
                    + "|(?i:" + MONTH + ")\\.?(?:[ '’-]?['’-]\\d{1,2}|[ '’-]{1,2}[0-3]?\\d)(?![.,]?\\d|%| ?" + MAGNITUDE
                    + ")"
                    + "|(?<![\\d.,\\p{Sc}])(?:" + MonthNumbers.RANGE
                    + "|\\d{1,2}M(?=[ /-]?(?:20\\d\\d|FY))|\\d\\d?\\.\\d\\d?\\.(?= ?[-–]))"
                    + "|(?i:period|month|YTD):? 20[1-3]\\d[01]\\d\\b|[YQM]TD [01]?\\d/2\\d\\b|\\bMonth \\d\\d?\\b(?![.,]\\d|%)"
                    + "|\\d+(?:st|nd|rd|th)\\b|\\b(?:\\d[QH]|20\\d\\d[QH])\\d{0,4}\\b|\\b(?:[QH]\\d|FY|CY)[ '’/-]{0,2}\\d\\d(?:/\\d\\d)?(?![.,]?\\d|%)"
                    + "|(?i:\\b(?:pages?|p\\.|slide|note|section|para|paragraph|table|figure|fig\\.|chart|appendix|item|exhibit|top|version|week|period|quarter(?= [1-4]\\b)|IFRS|ASC)"
                    + " \\d{1,3}(?:\\.\\d)?(?: of \\d{1,3})?(?![\\d,%]|\\.\\d))"
                    + "|(?i:\\d{1,2}[ -](?:months?|weeks?)(?= (?:ended|ending|to|of 20)))|(?i:(?<=first |last |trailing )\\d{1,2} months)"
                    + "|(?<![\\d.,])(?<!\\d['’ ])['’]?000['’]?s?(?!\\d)|^\\s*\\d{1,2}(?:\\.\\d{1,2})*[.)]\\s|\\[\\^?\\d{1,2}]|\\(\\d\\)$"
                    + "|" + Units.TIMES_A_THOUSAND + "|(?i:\\bper) 1(?:00|0{0,2}[,. ]?000)(?![.,]?\\d)"
                    + "|^\\s*\\d{1,2}(?:\\.\\d{1,2})+\\s+(?=\\p{Lu})(?!FTE)|https?://\\S+");
    private static final String NUMBER_WORD = "(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
            + "|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\\b";
    private static final String SIZE_WORD =
            "(?:hundred|thousand|million|billion|per ?cent|(?:percentage |basis )?points?|dollars|euros|pounds)\\b";
    private static final Pattern IN_WORDS =
            Pattern.compile("(?i)\\b(?:" + NUMBER_WORD + "|(?:one|(?:half )?a)(?= " + SIZE_WORD + "))"
                    + "(?:[ -](?:" + NUMBER_WORD + "|one\\b|and a half|(" + SIZE_WORD + "))){0,12}+"
                    + "(?!(?:[ -]and[ -]\\w+)?[ -](?:day|week|month|quarter|year)s?\\b)");
    private static final Pattern YEAR = Pattern.compile("(?:19[89]|20[0-5])\\d");
    private static final Pattern BEFORE_A_COUNT = Pattern.compile("(?i).*\\b(?:was|were|at|totall?ed|reached) $");
    private static final Pattern JUDGED = Pattern.compile("(?i)(.*[\\d)%k]) ?(?:(f|fav)|u|a|unfav|adv)");
    private static final Pattern IN_POINTS = Pattern.compile(
            "(?i)%? ?(?:percentage[ -]points?|(?<!basis.)points?|p\\.?pts?|pts?|pp|(basis[ -]points?|bps?))(?=\\)?$)");
    private static final Pattern INDIAN = Pattern.compile("(?i)(.*\\d\\)?) ?(lakhs?|lacs?|crores?|crs?)\\.?(\\)?)");
    private static final Pattern WITH_CURRENCY = Pattern.compile(
            "([-+−(]?)(" + CURRENCY + ") ?([-−(.\\d].*)|(.*[\\d) ])(" + Currencies.PLAIN + "|" + SCALED + ")(\\)?)");
    private static final Pattern MULTIPLE = Pattern.compile("(.*\\d\\)?) ?[x×](\\)?)");
    private static final Pattern DASH = Pattern.compile("\\p{Sc}? ?[-–—−]{1,2} ?%?|(?i:nil)");

    public String words() {
        return text.words().substring(start, end).strip();
    }

    public boolean isDash() {
        return DASH.matcher(words()).matches();
    }

    /** Whether it is all of its text, as in a table's cell. */
    public boolean standsAlone() {
        return words().equals(text().words().strip());
    }

    public boolean isNegative() {
        return amount != null && amount.value().signum() < 0;
    }

    public String unit() {
        return amount == null ? "" : amount.unit();
    }

    public boolean isPercent() {
        return unit().equals("%") || unit().equals(POINTS);
    }

    /** The cell as one figure; empty if it is a label, a date or a sentence. */
    public static Optional<Printed> of(Cell cell, Notation notation) {
        String words = cell.words();
        DecimalMark mark = cell.stored() ? DecimalMark.POINT : notation.mark();
        Matcher judged = JUDGED.matcher(words);
        boolean isJudged = judged.matches() && !words.matches("20\\d\\d ?[AF]");
        String number = isJudged ? judged.group(1) : words;
        Amount amount = DASH.matcher(words).matches()
                ? new Amount(BigDecimal.ZERO, "", false)
                : amount(number, notation.withSigns(number), mark);
        boolean unreadable = cell.stored() || words.matches("#[A-Z/0]+[!?]");
        boolean label = !cell.stored()
                && words.matches(
                        "\\D{0,5}000\\D{0,5}|(?:0[1-9]|1[0-2])\\.20[1-3]\\d|20\\d\\d(?: ?[BF]| \\p{Sc}[km]?)|\\d{1,2}M|\\p{L}(?:\\d|12)");
        if ((amount == null && !unreadable) || label) {
            return Optional.empty();
        }
        Printed figure = new Printed(cell.text(), 0, cell.text().words().length(), amount, false);
        return Optional.of(isJudged ? figure.marked(judged.group(2) != null) : figure);
    }

    /** The figure with an "F" or an "A" after it. */
    public Printed marked(boolean favourable) {
        if (amount == null) {
            return this;
        }
        BigDecimal size = amount.value().abs();
        return new Printed(
                text,
                start,
                end,
                new Amount(favourable ? size : size.negate(), amount.unit(), amount.abbreviated()),
                true);
    }

    /** Every figure in running text. Dates, references and numbers that are part of a word are none. */
    public static List<Printed> in(Text text, Notation notation) {
        String words = text.words().replace('\u00a0', ' ');
        if (words.chars().noneMatch(Character::isDigit)) {
            return List.of();
        }
        BitSet passedOver = new BitSet();
        NO_CLAIM.matcher(words).results().forEach(found -> passedOver.set(found.start(), found.end()));
        // The space in "June 30 125" groups no thousands.
        StringBuilder apart = new StringBuilder(notation.withSigns(words));
        passedOver.stream()
                .filter(at -> words.startsWith(" ", at + 1) && Character.isDigit(words.charAt(at)))
                .forEach(at -> apart.setCharAt(at + 1, '\t'));
        List<Printed> figures = new ArrayList<>();
        for (MatchResult found : IN_PROSE.matcher(apart).results().toList()) {
            String before = words.substring(Math.max(0, found.start() - 12), found.start());
            boolean year = YEAR.matcher(found.group().replaceFirst("B$", "")).matches()
                    && !BEFORE_A_COUNT.matcher(before).matches();
            boolean inWord = before.matches("(?s).*\\p{L}-") && found.group().matches("\\d+");
            if (!year && !inWord && passedOver.get(found.start(), found.end()).isEmpty()) {
                Amount amount = amount(words.substring(found.start(), found.end()), found.group(), notation.mark());
                figures.add(new Printed(text, found.start(), found.end(), amount, false));
            }
        }
        return figures;
    }

    /**
     * Amounts such as "five million dollars" in a part of a text, which are found but not read.
     *
     * @param counts whether to take a plain number too, such as "twelve"
     */
    public static List<Printed> inWords(Text text, int start, int end, boolean counts) {
        return IN_WORDS.matcher(text.words())
                .region(start, end)
                .results()
                .filter(found -> counts || found.group(1) != null)
                .map(found -> new Printed(text, found.start(), found.end(), null, false))
                .toList();
    }

    /** The mark under which more of the numbers can be read. Where both read all, it is the point. */
    public static DecimalMark markOf(Stream<String> texts) {
        int lead = texts.flatMap(text -> IN_PROSE.matcher(text).results())
                .map(MatchResult::group)
                .mapToInt(number -> Boolean.compare(
                        amount(number, DecimalMark.POINT) != null, amount(number, DecimalMark.COMMA) != null))
                .sum();
        return lead < 0 ? DecimalMark.COMMA : DecimalMark.POINT;
    }

    /** @param signed the same, as {@link Notation#withSigns} gives it */
    private static @Nullable Amount amount(String written, String signed, DecimalMark mark) {
        Amount usual = amount(written, mark);
        if (usual != null || signed.equals(written) || !signed.contains(Notation.SIGN)) {
            return usual;
        }
        String letters = written.substring(signed.indexOf(Notation.SIGN), signed.lastIndexOf(Notation.SIGN) + 1);
        return inUnits(amount(signed.replaceFirst(Notation.SIGN + "+ ?", ""), mark), new Units(letters, 0));
    }

    private static @Nullable Amount amount(String written, DecimalMark mark) {
        String plain = written.replaceAll("[*†‡¹²³]+$", "")
                .replaceFirst("^[▲↑] ?\\+?", "+")
                .replaceFirst("^[▼↓] ?-?", "-")
                .replaceFirst("(?i) ?per ?cent$", "%")
                .replaceFirst("(?i)mln|mio", "m")
                .replaceFirst("(?i)^\\$?(.*) dollars$", "\\$$1")
                .replaceFirst("(?i)^€?(.*) euros$", "€$1")
                .replaceFirst("(?i)^£?(.*) pounds$", "£$1");
        Matcher multiple = MULTIPLE.matcher(plain);
        if (multiple.matches()) {
            return inUnits(amount(multiple.replaceFirst("$1$2"), mark), new Units(TIMES, 0));
        }
        Matcher indian = INDIAN.matcher(plain);
        if (indian.matches()) {
            Amount number = Amount.parse(indian.group(1) + indian.group(3), mark);
            // In a ledger, "5,000.00 Cr" is a credit.
            boolean credit = indian.group(2).matches("(?i)crs?")
                    && (number == null || !number.unit().matches("₹|INR|Rs\\.?") || plain.contains(","));
            return number == null || credit
                    ? null
                    : new Amount(
                            number.value()
                                    .scaleByPowerOfTen(Units.in(indian.group(2)).power()),
                            number.unit(),
                            true);
        }
        Matcher points = IN_POINTS.matcher(plain);
        if (!points.find()) {
            Amount usual = Amount.parse(plain, mark);
            Matcher money = WITH_CURRENCY.matcher(plain);
            return usual == null && money.matches()
                    ? inUnits(
                            Amount.parse(money.replaceFirst("$1$3$4$6").strip(), mark),
                            unitsOf(money.replaceFirst("$2$5")))
                    : usual;
        }
        int places = points.group(1) == null ? 0 : 2;
        Amount number = Amount.parse(points.replaceFirst(""), mark);
        return number == null ? null : new Amount(number.value().scaleByPowerOfTen(-places), POINTS, false);
    }

    private static Units unitsOf(String currency) {
        return currency.matches(SCALED) ? Units.in(currency) : new Units(currency, 0);
    }

    private static @Nullable Amount inUnits(@Nullable Amount number, Units units) {
        return number == null || !number.unit().isEmpty()
                ? null
                : new Amount(
                        number.value().scaleByPowerOfTen(units.power()),
                        units.currency(),
                        number.abbreviated() || units.power() > 0);
    }
}
