package dev.tieout.internal.draft;

import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.warehouse.Table;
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
final class TableProfile {
    final Table table;
    final long rows;
    final List<Column> columns;
    final String noun;

    @Nullable
    Guess<String> grain;

    @Nullable
    Guess<List<Column>> key;

    @Nullable
    Guess<Column> time;

    @Nullable
    Guess<Column> calendar;

    @Nullable
    Guess<Status> status;

    @Nullable
    Guess<Column> currency;

    final Map<String, Guess<Column>> entities = new LinkedHashMap<>();
    final Map<Column, Guess<String>> repeated = new LinkedHashMap<>();
    final Map<Column, Guess<Target>> references = new LinkedHashMap<>();

    /** The entities whose rows are the lines of one document, such as an order. */
    final List<String> documents = new ArrayList<>();

    /** What a reader should know that is no rule. */
    final List<String> notes = new ArrayList<>();

    /** Whether dbt describes it, so that its metrics and dimensions need no guessing. */
    boolean imported;

    record Target(TableProfile parent, Column column) {}

    /** A status column, and the values that count, as the engine gave them. */
    record Status(Column column, List<Object> counted) {}

    TableProfile(Table table, long rows, List<Column> columns) {
        this.table = table;
        this.rows = rows;
        this.columns = columns;
        this.noun = Naming.noun(table);
    }

    String name() {
        return table.name();
    }

    Optional<Column> column(String name) {
        return column(table.indexOf(name));
    }

    Optional<Column> column(int index) {
        return columns.stream().filter(column -> column.index() == index).findFirst();
    }

    boolean isUnique(Column column) {
        return rows > 0 && column.distinct() == rows;
    }

    boolean isKey(Column column) {
        return key != null && key.value().equals(List.of(column));
    }

    List<Column> amounts() {
        return columns.stream()
                .filter(column -> column.isAmount() && !isKey(column) && !references.containsKey(column))
                .toList();
    }

    List<Column> sensitive() {
        return columns.stream()
                .filter(column -> Hint.SENSITIVE.fits(column.name()))
                .toList();
    }

    boolean pointsAt(TableProfile parent) {
        return references.values().stream()
                .anyMatch(target -> target.value().parent().equals(parent));
    }

    /** The referencing columns that lead to the nearest table that is wanted; none if this one is. */
    Optional<List<Column>> pathTo(Predicate<TableProfile> wanted) {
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

    Target targetOf(Column column) {
        return Objects.requireNonNull(references.get(column)).value();
    }

    /** The way to the column that dates its rows: its own, a header's, or else a calendar's. */
    Optional<List<Column>> pathToDate() {
        return calendar != null
                ? Optional.empty()
                : pathTo(other -> other.time != null).or(() -> pathTo(other -> other.calendar != null));
    }

    /** Takes out the rule that a code of lint is about, and says whether there was one. */
    boolean withdraw(String code) {
        if (FaultCode.REGISTRY_KEY_NOT_UNIQUE.is(code) && key != null) {
            key = null;
        } else if (FaultCode.REGISTRY_UNREADABLE_TIME.is(code) && time != null) {
            time = null;
        } else if (FaultCode.REGISTRY_UNKNOWN_STATUS.is(code) && status != null) {
            status = null;
        } else {
            return false;
        }
        return true;
    }
}
