package dev.tieout.runner.pack;

import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Question;
import dev.tieout.Verdict;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Period;
import dev.tieout.results.Readings;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.TranscriptWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Records reported figures with their breakdowns, so that a replay says which have moved since, and where. */
public final class PackRecord {
    /** Past these, a figure is recorded without its breakdowns. The widest slices come first. */
    private static final int MOST_BROKEN_DOWN = 300;

    private final Gate gate;
    private final Map<Binding, String> reported = new LinkedHashMap<>();

    public PackRecord(Gate gate) {
        this.gate = gate;
    }

    /** A figure that is reported twice keeps its first place. */
    public void add(Verdict verdict, String place) {
        Binding binding = verdict.binding();
        if (binding != null && verdict.label().passed()) {
            reported.putIfAbsent(binding, place);
        }
    }

    /** In one step, so that a kill leaves all of them in the file or none. */
    public void write(Path transcript) {
        Set<Binding> brokenDown = reported.keySet().stream()
                .sorted(Comparator.comparingInt(binding -> binding.where().size()))
                .limit(MOST_BROKEN_DOWN)
                .collect(Collectors.toSet());
        List<Binding> bindings = reported.keySet().stream()
                .flatMap(binding -> Stream.concat(
                        Stream.of(binding), brokenDown.contains(binding) ? breakdowns(binding) : Stream.empty()))
                .toList();
        List<Verdict> verdicts = gate.figures(bindings);
        Harness harness = Harness.withoutModel(gate);
        List<Answer> answers = new ArrayList<>();
        for (int index = 0; index < bindings.size(); index++) {
            Binding binding = bindings.get(index);
            Verdict verdict = verdicts.get(index);
            if (verdict.label().passed() && !verdict.rows().cut()) {
                answers.add(harness.ask(
                        Readings.bound(Question.of(words(binding)), binding, verdict.control(), verdict.covered())));
            }
        }
        if (!answers.isEmpty()) {
            TranscriptWriter.appendAllWhole(transcript, answers);
        }
    }

    private Stream<Binding> breakdowns(Binding binding) {
        Period period = binding.period();
        boolean months = period != null
                && TimeBucket.MONTH.within(period, gate.registry().calendar()).size() > 1;
        return Stream.concat(
                        Stream.of("month").filter(any -> months),
                        gate.registry().dimensions().stream()
                                .filter(dimension -> dimension.parent() != null
                                        || !binding.where().containsKey(dimension.name()))
                                .map(Dimension::name))
                .map(name -> binding.withBy(List.of(name)));
    }

    private String words(Binding binding) {
        Calculation.Plan plan = binding.calculation().plan();
        Period period = binding.period();
        return reported.get(binding.withBy(List.of())) + ": " + Prose.name(String.valueOf(binding.metric()))
                + (plan == null ? "" : " " + plan.name())
                + binding.where().values().stream()
                        .flatMap(List::stream)
                        .map(value -> ", " + value)
                        .collect(Collectors.joining())
                + (period == null ? "" : ", " + period.inWords())
                + binding.by().stream().map(name -> ", by " + name).collect(Collectors.joining());
    }
}
