package dev.tieout.documents.internal.words;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Respells the set phrases of running text, before it is cut into tokens. */
public final class Phrases {

    /** Parts words that the router would take as one phrase. */
    static final String APART = "\u001f";

    private static final String MONTH = "(?:" + WordLists.MONTH + ")[a-z]{0,6}\\.?";
    private static final String DAY = "(?:" + MONTH + " \\d{1,2},?|\\d{1,2} " + MONTH + ")";
    /** After "9M", these show that it is no amount. */
    public static final String AFTER_MONTHS = "(?i:revenue|sales|EBIT|net |gross |operating |profit|period|result)";

    static final String ORDINAL = "(?:first|second|third|fourth)";
    private static final String FULL_MONTH =
            "January|February|March|April|May|June|July|August|September|October|November|December";
    private static final Pattern DAY_LIKE_A_YEAR =
            Pattern.compile("(?<=\\b(?i:on|at|of|by|through|until|ended|ending) )(" + FULL_MONTH
                    + ") (2\\d)\\b(?![-,.:/] ?\\d| \\d|%)");
    private static final Pattern COMPARES =
            Pattern.compile("(?i)\\b(?:up|down|ahead|rose|fell|grew|higher|lower|growth|increase|decrease)\\b"
                    + "(?: (?:by|of))?(?: \\S*\\d\\S*)? o[nf] $");
    private static final Map<Pattern, String> PHRASES = phrases();

    private Phrases() {}

    static String plain(String words, LongNames names) {
        String text = words;
        for (Map.Entry<Pattern, String> phrase : PHRASES.entrySet()) {
            text = names.replace(text, phrase.getKey(), phrase.getValue());
        }
        return text;
    }

