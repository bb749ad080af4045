package dev.tieout.runner.cli;

import dev.tieout.Analysis;
import dev.tieout.Analyst;
import dev.tieout.review.BriefingPage;
import java.nio.file.Path;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "briefing", description = "Give a week's figures and what stands out in them. No model is asked.")
final class BriefingCommand extends AnalysisCommand {
    @Option(
            names = "--week",
            paramLabel = "DATE",
            description = "Any day of the week. Default: the latest whole week in the data.")
    @Nullable
    LocalDate week;

    @Option(names = "--out", paramLabel = "FILE.html", description = "The page to write.")
    @Nullable
    Path out;

    @Override
    Analysis analyse(Analyst analyst) {
        if (out != null) {
            BriefingPage.requireWritable(out);
        }
        return analyst.briefing(week);
    }

    @Override
    void publish(Analysis briefing, ProcessContext process) {
        if (out != null && briefing.finding().label().passed()) {
            BriefingPage.write(briefing, out);
            process.err().lines("Wrote " + out + ". Open it in a browser.");
        } else if (out != null) {
            process.err().lines("No page was written to " + out + ".");
        }
    }
}
