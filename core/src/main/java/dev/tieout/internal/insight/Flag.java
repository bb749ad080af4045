package dev.tieout.internal.insight;

import dev.tieout.Analysis.Anomaly;
import dev.tieout.Analysis.Point;
import dev.tieout.Analysis.Series;
import dev.tieout.Analysis.Split;
import dev.tieout.Binding;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.periods.PeriodName;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An unusual point of a series: how much it matters, what drove it, and how it is told. */
final class Flag {
    /** Money comes first, then other amounts, and ratios last. */
    static final Comparator<Flag> MOST_AT_STAKE_FIRST = Comparator.comparingInt(Flag::rank)
            .thenComparingDouble(flag -> flag.all.isAmount() ? -flag.atStake() : -flag.strength());

    private final AnalysisFigures figures;
    private final MetricSeries all;
    private final Series series;
    private final int index;
    private final Point point;
    private final Metric metric;
    private final Binding kept;
    private final CalendarRules calendar;

    Flag(AnalysisFigures figures, MetricSeries all, Series series, int index) {
        this.figures = figures;
        this.all = all;
        this.series = series;
        this.index = index;
        this.point = series.points().get(index);
        this.metric = series.metric();
        this.kept = all.kept(series.slice());
        this.calendar = figures.registry().calendar();
    }

    /** @param traced those whose causes are looked for, in a few queries that they share */
    static List<Anomaly> anomalies(AnalysisFigures figures, List<Flag> flags, Collection<Flag> traced) {
        return figures.together(
                flags.stream().filter(traced::contains).flatMap(Flag::slices).toList(),
                () -> flags.stream()
                        .map(flag -> flag.anomaly(traced.contains(flag)))
                        .toList());
    }

    Metric metric() {
        return metric;
    }

    /** How far a figure lies from what was expected; for a slice that stopped, over all the periods since. */
    double atStake() {
        if (point.value() == null) {
            return 0;
        }
        double expected = point.expected() == null ? 0 : point.expected().doubleValue();
        return Math.abs(point.value().doubleValue() - expected)
                * (isStop() ? series.points().size() - index : 1);
    }

    private int rank() {
        return !all.isAmount() ? 2 : metric.currency().isPresent() ? 0 : 1;
    }

    private double strength() {
        BigDecimal score = score();
        return score == null ? Baseline.THRESHOLD : score.abs().doubleValue();
    }

    private @Nullable BigDecimal score() {
        if (point.value() == null
                || point.expected() == null
                || point.margin() == null
                || point.margin().signum() == 0) {
            return null;
        }
        return point.value()
                .subtract(point.expected())
                .multiply(BigDecimal.valueOf(Baseline.THRESHOLD))
                .divide(point.margin(), 2, RoundingMode.HALF_UP);
    }

    private boolean isStop() {
        return all.stopIn(series).equals(OptionalInt.of(index));
    }

    private boolean lacksRows() {
        return !all.isRunningTotal() && !all.isVariance() && !all.hasRows(series.slice(), point.period());
    }

    private boolean isNameable() {
        return !GroupChanges.isNameless(series.slice());
    }

    /** What it takes to find the cause. */
    private Stream<Binding> slices() {
        if (!isNameable()) {
            return Stream.empty();
        } else if (lacksRows()) {
            return isStop() ? Stream.of(daysBefore()) : Stream.empty();
        }
        return comparisons().stream().flatMap(comparison -> comparison.slices(List.of()).stream());
    }

    /** The change since the last usual period; or this period's step or variance, and that one's. */
    private List<ChangeSplitter> comparisons() {
        int usual = lastUsual();
        if (all.isVariance()) {
            // The groups' variances of a ratio have other weights in each period, so this one's is split alone.
            return (all.isAmount() ? Stream.of(index, usual) : Stream.of(index))
                    .map(at -> new ChangeSplitter(figures, kept.withPeriod(period(at))))
                    .toList();
        }
        return all.isRunningTotal()
                ? List.of(between(index - 1, index), between(usual - 1, usual))
                : List.of(between(usual, index));
    }

    private ChangeSplitter between(int earlier, int later) {
        return new ChangeSplitter(figures, kept.withPeriod(period(later)).withVersus(period(earlier)));
    }

    private Period period(int at) {
        return series.points().get(at).period();
    }

    private BigDecimal value(int at) {
        return Objects.requireNonNull(series.points().get(at).value());
    }

