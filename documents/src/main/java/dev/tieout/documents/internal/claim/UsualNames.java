package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * "Income" and "Expenses" as accounting programs print them. What they cover depends on the rest of the statement, so
 * each is the usual metric only where no other line shows that it may be more.
 */
final class UsualNames {
    private static final Pattern LEAD = Pattern.compile("(?i)^(?:less:? )?(?:total\\W+(?:for )?)?");
    private static final Pattern INCOME =
            Pattern.compile("(?i)(?:(?:trading |sales |operating )?income|(?:net )?sales|(?:operating|net) revenues?"
                    + "|support and revenues?|revenues? and support)");
    private static final Pattern EXPENSES = Pattern.compile(
            "(?i)(?:(?:administrative )?expenses?|administrative costs|overheads?|operating costs|expenditure)");
    private static final Pattern DIRECT_COSTS = Pattern.compile("(?i)(?:direct expenses|cost of goods sold)");
    private static final Pattern OTHER_FUNCTION =
            Pattern.compile("(?i)(distribution|selling|research|sales and|marketing|other operating).*");
    private static final Pattern OTHER_INCOME = Pattern.compile("(?i).*\\b(other|interest|finance) .*income.*");

    private static final Pattern SALES_TAX =
            Pattern.compile("[ ,(]+(?:ex|excl|excluding|net of)[. -]+(?:vat|gst|hst|sales tax)\\)?$");

    /** The likeliest first. */
    private static final List<String> REVENUE = List.of(
            "revenue",
            "revenues",
            "total revenue",
            "net revenue",
            "net sales",
            "turnover",
            "sales",
            "total income",
            "income");

    private static final Pattern MARGIN = Pattern.compile("(?i)margin\\W*");
    private static final Pattern NET_FUNDS = Pattern.compile(
            "(?i)net (?:\\((?:cash|debt|funds)\\) ?/ ?)?(cash|debt|funds)(?: ?/ ?\\((?:cash|debt|funds)\\))?");

    private static final Pattern SIDE = Pattern.compile(
            "(?i)total (?:for )?(?:other )?(?:(?:non-?)?current |fixed |long-term )?(?:assets|(liabilities))");
    private static final Pattern OWED = Pattern.compile(
            "(?i).*(payable|creditor|debt(?!or)|borrowing|loans?$|liabilit|overdraft|accrual|accrued.exp|deferred.(rev|inc)).*");
    private static final Pattern ADDED_UP =
            Pattern.compile("(?i)\\b(?:income|expenses|expenditure|costs|assets|liabilities)\\b");
    private static final Pattern EDGE = Pattern.compile("(?i)^(?:beginning|opening|ending|closing) ");

    private UsualNames() {}

    /** The registry's name for a label that it does not have itself. Else the label. */
    static String alike(String label, Tokenizer tokenizer) {
        if (tokenizer.isMapped(label)) {
            return label;
        }
        String name = EDGE.matcher(LEAD.matcher(label).replaceFirst("")).replaceFirst("");
        String key = name.toLowerCase(Locale.ROOT)
                .replaceAll(" ?& ?", " and ")
                .replace('’', '\'')
                .replaceAll(
                        "^\\(?(?:loss|deficit)\\)? ?/ ?| ?/? ?\\((?:loss|deficit)\\)|(?: ?/ ?| or )(?:loss|deficit)",
                        "")
                .replaceFirst("(, net| \\(net\\)| - net|,? \\(?%\\)?(?<=ratio.{2,5}))$", "");
        String bare = SALES_TAX.matcher(key).replaceFirst("");
        String lead = label.substring(0, label.length() - name.length());
        List<String> others = LineNames.like(bare, lead.matches("(?i).*total.*"));
        Stream<String> names = NET_FUNDS.matcher(name).matches()
                ? Stream.of("net debt", "net cash")
                : Stream.concat(
                        Stream.of(
                                bare,
                                bare.replaceFirst("^(\\w+(?:ed|able)|sold) (\\w+)$", "$2 $1"),
                                bare.replaceFirst(" ?/ ?", " per "),
                                bare.replaceFirst("^net (.*?) ?/ ?", "$1 per ")),
                        others.stream());
        // "Financial result" has only words that say nothing by themselves.
        return isUnderstood(label, tokenizer)
                        && (others.isEmpty()
                                || Labels.terms(tokenizer.ofLabel(label)).hasName())
                ? label
                : names.filter(tokenizer::isName).findFirst().map(lead::concat).orElse(label);
    }

