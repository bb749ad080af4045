package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SchemaTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table's profile, and what has been guessed about it so far. */
public final class TableProfile {
    public final SchemaTable table;
    public final long rows;
    public final List<Column> columns;
    public final String noun;

    @Nullable
    public Guess<String> grain;

    @Nullable
    public Guess<List<Column>> key;

    @Nullable
    public Guess<Column> time;

    @Nullable
    public Guess<Column> calendar;

    @Nullable
    public Guess<Status> status;

    @Nullable
    public Guess<Column> currency;

    public final Map<String, Guess<Column>> entities = new LinkedHashMap<>();
    public final Map<Column, Guess<String>> repeated = new LinkedHashMap<>();
    public final Map<Column, Guess<Target>> references = new LinkedHashMap<>();

    /** The entities whose rows are the lines of one document, such as an order. */
    public final List<String> documents = new ArrayList<>();

    /** What a reader should know that is no rule. */
    public final List<String> notes = new ArrayList<>();

    /** Whether dbt describes it, so that its metrics and dimensions need no guessing. */
    public boolean imported;

    public record Target(TableProfile parent, Column column) {}

    /** A status column, and the values that count, as the engine gave them. */
    public record Status(Column column, List<Object> counted) {}

    public TableProfile(SchemaTable table, long rows, List<Column> columns) {
        this.table = table;
        this.rows = rows;
        this.columns = columns;
        this.noun = Naming.noun(table);
    }

    public String name() {
        return table.name();
    }

    public Optional<Column> column(String name) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public boolean isUnique(Column column) {
        return rows > 0 && column.distinct() == rows;
    }

    public boolean isKey(Column column) {
        return key != null && key.value().equals(List.of(column));
    }

    public List<Column> amounts() {
        return columns.stream()
                .filter(column -> column.isAmount() && !isKey(column) && !references.containsKey(column))
                .toList();
    }

    public List<Column> sensitive() {
        return columns.stream()
                .filter(column -> Hint.SENSITIVE.fits(column.name()))
                .toList();
    }

    public boolean pointsAt(TableProfile parent) {
        return references.values().stream()
                .anyMatch(target -> target.value().parent().equals(parent));
    }

    /** The referencing columns that lead to the nearest table that is wanted; none if this one is. */
    public Optional<List<Column>> pathTo(Predicate<TableProfile> wanted) {
        Map<TableProfile, List<Column>> paths = new HashMap<>(Map.of(this, List.of()));
        Deque<TableProfile> queue = new ArrayDeque<>(List.of(this));
        while (!queue.isEmpty()) {
            TableProfile next = queue.poll();
            List<Column> path = Objects.requireNonNull(paths.get(next));
            if (wanted.test(next)) {
                return Optional.of(path);
            }
            next.references.forEach((column, target) -> {
                TableProfile parent = target.value().parent();
                if (paths.putIfAbsent(
                                parent,
                                Stream.concat(path.stream(), Stream.of(column)).toList())
                        == null) {
                    queue.add(parent);
                }
            });
        }
        return Optional.empty();
    }

    public Target targetOf(Column column) {
        return Objects.requireNonNull(references.get(column)).value();
    }

    /** The way to the column that dates its rows: its own, a header's, or else a calendar's. */
    public Optional<List<Column>> pathToDate() {
        return calendar != null
                ? Optional.empty()
                : pathTo(other -> other.time != null).or(() -> pathTo(other -> other.calendar != null));
    }

    /** Takes out the rule that a code of lint is about, and says whether there was one. */
    public boolean withdraw(String code) {
        if (code.equals("registry/key-not-unique") && key != null) {
            key = null;
        } else if (code.equals("registry/unreadable-time") && time != null) {
            time = null;
        } else if (code.equals("registry/unknown-status") && status != null) {
            status = null;
        } else {
            return false;
        }
        return true;
    }
}
