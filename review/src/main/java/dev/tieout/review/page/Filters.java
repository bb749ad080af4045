package dev.tieout.review.page;

import dev.tieout.Check;
import dev.tieout.Label;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** The search box and the filters, and the attributes by which the page's script applies them. */
final class Filters {
    private final Set<String> labels = new TreeSet<>(Comparator.comparing(Label::valueOf));
    private final Set<String> checks = new TreeSet<>();
    private final Set<String> metrics = new TreeSet<>();
    private final Set<String> models = new TreeSet<>();

    /** A link that sets one filter. With no script it still leads to the questions. */
    static Html shortcut(String filter, String value, String text) {
        return Html.of("a", text)
                .with("href", "#questions")
                .with("data-filter", filter)
                .with("data-value", value);
    }

    /** Gives a question's element all that it can be found by. */
    Html tag(Html element, Asked asked) {
        List<String> failed =
                asked.failures().stream().map(Check::name).distinct().toList();
        labels.add(asked.answer().label().name());
        checks.addAll(failed);
        metrics.add(asked.metricName());
        models.add(asked.modelName());
        return element.with("data-label", asked.answer().label().name())
                .with("data-check", String.join(" ", failed))
                .with("data-metric", asked.metricName())
                .with("data-model", asked.modelName())
                .with("data-search", Search.hiddenText(asked));
    }

    Html render() {
        Html search = Html.of("input")
                .with("type", "search")
                .with("name", "search")
                .with("placeholder", "Words, a figure, SQL or a fault")
                .with("aria-keyshortcuts", "/");
        return Html.of("form.filters")
                .with("role", "search")
                .with("autocomplete", "off")
                .add(Html.of("label.search", "Search").add(search))
                .add(choice("Label", "label", labels, PageWords::plain))
                .add(choice("Failed check", "check", checks, PageWords::plain))
                .add(choice("Metric", "metric", metrics, UnaryOperator.identity()))
                .add(choice("Model", "model", models, UnaryOperator.identity()));
    }

    private static Html choice(String title, String name, Set<String> values, UnaryOperator<String> wording) {
        Html select = Html.of("select")
                .with("name", name)
                .add(Html.of("option", "Any").with("value", ""));
        values.forEach(
                value -> select.add(Html.of("option", wording.apply(value)).with("value", value)));
        return Html.of("label", title).add(select);
    }
}
