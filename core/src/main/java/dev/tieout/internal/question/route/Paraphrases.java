package dev.tieout.internal.question.route;

import static dev.tieout.internal.question.route.OtherNames.REVENUE;
import static dev.tieout.internal.question.route.OtherNames.SPEND;
import static dev.tieout.internal.question.route.Rewording.NO_NAME;
import static dev.tieout.internal.question.route.Rewording.omit;
import static dev.tieout.internal.question.route.Rewording.reword;
import static dev.tieout.internal.question.time.TimingReader.CHANGE;
import static dev.tieout.internal.question.time.TimingReader.VERSUS;

import java.util.List;
import java.util.stream.Stream;

/** Other ways to put a question, by what is asked for. They apply once the periods are read and the articles are gone. */
final class Paraphrases {
    private static final String BE = "(is|are|was|were)";
    private static final String DO = "(do|does|did|has|have|had)";
    private static final String IT = "(it|that|this|they|those)";

    private static final String ACCOUNT = "DIM[account|nominal]";
    private static final String POSTED = "(own: (flow: METRIC)|(account: VALUE) (spend: METRIC)?)";

    private static final List<Rewording> FRAMES = List.of(
            omit(
                    "for (a|an)? (board|investor|investors|audit committee|management|exec) (deck|pack|slides|presentation|update)"),
            omit("(?<=^|,) to (?= give|show|tell|send|provide)"),
            omit(
                    "(asap|for reference|by the way|if possible|if you can|when you can|when you (get|have) a (sec|second|minute|moment|chance)|cheers|thx|again) $"),
            reword("side by side | separately | respectively | individually", "compare")
                    .given("VALUE (,|and)+ (for|in)? VALUE")
                    .unless("by DIM|PLAN|PERIOD ANY* PERIOD|OVER"),
            omit("side by side").unless("VALUE ANY* VALUE"),
            reword("^ (and|now)? compare " + IT + " (to|with|against)", "vs"),
            omit("(what " + BE + "?|whats) " + IT + " made up of | ^ what (makes|made) up")
                    .given("by DIM"),
            omit("(?<=did|does) it (?= (spend: METRIC))"),
            // The profit that is named says at which level.
            omit("(^ how|(?<=most|least|was|is|we|VALUE)) (profitable|loss making)" + NO_NAME
                            + " | (?<=we|VALUE) break even")
                    .given("(on|at|by|in terms of) (profit: METRIC)")
                    .unless("(by|per|each) DIM|that|when|if"),
            reword("(a profit)? (at (profit: METRIC) (level|line) | on (a|an) (own: METRIC) basis)", "{profit} {own}"),
            reword("(add|adds|added) up to", "total"),
            omit("roughly | approximately | precisely | in (a|one) table | as a (table|chart|graph)"),
            omit("(with|including|showing) a? (subtotal|subtotals|sub totals|totals|total $)")
                    .given("by DIM"),
            omit("(?<=^ (and|now)?) (only|just|make (it|that)) (?= (top|bottom) COUNT) | ^ by (?= METRIC instead $)"),
            omit("drill (down|in) (?= by DIM) | comparative (?= (statement: METRIC) ANY* PERIOD ANY* PERIOD)"),
            omit("from? (highest|largest|biggest) to (lowest|smallest) (?= by? METRIC)")
                    .given("^ (rank|sort|order|list)"),
            omit("(?<=how many) of (those|them|these)").unless("METRIC"),
            // The dimension is named only as the table that holds the value.
            omit("(?<=(from|for|to|,) (?= (alongside: VALUE DIM)) VALUE) DIM")
                    .unless("top|bottom|which|largest|biggest"),
            reword("how many (role: VALUE)", "METRIC[headcount] for {role}")
                    .unless("METRIC|hire|hired|join|joined|leave|left|add|added"),
            reword(
                    "(how many)? (staff: METRIC) did we (hire: ANY)",
                    "how many METRIC[hires|new hires|joiners|starters]"),
            reword("most profitable", "highest METRIC[profit]").unless("METRIC"),
            reword("least profitable", "lowest METRIC[profit]").unless("METRIC"),
            reword("^ (sorry|no (?! VALUE)|actually|oops|wait|,)+ (i (meant|mean))? | ^ i (meant|mean)", "and")
                    .unless("METRIC|what|how"),
            reword("^ (make|change|switch) (that|it)? to? (?= (PERIOD|VALUE) $)", "and"),
            reword("(drill|zoom|dig) (down|in)? (into|on|to) | (focus|focusing) on", "for")
                    .given("(into|on|to) VALUE"),
            reword("^ which (?= " + BE + " (total|PERIOD|VALUE)? METRIC (?! DIM))", "what"),
            reword(
                    "(stacked|stacking|measure|measures|measured) up (against|to) | (with|in)? respect to (?= PERIOD|PLAN) | as (against|opposed to) | set against  | in relation to (?= PERIOD|PLAN)",
                    "vs"),
            omit("(?<=than|to|with) (what|where)? (it|they|we) (was|were|did|had|stood) (?= (in|at|for)? PERIOD)"),
            omit("(?<=to|with|against|vs|versus|than) (those|that) (of|in|for) (?= VALUE)"),
            omit("^ who (?= " + BE + "? (biggest|largest|top|best|worst|smallest) COUNT? DIM)"),
            reword("^ which (cost: METRIC) (?= DIM)", "for {cost} which").unless("METRIC ANY* METRIC"),
            // With no number to say how many, all of them are listed.
            omit("(?<=which (several: DIM) " + BE + ") (most|furthest) (?= (over|under|above|below) PLAN)"),
            reword(
                            "^ which (several: DIM) (had|have) (highest|largest|biggest|most|lowest|least) (?= METRIC)",
                            "by {several}")
                    .unless("METRIC ANY* METRIC|COUNT")
                    .in(OtherNames::isLedger),
            reword("(?<=^|are|were|our) (largest|biggest) (cost: METRIC) (several: DIM)", "{cost} by {several}")
                    .unless("METRIC ANY* METRIC|COUNT")
                    .in(OtherNames::isLedger),
            omit("group (?= consolidated METRIC)"),
            omit("^ (hi|hello|hey|dear|good? (morning|afternoon)) (person: ANY) (,|-)"),
            omit("(thanks|thank you|regards|cheers) ,? (person: ANY) $"),
            omit("cumulative (?= VALUE? METRIC (from|for)? PERIOD (to|through|-) PERIOD $)")
                    .unless("(balance: METRIC)"),
            reword("(?<=VALUE) plus (?= VALUE)", "and"),
            // A second clause that asks more of the same figure.
            omit("(,? and|,|-) (how " + DO + "|" + BE + ") " + IT + " (?= " + VERSUS
                    + "|over|under|above|below|ahead|behind|up|down|on)"),
            reword(",? and (by? how much|how) " + DO + " " + IT + " (?= " + CHANGE + ")", "how much"),
            reword(",? and what " + BE + " (plan: PLAN) $", "vs {plan}"),
            omit("a? (full|complete|summary|summarised|summarized|condensed|whole) (?= (statement: METRIC))"),
            omit("(a|an) (?= (VALUE|PERIOD|monthly|quarterly)? (statement: METRIC))"),
            omit(
                    "(?<=VALUE) related (?= METRIC) | (?<=METRIC|(account: VALUE)) line (?! by|item|items) | money (?= (spend: METRIC))"),
            reword("(related|relating) to (?= VALUE)", "for").unless("percent|share|proportion"),
            // Billings come from a subledger, and the ledger may not agree with it.
            omit("(according to|per|in|from|on) general? (ledger|gl|books)")
                    .given("(posted: METRIC) | (account: VALUE)")
                    .in(OtherNames::isLedger),
            omit("reported (?= (VALUE|PERIOD)? METRIC) | as reported").in(OtherNames::isLedger),
            omit("in (thousands|millions|(currency: CURRENCY) (k|m))"),
            omit("both (?= (METRIC|PERIOD|PLAN) and)"),
            reword("^ (and|now)? (which|what) (by: DIM) $", "by {by}"),
            omit("(?<=METRIC) (summary|overview|report|details|data) (?= $|,|for|in|by|PERIOD)"),
            omit("(?<=(unit: VALUE)) (business|subsidiary|entity|division|arm|org|organisation|organization"
                    + "|team|department|function|side|(operation|operations|unit)" + NO_NAME + ")"));

