package dev.tieout.internal.question.route;

import static dev.tieout.internal.question.route.OtherNames.REVENUE;
import static dev.tieout.internal.question.route.OtherNames.SPEND;
import static dev.tieout.internal.question.route.Rewording.omit;
import static dev.tieout.internal.question.route.Rewording.reword;
import static dev.tieout.internal.question.time.TimingReader.CHANGE;
import static dev.tieout.internal.question.time.TimingReader.COMPARATIVE;
import static dev.tieout.internal.question.time.TimingReader.VERSUS;

import java.util.List;
import java.util.stream.Stream;

/** Other ways to put a question, by what is asked for. They apply once the periods are read and the articles are gone. */
final class Paraphrases {
    private static final String BE = "(is|are|was|were)";
    private static final String DO = "(do|does|did|has|have|had)";
    private static final String IT = "(it|that|this|they|those)";
    private static final String SIDE = "(overspend|overspent|underspend|underspent|overrun|shortfall)";

    private static final List<Rewording> FRAMES = List.of(
            omit(
                    "for (a|an)? (board|investor|investors|audit committee|management|exec) (deck|pack|slides|presentation|update)"),
            omit("(?<=^|,) to (?= give|show|tell|send|provide)"),
            omit("(asap|for reference|by the way|if possible|if you can|when you can|cheers|thx|again) $"),
            omit("side by side | roughly | approximately | precisely | in (a|one) table | as a (table|chart|graph)"),
            reword("^ (sorry|no|actually|oops|wait|,)+ (i (meant|mean))? | ^ i (meant|mean)", "and")
                    .unless("METRIC|what|how"),
            reword("^ (make|change|switch) (that|it)? to? (?= (PERIOD|VALUE) $)", "and"),
            reword("(drill|zoom|dig) (down|in)? (into|on|to) | (focus|focusing) on", "for")
                    .given("(into|on|to) VALUE"),
            reword("^ which (?= " + BE + " (total|PERIOD|VALUE)? METRIC (?! DIM))", "what"),
            reword(
                    "(stacked|stacking|measure|measures|measured) up (against|to) | (with|in)? respect to (?= PERIOD|PLAN) | as (against|opposed to) | set against  | in relation to (?= PERIOD|PLAN)",
                    "vs"),
            omit("(?<=to|with|against|vs|versus|than) (those|that) (of|in|for) (?= VALUE)"),
            reword("(?<=VALUE) plus (?= VALUE)", "and"),
            // A second clause that asks more of the same figure.
            omit(",? and (how " + DO + "|" + BE + ") " + IT + " (?= " + VERSUS
                    + "|over|under|above|below|ahead|behind|up|down|on)"),
            reword(",? and (by? how much|how) " + DO + " " + IT + " (?= " + CHANGE + ")", "how much"),
            reword(",? and what " + BE + " (plan: PLAN) $", "vs {plan}"),
            omit("a? (full|complete|summary|summarised|summarized|condensed|whole) (?= (statement: METRIC))"),
            omit("(a|an) (?= (VALUE|PERIOD|monthly|quarterly)? (statement: METRIC))"),
            omit("(?<=METRIC) (summary|overview|report|value) (?= $|,|for|in|by|PERIOD)"),
            omit(
                    "(?<=(unit: VALUE)) (business|operation|operations|subsidiary|entity|unit|division|arm|org|organisation"
                            + "|organization|team|department|function|side)"));

    /** Where Sales is a department too. Beside a plan or a cost it may be either, so it is left as it is. */
    private static final List<Rewording> SALES = List.of(
            reword(
                    "(lead: (METRIC|VALUE|PERIOD|DIM) (as a?)? (percent|share|proportion) of? total?) (sales: VALUE)"
                            + " (?! DIM|METRIC|(in|of) total? METRIC)",
                    "{lead} " + REVENUE),
            reword(
                            "(?<=were|are) (lead: total|PERIOD|VALUE)? (sales: VALUE) (?! DIM|VALUE|and|or|" + VERSUS
                                    + " VALUE)",
                            "{lead} " + REVENUE)
                    .unless("METRIC"),
            reword(
                            "(?<!for|in|by|of|from|excluding|DIM|about|and|vs|versus) (sales: VALUE) (?! DIM|VALUE|and|or|"
                                    + VERSUS + " VALUE)",
                            REVENUE)
                    .given("PERIOD")
                    .unless("METRIC|PLAN|variance|bva|track|overspend|overspending|^ (and|now|what about|how about)"));

