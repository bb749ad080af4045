package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Analysis.Point;
import dev.tieout.Analysis.Series;
import dev.tieout.Analyst;
import dev.tieout.Gate;
import dev.tieout.Question;
import dev.tieout.internal.insight.Baseline;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Registry;
import dev.tieout.runner.demo.Everrest;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Measures the anomaly method on the demo's weekly GMV, and holds the docs to the figures. */
class PlantedFaultsTest {
    private static final List<Integer> PERCENTS = List.of(10, 25, 50, 75, 100);
    private static final int FAULTS_OF_A_SIZE = 20;
    private static final int WEEKS_BEFORE_JUDGING = 4;
    /** The generator moves sales up or down at the start of each of these. */
    private static final Set<Month> SEASON = Set.of(Month.NOVEMBER, Month.DECEMBER, Month.JANUARY, Month.FEBRUARY);

    private static List<Series> untouched;
    private static String docs;

    @BeforeAll
    static void read(@TempDir Path folder) throws IOException {
        Path database = folder.resolve("everrest.db");
        Path registry = folder.resolve("registry.yaml");
        Everrest.write(database, Everrest.ORDERS, Everrest.SEED);
        Everrest.writeRegistry(registry);
        Gate.Settings patient = Gate.Settings.standard().withTimeLimit(Duration.ofMinutes(5));
        try (Gate gate = Gate.open(Registry.load(registry), database.toString(), patient)) {
            // The period limits what is reported and traced. The series are whole all the same.
            Question gmv = Question.of("").withMetric("gmv").withPeriod("2026-06-15");
            untouched = Stream.of(gmv, gmv.by("category"), gmv.by("tier"), gmv.by("region"))
                    .flatMap(question -> Analyst.of(gate).anomalies(question, "week").series().stream())
                    .toList();
        }
        docs = Files.readString(Path.of("../docs/analyses.md")).replaceAll("\\s+", " ");
    }

    @Test
    void theShareFoundBySize() {
        Random random = new Random(1);
        StringBuilder row = new StringBuilder("| Found, of " + FAULTS_OF_A_SIZE + " |");
        int all = 0;
        for (int percent : PERCENTS) {
            int found = 0;
            for (int fault = 0; fault < FAULTS_OF_A_SIZE; fault++) {
                found += isFound(fault % 2 == 0 ? -percent : percent, random) ? 1 : 0;
            }
            row.append(' ').append(found).append(" |");
            all += found;
        }

        assertThat(docs).as(row.toString()).contains(row, "finds " + all + " of the 100");
    }

    /** Scales one week of one slice, as scaling its rows would. A week that is flagged already would be no test. */
    private static boolean isFound(int percent, Random random) {
        List<Point> points = untouched.get(random.nextInt(untouched.size())).points();
        List<Point> usual = points.stream()
                .skip(WEEKS_BEFORE_JUDGING)
                .filter(point -> !point.unusual())
                .toList();
        int week = points.indexOf(usual.get(random.nextInt(usual.size())));
        List<BigDecimal> values =
                new ArrayList<>(points.stream().map(Point::value).toList());
        values.set(week, values.get(week).multiply(BigDecimal.valueOf(100 + percent, 2)));
        return Baseline.score(points.stream().map(Point::period).toList(), values, CalendarRules.standard())
                .get(week)
                .unusual();
    }

    @Test
    void theFlagsOnUntouchedData() {
        assertThat(untouched).hasSize(17);
        String rows = "| March to October | " + flags(false) + " | | November to February | " + flags(true) + " |";

        assertThat(docs).as(rows).contains(rows);
    }

    private static String flags(boolean inSeason) {
        List<Point> judged = untouched.stream()
                .flatMap(series -> series.points().stream())
                .filter(point -> point.expected() != null
                        && SEASON.contains(point.period().start().plusDays(3).getMonth()) == inSeason)
                .toList();
        return judged.size() + " | " + judged.stream().filter(Point::unusual).count();
    }
}
