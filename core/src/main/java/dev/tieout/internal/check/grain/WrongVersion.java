package dev.tieout.internal.check.grain;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.sql.facts.ColumnNames;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.EqualColumns;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.RangeJoin;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.facts.Versions;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Period;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table of versions that is read at another version than the one in force, or at several. */
final class WrongVersion {
    private final CheckInput input;
    private final DataFacts data;
    private final TableUse use;
    private final Source source;
    private final Versions versions;
    private final List<Expr> dateTests;

    private WrongVersion(CheckInput input, TableUse use, Versions versions) {
        this.input = input;
        this.data = input.data();
        this.use = use;
        this.source = use.source();
        this.versions = versions;
        this.dateTests = use.conditions().stream()
                .filter(test ->
                        Walk.columns(test).stream().anyMatch(column -> isBound(column) || isCurrentFlag(column)))
                .toList();
    }

    static List<Judgement> judge(CheckInput input) {
        return input.uses().all().stream()
                .flatMap(use -> Versions.of(use.source().requireTable(), input.data())
                        .flatMap(versions -> new WrongVersion(input, use, versions).judge())
                        .stream())
                .toList();
    }

    private Optional<Judgement> judge() {
        if (isPickedByOrder()) {
            return readsWhatChanges()
                    ? undecided("Which version of " + source.label() + " the query picks was not checked.")
                    : Optional.empty();
        }
        Optional<Source> referring = referring();
        Optional<Expr> point = dateTests.stream()
                .flatMap(test -> RangeJoin.pointsIn(test, source).stream())
                .findFirst();
        if (point.isPresent()) {
            return referring.isEmpty() ? notFollowed() : onDate(referring.get(), point.get());
        }
        if (losesCurrentVersion()) {
            return fail(FaultCode.GRAIN_CURRENT_VERSION_LOST, lostMessage(), "the date");
        }
        boolean several = !takesOneVersion();
        if (input.cues().has(Cue.ANY_VERSION) || !readsWhatChanges()) {
            return several && addsVersions() ? severalVersions() : Optional.empty();
        }
        if (several
                && (addsVersions()
                        || (referring.isEmpty()
                                && (input.cues().hasAny(Cue.AT_CLOSE, Cue.CURRENT_VERSION)
                                        || countsThingsAsTheyAre())))) {
            return severalVersions();
        }
        return referring.isPresent() ? withoutDate(referring.get()) : several ? Optional.empty() : onTheDayAskedAbout();
    }

    /** With no dated rows in the query, a question about one day means the versions of that day. */
    private Optional<Judgement> onTheDayAskedAbout() {
        List<Period> periods = input.periods();
        if (periods.size() != 1
                || !(input.cues().has(Cue.AT_CLOSE)
                        || periods.get(0).start().equals(periods.get(0).lastDay()))
                || input.cues().hasAny(Cue.CURRENT_VERSION, Cue.OTHER_DATES, Cue.COMPARED_DATES, Cue.AT_OPENING)
                || input.tables().stream().anyMatch(table -> !table.equals(versions.table()) && table.timeColumn() >= 0)
                || dateTests.stream()
                        .anyMatch(test ->
                                test.is("=") && Walk.columns(test).stream().anyMatch(this::isBound))) {
            return Optional.empty();
        }
        String day = Dialect.quoteText(periods.get(0).lastDay().toString());
        String inForce = versions.inForce(dayAsText(versions.from()), dayAsText(versions.until()), day);
        String rows = " FROM " + SqlWriter.of(source) + " WHERE "
                + SqlWriter.of(Rewrite.all(ownTests(use.conditions())).parenthesized());
        return holds(rows, Rewrite.notTrue(RowQueries.sql(inForce)))
                ? fail(
                        FaultCode.GRAIN_WRONG_VERSION,
                        "The query takes versions of " + source.label() + " that were not in force on "
                                + periods.get(0).lastDay() + ".",
                        day)
                : Optional.empty();
    }

    /** Trino compares no date with a text. */
    private String dayAsText(int bound) {
        return "CAST(" + data.dayOf(source.column(bound)) + " AS VARCHAR)";
    }

    /** "How many customers are in each segment" means one segment for each. */
    private boolean countsThingsAsTheyAre() {
        Expr.Aggregate count = use.aggregate();
        return input.cues().has(Cue.PRESENT_STATE)
                && dateTests.isEmpty()
                && count != null
                && count.is("count")
                && Walk.columns(count).stream()
                        .anyMatch(column ->
                                column.source().equals(source) && versions.of().contains(column.index()));
    }

    private boolean takesOneVersion() {
        return data.isUnique(source, source.columnsAt(versions.of()), ownTests(dateTests));
    }

    private boolean isBound(Expr.Column column) {
        return column.source().equals(source) && versions.isBound(column.index());
    }

