package dev.tieout.review.page;

import dev.tieout.Reading;
import dev.tieout.text.Prose;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Questions with no control that are asked again and again: the metrics to sign next. */
final class Recurring {
    private static final int MOST_LISTED = 10;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

    /** The words that change from one asking to the next: the period, and the manner of asking. */
    private static final Pattern INCIDENTAL = Pattern.compile(
            "(fy|q|h)?\\d+(st|nd|rd|th)?|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
                    + "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?|ytd|today|yesterday"
                    + "|what|s|is|are|was|were|did|do|does|the|a|an|our|we|us|me|in|for|of|on|during|from|to|please|show|tell|give");

    private static final Pattern RELATIVE_PERIOD = Pattern.compile(
            "\\b((last|this|previous|past|first|second|third|fourth) (\\d+ )?(day|week|month|quarter|year)s?|(month|quarter|year) to date)\\b");

    private static final class Topic {
        private final String number;
        private final String firstWording;
        private final Set<String> wordings = new HashSet<>();
        private int times;

        Topic(int number, String firstWording) {
            this.number = Integer.toString(number);
            this.firstWording = firstWording;
        }
    }

    private final Map<String, Topic> topics = new LinkedHashMap<>();

    /** Counts a question, and returns the number of its topic; empty if it has a control or got no query. */
    String add(Asked asked) {
        Reading reading = asked.answer().reading();
        String subject = subject(reading.question().text());
        if (reading.binding() != null || reading.label() != null || subject.isEmpty()) {
            return "";
        }
        Topic topic = topics.computeIfAbsent(subject, unseen -> new Topic(topics.size() + 1, asked.title()));
        topic.times++;
        topic.wordings.add(asked.title());
        return topic.number;
    }

    @Nullable
    Html render() {
        if (topics.isEmpty()) {
            return null;
        }
        Html card = Html.of("section.card.wide").with("id", "recurring").add(Html.of("h2", "Metrics to sign next"));
        List<Topic> recurring = topics.values().stream()
                .filter(topic -> topic.times > 1)
                .sorted(Comparator.comparingInt(topic -> -topic.times))
                .limit(MOST_LISTED)
                .toList();
        if (recurring.isEmpty()) {
            return card.add(Html.of(
                    "p.note", Prose.count(topics.size(), "question") + " had no control, and none was asked twice."));
        }
        Html bars = Html.of("ul.bars.topics");
        for (Topic topic : recurring) {
            Html name = Filters.shortcut("topic", topic.number, topic.firstWording);
            if (topic.wordings.size() > 1) {
                name.add(Html.of(
                        "small",
                        "and " + Prose.count(topic.wordings.size() - 1L, "other wording") + " or period"
                                + (topic.wordings.size() > 2 ? "s" : "")));
            }
            bars.add(InlineBars.line(name, "checked", topic.times, recurring.get(0).times));
        }
        return card.add(Html.of("p.note", "These questions keep coming, and no control vouches for their answers."))
                .add(bars);
    }

    static String subject(String question) {
        return WORD.matcher(RELATIVE_PERIOD
                        .matcher(question.toLowerCase(Locale.ROOT))
                        .replaceAll(" "))
                .results()
                .map(MatchResult::group)
                .filter(word -> !INCIDENTAL.matcher(word).matches())
                .map(word -> word.endsWith("s") ? word.substring(0, word.length() - 1) : word)
                .collect(Collectors.joining(" "));
    }
}
