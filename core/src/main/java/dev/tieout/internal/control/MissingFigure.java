package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.TableRules.TimeGrain;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Says why the data has no figure for a period that it spans, where a control would still give a number. */
public final class MissingFigure {
    private static final Catalog.Fact<Set<Period>> FOUND = new Catalog.Fact<>();

    private final ControlQuery control;
    private final ControlDates dates;
    private final Registry registry;
    private final DataFacts data;

    private MissingFigure(ControlQuery control, Registry registry, DataFacts data) {
        this.control = control;
        this.dates = ControlDates.of(control, data);
        this.registry = registry;
        this.data = data;
    }

    /** The cause and what to ask instead. Empty where each of the binding's periods has a figure. */
    public static Optional<String> reason(ControlQuery control, Binding binding, Registry registry, DataFacts data) {
        if (!control.takesPeriod()) {
            return Optional.empty();
        }
        MissingFigure missing = new MissingFigure(control, registry, data);
        return new Slices(control, timesOf(binding, registry), registry, data)
                .periods().stream()
                        .flatMap(period -> missing.partOfARow(period).stream())
                        .findFirst()
                        .or(() -> wholesOf(binding).stream()
                                .flatMap(whole -> missing.noRows(whole, binding).stream())
                                .findFirst());
    }

    private static Binding timesOf(Binding binding, Registry registry) {
        return Binding.of(null, binding.period())
                .withVersus(binding.versus())
                .withBy(binding.by().stream()
                        .filter(name -> TimeBucket.in(name, registry).isPresent())
                        .toList());
    }

    /** The unsliced figure of each period that a binding names. */
    static List<Binding> wholesOf(Binding binding) {
        return Stream.of(binding.period(), binding.versus())
                .filter(Objects::nonNull)
                .map(period -> Binding.of(binding.metric(), period))
                .toList();
    }

    /** A table with a row a month has no figure for half of one, and no balance in the middle of one. */
    private Optional<String> partOfARow(Period period) {
        for (Timeline table : dates.timelines()) {
            for (LocalDate edge : control.isBalance() ? List.of(period.end()) : List.of(period.start(), period.end())) {
                LocalDate inside = edge.equals(period.end()) ? period.lastDay() : edge;
                Optional<TimeGrain> grain =
                        edge.getDayOfYear() == 1 && !registry.calendar().hasFiscalYear()
                                ? Optional.empty()
                                : table.grainAt(inside);
                if (grain.isPresent() && !isBoundary(edge, grain.get(), table) && !isOwnDay(period, table)) {
                    String unit = (table.calendar().equals(registry.calendar()) ? "" : "calendar ")
                            + grain.get().name().toLowerCase(Locale.ROOT);
                    return Optional.of(
                            "The table " + table.filterColumn().table().name() + " has its rows by the "
                                    + unit + ", so it has no figure for "
                                    + (control.isBalance() ? lastDayOf(period) : period).inWords() + ". Ask for "
                                    + (control.isBalance() ? "the end of a " + unit : "whole " + unit + "s") + ".");
                }
            }
        }
        return Optional.empty();
    }

    private boolean isBoundary(LocalDate edge, TimeGrain grain, Timeline table) {
        Period whole = TimeBucket.valueOf(grain.name()).around(edge, table.calendar());
        boolean startsOne = whole.start().equals(edge);
        if (table.filterColumn().table().rules().timeGrain() != null
                || !table.calendar().weeks().isEmpty()) {
            return startsOne;
        }
        return edge.getDayOfMonth() == 1
                && (grain == TimeGrain.MONTH
                        || startsOne
                        || table.hasRowsIn(new Period(edge.minusDays(1), edge.plusDays(1))));
    }

    private boolean isOwnDay(Period period, Timeline table) {
        return dates.isSnapshot() && table.hasRowsIn(lastDayOf(period));
    }

    private static Period lastDayOf(Period period) {
        return new Period(period.lastDay(), period.end());
    }

    /** Takes note of a period in which a slice of a control has a figure, so that its tables need no look. */
    static void noteFound(ControlQuery control, Period period, DataFacts data) {
        found(control, data).add(period);
    }

    private static Set<Period> found(ControlQuery control, DataFacts data) {
        return data.catalog().derived(FOUND, control.runnableSql(), HashSet::new);
    }

    /** In a batch a figure costs no query of its own. Else one row of the table is cheaper. */
    private boolean isKnownToHaveRows(Binding slice, Period period) {
        if (!found(control, data).contains(period)) {
            Batch.holding(control, slice, data).ifPresent(batch -> batch.fetch(slice));
        }
        return found(control, data).contains(period);
    }

    /** A month that was never loaded, or a day between two snapshots, has no figure. A ledger's balance still has one. */
    private Optional<String> noRows(Binding whole, Binding slice) {
        Period period = Objects.requireNonNull(whole.period());
        BooleanSupplier foundNothing = new ControlRun(control, whole, registry, data)::foundNothing;
        if (isKnownToHaveRows(slice, period) || isKnownToHaveRows(whole, period)) {
            return Optional.empty();
        }
        Optional<String> reason = dates.isSnapshot()
                ? Optional.of("There is no snapshot of " + control.name() + " for "
                        + lastDayOf(dates.asRun(period).orElse(period)).inWords()
                        + ", and that is not a balance of zero. Ask for a day that has one.")
                : dates.undated().stream()
                        .map(table ->
                                "The table " + table.filterColumn().table().name()
                                        + " has no rows with a date that can be read, such as " + period.start() + ".")
                        .findFirst()
                        .or(() -> dates.timelines().stream()
                                .filter(table -> !table.hasRowsIn(period))
                                .map(table -> "The table "
                                        + table.filterColumn().table().name() + " has no rows for " + period.inWords()
                                        + ".")
                                .findFirst());
        return reason.filter(any -> foundNothing.getAsBoolean());
    }
}
