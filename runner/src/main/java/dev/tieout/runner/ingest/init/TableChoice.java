package dev.tieout.runner.ingest.init;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.yaml.Nearest;
import dev.tieout.schema.Schema;
import dev.tieout.schema.SchemaTable;
import dev.tieout.text.Prose;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks the tables to profile, without reading any other. */
final class TableChoice {
    private static final int MOST_UNCHOSEN = 50;
    private static final int MOST_SHOWN = 12;

    private TableChoice() {}

    static List<String> all(Schema schema) {
        List<String> names = schema.tableNames();
        if (names.isEmpty()) {
            throw new BadInputException(schema.location() + " has no tables. Add one with tieout load.");
        }
        if (names.size() > MOST_UNCHOSEN) {
            throw new BadInputException(
                    "The warehouse has " + Prose.count(names.size(), "table") + ", and each would be read in"
                            + " full. Choose with --tables, as in --tables 'orders,dim_*', or take all with --tables '*'. The first are "
                            + String.join(", ", names.subList(0, MOST_SHOWN)) + ".");
        }
        return names;
    }

    /** The tables for a name, or else for a list of names with commas, in which {@code *} stands for any text. */
    static List<String> matching(String given, Schema schema) {
        Optional<SchemaTable> named = schema.table(given);
        if (named.isPresent()) {
            return List.of(named.get().name());
        }
        if (given.contains(",")) {
            return Stream.of(given.split(",", -1))
                    .flatMap(part -> matching(part.strip(), schema).stream())
                    .toList();
        }
        Pattern pattern = Pattern.compile(
                Stream.of(given.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*")),
                Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
        List<String> found =
                schema.tableNames().stream().filter(pattern.asMatchPredicate()).toList();
        if (found.isEmpty()) {
            throw new BadInputException("No table matches '" + given + "'."
                    + (schema.tableNames().isEmpty()
                            ? ""
                            : " Nearest: " + String.join(", ", Nearest.to(given, schema.tableNames())) + "."));
        }
        return found;
    }
}
