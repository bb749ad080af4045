package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.KeyDomains;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A join of two declared keys of different things. Small whole numbers match by chance, so it gives a figure. */
public final class UnrelatedJoin {
    private UnrelatedJoin() {}

    public static Optional<Fault> find(CheckInput input) {
        return Walk.inPredicates(input.ownBlocks())
                .map(test -> judge(test, input.catalog()))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<Fault> judge(Expr test, Catalog catalog) {
        if (!test.is("=", "IN", "NOT IN") || test.operands().size() != 2) {
            return Optional.empty();
        }
        Expr other = test.operand(1) instanceof Expr.Subquery subquery
                ? subquery.query().output(0)
                : test.operand(1);
        if (!(Rewrite.expand(test.operand(0)) instanceof Column left
                        && left.source().isScan())
                || !(Rewrite.expand(other) instanceof Column right
                        && right.source().isScan())) {
            return Optional.empty();
        }
        Set<String> leftThing = KeyDomains.of(left.source().requireTable(), left.index(), catalog);
        Set<String> rightThing = KeyDomains.of(right.source().requireTable(), right.index(), catalog);
        if (leftThing.isEmpty()
                || rightThing.isEmpty()
                || !Collections.disjoint(leftThing, rightThing)
                || namedAlike(left, right)
                || namedAlike(right, left)
                || isDay(left)
                || isDay(right)) {
            return Optional.empty();
        }
        return Optional.of(new Fault(
                FaultCode.SCHEMA_UNRELATED_JOIN,
                name(left) + " and " + name(right) + " are keys of different things.",
                hint(left.source().requireTable(), right.source().requireTable(), catalog),
                test.span()));
    }

    /** A reference that nobody declared still shows in the names: the same one, or {@code order_id} for orders' id. */
    private static boolean namedAlike(Column from, Column to) {
        List<String> name = Words.ofName(from.name()).stems();
        List<String> target = Words.ofName(to.name()).stems();
        if (target.size() > 1 || !target.stream().allMatch(word -> word.matches("id|key|code|rowid"))) {
            return Collections.indexOfSubList(name, target) >= 0;
        }
        return !Collections.disjoint(name, Words.ofName(to.source().label()).stems());
    }

    private static boolean isDay(Column column) {
        return column.source().requireTable().calendarColumn() == column.index();
    }

    private static String hint(Table left, Table right, Catalog catalog) {
        return catalog.path(left, right::equals)
                .or(() -> catalog.path(right, left::equals))
                .filter(path -> !path.isEmpty())
                .map(path ->
                        "Join them by " + path.stream().map(Link::inWords).collect(Collectors.joining(", then ")) + ".")
                .orElse("Join on columns that identify the same thing.");
    }

    private static String name(Column column) {
        return column.source().label() + "." + column.name();
    }
}
