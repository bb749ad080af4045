package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.claim.Measure.Operation;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.registry.Metric;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The signs with which a document may print a measure: 1 as the books have it, and -1 turned.
 *
 * @param cost whether less of the metric is better
 */
record Signs(Measure measure, Metric metric, boolean cost, Meaning meaning) {
    private static final Pattern OWED = Pattern.compile(
            "(?i)(?!net|.*equity).*(payable|creditor|debt(?!or)|borrowing|loans?$|liabilit|overdraft|accru(al|ed.exp)).*");

    List<Option<Integer>> of(Printed figure) {
        if (meaning.opposite) {
            return Option.then(
                    new Signs(measure, metric, metric.name().contains("cash"), meaning).ofOpposite(figure),
                    sign -> Option.only(-sign));
        }
        // A table may deduct what is owed, as it may a cost.
        return isOwed() ? new Signs(measure, metric, true, meaning).asPrinted(figure) : asPrinted(figure);
    }

    /** For what is only taken to be a cost. A variance that would be right for an income does not differ. */
    List<Option<Integer>> orAsIncome(Printed figure) {
        List<Option<Integer>> asIncome =
                measure.base() == null ? List.of() : new Signs(measure, metric, false, meaning).of(figure);
        return Option.both(of(figure), Option.answering(asIncome, meaning.scope + " income", "rival", Weight.RIVAL));
    }

    private boolean isOwed() {
        return meaning.inTable
                && metric.kind() == Metric.Kind.BALANCE
                && OWED.matcher(metric.name()).matches();
    }

    private List<Option<Integer>> ofOpposite(Printed figure) {
        return meaning.calculation.comparison == null ? Option.only(1) : asPrinted(figure);
    }

    private List<Option<Integer>> asPrinted(Printed figure) {
        Comparison comparison = figure.judged() ? Comparison.FAVOURABLE : meaning.calculation.comparison;
        boolean level = measure.operation() == Operation.LEVEL || measure.operation() == Operation.PERCENT_OF;
        if (level || comparison == null) {
            return ofLevel(figure);
        }
        List<Option<Integer>> signs = ofDifference(withLegend(comparison));
        if (!isDeducted() || !meaning.besideNegative || measure.givesPercent() || signs.size() == 1) {
            return signs;
        }
        // The movement of "Less: cash" is that of the printed figures, so that its column adds up.
        return List.of(
                way(-1, "over", Weight.USUAL, "Read as a deduction."),
                favourable(Weight.USUAL),
                Option.of(1, question() + " deducted", Weight.RIVAL));
    }

    /** A cost goes with the table's other costs. */
    private boolean isDeducted() {
        return meaning.deducted && !cost;
    }

    private List<Option<Integer>> ofLevel(Printed figure) {
        if (meaning.loss) {
            return Option.only(
                    figure.amount() != null && figure.amount().value().signum() > 0 ? -1 : 1);
        }
        boolean posted = metric.formula() == null && metric.currency().isPresent();
        if (meaning.rollsForward && metric.kind() == Metric.Kind.FLOW && !cost && !posted && !isDeducted()) {
            // The registry need not say that cancellations take from the members.
            String question = meaning.scope + " own sign " + metric.name();
            return orTurned(question, Weight.UNUSUAL, "Read as a deduction.");
        } else if (!meaning.inTable || (!cost && !posted && !isDeducted())) {
            return Option.only(1);
        }
        boolean rate = UsualNames.isRatio(metric);
        if (rate || (isDeducted() && !meaning.inLedger)) {
            String question = meaning.scope + " own sign " + metric.name() + measure.operation();
            return orTurned(question, Weight.USUAL, "Read as a deduction.");
        }
        boolean amount = measure.operation() == Operation.LEVEL;
        if (meaning.debit != 0 && metric.kind() == Metric.Kind.FLOW) {
            return Option.only(cost ? meaning.debit : -meaning.debit);
        }
        if (isOwed() && !meaning.inLedger) {
            String question = meaning.scope + " sign liabilities " + measure.operation();
            return orTurned(question, Weight.USUAL, "Read with liabilities as negatives.");
        }
        Integer stated = meaning.legend.costSign();
        if (stated != null && (amount || !cost)) {
            return Option.only(cost ? stated : 1);
        }
        // A ledger's own report may show income as credits, which are negative.
        String question = meaning.scope + " sign " + (cost ? "costs " + measure.operation() : metric.name());
        return cost
                ? orTurned(question, Weight.USUAL, "Read with costs as negatives.")
                : orTurned(question, usualIf(meaning.inLedger), "Read with credits as negatives.");
    }

