package dev.tieout.internal.check.status;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.check.status.StatusRule.AllowedStatuses;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.question.cues.Cues;
import dev.tieout.internal.question.cues.StatusWords;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.facts.Values;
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
    static final String NAME = "status";

    private final CheckInput input;
    private final StatusRule rule;
    private final List<AllowedStatuses> uses;

    private StatusCheck(CheckInput input, StatusRule rule, List<AllowedStatuses> uses) {
        this.input = input;
        this.rule = rule;
        this.uses = uses;
    }

    public static Judgement judge(CheckInput input) {
        Metric metric = input.metric();
        if (metric != null && Boolean.FALSE.equals(metric.requiresStatusFilter())) {
            return Judgement.notApplicable(NAME, "The metric " + metric.name() + " needs no status filter.");
        }
        Map<Table, StatusRule> rules = new LinkedHashMap<>(rulesOfControl(input));
        Function<Table, Integer> columnOf = table ->
                rules.containsKey(table) ? rules.get(table).filterColumn().column() : table.statusColumn();
        Map<Table, List<AllowedStatuses>> byTable = new LinkedHashMap<>();
        List<Judgement> judgements = new ArrayList<>();
        Map<Table, Map<TableUse, FilterColumn>> ways = new LinkedHashMap<>();
        for (TableUse use : input.uses(FilterColumn.ownedByView(columnOf)).all()) {
            FilterColumn.of(use.source().requireTable(), input.catalog(), columnOf)
                    .filter(way -> !onlyFindsADate(use))
                    .ifPresent(way -> ways.computeIfAbsent(way.table(), holder -> new LinkedHashMap<>())
                            .put(use, way));
        }
        ways.forEach((table, own) -> own.forEach((use, way) -> {
            StatusRule rule = rules.computeIfAbsent(table, holder -> StatusRows.ruleFor(way, own, input));
            AllowedStatuses allowed = rule.allowed(use, way);
            if (allowed.allowedValues().isJoined() || rule.hasUncountedRows(way)) {
                byTable.computeIfAbsent(table, holder -> new ArrayList<>()).add(allowed);
            }
        }));
        byTable.forEach((table, uses) ->
                judgements.add(new StatusCheck(input, Objects.requireNonNull(rules.get(table)), uses).judge()));
        judgements.addAll(UncountedRows.judge(input));
        return Judgement.worst(judgements)
                .orElse(Judgement.notApplicable(
                        NAME, "The registry gives no status for the rows that the query reads."));
    }

    /** The counted statuses that no row of a table has. */
    public static List<String> absent(Table table, DataFacts data) {
        StatusRule rule =
                StatusRule.of(new FilterColumn(List.of(), table, table.statusColumn()), StatusRows.all(table), data);
        return rule.counted().stream()
                .filter(status -> !rule.present().isEmpty() && !rule.present().contains(status))
                .toList();
    }

    /** With no table rules, the statuses that count are those that the control lets in. */
    private static Map<Table, StatusRule> rulesOfControl(CheckInput input) {
        Map<Table, StatusRule> rules = new LinkedHashMap<>();
        if (input.control() != null
                && input.metric() != null
                && Boolean.TRUE.equals(input.metric().requiresStatusFilter())
                && Walk.tables(input.control()).stream().anyMatch(StatusCheck::hasUndeclaredStatus)) {
            for (TableUse use : new TableUses(input.control(), source -> false).all()) {
                Table table = use.source().requireTable();
                if (hasUndeclaredStatus(table)) {
                    FilterColumn filterColumn = new FilterColumn(List.of(), table, table.indexOf("status"));
                    AllowedStatuses allowed = StatusRule.of(
                                    filterColumn, List.of(), StatusRows.all(table), input.data())
                            .allowed(use, filterColumn);
                    rules.putIfAbsent(
                            table,
                            StatusRule.of(filterColumn, allowed.statuses(), StatusRows.all(table), input.data()));
                }
            }
        }
        return rules;
    }

    private static boolean hasUndeclaredStatus(Table table) {
        return table.statusColumn() < 0 && table.indexOf("status") >= 0;
    }

    /** Such as a subquery for the latest day in the data. */
    static boolean onlyFindsADate(TableUse use) {
        Expr.Aggregate aggregate = use.aggregate();
        return use.role() != TableUse.Role.MEASURED
                && aggregate != null
                && aggregate.is("min", "max")
                && use.conditions().stream().noneMatch(condition -> RowQueries.reads(condition, use.source()))
                && Walk.columns(aggregate).stream()
                        .allMatch(column ->
                                column.index() == use.source().requireTable().timeColumn());
    }

    /** Whether a figure is taken off another. */
    static boolean isSubtracted(Expr.Aggregate figure, CheckInput input) {
        return input.ownNodes().stream()
                .filter(node -> node.is("-"))
                .flatMap(node -> node.operands().stream().skip(1))
                .anyMatch(value -> isMadeOf(value, figure));
    }

    private static boolean isMadeOf(Expr value, Expr.Aggregate figure) {
        return value.equals(figure) || Values.parts(value).stream().anyMatch(part -> isMadeOf(part, figure));
    }

    private Judgement judge() {
        Set<String> counted = new TreeSet<>(rule.counted());
        counted.retainAll(rule.present());
        Set<String> known = new TreeSet<>(rule.present());
        known.addAll(rule.counted());
        Cues cues = input.control() == null ? input.cues() : Cues.NONE;
        StatusWords words = cues.statuses(known, rule.counted(), rule.column(), rule.subjects());

        if (!rule.counted().containsAll(words.named())) {
            return asked(words.named());
        }
        if (words.across() || asksForTheColumn(cues.words())) {
            boolean takesAll = union(uses).containsAll(rule.present())
                    || !words.excluded().isEmpty()
                    || cues.words().size() == 0;
            return (takesAll
                            ? Judgement.pass(NAME, "The question asks across statuses.")
                            : Judgement.undecided(
                                    NAME,
                                    "The question asks across statuses, and the query takes only "
                                            + rule.describe(union(uses)) + "."))
                    .assuming(List.of(rule.describe(union(uses))));
        }
        Set<String> wanted = new TreeSet<>(counted);
        wanted.addAll(words.included());
        wanted.removeAll(words.excluded());
        Judgement judgement = exactly(wanted);
        if (judgement.failed()
                && !words.named().isEmpty()
                && !exactly(words.named()).failed()) {
            return exactly(words.named());
        }
        if (judgement.failed()
                && !words.named().isEmpty()
                && input.cues().has(Cue.RATIO)
                && singlesOut(words.named())) {
            return Judgement.pass(NAME, "The query sets the status that the question names against the rest.");
        }
        if (judgement.failed()
                && words.unmatched()
                && uses.stream().anyMatch(use -> Collections.disjoint(use.statuses(), counted))) {
            return Judgement.undecided(
                    NAME,
                    "The question names a status in other words than "
                            + rule.filterColumn().name() + " does, so the choice of statuses was not checked.");
        }
        if (judgement.passed()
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
                && uses.stream().allMatch(use -> use.allowedValues().tests().isEmpty())
                && input.query().allOutputs().anyMatch(output -> showsStatus(Rewrite.expand(output)));
    }

    private Judgement exactly(Set<String> wanted) {
        List<Judgement> judgements = new ArrayList<>();
        for (AllowedStatuses use : uses) {
            Set<String> extra = new TreeSet<>(use.statuses());
            extra.removeAll(wanted);
            boolean rulesOutOthers =
                    use.use().role() == TableUse.Role.EXCLUSION && Collections.disjoint(use.statuses(), wanted);
            if (!extra.isEmpty() && !rulesOutOthers && !UncountedRows.rulesOutOnlyThem(use.use(), input)) {
                judgements.add(letsIn(use, extra, wanted));
            }
        }
        Set<String> missing = new TreeSet<>(wanted);
        missing.retainAll(rule.present());
        missing.removeAll(union(uses));
        missing.removeIf(status ->
                input.control() == null && uses.stream().allMatch(use -> rule.addsNothing(status, use.use())));
        if (!missing.isEmpty()) {
            judgements.add(Judgement.fail(new Fault(
                    FaultCode.STATUS_TOO_NARROW,
                    "The query leaves out " + rule.describe(missing) + ", which count.",
                    "Filter on " + rule.filter(wanted) + ".",
                    uses.get(0).span())));
        }
        if (judgements.isEmpty()
                && input.control() == null
                && uses.stream().anyMatch(use -> !use.allowedValues().isExact())) {
            return Judgement.undecided(
                    NAME,
                    "A filter on " + rule.filterColumn().name() + " could not be followed, so some "
                            + rule.describe(wanted) + " may be left out.");
        }
        return Judgement.worst(judgements)
                .orElseGet(() -> Judgement.pass(NAME, "Only " + rule.describe(wanted) + " reach the result.")
                        .assuming(List.of(rule.describe(wanted) + " only")));
    }

    private Judgement letsIn(AllowedStatuses use, Set<String> extra, Set<String> wanted) {
        if (!use.allowedValues().isExact()) {
            return Judgement.undecided(
                    NAME,
                    "The filter on " + rule.filterColumn().name() + " could not be followed, so " + rule.describe(extra)
                            + " may be included.");
        }
        Optional<Table> ownDated = ownDated(use);
        if (ownDated.isPresent()) {
            return Judgement.undecided(
                    NAME,
                    ownDated.get().name() + " has dates of its own, and its rows are taken whatever "
                            + rule.filterColumn().name() + " says.");
        }
        boolean unfiltered = use.allowedValues().tests().isEmpty();
        if (unfiltered && UncountedRows.areAskedFor(rule.filterColumn().table(), input)) {
            return Judgement.undecided(
                    NAME, "The question is about rows that do not count, and the query takes those of every status.");
        }
        String hint = use.allowedValues().isJoined()
                ? "Put " + rule.filter(wanted)
                        + " in the WHERE of each SELECT that reads it, outside any OR or outer join's ON."
                : "Join " + rule.filterColumn().table().name() + ", and put " + rule.filter(wanted) + " in the WHERE.";
        return Judgement.fail(new Fault(
                unfiltered ? FaultCode.STATUS_MISSING : FaultCode.STATUS_TOO_WIDE,
                (unfiltered ? "No filter holds back " : "The filter lets in ") + rule.describe(extra)
                        + ", which do not count.",
                hint,
                use.span(),
                use.use().aggregate() == null ? null : use.use().aggregate().span()));
    }

    /** The measured table, if it has dates of its own and its header is unread or only looked up, as for a name. */
    private Optional<Table> ownDated(AllowedStatuses use) {
        Expr.Aggregate aggregate = use.use().aggregate();
        boolean givesNoAmount = use.use().role() == TableUse.Role.FILTER
                || (aggregate != null && aggregate.arguments().isEmpty());
        if (use.child() != null
                && use.child().timeColumn() >= 0
                && givesNoAmount
                && use.allowedValues().tests().isEmpty()) {
            return Optional.of(use.child());
        }
        boolean lookedUp = use.use().role() == TableUse.Role.FILTER
                && use.allowedValues().tests().isEmpty();
        return uses.stream()
                .filter(other -> other.equals(use)
                        || (lookedUp
                                && other.use().role() == TableUse.Role.MEASURED
                                && Objects.equals(
                                        other.use().aggregate(), use.use().aggregate())))
                .filter(other -> other.allowedValues().tests().isEmpty())
                .map(other -> other.use().source().requireTable())
                .filter(table -> table.timeColumn() >= 0
                        && !table.equals(rule.filterColumn().table()))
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
        if (uses.stream().anyMatch(use -> !use.allowedValues().isExact())) {
            return Judgement.undecided(
                    NAME, "The filter on " + rule.filterColumn().name() + " could not be followed.");
        }
        return Judgement.fail(new Fault(
                FaultCode.STATUS_NOT_AS_ASKED,
                "The question asks for " + rule.describe(named) + ", and the query takes " + rule.list(union(uses))
                        + ".",
                "Filter on " + rule.filter(named) + ".",
                uses.get(0).span()));
    }

    private boolean singlesOut(Set<String> named) {
        if (union(uses.stream().filter(use -> named.containsAll(use.statuses())).toList())
                .containsAll(named)) {
            return true;
        }
        // Or it keeps them all, and shows the status beside each figure or tests it within one.
        return union(uses).containsAll(named)
                && input.query()
                        .allOutputs()
                        .map(Rewrite::expand)
                        .anyMatch(output -> showsStatus(output)
                                || Walk.aggregates(output)
                                        .anyMatch(aggregate -> aggregate.is("avg") && names(aggregate, named)));
    }

    private boolean showsStatus(Expr output) {
        return !Walk.holdsAggregate(output) && Walk.columns(output).stream().anyMatch(rule.filterColumn()::is);
    }

    private static boolean names(Expr.Aggregate aggregate, Set<String> named) {
        return aggregate.arguments().stream()
                .flatMap(argument -> Walk.nodes(Rewrite.expand(argument)))
                .flatMap(node -> node instanceof Expr.Aggregate inner ? Walk.nodes(inner.call()) : Stream.of(node))
                .anyMatch(node ->
                        node instanceof Expr.Literal literal && named.contains(DataFacts.text(literal.value())));
    }

    private static Set<String> union(List<AllowedStatuses> uses) {
        return new TreeSet<>(
                uses.stream().flatMap(use -> use.statuses().stream()).toList());
    }
}
