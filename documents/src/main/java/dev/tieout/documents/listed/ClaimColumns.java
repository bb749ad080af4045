package dev.tieout.documents.listed;

import dev.tieout.documents.internal.words.Units;
import dev.tieout.documents.result.PackLine;
import dev.tieout.documents.sheet.Cells;
import dev.tieout.documents.sheet.Row;
import dev.tieout.documents.sheet.Sheet;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Registry;
import dev.tieout.registry.yaml.Nearest;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What each column of a sheet of claims is for. */
final class ClaimColumns {
    private static final double MISTYPED = 0.25;

    final int metric;
    final int period;
    final int value;

    /** The dimension that each column filters by. */
    final Map<Integer, String> dimensions = new TreeMap<>();

    /** The heading of each column that is not used. */
    final Map<Integer, String> others = new TreeMap<>();

    private final Sheet sheet;
    private final List<List<String>> headings;
    private final List<Integer> units = new ArrayList<>();

    ClaimColumns(Sheet sheet, Registry registry) {
        this.sheet = sheet;
        this.headings = sheet.headings().stream()
                .map(heading -> Words.of(heading).stems())
                .toList();
        this.metric = require("metric");
        this.period = require("period");
        this.value = require("value");
        IntStream.range(0, headings.size())
                .filter(column -> !List.of(metric, period, value).contains(column))
                .forEach(column -> place(column, registry));
    }

    /** What the sheet says of a line's figure outside its own cell, the nearest first. */
    List<Units> units(Row row) {
        return Stream.concat(
                        units.stream().map(row::cell),
                        Stream.of(sheet.headings().get(value)))
                .map(Units::in)
                .toList();
    }

    private void place(int column, Registry registry) {
        String typed = sheet.headings().get(column);
        Predicate<String> isHeading = name -> Words.of(name).stems().equals(headings.get(column));
        Optional<String> dimension = dimensionWith(isHeading, registry);
        if (dimension.isPresent()) {
            if (dimensions.containsValue(dimension.get())) {
                throw refusal("has two columns for the dimension " + dimension.get() + ". Keep one.");
            }
            dimensions.put(column, dimension.get());
        } else if (Stream.of("unit", "currency", "ccy", "scale").anyMatch(isHeading)) {
            units.add(column);
        } else if (PackLine.HEADINGS.stream().noneMatch(isHeading)) {
            dimensionWith(name -> Nearest.distance(typed, name) < MISTYPED && !typed.contains(" "), registry)
                    .ifPresent(near -> {
                        throw refusal("has a column " + Cells.quote(typed) + ", which is no dimension. Did you mean '"
                                + near + "'? Rename or remove it.");
                    });
            others.put(column, typed);
        }
    }

    private static Optional<String> dimensionWith(Predicate<String> name, Registry registry) {
        return registry.dimensions().stream()
                .filter(each ->
                        name.test(each.name()) || each.aliases().stream().anyMatch(name))
                .map(Dimension::name)
                .findFirst();
    }

    /** Whether these are the headings of a sheet of claims. */
    static boolean areIn(List<String> headings) {
        Set<String> firstWords = headings.stream()
                .flatMap(heading -> Words.of(heading).stems().stream().limit(1))
                .collect(Collectors.toSet());
        return firstWords.containsAll(List.of("metric", "period", "value"));
    }

    private int require(String name) {
        List<Integer> found = IntStream.range(0, headings.size())
                .filter(column -> headings.get(column).stream().findFirst().equals(Optional.of(name)))
                .boxed()
                .toList();
        List<Integer> exact = found.stream()
                .filter(column -> headings.get(column).size() == 1)
                .toList();
        List<Integer> chosen = exact.isEmpty() ? found : exact;
        if (chosen.size() != 1) {
            throw refusal("needs exactly one column named " + name + ". Its columns are: "
                    + String.join(", ", sheet.headings()) + ".");
        }
        return chosen.get(0);
    }

    private BadInputException refusal(String fault) {
        return new BadInputException(sheet.origin().name() + " " + fault);
    }
}
