package dev.tieout.runner.ingest.init;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes any text so that YAML reads it back as that text, or as a comment and nothing more. */
final class YamlText {
    private static final int WIDTH = 118;
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[A-Za-z_][\\w.]*");
    private static final Pattern PROSE = Pattern.compile("(?!(?i:null)$)[A-Za-z][\\w .,()%/-]*(?<! )");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Cn}\\p{Zl}\\p{Zp}]");

    private YamlText() {}

    /** A key, or an item of a list in brackets. */
    static String name(String text) {
        return PLAIN.matcher(text).matches() ? text : quoted(text);
    }

    static String list(List<String> texts) {
        return texts.stream().map(YamlText::name).collect(Collectors.joining(", ", "[", "]"));
    }

    /** A value that ends its line. */
    static String prose(String text) {
        return PROSE.matcher(text).matches() ? text : quoted(text);
    }

    /** A value of several lines, each of which is put at the indent. */
    static String block(String text, String indent) {
        return UNPRINTABLE.matcher(text.replace("\n", "")).find()
                ? quoted(text)
                : "|\n" + indent + text.replace("\n", "\n" + indent);
    }

    static String comment(String text, String indent) {
        StringBuilder lines = new StringBuilder();
        StringBuilder line = new StringBuilder(indent + "#");
        for (String word : visible(text).split(" ", -1)) {
            if (line.length() + word.length() >= WIDTH && line.length() > indent.length() + 1) {
                lines.append(line).append('\n');
                line = new StringBuilder(indent + "#");
            }
            line.append(' ').append(word);
        }
        return lines.append(line).append('\n').toString();
    }

    /** A line with a comment: beside it where that fits, or else above it. */
    static String commented(String indent, String line, String comment) {
        String beside = indent + line + "  # " + visible(comment);
        return beside.length() <= WIDTH ? beside + "\n" : comment(comment, indent) + indent + line + "\n";
    }

    private static String quoted(String text) {
        return '"' + visible(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    private static String visible(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(found -> {
            int point = found.group().codePointAt(0);
            String escape = point == '\n' ? "n" : String.format(Locale.ROOT, point > 0xFFFF ? "U%08X" : "u%04X", point);
            return Matcher.quoteReplacement("\\" + escape);
        });
    }
}