    private static Map<Pattern, String> phrases() {
        Map<Pattern, String> all = new LinkedHashMap<>();
        BiConsumer<String, String> add = (written, plain) ->
                all.put(Pattern.compile("(?i)(?<![\\p{L}\\d])(?:" + written + ")(?!\\p{L})"), plain);
        all.put(Pattern.compile("[\\s\\p{Z}]+"), " ");
        all.put(Pattern.compile("^ ?\\d+(?:\\.\\d+)+ "), "");
        all.put(Pattern.compile("[▲↑⬆🔺]"), " up ");
        all.put(Pattern.compile("[▼↓⬇🔻]"), " down ");
        all.put(Pattern.compile("->|[→➔⇒]"), " → ");
        all.put(Pattern.compile("[\\p{So}\\x{FE0F}\\x{200D}]"), " ");
        all.put(Pattern.compile("^ (?:F|\\(F\\))(?=[.,;)]| ?$| to | vs?\\b| against )"), " favourable");
        all.put(Pattern.compile("^ (?:[AU]|\\([AU]\\))(?=[.,;)]| ?$| to | vs?\\b| against )"), " adverse");
        addTimes(add);
        add.accept("other than|not (?:including|counting)|exclusive of", "excluding");
        add.accept("(?<=^|, )((?:\\p{L}+ ){1,2})(?:aside|apart|excluded|excepted)(?=,)", "excluding $1");
        add.accept("((?:we|and) (?:still )?)owed", "$1owe");
        add.accept("as well as|together with|along with|alongside|coupled with|combined with", "and");
        add.accept(
                "(?:made up|consist(?:s|ed|ing)|comprised|composed) of|split between|(?:broken|breaks?|broke) down (?:as follows|as|into)",
                "including");
        add.accept("^ (?:was|were|is|are) attributable to|^ came (?:through|via)", " related to");
        add.accept("(?:made|makes?|making) up|account(?:s|ed|ing)? for", "represented");
        add.accept(
                "attributable to|(?:as )?(?:a|the) result of|on the back of|explained by|reflect(?:s|ed)?", "due to");
        add.accept("for the first time|as (?:expected|planned|anticipated|forecast|a result)|on the other hand", "");
        add.accept("sets?(?= an? (?:new )?(?:record|high))", "was");
        add.accept("(?:an? )?(?:new |record |all[ -]time )+(?:high|low|record|peak)(?: of)?|a total of", "");
        add.accept(
                "(?:thanks to|helped by) you(?:r support)?|of course|per the (?:ledger|books|accounts)|after all|in (?:absolute|dollar) terms",
                "");
        add.accept("cash (?:in the bank|at bank(?: and in hand)?|[oi]n hand)", "cash");
        add.accept("full[ -]time[ -]equivalents?(?: employees| staff)?|team members", "employees");
        add.accept("(?:just |a little |slightly )?(?:shy|short) of(?= $)", "under");
        add.accept("north of|upwards of|in excess of|(?:past|passed|crossed|surpassed|broke)(?: the)?(?= $)", "over");
        add.accept("(?:only|a further|an additional|the (?:other|remaining|balance of))(?= $)|the other way", "");
        add.accept("(?:\\w+ )?will (?:recall|remember|see|note|know|be aware)(?: that)?", "");
        add.accept("than (?:(?:we|was|were|had|been|originally) )+(budgeted|planned|forecast|expected)", "than $1");
        add.accept("number of (?:employees|staff|people)|(?:employee|staff) (?:numbers|count)", "workforce");
        add.accept("net (?=movement|change|increase|decrease|rise|fall|reduction)(\\w+)", "$1");
        add.accept(
                "(?:more than |nearly |almost |about |less than )?(?:double|twice|triple|\\w+ times|half) the(?= $)",
                "versus");
        add.accept(
                "((?:over|under)-?spend|variance|shortfall) (?:against|to|versus|vs\\.?) (?:the )?(budget|plan|forecast) of",
                "$2 $1 of");
        add.accept(
                "(?:arose|arises|came|comes|lay|lies) (?:mainly|mostly|largely|primarily|principally|chiefly) (?:in|from)|arose from",
                "due to");
        add.accept("(?:turned into|became) an? (?=(?:\\w+ )?(?:profit|loss) of)(\\w+)", "but now a $1");
        addOtherWords(add);
        add.accept("^, respectively,(?= (?:as (?:of|at)|at|in|for) )", " respectively");

        add.accept("(?:came|comes?|coming) in(?= (?:$|\\p{L}+ at ))", "was");
        add.accept("a (?:shade|touch|whisker|fraction|tad|hair|notch)(?! of)", "slightly");
        add.accept("^ ?(?:of|in|from) (higher|lower|increased|reduced)", "$1");

        addNonActuals(add);
        add.accept("from customers in", "in");
        add.accept("(?:(?:draft|audited|management|financial) )*(?:statements|accounts|books) show", "we had");
        add.accept("(?:(?:nearly|almost) all|most|much|half|bulk|majority) of(?= [^,]*(?:, |\\()$)", "part of");
        add.accept("to the good", "favourable");
        add.accept("^ (?:light|shy|adrift)(?=[.,;]| ?$| of| against| on)", " short");
        add.accept(
                "(?:approved|agreed) (?=budget|plan)(\\w+)|(?<=staff |employees |people )(?:in post|on the payroll)",
                "$1");
        add.accept("(?:little|barely|hardly|scarcely) changed|no change", "unchanged");
        add.accept("market (?:share|growth|average)|share (?:price|of (?:the )?(?:market|wallet|voice))", "industry");

        return all;
    }

    private static void addOtherWords(BiConsumer<String, String> add) {
        add.accept("took in|turned over", "had revenue of");
        add.accept("turning over", "with revenue of");
        add.accept("paid out", "spent");
        add.accept("cost us", "cost");
        add.accept("on (?:its|their) own(?! \\p{L})|by (?:itself|themselves)", "alone");
        add.accept("all told", "in total");
        add.accept("(?<=stock |inventory |inventories )(?:on|in) hand", "");
        add.accept("put on", "added");
        add.accept("arose in", "in");
        add.accept("(?<=budget |plan |forecast |20\\d\\d )calls for", "has");
        add.accept(
                "firm[ -]wide|(?:across|for) the (?:whole )?(?:firm|company|business)|across (?:the|our) (?:estate|portfolio|network)(?=[.,;]|$)|^company(?= (?!\\w+ed\\b))",
                "overall");
        add.accept("(?:what|(?<=^ )that|(?<=^ )(?=we)) ?we (?:had )?(budgeted|planned|forecast)", "$1");
        add.accept("(?:gross profit|gross margin|GP) percentage", "gross margin");
    }

