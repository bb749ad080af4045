package dev.tieout.internal.harness;

import dev.tieout.Binding;
import dev.tieout.Layout;
import dev.tieout.Rows;
import dev.tieout.internal.control.PeriodLabel;
import dev.tieout.periods.PeriodName;
import dev.tieout.periods.PeriodOverlap;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words a result's figures, each joined to the name of its row. Null means that only a table can hold them. */
final class RowWords {

    private static final int LONGEST_TEXT = 80;

    private RowWords() {}

    static @Nullable String ofMetric(Rows rows, Metric metric) {
        Object value = rows.cut() || rows.values().size() != 1 || rows.columns().size() != 1
                ? null
                : rows.values().get(0).get(0);
        return value == null ? null : Prose.oneLine(alone(value, metric.name(), Layout.Unit.of(metric)));
    }

    static @Nullable Listing ofBreakdown(
            Rows result, Binding binding, Metric metric, @Nullable Period covered, CalendarRules calendar) {
        Rows rows = ResultRows.bare(result);
        List<String> by = binding.by();
        if (rows.cut()
                || rows.values().isEmpty()
                || by.isEmpty()
                || rows.columns().size() != by.size() + 1) {
            return null;
        }
        // A dimension may be named as a unit of time is, and hold anything.
        Map<List<String>, Period> periods = new HashMap<>();
        by.forEach(name -> TimeBucket.named(name)
                .ifPresent(unit -> Stream.ofNullable(binding.period())
                        .flatMap(whole -> unit.within(whole, calendar).stream())
                        .forEach(part -> periods.put(List.of(name, PeriodLabel.of(part, calendar)), part))));
        Set<Object> totals = Listing.totals(result);
        List<Listing.Item> items = new ArrayList<>();
        for (List<@Nullable Object> row : rows.values()) {
            List<String> groups = new ArrayList<>();
            Period period = null;
            for (int column = 0; column < by.size(); column++) {
                Period own = periods.get(List.of(by.get(column), Figures.label(row.get(column))));
                if (own != null) {
                    period = own;
                } else {
                    groups.add(Listing.group(by.get(column), row.get(column), totals));
                }
            }
            // The sentence has already said where the data ends.
            Period part =
                    period == null ? null : PeriodOverlap.part(period, covered).orElse(period);
            items.add(new Listing.Item(
                    row.get(by.size()),
                    String.join(" / ", groups),
                    part == null ? "" : PeriodName.of(part, calendar),
                    part == null
                            ? ""
                            : Dates.of(null, part, metric.kind() == Metric.Kind.BALANCE, calendar)
                                    .phrase(),
                    ""));
        }
        return new Listing(binding, Layout.Unit.of(metric), items);
    }

    static @Nullable String ofAnyShape(Rows rows) {
        List<List<@Nullable Object>> values = rows.values();
        if (rows.cut()
                || values.isEmpty()
                || values.size() > Listing.MOST_LISTED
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
    static String alone(@Nullable Object value, String metric, Layout.Unit unit) {
        boolean named = unit.name() != null
                && Words.ofName(metric)
                        .stems()
                        .containsAll(Words.of(unit.name()).stems());
        return named ? Figures.cell(value, unit) : Figures.inWords(value, unit);
    }
}
