package dev.tieout.runner.demo;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Check;
import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.Model;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.ScreenTable;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.Transcript;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the demo says before and after its questions. */
public final class DemoStory {
    private static final Text NONE = Text.of("–", Tone.QUIET);

    private DemoStory() {}

    public static void opening(Screen screen, @Nullable Model live) {
        screen.paragraph(Text.of("Tieout demo. ", Tone.STRONG)
                .and("Everrest is a made-up marketplace with " + Prose.count(Everrest.ORDERS, "order")
                        + ", generated just now from seed " + Everrest.SEED + "."));
        screen.paragraph(
                live == null
                        ? Text.of("The replies are scripted: no model is running. ", Tone.CAUTION)
                                .and("Each first query makes a common mistake. The checks and the figures are real.")
                        : Text.of("The replies come from " + live.name() + "."));
        screen.blank();
    }

    public static void closing(Screen screen, List<Transcript.Entry> asked, @Nullable Model live, Path page) {
        screen.line(Text.of("How wrong each first attempt would have been", Tone.STRONG));
        screen.blank();
        ScreenTable table = new ScreenTable()
                .column("Question")
                .column("Label")
                .figures("Answer")
                .figures("First attempt")
                .figures("Off by")
                .column("Caught by");
        asked.forEach(entry -> table.row(row(entry.id(), entry.answer())));
        table.print(screen);
        screen.blank();
        Map<Label, Long> labels = asked.stream()
                .collect(Collectors.groupingBy(entry -> entry.answer().label(), TreeMap::new, Collectors.counting()));
        String totals = labels.entrySet().stream()
                .map(total -> total.getValue() + " " + total.getKey())
                .collect(Collectors.joining(", "));
        screen.paragraph(Text.of(totals, Tone.STRONG)
                .and(
                        live == null
                                ? ", from scripted replies. --model PROVIDER:NAME asks a real model."
                                : ", from " + live.name() + "."));
        screen.paragraph(Text.of("Open " + page
                + " to see every attempt. The transcript, the warehouse and its registry are beside it."));
    }

    private static List<Text> row(String id, Answer answer) {
        Control control = answer.reading().control();
        Metric metric = control == null ? null : control.metric();
        Optional<BigDecimal> figure = onlyFigure(answer.rows());
        Optional<Verdict> rejected = answer.attempts().stream()
                .findFirst()
                .map(Attempt::verdict)
                .filter(first -> !first.label().passed());
        Optional<Verdict.Gap> gap = rejected.flatMap(first -> gap(first, figure));
        Function<BigDecimal, Text> shown = number -> Text.of(Figures.inTable(number, metric));
        return List.of(
                Text.of(id),
                Text.of(answer.label()),
                figure.map(shown).orElse(NONE),
                gap.map(Verdict.Gap::value)
                        .map(shown)
                        .orElse(rejected.isEmpty() && answer.label().passed() ? Text.of("passed") : NONE),
                gap.flatMap(Verdict.Gap::percent)
                        .map(share -> Text.of((share.signum() > 0 ? "+" : "") + Figures.percent(share), Tone.BAD))
                        .orElse(NONE),
                rejected.flatMap(first ->
                                first.checks().stream().filter(Check::failed).findFirst())
                        .map(check -> Text.of(check.name()))
                        .orElse(NONE));
    }

    /** With no control to be off from, a first attempt is measured against the one that was accepted. */
    private static Optional<Verdict.Gap> gap(Verdict first, Optional<BigDecimal> accepted) {
        return Optional.ofNullable(first.gap())
                .or(() -> onlyFigure(first.rows())
                        .flatMap(value -> accepted.map(right -> new Verdict.Gap(value, right))));
    }

    private static Optional<BigDecimal> onlyFigure(Rows rows) {
        return rows.values().size() == 1
                        && rows.columns().size() == 1
                        && rows.values().get(0).get(0) instanceof BigDecimal figure
                ? Optional.of(figure)
                : Optional.empty();
    }
}
