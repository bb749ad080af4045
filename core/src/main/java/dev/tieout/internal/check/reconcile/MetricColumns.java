package dev.tieout.internal.check.reconcile;

import dev.tieout.registry.Metric;
import dev.tieout.text.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a result that a reader will take for the metric.
 *
 * @param named those that bear its name or an alias, all of which must hold it
 * @param dated those that add a date, as {@code revenue_2025} does. Another year may stand beside it, so one will do
 */
record MetricColumns(List<Integer> named, List<Integer> dated) {
    private static final Pattern PLAIN = Pattern.compile("total|sum|amount");
    private static final Pattern PLAIN_OR_DATE = Pattern.compile(PLAIN.pattern() + "|in|for|(?:fy|[qh])?\\d+"
            + "|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
            + "|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?");

    static MetricColumns of(List<String> columns, @Nullable Metric metric) {
        List<String> names = metric == null
                ? List.of()
                : Stream.concat(Stream.of(metric.name()), metric.aliases().stream())
                        .toList();
        return new MetricColumns(bearing(names, columns, PLAIN), bearing(names, columns, PLAIN_OR_DATE));
    }

    private static List<Integer> bearing(List<String> names, List<String> columns, Pattern filler) {
        return IntStream.range(0, columns.size())
                .filter(column -> names.stream().anyMatch(name -> bears(columns.get(column), name, filler)))
                .boxed()
                .toList();
    }

    private static boolean bears(String column, String name, Pattern filler) {
        List<String> wanted = Words.ofName(name).stems();
        return Words.ofName(column).stems().stream()
                .filter(word -> wanted.contains(word) || !filler.matcher(word).matches())
                .toList()
                .equals(wanted);
    }

    /** Whether the chosen columns leave none to be mistaken for the metric. One with the same figures does no harm. */
    boolean areAmong(List<Integer> chosen, RowMatcher matcher) {
        return named.stream().allMatch(column -> holds(column, chosen, matcher))
                && (dated.isEmpty() || dated.stream().anyMatch(column -> holds(column, chosen, matcher)));
    }

    private static boolean holds(int column, List<Integer> chosen, RowMatcher matcher) {
        return chosen.contains(column)
                || matcher.agrees(Stream.concat(chosen.stream().limit(chosen.size() - 1L), Stream.of(column))
                        .toList());
    }

    /** The one to blame for a mismatch, or -1. */
    int first() {
        return Stream.concat(named.stream(), dated.stream()).findFirst().orElse(-1);
    }
}
