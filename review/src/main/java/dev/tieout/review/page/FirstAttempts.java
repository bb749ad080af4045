package dev.tieout.review.page;

import dev.tieout.Label;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How far off each first attempt would have been, had nothing checked it. */
final class FirstAttempts {
    private static final int MOST_LISTED = 10;
    private static final List<String> BANDS = List.of("Under 1%", "1% to 10%", "10% to 100%", "100% or more");

    private record Miss(
            String anchor,
            String question,
            Verdict.Gap gap,
            @Nullable Metric metric) {
        /** Any figure at all is endlessly far from a control of zero. */
        double size() {
            return gap.percent().map(percent -> percent.abs().doubleValue()).orElse(Double.POSITIVE_INFINITY);
        }

        int band() {
            return (int)
                    IntStream.of(1, 10, 100).filter(bound -> size() >= bound).count();
        }
    }

    private final List<Miss> misses = new ArrayList<>();
    private int made;
    private int rejected;

    void add(Asked asked) {
        if (asked.answer().attempts().isEmpty()) {
            return;
        }
        made++;
        Verdict first = asked.answer().attempts().get(0).verdict();
        if (first.label() == Label.REJECTED) {
            rejected++;
            Verdict.Gap gap = first.gap();
            if (gap != null && gap.difference().signum() != 0) {
                misses.add(new Miss(asked.anchor(), asked.title(), gap, asked.metric()));
            }
        }
    }

    String share() {
        return Prose.number(rejected) + " of " + Prose.number(made);
    }

    Html render() {
        Html chart = Html.of("section.card.wide")
                .with("id", "first-attempts")
                .add(Html.of("h2", "How far off each first attempt would have been"));
        if (rejected == 0) {
            return chart.add(Html.of("p.note", "No first attempt was rejected."));
        }
        if (misses.size() > MOST_LISTED) {
            chart.add(bands()).add(Html.of("h3", "The furthest off"));
        }
        if (!misses.isEmpty()) {
            chart.add(furthest());
        }
        int unmeasured = rejected - misses.size();
        return chart.add(
                unmeasured == 0
                        ? null
                        : Html.of(
                                "p.note",
                                "Not shown: " + Prose.count(unmeasured, "rejected first attempt")
                                        + " with no gap from a control to measure."));
    }

    private Html bands() {
        long[] counts = new long[BANDS.size()];
        misses.forEach(miss -> counts[miss.band()]++);
        long largest = Arrays.stream(counts).max().orElseThrow();
        Html bars = Html.of("ul.bars");
        for (int band = 0; band < counts.length; band++) {
            bars.add(InlineBars.line(Html.of("span", BANDS.get(band)), "rejected", counts[band], largest));
        }
        return bars;
    }

    private Html furthest() {
        Html body = Html.of("tbody");
        // A nightly run makes the same mistake every night, which would otherwise fill the list.
        Map<List<Object>, List<Miss>> alike = misses.stream()
                .sorted(Comparator.comparingDouble(Miss::size).reversed())
                .collect(Collectors.groupingBy(
                        miss -> List.of(miss.question(), miss.gap()), LinkedHashMap::new, Collectors.toList()));
        alike.values().stream().limit(MOST_LISTED).forEach(same -> body.add(row(same.get(0), same.size())));
        Html scale = Html.of("span.scale")
                .add(Html.of("span", "−100%"))
                .add(Html.of("span", "0"))
                .add(Html.of("span", "≥100%"));
        Html heading = Html.of("tr")
                .add(Html.of("th", "Question"))
                .add(Html.of("th.figure", "First attempt"))
                .add(Html.of("th.figure", "Control"))
                .add(Html.of("th.plot").add(scale))
                .add(Html.of("th.figure", "Off by"));
        return Html.of("table.misses").add(Html.of("thead").add(heading)).add(body);
    }

    private static Html row(Miss miss, int times) {
        Verdict.Gap gap = miss.gap();
        Html question = Html.of("th")
                .with("scope", "row")
                .add(Html.of("a", miss.question()).with("href", "#" + miss.anchor()))
                .add(times == 1 ? null : Html.of("span.note", " " + Prose.count(times, "time")));
        return Html.of("tr")
                .add(question)
                .add(Html.of("td.figure", Figures.inTable(gap.value(), miss.metric()))
                        .with("data-name", "First attempt"))
                .add(Html.of("td.figure", Figures.inTable(gap.control(), miss.metric()))
                        .with("data-name", "Control"))
                .add(Html.of("td.plot").add(InlineBars.signed(gap.difference().signum() * miss.size() / 100)))
                .add(Html.of("td.figure.off", PageWords.howFar(gap, miss.metric())));
    }
}
