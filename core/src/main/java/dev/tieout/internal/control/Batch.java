package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.internal.control.FigureTable.Axis;
import dev.tieout.internal.control.FigureTable.Cell;
import dev.tieout.internal.control.FigureTable.Position;
import dev.tieout.internal.control.SlicedQuery.Filter;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Many bindings of one control, whose figures come from a few grouped queries, and whose data is checked once. A
 * {@link ControlRun} that is made while the batch is open takes its part. No figure is fetched until one is needed.
 */
public final class Batch {
    private static final Catalog.Fact<Deque<Batch>> OPEN = new Catalog.Fact<>();

    private final ControlQuery control;
    private final Registry registry;
    private final DataFacts data;
    private final Map<Binding, Slices> members = new LinkedHashMap<>();
    private final Map<Binding, Shared> shares = new HashMap<>();
    private @Nullable Boolean sound;
    private @Nullable Period hull;

    /** A binding that cannot be run is left out, so that it fails on its own. */
    public Batch(ControlQuery control, Collection<Binding> bindings, Registry registry, DataFacts data) {
        this.control = control;
        this.registry = registry;
        this.data = data;
        List<Shared> tables = new ArrayList<>();
        // What the data covers of all the periods settles it for each.
        bindings.stream()
                .flatMap(binding -> Stream.of(binding.period(), binding.versus()))
                .filter(Objects::nonNull)
                .reduce(PeriodOverlap::hull)
                .ifPresent(all -> control.timelines(data).forEach(table -> table.spanAround(all)));
        for (Binding binding : bindings) {
            attempt(() -> {
                Slices slices = add(binding, tables);
                TotalCheck.totalOf(slices, control).ifPresent(total -> add(total, tables));
                // For a series, one look at the table is cheaper than all its rows once more.
                if (slices.dimensions().equals(binding.by())) {
                    MissingFigure.wholesOf(binding).forEach(whole -> add(whole, tables));
                }
                return slices;
            });
        }
    }

    /** Does some work with the batches open. */
    public static <T> T during(List<Batch> batches, Supplier<T> work) {
        batches.forEach(batch -> open(batch.control, batch.data).push(batch));
        try {
            return work.get();
        } finally {
            batches.forEach(batch -> open(batch.control, batch.data).pop());
        }
    }

    private static Deque<Batch> open(ControlQuery control, DataFacts data) {
        return data.catalog().derived(OPEN, control.name(), ArrayDeque::new);
    }

    /** The outermost open batch that holds a binding. */
    static Optional<Batch> holding(ControlQuery control, Binding binding, DataFacts data) {
        return open(control, data).stream()
                .filter(batch -> batch.control.runnableSql().equals(control.runnableSql())
                        && batch.members.containsKey(plain(binding)))
                .reduce((inner, outer) -> outer);
    }

    /**
     * A period that holds a binding's own and those of the batches around it, where the control treats the rows of
     * every period alike. A control that passes the static checks for it passes them for each.
     */
    public static Optional<Period> sharedPeriod(ControlQuery control, Binding binding, DataFacts data) {
        return holding(control, binding, data)
                .filter(batch -> PeriodFilter.onlyBounds(control.query()) || control.isBalance())
                .flatMap(Batch::hull)
                .map(own -> open(control, data).stream()
                        .flatMap(outer -> outer.hull().stream())
                        .reduce(own, (widest, other) -> PeriodOverlap.within(widest, other) ? other : widest));
    }

    /** Only what decides a control's figures. */
    private static Binding plain(Binding binding) {
        return new Binding(null, binding.period(), binding.by(), binding.where(), null, binding.versus())
                .withExcluding(binding.excluding());
    }

    private Slices add(Binding binding, List<Shared> tables) {
        Slices slices = new Slices(control, plain(binding), registry, data);
        boolean hasItsPeriod = binding.period() != null || !control.takesPeriod();
        if (control.query().names().size() == 1 && hasItsPeriod && !members.containsKey(slices.binding())) {
            Map<String, List<Object>> kept = slices.kept();
            Shared shared = tables.stream()
                    .filter(table -> table.takes(slices, kept))
                    .findFirst()
                    .orElseGet(() -> {
                        tables.add(new Shared(slices));
                        return tables.get(tables.size() - 1);
                    });
            shared.add(slices, kept);
            members.put(slices.binding(), slices);
            shares.put(slices.binding(), shared);
        }
        return slices;
    }

    /** Empty if the shared query failed, so that each binding shows its own fault. */
    Optional<Map<Position, Cell>> cells(Slices slices) {
        return Optional.ofNullable(shares.get(plain(slices.binding()))).flatMap(shared -> shared.cells(slices));
    }

