package dev.tieout.internal.calculation;

import dev.tieout.Binding;
import dev.tieout.Verdict;
import dev.tieout.internal.control.Allocation;
import dev.tieout.internal.control.MetricShape;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What a calculation needs of the registry and the warehouse. */
public interface Controls {
    Registry registry();

    /** The figures and label of a binding that has no calculation, statement or list of periods. */
    Verdict verdict(Binding plain);

    /** Does work during which the figures of these bindings share a few grouped queries. */
    <T> T together(List<Binding> bindings, Supplier<T> work);

    /** Why the data has no figure of the metric for the period, if it has none. */
    Optional<String> whyNoFigure(Metric metric, Period period);

    /** Whether a table that has its rows by the month has none for a month of the period. */
    boolean skipsAMonth(Metric metric, Period period);

    Optional<Period> span(Metric metric);

    /** For arithmetic that a calculation does on a metric, such as its plan's. */
    Allocation allocation(Formula formula, Metric metric, Binding plain);

    MetricShape shape(Metric metric);

    boolean canSlice(Metric metric, String dimension);
}
