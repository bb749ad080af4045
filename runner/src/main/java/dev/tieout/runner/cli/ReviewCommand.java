package dev.tieout.runner.cli;

import dev.tieout.Answer;
import dev.tieout.Label;
import dev.tieout.review.ReviewPage;
import dev.tieout.transcripts.format.Json;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "review", description = "Write one HTML page that shows every attempt in these transcripts.")
final class ReviewCommand extends Subcommand {
    private static final int LARGE_PAGE_MB = 20;

    @Parameters(paramLabel = "TRANSCRIPT", arity = "1..*", description = "Files that ask, run or demo wrote.")
    List<Path> transcripts = new ArrayList<>();

    @Option(names = "--out", paramLabel = "FILE.html", required = true, description = "The page to write.")
    Path out = Path.of("");

    @Option(names = "--since", paramLabel = "DATE", description = "Only questions asked on or after this day (UTC).")
    LocalDate since = LocalDate.MIN;

    @Option(names = "--until", paramLabel = "DATE", description = "Only questions asked on or before this day (UTC).")
    LocalDate until = LocalDate.MAX;

    @Option(names = "--with-rejections", description = "Only questions with a rejected attempt.")
    boolean withRejections;

    private boolean isWanted(Answer answer) {
        LocalDate day = LocalDate.ofInstant(answer.askedAt(), ZoneOffset.UTC);
        return !day.isBefore(since)
                && !day.isAfter(until)
                && (!withRejections
                        || answer.attempts().stream()
                                .anyMatch(attempt -> attempt.verdict().label() == Label.REJECTED));
    }

    @Override
    Exit run(ProcessContext process) {
        ReviewPage.write(transcripts, out, this::isWanted);
        long megabytes = out.toFile().length() / 1_000_000;
        if (megabytes >= LARGE_PAGE_MB) {
            process.err()
                    .lines(
                            "The page is " + megabytes
                                    + " MB, which is slow to open and too large for most mail. Narrow it with --since, --until or --with-rejections.");
        }
        if (json) {
            process.out().json(Json.object().put("page", out.toString()));
        } else {
            process.out().lines("Wrote " + out + ". Open it in a browser.");
        }
        return Exit.OK;
    }
}
