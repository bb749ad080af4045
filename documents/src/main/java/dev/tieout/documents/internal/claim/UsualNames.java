package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Tokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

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

    private UsualNames() {}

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
            if (!metric.isEmpty() && tokenizer.isName(metric)) {
                plain.set(index, (terms.total ? "total " : "") + metric);
            }
        }
        return plain;
    }

    /** With no gross profit above them, "Total expenses" may take in the cost of sales. */
    static boolean isInDoubt(String name, List<String> labels) {
        return name.endsWith("operating expenses") && grossProfit(labels) < 0;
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