    /** The figure as it is, or with its sign turned. */
    private static List<Option<Integer>> orTurned(String question, Weight weight, String reading) {
        Choice turned = new Choice(question, "turned", weight, reading);
        return List.of(Option.of(1, question, Weight.USUAL), new Option<>(-1, List.of(turned)));
    }

    /** "Actual less budget" of a cost that is printed as a negative may be of the printed figures, so it settles nothing. */
    private Comparison withLegend(Comparison heading) {
        Comparison stated = meaning.legend.variance();
        boolean arithmetic = stated == Comparison.OVER || stated == Comparison.UNDER;
        return heading != Comparison.VARIANCE || stated == null || (arithmetic && cost && meaning.besideNegative)
                ? heading
                : stated;
    }

    private List<Option<Integer>> ofDifference(Comparison comparison) {
        boolean negativeCost = cost && meaning.besideNegative;
        boolean positiveCost = cost && !meaning.besideNegative;
        int turned = meaning.loss ? -1 : 1;
        if (meaning.inCashFlow
                && comparison == Comparison.CHANGE
                && metric.kind() == Metric.Kind.BALANCE
                && !TableMetrics.isCash(metric)) {
            return List.of(over(Weight.USUAL), way(-favourable(), "cash", Weight.USUAL, "Read as its effect on cash."));
        }
        return switch (comparison) {
            case FAVOURABLE -> Option.only(favourable());
            case ADVERSE -> Option.only(-favourable());
            case OVER -> Option.only(turned);
            case UNDER -> Option.only(-turned);
            case AHEAD -> List.of(over(Weight.USUAL), favourable(Weight.RIVAL));
            case BEHIND -> List.of(under(Weight.USUAL), Option.of(-favourable(), question(), Weight.RIVAL));
            case MOVE -> List.of(over(Weight.USUAL), under(Weight.USUAL));
            case CHANGE -> List.of(over(Weight.USUAL), favourable(usualIf(!positiveCost)));
            case VARIANCE ->
                List.of(
                        over(usualIf(!negativeCost || measure.givesPercent())),
                        favourable(Weight.USUAL),
                        under(usualIf(positiveCost)));
        };
    }

    private static Weight usualIf(boolean usual) {
        return usual ? Weight.USUAL : Weight.UNUSUAL;
    }

    private int favourable() {
        return cost || (metric.better() == null && metric.name().matches("(?i)net[_ ]debt")) ? -1 : 1;
    }

    private Option<Integer> favourable(Weight weight) {
        return way(favourable(), "favourable", weight, cost ? "Read with a lower " + noun() + " as positive." : "");
    }

    private Option<Integer> over(Weight weight) {
        return way(1, "over", weight, cost ? "Read with a higher " + noun() + " as positive." : "");
    }

    private Option<Integer> under(Weight weight) {
        return way(-1, "under", weight, "Read with a lower " + noun() + " as positive.");
    }

    private String noun() {
        return isOwed()
                ? "liability"
                : cost && metric.kind() == Metric.Kind.FLOW && metric.currency().isPresent() ? "cost" : "figure";
    }

    private Option<Integer> way(int sign, String answer, Weight weight, String reading) {
        return new Option<>(sign, List.of(new Choice(question(), answer, weight, meaning.inTable ? reading : "")));
    }

    /** A table's variances against one plan all run one way, whether they are for the month or the year. */
    private String question() {
        String plan = meaning.calculation.basePlan;
        return meaning.scope + " direction "
                + (meaning.inTable && plan != null
                        ? plan + measure.givesPercent() + meaning.calculation.comparison
                        : meaning.heading);
    }
}
