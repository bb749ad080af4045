package dev.tieout.internal.gate;

import dev.tieout.Check;
import dev.tieout.Control;
import dev.tieout.Gate;
import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.status.StatusCheck;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.control.Slicer;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.question.cues.Cues;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.TableRules;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a registry against the warehouse: its names, its claims about the data, and each control through the gate. */
public final class Lint {
    private final Snapshot snapshot;
    private final DataFacts data;
    private final List<Gate.LintFinding> findings = new ArrayList<>();

    private Lint(Snapshot snapshot) {
        this.snapshot = snapshot;
        this.data = snapshot.data();
    }

    public static List<Gate.LintFinding> of(Snapshot snapshot) {
        List<Gate.LintFinding> unfit = RegistryFit.of(snapshot.registry(), snapshot.catalog());
        if (!unfit.isEmpty()) {
            return unfit;
        }
        Lint lint = new Lint(snapshot);
        snapshot.catalog().described().forEach(lint::table);
        snapshot.registry().metrics().stream()
                .filter(metric -> metric.formula() == null)
                .forEach(lint::metric);
        return List.copyOf(lint.findings);
    }

    private void table(Table table) {
        TableRules rules = table.rules();
        Source scan = DataFacts.scan(table);
        BiConsumer<FaultCode, String> report = (code, message) ->
                findings.add(new Gate.LintFinding(rules.line(), rules.name(), code.toString(), message));
        List<Expr> key = rules.key().stream()
                .<Expr>map(column -> scan.column(table.indexOf(column)))
                .toList();
        if (!key.isEmpty() && !data.isUnique(scan, key, List.of())) {
            report.accept(
                    FaultCode.REGISTRY_KEY_NOT_UNIQUE,
                    "Some rows of " + table.name() + " share their " + String.join(", ", rules.key()) + ".");
        }
        rules.repeated().forEach((column, entity) -> {
            if (!data.determines(table, List.of(table.indexOf(rules.entities().get(entity))), table.indexOf(column))) {
                report.accept(
                        FaultCode.REGISTRY_NOT_REPEATED, column + " differs between the rows of one " + entity + ".");
            }
        });
        if (table.timeColumn() >= 0
                && data.sample(table, table.timeColumn()).isPresent()
                && Timeline.of(table, data).flatMap(Timeline::span).isEmpty()) {
            report.accept(
                    FaultCode.REGISTRY_UNREADABLE_TIME,
                    rules.time() + " does not hold ISO dates, so periods cannot be checked on it.");
        }
        if (rules.status() != null) {
            StatusCheck.absent(table, data)
                    .forEach(status -> report.accept(
                            FaultCode.REGISTRY_UNKNOWN_STATUS,
                            "No row of " + table.name() + " has the counted status " + status + "."));
        }
    }

    private void metric(Metric metric) {
        try {
            ControlQuery control = ControlQuery.of(metric, snapshot.registry(), snapshot.catalog());
            if (control.control().state() == Control.State.STALE) {
                report(
                        metric,
                        FaultCode.REGISTRY_STALE,
                        "Its definition has changed since it was signed. Review it and sign it again.");
            }
            for (Dimension dimension : snapshot.registry().dimensions()) {
                if (metric.dimensions() != null
                        && metric.dimensions().contains(dimension.name())
                        && Slicer.of(control, dimension, data).isEmpty()) {
                    report(
                            metric,
                            FaultCode.REGISTRY_UNREACHABLE_DIMENSION,
                            "Its control does not reach the dimension " + dimension.name() + ".");
                }
            }
            judge(control, metric, control.takesPeriod() ? trialPeriod(control) : metric.window());
        } catch (FaultException e) {
            report(metric, e.fault().code(), e.forOwner());
        }
    }

    /** A month in the middle of the data has rows on both sides, which shows a bound that is missing or off by a day. */
    private Period trialPeriod(ControlQuery control) {
        LocalDate middle = control.timelines(data).stream()
                .findFirst()
                .map(timeline -> timeline.days().middle())
                .orElse(LocalDate.EPOCH);
        return TimeBucket.MONTH.around(middle, snapshot.registry().calendar());
    }

    private void judge(ControlQuery control, Metric metric, @Nullable Period period) {
        Map<String, LocalDate> parameters = control.takesPeriod() ? ControlQuery.parameters(period) : Map.of();
        snapshot.catalog().warehouse().recall(control.runnableSql(), parameters);
        CheckInput input = new CheckInput(
                control.query(),
                snapshot.registry(),
                new DataFacts(snapshot.catalog(), parameters),
                Cues.NONE,
                metric,
                control.query(),
                Stream.ofNullable(period).toList());
        for (StaticCheck check : StaticCheck.values()) {
            Check result = check.judge(input).check();
            boolean balanceAtItsEnd = check == StaticCheck.PERIOD && metric.kind() == Metric.Kind.BALANCE;
            if (result.failed() && !balanceAtItsEnd) {
                findings.add(new Gate.LintFinding(
                        metric.line(),
                        metric.name(),
                        Objects.requireNonNull(result.code()),
                        result.message() + " " + result.hint()));
            }
        }
    }

    private void report(Metric metric, FaultCode code, String message) {
        findings.add(new Gate.LintFinding(metric.line(), metric.name(), code.toString(), message));
    }
}