    /** A row with figures called "Expenses" may be the registry's total of them. */
    static String orTotal(String label, Tokenizer tokenizer) {
        Matcher word = ADDED_UP.matcher(label);
        if (!word.find()) {
            return label;
        }
        Terms terms = Labels.terms(tokenizer.ofLabel(label));
        boolean alone = !terms.hasName() && terms.unknown.size() == 1 && terms.percentOf == null;
        return alone && tokenizer.isName("total " + word.group()) ? word.replaceFirst("total $0") : label;
    }

    /** A registry may call it "net sales". */
    static Optional<String> revenue(Registry registry) {
        return REVENUE.stream()
                .flatMap(name -> Stream.concat(
                        registry.metrics().stream()
                                .filter(metric ->
                                        metric.name().replace('_', ' ').equalsIgnoreCase(name)),
                        registry.metrics().stream()
                                .filter(metric -> metric.aliases().stream().anyMatch(name::equalsIgnoreCase))))
                .map(Metric::name)
                .findFirst();
    }

    static Optional<String> revenue(Tokenizer tokenizer) {
        return REVENUE.stream()
                .filter(name ->
                        tokenizer.isName(name) && tokenizer.of(name).get(0).is(Token.METRIC))
                .findFirst();
    }

    /** An amount for each of something, by its formula or its name. */
    static boolean isRate(Metric metric) {
        return String.valueOf(metric.formula()).contains("/")
                || metric.name().matches("(?i).*(^|[_ ])(per|average|avg)[_ ].*");
    }

    /** A percentage, a price or an average, which does not add up. */
    static boolean isRatio(Metric metric) {
        return isRate(metric)
                || String.valueOf(metric.unit()).matches("(?i)percent|x|times|ratio|multiple|.*(/| per ).*");
    }

    /** One that may be printed as "1.6x". */
    static boolean isMultiple(Metric metric) {
        return metric.currency().isEmpty()
                && (isRate(metric) || String.valueOf(metric.unit()).matches("(?i)x|times|ratio|multiple"));
    }

    /** Whether a total of assets, or of liabilities, adds the metric. Other totals may take a row off, or hold it twice. */
    static boolean addsUp(String total, Metric part) {
        Matcher side = SIDE.matcher(total);
        return side.matches()
                && part.kind() == Metric.Kind.BALANCE
                && part.formula() == null
                && !part.name().matches("(?i)(total|net)[_ ].*")
                && (side.group(1) != null) == OWED.matcher(part.name()).matches();
    }

    static boolean isOverheads(String name) {
        return name.matches("(?i)opex|.*(operating.(exp|cost)|overhead).*");
    }

    /** Depreciation or interest. */
    static boolean isCharge(String name) {
        return name.matches("(?i)(depreciation|amorti[sz]ation|interest|finance.cost).*")
                && !name.matches("(?i).*(budget|forecast|plan|income|cover).*");
    }

