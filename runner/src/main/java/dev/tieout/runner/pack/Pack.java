package dev.tieout.runner.pack;

import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Verdict;
import dev.tieout.documents.result.PackLine;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.yaml.ControlText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Every metric's figure for each period, from the controls. */
public final class Pack {
    private Pack() {}

    public static List<PackLine> of(Gate gate, List<String> periods) {
        List<Period> dates = periods.stream()
                .map(period -> Period.parse(period, gate.registry().calendar()))
                .toList();
        List<PackLine> lines = new ArrayList<>();
        for (Metric metric : gate.registry().metrics()) {
            boolean dated = takesPeriod(metric, gate.registry());
            if (dated || dates.contains(metric.window())) {
                IntStream.range(0, periods.size())
                        .filter(index -> dated || dates.get(index).equals(metric.window()))
                        .forEach(index -> lines.add(line(gate, metric, periods.get(index))));
            } else {
                // Its control fits none of the periods, so it is shown once, for its own.
                Period own = metric.window();
                lines.add(line(gate, metric, own == null ? "" : own.start() + ".." + own.lastDay()));
            }
        }
        return lines;
    }

    static boolean takesPeriod(Metric metric, Registry registry) {
        return registry.withInputs(metric).stream().anyMatch(input -> ControlText.takesPeriod(input.controlSql()));
    }

    private static PackLine line(Gate gate, Metric metric, String period) {
        Verdict verdict = gate.control(
                gate.read(Question.of("").withMetric(metric.name()).withPeriod(period.isEmpty() ? null : period)));
        return new PackLine(
                0,
                metric.name(),
                period,
                "",
                gate.control(metric),
                verdict,
                "",
                verdict.label() == Label.VERIFIED,
                PackLine.noteOn(verdict));
    }
}
