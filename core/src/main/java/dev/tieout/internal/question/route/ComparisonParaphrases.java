package dev.tieout.internal.question.route;

import static dev.tieout.internal.question.route.OtherNames.REVENUE;
import static dev.tieout.internal.question.route.OtherNames.SPEND;
import static dev.tieout.internal.question.route.Rewording.NO_NAME;
import static dev.tieout.internal.question.route.Rewording.omit;
import static dev.tieout.internal.question.route.Rewording.reword;
import static dev.tieout.internal.question.time.TimingReader.CHANGE;
import static dev.tieout.internal.question.time.TimingReader.COMPARATIVE;
import static dev.tieout.internal.question.time.TimingReader.VERSUS;

import java.util.List;
import java.util.stream.Stream;

/** The {@link Paraphrases} that set a figure against a plan, a period, a value or another metric. */
final class ComparisonParaphrases {
    private static final String BE = "(is|are|was|were)";
    private static final String IT = "(it|that|this|they|those)";
    private static final String SIDE = "(overspend|overspent|underspend|underspent|overrun|shortfall)";

    private static final List<Rewording> PLANS = List.of(
            omit("(?<=to|with|against|vs|versus|than) (what we?|we) (had|was|were|have)? (?= PLAN)"),
            reword(
                            "(make|made|hit|miss|missed|beat) (its|their)? (own: PERIOD? METRIC?) (number|numbers)",
                            "{own} vs PLAN[budget]")
                    .given("^ (did|has|have)")
                    .unless("PLAN"),
            reword(
                            "(more|(?<=much)) (own: METRIC) (do|does) (who: we|VALUE) still? need to (hit|reach|meet|make)",
                            "{own} {who} left")
                    .given("PLAN"),
            reword("(imply|implies|assume|assumes|represent) (over|on|against|vs) (?= PERIOD)", "vs")
                    .given("PLAN"),
            reword(
                    "(expecting|expect|expected|due|going) to (asked: METRIC ANY{0,6}) (as? per|according to|in|under|based on) (plan: PLAN)",
                    "{plan} {asked}"),
            reword(",? (as? per|according to) (plan: PLAN) $", "{plan}"),
            reword(
                            "(?= (same: PLAN ANY{0,6} PERIOD METRIC? PLAN)) (lead: PLAN ANY{0,6}) (" + VERSUS
                                    + "|over) (other: PERIOD) METRIC? PLAN",
                            "{lead} vs {other}")
                    .unless("actual|actuals"),
            reword("(?<=did|has|was|is|were|are) any (by: DIM)", "by {by}").given("PLAN"),
            omit("^ who (?= " + BE + "|went)").given("PLAN ANY* by DIM"),
            reword(
                    "(set aside|allocate|allocated|allow|allowed|earmark|earmarked) (asked: (for|to) VALUE) in (own: PERIOD? PLAN)",
                    "{own} {asked}"),
            // A budget's outturn is the actual figure.
            omit("(?<=PLAN) (amount|figure|number|allocation) | (?<=(forecast: PLAN)) (out turn|outturn)"),
            reword("headroom | room (?= (is|do|does)) | still? available | still to (come|go)", "left")
                    .given("PLAN")
                    .unless("left|remaining"),
            reword(
                    "(lead: (much|percent|share|proportion) of) (its|their)? (own: (PERIOD|METRIC|VALUE){0,3} PLAN) (has|have|did) (who: VALUE) (used|use|(spend: METRIC)) up?",
                    "{lead} {who} {own} did we use"),
            reword("(gap|difference) between (one: PLAN METRIC?) and (?= PLAN)", "{one} vs"),
            reword("(?<=METRIC|PERIOD) with a? (?= PLAN ($|and|,|comparison))", "vs")
                    .given("(statement: METRIC)"),
            omit("(?<=PLAN) for " + IT + " $").unless("METRIC|VALUE|PERIOD"),
            reword(
                    "(actual|actuals) , (one: PLAN) ,? and (other: PLAN) (asked: VALUE? METRIC)?",
                    "{asked} vs {one} and {other}"),
            reword(
                            "((top|largest|biggest) (count: COUNT) | (early: COUNT) (largest|biggest)) (asked: ANY{1,5}) by (by: DIM)",
                            "top {count} {early} {by} {asked}")
                    .given("variances|overspends|underspends|shortfalls"),
            reword(
                    "(lead: (which|what) (share|percent|proportion)) of (own: PERIOD? PLAN) (was|were|is|are) (asked: VALUE? METRIC)",
                    "{asked} as percent of {own}"),
            omit("^ in (?= which)").given("PLAN"),
            reword("^ compare (one: (PERIOD|VALUE|METRIC){0,3} PLAN METRIC?) (with|to|and) (?= PLAN)", "{one} vs"),
            reword("overspending", "overspend"),
            reword("underspending", "underspend"),
            reword("(side: overspend|overspent|underspend|underspent)", SPEND + " {side}")
                    .unless("METRIC"),
            reword("(side: " + SIDE + ")", "{side} vs PLAN[budget]").unless("PLAN"),
            reword(
                            "^ which (plural: DIM) (?= (spend: METRIC) (" + SIDE + "|(more|less) than|over|under)"
                                    + "|exceeded|beat|missed|overspent|underspent)",
                            "by {plural}")
                    .given("PLAN")
                    .unless("most|least|top|largest|biggest|highest|lowest|furthest|COUNT"),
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
            reword("^ (add|include|show|put|and|with|alongside) (plan: PLAN) (too|as well|alongside)? $", "vs {plan}")
                    .given("add|include|alongside|with|too|well"),
            reword(
                    "(?<=METRIC|PERIOD|DIM) (alongside|next to|beside) (?= PLAN) | (?<=PERIOD) (alongside|next to|beside) (?= PERIOD)",
                    "vs"),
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
            reword("(up|down|higher|lower) (by? how much)? from (?= PERIOD (?! to))", "change vs")
                    .given("PERIOD ANY* PERIOD"),
            reword("(base: " + VERSUS + " PERIOD) (in|for) (list: PERIOD ((,|and)+ PERIOD)+) $", "in {list} {base}"),
            reword("(?<=METRIC) up or down", "change").unless("PERIOD ANY* PERIOD|OVER|PLAN"),
            reword("(?<=PERIOD) on (?= PERIOD)", "vs").given(CHANGE),
            reword("(beat|running? (ahead of? or behind|ahead of|behind)) (?= PERIOD ($|,|on|for|in|PERIOD))", "vs")
                    .given("^ (" + BE + "|did|have|has) ANY* PERIOD ANY* PERIOD")
                    .unless("PLAN"),
            reword("^ and? " + BE + " " + IT + " (up or down|up|down) on (?= PERIOD $)", "vs"),
            reword("with (own: PERIOD) (comparatives|comparative|for comparison)", "vs {own}"),
            reword(
                    "split (asked: (of|in|for|METRIC|PERIOD){0,4}) between (?= VALUE (, VALUE)+ ,? and VALUE)",
                    "compare {asked} for"),
            reword("a? (league table|ranking) of (?= DIM by)", "rank"),
            reword("mix between (?= VALUE and VALUE)", "compare"),
            omit("^ how (?= (do|does|did) METRIC " + VERSUS + " METRIC)"),
            reword("(?<=was|is) record (?= (month|quarter|year) for METRIC)", "highest"),
            omit(
                    "(a|an) (?= " + COMPARATIVE
                            + " (month|quarter|year) than) | (?<=better|worse|bigger|stronger|weaker) (month|quarter|year) (?= than)"),
            reword(
                            "(lead: (more|less) METRIC? (on|in|from) VALUE) or (on|in|from)? (?= VALUE (?! ,|or|and))",
                            "{lead} than")
                    .unless("than|PLAN|OVER|PERIOD ANY* PERIOD|" + VERSUS),
            reword(
                            "(lead: (higher|lower|bigger|smaller|better|worse) (in|for|at) VALUE) or (in|for|at)? (?= VALUE (?! ,|or|and))",
                            "{lead} than")
                    .unless("than|PLAN"),
            reword("(?<=(more|less) METRIC (did|does) VALUE) (generate|earn|bring in|bill|deliver) (?= than)", "make"),
            reword("in (asked: METRIC) terms", "in {asked}"),
            reword(
                    "^ when (did|was|were) (asked: VALUE? METRIC) (peak|at its peak|at its? highest|highest) (at month end)?",
                    "which month had highest {asked}"),
            reword(
                    "^ when (was|were) (asked: VALUE? METRIC) (at its)? lowest (at month end)?",
                    "which month had lowest {asked}"),
            reword("faster|slower|quicker", "more").given("VALUE ANY{1,3} than VALUE"),
            reword("(lead: (unit: VALUE) METRIC) (minus|less) (?= VALUE METRIC)", "{lead} vs"),
            reword("by? how much (did|does) (one: METRIC) exceed (other: METRIC)", "what was {one} less {other}")
                    .unless("PLAN"),
            reword("(?<=(revenue: METRIC)) (cover|covered|exceed|exceeded) (?= (cost: METRIC))", "and"),
            reword(
                            "(uplift|jump|jumped|climb|climbed|surge|surged|worsen|worsened|deteriorate|deteriorated|slip|slipped"
                                    + "|dip|dipped|improvement|reduction|reduced|rising|falling|increasing|decreasing|declining|improving"
                                    + "|expand|expanded)" + NO_NAME + " | (?<=we) (reduce|reduced)",
                            "change")
                    .given("PERIOD ANY* PERIOD | OVER")
                    .unless("which|top|most|least|biggest|largest"),
            // The expansion of ARR is only one part of its change.
            reword(
                            "(?<=(percentage: METRIC)) (expansion|compress|compressed|compression|widen|widened|narrowed)",
                            "change")
                    .given("PERIOD ANY* PERIOD | OVER")
                    .unless("which|top|most|least|biggest|largest"),
            reword("(swing|shift|shifted|evolve|evolved|develop|developed)" + NO_NAME, "change")
                    .given("(from|between) PERIOD | OVER | " + VERSUS),
            reword(
                    "(evolution|progression|trajectory)" + NO_NAME + " | (?<=^|PERIOD|me|was|is) development (?= of)",
                    "trend"),
            reword("(evolve|evolved|developed|progressed|trending)" + NO_NAME, "trended"),
            reword("(?<=OVER) percent (?! of|" + CHANGE + ")", "growth"),
            reword(
                    "(currency: CURRENCY|dollar|dollars) (?= terms|and in? percent|gap|var|OVER|" + CHANGE + ")",
                    "absolute"),
            omit("in (percent|absolute|value) terms | in (amount|value|absolute) and (in? percent)")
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
            reword(
                            "^ ((rank|sort|order|list) all? (by: DIM) | (listed: DIM) (ranked|sorted)) by? (asked: (PERIOD|VALUE)? METRIC)",
                            "{asked} by {by} {listed}")
                    .unless("top|bottom|lowest|smallest|least|PLAN|" + CHANGE),
            omit(",? ((highest|largest|biggest) (first|to (lowest|smallest))|in descending order|descending|ranked|sorted) $")
                    .given("by DIM")
                    .unless("top|bottom|PLAN|" + CHANGE));

