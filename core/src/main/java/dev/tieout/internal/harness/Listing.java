package dev.tieout.internal.harness;

import dev.tieout.Binding;
import dev.tieout.Layout;
import dev.tieout.Rows;
import dev.tieout.text.BindingWords;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Words the rows of a breakdown: each of a few, the ends of a series, the range of many, or a ranking's winners. */
record Listing(Binding binding, Layout.Unit unit, List<Item> items) {
    static final int MOST_LISTED = 5;
    private static final String BLANK = "items with no ";

    Listing {
        items = items.stream()
                .filter(item -> item.figure() != null || !item.group().startsWith(BLANK))
                .toList();
    }

    /**
     * One row.
     *
     * @param group empty in a series
     * @param period its name, and {@code when} the same with its first word; empty where the rows share one
     * @param note its comparison, for brackets; may be empty
     */
    record Item(@Nullable Object figure, String group, String period, String when, String note) {
        String label() {
            return ((group.isEmpty() ? "" : "for " + group + " ") + when).strip();
        }

        String name() {
            return group.isEmpty() ? period : (group + " " + when).strip();
        }

        String inBrackets() {
            return note.isEmpty() ? "" : " (" + note + ")";
        }
    }

    /** The labels of a tree's subtotals. */
    static Set<Object> totals(Rows result) {
        return result.values().stream()
                .flatMap(List::stream)
                .filter(cell -> cell instanceof String label && label.startsWith("Total "))
                .collect(Collectors.toSet());
    }

    /** A parent account's own row is not its total, which has a row too. */
    static String group(String dimension, @Nullable Object cell, Set<Object> totals) {
        String label = Figures.label(cell);

        return cell == null
                ? BLANK + Prose.name(dimension)
                : Prose.oneLine(totals.contains("Total " + label) ? label + " itself" : label);
    }

    /** Words that can follow "was". Null where only a table can hold the figures. */
    @Nullable
    String figures() {
        if (!items.isEmpty() && items.size() <= MOST_LISTED) {
            return Prose.list(
                    IntStream.range(0, items.size())
                            .mapToObj(row -> figure(row) + " " + items.get(row).label()
                                    + items.get(row).inBrackets())
                            .toList(),
                    "and");
        }
        List<Item> sorted = sorted();
        if (sorted.size() < 2) {
            return null;
        }
        Item least = sorted.get(0);
        Item most = sorted.get(sorted.size() - 1);
        return number(least).compareTo(number(most)) == 0
                ? Figures.inWords(least.figure(), unit) + " in each of " + count(sorted.size())
                : "between " + range("and");
    }

    /** The whole sentence, with no full stop. */
    String sentence(String metric, String when, String verb) {
        Binding.Ranking ranking = binding.ranking();
        if (ranking != null && binding.by().size() == 1 && binding.periods().isEmpty() && !items.isEmpty()) {
            return ranked(ranking, metric, when);
        }
        String subject = Prose.capitalised(BindingWords.subject(binding, metric)) + when + " ";
        String figures = figures();
        if (figures == null) {
            return subject + Prose.verb(metric, "is", "are") + " in the table";
        }
        if (!figures.startsWith("between ")) {
            return subject + verb + " " + figures;
        }
        List<Item> known = items.stream().filter(item -> item.figure() != null).toList();
        boolean isPlan = verb.equals("is");
        return subject
                + (items.stream().allMatch(item -> item.group().isEmpty())
                        ? (isPlan ? "goes" : "went") + " from " + named(known.get(0)) + " to "
                                + named(known.get(known.size() - 1))
                        : (isPlan ? "ranges" : "ranged") + " from " + range("to"));
    }

    private String ranked(Binding.Ranking ranking, String metric, String when) {
        String measure = BindingWords.rankedBy(binding);
        String subject = BindingWords.subject(binding.withRanking(null).withBy(List.of()), metric)
                .replaceFirst("^the ", "");
        String by = (measure.isEmpty() ? "" : measure + " in ") + subject + when;
        String noun = Prose.name(binding.by().get(0));
        if (items.size() == 1) {
            Item only = items.get(0);
            String side = ranking.descending() ? " above " : " below ";
            String otherSide = ranking.descending() ? " below " : " above ";
            if (measure.equals("variance") && only.note().contains(otherSide)) {
                return "No " + noun + " was"
                        + only.note().substring(only.note().indexOf(otherSide)).replace(otherSide, side) + " on "
                        + subject + when + ". The nearest was " + only.name() + ", at " + figure(0) + only.inBrackets();
            }
            String which = measure.equals("variance") && only.note().contains(side)
                    ? " furthest" + only.note().substring(only.note().indexOf(side)) + " on " + subject + when + ", at "
                    : " with the " + (ranking.descending() ? "highest " : "lowest ") + by
                            + (measure.isEmpty() ? ", at " : ", with a figure of ");
            return Prose.capitalised(only.name()) + " was the " + noun + which + figure(0) + only.inBrackets();
        }
        String names = Prose.list(
                IntStream.range(0, Math.min(items.size(), MOST_LISTED))
                        .mapToObj(row -> items.get(row).name() + " at " + figure(row)
                                + items.get(row).inBrackets())
                        .toList(),
                "and");
        return "The " + (ranking.descending() ? "top " : "bottom ") + count(items.size()) + " by " + by
                + (items.size() > ranking.top() ? ", counting ties," : "")
                + (items.size() > MOST_LISTED ? " start with " : " were ") + names;
    }

    /** Such as "6 cost centres". */
    String count(int number) {
        List<String> by = binding.by();
        boolean isOneKind = by.size() + (binding.periods().isEmpty() ? 0 : 1) == 1;
        String noun = by.isEmpty() ? "period" : Prose.name(by.get(0));
        if (!isOneKind || items.stream().anyMatch(item -> item.group().startsWith(BLANK))) {
            noun = "line";
        }
        return Prose.number(number) + " " + (number == 1 ? noun : Prose.plural(noun));
    }

    /** A unit that is a noun is said once. */
    private String figure(int row) {
        Object figure = items.get(row).figure();
        return figure == null ? "not available" : row == 0 ? Figures.inWords(figure, unit) : Figures.cell(figure, unit);
    }

    private String range(String word) {
        List<Item> sorted = sorted();
        return end(sorted.get(0), sorted.get(1)) + " " + word + " "
                + end(sorted.get(sorted.size() - 1), sorted.get(sorted.size() - 2)) + ", across "
                + count(sorted.size());
    }

    /** An end of the range is named only if one row alone holds it. */
    private String end(Item item, Item next) {
        return number(item).compareTo(number(next)) == 0 ? Figures.inWords(item.figure(), unit) : named(item);
    }

    private String named(Item item) {
        return Figures.inWords(item.figure(), unit) + " " + item.label() + item.inBrackets();
    }

    private List<Item> sorted() {
        return items.stream()
                .filter(item -> item.figure() instanceof BigDecimal)
                .sorted(Comparator.comparing(Listing::number))
                .toList();
    }

    private static BigDecimal number(Item item) {
        return (BigDecimal) Objects.requireNonNull(item.figure());
    }
}
