package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Which columns hold amounts in a row's own currency, and which hold exchange rates. */
public final class Currencies {
    public static final int MOST_CURRENCIES = 200;
    private static final int DAYS_IN_A_YEAR = 366;
    private static final int MOST_KINDS = 12;
    private static final Catalog.Fact<Boolean> RATE_TABLE = new Catalog.Fact<>();

    private Currencies() {}

    /** The column with the currency of a table's rows, which may be on their header. */
    public static Optional<FilterColumn> columnOf(Table table, Catalog catalog) {
        return FilterColumn.of(
                table, catalog, other -> other.indexOf(other.rules().currency()));
    }

    public static boolean areDeclared(Catalog catalog) {
        return catalog.described().stream().anyMatch(table -> table.rules().currency() != null);
    }

    /** Whether a column holds money in the currency of its row. */
    public static boolean isLocalAmount(Expr.Column column, DataFacts data) {
        Table table = column.source().requireTable();
        return columnOf(table, data.catalog()).isPresent()
                && !ColumnNames.isNoLocalAmount(column.name())
                && isMeasure(table, column.index(), data)
                && !isRateTable(table, data)
                && !isSmallWholeNumber(table, column.index(), data);
    }

    private static boolean isMeasure(Table table, int column, DataFacts data) {
        return table.keys().stream().noneMatch(key -> key.contains(column))
                && table.entityOf(column).isEmpty()
                && table.references().stream()
                        .noneMatch(reference -> reference.columns().contains(column))
                && !table.fields().get(column).hidden()
                && column != table.timeColumn()
                && data.sample(table, column)
                        .filter(value ->
                                value instanceof BigDecimal || value.toString().matches("-?[\\d,]*\\.\\d+"))
                        .isPresent();
    }

    /** Such as a flag, or a number of days. */
    private static boolean isSmallWholeNumber(Table table, int column, DataFacts data) {
        return table.fields().get(column).isInteger()
                && !ColumnNames.maySpeakOfMoney(table.nameOf(column))
                && !data.exists("SELECT 1 FROM " + table.sqlName() + " WHERE ABS(" + table.sql(column) + ") > "
                        + DAYS_IN_A_YEAR);
    }

    public static boolean holdsCurrencies(Table table, int column, DataFacts data) {
        return table.indexOf(table.rules().currency()) == column
                || (data.sample(table, column).filter(Currencies::isCode).isPresent()
                        && data.values(table, column, MOST_CURRENCIES)
                                .filter(values -> 2
                                                * values.stream()
                                                        .filter(Currencies::isCode)
                                                        .count()
                                        > values.size())
                                .isPresent());
    }

    public static boolean holdsCurrencies(Expr.Column column, DataFacts data) {
        return holdsCurrencies(column.source().requireTable(), column.index(), data);
    }

    private static boolean isCode(Object value) {
        return value instanceof String text && ColumnNames.isCurrencyCode(text);
    }

    /** Whether a table's rows are identified by a currency, with at most a date, a second currency and a kind of rate. */
    public static boolean isRateTable(Table table, DataFacts data) {
        return areDeclared(data.catalog()) && data.catalog().derived(RATE_TABLE, table, () -> findsRates(table, data));
    }

    private static boolean findsRates(Table table, DataFacts data) {
        List<Integer> columns =
                IntStream.range(0, table.fields().size()).boxed().toList();
        List<Integer> currencies = columns.stream()
                .filter(column -> holdsCurrencies(table, column, data))
                .toList();
        if (currencies.isEmpty()
                || table.statusColumn() >= 0
                || !table.rules().levels().isEmpty()
                || data.catalog().links(table).stream()
                        .anyMatch(link ->
                                link.parent().calendarColumn() < 0 && !currencies.containsAll(link.columns()))) {
            return false;
        }
        boolean keyedByCurrency = table.keys().stream().anyMatch(key -> !Collections.disjoint(key, currencies));
        if (!keyedByCurrency && (table.rules().currency() != null || isHeader(table, currencies, data.catalog()))) {
            return false;
        }
        // With no declared key, the data must show one: all columns but the figures.
        List<Integer> figures = columns.stream()
                .filter(column -> isMeasure(table, column, data))
                .toList();
        List<Integer> others = table.keys().stream()
                .filter(key -> !Collections.disjoint(key, currencies))
                .findFirst()
                .orElse(columns.stream()
                        .filter(column -> !figures.contains(column)
                                && !table.isKey(column)
                                && !table.fields().get(column).hidden())
                        .toList())
                .stream()
                .filter(column -> !currencies.contains(column)
                        && !data.holdsDates(table, column)
                        && !ColumnNames.speaksOfTime(table.nameOf(column)))
                .toList();
        return figures.stream().anyMatch(column -> !ColumnNames.speaksOfMoney(table.nameOf(column)))
                && others.stream()
                        .allMatch(
                                column -> data.values(table, column, MOST_KINDS).isPresent()
                                        && data.sample(table, column).orElse("") instanceof String);
    }

    private static boolean isHeader(Table table, List<Integer> currencies, Catalog catalog) {
        return catalog.described().stream()
                .flatMap(child -> catalog.links(child).stream())
                .anyMatch(
                        link -> link.parent().equals(table) && Collections.disjoint(link.parentColumns(), currencies));
    }

    /** Whether a column is a figure of a rate table. */
    public static boolean isTableRate(Expr.Column column, DataFacts data) {
        Table table = column.source().requireTable();
        return isRateTable(table, data) && isMeasure(table, column.index(), data);
    }

    /** The figures of rate tables that give a value. */
    public static List<Expr.Column> tableRatesIn(Expr value, DataFacts data) {
        return Values.tableColumns(value).stream()
                .filter(column -> isTableRate(column, data))
                .toList();
    }

    /** Whether a column is the rate that was booked with a row: it is 1 throughout one currency, and not in the others. */
    public static boolean isBookedRate(Expr.Column column, DataFacts data) {
        Table table = column.source().requireTable();
        if (isRateTable(table, data)
                || !isMeasure(table, column.index(), data)
                || table.fields().get(column.index()).isInteger()) {
            return false;
        }
        int currency = table.indexOf(table.rules().currency());
        String rate = table.sql(column.index());
        Predicate<String> isOneInACurrency = rows -> data.exists("SELECT 1 FROM " + rows + " t0 GROUP BY "
                + table.sql(currency) + " HAVING MIN(" + rate + ") = 1 AND MAX(" + rate + ") = 1");
        return ColumnNames.speaksOfExchangeRate(column.name())
                || (currency >= 0
                        // The first rows rule out an amount without the rest being read.
                        && isOneInACurrency.test(data.someRows(table, List.of(currency, column.index())))
                        && isOneInACurrency.test(table.sqlName())
                        && data.exists("SELECT 1 FROM " + table.sqlName() + " WHERE " + rate + " <> 1"));
    }
}
