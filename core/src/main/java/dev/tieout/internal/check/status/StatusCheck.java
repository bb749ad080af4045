package dev.tieout.internal.check.status;

import dev.tieout.Check;
import dev.tieout.internal.Lists;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.check.Subject;
import dev.tieout.internal.check.status.StatusRule.Admitted;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.question.cues.StatusWords;
import dev.tieout.internal.sql.facts.Axis;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Reach;
import dev.tieout.internal.sql.facts.Reaches;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Metric;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The rows that affect the result are exactly those with a counted status, or with the one that is asked for. */
public final class StatusCheck {
    private static final String NAME = "status";

    private final Subject subject;
    private final StatusRule rule;
    private final List<Admitted> reaches;

    private StatusCheck(Subject subject, StatusRule rule, List<Admitted> reaches) {
        this.subject = subject;
        this.rule = rule;
        this.reaches = reaches;
    }

    public static Judgement judge(Subject subject) {
        Metric metric = subject.metric();
        if (metric != null && Boolean.FALSE.equals(metric.requiresStatusFilter())) {
            return Judgement.notApplicable(NAME, "The metric " + metric.name() + " needs no status filter.");
        }
        Map<Table, StatusRule> rules = new LinkedHashMap<>(rulesOfControl(subject));
        Function<Table, Integer> columnOf =
                table -> rules.containsKey(table) ? rules.get(table).axis().column() : table.statusColumn();
        Map<Table, List<Admitted>> byTable = new LinkedHashMap<>();
        List<Judgement> judgements = new ArrayList<>();
        for (Reach reach : subject.reaches(Axis.ownedByView(columnOf)).all()) {
            Table table = reach.source().requireTable();
            Optional<Axis> found = Axis.of(table, subject.catalog(), columnOf);
            if (found.isEmpty() || onlyFindsADate(reach)) {
                continue;
            }
            Axis axis = found.get();
            StatusRule rule = rules.computeIfAbsent(axis.table(), holder -> StatusRule.of(axis, subject.data()));
            Admitted admitted = rule.admitted(reach, axis);
            if (admitted.admission().isJoined() || rule.hasUncountedRows(axis)) {
                byTable.computeIfAbsent(axis.table(), holder -> new ArrayList<>())
                        .add(admitted);
            }
        }
        byTable.forEach((table, reaches) ->
                judgements.add(new StatusCheck(subject, Objects.requireNonNull(rules.get(table)), reaches).judge()));
        return Judgement.worst(judgements)
                .orElse(Judgement.notApplicable(
                        NAME, "The registry gives no status for the rows that the query reads."));
    }

    /** The counted statuses that no row of a table has. */
    public static List<String> absent(Table table, DataFacts data) {
        StatusRule rule = StatusRule.of(new Axis(List.of(), table, table.statusColumn()), data);
        return rule.counted().stream()
                .filter(status -> !rule.present().isEmpty() && !rule.present().contains(status))
                .toList();
    }

    /** With no table rules, the statuses that count are those that the control lets in. */
    private static Map<Table, StatusRule> rulesOfControl(Subject subject) {
        Map<Table, StatusRule> rules = new LinkedHashMap<>();
        if (subject.control() != null
                && subject.metric() != null
                && Boolean.TRUE.equals(subject.metric().requiresStatusFilter())
                && Walk.tables(subject.control()).stream().anyMatch(StatusCheck::hasUndeclaredStatus)) {
            for (Reach reach : new Reaches(subject.control(), source -> false).all()) {
                Table table = reach.source().requireTable();
                if (hasUndeclaredStatus(table)) {
                    Axis axis = new Axis(List.of(), table, table.indexOf("status"));
                    Admitted admitted =
                            StatusRule.of(axis, List.of(), subject.data()).admitted(reach, axis);
                    rules.putIfAbsent(table, StatusRule.of(axis, admitted.statuses(), subject.data()));
                }
            }
        }
        return rules;
    }

    private static boolean hasUndeclaredStatus(Table table) {
        return table.statusColumn() < 0 && table.indexOf("status") >= 0;
    }

    /** Such as a subquery for the latest day in the data. */
    private static boolean onlyFindsADate(Reach reach) {
        Expr.Aggregate aggregate = reach.aggregate();
        return reach.role() != Reach.Role.MEASURED
                && aggregate != null
                && aggregate.is("min", "max")
                && reach.conditions().stream()
                        .noneMatch(condition -> Walk.columns(condition).stream()
                                .anyMatch(column -> column.source().equals(reach.source())))
                && Walk.columns(aggregate).stream()
                        .allMatch(column ->
                                column.index() == reach.source().requireTable().timeColumn());
    }

