package dev.tieout.internal.gate;

import dev.tieout.Binding;
import dev.tieout.Check;
import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.check.reconcile.Reconciliation;
import dev.tieout.internal.control.Batch;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.control.ControlRun;
import dev.tieout.internal.control.MetricRun;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.warehouse.Engine;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the checks' outcomes into a label, with the assumptions and caveats that go with it. */
public final class VerdictWriter {
    private final Snapshot snapshot;
    private final Reading reading;
    private final @Nullable MetricRun control;
    private final @Nullable String sql;

    VerdictWriter(Snapshot snapshot, Reading reading, @Nullable MetricRun control, @Nullable String sql) {
        this.snapshot = snapshot;
        this.reading = reading;
        this.control = control;
        this.sql = sql;
    }

    static @Nullable MetricRun controlRun(Snapshot snapshot, Reading reading) {
        Binding binding = reading.binding();
        Control control = reading.control();
        if (binding == null || control == null || reading.label() != null) {
            return null;
        }
        return control.metric() == null
                ? new ControlRun(snapshot.adhoc(control.sql()), binding, snapshot.registry(), snapshot.data())
                : snapshot.run(snapshot.registry().metric(control.metric().name()), binding);
    }

    /** The control's own figures, with no other query. */
    public static Verdict ofControl(Snapshot snapshot, Reading reading) {
        MetricRun control = controlRun(snapshot, reading);
        VerdictWriter writer = new VerdictWriter(snapshot, reading, control, null);
        if (reading.label() != null) {
            return writer.unasked(reading.label(), reading.reason(), List.of());
        }
        if (control == null) {
            throw new BadInputException("No control fits this question. Name a metric, or add a model to propose SQL.");
        }
        Rows rows = Objects.requireNonNull(writer.controlRows());
        Optional<String> lack = control.whyNoFigure();
        if (lack.isPresent()) {
            return writer.unasked(Label.NOT_IN_DATA, lack.get(), List.of());
        }
        List<String> caveats = new ArrayList<>(rows.cut() ? List.of(cut(rows)) : List.of());
        Optional<String> fault = writer.controlFault();
        fault.ifPresent(caveats::add);
        return writer.passed(!rows.cut() && fault.isEmpty(), List.of(), rows, List.of(), caveats, writer.controlSpan());
    }

    List<Period> periods() {
        return PeriodOverlap.present(reading.versus(), reading.period());
    }

    Verdict unasked(Label label, String reason, List<Check> checks) {
        return verdict(label, checks, Rows.none(), null, null, reason);
    }

    Verdict stopped(List<Check> checks) {
        return verdict(Label.REJECTED, checks, Rows.none(), controlRows(), null, feedback(checks));
    }

    Verdict judged(List<Judgement> judgements, Rows rows, Reconciliation.Result reconciled) {
        List<Check> checks = judgements.stream().map(Judgement::check).toList();
        Period span = control != null
                ? controlSpan()
                : judgements.stream()
                        .flatMap(judgement -> Stream.ofNullable(judgement.dataSpan()))
                        .findFirst()
                        .orElse(null);
        if (checks.stream().anyMatch(Check::failed)) {
            return verdict(Label.REJECTED, checks, rows, controlRows(), reconciled.gap(), feedback(checks));
        }
        if (span != null && reading.period() != null && PeriodOverlap.isOutside(reading.period(), span)) {
            return unasked(Label.NOT_IN_DATA, Coverage.outside(reading.period(), span), checks);
        }
        boolean matches = control != null && reconciled.judgement().passed();
        List<String> caveats = new ArrayList<>(reconciled.caveats());
        checks.stream()
                .filter(check -> check.outcome() == Check.Outcome.UNDECIDED)
                .map(Check::message)
                .forEach(caveats::add);
        if (rows.cut()) {
            caveats.add(cut(rows));
        }
        if (control == null && rows.values().stream().flatMap(List::stream).allMatch(Objects::isNull)) {
            caveats.add("The query found nothing, which may also mean that a filter is wrong.");
        }
        List<String> assumptions = judgements.stream()
                .flatMap(judgement -> judgement.assumptions().stream())
                .distinct()
                .toList();
        // A failure that the control shares is left undecided, so with none there is nothing to look for.
        boolean inDoubt = checks.stream().anyMatch(check -> check.outcome() == Check.Outcome.UNDECIDED);
        Optional<String> fault = matches && inDoubt ? controlFault() : Optional.empty();
        fault.ifPresent(caveats::add);
        if (matches && isRoundedOff(rows)) {
            caveats.add("The query's own figures are rounded further than the control's, which are the ones to quote.");
        }
        return passed(matches && fault.isEmpty(), checks, rows, assumptions, caveats, span);
    }

