package dev.tieout.internal.check.probe;

import dev.tieout.Binding;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.control.MetricRun;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Probes that add rows which the data lacks today and may hold next month. Each is a copy of rows that count, under new
 * keys, with at most one value changed. Nothing is written to the warehouse.
 */
public final class AddedRows {
    private static final int MOST_PROBES = 120;
    private static final int COPIES = 3;

    /** The rows of one probe. */
    public static final class Probe {
        private final String kind;
        private final List<Row> rows;

        private Probe(String kind, List<Row> rows) {
            this.kind = kind;
            this.rows = rows;
        }

        /** What was added, in words that hold no value. */
        public String kind() {
            return kind;
        }
    }

    private final ProbeSchema schema;
    private final ColumnUses ofControls;
    private final ColumnUses ofBoth;
    private final ColumnUses ofQuery;
    private final Set<TableColumn> dimensions = new HashSet<>();
    private final boolean described;
    private final ProbeBase base;
    private final DataRules rules;
    private final RowCopier copier;
    private final RowChanges changes;
    private final List<Probe> probes = new ArrayList<>();
    private final Set<Row> laterRates = new LinkedHashSet<>();

    /** Makes the probes. Only the next snapshot of a period that has ended is dated after today. */
    public AddedRows(MetricRun control, Query query, Registry registry, LocalDate today, DataFacts data) {
        List<Query> controls =
                control.controls().stream().map(ControlQuery::query).toList();
        List<Query> all = Stream.concat(controls.stream(), Stream.of(query)).toList();
        Binding binding = control.binding();
        this.schema = new ProbeSchema(all, data);
        this.ofControls = new ColumnUses(controls);
        this.ofQuery = new ColumnUses(List.of(query));
        this.ofBoth = new ColumnUses(all);
        this.described = control.metric() != null || schema.isDescribed();
        for (Dimension dimension : registry.dimensions()) {
            String name = dimension.name();
            if (binding.by().contains(name)
                    || binding.where().containsKey(name)
                    || binding.excluding().containsKey(name)) {
                data.catalog()
                        .find(dimension.column().table())
                        .ifPresent(table -> Stream.of(dimension.column().column(), dimension.parent())
                                .filter(column -> table.indexOf(column) >= 0)
                                .forEach(column -> dimensions.add(new TableColumn(table, table.indexOf(column)))));
            }
        }
        ofBoth.read.addAll(dimensions);
        TableSamples samples = new TableSamples(schema, needed(all), data);
        this.base = new ProbeBase(query, controls, ControlQuery.parameters(binding.period()), schema, samples, data);
        this.rules = new DataRules(schema, samples, ofBoth, described, data);
        this.copier = new RowCopier(schema, base, rules, data);
        List<Period> periods = PeriodOverlap.present(binding.period(), binding.versus());
        this.changes = new RowChanges(schema, samples, rules, ofBoth, ofControls, new EdgeDays(periods, today), data);
        List<Table> tables = schema.tables().stream().filter(this::takesRows).toList();
        tables.forEach(this::addCopies);
        tables.forEach(this::addChanges);
    }

    private Set<TableColumn> needed(List<Query> queries) {
        Set<TableColumn> needed = new HashSet<>(dimensions);
        for (Query query : queries) {
            Walk.blocks(query)
                    .forEach(block -> Walk.nodes(block.expressions()).stream()
                            .filter(node -> node instanceof Expr.Column column
                                    && column.source().isScan())
                            .forEach(node -> TableColumn.of(node).ifPresent(needed::add)));
        }
        return needed;
    }

    /** A slice has looked its dimension's rows up already. A control that names rows by their key means no others. */
    private boolean takesRows(Table table) {
        if (schema.isLookup(table) || table.viewSql() != null || schema.hasVersions(table)) {
            return false;
        }
        Stream<TableColumn> identifying = Stream.concat(
                rules.keys(table).stream()
                        .filter(key -> key.size() == 1)
                        .map(key -> new TableColumn(table, key.get(0))),
                schema.linksTo(table).stream()
                        .map(link ->
                                new TableColumn(link.child(), link.columns().get(0))));
        return !described
                || schema.isDated(table)
                || (dimensions.stream().noneMatch(column -> column.table().equals(table))
                        && identifying.allMatch(
                                column -> ofControls.constants(column).isEmpty()));
    }

    /** The columns that one side uses and the other does not. */
    private List<TableColumn> only(ColumnUses one, ColumnUses other) {
        return one.used.stream()
                .filter(column -> !other.used.contains(column) && !dimensions.contains(column))
                .toList();
    }

