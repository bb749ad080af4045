package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.Rows;
import dev.tieout.internal.control.FigureTable.Cell;
import dev.tieout.internal.control.FigureTable.Position;
import dev.tieout.internal.control.Slices.Time;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names, orders and ranks the rows of a breakdown or a comparison. */
public final class Breakdown {
    private static final MathContext TIE_PRECISION = new MathContext(12);

    /** One row of a result: the period of a comparison, the labels of {@code by}, and the figure. */
    record Line(Time time, List<@Nullable Object> labels, Cell cell) {}

    private Breakdown() {}

    /** A breakdown leaves out the groups that have no rows. */
    static List<Line> lines(Slices slices, Map<Position, Cell> cells) {
        Map<Optional<Period>, List<Position>> byPeriod =
                cells.keySet().stream().collect(Collectors.groupingBy(key -> Optional.ofNullable(key.period())));
        boolean dated = !slices.periods().isEmpty();
        List<Line> lines = new ArrayList<>();
        for (Time time : slices.times()) {
            Period period = dated ? time.period() : null;
            if (slices.binding().by().isEmpty()) {
                lines.add(new Line(
                        time,
                        new ArrayList<>(time.labels()),
                        cells.getOrDefault(new Position(period, List.of()), Cell.EMPTY)));
                continue;
            }
            for (Position key : byPeriod.getOrDefault(Optional.ofNullable(period), List.of())) {
                Cell cell = cells.getOrDefault(key, Cell.EMPTY);
                if (cell.isFound()) {
                    lines.add(new Line(time, labels(slices, time, key), cell));
                }
            }
        }
        if (lines.size() > Slices.MOST_ROWS && slices.binding().ranking() == null) {
            throw FigureTable.tooMany(Slices.MOST_ROWS);
        }
        lines.sort((one, other) -> byLabels(one, other, slices.binding().period()));
        return lines;
    }

    private static List<@Nullable Object> labels(Slices slices, Time time, Position key) {
        Iterator<PeriodLabel> periods = time.labels().iterator();
        List<@Nullable Object> labels = new ArrayList<>();
        if (slices.binding().versus() != null) {
            labels.add(periods.next());
        }
        int axis = 0;
        for (String name : slices.binding().by()) {
            labels.add(
                    slices.bucket(name).isPresent()
                            ? periods.next()
                            : slices.slicer(name).label(key.labels().get(axis++)));
        }
        return labels;
    }

    private static int byLabels(Line one, Line other, @Nullable Period asked) {
        int order = 0;
        for (int index = 0; order == 0 && index < one.labels().size(); index++) {
            Object first = one.labels().get(index);
            Object second = other.labels().get(index);
            if (first instanceof PeriodLabel mine && second instanceof PeriodLabel theirs) {
                order = mine.rival() == null
                        ? mine.period().start().compareTo(theirs.period().start())
                        : Boolean.compare(
                                mine.period().equals(asked), theirs.period().equals(asked));
            } else if (first instanceof BigDecimal mine && second instanceof BigDecimal theirs) {
                order = mine.compareTo(theirs);
            } else {
                order = Comparator.comparing(Breakdown::kindOf)
                        .thenComparing(DataFacts::text)
                        .compare(first, second);
            }
        }
        return order;
    }

    private static int kindOf(@Nullable Object label) {
        return label == null ? 2 : label instanceof BigDecimal ? 0 : 1;
    }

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
