package dev.tieout.internal.question.route;

import static dev.tieout.internal.question.route.Rewording.omit;
import static dev.tieout.internal.question.route.Rewording.reword;

import dev.tieout.registry.Registry;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The abbreviations and other names that finance people have for metrics, plans, dimensions and values. */
final class OtherNames {
    static final String REVENUE = "METRIC[revenue|net revenue|total revenue|sales|net sales|total sales|income]";
    static final String SPEND = "METRIC[spend]";

    private static final String AS_A_MARGIN = " as percent of " + REVENUE;
    private static final String LOSS = "(profit (or|/) a?)? loss";

    private static final List<Rewording> METRICS = List.of(
            // Outside a ledger, sales may be bookings or the value of the goods that were sold.
            reword("rev|revs|revenue|revenues|turnover|top line|topline|sales (?! team|department|tax)", REVENUE)
                    .in(OtherNames::isLedger),
            reword("(?<=(account: VALUE)) income | income (?= from the? VALUE)", REVENUE)
                    .unless("METRIC"),
            reword("(sales: VALUE) (revenue: METRIC)", "{revenue}").unless("DIM"),
            reword("(best|top) selling (by: DIM)", "top {by} by " + REVENUE)
                    .unless("METRIC")
                    .in(OtherNames::isLedger),
            reword("gp (?! percent|margin)", "METRIC[gross profit]"),
            reword("(gm|gpm|gp) (percent|margin) | gm | gpm", "METRIC[gross margin]"),
            reword("cos", "METRIC[cost of sales]"),
            reword("(op|oper) (profit|income|inc)", "METRIC[operating profit]"),
            reword("op (ex|exp)", "METRIC[opex]"),
            reword("opex|overhead|overheads|(operating|running) (spend: METRIC)", "METRIC[opex|overheads]")
                    .in(OtherNames::hasOneOverhead),
            reword("outgoings|outlay|outlays|exp|exps", "METRIC[expenses]"),
            reword("(?= (twice: METRIC or a? METRIC)) (own: METRIC) or a? METRIC", "{own}"),
            reword("(?<=make|made|run|ran|post) (a|an) operating " + LOSS, "METRIC[operating profit]"),
            reword(
                    "(run|ran|make|made|post|posted) (a|an) (profit: METRIC) or a? (deficit|loss)|(run|ran) (a|an) (own: METRIC)",
                    "made {profit} {own}"),
            reword("(profit: METRIC) (or|/) (deficit|loss)", "{profit}"),
            reword("deficit | net loss", "METRIC[net profit|surplus]")
                    .unless("which|top|most|least|biggest|largest|smallest|highest|lowest|METRIC"),
            reword("bottom line | net earnings | profit after tax | pat", "METRIC[net profit]"),
            reword("ar | a / r", "METRIC[accounts receivable]"),
            reword("ap | a / p | creditors", "METRIC[accounts payable]"),
            reword("hc|heads|workforce|(team|workforce) size|size of (the|our) (team|workforce)", "METRIC[headcount]"),
            reword("(staff: METRIC) (numbers|count|levels|level|size)", "{staff}"),
            reword(
                    "statement of (profit (or|and) loss|operations|activities|financial activities) | p / l",
                    "METRIC[income statement]"),
            reword(
                    "(cash: METRIC) (and METRIC? equivalents|(at|in) (bank|VALUE) and (in|on) hand|in hand|reserves)",
                    "{cash}"),
            reword("(?<=we) (burning|burn|burned|burnt) through?", "burn METRIC[cash]")
                    .unless("METRIC|PLAN"),
            reword("(?<=net|our|monthly) burn", "METRIC[cash] burn").unless("METRIC|PLAN|rate"),
            reword("(money|funds) (?= ANY{0,4} (in|at) the? (bank|VALUE))", "METRIC[cash]")
                    .given("(in|at) the? bank | (have|had|hold|is|was) ANY{0,2} (in|at) the? (account: VALUE)")
                    .unless("METRIC|come|came|went|go"),
            reword(
                            "(?<=(much|what) (is|was|(do|did) we have|have we got)|^ what) in the (bank: bank|VALUE)",
                            "METRIC[cash]")
                    .unless("METRIC"),
            reword("(?<=we) (owe|owed) (on|in) (?= (balance: METRIC))", "have"),
            reword("(?<=we) (owe|owed) to? our? (suppliers|vendors)", "METRIC[accounts payable]"),
            reword(
                    "(customers|clients|TABLE_NOUN) (owe|owed) us | (?<=are|were) we owed",
                    "METRIC[accounts receivable]"),
            reword(
                    "we (owe|owed) (?! to? the? VALUE) | (?<=is|was) owed by us",
                    "METRIC[liabilities|total liabilities]"),
            reword("(?<=we) (collect|collected)", "had METRIC[collections]").unless("METRIC"),
            reword("(how many)? (staff: METRIC) joined", "how many METRIC[joiners|hires|new hires|starters]"),
            reword("(how many)? (staff: METRIC) left (?= in|during|last|this)", "how many METRIC[leavers]")
                    .unless("PLAN"),
            reword("(cash: METRIC) (did|have) we (burn: METRIC)", "{burn} did we have"),
            reword("(?<=DIM) (owes|owed) us the most", "had most METRIC[accounts receivable]"),
            reword("(?<=was|were|been|we) (invoiced|billed) to?", "METRIC[billings] for")
                    .given("(invoiced|billed) to? (the|our)? VALUE")
                    .unless("METRIC"),
            reword(
                            "(?<=was|were|been|we|total|DIM|VALUE) (invoiced|billed) | (?<=DIM) (bill|invoice) | invoicing",
                            "METRIC[billings]")
                    .unless("METRIC"));

