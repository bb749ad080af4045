package dev.tieout.runner.terminal;

import dev.tieout.Analysis;
import dev.tieout.results.Contributors;
import dev.tieout.text.Prose;
import java.util.List;

/** Prints an analysis: its finding, and the figures behind it. */
public record AnalysisReport(Screen screen) {
    private static final int MOST_GROUPS = 10;
    private static final int MOST_ANOMALIES = 25;

    public void print(Analysis analysis) {
        Report report = new Report(screen);
        report.sentence(analysis.finding());
        if (!analysis.movements().isEmpty()) {
            MovementTable.print(screen, "", analysis.movements());
        }
        if (analysis.explanation() != null) {
            for (Analysis.Split split :
                    analysis.explanation().splits().stream().limit(2).toList()) {
                boolean addsUp =
                        Contributors.addUp(split, analysis.explanation().whole());
                String plan = analysis.explanation().plan();
                MovementTable.print(
                        screen,
                        addsUp
                                ? Contributors.top(split, MOST_GROUPS)
                                : split.contributors().stream()
                                        .limit(MOST_GROUPS)
                                        .toList(),
                        List.of(
                                split.dimension(),
                                plan == null ? "Before" : Prose.heading(plan),
                                plan == null ? "After" : "Actual",
                                split.mix() != null && split.volume() == null
                                        ? "Effect on the whole"
                                        : plan == null ? "Change" : "Variance"));
                more(addsUp ? 0 : split.contributors().size() - MOST_GROUPS);
            }
        }
        List<String> untold = analysis.anomalies().stream()
                .map(Analysis.Anomaly::sentence)
                .filter(sentence -> !analysis.finding().sentence().contains(sentence))
                .toList();
        if (!untold.isEmpty()) {
            screen.blank();
            untold.stream()
                    .limit(MOST_ANOMALIES)
                    .forEach(sentence -> screen.paragraph(Text.of("  • ", Tone.CAUTION), Text.of(sentence)));
            more(untold.size() - MOST_ANOMALIES);
        }
        report.details(analysis.finding());
    }

    private void more(int hidden) {
        if (hidden > 0) {
            screen.line(Text.of("  … and " + hidden + " more, which --json gives", Tone.QUIET));
        }
    }
}
