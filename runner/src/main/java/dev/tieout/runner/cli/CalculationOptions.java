package dev.tieout.runner.cli;

import dev.tieout.Calculation;
import dev.tieout.Question;
import dev.tieout.registry.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that work something out from a metric's figures. They combine. */
final class CalculationOptions {

    @Option(names = "--against", paramLabel = "PLAN", description = "Give the variance from a plan, such as budget.")
    @Nullable
    String against;

    @Option(names = "--plan", paramLabel = "PLAN", description = "Give a plan's own figures.")
    @Nullable
    String plan;

    @Option(names = "--versus", paramLabel = "P", description = "Give the growth from this period.")
    @Nullable
    String versus;

    @Option(
            names = "--growth",
            paramLabel = "year|period",
            description = "Give each row's growth on a year earlier, or on the period before.")
    @Nullable
    String growth;

    @Option(
            names = "--share-of",
            paramLabel = "DIMENSION",
            description = "Give the share of the total over a dimension of --by or --where. May be repeated.")
    List<String> shareOf = new ArrayList<>();

    @Option(names = "--percent-of", paramLabel = "METRIC", description = "Give it as a percentage of another metric.")
    @Nullable
    String percentOf;

    @Option(
            names = "--average-per",
            paramLabel = "UNIT",
            description = "Give the average per day, week, month, quarter or year.")
    @Nullable
    String averagePer;

    @Option(
            names = "--balance",
            paramLabel = "opening|change",
            description = "Give a balance's opening figure, or its change.")
    @Nullable
    String balance;

    @Option(
            names = "--contrast",
            paramLabel = "DIMENSION",
            description = "Set the first of two --where values of a dimension against the second.")
    @Nullable
    String contrast;

    Question over(Question question) {
        if (against != null && against.equalsIgnoreCase(plan)) {
            throw new BadInputException("--against gives the plan too. Leave out --plan.");
        }
        if (versus != null && growth != null) {
            throw new BadInputException("--versus and --growth each name what to compare with. Give one of them.");
        }
        String named = plan != null ? plan : against;
        return question.withVersus(versus)
                .withCalculation(new Calculation(
                        chosen(
                                "--balance",
                                balance,
                                Map.of("opening", Calculation.Balance.OPENING, "change", Calculation.Balance.CHANGE)),
                        averagePer,
                        percentOf,
                        List.copyOf(shareOf),
                        named == null ? null : new Calculation.Plan(named, plan != null, plan == null ? null : against),
                        chosen(
                                "--growth",
                                growth,
                                Map.of(
                                        "year",
                                        Calculation.Growth.PREVIOUS_YEAR,
                                        "period",
                                        Calculation.Growth.PREVIOUS_PERIOD)),
                        contrast,
                        Map.of(),
                        null));
    }

    private static <T> @Nullable T chosen(String flag, @Nullable String word, Map<String, T> choices) {
        T choice = word == null ? null : choices.get(word.toLowerCase(Locale.ROOT));
        if (word != null && choice == null) {
            throw new BadInputException(flag + " takes " + String.join(" or ", new TreeSet<>(choices.keySet()))
                    + ", and not " + word + ".");
        }
        return choice;
    }
}
