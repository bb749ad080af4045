package dev.tieout.internal.check.grain;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.Currencies;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.ValueTest;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.warehouse.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An exchange rate that is applied twice, or the other way round than the registry's controls apply it. */
record MisappliedRate(CheckInput input, DataFacts data) {

    static Optional<Fault> find(CheckInput input) {
        MisappliedRate search = new MisappliedRate(input, input.data());
        return search.conversions(input.ownNodes())
                .flatMap(product -> Currencies.tableRatesIn(product, input.data()).stream()
                        .flatMap(rate -> search.twice(product, rate).or(() -> search.inverted(product, rate)).stream()))
                .findFirst();
    }

    /** The products and quotients that are amounts, which leaves out one amount over another. */
    private Stream<Expr> conversions(List<Expr> nodes) {
        return nodes.stream()
                .filter(node -> node.is("*", "/")
                        && !Currencies.tableRatesIn(node, data).isEmpty()
                        && amountPower(node) > 0);
    }

    private int amountPower(Expr value) {
        return power(value, column -> Currencies.isLocalAmount(column, data));
    }

    /** A table of currency pairs may be joined twice, to convert by way of a third currency. */
    private Optional<Fault> twice(Expr product, Expr.Column rate) {
        Table table = rate.source().requireTable();
        long currencies = IntStream.range(0, table.fields().size())
                .filter(column -> Currencies.holdsCurrencies(table, column, data))
                .count();
        int times = power(
                product,
                other -> isSameColumn(rate, other)
                        && (currencies == 1 || other.source().equals(rate.source())));
        return Math.abs(times) > amountPower(product)
                ? Optional.of(new Fault(
                        FaultCode.GRAIN_REPEATED_RATE,
                        "The rate " + rate.name() + " is applied to an amount that it has already converted.",
                        "Convert each amount once.",
                        product.span()))
                : Optional.empty();
    }

    private Optional<Fault> inverted(Expr product, Expr.Column rate) {
        Predicate<Expr.Column> isRate = other -> isSameColumn(rate, other);
        int own = power(product, isRate);
        Set<Integer> ofControls = conversions(input.controlNodes())
                .map(node -> power(node, isRate))
                .filter(power -> power != 0)
                .collect(Collectors.toSet());
        return ofControls.equals(Set.of(-own)) && convertsToTheBase(product, rate)
                ? Optional.of(new Fault(
                        FaultCode.GRAIN_INVERTED_RATE,
                        "The rate " + rate.name() + " is applied the wrong way round.",
                        (own < 0 ? "Multiply" : "Divide") + " the amount by " + rate.name() + " as it is stored.",
                        product.span()))
                : Optional.empty();
    }

    private static boolean isSameColumn(Expr.Column one, Expr.Column other) {
        return one.index() == other.index()
                && one.source().requireTable().equals(other.source().table());
    }

    /** With a second rate, or the rate of one named currency, it may convert from the base currency to another. */
    private boolean convertsToTheBase(Expr product, Expr.Column rate) {
        return Currencies.tableRatesIn(product, data).stream()
                        .allMatch(other -> other.source().equals(rate.source()))
                && input.ownNodes().stream()
                        .flatMap(node -> ValueTest.of(node).stream())
                        .noneMatch(test -> test.column().source().equals(rate.source())
                                && Currencies.holdsCurrencies(
                                        test.table(), test.column().index(), data));
    }

    /** How many times a column multiplies a value, less the times that it divides it, through any subqueries. */
    private static int power(Expr value, Predicate<Expr.Column> wanted) {
        if (value.is("*", "/")) {
            int rest = value.operands().stream()
                    .skip(1)
                    .mapToInt(factor -> power(factor, wanted))
                    .sum();
            return power(value.operand(0), wanted) + (value.is("*") ? rest : -rest);
        }
        if (value instanceof Expr.Column column && column.source().table() != null && wanted.test(column)) {
            return 1;
        }
        return Values.parts(value).stream()
                .map(part -> power(part, wanted))
                .max(Comparator.comparingInt(Math::abs))
                .orElse(0);
    }
}
