package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.control.Slicer;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.question.cues.Mention;
import dev.tieout.internal.sql.facts.ColumnNames;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.facts.ValueTest;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Dimension;
import dev.tieout.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A question about one value of a dimension, or that leaves out a value of any column, and a query that takes them all. */
final class IgnoredValue {
    private static final int MOST_VALUES = 200;
    private static final Pattern NO_NAME =
            Pattern.compile("^(?:.{0,2}|[\\d ]+|all|any|each|total|other|general|full|none)$");

    private static final Catalog.Fact<List<Value>> VALUES = new Catalog.Fact<>();

    private record Value(String text, Words words) {}

    private final CheckInput input;
    private final List<Table> read;
    private final List<Expr.Column> columns;

    private IgnoredValue(CheckInput input) {
        this.input = input;
        this.read = input.tables();
        this.columns = columns(input.ownNodes());
    }

    static Optional<Judgement> judge(CheckInput input) {
        if (input.cues().words().size() == 0) {
            return Optional.empty();
        }
        IgnoredValue search = new IgnoredValue(input);
        return input.registry().dimensions().stream()
                .map(search::judge)
                .flatMap(Optional::stream)
                .findFirst()
                .or(search::ignoredExclusion);
    }

    /** "Excluding brokers" names a value, and "excluding intercompany entries" a column. */
    private Optional<Judgement> ignoredExclusion() {
        if (!input.cues().hasAny(Cue.EXCLUSION, Cue.NEGATION)) {
            return Optional.empty();
        }
        return Judgement.worst(read.stream()
                .flatMap(table -> IntStream.range(0, table.fields().size())
                        .filter(index ->
                                isUnread(table, index) && !table.isSensitive(index) && !isStatusOrTime(table, index))
                        .boxed()
                        .flatMap(index -> ignoredExclusion(table, index).stream()))
                .toList());
    }

    private Optional<Judgement> ignoredExclusion(Table table, int index) {
        String name = table.nameOf(index);
        String column = table.name() + "." + name;
        List<String> related =
                Stream.concat(Stream.of(name), read.stream().map(Table::name)).toList();
        Object sample = input.data().sample(table, index).orElse(0);
        Optional<List<Object>> values =
                sample instanceof String ? input.data().values(table, index, MOST_VALUES) : Optional.empty();
        Optional<Value> excluded = naming(values).stream()
                .filter(value -> input.cues().excludes(value.text(), related) && !isSpelledInTheQuery(value.words()))
                .filter(value -> !isAStatus(value.text()))
                .findFirst();
        if (excluded.isPresent()) {
            return Optional.of(
                    ignored(column, excluded.get().text(), true, hasAnotherFilter(test -> !isAskedFor(test))));
        }
        String subject = ColumnNames.subjectOf(name);
        boolean picksRows = sample instanceof String
                || sample instanceof Boolean
                || table.fields().get(index).isInteger();
        return picksRows
                        && !ColumnNames.maySpeakOfMoney(name)
                        && input.cues().excludes(subject, List.of())
                        && !isSpelledInTheQuery(Words.of(subject))
                ? Optional.of(Judgement.undecided(
                        SchemaCheck.NAME,
                        "The question leaves rows out by " + subject + ", and the query never reads " + column + "."))
                : Optional.empty();
    }

    /** The status check judges "excluding cancelled", also where another column holds the same word. */
    private boolean isAStatus(String value) {
        return read.stream()
                .filter(table -> table.statusColumn() >= 0)
                .flatMap(table ->
                        input.data().values(table, table.statusColumn(), MOST_VALUES).orElse(List.of()).stream())
                .anyMatch(status -> DataFacts.text(status).equalsIgnoreCase(value));
    }

    /** A filter on what the question asks for does not also stand for what it leaves out. */
    private boolean isAskedFor(Expr test) {
        return ValueTest.of(test)
                .filter(found -> !found.negated()
                        && found.values().stream()
                                .allMatch(value -> input.cues()
                                        .mentionsOf(value, List.of())
                                        .equals(Set.of(Mention.NAMED))))
                .isPresent();
    }

