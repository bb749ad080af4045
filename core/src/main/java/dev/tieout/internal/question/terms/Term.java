package dev.tieout.internal.question.terms;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A word of a question, or a run of words that has been understood.
 *
 * @param word what rules match: the word in lower case, or the name of its tag
 * @param meaning what a tag stands for
 * @param used whether the reading accounts for it
 */
public record Term(String word, String typed, @Nullable Object meaning, boolean used) {

    public static Term of(String word, String typed) {
        return new Term(word, typed, null, false);
    }

    /** Throws if the meaning is not of the tag's type. */
    public static Term of(Tag tag, String typed, @Nullable Object meaning) {
        return new Term(
                tag.name(),
                typed,
                tag.meaning.cast(tag.meaning == Void.class ? meaning : Objects.requireNonNull(meaning)),
                false);
    }

    public boolean is(Tag tag) {
        return word.equals(tag.name());
    }

    public PeriodPhrase period() {
        return meaning(PeriodPhrase.class);
    }

    public List<String> names() {
        return meaning(Names.class).targets();
    }

    public Filter filter() {
        return meaning(Filter.class);
    }

    public <T> T meaning(Class<T> type) {
        return type.cast(Objects.requireNonNull(meaning));
    }

    public Term used(boolean now) {
        return new Term(word, typed, meaning, now);
    }
}
