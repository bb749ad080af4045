package dev.tieout.documents.internal.words;

import dev.tieout.registry.CalendarRules;
import java.time.YearMonth;
import java.time.format.TextStyle;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Puts the shorthand of titles, rows and columns into plain words.
 *
 * @param isName whether the registry has the words as a name, which then stays as it is
 */
record LabelSpellings(CalendarRules calendar, Predicate<String> isName) {
    private static final String MONTH = WordLists.MONTH;
    private static final String SHORT_PERIOD =
            "\\b(?:[QH]\\d|\\d[QH]|" + MONTH + ")[-'’ ]{0,2}\\d\\d|\\b[QH]\\d|\\b(?:" + MONTH + ")(?= )";
    /** "25/26" */
    private static final String TWO_YEARS =
            IntStream.range(20, 40).mapToObj(year -> year + "/" + (year + 1)).collect(Collectors.joining("|"));

    private static final String PLAN = "(?:budget|bud|plan|forecast|fcst)";
    private static final String ORGANISATION = "(?:firm|college|school|trust|charity|portfolio|organi[sz]ation)";
    private static final String ACTUAL = "(?:actuals?|act)";
    private static final String LESS = " ?(?:less|minus|[-−–]) ?";
    private static final Pattern NUMBERED_MONTH = Pattern.compile(
            "(?i)(?:(?<=\\d{4})[-/ ]?|\\b)(?:P|M|(?:period|month|mth) )(0?[1-9]|1[0-2])\\b(?![./-]\\d\\d?\\b| ?(?:"
                    + MONTH + "))(?: ?[-/](?= ?(?:FY|20\\d\\d)))?");
    private static final Pattern IN_A_SENTENCE =
            Pattern.compile("\\b(?:P|[Pp]eriod )(0?[1-9]|1[0-2])\\b(?![./-]\\d| (?i:months|" + MONTH + "))");
    /** Beside the month's name, its number adds nothing. "Period 1 July to 30 September" starts with a day. */
    private static final Pattern ALSO_NAMED = Pattern.compile(
            "(?i)\\b(?:[PM]\\d\\d?(?: ?[,:–/-])? ?|(?:period|month) \\d\\d?(?: ?[,:–-] | (?=\\p{L}+$)))(?=(?:" + MONTH
                    + ")(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\b)");

    private static final Pattern FROM_THE_FIRST = Pattern.compile("\\bP0?1 ?[-–] ?P?(?=\\d\\d?\\b)");
    private static final Pattern COUNTRY = Pattern.compile("\\bUnited (?:Kingdom|States|Arab Emirates)\\b");
    private static final Map<Pattern, String> SPELLINGS = spellings();

