package dev.tieout.documents.internal.words;

import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes from a label what only repeats the registry's own account of its metric: the unit, the formula or the initials. */
record Glosses(Registry registry, Function<String, List<Token>> tokens) {
    private static final Pattern GLOSSED = Pattern.compile("([^()]+?)(?: ?\\(([^()]+)\\)|(?:,|;| in) ([^(),]+))");
    private static final Pattern TRAILING = Pattern.compile("([^()]+) (\\p{L}{1,4}|\\S{1,4}/\\p{L}{1,6})");
    private static final Pattern AVERAGE = Pattern.compile("(?i)(?:average|avg\\.?) (.+)");

    String removedFrom(String label) {
        Matcher glossed = GLOSSED.matcher(label);
        String plain = label;
        if (glossed.matches()) {
            String head = glossed.group(1);
            String gloss = glossed.group(glossed.group(2) == null ? 3 : 2);
            plain = repeats(head, gloss)
                    ? head
                    : withoutUnit(head, gloss).or(() -> measuredIn(head, gloss)).orElse(label);
        }
        Matcher trailing = TRAILING.matcher(plain);
        if (trailing.matches()
                && tokens.apply(plain).size() > 1
                && metrics(plain).equals(metrics(trailing.group(1)))) {
            plain = withoutUnit(trailing.group(1), trailing.group(2)).orElse(plain);
        }
        // A price for each unit is an average already.
        Matcher average = AVERAGE.matcher(plain);
        return average.matches()
                        && metrics(plain).equals(metrics(average.group(1)))
                        && tokens.apply(average.group(1)).size() == 1
                        && metrics(plain).stream()
                                .anyMatch(
                                        metric -> String.valueOf(metric.unit()).contains("/"))
                ? average.group(1)
                : plain;
    }

    private Optional<String> withoutUnit(String head, String unit) {
        List<Metric> named = metrics(head);
        return named.size() == 1
                ? new Quantities(registry)
                        .beside(named.get(0), unit)
                        .map(rest -> rest.isEmpty() ? head : head + " (" + rest + ")")
                : Optional.empty();
    }

    /** "Budget (GWh)" is that of the one metric with that unit. */
    private Optional<String> measuredIn(String head, String unit) {
        List<String> names = registry.metrics().stream()
                .filter(metric ->
                        unit.equals(metric.unit()) && metric.currency().isEmpty() && !unit.equals("percent"))
                .map(Metric::name)
                .filter(name -> registry.metrics().stream()
                        .noneMatch(other -> other.plans().containsValue(name)))
                .toList();
        return names.size() == 1
                        && tokens.apply(head).stream()
                                .allMatch(token -> token.isTime() || token.is(Token.PLAN) || token.is("actual"))
                ? Optional.of(names.get(0).replace('_', ' ') + ", " + head)
                : Optional.empty();
    }

    private boolean repeats(String head, String gloss) {
        List<Metric> named = metrics(head);
        if (named.size() != 1) {
            return false;
        }
        Metric metric = named.get(0);
        boolean counted = metric.currency().isEmpty() && !"percent".equals(metric.unit());
        return (counted && gloss.matches("(?i)nos?\\.?|qty|pcs|heads|people|persons"))
                || (gloss.length() > 2 && gloss.equals(initials(head)))
                || (gloss.contains("/") && isFormula(gloss, metric));
    }

    /** The same metrics in the same order, and no other name. */
    private boolean isFormula(String gloss, Metric metric) {
        List<String> words = tokens.apply(gloss).stream()
                .filter(token -> !token.is("/"))
                .map(token -> token.is(Token.METRIC) ? token.named().metrics().get(0) : token.word())
                .toList();
        return metric.formula() != null && metric.formula().inputs().equals(words);
    }

    private static String initials(String words) {
        return words.replaceAll("(\\p{L})\\p{L}*|\\P{L}", "$1").toUpperCase(Locale.ROOT);
    }

    private List<Metric> metrics(String words) {
        Set<String> names = tokens.apply(words).stream()
                .filter(token -> token.is(Token.METRIC))
                .flatMap(token -> token.named().metrics().stream())
                .collect(Collectors.toSet());
        return registry.metrics().stream()
                .filter(metric -> names.contains(metric.name()))
                .toList();
    }
}