    /** By ROW_NUMBER, MAX or LIMIT 1 on a version's dates or key. */
    private boolean isPickedByOrder() {
        return Walk.blocks(input.query()).stream()
                .flatMap(block -> Stream.concat(
                        Walk.aggregates(block.expressions()).stream()
                                .filter(call -> call.window() != null || call.is("min", "max")),
                        block.isLimited() && !input.query().branches().contains(block)
                                ? block.ordering().values().stream()
                                : Stream.empty()))
                .flatMap(value -> Walk.columns(value).stream())
                .anyMatch(column -> versions.table().equals(column.source().table())
                        && (versions.isBound(column.index()) || versions.table().isKey(column.index())));
    }

    /** The other table that is joined on the columns which all versions share. */
    private Optional<Source> referring() {
        return use.conditions().stream()
                .filter(test -> test.is("="))
                .map(Walk::columns)
                .filter(columns -> columns.size() == 2
                        && columns.stream()
                                .anyMatch(column -> column.source().equals(source)
                                        && versions.of().contains(column.index())))
                .flatMap(List::stream)
                .map(Expr.Column::source)
                .filter(other -> other.isScan() && !versions.table().equals(other.table()))
                .findFirst();
    }

    private boolean readsWhatChanges() {
        Table table = versions.table();
        return Walk.blocks(input.query()).stream()
                .flatMap(block -> read(block).stream())
                .flatMap(value -> Walk.columns(Rewrite.expand(value)).stream())
                .filter(column -> column.source().equals(source)
                        && !versions.isBound(column.index())
                        && !isCurrentFlag(column)
                        && !table.isKey(column.index())
                        && !table.fields().get(column.index()).hidden())
                .map(Expr.Column::index)
                .distinct()
                .anyMatch(column -> !data.determines(table, versions.of(), column));
    }

    /** What an inner SELECT merely passes on is read only if an outer one uses it. */
    private List<Expr> read(Block block) {
        boolean passesOn =
                Walk.sources(input.query()).anyMatch(outer -> block.equals(outer.query())) && !block.aggregates();
        return passesOn ? block.predicates() : block.expressions();
    }

    private boolean addsVersions() {
        Expr.Aggregate sum = use.aggregate();
        return sum != null
                && (sum.isSum() || sum.is("avg"))
                && !sum.distinct()
                && !input.cues().has(Cue.ANY_VERSION)
                && sum.arguments().stream()
                        .flatMap(value -> Values.tableColumns(value).stream())
                        .anyMatch(column -> column.source().equals(source) && !versions.isBound(column.index()));
    }

    /** The query compares the bounds with a date of the rows, so that is the date on which the version must be in force. */
    private Optional<Judgement> onDate(Source referring, Expr date) {
        Optional<String> rows = joinedRows(referring, date);
        if (rows.isEmpty()) {
            return notFollowed();
        }
        Expr taken = Rewrite.all(dateTests).parenthesized();
        Expr inForce = inForce(date);
        String name = date instanceof Expr.Column column ? column.name() : "the row's date";
        if (holds(rows.get(), inForce, Rewrite.notTrue(taken))) {
            return holds(
                                    rows.get(),
                                    inForce,
                                    Rewrite.notTrue(taken),
                                    RowQueries.sql(DataFacts.isNull(source.column(versions.until()))))
                            && losesCurrentVersion()
                    ? fail(FaultCode.GRAIN_CURRENT_VERSION_LOST, lostMessage(), name)
                    : fail(
                            FaultCode.GRAIN_WRONG_VERSION,
                            "Some rows do not find the version of " + source.label() + " that was in force.",
                            name);
        }
        return holds(rows.get(), taken, Rewrite.notTrue(inForce))
                        && (readsWhatChanges() || use.role() == TableUse.Role.MEASURED)
                ? fail(
                        FaultCode.GRAIN_WRONG_VERSION,
                        "Some rows are joined to a version of " + source.label() + " that was not in force.",
                        name)
                : Optional.of(GrainCheck.passed());
    }

    /** The version is not chosen by the row's date, which matters where a row then gets other values than those of its day. */
    private Optional<Judgement> withoutDate(Source referring) {
        int time = referring.requireTable().timeColumn();
        Optional<Expr.Column> date = time >= 0 ? Optional.of(referring.column(time)) : headerDate(referring);
        boolean onFixedDay =
                dateTests.stream().flatMap(Walk::nodes).anyMatch(node -> node.is("<", "<=", ">", ">=", "BETWEEN"));
        boolean one = takesOneVersion();
        if (one && !onFixedDay && input.cues().has(Cue.CURRENT_VERSION)) {
            return Optional.empty();
        }
        Optional<String> rows = date.flatMap(day -> joinedRows(referring, day));
        if (rows.isPresent() && !holds(rows.get(), Rewrite.all(dateTests), Rewrite.notTrue(inForce(date.get())))) {
            return Optional.empty();
        }
        if (rows.isEmpty() || (one && (onFixedDay || isSubject()))) {
            return undecided("The query does not take " + source.label() + " as they were on the date of each row of "
                    + referring.label() + ".");
        }
        return fail(
                FaultCode.GRAIN_WRONG_VERSION,
                "Nothing picks the version of " + source.label() + " that was in force on each row's date.",
                date.get().name());
    }

