package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.internal.control.FigureTable.Axis;
import dev.tieout.internal.control.SlicedQuery.Filter;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts that a binding cuts a control into: the rows that it keeps, their groups, and their periods. */
final class Slices {
    static final int MOST_ROWS = 5_000;

    /** A period that has figures of its own, with its label in a comparison and then one for each unit of time. */
    record Time(@Nullable Period period, List<PeriodLabel> labels) {
        Time narrowed(PeriodLabel label) {
            return new Time(
                    label.period(),
                    Stream.concat(labels.stream(), Stream.of(label)).toList());
        }
    }

    private final ControlQuery control;
    private final Binding binding;
    private final Registry registry;
    private final Map<String, Slicer> slicers = new LinkedHashMap<>();
    private final List<Time> times;

    Slices(ControlQuery control, Binding binding, Registry registry, DataFacts data) {
        this.control = control;
        this.binding = binding;
        this.registry = registry;
        Stream.of(binding.where().keySet(), binding.excluding().keySet(), dimensions())
                .flatMap(names -> names.stream())
                .forEach(name -> slicers.computeIfAbsent(name, first -> Slicer.named(name, control, registry, data)));
        this.times =
                findTimes().stream().flatMap(time -> asRun(time, data).stream()).toList();
    }

    Binding binding() {
        return binding;
    }

    Slicer slicer(String name) {
        return Optional.ofNullable(slicers.get(name)).orElseThrow();
    }

    /** Every dimension that the binding names. */
    List<Slicer> slicers() {
        return List.copyOf(slicers.values());
    }

    /** The names in {@code by} that are no unit of time. */
    List<String> dimensions() {
        return binding.by().stream().filter(name -> bucket(name).isEmpty()).toList();
    }

    Optional<TimeBucket> bucket(String name) {
        return TimeBucket.in(name, registry);
    }

    List<Axis> axes() {
        return dimensions().stream()
                .map(name -> new Axis(slicer(name), List.of()))
                .toList();
    }

    /** The stored values that the binding keeps, for each dimension. */
    Map<String, List<Object>> kept() {
        Map<String, List<Object>> kept = new TreeMap<>();
        binding.where().forEach((name, values) -> kept.put(name, slicer(name).stored(values)));
        return kept;
    }

    List<Filter> filters() {
        List<Filter> filters = new ArrayList<>(exclusions());
        kept().forEach((name, values) -> filters.add(slicer(name).keeping(values)));
        return filters;
    }

    List<Filter> exclusions() {
        List<Filter> filters = new ArrayList<>();
        new TreeMap<>(binding.excluding())
                .forEach((name, values) ->
                        filters.add(slicer(name).without(slicer(name).stored(values))));
        return filters;
    }

    List<Time> times() {
        return times;
    }

    /** The binding's one period, as it runs. */
    @Nullable
    Period whole() {
        return times.size() == 1 ? times.get(0).period() : binding.period();
    }

    /** Empty for a control that takes none. */
    List<Period> periods() {
        return control.takesPeriod()
                ? times.stream()
                        .flatMap(time -> Stream.ofNullable(time.period()))
                        .distinct()
                        .toList()
                : List.of();
    }

    private List<Time> findTimes() {
        CalendarRules calendar = registry.calendar();
        Period period = binding.period();
        Period versus = binding.versus();
        Time whole = new Time(period, List.of());
        List<Time> found = List.of(whole);
        if (versus != null && period != null) {
            requirePeriods();
            found = List.of(
                    whole.narrowed(new PeriodLabel(versus, versus, calendar, period)),
                    whole.narrowed(new PeriodLabel(period, period, calendar, versus)));
        }
        for (TimeBucket bucket :
                binding.by().stream().flatMap(name -> bucket(name).stream()).toList()) {
            requirePeriods();
            found = found.stream()
                    .flatMap(time -> Stream.ofNullable(time.period())
                            .flatMap(all -> bucket.within(all, calendar).stream())
                            .map(part -> time.narrowed(
                                    new PeriodLabel(part, bucket.around(part.start(), calendar), calendar, null))))
                    .toList();
            if (found.size() > MOST_ROWS) {
                throw FigureTable.tooMany(MOST_ROWS);
            }
        }
        return found;
    }

    /** A series of balances stops where the data does. */
    private Optional<Time> asRun(Time time, DataFacts data) {
        if (time.period() == null || !control.isBalance()) {
            return Optional.of(time);
        }
        return ControlDates.of(control, data)
                .asRun(time.period())
                .map(period -> new Time(period, time.labels()))
                .or(() -> Optional.of(time).filter(whole -> dimensions().equals(binding.by())));
    }

    private void requirePeriods() {
        if (!control.takesPeriod() || control.query().names().size() != 1) {
            throw new BadInputException(
                    "Only a control with :start and :end, and one column, can be compared or broken down by time.");
        }
    }
}
