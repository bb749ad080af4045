package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.ValueTest;
import java.util.List;
import java.util.Optional;

/** A question that leaves a value out, and a query that takes only that value. */
final class ExcludedValue {
    private ExcludedValue() {}

    static Optional<Fault> find(CheckInput input) {
        List<TableUse> measured = input.uses().all().stream()
                .filter(use -> use.role() == TableUse.Role.MEASURED)
                .toList();
        List<Optional<ValueTest>> tests = measured.stream()
                .map(use -> use.conditions().stream()
                        .flatMap(test -> ValueTest.of(test).stream())
                        .filter(test -> !test.negated()
                                && !test.isOnStatus()
                                && test.values().stream()
                                        .allMatch(value -> input.cues().excludes(value, test.relatedNames())))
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
}