    private Judgement judge() {
        Set<String> counted = new TreeSet<>(rule.counted());
        counted.retainAll(rule.present());
        Set<String> known = new TreeSet<>(rule.present());
        known.addAll(rule.counted());
        Words question = subject.control() == null ? subject.wording().words() : Words.of("");
        StatusWords words = StatusWords.in(question, known, rule.counted(), rule.column());
        if (!rule.counted().containsAll(words.named())) {
            return asked(words.named());
        }
        if (words.across() || asksForTheColumn(question)) {
            return Judgement.pass(NAME, "The question asks across statuses.")
                    .assuming(List.of(rule.describe(union(reaches))));
        }
        Set<String> wanted = new TreeSet<>(counted);
        wanted.addAll(words.included());
        wanted.removeAll(words.excluded());
        Judgement judgement = exactly(wanted);
        if (judgement.check().failed()
                && !words.named().isEmpty()
                && !exactly(words.named()).check().failed()) {
            return exactly(words.named());
        }
        if (judgement.check().failed()
                && !words.named().isEmpty()
                && subject.wording().derivesAFigure()
                && singlesOut(words.named())) {
            return Judgement.pass(NAME, "The query sets the status that the question names against the rest.");
        }
        if (judgement.check().failed()
                && words.unmatched()
                && reaches.stream().anyMatch(reach -> Collections.disjoint(reach.statuses(), counted))) {
            return Judgement.undecided(
                    NAME,
                    "The question names a status in other words than "
                            + rule.axis().name() + " does, so the choice of statuses was not checked.");
        }
        if (judgement.check().outcome() == Check.Outcome.PASS
                && !words.named().isEmpty()
                && !words.named().containsAll(wanted)
                && !singlesOut(words.named())) {
            // "Paid" may be only a verb, so this is no failure.
            return Judgement.undecided(
                            NAME,
                            "The question says " + rule.list(words.named()) + ", and the query takes "
                                    + rule.describe(wanted) + ".")
                    .assuming(judgement.assumptions());
        }
        return judgement;
    }

    /** Such as "in each state", where that is the status column's name and the result shows it. */
    private boolean asksForTheColumn(Words question) {
        List<String> name = Words.ofName(rule.column()).stems();
        return !name.isEmpty()
                && question.stems().contains(name.get(name.size() - 1))
                && reaches.stream().allMatch(reach -> reach.admission().tests().isEmpty())
                && subject.query().branches().stream()
                        .flatMap(branch -> branch.outputs().stream())
                        .anyMatch(output -> showsStatus(Rewrite.expand(output)));
    }

    private Judgement exactly(Set<String> wanted) {
        List<Judgement> judgements = new ArrayList<>();
        for (Admitted reach : reaches) {
            Set<String> extra = new TreeSet<>(reach.statuses());
            extra.removeAll(wanted);
            boolean rulesOutOthers =
                    reach.reach().role() == Reach.Role.EXCLUSION && Collections.disjoint(reach.statuses(), wanted);
            if (!extra.isEmpty() && !rulesOutOthers) {
                judgements.add(letsIn(reach, extra, wanted));
            }
        }
        Set<String> missing = new TreeSet<>(wanted);
        missing.retainAll(rule.present());
        missing.removeAll(union(reaches));
        if (!missing.isEmpty()) {
            judgements.add(Judgement.fail(new Fault(
                    "status/too-narrow",
                    "The query leaves out " + rule.describe(missing) + ", which count.",
                    "Filter on " + rule.filter(wanted) + ".",
                    reaches.get(0).span())));
        }
        return Judgement.worst(judgements)
                .orElseGet(() -> Judgement.pass(NAME, "Only " + rule.describe(wanted) + " reach the result.")
                        .assuming(List.of(rule.describe(wanted) + " only")));
    }

