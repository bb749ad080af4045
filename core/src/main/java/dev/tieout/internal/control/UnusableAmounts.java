package dev.tieout.internal.control;

import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Engine;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the amounts that a total would misread or skip: text that is no number, and amounts that meet a NULL. */
final class UnusableAmounts {
    private static final Pattern NUMBER = Pattern.compile("(?i).*(?:int(?!erval)|dec|numeric|real|double|float).*");

    private final JoinGraph graph;
    private final Source fact;
    private final Engine engine;
    private final Optional<Currency> home;
    private final List<RowTest> tests = new ArrayList<>();

    private UnusableAmounts(JoinGraph graph, Source fact, Engine engine, Optional<Currency> home) {
        this.home = home;
        this.graph = graph;
        this.fact = fact;
        this.engine = engine;
    }

    static List<RowTest> in(Block block, JoinGraph graph, Source fact, Engine engine, Optional<Currency> home) {
        UnusableAmounts found = new UnusableAmounts(graph, fact, engine, home);
        for (Expr.Aggregate call : Walk.aggregates(block.outputs())) {
            // The highest of some names or dates is no amount.
            boolean ofAmounts = call.isSum()
                    || call.is("avg")
                    || (call.is("max", "min") && call.arguments().stream().anyMatch(UnusableAmounts::makesNumber));
            if (ofAmounts && !call.arguments().isEmpty()) {
                found.read(call.arguments().get(0), Walk.conjuncts(call.filter()), call.isSum());
            }
        }
        return found.tests;
    }

    private static boolean makesNumber(Expr value) {
        return value.is("+", "-", "*", "/")
                || (value instanceof Expr.Operation cast
                        && cast.is("cast")
                        && NUMBER.matcher(String.join("", cast.pieces())).matches());
    }

    /** @param given what is true of the rows for which the value is worked out */
    private void read(Expr value, List<Expr> given, boolean summed) {
        Choice choice = Choice.of(value).orElse(null);
        if (choice != null) {
            ListedRates.test(choice, given, home).ifPresent(tests::add);
            List<Expr> earlier = new ArrayList<>(given);
            for (int index = 0; index < choice.tests().size(); index++) {
                read(choice.results().get(index), and(earlier, choice.tests().get(index)), summed);
                earlier.add(Rewrite.notTrue(choice.tests().get(index)));
            }
            Stream.ofNullable(choice.otherwise()).forEach(rest -> read(rest, earlier, summed));
        } else if (value.is("+", "-", "*", "/", "SIGN", "abs", "try_cast", "max", "min") || Values.keepsValue(value)) {
            // COALESCE(credit, -debit) falls back on another amount, while COALESCE(amount * rate, 0) hides a loss.
            boolean fallsBack = value.is("nullif")
                    || (value.is("coalesce", "ifnull")
                            && value.operands().stream()
                                    .skip(1)
                                    .anyMatch(other -> !Values.leaves(other).isEmpty()));
            if (summed && value.is("+", "-", "*", "/", "try_cast")) {
                blanked(value, given);
            }
            if (value.is("*")) {
                zeroRate(value, given);
            }
            (value.is("round", "nullif") ? value.operands().subList(0, 1) : value.operands())
                    .forEach(operand -> read(operand, given, summed && !fallsBack));
        } else if (!Values.leaves(value).isEmpty() && !Walk.holdsSubquery(value) && mayBeText(value)) {
            text(value, given);
        }
    }

    private static boolean mayBeText(Expr value) {
        return value instanceof Expr.Column || value.is("replace", "trim", "ltrim", "rtrim", "substr", "substring");
    }

