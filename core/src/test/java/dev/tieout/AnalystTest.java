package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.internal.insight.Baseline;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalystTest {
    @TempDir
    static Path folder;

    private static Gate gate;
    private static Analyst analyst;

    @BeforeAll
    static void open() {
        gate = Shops.open(folder);
        analyst = Analyst.of(gate);
    }

    @AfterAll
    static void close() {
        gate.close();
    }

    private static Analysis ask(String question) {
        return analyst.ask(Question.of(question)).orElseThrow();
    }

    private static List<Double> parts(Analysis analysis) {
        Analysis.Split split = analysis.explanation().splits().get(0);
        return Stream.of(split.volume(), split.rate(), split.mix())
                .map(part -> part == null ? null : part.doubleValue())
                .toList();
    }

    @Test
    void aChangeIsVolumeRateAndMix() {
        Analysis analysis = ask("Why did takings rise in October 2025?");

        // 10 more units at 20; the Dock's 20 units at 5 less and the Mill's 10 at 60 more; the rest.
        assertThat(parts(analysis)).containsExactly(200.0, 500.0, -100.0);
        assertThat(analysis.finding().label()).isEqualTo(Label.VERIFIED);
        assertThat(analysis.finding().sentence())
                .startsWith("Takings rose by $600.00 (+150.0%)")
                .contains("Mill moved it most (+$600.00)");
        assertThat(analysis.slices())
                .extracting(slice -> slice.reading().binding().metric())
                .contains("takings", "units");
    }

    @Test
    void aRatioThatMovesOnlyBecauseAGroupLeftIsAllMix() {
        assertThat(parts(analyst.explain(Question.of("").withMetric("price").withPeriod("2025-11"), "2025-09")))
                .containsExactly(null, 0.0, -10.0);
    }

    @Test
    void aFalsePremiseIsToldSo() {
        assertThat(ask("What caused the drop in takings from September to October 2025?")
                        .finding()
                        .sentence())
                .startsWith("It did not fall. Takings rose");
    }

    @Test
    void whatCannotBeSplitSaysWhy() {
        assertThat(ask("Why did units rise in October 2025?").finding().caveats())
                .anyMatch(caveat -> caveat.contains("no volume"));
        assertThat(ask("Why did takings rise in the Yard in March 2025?")
                        .finding()
                        .caveats())
                .anyMatch(caveat -> caveat.contains("has no percentage"));
        assertThat(ask("Why did price fall in the Mill in November 2025?")
                        .finding()
                        .sentence())
                .contains("has no rows");
        assertThat(ask("Why did takings rise in January 2025?").finding().label())
                .isEqualTo(Label.NOT_IN_DATA);
        assertThat(ask("Why did takings rise?").finding().label()).isEqualTo(Label.NEEDS_CLARIFICATION);
        assertThat(ask("Anything unusual in takings by month in March 2025?")
                        .finding()
                        .sentence())
                .contains("too few periods");
    }

    @Test
    void growthIsByPercentageOfAPositiveBase() {
        assertThat(ask("Which shop grew fastest in October 2025?").finding().sentence())
                .contains("shop Mill", "+200.0%");
        assertThat(ask("Which shop grew fastest in March 2025?").finding().caveats())
                .anyMatch(caveat -> caveat.endsWith("no percentage: Yard."));
    }

    @Test
    void anAnomalyComesWithItsCauseAndAStopWithItsDate() {
        Analysis analysis = ask("Anything unusual in Q4 2025?");

        assertThat(analysis.anomalies())
                .map(Analysis.Anomaly::sentence)
                .contains("Takings for the Mill shop have no rows after 31 October 2025.")
                .anyMatch(sentence -> sentence.startsWith("Takings were $1,000.00 in October 2025, above")
                        && sentence.contains("Mill moved it most"));
        assertThat(analyst.anomalies(Question.of("").withMetric("takings").where("shop", "Dock"), "month")
                        .anomalies())
                .isEmpty();
    }

    @Test
    void threeUnusualPeriodsInARowMakeANewLevel() {
        List<BigDecimal> values = IntStream.of(10, 11, 9, 10, 30, 10, 11, 50, 51, 49, 50, 51, 90)
                .mapToObj(BigDecimal::valueOf)
                .toList();
        List<Period> days = IntStream.range(0, values.size())
                .mapToObj(day -> new Period(LocalDate.ofEpochDay(day), LocalDate.ofEpochDay(day + 1)))
                .toList();

        List<Analysis.Point> points = Baseline.score(days, new ArrayList<>(values), CalendarRules.standard());

        assertThat(points)
                .filteredOn(Analysis.Point::unusual)
                .map(point -> point.value().intValue())
                .containsExactly(30, 50, 51, 49, 90);
    }

    @Test
    void aBriefingIsOfTheLatestWholeWeek() {
        Analysis briefing = Analyst.of(Fixture.EVERREST.gate()).briefing(null);
        Verdict orders = Fixture.EVERREST
                .gate()
                .control(Fixture.EVERREST.gate().read(Question.of("Orders from 22 to 28 June 2026")));

        assertThat(briefing.finding().sentence()).startsWith("The week of 22 to 28 June 2026");
        assertThat(briefing.movements())
                .hasSize(5)
                .allMatch(movement -> movement.before() != null && movement.average() != null);
        assertThat(briefing.movements().get(2).after())
                .isEqualTo(orders.rows().values().get(0).get(0));
    }
}
