package dev.tieout.runner.terminal;

import dev.tieout.Label;

/** What a piece of text means, which a terminal shows as a colour. */
public enum Tone {
    PLAIN(""),
    STRONG("1"),
    QUIET("2"),
    GOOD("1;32"),
    BAD("1;31"),
    CAUTION("1;33"),
    RELATED("36");

    private final String code;

    Tone(String code) {
        this.code = code;
    }

    public static Tone of(Label label) {
        return switch (label) {
            case VERIFIED -> GOOD;
            case REJECTED -> BAD;
            case CHECKED, NEEDS_CLARIFICATION, NOT_IN_DATA -> CAUTION;
        };
    }

    String paint(String text) {
        return code.isEmpty() || text.isBlank() ? text : "\033[" + code + "m" + text + "\033[0m";
    }
}
