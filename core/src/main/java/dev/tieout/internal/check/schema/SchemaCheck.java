package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Walk;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is left to judge of a query that parses, resolves and runs: SQL that is legal, and cannot mean what it says. */
public final class SchemaCheck {
    static final String NAME = "schema";

    private SchemaCheck() {}

    public static Judgement judge(CheckInput input) {
        // A control of the caller's own comes with no definition, so the result alone decides.
        boolean adhoc = input.control() != null && input.metric() == null;
        return constantResult(input)
                .or(() -> UnrelatedJoin.find(input))
                .or(() -> adhoc ? Optional.empty() : misleading(input))
                .or(() -> UnknownValue.find(input))
                .map(Judgement::fail)
                .or(() -> input.control() == null ? withoutControl(input) : Optional.empty())
                .orElse(Judgement.pass(NAME, "Every table and column exists, and the query runs."));
    }

    private static Optional<Fault> misleading(CheckInput input) {
        return NullComparison.find(input)
                .or(() -> IntegerDivision.find(input))
                .or(() -> TextAsNumber.find(input))
                .or(() -> Contradiction.find(input));
    }

    /** The mistakes that reconciliation would show, so they are looked for only where there is no control. */
    private static Optional<Judgement> withoutControl(CheckInput input) {
        List<Judgement> judgements = new ArrayList<>(NullArithmetic.judge(input));
        UnmatchedJoin.find(input)
                .or(() -> NullFigure.find(input))
                .or(() -> ExcludedValue.find(input))
                .map(Judgement::fail)
                .ifPresent(judgements::add);
        IgnoredValue.judge(input).ifPresent(judgements::add);
        judgements.addAll(NotEqualDropsNull.judge(input));
        judgements.addAll(unchecked(input));
        return Judgement.worst(judgements);
    }

    /** The shapes that the checks cannot see into. */
    private static List<Judgement> unchecked(CheckInput input) {
        Stream<String> views = Walk.sources(input.query())
                .filter(source -> source.isScan() && source.requireTable().viewSql() != null)
                .map(view ->
                        "The view " + view.label() + " could not be read, so its joins and filters were not checked.");
        Stream<String> recursions = Walk.sources(input.query())
                .filter(source -> source.recursion() != null && source.query() != null)
                .filter(source -> input.uses().measures().stream()
                        .anyMatch(measure -> measure.aggregate().isSum()
                                && Values.leaves(measure.aggregate().arguments().get(0)).stream()
                                        .anyMatch(leaf -> RowQueries.reads(leaf, source))))
                .map(source -> "The amounts pass through the recursive query " + source.label()
                        + ", and whether it repeats them was not checked.");
        Stream<String> divisions = IntegerDivision.isUnchecked(input)
                ? Stream.of(
                        "A correlated subquery divides whole numbers, and whether that drops a remainder was not checked.")
                : Stream.empty();
        return Stream.of(views, recursions, divisions)
                .flatMap(messages -> messages)
                .map(message -> Judgement.undecided(NAME, message))
                .toList();
    }

    private static Optional<Fault> constantResult(CheckInput input) {
        List<Expr> outputs = input.query().allOutputs().toList();
        String hint = "Compute the figure from the tables.";
        if (input.tables().isEmpty()) {
            return Optional.of(new Fault(
                    FaultCode.SCHEMA_NO_TABLE,
                    "The query reads no table of the warehouse.",
                    hint,
                    outputs.get(0).span()));
        }
        List<Expr> parts = Walk.nodes(outputs.stream().map(Rewrite::expand).toList());
        boolean constant = input.control() == null
                && parts.stream().allMatch(part -> part instanceof Expr.Literal || part instanceof Expr.Operation)
                && parts.stream().anyMatch(SchemaCheck::isFigure);
        return constant
                ? Optional.of(new Fault(
                        FaultCode.SCHEMA_CONSTANT,
                        "The result is written into the query, and comes from no column.",
                        hint,
                        outputs.get(0).span()))
                : Optional.empty();
    }

    /** {@code SELECT 1} only says that a row exists. */
    private static boolean isFigure(Expr part) {
        return part instanceof Expr.Literal literal && literal.value() instanceof BigDecimal && !literal.isNumber(1);
    }
}
