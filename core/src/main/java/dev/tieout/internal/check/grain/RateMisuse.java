package dev.tieout.internal.check.grain;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.Currencies;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of exchange rates that is joined and not used, or that has no rate for some rows. */
record RateMisuse(CheckInput input, DataFacts data) {

    static Optional<Fault> find(CheckInput input) {
        RateMisuse search = new RateMisuse(input, input.data());
        return input.ownBlocks().stream()
                .flatMap(block -> block.joins().stream()
                        .filter(join -> block.joins().size() > 1 && search.givesRates(join.source()))
                        .flatMap(join -> search.unused(join.source()).or(() -> search.unmatched(block, join)).stream()))
                .findFirst()
                .or(search::notFoundBySubquery)
                .or(search::partlyConverted)
                .or(() -> MisappliedRate.find(input));
    }

    private boolean givesRates(Source source) {
        List<Table> tables =
                source.query() == null ? Stream.ofNullable(source.table()).toList() : Walk.tables(source.query());
        return tables.size() == 1 && Currencies.isRateTable(tables.get(0), data);
    }

    private Optional<Fault> unused(Source rates) {
        boolean used = input.query().branches().stream()
                        .flatMap(branch -> branch.expressions().stream())
                        .anyMatch(value -> Walk.nodes(value).anyMatch(this::readsARate))
                || input.ownBlocks().stream()
                        .flatMap(block -> Stream.concat(block.predicates().stream(), Stream.ofNullable(block.having())))
                        .flatMap(test -> Walk.columns(test).stream())
                        .anyMatch(this::readsARate);
        return input.uses().measures().stream()
                .filter(measure -> !used
                        && !measure.aggregate().arguments().isEmpty()
                        && !measure.aggregate().is("count")
                        && !MixedCurrency.localAmounts(measure, input).isEmpty())
                .findFirst()
                .map(measure -> new Fault(
                        FaultCode.GRAIN_UNUSED_RATE,
                        "The query joins " + rates.label()
                                + " and applies no rate, so the amounts stay in their own currency.",
                        "Convert each amount with the rate. If local amounts are wanted, remove the join.",
                        measure.aggregate().span(),
                        rates.span()));
    }

    private Optional<Fault> unmatched(Block block, Block.Join join) {
        Source rates = join.source();
        Optional<Expr> tie = Walk.nodes(block.predicates()).stream()
                .filter(test ->
                        test.is("=") && isCurrencyOf(rates, test.operand(0)) != isCurrencyOf(rates, test.operand(1)))
                .filter(test -> test.operands().stream()
                        .noneMatch(side -> Walk.columns(side).isEmpty()))
                .findFirst();
        // A second rate may be joined through this one, and would then be left with no condition.
        if (tie.isEmpty()
                || block.sources().stream().filter(this::givesRates).count() > 1
                || !Walk.standsAlone(block)
                || isFilteredLater(block)) {
            return Optional.empty();
        }
        boolean first = isCurrencyOf(rates, tie.get().operand(0));
        Expr ofRate = tie.get().operand(first ? 0 : 1);
        Expr ofRow = tie.get().operand(first ? 1 : 0);
        return RowQueries.keepingUnmatched(block, rates)
                .map(rows -> RowQueries.rowsOf(
                        rows,
                        List.of(
                                RowQueries.sql(DataFacts.isNull(ofRate)),
                                contributes(block, rates),
                                datesKeptByRates(block, join))))
                // With a fallback, one currency may have no rates at all: the base currency.
                .filter(rows -> (join.kind() == Block.Kind.LEFT && hasFallback())
                        ? RowQueries.variesWithin(rows, List.of(), ofRow, data)
                                || data.holdsForARow(
                                        rows,
                                        SqlWriter.of(ofRow.parenthesized()) + " IN (SELECT " + SqlWriter.of(ofRate)
                                                + " FROM " + SqlWriter.of(rates) + ")")
                        : data.exists(SqlWriter.of(rows)))
                .map(rows -> missing(rates));
    }

    /** Where a rate's date equals the row's, a filter on the one picks rows by the other. */
    private Expr datesKeptByRates(Block block, Block.Join join) {
        Source rates = join.source();
        List<Expr> tests = Walk.conjuncts(block.predicates());
        Map<Integer, Expr> rowDates = new HashMap<>();
        for (Expr test : tests) {
            for (int side = 0; join.kind() == Block.Kind.INNER && rates.isScan() && test.is("=") && side < 2; side++) {
                Expr other = test.operand(1 - side);
                if (test.operand(side) instanceof Expr.Column date
                        && date.source().equals(rates)
                        && data.holdsDates(rates.requireTable(), date.index())
                        && !Walk.columns(other).isEmpty()
                        && !RowQueries.reads(other, rates)) {
                    rowDates.put(date.index(), other.parenthesized());
                }
            }
        }
        return Rewrite.all(tests.stream()
                .filter(test -> !Walk.holdsSubquery(test)
                        && RowQueries.reads(test, rates)
                        && Walk.columns(test).stream()
                                .allMatch(column ->
                                        column.source().equals(rates) && rowDates.containsKey(column.index())))
                .map(test -> Rewrite.leaves(
                        test,
                        leaf -> leaf instanceof Expr.Column column
                                ? rowDates.getOrDefault(column.index(), leaf)
                                : leaf))
                .toList());
    }

