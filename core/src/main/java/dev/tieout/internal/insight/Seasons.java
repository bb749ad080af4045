package dev.tieout.internal.insight;

import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What the calendar adds to each period of a series: month ends, quarter ends and the time of year. An effect counts
 * only where other periods of the same kind show it too, and it stands out from the noise.
 */
final class Seasons {
    private static final int FEWEST_OF_A_KIND = 4;
    private static final int FEWEST_PAIRS = 6;
    private static final int SHORTEST_LAG = 3;
    private static final int LONGEST_LAG = 12;
    private static final int DAYS_OF_A_WEEK = 7;
    private static final int DAYS_OF_A_MONTH = 28;
    private static final double YEAR = 365.25;
    private static final double STANDS_OUT = 2;

    private final List<Period> periods;
    private final CalendarRules calendar;
    private final double[] values;
    private final double[] scale;
    private final double[] effects;
    private final boolean isWeekly;
    private final boolean isProportional;
    private final double drift;
    private double yearlyNoise;

    /** @param values NaN where a period has none */
    Seasons(List<Period> periods, double[] values, CalendarRules calendar) {
        this.periods = periods;
        this.calendar = calendar;
        this.values = values;
        this.effects = new double[values.length];
        long longest = periods.stream().mapToLong(PeriodOverlap::days).max().orElse(0);
        this.isWeekly = longest < DAYS_OF_A_MONTH;
        double[] level = level(isWeekly ? 26 : 6);
        this.isProportional = DoubleStream.of(values).noneMatch(value -> value < 0)
                && DoubleStream.of(level).allMatch(value -> value > 0);
        this.scale = isProportional
                ? level
                : DoubleStream.generate(() -> 1).limit(values.length).toArray();
        if (longest >= DAYS_OF_A_WEEK) {
            learnClosings();
            learnTimeOfYear();
        }
        this.drift = findDrift();
    }

    /** What is added to the period's ordinary level. */
    double effect(int index) {
        return effects[index];
    }

    /** How much wider the noise is, since it grows with a peak. */
    double gain(int index) {
        return isProportional ? Math.max(1, 1 + effects[index] / scale[index]) : 1;
    }

    /** How much larger than in an ordinary period the level around this one is, where it is larger. */
    double growth(int index) {
        return Math.max(1, scale[index] / Baseline.median(DoubleStream.of(scale)));
    }

    /** The deviation between one year and the next, which no fitted season hides. Zero with too little history. */
    double noise() {
        return yearlyNoise * Baseline.median(DoubleStream.of(scale));
    }

    /** What the series gains in an ordinary period around this one, if it is long enough to tell. */
    double drift(int index) {
        return drift * scale[index];
    }

    private double findDrift() {
        int lag = Math.min(LONGEST_LAG, values.length / 6);
        return lag < SHORTEST_LAG
                ? 0
                : Baseline.median(IntStream.range(lag, values.length)
                        .mapToDouble(index -> (plain(index) - plain(index - lag)) / lag / scale[index - lag / 2])
                        .filter(slope -> !Double.isNaN(slope)));
    }

    private void learnClosings() {
        double[] gaps = gaps(6);
        Map<Integer, List<Integer>> kinds = indexes().boxed().collect(Collectors.groupingBy(this::closing));
        List<Integer> ordinary = kinds.getOrDefault(0, List.of());
        if (ordinary.size() < FEWEST_OF_A_KIND) {
            return;
        }
        double base = Baseline.median(ordinary.stream().mapToDouble(index -> gaps[index]));
        double noise = Baseline.spread(
                ordinary.stream().mapToDouble(index -> gaps[index]).toArray());
        kinds.forEach((kind, members) -> {
            // With few quarter ends, they are taken as any other month end.
            List<Integer> alike = members.size() >= FEWEST_OF_A_KIND
                    ? members
                    : indexes().filter(index -> closing(index) > 0).boxed().toList();
            double effect = Baseline.median(alike.stream().mapToDouble(index -> gaps[index])) - base;
            if (kind > 0 && alike.size() >= FEWEST_OF_A_KIND && Math.abs(effect) > STANDS_OUT * noise) {
                members.forEach(index -> effects[index] = effect * scale[index]);
            }
        });
    }

    /** 2 for a period that holds a quarter's last day, 1 for a week that holds another month's, and else 0. */
    private int closing(int index) {
        Period period = periods.get(index);
        if (period.contains(TimeBucket.QUARTER.around(period.start(), calendar).lastDay())) {
            return 2;
        }
        return isWeekly
                        && period.contains(TimeBucket.MONTH
                                .around(period.start(), calendar)
                                .lastDay())
                ? 1
                : 0;
    }

    /** Of two years the smaller effect counts, and of more the middle one, so that one year's fault is no season. */
    private void learnTimeOfYear() {
        double[] gaps = gaps(isWeekly ? 26 : 6);
        double[] differences = indexes()
                .boxed()
                .flatMapToDouble(one -> indexes()
                        .filter(other -> other > one && isSameTimeOfYear(one, other))
                        .mapToDouble(other -> gaps[other] - gaps[one]))
                .toArray();
        yearlyNoise = differences.length < FEWEST_PAIRS ? 0 : Baseline.spread(differences) / Math.sqrt(2);
        double noise = differences.length < FEWEST_PAIRS
                ? Baseline.noise(indexes().mapToDouble(index -> gaps[index]).toArray())
                : yearlyNoise;
        double[] found = new double[values.length];
        indexes().forEach(index -> {
            double[] years = indexes()
                    .filter(other -> isSameTimeOfYear(index, other))
                    .mapToDouble(other -> gaps[other])
                    .toArray();
            double effect = Baseline.median(DoubleStream.concat(
                    DoubleStream.of(years), years.length % 2 == 0 ? DoubleStream.of(0) : DoubleStream.empty()));
            found[index] = years.length > 1 && Math.abs(effect) > STANDS_OUT * noise ? effect * scale[index] : 0;
        });
        indexes().forEach(index -> effects[index] += found[index]);
    }

    private boolean isSameTimeOfYear(int one, int other) {
        double days = (double) ChronoUnit.DAYS.between(
                periods.get(one).start(), periods.get(other).start());
        return Math.abs(days - YEAR * Math.round(days / YEAR)) <= (isWeekly ? DAYS_OF_A_WEEK : DAYS_OF_A_MONTH) / 2.0;
    }

    /** How far each period lies from the level around it, once the effects found so far are taken out. */
    private double[] gaps(int reach) {
        double[] level = level(reach);
        return IntStream.range(0, values.length)
                .mapToDouble(index -> (values[index] - effects[index] - level[index]) / scale[index])
                .toArray();
    }

    /** A running median, along the series' own slope so that it does not lag at either end. */
    private double[] level(int reach) {
        double[] level = new double[values.length];
        for (int index = 0; index < values.length; index++) {
            int at = index;
            int from = Math.max(0, Math.min(at - reach, values.length - 2 * reach - 1));
            int[] near = indexes()
                    .filter(other -> other >= from && other <= from + 2 * reach)
                    .toArray();
            int half = near.length / 2;
            double slope = Baseline.median(IntStream.range(0, half)
                    .mapToDouble(place ->
                            (plain(near[place + half]) - plain(near[place])) / (near[place + half] - near[place])));
            level[at] = Baseline.median(IntStream.of(near).mapToDouble(other -> plain(other) + slope * (at - other)));
        }
        return level;
    }

    private double plain(int index) {
        return values[index] - effects[index];
    }

    private IntStream indexes() {
        return IntStream.range(0, values.length).filter(index -> !Double.isNaN(values[index]));
    }
}
