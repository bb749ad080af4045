package dev.tieout.text;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says in words what a binding asks for, apart from its periods. */
public final class BindingWords {
    private static final Pattern ACCOUNT =
            Pattern.compile("(?i)(?:.* )?account(?: name)?|(?:expense|cost) (?:category|type)");
    private static final Pattern COST =
            Pattern.compile("(?i).*\\b(?:costs?|expenses?|expenditure|spend|spending|opex|capex|cogs|overheads?)\\b.*");
    private static final Pattern INCOME =
            Pattern.compile("(?i)(?:(?:net|gross|total) )?(?:revenues?|sales|turnover)|income");

    /** The nouns that follow a name, as in "the Derby plant". Any other goes before it, as in "customer Acme". */
    private static final Pattern FOLLOWS_ITS_NAME = Pattern.compile(
            "(?i)(?:.* )?(?:account|branch|brand|category|cent(?:re|er)|channel|company|department|division|entity|family"
                    + "|fund|group|industry|line|location|market|office|plan|plant|practice|program(?:me)?|project|region|sector"
                    + "|segment|shop|site|store|subsidiary|team|territory|tier|unit|warehouse)");

    /** Those that are named last: "the Sales team in the UK entity". */
    private static final Pattern HOLDS_OTHERS = Pattern.compile(
            "(?i).*(?:branch|company|division|entity|location|office|plant|region|site|store|subsidiary|territory)");

    private BindingWords() {}

    /** Such as "average monthly opex on Rent for the UK entity by department". It starts in lower case. */
    public static String subject(Binding binding, String name) {
        Calculation calculation = binding.calculation();
        String other = calculation.percentOf();
        boolean isShare = other == null && !calculation.shareOf().isEmpty();
        // The filters that a share has in common with its total are said once, after both.
        Predicate<String> isCommon = dimension -> isShare
                && !calculation.shareOf().contains(dimension)
                && !calculation.whole().containsKey(dimension);
        List<String> by = binding.by().stream().map(Prose::name).toList();
        String words = figure(calculation, Prose.name(name))
                + kept(binding, name, isCommon.negate())
                + (by.isEmpty() ? "" : " by " + Prose.list(by, "and"))
                + excluded(binding, isCommon.negate());
        Binding whole = Binding.of(null, null).withWhere(calculation.whole());
        if (isShare) {
            List<String> each =
                    binding.by().stream().filter(isCommon).map(Prose::name).toList();
            Map<String, List<String>> base = new TreeMap<>(binding.where());
            base.keySet().removeIf(isCommon.negate());
            base.putAll(calculation.whole());
            words += " as a share of " + (each.isEmpty() ? "the" : "each " + Prose.list(each, "and") + "'s") + " total"
                    + kept(whole.withWhere(base).withBy(binding.by()), "", any -> true) + excluded(binding, isCommon);
        } else if (other != null) {
            boolean isOfAll = !calculation.shareOf().isEmpty()
                    && whole.where().isEmpty()
                    && Stream.of(
                                    binding.by(),
                                    binding.where().keySet(),
                                    binding.excluding().keySet())
                            .allMatch(calculation.shareOf()::containsAll);
            words += " as a percentage of "
                    + (isOfAll ? "total " : "") + Prose.name(other)
                    + kept(whole, other, any -> true);
        }
        return words + ranking(binding);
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

        return words.startsWith("change in ") ? "the " + words : words;
    }

    /** Such as " on Salaries for the Sales department in the UK entity". */
    private static String kept(Binding binding, String metric, Predicate<String> said) {
        String name = Prose.name(metric);
        String link =
                COST.matcher(name).matches() ? " on " : INCOME.matcher(name).matches() ? " from " : "";
        StringBuilder accounts = new StringBuilder();
        StringBuilder others = new StringBuilder();
        binding.where().entrySet().stream()
                .filter(kept -> said.test(kept.getKey()))
                .sorted(Comparator.comparing((Map.Entry<String, List<String>> kept) -> followsItsName(kept.getKey()))
                        .thenComparing(
                                kept -> HOLDS_OTHERS.matcher(kept.getKey()).matches())
                        .thenComparing(Map.Entry::getKey))
                .forEach(kept -> {
                    String dimension = kept.getKey();
                    List<String> values = kept.getValue();
                    boolean contrasts = dimension.equals(binding.calculation().contrast()) && values.size() == 2;
                    List<String> own = contrasts ? values.subList(0, 1) : values;
                    String end = contrasts
                            ? " against " + Prose.oneLine(values.get(1))
                            : own.size() > 1 && !binding.by().contains(dimension) ? " combined" : "";
                    if (accounts.isEmpty()
                            && !link.isEmpty()
                            && ACCOUNT.matcher(Prose.name(dimension)).matches()) {
                        accounts.append(link + names(own) + end);
                    } else {
                        others.append((others.isEmpty() ? " for " : followsItsName(dimension) ? " in " : " with ")
                                + values(dimension, own)
                                + end);
                    }
                });
        return accounts.append(others).toString();
    }

    private static String excluded(Binding binding, Predicate<String> said) {
        List<String> all = new TreeMap<>(binding.excluding())
                .entrySet().stream()
                        .filter(left -> said.test(left.getKey()))
                        .map(left -> values(left.getKey(), left.getValue()))
                        .toList();
        return all.isEmpty() ? "" : " excluding " + Prose.list(all, "and");
    }

    private static String ranking(Binding binding) {
        Binding.Ranking ranking = binding.ranking();
        if (ranking == null) {
            return "";
        }
        String measure = rankedBy(binding);
        return " ("
                + (ranking.top() == 1
                        ? (ranking.descending() ? "highest" : "lowest")
                        : (ranking.descending() ? "top " : "bottom ") + ranking.top())
                + (measure.isEmpty() ? "" : " by " + measure) + ")";
    }

    /** What a ranking orders by; empty where that is the figure itself. */
    public static String rankedBy(Binding binding) {
        Calculation.Plan plan = binding.calculation().plan();
        return plan != null && !plan.bases().isEmpty()
                ? "variance"
                : binding.calculation().growth() != null
                        ? "growth"
                        : binding.calculation().contrast() != null ? "difference" : "";
    }

    /** Such as "the Chicago and Austin offices", "customer Acme" or "Head Office". */
    private static String values(String dimension, List<String> values) {
        String noun = Prose.name(dimension);
        if (values.stream()
                .allMatch(value ->
                        Words.of(value).stems().containsAll(Words.of(noun).stems()))) {
            return names(values);
        }
        String nouns = values.size() > 1 ? Prose.plural(noun) : noun;
        return followsItsName(dimension) && values.stream().noneMatch(value -> value.matches("(?is)\\d+|the .*"))
                ? "the " + names(values) + " " + nouns
                : nouns + " " + names(values);
    }

    private static boolean followsItsName(String dimension) {
        return FOLLOWS_ITS_NAME.matcher(Prose.name(dimension)).matches();
    }

    /** Quotes show where each name ends, if one of several has a comma or an "and" of its own. */
    private static String names(List<String> values) {
        boolean runTogether =
                values.size() > 1 && values.stream().anyMatch(value -> value.contains(" and ") || value.contains(","));
        return Prose.list(
                values.stream()
                        .map(Prose::oneLine)
                        .map(value -> runTogether ? '"' + value + '"' : value)
                        .toList(),
                "and");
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
