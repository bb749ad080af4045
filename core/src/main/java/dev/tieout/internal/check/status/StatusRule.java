package dev.tieout.internal.check.status;

import dev.tieout.Span;
import dev.tieout.internal.sql.facts.AllowedValues;
import dev.tieout.internal.sql.facts.AmountGrains;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statuses that count in a table, and the means to find which of them a query's filters allow.
 *
 * @param from the {@link StatusRows} that are looked at; null where the filters need no trial
 * @param present every status that they hold
 */
record StatusRule(
        FilterColumn filterColumn,
        Set<String> counted,
        @Nullable String from,
        Set<String> present,
        DataFacts data) {
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final Pattern CODE = Pattern.compile("\\d+|.|true|false|NULL");
    private static final Pattern LAST_Y = Pattern.compile("y$(?<![aeiou]y)");

    /**
     * The statuses that the filters on one use of a table allow.
     *
     * @param child a finer table with a status of its own, through whose rows alone these are read
     */
    record AllowedStatuses(
            TableUse use,
            AllowedValues allowedValues,
            Set<String> statuses,
            @Nullable Table child) {
        Span span() {
            return allowedValues.span().orElse(use.source().span());
        }
    }

    static StatusRule of(FilterColumn filterColumn, String from, DataFacts data) {
        return of(
                filterColumn,
                Objects.requireNonNull(filterColumn.table().rules().status()).counted(),
                from,
                data);
    }

    static StatusRule of(FilterColumn filterColumn, Collection<String> counted, String from, DataFacts data) {
        Set<String> present = statuses(filterColumn, " FROM " + from, data);
        Set<String> stored = new TreeSet<>();
        for (String status : counted) {
            // SQLite keeps a boolean as a number.
            String flag = status.equalsIgnoreCase("true") ? "1" : status.equalsIgnoreCase("false") ? "0" : status;
            stored.add(present.contains(flag) && !present.contains(status) ? flag : status);
        }
        return new StatusRule(filterColumn, stored, from, present, data);
    }

    static AllowedValues filters(TableUse use, FilterColumn way, DataFacts data) {
        String status = SqlWriter.of(DataFacts.scan(way.table()).column(way.column()));
        return new AllowedValues(use.source(), use.conditions(), way, column -> column == way.column(), status, data);
    }

    AllowedStatuses allowed(TableUse use, FilterColumn way) {
        AllowedValues allowedValues = filters(use, way, data);
        Set<String> statuses = new TreeSet<>(present);
        if (from != null) {
            String fromWhere =
                    allowedValues.readsOnlyFilterColumn() ? allowedValues.fromWhere(from) : allowedValues.fromWhere();
            Set<String> passing = statuses(filterColumn, fromWhere, data);
            // Under a collation, DISTINCT keeps one of void and VOID, and a filter may let in only the other.
            statuses.removeIf(status -> !passing.contains(status)
                    && passing.stream()
                            .noneMatch(other ->
                                    !present.contains(other) && other.strip().equalsIgnoreCase(status.strip())));
        }
        Optional<FilterColumn> byChild = counted.isEmpty() || counted.containsAll(statuses)
                ? Optional.empty()
                : StatusByChild.find(use, way, data.catalog());
        if (byChild.isPresent()
                && !hasUncountedRows(byChild.get())
                && allowedValues.tests().isEmpty()) {
            statuses.retainAll(counted);
        }
        return new AllowedStatuses(
                use,
                allowedValues,
                statuses,
                byChild.map(found -> found.path().get(0).child()).orElse(null));
    }

    /** Whether a finer table has rows under an uncounted header, as payments do not where only counted invoices are paid. */
    boolean hasUncountedRows(FilterColumn way) {
        Source scan = DataFacts.scan(way.path().get(0).child());
        String test = Link.leadsTo(
                way.path(),
                column -> SqlWriter.of(scan.column(column)),
                columns -> Dialect.notTrue(isCounted(columns.apply(way.column()))));
        return data.exists("SELECT 1 FROM " + SqlWriter.of(scan) + " WHERE " + test);
    }

    /** SQL that is true of a counted status, given the status column's SQL. */
    String isCounted(String status) {
        return counted.stream()
                .map(Dialect::quoteText)
                .collect(Collectors.joining(", ", "CAST(" + status + " AS VARCHAR) IN (", ")"));
    }

    /** Whether rows of a status are all NULL in a column of an aggregate, as open invoices are in the day of payment. */
    boolean addsNothing(String status, TableUse use) {
        Source scan = DataFacts.scan(filterColumn.table());
        Expr.Aggregate aggregate = use.aggregate();
        return aggregate != null
                && filterColumn.table().equals(use.source().table())
                && aggregate.arguments().stream()
                        .filter(value -> !Walk.holds(
                                Rewrite.expand(value),
                                node -> node.is("coalesce", "ifnull")
                                        || Choice.of(node).isPresent()))
                        .flatMap(value -> Values.tableColumns(value).stream())
                        .filter(column -> column.source().equals(use.source()))
                        .anyMatch(column -> !statuses(
                                        filterColumn,
                                        " FROM " + SqlWriter.of(scan) + " WHERE NOT ("
                                                + DataFacts.isNull(scan.column(column.index())) + ")",
                                        data)
                                .contains(status));
    }

    private static Set<String> statuses(FilterColumn filterColumn, String fromWhere, DataFacts data) {
        String status = SqlWriter.of(DataFacts.scan(filterColumn.table()).column(filterColumn.column()));
        return new TreeSet<>(data.rows("SELECT DISTINCT " + status + fromWhere).values().stream()
                .map(row -> DataFacts.text(row.get(0)))
                .toList());
    }

    /** Statuses for a message. */
    String list(Collection<String> statuses) {
        return filterColumn.table().isSensitive(filterColumn.column()) ? "other" : String.join(", ", statuses);
    }

    String filter(Collection<String> statuses) {
        List<String> values = statuses.stream()
                .map(status -> NUMBER.matcher(status).matches() ? status : Dialect.quoteText(status))
                .toList();
        return filterColumn.name()
                + (values.size() == 1 ? " = " + values.get(0) : " IN (" + String.join(", ", values) + ")");
    }

    /** The names of the tables that have this status, also through a header, and of their rows. */
    List<String> subjects() {
        return data.catalog().described().stream()
                .filter(table -> table.equals(filterColumn.table())
                        || FilterColumn.of(table, data.catalog(), Table::statusColumn)
                                .filter(own -> own.table().equals(filterColumn.table()))
                                .isPresent())
                .flatMap(table -> Stream.of(table.name(), AmountGrains.nameOf(table)))
                .toList();
    }

    String column() {
        return filterColumn.table().nameOf(filterColumn.column());
    }

    /** Such as "delivered order lines", or for codes that say nothing alone, "lines with voided 0". */
    String describe(Collection<String> statuses) {
        return statuses.stream().allMatch(status -> CODE.matcher(status).matches())
                ? rows() + " with " + column() + " " + list(statuses)
                : list(statuses) + " " + rows();
    }

    /** What the table's rows are called, such as "order lines". */
    private String rows() {
        String grain = filterColumn.table().rules().grain();
        return grain == null ? "rows" : LAST_Y.matcher(grain.replace('_', ' ')).replaceFirst("ie") + "s";
    }
}
