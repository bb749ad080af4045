package dev.tieout.runner.terminal;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Check;
import dev.tieout.Control;
import dev.tieout.Conversation;
import dev.tieout.Label;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.periods.PeriodName;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.results.Comparisons;
import dev.tieout.text.BindingWords;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints an answer or a verdict for a person: the label, the figures, and what stands behind them. */
public record Report(Screen screen) {
    private static final int FACT_WIDTH = "  Not checked  ".length();

    /** Heads the work on one of several questions. */
    public void question(String id, String text) {
        screen.paragraph(
                Text.of("▸ ", Tone.RELATED), Text.of(id + ": ", Tone.RELATED).and(text, Tone.STRONG));
    }

    /** The label, the sentence, and a table where there are several figures. */
    public void headline(Answer answer) {
        sentence(answer);
        List<Analysis.Movement> changes = Comparisons.changesIn(answer);
        if (!changes.isEmpty()) {
            MovementTable.print(screen, answer.rows().columns().get(1), changes);
        } else if (!answer.rows().values().isEmpty() && !isOneCell(answer.rows())) {
            ResultTable.print(
                    screen,
                    answer.rows(),
                    answer.label() == Label.VERIFIED ? metric(answer.reading().control()) : null);
        }
    }

    void sentence(Answer answer) {
        screen.paragraph(Text.of(answer.label()).and("  "), Text.of(answer.sentence(), Tone.STRONG));
    }

    public Report answer(Answer answer) {
        headline(answer);
        return details(answer);
    }

    public Report reply(Conversation.Reply reply) {
        if (reply.analysis() == null) {
            return answer(reply.answer());
        }
        new AnalysisReport(screen).print(reply.analysis());
        return this;
    }

    /** How a question is read, before any figure is fetched. */
    public void route(Reading reading) {
        if (reading.label() == null) {
            reading(reading.control(), reading.binding(), reading.period(), reading.versus());
        } else {
            screen.paragraph(Text.of(reading.label()).and("  "), Text.of(reading.reason(), Tone.STRONG));
        }
        options(reading);
        facts("Notes", reading.notes());
    }

    private void options(Reading reading) {
        List<Reading.Option> options = reading.options();
        facts(
                "Readings",
                IntStream.range(0, options.size())
                        .mapToObj(
                                index -> (index + 1) + ". " + options.get(index).description())
                        .toList());
    }

    Report details(Answer answer) {
        Reading reading = answer.reading();
        screen.blank();
        if (reading.label() == null) {
            reading(reading.control(), reading.binding(), reading.period(), reading.versus());
        }
        options(reading);
        if (reading.covered() != null) {
            fact("Data covers", reading.covered().inWords());
        }
        if (answer.label() == Label.CHECKED) {
            answer.verdict().ifPresent(verdict -> coverage(verdict.checks()));
        } else if (answer.label() == Label.REJECTED) {
            answer.verdict().ifPresent(verdict -> facts("Failed", reasons(verdict.checks(), Check::failed)));
        }
        reservations(answer.assumptions(), answer.caveats(), answer.provisional());
        return this;
    }

    public void verdict(Verdict verdict) {
        Metric metric = metric(verdict.control());
        boolean verified = verdict.label() == Label.VERIFIED;
        Rows figures = verified && verdict.controlRows() != null ? verdict.controlRows() : verdict.rows();
        screen.paragraph(
                Text.of(verdict.label()).and("  "),
                Text.of(summary(verdict, figures, verified ? metric : null), Tone.STRONG));
        if (verdict.label().passed() && !figures.values().isEmpty() && !isOneCell(figures)) {
            ResultTable.print(screen, figures, verified ? metric : null);
        }
        screen.blank();
        if (verdict.sql() != null && !verdict.sql().isBlank()) {
            MarkedSql.print(screen, verdict.sql(), verdict.checks());
            screen.blank();
        }
        CheckList.inFull(screen, verdict.checks());
        screen.blank();
        Verdict.Gap gap = verdict.gap();
        if (verdict.label() == Label.REJECTED && gap != null) {
            fact(
                    "Gap",
                    gap(gap, metric) + ": the query gives " + Figures.inTable(gap.value(), metric) + " and the control "
                            + Figures.inTable(gap.control(), metric));
        }
        if (verdict.label().passed() || verdict.label() == Label.REJECTED) {
            Binding binding = verdict.binding();
            reading(verdict.control(), binding, verdict.period(), binding == null ? null : binding.versus());
        }
        reservations(verdict.assumptions(), verdict.caveats(), verdict.provisional());
    }

