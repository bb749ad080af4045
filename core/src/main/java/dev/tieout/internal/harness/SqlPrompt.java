package dev.tieout.internal.harness;

import dev.tieout.Binding;
import dev.tieout.Reading;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.text.Prose;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What the model is told before its first attempt. Of a metric it learns the name, and nothing of the control. */
final class SqlPrompt {
    private static final Map<String, String> BUCKET_LABELS = Map.of(
            "day", "the day, as YYYY-MM-DD",
            "week", "the week's first day, as YYYY-MM-DD",
            "month", "the month, as YYYY-MM",
            "quarter", "the quarter, as YYYY-Qn",
            "year", "the year, as YYYY");

    private SqlPrompt() {}

    static String rules(String dialect, String schema, Reading reading) {
        String wayOut = reading.control() == null
                ? "- If these tables do not hold what is asked about, reply with the one word NOT_IN_DATA.\n"
                : "";
        return "You write " + dialect + " SQL for a finance team.\n"
                + "- Reply with one read-only query in a ```sql block, and nothing else.\n"
                + "- Use only the tables and columns below. Write dates as literals, with no parameters.\n"
                + "- Let the query compute every figure, and return only the columns that are asked for.\n"
                + "- If a query is rejected, you are told why. Reply with the whole corrected query.\n"
                + wayOut + "\n" + schema.strip();
    }

    static String request(Reading reading, Registry registry, LocalDate today) {
        List<String> lines = new ArrayList<>();
        if (!reading.question().text().isBlank()) {
            lines.add("Question: " + reading.question().text().strip());
        }
        Binding binding = reading.binding();
        if (binding != null && binding.metric() != null) {
            lines.add("Metric: " + binding.metric());
        }
        lines.add(reading.period() == null ? "Today is " + today + "." : "Period: " + dates(reading.period()));
        Period versus = binding == null ? reading.versus() : binding.versus();
        if (versus != null) {
            lines.add("Earlier period: " + dates(versus));
        }
        if (binding != null && binding.metric() != null) {
            binding.where().entrySet().stream()
                    .sorted(Map.Entry.comparingByKey())
                    .forEach(filter -> lines.add("Only where " + column(filter.getKey(), registry) + " is "
                            + Prose.list(
                                    filter.getValue().stream()
                                            .map(Dialect::quoteText)
                                            .toList(),
                                    "or") + "."));
            new TreeMap<>(binding.excluding())
                    .forEach((dimension, values) -> lines.add("Leave out the rows where " + column(dimension, registry)
                            + " is "
                            + Prose.list(values.stream().map(Dialect::quoteText).toList(), "or") + "."));
            lines.add("Result: " + shape(binding, registry));
        }
        return String.join("\n", lines);
    }

    private static String shape(Binding binding, Registry registry) {
        List<String> columns = new ArrayList<>();
        List<String> rows = new ArrayList<>();
        if (binding.versus() != null) {
            rows.add("period");
            columns.add("the period's first day, as YYYY-MM-DD");
        }
        for (String dimension : binding.by()) {
            rows.add(dimension);
            columns.add(column(dimension, registry));
        }
        if (rows.isEmpty()) {
            return "one row with one column, the metric's value.";
        }
        String shape = "one row for each " + Prose.list(rows, "and") + ", with no row for a total. Columns: "
                + String.join("; ", columns) + "; the metric's value.";
        if (binding.by().contains("week")) {
            shape += " A week starts on "
                    + Prose.capitalised(registry.calendar().weekStarts().name().toLowerCase(Locale.ROOT)) + ".";
        }
        if (binding.versus() != null) {
            shape += " Put the earlier period first, and do not compute the change.";
        }
        Binding.Ranking ranking = binding.ranking();
        if (ranking != null) {
            String end = ranking.descending() ? "highest" : "lowest";
            shape += " Keep the " + ranking.top() + " " + end + ", " + end + " first, and any that tie with the last.";
        }
        return shape;
    }

    private static String column(String dimension, Registry registry) {
        return registry.dimensions().stream()
                .filter(known -> known.name().equalsIgnoreCase(dimension))
                .map(known -> known.column().toString())
                .findFirst()
                .orElse(BUCKET_LABELS.getOrDefault(dimension, dimension));
    }

    private static String dates(Period period) {
        return "from " + period.start() + " up to, but not including, " + period.end() + ".";
    }
}