    private static final List<Rewording> SPENDING = List.of(
            omit("(?<=how much) money").given("METRIC|VALUE"),
            reword(
                            "(fork|forked|shell|shelled|pay|lay|laid) out | (?<=we) (paying|incur|incurred|expensed) | (?<=was|were) (incurred|expensed)",
                            SPEND)
                    .unless("METRIC"),
            reword("(?<=we) (incur|incurred) | (?<=METRIC|was|were) incurred", "had")
                    .given("(cost: METRIC)"),
            reword("(?<=was|were|we|been) (paid: STATUS|paid) out?", SPEND)
                    .given("(in|for|on) (account: VALUE)")
                    .unless("METRIC"),
            reword(
                            "(?<=much) (went|go|goes|is going|has gone) (to|on|towards|into) (?= (account: VALUE))",
                            SPEND + " on")
                    .unless("METRIC"),
            reword("(account: VALUE) (fees|charges|bill|bills)", "{account} METRIC[cost]")
                    .unless("METRIC"),
            omit("(?<=(account: VALUE)) (fees|charges|bill|bills)").given("(cost: METRIC)"),
            // The second word for a cost names no second metric.
            reword("(lead: (cost: METRIC) ANY{0,3} (on|for|in) VALUE) (spend: METRIC)", "{lead}")
                    .unless("percent|share|proportion|and|than|" + VERSUS),
            reword(
                            "(?<=we) (recognise|recognize|recognised|recognized|book|booked|deliver|delivered)"
                                    + " | (?<=METRIC|was|were) (recognised|recognized|booked)",
                            "made")
                    .given("(revenue: METRIC)")
                    .in(OtherNames::isLedger),
            reword("(billed: METRIC) (?= VALUE TABLE_NOUN)", "{billed} for"));

    private static final List<Rewording> EXCLUSIONS = List.of(
            reword(
                    "((if|once|when|after) (we|you)?)? (exclude|excluding|ignore|remove|removing|drop|omit"
                            + "|(strip|stripping|take|taking|leave|leaving|back|backing|filter) out) (?= VALUE)",
                    "excluding"),
            reword("(w / o|bar|barring|save for|besides|not incl) (?= VALUE)", "excluding"),
            reword("with (value: VALUE) (stripped out|taken out|left out|removed|excluded)", "excluding {value}"),
            reword("(all of? (lead: METRIC)|everything) but (?= VALUE)", "{lead} excluding"),
            // Revenue less hosting is a subtraction, since no revenue lies under Hosting.
            reword("(lead: (cost: METRIC) ((in|for)? PERIOD)?) (less|minus) (?= VALUE)", "{lead} excluding"),
            reword("(?<=METRIC|PERIOD) (less|minus) (?= (unit: VALUE) (?! METRIC))", "excluding"),
            reword(
                            "(?<=excluding|except|without|ex|excl|before|non|than|from) (account: VALUE) (spend: METRIC)",
                            "{account}")
                    .given(
                            "METRIC ANY{0,5} (excluding|except|without|ex|excl|before|other than|apart from) VALUE METRIC"),
            omit("(?<=^ excluding VALUE) from (?= METRIC)"),
            reword(
                            "(?<=what) would (asked: (VALUE|PERIOD)? METRIC ((in|for)? PERIOD)?) (be|have been|look like)",
                            "was {asked}")
                    .given("(excluding|without) VALUE"));

