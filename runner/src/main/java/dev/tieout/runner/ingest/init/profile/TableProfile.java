package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SchemaTable;
import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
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

    @Nullable
    public Guess<String> timeGrain;

    @Nullable
    public Guess<VersionedTable> valid;

    @Nullable
    public FirstLines firstLines;

    @Nullable
    public Running runningBalance;

    /** The table in which a load kept the balances from before this one's first row. */
    @Nullable
    public TableProfile openings;

    /** The table in which a load kept the headings of a grouped report. */
    @Nullable
    public TableProfile headings;

    /** The column that points at a row's parent in the same table. */
    @Nullable
    public Column parent;

    /** Whether its levels are written again for each date. */
    public boolean snapshot;

    /** What rows must meet beside their status. */
    public final List<Guess<Condition>> conditions = new ArrayList<>();

    /** The columns that are never summed over time, with the evidence. */
    public final Map<Column, String> levels = new LinkedHashMap<>();

    public final Map<Column, Signs> signs = new HashMap<>();

    /** Amounts that go both ways, with nothing to say which. */
    public final Set<Column> unsigned = new HashSet<>();

    /** Open questions about which rows count and when, which every metric on the table carries. */
    public final List<String> doubts = new ArrayList<>();

    public final List<Column> currencyColumns = new ArrayList<>();
    final Map<Column, CurrencyColumns.Pairing> pairings = new HashMap<>();

    /** The amounts that move one running balance, whatever each row's currency. */
    final Set<Column> movements = new HashSet<>();

    /** For a column with few values, those on rows that moved the running balance. */
    final Map<Column, Set<Object>> provedValues = new HashMap<>();

    final Map<Column, Map<Object, Long>> values = new HashMap<>();
    private final Map<Column, List<Object>> leftOut = new HashMap<>();

    public final Map<String, Guess<Column>> entities = new LinkedHashMap<>();
    public final Map<Column, Guess<String>> repeated = new LinkedHashMap<>();

    /** For the amounts that too few documents show to be repeated, or not. */
    public final Map<Column, String> repeatDoubts = new LinkedHashMap<>();

    public final Map<Column, Guess<Target>> references = new LinkedHashMap<>();

    /** The entities whose rows are the lines of one document, such as an order. */
    public final List<String> documents = new ArrayList<>();

    /** What a reader should know that is no rule. */
    public final List<String> notes = new ArrayList<>();

    /** Whether dbt describes it, so that its metrics and dimensions need no guessing. */
    public boolean imported;

    public record Target(TableProfile parent, Column column) {}

    /** A running balance, the amounts that move it, and the column within whose values it runs. */
    public record Running(
            Column balance, List<Column> amounts, @Nullable Column within) {}

    /** A test that a row must pass, given its column as SQL. */
    public record Condition(Column column, UnaryOperator<String> sql, String words) {}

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
                .filter(column -> !levels.containsKey(column) && !currencyColumns.contains(column))
                .toList();
    }

    public boolean leavesOutRows() {
        return status != null || !conditions.isEmpty();
    }

    /** Rows with these values do not count. All others do, also those with none. */
    void leaveOut(Column column, List<Object> uncounted, String evidence) {
        leftOut.put(column, uncounted);
        String list = uncounted.stream().map(SqlText::literal).collect(Collectors.joining(", "));
        conditions.add(new Guess<>(
                new Condition(
                        column,
                        sql -> column.filled() == rows
                                ? sql + " NOT IN (" + list + ")"
                                : "(" + sql + " IS NULL OR " + sql + " NOT IN (" + list + "))",
                        "where " + column.name() + " is not "
                                + Prose.list(
                                        uncounted.stream().map(SqlText::plain).toList(), "or")),
                evidence));
    }

    boolean isLeftOut(Column column, Object value) {
        return leftOut.getOrDefault(column, List.of()).contains(value);
    }

    /** The table that these references lead to. */
    public TableProfile endOf(List<Column> path) {
        TableProfile end = this;
        for (Column step : path) {
            end = end.targetOf(step).parent();
        }
        return end;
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
        } else if (valid != null) {
            valid = null;
        } else if (timeGrain != null) {
            timeGrain = null;
        } else {
            return false;
        }
        return true;
    }
}
