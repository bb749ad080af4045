package dev.tieout.internal.gate;

import dev.tieout.Check;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.Span;
import dev.tieout.UnreachableException;
import dev.tieout.Verdict;
import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.check.reconcile.MeasureCheck;
import dev.tieout.internal.check.reconcile.Reconciliation;
import dev.tieout.internal.check.reconcile.Relabelled;
import dev.tieout.internal.check.reconcile.UncoveredColumns;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.control.MetricRun;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.question.cues.AskedMetric;
import dev.tieout.internal.question.cues.ColumnWords;
import dev.tieout.internal.question.cues.Cues;
import dev.tieout.internal.question.cues.MetricMention;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Sensitivity;
import dev.tieout.internal.sql.facts.ValueTest;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.resolve.Resolver;
import dev.tieout.internal.sql.resolve.SubtotalUnion;
import dev.tieout.internal.sql.syntax.Syntax;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts one query through the six checks, on one snapshot. */
public final class CheckPipeline {
    private static final String READ_ONLY = "read_only";
    private static final String RECONCILIATION = "reconciliation";
    private static final List<String> CHECKS =
            List.of(READ_ONLY, "schema", "grain", "status", "period", RECONCILIATION);
    private static final Judgement IS_ONE_QUERY = Judgement.pass(READ_ONLY, "It is one statement, and it only reads.");

    private static final Pattern LAST_WORD = Pattern.compile(": ([\\w.]+)(?:\\(\\))?\\.$");

    private final Snapshot snapshot;
    private final Reading reading;
    private final String sql;
    private final @Nullable MetricRun control;
    private final VerdictWriter verdicts;

    public CheckPipeline(Snapshot snapshot, Reading reading, String sql) {
        this.snapshot = snapshot;
        this.reading = Calculations.forQuery(reading);
        this.sql = sql;
        this.control = VerdictWriter.controlRun(snapshot, this.reading);
        this.verdicts = new VerdictWriter(snapshot, this.reading, control, sql);
    }

    public Verdict judge() {
        try {
            return attempt();
        } catch (StackOverflowError e) {
            return stopped(new Fault(
                    FaultCode.READ_ONLY_TOO_DEEP,
                    "The query is nested too deep to read.",
                    "Write it with less nesting.",
                    null));
        }
    }

    private Verdict attempt() {
        Query query = null;
        Rows rows;
        try {
            Resolver.Resolved resolved = Resolver.resolve(
                    sql, snapshot.catalog(), snapshot.registry().functions(), Set.of());
            query = resolved.query();
            if (reading.label() != null) {
                return verdicts.unasked(
                        reading.label(),
                        reading.reason(),
                        skipped(List.of(IS_ONE_QUERY.check()), "The question needs no query."));
            }
            rows = snapshot.catalog().warehouse().run(resolved.runnableSql(), Map.of());
        } catch (FaultException e) {
            return stopped(query != null && Sensitivity.isTouchedBy(query) ? withoutValues(e.fault()) : e.fault());
        }
        return rows.columns().size() == query.names().size()
                ? ran(query, rows)
                : stopped(Syntax.unsupported(null).fault());
    }

    private static Fault withoutValues(Fault fault) {
        return fault.code() == FaultCode.SCHEMA_ENGINE_ERROR
                ? new Fault(
                        fault.code(),
                        "The engine refused the query. Its words are left out, since they may quote a sensitive value.",
                        fault.hint(),
                        null)
                : fault;
    }

    private Verdict stopped(Fault fault) {
        Check failure = placed(fault).toCheck();
        List<Check> done = failure.name().equals(READ_ONLY) || fault.code() == FaultCode.SCHEMA_NO_SQL
                ? List.of(failure)
                : List.of(IS_ONE_QUERY.check(), failure);
        return verdicts.stopped(skipped(done, "An earlier check failed."));
    }