    private static final List<Rewording> PLANS = List.of(
            omit("(?<=to|with|against|vs|versus|than) (what we?|we) (had|was|were|have)? (?= PLAN)"),
            reword(
                            "(make|made|hit|miss|missed|beat) (its|their)? (own: PERIOD? METRIC?) (number|numbers)",
                            "{own} vs PLAN[budget]")
                    .given("^ (did|has|have)")
                    .unless("PLAN"),
            reword("more (own: METRIC) (do|does) (who: we|VALUE) need to (hit|reach|meet|make)", "{own} {who} left")
                    .given("PLAN"),
            reword("(imply|implies|assume|assumes|represent) (over|on|against|vs) (?= PERIOD)", "vs")
                    .given("PLAN"),
            reword(
                    "(expecting|expect|expected|due|going) to (asked: METRIC ANY{0,6}) (as? per|according to|in|under|based on) (plan: PLAN)",
                    "{plan} {asked}"),
            reword(",? (as? per|according to) (plan: PLAN) $", "{plan}"),
            reword("overspending", "overspend"),
            reword("underspending", "underspend"),
            reword("(side: overspend|overspent|underspend|underspent)", SPEND + " {side}")
                    .unless("METRIC"),
            reword("(side: " + SIDE + ")", "{side} vs PLAN[budget]").unless("PLAN"),
            reword("on track (?! to)", "vs PLAN[budget]").unless("PLAN"),
            reword("on (track|course|pace) (to (hit|meet|make|reach)|for|with|against)?", "vs")
                    .given("PLAN"),
            reword(
                            "blow|blew|blown|bust|overshoot|overshot|surpass|surpassed|outperform|outperformed|exceeding|beating|beaten",
                            "exceed")
                    .given("PLAN"),
            reword("undershoot|undershot|underperform|underperformed|missing|(fall|fell|come|came) short of", "miss")
                    .given("PLAN"),
            reword("(?<=we) (make|made|achieve|achieved|reach|reached) (?= (PERIOD|METRIC){0,2} PLAN)", "hit")
                    .unless("percent|much"),
            reword(
                            "(stick|stuck|keep|kept) to | (stay|stayed|staying|keep|kept|remain|remained) (within|inside|on|under)",
                            "within")
                    .given("PLAN"),
            reword("deviation|deviations|deviate|deviated|vary|varied|differ|differed|delta", "variance")
                    .given("PLAN")
                    .unless("PERIOD ANY* PERIOD"),
            reword("how (close|near) (asked: (" + BE + "|did) ANY{1,4}) to", "how {asked} vs")
                    .given("PLAN"),
            reword("^ (add|include|show|and|with|alongside) (plan: PLAN) (too|as well)? $", "vs {plan}")
                    .given("add|include|alongside|with|too|well"),
            reword("(?<=METRIC|PERIOD|DIM) (alongside|next to|beside) (?= PLAN)", "vs"),
            reword(
                    "(lead: METRIC) (attainment|achievement) (" + VERSUS + "|of|to) (plan: PLAN)",
                    "{lead} as percent of {plan}"),
            reword(
                    "(lead: METRIC|VALUE) (plan: PLAN) (attainment|achievement|utilisation|utilization|consumption|usage)",
                    "{lead} as percent of {plan}"),
            reword(
                    "(plan: PLAN) (attainment|achievement|utilisation|utilization|consumption|usage) (for|of|on) (lead: VALUE? METRIC|VALUE)",
                    "{lead} as percent of {plan}"),
            reword(
                    "(lead: (much|percent|share|proportion) of (PERIOD|VALUE|METRIC|its){0,3} PLAN ((for|in) PERIOD)?)"
                            + " (has been|was|is|have we|did we) ((spend: METRIC)|used|consumed) up?",
                    "{lead} did we use"),
            omit("(?<=PLAN) (say|says|show|shows|assume|assumes|expect|allow|call for|have) (?= for|in|on|PERIOD|$)")
                    .given("(does|did|what) PERIOD? PLAN"),
            reword("(lead: METRIC) (does|did|is in|was in|do we have in) (own: PERIOD? PLAN)", "{lead} {own}"),
            omit("(phasing|phased|profile) of?").given("PLAN ANY{0,4} by (month|quarter) | monthly|quarterly"));

