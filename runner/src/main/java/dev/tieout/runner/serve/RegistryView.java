package dev.tieout.runner.serve;

import dev.tieout.Control;
import dev.tieout.Gate;
import dev.tieout.registry.Metric;
import dev.tieout.review.page.Html;
import dev.tieout.text.Prose;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the server can answer: the registry, and ways to start. */
record RegistryView(Backend backend) {

    Html start() {
        Html buttons = Html.of("div.next");
        List<Suggestions.Suggestion> suggestions = new Suggestions(backend.gate()).toStart();
        suggestions.forEach(suggestion -> buttons.add(suggestion.button()));
        String writer = backend.writer();
        String who = writer == null
                ? "No model is connected, so answers come straight from the controls."
                : (writer.startsWith("scripted")
                                ? "Scripted replies stand in for a model."
                                : writer + " proposes the SQL.")
                        + " The gate checks each query before you see a figure.";
        return Html.of("div")
                .with("data-sees", String.valueOf(backend.vision() != null))
                .add(suggestions.isEmpty() ? null : Html.of("h5", "Try"))
                .add(buttons)
                .add(Html.of("p.note", who));
    }

    Html registry() {
        Gate gate = backend.gate();
        Html list = Html.of("div.metrics");
        for (Metric metric : gate.registry().metrics()) {
            Control.State state = gate.control(metric).state();
            Metric.Signature signed = metric.signed();
            Html facts = Html.of("dl.facts");
            fact(facts, "Owner", metric.owner());
            fact(facts, "Also called", String.join(", ", metric.aliases()));
            fact(facts, "Unit", metric.unit());
            fact(
                    facts,
                    "Signed",
                    signed == null
                            ? null
                            : gate.control(metric).signedBy() + ", " + signed.on()
                                    + (state == Control.State.STALE ? ", and changed since" : ""));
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
        List<String> dimensions = gate.registry().dimensions().stream()
                .map(dimension -> Prose.name(dimension.name()))
                .toList();
        String opening = gate.registry().metrics().isEmpty()
                ? "There are no metrics, so no answer can be verified. --registry names them."
                : "A figure is verified only against one of these controls."
                        + (dimensions.isEmpty() ? "" : " They can be split by " + Prose.list(dimensions, "and") + ".");
        return Html.of("div").add(Html.of("p.note", opening)).add(list);
    }

    static void fact(Html facts, String name, @Nullable String value) {
        if (value != null && !value.isBlank()) {
            facts.add(Html.of("dt", name)).add(Html.of("dd", value));
        }
    }
}