    /** An engine gives no position, but its message often ends with the word at fault. */
    private Fault placed(Fault fault) {
        if (fault.span() != null || fault.code() == FaultCode.SCHEMA_NO_SQL) {
            return fault;
        }
        Matcher word = LAST_WORD.matcher(fault.message());
        Matcher place = Pattern.compile(word.find() ? "\\b" + Pattern.quote(word.group(1)) + "\\b" : "(?!)")
                .matcher(sql);
        return new Fault(
                fault.code(),
                fault.message(),
                fault.hint(),
                place.find() ? new Span(place.start(), place.end()) : new Span(0, sql.length()));
    }

    private static List<Check> skipped(List<Check> done, String why) {
        return CHECKS.stream()
                .map(name -> done.stream()
                        .filter(check -> check.name().equals(name))
                        .findFirst()
                        .orElse(Judgement.of(name, Check.Outcome.SKIPPED, why).check()))
                .toList();
    }

    private Verdict ran(Query query, Rows rows) {
        Cues cues = Cues.of(reading.question().text(), ValueTest.namesIn(query));
        Metric metric = control != null ? control.metric() : askedMetric(cues);
        CheckInput input = new CheckInput(
                        query,
                        snapshot.registry(),
                        snapshot.data(),
                        cues,
                        metric,
                        control == null ? null : control.controls().get(0).query(),
                        periods(cues))
                .withResult(rows);
        Reconciled result = reconcileInAnyForm(input, rows);
        Reconciliation.Result reconciled = result.result();
        List<Judgement> judgements = new ArrayList<>(List.of(IS_ONE_QUERY));
        for (StaticCheck check : StaticCheck.values()) {
            Judgement judgement = check.judge(input);
            boolean matches = control != null && reconciled.judgement().passed();
            judgements.add(matches && judgement.failed() ? excused(check, judgement, input) : judgement);
        }
        judgements.add(reconciled.judgement());
        Verdict verdict = verdicts.judged(judgements, result.rows(), reconciled);
        return verdict.label() == Label.VERIFIED
                ? covered(verdict, UncoveredColumns.of(result.query(), verdict.rows(), reconciled.columns()))
                : verdict;
    }

    /** A reader could not tell a further figure from the one that was verified. */
    private static Verdict covered(Verdict verdict, UncoveredColumns uncovered) {
        return VerdictWriter.withRows(
                verdict,
                uncovered.rest(),
                verdict.controlRows(),
                uncovered.caveat().stream().toList());
    }

    /** With no control, the router may leave periods unread that the question plainly lists: "in May 2026, and in May 2025". */
    private List<Period> periods(Cues cues) {
        List<String> listed = control == null ? cues.listedPeriods() : List.of();
        if (listed.size() <= verdicts.periods().size()) {
            return verdicts.periods();
        }
        List<Period> periods = listed.stream()
                .flatMap(words -> Stream.ofNullable(snapshot.reader()
                        .one(Question.of("How many were there in " + words + "?"))
                        .period()))
                .sorted(Comparator.comparing(Period::start))
                .toList();
        return periods.size() == listed.size() ? periods : verdicts.periods();
    }

    private @Nullable Metric askedMetric(Cues cues) {
        if (MetricMention.in(cues.words(), snapshot.registry().metrics()).isEmpty()) {
            return null;
        }
        return AskedMetric.in(
                        cues,
                        snapshot.registry().metrics(),
                        metric -> metric.formula() == null
                                && snapshot.control(metric).isCount(),
                        ColumnWords.of(snapshot.catalog()))
                .orElse(null);
    }

    /** A reconciliation, with the query that it is of and the rows that the verdict shows. */
    private record Reconciled(Reconciliation.Result result, Query query, Rows rows) {}

