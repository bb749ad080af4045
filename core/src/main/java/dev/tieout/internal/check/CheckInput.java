package dev.tieout.internal.check;

import dev.tieout.Rows;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.question.cues.Cues;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A resolved query, with all that the checks may know of what it should answer, and the parts that they all read. */
public final class CheckInput {
    private static final Catalog.Fact<Optional<Query>> CONTROL = new Catalog.Fact<>();

    private final Query query;
    private final Registry registry;
    private final DataFacts data;
    private final Cues cues;
    private final @Nullable Metric metric;
    private final @Nullable Query control;
    private final List<Period> periods;
    private final List<Source> sources = new ArrayList<>();
    private final List<Block> ownBlocks;
    private final List<Expr> ownNodes = new ArrayList<>();
    private @Nullable TableUses uses;
    private @Nullable Rows result;

    /**
     * @param metric the metric that is bound or asked for
     * @param control the bound control's query
     * @param periods none, the one asked about, or the two that are compared
     */
    public CheckInput(
            Query query,
            Registry registry,
            DataFacts data,
            Cues cues,
            @Nullable Metric metric,
            @Nullable Query control,
            List<Period> periods) {
        this.query = query;
        this.registry = registry;
        this.data = data;
        this.cues = cues;
        this.metric = metric;
        this.control = control;
        this.periods = periods;
        this.ownBlocks = new ArrayList<>(Walk.blocks(query));
        ownBlocks.forEach(block -> sources.addAll(block.sources()));
        for (Source source : sources) {
            if (source.table() != null && source.query() != null) {
                ownBlocks.removeAll(Walk.blocks(source.query()));
            }
        }
        ownBlocks.forEach(block -> ownNodes.addAll(Walk.nodes(block.expressions())));
    }

    /** Adds what the query returned, where it has been run. */
    public CheckInput withResult(Rows rows) {
        this.result = rows;
        return this;
    }

    /** Whether the query was run, and each aggregated column of its result holds only NULL. */
    public boolean hasNoFigure() {
        List<Expr> outputs = query.branches().get(0).outputs();
        return result != null
                && result.values().stream()
                        .allMatch(row -> IntStream.range(0, outputs.size())
                                .allMatch(index -> !Walk.holdsAggregate(outputs.get(index)) || row.get(index) == null));
    }

    public Query query() {
        return query;
    }

    public Registry registry() {
        return registry;
    }

    public DataFacts data() {
        return data;
    }

    public Cues cues() {
        return cues;
    }

    public @Nullable Metric metric() {
        return metric;
    }

    public @Nullable Query control() {
        return control;
    }

    public List<Period> periods() {
        return periods;
    }

    /** The parts of the figures of the registry's controls. */
    public List<Expr> controlNodes() {
        return registry.metrics().stream()
                .flatMap(other -> figureOf(other).stream())
                .toList();
    }

    /** The parts of the figure of a metric's control. */
    public List<Expr> figureOf(Metric other) {
        return Walk.nodes(queryOf(other).stream()
                .flatMap(query -> query.branches().stream())
                .flatMap(branch -> branch.outputs().stream())
                .map(Rewrite::expand)
                .toList());
    }

    /** A metric's control. Empty for a formula, and for a control that does not resolve, which is for lint to report. */
    public Optional<Query> queryOf(Metric other) {
        return catalog().derived(CONTROL, other.name(), () -> {
            try {
                return other.formula() != null
                        ? Optional.empty()
                        : Optional.of(
                                ControlQuery.of(other, registry, catalog()).query());
            } catch (FaultException broken) {
                return Optional.empty();
            }
        });
    }

    public Catalog catalog() {
        return data.catalog();
    }

    /** The tables and views that the query reads, also through views. */
    public List<Table> tables() {
        return Walk.tablesOf(sources);
    }

    /** The SELECTs that the query's author wrote. A view's text is the warehouse's, and not the query's to mend. */
    public List<Block> ownBlocks() {
        return Collections.unmodifiableList(ownBlocks);
    }

    public List<Expr> ownNodes() {
        return Collections.unmodifiableList(ownNodes);
    }

    /** The ways in which tables reach the result, through every view. */
    public TableUses uses() {
        if (uses == null) {
            uses = new TableUses(query, source -> false);
        }
        return uses;
    }

    /** As {@link #uses()}, with some views taken as tables. */
    public TableUses uses(Predicate<Source> isLeaf) {
        return sources.stream().anyMatch(isLeaf) ? new TableUses(query, isLeaf) : uses();
    }
}
