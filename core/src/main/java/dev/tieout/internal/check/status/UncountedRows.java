package dev.tieout.internal.check.status;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Mention;
import dev.tieout.internal.sql.facts.AllowedValues;
import dev.tieout.internal.sql.facts.ColumnNames;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.ValueTest;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.resolve.Resolver;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rows that reach the result although their table's {@code counted_when}, or their header's, leaves them out. */
final class UncountedRows {
    private final CheckInput input;
    private final Table table;
    private final String text;
    private final Expr condition;
    private final List<Integer> columns;

    private UncountedRows(CheckInput input, Table table, String text, Expr condition) {
        this.input = input;
        this.table = table;
        this.text = text;
        this.condition = condition;
        this.columns = Walk.columns(condition).stream()
                .map(Expr.Column::index)
                .distinct()
                .toList();
    }

    /** One rule for each part that AND joins, since a question may lift one and not the others. */
    private static List<UncountedRows> rulesOf(Table table, CheckInput input) {
        Optional<String> countedWhen =
                Optional.ofNullable(table.rules().countedWhen()).or(() -> notDeleted(table, input));
        if (countedWhen.isEmpty()) {
            return List.of();
        }
        String sql = "SELECT 1 FROM " + table.sqlName() + " WHERE " + countedWhen.get();

        Block block = Resolver.resolve(sql, input.catalog(), input.registry().functions(), Set.of())
                .query()
                .branches()
                .get(0);
        return Walk.conjuncts(block.where()).stream()
                .map(part -> new UncountedRows(
                        input,
                        table,
                        part.is("OR")
                                ? "(" + part.span().of(sql).replaceAll("^\\((.*)\\)$", "$1") + ")"
                                : part.span().of(sql),
                        Rewrite.inline(List.of(part), block.sources().get(0), DataFacts.scan(table)::column)
                                .get(0)))
                .toList();
    }

    /** With no {@code counted_when}, the controls show the rule where all that read a table leave out its deleted rows. */
    private static Optional<String> notDeleted(Table table, CheckInput input) {
        return table.columnNames().stream()
                .filter(name -> name.matches("\\w+") && ColumnNames.marksDeletion(name))
                .flatMap(name -> {
                    List<Optional<String>> tests = input.registry().metrics().stream()
                            .flatMap(metric -> input.queryOf(metric).stream())
                            .filter(control -> Walk.tables(control).contains(table))
                            .map(control -> testOf(table, name, control))
                            .distinct()
                            .toList();
                    return tests.size() == 1 ? tests.get(0).stream() : Stream.empty();
                })
                .findFirst();
    }

    private static Optional<String> testOf(Table table, String name, Query control) {
        return Walk.blocks(control).stream()
                .flatMap(block -> Walk.conjuncts(block.where()).stream())
                .filter(test -> test.is("IS", "=")
                        && test.operand(1) instanceof Expr.Literal
                        && test.operand(0) instanceof Expr.Column column
                        && table.equals(column.source().table())
                        && column.name().equals(name))
                .map(test -> name + (test.is("IS") ? " IS " : " = ") + SqlWriter.of(test.operand(1)))
                .findFirst();
    }

    static List<Judgement> judge(CheckInput input) {
        List<Judgement> judgements = new ArrayList<>();
        for (Table table : input.catalog().described()) {
            if (input.tables().stream()
                    .anyMatch(read -> input.catalog().reachedFrom(read).contains(table))) {
                for (UncountedRows rule : rulesOf(table, input)) {
                    judgements.addAll(rule.judge());
                }
            }
        }

        return judgements;
    }

    /** Whether the question is about the rows of a table that do not count, such as deleted journals. */
    static boolean areAskedFor(Table table, CheckInput input) {
        return rulesOf(table, input).stream().anyMatch(UncountedRows::isAskedFor);
    }

    /** Whether it rules rows out, and none that count: a NOT EXISTS for the uncounted rows is itself the filter. */
    static boolean rulesOutOnlyThem(TableUse use, CheckInput input) {
        Table table = use.source().requireTable();
        List<UncountedRows> rules = use.role() == TableUse.Role.EXCLUSION ? rulesOf(table, input) : List.of();
        if (rules.isEmpty() || rules.get(0).columns.isEmpty()) {
            return false;
        }
        UncountedRows first = rules.get(0);
        List<Expr> counted = Stream.concat(
                        Stream.of(first.hasCountedStatus()), rules.stream().map(rule -> rule.condition))
                .toList();
        return !first.lets(first.allowedWithStatus(use, List.of()), Rewrite.all(counted));
    }