    /** Where Sales is a department too. Beside a plan or a cost it may be either, so it is left as it is. */
    private static final List<Rewording> SALES = List.of(
            reword(
                            "(lead: (METRIC|VALUE|PERIOD|DIM) (as a?)? (percent|share|proportion) of? total?) (sales: VALUE)"
                                    + " (?! DIM|METRIC|(in|of) total? METRIC)",
                            "{lead} " + REVENUE)
                    .given("METRIC | (account: VALUE)"),
            reword(
                            "(?<=were|are) (lead: total|PERIOD|VALUE)? (sales: VALUE) (?! DIM|VALUE|and|or|" + VERSUS
                                    + " VALUE)",
                            "{lead} " + REVENUE)
                    .unless("METRIC"),
            reword(
                            "(?<!for|in|by|of|from|excluding|DIM|about|and|vs|versus|is|was) ((?<=^|total|PERIOD) (sales: VALUE) | (uncapitalised: VALUE)) (?! DIM|VALUE|and|or|"
                                    + VERSUS + " VALUE)",
                            REVENUE)
                    .given("PERIOD")
                    .unless("METRIC|PLAN|variance|bva|track|overspend|overspending|^ (and|now|what about|how about)"));

    private static final List<Rewording> SPENDING = List.of(
            reword("money? did we (bring|take) in", REVENUE + " did we make")
                    .given("how much")
                    .unless("METRIC|VALUE")
                    .in(OtherNames::isLedger),
            reword("(?<=(what|much) did (unit: VALUE)) bring in", "make " + REVENUE)
                    .unless("METRIC")
                    .in(OtherNames::isLedger),
            // "Interest expense" is one name, where the interest is a cost.
            reword("(cost: METRIC) (charge|charges|bill|(spend: METRIC))", "{cost}")
                    .unless("(spend: METRIC) (METRIC|charge|charges|bill)"),
            omit("(?<=(bring|brought|take|took) in) as (?= (revenue: METRIC))"),
            reword("(?<=(did|have) (we|VALUE)) (sell|sold)", "make " + REVENUE)
                    .given("how much")
                    .unless("METRIC")
                    .in(OtherNames::isLedger),
            reword("(?<=we|VALUE) (turn|turned) over", "make " + REVENUE)
                    .unless("METRIC")
                    .in(OtherNames::isLedger),
            omit("(?<=how much) money").given("METRIC|VALUE"),
            reword("how (expensive|costly) " + BE + " (account: VALUE)", "how much was {account} METRIC[cost]")
                    .unless("METRIC"),
            reword("(is|are) (account: VALUE) costing" + NO_NAME, "does {account} METRIC[cost]")
                    .unless("METRIC"),
            omit("everything (?= we (spend: METRIC))"),
            reword("with (?= (supplier: VALUE))", "on").given("(spend: METRIC)").unless("compare|compared"),
            reword("(?<=(spend: METRIC)) (us)? to (run|operate) (?= (unit: VALUE))", "for"),
            omit("(spend: METRIC) (?= DIM by (cost: METRIC))"),
            reword("by (cost: METRIC) (by: DIM)", "{cost} by {by}").unless("METRIC ANY* METRIC"),
            reword("(lead: (cost: METRIC) DIM) by (spend: METRIC|amount|value|size)", "{lead}"),
            reword(
                            "(fork|forked|shell|shelled|lay|laid) out | (?<=we) (paying|incur|incurred|expensed) | (?<=was|were) (incurred|expensed)",
                            SPEND)
                    .unless("METRIC"),
            // With no account, what was paid out is cash.
            reword("pay out", SPEND).given("(account: VALUE)").unless("METRIC"),
            reword("(?<=we) (incur|incurred|book|booked) | (?<=METRIC|was|were) incurred", "had")
                    .given("(cost: METRIC)"),
            reword("(?<=was|were|we|been) (?<!we been|were we|are we) (paid: STATUS|paid) out?", SPEND)
                    .given("(in|for|on) (account: VALUE)")
                    .unless("METRIC"),
            reword(
                            "(?<=much|what) (went|go|goes|is going|has gone) (to|on|towards|into) (?= (account: VALUE))",
                            SPEND + " on")
                    .unless("METRIC"),
            reword("(account: VALUE) (fees|charge|charges|bill|bills)", "{account} METRIC[cost]")
                    .unless("METRIC"),
            omit("(?<=(account: VALUE)) (fees|charges|bill|bills)").given("(cost: METRIC)"),
            reword("(?<=VALUE) (spend: METRIC) us? in (cost: METRIC)", "{cost}"),
            reword("(lead: how much (cost: METRIC) (did|do|have)) (spend: METRIC)", "{lead} we have")
                    .given("how much METRIC (did|do|have) METRIC"),
            reword("(staff: METRIC) (spend: METRIC)", "VALUE[people|personnel|staff|payroll] METRIC[cost]")
                    .unless("per|and"),
            omit("(?<=most|least) on (?= $|in|for|during|PERIOD)").given("DIM"),
            // The second word for a cost names no second metric.
            reword("(lead: (cost: METRIC) ANY{0,3} (on|for|in) VALUE) (spend: METRIC)", "{lead}")
                    .unless("percent|share|proportion|and|than|" + VERSUS),
            reword(
                            "(?<=we) (recognise|recognize|recognised|recognized|book|booked|deliver|delivered)"
                                    + " | (?<=METRIC|was|were) (recognised|recognized|booked)",
                            "made")
                    .given("(revenue: METRIC)")
                    .in(OtherNames::isLedger),
            reword("(?<=we) (book|booked) (?= (in|for|as) (account: VALUE))", "had"),
            reword("(?<=(income: METRIC) (did|have) we) (receive|received)", "made"),
            reword("(?<=METRIC (was|were|went)?) to (?= VALUE TABLE_NOUN)", "for")
                    .given("(billed: METRIC)"),
            reword("(billed: METRIC) (?= VALUE TABLE_NOUN)", "{billed} for"));

