package dev.tieout.review.page;

import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Check;
import dev.tieout.Control;
import dev.tieout.registry.Metric;
import dev.tieout.transcripts.format.Recorded;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A recorded question with its place on a page, and what the page's parts want to know of it.
 *
 * @param anchor its id in the page
 * @param source the transcript that it is from
 */
public record Asked(String anchor, String source, Recorded recorded) {
    Answer answer() {
        return recorded.answer();
    }

    @Nullable
    Metric metric() {
        Control control = answer().reading().control();
        return control == null ? null : control.metric();
    }

    String metricName() {
        Metric metric = metric();
        if (metric != null) {
            return metric.name();
        }
        Binding binding = answer().reading().binding();
        if (binding != null && binding.statement() != null) {
            return binding.statement();
        }
        return answer().reading().control() == null ? "(no control)" : "(control given with the question)";
    }

    /** A question that was asked by its binding alone has no words. */
    public String title() {
        String text = answer().reading().question().text();
        return text.isBlank() ? metricName() : text;
    }

    boolean scripted() {
        String model = answer().model();
        return model != null && (model.equals("scripted") || model.startsWith("scripted:"));
    }

    public String modelName() {
        String model = Objects.requireNonNullElse(answer().model(), "(no model)");
        return scripted() ? model.replaceFirst("scripted", "Scripted replies") : model;
    }

    /** The failures of all attempts. */
    List<Check> failures() {
        return answer().attempts().stream()
                .flatMap(attempt -> attempt.verdict().checks().stream())
                .filter(Check::failed)
                .toList();
    }
}
