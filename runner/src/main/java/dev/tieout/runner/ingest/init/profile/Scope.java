package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows of a table that count in a period, with the joins that reach their date and their status. */
public final class Scope {
    private final TableProfile base;
    private final Map<List<Column>, String> aliases = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final StringBuilder from = new StringBuilder();
    private final List<String> tests = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final boolean joined;

    private record End(TableProfile profile, String prefix) {}

    public Scope(TableProfile base, Profiler profiler) {
        this.base = base;
        // A payment with a date of its own was made, whatever became of its invoice.
        Optional<List<Column>> toStatus =
                base.pathTo(other -> other.status != null).filter(path -> path.isEmpty() || base.time == null);
        Optional<List<Column>> toDate = base.pathToDate();
        joined = Stream.of(toStatus, toDate).flatMap(Optional::stream).anyMatch(path -> !path.isEmpty());
        from.append("FROM ").append(Naming.sql(base.table)).append(joined ? " " + alias(List.of(), base) : "");
        toStatus.map(this::follow).ifPresent(this::keepCounted);
        toDate.map(this::follow).ifPresent(end -> {
            Column column = Objects.requireNonNull(end.profile.time == null ? end.profile.calendar : end.profile.time)
                    .value();
            String date = profiler.comparableDate(end.profile, column, end.prefix + column.sql());
            tests.add(date + " >= :start AND " + date + " < :end");
            words.add("dated by " + nameOf(end.profile, column));
        });
    }

    private void keepCounted(End end) {
        TableProfile.Status status = Objects.requireNonNull(end.profile.status).value();
        List<String> values = status.counted().stream().map(SqlText::literal).toList();
        tests.add(end.prefix
                + status.column().sql()
                + (values.size() == 1 ? " = " + values.get(0) : " IN (" + String.join(", ", values) + ")"));
        words.add("where " + nameOf(end.profile, status.column()) + " is "
                + status.counted().stream().map(SqlText::plain).collect(Collectors.joining(" or ")));
    }

    private String nameOf(TableProfile profile, Column column) {
        return (profile.equals(base) ? "" : profile.name() + ".") + column.name();
    }

    private End follow(List<Column> path) {
        End end = new End(base, joined ? alias(List.of(), base) + "." : "");
        for (int step = 0; step < path.size(); step++) {
            TableProfile.Target target = end.profile.targetOf(path.get(step));
            boolean fresh = !aliases.containsKey(path.subList(0, step + 1));
            String alias = alias(path.subList(0, step + 1), target.parent());
            if (fresh) {
                from.append("\nJOIN " + Naming.sql(target.parent().table) + " " + alias + " ON " + alias + "."
                        + target.column().sql() + " = " + end.prefix
                        + path.get(step).sql());
            }
            end = new End(target.parent(), alias + ".");
        }
        return end;
    }

    private String alias(List<Column> path, TableProfile profile) {
        return aliases.computeIfAbsent(
                path, unused -> SqlText.name(Naming.claim(taken, profile.noun.replaceFirst(".*_", ""), profile.noun)));
    }

    /** A column of the table itself. */
    public String sql(Column column) {
        return follow(List.of()).prefix + column.sql();
    }

    /** From FROM to the end of WHERE, with any further tests. */
    public String fromWhere(List<String> more) {
        List<String> all = Stream.concat(more.stream(), tests.stream()).toList();
        return from + (all.isEmpty() ? "" : "\nWHERE " + String.join("\n  AND ", all));
    }

    /** The end of a definition. */
    public String inWords() {
        return " in " + base.name() + words.stream().map(part -> ", " + part).collect(Collectors.joining()) + ".";
    }
}
