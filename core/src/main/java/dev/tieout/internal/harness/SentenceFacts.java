package dev.tieout.internal.harness;

import dev.tieout.Binding;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.results.ResultRows;
import dev.tieout.text.BindingWords;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.util.Objects;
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
    static SentenceFacts ofControl(Reading reading, Rows result) {
        Rows rows = ResultRows.bare(result);
        Binding binding = reading.binding();
        Metric metric = reading.control() == null ? null : reading.control().metric();
        if (binding == null || metric == null) {
            return ofQuery(reading, reading.covered(), rows);
        }
        String subject = BindingWords.subject(binding, metric.name());
        String period = period(
                reading,
                reading.covered(),
                metric.kind() == Metric.Kind.BALANCE && binding.by().isEmpty());
        Period versus = binding.versus();
        if (versus == null) {
            return of(subject, period, RowWords.ofMetric(rows, binding, metric), null, rows);
        }
        if (!binding.by().isEmpty()
                || rows.values().size() != 2
                || rows.columns().size() != 2) {
            return of(subject, period + " against " + versus.inWords(), null, null, rows);
        }
        Object earlier = rows.values().get(0).get(1);
        Object later = rows.values().get(1).get(1);
        boolean comparable =
                isNearlyWhole(reading, versus) && isNearlyWhole(reading, Objects.requireNonNull(binding.period()));
        String change = ChangeWords.inWords(
                earlier,
                later,
                covered(reading.covered(), versus, metric.kind() == Metric.Kind.BALANCE),
                metric,
                comparable);
        return of(subject, period, Figures.format(later, metric), change, rows);
    }

    /** The facts of a result of any shape. Its column names are the model's own words, so none is quoted. */
    static SentenceFacts ofQuery(Reading reading, @Nullable Period covered, Rows rows) {
        String period = period(reading, covered == null ? reading.covered() : covered, false);
        if (period != null && reading.versus() != null) {
            period += " against " + reading.versus().inWords();
        }
        return of(null, period, RowWords.ofAnyShape(rows), null, rows);
    }

    private static SentenceFacts of(
            @Nullable String metric,
            @Nullable String period,
            @Nullable String figure,
            @Nullable String change,
            Rows rows) {
        String subject =
                (metric == null ? "The result" : Prose.capitalised(metric)) + (period == null ? "" : " for " + period);
        String predicate = figure == null ? RowWords.inPlaceOfFigures(rows) : "was " + figure;
        return new SentenceFacts(
                metric,
                period,
                figure,
                change,
                subject + " " + predicate + (change == null ? "" : ", " + change) + ".");
    }

    private static @Nullable String period(Reading reading, @Nullable Period covered, boolean atItsEnd) {
        return reading.period() == null ? null : covered(covered, reading.period(), atItsEnd);
    }

    private static String covered(@Nullable Period covered, Period asked, boolean atItsEnd) {
        Period part = PeriodOverlap.part(asked, covered).orElse(asked);
        return dates(part, atItsEnd)
                + (part.equals(asked) ? "" : " (the data covers only part of " + asked.inWords() + ")");
    }

    private static boolean isNearlyWhole(Reading reading, Period asked) {
        return PeriodOverlap.share(asked, reading.covered()) >= PeriodOverlap.NEARLY_WHOLE;
    }

    private static String dates(Period period, boolean atItsEnd) {
        return atItsEnd ? "the close of " + new Period(period.lastDay(), period.end()).inWords() : period.inWords();
    }
}
