package dev.tieout.internal.gate;

import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Reading;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.text.Words;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks, among many tables, those that a question is about. It reads no row. */
final class QuestionTables {
    /** A word in a table's name counts for so many in its columns. */
    private static final int NAME_WEIGHT = 3;

    private QuestionTables() {}

    /** The tables that a reading's control reads. */
    static List<Table> ofControl(Snapshot snapshot, Reading reading) {
        Binding binding = reading.binding();
        Control control = reading.control();
        if (binding == null || control == null || reading.label() != null) {
            return List.of();
        }
        Stream<ControlQuery> queries = binding.metric() == null && binding.statement() == null
                ? Stream.of(snapshot.adhoc(control.sql()))
                : metrics(snapshot.registry(), binding).flatMap(metric -> snapshot.controls(metric).stream());
        return queries.flatMap(query -> Walk.tables(query.query()).stream())
                .distinct()
                .toList();
    }

    /** A binding's metric or its statement's lines, without any that the registry has lost since it was recorded. */
    static Stream<Metric> metrics(Registry registry, @Nullable Binding binding) {
        if (binding == null) {
            return Stream.of();
        }
        List<String> names = Stream.concat(
                        Stream.ofNullable(binding.metric()),
                        registry.statements().stream()
                                .filter(statement -> statement.name().equals(binding.statement()))
                                .flatMap(statement -> statement.lines().stream()))
                .toList();
        return registry.metrics().stream().filter(metric -> names.contains(metric.name()));
    }

    /** The tables of the dimensions by which a reading is split or filtered. */
    static List<Table> ofSlice(Snapshot snapshot, Reading reading) {
        Binding binding = reading.binding();
        return snapshot.registry().dimensions().stream()
                .filter(dimension -> binding != null
                        && (binding.by().contains(dimension.name())
                                || binding.where().containsKey(dimension.name())
                                || binding.excluding().containsKey(dimension.name())))
                .flatMap(dimension -> snapshot.catalog().find(dimension.column().table()).stream())
                .toList();
    }

    /** The tables that a text names, itself or by a metric or a dimension of theirs. */
    static Set<Table> namedIn(String text, Collection<Table> tables, Snapshot snapshot) {
        Set<String> asked = Set.copyOf(Words.of(text).stems());
        Catalog catalog = snapshot.catalog();
        Set<Table> named = new LinkedHashSet<>();
        for (Metric metric : snapshot.registry().metrics()) {
            if (names(asked, metric.name(), metric.aliases())) {
                snapshot.controls(metric).forEach(control -> named.addAll(Walk.tables(control.query())));
            }
        }
        for (Dimension dimension : snapshot.registry().dimensions()) {
            if (names(asked, dimension.name(), dimension.aliases())) {
                catalog.find(dimension.column().table()).ifPresent(named::add);
            }
        }
        Map<String, Long> holders = holders(tables);
        tables.stream()
                .filter(table -> nameWords(table).stream()
                        .anyMatch(word -> asked.contains(word) && holders.getOrDefault(word, 0L) * 2 <= tables.size()))
                .forEach(named::add);
        return named;
    }

    private static boolean names(Set<String> asked, String name, List<String> aliases) {
        return Stream.concat(Stream.of(name), aliases.stream())
                .anyMatch(phrase -> asked.containsAll(Words.ofName(phrase).stems()));
    }

    /** The tables, by how many of a text's words they have. A word that few tables have counts for more. */
    static List<Table> nearestFirst(String text, Collection<Table> tables) {
        Set<String> asked = Set.copyOf(Words.of(text).stems());
        Map<String, Long> holders = holders(tables);
        Map<Table, Double> scores = new HashMap<>();
        for (Table table : tables) {
            Set<String> own = nameWords(table);
            scores.put(
                    table,
                    words(table).stream()
                            .filter(asked::contains)
                            .sorted()
                            .mapToDouble(
                                    word -> (own.contains(word) ? NAME_WEIGHT : 1.0) / holders.getOrDefault(word, 1L))
                            .sum());
        }
        return tables.stream()
                .sorted(Comparator.comparing(table -> -scores.getOrDefault(table, 0.0)))
                .toList();
    }

    private static Map<String, Long> holders(Collection<Table> tables) {
        return tables.stream()
                .flatMap(table -> words(table).stream())
                .collect(Collectors.groupingBy(word -> word, Collectors.counting()));
    }

    private static Set<String> nameWords(Table table) {
        return Stream.concat(
                        Stream.of(table.name()), Stream.ofNullable(table.rules().grain()))
                .flatMap(name -> Words.ofName(name).stems().stream())
                .collect(Collectors.toSet());
    }

    private static Set<String> words(Table table) {
        Set<String> words = new HashSet<>(nameWords(table));
        table.columnNames().forEach(column -> words.addAll(Words.ofName(column).stems()));
        return words;
    }

    /** The tables whose names stand in a control's text, which is quicker than resolving every control. */
    static List<Table> spelledInControls(Snapshot snapshot) {
        Set<String> words = snapshot.registry().metrics().stream()
                .flatMap(metric ->
                        Stream.of(metric.controlSql().toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}_$]+")))
                .collect(Collectors.toSet());
        return snapshot.catalog().names().stream()
                .filter(name -> words.contains(name.toLowerCase(Locale.ROOT).replaceFirst(".*\\.", "")))
                .flatMap(name -> snapshot.catalog().find(name).stream())
                .toList();
    }
}