    private Optional<Judgement> judge(Dimension dimension) {
        Catalog catalog = input.catalog();
        return catalog.find(dimension.column().table())
                .filter(table ->
                        read.stream().anyMatch(from -> catalog.reachedFrom(from).contains(table)))
                .filter(table ->
                        isUnread(table, table.indexOf(dimension.column().column())))
                .flatMap(table ->
                        catalog
                                .derived(
                                        VALUES,
                                        dimension.name(),
                                        () -> naming(Slicer.valuesOf(dimension, input.data())))
                                .stream()
                                .filter(value -> (input.cues().asksFor(value.words(), dimension.name())
                                                || isExcluded(value.text(), dimension))
                                        && !isSpelledInTheQuery(value.words()))
                                .map(value -> ignored(
                                        dimension.column().toString(),
                                        value.text(),
                                        isExcluded(value.text(), dimension),
                                        hasAnotherFilter(test -> true)))
                                .findFirst());
    }

    private static List<Value> naming(Optional<List<Object>> values) {
        return values.orElse(List.of()).stream()
                .map(DataFacts::text)
                .map(text -> new Value(text, Words.of(text)))
                .filter(value -> !value.words().holds(NO_NAME))
                .toList();
    }

    private boolean isExcluded(String value, Dimension dimension) {
        return input.cues().has(Cue.EXCLUSION) && input.cues().excludes(value, List.of(dimension.name()));
    }

    private boolean isUnread(Table table, int index) {
        return index != table.statusColumn()
                && !columns.stream()
                        .anyMatch(column -> table.equals(column.source().table()) && column.index() == index);
    }

    /** Another column, or a table of its own, may hold the same thing. */
    private boolean isSpelledInTheQuery(Words value) {
        return Stream.of(
                        read.stream().map(Table::name),
                        columns.stream().map(Expr.Column::name),
                        input.ownNodes().stream()
                                .flatMap(node -> node instanceof Expr.Literal literal
                                        ? Stream.of(literal.sql())
                                        : Stream.empty()))
                .flatMap(names -> names)
                .anyMatch(name -> Words.ofName(name).stems().containsAll(value.stems()));
    }

    private Judgement ignored(String column, String value, boolean excluded, boolean hasAnotherFilter) {
        String message = "The question names " + value + ", and the query never reads " + column + ".";
        return hasAnotherFilter
                ? Judgement.undecided(SchemaCheck.NAME, message)
                : Judgement.fail(new Fault(
                        FaultCode.SCHEMA_IGNORED_VALUE,
                        message,
                        "Filter on " + column + (excluded ? " <> " : " = ") + Dialect.quoteText(value)
                                + (excluded ? ", or NULL." : "."),
                        input.query().output(0).span()));
    }

    /** A key or a code may stand for the value. */
    private boolean hasAnotherFilter(Predicate<Expr> mayStandForIt) {
        return columns(input.ownNodes().stream()
                        .filter(test -> Values.isTest(test)
                                && !test.is("AND", "OR", "NOT")
                                && test.operands().stream().anyMatch(Expr.Literal.class::isInstance))
                        .filter(mayStandForIt)
                        .flatMap(Walk::nodes)
                        .toList())
                .stream()
                .anyMatch(column -> !column.source().isScan()
                        || !isStatusOrTime(column.source().requireTable(), column.index()));
    }

    private boolean isStatusOrTime(Table table, int column) {
        return FilterColumn.decidesCounting(table, column)
                || table.calendarColumn() >= 0
                || column == Timeline.clockOf(table, input.catalog())
                || input.data().holdsDates(table, column);
    }

    /** The columns among some nodes, each with those that it is made of. */
    private static List<Expr.Column> columns(List<Expr> nodes) {
        return nodes.stream()
                .filter(Expr.Column.class::isInstance)
                .map(Expr.Column.class::cast)
                .flatMap(column -> Stream.concat(Stream.of(column), Walk.columns(Rewrite.expand(column)).stream()))
                .toList();
    }
}
