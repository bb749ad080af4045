package dev.tieout.internal.question.route;

import static dev.tieout.internal.question.route.Rewording.omit;
import static dev.tieout.internal.question.route.Rewording.reword;
import static dev.tieout.internal.question.time.TimingReader.CHANGE;
import static dev.tieout.internal.question.time.TimingReader.VERSUS;

import dev.tieout.registry.Registry;
import java.util.List;

/** Shorthand and idioms for periods, put into the words that the period readers know. */
final class TimeIdioms {
    private static final String YTD = "(ytd|year to date)";
    private static final String A_PERIOD = "(FOUR_DIGITS|SHORT_YEAR|MONTH|fy|q|h)";

    private static final String PART = "((q|h) DIGIT|MONTH)";
    private static final String A_PART = "(part: " + PART + ")";
    private static final String ENDS = " (?= $|,|by|for|in)";

    static final List<Rewording> ALL = List.of(
            reword("mos|mths", "months"),
            reword("mo|mth", "month"),
            reword("qtrs", "quarters"),
            reword("yr", "year"),
            reword("yrs", "years"),
            reword("mthly", "monthly"),
            reword("qtrly", "quarterly"),
            reword("(?<=first|second|1st|2nd) half year", "half"),
            reword("(back|latter) half", "second half"),
            reword("l3m|t3m", "trailing 3 months"),
            reword("l6m|t6m", "trailing 6 months"),
            reword("t12", "ltm"),
            reword(
                    "(one: three|3) and (other: six|nine|6|9) months (end: (ended|ending) (MONTH DAY|DAY MONTH) ,? FOUR_DIGITS)",
                    "{one} months {end} and {other} months {end}"),
            reword("12m (?= to|ended|ending)", "12 months"),
            reword("(?<=3|6|9) m (?= to|ended|ending)", "months"),
            reword("(?<=last|trailing|rolling) 12m", "12 months"),
            reword("(?<=vs|v|versus|against) pm", "previous month"),
            reword("(?<=vs|v|versus|against) pq", "previous quarter"),
            // A ledger's periods are its fiscal months. "The previous period" is as long as the one beside it.
            reword(
                            "(?<=by|per|each|every|which|best|worst|last) (?<!(vs|versus|against|to|with|than|on) the? last) period (?! DIGIT|TWO_DIGITS|end|of|last)",
                            "month")
                    .in(OtherNames::isLedger),
            reword("(?<=COUNT) periods", "months").in(OtherNames::isLedger),
            reword("(?<=the) (own: MONTH (FOUR_DIGITS|SHORT_YEAR)?) quarter (?! to|end)", "quarter ended {own}")
                    .given("the (march|june|september|december|mar|jun|sep|sept|dec)")
                    .in(TimeIdioms::hasCalendarQuarters),
            reword("pcp", "py"),
            reword("(?<=^ and) (to|with) (?= the? (same|prior|previous|PLAN) | last year $)", "vs"),
            omit("(fiscal|financial) (?= year end FOUR_DIGITS)"),
            reword(
                    "(own: fy (TWO_DIGITS|FOUR_DIGITS)) " + YTD
                            + " (asked: VALUE? METRIC) (to|through|as at|as of) (the? end of)? (last: MONTH) (?! FOUR_DIGITS|DAY)",
                    "{asked} ytd to {last} {own}"),
            reword("lm", "last month"),
            reword("lq", "last quarter"),
            reword("(cy|ty) (?= " + VERSUS + " (py|ly))", "this year").unless("MONTH|DIGIT|FOUR_DIGITS|ytd"),
            omit("(cy|ty) (?= " + VERSUS + " (py|ly))"),
            reword(
                    "the? (which: month|quarter|year) (just|that just|that has just) (ended|gone|closed|finished)",
                    "last {which}"),
            reword(
                    "(own: " + YTD + " ANY{0,6} " + VERSUS + ") (pytd|lytd|(last|prior|previous|py|ly) year? " + YTD
                            + " | (last|prior|previous) year to date | " + YTD + " (py|ly|(last|prior|previous) year))",
                    "{own} py"),
            reword(
                    "(own: this (which: year|quarter|month|week) ANY{0,3} (" + VERSUS + "|than) last) $",
                    "{own} {which}"),
            reword(
                    "(?<=growth|change|up|down|increase) (on | over (?! the? last)) (?= the? (last|prior|previous) (year|quarter|month) $)",
                    "vs"),
            reword("(^ (add|include) | from | on) (?= the? (prior|previous) (year|quarter|month) $)", "vs")
                    .given("^ (add|include) | up|down|higher|lower"),
            reword("with (the? (prior|previous|last) year|py)? (comparatives|comparative|comps)", "vs py"),
            reword("(?<=FOUR_DIGITS|year) than (?= FOUR_DIGITS)", "than in"),
            reword(
                            "this year (own: " + VERSUS
                                    + ") (last year at this (point|time|stage)|(this|the same) (time|point|stage|period) last year)",
                            "ytd {own} py")
                    .unless("MONTH|DIGIT|quarter|half|ytd|date|far"),
            reword("this (time|point) last year", "a year ago"),
            reword("(?<=at|for|in|of) the half year (?= FOUR_DIGITS|fy)", "h 1"),
            // Of a whole year's plan, the part that is used or left is always that so far.
            omit("so far | to date (?= $)")
                    .given("(much|percent|share|proportion) of ANY{0,4} PLAN | PLAN ANY{0,4} (left|remaining)")
                    .unless("year to date"),
            reword("(own: this year|FOUR_DIGITS) (between: ANY{1,6}) so far $", "{own} so far {between}"),
            reword("(own: this year|FOUR_DIGITS) (between: VALUE? METRIC) (to date|so far)", "{own} so far {between}"),
            reword("(one: ORDINAL) and (other: ORDINAL) quarters", "{one} quarter and {other} quarter"),
            reword("(?<=DIGIT|quarter|half|MONTH) (of|in) the? (prior|previous) year", "of last year")
                    .unless("FOUR_DIGITS|fy|than|about|^ and|" + VERSUS + "|" + CHANGE),
            reword("(?<=first COUNT months of) the year (?! FOUR_DIGITS)", "this year")
                    .unless("FOUR_DIGITS|fy|last"),
            reword("since (the (start|beginning) of)? (?= ANY{1,3} through)", "from"),
            reword("(?<=from MONTH FOUR_DIGITS) to date", "to now"),
            reword("on a (trailing|rolling|last) (12|twelve) -? (month|months) basis", "ltm"),
            reword(
                            "the (counted: COUNT (years|months) from? (range: FOUR_DIGITS (to|through|-) FOUR_DIGITS | MONTH (to|through|-) MONTH))",
                            "{range}")
                    .given("(over|for|in|during) the COUNT"),
            reword("today", "now").given("(balance: METRIC)").in(OtherNames::isLedger),
            reword("@", "at"),
            reword("(own: NUMERIC_MONTH) (fiscal|financial) year (?! to|ended|ending)", "fy {own}"),
            reword("(mtd|month) and " + YTD + " (for|to|in)? (own: MONTH FOUR_DIGITS?)", "{own} and ytd"),
            reword("(eoy|ye) (?= fy) | (eom|eoq|eop) (?= " + A_PERIOD + ")", "end of"),
            reword("eoy|ye|eofy", "year end"),
            reword(
                            "(?<!calendar|MONTH) year end (own: FOUR_DIGITS) | (?<!MONTH|fy) (early: FOUR_DIGITS) year end",
                            "fye {own} {early}")
                    .in(registry -> registry.calendar().hasFiscalYear()),
            reword("fye (?= FOUR_DIGITS|TWO_DIGITS|SHORT_YEAR)", "fy")
                    .unless("(balance: METRIC)")
                    .in(TimeIdioms::namesYearsByTheirEnd),
            reword("fye (?= FOUR_DIGITS|TWO_DIGITS|SHORT_YEAR)", "end of fy").in(TimeIdioms::namesYearsByTheirEnd),
            reword("(y / e | fye) (?= DAY? MONTH)", "year ended"),
            reword("b / (f|fwd)", "brought forward"),
            reword("c / (f|fwd)", "carried forward"),
            reword("since (the|last)? year end (?! " + A_PERIOD + "|of)", "since the start of the fiscal year"),
            reword("at the? last? (which: year|quarter|month) end $", "at end of last fiscal {which}")
                    .given("^ (?= ANY* (was|were|did|last)) ANY* (balance: METRIC)")
                    .unless(
                            "MONTH|FOUR_DIGITS|SHORT_YEAR|DIGIT|fy|this|each|(year|quarter|month|months|quarters|years) (?! end)")
                    .in(OtherNames::isLedger),
            // Only the months so far can be on track.
            reword("this (fiscal|financial)? (year|fy) (?! so far|to date)", "fytd")
                    .given(
                            "(tracking|pacing|on track|overspending|underspending) | (are|is) ANY{1,4} (ahead of|behind|over|under|above|below|within|(doing|running|performing) "
                                    + VERSUS + ") (the|our|its)? PLAN")
                    .unless(
                            "PLAN ANY* PLAN|MONTH|DIGIT|quarter|half|ytd|date|far|left|remaining|percent|share|rest|last")
                    .in(OtherNames::isLedger),
            reword(
                    "for the year so far | so far in the year | (thus far|to date) this year | this year thus far",
                    "year to date"),
            reword(
                    "(for|at)? (each of)? the? (run: (last|past) COUNT) (which: month|quarter|year) ends",
                    "end of each {which} in {run} {which}"),
            reword(
                    "(run: (COUNT months|quarter|year) (ended|ending) (MONTH DAY|DAY MONTH) ,?) (one: FOUR_DIGITS) and"
                            + " (other: FOUR_DIGITS)",
                    "{run} {one} and {run} {other}"),
            // A month or a quarter that is named once holds for each of the years.
            reword(
                    "(?<!FOUR_DIGITS) " + A_PART + " (asked: VALUE? METRIC) (in|for|of) (one: FOUR_DIGITS) (link: "
                            + VERSUS + ") (other: FOUR_DIGITS)",
                    "{asked} in {part} {one} {link} {part} {other}"),
            reword(
                    "(?<!FOUR_DIGITS|" + VERSUS + "|and|to|-) (part: " + PART + " ((to|-|through) " + PART + ")?)"
                            + " (asked: VALUE? METRIC) (in|for|of) (?= FOUR_DIGITS)",
                    "{asked} in {part}"),
            reword(
                    A_PART + " (in|of)? (one: FOUR_DIGITS) , (next: FOUR_DIGITS) ,? and (other: FOUR_DIGITS)" + ENDS,
                    "{part} {one} , {part} {next} and {part} {other}"),
            reword(
                    A_PART + " (?= (unlike: ANY and ANY)) (one: FOUR_DIGITS) and (other: FOUR_DIGITS)" + ENDS,
                    "{part} {one} and {part} {other}"),
            reword(
                    "(run: (trailing|rolling|last) COUNT -?) (month|months) average (asked: VALUE? METRIC) (?= $|to|through|as|at|ending|ended)",
                    "average monthly {asked} for {run} months"),
            reword(
                    "(day: DAY MONTH|MONTH DAY) (,|in|for|of)? (one: FOUR_DIGITS) and (other: FOUR_DIGITS)" + ENDS,
                    "{day} {one} and {day} {other}"),
            omit("(?<=(in|for|of) the? FOUR_DIGITS) year (?= $|,|for|in)"),
            omit("(cumulative|cumulatively|accumulated) (?= METRIC (for|in)? FOUR_DIGITS? (" + YTD
                    + "|to date|so far) $)"));

    private TimeIdioms() {}

    /** Only then is it sure that "the March quarter" ends with March. */
    private static boolean hasCalendarQuarters(Registry registry) {
        return registry.calendar().fiscalYearStarts()
                == registry.calendar().fiscalYearStarts().firstMonthOfQuarter();
    }

    private static boolean namesYearsByTheirEnd(Registry registry) {
        int any = 2000;
        return registry.calendar().firstMonthOf(any).plusMonths(11).getYear() == any;
    }
}
