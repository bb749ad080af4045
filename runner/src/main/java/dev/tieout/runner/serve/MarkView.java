package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Label;
import dev.tieout.review.page.Html;
import dev.tieout.transcripts.format.User;
import java.util.List;
import java.util.stream.Collectors;

/** The marks on a question's rejections, and the form that adds one. */
record MarkView(ReviewMarks marks, Place place, Answer answer) {

    List<Integer> rejections() {
        return answer.attempts().stream()
                .filter(attempt -> attempt.verdict().label() == Label.REJECTED)
                .map(Attempt::number)
                .toList();
    }

    boolean isUnreviewed() {
        return rejections().stream()
                .anyMatch(attempt -> marks.judgements(place, attempt).isEmpty());
    }

    /** Whether any reviewer holds a rejection to be wrong. */
    boolean isDisputed() {
        return rejections().stream()
                .flatMap(attempt -> marks.judgements(place, attempt).stream())
                .anyMatch(mark -> !mark.path("right").asBoolean());
    }

    /** Empty where nothing was rejected. */
    String state() {
        if (rejections().isEmpty()) {
            return "";
        }
        return isUnreviewed() ? "not reviewed" : isDisputed() ? "reviewed, marked wrong" : "reviewed";
    }

    String notes() {
        return rejections().stream()
                .flatMap(attempt -> marks.of(place, attempt).stream())
                .map(mark ->
                        mark.path("note").asText() + " " + mark.at("/by/name").asText())
                .collect(Collectors.joining(" "));
    }

    Html form(int attempt) {
        Html list = Html.of("ul.marks");
        marks.of(place, attempt).forEach(mark -> list.add(item(mark)));
        return Html.of("form.mark")
                .with("data-attempt", String.valueOf(attempt))
                .add(Html.of("h5", "Was attempt " + attempt + " rightly rejected?"))
                .add(marks.of(place, attempt).isEmpty() ? Html.of("p.note.marks", "Not reviewed.") : list)
                .add(Html.of("input")
                        .with("name", "note")
                        .with("maxlength", String.valueOf(ReviewMarks.LONGEST_NOTE))
                        .with("aria-label", "Note")
                        .with("placeholder", "Note"))
                // Enter in the note presses the first button, which must not be a judgement.
                .add(Html.of("button", "Save note").with("value", "note"))
                .add(Html.of("button", "Right").with("value", "right"))
                .add(Html.of("button", "Wrong").with("value", "wrong"));
    }

    private static Html item(JsonNode mark) {
        JsonNode right = mark.path("right");
        String who = mark.has("by")
                ? new User(
                                mark.at("/by/name").asText(),
                                mark.at("/by/self_declared").asBoolean())
                        .inWords()
                : "someone unnamed";
        String when = mark.path("at").asText().replaceFirst("T(\\d\\d:\\d\\d).*", " $1 UTC");
        return Html.of("li")
                .add(Html.of("b", right.isBoolean() ? "Marked " + (right.asBoolean() ? "right" : "wrong") : "Note"))
                .add(Html.of("span.note", " by " + who + ", " + when))
                .add(
                        mark.path("note").asText().isBlank()
                                ? null
                                : Html.of("p", mark.path("note").asText()));
    }
}
