package dev.tieout.transcripts.report;

import dev.tieout.text.Prose;
import dev.tieout.transcripts.Replay;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The phrases that every report of a replay shares. */
public final class ReplayWords {
    public static final String NOTHING_TO_REPLAY = "No SQL was recorded, so there is nothing to replay.";

    private static final int LONGEST_NAME = 200;

    private ReplayWords() {}

    /** Such as "2 of 6 questions differ (3 data, 1 gate)". */
    public static String summary(Replay replay) {
        List<Replay.Item> questions =
                replay.items().stream().filter(item -> item.id() != null).toList();
        long skipped = questions.stream().filter(Replay.Item::skipped).count();
        String rest = skipped == 0 ? "" : "; " + Prose.count(skipped, "question") + " had no SQL to replay";
        if (replay.differences().isEmpty()) {
            int queries = questions.stream().mapToInt(Replay.Item::queries).sum();
            return "No differences in " + Prose.count(questions.size() - skipped, "question") + " and "
                    + Prose.count(queries, "attempt") + rest;
        }
        long differing =
                questions.stream().filter(item -> !item.differences().isEmpty()).count();
        String causes = replay.differences().stream()
                .collect(Collectors.groupingBy(Replay.Difference::cause, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(cause -> cause.getValue() + " " + Prose.word(cause.getKey()))
                .collect(Collectors.joining(", "));
        return Prose.count(replay.differences().size(), "difference") + " (" + causes + ")"
                + (differing == 0 ? "" : " in " + differing + " of " + Prose.count(questions.size(), "question"))
                + rest;
    }

    /** The id and the question, on one line. */
    public static String name(Replay.Item item) {
        String name = Stream.of(item.id(), item.question())
                .filter(part -> part != null && !part.isBlank())
                .collect(Collectors.joining(": "));
        return name.isEmpty() ? "(unnamed)" : oneLine(name, LONGEST_NAME);
    }

    /** A line for each difference. */
    public static String differences(Replay.Item item) {
        return item.differences().stream()
                .map(difference ->
                        Prose.word(difference.cause()) + ": " + oneLine(located(difference), Integer.MAX_VALUE))
                .collect(Collectors.joining("\n"));
    }

    /** The message, led by its attempt if it has one. */
    public static String located(Replay.Difference difference) {
        return (difference.attempt() == null ? "" : "Attempt " + difference.attempt() + ". ") + difference.message();
    }

    /** Characters that XML cannot hold, or that would hide or reorder their neighbours, are spelled out. */
    static String oneLine(String text, int longest) {
        StringBuilder line = new StringBuilder();
        String spaced = text.strip().replaceAll("[\\t\\n\\r ]+", " ");
        spaced.codePoints().limit(longest).forEach(character -> {
            int type = Character.getType(character);
            if (type == Character.CONTROL
                    || type == Character.FORMAT
                    || type == Character.SURROGATE
                    || character == 0xFFFE
                    || character == 0xFFFF) {
                line.append(String.format(Locale.ROOT, "<U+%04X>", character));
            } else {
                line.appendCodePoint(character);
            }
        });
        return line + (spaced.codePointCount(0, spaced.length()) > longest ? "…" : "");
    }
}
