package dev.tieout.runner.dashboard;

import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.Question;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a chart's filters into a question. As words they are routed like any others, so an unknown one is never dropped. */
record ChartFilters(Gate gate, Map<String, List<String>> filters) {
    private static final Pattern EVERYTHING =
            Pattern.compile("(?:select |show )?all(?: values| selected| time| dates)?|any|everything|no filter|\\*");

    private static final Pattern OF_TIME =
            Pattern.compile("(?i)(?:.* )?(?:day|week|month|quarter|year|date|period)s?(?: range)?");

    String addedTo(String question) {
        StringBuilder added = new StringBuilder();
        filters.forEach((name, values) -> {
            boolean none = values.stream().anyMatch(value -> meansAll(name, value));
            boolean dates = OF_TIME.matcher(name).matches();
            if (!none
                    && !values.stream().allMatch(value -> dates ? mentions(question, value) : names(question, value))) {
                added.append(dates ? ", in " : ", for " + name.toLowerCase(Locale.ROOT) + " ")
                        .append(String.join(" or ", values));
            }
        });
        return added.isEmpty()
                ? question
                : question.replaceFirst("[?. ]+$", "") + added + (question.endsWith("?") ? "?" : "");
    }

    /** "All Regions" is no filter, and "All Saints" is one. */
    private boolean meansAll(String name, String value) {
        String label = value.toLowerCase(Locale.ROOT)
                .replaceAll("\\(\\d+\\)$|[-–()<>\\[\\]]", " ")
                .strip();
        if (EVERYTHING.matcher(label).matches()) {
            return true;
        }
        Stream<String> known = gate.registry().dimensions().stream()
                .flatMap(dimension -> Stream.concat(Stream.of(dimension.name()), dimension.aliases().stream()));
        String noun = stem(label.replaceFirst("^(?:all|any|every) +", ""));
        return !noun.equals(stem(label))
                && Stream.concat(Stream.of(name), known).anyMatch(own -> (" " + stem(own)).endsWith(" " + noun));
    }

    private static String stem(String words) {
        return words.toLowerCase(Locale.ROOT).replace('_', ' ').replaceFirst("(?:ies|y|s*e?s?)$", "");
    }

    /** A filter that is said twice would not bind. Where the question binds, its binding shows what a word was taken for. */
    private boolean names(String question, String value) {
        Binding binding = gate.read(Question.of(question)).binding();
        if (binding != null) {
            return binding.where().values().stream().flatMap(List::stream).anyMatch(value::equalsIgnoreCase);
        }
        return mentions(question, value);
    }

    private static boolean mentions(String question, String value) {
        return Pattern.compile("(?U)(?<!\\w)" + Pattern.quote(value) + "(?!\\w)")
                .matcher(question)
                .find();
    }
}
