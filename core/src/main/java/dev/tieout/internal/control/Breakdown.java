package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.Rows;
import dev.tieout.periods.TimeBucket;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names, orders and ranks the rows of a breakdown or a comparison. */
public final class Breakdown {
    private static final MathContext TIE_PRECISION = new MathContext(12);

    private Breakdown() {}

    /** Each row is the period of a comparison, the labels of {@code by} and the figure. Periods come in order. */
    public static Expected of(Binding binding, List<List<@Nullable Object>> rows) {
        List<List<@Nullable Object>> ordered = new ArrayList<>(rows);
        if (binding.versus() == null
                && binding.by().stream().allMatch(name -> TimeBucket.named(name).isEmpty())) {
            ordered.sort(Comparator.comparing(Breakdown::sortValue).reversed());
        }
        List<String> columns = new ArrayList<>(binding.versus() == null ? List.of() : List.of("period"));
        columns.addAll(binding.by());
        columns.add(Objects.requireNonNullElse(binding.metric(), "value"));
        List<Boolean> figures = IntStream.range(0, columns.size())
                .mapToObj(index -> index == columns.size() - 1)
                .toList();
        return binding.ranking() == null
                ? Expected.of(new Rows(columns, ordered, false), figures, true)
                : ranked(columns, ordered, figures, binding.ranking());
    }

    private static Expected ranked(
            List<String> columns, List<List<@Nullable Object>> rows, List<Boolean> figures, Binding.Ranking ranking) {
        Comparator<List<@Nullable Object>> rising = Comparator.comparing(Breakdown::sortValue);
        List<List<@Nullable Object>> sorted = rows.stream()
                .sorted(ranking.descending() ? rising.reversed() : rising)
                .toList();
        List<Integer> ranks = Expected.ranksOf(
                        sorted.stream().map(Breakdown::sortValue).toList())
                .stream()
                .filter(rank -> rank < ranking.top())
                .toList();
        return new Expected(
                new Rows(columns, sorted.subList(0, ranks.size()), false),
                figures,
                ranks,
                Math.min(ranking.top(), ranks.size()),
                false);
    }

    /** Figures that differ only in their last binary digits are tied. */
    private static BigDecimal sortValue(List<@Nullable Object> row) {
        return (row.get(row.size() - 1) instanceof BigDecimal number ? number : BigDecimal.ZERO)
                .round(TIE_PRECISION)
                .stripTrailingZeros();
    }
}