    private static final List<Rewording> COMPARISONS = List.of(
            reword("uplift|jump|climb|climbed|jumped", "increase").given("PERIOD ANY* PERIOD | OVER"),
            reword("swing|shift|shifted|evolve|evolved|develop|developed", "change")
                    .given("(from|between) PERIOD | OVER | " + VERSUS),
            reword("evolution|development|progression|trajectory", "trend"),
            reword("evolve|evolved|developed|progressed|trending", "trended"),
            reword("(?<=OVER) percent (?! of|" + CHANGE + ")", "growth"),
            omit("in (percent|absolute|dollar|value) terms | in (amount|value|dollars|CURRENCY) and (in? percent)")
                    .given("PLAN")
                    .unless("most|least|which|top|largest|biggest|highest|lowest|furthest"),
            reword("(?= (alike: PERIOD over PERIOD)) (own: PERIOD) over", "{own} vs")
                    .unless("over PERIOD ANY* PERIOD | (by|per|each) ANY"),
            reword("how many (basis|percent)? (points|bps|pts)", "how much").given("(percentage: METRIC)"),
            omit("in (basis|percent)? (points|bps|pts)").given("(percentage: METRIC)"),
            reword(
                    "^ (who|which DIM?|which one) (asked: ANY{0,3} " + COMPARATIVE + " ANY{0,5} VALUE) or (?= VALUE)",
                    "{asked} vs"),
            reword(
                    "split (asked: (of|in|for|METRIC|PERIOD){0,4}) between (one: VALUE) and (other: VALUE) (?! ,|and)",
                    "{asked} {one} vs {other}"),
            reword("^ (rank|sort|order|list) all? (by: DIM) by (asked: (PERIOD|VALUE)? METRIC)", "{asked} by {by}")
                    .unless("top|bottom|lowest|smallest|least|PLAN|" + CHANGE),
            omit(",? ((highest|largest|biggest) (first|to (lowest|smallest))|in descending order|descending|ranked|sorted) $")
                    .given("by DIM")
                    .unless("top|bottom|PLAN|" + CHANGE));

    private static final List<Rewording> RATIOS = List.of(
            reword(
                    "(lead: (cost: METRIC)|(account: VALUE))"
                            + " (/|over|percent|relative to|divided by|in relation to) (?= (revenue: METRIC))",
                    "{lead} as percent of"),
            reword("(account: VALUE) percent (?= METRIC)", "{account} as percent of"),
            reword("(profit: METRIC) (/|over|percent|divided by) (?= (revenue: METRIC))", "{profit} as percent of"),
            reword(
                    "(weight|part|share|proportion|percent|contribution) of (part: VALUE) (in|to|within) (?= (total|PERIOD){0,2} METRIC)",
                    "{part} share of"),
            reword("^ (and|now|show)? " + IT + "? (as|in) (percentages|shares) $", "share"),
            reword("in (a|an) (average|typical) (per: day|week|month|quarter|year)", "on average per {per}"),
            reword("(?<=average) (asked: VALUE? METRIC) / (?= month|quarter|week|day)", "{asked} per"));

    private static final List<Rewording> BALANCES = Stream.of(
                    omit("holding|sitting|sat|sit|sits|carrying|carry|employed|on (payroll|staff)"),
                    omit("net (?= METRIC " + CHANGE + ") | (?<=PERIOD) , net $"),
                    omit("where (?= (did|does|do) ANY{1,3} (end|finish|close|stand|land))"),
                    reword("(stand|stands|standing) (?! at)", "was"),
                    omit("(?<=METRIC) bal"))
            .map(rewording -> rewording.given("(balance: METRIC)"))
            .toList();

    private static final List<Rewording> ACCOUNTS = List.of(
            reword("(?<=in) (account: VALUE) (ledger: DIM)", "{account}"),
            omit("(amount|value) of (?= (account: VALUE))"));

    static final List<Rewording> ALL = Stream.of(
                    FRAMES, SALES, SPENDING, EXCLUSIONS, PLANS, COMPARISONS, RATIOS, BALANCES, ACCOUNTS)
            .flatMap(List::stream)
            .toList();

    private Paraphrases() {}
}
