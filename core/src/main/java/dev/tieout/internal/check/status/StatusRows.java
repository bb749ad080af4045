package dev.tieout.internal.check.status;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.sql.facts.AllowedDays;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The rows whose statuses are tried on a query's filters. They are all of a small table. Of a large one, they are its
 * first rows and those of the days that the query reads, since no others can reach its result.
 */
final class StatusRows {
    private StatusRows() {}

    /** SQL for a FROM, under the alias of {@link DataFacts#scan}. */
    static String all(Table table) {
        return SqlWriter.of(DataFacts.scan(table));
    }

    /** @param uses each of the query's uses of a table that has this status, with its way to the status */
    static StatusRule ruleFor(FilterColumn status, Map<TableUse, FilterColumn> uses, CheckInput input) {
        Table table = status.table();
        DataFacts data = input.data();
        if (!data.isLarge(table)) {
            return StatusRule.of(status, all(table), data);
        }
        List<String> counted = Objects.requireNonNull(table.rules().status()).counted();
        // Such a filter is right whatever the rows hold, and beside a control no status is looked for in the question.
        if (input.control() != null
                && uses.entrySet().stream()
                        .allMatch(use -> StatusRule.filters(use.getKey(), use.getValue(), data)
                                .listsExactly(counted))) {
            return new StatusRule(status, new TreeSet<>(counted), null, new TreeSet<>(counted), data);
        }
        return StatusRule.of(status, readBy(status, uses.keySet(), data), data);
    }

    private static String readBy(FilterColumn status, Set<TableUse> uses, DataFacts data) {
        Table table = status.table();
        String first = data.someRows(table, List.of(status.column()));
        List<Period> periods = new ArrayList<>();
        Optional<Timeline> timeline = Optional.empty();
        for (TableUse use : uses) {
            timeline = Timeline.of(use.source().requireTable(), data)
                    .filter(own -> own.filterColumn().table().equals(table) && own.hasDays());
            if (timeline.isEmpty()) {
                return all(table);
            }
            AllowedDays read = timeline.get().allowedDays(use.source(), use.conditions());
            // With no filter on the date, rows that have none are read too.
            if (read.allowedValues().tests().isEmpty()) {
                return all(table);
            }
            read.range().or(() -> read.touched().span()).ifPresent(periods::add);
        }
        if (periods.isEmpty()) {
            return first + " t0";
        }
        String column = table.sql(status.column());
        return "(SELECT " + column + " FROM " + all(table) + " WHERE "
                + timeline.orElseThrow().within(periods.stream().reduce(periods.get(0), PeriodOverlap::hull))
                + " UNION ALL SELECT " + column + " FROM " + first + " first_rows) t0";
    }
}