    /** Where each side has columns of its own, they may say the same, as a date and its key do. */
    private boolean maySubstitute(Predicate<TableColumn> kind) {
        return described
                && only(ofControls, ofQuery).stream().anyMatch(kind)
                && only(ofQuery, ofControls).stream().anyMatch(kind);
    }

    private void addCopies(Table table) {
        List<Row> counted = base.counted(table);
        boolean referenced = !schema.linksTo(table).isEmpty();
        // A header's total may stand for its lines, so then only whole headers are copied.
        boolean wholeOnly = maySubstitute(ofBoth.measured::contains);
        if (wholeOnly && (table.timeColumn() < 0 || !referenced)) {
            return;
        }
        for (Row row : counted.subList(0, described ? Math.min(1, counted.size()) : counted.size())) {
            boolean onlyChild = ofBoth.used.stream()
                    .anyMatch(column -> column.table().equals(table) && rules.picksOneOfEach(column, row));
            if (onlyChild) {
                continue;
            }
            String another = "a second row like one that " + table.name() + " has";
            if (referenced) {
                add(
                        another + ", with rows of its own that reference it",
                        described ? 1 : COPIES,
                        () -> copier.family(row, row, row));
            }
            if (!referenced || !schema.isDated(table)) {
                add(
                        referenced ? another + ", which nothing references yet" : another,
                        described ? 1 : COPIES,
                        () -> orForNewHolder(copier.alone(row), row));
            }
        }
    }

    private void addChanges(Table table) {
        if (base.counted(table).isEmpty() || maySubstitute(ofBoth.measured::contains)) {
            return;
        }
        Row row = base.counted(table).get(0);
        Row header = copier.header(row);
        int dates = 0;
        for (TableColumn column : ofBoth.read) {
            boolean shared =
                    (ofControls.used.contains(column) && ofQuery.used.contains(column)) || dimensions.contains(column);
            boolean toHeader = schema.leadsToHeader(column);
            // What only the control's own joins would lose is no fault of the query.
            boolean counts = ofQuery.read.contains(column) || ofControls.used.contains(column) || shared;
            if (column.table().equals(table) && counts && !toHeader && (shared || !maySubstitute(any -> true))) {
                int count = 0;
                boolean date = EdgeDays.day(
                                rules.storedValues(column).stream().findFirst().orElse(null))
                        .isPresent();
                int fewest = date ? ++dates : 1;
                for (RowChanges.Change change : changes.of(column, row, dimensions.contains(column))) {
                    // Unequal numbers of copies keep a row that a query wrongly takes from making up for one that it
                    // loses.
                    add(
                            change.kind() + " in " + table.name(),
                            fewest + count++ % (COPIES + 1),
                            () -> orForNewHolder(copier.family(header, row, change.row()), change.row()));
                    EdgeDays.day(change.row().get(column.index()))
                            .filter(day -> column.index() == table.timeColumn())
                            .map(changes::ratesFor)
                            .ifPresent(laterRates::addAll);
                }
            }
        }
    }

    /** Where a table of levels has no room for the copies, the row is one of a new account. */
    private List<Row> orForNewHolder(List<Row> copies, Row row) {
        Table table = row.table();
        if (!copies.isEmpty() || table.rules().levels().isEmpty()) {
            return copies;
        }
        return schema.links(table).stream()
                .filter(link ->
                        link.columns().size() == 1 && schema.datedKey(table).equals(Optional.of(link.columns())))
                .filter(link -> schema.tables().contains(link.parent())
                        ? takesRows(link.parent())
                        : dimensions.isEmpty()
                                && ofControls
                                        .constants(new TableColumn(
                                                table, link.columns().get(0)))
                                        .isEmpty())
                .findFirst()
                .map(link -> copier.forNewHolder(row, link))
                .orElse(List.of());
    }

    private void add(String kind, int copies, Supplier<List<Row>> rows) {
        List<Row> all = probes.size() < MOST_PROBES
                ? Stream.generate(rows).limit(copies).flatMap(List::stream).toList()
                : List.of();
        if (!all.isEmpty()) {
            probes.add(new Probe(kind, all));
        }
    }

    /** Whether the registry describes the figure or its tables. */
    public boolean isDescribed() {
        return described;
    }

    public List<Probe> probes() {
        return probes;
    }

    /** The tables as they would be with the rows of some probes. With none, they are only cut to size. */
    public Overlay overlay(List<Probe> some) {
        return base.with(Stream.concat(laterRates.stream(), some.stream().flatMap(probe -> probe.rows.stream()))
                .toList());
    }
}
