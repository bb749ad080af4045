package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.JoinFacts;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An addition or a subtraction that is NULL because one of its terms is, so that the other term is lost. */
record NullArithmetic(DataFacts data, Block block) {

    static List<Judgement> judge(CheckInput input) {
        return Walk.blocks(input.query()).stream()
                .filter(Walk::standsAlone)
                .flatMap(block -> block.outputs().stream()
                        .flatMap(output -> new NullArithmetic(input.data(), block).in(output, null, false)))
                .toList();
    }

    /** @param sum the aggregate that the value is inside, if any */
    private Stream<Judgement> in(Expr value, Expr.@Nullable Aggregate sum, boolean inDivision) {
        if (value instanceof Expr.Aggregate aggregate) {
            return aggregate.isSum() || aggregate.is("avg")
                    ? aggregate.arguments().stream()
                            .flatMap(argument -> in(argument, aggregate.window() == null ? aggregate : sum, false))
                    : Stream.empty();
        }
        boolean hasFallback = value.is("coalesce", "ifnull")
                && !value.operands().stream().skip(1).allMatch(Expr.Literal.class::isInstance);
        if (Values.isTest(value)
                || hasFallback
                || (sum == null && Choice.of(value).isPresent())) {
            return Stream.empty();
        }
        Stream<Judgement> inner = Choice.valuesOrOperands(value).stream()
                .flatMap(part ->
                        in(part, sum, inDivision || (value.is("/") && !(value.operand(1) instanceof Expr.Literal))));
        return value.is("+", "-") && value.operands().size() > 1
                ? Stream.concat(judge(value, sum, inDivision).stream(), inner)
                : inner;
    }

    private Optional<Judgement> judge(Expr value, Expr.@Nullable Aggregate sum, boolean inDivision) {
        List<Expr> terms = value.operands().stream()
                .filter(term -> !(term instanceof Expr.Literal))
                .toList();
        if (terms.size() < 2
                || terms.stream()
                        .anyMatch(term -> Walk.holds(
                                Rewrite.expand(term), node -> node.is("lag", "lead", "julianday", "unixepoch")))) {
            return Optional.empty();
        }
        if (sum == null && terms.stream().allMatch(this::isOwnSum)) {
            return !inDivision && data.holdsInResult(block, loses(value, terms))
                    ? fail(value, "One of these sums is NULL where it has no rows, and then so is the result.")
                    : Optional.empty();
        }
        List<Expr> nullable = terms.stream().filter(this::mayBeNull).toList();
        if (nullable.isEmpty() || Walk.holdsAggregate(value)) {
            return Optional.empty();
        }
        Block rows = RowQueries.rowsOf(block, sum == null ? List.of() : RowQueries.guardsIn(block, sum));
        if (!data.holdsForARow(rows, loses(value, terms))) {
            return Optional.empty();
        }
        boolean ofOneRow = terms.stream()
                        .flatMap(term -> Values.tableColumns(term).stream())
                        .map(Expr.Column::source)
                        .distinct()
                        .count()
                == 1;
        if (!data.holdsForARow(rows, "NOT (" + DataFacts.isNull(value) + ")") && (sum != null || ofOneRow)) {
            return fail(value, "One of the terms is NULL in every row, and then so is the result.");
        }
        if (ofOneRow && areOppositeSides(value)) {
            return fail(
                    value, "Each row has only one of these terms, and the NULL in the other makes the result NULL.");
        }

        String name = nullable.get(0) instanceof Expr.Column column ? column.name() : "a term";
        return sum == null || !sum.isSum()
                ? Optional.empty()
                : Optional.of(Judgement.undecided(
                        SchemaCheck.NAME,
                        "Where " + name
                                + " is NULL, the row's whole amount is left out of the sum, and not only that part."));
    }

    /** Such as debit and credit: two columns, each of which is NULL in rows where the other has a value. */
    private boolean areOppositeSides(Expr value) {
        List<Expr.Column> columns = Values.tableColumns(value);
        if (columns.size() != 2 || !columns.get(0).source().isScan()) {
            return false;
        }
        String rows = "SELECT 1 FROM " + SqlWriter.of(columns.get(0).source()) + " WHERE ";
        return columns.stream().allMatch(column -> data.exists(rows + loses(column, List.copyOf(columns))));
    }

    /** A sum over the same rows as the other terms. A sum from another subquery may be missing for good reason. */
    private boolean isOwnSum(Expr term) {
        return Walk.holds(
                        Rewrite.expand(term),
                        node -> node instanceof Expr.Aggregate sum && sum.is("sum") && sum.window() == null)
                && (block.aggregates() || block.sources().size() == 1)
                && !Walk.holdsSubquery(term);
    }

    private boolean mayBeNull(Expr term) {
        if (term.is("coalesce", "ifnull")) {
            return false;
        }
        Set<Source> real = JoinFacts.of(block, Set.of(), List.of()).real();
        return Choice.of(term).isPresent()
                || Walk.columns(term).stream()
                        .anyMatch(column -> !real.contains(column.source())
                                || !column.source().isScan()
                                || data.holdsNull(column));
    }

    /** SQL that is true where a value is NULL although one of the terms is not. */
    private static String loses(Expr value, List<Expr> terms) {
        return DataFacts.isNull(value)
                + terms.stream().map(DataFacts::isNull).collect(Collectors.joining(" AND ", " AND NOT (", ")"));
    }

    private static Optional<Judgement> fail(Expr value, String message) {
        return Optional.of(Judgement.fail(new Fault(
                FaultCode.SCHEMA_NULL_ARITHMETIC,
                message,
                "Put each term in COALESCE(..., 0) before adding or subtracting.",
                value.span())));
    }
}
