package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Analysis.Point;
import dev.tieout.internal.insight.Baseline;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures the anomaly method on made-up seasonal series, and holds the docs to the figures. */
class SeasonalFaultsTest {
    private static final CalendarRules CALENDAR = CalendarRules.standard();
    private static final int SERIES = 40;
    private static final double NOISE = 0.04;
    private static final double FAULT = 0.3;

    private static double season(String kind, Period period) {
        boolean monthEnd = period.contains(
                TimeBucket.MONTH.around(period.start(), CALENDAR).lastDay());
        boolean quarterEnd = period.contains(
                TimeBucket.QUARTER.around(period.start(), CALENDAR).lastDay());
        if (kind.contains("quarter")) {
            return quarterEnd ? 2 : monthEnd && kind.startsWith("Weeks") ? 1.5 : 1;
        }
        return kind.contains("December")
                ? Map.of(11, 1.5, 12, 1.8, 1, 0.7, 8, 0.8)
                        .getOrDefault(period.start().getMonthValue(), 1.0)
                : 1;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Months, 3 years, no season | MONTH | 3
            Months, 3 years, quarter ends | MONTH | 3
            Months, 3 years, a December peak | MONTH | 3
            Months, 2 years, a December peak | MONTH | 2
            Weeks, 2 years, month and quarter ends | WEEK | 2
            """)
    void faultsFoundAndFalseAlarms(String kind, TimeBucket every, int years) throws IOException {
        LocalDate start = every == TimeBucket.WEEK ? LocalDate.of(2023, 1, 2) : LocalDate.of(2023, 1, 1);
        List<Period> periods = every.within(
                new Period(start, every == TimeBucket.WEEK ? start.plusWeeks(52L * years) : start.plusYears(years)),
                CALENDAR);
        Random random = new Random(1);
        int found = 0;
        long judged = 0;
        long alarms = 0;
        for (int series = 0; series < SERIES; series++) {
            List<BigDecimal> values = new ArrayList<>();
            for (Period period : periods) {
                double trend = 1 + 0.15 * years * values.size() / periods.size();
                values.add(
                        BigDecimal.valueOf(1000 * trend * season(kind, period) * (1 + NOISE * random.nextGaussian())));
            }
            List<Point> clean = Baseline.score(periods, values, CALENDAR);
            judged += clean.stream().filter(point -> point.expected() != null).count();
            alarms += clean.stream().filter(Point::unusual).count();
            int at = 4 + random.nextInt(periods.size() - 4);
            values.set(at, values.get(at).multiply(BigDecimal.valueOf(1 + (series % 2 == 0 ? FAULT : -FAULT))));
            found += Baseline.score(periods, values, CALENDAR).get(at).unusual() ? 1 : 0;
        }
        String row = "| %s | %d | %d of %d |".formatted(kind, found, alarms, judged);
        assertThat(Files.readString(Path.of("../docs/analyses.md")).lines())
                .as(row)
                .contains(row);
    }
}
