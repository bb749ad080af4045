package dev.tieout.documents.internal.words;

import dev.tieout.Mention;
import dev.tieout.registry.Metric;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A word, a name, a period or a figure of a text.
 *
 * @param word the word in lower case, or in capitals what it has been understood as
 * @param typed the words as they stand
 * @param until the period that ends a range
 */
public record Token(
        String word,
        String typed,
        @Nullable Mention mention,
        @Nullable Mention until,
        @Nullable Printed figure) {
    public static final String METRIC = "METRIC";
    public static final String VALUE = "VALUE";
    public static final String DIMENSION = "DIMENSION";
    public static final String PERIOD = "PERIOD";
    public static final String FIGURE = "FIGURE";
    public static final String PLAN = "PLAN";
    public static final String UNITS = "UNITS";
    public static final String LOSS = "LOSS";
    public static final String STATEMENT = "STATEMENT";

    public static Token of(String word) {
        return of(word, word);
    }

    public static Token of(String word, String typed) {
        return new Token(word, typed, null, null, null);
    }

    public static Token of(Printed figure) {
        return new Token(FIGURE, figure.words(), null, null, figure);
    }

    static Token of(Mention mention) {
        if (!mention.metrics().isEmpty()) {
            return new Token(METRIC, mention.words(), mention, null, null);
        } else if (!mention.dimensions().isEmpty()) {
            return new Token(DIMENSION, mention.words(), mention, null, null);
        } else if (!mention.values().isEmpty()) {
            return new Token(VALUE, mention.words(), mention, null, null);
        }
        if (mention.periods().isEmpty() && mention.words().matches("IT|US")) {
            return code(mention.words());
        }
        return mention.periods().isEmpty()
                ? of(mention.words().toLowerCase(Locale.ROOT))
                : new Token(PERIOD, mention.words(), mention, null, null);
    }

    /** An unknown name in capitals, which must not pass for the small word that it spells. */
    static Token code(String capitals) {
        return of(capitals);
    }

    public Mention named() {
        return Objects.requireNonNull(mention);
    }

    /** Those of the metrics that it names. */
    Stream<Metric> among(List<Metric> metrics) {
        return metrics.stream().filter(metric -> named().metrics().contains(metric.name()));
    }

    public Token as(String other) {
        return new Token(other, typed, mention, until, figure);
    }

    Token typedAs(String other) {
        return new Token(word, other, mention, until, figure);
    }

    public boolean is(String other) {
        return word.equals(other);
    }

    public boolean in(Set<String> words) {
        return words.contains(word);
    }

    public boolean isName() {
        return is(METRIC) || is(VALUE);
    }

    /** Whether it names an account, which says by itself what is measured, as an entity does not. */
    public boolean isAccount() {
        return mention != null
                && mention.values().keySet().stream().anyMatch(dimension -> dimension.contains("account"));
    }

    /** Whether it is one whole year, of the calendar or fiscal. */
    public boolean isYear() {
        return is(PERIOD)
                && until == null
                && named().periods().stream()
                        .allMatch(period -> period.start().plusWeeks(51).isBefore(period.end())
                                && period.start().plusWeeks(54).isAfter(period.end()));
    }

    public boolean isTime() {
        return is(PERIOD) || Relative.of(this).isPresent();
    }
}
