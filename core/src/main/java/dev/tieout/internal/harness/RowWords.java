package dev.tieout.internal.harness;

import dev.tieout.Binding;
import dev.tieout.Rows;
import dev.tieout.internal.control.PeriodLabel;
import dev.tieout.periods.PeriodName;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.results.ResultRows;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import dev.tieout.text.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Words a result's figures, each joined to the name of its row. Null means that only a table can hold them. */
final class RowWords {
    private static final int MOST_LISTED = 5;
    private static final int LONGEST_TEXT = 80;

    private RowWords() {}

    static @Nullable String ofMetric(Rows result, Binding binding, Metric metric, CalendarRules calendar) {
        Rows rows = ResultRows.bare(result);
        int labels = binding.by().size();
        List<List<@Nullable Object>> values = rows.values();
        if (rows.cut() || values.isEmpty() || rows.columns().size() != labels + 1) {
            return null;
        }
        if (labels == 0) {
            Object value = values.get(0).get(0);
            return values.size() == 1 && value != null ? Prose.oneLine(alone(value, metric)) : null;
        }
        Function<List<@Nullable Object>, String> name = row -> label(row, result, binding, calendar);
        if (values.size() <= MOST_LISTED) {
            return Prose.list(
                    values.stream().map(row -> named(row, metric, name)).toList(), "and");
        }
        List<BigDecimal> numbers = new ArrayList<>();
        for (List<@Nullable Object> row : values) {
            if (!(row.get(labels) instanceof BigDecimal number)) {
                return null;
            }
            numbers.add(number);
        }
        String across = " across " + Prose.count(values.size(), "row");
        BigDecimal least = Collections.min(numbers);
        BigDecimal most = Collections.max(numbers);
        return least.compareTo(most) == 0
                ? Figures.format(least, metric) + " in each of " + Prose.count(values.size(), "row")
                : "between " + extreme(least, values, metric, name) + " and " + extreme(most, values, metric, name)
                        + across;
    }

    static @Nullable String ofAnyShape(Rows rows) {
        List<List<@Nullable Object>> values = rows.values();
        if (rows.cut()
                || values.isEmpty()
                || values.size() > MOST_LISTED
                || rows.columns().size() > 2) {
            return null;
        }
        List<String> items = new ArrayList<>();
        for (List<@Nullable Object> row : values) {
            String item = row.size() == 1 ? alone(rows.columns().get(0), row.get(0)) : pair(rows.columns(), row);
            if (item == null) {
                return null;
            }
            items.add(item);
        }
        return Prose.list(items, "and");
    }

    /** The rest of a sentence whose figures are not in it. */
    static String inPlaceOfFigures(Rows rows) {
        List<List<@Nullable Object>> values = rows.values();
        if (rows.cut()) {
            return "was cut short by the row limit, after " + Prose.count(values.size(), "row");
        }
        if (values.isEmpty()) {
            return "has no rows";
        }
        return values.size() == 1 && values.get(0).stream().allMatch(Objects::isNull)
                ? "has no value"
                : "is a table of " + Prose.count(values.size(), "row");
    }

    /** An end of the range, which is named only if one row alone holds it. */
    private static String extreme(
            BigDecimal value,
            List<List<@Nullable Object>> rows,
            Metric metric,
            Function<List<@Nullable Object>, String> name) {
        List<List<@Nullable Object>> holders = rows.stream()
                .filter(row -> row.get(row.size() - 1) instanceof BigDecimal number && number.compareTo(value) == 0)
                .toList();
        return holders.size() == 1 ? named(holders.get(0), metric, name) : Figures.format(value, metric);
    }

    private static String named(
            List<@Nullable Object> row, Metric metric, Function<List<@Nullable Object>, String> name) {
        return Prose.oneLine(Figures.format(row.get(row.size() - 1), metric) + " " + name.apply(row));
    }

    /** A parent account's own row is not its total, which has a row too. */
    static String group(String label, Rows result) {
        boolean hasTotal = result.values().stream().flatMap(List::stream).anyMatch(("Total " + label)::equals);
        return hasTotal ? label + " itself" : label;
    }

    /** Such as "for Leeds in May 2026". A dimension may be named as a unit of time is, and hold anything. */
    private static String label(List<@Nullable Object> row, Rows result, Binding binding, CalendarRules calendar) {
        List<String> groups = new ArrayList<>();
        String when = "";
        for (int column = 0; column < binding.by().size(); column++) {
            String label = Figures.label(row.get(column));
            Period period = binding.period() == null
                    ? null
                    : TimeBucket.named(binding.by().get(column)).stream()
                            .flatMap(unit -> unit.within(Objects.requireNonNull(binding.period()), calendar).stream())
                            .filter(part -> PeriodLabel.of(part, calendar).equals(label))
                            .findFirst()
                            .orElse(null);
            if (period == null) {
                groups.add(group(label, result));
            } else {
                when = PeriodName.during(period, calendar);
            }
        }
        return ((groups.isEmpty() ? "" : "for " + String.join(" / ", groups) + " ") + when).strip();
    }

    private static @Nullable String pair(List<String> columns, List<@Nullable Object> row) {
        int value = row.get(0) instanceof BigDecimal ? 0 : 1;
        if (!(row.get(value) instanceof BigDecimal number) || !(row.get(1 - value) instanceof String name)) {
            return null;
        }
        String quoted = quoted(name);
        return quoted == null ? null : Figures.inColumn(columns.get(value), number) + " for " + quoted;
    }

    private static @Nullable String alone(String column, @Nullable Object cell) {
        if (cell instanceof String text) {
            return quoted(text);
        }
        return cell == null ? null : Figures.inColumn(column, cell);
    }

    /** The query may have made the text up, so it is set apart from the sentence. */
    private static @Nullable String quoted(String text) {
        return text.length() > LONGEST_TEXT || text.contains("\"") ? null : "\"" + Prose.oneLine(text) + "\"";
    }

    /** A unit that the metric's name already gives is left out: "Order count was 659". */
    private static String alone(Object value, Metric metric) {
        String unit = metric.unit();
        boolean named = unit != null
                && Words.ofName(metric.name())
                        .stems()
                        .containsAll(Words.of(unit).stems());
        return named ? Figures.inTable(value, metric) : Figures.format(value, metric);
    }
}
