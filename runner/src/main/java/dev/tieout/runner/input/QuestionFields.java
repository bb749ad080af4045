package dev.tieout.runner.input;

import dev.tieout.Question;
import java.util.List;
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

        /** Whether the field is there and holds more than an empty list, map or text. */
        boolean filled(String name);

        /** Reports a mistake in a field. It may throw, or collect the mistake and return. */
        void refuse(String name, String message);
    }

    private QuestionFields() {}

    static Question read(Fields fields) {
        for (String slice : List.of("by", "where")) {
            if (fields.filled(slice)) {
                fields.refuse(
                        slice,
                        "'" + slice + "' asks for a slice, which this version does not read from a file."
                                + " Remove it, and name the slice in the question.");
            }
        }
        return Question.of(
                        Objects.requireNonNullElse(fields.text("question"), "").strip())
                .withMetric(optional(fields, "metric"))
                .withPeriod(optional(fields, "period"))
                .withControlSql(optional(fields, "control_sql"));
    }

    /** A sheet that was exported to JSON has empty text where a cell was left blank. */
    private static @Nullable String optional(Fields fields, String name) {
        String text = fields.text(name);
        return text == null || text.isBlank() ? null : text.strip();
    }
}
