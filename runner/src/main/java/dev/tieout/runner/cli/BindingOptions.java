package dev.tieout.runner.cli;

import dev.tieout.Question;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that bind a question. {@link dev.tieout.runner.input.QuestionsFile} reads the same from a file. */
final class BindingOptions {
    @Option(names = "--metric", paramLabel = "NAME", description = "The metric whose control the result must equal.")
    @Nullable
    String metric;

    @Mixin
    SliceOptions slice = new SliceOptions();

    @Option(names = "--control-sql", paramLabel = "SQL", description = "A control that stands in for a metric.")
    @Nullable
    String controlSql;

    Question bind(String text) {
        return slice.of(text, metric).withControlSql(controlSql);
    }

    boolean anyGiven() {
        return !bind("").equals(Question.of(""));
    }
}
