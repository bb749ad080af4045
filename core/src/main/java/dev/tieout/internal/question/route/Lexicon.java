package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.text.Words;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Every name that a question may use for a metric, a dimension, a value or a status. */
final class Lexicon {

    /**
     * @param target the name of the metric or the dimension; empty for a status
     * @param text the name, alias, value or status as it is stored
     */
    record Entry(Tag tag, String target, String text) {}

    private static final Set<String> TABLE_AFFIXES = Set.of("dim", "dimension", "d", "tbl");

    private final Map<List<String>, Set<Entry>> entries = new HashMap<>();
    private final Set<String> spellings = new LinkedHashSet<>();
    private int longest;

    Lexicon(Registry registry, Vocabulary vocabulary) {
        for (Metric metric : registry.metrics()) {
            names(metric.name(), metric.aliases()).forEach(name -> addMetric(metric, name));
            vocabulary.countedStatuses(metric).forEach(this::addStatus);
        }
        for (Dimension dimension : registry.dimensions()) {
            String target = dimension.name();
            names(target, dimension.aliases()).forEach(name -> addName(name, new Entry(Tag.DIM, target, name)));
            names(target, dimension.aliases())
                    .filter(name -> name.matches(".*(ion|ment)"))
                    .forEach(name -> add(name + "al", new Entry(Tag.ADJECTIVE, target, name)));
            List<String> noun = Words.ofName(dimension.column().table()).written().stream()
                    .filter(word -> !TABLE_AFFIXES.contains(word))
                    .toList();
            add(String.join(" ", noun), new Entry(Tag.TABLE_NOUN, target, ""));
            vocabulary.values(dimension).forEach(value -> add(value, new Entry(Tag.VALUE, target, value)));
        }
    }

    static Stream<String> names(String name, List<String> aliases) {
        return Stream.concat(Stream.of(name), aliases.stream());
    }

    /** The most words in any name. */
    int longest() {
        return longest;
    }

    /** Each word of each name, in lower case. */
    Stream<String> words() {
        return spellings.stream();
    }

    List<Entry> find(List<String> stems) {
        return List.copyOf(entries.getOrDefault(stems, Set.of()));
    }

    private void addMetric(Metric metric, String name) {
        Entry entry = new Entry(Tag.METRIC, metric.name(), name);
        addName(name, entry);
        List<String> words = Tokenizer.words(name);
        if (words.size() > 1 && words.get(words.size() - 1).equals("count")) {
            String counted = String.join(" ", words.subList(0, words.size() - 1));
            Entry derived = new Entry(Tag.METRIC, metric.name(), "");
            add("number of " + counted, derived);
            add("how many " + counted, derived);
        } else if (words.size() == 2 && words.get(0).equals("active")) {
            add(words.get(1) + " were active", entry);
        }
    }

    /** Also as a verb: "did we deliver", "did we complete". */
    private void addStatus(String status) {
        Entry entry = new Entry(Tag.STATUS, "", status);
        add(status, entry);
        if (status.endsWith("ed")) {
            add("we " + status.replaceFirst("d$", ""), entry);
            add("we " + status.replaceFirst("ed$", ""), entry);
        }
    }

    /** Also as words where it is in camel case, and with a plural that the stems miss, such as "SKUs". */
    private void addName(String name, Entry entry) {
        add(name, entry);
        add(name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " "), entry);
        if (!name.endsWith("s")) {
            add(name + "s", entry);
        }
    }

    private void add(String text, Entry entry) {
        List<String> written = Tokenizer.words(text);
        spellings.addAll(written);
        List<String> stems = written.stream().map(Words::singular).toList();
        if (!stems.isEmpty()) {
            entries.computeIfAbsent(stems, key -> new LinkedHashSet<>()).add(entry);
            longest = Math.max(longest, stems.size());
        }
    }
}
