package dev.tieout.review.page;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The system prompts of a page. Each holds a whole schema, so it is printed once and the attempts link to it. */
public final class Instructions {
    private final Map<String, Integer> numbers = new LinkedHashMap<>();

    Html link(String prompt) {
        int number = numbers.computeIfAbsent(prompt, unseen -> numbers.size() + 1);
        return Html.of("a", "Instructions " + number).with("href", "#instructions-" + number);
    }

    /** All that were linked to so far; null if there are none. */
    public @Nullable Html render() {
        if (numbers.isEmpty()) {
            return null;
        }
        Html section = Html.of("section.instructions").add(Html.of("h2", "Instructions that the model was given"));
        numbers.forEach((prompt, number) -> section.add(Html.of("details.more")
                .with("id", "instructions-" + number)
                .add(Html.of("summary", "Instructions " + number))
                .add(Html.of("pre", prompt))));
        return section;
    }
}