    private static Map<Pattern, String> spellings() {
        Map<Pattern, String> all = new LinkedHashMap<>();
        BiConsumer<String, String> add = (written, plain) -> all.put(Pattern.compile("(?i)" + written), plain);
        // Pivot tables
        add.accept(
                "\\b(?:row|column) labels\\b|\\(all\\)|^(?:(?:years|quarters|months|values)(?: |$))+(?!end|to )", "");
        add.accept("\\b(?:qtr|quarter) ?([1-4])\\b", "Q$1");
        add.accept("\\bsum of |[\\p{So}\\x{FE0F}\\x{200D}]", "");
        // Words that add nothing, and short forms
        add.accept("^memo(?: item)?\\b:?|\\bcomparative\\b|(?<!non[- ])\\b(?:gaap|ifrs)\\b", "");
        add.accept("\\b(?:in )?(?:group|reporting|presentation) currency\\b", "");
        add.accept("^(?!\\d-20[1-3]\\d|20\\d\\d-)(?:\\d-\\d{3,5}|\\d{4,5}-\\d{1,4}) (?=\\W*\\p{L})", "");
        add.accept("^deduct\\b:?", "less");
        add.accept("^[Σ∑] ?", "total ");
        add.accept("^([^(]+\\p{L}) ?\\d\\)$", "$1");
        // Letters that name the columns of a formula, as in "Variance (c) = (a) - (b)"
        add.accept("(?<=actual|budget|variance|var|%) (?:[ (]*+[a-e]\\b[ )]*+[-−–+/=]?){1,8}+$", "");
        add.accept("(?<=(?:₹|INR|Rs|Rs\\.) ?)L\\b", " lakhs");
        add.accept("\\b(\\p{L}+)-wise\\b", "by $1");
        add.accept("(?-i:\\b([A-Z])\\.([A-Z])\\.([A-Z])\\b\\.?)", "$1$2$3");
        add.accept("(?<=expense|account|cost) heads?$", "");
        add.accept(" ?/ ?(?=(?:head|employee)\\b)", " per ");
        add.accept("\\bop\\.? (?=profit|income|margin|expenses)", "operating ");
        add.accept("(?-i:\\bO[PM] ?%)", "operating margin");
        add.accept("\\bratio ?\\(%\\)", "% of revenue");
        add.accept("^loss from operations\\b", "operating loss");
        add.accept("\\bheld (?=in|at|by)", "");
        add.accept("\\b(?:12|twelve)[ -]month (growth|change)$", "$1 vs prior year");
        // Variances
        add.accept("\\b(?:bdgt?|budg)\\b\\.?", "budget");
        add.accept("\\b(?:deviations?|dev(?=\\.| ?%| vs| to| from)|gap(?= to| vs))\\b\\.?", "variance");
        add.accept("(?<=var|variance|budget|change|Δ|PY|LY) \\(?abs(?:olute)?\\b\\.?\\)?", "");
        add.accept("^(?:AvB|BvA)\\b", "variance vs budget");
        add.accept("(?:^% to|\\bindex(?: vs\\.?| to| on)?) (?=(?:" + PLAN + "|[PL]Y|(?:prior|last) year)$)", "% of ");
        add.accept("^" + ACTUAL + " ?/ ?(" + PLAN + ") \\(?%\\)?$", "% of $1");
        add.accept("\\bflux\\b", "change");
        add.accept("(?-i:\\bFC\\b)|\\bf['’]?cast\\b", "forecast");
        add.accept("\\b(?:aop|annual operating plan)\\b", "plan");
        add.accept("\\bA (?:vs?\\.?|/) B$", "actual vs budget");
        add.accept("^\\d\\d vs?\\.? \\d\\d$", "change");
        add.accept("\\b" + ACTUAL + LESS + "(" + PLAN + ")\\b(?=\\)|$)", "over $1");
        add.accept("\\b(" + PLAN + ")" + LESS + ACTUAL + "\\b(?=\\)|$)", "under $1");
        add.accept("(\\(?(?:over|under)\\)? ?/ ?\\(?(?:over|under)\\)?) ?spen[dt]\\b", "$1 vs budget");
        add.accept(
                "\\b(?:" + PLAN + " )?(?:remaining|unspent)(?: " + PLAN + ")?$|\\b" + PLAN + " left$|\\bto go$|^left$",
                "under budget");
        add.accept(
                "% (?:of )?(?:" + PLAN + " )?(?:used|spent|utili[sz]ed|ach(?:ieved|vd)?)\\b|\\b(?:" + PLAN
                        + " )?(?:attainment|achievement|ach(?= ?%))(?: ?%)?",
                "% of budget");
        add.accept(
                "\\bnet (?:adds|additions|hires|new(?= \\w|$))|\\bnet (?=movement|change|difference|increase|decrease|\\()",
                "change ");
        add.accept("\\bnet cash (?:in|out)?flow(?:/\\(outflow\\))?$", "change in cash");
        add.accept("^cash ?flows$", "cash (cash flow statement)");
        add.accept(
                "\\b(?:increase|inc|incr) ?/? ?\\((?:decrease|dec|decr)\\)|\\((?:decrease|dec|decr)\\) ?/? ?(?:increase|inc|incr)\\b",
                "change");
        add.accept("\\b(?:overall|approved) (?=" + PLAN + ")", "");
        add.accept("\\bfy (?=" + PLAN + ")", "full year ");
        add.accept("(?<=forecast |prior year |last year |[PL]Y )outturn\\b", "full year");
        add.accept("(?<=actual )outturn\\b", "");
        add.accept("(?<=% of |share of )(?:the |total )?" + ORGANISATION + "(?: total)?$", "total");
        add.accept("^(?:whole )?(" + ORGANISATION + ")(?:[ -]?wide)?$", "$1 total");
        addTimes(add);
        return all;
    }