    /** Whether the query lists or counts the versioned things themselves, and not the rows that refer to them. */
    private boolean isSubject() {
        Expr.Aggregate aggregate = use.aggregate();
        return use.role() == TableUse.Role.MEASURED
                && (aggregate == null
                        || RowQueries.reads(aggregate, source)
                        || input.cues().names(input.cues().counted(), source.label()));
    }

    private boolean isCurrentFlag(Expr.Column column) {
        return column.source().equals(source) && ColumnNames.marksCurrentVersion(column.name());
    }

    private Optional<Expr.Column> headerDate(Source referring) {
        EqualColumns equal = new EqualColumns(use.conditions());
        return FilterColumn.of(referring.requireTable(), input.catalog(), Table::timeColumn)
                .flatMap(time -> equal.sources().stream()
                        .filter(other ->
                                time.table().equals(other.table()) && equal.leads(referring, time.path(), other))
                        .findFirst()
                        .map(header -> header.column(time.column())));
    }

    /** FROM and WHERE for the referring rows with all their versions, if the values can be computed from those alone. */
    private Optional<String> joinedRows(Source referring, Expr date) {
        List<Expr> values = Stream.concat(dateTests.stream(), Stream.of(date)).toList();
        Set<Source> sources = new LinkedHashSet<>(List.of(referring, source));
        values.forEach(value -> Walk.columns(value).forEach(column -> sources.add(column.source())));
        List<Expr> conditions = use.conditions().stream()
                .filter(test -> !dateTests.contains(test) && RowQueries.isOfOneRow(test, sources))
                .toList();
        boolean joined = sources.stream()
                .allMatch(other -> other.isScan()
                        && (other.equals(referring)
                                || conditions.stream()
                                        .anyMatch(test -> test.is("=")
                                                && RowQueries.reads(test, other)
                                                && RowQueries.reads(test, referring))));
        return joined && values.stream().noneMatch(Walk::holdsAggregate)
                ? Optional.of(sources.stream().map(SqlWriter::of).collect(Collectors.joining(", ", " FROM ", " WHERE "))
                        + SqlWriter.of(Rewrite.all(conditions).parenthesized()))
                : Optional.empty();
    }

    private boolean holds(String rows, Expr... tests) {
        return data.exists("SELECT 1" + rows + " AND "
                + SqlWriter.of(Rewrite.all(List.of(tests)).parenthesized()));
    }

    /** A last day includes all of its hours, so inclusive ends are compared as days. */
    private Expr inForce(Expr date) {
        boolean asDays = versions.inclusive() && date instanceof Expr.Column;
        List<String> sql = Stream.of(source.column(versions.from()), source.column(versions.until()), date)
                .map(value -> asDays ? data.dayOf((Expr.Column) value) : SqlWriter.of(value.parenthesized()))
                .toList();
        return RowQueries.sql(versions.inForce(sql.get(0), sql.get(1), sql.get(2)));
    }

    private List<Expr> ownTests(List<Expr> conditions) {
        return conditions.stream()
                .filter(test -> RowQueries.isOfOneRow(test, Set.of(source)))
                .toList();
    }

    /** The end must lie after some date, which a NULL never does. With an upper limit too, the query looks for ends. */
    private boolean losesCurrentVersion() {
        return dateTests.stream()
                        .anyMatch(test -> (test.is("<", "<=") && isEnd(test.operand(1)))
                                || (test.is(">", ">=") && isEnd(test.operand(0)))
                                || (test.is("BETWEEN") && isEnd(test.operand(2))))
                && dateTests.stream()
                        .noneMatch(test -> (test.is("<", "<=") && isEnd(test.operand(0))) || test.is("IS NOT"))
                && (!input.cues().has(Cue.ANY_VERSION)
                        || Walk.columns(dateTests)
                                .anyMatch(column -> isBound(column) && column.index() == versions.from()))
                && data.holdsNull(source.column(versions.until()));
    }

    private boolean isEnd(Expr value) {
        return value.is("date", "datetime", "cast", "::")
                ? !value.operands().isEmpty() && isEnd(value.operand(0))
                : value instanceof Expr.Column column && isBound(column) && column.index() == versions.until();
    }

    private String lostMessage() {
        return "The current version has no " + versions.table().nameOf(versions.until())
                + ", so this condition drops it.";
    }

    private Optional<Judgement> severalVersions() {
        return fail(
                FaultCode.GRAIN_WRONG_VERSION,
                "The query takes several versions of one row of " + source.label() + ".",
                "the date");
    }

    private Optional<Judgement> notFollowed() {
        return undecided("The dates by which " + source.label()
                + " is joined could not be followed, so its version was not checked.");
    }

    private static Optional<Judgement> undecided(String message) {
        return Optional.of(Judgement.undecided(GrainCheck.NAME, message));
    }

    private Optional<Judgement> fail(FaultCode code, String message, String date) {
        Table table = versions.table();
        return Optional.of(Judgement.fail(new Fault(
                code,
                message,
                "Keep the version for which "
                        + versions.inForce(table.nameOf(versions.from()), table.nameOf(versions.until()), date) + ".",
                dateTests.isEmpty()
                        ? source.span()
                        : dateTests.get(dateTests.size() - 1).span())));
    }
}
