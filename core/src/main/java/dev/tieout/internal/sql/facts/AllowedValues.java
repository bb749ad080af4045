package dev.tieout.internal.sql.facts;

import dev.tieout.Span;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The statuses or days that a query's filters allow. The conditions on that column alone are handed to the engine, so any
 * spelling is judged by its effect. Every other condition is assumed to let the row in.
 */
public final class AllowedValues {
    private final FilterColumn filterColumn;
    private final DataFacts data;
    private final Predicate<Integer> followsFilterColumn;
    private final Source scan;
    private final Source source;
    private final EqualColumns equal;
    private final Set<Source> sameValueScans;
    private final Set<Source> lookups = new LinkedHashSet<>();
    private final List<Expr> tests = new ArrayList<>();
    private final Expr predicate;
    private boolean exact = true;

    /**
     * @param followsFilterColumn the columns of the filter column's table whose value follows from the filter column's
     * @param bucket SQL over {@link DataFacts#scan} for the value that is judged: the status, or the day
     */
    public AllowedValues(
            Source source,
            List<Expr> conditions,
            FilterColumn filterColumn,
            Predicate<Integer> followsFilterColumn,
            String bucket,
            DataFacts data) {
        this.filterColumn = filterColumn;
        this.data = data;
        this.followsFilterColumn = followsFilterColumn;
        this.scan = DataFacts.scan(filterColumn.table());
        this.source = source;
        this.equal = new EqualColumns(conditions);
        this.sameValueScans = equal.sameValueScans(
                source, filterColumn, columns -> data.determines(filterColumn.table(), columns, bucket));
        List<Expr> moved = conditions.stream()
                .map(condition -> asExclusion(condition).orElseGet(() -> Rewrite.leaves(condition, this::ontoScan)))
                .toList();

        findLookups(
                moved.stream().map(AllowedValues::atoms).flatMap(List::stream).toList());
        this.predicate = Rewrite.all(
                moved.stream().map(condition -> mayBe(condition, true)).toList());
    }

    /** The FROM and WHERE that give the allowed rows, with the filter column's table as {@link DataFacts#scan}. */
    public String fromWhere() {
        return fromWhere(SqlWriter.of(scan));
    }

    /** The same, with other rows standing in for that table under its alias. */
    public String fromWhere(String rows) {
        List<String> sources = Stream.concat(Stream.of(rows), lookups.stream().map(SqlWriter::of))
                .toList();
        return " FROM " + String.join(", ", sources) + " WHERE " + SqlWriter.of(predicate.parenthesized());
    }

    /** Whether the only test on the filter column is that it is one of exactly these texts. */
    public boolean listsExactly(Collection<String> values) {
        return tests.size() == 1
                && Walk.conjuncts(predicate).contains(tests.get(0))
                && tests.get(0).is("=", "IN")
                && tests.get(0).operands().stream()
                        .allMatch(side -> side instanceof Column || side instanceof Expr.Literal)
                && ValueTest.of(tests.get(0))
                        .filter(test -> test.column().source().equals(scan)
                                && Set.copyOf(test.values()).equals(Set.copyOf(values)))
                        .isPresent();
    }

    /** The conditions of {@link #fromWhere}. */
    List<Expr> conditions() {
        return Walk.conjuncts(predicate).stream()
                .filter(condition -> !condition.equals(Rewrite.TRUE))
                .toList();
    }

    /** Whether {@link #fromWhere} can give a row of the filter column's table more than once. */
    public boolean mayRepeatRows() {
        List<Expr> required = Walk.conjuncts(predicate);
        return !lookups.stream().allMatch(lookup -> required.stream().anyMatch(test -> picksOneRow(test, lookup)));
    }

    private boolean picksOneRow(Expr test, Source lookup) {
        return test.is("=")
                && (isKeyedBy(test.operand(0), test.operand(1), lookup)
                        || isKeyedBy(test.operand(1), test.operand(0), lookup));
    }

    /** Whether a column of the filter column's table is compared with a column that the data shows to be unique in a lookup. */
    private boolean isKeyedBy(Expr key, Expr reference, Source lookup) {
        return key instanceof Column own
                && own.source().equals(lookup)
                && lookup.isScan()
                && reference instanceof Column other
                && other.source().equals(scan)
                && lookup.requireTable().fields().get(own.index()).isInteger()
                && data.isUnique(lookup, List.of(own), List.of());
    }

    /** Whether {@link #fromWhere} reads no other column of the table. */
    public boolean readsOnlyFilterColumn() {
        return Walk.columns(predicate).stream()
                .allMatch(column -> !column.source().equals(scan) || column.index() == filterColumn.column());
    }

    /** The conditions that select on the filter column, without those that only join a lookup table. */
    public List<Expr> tests() {
        return tests;
    }

    /** False where a condition on the filter column could not be evaluated, so that fewer rows may really be let in. */
    public boolean isExact() {
        return exact;
    }

    /** Whether the query reads the table that holds the filter column for these rows at all. */
    public boolean isJoined() {
        return !sameValueScans.isEmpty();
    }

