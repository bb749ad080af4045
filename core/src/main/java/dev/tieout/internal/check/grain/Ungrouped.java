package dev.tieout.internal.check.grain;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.DependencyClosure;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Quirk;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A value beside an aggregate that differs within its group. SQLite allows it, and shows that of any one row. */
final class Ungrouped {
    private Ungrouped() {}

    static Optional<Fault> find(CheckInput input) {
        if (!input.data().engine().has(Quirk.LOOSE_GRAMMAR)) {
            return Optional.empty();
        }
        return input.query().branches().stream()
                .filter(block -> block.aggregates() && !Values.picksARow(block))
                .flatMap(block -> block.outputs().stream()
                        .flatMap(Ungrouped::bareParts)
                        .filter(value -> varies(value, block, input.data())))
                .findFirst()
                .map(value -> new Fault(
                        FaultCode.GRAIN_UNGROUPED,
                        "This is neither grouped by nor aggregated, so it is the value of one arbitrary row.",
                        "Add it to GROUP BY, or put it inside an aggregate.",
                        value.span()));
    }

    private static Stream<Expr> bareParts(Expr value) {
        if (!Walk.holdsAggregate(value)) {
            return Walk.columns(value).isEmpty() ? Stream.empty() : Stream.of(value);
        }
        return value instanceof Expr.Aggregate
                ? Stream.empty()
                : value.operands().stream().flatMap(Ungrouped::bareParts);
    }

    private static boolean varies(Expr value, Block block, DataFacts data) {
        return !block.groupBy().contains(value)
                && !new DependencyClosure(block, Set.of(), List.of(), data)
                        .fix(block.groupBy(), List.of())
                        .fixes(List.of(value), List.of())
                && data.holdsInResult(block, data.engine().varies(SqlWriter.of(value.parenthesized())));
    }
}
