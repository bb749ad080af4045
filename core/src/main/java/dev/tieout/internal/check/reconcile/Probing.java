package dev.tieout.internal.check.reconcile;

import dev.tieout.Rows;
import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.check.probe.AddedRows;
import dev.tieout.internal.check.probe.ImpossibleData;
import dev.tieout.internal.check.probe.Subsets;
import dev.tieout.internal.check.reconcile.Reconciliation.Result;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.control.Expected;
import dev.tieout.internal.control.MetricRun;
import dev.tieout.internal.control.ProbeRuns;
import dev.tieout.internal.control.Unrounded;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.internal.warehouse.Warehouse;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a query that equals its control on the data to equal it with rows taken away, and with rows added. */
final class Probing {
    private static final String MAY_BE_LUCK = ", so a match by luck is not ruled out.";

    private enum Outcome {
        AGREES,
        DIFFERS,
        /** The difference is a tie, or the probe's data could not exist. */
        NO_FAULT,
        CONTROL_FAILED,
        QUERY_FAILED
    }

    private final MetricRun control;
    private final CheckInput input;
    private final LocalDate today;
    private final Query query;
    private final Query exact;
    private final List<Query> controls;
    private final Warehouse warehouse;
    private @Nullable List<Overlay> subsets;
    private @Nullable IntFunction<Expected> controlOnSubsets;
    private @Nullable ProbeRuns runs;

    Probing(MetricRun control, Query query, CheckInput input, LocalDate today) {
        this.control = control;
        this.input = input;
        this.today = today;
        this.query = query;
        this.exact = Unrounded.of(query);
        this.controls = control.controls().stream().map(ControlQuery::query).toList();
        this.warehouse = input.data().catalog().warehouse();
    }

    /** The query's rows with its ROUND set aside. Where their order does not count, that run makes the subsets too. */
    Rows unrounded(Rows asWritten, boolean inAnyOrder) {
        String sql = SqlWriter.of(exact);
        if (sql.equals(SqlWriter.of(query))) {
            return asWritten;
        }
        return inAnyOrder ? runs(true).on(subsets().size()) : run(sql);
    }

    private List<Overlay> subsets() {
        if (subsets == null) {
            subsets = Subsets.of(controls, query, input.data());
        }
        return subsets;
    }

    /** Of a large table, has the control's run for the subsets give its own result too, which saves reading it again. */
    void prepare() {
        List<Table> tables = controls.stream()
                .flatMap(Walk::sources)
                .filter(Source::isScan)
                .map(Source::requireTable)
                .toList();
        if (attempt(() -> tables.stream().anyMatch(input.data()::isLarge)).orElse(false)) {
            attempt(this::controlOnSubsets);
        }
    }

    private IntFunction<Expected> controlOnSubsets() {
        if (controlOnSubsets == null) {
            controlOnSubsets = control.exact(subsets());
        }
        return controlOnSubsets;
    }

    private ProbeRuns runs(boolean alsoOnAllRows) {
        if (runs == null) {
            List<Overlay> overlays = new ArrayList<>(subsets());
            if (alsoOnAllRows) {
                overlays.add(Overlay.NONE);
            }
            runs = new ProbeRuns(exact, overlays, this::run);
        }
        return runs;
    }

    private Rows run(String sql) {
        return warehouse.run(sql, Map.of());
    }

    /**
     * @param fitsTheData whether a choice of the query's columns holds the control's result on the stored data
     * @param columns the first such choice
     */
    Result judge(
            Expected whole, List<Tolerance> tolerances, Predicate<List<Integer>> fitsTheData, List<Integer> columns) {
        return new Comparison(whole, tolerances, fitsTheData, columns).judge();
    }

    /** The probes of one result, which share what they learn of its columns. */
    private final class Comparison {
        private final Expected whole;
        private final List<Tolerance> tolerances;
        private final Predicate<List<Integer>> fitsTheData;
        private final List<RowMatcher> agreed = new ArrayList<>();
        private List<Integer> columns;
        private boolean moved;
        private boolean added;
        /** Whether a missing row, NULL and 0 all say the same, as they do of a metric. */
        private boolean zeroIsBlank = true;

        Comparison(
                Expected whole,
                List<Tolerance> tolerances,
                Predicate<List<Integer>> fitsTheData,
                List<Integer> columns) {
            this.whole = whole;
            this.tolerances = tolerances;
            this.fitsTheData = fitsTheData;
            this.columns = columns;
        }

        Result judge() {
            IntFunction<Expected> controlOn = controlOnSubsets();
            for (int index = 0; index < subsets().size(); index++) {
                int probe = index;
                Outcome outcome = compare(
                        subsets().get(probe),
                        () -> controlOn.apply(probe),
                        () -> runs(false).on(probe));
                if (outcome == Outcome.CONTROL_FAILED) {
                    return passed(agreed.size(), "The probes could not all be made" + MAY_BE_LUCK);
                } else if (outcome == Outcome.QUERY_FAILED) {
                    return Result.of(Judgement.undecided(
                            Reconciliation.NAME,
                            "The result equals the control's, but the query could not be run on a probe."));
                } else if (outcome == Outcome.DIFFERS) {
                    return onASubset();
                }
            }
            int count = agreed.size();
            Optional<String> kind = attempt(this::tellingRow).orElse(Optional.empty());
            if (kind.isPresent()) {
                return lucky(
                        "The result equals the control's on today's data, but not once there is " + kind.get()
                                + ", so it is right only by luck.",
                        "Compute the figure as it is defined, for any rows that the tables may come to hold. Leave out each filter, key and DISTINCT that the definition lacks.");
            } else if (moved) {
                return passed(count, null);
            }
            return isConstant()
                    ? onASubset()
                    : passed(
                            count,
                            (agreed.isEmpty() ? "No probe could be made" : "No probe moved the control") + MAY_BE_LUCK);
        }

