package dev.tieout.internal.question.cues;

import dev.tieout.text.Words;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a question says about statuses.
 *
 * @param named those that it asks for
 * @param included those that it adds to the counted ones: "including returned"
 * @param excluded those that it leaves out, which relaxes nothing
 * @param across whether it asks by or across statuses
 * @param unmatched whether it uses a word for a status that is no stored value
 */
public record StatusWords(
        Set<String> named, Set<String> included, Set<String> excluded, boolean across, boolean unmatched) {
    private static final Pattern ACROSS = Pattern.compile(
            "\\b(?:by|per|each|every|all|any|across|which|what|whatever|and|(?:regardless|irrespective) of)"
                    + "(?: (?:the|their|its|current|final))?(?: (\\w+))?(?: (\\w+))?? status(?:es)?\\b|(?:(\\w+) )?status (?:breakdown|mix|split)\\b");
    private static final Pattern NO_QUALIFIER = Pattern.compile("the|a|our|and|by|of|is|was|each|every|any|all");

    private static final Pattern FLAG = Pattern.compile("(?i)[01yntf]|true|false|yes|no|null");
    private static final List<String> ENDINGS = List.of("ation", "ion", "ed", "e", "y");
    private static final Pattern USUAL_STATUS = Pattern.compile(
            "\\b(?:cancel\\w+|refund\\w*|void\\w*|returned|rejected|failed|declined|drafts?|pending|unpaid|disputed|overdue|written off)\\b");

    /**
     * Finds the statuses in a question. The status column's name is the word for a flag that is set.
     *
     * @param subject the words for the rows that have the status, such as "invoice"
     */
    static StatusWords in(
            Words words, Collection<String> statuses, Collection<String> counted, String column, Set<String> subject) {

        if (words.size() == 0) {
            return new StatusWords(Set.of(), Set.of(), Set.of(), counted.isEmpty(), false);
        }
        Map<Integer, String> found = new TreeMap<>();
        Map<Integer, Integer> ends = new HashMap<>();
        Set<Integer> statusWords = new HashSet<>();
        List<String> said = words.written().stream().map(StatusWords::root).toList();
        for (String status : statuses) {
            List<String> roots = Words.ofName(spelling(status, statuses, column)).written().stream()
                    .map(StatusWords::root)
                    .toList();
            for (int index = 0; index < words.size(); index++) {
                if (mentions(words, said, index, roots)) {
                    found.put(index, status);
                    ends.put(index, index + roots.size());
                    IntStream.range(index, index + roots.size()).forEach(statusWords::add);
                }
            }
        }
        Map<Mention, Set<String>> mentioned = new HashMap<>();
        found.forEach((index, status) -> mentioned
                .computeIfAbsent(
                        Mention.of(words, index, ends.getOrDefault(index, index), statusWords::contains),
                        first -> new TreeSet<>())
                .add(status));
        Set<String> excluded = mentioned.getOrDefault(Mention.EXCLUDED, Set.of());

        // "Not delivered" and "undelivered" ask for the rest.
        boolean asksForTheRest = excluded.containsAll(counted)
                || counted.stream()
                        .anyMatch(status -> !statuses.contains("un" + status)
                                && words.written()
                                        .contains("un"
                                                + spelling(status, statuses, column)
                                                        .toLowerCase(Locale.ROOT)));
        return new StatusWords(
                mentioned.getOrDefault(Mention.NAMED, Set.of()),
                mentioned.getOrDefault(Mention.INCLUDED, Set.of()),
                excluded,
                mentioned.containsKey(Mention.EITHER_WAY) || asksAcross(words, subject, statuses) || asksForTheRest,
                found.isEmpty() && words.holds(USUAL_STATUS));
    }

    /** "By invoice status" is about the status of invoices, and "by tax status" is not. */
    private static boolean asksAcross(Words words, Set<String> subject, Collection<String> statuses) {
        return ACROSS.matcher(String.join(" ", words.written())).results().anyMatch(phrase -> {
            String qualifier = Stream.of(phrase.group(3), phrase.group(2), phrase.group(1))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse("the");
            return NO_QUALIFIER.matcher(qualifier).matches()
                    || subject.contains(Words.singular(qualifier))
                    || statuses.stream().anyMatch(status -> isStepOf(qualifier, status));
        });
    }

    /** "Posting status" is about rows that can be posted, and "payment status" about those that can be paid. */
    private static boolean isStepOf(String qualifier, String status) {
        String root = root(status.toLowerCase(Locale.ROOT));
        return root.length() > 3 && qualifier.startsWith(root.equals("paid") ? "pay" : root);
    }

    /** A 1 in {@code is_voided} is spoken of as "voided". */
    private static String spelling(String status, Collection<String> statuses, String column) {
        if (status.length() > "false".length() || !statuses.stream().allMatch(FLAG.asMatchPredicate())) {
            return status;
        }
        return status.matches("(?i)[1yt]|true|yes")
                ? Words.ofName(column).written().stream()
                        .filter(part -> !part.matches("is|has|was|flag|ind|status|state|code"))
                        .collect(Collectors.joining(" "))
                : "";
    }

    private static boolean mentions(Words words, List<String> said, int index, List<String> roots) {
        if (roots.isEmpty()
                || index + roots.size() > said.size()
                || !said.subList(index, index + roots.size()).equals(roots)) {
            return false;
        }
        boolean command =
                index == 0 && words.at(0).equals("return") && !words.at(1).startsWith("rate");
        boolean code =
                roots.size() == 1 && (roots.get(0).length() < 3 || roots.get(0).matches("\\d+"));
        return !command && !code;
    }

    /** The same for cancel, canceled, cancelled and cancellations, but not for returning. */
    static String root(String word) {
        String stem = Words.singular(word);
        List<String> endings =
                stem.length() > 5 ? ENDINGS.stream().filter(stem::endsWith).toList() : List.of();
        int end = stem.length() - (endings.isEmpty() ? 0 : endings.get(0).length());
        return stem.substring(0, end > 1 && stem.charAt(end - 1) == stem.charAt(end - 2) ? end - 1 : end);
    }
}
