package dev.tieout.internal.sql.facts;

import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.TableRules;
import java.util.List;
import java.util.Optional;

/**
 * The columns of a table that keeps several versions of each thing.
 *
 * @param of the columns that all versions of one thing share
 * @param inclusive whether {@code until} is a version's last day, or the day after
 */
public record Versions(Table table, List<Integer> of, int from, int until, boolean inclusive) {
    /** From the registry's {@code valid}, or else from an entity beside columns such as valid_from and valid_to. */
    public static Optional<Versions> of(Table table, DataFacts data) {
        TableRules.Valid valid = table.rules().valid();
        if (valid != null) {
            return Optional.of(new Versions(
                    table,
                    valid.of().stream().map(table::indexOf).toList(),
                    table.indexOf(valid.from()),
                    table.indexOf(valid.until()),
                    valid.inclusive()));
        }
        int from = table.indexOf("valid_from");
        int until = Math.max(table.indexOf("valid_to"), table.indexOf("valid_until"));
        List<Integer> entity =
                table.rules().entities().values().stream().map(table::indexOf).toList();
        if (from < 0 || until < 0 || entity.size() != 1) {
            return Optional.empty();
        }
        String key = table.sql(entity.get(0));
        boolean nextStartsOnTheEnd = data.exists("SELECT 1 FROM " + table.sqlName() + " a JOIN " + table.sqlName()
                + " b ON a." + key + " = b." + key + " AND a." + table.sql(until) + " = b." + table.sql(from)
                + " AND a." + table.sql(from) + " < b." + table.sql(from));
        return Optional.of(new Versions(table, entity, from, until, !nextStartsOnTheEnd));
    }

    public boolean isBound(int column) {
        return column == from || column == until;
    }

    /** SQL that is true of the version in force on a date, given the SQL of its bounds and of the date. */
    public String inForce(String start, String end, String date) {
        return start + " <= " + date + " AND (" + end + " IS NULL OR " + date + (inclusive ? " <= " : " < ") + end
                + ")";
    }
}
