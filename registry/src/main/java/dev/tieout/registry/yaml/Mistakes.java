package dev.tieout.registry.yaml;

import dev.tieout.registry.BadInputException;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Collects what is wrong with one file, so that it can all be reported together. */
public final class Mistakes {
    private static final int MOST = 200;
    private static final int LONGEST_QUOTE = 80;
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]");

    private record Mistake(int line, String message) {}

    private final String source;
    private final String noun;
    // A set, because a mistake under an anchor is met again at each of its aliases.
    private final Set<Mistake> found = new LinkedHashSet<>();

    public Mistakes(String source, String noun) {
        this.source = source;
        this.noun = noun;
    }

    public void add(int line, String message) {
        found.add(new Mistake(line, message));
        if (found.size() >= MOST) {
            throw report();
        }
    }

    /** For a mistake that leaves the rest of the file unreadable. */
    public BadInputException fatal(int line, String message) {
        add(line, message);
        return report();
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw report();
        }
    }

    private BadInputException report() {
        String lines = found.stream()
                .sorted(Comparator.comparingInt(Mistake::line))
                .map(mistake -> source + ":" + mistake.line() + ": " + visible(mistake.message()))
                .collect(Collectors.joining("\n"));
        return new BadInputException(
                found.size() == 1
                        ? lines
                        : "The " + noun + " has " + found.size() + (found.size() < MOST ? "" : " or more")
                                + " mistakes:\n" + lines);
    }

    public static String quote(String typed) {
        return "'" + visible(shortened(typed)) + "'";
    }

    static String nearest(String typed, Collection<String> valid) {
        return Nearest.to(shortened(typed), valid).get(0);
    }

    public static String suggestion(String typed, Collection<String> valid) {
        return "Did you mean " + quote(nearest(typed, valid)) + "?";
    }

    private static String shortened(String typed) {
        return typed.length() > LONGEST_QUOTE ? typed.substring(0, LONGEST_QUOTE) + "..." : typed;
    }

    private static String visible(String text) {
        return INVISIBLE
                .matcher(text)
                .replaceAll(match ->
                        String.format(Locale.ROOT, "<U+%04X>", match.group().codePointAt(0)));
    }
}