    /** A result that fails as it stands may still be the control's, with its blanks named or its periods side by side. */
    private Reconciled reconcileInAnyForm(CheckInput input, Rows rows) {
        Reconciled plain = new Reconciled(
                reconcile(input, input.query(), rows), input.query(), Sensitivity.mask(rows, input.query()));
        if (control == null || !plain.result().judgement().failed() || rows.cut()) {
            return plain;
        }
        try {
            Optional<Reconciled> details =
                    SubtotalUnion.leftOutOf(input.query()).flatMap(other -> withoutSubtotals(input, other, rows));
            if (details.isPresent()) {
                return details.get();
            }
            Optional<Query> blanks = Relabelled.withBlankLabels(input.query(), control, input.data());
            Optional<Query> periods = Relabelled.withRowPerPeriod(blanks.orElse(input.query()), rows, control);
            return Stream.of(blanks, periods)
                    .flatMap(Optional::stream)
                    .map(other -> {
                        Rows others = snapshot.catalog().warehouse().run(SqlWriter.of(other), Map.of());
                        return new Reconciled(
                                reconcile(input, other, others),
                                other,
                                other instanceof Block
                                        ? plain.rows()
                                        : Sensitivity.mask(
                                                new Rows(other.names(), others.values(), others.cut()), other));
                    })
                    .filter(other -> other.result().judgement().passed())
                    .findFirst()
                    .orElse(plain);
        } catch (FaultException cannotRun) {
            return plain;
        }
    }

    /** The control has no subtotals, so a result that is verified has none either. */
    private Optional<Reconciled> withoutSubtotals(CheckInput input, Query details, Rows all) {
        Rows found = snapshot.catalog().warehouse().run(SqlWriter.of(details), Map.of());
        Rows rows = new Rows(all.columns(), found.values(), found.cut());
        Reconciliation.Result result = reconcile(input, details, rows);
        return !result.judgement().passed()
                ? Optional.empty()
                : Optional.of(new Reconciled(
                        result.withCaveat(
                                "The query's subtotals are left out, since the control has none to hold them to."),
                        details,
                        Sensitivity.mask(rows, input.query())));
    }

    private Reconciliation.Result reconcile(CheckInput input, Query query, Rows rows) {
        try {
            if (control != null) {
                Reconciliation reconciliation = new Reconciliation(
                        control,
                        query,
                        rows,
                        input,
                        snapshot.reader().today(reading).day());
                snapshot.asControl(control.metric(), reconciliation::expected);
                return reconciliation.judge();
            }
            Metric metric = input.metric();
            return Reconciliation.Result.of(
                    metric == null || metric.formula() != null
                            ? Judgement.notApplicable(
                                    RECONCILIATION, "No control fits the question, so the figures were not reconciled.")
                            : MeasureCheck.judge(
                                    input, metric, snapshot.control(metric).query()));
        } catch (FaultException e) {
            return Reconciliation.Result.of(Judgement.undecided(
                    RECONCILIATION,
                    "The reconciliation could not be finished (" + e.fault().code() + ")."));
        } catch (BadInputException | UnreachableException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            return Reconciliation.Result.of(StaticCheck.crashed(RECONCILIATION, e));
        }
    }

    /** The control defines the figure, so a query that equals it is not refused for what the control does too. */
    private Judgement excused(StaticCheck check, Judgement failure, CheckInput input) {
        String code = String.valueOf(failure.check().code());
        if (FaultCode.SCHEMA_UNKNOWN_VALUE.is(code)) {
            return Judgement.pass(check.checkName(), failure.check().message() + " That does not change the result.");
        }
        Query own = Objects.requireNonNull(input.control());
        DataFacts data = new DataFacts(snapshot.catalog(), ControlQuery.parameters(reading.period()));
        CheckInput itself = new CheckInput(
                own,
                snapshot.registry(),
                data,
                input.cues(),
                input.metric(),
                own,
                Stream.ofNullable(reading.period()).toList());
        return !FaultCode.crashOf(check.checkName()).is(code)
                        && !FaultCode.SCHEMA_NO_TABLE.is(code)
                        && check.judge(itself).failed()
                ? Judgement.undecided(
                        check.checkName(),
                        "The control does not pass the " + check.checkName() + " check either. "
                                + failure.check().message())
                : failure;
    }
}
