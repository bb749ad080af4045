package dev.tieout.internal.check.grain;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.sql.facts.ColumnNames;
import dev.tieout.internal.sql.facts.Currencies;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.DependencyClosure;
import dev.tieout.internal.sql.facts.Exposed;
import dev.tieout.internal.sql.facts.FilterColumn;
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
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A sum or average of amounts in several currencies that are not converted. */
final class MixedCurrency {
    private final CheckInput input;
    private final DataFacts data;
    private final TableUses.Measure measure;
    private boolean usesOwnRates;
    private boolean usesOneDatesRates;

    private MixedCurrency(CheckInput input, TableUses.Measure measure) {
        this.input = input;
        this.data = input.data();
        this.measure = measure;
    }

    static Optional<Judgement> judge(TableUses.Measure measure, CheckInput input) {
        return Currencies.areDeclared(input.catalog()) ? new MixedCurrency(input, measure).judge() : Optional.empty();
    }

    /** The amounts in a value that are still in their rows' own currencies. */
    static List<Expr.Column> localAmounts(TableUses.Measure measure, CheckInput input) {
        return new MixedCurrency(input, measure)
                .unconverted(measure.aggregate().arguments().get(0));
    }

    private Optional<Judgement> judge() {
        for (Expr.Column amount : unconverted(measure.aggregate().arguments().get(0))) {
            FilterColumn currency = Currencies.columnOf(amount.source().requireTable(), data.catalog())
                    .orElseThrow();
            if (mixes(amount, currency)) {
                return Optional.of(Judgement.fail(new Fault(
                        FaultCode.GRAIN_MIXED_CURRENCY,
                        "This adds amounts in different currencies.",
                        "Group by " + currency.name()
                                + ", filter on one currency, or convert each amount at the rate of its own currency.",
                        measure.aggregate().span())));
            }
            Optional<String> wanted =
                    input.cues().currency().filter(code -> isOutermost() && isInAnother(amount, currency, code));
            if (wanted.isPresent()) {
                return Optional.of(Judgement.fail(new Fault(
                        FaultCode.GRAIN_OTHER_CURRENCY,
                        "The question asks for " + wanted.get() + ", and these amounts are in another currency.",
                        "Convert each amount to " + wanted.get() + ", or keep only the rows in it.",
                        measure.aggregate().span())));
            }
        }
        String unchecked = usesOwnRates
                ? "The exchange rates do not come from a rate table, and were not checked."
                : usesOneDatesRates && !input.cues().has(Cue.NAMED_RATE)
                        ? "The exchange rates are not those of each row's own date, and their date was not checked."
                        : "";
        return unchecked.isEmpty() || input.control() != null
                ? Optional.empty()
                : Optional.of(Judgement.undecided(GrainCheck.NAME, unchecked));
    }

    private List<Expr.Column> unconverted(Expr value) {
        if (value instanceof Expr.Column column && column.source().isScan()) {
            return Currencies.isLocalAmount(column, data) && !Currencies.isBookedRate(column, data)
                    ? List.of(column)
                    : List.of();
        } else if (value instanceof Expr.Aggregate aggregate) {
            return aggregate.is("count") || aggregate.arguments().isEmpty()
                    ? List.of()
                    : unconverted(aggregate.arguments().get(0));
        } else if (Values.isTest(value) || value.is("sign", "length")) {
            return List.of();
        } else if (!(value instanceof Expr.Operation)) {
            return inAll(Values.parts(value));
        }
        List<Expr> parts = Choice.valuesOrOperands(value);
        if (value.is("*", "/")
                && (parts.stream().anyMatch(this::isRate)
                        || (value.is("/") && !unconverted(parts.get(1)).isEmpty()))) {
            return List.of();
        }
        // Amounts in the base currency may be left as they are: CASE currency WHEN 'USD' THEN amount ELSE amount * rate
        // END.
        boolean converts = parts.stream().anyMatch(part -> Walk.holds(part, node -> node.is("*", "/")));
        if (converts
                && (choosesByCurrency(value)
                        || (value.is("coalesce", "ifnull")
                                && unconverted(parts.get(0)).isEmpty()))) {
            usesOwnRates |=
                    Values.tableColumns(value).stream().noneMatch(column -> Currencies.isTableRate(column, data));
            return List.of();
        }
        return inAll(parts);
    }

