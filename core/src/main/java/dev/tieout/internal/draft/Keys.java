package dev.tieout.internal.draft;

import dev.tieout.text.Prose;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds what identifies a table's rows. */
final class Keys {
    private static final int MOST_PAIRS = 6;

    private Keys() {}

    static void guess(Sketch sketch, Profiler profiler) {
        if (sketch.key == null) {
            sketch.key = declared(sketch)
                    .or(() -> single(sketch))
                    .or(() -> pair(sketch, profiler))
                    .orElse(null);
        }
        if (sketch.key == null && sketch.rows > 0) {
            sketch.notes.add(
                    "No key: no column that is named like one is filled and unique, nor a pair that was tried.");
        }
    }

    private static Optional<Guess<List<Column>>> declared(Sketch sketch) {
        return sketch.table.keys().stream()
                .filter(key ->
                        key.stream().allMatch(index -> sketch.column(index).isPresent()))
                .map(key -> key.stream()
                        .map(index -> sketch.column(index).orElseThrow())
                        .toList())
                .findFirst()
                .map(key -> new Guess<>(key, "Declared by the database."));
    }

    /** Amounts and names are often unique by chance, so the data alone does not make a key. */
    private static Optional<Guess<List<Column>>> single(Sketch sketch) {
        return sketch.columns.stream()
                .filter(column -> sketch.isUnique(column) && (column.isIdentifier() || isLeadingLabel(sketch, column)))
                .min(Comparator.comparing((Column column) -> !isNamedForTable(sketch, column))
                        .thenComparing(column -> !column.isIdentifier()))
                .map(column -> new Guess<>(
                        List.of(column), "Filled and different on all " + Prose.count(sketch.rows, "row") + "."));
    }

    private static boolean isLeadingLabel(Sketch sketch, Column column) {
        return column.index() == 0
                && (column.kind() == Column.Kind.TEXT
                        || (column.kind() == Column.Kind.DATE && Hint.CALENDAR.fits(sketch.noun)));
    }

    private static boolean isNamedForTable(Sketch sketch, Column column) {
        String thing = Naming.thing(column.name());
        return thing.isEmpty() || Naming.endsWith(sketch.noun, thing);
    }

    private static Optional<Guess<List<Column>>> pair(Sketch sketch, Profiler profiler) {
        List<Column> parts = sketch.columns.stream()
                .filter(column -> column.isIdentifier() && column.filled() == sketch.rows)
                .toList();
        return parts.stream()
                .flatMap(first -> parts.stream()
                        .filter(second -> first.index() < second.index()
                                && (double) first.distinct() * second.distinct() >= sketch.rows)
                        .map(second -> List.of(first, second)))
                .limit(MOST_PAIRS)
                .filter(pair -> profiler.groups(sketch, pair, "COUNT(*) > 1") == 0)
                .findFirst()
                .map(pair -> new Guess<>(pair, "No two of the " + Prose.count(sketch.rows, "row") + " share both."));
    }
}
