package dev.tieout.review.chart;

import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Label;
import dev.tieout.registry.Period;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a chart is of, and how far it can be trusted. */
record Heading(String title, String subtitle, Label label) {
    static Heading of(Answer answer, String title, String when) {
        Binding binding = answer.reading().binding();
        List<String> parts = new ArrayList<>(List.of(when));
        if (binding != null) {
            binding.where()
                    .forEach((dimension, values) -> parts.add(Prose.name(dimension) + " " + Prose.list(values, "or")));
        }
        if (answer.provisional()) {
            parts.add("provisional");
        }
        parts.remove("");
        return new Heading(Prose.capitalised(title), String.join(" · ", parts), answer.label());
    }

    static String when(@Nullable Period period, @Nullable Period versus) {
        return period == null ? "" : period.inWords() + (versus == null ? "" : ", against " + versus.inWords());
    }
}
