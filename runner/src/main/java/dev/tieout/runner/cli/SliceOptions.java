package dev.tieout.runner.cli;

import dev.tieout.Calculation;
import dev.tieout.Question;
import dev.tieout.registry.BadInputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a period and a slice of a metric. */
final class SliceOptions {
    @Option(
            names = "--period",
            paramLabel = "P",
            description = "2025, 2026-Q1, 2025-11, 2025-11-03, FY2026, FY2026-Q1, or 2025-11-01..2025-11-15.")
    @Nullable
    String period;

    @Option(
            names = "--by",
            paramLabel = "DIMENSION",
            description = "Break it down by a dimension, or by day, week, month, quarter or year. May be repeated.")
    List<String> by = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "DIMENSION=VALUE",
            description = "Keep the rows with this value. May be repeated.")
    List<String> where = new ArrayList<>();

    @Option(
            names = "--excluding",
            paramLabel = "DIMENSION=VALUE",
            description = "Leave out the rows with this value. May be repeated.")
    List<String> excluding = new ArrayList<>();

    Question of(String text, @Nullable String metric) {
        Question question = Question.of(text).withMetric(metric).withPeriod(period);
        for (String dimension : by) {
            question = question.by(dimension);
        }
        for (String filter : where) {
            String[] sides = sides("--where", filter);
            question = question.where(sides[0].strip(), sides[1].strip());
        }
        for (String filter : excluding) {
            String[] sides = sides("--excluding", filter);
            question = question.excluding(sides[0].strip(), sides[1].strip());
        }
        return question;
    }

    /** A metric, or with a plan its variance from that. */
    Question against(String metric, @Nullable String plan) {
        return of("", metric)
                .withCalculation(Calculation.NONE.withPlan(plan == null ? null : new Calculation.Plan(plan, false)));
    }

    private static String[] sides(String flag, String filter) {
        String[] sides = filter.split("=", 2);
        if (sides.length < 2 || sides[0].isBlank()) {
            throw new BadInputException(
                    flag + " " + filter + " is not DIMENSION=VALUE, as in " + flag + " region=North.");
        }
        return sides;
    }
}
