package dev.tieout.internal.check.grain;

import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.AmountGrain;
import dev.tieout.internal.sql.facts.AmountGrains;
import dev.tieout.internal.sql.facts.Currencies;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.DependencyClosure;
import dev.tieout.internal.sql.facts.RowQueries;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A sum, average or count of values that its rows repeat, or that were merged on the way to it. */
final class FanOut {
    private final Block block;
    private final Aggregate aggregate;
    private final DataFacts data;
    private final List<Expr> groups;
    private final AmountGrains units;

    FanOut(TableUses.Measure measure, DataFacts data) {
        this.block = measure.block();
        this.aggregate = measure.aggregate();
        this.data = data;
        this.groups = aggregate.window() == null
                ? block.groupBy()
                : aggregate.window().partition();
        this.units = new AmountGrains(data, !aggregate.is("count"));
    }

    Judgement judge() {
        if (aggregate.arguments().isEmpty()) {
            return GrainCheck.passed();
        }
        Expr value = aggregate.arguments().get(0);
        List<Judgement> judgements = new ArrayList<>(List.of(judge(value)));
        if (aggregate.isSum()) {
            addedAmounts(value).forEach(amount -> judgements.add(judge(amount)));
        }
        return Judgement.worst(judgements).orElseThrow();
    }

    /** The terms of an addition, each of which has its own grain: an order's freight plus a line's amount repeats the freight. */
    private List<Expr> addedAmounts(Expr value) {
        if (Values.keepsValue(value)) {
            return addedAmounts(value.operand(0));
        }
        if (value.is("+", "-") || Choice.of(value).isPresent()) {
            return Choice.valuesOrOperands(value).stream()
                    .flatMap(term -> addedAmounts(term).stream())
                    .toList();
        }
        if (!(value instanceof Column column)) {
            return List.of();
        }
        Table table = column.source().table();
        if (table != null
                && (table.repeatedOn(column.index()).isPresent()
                        || table.timeColumn() >= 0
                        || table.statusColumn() >= 0)) {
            return column.source().isScan() || table.repeatedOn(column.index()).isPresent()
                    ? List.of(column)
                    : List.of();
        }
        if (column.source().query() instanceof Block inner) {
            return inner.aggregates()
                    ? List.of(column)
                    : inner.distinct() ? List.of() : addedAmounts(inner.output(column.index()));
        }
        return List.of();
    }

    private Judgement judge(Expr value) {
        List<AmountGrain> all = units.of(value, block);
        // A rate only scales an amount, so the amount must be seen once however fine the rates are.
        List<AmountGrain> candidates = all.stream().allMatch(this::isRate)
                ? all
                : all.stream().filter(unit -> !isRate(unit)).toList();
        if (candidates.isEmpty()) {
            return GrainCheck.passed();
        }
        // With one thing in each group, repeats leave an average as it is, and a count is plainly of the joined rows.
        boolean immune = aggregate.distinct() || !aggregate.isSum();
        if (immune && candidates.stream().allMatch(unit -> unit.isFixedBy(groups, block, data))) {
            return GrainCheck.passed();
        }
        if (aggregate.distinct()) {
            return Judgement.fail(merged(
                    candidates.get(0),
                    "DISTINCT drops amounts that are equal, also where they belong to different rows."));
        }
        List<Judgement> judgements = new ArrayList<>();
        for (AmountGrain unit : candidates) {
            Judgement judgement = judge(unit);
            if (judgement.passed()) {
                return judgement;
            }
            judgements.add(judgement);
        }
        if (isSharedOut(Rewrite.expand(value))) {
            return Judgement.undecided(
                    GrainCheck.NAME,
                    "An amount is shared out over the rows that repeat it, and the shares were not checked.");
        }
        return judgements.stream()
                .filter(judgement -> !judgement.failed())
                .findFirst()
                .orElse(judgements.get(0));
    }

    private boolean isRate(AmountGrain unit) {
        return unit.rows().stream()
                .anyMatch(source -> source.isScan() && Currencies.isRateTable(source.requireTable(), data));
    }

    private static boolean isSharedOut(Expr value) {
        return Walk.holds(
                value,
                node -> node.is("/")
                        && Walk.holds(node.operand(1), part -> part.is("count") || part instanceof Expr.Subquery));
    }