    private List<Judgement> judge() {
        List<TableUse> uses =
                input.uses(source -> source.query() != null && table.equals(source.table())).all().stream()
                        .filter(use -> !columns.isEmpty()
                                && !StatusCheck.onlyFindsADate(use)
                                && pathFrom(use).isPresent())
                        .toList();
        if (!uses.isEmpty()
                && areCounted()
                && uses.stream()
                        .allMatch(use -> use.role() == TableUse.Role.MEASURED
                                && !lets(
                                        allowed(use, pathFrom(use).orElseThrow(), columns::contains),
                                        Rewrite.notTrue(condition)))) {
            return List.of(Judgement.fail(new Fault(
                    FaultCode.STATUS_NOT_AS_ASKED,
                    "The question counts the rows of " + table.name() + " that fail " + text
                            + ", and the query takes none of them.",
                    "Filter on NOT (" + text + ").",
                    uses.get(0).source().span())));
        }
        if (input.control() == null && uses.stream().anyMatch(this::isTakenOff)) {
            return List.of(Judgement.undecided(
                    StatusCheck.NAME,
                    "The query subtracts rows of " + table.name() + " that fail " + text
                            + ", and what is left was not checked."));
        }
        return uses.stream()
                .flatMap(use -> judge(use, pathFrom(use).orElseThrow()).stream())
                .toList();
    }

    /** As in {@code COUNT(*) - COUNT(deleted_at)}, or a total less that of the deleted rows. */
    private boolean isTakenOff(TableUse use) {
        Expr.Aggregate figure = use.aggregate();
        if (figure == null || !StatusCheck.isSubtracted(figure, input)) {
            return false;
        }
        boolean countsTheMarked = condition.is("IS")
                && figure.is("count")
                && figure.arguments().stream()
                        .anyMatch(value -> Rewrite.expand(value) instanceof Expr.Column column
                                && table.equals(column.source().table())
                                && columns.contains(column.index()));
        return countsTheMarked || !lets(allowed(use, pathFrom(use).orElseThrow(), columns::contains), condition);
    }

    private Optional<List<Link>> pathFrom(TableUse use) {
        return input.catalog().path(use.source().requireTable(), table::equals);
    }

    private AllowedValues allowed(TableUse use, List<Link> path, Predicate<Integer> judged) {
        return new AllowedValues(
                use.source(),
                use.conditions(),
                new FilterColumn(path, table, columns.get(0)),
                judged,
                SqlWriter.of(DataFacts.scan(table).column(columns.get(0))),
                input.data());
    }

    /** What the filters on the status and on the rules allow together. */
    private AllowedValues allowedWithStatus(TableUse use, List<Link> path) {
        return allowed(use, path, column -> columns.contains(column) || FilterColumn.decidesCounting(table, column));
    }

    private Expr hasCountedStatus() {
        int status = table.statusColumn();
        return status < 0
                ? Rewrite.TRUE
                : RowQueries.sql(StatusRule.of(
                                new FilterColumn(List.of(), table, status),
                                input.data().someRows(table, List.of(status)) + " t0",
                                input.data())
                        .isCounted(SqlWriter.of(DataFacts.scan(table).column(status))));
    }

