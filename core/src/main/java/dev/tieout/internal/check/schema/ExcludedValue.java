package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.ValueTest;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A question that leaves a value out, and a query that takes only that value. */
final class ExcludedValue {
    private ExcludedValue() {}

    static Optional<Fault> find(CheckInput input) {
        List<TableUse> measured = input.uses().all().stream()
                .filter(use -> use.role() == TableUse.Role.MEASURED)
                .toList();
        List<Optional<ValueTest>> tests = measured.stream()
                .map(use -> use.conditions().stream()
                        .flatMap(ExcludedValue::withLookups)
                        .flatMap(test -> ValueTest.of(test).stream())
                        .filter(test -> !test.negated()
                                && !test.isOnStatus()
                                && test.values().stream()
                                        .allMatch(value -> input.cues()
                                                .excludes(
                                                        value,
                                                        Stream.concat(
                                                                        test.relatedNames().stream(),
                                                                        input.tables().stream()
                                                                                .map(Table::name))
                                                                .toList())))
                        .findFirst())
                .toList();
        // With one figure of all rows, the value's may be there to be subtracted.
        return tests.isEmpty() || tests.contains(Optional.empty())
                ? Optional.empty()
                : tests.get(0)
                        .map(test -> new Fault(
                                FaultCode.SCHEMA_EXCLUDED_VALUE,
                                "The question leaves out " + String.join(", ", test.values())
                                        + ", and the query takes nothing else.",
                                "Turn the filter round, and keep the rows where "
                                        + test.column().name() + " IS NULL.",
                                test.test().span()));
    }

    /** A key that is looked up by its name stands for that name. */
    private static Stream<Expr> withLookups(Expr test) {
        return test.is("=") && test.operand(1) instanceof Expr.Subquery lookup && lookup.query() instanceof Block inner
                ? Walk.conjuncts(inner.where()).stream()
                : Stream.of(test);
    }
}
