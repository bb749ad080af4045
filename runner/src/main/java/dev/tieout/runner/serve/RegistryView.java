package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Control;
import dev.tieout.Gate;
import dev.tieout.TieResult;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.review.page.Facts;
import dev.tieout.review.page.Html;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.Json;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What the server can answer. */
record RegistryView(Gate gate) {

    ObjectNode json() {
        ObjectNode result = Json.object();
        ArrayNode metrics = result.putArray("metrics");
        for (Metric metric : gate.registry().metrics()) {
            metrics.addObject()
                    .put("name", metric.name())
                    .put("definition", metric.definition())
                    .put("owner", metric.owner())
                    .put("unit", metric.unit())
                    .put("control", gate.control(metric).state().name().toLowerCase(Locale.ROOT));
        }
        ArrayNode dimensions = result.putArray("dimensions");
        gate.registry().dimensions().forEach(dimension -> dimensions.add(dimension.name()));
        return result;
    }

    Html page() {
        Html list = Html.of("div.metrics");
        for (Metric metric : gate.registry().metrics()) {
            Control control = gate.control(metric);
            Control.State state = control.state();
            Metric.Signature signed = metric.signed();
            Facts facts = new Facts();
            facts.add("Owner", metric.owner());
            facts.add("Also called", String.join(", ", metric.aliases()));
            facts.add("Unit", metric.unit());
            facts.add(
                    "Signed",
                    signed == null
                            ? null
                            : control.signedBy() + ", " + signed.on()
                                    + (state == Control.State.STALE ? ", and changed since" : ""));
            facts.add(
                    "Plans",
                    metric.plans().entrySet().stream()
                            .map(plan -> plan.getKey() + ": " + Prose.name(plan.getValue()))
                            .sorted()
                            .collect(Collectors.joining("\n")));
            facts.add("Known trap", metric.trap());
            list.add(Html.of("section.metric")
                    .add(Html.of("h2", Prose.heading(metric.name()) + " ")
                            .add(Html.of(
                                    state == Control.State.SIGNED ? "span.badge.verified" : "span.badge.provisional",
                                    state.name())))
                    .add(Html.of("p", metric.definition()))
                    .add(facts.html())
                    .add(control(metric)));
        }
        List<String> dimensions = gate.registry().dimensions().stream()
                .map(dimension -> Prose.name(dimension.name()))
                .toList();
        String opening = gate.registry().metrics().isEmpty()
                ? "There are no metrics, so no answer can be verified. --registry names them."
                : "A figure is verified only against one of these controls."
                        + (dimensions.isEmpty() ? "" : " They can be split by " + Prose.list(dimensions, "and") + ".");
        Html close = Html.of("section.metric")
                .add(Html.of("h2", "Ties"))
                .add(Html.of("form.close")
                        .add(Html.of("input")
                                .with("name", "period")
                                .with("aria-label", "Period")
                                .with("placeholder", "All dates, or such as 2026-06"))
                        .add(Html.of("button", "Check")))
                .add(Html.of("p.note.working", "Checking…"));
        return Html.of("div")
                .add(Html.of("p.note", opening))
                .add(gate.registry().ties().isEmpty() ? null : close)
                .add(list);
    }

    /** The state of each tie. It takes queries, so the page asks for it apart. */
    Html ties(String period) {
        Html list = Html.of("ul.tie-states");
        for (TieResult result : gate.ties(
                period.isEmpty() ? null : Period.parse(period, gate.registry().calendar()))) {
            list.add(Html.of("li")
                    .add(Html.of(
                            result.holds() ? "span.badge.verified" : "span.badge.rejected",
                            result.outcome().name()))
                    .text(" " + result.message()));
        }
        return list;
    }

    static Html control(Metric metric) {
        return metric.formula() == null
                ? Html.folded("details.more", "The control's SQL").add(Html.of("pre", metric.controlSql()))
                : Html.of("pre", "= " + metric.formula());
    }
}