    private Judgement letsIn(Admitted reach, Set<String> extra, Set<String> wanted) {
        if (!reach.admission().isExact()) {
            return Judgement.undecided(
                    NAME,
                    "The filter on " + rule.axis().name() + " could not be followed, so " + rule.describe(extra)
                            + " may be included.");
        }
        Optional<Table> ownDated = ownDated(reach);
        if (ownDated.isPresent()) {
            return Judgement.undecided(
                    NAME,
                    ownDated.get().name() + " has dates of its own, and its rows are taken whatever "
                            + rule.axis().name() + " says.");
        }
        boolean unfiltered = reach.admission().tests().isEmpty();
        String hint = reach.admission().isJoined()
                ? "Put " + rule.filter(wanted)
                        + " in the WHERE of each SELECT that reads it, outside any OR or outer join's ON."
                : "Join " + rule.axis().table().name() + ", and put " + rule.filter(wanted) + " in the WHERE.";
        return Judgement.fail(new Fault(
                unfiltered ? "status/missing" : "status/too-wide",
                (unfiltered ? "No filter holds back " : "The filter lets in ") + rule.describe(extra)
                        + ", which do not count.",
                hint,
                reach.span(),
                reach.reach().aggregate() == null
                        ? null
                        : reach.reach().aggregate().span()));
    }

    /** The measured table, if it has dates of its own and its header is unread or only looked up, as for a name. */
    private Optional<Table> ownDated(Admitted reach) {
        Expr.Aggregate aggregate = reach.reach().aggregate();
        boolean givesNoAmount = reach.reach().role() == Reach.Role.FILTER
                || (aggregate != null && aggregate.arguments().isEmpty());
        if (reach.child() != null
                && reach.child().timeColumn() >= 0
                && givesNoAmount
                && reach.admission().tests().isEmpty()) {
            return Optional.of(reach.child());
        }
        boolean lookedUp = reach.reach().role() == Reach.Role.FILTER
                && reach.admission().tests().isEmpty();
        return reaches.stream()
                .filter(other -> other.equals(reach)
                        || (lookedUp
                                && other.reach().role() == Reach.Role.MEASURED
                                && Objects.equals(
                                        other.reach().aggregate(), reach.reach().aggregate())))
                .filter(other -> other.admission().tests().isEmpty())
                .map(other -> other.reach().source().requireTable())
                .filter(table ->
                        table.timeColumn() >= 0 && !table.equals(rule.axis().table()))
                .findFirst();
    }

    /** The question names a status that is not counted, so the query must single it out. */
    private Judgement asked(Set<String> named) {
        Set<String> present = new TreeSet<>(named);
        present.retainAll(rule.present());
        if (singlesOut(present)) {
            return Judgement.pass(NAME, "The query uses the status that the question names.")
                    .assuming(List.of(rule.describe(named) + ", as asked"));
        }
        if (reaches.stream().anyMatch(reach -> !reach.admission().isExact())) {
            return Judgement.undecided(NAME, "The filter on " + rule.axis().name() + " could not be followed.");
        }
        return Judgement.fail(new Fault(
                "status/not-as-asked",
                "The question asks for " + rule.describe(named) + ", and the query takes " + rule.list(union(reaches))
                        + ".",
                "Filter on " + rule.filter(named) + ".",
                reaches.get(0).span()));
    }

    private boolean singlesOut(Set<String> named) {
        if (union(reaches.stream()
                        .filter(reach -> named.containsAll(reach.statuses()))
                        .toList())
                .containsAll(named)) {
            return true;
        }
        // Or it keeps them all, and shows the status beside each figure or tests it within one.
        return union(reaches).containsAll(named)
                && subject.query().branches().stream()
                        .flatMap(branch -> branch.outputs().stream())
                        .map(Rewrite::expand)
                        .anyMatch(output -> showsStatus(output)
                                || Walk.aggregates(output)
                                        .anyMatch(aggregate -> aggregate.is("avg") && names(aggregate, named)));
    }

    private boolean showsStatus(Expr output) {
        return !Walk.holdsAggregate(output)
                && Walk.columns(output).stream()
                        .anyMatch(column ->
                                rule.axis().table().equals(column.source().table())
                                        && column.index() == rule.axis().column());
    }

    private static boolean names(Expr.Aggregate aggregate, Set<String> named) {
        return aggregate.arguments().stream()
                .flatMap(argument -> Walk.nodes(Rewrite.expand(argument)))
                .flatMap(node -> node instanceof Expr.Aggregate inner ? Walk.nodes(inner.call()) : Stream.of(node))
                .anyMatch(node ->
                        node instanceof Expr.Literal literal && named.contains(DataFacts.text(literal.value())));
    }

    private static Set<String> union(List<Admitted> reaches) {
        return new TreeSet<>(Lists.flat(reaches, Admitted::statuses));
    }
}
