package dev.tieout.review.chart;

import dev.tieout.Answer;
import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the chart of an answer: one whose rows are one or more names, and then one figure. */
public final class AnswerChart {
    private final Answer answer;
    private final List<Row> rows = new ArrayList<>();
    private final @Nullable Metric metric;
    private final List<String> notes = new ArrayList<>();

    /** @param figure null where a ratio has no value */
    record Row(List<String> names, @Nullable BigDecimal figure) {
        /** The names apart from one column's. */
        String nameWithout(int column) {
            return IntStream.range(0, names.size())
                    .filter(index -> index != column)
                    .mapToObj(names::get)
                    .collect(Collectors.joining(" · "));
        }
    }

    private AnswerChart(Answer answer) {
        this.answer = answer;
        Control control = answer.reading().control();
        this.metric = control != null && answer.label() == Label.VERIFIED ? control.metric() : null;
        for (List<@Nullable Object> row : answer.rows().values()) {
            rows.add(new Row(
                    row.subList(0, row.size() - 1).stream().map(Figures::label).toList(),
                    (BigDecimal) row.get(row.size() - 1)));
        }
    }

    public static Optional<Drawing> of(Answer answer) {
        return answer.label().passed() && fits(answer.rows()) ? new AnswerChart(answer).drawing() : Optional.empty();
    }

    private static boolean fits(Rows result) {
        int last = result.columns().size() - 1;
        List<List<@Nullable Object>> rows = result.values();
        return !result.cut()
                && last >= 1
                && last <= 3
                && rows.stream()
                        .allMatch(row -> row.size() == last + 1
                                && (row.get(last) == null || row.get(last) instanceof BigDecimal))
                && rows.stream()
                                .filter(row -> row.get(last) instanceof BigDecimal figure
                                        && Double.isFinite(figure.doubleValue()))
                                .count()
                        > 1
                && rows.stream()
                                .map(row -> row.subList(0, last).stream()
                                        .map(Figures::label)
                                        .toList())
                                .distinct()
                                .count()
                        == rows.size();
    }

    private Optional<Drawing> drawing() {
        Reading reading = answer.reading();
        List<String> columns = answer.rows().columns();
        int last = columns.size() - 1;
        if (metric == null
                && (Figures.isNaming(columns.get(last))
                        || IntStream.range(0, last).anyMatch(this::holdsFigures))) {
            return Optional.empty();
        }
        boolean compares = metric != null && reading.versus() != null;
        boolean ranks = reading.binding() != null && reading.binding().ranking() != null;
        Optional<Panel> lines = compares || ranks
                ? Optional.empty()
                : IntStream.range(0, last)
                        .boxed()
                        .flatMap(column -> Timeline.of(rows, column, columns.get(column), reading).stream())
                        .findFirst()
                        .map(timeline -> timeline.lines(metric, notes));
        Panel panel = lines.orElseGet(() -> bars(compares && last > 1, ranks || compares));
        List<String> by = columns.subList(compares ? 1 : 0, last).stream()
                .map(Prose::name)
                .toList();
        String title = Prose.name(metric == null ? columns.get(last) : metric.name())
                + (by.isEmpty() ? "" : " by " + Prose.list(by, "and"));
        return Optional.of(new Drawing(
                Heading.of(answer, title, Heading.when(reading.period(), reading.versus())), List.of(panel), notes));
    }

    /** With several figures in a row, nothing says which of them to draw. */
    private boolean holdsFigures(int column) {
        return !Figures.isNaming(answer.rows().columns().get(column))
                && answer.rows().values().stream().anyMatch(row -> row.get(column) instanceof BigDecimal);
    }

    /** @param paired whether the first column says which of two periods a row is of */
    private Bars bars(boolean paired, boolean ordered) {
        List<String> periods =
                paired ? rows.stream().map(row -> row.names().get(0)).distinct().toList() : List.of();
        Map<String, List<Row>> groups = rows.stream()
                .filter(row -> row.figure() != null)
                .collect(Collectors.groupingBy(
                        row -> row.nameWithout(paired ? 0 : -1), LinkedHashMap::new, Collectors.toList()));
        List<List<Row>> shown = new ArrayList<>(groups.values());
        // A query's own order may mean something, as a ranking's does.
        if (paired || (!ordered && metric != null)) {
            shown.sort(Comparator.comparing((List<Row> group) ->
                            Objects.requireNonNull(group.get(group.size() - 1).figure()))
                    .reversed());
        }
        notes.addAll(AnalysisChart.first(shown.size()));
        List<Bars.Bar> bars = new ArrayList<>();
        for (int index = 0; index < Math.min(shown.size(), Bars.MOST); index++) {
            for (Row row : shown.get(index)) {
                bars.add(new Bars.Bar(
                        new Slot(index, row.nameWithout(paired ? 0 : -1)),
                        Math.max(0, periods.indexOf(row.names().get(0))),
                        Objects.requireNonNull(row.figure()),
                        Figures.inTable(row.figure(), metric)));
            }
        }
        return new Bars("", bars, periods, false);
    }
}
