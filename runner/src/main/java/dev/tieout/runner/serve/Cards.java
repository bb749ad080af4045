package dev.tieout.runner.serve;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Check;
import dev.tieout.Label;
import dev.tieout.Verdict;
import dev.tieout.review.chart.Drawing;
import dev.tieout.review.page.Asked;
import dev.tieout.review.page.ChartView;
import dev.tieout.review.page.Facts;
import dev.tieout.review.page.Html;
import dev.tieout.review.page.Instructions;
import dev.tieout.review.page.QuestionView;
import dev.tieout.runner.dashboard.PictureReading;
import dev.tieout.runner.dashboard.PictureTieOut;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.Recorded;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A question on the page, as HTML in which all text is escaped. */
record Cards(TranscriptFolder transcripts, ReviewMarks marks) {
    private static final int CHART_WIDTH = 620;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm 'UTC'", Locale.US).withZone(ZoneOffset.UTC);

    /** As the audit log lists it. The page fetches the whole when it is opened. */
    Html row(Place place, Recorded recorded) {
        return article("article.listed", place).add(Html.of("details.question").add(summary(place, recorded)));
    }

    /** With its figures and chart in view, and its workings beneath. */
    Html answer(Place place, Recorded recorded, List<Suggestions.Suggestion> further) {
        QuestionView view = new QuestionView(asked(place, recorded));
        Instructions instructions = new Instructions();
        Answer answer = recorded.answer();
        MarkView review = new MarkView(marks, place, answer);
        Html actions = Html.of("div.actions");
        review.rejections().forEach(attempt -> actions.add(review.form(attempt)));
        actions.add(answer.reading().label() == null ? editor(answer) : null);
        Html details = Html.of("details.question")
                .add(summary(place, recorded))
                .add(view.workings(instructions))
                .add(actions.add(instructions.render()));
        Optional<Drawing> chart = ChartView.drawing(recorded);
        Analysis analysis = recorded.analysis();
        Html table = analysis == null ? view.figures() : AnalysisTables.of(analysis);
        Html figures = Html.of(analysis == null ? "div.figures" : "div.figures.analysis")
                .add(chart.map(drawing -> new ChartView().of(drawing, CHART_WIDTH))
                        .orElse(null))
                .add(table);
        return article("article", place)
                .add(details)
                .add(figures)
                .add(answer.label() == Label.CHECKED || analysis != null ? caveats(answer) : null)
                .add(next(answer, further)
                        .add(
                                view.opens() && table == null
                                        ? Html.of("button", "Breakdowns and rows")
                                                .with("data-row", "0")
                                        : null))
                .add(sharing(place, recorded, chart.isPresent()));
    }

    Asked asked(Place place, Recorded recorded) {
        return new Asked(
                "q-" + place, transcripts.file(place.page()).getFileName().toString(), recorded);
    }

    private static Html article(String selector, Place place) {
        return Html.of(selector).with("data-place", place.toString());
    }

    private Html summary(Place place, Recorded recorded) {
        Asked asked = asked(place, recorded);
        Answer answer = recorded.answer();
        String reference = Stream.of(
                        place.toString(),
                        TIME.format(answer.askedAt()),
                        recorded.askedBy() == null ? "" : recorded.askedBy().name(),
                        answer.model() == null ? "no model" : asked.modelName(),
                        new MarkView(marks, place, answer).state())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
        return new QuestionView(asked).summary(reference);
    }

    private static Html sharing(Place place, Recorded recorded, boolean hasChart) {
        Answer answer = recorded.answer();
        Html links = Html.of("div.sharing").add(Html.of("a", "Link").with("href", place.link(answer)));
        if (!recorded.edited()) {
            links.add(download("Excel", "xlsx")).add(download("CSV", "csv"));
        }
        if (hasChart) {
            links.add(download("Chart as PNG", "png")).add(download("Chart as SVG", "svg"));
        }
        return links.add(Html.of("button.opener", answer.attempts().isEmpty() ? "Workings" : "Workings and SQL"));
    }

    private static Html download(String title, String format) {
        return Html.of("button", title).with("data-download", format);
    }

    /** An attempt while the question is still open. */
    static Html attempt(Attempt attempt) {
        Verdict verdict = attempt.verdict();
        Html section = Html.of("section.attempt." + Prose.hyphenated(verdict.label()))
                .add(Html.of("h4", "Attempt " + attempt.number() + " ")
                        .add(Html.of("span.badge", verdict.label().name().replace('_', ' '))))
                .add(Html.of("pre", verdict.sql() == null || verdict.sql().isBlank() ? "No SQL" : verdict.sql()));
        verdict.checks().stream()
                .filter(Check::failed)
                .forEach(check -> section.add(Html.of("p.note", check.message())));
        return section;
    }

    static Html restated(PictureReading pictureReading) {
        Html facts = new Facts()
                .add("You asked", pictureReading.entry().reading().question().text())
                .add("Chart", pictureReading.chart())
                .add("Restated", pictureReading.restated())
                .html();
        for (PictureTieOut figure : pictureReading.figures()) {
            facts.add(Html.of("dt")
                            .add(Html.of(
                                    "span.badge." + Prose.hyphenated(figure.outcome()),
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

    private static Html next(Answer answer, List<Suggestions.Suggestion> further) {
        Html buttons = Html.of("div.next");
        // By its words, since a number would pick from a later question's readings.
        answer.reading()
                .options()
                .forEach(option ->
                        buttons.add(new Suggestions.Suggestion(option.description(), option.description()).button()));
        further.forEach(suggestion -> buttons.add(suggestion.button()));
        return buttons;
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
