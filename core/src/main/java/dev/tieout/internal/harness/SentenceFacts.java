package dev.tieout.internal.harness;

import dev.tieout.Binding;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.results.ResultRows;
import dev.tieout.text.BindingWords;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a sentence may state, each part worded by code.
 *
 * @param metric the metric with its slice; null where no metric vouches for the result
 * @param period the dates that the figures cover
 * @param figure the figures, each with its unit and its row's name; null where no sentence can hold them
 * @param change the earlier figure of a comparison, with the direction and size of the change
 * @param template the sentence that stands where the model's does not
 */
record SentenceFacts(
        @Nullable String metric,
        @Nullable String period,
        @Nullable String figure,
        @Nullable String change,
        String template) {

    /** The facts of a control's result: label columns first and the value last, unless the control is ad hoc. */
    static SentenceFacts ofControl(Reading reading, Rows result, CalendarRules calendar) {
        Rows rows = ResultRows.bare(result);
        Binding binding = reading.binding();
        Metric metric = reading.control() == null ? null : reading.control().metric();
        if (binding == null || metric == null) {
            return ofQuery(reading, reading.covered(), rows, calendar);
        }
        String subject = BindingWords.subject(binding, metric.name());
        // A plan may lie in the future.
        String verb = metric.name().matches("(?i).*_(budget|forecast|plan|target)")
                ? "is"
                : Prose.verb(metric.name(), "was", "were");
        boolean atItsEnd = metric.kind() == Metric.Kind.BALANCE
                && binding.by().stream()
                        .noneMatch(name -> TimeBucket.named(name).isPresent());
        Dates period =
                reading.period() == null ? null : Dates.of(reading.covered(), reading.period(), atItsEnd, calendar);
        Period versus = binding.versus();
        if (versus == null || period == null) {
            Listing listing = RowWords.ofBreakdown(result, binding, metric, reading.covered(), calendar);
            return listing == null
                    ? of(subject, verb, period, RowWords.ofMetric(rows, metric), null, rows)
                    : new SentenceFacts(
                            subject,
                            period == null ? null : period.name(),
                            listing.figures(),
                            null,
                            listing.sentence(metric.name(), period == null ? "" : " " + period.phrase(), verb) + ".");
        }
        if (!binding.by().isEmpty()
                || rows.values().size() != 2
                || rows.columns().size() != 2) {
            return of(subject, verb, period.against(versus, calendar), null, null, rows);
        }
        Object earlier = rows.values().get(0).get(1);
        Object later = rows.values().get(1).get(1);
        boolean comparable = Stream.of(versus, Objects.requireNonNull(binding.period()))
                .allMatch(side -> PeriodOverlap.isNearlyWhole(side, reading.covered()));
        String change = ChangeWords.inWords(
                earlier,
                later,
                Dates.of(reading.covered(), versus, atItsEnd, calendar).phrase(),
                metric,
                comparable);
        return of(subject, verb, period, Figures.format(later, metric), change, rows);
    }

    /** The facts of a result of any shape. Its column names are the model's own words, so none is quoted. */
    static SentenceFacts ofQuery(Reading reading, @Nullable Period covered, Rows rows, CalendarRules calendar) {
        Dates period = reading.period() == null
                ? null
                : Dates.of(covered == null ? reading.covered() : covered, reading.period(), false, calendar);
        if (period != null) {
            period = new Dates(period.name(), "for " + period.name());
        }
        if (period != null && reading.versus() != null) {
            period = period.against(reading.versus(), calendar);
        }
        return of(null, "was", period, RowWords.ofAnyShape(rows), null, rows);
    }

    private static SentenceFacts of(
            @Nullable String metric,
            String verb,
            @Nullable Dates period,
            @Nullable String figure,
            @Nullable String change,
            Rows rows) {
        String subject = (metric == null ? "The result" : Prose.capitalised(metric))
                + (period == null ? "" : " " + period.phrase());
        String predicate = figure == null ? RowWords.inPlaceOfFigures(rows) : verb + " " + figure;
        return new SentenceFacts(
                metric,
                period == null ? null : period.name(),
                figure,
                change,
                subject + " " + predicate + (change == null ? "" : ", " + change) + ".");
    }
}