    /** The piece of SQL that the tests take up, where they stand together. */
    public Optional<Span> span() {
        List<Span> spans = tests.stream().map(Expr::span).toList();
        if (spans.isEmpty()) {
            return Optional.empty();
        }
        int start = spans.stream().mapToInt(Span::start).min().orElseThrow();
        int end = spans.stream().mapToInt(Span::end).max().orElseThrow();
        int own = spans.stream()
                .distinct()
                .mapToInt(span -> span.end() - span.start())
                .sum();
        return Optional.of(end - start <= 2 * own ? new Span(start, end) : spans.get(0));
    }

    /** A group's first or last value stands for the group's, as when an order is dated by MIN of its lines' times. */
    private Expr ontoScan(Expr leaf) {
        if (leaf instanceof Expr.Aggregate aggregate
                && aggregate.is("min", "max")
                && aggregate.window() == null
                && aggregate.filter() == null) {
            Expr inner = Rewrite.leaves(aggregate.arguments().get(0), this::ontoScan);
            boolean evaluated = Walk.columns(inner).stream().allMatch(this::isEvaluated)
                    && Choice.of(inner).isEmpty()
                    && !Values.isTest(inner);
            return evaluated ? inner : leaf;
        }
        return leaf instanceof Column column
                        && sameValueScans.contains(column.source())
                        && followsFilterColumn.test(column.index())
                ? new Column(scan, column.index(), column.span())
                : leaf;
    }

    /** Such as {@code order_id NOT IN (the cancelled orders)}, which is a filter on the status in other words. */
    private Optional<Expr> asExclusion(Expr written) {
        Expr condition = Conditions.asNotIn(written);
        if (!(condition.is("NOT IN") && condition.operand(1) instanceof Expr.Subquery subquery && isPlain(condition))) {
            return Optional.empty();
        }
        List<Integer> keys =
                Walk.columns(condition).stream().map(this::indexInScan).toList();
        List<Column> tested = testedIn(subquery.query());
        return !keys.isEmpty()
                        && !keys.contains(-1)
                        && tested.stream().anyMatch(this::isFilterColumn)
                        && tested.stream()
                                .allMatch(column -> isFilterColumn(column)
                                        || (decidesCounting(filterColumn.column())
                                                && filterColumn
                                                        .table()
                                                        .equals(column.source().table())
                                                && decidesCounting(column.index())))
                        && data.determines(filterColumn.table(), keys, filterColumn.column())
                ? Optional.of(Rewrite.leaves(
                        condition,
                        leaf -> leaf instanceof Column column
                                ? new Column(scan, indexInScan(column), column.span())
                                : leaf))
                : Optional.empty();
    }

    private boolean decidesCounting(int column) {
        return FilterColumn.decidesCounting(filterColumn.table(), column);
    }

    /** The column of the filter column's table that a column equals, by a join or by the row's reference. -1 for none. */
    private int indexInScan(Column column) {
        if (filterColumn.path().size() == 1
                && column.source().equals(source)
                && filterColumn.path().get(0).columns().equals(List.of(column.index()))) {
            return filterColumn.path().get(0).parentColumns().get(0);
        }
        return IntStream.range(0, scan.columns().size())
                .filter(index -> sameValueScans.stream()
                        .anyMatch(other -> equal.equal(column.source(), column.index(), other, index)))
                .findFirst()
                .orElse(-1);
    }

    private static List<Expr> atoms(Expr condition) {
        return condition.is("AND", "OR", "NOT", "NOT TRUE")
                ? condition.operands().stream()
                        .map(AllowedValues::atoms)
                        .flatMap(List::stream)
                        .toList()
                : List.of(condition);
    }

    private void findLookups(List<Expr> atoms) {
        int known = -1;
        while (known != lookups.size()) {
            known = lookups.size();
            for (Expr atom : atoms) {
                List<Column> columns = Walk.columns(atom);
                List<Column> others =
                        columns.stream().filter(column -> !isEvaluated(column)).toList();
                if (others.size() < columns.size()
                        && areOfOneSource(others)
                        && isPlain(atom)
                        && !joinsRateByCurrency(atom, columns)
                        && isLookup(others.get(0).source())
                        && (atom.is("=") || !isJoinedByKey(others.get(0).source(), atoms))) {
                    lookups.add(others.get(0).source());
                }
            }
        }
    }

    /** Such a table's dates pick its own version for a row, and do not pick rows. */
    private boolean isJoinedByKey(Source source, List<Expr> atoms) {
        return atoms.stream()
                .anyMatch(atom -> atom.is("=")
                        && RowQueries.reads(atom, source)
                        && Walk.columns(atom).stream()
                                .anyMatch(column -> !column.source().equals(source) && !isEvaluated(column)));
    }

    private static boolean areOfOneSource(List<Column> columns) {
        return !columns.isEmpty()
                && columns.stream()
                        .allMatch(
                                column -> column.source().equals(columns.get(0).source()));
    }

