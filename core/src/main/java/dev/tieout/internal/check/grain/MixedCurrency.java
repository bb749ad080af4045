package dev.tieout.internal.check.grain;

import dev.tieout.Span;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.DependencyClosure;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.text.Words;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A sum or average of amounts in several currencies, none of them converted. */
final class MixedCurrency {
    private static final Pattern NO_OWN_CURRENCY = Pattern.compile(
            "\\b(?:qty|quantity|units?|count|weight|hours|days|rate|pct|percent|base|reporting|functional|converted)\\b");
    private static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
            .map(code -> code.getCurrencyCode().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());

    private MixedCurrency() {}

    static Optional<Fault> find(TableUses.Measure measure, DataFacts data) {
        if (data.catalog().described().stream().allMatch(table -> table.rules().currency() == null)) {
            return Optional.empty();
        }
        Expr value = Rewrite.expand(measure.aggregate().arguments().get(0));
        List<Column> columns = Walk.columns(value);
        for (Column amount : columns) {
            Optional<FilterColumn> filterColumn = Optional.ofNullable(
                            amount.source().table())
                    .filter(table -> amount.source().isScan())
                    .flatMap(table -> FilterColumn.of(
                            table,
                            data.catalog(),
                            other -> other.indexOf(other.rules().currency())));
            if (filterColumn.isPresent()
                    && isMoney(amount.source().requireTable(), amount.index())
                    && !isConverted(value, columns, filterColumn.get())
                    && mixes(measure, amount, filterColumn.get(), data)) {
                return Optional.of(new Fault(
                        FaultCode.GRAIN_MIXED_CURRENCY,
                        "This adds amounts in different currencies.",
                        "Group by " + filterColumn.get().name()
                                + ", filter on one currency, or convert each amount first.",
                        measure.aggregate().span()));
            }
        }
        return Optional.empty();
    }

    private static boolean isMoney(Table table, int column) {
        Words name = Words.ofName(table.nameOf(column));
        boolean price = name.stems().contains("price") || name.stems().contains("cost");
        return table.indexOf(table.rules().currency()) != column
                && (price || !name.holds(NO_OWN_CURRENCY))
                && !CODES.contains(name.at(name.size() - 1));
    }

    private static boolean isConverted(Expr value, List<Column> columns, FilterColumn filterColumn) {
        return Walk.holdsSubquery(value)
                || (Walk.holds(value, node -> node.is("*", "/"))
                        && columns.stream()
                                .anyMatch(column -> isCurrency(column, filterColumn)
                                        || column.name().matches("(?i).*(?:rate|fx|factor|to_).*")));
    }

    private static boolean isCurrency(Column column, FilterColumn filterColumn) {
        return filterColumn.table().equals(column.source().table()) && column.index() == filterColumn.column();
    }

    /** Asks the data whether any one group of the aggregate's own rows holds two currencies. */
    private static boolean mixes(TableUses.Measure measure, Column amount, FilterColumn filterColumn, DataFacts data) {
        Block block = measure.block();
        Optional<Source> holder = Walk.sources(block)
                .filter(source -> source.isScan() && filterColumn.table().equals(source.table()))
                .findFirst();
        if (holder.isEmpty()) {
            return data.values(filterColumn.table(), filterColumn.column(), 1).isEmpty();
        }
        List<Expr> guards = Values.guards(measure.aggregate());
        List<Expr> groups = measure.aggregate().window() == null
                ? block.groupBy()
                : measure.aggregate().window().partition();
        Column currency = holder.get().column(filterColumn.column());
        DependencyClosure closure =
                new DependencyClosure(block, Set.of(amount.source()), guards, data).fix(groups, List.of());
        if (closure.fixes(List.of(currency), List.of())) {
            return false;
        }
        if (!block.sources().contains(holder.get()) || !Walk.outerColumns(block).isEmpty()) {
            return data.values(filterColumn.table(), filterColumn.column(), 1).isEmpty();
        }
        Span span = amount.span();
        Expr several = new Expr.Operation("count", List.of(currency), List.of("COUNT(DISTINCT", ") > 1"), span);
        Expr where = Rewrite.all(
                Stream.concat(Stream.ofNullable(block.where()), guards.stream()).toList());
        Expr count = new Expr.Operation("count", List.of(), List.of("COUNT(*)"), span);
        return data.exists(SqlWriter.of(new Block(
                block.joins(), where, groups, several, List.of(count), List.of(""), false, Block.Ordering.NONE)));
    }
}
