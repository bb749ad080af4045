package dev.tieout.review.chart;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.Provenance;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Made-up results of many sizes, signs, units and names. No gate produced them. */
final class RandomResults {
    private static final Period MAY = new Period(LocalDate.of(2026, 5, 1), LocalDate.of(2026, 6, 1));
    private static final Period APRIL = new Period(LocalDate.of(2026, 4, 1), MAY.start());
    private static final List<String> UNITS = List.of("USD", "EUR", "CHF", "JPY", "tonnes");
    private static final List<String> NAMES = List.of(
            "Toys #",
            "R&D #",
            "Professional services and consulting #",
            "Intercompany recharges of the northern # region, net of eliminations and adjustments",
            "Grundstücksverkehrsgenehmigungszuständigkeit#übertragungsverordnung",
            "東京都千代田区の営業本部第#部門",
            "قسم المبيعات والتسويق #",
            "WWW # MMMM WWWW");

    final Metric metric;
    private final Random random;
    private final int magnitude;
    private final double negatives;

    RandomResults(long seed) {
        random = new Random(seed * 7919);
        magnitude = random.nextInt(12);
        negatives = List.of(0.0, 0.3, 1.0).get(random.nextInt(3));
        metric = new Metric(
                random.nextBoolean() ? "margin" : "earnings_before_interest_and_tax_after_central_recharges",
                List.of(),
                "Finance",
                "Made up.",
                "SELECT 1",
                null,
                UNITS.get(random.nextInt(UNITS.size())),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                Metric.Kind.FLOW,
                null,
                1);
    }

    Answer breakdown(boolean compared) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (String name : names()) {
            if (compared) {
                rows.add(List.of("2026-04", name, figure()));
                rows.add(List.of("2026-05", name, figure()));
            } else {
                rows.add(List.of(name, figure()));
            }
        }
        List<String> columns = compared ? List.of("period", "team", "figure") : List.of("team", "figure");
        return answer(MAY, compared ? APRIL : null, new Rows(columns, rows, false));
    }

    Answer overTime() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        int months = 2 + random.nextInt(30);
        for (String name : names()) {
            for (int month = 0; month < months; month++) {
                rows.add(List.of(YearMonth.of(2024, 1).plusMonths(month).toString(), name, figure()));
            }
        }
        return answer(MAY, null, new Rows(List.of("month", "team", "figure"), rows, false));
    }

    Analysis explanation() {
        List<Analysis.Movement> groups = names().stream()
                .map(name -> movement(name, figure(), figure()))
                .sorted(Comparator.comparing(group -> group.change().abs().negate()))
                .toList();
        BigDecimal before = figure().movePointRight(random.nextInt(3));
        BigDecimal after = groups.stream().map(Analysis.Movement::change).reduce(before, BigDecimal::add);
        Analysis.Explanation explanation = new Analysis.Explanation(
                MAY, APRIL, movement("", before, after), List.of(new Analysis.Split("team", null, null, null, groups)));
        return new Analysis(
                Analysis.Kind.EXPLANATION,
                answer(MAY, APRIL, Rows.none()),
                List.of(),
                explanation,
                List.of(),
                List.of(),
                List.of());
    }

    /** A year of weeks, of which the given ones are unusual. */
    Analysis anomalies(Period asked, Set<Integer> unusual) {
        List<Analysis.Point> points = IntStream.range(0, 52)
                .mapToObj(week -> {
                    LocalDate monday = LocalDate.of(2025, 12, 29).plusWeeks(week);
                    BigDecimal expected = figure();
                    return new Analysis.Point(
                            new Period(monday, monday.plusWeeks(1)),
                            figure(),
                            expected,
                            expected.abs(),
                            unusual.contains(week));
                })
                .toList();
        List<Analysis.Series> series = names().stream()
                .map(name -> new Analysis.Series(metric, name, points))
                .toList();
        return new Analysis(
                Analysis.Kind.ANOMALIES,
                answer(MAY, null, Rows.none()),
                List.of(),
                null,
                List.of(),
                series,
                List.of(),
                asked);
    }

    private Analysis.Movement movement(String name, BigDecimal before, BigDecimal after) {
        return new Analysis.Movement(metric, name, before, after, after.subtract(before), null);
    }

    private List<String> names() {
        int kinds = 1 + random.nextInt(NAMES.size());
        return IntStream.rangeClosed(1, 1 + random.nextInt(random.nextBoolean() ? 6 : 40))
                .mapToObj(number -> NAMES.get(random.nextInt(kinds)).replace("#", String.valueOf(number)))
                .toList();
    }

    private BigDecimal figure() {
        BigDecimal size = BigDecimal.valueOf((long) (random.nextDouble() * Math.pow(10, magnitude)) + 1);
        return random.nextDouble() < negatives ? size.negate() : size;
    }

    private Answer answer(Period period, @Nullable Period versus, Rows rows) {
        Binding binding =
                Binding.of(metric.name(), period).withBy(List.of("team")).withVersus(versus);
        Control control = new Control(Control.State.SIGNED, metric, "SELECT 1", "digest");
        Reading reading =
                new Reading(Question.of(""), binding, control, period, versus, null, null, "", List.of(), List.of());
        return new Answer(
                reading,
                Label.VERIFIED,
                "",
                new Answer.Phrasing(false, null, null),
                rows,
                List.of(),
                List.of(),
                false,
                List.of(),
                null,
                Map.of(),
                new Provenance("", "", "", "", 0, MAY.end()),
                Instant.EPOCH);
    }
}
