package dev.tieout.internal.gate;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Question;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.question.route.GivenSlice;
import dev.tieout.internal.question.route.Vocabulary;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The parts of a binding that a question gives outright and the router does not take: statements and calculations. */
record GivenBinding(Question question, Registry registry, Vocabulary vocabulary) {

    /** Whether the question is bound without its words. */
    boolean isWhole() {
        boolean isList = question.period() != null && question.period().contains(",");
        return question.metric() != null
                && (statement().isPresent() || isList || (question.text().isBlank() && addsToWords()));
    }

    private boolean addsToWords() {
        return question.versus() != null
                || !question.excluding().isEmpty()
                || !question.calculation().equals(Calculation.NONE);
    }

    Binding whole() {
        Binding slice = GivenSlice.of(question.by(), question.where(), registry, vocabulary);
        Binding named = statement()
                .map(slice::withStatement)
                .orElseGet(() -> slice.withMetric(registry.metric(Objects.requireNonNull(question.metric()))
                        .name()));
        List<Period> periods = Stream.ofNullable(question.period())
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(period -> Period.parse(period.strip(), registry.calendar()))
                .distinct()
                .toList();
        if (periods.isEmpty()
                && CalculationLimits.lines(named, registry).stream().anyMatch(vocabulary::takesPeriod)) {
            throw new BadInputException("That needs a period, such as 2025-11 or 2026-Q1.");
        }
        return over(named.withPeriods(periods));
    }

    /** A binding with what the question gives laid over it. */
    Binding over(Binding binding) {
        Binding given = question.excluding().isEmpty()
                ? binding
                : binding.withExcluding(GivenSlice.of(List.of(), question.excluding(), registry, vocabulary)
                        .where());
        if (!question.calculation().equals(Calculation.NONE)) {
            given = given.withCalculation(spelled(question.calculation()));
        }
        return question.versus() == null
                ? given
                : given.withVersus(Period.parse(question.versus(), registry.calendar()))
                        .withCalculation(given.calculation().withGrowth(Calculation.Growth.VERSUS));
    }

    private Calculation spelled(Calculation typed) {
        Calculation.Plan plan = typed.plan();
        return typed.withShareOf(names(typed.shareOf()))
                .withContrast(
                        typed.contrast() == null
                                ? null
                                : names(List.of(typed.contrast())).get(0))
                .withPercentOf(
                        typed.percentOf() == null
                                ? null
                                : registry.metric(typed.percentOf()).name())
                .withLess(
                        typed.less() == null
                                ? null
                                : registry.metric(typed.less()).name())
                .withAveragePer(
                        typed.averagePer() == null ? null : typed.averagePer().toLowerCase(Locale.ROOT))
                .withPlan(
                        plan == null
                                ? null
                                : new Calculation.Plan(
                                        plan.name().toLowerCase(Locale.ROOT),
                                        plan.alone(),
                                        plan.against() == null
                                                ? null
                                                : plan.against().toLowerCase(Locale.ROOT)));
    }

    private List<String> names(List<String> typed) {
        return GivenSlice.of(typed, Map.of(), registry, vocabulary).by();
    }

    private Optional<String> statement() {
        String typed = String.valueOf(question.metric()).strip().replace('_', ' ');
        return registry.statements().stream()
                .filter(statement -> Stream.concat(Stream.of(statement.name()), statement.aliases().stream())
                        .anyMatch(name -> name.replace('_', ' ').equalsIgnoreCase(typed)))
                .map(Statement::name)
                .findFirst();
    }
}
