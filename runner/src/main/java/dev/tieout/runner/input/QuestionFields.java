package dev.tieout.runner.input;

import dev.tieout.Question;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields that make a question, for a case of a batch and an entry of a questions file alike. */
final class QuestionFields {
    static final List<String> NAMES = List.of("question", "metric", "period", "control_sql", "by", "where");

    /** One record of a file, whatever its format. */
    interface Fields {
        /** Null where the field is absent or null. */
        @Nullable
        String text(String name);

        /** A list of texts, or one text. */
        List<String> texts(String name);

        /** A map of names, each to a list of texts or one text. */
        Map<String, List<String>> textsByName(String name);

        /** Whether the field is there and holds more than an empty list, map or text. */
        boolean filled(String name);

        /** Reports a mistake in a field. It may throw, or collect the mistake and return. */
        void refuse(String name, String message);
    }

    private QuestionFields() {}

    static Question read(Fields fields) {
        Question question = Question.of(
                        Objects.requireNonNullElse(fields.text("question"), "").strip())
                .withMetric(optional(fields, "metric"))
                .withPeriod(optional(fields, "period"))
                .withControlSql(optional(fields, "control_sql"));
        for (String dimension : fields.filled("by") ? fields.texts("by") : List.<String>of()) {
            question = question.by(dimension);
        }
        Map<String, List<String>> where = fields.filled("where") ? fields.textsByName("where") : Map.of();
        for (Map.Entry<String, List<String>> filter : where.entrySet()) {
            if (filter.getValue().isEmpty()) {
                fields.refuse("where", "'where' gives " + filter.getKey() + " no value. Give one, or remove it.");
            }
            for (String value : filter.getValue()) {
                question = question.where(filter.getKey(), value);
            }
        }
        return question;
    }

    /** A sheet that was exported to JSON has empty text where a cell was left blank. */
    private static @Nullable String optional(Fields fields, String name) {
        String text = fields.text(name);
        return text == null || text.isBlank() ? null : text.strip();
    }
}
