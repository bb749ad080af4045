package dev.tieout.review.chart;

import java.awt.Font;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fits the names of groups into the room beside a plot, so that different names still look different. */
record FittedNames(Font font, double width, int mostLines) {

    /** Each name as its lines, joined by line breaks. */
    List<String> fitted(List<String> names) {
        List<String> shown = names.stream().map(this::fitted).toList();
        List<String> distinct = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index);
            List<String> twins = IntStream.range(0, names.size())
                    .filter(other -> !names.get(other).equals(name))
                    .filter(other -> shown.get(other).equals(fitted(name)))
                    .mapToObj(names::get)
                    .toList();
            distinct.add(twins.isEmpty() ? shown.get(index) : fitted(differingPart(name, twins)));
        }
        return IntStream.range(0, names.size())
                .mapToObj(index -> Collections.frequency(distinct, distinct.get(index))
                                > Collections.frequency(names, names.get(index))
                        ? fitted((index + 1) + ". " + names.get(index))
                        : distinct.get(index))
                .toList();
    }

    /** Whether the name needs no cut. */
    boolean holds(String name) {
        List<String> lines = lines(name, font, width);
        return lines.size() <= mostLines && lines.stream().allMatch(line -> Style.width(line, font) <= width);
    }

    /** Breaks only between words, so a line of one long word can be too wide. */
    static List<String> lines(String text, Font font, double width) {
        String whole = Style.printable(text).strip();
        BreakIterator breaks = BreakIterator.getLineInstance(Locale.ROOT);
        breaks.setText(whole);
        List<String> lines = new ArrayList<>();
        int start = 0;
        int fits = 0;
        for (int end = breaks.next(); end != BreakIterator.DONE; end = breaks.next()) {
            // A break after a minus sign would part a figure from its sign.
            if (end < whole.length() && whole.charAt(end - 1) < 0x2000 && whole.charAt(end - 1) != ' ') {
                continue;
            }
            if (fits > start && Style.width(whole.substring(start, end).strip(), font) > width) {
                lines.add(whole.substring(start, fits).strip());
                start = fits;
            }
            fits = end;
        }
        if (fits > start) {
            lines.add(whole.substring(start).strip());
        }
        return lines;
    }

    /** Cut in the middle, since long names most often differ at an end. */
    static String cut(String line, Font font, double width) {
        int[] letters = line.codePoints().toArray();
        String shown = line;
        for (int kept = letters.length / 2 - 1; kept > 0 && Style.width(shown, font) > width; kept--) {
            shown = new String(letters, 0, kept) + "…" + new String(letters, letters.length - kept, kept);
        }
        return shown;
    }

    private String fitted(String name) {
        List<String> lines = new ArrayList<>(lines(name, font, width));
        if (lines.size() > mostLines) {
            List<String> rest = lines.subList(mostLines - 1, lines.size());
            String last = String.join(" ", rest);
            rest.clear();
            lines.add(last);
        }
        return lines.stream().map(line -> cut(line, font, width)).collect(Collectors.joining("\n"));
    }

    /** The name from the first word that sets it apart. */
    private static String differingPart(String name, List<String> twins) {
        int shared = twins.stream()
                .mapToInt(twin -> Arrays.mismatch(name.toCharArray(), twin.toCharArray()))
                .min()
                .orElseThrow();
        int word = name.lastIndexOf(' ', shared - 1) + 1;
        int from = shared - word > 8 ? name.offsetByCodePoints(shared, -3) : word;
        return from == 0 ? name : "…" + name.substring(from);
    }
}
