package dev.tieout.internal.question.cues;

import dev.tieout.text.Words;
import java.util.regex.Pattern;

/**
 * Something that a question asks for, and that changes what a check expects of the query. A word counts only where it is
 * attached to that check's subject: "before May" is about dates, and "before tax" is not.
 */
public enum Cue {
    /** Such as weekends, so that a filter may leave holes in the period. */
    PART_OF_PERIOD(
            "(?:week(?:end|day)|(?:mon|tues|wednes|thurs|fri|satur|sun|work)day)s?(?! (?:pay|allowances?|rates?|premiums?|surcharges?)\\b)",
            "(?:holidays?|mornings?|afternoons?|evenings?|overnight|noon|midnight)ALONE",
            "(?:morning|afternoon|evening) (?:orders|sales|shows|screenings|shifts?|payments|postings)",
            "(?<!many |of )(?:business|working|trading) days?",
            "(?:business|office|working|opening|peak|after|lunch) hours?|at night|\\d+ ?[ap]m",
            "(?:first|last|second|final) (?:\\w+ )?(?:days?|weeks?|half) (?:of|in)",
            "(?:start|beginning) of TIME"),
    AT_OPENING("(?:start|beginning) of TIME", "opening (?:balances?|cash|stock|inventory|mrr|arr)", "brought forward"),
    AT_CLOSE(
            "(?:end|close) of TIME",
            "(?:month|quarter|year|period) ends?ALONE",
            "as (?:of|at) TIME",
            "closing (?:\\w+ )?(?:balances?|cash|stock|inventory|mrr|arr)"),
    /** A balance at a date, with no period in which its rows arose. */
    CLOSING_BALANCE("^(?!.*\\b(?:in|during|for|from|since) TIME\\b).*\\bbalances?ALONE.* "
            + "(?:(?:end of|close of|as of|as at) TIME|(?:at|on) (?:\\d\\d?(?:st|nd|rd|th)? MONTH|MONTH \\d\\d?))"),
    /** Such as a balance or a total to date, so that a query may read days before the period. */
    EARLIER_DATES(
            "(?:before|prior to|earlier than|until|up to) EVENT",
            "(?:before|earlier|previously)ALONE",
            "(?:previous|prior|earlier|preceding) (?:\\w+ )?(?:UNIT|MONTH)",
            "UNIT (?:before|earlier|ago)",
            "cumulative\\w*|running (?:total|sum|balance)|to date|ytd|so far|outstanding(?:ALONE| (?:invoices?|bills?|balances?|amounts?|debts?|loans?|claims?|orders?|receivables?|payables?))|retained earnings|balances?ALONE"),
    /** Such as growth, so that a query may read days on either side of the period. */
    OTHER_DATES(
            "CHANGE",
            "(?:since|after|later than) EVENT",
            "(?:since|after|afterwards|later)ALONE",
            "UNIT (?:later|after)|(?:next|following) (?:\\w+ )?UNIT",
            "yoy|mom|qoq|UNIT (?:over|on) UNIT",
            "ever|all time|lifetime(?:ALONE| (?:value|total|revenue|spend|sales))",
            "(?:retention|retained)ALONE|churn\\w*",
            "(?:of|to|against|with) (?:the |our |their |its |total )?annual (?:total|revenue|sales|spend|budget|figure)",
            "(?:the|that|whole|full) (?:year|quarter)"),
    /** One period against another. */
    COMPARED_DATES(
            "(?:versus|vs|against|than) (?:that |those )?(?:in |for |of )?TIME",
            "compar\\w+ (?:\\w+ ){0,8}(?:with|to|and) TIME"),
    /** A date, even one from which no period can be read. */
    DATE(
            "MONTH (?:\\d\\d? )?20\\d\\d",
            "(?:since|before|after|until|in|during) (?:\\d\\d? )?MONTH",
            "(?:since|before|after|until|in|during) 20\\d\\d(?= \\d\\d \\d\\d|$)"),
    FROM_TODAY("(?:last|this|past|previous|current) (?:\\w+ ){0,2}(?:UNIT|MONTH)", "today|yesterday|ytd|to date"),
    /** A thing as it is now, such as a customer's current segment. */
    CURRENT_VERSION(
            "currently|now|nowadays|today|(?:current|latest|present)(?! (?:UNIT|accounts?|assets?|liabilit\\w+)\\b)"),
    /** The present tense, with no past beside it. */
    PRESENT_STATE("^(?!.*\\b(?:were|was|been|had|did|once|former\\w*)\\b).*\\b(?:are|do we have)"),
    /** A thing as it was at any time. */
    ANY_VERSION("ever|at (?:any|some) (?:time|point)|history|versions?|(?:moved|changed|switched)"),
    PER_UNIT_OF_TIME("daily|weekly|monthly|(?:per|a) (?:day|week|month)"),
    BY_QUARTER("(?:by|each|every|per) quarter", "quarterly", "quarter ends"),
    BY_YEAR("(?:by|each|every|per) year", "yearly", "year ends"),
    /** A figure for each of several dates. */
    SERIES("(?:by|each|every|per) (?:day|week|month|quarter|date)", "daily|weekly|monthly|quarterly|trend|over time"),
    SHARE("%|share|percent\\w*|fraction|proportion", "(?<!exchange |fx |tax |vat |closing |spot |average )rate"),
    AVERAGE("average(?! (?:exchange |fx )?rates?\\b)|avg|mean|typical\\w*|share|percent\\w*"),
    /** One figure set against another, as in a share, an average or a change. */
    RATIO(
            "%|average|avg|typical\\w*|mean|median|per|daily|weekly|share|percent\\w*|ratio|fraction|proportion|difference|gap",
            "(?<!exchange |fx |tax |vat |closing |spot )rate", "CHANGE"),
    /** A measure with something added, taken off or rescaled. */
    ADJUSTED(
            "includ\\w+|plus|minus|less(?! than)|net of|(?:before|after)(?! EVENT\\b)",
            "thousands?|millions?|cents|annuali[sz]ed|if|would|convert\\w*"),
    /** A level multiplied by the time for which it stood. */
    LEVEL_TIMES_TIME(
            "(?:seat|user|licen[cs]e|person|dollar|balance|unit) (?:months|days)",
            "interest (?:accru\\w+|earned|on)|accrued interest"),
    ROUNDED(
            "rounded (?:down|up)|whole numbers?|(?:in|to|nearest) (?:whole|full|complete) (?!(?:year|quarter|month|period)\\b)\\w+sALONE"),
    /** Such as "how many full boxes". */
    WHOLE_THINGS("(?:many|of) (?:whole|full|complete) \\w+s"),
    EXCLUSION(
            "excl|exclud\\w+|except|other than|apart from|aside from|besides|outside|ignor\\w+|omit\\w*|leav\\w+ out|left out|not counting|not including|without|non"),
    NEGATION("not|t"),
    /** Such as "at the closing rate". */
    NAMED_RATE("rates?|constant currency"),
    RANKING("top|bottom|most|least|fewest|highest|lowest|largest|smallest|biggest|best|worst"),
    EXTREME("max|min|maximum|minimum|peak\\w*|high|low|range"),
    SAMPLE("sample|any \\d+|at random");

    private final Pattern pattern;

    Cue(String... alternatives) {
        this.pattern =
                Pattern.compile("(?<!\\S)(?:" + Placeholders.expand(String.join("|", alternatives)) + ")(?!\\S)");
    }

    boolean isIn(Words words) {
        return words.holds(pattern);
    }
}
