package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Control;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Reading;
import dev.tieout.Verdict;
import dev.tieout.internal.ask.Prose;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.review.internal.Asked;
import dev.tieout.review.internal.Html;
import dev.tieout.review.internal.Instructions;
import dev.tieout.review.internal.QuestionView;
import dev.tieout.transcripts.internal.Recorded;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parts of the page, as HTML in which all text is escaped. */
record Views(Gate gate, Journal journal, Marks marks) {

    Html question(Journal.Place place, Recorded recorded, boolean open) {
        QuestionView view = new QuestionView(
                new Asked("q-" + place, journal.file(place.page()).getFileName().toString(), recorded));
        Instructions instructions = new Instructions();
        Answer answer = recorded.answer();
        Html actions = Html.of("div.actions");
        for (Attempt attempt : answer.attempts()) {
            actions.add(attempt.verdict().label() == Label.REJECTED ? markForm(place, attempt) : null);
        }
        actions.add(answer.reading().label() == null ? editor(answer) : null);
        Html details = Html.of("details.question")
                .add(view.summary())
                .add(view.workings(instructions))
                .add(actions.add(instructions.render()));
        Html card = Html.of("article").with("data-place", place.toString()).add(details);
        return open ? card.add(view.figures()).add(readings(answer)) : card;
    }

    private static @Nullable Html readings(Answer answer) {
        List<Reading.Option> options = answer.reading().options();
        Html list = Html.of("div.readings");
        IntStream.range(0, options.size())
                .forEach(index -> list.add(Html.of("button", options.get(index).description())
                        .with("data-reading", String.valueOf(index + 1))));
        return options.isEmpty() ? null : list;
    }

    private Html markForm(Journal.Place place, Attempt attempt) {
        JsonNode mark = marks.of(place, attempt.number());
        String state = mark.isMissingNode()
                ? "Not reviewed."
                : "Marked " + (mark.path("right").asBoolean() ? "right" : "wrong") + ".";
        return Html.of("form.mark")
                .with("data-attempt", String.valueOf(attempt.number()))
                .add(Html.of("h5", "Was attempt " + attempt.number() + " rightly rejected?"))
                .add(Html.of("input")
                        .with("name", "note")
                        .with("aria-label", "Note")
                        .with("placeholder", "Note")
                        .with("value", mark.path("note").asText()))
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
                        .with("spellcheck", "false")
                        .with("aria-label", "SQL"))
                .add(Html.of("button", "Check this SQL"));
    }

    /** One transcript file, newest first, without the slices that analyses used. */
    Html log(int page) {
        List<Recorded> questions = new ArrayList<>(journal.read(page));
        questions.removeIf(question -> question.id().contains("."));
        Collections.reverse(questions);
        Html log = Html.of("div")
                .add(Html.of("div.pages")
                        .add(Html.of(
                                "span.note",
                                questions.isEmpty()
                                        ? "Nothing has been asked yet."
                                        : journal.file(page).getFileName() + ", " + page + " of " + journal.lastPage()))
                        .add(
                                page < journal.lastPage()
                                        ? Html.of("button", "Newer").with("data-page", String.valueOf(page + 1))
                                        : null)
                        .add(page > 1 ? Html.of("button", "Older").with("data-page", String.valueOf(page - 1)) : null));
        questions.forEach(question -> log.add(question(new Journal.Place(page, question.id()), question, false)));
        return log;
    }

    Html registry() {
        Html list = Html.of("div.metrics");
        for (Metric metric : gate.registry().metrics()) {
            Control.State state = gate.control(metric).state();
            Metric.Signature signed = metric.signed();
            Html facts = Html.of("dl.facts");
            fact(facts, "Owner", metric.owner());
            fact(facts, "Also called", String.join(", ", metric.aliases()));
            fact(facts, "Unit", metric.unit());
            fact(facts, "Signed", signed == null ? null : signed.by() + ", " + signed.on());
            fact(facts, "Known trap", metric.trap());
            list.add(Html.of("section.metric")
                    .add(Html.of("h2", Prose.capitalised(Prose.name(metric.name())) + " ")
                            .add(Html.of(
                                    state == Control.State.SIGNED ? "span.badge.verified" : "span.badge.provisional",
                                    state.name())))
                    .add(Html.of("p", metric.definition()))
                    .add(facts)
                    .add(Html.of("details.more")
                            .add(Html.of("summary", "The control's SQL"))
                            .add(Html.of("pre", metric.controlSql()))));
        }
        String dimensions =
                gate.registry().dimensions().stream().map(Dimension::name).collect(Collectors.joining(", "));
        return Html.of("div")
                .add(Html.of(
                        "p.note",
                        dimensions.isEmpty() ? "The registry has no dimensions." : "Dimensions: " + dimensions))
                .add(list);
    }

    private static void fact(Html facts, String name, @Nullable String value) {
        if (value != null && !value.isBlank()) {
            facts.add(Html.of("dt", name)).add(Html.of("dd", value));
        }
    }
}
