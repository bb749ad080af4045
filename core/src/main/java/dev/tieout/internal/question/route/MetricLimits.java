package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Quote;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.ColumnName;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.TableRules;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Which periods and slices each metric's control can serve. */
final class MetricLimits {
    private final Registry registry;
    private final Vocabulary vocabulary;
    private final CalendarView calendar;

    MetricLimits(Registry registry, Vocabulary vocabulary, CalendarView calendar) {
        this.calendar = calendar;
        this.registry = registry;
        this.vocabulary = vocabulary;
    }

    /** Whether the dimension is the column that a table's status rule is about. */
    static boolean isStatus(Registry registry, String dimension) {
        return registry.dimensions().stream()
                .filter(candidate -> candidate.name().equals(dimension))
                .map(Dimension::column)
                .anyMatch(column -> registry.tables().stream().anyMatch(table -> isStatus(table, column)));
    }

    private static boolean isStatus(TableRules table, ColumnName column) {
        TableRules.Status status = table.status();
        return status != null
                && table.name().equalsIgnoreCase(column.table())
                && status.column().equalsIgnoreCase(column.column());
    }

    boolean needsPeriod(Candidate candidate) {
        return candidate.time().period() == null
                && metrics(candidate.metrics())
                        .anyMatch(metric -> metric.window() != null || vocabulary.takesPeriod(metric));
    }

    /** The days that the metrics' data covers, where that is known. */
    Optional<Period> span(List<String> metrics) {
        return metrics(metrics)
                .flatMap(metric -> vocabulary.span(metric).stream())
                .reduce(PeriodOverlap::hull);
    }

    Optional<Period> window(List<String> metrics) {
        return metrics(metrics).map(Metric::window).filter(Objects::nonNull).findFirst();
    }

    /** Why a control cannot give the figure, in a sentence. */
    Optional<String> refusal(Candidate candidate) {
        return metrics(candidate.metrics())
                .flatMap(metric ->
                        sliceRefusal(metric, candidate.slice()).or(() -> timeRefusal(metric, candidate)).stream())
                .findFirst();
    }

    /** Whether the parts make a question that a binding answers. "The best month in May" does not. */
    boolean isCoherent(Candidate candidate) {
        Slice slice = candidate.slice();
        TimeReading time = candidate.time();
        Period period = time.period();
        boolean compares = time.versus() != null || time.awaiting() != null;
        boolean ranks = slice.ranking() != null;
        if (compares && (ranks || !slice.buckets().isEmpty())) {
            return false;
        }
        if (ranks && (slice.by().size() != 1 || candidate.metrics().size() > 1 || isFilteredToOne(slice))) {
            return false;
        }
        return period == null
                || slice.buckets().stream()
                        .noneMatch(unit ->
                                calendar.shorterThan(period, unit) || (ranks && calendar.lasts(period, 1, unit)));
    }

    private static boolean isFilteredToOne(Slice slice) {
        return slice.where().getOrDefault(slice.by().get(0), List.of()).size() == 1;
    }

    private Optional<String> sliceRefusal(Metric metric, Slice slice) {
        if (slice.dimensions().isEmpty()) {
            return Optional.empty();
        }
        // The control keeps only the counted statuses, so a slice on any other would be a confident zero.
        List<String> allowed = vocabulary.dimensionsOf(metric).stream()
                .map(Dimension::name)
                .filter(name -> !isStatus(registry, name)
                        || vocabulary.countedStatuses(metric).isEmpty())
                .toList();
        return slice.dimensions().stream()
                .filter(name -> !allowed.contains(name))
                .findFirst()
                .map(name -> Quote.of(metric.name()) + " cannot be sliced by " + Quote.of(name) + ". "
                        + (allowed.isEmpty() ? "It has no dimensions." : "Use " + Quote.all(allowed, " or ") + "."));
    }

    private Optional<String> timeRefusal(Metric metric, Candidate candidate) {
        TimeReading time = candidate.time();
        Period window = metric.window();
        boolean onePeriod = time.versus() == null
                && time.awaiting() == null
                && candidate.slice().buckets().isEmpty();
        if (vocabulary.takesPeriod(metric)
                || (onePeriod && (time.period() == null || Objects.equals(time.period(), window)))) {
            return Optional.empty();
        }
        return Optional.of("The control of " + Quote.of(metric.name())
                + (window == null ? " takes no period." : " gives one figure, for " + window.inWords() + ".")
                + " To serve any period, it needs :start and :end.");
    }

    private Stream<Metric> metrics(List<String> names) {
        return names.stream().map(registry::metric);
    }
}
