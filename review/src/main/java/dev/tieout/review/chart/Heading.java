package dev.tieout.review.chart;

import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Label;
import dev.tieout.Layout;
import dev.tieout.registry.Period;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a chart is of, and how far it can be trusted. */
record Heading(String title, String subtitle, Label label) {
    static Heading of(Answer answer, Layout.@Nullable Unit unit, String title, String when) {
        Binding binding = answer.reading().binding();
        List<String> parts = new ArrayList<>(List.of(when));
        if (binding != null) {
            binding.where()
                    .forEach((dimension, values) -> parts.add(Prose.name(dimension) + " " + Prose.list(values, "or")));
            binding.excluding()
                    .forEach((dimension, values) ->
                            parts.add("excluding " + Prose.name(dimension) + " " + Prose.list(values, "and")));
        }
        unit(unit).ifPresent(parts::add);
        if (answer.provisional()) {
            parts.add("provisional");
        }
        parts.remove("");
        return new Heading(Prose.capitalised(title), String.join(" · ", parts), answer.label());
    }

    /** A currency or a percent sign stands on each figure, but a unit that is a noun must be said once. */
    static Optional<String> unit(Layout.@Nullable Unit unit) {
        return Optional.ofNullable(unit)
                .filter(given -> !Figures.inWords(BigDecimal.TEN, given).equals(Figures.cell(BigDecimal.TEN, given)))
                .map(noun -> "in " + noun.name());
    }

    static String when(@Nullable Period period, @Nullable Period versus) {
        return period == null ? "" : period.inWords() + (versus == null ? "" : ", against " + versus.inWords());
    }
}
