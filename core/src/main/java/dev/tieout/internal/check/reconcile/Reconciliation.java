package dev.tieout.internal.check.reconcile;

import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.control.Expected;
import dev.tieout.internal.control.MetricRun;
import dev.tieout.internal.control.ProbeRuns;
import dev.tieout.internal.control.Unrounded;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The query's whole result equals the control's, on the data and on probes of it. */
public final class Reconciliation {
    static final String NAME = "reconciliation";

    /** How it ended. The gap is for reviewers only. */
    public record Result(Judgement judgement, Verdict.@Nullable Gap gap, List<String> caveats) {
        public static Result of(Judgement judgement) {
            return new Result(judgement, null, List.of());
        }
    }

    private final MetricRun control;
    private final Query query;
    private final Query exact;
    private final Rows rows;
    private final DataFacts data;
    private @Nullable List<Overlay> probes;
    private @Nullable ProbeRuns runs;

    /** @param rows what the query returned as it was written */
    public Reconciliation(MetricRun control, Query query, Rows rows, DataFacts data) {
        this.control = control;
        this.query = query;
        this.exact = Unrounded.of(query);
        this.rows = rows;
        this.data = data;
    }

    public Result judge() {
        Expected expected = control.exact();
        if (expected.rows().cut()) {
            return Result.of(Judgement.undecided(
                    NAME, "The control's result was cut by the row limit, so nothing was reconciled."));
        }
        Rows actual = unroundedRows(expected);
        List<Tolerance> tolerances = tolerances(expected);
        RowMatcher matcher = new RowMatcher(expected, actual, tolerances);
        MetricColumns named = MetricColumns.of(query.names(), control.metric());
        Predicate<List<Integer>> usesNamed = chosen -> named.areAmong(chosen, matcher);
        Optional<List<Integer>> mapping = actual.cut() ? Optional.empty() : matcher.mapping(usesNamed);
        if (mapping.isEmpty()) {
            return new Mismatch(control, query, expected, actual, tolerances, named.first()).explain();
        }
        if (expected.isEmpty()) {
            return Result.of(Judgement.undecided(
                    NAME, "Neither the query nor the control found anything, which verifies nothing."));
        }
        return probe(expected, tolerances, chosen -> usesNamed.test(chosen) && matcher.agrees(chosen), mapping.get());
    }

    /** Where the order of the rows does not count, the run that sets ROUND aside can make the probes too. */
    private Rows unroundedRows(Expected expected) {
        String sql = SqlWriter.of(exact);
        if (sql.equals(SqlWriter.of(query))) {
            return rows;
        }
        return expected.ranks().isEmpty() ? runs(true).on(probes().size()) : run(sql);
    }

    private List<Overlay> probes() {
        if (probes == null) {
            probes = Probes.of(
                    control.controls().stream().map(ControlQuery::query).toList(), query, data);
        }
        return probes;
    }

    private ProbeRuns runs(boolean alsoOnAllRows) {
        if (runs == null) {
            List<Overlay> overlays = new ArrayList<>(probes());
            if (alsoOnAllRows) {
                overlays.add(Overlay.NONE);
            }
            runs = new ProbeRuns(exact, Overlay.NONE, overlays, this::run);
        }
        return runs;
    }

    private Result probe(
            Expected whole, List<Tolerance> tolerances, Predicate<List<Integer>> fitsTheData, List<Integer> first) {
        IntFunction<Expected> controlOn = control.exact(probes());
        List<RowMatcher> agreed = new ArrayList<>();
        List<Integer> mapping = first;
        boolean moved = false;
        for (int index = 0; index < probes().size(); index++) {
            int probe = index;
            Optional<Expected> expected = attempt(() -> controlOn.apply(probe));
            Optional<Rows> actual = expected.isEmpty()
                    ? Optional.empty()
                    : attempt(() -> runs(false).on(probe));
            if (expected.isEmpty()) {
                return passed(agreed.size(), "The probes could not all be made, so a match by luck is not ruled out.");
            }
            if (actual.isEmpty() || actual.get().cut()) {
                return Result.of(Judgement.undecided(
                        NAME, "The result equals the control's, but the query could not be run on a probe."));
            }
            RowMatcher matcher = new RowMatcher(expected.get().lenient(), actual.get(), tolerances);
            // Two columns may have been equal on the whole data, and the wrong one chosen.
            Optional<List<Integer>> fitting = matcher.agrees(mapping)
                    ? Optional.of(mapping)
                    : matcher.mapping(
                            fitsTheData.and(chosen -> agreed.stream().allMatch(earlier -> earlier.agrees(chosen))));
            if (fitting.isPresent()) {
                mapping = fitting.get();
                agreed.add(matcher);
                moved |= !expected.get().rows().values().equals(whole.rows().values());
            } else if (!isTied(probes().get(probe))) {
                return Result.of(Judgement.fail(new Fault(
                        FaultCode.RECONCILIATION_PROBE,
                        "The result equals the control's on all the data, but not on a subset of it, so it is right only by luck.",
                        "Compute the figure from the rows as it is defined, with no value or key written in.",
                        query.branches()
                                .get(0)
                                .output(mapping.get(mapping.size() - 1))
                                .span())));
            }
        }
        return passed(
                agreed.size(),
                moved
                        ? null
                        : probes().isEmpty()
                                ? "No probe could be made, so a match by luck is not ruled out."
                                : "No probe moved the control, so a match by luck is not ruled out.");
    }

    private static <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (FaultException e) {
            return Optional.empty();
        }
    }

    private boolean isTied(Overlay probe) {
        Warehouse warehouse = data.catalog().warehouse();
        Map<String, ?> bound = ControlQuery.parameters(control.binding().period());
        // A ranking lists its own ties, and a metric's figure has none, so there the query's are no excuse.
        return control.binding().ranking() == null
                && attempt(() -> LimitTies.existIn(control.controls().get(0).query(), probe, warehouse, bound)
                                || (control.metric() == null && LimitTies.existIn(query, probe, warehouse, Map.of())))
                        .orElse(false);
    }

    private static Result passed(int probes, @Nullable String caveat) {
        String message = "The whole result equals the control's"
                + (probes == 0 ? "." : ", also on " + probes + " subsets of the data.");
        return new Result(
                Judgement.pass(NAME, message), null, Stream.ofNullable(caveat).toList());
    }

    private Rows run(String sql) {
        return data.catalog().warehouse().run(sql, Map.of());
    }

    private List<Tolerance> tolerances(Expected expected) {
        return IntStream.range(0, expected.figures().size())
                .mapToObj(column -> expected.figures().get(column) || control.metric() == null
                        ? Tolerance.of(control, control.isBrokenDown() ? 0 : column)
                        : Tolerance.STRICT)
                .toList();
    }
}