    private static void addTimes(BiConsumer<String, String> add) {
        add.accept("\\b([yqm])-([ot])-([yqmd])\\b", "$1$2$3");
        add.accept("\\bprev\\b\\.?", "previous");
        add.accept("(?<=\\d )(?:mths|mos)\\b\\.?", "months");
        add.accept("(?-i:\\b[NY]-1\\b)", "prior year");
        add.accept("(?-i:\\bM-1\\b)", "prior month");
        add.accept("(?-i:\\bCQ\\b)", "this quarter");
        add.accept("\\bCYTD\\b|^(?:accumulated|to date)$", "YTD");
        add.accept("\\b(?:prior|previous|last) year[ -]to[ -]date\\b", "prior year YTD");
        add.accept("\\b(?:prior|previous|last) (?:FY|full year)\\b(?! ?\\d)", "prior year full year");
        add.accept("\\bHY ?(20)?(2\\d)\\b", "H1 FY$2");
        add.accept("\\b((?:" + MONTH + ")[a-z]*)/(?=2\\d$)", "$1-");
        add.accept("(?<!\\d |\\d)\\b[LP]M\\b", "prior month");
        add.accept("\\b(?:ST|SM|CP)LY\\b|\\bLYS[PM]\\b", "prior year");
        add.accept("^up ?to the (?:month|period)$", "YTD");
        add.accept("\\bQ([1-3]) ?[-–] ?Q?([2-4])[ /](?=20\\d\\d|FY)", "Q$1 to Q$2 ");
        add.accept("\\b(?:HY([12])|([12])HY)\\b", "H$1$2");
        add.accept("\\bLQ\\b", "prior quarter");
        add.accept("(?<=^|[HQ]\\d |YTD )(" + TWO_YEARS + ")(?=$| \\p{L})", "20$1");
        add.accept("\\b(?:PTD|FTM)\\b|\\bperiod[ -]to[ -]date\\b", "MTD");
        add.accept("\\btwenty[ -]six(?= weeks)", "26");
        add.accept("\\bthirty[ -]nine(?= weeks)", "39");
        add.accept("\\bfifty[ -]two(?= weeks)", "52");
        add.accept("\\bfifty[ -]three(?= weeks)", "53");
        add.accept(
                "\\b(FY ?\\d[\\d/-]+|20\\d\\d(?:[/-]\\d+)?),? \\(?(?:through|thru) ((?:" + MONTH + ")[a-z]*)\\)?$",
                "YTD ($2) $1");
        add.accept("\\bbo[pmq]\\b", "opening");
        add.accept("\\beo[pmq]\\b", "closing");
        add.accept("\\b(?:(?:prior|previous|last) |[PL])YTD\\b", "prior year YTD");
        add.accept("^((?:" + MONTH + ")\\w*) ?[-–] ?((?:" + MONTH + ")\\w*)[ /]([0-2]\\d)$", "$1 to $2 20$3");
        add.accept("(\\b(?:" + MONTH + ")\\w* \\d\\d?, )(\\d\\d)$", "$120$2");
        add.accept("\\bselected period\\b", "this period");
        add.accept("% of ([YQM]TD) (?=sales|revenue|income)", "$1 % of ");
        add.accept("\\b([YQM]TD) ?['’]?([23]\\d)\\b(?![ ./-]*(?:\\d|" + MONTH + "))", "$1 20$2");
        add.accept("(" + SHORT_PERIOD + ") ?A$", "$1 actual");
        add.accept("(" + SHORT_PERIOD + ") ?B$", "$1 budget");
        add.accept("(" + SHORT_PERIOD + ") ?[FE]$", "$1 forecast");
        add.accept("(\\b(?:" + MONTH + ")\\w* \\d\\d?) ?[-–] ?(?=" + MONTH + ")", "$1 to ");
        add.accept(
                "(?:rolling |trailing )?\\b(3|6|12|three|six|twelve)[ -]?(?:months?|mths?|mo|m)\\.? (?:rolling |moving |trailing )?(?:average|avg)\\b",
                "trailing $1 months monthly average");
        add.accept("^([369])M ?['’/-]?(\\d\\d)\\b", "$1M 20$2");
        add.accept("^([369])M\\b(?![ /-](?:20|FY))", "$1 months");
        add.accept("\\b(?:rolling (?:12|twelve)[ -]?(?:months?|m)|r12m?|l12m|t-?12m?)\\b", "LTM");
        add.accept("\\bcum(?:ul)?\\b\\.?|\\brunning total\\b", "cumulative");
        add.accept("^per (month|quarter)$", "average $1");
        add.accept("\\bex-(?=\\p{L})", "excluding ");
    }

    String plain(String label) {
        // Brackets would cut a name such as "401(k) Match" apart.
        String uncoded = label.replaceFirst("^\\d{4,}\\W+", "");
        if (uncoded.contains("(") && isName.test(uncoded)) {
            return uncoded;
        }
        String once = ALSO_NAMED
                .matcher(FROM_THE_FIRST.matcher(label).replaceAll("YTD P"))
                .replaceAll(found -> isName.test(found.group().strip()) ? "$0" : "");
        String text = MonthNumbers.named(NUMBERED_MONTH.matcher(once).replaceAll(this::month));
        for (Map.Entry<Pattern, String> spelling : SPELLINGS.entrySet()) {
            text = spelling.getKey()
                    .matcher(text)
                    .replaceAll(found ->
                            isName.test(found.group()) ? Matcher.quoteReplacement(found.group()) : spelling.getValue());
        }
        return COUNTRY.matcher(text).replaceAll(this::country);
    }

    /** In a sentence, brackets would set the month apart. */
    String withMonthsNamed(String sentence) {
        return IN_A_SENTENCE.matcher(sentence).replaceAll(found -> month(found).replaceAll("^ \\(|\\) $", ""));
    }

    /** "United Kingdom", where the registry has only its initials. */
    private String country(MatchResult name) {
        String initials = name.group().replaceAll("\\P{Lu}", "");
        return !isName.test(name.group()) && isName.test(initials) ? initials : name.group();
    }

    /** "P4" is the fourth month of the fiscal year. */
    private String month(MatchResult numbered) {
        if (isName.test(numbered.group())) {
            return numbered.group();
        }
        YearMonth month = calendar.firstMonthOf(2000).plusMonths(Integer.parseInt(numbered.group(1)) - 1L);
        // The brackets keep a year beside it from being read as the calendar's.
        return " (" + month.getMonth().getDisplayName(TextStyle.FULL, Locale.ENGLISH) + ") ";
    }
}
