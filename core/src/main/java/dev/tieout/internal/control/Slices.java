package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts that a binding cuts a control into: each is some rows, a period, and the labels of its row. */
final class Slices {
    private static final int MOST_SLICES = 5_000;

    /** Each row is tested for each value, so with more than this an index on the dimension would do better. */
    private static final int MOST_TOGETHER = 64;

    /** The slices that one dimension cuts a parent into, which one pass over the parent's rows can give. */
    record Siblings(Slice parent, List<Overlay> overlays) {}

    /** One run of the control, or else the result at {@code place} of a run for all its siblings. */
    record Slice(
            List<@Nullable Object> labels,
            Overlay overlay,
            Map<String, Object> parameters,
            @Nullable Siblings siblings,
            int place) {
        Slice(List<@Nullable Object> labels, Overlay overlay, Map<String, Object> parameters) {
            this(labels, overlay, parameters, null, 0);
        }

        Slice and(List<@Nullable Object> moreLabels, Overlay more, Map<String, ?> moreParameters) {
            List<@Nullable Object> allLabels = new ArrayList<>(labels);
            allLabels.addAll(moreLabels);
            Map<String, Object> all = new HashMap<>(parameters);
            all.putAll(moreParameters);
            return new Slice(allLabels, overlay.and(more), all);
        }
    }

    private final ControlQuery control;
    private final Registry registry;
    private final DataFacts data;

    Slices(ControlQuery control, Registry registry, DataFacts data) {
        this.control = control;
        this.registry = registry;
        this.data = data;
    }

    /** The labels are those of {@code by}, in its order, after the period's in a comparison. */
    List<Slice> of(Binding binding) {
        Slice whole = new Slice(List.of(), Overlay.NONE, Map.copyOf(ControlQuery.parameters(binding.period())));
        for (Map.Entry<String, List<String>> filter : binding.where().entrySet()) {
            whole = filtered(whole, slicer(filter.getKey()), filter.getValue());
        }
        List<Slice> slices = List.of(whole);
        if (binding.versus() != null && binding.period() != null) {
            slices = List.of(
                    compared(whole, binding.versus(), binding.period()),
                    compared(whole, binding.period(), binding.versus()));
        }
        for (String name : binding.by()) {
            Optional<TimeBucket> bucket = registry.dimensions().stream()
                            .anyMatch(dimension -> dimension.name().equals(name))
                    ? Optional.empty()
                    : TimeBucket.named(name);
            slices = slices.stream()
                    .flatMap(slice -> bucket.isPresent()
                            ? byTime(slice, bucket.get())
                            : byValue(slice, name, binding.where().get(name)))
                    .limit(MOST_SLICES + 1)
                    .toList();
            if (slices.size() > MOST_SLICES) {
                throw new BadInputException(
                        "That breakdown has over " + MOST_SLICES + " rows. Take a shorter period or fewer dimensions.");
            }
        }
        return slices;
    }

    private Slice compared(Slice whole, Period period, Period rival) {
        requirePeriods();
        return whole.and(
                List.of(new PeriodLabel(period, period, registry.calendar(), rival)),
                Overlay.NONE,
                ControlQuery.parameters(period));
    }

    private Stream<Slice> byTime(Slice slice, TimeBucket bucket) {
        requirePeriods();
        CalendarRules calendar = registry.calendar();
        Period period =
                new Period((LocalDate) Objects.requireNonNull(slice.parameters().get("start")), (LocalDate)
                        Objects.requireNonNull(slice.parameters().get("end")));
        return bucket.within(period, calendar).stream()
                .map(part -> slice.and(
                        List.of(new PeriodLabel(part, bucket.around(part.start(), calendar), calendar, null)),
                        Overlay.NONE,
                        ControlQuery.parameters(part)));
    }

    private Stream<Slice> byValue(Slice slice, String name, @Nullable List<String> only) {
        Slicer slicer = slicer(name);
        String parameter = "value" + slice.parameters().size();
        List<Object> values = only == null
                ? slicer.values()
                : only.stream().map(slicer::stored).toList();
        List<Slice> parts = Stream.concat(
                        values.stream()
                                .map(value -> slice.and(
                                        List.of(value), slicer.keeping(List.of(parameter)), Map.of(parameter, value))),
                        only == null
                                ? Stream.of(
                                        slice.and(Collections.singletonList(null), slicer.keepingBlanks(), Map.of()))
                                : Stream.empty())
                .toList();
        if (only != null
                || slice.labels().stream().noneMatch(PeriodLabel.class::isInstance)
                || parts.size() > MOST_TOGETHER) {
            return parts.stream();
        }
        Siblings siblings = siblings(slice, slicer, values);
        return IntStream.range(0, parts.size())
                .mapToObj(place -> new Slice(
                        parts.get(place).labels(),
                        parts.get(place).overlay(),
                        parts.get(place).parameters(),
                        siblings,
                        place));
    }

    private static Siblings siblings(Slice parent, Slicer slicer, List<Object> values) {
        Map<String, Object> parameters = new HashMap<>();
        List<Overlay> overlays = new ArrayList<>();
        for (Object value : values) {
            String parameter = "value" + (parent.parameters().size() + parameters.size());
            parameters.put(parameter, value);
            overlays.add(slicer.keeping(List.of(parameter)));
        }
        overlays.add(slicer.keepingBlanks());
        return new Siblings(parent.and(List.of(), Overlay.NONE, parameters), overlays);
    }

    private static Slice filtered(Slice slice, Slicer slicer, List<String> values) {
        Map<String, Object> parameters = new LinkedHashMap<>();
        values.forEach(value ->
                parameters.put("value" + (slice.parameters().size() + parameters.size()), slicer.stored(value)));
        return slice.and(List.of(), slicer.keeping(List.copyOf(parameters.keySet())), parameters);
    }

    private Slicer slicer(String name) {
        return registry.dimensions().stream()
                .filter(dimension -> dimension.name().equals(name))
                .findFirst()
                .flatMap(dimension -> Slicer.of(control, dimension, data))
                .orElseThrow(
                        () -> new BadInputException(
                                "This control cannot be sliced by " + name
                                        + ". Each table that it measures must reach that dimension in one way, and the metric must allow it."));
    }

    private void requirePeriods() {
        if (!control.takesPeriod() || control.query().names().size() != 1) {
            throw new BadInputException(
                    "Only a control with :start and :end, and one column, can be compared or broken down by time.");
        }
    }
}