    private Judgement judge(AmountGrain unit) {
        if (unit.kind() == AmountGrain.Kind.MERGED) {
            return Judgement.fail(
                    merged(
                            unit,
                            "An inner DISTINCT, UNION or GROUP BY merges the amounts of different rows before they are added."));
        }
        if (unit.kind() == AmountGrain.Kind.INFLATED) {
            return Judgement.fail(new Fault(
                    FaultCode.GRAIN_FAN_OUT,
                    "The union gives the amount of some " + unit.name() + " more than once.",
                    "Give each " + unit.name() + " one row, in one branch only.",
                    aggregate.span()));
        }
        DependencyClosure closure = unit.in(block, Values.guards(aggregate), data);
        List<Source> open = closure.open();
        if (open.isEmpty()) {
            return GrainCheck.passed();
        }
        Source repeating = closure.repeating(open.get(0));
        List<Expr> joins = closure.conditions().stream()
                .filter(condition -> joins(condition, repeating) || joins(condition, open.get(0)))
                .toList();
        if (unit.kind() == AmountGrain.Kind.REPEATED
                && (unit.path().contains(repeating) || unit.path().isEmpty())) {
            return Judgement.fail(repeated(unit));
        }
        if (open.size() == 1 && findsOneRate(unit, repeating, joins)) {
            return GrainCheck.passed();
        }
        if (open.size() == 1 && isRange(joins, repeating)) {
            return Judgement.undecided(
                    GrainCheck.NAME,
                    "The join to " + repeating.label() + " is by a range, and ranges that overlap would repeat rows.");
        }
        boolean unjoined = joins.isEmpty() && !unit.path().contains(repeating);
        if (!unjoined
                && reference(unit, repeating).isEmpty()
                && !groups.isEmpty()
                && closure.fix(groups, List.of()).open().isEmpty()) {
            return Judgement.undecided(
                    GrainCheck.NAME,
                    "One " + unit.name() + " can count in several groups, so the groups may not add up to a total.");
        }
        return Judgement.fail(fanOut(unit, repeating, unjoined));
    }

    /** A rate may be matched by a pattern, as in {@code day LIKE month || '%'}. No key proves that, so the rows are counted. */
    private boolean findsOneRate(AmountGrain unit, Source rates, List<Expr> joins) {
        return rates.isScan()
                && Currencies.isRateTable(rates.requireTable(), data)
                && joins.stream().anyMatch(join -> !join.is("="))
                && !unit.key().isEmpty()
                && block.sources().containsAll(unit.path())
                && Walk.standsAlone(block)
                && !RowQueries.repeats(RowQueries.rowsOf(block, List.of()), List.copyOf(unit.key()), data);
    }

    private static boolean joins(Expr condition, Source source) {
        Set<Source> sources =
                Walk.columns(condition).stream().map(Column::source).collect(Collectors.toSet());
        return sources.size() > 1 && sources.contains(source);
    }

    /** Bounded on both sides by two of the source's own columns, as a rate or a price is by the dates that it is valid. */
    private static boolean isRange(List<Expr> joins, Source source) {
        return joins.stream()
                                .filter(join -> !join.is("=", "<>"))
                                .flatMap(join -> Walk.columns(join).stream())
                                .filter(column -> column.source().equals(source))
                                .map(Column::index)
                                .distinct()
                                .count()
                        > 1
                || (source.table() == null
                        && joins.stream()
                                        .filter(join -> join.is("<", "<=", ">", ">=", "BETWEEN"))
                                        .count()
                                > 1);
    }

    private Optional<Link> reference(AmountGrain unit, Source repeating) {
        return unit.rows().stream()
                .flatMap(source -> Stream.ofNullable(source.table()))
                .flatMap(table -> data.catalog().links(table).stream())
                .filter(link -> link.parent().equals(repeating.table()))
                .findFirst();
    }

    private Fault fanOut(AmountGrain unit, Source repeating, boolean unjoined) {
        String hint = reference(unit, repeating)
                .map(link -> "Join it on " + link.inWords() + ".")
                .orElse(
                        unjoined
                                ? "Give the join its condition, or remove it."
                                : "Filter with EXISTS or IN in place of the join, or first group " + repeating.label()
                                        + " by the join's key."
                                        + (aggregate.is("count") ? " Or count with DISTINCT." : ""));
        String cause = unjoined
                ? "Nothing ties " + repeating.label() + " to the other tables, so it"
                : "The join to " + repeating.label();
        return new Fault(
                FaultCode.GRAIN_FAN_OUT,
                cause + " repeats each " + unit.name() + " before it is aggregated.",
                hint,
                aggregate.span(),
                repeating.span());
    }

    private Fault repeated(AmountGrain unit) {
        return new Fault(
                FaultCode.GRAIN_REPEATED_AMOUNT,
                "The amount belongs to the " + unit.name()
                        + " and stands on each of its rows, so it is taken several times.",
                "First reduce to one row for each " + unit.name() + by(unit)
                        + ", taking MAX of the amount, and aggregate that.",
                aggregate.span());
    }

    private Fault merged(AmountGrain unit, String message) {
        return new Fault(
                FaultCode.GRAIN_DISTINCT_SUM,
                message,
                "Keep exactly one row for each " + unit.name() + by(unit) + ", and aggregate without DISTINCT.",
                aggregate.span());
    }

    private static String by(AmountGrain unit) {
        return unit.values().size() == 1 && unit.values().get(0) instanceof Column column
                ? " (GROUP BY " + column.name() + ")"
                : "";
    }
}
