package dev.tieout.review.page;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An element under construction. Text and attribute values are always escaped, and there is no way to add raw markup. */
public final class Html {
    private static final Set<String> EMPTY = Set.of("input", "img", "source");

    private final String tag;
    private final StringBuilder attributes = new StringBuilder();
    private final StringBuilder content = new StringBuilder();

    private Html(String tag) {
        this.tag = tag;
    }

    /** A tag with its classes, written as in CSS: {@code p.note}. */
    public static Html of(String selector) {
        int dot = selector.indexOf('.');
        return dot < 0
                ? new Html(selector)
                : new Html(selector.substring(0, dot))
                        .with("class", selector.substring(dot + 1).replace('.', ' '));
    }

    public static Html of(String selector, String text) {
        return of(selector).text(text);
    }

    /** A part that opens on a click on its title. */
    public static Html folded(String selector, String title) {
        return of(selector).add(of("summary", title));
    }

    /** The heading of a table's column. */
    static Html column(String title, boolean figures) {
        return of(figures ? "th.figure" : "th", title).with("scope", "col");
    }

    public Html with(String attribute, String value) {
        escape(value, attributes.append(' ').append(attribute).append("=\""));
        attributes.append('"');
        return this;
    }

    public Html text(String text) {
        escape(text, content);
        return this;
    }

    /** Adds a finished child, or nothing for null. */
    public Html add(@Nullable Html child) {
        if (child != null) {
            child.appendTo(content);
        }
        return this;
    }

    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        appendTo(out);
        return out.toString();
    }

    private void appendTo(StringBuilder out) {
        out.append('<').append(tag).append(attributes).append('>');
        if (!EMPTY.contains(tag)) {
            out.append(content).append("</").append(tag).append('>');
        }
    }

    private static void escape(String text, StringBuilder out) {
        text.codePoints().forEach(c -> {
            switch (c) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                default -> {
                    if (misleads(c)) {
                        out.append(String.format(Locale.ROOT, "[U+%04X]", c));
                    } else {
                        out.appendCodePoint(c);
                    }
                }
            }
        });
    }

    /** Characters that a reviewer could not see, or that would show a query in another order than it ran. */
    private static boolean misleads(int c) {
        return (Character.isISOControl(c) && c != '\n' && c != '\r' && c != '\t')
                || (c >= 0x202A && c <= 0x202E)
                || (c >= 0x2066 && c <= 0x2069)
                || Character.getType(c) == Character.SURROGATE;
    }
}
