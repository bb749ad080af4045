package dev.tieout.internal.check.reconcile;

import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.control.Expected;
import dev.tieout.internal.control.MetricRun;
import dev.tieout.internal.sql.model.Query;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The query's whole result equals the control's, on the data and on probes of it. */
public final class Reconciliation {
    static final String NAME = "reconciliation";

    /**
     * How it ended.
     *
     * @param gap for reviewers only
     * @param columns of a result that passed, those that were held to the control's
     */
    public record Result(Judgement judgement, Verdict.@Nullable Gap gap, List<String> caveats, List<Integer> columns) {
        public Result(Judgement judgement, Verdict.@Nullable Gap gap, List<String> caveats) {
            this(judgement, gap, caveats, List.of());
        }

        public Result withCaveat(String caveat) {
            return new Result(
                    judgement,
                    gap,
                    Stream.concat(caveats.stream(), Stream.of(caveat)).toList(),
                    columns);
        }

        public static Result of(Judgement judgement) {
            return new Result(judgement, null, List.of());
        }
    }

    private final MetricRun control;
    private final Query query;
    private final Rows rows;
    private final Probing probing;

    /**
     * Prepares the comparison.
     *
     * @param rows what the query returned as it was written
     * @param today which tells the probes whether the period has ended
     */
    public Reconciliation(MetricRun control, Query query, Rows rows, CheckInput input, LocalDate today) {
        this.control = control;
        this.query = query;
        this.rows = rows;
        this.probing = new Probing(control, query, input, today);
    }

    /** The control's result, fetched so that the probes need the fewest further reads. */
    public Expected expected() {
        probing.prepare();
        return control.exact();
    }

    public Result judge() {
        Expected expected = control.exact();
        if (expected.rows().cut()) {
            return Result.of(Judgement.undecided(
                    NAME, "The control's result was cut by the row limit, so nothing was reconciled."));
        }
        if (control.lacksFigure()) {
            return Result.of(Judgement.undecided(NAME, "The control gives no figure here, so nothing was reconciled."));
        }
        Rows actual = probing.unrounded(rows, expected.ranks().isEmpty());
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
        return probing.judge(
                expected, tolerances, chosen -> usesNamed.test(chosen) && matcher.agrees(chosen), mapping.get());
    }

    private List<Tolerance> tolerances(Expected expected) {
        return IntStream.range(0, expected.figures().size())
                .mapToObj(column -> expected.figures().get(column) || control.metric() == null
                        ? Tolerance.of(control, control.isBrokenDown() ? 0 : column)
                        : Tolerance.STRICT)
                .toList();
    }
}
