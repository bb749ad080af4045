package dev.tieout.runner.terminal;

import dev.tieout.Check;
import dev.tieout.Span;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints a query with each piece at fault underlined, and the piece that explains it. */
final class MarkedSql {
    private static final Text MARGIN = Text.of("  │ ", Tone.QUIET);
    private static final int TAB = 4;
    private static final int MOST_CHARACTERS = 20_000;

    private record Mark(Span span, String stroke, Tone tone, String caption) {
        boolean covers(Glyph glyph) {
            return glyph.offset() >= span.start()
                    && glyph.offset() < span.end()
                    && !glyph.text().isBlank();
        }
    }

    /** What one character of the query prints as. */
    private record Glyph(int offset, String text) {}

    private MarkedSql() {}

    static void print(Screen screen, String sql, List<Check> checks) {
        String shown = sql.substring(0, Math.min(sql.length(), MOST_CHARACTERS)).stripTrailing();
        List<List<Glyph>> rows = new ArrayList<>();
        for (List<Glyph> line : lines(shown)) {
            rows.addAll(wrap(line, screen.columns() - MARGIN.width()));
        }
        List<Mark> marks = marks(checks);
        Set<Mark> captioned = new HashSet<>();
        for (List<Glyph> row : rows) {
            screen.line(MARGIN.and(text(row)));
            for (Mark mark : marks) {
                if (row.stream().anyMatch(mark::covers)) {
                    underline(screen, row, mark, captioned.add(mark) ? mark.caption() : "");
                }
            }
        }
        if (sql.length() > MOST_CHARACTERS) {
            screen.line(
                    MARGIN.and("… and " + Prose.count(sql.length() - shown.length(), "more character"), Tone.QUIET));
        }
    }

    private static List<Mark> marks(List<Check> checks) {
        List<Mark> marks = new ArrayList<>();
        for (Check check : checks) {
            // A figure that is off only follows from a cause that is already marked.
            if (!check.failed() || (check.name().equals("reconciliation") && !marks.isEmpty())) {
                continue;
            }
            if (check.span() != null) {
                marks.add(new Mark(check.span(), "^", Tone.BAD, check.name()));
            }
            if (check.related() != null) {
                marks.add(new Mark(check.related(), "-", Tone.RELATED, check.name() + ", related"));
            }
        }
        return marks;
    }

    private static List<List<Glyph>> lines(String sql) {
        List<List<Glyph>> lines = new ArrayList<>();
        List<Glyph> line = new ArrayList<>();
        int column = 0;
        for (int offset = 0; offset < sql.length(); offset = sql.offsetByCodePoints(offset, 1)) {
            int character = sql.codePointAt(offset);
            if (character == '\n' || (character == '\r' && !sql.startsWith("\r\n", offset))) {
                lines.add(line);
                line = new ArrayList<>();
                column = 0;
            } else if (character != '\r') {
                String text = character == '\t'
                        ? " ".repeat(TAB - column % TAB)
                        : Glyphs.visible(Character.toString(character));
                line.add(new Glyph(offset, text));
                column += Glyphs.width(text);
            }
        }
        lines.add(line);
        return lines;
    }

    /** The terminal's own wrapping would part a line from its underline. */
    private static List<List<Glyph>> wrap(List<Glyph> line, int room) {
        List<List<Glyph>> rows = new ArrayList<>();
        int start = 0;
        while (true) {
            int end = start;
            int afterSpace = start;
            int used = 0;
            while (end < line.size() && used + Glyphs.width(line.get(end).text()) <= room) {
                used += Glyphs.width(line.get(end).text());
                afterSpace = line.get(end).text().isBlank() ? end + 1 : afterSpace;
                end++;
            }
            int cut = end < line.size() && afterSpace > start ? afterSpace : end;
            rows.add(line.subList(start, cut));
            if (cut == line.size()) {
                return rows;
            }
            start = cut;
        }
    }

    private static void underline(Screen screen, List<Glyph> row, Mark mark, String caption) {
        int[] covered = IntStream.range(0, row.size())
                .filter(index -> mark.covers(row.get(index)))
                .toArray();
        int before = Glyphs.width(text(row.subList(0, covered[0])));
        int length = Glyphs.width(text(row.subList(covered[0], covered[covered.length - 1] + 1)));
        String strokes = mark.stroke().repeat(Math.max(1, length));
        Text captionAfter = MARGIN.and(Text.spaces(before)).and((strokes + " " + caption).strip(), mark.tone());
        if (captionAfter.width() <= screen.columns()) {
            screen.line(captionAfter);
        } else if (before > caption.length()) {
            screen.line(
                    MARGIN.and(Text.spaces(before - caption.length() - 1)).and(caption + " " + strokes, mark.tone()));
        } else {
            screen.line(MARGIN.and(Text.spaces(before)).and(strokes, mark.tone()));
        }
    }

    private static String text(List<Glyph> glyphs) {
        return glyphs.stream().map(Glyph::text).collect(Collectors.joining());
    }
}
