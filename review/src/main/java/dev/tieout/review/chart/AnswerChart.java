package dev.tieout.review.chart;

import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.Layout;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.registry.Metric;
import dev.tieout.results.ResultRows;
import dev.tieout.text.BindingWords;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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
    private final Rows result;
    private final @Nullable Metric metric;
    private final Layout.Unit unit;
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

    private AnswerChart(Answer answer, Rows result) {
        this.answer = answer;
        this.result = result;
        Control control = answer.reading().control();
        this.metric = control != null && answer.label() == Label.VERIFIED ? control.metric() : null;
        Layout layout = answer.rows().layout();
        if (layout == null) {
            this.unit = metric == null ? new Layout.Unit(null, null) : Layout.Unit.of(metric);
        } else {
            this.unit = layout.unit(0, layout.indexOf(Layout.Role.FIGURE));
        }
        for (List<@Nullable Object> row : result.values()) {
            rows.add(new Row(
                    row.subList(0, row.size() - 1).stream().map(Figures::label).toList(),
                    (BigDecimal) row.get(row.size() - 1)));
        }
    }

    public static Optional<Drawing> of(Answer answer) {
        Binding binding = answer.reading().binding();
        Rows result = isSetAgainstBase(answer) ? withBase(answer.rows()) : ResultRows.bare(answer.rows());
        // The lines of a statement overlap, and differ in their units.
        return answer.label().passed() && (binding == null || binding.statement() == null) && fits(result)
                ? new AnswerChart(answer, result).drawing()
                : Optional.empty();
    }

    private static boolean isSetAgainstBase(Answer answer) {
        Layout layout = answer.rows().layout();
        return layout != null && layout.indexOf(Layout.Role.BASE) >= 0;
    }

    /** The plan or the earlier figures, and then the figures, as rows whose first cell says which they are. */
    private static Rows withBase(Rows rows) {
        Layout layout = Objects.requireNonNull(rows.layout());
        List<Integer> labels = ResultRows.labelColumns(layout);
        List<List<@Nullable Object>> values = new ArrayList<>();
        for (Layout.Role role : List.of(Layout.Role.BASE, Layout.Role.FIGURE)) {
            int column = layout.indexOf(role);
            for (int row = 0; row < rows.values().size(); row++) {
                List<@Nullable Object> all = rows.values().get(row);
                List<@Nullable Object> cells =
                        new ArrayList<>(List.of(layout.columns().get(column).heading()));
                labels.forEach(label -> cells.add(all.get(label)));
                cells.add(all.get(column));
                if (!layout.lines().get(row).total()) {
                    values.add(cells);
                }
            }
        }
        List<String> columns = new ArrayList<>(List.of(""));
        columns.addAll(ResultRows.bare(rows).columns());
        return new Rows(columns, values, rows.cut());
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
                        > 0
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
        List<String> columns = result.columns();
        int last = columns.size() - 1;
        if (metric == null
                && (Figures.isNaming(columns.get(last))
                        || IntStream.range(0, last).anyMatch(this::holdsFigures))) {
            return Optional.empty();
        }
        boolean twoPeriods =
                metric != null && reading.versus() != null && answer.rows().layout() == null;
        boolean compares = twoPeriods || isSetAgainstBase(answer);
        boolean ranks = reading.binding() != null && reading.binding().ranking() != null;
        Optional<Panel> lines = twoPeriods || ranks
                ? Optional.empty()
                : IntStream.range(0, last)
                        .boxed()
                        .flatMap(column -> PeriodAxis.of(rows, column, columns.get(column), reading).stream())
                        .findFirst()
                        .map(timeline -> timeline.lines(unit, notes));
        Panel panel = lines.orElseGet(() -> bars(compares && last > 1, ranks, compares));
        List<String> by = columns.subList(compares ? 1 : 0, last).stream()
                .map(Prose::name)
                .toList();
        String title = (metric == null ? Prose.name(columns.get(last)) : subject(metric))
                + (by.isEmpty() ? "" : " by " + Prose.list(by, "and"));
        return Optional.of(new Drawing(
                Heading.of(answer, unit, title, Heading.when(reading.period(), reading.versus())),
                List.of(panel),
                notes));
    }

    /** With any calculation, as in "the share of revenue". The heading names the slice. */
    private String subject(Metric drawn) {
        Binding binding = answer.reading().binding();
        Calculation calculation = binding == null ? Calculation.NONE : binding.calculation();
        return BindingWords.subject(Binding.of(drawn.name(), null).withCalculation(calculation), drawn.name());
    }

    /** With several figures in a row, nothing says which of them to draw. */
    private boolean holdsFigures(int column) {
        return !Figures.isNaming(answer.rows().columns().get(column))
                && answer.rows().values().stream().anyMatch(row -> row.get(column) instanceof BigDecimal);
    }

    /** @param paired whether the first column says which of two periods a row is of */
    private Bars bars(boolean paired, boolean ranks, boolean compares) {
        List<String> periods =
                paired ? rows.stream().map(row -> row.names().get(0)).distinct().toList() : List.of();
        Map<String, List<Row>> groups = rows.stream()
                .filter(row -> row.figure() != null)
                .collect(Collectors.groupingBy(
                        row -> row.nameWithout(paired ? 0 : -1), LinkedHashMap::new, Collectors.toList()));
        List<List<Row>> shown = new ArrayList<>(groups.values());
        // A query's own order may mean something, as a ranking's does.
        if (paired || (!ranks && !compares && metric != null)) {
            shown.sort(Comparator.comparing(AnswerChart::latest).reversed());
        }
        List<Bars.Bar> bars = new ArrayList<>();
        for (List<Row> group : limited(shown, paired, ranks)) {
            int position =
                    bars.isEmpty() ? 0 : bars.get(bars.size() - 1).group().position() + 1;
            for (Row row : group) {
                bars.add(new Bars.Bar(
                        new AxisSlot(position, row.nameWithout(paired ? 0 : -1)),
                        Math.max(0, periods.indexOf(row.names().get(0))),
                        Objects.requireNonNull(row.figure()),
                        Figures.cell(row.figure(), unit)));
            }
        }
        return new Bars("", bars, periods, null);
    }

    /** The groups that have room. The rest are summed as one, where the metric adds up. */
    private List<List<Row>> limited(List<List<Row>> groups, boolean paired, boolean ranks) {
        if (groups.size() <= Bars.MOST + 1) {
            return groups;
        }
        if (ranks) {
            notes.add(String.format(Locale.US, "The first %d of %,d.", Bars.MOST, groups.size()));
            return groups.subList(0, Bars.MOST);
        }
        List<List<Row>> kept = new ArrayList<>(Bars.largest(groups, AnswerChart::latest));
        if (!ResultRows.addUp(answer)) {
            notes.addAll(Bars.extent(groups.size()));
            return kept;
        }
        String others = String.format(Locale.US, "%,d others", groups.size() - kept.size());
        Map<List<String>, BigDecimal> sums = new LinkedHashMap<>();
        groups.stream()
                .filter(group -> !kept.contains(group))
                .flatMap(List::stream)
                .forEach(row -> sums.merge(
                        paired ? List.of(row.names().get(0), others) : List.of(others),
                        Objects.requireNonNull(row.figure()),
                        BigDecimal::add));
        kept.add(sums.entrySet().stream()
                .map(sum -> new Row(sum.getKey(), sum.getValue()))
                .toList());
        return kept;
    }

    private static BigDecimal latest(List<Row> group) {
        return Objects.requireNonNull(group.get(group.size() - 1).figure());
    }
}
