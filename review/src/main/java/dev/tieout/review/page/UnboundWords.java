package dev.tieout.review.page;

import dev.tieout.Reading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The words that most often kept a question from binding: the aliases and metrics to add next. */
final class UnboundWords {
    private static final int MOST_LISTED = 15;

    private final Map<String, Integer> questions = new LinkedHashMap<>();

    void add(Reading reading) {
        Reading.Unread unread = reading.unread();
        if (unread != null) {
            unread.words().stream()
                    .map(words -> words.toLowerCase(Locale.ROOT))
                    .distinct()
                    .forEach(words -> questions.merge(words, 1, Integer::sum));
        }
    }

    @Nullable
    Html render() {
        List<Map.Entry<String, Integer>> commonest = questions.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(MOST_LISTED)
                .toList();
        if (commonest.isEmpty()) {
            return null;
        }
        Html bars = Html.of("ul.bars.topics");
        commonest.forEach(words -> bars.add(InlineBars.line(
                Html.of("span", words.getKey()),
                "checked",
                words.getValue(),
                commonest.get(0).getValue())));
        return Html.of("section.card.wide")
                .with("id", "unbound-words")
                .add(Html.of("h2", "Words that were not understood"))
                .add(
                        Html.of(
                                "p.note",
                                "Each kept this many questions from a control. Add it to the registry as an alias or a metric."))
                .add(bars);
    }
}
