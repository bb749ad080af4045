package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Units;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the words around one figure say of it, once rows, columns, titles and sentences have been put together. */
final class Meaning {
    /** The table or the sentence, within which a question gets one answer. */
    final String scope;

    /** The nearest first. */
    final List<Units> units = new ArrayList<>();

    final List<Choice> choices = new ArrayList<>();
    List<Option<String>> metrics = List.of();
    List<Option<Map<String, List<String>>>> slices = Option.only(Map.of());
    List<Option<Period>> periods = List.of();

    @Nullable
    String plan;

    /** The words that say what is worked out from the metric, and from which base. */
    Terms calculation = new Terms();

    /** The column or the row that says so. */
    String heading = "";

    /** Dimension to the values that are left out. */
    final Map<String, List<String>> excluded = new TreeMap<>();

    /** For a change in a margin, the metric that both sides are a percentage of. */
    @Nullable
    String per;

    /** Whether a sentence leaves a value out of the figure, which can then be a share of its own metric. */
    boolean leavesOut;

    Legend legend = Legend.NONE;
    /** 1 in a column of debits, -1 in one of credits, and else 0. */
    int debit;

    /** How many of the table's periods it is the average of. */
    int averageOver = 1;
    /** 1 for a monthly average over its period, 3 for a quarterly one, and else 0. */
    int monthsOfAverage;

    boolean opening;
    boolean loss;

    /** Whether its label is the metric's negative, as net cash is of net debt. */
    boolean opposite;

    /** Whether a change in a balance may be printed as its effect on cash. */
    boolean inCashFlow;

    /** Whether it is called a cost, as in "hosting costs". */
    boolean cost;

    boolean inTable;

    /** Whether its row is marked "Less:", so that any metric may be printed as a negative. */
    boolean deducted;

    /** Whether the label of its metric gives the scale, as "Ore mined (kt)" does. */
    boolean ownScale;

    /** Whether its table may be in thousands or millions without saying so. */
    boolean mayBeScaled;

    /** Whether it stands in a ledger's own report, where credits are often negative. */
    boolean inLedger;

    /** Whether its table leads from an opening figure to a closing one. */
    boolean rollsForward;

    /** Whether its row or its column calls it an actual. */
    boolean actual;

    /** Whether it adds up several periods, which a balance cannot. */
    boolean overTime;

    /** Whether the figure that a variance belongs to is printed as a negative. */
    boolean besideNegative;

    Meaning(String scope) {
        this.scope = scope;
    }

    void exclude(Token value) {
        value.named().values().forEach((dimension, left) -> excluded.merge(dimension, left, Option::both));
    }

    void doubt(String question) {
        choices.add(new Choice(scope + " " + question, "holds", Choice.Weight.DOUBTFUL));
    }

    /** Figures with the same question stand or fall together. */
    void guess(String question, String what) {
        choices.add(new Choice(question, "holds", Choice.Weight.GUESSED, what));
    }

    /** Each value replaces an earlier one of its dimension, unless the words list them. */
    static List<Option<Map<String, List<String>>>> narrowed(
            List<Option<Map<String, List<String>>>> slices, Terms terms, String scope) {
        List<Option<Map<String, List<String>>>> narrowed = slices;
        String label = terms.values.stream().map(Token::typed).collect(Collectors.joining(":"));
        for (Token token : terms.values) {
            boolean adds = terms.listed && !token.equals(terms.values.get(0));
            List<Map.Entry<String, List<String>>> meant = token.named().values().entrySet().stream()
                    .filter(named -> terms.dimensions.contains(named.getKey())
                            || Collections.disjoint(
                                    terms.dimensions, token.named().values().keySet()))
                    .flatMap(
                            named -> branches(token, named.getValue()).map(branch -> Map.entry(named.getKey(), branch)))
                    .toList();
            List<Option<Map.Entry<String, List<String>>>> options =
                    Option.any(meant, scope + " " + label + " " + token.typed());
            List<Option<Map<String, List<String>>>> wider = narrowed;
            narrowed =
                    Option.then(wider, slice -> Option.then(options, value -> Option.only(with(slice, value, adds))));
            // "Sales revenue" is all of it, where Sales is only a department that earns none.
            if (token.typed().equalsIgnoreCase("sales")
                    && terms.metricNames().stream().anyMatch(UsualNames::isRevenue)) {
                narrowed = Option.both(
                        Option.answering(narrowed, scope + " sales", "part", Choice.Weight.USUAL),
                        Option.answering(wider, scope + " sales", "whole", Choice.Weight.FALLBACK));
            }
        }
        return narrowed;
    }

    /** A parent account comes with all beneath it. One name may stand for several, each with a path of its own. */
    private static Stream<List<String>> branches(Token name, List<String> values) {
        String last = name.typed().toLowerCase(Locale.ROOT).replaceFirst(".*[\\s:]", "");
        Function<String, String> above = value -> value.contains(":")
                ? value.substring(0, Math.max(0, value.toLowerCase(Locale.ROOT).lastIndexOf(last)))
                : "";
        return values.stream()
                .collect(Collectors.groupingBy(above, TreeMap::new, Collectors.toList()))
                .values()
                .stream();
    }

    private static Map<String, List<String>> with(
            Map<String, List<String>> slice, Map.Entry<String, List<String>> value, boolean adds) {
        Map<String, List<String>> more = new TreeMap<>(slice);
        more.merge(value.getKey(), value.getValue(), (earlier, own) -> adds ? Option.both(earlier, own) : own);
        return more;
    }
}
