package dev.tieout.runner.serve;

import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.registry.Period;
import dev.tieout.review.page.Html;
import dev.tieout.text.Prose;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Questions that the page offers. Each is plain words, and is routed as if it had been typed. */
record Suggestions(Gate gate) {
    private static final int MOST_DIMENSIONS = 3;
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMMM uuuu", Locale.US);

    record Suggestion(String caption, String question) {
        Html button() {
            return Html.of("button", caption).with("data-question", question);
        }
    }

    /** Ways to start: what "help" offers, and the analyses of its first figure. */
    List<Suggestion> toStart() {
        List<Reading.Option> examples = gate.read(Question.of("help")).options();
        Stream<String> analyses = examples.stream()
                .limit(1)
                .map(Reading.Option::binding)
                .flatMap(first -> {
                    if (first.metric() == null || first.period() == null) {
                        return Stream.empty();
                    }
                    String name = Prose.name(first.metric());
                    return Stream.of(
                            "Why did " + name + " change in " + words(first.period()) + "?",
                            "Anything unusual in " + name + "?",
                            "Weekly briefing");
                });
        return Stream.concat(examples.stream().map(Reading.Option::description), analyses)
                .map(question -> new Suggestion(question, question))
                .toList();
    }

    /** Ways to go deeper into one figure of a whole metric. */
    List<Suggestion> after(Answer answer) {
        Binding binding = answer.reading().binding();
        if (!answer.label().passed()
                || binding == null
                || binding.metric() == null
                || binding.period() == null
                || !binding.equals(Binding.of(binding.metric(), binding.period()))) {
            return List.of();
        }
        String name = Prose.name(binding.metric());
        String period = words(binding.period());
        String subject = name + " in " + period;
        return Stream.concat(
                        Stream.of(
                                new Suggestion("Why did it move?", "Why did " + name + " change in " + period + "?"),
                                new Suggestion("Anything unusual?", "Anything unusual in " + subject + "?")),
                        dimensions(subject)
                                .limit(MOST_DIMENSIONS)
                                .map(dimension ->
                                        new Suggestion("By " + dimension, "Show " + subject + " by " + dimension)))
                .toList();
    }

    private Stream<String> dimensions(String subject) {
        return gate.registry().dimensions().stream()
                .map(dimension -> Prose.name(dimension.name()))
                .filter(dimension ->
                        gate.read(Question.of(subject + " by " + dimension)).binding() != null);
    }

    private static String words(Period period) {
        YearMonth month = YearMonth.from(period.start());
        return period.equals(new Period(month.atDay(1), month.plusMonths(1).atDay(1)))
                ? MONTH.format(month)
                : period.inWords();
    }
}
