package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.List;
import java.util.Optional;

/** A join on two dates that are never equal, such as a day and a month. */
final class UnmatchedJoin {
    private UnmatchedJoin() {}

    static Optional<Fault> find(CheckInput input) {
        DataFacts data = input.data();
        return Walk.inPredicates(input.ownBlocks())
                .filter(test -> test.is("=") && test.operands().size() == 2)
                .flatMap(test -> dateIn(test.operand(0), data)
                        .flatMap(left -> dateIn(test.operand(1), data)
                                .filter(right -> !left.source()
                                                .requireTable()
                                                .equals(right.source().table())
                                        && neverEqual(test, left, right, data))
                                .map(right -> new Fault(
                                        FaultCode.SCHEMA_UNMATCHED_JOIN,
                                        "These two dates are never equal, so the join matches no row.",
                                        "Bring them to the same form: " + example(left, data) + ", and "
                                                + example(right, data) + ".",
                                        test.span())))
                        .stream())
                .findFirst();
    }

    private static Optional<Expr.Column> dateIn(Expr value, DataFacts data) {
        Expr expanded = Rewrite.expand(value);
        List<Expr.Column> columns = Walk.columns(expanded);
        return columns.size() != 1 || Walk.holdsAggregate(expanded) || Walk.holdsSubquery(expanded)
                ? Optional.empty()
                : Optional.of(columns.get(0))
                        .filter(column -> column.source().isScan()
                                && data.holdsDates(column.source().requireTable(), column.index()));
    }

    private static boolean neverEqual(Expr test, Expr.Column left, Expr.Column right, DataFacts data) {
        return data.sample(left.source().requireTable(), left.index()).isPresent()
                && data.sample(right.source().requireTable(), right.index()).isPresent()
                && !data.exists("SELECT 1 FROM " + SqlWriter.of(left.source()) + " WHERE "
                        + SqlWriter.of(Rewrite.expand(test.operand(0)).parenthesized()) + " IN (SELECT "
                        + SqlWriter.of(Rewrite.expand(test.operand(1))) + " FROM " + SqlWriter.of(right.source())
                        + ")");
    }

    private static String example(Expr.Column column, DataFacts data) {
        Table table = column.source().requireTable();
        return column.name()
                + (table.isSensitive(column.index())
                        ? " is sensitive"
                        : " looks like '" + data.sample(table, column.index()).orElse("") + "'");
    }
}