    private static String summary(Verdict verdict, Rows figures, @Nullable Metric metric) {
        if (verdict.label().passed() && isOneCell(figures)) {
            Object cell = figures.values().get(0).get(0);
            return metric == null ? Figures.inColumn(figures.columns().get(0), cell) : Figures.format(cell, metric);
        }
        if (verdict.label().passed()) {
            return Prose.count(figures.values().size(), "row");
        }
        List<String> failed =
                verdict.checks().stream().filter(Check::failed).map(Check::name).toList();
        return failed.isEmpty() ? verdict.feedback() : "Failed: " + String.join(", ", failed);
    }

    private void reading(
            @Nullable Control control, @Nullable Binding binding, @Nullable Period period, @Nullable Period versus) {
        Metric metric = metric(control);
        String statement = binding == null ? null : binding.statement();
        String subject = metric != null
                ? metric.name()
                : statement != null ? statement : control != null ? "the given control" : "no metric";
        fact(
                "Read as",
                subject + (binding == null ? "" : slice(binding)) + ", "
                        + (period == null ? "no period given" : period.inWords())
                        + (versus == null ? "" : ", against " + versus.inWords()));
        if (metric != null) {
            fact("Definition", metric.definition().strip());
            fact("Owner", metric.owner());
        }
        if (statement != null && control != null) {
            fact(
                    "Signed",
                    control.state() == Control.State.SIGNED
                            ? "Every line is signed" + signers(control.signer())
                            : "Not every line has a signature that holds.");
        } else if (control != null) {
            fact("Signed", signature(control));
        }
    }

    private static String slice(Binding binding) {
        String less = binding.calculation().less();
        StringBuilder words = new StringBuilder(less == null ? "" : " less " + less)
                .append(binding.by().isEmpty() ? "" : " by " + String.join(" and ", binding.by()));
        new TreeMap<>(binding.where())
                .forEach((dimension, values) -> words.append(", " + dimension + " " + String.join(" or ", values)));
        new TreeMap<>(binding.excluding())
                .forEach((dimension, values) ->
                        words.append(", excluding " + dimension + " " + String.join(" and ", values)));
        BindingWords.bases(binding).forEach(base -> words.append(", against " + base));
        Binding.Ranking ranking = binding.ranking();
        return words + (ranking == null ? "" : (ranking.descending() ? ", highest " : ", lowest ") + ranking.top());
    }

    private static String signers(Control.@Nullable Signer signer) {
        if (signer == null) {
            return ".";
        }
        return signer.proved() ? ", and proved by SSH key." : ", but some signers are typed, not proved.";
    }

    private static String signature(Control control) {
        Metric.Signature signed =
                control.metric() == null ? null : control.metric().signed();
        if (signed == null) {
            return "Nobody has signed this control.";
        }
        String who = "By " + control.signedBy() + " on " + PeriodName.day(signed.on());
        if (control.state() == Control.State.UNSIGNED) {
            return who + ", but nobody has signed one of its inputs.";
        }
        return control.state() == Control.State.SIGNED
                ? who
                : who + ", but it has changed since, so that no longer holds.";
    }

    private void coverage(List<Check> checks) {
        facts("Checked", reasons(checks, check -> check.outcome() == Check.Outcome.PASS));
        facts("Not checked", reasons(checks, check -> check.outcome() != Check.Outcome.PASS));
    }

    private void reservations(List<String> assumptions, List<String> caveats, boolean provisional) {
        facts("Assumes", assumptions);
        facts("Caveats", caveats);
        if (provisional) {
            fact("Provisional", "The period is not closed, or the data covers only part of it.");
        }
    }

    private static List<String> reasons(List<Check> checks, Predicate<Check> wanted) {
        return checks.stream()
                .filter(wanted)
                .map(check -> check.name() + ": " + check.message())
                .toList();
    }

    private void facts(String name, List<String> values) {
        for (int index = 0; index < values.size(); index++) {
            fact(index == 0 ? name : "", values.get(index));
        }
    }

    public void fact(String name, String value) {
        screen.paragraph(Text.of("  " + name, Tone.QUIET).paddedTo(FACT_WIDTH), Text.of(value));
    }

    private static @Nullable Metric metric(@Nullable Control control) {
        return control == null ? null : control.metric();
    }

    private static boolean isOneCell(Rows rows) {
        return rows.values().size() == 1 && rows.columns().size() == 1;
    }

    /** Such as "$1,204.10 too high (12.5%)". */
    private static String gap(Verdict.Gap gap, @Nullable Metric metric) {
        BigDecimal difference = gap.difference();
        if (difference.signum() == 0) {
            return "the same figure";
        }
        return Figures.format(difference.abs(), metric)
                + (difference.signum() > 0 ? " too high" : " too low")
                + gap.percent()
                        .map(share -> " (" + Figures.percent(share.abs()) + ")")
                        .orElse("");
    }
}
