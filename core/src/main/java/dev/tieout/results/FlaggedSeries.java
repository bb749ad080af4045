package dev.tieout.results;

import dev.tieout.Analysis;
import java.util.List;

/** Picks the series that are worth a look. */
public final class FlaggedSeries {
    private FlaggedSeries() {}

    /** Those with an anomaly, in the order that these are told; with none, all. */
    public static List<Analysis.Series> seriesOf(Analysis analysis) {
        List<Analysis.Series> flagged = analysis.anomalies().stream()
                .flatMap(anomaly -> analysis.series().stream()
                        .filter(series -> series.slice().equals(anomaly.slice())
                                && series.metric().equals(anomaly.metric())
                                && series.points().contains(anomaly.point())))
                .distinct()
                .toList();
        return flagged.isEmpty() ? analysis.series() : flagged;
    }
}
