package dev.tieout.internal.check.period;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.sql.facts.ColumnNames;
import dev.tieout.internal.sql.facts.DependencyClosure;
import dev.tieout.internal.sql.facts.Exposed;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Metric;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A level, such as a balance or a number of seats, that is added up over several of its dates. */
final class SummedLevel {
    private final CheckInput input;
    private final Block block;
    private final Expr.Aggregate sum;

    private SummedLevel(CheckInput input, Block block, Expr.Aggregate sum) {
        this.input = input;
        this.block = block;
        this.sum = sum;
    }

    static List<Judgement> judge(CheckInput input) {
        return Walk.blocks(input.query()).stream()
                .flatMap(block -> Walk.aggregates(block.expressions()).stream()
                        .distinct()
                        .filter(sum -> sum.isSum() && !sum.arguments().isEmpty())
                        .flatMap(sum -> new SummedLevel(input, block, sum).judge().stream()))
                .toList();
    }

    /** The registry lists it under {@code levels}, or a balance's control adds it up in a table that is keyed by its day. */
    static boolean isLevel(Expr.Column column, CheckInput input) {
        Table table = column.source().requireTable();
        if (!table.rules().levels().isEmpty()) {
            return table.rules().levels().stream().anyMatch(name -> table.indexOf(name) == column.index());
        }
        return balanceColumns(table, input).contains(column.index());
    }

    private static List<Integer> balanceColumns(Table table, CheckInput input) {
        return table.keys().stream().noneMatch(key -> key.contains(table.timeColumn()))
                ? List.of()
                : input.registry().metrics().stream()
                        .filter(metric -> metric.kind() == Metric.Kind.BALANCE)
                        .flatMap(metric -> input.figureOf(metric).stream())
                        .filter(node -> node.is("sum", "total"))
                        .flatMap(node -> Values.tableColumns(node).stream())
                        .filter(column -> table.equals(column.source().table()))
                        .map(Expr.Column::index)
                        .toList();
    }

    private Optional<Judgement> judge() {
        if (isChange(sum.arguments().get(0)) || input.cues().has(Cue.LEVEL_TIMES_TIME) || isAveraged()) {
            return Optional.empty();
        }
        for (Expr.Column column : Values.tableColumns(sum.arguments().get(0))) {
            Table table = column.source().requireTable();
            boolean level = isLevel(column, input);
            boolean mayBeLevel = table.rules().levels().isEmpty()
                    && input.control() == null
                    && !balanceColumns(table, input).isEmpty();
            int time = Timeline.clockOf(table, input.catalog());
            Optional<Judgement> judgement =
                    time >= 0 && (level || mayBeLevel) ? judge(column, time, level) : Optional.empty();
            if (judgement.isPresent()) {
                return judgement;
            }
        }
        return Optional.empty();
    }

    /** One level less another is a change, and changes add up. */
    private boolean isChange(Expr value) {
        if (Walk.holds(value, node -> node.is("lag", "lead"))) {
            return true;
        }
        boolean subtracts = Walk.holds(
                value,
                node -> node.is("-")
                        && node.operands().size() > 1
                        && Values.tableColumns(node).stream()
                                        .filter(column -> isLevel(column, input))
                                        .map(Expr.Column::source)
                                        .distinct()
                                        .count()
                                > 1);
        boolean signsByDate = Walk.holds(
                value,
                node -> Choice.of(node)
                        .filter(choice -> choice.values().stream()
                                        .anyMatch(result ->
                                                Walk.holds(result, part -> part.is("SIGN", "-") || part.isNumber(-1)))
                                && Walk.columns(choice.tests())
                                        .flatMap(column -> Values.tableColumns(column).stream())
                                        .anyMatch(this::isTime))
                        .isPresent());
        return subtracts
                || signsByDate
                || Values.leaves(value).stream()
                        .flatMap(leaf -> leaf instanceof Expr.Aggregate inner
                                ? inner.arguments().stream()
                                : Values.origins(leaf).stream().map(Values.Origin::value))
                        .anyMatch(this::isChange);
    }

    private boolean isTime(Expr.Column column) {
        return column.index() == Timeline.clockOf(column.source().requireTable(), input.catalog());
    }

    /** Divided by a count of dates or by another such sum, it gives an average. */
    private boolean isAveraged() {
        return (input.cues().hasAny(Cue.AVERAGE, Cue.PER_UNIT_OF_TIME)
                        || (input.cues().has(Cue.RATIO) && !input.cues().has(Cue.OTHER_DATES))
                        || input.cues().words().size() == 0)
                && input.ownNodes().stream()
                        .filter(node -> node.is("/"))
                        .anyMatch(
                                node -> Walk.holds(Rewrite.expand(node), sum::equals) || Walk.holds(node, sum::equals));
    }