    /** Runs the query that a binding shares, if it has not run yet. */
    void fetch(Binding binding) {
        Optional.ofNullable(members.get(plain(binding))).ifPresent(this::cells);
    }

    /** Whether the data holds for all the bindings at once. If not, each must look at its own rows. */
    boolean isSound() {
        if (sound == null) {
            sound = open(control, data).stream().anyMatch(other -> other.provesSound(this))
                    || attempt(() -> DataChecks.of(
                                    control, List.copyOf(dimensions().values()), periods(), data))
                            .filter(List::isEmpty)
                            .isPresent();
        }
        return sound;
    }

    private boolean provesSound(Batch other) {
        return Boolean.TRUE.equals(sound)
                && control.runnableSql().equals(other.control.runnableSql())
                && dimensions().keySet().containsAll(other.dimensions().keySet())
                && Set.copyOf(periods()).containsAll(other.periods());
    }

    private Map<String, Filter> dimensions() {
        Map<String, Filter> dimensions = new TreeMap<>();
        members.values().stream()
                .flatMap(slices -> slices.slicers().stream())
                .forEach(slicer -> dimensions.put(slicer.dimension().name(), Filter.any(slicer)));
        return dimensions;
    }

    /** From the first of all the bindings' days to the last. */
    private Optional<Period> hull() {
        if (hull == null) {
            hull = periods().stream().reduce(PeriodOverlap::hull).orElse(null);
        }
        return Optional.ofNullable(hull);
    }

    List<Period> periods() {
        return periods(members.values());
    }

    private static List<Period> periods(Collection<Slices> all) {
        return all.stream()
                .flatMap(slices -> slices.periods().stream())
                .distinct()
                .toList();
    }

    private static <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (BadInputException | FaultException e) {
            return Optional.empty();
        }
    }

    /** Bindings that differ only in their periods, and in kept values that are the same or have nothing in common. */
    private final class Shared {
        private final Slices first;
        private final List<Slices> all = new ArrayList<>();
        private final Map<String, List<List<Object>>> sets = new TreeMap<>();
        private final Map<List<@Nullable Object>, Map<Position, Cell>> bySets = new HashMap<>();
        private @Nullable Boolean ran;

        Shared(Slices first) {
            this.first = first;
        }

        boolean takes(Slices slices, Map<String, List<Object>> kept) {
            return slices.dimensions().equals(first.dimensions())
                    && slices.binding().excluding().equals(first.binding().excluding())
                    && kept.keySet().equals(sets.keySet())
                    && kept.entrySet().stream()
                            .allMatch(entry -> fits(entry.getValue(), sets.getOrDefault(entry.getKey(), List.of())));
        }

        /** Text that differs only in case may be equal to the engine. */
        private boolean fits(List<Object> values, List<List<Object>> known) {
            return known.contains(values)
                    || (control.isOneAggregate()
                            && known.stream().allMatch(set -> Collections.disjoint(folded(set), folded(values))));
        }

        private static List<String> folded(List<Object> values) {
            return values.stream()
                    .map(value -> DataFacts.text(value).strip().toLowerCase(Locale.ROOT))
                    .toList();
        }

        void add(Slices slices, Map<String, List<Object>> kept) {
            all.add(slices);
            kept.forEach((name, values) -> {
                List<List<Object>> known = sets.computeIfAbsent(name, any -> new ArrayList<>());
                if (!known.contains(values)) {
                    known.add(values);
                }
            });
        }

        Optional<Map<Position, Cell>> cells(Slices slices) {
            if (ran == null) {
                ran = attempt(this::run).isPresent();
            }
            List<Object> places = slices.kept().entrySet().stream()
                    .<Object>map(entry -> BigDecimal.valueOf(
                            sets.getOrDefault(entry.getKey(), List.of()).indexOf(entry.getValue())))
                    .toList();
            return ran ? Optional.of(bySets.getOrDefault(places, Map.of())) : Optional.empty();
        }

        private Map<Position, Cell> run() {
            List<Axis> axes = Stream.concat(
                            sets.entrySet().stream()
                                    .map(entry -> new Axis(first.slicer(entry.getKey()), entry.getValue())),
                            first.axes().stream())
                    .toList();
            Map<Position, Cell> cells = new FigureTable(control, first.exclusions(), axes, periods(all), data).cells();
            cells.forEach((key, cell) -> bySets.computeIfAbsent(
                            key.labels().subList(0, sets.size()), any -> new LinkedHashMap<>())
                    .put(new Position(key.period(), key.labels().subList(sets.size(), axes.size())), cell));
            return cells;
        }
    }
}
