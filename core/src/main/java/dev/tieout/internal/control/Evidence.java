package dev.tieout.internal.control;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Sensitivity;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the queries of the checks on a control's data, over some periods, and names the rows that they find.
 *
 * @param periods empty for a control that takes none
 */
record Evidence(List<Period> periods, Arguments arguments, DataFacts data) {
    private static final int MOST_NAMED = 3;
    private static final int LONGEST_VALUE = 40;

    /** A SELECT once for each period. */
    private List<Block> each(Block select) {
        return periods.isEmpty()
                ? List.of(select)
                : periods.stream()
                        .map(period -> arguments.during(period).in(select))
                        .toList();
    }

    /** The rows of a SELECT for each period, one after the other. */
    List<List<@Nullable Object>> rows(Block select) {
        return rows(each(select));
    }

    /** The rows of some SELECTs that differ only in their periods. */
    List<List<@Nullable Object>> rows(List<Block> alike) {
        List<String> selects = alike.stream()
                .map(one -> "SELECT * FROM (" + SqlWriter.of(one) + ") found")
                .distinct()
                .toList();
        return Selects.run(selects, arguments, data).stream()
                .flatMap(rows -> Sensitivity.mask(rows, alike.get(0)).values().stream())
                .toList();
    }

    /** The first rows of a SELECT in words, such as "cur GBP, month 2026-02", if it has any. */
    Optional<String> examples(Block select, List<String> names) {
        return examples(each(select), names);
    }

    Optional<String> examples(List<Block> alike, List<String> names) {
        List<Block> first = alike.stream()
                .map(select -> select.withOrdering(new Block.Ordering(
                        select.outputs().stream()
                                .map(output -> new Block.SortKey(output, ""))
                                .toList(),
                        Sql.number(MOST_NAMED + 1),
                        null)))
                .toList();
        List<String> found = rows(first).stream()
                .map(row -> IntStream.range(0, names.size())
                        .mapToObj(index -> names.get(index) + " " + text(row.get(index)))
                        .collect(Collectors.joining(", ")))
                .distinct()
                .toList();
        return found.isEmpty() ? Optional.empty() : Optional.of(firstOf(found));
    }

    private static String text(@Nullable Object cell) {
        String text =
                cell == null || "".equals(cell) ? "blank" : DataFacts.text(cell).replaceAll("\\p{Cntrl}", " ");
        return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "..." : text;
    }

    static String firstOf(List<String> all) {
        return String.join("; ", all.subList(0, Math.min(MOST_NAMED, all.size())))
                + (all.size() > MOST_NAMED ? "; and more" : "");
    }
}