    /** Signing takes {@code --force} where a control fails a check, so a signature says that it is meant. */
    private Optional<String> controlFault() {
        return Stream.ofNullable(control)
                .flatMap(run -> run.controls().stream())
                .flatMap(query -> fault(query).stream())
                .findFirst();
    }

    private Optional<String> fault(ControlQuery query) {
        Metric metric = query.metric();
        if (metric == null || query.control().state() != Control.State.UNSIGNED) {
            return Optional.empty();
        }
        Optional<Period> shared = Optional.ofNullable(reading.binding())
                .flatMap(binding -> Batch.sharedPeriod(query, binding, snapshot.data()));
        if (shared.isPresent() && failedCheck(query, metric, shared.get()).isEmpty()) {
            return Optional.empty();
        }
        return failedCheck(query, metric, reading.period())
                .map(check -> "The control of " + metric.name() + " fails " + check.code()
                        + ", so it cannot verify a figure. Mend it, or if it is meant, sign it with --force.");
    }

    private Optional<Check> failedCheck(ControlQuery query, Metric metric, @Nullable Period period) {
        return snapshot.failedCheck(metric, period, () -> {
            DataFacts data = new DataFacts(snapshot.catalog(), ControlQuery.parameters(period));
            return ControlFault.find(query.query(), metric, period, snapshot.registry(), data);
        });
    }

    /** Reconciliation sets a query's outer ROUND aside, so what the query shows may be far from the verified figure. */
    private boolean isRoundedOff(Rows rows) {
        Metric metric = Objects.requireNonNull(control).metric();
        if (metric == null
                || metric.tolerancePct() != null
                || !String.valueOf(sql).matches("(?is).*\\bround\\b.*")) {
            return false;
        }
        NavigableSet<BigDecimal> shown = numbers(rows.values().stream().flatMap(List::stream));
        return !shown.isEmpty()
                && numbers(Objects.requireNonNull(controlRows()).values().stream()
                                .limit(rows.values().size())
                                .map(row -> row.get(row.size() - 1)))
                        .stream()
                        .filter(figure -> figure.signum() != 0)
                        .anyMatch(figure -> shown.subSet(
                                        figure.subtract(slack(figure)), true, figure.add(slack(figure)), true)
                                .isEmpty());
    }

    /** Half a unit of the figure's last place, and at least half a cent. */
    private static BigDecimal slack(BigDecimal figure) {
        return BigDecimal.valueOf(
                5, Math.max(0, Math.min(2, figure.stripTrailingZeros().scale())) + 1);
    }

