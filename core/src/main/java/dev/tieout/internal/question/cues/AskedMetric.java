package dev.tieout.internal.question.cues;

import dev.tieout.registry.Metric;
import dev.tieout.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the metric that a question asks for: the first measure that it names, and not one that it only mentions. */
public final class AskedMetric {
    private static final Pattern OTHER_MEASURE =
            Pattern.compile("gross|deferred|recurring|potential|lost|expected|budget\\w*|forecast\\w*|target");
    private static final Pattern COUNT_WORD = Pattern.compile("count|number|volume");
    private static final Pattern ONLY_MENTIONS = Pattern.compile("on|with|whose|where|than|to|without");

    private AskedMetric() {}

    /** The name of a metric that counts things is also a plain noun, so it is asked for only where it is counted. */
    public static Optional<Metric> in(Cues cues, List<Metric> metrics, Predicate<Metric> isCount, ColumnWords columns) {
        Words words = cues.words();
        for (MetricMention mention : MetricMention.in(words, metrics)) {
            Metric metric = mention.metrics().get(0);
            List<Integer> counted = cues.counted();
            boolean otherMeasureFirst = counted.stream().anyMatch(head -> head < mention.start())
                    || words.stems().subList(0, mention.start()).stream().anyMatch(columns.measures()::contains)
                    || columns.wholeNumbers().stream()
                            .anyMatch(name -> IntStream.rangeClosed(0, mention.start() - name.size())
                                    .anyMatch(index -> words.has(name, index)))
                    || OTHER_MEASURE.matcher(words.at(mention.start() - 1)).matches();
            boolean partOfAnotherName = mention.end() < words.size()
                    && !isCount.test(metric)
                    && columns.all().contains(words.stems().get(mention.end()));
            if (otherMeasureFirst || mention.metrics().size() > 1) {
                return Optional.empty();
            }
            boolean asked = isCount.test(metric)
                    ? counted.contains(mention.end() - 1)
                            || words.stems().subList(mention.start(), mention.end()).stream()
                                    .anyMatch(COUNT_WORD.asMatchPredicate())
                    : !ONLY_MENTIONS.matcher(words.at(mention.start() - 1)).matches();
            if (asked && !partOfAnotherName) {
                return Optional.of(metric);
            }
        }
        return Optional.empty();
    }
}
