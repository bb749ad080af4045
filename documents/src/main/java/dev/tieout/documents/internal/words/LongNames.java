package dev.tieout.documents.internal.words;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The registry's names of several words in a text. No rule for ordinary words may cut one, as "before" would "profit before tax". */
record LongNames(List<String> names) {
    String replace(String text, Pattern pattern, String replacement) {
        return pattern.matcher(text)
                .replaceAll(found -> areCutBy(found, text) ? Matcher.quoteReplacement(found.group()) : replacement);
    }

    /** Whether the words lie inside a longer name. */
    boolean hold(MatchResult found, String text) {
        return names.stream()
                .filter(name -> name.length() > found.group().length())
                .anyMatch(name -> {
                    int start = text.indexOf(name, found.end() - name.length());
                    return start >= 0 && start <= found.start();
                });
    }

    boolean areCutBy(MatchResult found, String text) {
        for (String name : names) {
            for (int start = text.indexOf(name); start >= 0; start = text.indexOf(name, start + 1)) {
                int end = start + name.length();
                boolean overlaps = found.start() < end && start < found.end();
                if (overlaps
                        && (start < found.start() || found.end() < end)
                        && !found.group().isBlank()) {
                    return true;
                }
            }
        }
        return false;
    }
}