    private static NavigableSet<BigDecimal> numbers(Stream<@Nullable Object> cells) {
        return cells.filter(BigDecimal.class::isInstance)
                .map(BigDecimal.class::cast)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static String cut(Rows rows) {
        return "The result was cut after " + rows.values().size() + " rows.";
    }

    private Verdict passed(
            boolean matches,
            List<Check> checks,
            Rows rows,
            List<String> assumptions,
            List<String> caveats,
            @Nullable Period span) {
        Coverage coverage = Coverage.of(
                periods(),
                span,
                controlTimelines(),
                isPlan() ? CalendarRules.standard() : snapshot.registry().calendar());
        List<String> brokenTies = brokenTies();
        List<String> all = Stream.of(
                        reading.notes(),
                        brokenTies,
                        unconfirmed(),
                        caveats,
                        controlCaveats(),
                        coverage.caveats(),
                        engineCaveats())
                .flatMap(List::stream)
                .distinct()
                .toList();
        Label label = matches
                        && brokenTies.isEmpty()
                        && (control == null || control.doubts().isEmpty())
                ? Label.VERIFIED
                : Label.CHECKED;
        return new Verdict(
                label,
                sql,
                reading.binding(),
                currentControl(),
                reading.period(),
                checks,
                rows,
                controlRows(),
                null,
                "",
                assumptions,
                all,
                coverage.isProvisional(),
                Coverage.part(periods(), span));
    }

    private List<String> brokenTies() {
        Metric metric = control == null ? null : control.metric();
        return control == null || metric == null ? List.of() : new Ties(snapshot).doubts(metric, control.binding());
    }

    /** Whoever signs a drafted control answers the questions that were left open in it. */
    private List<String> unconfirmed() {
        return Stream.ofNullable(control == null ? null : control.metric())
                .flatMap(metric -> snapshot.registry().withInputs(metric).stream())
                .filter(metric ->
                        !metric.doubts().isEmpty() && snapshot.signature(metric).state() != Control.State.SIGNED)
                .flatMap(metric -> metric.doubts().stream())
                .map(doubt -> "Not yet confirmed: " + doubt)
                .toList();
    }

    /** A plan does not wait for the books to close. */
    private boolean isPlan() {
        Metric own = control == null ? null : control.metric();
        return own != null
                && snapshot.registry().metrics().stream()
                        .anyMatch(metric -> metric.plans().containsValue(own.name()));
    }

    private List<String> engineCaveats() {
        Engine engine = snapshot.catalog().warehouse().engine();
        return engine.holdsSnapshot()
                ? List.of()
                : List.of(engine.name()
                        + " cannot hold one snapshot, so the data may have changed between this verdict's queries.");
    }

    private List<String> controlCaveats() {
        Metric metric = control == null ? null : control.metric();
        if (control == null || metric == null) {
            return List.of();
        }
        List<String> caveats = new ArrayList<>(control.doubts());
        if (metric.tolerancePct() != null && metric.tolerancePct().signum() > 0 && sql != null) {
            caveats.add("The query may differ from the control by up to "
                    + metric.tolerancePct().toPlainString() + " percent.");
        }
        caveats.addAll(control.caveats());
        return caveats;
    }

    private @Nullable Period controlSpan() {
        return Coverage.span(controlTimelines(), periods()).orElse(null);
    }

    private List<Timeline> controlTimelines() {
        return control == null || periods().isEmpty()
                ? List.of()
                : control.controls().stream()
                        .flatMap(query -> query.timelines(snapshot.data()).stream())
                        .toList();
    }

    private @Nullable Rows controlRows() {
        return control == null ? null : snapshot.asControl(control.metric(), control::shown);
    }

    private @Nullable Control currentControl() {
        return control == null ? reading.control() : control.definition();
    }

    private String feedback(List<Check> checks) {
        return Feedback.of(checks, Objects.requireNonNull(sql), control == null ? null : control.metric(), periods());
    }

    private Verdict verdict(
            Label label,
            List<Check> checks,
            Rows rows,
            @Nullable Rows controlRows,
            Verdict.@Nullable Gap gap,
            String feedback) {
        return new Verdict(
                label,
                sql,
                reading.binding(),
                currentControl(),
                reading.period(),
                checks,
                rows,
                controlRows,
                gap,
                feedback,
                List.of(),
                List.of(),
                false,
                null);
    }

    /** The same verdict, showing other rows. */
    static Verdict withRows(Verdict verdict, Rows rows, @Nullable Rows controlRows, List<String> moreCaveats) {
        return new Verdict(
                verdict.label(),
                verdict.sql(),
                verdict.binding(),
                verdict.control(),
                verdict.period(),
                verdict.checks(),
                rows,
                controlRows,
                verdict.gap(),
                verdict.feedback(),
                verdict.assumptions(),
                Stream.concat(verdict.caveats().stream(), moreCaveats.stream()).toList(),
                verdict.provisional(),
                verdict.covered());
    }

    /** A verdict on no query, and so with no rows. */
    public static Verdict withoutQuery(
            Label label,
            @Nullable Binding binding,
            @Nullable Control control,
            @Nullable Period period,
            List<Check> checks,
            String feedback,
            List<String> caveats) {
        return new Verdict(
                label,
                null,
                binding,
                control,
                period,
                checks,
                Rows.none(),
                null,
                null,
                feedback,
                List.of(),
                caveats,
                false,
                null);
    }
}
