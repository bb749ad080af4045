package dev.tieout.runner.ingest.init.profile;

import dev.tieout.text.Prose;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds what identifies a table's rows. */
public final class Keys {
    private static final int MOST_PAIRS = 6;

    private Keys() {}

    public static void guess(TableProfile profile, Profiler profiler) {
        if (profile.key == null) {
            profile.key = declared(profile)
                    .or(() -> single(profile))
                    .or(() -> pair(profile, profiler))
                    .orElse(null);
        }
        if (profile.key == null && profile.rows > 0) {
            profile.notes.add(
                    "No key: no column that is named like one is filled and unique, nor a pair that was tried.");
        }
    }

    private static Optional<Guess<List<Column>>> declared(TableProfile profile) {
        return profile.table.keys().stream()
                .filter(key ->
                        key.stream().allMatch(name -> profile.column(name).isPresent()))
                .map(key -> key.stream()
                        .map(name -> profile.column(name).orElseThrow())
                        .toList())
                .findFirst()
                .map(key -> new Guess<>(key, "Declared by the database."));
    }

    /** Amounts and names are often unique by chance, so the data alone does not make a key. */
    private static Optional<Guess<List<Column>>> single(TableProfile profile) {
        return profile.columns.stream()
                .filter(column ->
                        profile.isUnique(column) && (column.isIdentifier() || isLeadingLabel(profile, column)))
                .min(Comparator.comparing((Column column) -> !isNamedForTable(profile, column))
                        .thenComparing(column -> !column.isIdentifier()))
                .map(column -> new Guess<>(
                        List.of(column), "Filled and different on all " + Prose.count(profile.rows, "row") + "."));
    }

    private static boolean isLeadingLabel(TableProfile profile, Column column) {
        return column.index() == 0
                && (column.kind() == Column.Kind.TEXT
                        || (column.kind() == Column.Kind.DATE && Hint.CALENDAR.fits(profile.noun)));
    }

    private static boolean isNamedForTable(TableProfile profile, Column column) {
        String thing = Naming.thing(column.name());
        return thing.isEmpty() || Naming.endsWith(profile.noun, thing);
    }

    private static Optional<Guess<List<Column>>> pair(TableProfile profile, Profiler profiler) {
        List<Column> parts = profile.columns.stream()
                .filter(column -> column.isIdentifier() && column.filled() == profile.rows)
                .toList();
        return parts.stream()
                .flatMap(first -> parts.stream()
                        .filter(second -> first.index() < second.index()
                                && (double) first.distinct() * second.distinct() >= profile.rows)
                        .map(second -> List.of(first, second)))
                .limit(MOST_PAIRS)
                .filter(pair -> profiler.groups(profile, pair, "COUNT(*) > 1") == 0)
                .findFirst()
                .map(pair -> new Guess<>(pair, "No two of the " + Prose.count(profile.rows, "row") + " share both."));
    }
}
