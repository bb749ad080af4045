package dev.tieout.internal.draft;

import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.yaml.Nearest;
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

    static List<String> all(Catalog catalog) {
        List<String> names = catalog.names();
        if (names.isEmpty()) {
            throw new BadInputException(
                    catalog.warehouse().engine().location() + " has no tables. Add one with tieout load.");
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
    static List<String> matching(String given, Catalog catalog) {
        Optional<Table> named = catalog.find(given);
        if (named.isPresent()) {
            return List.of(named.get().name());
        }
        if (given.contains(",")) {
            return Stream.of(given.split(",", -1))
                    .flatMap(part -> matching(part.strip(), catalog).stream())
                    .toList();
        }
        Pattern pattern = Pattern.compile(
                Stream.of(given.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*")),
                Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
        List<String> found =
                catalog.names().stream().filter(pattern.asMatchPredicate()).toList();
        if (found.isEmpty()) {
            throw new BadInputException("No table matches '" + given + "'."
                    + (catalog.names().isEmpty()
                            ? ""
                            : " Nearest: " + String.join(", ", Nearest.to(given, catalog.names())) + "."));
        }
        return found;
    }
}
