package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Answer;
import dev.tieout.Label;
import dev.tieout.registry.BadInputException;
import dev.tieout.review.page.Html;
import dev.tieout.transcripts.format.Recorded;
import dev.tieout.transcripts.format.TranscriptReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The audit log, newest first, without the slices that analyses used. */
record LogView(TranscriptFolder transcripts, Marks marks, Cards cards) {
    private static final int ENOUGH = 25;
    private static final int MOST_FILES_SEARCHED = 100;
    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.US).withZone(ZoneOffset.UTC);

    /** Goes back from one file until it has enough to show. */
    Html from(int first, String words, String show) {
        Html log = Html.of("div");
        int found = 0;
        int page = first;
        String day = "";
        for (; page > Math.max(0, first - MOST_FILES_SEARCHED) && found < ENOUGH; page--) {
            for (Recorded question : newestFirst(page, log)) {
                TranscriptFolder.Place place = new TranscriptFolder.Place(page, question.id());
                if (!question.id().contains(".")
                        && holds(question.answer(), words)
                        && isShown(place, question.answer(), show)) {
                    String asked = DAY.format(question.answer().askedAt());
                    log.add(asked.equals(day) ? null : Html.of("h5.day", asked)).add(cards.closed(place, question));
                    day = asked;
                    found++;
                }
            }
        }
        if (found == 0) {
            log.add(Html.of(
                    "p.note.day",
                    words.isBlank() && show.isEmpty()
                            ? "Nothing has been asked yet."
                            : page > 0 ? "No match so far." : "No match."));
        }
        return log.add(
                page > 0 ? Html.of("button.day", "Older questions").with("data-page", String.valueOf(page)) : null);
    }

    /** A file that was edited or does not open is named on the page, and hides no other. */
    private List<Recorded> newestFirst(int page, Html log) {
        Deque<Recorded> questions = new ArrayDeque<>();
        Path file = transcripts.file(page);
        try {
            if (Files.exists(file) || page < transcripts.lastPage()) {
                TranscriptReader.read(file, questions::addFirst)
                        .forEach(broken ->
                                log.add(Html.of("p.alarm.day", file.getFileName() + ": " + broken.message())));
            }
        } catch (BadInputException unreadable) {
            log.add(Html.of("p.alarm.day", String.valueOf(unreadable.getMessage())));
        }
        return List.copyOf(questions);
    }

    private static boolean holds(Answer answer, String words) {
        String text = Stream.concat(
                        Stream.of(
                                answer.reading().question().text(),
                                answer.sentence(),
                                answer.label().name()),
                        answer.attempts().stream()
                                .flatMap(attempt ->
                                        Stream.ofNullable(attempt.verdict().sql())))
                .collect(Collectors.joining(" "))
                .toLowerCase(Locale.ROOT);
        return Pattern.compile("\\s+")
                .splitAsStream(words.toLowerCase(Locale.ROOT))
                .allMatch(text::contains);
    }

    private boolean isShown(TranscriptFolder.Place place, Answer answer, String show) {
        Stream<JsonNode> onRejections = answer.attempts().stream()
                .filter(attempt -> attempt.verdict().label() == Label.REJECTED)
                .map(attempt -> marks.of(place, attempt.number()));
        return switch (show) {
            case "unreviewed" -> onRejections.anyMatch(JsonNode::isMissingNode);
            case "wrong" -> onRejections.anyMatch(mark -> !mark.path("right").asBoolean(true));
            case "unverified" -> answer.label() != Label.VERIFIED;
            default -> true;
        };
    }
}
