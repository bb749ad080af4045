package dev.tieout.runner.cli;

import dev.tieout.Analysis;
import dev.tieout.Analyst;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Say why a metric moved between two periods, or is off its plan. No model is asked.")
final class ExplainCommand extends AnalysisCommand {
    @Parameters(paramLabel = "NAME", description = "The metric's name or alias.")
    String name = "";

    @Mixin
    SliceOptions slice = new SliceOptions();

    @Option(names = "--versus", paramLabel = "P", description = "The period to compare with. Default: the one before.")
    @Nullable
    String versus;

    @Option(names = "--against", paramLabel = "PLAN", description = "Explain the variance from a plan, such as budget.")
    @Nullable
    String against;

    @Override
    Analysis analyse(Analyst analyst) {
        return analyst.explain(slice.against(name, against), versus);
    }
}
