package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.internal.control.Breakdown.Line;
import dev.tieout.internal.control.SlicedQuery.Filter;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Measures a control's rows that have no value of a dimension. A breakdown shows them, and a filter takes a query. */
record BlankRows(
        ControlQuery control, Slices slices, @Nullable Batch batch, Registry registry, DataFacts data) {
    private static final Catalog.Fact<Map<Optional<Period>, BigDecimal>> AMOUNTS = new Catalog.Fact<>();

    Allocation.Part part(String dimension, Slices.Time time, List<Line> lines) {
        Binding binding = slices.binding();
        Period period = control.takesPeriod() ? time.period() : null;
        List<Line> own = lines.stream().filter(line -> line.time().equals(time)).toList();
        if (binding.by().contains(dimension) && !binding.where().containsKey(dimension)) {
            int column = binding.by().indexOf(dimension) + (binding.versus() == null ? 0 : 1);
            Map<Boolean, List<Line>> isBlank = own.stream()
                    .collect(Collectors.groupingBy(
                            line -> Slicer.isBlank(line.labels().get(column))));
            BigDecimal blank = sum(isBlank.getOrDefault(true, List.of()));
            BigDecimal valued = sum(isBlank.getOrDefault(false, List.of()));
            return new Allocation.Part(period, valued, blank, isNearlyAll(blank, blank.add(valued)));
        }
        boolean keeps = binding.where().containsKey(dimension);
        Binding all = Binding.of(null, binding.period());
        Binding others = all.withWhere(without(binding.where(), dimension))
                .withExcluding(without(binding.excluding(), dimension));
        Supplier<BigDecimal> named =
                () -> keeps ? sum(own) : amount(others, null, period).subtract(sum(own));
        boolean namesBlanks = Stream.of(binding.where(), binding.excluding())
                .flatMap(values -> values.getOrDefault(dimension, List.of()).stream())
                .anyMatch(Slicer::isBlank);
        // Most books have no blanks, which one query shows for every slice.
        if (namesBlanks || Arithmetic.isZero(amount(all, dimension, period))) {
            return new Allocation.Part(period, named.get(), BigDecimal.ZERO, false);
        }
        if (!Arithmetic.isZero(named.get())) {
            BigDecimal beside = amount(others, dimension, period);
            // One value's amount may show, with no further query, that the blanks are not nearly all.
            boolean isBlank =
                    isNearlyAll(beside, beside.add(named.get())) && isNearlyAll(beside, amount(others, null, period));
            return new Allocation.Part(period, named.get(), beside, isBlank);
        }
        // The other filters may keep nothing, as when a cost has neither a product nor a customer.
        Binding scope = Arithmetic.isZero(amount(others, null, period)) ? all : others;
        BigDecimal blank = amount(scope, dimension, period);
        boolean isUnallocated = isNearlyAll(blank, amount(scope, null, period));
        return new Allocation.Part(
                period, BigDecimal.ZERO, isUnallocated ? blank : amount(others, dimension, period), isUnallocated);
    }

    /** Whether nearly all of the control's figure has no value of the dimension, in each period asked for. */
    boolean areNearlyAll(String dimension) {
        Binding all = Binding.of(null, slices.binding().period());
        return slices.times().stream()
                .map(time -> Optional.ofNullable(control.takesPeriod() ? time.period() : null))
                .allMatch(period -> {
                    BigDecimal blank = amount(all, dimension, period.orElse(null));
                    return !Arithmetic.isZero(blank) && isNearlyAll(blank, amount(all, null, period.orElse(null)));
                });
    }

    /** Over nine tenths, so that one stray row with a product does not allocate the rest. */
    private static boolean isNearlyAll(BigDecimal blank, BigDecimal all) {
        return !Arithmetic.isZero(blank)
                && all.subtract(blank).abs().movePointRight(1).compareTo(all.abs()) < 0;
    }

    private static Map<String, List<String>> without(Map<String, List<String>> values, String dimension) {
        Map<String, List<String>> rest = new HashMap<>(values);
        rest.remove(dimension);
        return rest;
    }

    private static BigDecimal sum(List<Line> some) {
        return ControlRun.amounts(some, List.of()).stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** The figure under a binding's filters, of the rows that have no value of a dimension, or of all. */
    private BigDecimal amount(Binding scope, @Nullable String blankIn, @Nullable Period period) {
        Map<Optional<Period>, BigDecimal> known = data.catalog()
                .derived(
                        AMOUNTS,
                        List.of(control.runnableSql(), scope.where(), scope.excluding(), Optional.ofNullable(blankIn)),
                        HashMap::new);
        if (!known.containsKey(Optional.ofNullable(period))) {
            List<Filter> filters = new ArrayList<>(new Slices(control, scope, registry, data).filters());
            Optional.ofNullable(blankIn)
                    .ifPresent(name -> filters.add(slices.slicer(name).keepingBlanks()));
            List<Period> periods = Stream.concat(
                            slices.periods().stream(),
                            Stream.ofNullable(batch).flatMap(shared -> shared.periods().stream()))
                    .distinct()
                    .toList();
            new FigureTable(control, filters, List.of(), periods, data)
                    .cells()
                    .forEach((position, cell) -> known.put(
                            Optional.ofNullable(position.period()),
                            cell.exact() instanceof BigDecimal figure ? figure : BigDecimal.ZERO));
            periods.forEach(each -> known.putIfAbsent(Optional.of(each), BigDecimal.ZERO));
        }
        return known.getOrDefault(Optional.ofNullable(period), BigDecimal.ZERO);
    }
}
