package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tieout.review.ReviewPage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "review", description = "Write one HTML page that shows every attempt in these transcripts.")
final class ReviewCommand extends Subcommand {
    @Parameters(paramLabel = "TRANSCRIPT", arity = "1..*", description = "Files that ask, run or demo wrote.")
    List<Path> transcripts = new ArrayList<>();

    @Option(names = "--out", paramLabel = "FILE.html", required = true, description = "The page to write.")
    Path out = Path.of("");

    @Override
    Exit run(ProcessContext process) {
        ReviewPage.write(transcripts, out);
        if (json) {
            process.out().json(JsonNodeFactory.instance.objectNode().put("page", out.toString()));
        } else {
            process.out().lines("Wrote " + out + ". Open it in a browser.");
        }
        return Exit.OK;
    }
}