    /** A margin is its profit over revenue, unless the registry has a metric for it. */
    private static final List<Rewording> MARGINS = List.of(
            reword("(gross: METRIC) (margin|margins)", "METRIC[gross margin]"),
            reword("(operating: METRIC) (margin|margins)", "METRIC[operating margin|ebit margin]"),
            reword("(net: METRIC) (margin|margins)", "METRIC[net margin]"),
            reword("(profit: METRIC) (margin|margins) percent?", "{profit}" + AS_A_MARGIN),
            reword(
                    "(operating|op) (margin|margins) percent?",
                    "METRIC[operating margin|ebit margin]",
                    "METRIC[operating profit|ebit]" + AS_A_MARGIN),
            reword("gross (margin|margins) percent", "METRIC[gross profit]" + AS_A_MARGIN),
            reword("net (margin|margins) percent?", "METRIC[net profit]" + AS_A_MARGIN));

    private static final List<Rewording> PLANS = List.of(
            reword("a (vs|v) b | avb | b (vs|v) a", "actual vs PLAN[budget]"),
            reword("act|acts|real (?= (vs|versus|against|and) PLAN)|(?<=PLAN (vs|versus|against|and)) real", "actual"),
            reword("bud|budg|bgt|bdgt|aop|budgeting|(?<=we) planning", "PLAN[budget]"),
            reword("fcst|fcast|fc|outlook|forecasting|projected|projection", "PLAN[forecast]"),
            reword("(?<=(are|do) we) (expecting|expect) (?= (for|in)? VALUE? METRIC)", "PLAN[forecast]")
                    .unless("PLAN"),
            omit("(latest|current|approved) (?= (FOUR_DIGITS|METRIC)? PLAN)").in(OtherNames::hasOnlyPlainPlans));

    private static final List<Rewording> DIMENSIONS = List.of(
            reword("dept", "DIM[department]"),
            reword("depts", "DIM[departments]"),
            reword("(?<=by|per|each|which) (sub|co|opco)", "DIM[subsidiary|entity]"),
            reword("(?<=by|per|each|which) subsidiary", "DIM[entity|company]"),
            reword(
                    "(?<=by|per|each|which) (acct|a / c|(gl|nominal|ledger) (code|account)|gl (?! DIM)|nominal (?! DIM)|line item)",
                    "DIM[account|nominal]"),
            reword(
                            "(cost|METRIC) (centre|center) | (?<=by|per|each|which) cc",
                            "DIM[cost centre|cost center|department]")
                    .given("cc | cost | (spend: METRIC) (centre|center)"),
            reword("(?<=by|per|each) (spend: METRIC) (category|type|line)", "DIM[account|nominal]"),
            reword("(?<=which|COUNT|top|largest|biggest) (cost: METRIC) (lines|line items)", "{cost} DIM[accounts]"),
            reword("(?<=which|top|largest|biggest) (cost: METRIC) (line item?)", "{cost} DIM[account]"),
            reword("(?<=by|per|each) (revenue: METRIC)? (stream|source)", "DIM[account|nominal]")
                    .given("(revenue: METRIC) ANY{0,4} (by|per|each)"),
            omit("(legal|gl|ledger|nominal) (?= DIM)").given("(by|per|each|which) (legal|gl|ledger|nominal) DIM"),
            omit("(?<=(by|per|each|which) DIM) (line|name|code)"));

    private static final List<Rewording> VALUES = Stream.concat(
                    Stream.of(
                            reword("wage bill|wages|wage|salary bill", "VALUE[salaries]"),
                            reword("salaries|salary", "VALUE[wages]"),
                            reword("ads|adverts", "VALUE[advertising]"),
                            reword("advertising", "VALUE[ads]"),
                            reword("british|britain|united kingdom|uk", "VALUE[UK|United Kingdom]"),
                            reword("usa|united states", "VALUE[US|USA|United States]")),
                    Stream.of(
                                    ("german germany,french france,spanish spain,italian italy,dutch netherlands,irish ireland,"
                                                    + "swiss switzerland,swedish sweden,polish poland,canadian canada,mexican mexico,"
                                                    + "brazilian brazil,australian australia,japanese japan,chinese china,indian india,"
                                                    + "european europe")
                                            .split(","))
                            .map(pair -> pair.split(" "))
                            .map(pair ->
                                    reword(pair[0], "VALUE[" + pair[1] + "]").in(OtherNames::isLedger)))
            .toList();

    static final List<Rewording> ALL = Stream.of(METRICS, MARGINS, PLANS, DIMENSIONS, VALUES)
            .flatMap(List::stream)
            .toList();

    private OtherNames() {}

    static boolean isLedger(Registry registry) {
        return !registry.statements().isEmpty()
                || registry.dimensions().stream().anyMatch(Nodes::isAccount);
    }

    /** Beside a metric for distribution costs, overheads are only a part of the operating expenses. */
    private static boolean hasOneOverhead(Registry registry) {
        return registry.metrics().stream()
                        .filter(metric -> MetricKinds.isCost(registry, metric))
                        .filter(metric -> !MetricKinds.allNames(metric).matches(".*(cogs|cost of|direct cost).*"))
                        .count()
                == 1;
    }

    /** With a reforecast beside the forecast, the latest may be either. */
    private static boolean hasOnlyPlainPlans(Registry registry) {
        return registry.metrics().stream()
                .allMatch(metric ->
                        Set.of("budget", "forecast").containsAll(metric.plans().keySet()));
    }
}