        /** The kind of added row on which the two differ, if there is one. */
        private Optional<String> tellingRow() {
            if (controls.size() == 1
                    && SqlWriter.of(controls.get(0)).equals(SqlWriter.of(query))
                    && control.metric() == null) {
                return Optional.empty();
            }
            AddedRows rows = new AddedRows(control, query, input.registry(), today, input.data());
            zeroIsBlank = rows.isDescribed();
            // In a total every added row shows, so one run will do. Under a LIMIT or a DISTINCT, one row may hide
            // another.
            boolean total = (control.metric() != null && control.binding().ranking() == null)
                    || control.controls().stream().allMatch(ControlQuery::isAdditive);
            Outcome together = total && !rows.probes().isEmpty() ? compare(rows.overlay(rows.probes())) : null;
            if (rows.probes().isEmpty() || together == Outcome.AGREES) {
                added = !rows.probes().isEmpty();
                return Optional.empty();
            } else if (compare(rows.overlay(List.of())) != Outcome.AGREES) {
                // The two need more of the stored rows than a probe reads.
                return Optional.empty();
            }
            for (AddedRows.Probe probe : rows.probes()) {
                Outcome outcome = compare(rows.overlay(List.of(probe)));
                if (outcome == Outcome.DIFFERS) {
                    return Optional.of(probe.kind());
                }
                added |= outcome == Outcome.AGREES;
            }
            // A copy of a group's only row leaves its ratio as it was, so there a fault shows only beside other rows.
            return together == Outcome.DIFFERS && mayBeARatio() ? Optional.of("a mix of new rows") : Optional.empty();
        }

        private boolean mayBeARatio() {
            return control.metric() != null
                    && (controls.size() > 1 || control.controls().get(0).isRatio());
        }

        private Outcome compare(Overlay probe) {
            return compare(probe, () -> control.exact(List.of(probe)).apply(0), () -> run(SqlWriter.of(exact, probe)));
        }

        private Outcome compare(Overlay probe, Supplier<Expected> ofControl, Supplier<Rows> ofQuery) {
            Expected expected =
                    attempt(ofControl).filter(found -> !found.rows().cut()).orElse(null);
            if (expected == null) {
                return Outcome.CONTROL_FAILED;
            }
            Rows actual = attempt(ofQuery).filter(found -> !found.cut()).orElse(null);
            if (actual == null) {
                return Outcome.QUERY_FAILED;
            }
            RowMatcher matcher = new RowMatcher(zeroIsBlank ? expected.lenient() : expected, actual, tolerances);
            // Two columns may have been equal on the whole data, and the wrong one chosen.
            Optional<List<Integer>> fitting = matcher.agrees(columns)
                    ? Optional.of(columns)
                    : matcher.mapping(
                            fitsTheData.and(chosen -> agreed.stream().allMatch(earlier -> earlier.agrees(chosen))));
            if (fitting.isEmpty()) {
                return isNoFault(probe) ? Outcome.NO_FAULT : Outcome.DIFFERS;
            }
            columns = fitting.get();
            agreed.add(matcher);
            moved |= !expected.rows().values().equals(whole.rows().values());
            return Outcome.AGREES;
        }

        /** Whether the figure is written into the query, where the control reads it from the data. */
        private boolean isConstant() {
            return !ofRows(query, columns.get(columns.size() - 1))
                    && ofRows(controls.get(0), controls.get(0).names().size() - 1);
        }

        private Result onASubset() {
            return lucky(
                    "The result equals the control's on all the data, but not on a subset of it, so it is right only by luck.",
                    "Compute the figure from the rows as it is defined, with no value or key written in.");
        }

        private Result lucky(String message, String hint) {
            Expr figure = query.output(columns.get(columns.size() - 1));
            return Result.of(Judgement.fail(new Fault(FaultCode.RECONCILIATION_PROBE, message, hint, figure.span())));
        }

        private Result passed(int probes, @Nullable String caveat) {
            String also = probes == 0
                    ? (added ? ", also with rows added" : "")
                    : ", also on " + probes + " subsets of the data" + (added ? " and with rows added" : "");
            return new Result(
                    Judgement.pass(Reconciliation.NAME, "The whole result equals the control's" + also + "."),
                    null,
                    Stream.ofNullable(caveat).toList(),
                    columns);
        }
    }

    private static boolean ofRows(Query query, int column) {
        return query.branches().stream()
                .anyMatch(branch -> Walk.holds(
                        Rewrite.expand(branch.output(column)),
                        node -> node instanceof Expr.Subquery inner
                                ? ofRows(inner.query(), 0)
                                : node instanceof Expr.Column leaf
                                        ? leaf.source().query() == null
                                                || ofRows(leaf.source().query(), leaf.index())
                                        : node.is("count", "sum", "total", "EXISTS")));
    }

    private boolean isNoFault(Overlay probe) {
        Map<String, ?> bound = ControlQuery.parameters(control.binding().period());
        List<Query> all = Stream.concat(controls.stream(), Stream.of(query)).toList();
        // A ranking lists its own ties, and a metric's figure has none, so there the query's are no excuse.
        return attempt(() -> (control.binding().ranking() == null
                                && (LimitTies.existIn(controls.get(0), probe, warehouse, bound)
                                        || (control.metric() == null
                                                && LimitTies.existIn(query, probe, warehouse, Map.of()))))
                        || ImpossibleData.isIn(probe, all, bound, input.data().catalog()))
                .orElse(false);
    }

    private static <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (FaultException e) {
            return Optional.empty();
        }
    }
}
