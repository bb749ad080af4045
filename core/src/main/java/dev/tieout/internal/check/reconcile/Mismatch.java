package dev.tieout.internal.check.reconcile;

import dev.tieout.Rows;
import dev.tieout.Span;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.control.Expected;
import dev.tieout.internal.control.MetricRun;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.registry.Metric;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Says how a result differs from the control's, without giving away the control's values.
 *
 * @param named the result's column that bears the metric's name, or -1
 */
record Mismatch(MetricRun control, Query query, Expected expected, Rows actual, List<Tolerance> tolerances, int named) {

    Reconciliation.Result explain() {
        Optional<Gaps> gaps = Gaps.of(expected, actual, tolerances, named);
        Span span = query.output(gaps.map(Gaps::column).orElse(query.names().size() - 1))
                .span();
        Metric metric = control.metric();
        String hint = metric == null
                ? "Read the question again, and check each filter, join and aggregate."
                : "Compute " + metric.name() + " as it is defined.";
        return new Reconciliation.Result(
                Judgement.fail(fault(gaps, hint, span)), gaps.map(Gaps::largest).orElse(null), List.of());
    }

    private Fault fault(Optional<Gaps> gaps, String hint, Span span) {
        int wanted = expected.rows().values().size();
        int given = actual.values().size();
        if (actual.cut() || actual.columns().size() < tolerances.size()) {
            return shape(actual.cut() ? "more rows than the limit" : "too few columns", span);
        }
        if (named >= 0
                && new RowMatcher(expected, actual, tolerances)
                        .mapping(any -> true)
                        .isPresent()) {
            String name = query.names().get(named);
            return new Fault(
                    FaultCode.RECONCILIATION_MISLABELLED,
                    "The column called " + name + " does not hold that metric.",
                    "Give that name only to the metric's own figure.",
                    span);
        }
        Expected unordered = Expected.of(expected.rows(), expected.figures(), false);
        if (!expected.ranks().isEmpty()
                && new RowMatcher(unordered, actual, tolerances)
                        .mapping(any -> true)
                        .isPresent()) {
            return new Fault(
                    FaultCode.RECONCILIATION_ORDER,
                    "The rows are right, but not in the order of the ranking.",
                    "Sort by the figure that is ranked.",
                    span);
        }
        if (gaps.isEmpty() && !control.binding().by().isEmpty() && hasBlank(expected.rows()) != hasBlank(actual)) {
            return blanks(hasBlank(expected.rows()), span);
        }
        if (gaps.isEmpty() && given != wanted) {
            return shape(given > wanted ? "too many rows" : "too few rows", span);
        }
        String how = gaps.map(found -> "The figure is " + found.direction() + ".")
                .orElse("The result differs from the control's.");
        return new Fault(FaultCode.RECONCILIATION_MISMATCH, how, hint, span);
    }

    /** A row that has a figure and lacks a label. */
    private static boolean hasBlank(Rows rows) {
        return rows.values().stream()
                .anyMatch(row -> row.stream().anyMatch(Objects::isNull) && row.get(row.size() - 1) != null);
    }

    private Fault blanks(boolean wanted, Span span) {
        String dimension = String.join(" or ", control.binding().by());
        return new Fault(
                FaultCode.RECONCILIATION_SHAPE,
                "The result has " + (wanted ? "no" : "a") + " row for what has no " + dimension + ".",
                wanted ? "Keep those rows with an outer join, and leave their label NULL." : "Leave that row out.",
                span);
    }

    private Fault shape(String what, Span span) {
        String shape = control.isBrokenDown()
                ? "Return a row for each "
                        + String.join(" and ", expected.rows().columns().subList(0, tolerances.size() - 1))
                        + " that is asked for, with its label and its figure."
                : control.metric() != null && tolerances.size() == 1 && expected.fewestRows() == 1
                        ? "Return one row with the figure."
                        : "Return the rows and columns that the question asks for.";
        return new Fault(FaultCode.RECONCILIATION_SHAPE, "The result has " + what + ".", shape, span);
    }
}
