package dev.tieout.internal.warehouse;

import dev.tieout.registry.TableRules;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A reference with both of its ends resolved: many rows of {@code child} to one of {@code parent}. */
public record Link(Table child, List<Integer> columns, Table parent, List<Integer> parentColumns) {
    /** Whether it leads to all versions of a row, of which the one in force on the child's date is meant. */
    public boolean meansVersion() {
        TableRules.Valid valid = parent.rules().valid();
        return valid != null
                && valid.of().stream()
                        .map(parent::indexOf)
                        .collect(Collectors.toSet())
                        .equals(Set.copyOf(parentColumns));
    }

    /** The join's condition, for a message. */
    public String inWords() {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> child.name() + "." + child.nameOf(columns.get(index)) + " = " + parent.name() + "."
                        + parent.nameOf(parentColumns.get(index)))
                .collect(Collectors.joining(" AND "));
    }

    /**
     * SQL that is true of a row whose chain of references ends at a row that passes a test.
     *
     * @param columns the SQL of the first row's columns
     * @param test makes the test from the SQL of the last row's columns
     */
    public static String leadsTo(
            List<Link> path, IntFunction<String> columns, Function<IntFunction<String>, String> test) {
        if (path.isEmpty()) {
            return test.apply(columns);
        }
        Link link = path.get(0);
        IntFunction<String> parents = link.parent()::sql;
        return link.columns().stream().map(columns::apply).collect(Collectors.joining(", ", "(", ")"))
                + link.parentColumns().stream()
                        .map(parents::apply)
                        .collect(Collectors.joining(", ", " IN (SELECT ", " FROM "))
                + link.parent().sqlName() + " WHERE " + leadsTo(path.subList(1, path.size()), parents, test) + ")";
    }
}
