package dev.tieout.text;

import java.io.File;
import java.util.regex.Pattern;

/** What every door to the gate must know about text that a user gives it. */
public final class Inputs {
    /** The most characters in a question. */
    public static final int LONGEST_QUESTION = 2_000;

    private static final Pattern LOGIN = Pattern.compile("(?i)\\b(?:password|pwd)\\s*=|:[^/\\\\:]*@");

    private Inputs() {}

    /** Whether what was given as a path is a connection string, which no message may quote since it holds a password. */
    public static boolean holdsLogin(String path) {
        return LOGIN.matcher(path).find() && !new File(path).exists();
    }
}
