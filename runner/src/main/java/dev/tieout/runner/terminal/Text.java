package dev.tieout.runner.terminal;

import dev.tieout.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One line for a {@link Screen}, in pieces that each have a tone. It never holds a control character. */
public final class Text {
    public static final Text EMPTY = new Text(List.of());

    private record Piece(String text, Tone tone) {}

    private final List<Piece> pieces;

    private Text(List<Piece> pieces) {
        this.pieces = pieces;
    }

    public static Text of(String text) {
        return of(text, Tone.PLAIN);
    }

    public static Text of(String text, Tone tone) {
        return new Text(List.of(new Piece(Glyphs.visible(text), tone)));
    }

    public static Text of(Label label) {
        return of(label.name(), Tone.of(label));
    }

    static Text spaces(int count) {
        return of(" ".repeat(Math.max(0, count)));
    }

    public Text and(String text) {
        return and(of(text));
    }

    public Text and(String text, Tone tone) {
        return and(of(text, tone));
    }

    public Text and(Text more) {
        return new Text(Stream.concat(pieces.stream(), more.pieces.stream()).toList());
    }

    int width() {
        return pieces.stream().mapToInt(piece -> Glyphs.width(piece.text())).sum();
    }

    Text paddedTo(int width) {
        return and(spaces(width - width()));
    }

    /** Breaks between words. A word that is too long stays whole, so that a path or a figure can be copied. */
    List<Text> wrappedAt(int width) {
        if (width() <= width) {
            return List.of(this);
        }
        List<Text> lines = new ArrayList<>();
        Text line = EMPTY;
        for (Piece piece : pieces) {
            for (String word : piece.text().split("(?<= )(?! )", -1)) {
                if (line.width() > 0 && line.width() + Glyphs.width(word.stripTrailing()) > width) {
                    lines.add(line);
                    line = EMPTY;
                }
                line = line.and(word, piece.tone());
            }
        }
        lines.add(line);
        return lines;
    }

    String render(boolean colour) {
        return pieces.stream()
                .map(piece -> colour ? piece.tone().paint(piece.text()) : piece.text())
                .collect(Collectors.joining())
                .stripTrailing();
    }
}
