package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Seeded subsets of the data, on which a query and its control must agree too. They come in pairs that split the rows
 * between them, so each row is missing from some probe. A row goes when a row that it references goes.
 */
public final class Subsets {
    public static final long SEED = 42;
    private static final int SMALL_ROWS = 10_000;
    private static final int FEWEST = 4;
    private static final int MOST = 32;
    private static final List<Integer> SPLITS = List.of(50, 25, 50, 15);

    private final DataFacts data;
    private final ProbeSchema schema;

    private Subsets(DataFacts data, ProbeSchema schema) {
        this.data = data;
        this.schema = schema;
    }

    public static List<Overlay> of(List<Query> controls, Query query, DataFacts data) {
        List<Source> sources = Stream.concat(controls.stream().flatMap(Walk::sources), Walk.sources(query))
                .toList();
        ProbeSchema schema = new ProbeSchema(
                Stream.concat(controls.stream(), Stream.of(query)).toList(), data);
        List<ProbedTable> probedTables = ProbedTable.among(sources, schema, data);
        List<Table> defining = controls.stream()
                .flatMap(control -> Walk.tables(control).stream())
                .flatMap(table -> data.catalog().reachedFrom(table).stream())
                .toList();
        // A right query may need all of a table that the control does not read, such as a second source of a name.
        boolean onlyDefining =
                schema.isDescribed() && probedTables.stream().anyMatch(probed -> defining.contains(probed.table()));
        List<String> things = probedTables.stream()
                .filter(probed -> !onlyDefining || defining.contains(probed.table()))
                .sorted(Comparator.comparing((ProbedTable probed) -> !defining.contains(probed.table()))
                        .thenComparing(probed -> -data.rowCount(probed.table())))
                .map(ProbedTable::thing)
                .distinct()
                .toList();
        long rows = sources.stream()
                .filter(Source::isScan)
                .map(Source::requireTable)
                .distinct()
                .mapToLong(data::rowCount)
                .sum();
        int count =
                things.isEmpty() ? 0 : rows < SMALL_ROWS ? MOST : Math.min(MOST, Math.max(FEWEST, 2 * things.size()));
        Subsets probes = new Subsets(data, schema);
        List<Overlay> overlays = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            int pair = index / 2;
            String thing = things.get(pair % things.size());
            List<ProbedTable> drawn = probedTables.stream()
                    .filter(probed -> probed.thing().equals(thing))
                    .toList();
            Draw draw = new Draw(
                    drawn,
                    drawn.stream().allMatch(probes::hasWholeKey),
                    SEED + pair,
                    (index % 2 == 0 ? " >= " : " < ") + SPLITS.get(pair / things.size() % SPLITS.size()));
            IdentityHashMap<Source, List<String>> written = new IdentityHashMap<>();
            overlays.add(source ->
                    source.isScan() ? written.computeIfAbsent(source, scan -> probes.keeps(scan, draw)) : List.of());
        }
        return overlays;
    }

    /** Which rows one probe keeps: those whose seeded number passes the test. */
    private record Draw(List<ProbedTable> probedTables, boolean onWholeNumbers, long seed, String test) {}

    /** Each copy of a key must give the same draw, so those in the tables that reference it must be whole too. */
    private boolean hasWholeKey(ProbedTable probed) {
        return isWhole(probed.table(), probed.key())
                && schema.tables().stream()
                        .flatMap(table -> data.catalog().reachedFrom(table).stream())
                        .flatMap(table -> schema.links(table).stream())
                        .filter(link -> link.parent().equals(probed.table())
                                && link.parentColumns().equals(probed.key()))
                        .allMatch(link -> isWhole(link.child(), link.columns()));
    }

    private boolean isWhole(Table table, List<Integer> key) {
        Predicate<UnaryOperator<String>> anyRow = test -> data.exists(
                "SELECT 1 FROM " + data.someRows(table, key) + " t0 WHERE " + test.apply(table.sql(key.get(0))));
        return key.size() == 1 && data.engine().holdsWholeNumbers(table.fields().get(key.get(0)), anyRow);
    }

    private List<String> keeps(Source scan, Draw draw) {
        return keeps(scan.requireTable(), column -> SqlWriter.of(scan.column(column)), draw, List.of());
    }

    private List<String> keeps(Table table, IntFunction<String> columns, Draw draw, List<Table> children) {
        List<Link> links = schema.links(table);
        List<String> conditions = new ArrayList<>();
        for (ProbedTable probed : draw.probedTables()) {
            if (probed.table().equals(table)) {
                conditions.add(drawn(probed.key(), columns, draw));
            }
        }
        List<Table> path = Stream.concat(children.stream(), Stream.of(table)).toList();
        for (Link link : links) {
            if (!path.contains(link.parent())) {
                follows(link, columns, draw, path).ifPresent(conditions::add);
            }
        }
        // A row that another row of its own table references stays, as a manager does.
        for (Link link : links) {
            if (link.parent().equals(table) && !conditions.isEmpty()) {
                Link back = new Link(table, link.parentColumns(), table, link.columns());
                return List.of("(" + String.join(" AND ", conditions) + " OR "
                        + Link.leadsTo(List.of(back), columns, any -> "1 = 1") + ")");
            }
        }
        return conditions;
    }

    private Optional<String> follows(Link link, IntFunction<String> columns, Draw draw, List<Table> path) {
        List<String> parent = keeps(link.parent(), link.parent()::sql, draw, path);
        if (parent.isEmpty()) {
            return Optional.empty();
        }
        // Where the parent is drawn on the very key that is referenced, the child's copy of it gives the same draw.
        if (parent.equals(List.of(drawn(link.parentColumns(), link.parent()::sql, draw)))) {
            return Optional.of("(" + columns.apply(link.columns().get(0)) + " IS NULL OR "
                    + drawn(link.columns(), columns, draw) + ")");
        }
        return Optional.of(Dialect.notTrue(
                Link.leadsTo(List.of(link), columns, any -> Dialect.notTrue(String.join(" AND ", parent)))));
    }

    private String drawn(List<Integer> key, IntFunction<String> columns, Draw draw) {
        List<String> values = key.stream().map(columns::apply).toList();
        String number = draw.onWholeNumbers() && values.size() == 1
                ? data.engine().drawOnWholeNumber(values.get(0), draw.seed())
                : data.engine().draw(values, draw.seed());
        return number + draw.test();
    }
}
