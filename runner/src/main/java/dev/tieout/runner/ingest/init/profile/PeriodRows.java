package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SqlText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a table that count in a period, with the joins that reach their date, their status and their currency. */
public final class PeriodRows {
    private final TableProfile base;
    private final Map<List<Column>, String> aliases = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final StringBuilder from = new StringBuilder();
    private final List<String> tests = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final Set<String> doubts = new LinkedHashSet<>();
    private final boolean joined;
    private @Nullable String date;
    private boolean ownFirstLine = true;

    /** Which days a control takes in. */
    public enum Span {
        PERIOD,
        UP_TO_END,
        ALWAYS
    }

    private record End(TableProfile profile, String prefix) {}

    /**
     * The counted rows of a table.
     *
     * @param joins whether the caller will join further tables
     * @param laterLines whether it will read a column that an order's later lines fill, and not only its first
     */
    public PeriodRows(TableProfile base, Profiler profiler, boolean joins, boolean laterLines) {
        this.base = base;
        // A payment with a date of its own was made, whatever became of its invoice.
        Optional<List<Column>> toStatus =
                base.pathTo(TableProfile::leavesOutRows).filter(path -> path.isEmpty() || base.time == null);
        Optional<List<Column>> toDate = base.pathToDate();
        ownFirstLine = !laterLines || base.firstLines == null;
        joined = joins
                || !ownFirstLine
                || Stream.of(toStatus, toDate).flatMap(Optional::stream).anyMatch(path -> !path.isEmpty());
        from.append("FROM ").append(Naming.sql(base.table)).append(joined ? " " + alias(List.of(), base) : "");
        doubts.addAll(base.doubts);
        toStatus.map(this::follow).ifPresent(this::keepCounted);
        toDate.map(this::follow).ifPresent(end -> {
            Column column = Objects.requireNonNull(end.profile.time == null ? end.profile.calendar : end.profile.time)
                    .value();
            date = profiler.comparableDate(end.profile, column, sql(end, column));
            words.add("dated by " + nameOf(end.profile, column));
            doubts.addAll(end.profile.doubts);
        });
    }

    private void keepCounted(End end) {
        if (end.profile.status != null) {
            TableProfile.Status status = end.profile.status.value();
            tests.add(among(sql(end, status.column()), status.counted()));
            words.add("where " + nameOf(end.profile, status.column()) + " is "
                    + status.counted().stream().map(SqlText::plain).collect(Collectors.joining(" or ")));
        }
        for (Guess<TableProfile.Condition> guess : end.profile.conditions) {
            TableProfile.Condition condition = guess.value();
            tests.add(condition.sql().apply(sql(end, condition.column())));
            words.add(condition.words());
        }
        doubts.addAll(end.profile.doubts);
    }

    /** SQL that a value is one of these. */
    public static String among(String sql, Collection<Object> values) {
        String list = values.stream().map(SqlText::literal).collect(Collectors.joining(", "));
        return sql + (values.size() == 1 ? " = " + list : " IN (" + list + ")");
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
                join("JOIN " + Naming.sql(target.parent().table) + " " + alias + " ON " + alias + "."
                        + target.column().sql() + " = " + sql(end, path.get(step)));
            }
            end = new End(target.parent(), alias + ".");
        }
        return end;
    }

    private String alias(List<Column> path, TableProfile profile) {
        return aliases.computeIfAbsent(path, unused -> newAlias(profile));
    }

    /** A name for a table that the caller joins. */
    public String newAlias(TableProfile profile) {
        return SqlText.name(Naming.claim(taken, profile.noun.replaceFirst(".*_", ""), profile.noun));
    }

    public void join(String clause) {
        from.append('\n').append(clause);
    }

    /** A column of the table itself. */
    public String sql(Column column) {
        return sql(List.of(), column);
    }

    /** A column of the table that these references lead to. */
    public String sql(List<Column> path, Column column) {
        return sql(follow(path), column);
    }

    /** A later line takes a field from its order's first line. */
    private String sql(End end, Column column) {
        FirstLines first = end.profile.equals(base) && !ownFirstLine ? base.firstLines : null;
        if (first == null || !first.holds(column)) {
            return end.prefix + column.sql();
        }
        if (taken.add("first_line")) {
            join("JOIN " + Naming.sql(base.table) + " first_line ON first_line."
                    + first.order().sql() + " = " + end.prefix + first.order().sql() + " AND first_line."
                    + first.mark().sql() + " IS NOT NULL");
        }
        return "first_line." + column.sql();
    }

    /** SQL for a row's date, if it has one. */
    public Optional<String> date() {
        return Optional.ofNullable(date);
    }

    /** From FROM to the end of WHERE, with any further tests. */
    public String fromWhere(List<String> more, Span span) {
        List<String> all = new ArrayList<>(more);
        all.addAll(tests);
        if (date != null && span != Span.ALWAYS) {
            all.add((span == Span.PERIOD ? date + " >= :start AND " : "") + date + " < :end");
        }
        return from + (all.isEmpty() ? "" : "\nWHERE " + String.join("\n  AND ", all));
    }

    /** The end of a definition. */
    public String inWords() {
        return " in " + base.name() + words.stream().map(part -> ", " + part).collect(Collectors.joining()) + ".";
    }

    /** The open questions about which rows count, and when. */
    public Set<String> doubts() {
        return doubts;
    }
}
