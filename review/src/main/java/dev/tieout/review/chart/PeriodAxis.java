package dev.tieout.review.chart;

import dev.tieout.Layout;
import dev.tieout.Reading;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows with a column that names periods. */
final class PeriodAxis {
    private static final Pattern PERIOD =
            Pattern.compile("(?:FY)?\\d{4}(?:-Q\\d|-\\d\\d(?:-\\d\\d)?)?(?:\\.\\.\\d{4}-\\d\\d-\\d\\d)?");
    private static final Pattern OF_TIME = Pattern.compile("(?i).*(?:day|date|week|month|quarter|year|yr|period).*");
    private static final double NEARLY_WHOLE = 0.85;

    private final List<AnswerChart.Row> rows;
    private final int column;
    private final Map<String, Period> periods;
    private final @Nullable Period covered;
    private final boolean fiscal;
    private final long wholeDays;

    private PeriodAxis(List<AnswerChart.Row> rows, int column, Map<String, Period> periods, @Nullable Period covered) {
        this.rows = rows;
        this.column = column;
        this.periods = periods;
        this.covered = covered;
        this.fiscal = periods.keySet().stream().anyMatch(name -> name.startsWith("FY"));
        this.wholeDays =
                periods.values().stream().mapToLong(PeriodOverlap::days).max().orElseThrow();
    }

    static Optional<PeriodAxis> of(List<AnswerChart.Row> rows, int column, String heading, Reading reading) {
        Map<String, Period> periods = new LinkedHashMap<>();
        for (AnswerChart.Row row : rows) {
            String name = row.names().get(column);
            if (!PERIOD.matcher(name).matches()
                    || (!name.contains("-") && !OF_TIME.matcher(heading).matches())) {
                return Optional.empty();
            }
            try {
                periods.put(name, Period.parse(name, CalendarRules.standard()));
            } catch (BadInputException noPeriod) {
                return Optional.empty();
            }
        }
        return periods.size() < 2
                ? Optional.empty()
                : Optional.of(new PeriodAxis(rows, column, periods, reading.covered()));
    }

    /** A line for each of the largest groups. */
    LinePlot lines(Layout.Unit unit, List<String> notes) {
        // An answer does not hold the calendar that places fiscal periods, but a control gives them in order.
        List<String> names = periods.keySet().stream()
                .sorted(Comparator.comparing(
                        name -> fiscal ? LocalDate.EPOCH : period(name).start()))
                .toList();
        NavigableMap<Double, String> axis = new TreeMap<>();
        Map<String, Double> places = new LinkedHashMap<>();
        for (String name : names) {
            places.put(
                    name,
                    fiscal
                            ? places.size()
                            : (period(name).start().toEpochDay()
                                            + period(name).end().toEpochDay())
                                    / 2.0);
        }
        places.forEach((name, at) -> axis.put(at, name.startsWith("FY") ? name : TimeAxis.start(period(name))));
        Map<String, Map<String, BigDecimal>> groups = new LinkedHashMap<>();
        for (AnswerChart.Row row : rows) {
            if (row.figure() != null) {
                groups.computeIfAbsent(row.nameWithout(column), group -> new HashMap<>())
                        .put(row.names().get(column), row.figure());
            }
        }
        List<LinePlot.Line> lines = groups.entrySet().stream()
                .sorted(Comparator.comparingDouble(group -> -group.getValue().values().stream()
                        .mapToDouble(figure -> figure.abs().doubleValue())
                        .sum()))
                .limit(Style.SERIES.size())
                .map(group -> new LinePlot.Line(group.getKey(), dots(places, group.getValue())))
                .toList();
        if (lines.size() < groups.size()) {
            notes.add(String.format(Locale.US, "The %d largest of %,d.", lines.size(), groups.size()));
        }
        if (names.stream().anyMatch(this::isPartial)) {
            notes.add("A hollow dot is only part of a period.");
        }
        return new LinePlot("", 280, unit, axis, lines, List.of());
    }

    /** A period with no rows breaks the line, where a control left it out. A query's dates may stand for longer periods. */
    private List<LinePlot.Dot> dots(Map<String, Double> places, Map<String, BigDecimal> figures) {
        List<Double> all = List.copyOf(places.values());
        double step = IntStream.range(1, all.size())
                .mapToDouble(index -> all.get(index) - all.get(index - 1))
                .min()
                .orElseThrow();
        List<LinePlot.Dot> dots = new ArrayList<>();
        places.forEach((name, at) -> {
            if (!dots.isEmpty()
                    && !fiscal
                    && at - dots.get(dots.size() - 1).at() > 1.5 * Math.max(step, (double) wholeDays)) {
                dots.add(new LinePlot.Dot(at, null, LinePlot.Mark.USUAL));
            }
            dots.add(new LinePlot.Dot(
                    at, figures.get(name), isPartial(name) ? LinePlot.Mark.PARTIAL : LinePlot.Mark.USUAL));
        });
        return dots;
    }

    private boolean isPartial(String name) {
        return PeriodOverlap.days(period(name))
                        * (name.startsWith("FY") ? 1 : PeriodOverlap.share(period(name), covered))
                < NEARLY_WHOLE * wholeDays;
    }

    private Period period(String name) {
        return Objects.requireNonNull(periods.get(name));
    }
}