    private static final List<Rewording> EXCLUSIONS = List.of(
            reword(
                    "((if|once|when|after) (we|you)?)? (?<!(did|do|have) we) (exclude|excluding|ignore|remove|removing|(?<=^|and|now|we|you) drop|omit"
                            + "|(strip|stripping|take|taking|leave|leaving|back|backing|filter) out|(leaving|setting|putting|leave) aside|disregarding) (?= VALUE)",
                    "excluding"),
            reword("(w / o|(?<=METRIC|PERIOD|DIM|,) bar|barring|save for|besides|not incl) (?= VALUE)", "excluding"),
            reword(
                    "with (value: VALUE ((,|and) VALUE)*) (stripped out|taken out|left out|removed|excluded)",
                    "excluding {value}"),
            reword(
                    "(all of? (lead: METRIC)|(to|for|from|in|on)? (everything|everyone|everywhere)) (but|except for?|other than|apart from) (?= VALUE)",
                    "{lead} excluding"),
            // DifferenceReader holds this to the metrics that have such rows to leave out.
            reword(
                    "(?<=METRIC|PERIOD) (less|minus) (?= VALUE (?! METRIC) | (account: VALUE) (spend: METRIC))",
                    "excluding"),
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

    private static final List<Rewording> BALANCES = Stream.of(
                    omit("(?<=we|VALUE|METRIC|" + BE + ") (holding|sitting|sat|sit|sits|carrying|carry) (?! company)"
                            + NO_NAME),
                    omit(
                            "(?<=(do|does|did) VALUE DIM?) hold (?= $|at|as|in|on|PERIOD) | (?<=DIM) (holds|carries) (?= most|least)"),
                    reword("^ by (staff: METRIC) (?= did|has)", "how much")
                            .given("(did|has) VALUE? (staff: METRIC) " + CHANGE),
                    omit("employed (?! (in|during|over) PERIOD) | on (payroll|staff)")
                            .given("(staff: METRIC)"),
                    omit("net (?= METRIC " + CHANGE + ") | (?<=PERIOD) , net $"),
                    omit("where (?= (did|does|do) ANY{1,7} (end|finish|close|stand|land))"),
                    reword("(stand|stands|standing) (?! at (?! end|close|start|beginning|PERIOD))" + NO_NAME, "was"),
                    omit("(?<=is|was|have) tied up (?= in METRIC) | (?<=METRIC) bal | close of (business|play) on?"),
                    reword(
                            "at (start|beginning) of (own: PERIOD) and at? end (of (it|period))?",
                            "at start and end of {own}"),
                    reword("(start|open|begin) and (finish|end|close) at? (in|for)? (?= PERIOD)", "at start and end of")
                            .unless("at start"),
                    reword("(?<=(cash: METRIC) (did|have) we) (use|used|consume|consumed)", "burn"),
                    omit("(?<=we) (close|end|finish) (month|quarter|year) with (?= in|for)"),
                    omit(",? and (movement|change|difference) (?= $|for|in)")
                            .given("(opening|beginning|starting) METRIC? (and|,) (closing|ending|METRIC)"),
                    omit("(?<=opening|beginning) balance? (, (change|movement) ,?)? (?= and (closing|ending))"),
                    reword(
                                    "(one: (balance: METRIC)) to (other: (level: METRIC)) (?= at|as|in|for|PERIOD|$)",
                                    "{one} as percent of {other}")
                            .unless("ratio|compare|compared|PLAN|from"),
                    reword("(came|come|comes) from (?= VALUE)", "was in")
                            .given("(share|percent|proportion|much) of total? PERIOD? (balance: METRIC)"),
                    omit("(work|works|working)? here | (?<=METRIC) work for us"),
                    reword("when (own: PERIOD) (ended|closed|finished)", "at end of {own}"),
                    reword("when (own: PERIOD) (started|began|opened)", "at start of {own}"),
                    reword("(build|generate|make) or (burn|use) | burn or (build|generate)", "generate"))
            .map(rewording -> rewording.needed() == null ? rewording.given("(balance: METRIC)") : rewording)
            .toList();

    private static final List<Rewording> ACCOUNTS = List.of(
            reword("(?<=in) (account: VALUE) (ledger: DIM)", "{account}"),
            omit("(amount|value) of (?= (account: VALUE))"));

    /** Where no dimension is named, the parts of a cost, of the revenue or of an account are its accounts. */
    private static final List<Rewording> BY_ACCOUNT = Stream.of(
                    reword(
                            "(^ what (makes|made) up | break down | a? (breakdown|break up|breakup) of | drill (down|in)? into) (lead: (PERIOD|VALUE)?) "
                                    + POSTED,
                            "{lead} {own} by " + ACCOUNT),
                    reword("(?<=(flow: METRIC)|(account: VALUE)) breakdown | break (it|that) down $", "by " + ACCOUNT),
                    omit("(?<!COUNT) (largest|biggest) (?= (cost: METRIC) (categories|types))"),
                    reword("(?<=(cost: METRIC)) (categories|types|items)", "DIM[accounts]")
                            .given("top COUNT"),
                    reword("(?<=(cost: METRIC)) (categories|types)", "by " + ACCOUNT)
                            .unless("which|what (?! were|are)"),
                    reword(
                            "(?<=(top|largest|biggest) COUNT|COUNT (largest|biggest)) (cost: METRIC)",
                            "{cost} DIM[accounts]"),
                    reword(
                            "(largest|biggest) single? (singular: (cost: METRIC)) item?",
                            "largest {singular} " + ACCOUNT),
                    reword("(largest|biggest) (cost: METRIC)", "{cost} by " + ACCOUNT),
                    reword("what (?= did (we|VALUE) (spend: METRIC) most on)", "which " + ACCOUNT),
                    reword("where did money go", "METRIC[cost] by " + ACCOUNT).unless("METRIC"))
            .map(rewording -> rewording.unless(
                    "DIM|ADJECTIVE|by|per|each|percent|share|month|quarter|year|monthly|quarterly|OVER|overrun|variance|VALUE (and|,|"
                            + VERSUS + ") VALUE|" + CHANGE))
            .toList();

    static final List<Rewording> ALL = Stream.of(
                    BY_ACCOUNT, FRAMES, SALES, SPENDING, EXCLUSIONS, ComparisonParaphrases.ALL, BALANCES, ACCOUNTS)
            .flatMap(List::stream)
            .toList();

    private Paraphrases() {}
}
