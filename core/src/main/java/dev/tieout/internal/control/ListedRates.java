package dev.tieout.internal.control;

import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Dialect;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Optional;

/** A CASE that lists exchange rates is a lookup too, and a currency that it does not list has no rate. */
final class ListedRates {
    private ListedRates() {}

    /** @param given what is true of the rows for which the CASE is worked out */
    static Optional<RowTest> test(Choice choice, List<Expr> given, Optional<Currency> home) {
        List<Expr.Column> tested = choice.tests().stream()
                .flatMap(test -> Walk.columns(test).stream())
                .toList();
        if (tested.isEmpty()
                || !tested.stream().allMatch(JoinGraph::isCurrency)
                || choice.results().stream().noneMatch(ListedRates::converts)) {
            return Optional.empty();
        }
        Expr.Column currency = tested.get(0);
        List<Expr> fails = new ArrayList<>(given);
        choice.tests().forEach(test -> fails.add(Rewrite.notTrue(test)));
        Expr rest = choice.otherwise();
        // With one currency and nothing else, the CASE only picks rows.
        boolean drops = choice.tests().size() > 1 && (rest == null || isNumber(rest, 0));
        if (!drops) {
            if (rest == null || home.isEmpty() || !leavesAsItIs(rest, choice)) {
                return Optional.empty();
            }
            fails.add(Sql.of(
                    "UPPER(CAST(? AS VARCHAR)) <> "
                            + Dialect.quoteText(home.get().getCurrencyCode()),
                    currency));
        }
        return Optional.of(new RowTest(
                Rewrite.all(fails),
                List.of(currency),
                List.of(currency.name()),
                (rows, examples) -> "The control lists no exchange rate for " + rows + " (" + examples
                        + "), so the figure does not hold their worth. Have its owner add the rate."));
    }

    private static boolean converts(Expr result) {
        return result.is("*", "/")
                || (result instanceof Expr.Literal literal
                        && literal.value() instanceof BigDecimal
                        && !literal.isNumber(0)
                        && !literal.isNumber(1));
    }

    private static boolean leavesAsItIs(Expr rest, Choice choice) {
        return isNumber(rest, 1)
                || (rest instanceof Expr.Column
                        && choice.results().stream()
                                .flatMap(result -> Walk.columns(result).stream())
                                .anyMatch(column -> Sql.same(column, rest)));
    }

    private static boolean isNumber(Expr value, int number) {
        return value instanceof Expr.Literal literal && literal.isNumber(number);
    }
}