    /** A calendar, a table of statuses or periods, or a list that the query writes out. */
    private boolean isLookup(Source source) {
        if (source.call() != null) {
            return Walk.columns(source.call()).isEmpty();
        }
        if (source.query() != null && source.table() == null) {
            return Walk.outerColumns(source.query()).isEmpty()
                    && Walk.tables(source.query()).stream().allMatch(this::isLookup);
        }
        return source.table() != null && isLookup(source.table());
    }

    private boolean isLookup(Table table) {
        if (table.calendarColumn() >= 0) {
            return true;
        }
        boolean describesRows = data.catalog().links(filterColumn.table()).stream()
                .anyMatch(link ->
                        link.parent().equals(table) && !link.columns().stream().allMatch(followsFilterColumn));
        return !describesRows
                && !data.catalog().reachedFrom(table).contains(filterColumn.table())
                && table.timeColumn() < 0
                && table.statusColumn() < 0;
    }

    private boolean isEvaluated(Column column) {
        return column.source().equals(scan) || lookups.contains(column.source());
    }

    /** Whether it can be evaluated alone: it has no aggregate and no correlated subquery. */
    private static boolean isPlain(Expr atom) {
        return !Walk.holds(
                atom,
                node -> node instanceof Expr.Aggregate
                        || (node instanceof Expr.Subquery subquery
                                && !Walk.outerColumns(subquery.query()).isEmpty()));
    }

    private Expr mayBe(Expr condition, boolean wanted) {
        if (condition.is("AND", "OR")) {
            List<Expr> parts = condition.operands().stream()
                    .map(part -> mayBe(part, wanted))
                    .toList();
            return condition.is("AND") ? Rewrite.all(parts) : Rewrite.any(parts);
        }
        if (condition instanceof Expr.Operation negation && negation.is("NOT", "NOT TRUE")) {
            return negation.withOperands(
                    List.of(mayBe(negation.operand(0), !wanted).parenthesized()));
        }
        List<Column> columns = Walk.columns(condition);
        if (!columns.isEmpty() && columns.stream().allMatch(this::isEvaluated) && isPlain(condition)) {
            if (areOfOneSource(columns) || !condition.is("=")) {
                tests.add(condition);
            }
            return condition;
        }
        exact &= !mayRestrictFilterColumn(condition, columns);
        return wanted ? Rewrite.TRUE : Rewrite.FALSE;
    }

    /** A ranking by time or a gap between two events restricts rows, but says nothing of which days or statuses count. */
    private boolean mayRestrictFilterColumn(Expr condition, List<Column> columns) {
        Predicate<Column> ofSameValueScan = column -> sameValueScans.contains(column.source());
        if (Walk.holds(condition, node -> node instanceof Expr.Aggregate aggregate && aggregate.window() != null)) {
            return false;
        }
        if (picksAnotherTablesRow(condition) || joinsRateByCurrency(condition, columns)) {
            return false;
        }
        if (columns.stream()
                .anyMatch(column -> isEvaluated(column)
                        || (ofSameValueScan.test(column) && followsFilterColumn.test(column.index())))) {
            return condition.is("=")
                    || !isPlain(condition)
                    || columns.stream().anyMatch(column -> column.source().table() == null)
                    || columns.stream().allMatch(column -> isEvaluated(column) || ofSameValueScan.test(column));
        }
        return Walk.holds(
                        condition,
                        node -> node instanceof Expr.Subquery subquery
                                && testedIn(subquery.query()).stream().anyMatch(this::isFilterColumn))
                && columns.stream().anyMatch(column -> selectsWholeBuckets(column, ofSameValueScan));
    }

    private boolean joinsRateByCurrency(Expr condition, List<Column> columns) {
        return condition.is("=")
                && columns.stream().noneMatch(column -> column.source().equals(scan))
                && columns.stream()
                        .filter(this::isEvaluated)
                        .flatMap(column -> Values.tableColumns(column).stream())
                        .anyMatch(
                                column -> Currencies.isRateTable(column.source().requireTable(), data)
                                        && Currencies.holdsCurrencies(column, data));
    }

    /** Such as the latest exchange rate up to a row's date. */
    private boolean picksAnotherTablesRow(Expr condition) {
        return condition.is("=")
                && condition.operand(0) instanceof Column column
                && column.source().isScan()
                && !filterColumn.table().equals(column.source().table())
                && !isEvaluated(column)
                && condition.operand(1) instanceof Expr.Subquery latest
                && Walk.tables(latest.query()).equals(List.of(column.source().requireTable()));
    }

    private boolean selectsWholeBuckets(Column column, Predicate<Column> ofSameValueScan) {
        if (!filterColumn.path().isEmpty()) {
            return column.source().table() != null
                    && column.source().table().equals(filterColumn.path().get(0).child());
        }
        return ofSameValueScan.test(column)
                && data.determines(filterColumn.table(), List.of(column.index()), filterColumn.column());
    }

    private static List<Column> testedIn(Query query) {
        return Walk.blocks(query).stream()
                .flatMap(block -> block.predicates().stream())
                .flatMap(predicate -> Walk.columns(predicate).stream())
                .toList();
    }

    private boolean isFilterColumn(Column column) {
        return filterColumn.table().equals(column.source().table()) && followsFilterColumn.test(column.index());
    }
}
