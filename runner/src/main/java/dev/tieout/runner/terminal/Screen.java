package dev.tieout.runner.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.transcripts.format.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;

/** Standard output or standard error. All that is printed passes through here, as UTF-8 and with no control character. */
public final class Screen {
    /** The reader has gone, or the disk is full. */
    public static final class ClosedException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        ClosedException(IOException cause) {
            super("The output could not be written (" + cause.getMessage() + "), so the command stopped there.", cause);
        }
    }

    private static final int UNBOUNDED = Integer.MAX_VALUE;
    private static final int NARROWEST = 40;
    private static final int WIDEST_PROSE = 110;

    private final OutputStream stream;
    private final int columns;
    private final boolean colour;
    private final boolean essential;

    private Screen(OutputStream stream, int columns, boolean colour, boolean essential) {
        this.stream = stream;
        this.columns = columns;
        this.colour = colour;
        this.essential = essential;
    }

    /** A file or a pipe: no colour, and no line is broken, so that each can be searched for. */
    public static Screen plain(OutputStream stream) {
        return new Screen(stream, UNBOUNDED, false, true);
    }

    public static Screen terminal(OutputStream stream, int columns, Map<String, String> environment) {
        boolean colour = environment.getOrDefault("NO_COLOR", "").isEmpty() && !"dumb".equals(environment.get("TERM"));
        return new Screen(stream, Math.max(columns, NARROWEST), colour, true);
    }

    /** The same screen for progress, whose loss must not stop the work. */
    public Screen expendable() {
        return new Screen(stream, columns, colour, false);
    }

    public boolean isTerminal() {
        return columns != UNBOUNDED;
    }

    public void line(Text text) {
        write(text.render(colour));
    }

    public void blank() {
        write("");
    }

    /** Plain text that keeps its line breaks. */
    public void lines(String text) {
        text.lines().forEach(line -> line(Text.of(line)));
    }

    public void paragraph(Text text) {
        paragraph(Text.EMPTY, text);
    }

    /** Prose that follows a lead, and hangs below its own start where a terminal is too narrow. */
    public void paragraph(Text lead, Text text) {
        Text start = lead;
        for (Text part : text.wrappedAt((isTerminal() ? Math.min(columns, WIDEST_PROSE) : columns) - lead.width())) {
            line(start.and(part));
            start = Text.spaces(lead.width());
        }
    }

    /** One line of JSON. Controls that JSON allows in a string are escaped too, which changes no value. */
    public void json(JsonNode value) {
        StringBuilder escaped = new StringBuilder();
        Json.line(value).codePoints().forEach(character -> {
            if (Glyphs.isControl(character)) {
                Character.toString(character)
                        .chars()
                        .forEach(unit -> escaped.append(String.format(Locale.ROOT, "\\u%04x", unit)));
            } else {
                escaped.appendCodePoint(character);
            }
        });
        write(escaped.toString());
    }

    int columns() {
        return columns;
    }

    private void write(String line) {
        try {
            stream.write((line + "\n").getBytes(StandardCharsets.UTF_8));
            stream.flush();
        } catch (IOException failure) {
            if (essential) {
                throw new ClosedException(failure);
            }
        }
    }
}
