package dev.tieout.runner.ingest.init.profile;

import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the things that span rows, the amounts written again on each of those rows, and what one row is. */
public final class Entities {
    private static final int FEWEST_REPEATS = 5;
    private static final double MOST_SPLIT_DOCUMENTS = 0.01;

    private Entities() {}

    public static void guess(TableProfile profile, Profiler profiler) {
        if (profile.pathToDate().isPresent() || !profile.amounts().isEmpty()) {
            profile.columns.stream()
                    .filter(column -> spansRows(profile, column))
                    .forEach(column -> add(profile, column));
        }
        profile.entities.forEach((name, entity) -> {
            if (isDocument(profile, entity.value(), profiler)) {
                profile.documents.add(name);
            }
        });
        profile.amounts().forEach(amount -> repeated(profile, amount, profiler));
        if (profile.grain == null) {
            profile.grain = grain(profile);
        }
    }

    private static boolean spansRows(TableProfile profile, Column column) {
        Guess<TableProfile.Target> reference = profile.references.get(column);
        return column.isIdentifier()
                && column.distinct() > 1
                && column.distinct() < column.filled()
                && !Hint.NOT_A_THING.fits(column.name())
                && (reference == null || reference.value().parent().calendar == null)
                && profile.entities.values().stream()
                        .noneMatch(entity -> entity.value().equals(column));
    }

    private static void add(TableProfile profile, Column column) {
        String name = Naming.claim(
                new HashSet<>(profile.entities.keySet()), Naming.thing(column.name()), Naming.snake(column.name()));
        profile.entities.put(
                name,
                new Guess<>(
                        column,
                        Prose.count(column.distinct(), "value") + " on " + Prose.count(column.filled(), "row") + "."));
    }

    /** An order's lines share a day, and a customer's rows do not. */
    private static boolean isDocument(TableProfile profile, Column entity, Profiler profiler) {
        List<Column> path = profile.pathToDate().orElse(null);
        if (path == null || entity.filled() < profile.rows || entity.distinct() == entity.filled()) {
            return false;
        }
        if (path.contains(entity)) {
            return true;
        }
        String day = profile.time == null ? path.get(0).sql() : profiler.day(profile, profile.time.value());
        long split = profiler.groups(profile, List.of(entity), "MIN(" + day + ") <> MAX(" + day + ")");
        boolean oneDay = profile.time != null && profile.time.value().distinct() == 1;
        return !oneDay && split <= MOST_SPLIT_DOCUMENTS * profiler.groups(profile, List.of(entity), "COUNT(*) > 1");
    }

    /** The same fee each month for one customer is no repeat, so the amount must stay the same within a document. */
    private static void repeated(TableProfile profile, Column amount, Profiler profiler) {
        List<String> steady = new ArrayList<>();
        for (String name : profile.documents) {
            long repeats = repeats(profile, name, amount, profiler);
            if (repeats >= FEWEST_REPEATS) {
                steady.add(name);
            } else if (repeats > 0 && !Hint.QUANTITY.fits(amount.name())) {
                boolean once = isDocumentTotal(profile, name, amount, profiler);
                if (once) {
                    steady.add(name);
                }
                profile.repeatDoubts.put(
                        amount,
                        amount.name() + " never differs within one " + name
                                + ", but few have several rows. It is counted "
                                + (once ? "once for each " + name + "." : "on every row."));
            }
        }
        if (steady.isEmpty() || Hint.QUANTITY.fits(amount.name())) {
            return;
        }
        String entity = steady.stream()
                .min(Comparator.comparing(name -> columnOf(profile, name).distinct()))
                .orElseThrow();
        profile.repeated.put(
                amount,
                new Guess<>(
                        entity,
                        "Never differs within one " + entity + ", and is not zero in "
                                + Prose.count(repeats(profile, entity, amount, profiler), "case")
                                + " of several rows."));
    }

    /** Named for the whole document, beside an amount that does differ from line to line. */
    private static boolean isDocumentTotal(TableProfile profile, String entity, Column amount, Profiler profiler) {
        List<String> words = List.of(Naming.snake(amount.name()).split("_", -1));
        List<Column> by = List.of(columnOf(profile, entity));
        return (words.contains("total") || words.contains("subtotal") || words.contains(entity))
                && !words.contains("line")
                && profile.amounts().stream()
                        .filter(other -> Hint.AMOUNT.fits(other.name()) && !Hint.PART.fits(other.name()))
                        .anyMatch(other ->
                                profiler.groups(profile, by, "MIN(" + other.sql() + ") <> MAX(" + other.sql() + ")")
                                        > 0);
    }

    /** How many of the entity repeat an amount other than zero; none if it differs within any. */
    private static long repeats(TableProfile profile, String entity, Column amount, Profiler profiler) {
        List<Column> by = List.of(columnOf(profile, entity));
        String value = amount.sql();
        String differs = "MIN(" + value + ") <> MAX(" + value + ") OR COUNT(" + value + ") NOT IN (0, COUNT(*))";
        return profiler.groups(profile, by, differs) > 0
                ? 0
                : profiler.groups(profile, by, "COUNT(*) > 1 AND MAX(" + value + ") <> 0");
    }

    public static Column columnOf(TableProfile profile, String entity) {
        return Objects.requireNonNull(profile.entities.get(entity)).value();
    }

    private static @Nullable Guess<String> grain(TableProfile profile) {
        if (profile.calendar != null) {
            return new Guess<>("day", "It is a calendar.");
        }
        if (profile.key != null && profile.key.value().size() == 1) {
            String thing = Naming.thing(profile.key.value().get(0).name());
            boolean fuller = thing.contains("_") && !Naming.endsWith(profile.noun, thing);
            String grain = fuller ? thing : profile.noun;
            if (!profile.entities.containsKey(grain)) {
                return new Guess<>(grain, fuller ? "From the key's name." : "From the table's name.");
            }
        }
        return profile.documents.stream()
                .max(Comparator.comparing(name -> columnOf(profile, name).distinct()))
                .map(name -> new Guess<>(name + "_line", "One " + name + " has several rows, which share their day."))
                .orElse(null);
    }
}
