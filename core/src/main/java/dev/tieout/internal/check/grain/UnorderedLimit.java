package dev.tieout.internal.check.grain;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A LIMIT with no ORDER BY that drops rows before an aggregate takes them, or that stands for a ranking. */
final class UnorderedLimit {
    private UnorderedLimit() {}

    static Optional<Judgement> judge(CheckInput input) {
        if (input.cues().has(Cue.SAMPLE)) {
            return Optional.empty();
        }
        Stream<Block> beneathAggregates = input.uses().measures().stream().flatMap(measure -> feeding(measure.block()));
        Stream<Block> rankings =
                input.query().branches().stream().filter(block -> input.cues().has(Cue.RANKING));
        return Stream.concat(beneathAggregates, rankings)
                .filter(block -> block.isLimited()
                        && !isOrdered(block)
                        && input.ownBlocks().contains(block))
                .flatMap(block -> judge(block, input.data()).stream())
                .findFirst()
                .or(() -> input.ownBlocks().stream()
                        .flatMap(block -> oneOfSeveralLevels(block, input).stream())
                        .findFirst());
    }

    /** In a table with a row for each account and date, the order of the dates leaves the account to chance. */
    private static Optional<Judgement> oneOfSeveralLevels(Block block, CheckInput input) {
        Optional<Expr.Aggregate> numbering = Walk.aggregates(block.outputs()).stream()
                .filter(call -> call.is("row_number")
                        && Objects.requireNonNull(call.window()).partition().isEmpty())
                .findFirst();
        List<Expr> order = numbering
                .map(call -> Objects.requireNonNull(call.window()).order())
                .orElse(block.ordering().values());
        Expr pick = numbering.isPresent()
                ? firstNumbered(numbering.get(), input)
                : block.ordering().limit();
        if (!(pick instanceof Expr.Literal limit
                && limit.isNumber(1)
                && !block.aggregates()
                && Walk.standsAlone(block)
                && order.size() == 1
                && order.get(0) instanceof Expr.Column date
                && date.source().isScan()
                && date.index() == date.source().requireTable().timeColumn())) {
            return Optional.empty();
        }
        Table table = date.source().requireTable();
        boolean showsALevel = block.outputs().stream()
                .filter(output -> !Walk.holdsAggregate(output))
                .flatMap(output -> Values.tableColumns(output).stream())
                .anyMatch(column -> column.source().equals(date.source())
                        && table.rules().levels().stream().anyMatch(name -> table.indexOf(name) == column.index()));
        return showsALevel && RowQueries.repeats(RowQueries.rowsOf(block, List.of()), order, input.data())
                ? Optional.of(Judgement.fail(new Fault(
                        FaultCode.GRAIN_UNORDERED_LIMIT,
                        "Several rows of " + table.name() + " share each " + date.name()
                                + ", and this keeps an arbitrary one.",
                        "Add up all rows of the date, or filter on the one that is asked about.",
                        limit.span())))
                : Optional.empty();
    }

    /** What a row's number must equal, if an outer SELECT picks one. */
    private static @Nullable Expr firstNumbered(Expr.Aggregate number, CheckInput input) {
        return input.ownNodes().stream()
                .filter(test -> test.is("=") && Values.parts(test.operand(0)).contains(number))
                .map(test -> test.operand(1))
                .findFirst()
                .orElse(null);
    }

    /** The SELECTs that give rows to one, in its FROM or through IN. */
    private static Stream<Block> feeding(Block block) {
        Stream<Query> lists = Walk.nodes(block.predicates()).stream()
                .filter(test -> test.is("IN", "NOT IN"))
                .flatMap(test -> Walk.subqueries(test.operand(test.operands().size() - 1)))
                .map(Expr.Subquery::query);
        return Stream.concat(
                        block.sources().stream()
                                .filter(source -> source.recursion() == null)
                                .flatMap(source -> Stream.ofNullable(source.query())),
                        lists)
                .flatMap(query -> query.branches().stream())
                .flatMap(inner -> Stream.concat(Stream.of(inner), feeding(inner)));
    }

    private static boolean isOrdered(Block block) {
        return !block.ordering().keys().isEmpty()
                || (!block.aggregates()
                        && block.sources().size() == 1
                        && block.sources().get(0).query() instanceof Block inner
                        && isOrdered(inner));
    }

    private static Optional<Judgement> judge(Block block, DataFacts data) {
        Expr limit = Objects.requireNonNull(block.ordering().limit());
        if (!Walk.standsAlone(block)) {
            return Optional.of(Judgement.undecided(
                    GrainCheck.NAME, "A LIMIT has no ORDER BY, and whether it drops rows was not checked."));
        }
        boolean cuts = data.exists("SELECT COUNT(*) FROM (" + SqlWriter.of(block.withOrdering(Block.Ordering.NONE))
                + ") every_row HAVING COUNT(*) > (SELECT COUNT(*) FROM (" + SqlWriter.of(block) + ") kept)");
        return cuts
                ? Optional.of(Judgement.fail(new Fault(
                        FaultCode.GRAIN_UNORDERED_LIMIT,
                        "The LIMIT has no ORDER BY, so it keeps arbitrary rows and drops the rest.",
                        "Remove the LIMIT, or order by the figure that the question ranks.",
                        limit.span())))
                : Optional.empty();
    }
}
