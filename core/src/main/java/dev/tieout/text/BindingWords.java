package dev.tieout.text;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Says in words what a binding asks for, apart from its periods. */
public final class BindingWords {
    private BindingWords() {}

    /** Such as "average monthly opex by department (entity UK; excluding account Rent)". It starts in lower case. */
    public static String subject(Binding binding, String name) {
        List<String> by = binding.by().stream().map(Prose::name).toList();
        List<String> slice = slice(binding);
        String other = binding.calculation().percentOf();
        return figure(binding.calculation(), Prose.name(name))
                + (by.isEmpty() ? "" : " by " + Prose.list(by, "and"))
                + (slice.isEmpty() ? "" : " (" + String.join("; ", slice) + ")")
                + (other == null ? "" : " as a percentage of " + Prose.name(other))
                + whole(binding.calculation());
    }

    private static String whole(Calculation calculation) {
        return new TreeMap<>(calculation.whole())
                .entrySet().stream()
                        .map(kept -> (calculation.percentOf() == null ? " within " : " for ")
                                + values(kept.getKey(), kept.getValue(), "or"))
                        .collect(Collectors.joining());
    }

    private static String figure(Calculation calculation, String name) {
        Calculation.Plan plan = calculation.plan();
        String net = calculation.less() == null ? name : name + " less " + Prose.name(calculation.less());
        String words = plan != null && plan.alone() ? net + " " + plan.name() : net;
        if (calculation.balance() != null) {
            words = (calculation.balance() == Calculation.Balance.OPENING ? "opening " : "change in ") + words;
        }
        String per = calculation.averagePer();
        if (per != null) {
            words = "average " + (per.equals("day") ? "daily " : per + "ly ") + words;
        }
        if (!calculation.shareOf().isEmpty() && calculation.percentOf() == null) {
            return "the share of " + words;
        }
        return words.startsWith("change in ") ? "the " + words : words;
    }

    private static List<String> slice(Binding binding) {
        List<String> slice = new ArrayList<>();
        new TreeMap<>(binding.where())
                .forEach((dimension, values) -> slice.add(values(
                        dimension,
                        values,
                        dimension.equals(binding.calculation().contrast()) ? "against" : "or")));
        new TreeMap<>(binding.excluding())
                .forEach((dimension, values) -> slice.add("excluding " + values(dimension, values, "and")));
        Binding.Ranking ranking = binding.ranking();
        if (ranking != null) {
            Calculation.Plan plan = binding.calculation().plan();
            slice.add((ranking.top() == 1
                            ? (ranking.descending() ? "highest" : "lowest")
                            : (ranking.descending() ? "top " : "bottom ") + ranking.top())
                    + (plan != null && !plan.bases().isEmpty()
                            ? " by variance"
                            : binding.calculation().growth() != null ? " by growth" : ""));
        }
        return slice;
    }

    private static String values(String dimension, List<String> values, String conjunction) {
        return Prose.name(dimension) + " "
                + Prose.list(values.stream().map(Prose::oneLine).toList(), conjunction);
    }

    /** What the figures are set against, other than the binding's {@code versus}: "budget", "the year before". */
    public static List<String> bases(Binding binding) {
        Calculation.Plan plan = binding.calculation().plan();
        Calculation.Growth growth = binding.calculation().growth();
        List<String> bases = new ArrayList<>(plan == null ? List.of() : plan.bases());
        if (growth != null && growth != Calculation.Growth.VERSUS) {
            bases.add(growth == Calculation.Growth.PREVIOUS_YEAR ? "a year earlier" : "the period before");
        }
        return bases;
    }
}