    private List<Expr.Column> inAll(List<Expr> values) {
        return values.stream().flatMap(value -> unconverted(value).stream()).toList();
    }

    private boolean choosesByCurrency(Expr value) {
        return Choice.of(value).stream()
                .flatMap(choice -> choice.tests().stream())
                .anyMatch(test -> !currenciesIn(test).isEmpty());
    }

    private boolean isRate(Expr factor) {
        List<Expr.Column> columns = Values.tableColumns(factor);
        if (columns.stream()
                .anyMatch(column -> Currencies.isBookedRate(column, data)
                        || (Currencies.isTableRate(column, data) && isJoinedByCurrency(column.source())))) {
            usesOneDatesRates |= columns.stream()
                    .anyMatch(column -> Currencies.isTableRate(column, data) && !isJoinedByDate(column.source()));
            return true;
        }
        boolean own = unconverted(factor).isEmpty()
                && (Walk.holds(Rewrite.expand(factor), this::choosesByCurrency)
                        || Walk.columns(Rewrite.expand(factor)).stream()
                                .anyMatch(column -> isJoinedOnlyByCurrency(column.source())));
        usesOwnRates |= own;
        return own;
    }

    /** A rate that is picked by a constant, such as the euro's, does not convert each row's own currency. */
    private boolean isJoinedByCurrency(Source rates) {
        return equalities()
                .anyMatch(test -> currenciesIn(test).stream()
                                .anyMatch(column -> column.source().equals(rates))
                        && test.operands().stream()
                                .anyMatch(side -> Stream.concat(
                                                currenciesIn(side).stream(), Values.tableColumns(side).stream())
                                        .anyMatch(column -> !column.source().equals(rates))));
    }

    private boolean isJoinedByDate(Source rates) {
        return Walk.inPredicates(Walk.blocks(input.query()))
                .filter(Values::isComparison)
                .map(test -> Walk.columns(test).stream()
                        .flatMap(column -> Values.tableColumns(column).stream())
                        .filter(column -> data.holdsDates(column.source().requireTable(), column.index())
                                || ColumnNames.speaksOfTime(column.name()))
                        .filter(column -> column.source().equals(rates) || followsItsRowsTime(column))
                        .map(Expr.Column::source)
                        .distinct()
                        .toList())
                .anyMatch(dated -> dated.contains(rates) && dated.size() > 1);
    }

    /** A row's month does, and its due date does not. */
    private boolean followsItsRowsTime(Expr.Column date) {
        Table table = date.source().requireTable();
        int time = table.timeColumn();
        return time < 0 || time == date.index() || data.determines(table, List.of(time), date.index());
    }

    /** Such as a list of rates that the query writes out. */
    private boolean isJoinedOnlyByCurrency(Source source) {
        return (source.table() == null
                        || Currencies.columnOf(source.table(), data.catalog()).isEmpty())
                && equalities()
                        .anyMatch(test -> RowQueries.reads(Rewrite.expand(test), source)
                                && currenciesIn(test).stream()
                                        .anyMatch(column -> !column.source().equals(source)));
    }

    private Stream<Expr> equalities() {
        return Walk.inPredicates(Walk.blocks(input.query())).filter(test -> test.is("=", "IS"));
    }

    private List<Expr.Column> currenciesIn(Expr value) {
        return Walk.columns(value).stream()
                .flatMap(column -> Values.tableColumns(column).stream())
                .filter(column -> Currencies.holdsCurrencies(column, data))
                .toList();
    }