    private static void addNonActuals(BiConsumer<String, String> add) {
        add.accept("^ (?:an?|per) (?:year|annum)(?! (?:ago|earlier|before|later|on))", " annualised");
        add.accept("(?:previously|originally) (?:reported|stated)", "restated");
        add.accept("can(?! (?:now )?(?:report|confirm|say|announce|see|be seen))", "could");
        add.accept("(?:is|are) due to(?= (?:be|reach|rise|fall|grow|hit|exceed|\\w+ (?:to|by) $))|shall", "will");
        add.accept("(\\p{L}+)['’](?:ll|d)", "$1 will");
        add.accept("(we)['’]re", "$1 are");
        add.accept("set at", "capped at");
        add.accept(
                "^ (?:reali[sz]ed|achieved|recorded|reported|earned|delivered)(?= (?:in|for) (?:FY ?)?\\d| last year)",
                " actual");
        add.accept("(?:on|at) (?:current|present|th(?:is|at|ese)) (?:trends?|rates?|pace)", "if");
        add.accept("(?:is|are) (?:planning|budgeting)", "expect");
    }

    private static void addPartsOfTheYear(BiConsumer<String, String> add) {
        add.accept("(\\w+)[ -]month period(?= (?:ended|ending|to) )", "$1 months");
        add.accept(
                "(?<!\\ban? |\\ban? \\w{1,12} )(?:first )?(four|five|seven|eight|nine|ten|eleven|[45789]|1[01])(?:-month(?! (?:stage|point|mark|high|low))(?: period)?| month period)",
                "first $1 months");
        add.accept("(?<=the )(three|six)[ -]month period", "$1 months");
        add.accept("([3-9]|1[01])(?-i:M)(?= FY|:| " + AFTER_MONTHS + ")", "first $1 months");
        add.accept("first (?:three|3) quarters", "first nine months");
        add.accept("first (?:two|2) quarters", "first half");
        add.accept(
                "(?:close|end) of (?:the |our )?(?:last|prior|previous) (?:fiscal |financial )?year", "prior year end");
        add.accept("(?:fiscal|financial) year[ -]end(?!\\w)|(?:last )?balance date", "year end");
        add.accept("the ((?:prior|previous|last)[ -]year[ -]end)", "$1");
        add.accept("(?:last|past|trailing) (?:four|4) quarters", "LTM");
        add.accept("with \\w+ (?:months?|quarters?) (?:still )?(?:to go|left|remaining)|running total", "year to date");
        add.accept("(?:balance[ -]sheet|reporting) date", "period end");
    }

