package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.question.cues.Cues;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.JoinFacts;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.ValueTest;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A filter that leaves out a value, and with it the rows that have none. */
final class NotEqualDropsNull {
    private NotEqualDropsNull() {}

    static List<Judgement> judge(CheckInput input) {
        List<Judgement> judgements = new ArrayList<>();
        for (Block block : input.ownBlocks().stream().filter(Walk::standsAlone).toList()) {
            List<Expr> conditions = JoinFacts.of(block, Set.of(), List.of()).conjuncts();
            for (Expr test : conditions) {
                Block rows = RowQueries.without(block, test::equals);
                tested(test)
                        .filter(column -> holdsNull(withoutTestsOn(column, block, input.cues()), column, input.data()))
                        .or(() ->
                                lookedUp(test).filter(column -> referencesNothing(rows, column.source(), input.data())))
                        .ifPresent(column -> judgements.add(judge(test, column, input.cues())));
            }

            for (Expr.Aggregate aggregate : Walk.aggregates(block.outputs())) {
                List<Expr> guards = RowQueries.guardsIn(block, aggregate);
                for (Expr test : guards) {
                    Block rows = RowQueries.rowsOf(
                            block,
                            guards.stream().filter(other -> !other.equals(test)).toList());
                    tested(test)
                            .filter(column -> holdsNull(rows, column, input.data()))
                            .ifPresent(column -> judgements.add(judge(test, column, input.cues())));
                }
            }
        }
        return judgements;
    }

    /** The column that a test keeps from equalling something. */
    private static Optional<Expr.Column> tested(Expr test) {
        if (test.is("NOT") && test.operand(0).is("OR") && ValueTest.of(test).isPresent()) {
            return tested(
                    ((Expr.Operation) test).withOperands(List.of(test.operand(0).operand(0))));
        }
        boolean negated = test.is("NOT") && test.operand(0).is("=", "IN", "LIKE", "ILIKE");
        if (!negated && !isInTheOthers(test) && !test.is("<>", "NOT IN", "NOT LIKE", "NOT ILIKE")) {
            return Optional.empty();
        }
        List<Expr> sides = (negated ? test.operand(0) : test).operands();
        List<Expr> varying =
                sides.stream().filter(side -> !Walk.columns(side).isEmpty()).toList();
        if (varying.size() != 1
                || sides.stream()
                        .anyMatch(side -> side instanceof Expr.Literal literal
                                && ("".equals(literal.value()) || literal.isNumber(0)))) {
            return Optional.empty();
        }
        Expr value = varying.get(0);
        while (value.is("lower", "upper", "trim")) {
            value = value.operand(0);
        }
        return value instanceof Expr.Column column
                        && Values.tableColumns(column).stream()
                                .noneMatch(own -> own.index()
                                        == own.source().requireTable().statusColumn())
                ? Optional.of(column)
                : Optional.empty();
    }

    /** Such as {@code id IN (SELECT id FROM departments WHERE name <> 'Sales')}. */
    private static boolean isInTheOthers(Expr test) {
        return test.is("IN")
                && test.operand(1) instanceof Expr.Subquery list
                && list.query() instanceof Block inner
                && inner.sources().size() == 1
                && inner.where() != null
                && lookedUp(inner.where()).isPresent();
    }

    private static Optional<Expr.Column> lookedUp(Expr test) {
        return ValueTest.of(test)
                .filter(values -> values.negated() && !values.isOnStatus())
                .map(ValueTest::column);
    }

    /** Its other exclusions drop the same rows. So does IS NOT NULL, which a question that only excludes did not ask for. */
    private static Block withoutTestsOn(Expr.Column column, Block block, Cues cues) {
        String name = SqlWriter.of(column);
        return RowQueries.without(
                block,
                test -> tested(test)
                                .filter(other -> SqlWriter.of(other).equals(name))
                                .isPresent()
                        || (cues.has(Cue.EXCLUSION)
                                && test.is("IS NOT")
                                && SqlWriter.of(test.operand(0)).equals(name)
                                && test.operand(1).isNull()));
    }

    private static boolean holdsNull(Block rows, Expr.Column column, DataFacts data) {
        return (!column.source().isScan()
                        || data.holdsNull(column)
                        || !JoinFacts.of(rows, Set.of(), List.of()).real().contains(column.source()))
                && data.holdsForARow(rows, DataFacts.isNull(column));
    }

    /** An inner join that looks the value up drops the rows that reference nothing. */
    private static boolean referencesNothing(Block rows, Source source, DataFacts data) {
        List<Expr> own = JoinFacts.of(rows, Set.of(), List.of()).conjuncts().stream()
                .filter(test -> RowQueries.reads(test, source))
                .toList();
        return rows.sources().contains(source)
                && own.size() == 1
                && own.get(0).is("=")
                && own.get(0).operands().stream()
                        .anyMatch(side -> side instanceof Expr.Column reference
                                && !reference.source().equals(source)
                                && (!reference.source().isScan() || data.holdsNull(reference))
                                && RowQueries.keepingUnmatched(rows, source)
                                        .filter(all -> data.holdsForARow(all, DataFacts.isNull(reference)))
                                        .isPresent());
    }

    private static Judgement judge(Expr test, Expr.Column column, Cues cues) {
        String message = "The filter on " + column.name() + " also leaves out the rows where it is NULL.";
        boolean excludes = cues.has(Cue.EXCLUSION)
                || ValueTest.of(test)
                        .filter(values ->
                                values.values().stream().anyMatch(value -> cues.excludes(value, values.relatedNames())))
                        .isPresent();
        return excludes && !cues.requiresValueIn(column.name())
                ? Judgement.fail(new Fault(
                        FaultCode.SCHEMA_NOT_EQUAL_DROPS_NULL,
                        message,
                        "Keep them with (... OR " + column.name()
                                + " IS NULL), and use a LEFT JOIN for a table that only gives the name.",
                        test.span()))
                : Judgement.undecided(SchemaCheck.NAME, message);
    }
}