    private Optional<Judgement> judge(TableUse use, List<Link> path) {
        AllowedValues allowed = allowed(use, path, columns::contains);
        if (!lets(allowed, Rewrite.notTrue(condition)) || (!allowed.isJoined() && !hasUncountedRows(path))) {
            return Optional.of(
                    isAskedFor()
                            ? notAsAsked()
                            : Judgement.pass(
                                            StatusCheck.NAME,
                                            "Only rows of " + table.name() + " with " + text + " reach the result.")
                                    .assuming(List.of(table.name() + " with " + text + " only")));
        }
        if ((use.role() == TableUse.Role.EXCLUSION && !lets(allowed, condition)) || rulesOutOnlyThem(use, input)) {
            return Optional.empty();
        }
        if (isAskedFor() || mentions().contains(Mention.INCLUDED) || mentions().contains(Mention.EITHER_WAY)) {
            return Optional.of(
                    isAskedFor() && allowed.tests().isEmpty()
                            ? notAsAsked()
                            : Judgement.pass(StatusCheck.NAME, "The question asks for rows that do not usually count.")
                                    .assuming(List.of(table.name() + " without the rule " + text + ", as asked")));
        }
        // The rule says which rows of a counted status count. Whether a deleted draft is a draft is left open.
        if (input.control() == null
                && mentions().isEmpty()
                && !lets(allowedWithStatus(use, path), hasCountedStatus())) {
            return lets(allowedWithStatus(use, path), Rewrite.notTrue(condition))
                    ? Optional.of(Judgement.undecided(
                            StatusCheck.NAME,
                            "The figure includes rows of " + table.name() + " that fail " + text + "."))
                    : Optional.empty();
        }
        if (!allowed.isExact() || isOnlyReferenced(path)) {
            return Optional.of(Judgement.undecided(
                    StatusCheck.NAME,
                    "Whether only rows of " + table.name() + " with " + text + " are taken was not checked."));
        }
        return Optional.of(Judgement.fail(new Fault(
                FaultCode.STATUS_UNCOUNTED_ROWS,
                "The query takes rows of " + table.name() + " that do not count, since they fail " + text + ".",
                (allowed.isJoined() ? "Put " : "Join " + table.name() + ", and put ") + text
                        + " in the WHERE of each SELECT that reads it.",
                allowed.span().orElse(use.source().span()))));
    }

    private boolean lets(AllowedValues allowed, Expr test) {
        return input.data().exists("SELECT 1" + allowed.fromWhere() + " AND " + SqlWriter.of(test.parenthesized()));
    }

    private boolean hasUncountedRows(List<Link> path) {
        Source child = DataFacts.scan(path.get(0).child());
        return input.data()
                .exists("SELECT 1 FROM " + SqlWriter.of(child) + " WHERE "
                        + Link.leadsTo(
                                path,
                                column -> SqlWriter.of(child.column(column)),
                                names -> SqlWriter.of(Rewrite.notTrue(Rewrite.inline(
                                                List.of(condition),
                                                DataFacts.scan(table),
                                                column -> RowQueries.sql(names.apply(column)))
                                        .get(0)))));
    }

    /** Rows with dates of their own, such as payments, are not lines of the table that they reference. */
    private boolean isOnlyReferenced(List<Link> path) {
        return !path.isEmpty()
                && (path.stream().anyMatch(link -> link.child().timeColumn() >= 0)
                        || (table.timeColumn() < 0 && table.statusColumn() < 0));
    }

    /** What a question calls the rows that are left out: "deleted" for deleted_at, or "test" for {@code kind <> 'test'}. */
    private Stream<String> names() {
        if (input.control() != null) {
            return Stream.empty();
        }
        Optional<ValueTest> test = ValueTest.of(condition);
        boolean wantsItSet = condition.is("IS NOT")
                || condition instanceof Expr.Column
                || test.filter(found -> !found.negated()
                                && found.values().stream().anyMatch(value -> value.matches("(?i)[1yt]")))
                        .isPresent();
        return test.filter(found -> found.values().stream().allMatch(value -> value.length() > 1))
                .map(found -> found.negated() ? found.values().stream() : Stream.<String>empty())
                .orElseGet(() -> wantsItSet
                        ? Stream.empty()
                        : columns.stream().map(column -> ColumnNames.subjectOf(table.nameOf(column))));
    }

    private Set<Mention> mentions() {
        return names().flatMap(word -> input.cues().mentionsOf(word, List.of(table.name())).stream())
                .collect(Collectors.toSet());
    }

    private boolean isAskedFor() {
        return mentions().equals(Set.of(Mention.NAMED));
    }

    private boolean areCounted() {
        return isAskedFor() && names().anyMatch(input.cues()::describesWhatIsCounted);
    }

    private Judgement notAsAsked() {
        return Judgement.undecided(
                StatusCheck.NAME,
                "The question speaks of rows of " + table.name() + " that fail " + text
                        + ", and the query does not single them out.");
    }
}
