package dev.tieout.runner.score;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Exchange;
import dev.tieout.Label;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The running totals of one model over a file of questions. */
public final class Score {
    final Map<Label, Integer> labels = new EnumMap<>(Label.class);
    /** For each check, in the order that they run, the attempts that failed it. */
    final Map<String, Integer> rejections = new LinkedHashMap<>();

    int questions;
    int asExpected;
    int attempts;
    int firstAttemptPasses;
    /** Null until a provider reports a count. */
    @Nullable
    Long inputTokens;

    @Nullable
    Long outputTokens;

    private final String model;

    public Score(String model) {
        this.model = model;
    }

    public String model() {
        return model;
    }

    public void add(Answer answer, boolean expected) {
        questions++;
        asExpected += expected ? 1 : 0;
        labels.merge(answer.label(), 1, Integer::sum);
        for (Attempt attempt : answer.attempts()) {
            attempts++;
            firstAttemptPasses +=
                    attempt.number() == 1 && attempt.verdict().label().passed() ? 1 : 0;
            attempt.verdict()
                    .checks()
                    .forEach(check -> rejections.merge(check.name(), check.failed() ? 1 : 0, Integer::sum));
            addTokens(attempt.exchange());
        }
        addTokens(answer.phrasing().exchange());
    }

    private void addTokens(@Nullable Exchange exchange) {
        if (exchange != null) {
            inputTokens = sum(inputTokens, exchange.reply().inputTokens());
            outputTokens = sum(outputTokens, exchange.reply().outputTokens());
        }
    }

    private static @Nullable Long sum(@Nullable Long total, @Nullable Integer more) {
        return more == null ? total : Long.valueOf(Objects.requireNonNullElse(total, 0L) + more);
    }
}