    private static final List<Rewording> RATIOS = List.of(
            reword(
                    "(lead: (cost: METRIC)|(account: VALUE))"
                            + " (/|over|percent|relative to|divided by|in relation to) (?= (revenue: METRIC))",
                    "{lead} as percent of"),
            reword(
                    "(?<=METRIC|VALUE) (represent|represents|represented|(make|makes|made) up|(account|accounts|accounted) for|constitute|constitutes) what (share|percent|proportion) of",
                    "as percent of"),
            reword("(?<=METRIC|VALUE) (as a)? ratio (to|of) (?= METRIC)", "as percent of")
                    .unless("^ ratio"),
            reword("ratio of (account: VALUE) to (?= METRIC)", "{account} as percent of"),
            // Beside a comparison or a breakdown, the percentage may be the change or the share.
            reword("(profit: METRIC) percent (?= in|for|PERIOD|$)", "{profit} as percent of " + REVENUE)
                    .unless("PLAN|OVER|DIM|VALUE|by|monthly|quarterly|PERIOD ANY* PERIOD|" + VERSUS + "|" + CHANGE)
                    .in(OtherNames::isLedger),
            reword("(cost: METRIC) ratio", "{cost} as percent of " + REVENUE).unless("METRIC ANY* METRIC"),
            reword("^ what (share|percent|proportion) ((is|was) each one? | of total (is|was) (it|that)) $", "share"),
            reword(
                    "^ what (share|percent|proportion) of (own: total? METRIC) (is|was) (it|that) $",
                    "as percent of {own}"),
            reword("(account: VALUE) percent (?= METRIC)", "{account} as percent of"),
            reword("(profit: METRIC) (/|over|percent|divided by) (?= (revenue: METRIC))", "{profit} as percent of"),
            reword(
                    "(weight|part|share|proportion|percent|contribution) of (part: VALUE) (in|to|within) (?= (total|PERIOD){0,2} METRIC)",
                    "{part} share of"),
            reword("^ (and|now|show)? (" + IT + "|each)? (as|in) (percentages|shares|a share) (of total)? $", "share"),
            reword("(with|and) (their|its)? (share|shares|percent) of total $", "with shares")
                    .given("by DIM|top"),
            reword("how much did (part: VALUE) contribute to total? (own: METRIC)", "{part} share of {own}")
                    .given("(in|as a) percent $"),
            omit(",? (in|as a) percent terms? $").given("ratio|share|proportion|much of"),
            // A ratio for a period is the average over its rows.
            omit("average (?= (rate: METRIC))")
                    .unless(
                            "(per|a|each) (day|week|month|quarter|year)|daily|weekly|monthly|quarterly|yearly|annual|PERIOD (,|and) PERIOD"),
            reword("in (a|an) (average|typical) (per: day|week|month|quarter|year)", "on average per {per}"),
            reword("based on (?= PERIOD $)", "in").given("average"),
            reword("(?<=average) (asked: VALUE? METRIC) / (?= month|quarter|week|day)", "{asked} per"));

    static final List<Rewording> ALL =
            Stream.of(PLANS, COMPARISONS, RATIOS).flatMap(List::stream).toList();

    private ComparisonParaphrases() {}
}
