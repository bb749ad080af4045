package dev.tieout.internal.question.terms;

import java.util.Collection;
import java.util.stream.Collectors;

/** Quotes typed text in a message: short, and with nothing in it that a terminal would obey. */
public final class Quote {
    private static final int LONGEST = 80;

    private Quote() {}

    public static String of(String typed) {
        String shown = typed.length() > LONGEST ? typed.substring(0, LONGEST) + "..." : typed;
        return "'" + shown.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?") + "'";
    }

    public static String all(Collection<String> typed, String separator) {
        return typed.stream().map(Quote::of).collect(Collectors.joining(separator));
    }
}