    static boolean isRevenue(String name) {
        return REVENUE.contains(name.toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    static boolean isUnderstood(String label, Tokenizer tokenizer) {
        Terms terms = Labels.terms(tokenizer.ofLabel(label));
        return terms.unknown.isEmpty() && !terms.namesSeveralMetrics();
    }

    /** Straight after the cost of sales, a bare "Margin" is the gross margin. */
    static String after(List<String> earlier, String label) {
        List<String> others =
                earlier.stream().filter(MARGIN.asMatchPredicate().negate()).toList();
        boolean gross = MARGIN.matcher(label).matches()
                && !others.isEmpty()
                && others.get(others.size() - 1)
                        .matches("(?i)(total )?(cost of (sales|revenues?|goods sold)|cogs|cos|direct costs)");
        return gross ? "gross " + label : label;
    }

    /** "Net cash/(debt)" is the negative of net debt, and the financial result of the interest expense. */
    static boolean isOpposite(String label, String name) {
        Matcher net = NET_FUNDS.matcher(LEAD.matcher(label).replaceFirst(""));
        return net.matches()
                ? net.group(1).equalsIgnoreCase("debt") != name.endsWith("debt")
                : label.matches("(?i).*(financ\\w+|interest) (result|items)") && !name.matches("(?i).*(result|items)");
    }

    /** The labels, in their order, with each such name replaced by its metric's. */
    static List<String> in(List<String> labels, Tokenizer tokenizer) {
        List<String> plain = new ArrayList<>(labels);
        int grossProfit = grossProfit(labels);
        for (int index = 0; index < labels.size(); index++) {
            String label = labels.get(index);
            Terms terms = Labels.terms(tokenizer.ofLabel(label));
            // Above the gross profit, "Sales" is no department, and "Operating income" no profit.
            boolean open = !terms.unknown.isEmpty()
                    || (index < grossProfit && (terms.metrics.isEmpty() || label.matches("(?i).*operating income")));
            String metric = open ? metric(labels, index, index > grossProfit && (grossProfit >= 0 || terms.total)) : "";
            if (isBottomLine(labels, index)) {
                plain.set(index, alike("net result", tokenizer));
            } else if (!metric.isEmpty() && tokenizer.isName(metric)) {
                plain.set(index, (terms.total ? "total " : "") + metric);

            } else if (MARGIN.matcher(label).matches()) {
                plain.set(index, after(labels.subList(0, index), label));
            }
        }
        return plain;
    }

    /** Below the expenses or among the equity, "Net revenue" is what is left of the revenue. */
    private static boolean isBottomLine(List<String> labels, int index) {
        return labels.get(index).equalsIgnoreCase("net revenue")
                && labels.subList(0, index).stream()
                        .anyMatch(label -> label.matches("(?i)total (for )?expen\\w+|equity"));
    }

    /** With no gross profit above them, "Total expenses" may take in the cost of sales. */
    static boolean isInDoubt(String name, List<String> labels) {
        return (name.endsWith("operating expenses") && grossProfit(labels) < 0)
                || LineNames.like("net result", false).contains(name);
    }

    private static int grossProfit(List<String> labels) {
        return IntStream.range(0, labels.size())
                .filter(index -> labels.get(index).matches("(?i)gross (profit|margin).*"))
                .findFirst()
                .orElse(-1);
    }

    /** Above the gross profit, "Total expenses" are no operating expenses. Empty for any other label. */
    private static String metric(List<String> labels, int index, boolean belowGrossProfit) {
        List<String> above = labels.subList(0, index);
        String name = LEAD.matcher(labels.get(index)).replaceFirst("");
        if (INCOME.matcher(name).matches() && isOnlyIncome(above)) {
            return "revenue";
        } else if (name.matches("(?i)admin.*") && labels.stream().anyMatch(OTHER_FUNCTION.asMatchPredicate())) {
            return "";
        } else if (EXPENSES.matcher(name).matches()
                && belowGrossProfit
                && above.stream().noneMatch(other -> other.matches("(?i)(total )?(operating expenses|opex)"))) {
            return "operating expenses";
        }
        return DIRECT_COSTS.matcher(name).matches() ? "cost of sales" : "";
    }

    /** Under revenue or other income, "Total income" is their sum. Under expenses, "Income" is what is left. */
    private static boolean isOnlyIncome(List<String> above) {
        return above.stream()
                .noneMatch(label -> OTHER_INCOME.matcher(label).matches()
                        || label.matches("(?i)(total )?revenues?|gross profit.*")
                        || EXPENSES.matcher(label).matches());
    }
}