    /** Whether any one group of the aggregate's own rows holds two currencies. */
    private boolean mixes(Expr.Column amount, FilterColumn currency) {
        Block block = measure.block();
        Expr.Aggregate aggregate = measure.aggregate();
        List<Expr> groups = aggregate.window() == null
                ? block.groupBy()
                : aggregate.window().partition();
        Optional<Source> holder = holder(amount, currency);

        if (holder.isPresent()
                && new DependencyClosure(block, Set.of(amount.source()), Values.guards(aggregate), data)
                        .fix(groups, List.of())
                        .fixes(List.of(holder.get().column(currency.column())), List.of())) {
            return false;
        }

        Optional<Exposed> exposed =
                groups.stream().noneMatch(Walk::holdsAggregate) ? exposed(amount, currency) : Optional.empty();

        return exposed.map(found -> RowQueries.variesWithin(
                        RowQueries.rowsOf(found.block(), RowQueries.guardsIn(block, aggregate)),
                        groups,
                        found.values().get(0),
                        data))
                .orElseGet(() ->
                        data.values(currency.table(), currency.column(), 1).isEmpty());
    }

    /** Whether the aggregate is a figure of the result as it stands, and nothing converts it later. */
    private boolean isOutermost() {
        return input.control() == null
                && input.query()
                        .allOutputs()
                        .anyMatch(output -> !Walk.holds(output, node -> node.is("*", "/"))
                                && Walk.holds(output, measure.aggregate()::equals))
                && input.query()
                        .allOutputs()
                        .flatMap(output -> Values.tableColumns(output).stream())
                        .noneMatch(column ->
                                Currencies.isTableRate(column, data) || Currencies.isBookedRate(column, data));
    }

    private boolean isInAnother(Expr.Column amount, FilterColumn currency, String code) {
        return exposed(amount, currency)
                        .filter(found -> data.holdsForARow(
                                RowQueries.rowsOf(
                                        found.block(), RowQueries.guardsIn(measure.block(), measure.aggregate())),
                                SqlWriter.of(found.values().get(0)) + " <> " + Dialect.quoteText(code)))
                        .isPresent()
                && data.values(currency.table(), currency.column(), Currencies.MOST_CURRENCIES)
                        .filter(codes -> codes.contains(code))
                        .isPresent();
    }

    /** The scan that gives the amount's currency: its own, or its header's in the same FROM. */
    private Optional<Source> holder(Expr.Column amount, FilterColumn currency) {
        return Walk.blocks(measure.block()).stream()
                .filter(block -> block.sources().contains(amount.source()))
                .flatMap(block -> Stream.concat(
                        Stream.of(amount.source()), Stream.concat(inFrom(block), inFrom(measure.block()))))
                .filter(source -> source.isScan() && currency.table().equals(source.table()))
                .findFirst();
    }

    private static Stream<Source> inFrom(Block block) {
        return block.sources().stream()
                .flatMap(source -> source.query() instanceof Block inner ? inFrom(inner) : Stream.of(source));
    }

    /** The aggregate's SELECT, with the amount's currency as a value. */
    private Optional<Exposed> exposed(Expr.Column amount, FilterColumn currency) {
        Optional<Source> holder = holder(amount, currency);
        Expr value = holder.isPresent() ? holder.get().column(currency.column()) : lookUp(amount.source(), currency);
        return Walk.standsAlone(measure.block())
                ? Exposed.in(measure.block(), holder.orElse(amount.source()), List.of(value))
                : Optional.empty();
    }

    /** The currency of a row's header, which the query does not join. */
    private static Expr lookUp(Source source, FilterColumn currency) {
        List<String> tables = new ArrayList<>();
        List<String> joins = new ArrayList<>();
        String child = "t" + source.id();
        for (Link link : currency.path()) {
            String parent = "header" + tables.size();
            tables.add(link.parent().sqlName() + " " + parent);
            for (int index = 0; index < link.columns().size(); index++) {
                joins.add(child + "." + link.child().sql(link.columns().get(index)) + " = " + parent + "."
                        + link.parent().sql(link.parentColumns().get(index)));
            }
            child = parent;
        }
        return RowQueries.sql("SELECT MIN(" + child + "." + currency.table().sql(currency.column()) + ") FROM "
                + String.join(", ", tables) + " WHERE " + String.join(" AND ", joins));
    }
}
