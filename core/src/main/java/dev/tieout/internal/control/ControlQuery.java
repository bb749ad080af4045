package dev.tieout.internal.control;

import dev.tieout.Control;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.resolve.Resolver;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A control, resolved against the warehouse. */
public record ControlQuery(Control control, Query query, String runnableSql) {
    private static final Set<String> PARAMETERS = Set.of("start", "end");

    /** Throws a {@link FaultException} if the control is not one read-only query on this warehouse. */
    public static ControlQuery of(Metric metric, Registry registry, Catalog catalog) {
        Resolver.Resolved resolved = Resolver.resolve(metric.controlSql(), catalog, registry.functions(), PARAMETERS);
        return new ControlQuery(
                ControlSignature.ofSql(metric, resolved.query(), registry, catalog),
                resolved.query(),
                resolved.runnableSql());
    }

    /** A control that was given with the query. */
    public static ControlQuery adhoc(String sql, Registry registry, Catalog catalog) {
        Resolver.Resolved resolved = Resolver.resolve(sql, catalog, registry.functions(), PARAMETERS);
        Control control = new Control(Control.State.ADHOC, null, sql, Fingerprint.of(List.of(resolved.runnableSql())));
        return new ControlQuery(control, resolved.query(), resolved.runnableSql());
    }

    public @Nullable Metric metric() {
        return control.metric();
    }

    public String name() {
        return metric() == null ? "the query" : metric().name();
    }

    boolean isBalance() {
        return metric() != null && metric().kind() == Metric.Kind.BALANCE;
    }

    public boolean takesPeriod() {
        return PeriodFilter.parameters(query).findAny().isPresent();
    }

    /** Whether it is one figure of aggregates over one SELECT's rows, which a GROUP BY can then slice. */
    boolean isOneAggregate() {
        return query instanceof Block block
                && block.outputs().size() == 1
                && FlatSelect.of(block).isOneAggregate();
    }

    /** Whether an opening balance or a fixed fee is added to what the rows give. */
    boolean addsAConstant() {
        return addsAConstant(Rewrite.expand(query.output(0)));
    }

    private static boolean addsAConstant(Expr value) {
        return value instanceof Expr.Operation
                && value.operands().stream()
                        .anyMatch(part ->
                                (value.is("+", "-") && isConstant(part) && !isZero(part)) || addsAConstant(part));
    }

    private static boolean isConstant(Expr value) {
        return Values.leaves(value).isEmpty();
    }

    private static boolean isZero(Expr value) {
        return value.isNumber(0);
    }

    /** Whether it is a balance that adds up all the rows before its date. */
    public boolean isRunningTotal(DataFacts data) {
        return isBalance() && !ControlDates.of(this, data).isSnapshot();
    }

    /** Whether it takes the rows of a single date, though its metric may not be declared a balance. */
    public boolean readsOneDate(DataFacts data) {
        return SlicedQuery.measuring(query, data.catalog()).stream()
                .flatMap(ControlDates.of(this, data)::periodTests)
                .anyMatch(test -> test.is("="));
    }

    public static Map<String, LocalDate> parameters(@Nullable Period period) {
        return period == null ? Map.of() : Map.of("start", period.start(), "end", period.end());
    }

    /** The aggregates that its first column is made of. */
    private Stream<Expr> figure() {
        return Walk.nodes(Rewrite.expand(query.output(query.names().size() - 1)));
    }

    /** Whether it counts things, as against adding up amounts. */
    public boolean isCount() {
        List<Expr> aggregates =
                figure().filter(Expr.Aggregate.class::isInstance).toList();
        return !aggregates.isEmpty() && aggregates.stream().allMatch(aggregate -> aggregate.is("count")) && !isRatio();
    }

    /** Whether it divides by an aggregate or picks one value, so that no rows give no figure, and not zero. */
    public boolean isRatio() {
        return figure().anyMatch(node ->
                (node instanceof Expr.Aggregate aggregate && !aggregate.isSum() && !aggregate.is("count"))
                        || (node.is("/") && !Values.leaves(node.operand(1)).isEmpty()));
    }

    /** For a control that divides one aggregate by another, a query for the second: the weight of each slice. */
    public Optional<ControlQuery> denominator() {
        if (!(query instanceof Block block) || !block.aggregates()) {
            return Optional.empty();
        }
        List<Expr> divisors = Walk.nodes(block.output(0))
                .flatMap(node -> divisor(node).stream())
                .toList();
        return divisors.stream()
                .filter(only -> divisors.size() == 1)
                .map(divisor -> block.withOutputs(List.of(divisor)))
                .map(part -> new ControlQuery(control, part, SqlWriter.of(part)))
                .findFirst();
    }

    /** A mean divides by its count. */
    private static Optional<Expr> divisor(Expr node) {
        if (node instanceof Expr.Aggregate mean && mean.is("avg") && mean.window() == null) {
            List<String> pieces = new ArrayList<>(mean.call().pieces());
            pieces.set(0, pieces.get(0).replaceFirst("(?i)avg", "COUNT"));
            Expr.Operation count = new Expr.Operation("count", mean.operands(), pieces, mean.span());
            return Optional.of(new Expr.Aggregate(count, mean.arguments(), mean.distinct(), mean.filter(), null));
        }
        return node.is("/") && Walk.holdsAggregate(node.operand(1)) ? Optional.of(node.operand(1)) : Optional.empty();
    }

    /** Whether the figures of slices add up to the whole's. */
    public boolean isAdditive() {
        return isLinear(query.output(query.names().size() - 1));
    }

    /** Whether a value is made of sums and counts, each times a constant. */
    private static boolean isLinear(Expr value) {
        if (value instanceof Expr.Aggregate call) {
            return (call.isSum() || call.is("count"))
                    && !call.distinct()
                    && call.window() == null
                    && call.arguments().stream()
                            .flatMap(argument -> Values.leaves(argument).stream())
                            .allMatch(leaf -> !call.isSum() || isOfRowsOrLinear(leaf));
        } else if (!(value instanceof Expr.Operation)) {
            return isZero(value) || isOfRowsOrLinear(value);
        }
        List<Expr> parts = value.operands();
        List<Expr> varying = parts.stream().filter(part -> !isConstant(part)).toList();
        if (value.is("+", "-", "SIGN", "coalesce", "ifnull")) {
            return parts.stream().allMatch(ControlQuery::isLinear);
        }
        return varying.size() == 1
                && (value.is("*") || (value.is("/", "round", "cast", "::") && !isConstant(parts.get(0))))
                && isLinear(varying.get(0));
    }

    private static boolean isOfRowsOrLinear(Expr leaf) {
        return !(leaf instanceof Expr.Literal)
                && Values.origins(leaf).stream()
                        .allMatch(origin ->
                                !Walk.holdsAggregate(Rewrite.expand(origin.value())) || isLinear(origin.value()));
    }

    /** The days with rows in each table that it keeps to its period. */
    public List<Timeline> timelines(DataFacts data) {
        return ControlDates.of(this, data).timelines();
    }
}