    /** A CASE may leave one currency as it is, the base currency, and must convert the others. */
    private Optional<Fault> partlyConverted() {
        return input.uses().measures().stream()
                .filter(measure -> measure.aggregate().isSum()
                        && measure.aggregate().window() == null
                        && Walk.standsAlone(measure.block()))
                .flatMap(measure -> Walk.nodes(measure.aggregate().arguments()).stream()
                        .filter(node -> Choice.of(node)
                                .filter(choice -> leavesSeveralCurrencies(choice, measure))
                                .isPresent()))
                .findFirst()
                .map(choice -> new Fault(
                        FaultCode.GRAIN_MISSING_RATE,
                        "This converts some currencies, and adds several others as they are.",
                        "Convert every currency but the one that the figure is in.",
                        choice.span()));
    }

    private boolean leavesSeveralCurrencies(Choice choice, TableUses.Measure measure) {
        Optional<Expr.Column> currency = Walk.columns(choice.tests())
                .filter(column -> isCurrencyOf(column.source(), column))
                .findFirst();
        if (currency.isEmpty() || choice.values().stream().noneMatch(this::readsARate)) {
            return false;
        }
        List<Expr> earlier = new ArrayList<>(RowQueries.guardsIn(measure.block(), measure.aggregate()));
        List<Expr> unconverted = new ArrayList<>();
        for (int index = 0; index < choice.values().size(); index++) {
            Expr value = choice.values().get(index);
            Expr test = index < choice.tests().size() ? choice.tests().get(index) : Rewrite.TRUE;
            if (!readsARate(value)
                    && !Walk.holds(Rewrite.expand(value), node -> node.is("*", "/"))
                    && Values.tableColumns(value).stream().anyMatch(column -> Currencies.isLocalAmount(column, data))) {
                unconverted.add(Rewrite.all(
                        Stream.concat(earlier.stream(), Stream.of(test)).toList()));
            }
            earlier.add(Rewrite.notTrue(test));
        }
        return !unconverted.isEmpty()
                && RowQueries.variesWithin(
                        RowQueries.rowsOf(measure.block(), List.of(Rewrite.any(unconverted))),
                        measure.block().groupBy(),
                        currency.get(),
                        data);
    }

    private boolean readsARate(Expr value) {
        return Values.tableColumns(value).stream().anyMatch(column -> Currencies.isTableRate(column, data));
    }

    private Optional<Fault> notFoundBySubquery() {
        for (Block block : input.ownBlocks()) {
            for (Expr node : Walk.standsAlone(block) && !isFilteredLater(block)
                    ? Walk.nodes(block.outputs())
                    : List.<Expr>of()) {
                for (Expr factor : node.is("*", "/") ? node.operands() : List.<Expr>of()) {
                    Optional<Expr.Column> rate = factor instanceof Expr.Subquery
                            ? Currencies.tableRatesIn(factor, data).stream().findFirst()
                            : Optional.empty();
                    boolean unconditional = Walk.nodes(block.outputs()).stream()
                            .noneMatch(outer -> Choice.of(outer).isPresent() && Walk.holds(outer, factor::equals));
                    if (rate.isPresent() && unconditional && data.holdsForARow(block, DataFacts.isNull(factor))) {
                        return Optional.of(missing(rate.get().source()));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private Fault missing(Source rates) {
        return new Fault(
                FaultCode.GRAIN_MISSING_RATE,
                "Some rows find no rate in " + rates.label() + ", so they are lost or not converted.",
                "Join on the currency and on the date as the rates hold it" + example(rates)
                        + ". Where a day has no rate, take the latest one before it.",
                rates.span());
    }

    /** The rows that some converted sum takes, where the SELECT has such sums. */
    private static Expr contributes(Block block, Source rates) {
        List<Expr> guards = Walk.aggregates(block.outputs()).stream()
                .filter(sum -> RowQueries.reads(sum, rates))
                .map(sum -> Rewrite.all(RowQueries.guardsIn(block, sum).stream()
                        .filter(guard -> !RowQueries.reads(guard, rates))
                        .toList()))
                .toList();
        return guards.isEmpty() ? Rewrite.TRUE : Rewrite.any(guards);
    }

    /** An outer SELECT may keep only the rows that it needs, so a rate that is missing here proves nothing. */
    private boolean isFilteredLater(Block block) {
        return !block.aggregates()
                && input.ownBlocks().stream()
                        .anyMatch(outer -> outer.where() != null
                                && outer.sources().stream().anyMatch(source -> block.equals(source.query())));
    }

    private boolean hasFallback() {
        return input.ownNodes().stream()
                .anyMatch(node ->
                        (node.is("coalesce", "ifnull") || Choice.of(node).isPresent()) && readsARate(node));
    }

    private boolean isCurrencyOf(Source rates, Expr value) {
        return RowQueries.reads(value, rates)
                && Values.tableColumns(value).stream().anyMatch(column -> Currencies.holdsCurrencies(column, data));
    }

    private String example(Source rates) {
        Table table = rates.table();
        return table == null
                ? ""
                : IntStream.range(0, table.fields().size())
                        .filter(column -> data.holdsDates(table, column) && !table.isSensitive(column))
                        .boxed()
                        .flatMap(column -> data.sample(table, column).stream()
                                .map(value -> " (" + table.nameOf(column) + " looks like '" + value + "')"))
                        .findFirst()
                        .orElse("");
    }
}
