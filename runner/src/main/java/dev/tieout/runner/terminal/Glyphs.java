package dev.tieout.runner.terminal;

import java.util.Locale;
import java.util.regex.Pattern;

/** How characters show in a terminal. */
final class Glyphs {
    private static final Pattern WIDE = Pattern.compile("[\\p{IsHan}\\p{IsHangul}\\x{3000}-\\x{30FF}\\x{FF01}-\\x{FF60}"
            + "\\x{FFE0}-\\x{FFE6}\\x{1F300}-\\x{1FAFF}]");
    private static final int ZERO_WIDTH_NON_JOINER = 0x200C;
    private static final int ZERO_WIDTH_JOINER = 0x200D;
    private static final int FIRST_COMBINING = 0x300;

    private Glyphs() {}

    /** Whether a character could move the cursor, start an escape sequence, or reorder or hide text. */
    static boolean isControl(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL, Character.SURROGATE, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                true;
            case Character.FORMAT -> character != ZERO_WIDTH_NON_JOINER && character != ZERO_WIDTH_JOINER;
            default -> false;
        };
    }

    /** One line of harmless text: breaks and tabs become spaces, and other controls show their number. */
    static String visible(String text) {
        StringBuilder shown = new StringBuilder();
        text.replace("\r\n", "\n").codePoints().forEach(character -> {
            if (character == '\n' || character == '\r' || character == '\t') {
                shown.append(' ');
            } else if (isControl(character)) {
                shown.append(String.format(Locale.ROOT, "<U+%04X>", character));
            } else {
                shown.appendCodePoint(character);
            }
        });
        return shown.toString();
    }

    /** The columns that visible text takes. */
    static int width(String text) {
        return text.codePoints().map(Glyphs::width).sum();
    }

    private static int width(int character) {
        if (character < FIRST_COMBINING) {
            return 1;
        }
        return switch (Character.getType(character)) {
            case Character.NON_SPACING_MARK, Character.ENCLOSING_MARK, Character.FORMAT -> 0;
            default -> WIDE.matcher(Character.toString(character)).matches() ? 2 : 1;
        };
    }
}
