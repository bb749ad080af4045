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
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.TableRules;
import dev.tieout.registry.Tie;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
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
        List<Gate.LintFinding> unfit = RegistryFit.of(snapshot.registry(), snapshot.catalog(), name -> false);
        if (!unfit.isEmpty()) {
            return unfit;
        }
        Lint lint = new Lint(snapshot);
        snapshot.catalog().described().forEach(lint::table);
        for (Metric metric : snapshot.registry().metrics()) {
            lint.signature(metric);
            lint.metric(metric);
        }
        snapshot.registry().ties().forEach(lint::tie);
        return List.copyOf(lint.findings);
    }

    public static List<Gate.LintFinding> of(Snapshot snapshot, Metric metric) {
        Lint lint = new Lint(snapshot);
        lint.metric(metric);
        return List.copyOf(lint.findings);
    }

    public static List<Gate.LintFinding> notes(Registry registry) {
        List<Gate.LintFinding> notes = new ArrayList<>();
        for (Metric metric : registry.metrics()) {
            Metric.Signature signed = metric.signed();
            if (signed != null && signed.definitions() == null) {
                notes.add(finding(
                        metric,
                        FaultCode.REGISTRY_OLD_SIGNATURE,
                        "Signing it again covers more: the views, generated columns, macros and functions behind it."));
            }
            if (signed != null
                    && registry.allowedSigners().isPresent()
                    && registry.provedSigner(metric).isEmpty()) {
                notes.add(finding(
                        metric,
                        FaultCode.REGISTRY_UNPROVED_SIGNER,
                        signed.ssh() == null
                                ? "Its signer's name was only typed. Sign it again with --key."
                                : "Its SSH signature was made with a key that is not listed, or it was edited since."));
            }
        }
        return notes;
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
        if (rules.valid() != null && hasOverlappingVersions(table, rules.valid())) {
            report.accept(
                    FaultCode.REGISTRY_OVERLAPPING_VERSIONS,
                    "Two versions of one " + String.join(", ", rules.valid().of()) + " are in force on the same day."
                            + " Mend the rows, or check that 'before' or 'through' is the one that is meant.");
        }
        if (rules.status() != null) {
            StatusCheck.absent(table, data)
                    .forEach(status -> report.accept(
                            FaultCode.REGISTRY_UNKNOWN_STATUS,
                            "No row of " + table.name() + " has the counted status " + status + "."));
        }
    }

    private boolean hasOverlappingVersions(Table table, TableRules.Valid valid) {
        String from = table.sql(table.indexOf(valid.from()));
        String until = table.sql(table.indexOf(valid.until()));
        String of = valid.of().stream().map(table::indexOf).map(table::sql).collect(Collectors.joining(", "));
        String sql = "SELECT 1 FROM (SELECT " + until + " AS ends, LEAD(" + from + ") OVER (PARTITION BY " + of
                + " ORDER BY " + from + " NULLS FIRST, " + until + " NULLS LAST) AS next_starts FROM " + table.sqlName()
                + ") versions WHERE next_starts IS NOT NULL AND (ends IS NULL OR ends "
                + (valid.inclusive() ? ">=" : ">") + " next_starts)";
        return snapshot.catalog().warehouse().exists(sql, Map.of());
    }

    /** Empty for a control that cannot be read, which is a finding of its own. */
    private Optional<ControlQuery> readable(Metric metric) {
        try {
            return Optional.of(snapshot.control(metric));
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }

    private boolean isReadable(Metric metric) {
        return snapshot.registry().withInputs(metric).stream()
                .allMatch(input -> input.formula() != null || readable(input).isPresent());
    }

    private void signature(Metric metric) {
        if (metric.signed() != null
                && isReadable(metric)
                && snapshot.signature(metric).state() == Control.State.STALE) {
            report(
                    metric,
                    FaultCode.REGISTRY_STALE,
                    (metric.formula() == null ? "Its definition, or SQL stored behind it," : "It, or an input of it,")
                            + " has changed since it was signed. Review it and sign it again.");
        }
    }

    private void metric(Metric metric) {
        Formula formula = metric.formula();
        try {
            if (formula == null) {
                ControlQuery control = ControlQuery.of(metric, snapshot.registry(), snapshot.catalog());
                dimensions(metric, List.of(control));
                judge(control, metric, control.takesPeriod() ? trialPeriod(control) : metric.window());
            } else if (isReadable(metric)) {
                dimensions(metric, snapshot.controls(metric));
                requireOneFigure(metric.line(), metric.name(), formula.inputs());
            }
            requireOneFigure(metric.line(), metric.name(), metric.plans().values());
        } catch (FaultException e) {
            report(metric, e.fault().code(), e.forOwner());
        }
    }

    private void dimensions(Metric metric, List<ControlQuery> controls) {
        for (Dimension dimension : snapshot.registry().dimensions()) {
            if (metric.dimensions() == null || !metric.dimensions().contains(dimension.name())) {
                continue;
            }
            for (ControlQuery control : controls) {
                if (Slicer.of(control, dimension, data).isEmpty()) {
                    String whose = metric.formula() == null
                            ? "Its control"
                            : "Its input "
                                    + Objects.requireNonNull(control.metric()).name();
                    report(
                            metric,
                            FaultCode.REGISTRY_UNREACHABLE_DIMENSION,
                            whose + " does not reach the dimension " + dimension.name() + ".");
                }
            }
        }
    }

    private void requireOneFigure(int line, String subject, Collection<String> metrics) {
        metrics.stream()
                .map(snapshot.registry()::metric)
                .filter(input -> input.formula() == null
                        && readable(input)
                                .filter(control -> control.query().names().size() > 1)
                                .isPresent())
                .forEach(input -> findings.add(new Gate.LintFinding(
                        line,
                        subject,
                        FaultCode.REGISTRY_BAD_INPUT.toString(),
                        "The control of " + input.name() + " gives several columns, where one figure is needed.")));
    }

    private void tie(Tie tie) {
        requireOneFigure(tie.line(), tie.name(), tie.equal());
        try {
            if (tie.noRows() != null) {
                ControlQuery.adhoc(tie.noRows(), snapshot.registry(), snapshot.catalog());
            }
        } catch (FaultException e) {
            findings.add(new Gate.LintFinding(
                    tie.line(), tie.name(), e.fault().code().toString(), e.forOwner()));
        }
    }

    /** A month in the middle of the data has rows on both sides, which shows a bound that is missing or off by a day. */
    private Period trialPeriod(ControlQuery control) {
        LocalDate middle = control.timelines(data).stream()
                .findFirst()
                .flatMap(timeline -> timeline.span()
                        .map(span -> timeline.daysIn(List.of(span)).middle()))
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
        findings.add(finding(metric, code, message));
    }

    private static Gate.LintFinding finding(Metric metric, FaultCode code, String message) {
        return new Gate.LintFinding(metric.line(), metric.name(), code.toString(), message);
    }
}
