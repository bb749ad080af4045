package dev.tieout.internal.draft;

import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the things that span rows, the amounts written again on each of those rows, and what one row is. */
final class Entities {
    private static final int FEWEST_WITNESSES = 5;
    private static final double MOST_SPLIT_DOCUMENTS = 0.01;

    private Entities() {}

    static void guess(Sketch sketch, Profiler profiler) {
        if (sketch.pathToDate().isPresent() || !sketch.amounts().isEmpty()) {
            sketch.columns.stream().filter(column -> spansRows(sketch, column)).forEach(column -> add(sketch, column));
        }
        sketch.entities.forEach((name, entity) -> {
            if (isDocument(sketch, entity.value(), profiler)) {
                sketch.documents.add(name);
            }
        });
        sketch.amounts().forEach(amount -> repeated(sketch, amount, profiler));
        if (sketch.grain == null) {
            sketch.grain = grain(sketch);
        }
    }

    private static boolean spansRows(Sketch sketch, Column column) {
        Guess<Sketch.Target> reference = sketch.references.get(column);
        return column.isIdentifier()
                && column.distinct() > 1
                && column.distinct() < column.filled()
                && !Hint.NOT_A_THING.fits(column.name())
                && (reference == null || reference.value().parent().calendar == null)
                && sketch.entities.values().stream()
                        .noneMatch(entity -> entity.value().equals(column));
    }

    private static void add(Sketch sketch, Column column) {
        String name = Naming.claim(
                new HashSet<>(sketch.entities.keySet()), Naming.thing(column.name()), Naming.snake(column.name()));
        sketch.entities.put(
                name,
                new Guess<>(
                        column,
                        Prose.count(column.distinct(), "value") + " on " + Prose.count(column.filled(), "row") + "."));
    }

    /** An order's lines share a day, and a customer's rows do not. */
    private static boolean isDocument(Sketch sketch, Column entity, Profiler profiler) {
        List<Column> path = sketch.pathToDate().orElse(null);
        if (path == null || entity.filled() < sketch.rows || entity.distinct() == entity.filled()) {
            return false;
        }
        if (path.contains(entity)) {
            return true;
        }
        String day = sketch.time == null ? path.get(0).sql() : profiler.day(sketch, sketch.time.value());
        long split = profiler.groups(sketch, List.of(entity), "MIN(" + day + ") <> MAX(" + day + ")");
        boolean oneDay = sketch.time != null && sketch.time.value().distinct() == 1;
        return !oneDay && split <= MOST_SPLIT_DOCUMENTS * profiler.groups(sketch, List.of(entity), "COUNT(*) > 1");
    }

    /** The same fee each month for one customer is no repeat, so the amount must stay the same within a document. */
    private static void repeated(Sketch sketch, Column amount, Profiler profiler) {
        List<String> steady = new ArrayList<>();
        for (String name : sketch.documents) {
            if (witnesses(sketch, name, amount, profiler) >= FEWEST_WITNESSES) {
                steady.add(name);
            }
        }
        if (steady.isEmpty() || Hint.QUANTITY.fits(amount.name())) {
            return;
        }
        String entity = steady.stream()
                .min(Comparator.comparing(name -> columnOf(sketch, name).distinct()))
                .orElseThrow();
        sketch.repeated.put(
                amount,
                new Guess<>(
                        entity,
                        "Never differs within one " + entity + ", and is not zero in "
                                + Prose.count(witnesses(sketch, entity, amount, profiler), "case")
                                + " of several rows."));
    }

    /** How many of the entity repeat an amount other than zero; none if it differs within any. */
    private static long witnesses(Sketch sketch, String entity, Column amount, Profiler profiler) {
        List<Column> by = List.of(columnOf(sketch, entity));
        String value = amount.sql();
        String differs = "MIN(" + value + ") <> MAX(" + value + ") OR COUNT(" + value + ") NOT IN (0, COUNT(*))";
        return profiler.groups(sketch, by, differs) > 0
                ? 0
                : profiler.groups(sketch, by, "COUNT(*) > 1 AND MAX(" + value + ") <> 0");
    }

    static Column columnOf(Sketch sketch, String entity) {
        return Objects.requireNonNull(sketch.entities.get(entity)).value();
    }

    private static @Nullable Guess<String> grain(Sketch sketch) {
        if (sketch.calendar != null) {
            return new Guess<>("day", "It is a calendar.");
        }
        if (sketch.key != null && sketch.key.value().size() == 1) {
            String thing = Naming.thing(sketch.key.value().get(0).name());
            boolean fuller = thing.contains("_") && !Naming.endsWith(sketch.noun, thing);
            String grain = fuller ? thing : sketch.noun;
            if (!sketch.entities.containsKey(grain)) {
                return new Guess<>(grain, fuller ? "From the key's name." : "From the table's name.");
            }
        }
        return sketch.documents.stream()
                .max(Comparator.comparing(name -> columnOf(sketch, name).distinct()))
                .map(name -> new Guess<>(name + "_line", "One " + name + " has several rows, which share their day."))
                .orElse(null);
    }
}
