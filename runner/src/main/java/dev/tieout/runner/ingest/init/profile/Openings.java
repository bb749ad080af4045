package dev.tieout.runner.ingest.init.profile;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads the opening balances that a load kept beside a table. They have the table's own columns. */
public final class Openings {
    private Openings() {}

    /**
     * A subquery for the sum of the opening balances, which has no figure for a day before them.
     *
     * @param movement a row's amount, for reports that print the balance in the columns of amounts
     * @param tests on the table's columns, without a table's name
     */
    public static Optional<String> sum(
            TableProfile profile, Function<PeriodRows, String> movement, List<String> tests, Profiler profiler) {
        TableProfile openings = profile.openings;
        if (openings == null || profile.time == null) {
            return Optional.empty();
        }
        String own = movement.apply(new PeriodRows(openings, profiler, false, false));
        String value = profile.columns.stream()
                .filter(column -> profile.runningBalance == null
                        ? Hint.LEVEL.fits(column.name())
                        : profile.runningBalance.balance().equals(column))
                .filter(column -> openings.column(column.name())
                        .filter(found -> found.filled() == openings.rows)
                        .isPresent())
                .map(Column::sql)
                .findFirst()
                .orElse(own);
        if (profiler.count(openings, "(" + value + ") IS NULL") > 0) {
            return Optional.empty();
        }
        String from = " FROM " + Naming.sql(openings.table) + " WHERE "
                + profile.time.value().sql() + " < :end";
        return Optional.of("(SELECT SUM("
                + (tests.isEmpty()
                        ? value
                        : "CASE WHEN " + String.join(" AND ", tests) + " THEN " + value + " ELSE 0 END")
                + ")" + from + ")");
    }
}
