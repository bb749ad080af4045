package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import java.util.Optional;

/** A result whose sums are all NULL although rows qualify. */
final class NullFigure {
    private NullFigure() {}

    static Optional<Fault> find(CheckInput input) {
        if (!(input.query() instanceof Block block)
                || !block.aggregates()
                || !Walk.standsAlone(block)
                || !input.hasNoFigure()) {
            return Optional.empty();
        }
        return Walk.aggregates(block.outputs()).stream()
                .filter(sum -> sum.is("sum", "avg") && sum.window() == null)
                .filter(sum -> {
                    Block rows = RowQueries.rowsOf(block, RowQueries.guardsIn(block, sum));
                    return input.data().exists(SqlWriter.of(rows))
                            && !input.data()
                                    .holdsForARow(
                                            rows,
                                            "NOT ("
                                                    + DataFacts.isNull(
                                                            sum.arguments().get(0)) + ")");
                })
                .findFirst()
                .map(sum -> new Fault(
                        FaultCode.SCHEMA_NULL_FIGURE,
                        "Rows qualify, and the value is NULL in each of them, so there is no figure.",
                        "Check the column and the joins that feed it. If a NULL means zero here, say so with COALESCE(..., 0).",
                        sum.span()));
    }
}