    private static void addTimes(BiConsumer<String, String> add) {
        add.accept("(period|year|quarter)s(?= end)|(?<=year |corresponding |same |comparable )(period)s", "$1$2");
        add.accept("(" + ORDINAL + ") and (" + ORDINAL + ") (quarter|hal)(?:s|ves|f)?", "$1 $3_ and $2 $3_");
        add.accept("hal_", "half");
        add.accept("quarter_|(?<=first |second |third |fourth )quarters", "quarter");
        add.accept(
                "three[ -]and[ -](six|nine)[ -]months?(?: period)? (ended " + DAY + " 20\\d\\d)",
                "three months $2 and $1 months $2");
        add.accept(
                "((?:(?:\\w+ months|quarter|year) ended )?" + DAY + "|[QH]\\d|" + ORDINAL
                        + " (?:quarter|half) of) (20\\d\\d),? and (20\\d\\d)",
                "$1 $2 and $1 $3");

        addPartsOfTheYear(add);
        add.accept("first (?:six|6) months(?! of (?:fiscal |fy ?)?\\d)", "first half");

        add.accept(
                "(" + ORDINAL + " (?:quarter|half)|[QH]\\d) of (?=(?:the )?(?:last|prior|previous))(\\w+)",
                "$1" + APART + "$2");
        add.accept("between (" + MONTH + "|Q\\d) and (" + MONTH + "|Q\\d)", "from $1 to $2");
        add.accept("(" + MONTH + "|Q\\d) through (" + MONTH + "|Q\\d)", "$1 to $2");
        add.accept("(" + ORDINAL + " quarter) of (?:the|this) year", "$1");
        add.accept("last (" + MONTH + ")(?<=ry|ch|il|ay|ne|ly|st|er)", "$1" + APART + "last year");
        add.accept("since (?:January 1|1 January)(?!,? ?\\d)", "year to date");
        add.accept("(?:same|corresponding|comparable) (?:period|quarter|month|half) (?:of|in)(?= 20)", "same");
        add.accept(
                "(?<=^|, )(?:as|like|unlike)(?: in)? (?:last (?:year|quarter|month)|[QH]\\d|20\\d\\d|" + MONTH
                        + ")(?=,)",
                "");
        add.accept("^(?:(?:a )?look(?:ing)?(?: back)? at|a word on|on to)", "in");
        add.accept("at the (\\w+)[ -]month (?:stage|point|mark)", "in the first $1 months");
        add.accept(
                "halfway through(?: the year)?|at the (?:half[ -]?way|half[ -]year) (?:stage|point|mark)",
                "in first half");
        add.accept("(?:up to|through(?: to)?) (?:the )?end of|up to(?= \\d+ " + MONTH + ")", "through");
        add.accept("(since|through|until|before|after)(?= (?!\\w+ months|year[ -]end(?!\\w)))", "$1" + APART);
        add.accept(
                "(?<!(?:year|quarter|month|period|half|up|this)[ -])(?:so far|to date)(?! (?:this|in|for))",
                "this year");
        add.accept("cumulative(?:ly)?", "year to date");
        add.accept("^over(?= the (?:same|corresponding))", "in");
        add.accept("(?:back|by) then|at (?:the|that) time(?! of)|at that (?:point|date)", "in that period");
        add.accept("(the (?:quarter|month|period)) before", "prior $1");
        add.accept("prior the", "prior");
        add.accept("today|at present", "now");
        add.accept("under review|(?:start|finish|end) to (?:the (?:year|quarter|half)|[QH]\\d)(?: 20\\d\\d)?", "");
        add.accept("turn of the year", "start of the year");
        add.accept("(?:go|goes|went|going|head|heading|move|moved) into(?= 20)", "started");
        add.accept("(?:previous|preceding|prior) three months", "prior quarter");

        add.accept("^ to (?:end|close|finish) (" + MONTH + ") at", ", ending $1 at");
        add.accept("each (month|quarter):", "by $1:");
        add.accept("opened (the (?:month|quarter|half|year|period))", "started $1");
        add.accept("^ (?:in|over) (?:a|one) year(?! (?:of|when|in|that))", " vs prior year");
        add.accept("(?:over|in) the past year|over (?:twelve|12) months", "over the last twelve months");
        add.accept(
                "(?:comparative|comparable|corresponding) (?:period|quarter|half|month)(?! (?:of|in|last|an?|one|ended|20))",
                "prior year");
        add.accept(
                "(\\w+) months in(?:to the year|(?=,))|^(?:after|through) (\\w+) months(?: of the year)?(?=,)",
                "first $1$2 months");
        add.accept("(?:trailing|rolling|last)[ -](?:twelve|12)[ -]month", "LTM");
        // The length of "a nine-month lease" is no period of the books.
        add.accept(
                "(?<=\\ban? |\\ban? \\w{1,12} )(?:two|three|four|five|six|seven|eight|nine|ten|twelve|\\d+)-(?:month|year)(?!-)",
                "multimonth");
        add.accept("(?:a|per|each) (month|quarter)(?! (?:ago|earlier|before|of|in which))", "per$1");
    }

    /** "On December 20" is a day, but "up 5% on June 25" compares with 2025. The text keeps its length. */
    public static String withDaysFirst(String text) {
        return DAY_LIKE_A_YEAR
                .matcher(text)
                .replaceAll(day -> COMPARES.matcher(text.substring(Math.max(0, day.start() - 40), day.start()))
                                .find()
                        ? "$0"
                        : "$2 $1");
    }
}
