package dev.tieout.runner.command;

import dev.tieout.Question;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that bind a question. {@link QuestionFields} has the same for files. */
final class BindingOptions {
    @Option(names = "--metric", paramLabel = "NAME", description = "The metric whose control the result must equal.")
    @Nullable
    String metric;

    @Option(
            names = "--period",
            paramLabel = "P",
            description = "2025, 2026-Q1, 2025-11, 2025-11-03, FY2026, FY2026-Q1, or 2025-11-01..2025-11-15.")
    @Nullable
    String period;

    @Option(names = "--control-sql", paramLabel = "SQL", description = "A control that stands in for a metric.")
    @Nullable
    String controlSql;

    Question bind(String text) {
        return Question.of(text).withMetric(metric).withPeriod(period).withControlSql(controlSql);
    }

    boolean anyGiven() {
        return !bind("").equals(Question.of(""));
    }
}