    private int lastUsual() {
        int usual = index - 1;
        while (series.points().get(usual).unusual()
                || series.points().get(usual).value() == null) {
            usual--;
        }
        return usual;
    }

    private @Nullable Split cause() {
        List<ChangeSplitter> comparisons = comparisons();
        List<Split> splits = comparisons.size() > 1
                ? comparisons.get(0).stepsAgainst(comparisons.get(1))
                : comparisons.get(0).splits(List.of());
        return splits.stream().findFirst().orElse(null);
    }

    /** @param withCause whether to spend the queries that find what drove it */
    Anomaly anomaly(boolean withCause) {
        String subject = Phrases.subject(metric, kept);
        if (lacksRows()) {
            return new Anomaly(metric, series.slice(), point, score(), subject + noRows(withCause), null);
        }
        BigDecimal expected = Objects.requireNonNull(point.expected());
        BigDecimal usual = expected.setScale(decimals(), RoundingMode.HALF_UP);
        Split cause = withCause && isNameable() ? cause() : null;
        int direction = value(index).compareTo(expected);
        String side = direction > 0 ? ", above" : ", below";
        String sentence = subject
                + (all.isVariance()
                        ? variance(usual, side)
                        : all.isRunningTotal() ? step(usual, side) : level(usual, side))
                + (cause == null ? "" : because(cause, direction));
        return new Anomaly(metric, series.slice(), point, score(), sentence, cause);
    }

    private String noRows(boolean withLastDay) {
        String lacks = Phrases.hasNoRows(metric, figures.shape(metric).isRatio());
        return isNameable() && isStop()
                ? lacks + " after "
                        + (withLastDay
                                ? lastDay()
                                : PeriodName.day(period(index - 1).lastDay())) + "."
                : lacks + " " + PeriodName.during(point.period(), calendar) + ".";
    }

    private String level(BigDecimal usual, String side) {
        return Prose.verb(metric.name(), " was ", " were ") + Figures.inTable(point.value(), metric) + " "
                + Phrases.when(point.period(), metric, calendar) + side + " the usual "
                + Figures.inTable(usual, metric) + ".";
    }

    private String variance(BigDecimal usual, String side) {
        return " had a variance from " + plan() + " of " + Phrases.signed(value(index), metric) + " "
                + Phrases.when(point.period(), metric, calendar) + side + " the usual "
                + Phrases.signed(usual, metric) + ".";
    }

    private String plan() {
        return Objects.requireNonNull(kept.calculation().plan()).name();
    }

    private String step(BigDecimal usual, String side) {
        return " moved by " + Phrases.signed(scored(index), metric) + " " + PeriodName.during(point.period(), calendar)
                + side + " the usual " + Phrases.signed(usual.subtract(value(index - 1)), metric)
                + ", and closed at " + Figures.inTable(point.value(), metric) + ".";
    }

    private String because(Split cause, int direction) {
        Causes causes = figures.causes(metric);
        if (all.isVariance() && !all.isAmount()) {
            return " Against " + plan() + ", "
                    + causes.sentence(cause, value(index).signum(), value(index));
        }
        int usual = lastUsual();
        String what = all.isVariance() ? "the variance in " : all.isRunningTotal() ? "the move in " : "";
        return " Against " + what + PeriodName.of(period(usual), calendar) + ", "
                + causes.sentence(cause, direction, scored(index).subtract(scored(usual)));
    }

    /** A mean is given no finer than the figures that it comes from. */
    private int decimals() {
        return series.points().stream()
                .flatMap(each -> Stream.ofNullable(each.value()))
                .mapToInt(value -> Phrases.rounded(value, metric).scale())
                .reduce(0, Math::max);
    }

    /** The figure that was judged: for a balance, its step. */
    private BigDecimal scored(int at) {
        return all.isRunningTotal() ? value(at).subtract(value(at - 1)) : value(at);
    }

    private Binding daysBefore() {
        return kept.withPeriod(period(index - 1)).withBy(List.of("day"));
    }

    private String lastDay() {
        List<List<@Nullable Object>> days = figures.slice(daysBefore()).rows().values();
        LocalDate end = period(index - 1).lastDay();
        LocalDate day = days.isEmpty()
                ? end
                : Timeline.date(days.get(days.size() - 1).get(0)).orElse(end);
        return new Period(day, day.plusDays(1)).inWords();
    }
}
