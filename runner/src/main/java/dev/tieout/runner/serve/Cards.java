package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Check;
import dev.tieout.Label;
import dev.tieout.Verdict;
import dev.tieout.review.chart.AnswerChart;
import dev.tieout.review.page.Asked;
import dev.tieout.review.page.Html;
import dev.tieout.review.page.Instructions;
import dev.tieout.review.page.QuestionView;
import dev.tieout.runner.dashboard.PictureReading;
import dev.tieout.runner.dashboard.TieOut;
import dev.tieout.transcripts.format.Recorded;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A question on the page, as HTML in which all text is escaped. */
record Cards(Suggestions suggestions, TranscriptFolder transcripts, Marks marks) {

    /** As the audit log lists it. */
    Html closed(TranscriptFolder.Place place, Recorded recorded) {
        QuestionView view = view(place, recorded);
        Instructions instructions = new Instructions();
        Answer answer = recorded.answer();
        Html actions = Html.of("div.actions");
        for (Attempt attempt : answer.attempts()) {
            actions.add(attempt.verdict().label() == Label.REJECTED ? markForm(place, attempt) : null);
        }
        actions.add(answer.reading().label() == null ? editor(answer) : null);
        Html details = Html.of("details.question")
                .add(view.summary(place.toString()))
                .add(view.workings(instructions))
                .add(actions.add(instructions.render()));
        return Html.of("article").with("data-place", place.toString()).add(details);
    }

    /** With its figures in view. A chart takes the answer itself, since a transcript keeps only the first rows. */
    Html answer(TranscriptFolder.Place place, Answer answer) {
        Recorded recorded = transcripts.read(place);
        Html figures = Html.of("div.figures")
                .add(AnswerCharts.chart(() -> AnswerChart.of(answer)))
                .add(view(place, recorded).figures());
        return closed(place, recorded)
                .add(figures)
                .add(answer.label() == Label.CHECKED ? caveats(answer) : null)
                .add(next(answer, suggestions.after(answer)));
    }

    Html analysis(TranscriptFolder.Place place, Analysis analysis) {
        return closed(place, transcripts.read(place))
                .add(AnswerCharts.of(analysis))
                .add(caveats(analysis.finding()))
                .add(next(analysis.finding(), List.of()));
    }

    /** An attempt while the question is still open. */
    static Html attempt(Attempt attempt) {
        Verdict verdict = attempt.verdict();
        Html section = Html.of("section.attempt." + style(verdict.label()))
                .add(Html.of("h4", "Attempt " + attempt.number() + " ")
                        .add(Html.of("span.badge", verdict.label().name().replace('_', ' '))))
                .add(Html.of("pre", verdict.sql() == null || verdict.sql().isBlank() ? "No SQL" : verdict.sql()));
        verdict.checks().stream()
                .filter(Check::failed)
                .forEach(check -> section.add(Html.of("p.note", check.message())));
        return section;
    }

    static Html restated(PictureReading pictureReading) {
        Html facts = Html.of("dl.facts");
        RegistryView.fact(
                facts, "You asked", pictureReading.entry().reading().question().text());
        RegistryView.fact(facts, "Chart", pictureReading.chart());
        RegistryView.fact(facts, "Restated", pictureReading.restated());
        for (TieOut figure : pictureReading.figures()) {
            facts.add(Html.of("dt")
                            .add(Html.of(
                                    "span.badge." + style(figure.outcome()),
                                    figure.outcome().title())))
                    .add(Html.of("dd", figure.sentence()));
        }
        return Html.of("aside.restated")
                .add(facts)
                .add(Html.of(
                        "p.note",
                        "A vision model read the picture. Check that the restated question is the one you meant."));
    }

    private static @Nullable Html caveats(Answer answer) {
        return answer.caveats().isEmpty() ? null : Html.of("p.note.caveats", String.join("\n", answer.caveats()));
    }

    private static String style(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private QuestionView view(TranscriptFolder.Place place, Recorded recorded) {
        return new QuestionView(new Asked(
                "q-" + place, transcripts.file(place.page()).getFileName().toString(), recorded));
    }

    private static Html next(Answer answer, List<Suggestions.Suggestion> further) {
        Html buttons = Html.of("div.next");
        // By its words, since a number would pick from a later question's readings.
        answer.reading()
                .options()
                .forEach(option ->
                        buttons.add(new Suggestions.Suggestion(option.description(), option.description()).button()));
        further.forEach(suggestion -> buttons.add(suggestion.button()));
        return buttons.add(Html.of("button.opener", answer.attempts().isEmpty() ? "Workings" : "Workings and SQL"));
    }

    private Html markForm(TranscriptFolder.Place place, Attempt attempt) {
        JsonNode mark = marks.of(place, attempt.number());
        String state = mark.isMissingNode()
                ? "Not reviewed."
                : "Marked " + (mark.path("right").asBoolean() ? "right" : "wrong") + ".";
        return Html.of("form.mark")
                .with("data-attempt", String.valueOf(attempt.number()))
                .add(Html.of("h5", "Was attempt " + attempt.number() + " rightly rejected?"))
                .add(Html.of("input")
                        .with("name", "note")
                        .with("maxlength", String.valueOf(Marks.LONGEST_NOTE))
                        .with("aria-label", "Note")
                        .with("placeholder", "Note")
                        .with("value", mark.path("note").asText()))
                // Enter in the note presses the first button, which must not be a judgement.
                .add(Html.of("button").with("disabled", "").with("hidden", ""))
                .add(Html.of("button", "Right").with("value", "right"))
                .add(Html.of("button", "Wrong").with("value", "wrong"))
                .add(Html.of("output.note", state));
    }

    private static Html editor(Answer answer) {
        String sql = answer.verdict().map(Verdict::sql).orElse("");
        return Html.of("form.editor")
                .add(Html.of("h5", "Put your own SQL through the gate"))
                .add(Html.of("textarea", sql)
                        .with("name", "sql")
                        .with("rows", "5")
                        .with("required", "")
                        .with("spellcheck", "false")
                        .with("aria-label", "SQL"))
                .add(Html.of("button", "Check this SQL"));
    }
}
