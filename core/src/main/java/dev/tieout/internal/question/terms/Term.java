package dev.tieout.internal.question.terms;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A word of a question, or a run of words that has been understood.
 *
 * @param word what rules match: the word in lower case, or a tag in capitals such as METRIC
 * @param meaning what a tag stands for
 * @param used whether the reading accounts for it
 */
public record Term(String word, String typed, @Nullable Object meaning, boolean used) {

    public static Term of(String word, String typed) {
        return new Term(word, typed, null, false);
    }

    public boolean is(String other) {
        return word.equals(other);
    }

    public <T> T meaning(Class<T> type) {
        return type.cast(Objects.requireNonNull(meaning));
    }

    public Term used(boolean now) {
        return new Term(word, typed, meaning, now);
    }
}
