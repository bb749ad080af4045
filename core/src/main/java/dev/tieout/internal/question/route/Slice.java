package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.internal.question.terms.Unit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The breakdown, filters, ranking and calculation of a binding. */
record Slice(
        List<String> by,
        Map<String, List<String>> where,
        Binding.@Nullable Ranking ranking,
        Map<String, List<String>> excluding,
        Calculation calculation) {
    static final Slice WHOLE = new Slice(List.of(), Map.of(), null);

    Slice {
        by = List.copyOf(by);
        where = Collections.unmodifiableMap(new LinkedHashMap<>(where));
        excluding = Collections.unmodifiableMap(new LinkedHashMap<>(excluding));
    }

    Slice(List<String> by, Map<String, List<String>> where, Binding.@Nullable Ranking ranking) {
        this(by, where, ranking, Map.of(), Calculation.NONE);
    }

    Slice filtered(Map<String, List<String>> more) {
        Map<String, List<String>> all = new LinkedHashMap<>(where);
        all.putAll(more);
        return withWhere(all);
    }

    Slice withWhere(Map<String, List<String>> kept) {
        return new Slice(by, kept, ranking, excluding, calculation);
    }

    Slice unfiltered() {
        return new Slice(by, Map.of(), ranking, Map.of(), calculation.withContrast(null));
    }

    Slice withBy(List<String> names, Binding.@Nullable Ranking top) {
        return new Slice(names, where, top, excluding, calculation);
    }

    Slice with(Calculation other) {
        return new Slice(by, where, ranking, excluding, other);
    }

    List<Unit> buckets() {
        return by.stream().flatMap(name -> Unit.bucket(name).stream()).toList();
    }

    /** The dimensions of the breakdown. */
    List<String> grouped() {
        return by.stream().filter(name -> Unit.bucket(name).isEmpty()).toList();
    }

    /** The dimensions of which some values are kept or left out. */
    List<String> narrowed() {
        return Stream.concat(where.keySet().stream(), excluding.keySet().stream())
                .distinct()
                .toList();
    }

    List<String> dimensions() {
        return Stream.concat(grouped().stream(), narrowed().stream()).distinct().toList();
    }

    String inWords() {
        StringBuilder words = new StringBuilder();
        where.forEach((dimension, values) -> words.append(", " + dimension + " "
                + String.join(dimension.equals(calculation.contrast()) ? " against " : " or ", outermost(values))));
        excluding.forEach((dimension, values) ->
                words.append(", excluding " + dimension + " " + String.join(" and ", outermost(values))));
        if (!by.isEmpty()) {
            words.append(", by ").append(String.join(" and ", by));
        }
        if (ranking != null) {
            words.append(ranking.descending() ? ", top " : ", bottom ").append(ranking.top());
        }
        return words + calculationInWords();
    }

    /** Without the paths that lie beneath another of them. */
    static List<String> outermost(List<String> values) {
        return values.stream()
                .filter(value -> values.stream().noneMatch(other -> value.startsWith(other + ":")))
                .toList();
    }

    private String calculationInWords() {
        StringBuilder words = new StringBuilder();
        if (calculation.less() != null) {
            words.append(", less ").append(calculation.less().replace('_', ' '));
        }
        if (calculation.balance() != null) {
            words.append(calculation.balance() == Calculation.Balance.OPENING ? ", opening" : ", change");
        }
        if (calculation.averagePer() != null) {
            words.append(", average per ").append(calculation.averagePer());
        }
        if (calculation.percentOf() != null) {
            words.append(", as a percentage of ").append(calculation.percentOf().replace('_', ' '));
        }
        if (!calculation.shareOf().isEmpty()) {
            words.append(calculation.percentOf() == null ? ", as a share of the total" : "")
                    .append(" over every ")
                    .append(String.join(" and ", calculation.shareOf()));
        }
        calculation
                .whole()
                .forEach((name, values) -> words.append(" within " + String.join(" or ", outermost(values))));
        if (calculation.plan() != null) {
            words.append(calculation.plan().alone() ? ", " : ", against ")
                    .append(calculation.plan().name())
                    .append(
                            calculation.plan().against() == null
                                    ? ""
                                    : ", against " + calculation.plan().against());
        }
        if (calculation.growth() == Calculation.Growth.PREVIOUS_PERIOD) {
            words.append(", each against the one before");
        } else if (calculation.growth() == Calculation.Growth.PREVIOUS_YEAR) {
            words.append(", each against a year earlier");
        }
        return words.toString();
    }
}
