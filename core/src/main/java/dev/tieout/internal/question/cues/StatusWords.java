package dev.tieout.internal.question.cues;

import dev.tieout.text.Words;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
            "\\b(?:(?:by|per|each|every|all|any|across|which|what|whatever)|(?:regardless|irrespective) of)"
                    + "(?: (?!with\\b|have\\b|had\\b)\\w+){0,2}? status(?:es)?\\b|\\bstatus (?:breakdown|mix|split)\\b|\\band (?:\\w+ )?status\\b|\\bor not\\b");
    private static final Pattern LEAVES_OUT = Pattern.compile(
            "exclud\\w*|excl|except|without|not|non|no|never|ignor\\w*|omit\\w*|minus|besides|t|other|apart|leav\\w+");
    private static final Pattern TAKES_IN = Pattern.compile("includ\\w*|incl|plus|counting");
    private static final Pattern BETWEEN = Pattern.compile(
            "the|any|all|and|or|nor|than|from|out|those|ones|that|were|was|are|been|be|yet|later|of|orders?");
    private static final Pattern FLAG = Pattern.compile("(?i)[01yntf]|true|false|yes|no|null");
    private static final List<String> ENDINGS = List.of("ation", "ion", "ed", "e", "y");
    private static final Pattern USUAL_STATUS = Pattern.compile(
            "\\b(?:cancel\\w+|refund\\w*|void\\w*|returned|rejected|failed|declined|drafts?|pending|unpaid|disputed|overdue|written off)\\b");

    /** Finds the statuses in a question. The status column's name is the word for a flag that is set. */
    public static StatusWords in(Words words, Collection<String> statuses, Collection<String> counted, String column) {
        if (words.size() == 0) {
            return new StatusWords(Set.of(), Set.of(), Set.of(), counted.isEmpty(), false);
        }
        Map<Integer, String> found = new TreeMap<>();
        Set<Integer> statusWords = new HashSet<>();
        List<String> said = words.written().stream().map(StatusWords::root).toList();
        for (String status : statuses) {
            List<String> roots = Words.ofName(spelling(status, statuses, column)).written().stream()
                    .map(StatusWords::root)
                    .toList();
            for (int index = 0; index < words.size(); index++) {
                if (mentions(words, said, index, roots)) {
                    found.put(index, status);
                    IntStream.range(index, index + roots.size()).forEach(statusWords::add);
                }
            }
        }
        Set<String> named = new TreeSet<>();
        Set<String> included = new TreeSet<>();
        Set<String> excluded = new TreeSet<>();
        found.forEach((index, status) -> {
            int lead = index - 1;
            while (statusWords.contains(lead) || BETWEEN.matcher(words.at(lead)).matches()) {
                lead--;
            }
            boolean takenIn = TAKES_IN.matcher(words.at(lead)).matches();
            boolean out =
                    LEAVES_OUT.matcher(words.at(takenIn ? lead - 1 : lead)).matches()
                            || (words.at(lead).equals("net")
                                    && words.at(lead + 1).equals("of"))
                            || words.at(index + 1).equals("excluded")
                            || words.at(index + 2).equals("excluded");
            (out
                            ? excluded
                            : takenIn
                                            || words.at(index + 1).equals("included")
                                            || words.at(index + 2).equals("included")
                                    ? included
                                    : named)
                    .add(status);
        });
        // "Not delivered" and "undelivered" ask for the rest.
        boolean asksForTheRest = excluded.containsAll(counted)
                || counted.stream()
                        .anyMatch(status -> !statuses.contains("un" + status)
                                && words.written()
                                        .contains("un"
                                                + spelling(status, statuses, column)
                                                        .toLowerCase(Locale.ROOT)));
        return new StatusWords(
                named,
                included,
                excluded,
                ((words.stems().contains("status") || words.stems().contains("not")) && words.holds(ACROSS))
                        || asksForTheRest,
                found.isEmpty() && words.holds(USUAL_STATUS));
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
    private static String root(String word) {
        String stem = Words.singular(word);
        List<String> endings =
                stem.length() > 5 ? ENDINGS.stream().filter(stem::endsWith).toList() : List.of();
        int end = stem.length() - (endings.isEmpty() ? 0 : endings.get(0).length());
        return stem.substring(0, end > 1 && stem.charAt(end - 1) == stem.charAt(end - 2) ? end - 1 : end);
    }
}