    private void text(Expr value, List<Expr> given) {
        if (engine.readsTextAsNumber()) {
            // Only text and blobs sort after the empty text, and that is quicker to ask than a value's type.
            Expr notANumber = Sql.around(value, sql -> "? >= '' AND trim(?) <> '' AND CAST(? AS NUMERIC) <> ?");
            add(
                    and(given, notANumber),
                    Walk.columns(value),
                    (rows, examples) -> "An amount is text that is no number in " + rows + " (" + examples + "), and "
                            + engine.name() + " reads such text only up to its first odd character."
                            + " Store the amounts as numbers, as tieout load does.");
        }
    }

    /** A row that has an amount of its own must not lose it to a blank in another column. */
    private void blanked(Expr value, List<Expr> given) {
        List<Expr> own = Values.leaves(value).stream()
                .filter(leaf -> leaf instanceof Expr.Column column
                        && column.source().equals(fact)
                        && !JoinGraph.isRate(column.name()))
                .toList();
        boolean alone = Values.leaves(value).size() < 2 && !value.is("try_cast");
        if (own.isEmpty()
                || alone
                || Walk.holds(
                        value,
                        node -> node.is("nullif")
                                || Choice.of(node)
                                        .filter(choice -> choice.otherwise() == null)
                                        .isPresent())) {
            return;
        }
        List<Expr> sides = own.stream().filter(NullResult::isOneSide).toList();
        Expr hasAmount = Rewrite.any((sides.isEmpty() || !value.is("*", "/") ? own : sides)
                .stream()
                        .map(amount -> value.is("try_cast")
                                ? Sql.of("trim(CAST(? AS VARCHAR)) <> ''", amount)
                                : isNumber(amount) ? Sql.of("? <> 0", amount) : Sql.isNotNull(amount))
                        .toList());
        add(
                and(and(given, Sql.isNull(value)), hasAmount),
                Walk.columns(value),
                (rows, examples) -> "The figure leaves out " + rows
                        + " where a value that it needs is blank or no number (" + examples
                        + "). Fill in those values, or if blank means zero, have the control's owner say so with COALESCE.");
    }

    /** A tax rate may be zero, but an exchange rate of zero stands in for one that is missing. */
    private void zeroRate(Expr product, List<Expr> given) {
        for (Expr factor : product.operands()) {
            if (JoinGraph.bare(factor) instanceof Expr.Column rate && graph.isExchangeRate(rate) && isNumber(rate)) {
                List<Expr> fails = and(given, Sql.of("? = 0", rate));
                for (Expr other : product.operands()) {
                    fails = isNumber(other) && !other.equals(rate) ? and(fails, Sql.of("? <> 0", other)) : fails;
                }
                add(
                        fails,
                        Walk.columns(product),
                        (rows, examples) -> "The exchange rate is zero for " + rows + " (" + examples
                                + "), so the figure does not hold their worth. Correct the rate.");
            }
        }
    }

    private static boolean isNumber(Expr amount) {
        return amount instanceof Expr.Column column
                && column.source().isScan()
                && NUMBER.matcher(column.source()
                                .requireTable()
                                .fields()
                                .get(column.index())
                                .type())
                        .matches();
    }

    private void add(List<Expr> fails, List<Expr.Column> columns, BinaryOperator<String> message) {
        tests.add(new RowTest(Rewrite.all(fails), withKey(fact, columns), message));
    }

    /** The columns that identify a source's row, and then some others. */
    static List<Expr.Column> withKey(Source source, List<Expr.Column> columns) {
        List<Expr.Column> shown = new ArrayList<>();
        Stream.concat(
                        Stream.ofNullable(source.table())
                                .flatMap(table -> table.rules().key().isEmpty()
                                        ? table.keys().stream().limit(1).flatMap(List::stream)
                                        : table.rules().key().stream().map(table::indexOf))
                                .map(source::column),
                        columns.stream())
                .filter(column -> shown.stream().noneMatch(other -> Sql.same(other, column)))
                .forEachOrdered(shown::add);
        return shown;
    }

    private static List<Expr> and(List<Expr> tests, Expr more) {
        return Stream.concat(tests.stream(), Stream.of(more)).toList();
    }
}
