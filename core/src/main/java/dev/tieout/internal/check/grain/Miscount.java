package dev.tieout.internal.check.grain;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.AmountGrain;
import dev.tieout.internal.sql.facts.AmountGrains;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.JoinFacts;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A count with no repeated rows that still counts something other than what the question asks for. */
final class Miscount {
    private Miscount() {}

    /** {@code COUNT(*)} over an outer join gives 1 where there is no such thing. */
    static Optional<Fault> ofUnmatched(TableUses.Measure figure, AmountGrain thing, DataFacts data) {
        Block block = figure.block();
        Expr.Aggregate count = figure.aggregate();
        Set<Source> real = JoinFacts.of(block, Set.of(), List.of()).real();
        boolean countsEveryRow = count.filter() == null
                && count.arguments().stream().allMatch(argument -> argument instanceof Expr.Literal);
        if (!countsEveryRow
                || !block.sources().containsAll(thing.path())
                || real.containsAll(thing.path())
                || !Walk.standsAlone(block)) {
            return Optional.empty();
        }
        return thing.key().stream()
                .limit(1)
                .filter(key -> data.holdsForARow(block, SqlWriter.of(key) + " IS NULL"))
                .findFirst()
                .map(key -> new Fault(
                        FaultCode.GRAIN_COUNTS_UNMATCHED,
                        "This also counts the rows for which the outer join found no " + thing.name() + ".",
                        "Use COUNT(" + key.source().label() + "." + key.name() + "), which is NULL on those rows.",
                        count.span(),
                        key.source().span()));
    }

    /** {@code COUNT} skips only NULL, so a test or a flag inside it counts the rows that fail it too. */
    static Optional<Fault> ofEveryRow(Expr.Aggregate count) {
        if (!count.is("count") || count.arguments().size() != 1) {
            return Optional.empty();
        }
        Expr value = count.arguments().get(0);
        boolean zeroOtherwise = Choice.of(value)
                .filter(choice ->
                        choice.otherwise() != null && choice.otherwise().isNumber(0))
                .isPresent();
        boolean flag = Values.leaves(value).isEmpty();
        return (count.distinct() ? zeroOtherwise && !flag : zeroOtherwise || (Values.isTest(value) && !value.is("OR")))
                ? Optional.of(new Fault(
                        FaultCode.GRAIN_COUNTS_UNMATCHED,
                        "COUNT skips only NULL, so this also counts where the test is false.",
                        "Use COUNT(CASE WHEN ... THEN ... END), with no ELSE.",
                        count.span()))
                : Optional.empty();
    }

    /** A distinct count of the things' names, where two of them have the same. */
    static Optional<Fault> ofNames(Expr.Aggregate count, List<AmountGrain> things, DataFacts data) {
        if (!(Rewrite.expand(count.arguments().get(0)) instanceof Expr.Column name
                && name.source().isScan()
                && things.stream().allMatch(thing -> thing.rows().contains(name.source()))
                && isOwnName(name))) {
            return Optional.empty();
        }
        Source scan = DataFacts.scan(name.source().requireTable());
        return data.isUnique(scan, List.of(scan.column(name.index())), List.of())
                ? Optional.empty()
                : Optional.of(new Fault(
                        FaultCode.GRAIN_COUNTS_OTHER,
                        "Several of them have the same " + name.name() + ", and this counts those as one.",
                        "Count the key of that table.",
                        count.span()));
    }

    /** Such as {@code full_name} or {@code product_name}, but not a product's {@code brand_name}. */
    private static boolean isOwnName(Expr.Column column) {
        String words = String.join(" ", Words.ofName(column.name()).stems());
        return Stream.of(
                        "name",
                        "full name",
                        "title",
                        AmountGrains.nameOf(column.source().requireTable()) + " name")
                .anyMatch(words::equals);
    }

    /** A distinct count of a header's key, where the question counts its rows. */
    static Optional<Fault> ofHeaders(TableUses.Measure figure, List<AmountGrain> things, DataFacts data) {
        List<Expr> keys = Stream.concat(figure.aggregate().arguments().stream(), figure.block().groupBy().stream())
                .toList();
        return things.stream().anyMatch(thing -> thing.isFixedBy(keys, figure.block(), data))
                ? Optional.empty()
                : Optional.of(tooCoarse(figure, things.get(0).name(), "Count the rows or the key of that table."));
    }

    /** A count of a header's rows, where the table of the things that are asked about is not read at all. */
    static Optional<Fault> ofUnread(TableUses.Measure figure, CheckInput input) {
        List<Integer> heads = input.cues().counted();
        if (input.control() != null || heads.size() != 1) {
            return Optional.empty();
        }
        List<Table> read = input.tables();
        List<Table> named = input.catalog().described().stream()
                .filter(table -> input.cues().names(heads, AmountGrains.nameOf(table)))
                .toList();
        return named.stream()
                .filter(table -> Collections.disjoint(named, read))
                .flatMap(table -> input.catalog().links(table).stream())
                .filter(link -> Walk.tables(figure.block()).contains(link.parent())
                        && !input.data()
                                .isUnique(
                                        DataFacts.scan(link.child()),
                                        DataFacts.scan(link.child()).columnsAt(link.columns()),
                                        List.of()))
                .findFirst()
                .map(link -> tooCoarse(
                        figure,
                        AmountGrains.nameOf(link.child()),
                        "Join " + link.child().name() + " on " + link.inWords() + ", and count its rows."));
    }

    private static Fault tooCoarse(TableUses.Measure figure, String thing, String hint) {
        return new Fault(
                FaultCode.GRAIN_COUNTS_OTHER,
                "The question counts each " + thing + ", and this counts something that can have several.",
                hint,
                figure.aggregate().span());
    }
}
