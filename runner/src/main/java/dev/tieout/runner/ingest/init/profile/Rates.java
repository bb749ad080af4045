package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table with one exchange rate for each currency and month, or day.
 *
 * @param base the currency that the rates convert to
 * @param inverse whether an amount is divided by its rate
 * @param listsBase whether the base currency has rows of its own
 */
public record Rates(
        TableProfile table,
        Column currency,
        Column period,
        Column rate,
        String base,
        boolean inverse,
        boolean listsBase,
        boolean monthly) {

    public static Optional<Rates> find(TableProfile profile, Profiler profiler) {
        List<Column> rates = profile.columns.stream()
                .filter(column -> column.kind() == Column.Kind.DECIMAL && Profiler.real(column.least()) > 0)
                // A fee of 1.00 in one currency does not make that the base of a table of rates.
                .filter(column -> !Hint.PART.fits(column.name()) || Hint.RATE.fits(column.name()))
                .filter(column -> !Naming.snake(column.name()).matches("amount|total"))
                .sorted(Comparator.comparing(
                        column -> !Naming.snake(column.name()).matches(".*(?:avg|average).*")))
                .toList();
        Optional<Column> currency = profile.currencyColumns.stream().max(Comparator.comparing(Column::distinct));
        Optional<Column> period = profile.columns.stream()
                .filter(column -> column.kind() == Column.Kind.DATE || isMonth(column))
                .findFirst();
        if (rates.isEmpty()
                || currency.isEmpty()
                || period.isEmpty()
                || profiler.groups(profile, List.of(currency.get(), period.get()), "COUNT(*) > 1") > 0) {
            return Optional.empty();
        }
        return read(profile, currency.get(), period.get(), rates.get(0), profiler);
    }

    private static boolean isMonth(Column column) {
        return Stream.of(column.least(), column.most())
                .allMatch(value -> String.valueOf(value).matches("\\d{4}-\\d\\d"));
    }

    private static Optional<Rates> read(
            TableProfile profile, Column currency, Column period, Column rate, Profiler profiler) {
        Map<String, Double> least = new HashMap<>();
        String one = null;
        for (List<@Nullable Object> row : profiler.rows("SELECT " + currency.sql() + ", MIN(" + rate.sql() + "), MAX("
                + rate.sql() + ") FROM " + profile.table.sqlName() + " GROUP BY 1")) {
            String code = Objects.requireNonNullElse(CurrencyColumns.code(SqlText.plain(row.get(0))), "");
            least.put(code, Profiler.real(row.get(1)));
            one = Profiler.real(row.get(1)) == 1 && Profiler.real(row.get(2)) == 1 && profile.rows > 1 ? code : one;
        }
        String base = Optional.ofNullable(one)
                .or(() -> CurrencyColumns.codeIn(rate.name()))
                .or(() -> profile.currencyColumns.stream()
                        .filter(column -> !column.equals(currency) && column.distinct() == 1)
                        .map(column -> CurrencyColumns.code(SqlText.plain(column.least())))
                        .filter(Objects::nonNull)
                        .findFirst())
                .orElse("");
        if (base.isEmpty() || (one == null && !Hint.RATE.fits(profile.noun + "_" + rate.name()))) {
            return Optional.empty();
        }
        boolean listsBase = least.putIfAbsent(base, 1.0) != null;
        int direction = Conversion.direction(least);
        boolean inverse = direction == 0
                ? Naming.snake(rate.name()).contains("per_" + base.toLowerCase(Locale.ROOT))
                : direction < 0;
        boolean monthly =
                isMonth(period) || Snapshots.grain(profile, period, profiler).equals("month");
        profile.notes.add("The rates to " + base + ", one for each " + currency.name() + " and " + period.name() + ".");
        profile.key = new Guess<>(
                List.of(currency, period), "No two of the " + Prose.count(profile.rows, "row") + " share both.");
        return Optional.of(new Rates(profile, currency, period, rate, base, inverse, listsBase, monthly));
    }

    /** Joins each row's rate, and gives SQL for it. A closing rate is that of the period's end, not of the row's date. */
    public String join(
            PeriodRows scope, String currencySql, boolean closing, boolean keepsUnmatched, Profiler profiler) {
        String alias = scope.newAlias(table);
        String when = closing
                ? alias + "." + period.sql() + " = (SELECT MAX(" + period.sql() + ") FROM " + Naming.sql(table.table)
                        + " WHERE " + firstDay(profiler) + " < :end)"
                : (isMonth(period) ? alias + "." + period.sql() : cut(alias + "." + period.sql(), profiler)) + " = "
                        + cut(scope.date().orElseThrow(), profiler);
        scope.join((keepsUnmatched || !listsBase ? "LEFT JOIN " : "JOIN ") + Naming.sql(table.table) + " " + alias
                + " ON " + alias + "." + currency.sql() + " = " + currencySql + " AND " + when);
        String sql = alias + "." + rate.sql();
        return listsBase
                ? sql
                : "CASE WHEN UPPER(" + currencySql + ") = " + SqlText.literal(base) + " THEN 1 ELSE " + sql + " END";
    }

    private String firstDay(Profiler profiler) {
        if (!isMonth(period)) {
            return profiler.comparableDate(table, period, period.sql());
        }
        String text = period.sql() + " || '-01'";
        return profiler.isUntyped() ? text : "CAST(" + text + " AS DATE)";
    }

    private String cut(String date, Profiler profiler) {
        return "substr(" + (profiler.isUntyped() ? date : "CAST(" + date + " AS VARCHAR)") + ", 1, "
                + (monthly ? 7 : 10) + ")";
    }

    String words(boolean closing) {
        return "in " + base + " at the rate of " + (closing ? "the closing " : "each row's ")
                + (monthly ? "month" : "day");
    }
}