    private Optional<Judgement> judge(Expr.Column level, int time, boolean known) {
        Source source = level.source();
        Table table = source.requireTable();
        List<Expr> groups =
                sum.window() == null ? block.groupBy() : sum.window().partition();
        List<Expr> holder =
                holderOf(table, time).stream().<Expr>map(source::column).toList();
        Expr date = source.column(time);
        List<Block> grouping = Walk.blocks(block).stream()
                .filter(inner -> (!inner.equals(block) || sum.window() != null)
                        && inner.aggregates()
                        && Walk.sources(inner).anyMatch(source::equals))
                .toList();
        // Groups that are not by date hold different things, and their own sum is judged where it stands.
        if (grouping.stream()
                .anyMatch(inner -> inner.groupBy().stream().noneMatch(key -> readsDate(key, source, time)))) {
            return Optional.empty();
        }
        List<Expr> keys = grouping.isEmpty() ? holder : List.of();
        DependencyClosure closure = new DependencyClosure(block, Set.of(source), Values.guards(sum), input.data())
                .fix(groups, List.of())
                .fix(keys, List.of());
        if (closure.fixes(List.of(date), List.of())
                || (sum.window() == null && closure.open().isEmpty())) {
            return Optional.empty();
        }
        List<Expr> guards = RowQueries.guardsIn(block, sum);
        Optional<Exposed> exposed = Walk.standsAlone(block)
                        && groups.stream().noneMatch(Walk::holdsAggregate)
                        && guards.size() == Values.guards(sum).size()
                ? Exposed.in(
                        block,
                        source,
                        Stream.concat(Stream.of(date), keys.stream()).toList())
                : Optional.empty();
        if (exposed.isEmpty()) {
            return known
                    ? undecided("Whether " + level.name() + " is added up over several dates was not checked.")
                    : Optional.empty();
        }
        List<Expr> values = exposed.get().values();
        if (!RowQueries.variesWithin(
                RowQueries.rowsOf(exposed.get().block(), guards),
                Stream.concat(groups.stream(), values.stream().skip(1)).toList(),
                values.get(0),
                input.data())) {
            return Optional.empty();
        }
        boolean running = sum.window() != null && !sum.window().order().isEmpty();
        if (!known && !(running && !input.cues().has(Cue.EARLIER_DATES))) {
            return undecided(level.name() + " is added up over the dates of " + table.name()
                    + ", which holds balances. That is right only if it is no level.");
        }
        return Optional.of(Judgement.fail(new Fault(
                FaultCode.PERIOD_SUMMED_BALANCE,
                level.name() + " is a level, and this " + (running ? "running total " : "")
                        + "adds up its values on several dates.",
                running
                        ? "Show each date's own total, with no window."
                        : "Keep only the last " + table.name() + "." + table.nameOf(time)
                                + " of the period, or group by it.",
                sum.span())));
    }

    private boolean readsDate(Expr key, Source source, int time) {
        return Walk.columns(key).stream()
                .flatMap(column -> Values.tableColumns(column).stream())
                .anyMatch(column -> (column.source().equals(source) && column.index() == time)
                        || ColumnNames.speaksOfTime(column.name()));
    }

    /** The columns that say whose level it is, so that each account's last balance may be of another day. */
    private List<Integer> holderOf(Table table, int time) {
        return table.keys().stream()
                .filter(key -> key.contains(time))
                .findFirst()
                .orElseGet(() -> IntStream.range(0, table.fields().size())
                        .boxed()
                        .filter(column -> !table.isKey(column)
                                && !table.fields().get(column).hidden()
                                && !ColumnNames.speaksOfTime(table.nameOf(column))
                                && !input.data().holdsDates(table, column))
                        .filter(column -> table.entityOf(column).isPresent()
                                || table.references().stream()
                                        .anyMatch(
                                                reference -> reference.columns().contains(column))
                                || table.nameOf(column).toLowerCase(Locale.ROOT).endsWith("id")
                                || input.data().sample(table, column).orElse(0) instanceof String)
                        .toList())
                .stream()
                .filter(column -> column != time)
                .toList();
    }

    private static Optional<Judgement> undecided(String message) {
        return Optional.of(Judgement.undecided(PeriodCheck.NAME, message));
    }
}
