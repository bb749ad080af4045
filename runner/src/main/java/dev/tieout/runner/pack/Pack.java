package dev.tieout.runner.pack;

import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Verdict;
import dev.tieout.documents.result.PackLine;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.yaml.ControlText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every metric's figure for each period, from the controls. */
public final class Pack {
    private Pack() {}

    private record Wanted(Metric metric, String period, Reading reading) {
        static Wanted of(Gate gate, Metric metric, String period) {
            Question question = Question.of("").withMetric(metric.name()).withPeriod(period.isEmpty() ? null : period);
            return new Wanted(metric, period, gate.read(question));
        }
    }

    /** The lines are worked out together, but for those whose verdicts are known. */
    public static List<PackLine> of(Gate gate, List<String> periods, Collection<Verdict> known) {
        List<Wanted> lines = wanted(gate, periods);
        Map<@Nullable Binding, Verdict> verdicts = new HashMap<>();
        known.forEach(verdict -> verdicts.put(verdict.binding(), verdict));
        List<Binding> rest = lines.stream()
                .flatMap(line -> Stream.ofNullable(line.reading().binding()))
                .filter(binding -> !verdicts.containsKey(binding))
                .toList();
        gate.figures(rest).forEach(verdict -> verdicts.put(verdict.binding(), verdict));
        return lines.stream()
                .map(line -> line(gate, line, verdicts.get(line.reading().binding())))
                .toList();
    }

    private static List<Wanted> wanted(Gate gate, List<String> periods) {
        List<Period> dates = periods.stream()
                .map(period -> Period.parse(period, gate.registry().calendar()))
                .toList();
        List<Wanted> lines = new ArrayList<>();
        for (Metric metric : gate.registry().metrics()) {
            boolean dated = takesPeriod(metric, gate.registry());
            if (dated || dates.contains(metric.window())) {
                IntStream.range(0, periods.size())
                        .filter(index -> dated || dates.get(index).equals(metric.window()))
                        .forEach(index -> lines.add(Wanted.of(gate, metric, periods.get(index))));
            } else {
                // Its control fits none of the periods, so it is shown once, for its own.
                Period own = metric.window();
                lines.add(Wanted.of(gate, metric, own == null ? "" : own.start() + ".." + own.lastDay()));
            }
        }
        return lines;
    }

    static boolean takesPeriod(Metric metric, Registry registry) {
        return registry.withInputs(metric).stream().anyMatch(input -> ControlText.takesPeriod(input.controlSql()));
    }

    /** A line with no figure is run alone, so that a control which cannot be used stops the pack. */
    private static PackLine line(Gate gate, Wanted line, @Nullable Verdict shared) {
        Metric metric = line.metric();
        Verdict verdict = shared != null && shared.label().passed() ? shared : gate.control(line.reading());
        return new PackLine(
                0,
                metric.name(),
                line.period(),
                "",
                gate.control(metric),
                verdict,
                "",
                verdict.label() == Label.VERIFIED,
                PackLine.noteOn(verdict));
    }
}
