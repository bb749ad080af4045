package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.RefusedQueryException;
import dev.tieout.schema.Schema;
import dev.tieout.schema.SchemaTable;
import dev.tieout.text.Prose;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds many-to-one links. Small numbers match by chance, so a guess needs both a name and the values. */
public final class References {
    private static final double LEAST_FOUND = 0.95;

    private References() {}

    public static void guess(TableProfile child, List<TableProfile> all, Schema schema, Profiler profiler) {
        findParent(child, profiler);
        Set<String> declared = new HashSet<>();
        for (SchemaTable.ForeignKey link : schema.foreignKeys(child.table)) {
            declared.addAll(link.columns());
            declare(child, link, all);
        }
        List<TableProfile> given = child.references.values().stream()
                .map(target -> target.value().parent())
                .toList();
        for (Column column : child.columns) {
            if (column.filled() > 0 && !declared.contains(column.name()) && !child.references.containsKey(column)) {
                candidates(child, column, all)
                        .filter(target -> !child.imported || !given.contains(target.parent()))
                        .flatMap(target -> confirmed(child, column, target, profiler).stream())
                        .findFirst()
                        .ifPresent(guess -> child.references.put(column, guess));
            }
        }
        all.stream()
                .filter(parent -> child.references.values().stream()
                                .filter(target -> target.value().parent().equals(parent))
                                .count()
                        > 1)
                .forEach(parent -> child.notes.add("Several columns lead to " + parent.name()
                        + ", and a slice by one of its dimensions follows only one of them."));
    }

    private static void declare(TableProfile child, SchemaTable.ForeignKey link, List<TableProfile> all) {
        Optional<Column> column = child.column(link.columns().get(0));
        Optional<TableProfile.Target> target = all.stream()
                .filter(parent -> parent.table.equals(link.parent()))
                .flatMap(parent ->
                        parent
                                .column(link.parentColumns().get(0))
                                .map(key -> new TableProfile.Target(parent, key))
                                .stream())
                .filter(found -> Naming.isWritable(link.parent(), found.column().name()))
                .findFirst();
        if (link.columns().size() == 1 && column.isPresent() && target.isPresent()) {
            child.references.putIfAbsent(column.get(), new Guess<>(target.get(), "Declared by the database."));
        } else {
            child.notes.add("The database also declares " + String.join(", ", link.columns()) + " as a reference to "
                    + link.parent().name() + ".");
        }
    }

    private static Stream<TableProfile.Target> candidates(TableProfile child, Column column, List<TableProfile> all) {
        String thing = Naming.thing(column.name());
        return all.stream()
                .filter(parent -> !parent.equals(child) && Naming.isWritable(parent.table, "key"))
                .flatMap(parent -> parent.columns.stream()
                        .filter(key -> (parent.isKey(key) || isVersioned(parent, key))
                                && key.kind() == column.kind()
                                && !key.name().contains("."))
                        .map(key -> new TableProfile.Target(parent, key)))
                .filter(target -> child.isKey(column)
                        ? thing.equals(target.parent().noun) && identifiesNoun(target) && !thing.equals(child.noun)
                        : isNamedFor(column, target))
                .sorted(Comparator.comparing((TableProfile.Target target) -> !thing.equals(target.parent().noun))
                        .thenComparing(target -> target.parent().table.isView()));
    }

    private static boolean isVersioned(TableProfile parent, Column key) {
        return parent.valid != null && parent.valid.value().of().equals(key);
    }

    /** A column such as parent_id, whose values are all keys of its own table. */
    private static void findParent(TableProfile profile, Profiler profiler) {
        for (Column column : profile.columns) {
            if (column.filled() > 0
                    && column.filled() < profile.rows
                    && Naming.snake(column.name()).contains("parent")) {
                profile.columns.stream()
                        .filter(key -> profile.isKey(key) && key.kind() == column.kind())
                        .filter(key -> profiler.matches(profile, column, new TableProfile.Target(profile, key))
                                == column.filled())
                        .forEach(key -> profile.parent = column);
            }
        }
    }

    private static boolean isNamedFor(Column column, TableProfile.Target target) {
        String thing = Naming.thing(column.name());
        String key = target.column().name();
        return (Naming.endsWith(thing, target.parent().noun) && identifiesNoun(target))
                || (!Naming.thing(key).isEmpty() && Naming.endsWith(Naming.snake(column.name()), Naming.snake(key)));
    }

    /** A table called orders may hold lines, and its key is then not what an order_id points at. */
    private static boolean identifiesNoun(TableProfile.Target target) {
        TableProfile parent = target.parent();
        if (isVersioned(parent, target.column())) {
            return true;
        }
        return !Naming.thing(target.column().name()).startsWith(parent.noun + "_")
                && parent.columns.stream()
                        .noneMatch(other -> other.isIdentifier()
                                && other.distinct() < other.filled()
                                && Naming.thing(other.name()).equals(parent.noun));
    }

    private static Optional<Guess<TableProfile.Target>> confirmed(
            TableProfile child, Column column, TableProfile.Target target, Profiler profiler) {
        long found;
        try {
            found = profiler.matches(child, column, target);
        } catch (RefusedQueryException e) {
            child.notes.add(column.name() + " could not be compared with "
                    + target.parent().name() + ". " + e.getMessage());
            return Optional.empty();
        }
        String evidence = found == column.filled()
                ? "Named alike, and all " + Prose.count(found, "filled row") + " find one there."
                : "Named alike, but " + Prose.count(column.filled() - found, "row") + " of "
                        + Prose.count(column.filled(), "filled row") + " find none there, and a join drops them.";
        return Optional.of(new Guess<>(target, evidence)).filter(guess -> found >= LEAST_FOUND * column.filled());
    }
}
