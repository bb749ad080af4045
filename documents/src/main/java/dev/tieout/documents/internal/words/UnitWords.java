package dev.tieout.documents.internal.words;

import dev.tieout.Mention;
import dev.tieout.documents.sheet.Amount;
import dev.tieout.registry.Metric;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes out the words after a figure that only give its metric's own unit: "410 GWh", "$181 per hour". */
record UnitWords(List<Metric> metrics) {
    private static final int LONGEST_UNIT = 3;
    private static final Map<String, String> SHORT = Map.of(
            "oz",
            "ounce",
            "t",
            "tonne",
            "g",
            "gram",
            "kg",
            "kilogram",
            "lb",
            "pound",
            "bbl",
            "barrel",
            "hr",
            "hour",
            "h",
            "hour",
            "km",
            "kilometre",
            "hl",
            "hectolitre");

    List<Token> removedFrom(List<Token> tokens) {
        List<Token> read = new ArrayList<>();
        List<Metric> named = List.of();
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            Printed figure = token.figure();
            if (figure == null || figure.isPercent()) {
                named = token.is(Token.METRIC) ? token.among(metrics).toList() : named;
                read.add(token);
                continue;
            }
            boolean per = WordsInPlace.reads(tokens, index + 1, "per|/|an?", ".+");
            int last = index + (per ? 2 : 1);
            String unit = last < tokens.size() ? plain(tokens.get(last).typed()) : "";
            Optional<Metric> implied = named.isEmpty() && per ? onlyOneIn(figure, unit, read) : Optional.empty();
            named = implied.map(List::of).orElse(named);
            read.add(named.stream().anyMatch(metric -> isPricedIn(metric, figure)) ? withoutCurrency(figure) : token);
            implied.ifPresent(metric -> read.add(Token.of(
                    new Mention(unit, List.of(metric.name()), List.of(), Map.of(), List.of(), List.of(), false))));
            index += lengthOfUnit(tokens, index, per, named);
        }
        return read;
    }

    /** "We achieved SEK 809/MWh" names its metric by the unit, unless an unknown word may name another. */
    private Optional<Metric> onlyOneIn(Printed figure, String unit, List<Token> before) {
        List<Metric> priced = metrics.stream()
                .filter(metric -> isPricedIn(metric, figure) && isPer(metric, unit))
                .toList();
        return priced.size() == 1 && before.stream().noneMatch(Actors::isNoun)
                ? Optional.of(priced.get(0))
                : Optional.empty();
    }

    /** How many of the tokens after a figure spell the unit of one of these metrics: "g/t", "per bed day". */
    private int lengthOfUnit(List<Token> tokens, int figure, boolean per, List<Metric> named) {
        int start = figure + (per ? 2 : 1);
        for (int end = Math.min(tokens.size(), start + LONGEST_UNIT); end > start; end--) {
            List<Token> words = tokens.subList(start, end);
            String unit = plain(words.stream().map(Token::typed).collect(Collectors.joining(" ")));
            if (!unit.isEmpty()
                    && words.get(words.size() - 1).typed().matches(".*\\p{L}")
                    && named.stream()
                            .anyMatch(metric -> per
                                    ? isPer(metric, unit)
                                    : WordsInPlace.isCount(tokens.get(figure)) && isIn(metric, unit))) {
                return end - figure - 1;
            }
        }
        return 0;
    }

    private static boolean isIn(Metric metric, String unit) {
        return metric.unit() != null && plain(metric.unit()).equals(unit);
    }

    /** Whether the words are in what the metric's unit, name or formula divides by, or are the unit of that. */
    private boolean isPer(Metric metric, String unit) {
        return Stream.of(String.valueOf(metric.unit()), metric.name(), String.valueOf(metric.formula()))
                .flatMap(text -> Stream.of(text.split("/|[_ ]per[_ ]", 2)).skip(1))
                .anyMatch(divisor -> List.of(plain(divisor).split(" ")).containsAll(List.of(unit.split(" ")))
                        || metrics.stream()
                                .anyMatch(other -> other.name().equals(divisor.strip()) && isIn(other, unit)));
    }

    /** A unit such as "SEK/MWh" is no currency to the registry, so the figure must not keep its own. */
    private static boolean isPricedIn(Metric metric, Printed figure) {
        String[] parts = String.valueOf(metric.unit()).split(" ?/ ?| per ", -1);
        return parts.length == 2
                && !figure.unit().isEmpty()
                && (parts[0].equals(figure.unit())
                        || Currency.getAvailableCurrencies().stream()
                                .anyMatch(currency -> currency.getCurrencyCode().equals(parts[0])
                                        && Currencies.means(figure.unit(), currency)));
    }

    private static Token withoutCurrency(Printed figure) {
        Amount amount = Objects.requireNonNull(figure.amount());
        return Token.of(new Printed(
                figure.text(),
                figure.start(),
                figure.end(),
                new Amount(amount.value(), "", amount.abbreviated()),
                false));
    }

    /** In the singular and spelled out, with "per" for a slash. */
    private static String plain(String unit) {
        return Stream.of(unit.toLowerCase(Locale.ROOT).replace("/", " per ").split("[\\s_()*+-]+"))
                .filter(word -> !word.isEmpty())
                .map(Words::singular)
                .map(word -> SHORT.getOrDefault(word, word))
                .collect(Collectors.joining(" "));
    }
}
