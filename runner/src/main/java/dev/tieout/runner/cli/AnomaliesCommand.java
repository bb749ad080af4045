package dev.tieout.runner.cli;

import dev.tieout.Analysis;
import dev.tieout.Analyst;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "anomalies", description = "Find a metric's unusual weeks or months. No model is asked.")
final class AnomaliesCommand extends AnalysisCommand {
    @Parameters(paramLabel = "NAME", description = "The metric's name or alias.")
    String name = "";

    @Mixin
    SliceOptions slice = new SliceOptions();

    @Option(
            names = "--every",
            paramLabel = "week|month",
            description = "The length of a period. Default: by how much data there is.")
    @Nullable
    String every;

    @Option(names = "--against", paramLabel = "PLAN", description = "Follow the variance from a plan, such as budget.")
    @Nullable
    String against;

    @Override
    Analysis analyse(Analyst analyst) {
        return analyst.anomalies(slice.against(name, against), every);
    }
}
