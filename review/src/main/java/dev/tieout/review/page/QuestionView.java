package dev.tieout.review.page;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Exchange;
import dev.tieout.Label;
import dev.tieout.Provenance;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.periods.PeriodName;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.BindingWords;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.Recorded;
import dev.tieout.transcripts.format.User;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One question, for any page that has {@link Assets#questionStyles()}. It needs no script. */
public final class QuestionView {
    private final Asked asked;
    private final Answer answer;

    public QuestionView(Asked asked) {
        this.asked = asked;
        this.answer = asked.answer();
    }

    /**
     * The label, the question and the answer, as the summary of a {@code details.question}.
     *
     * @param reference what the page calls it by
     */
    public Html summary(String reference) {
        Html tags = Html.of("span.tags").add(badge(answer.label()));
        if (asked.recorded().edited()) {
            tags.add(Html.of("span.badge.edited", "Edited"));
        }
        if (answer.provisional()) {
            tags.add(Html.of("span.badge.provisional", "Provisional"));
        }
        long rejected = answer.attempts().stream()
                .filter(attempt -> attempt.verdict().label() == Label.REJECTED)
                .count();
        String attempts = answer.attempts().isEmpty()
                ? ""
                : " · " + Prose.count(answer.attempts().size(), "attempt");
        return Html.of("summary")
                .add(tags)
                .add(Html.of("h3", asked.title()))
                .add(Html.of("span.sentence", answer.sentence()))
                .add(Html.of("span.note", reference + attempts + (rejected == 0 ? "" : ", " + rejected + " rejected")));
    }

    /** The answer's rows, where its sentence cannot hold them. */
    public @Nullable Html figures() {
        Rows rows = answer.rows();
        boolean inSentence = rows.values().size() == 1
                && rows.columns().size() == 1
                && (answer.attempts().isEmpty()
                        || !answer.attempts().get(0).exchange().messages().isEmpty());
        return rows.values().isEmpty() || inSentence
                ? null
                : new RowsView(rows, asked.recorded().rows().rowCount(), isTheControls() ? asked.metric() : null)
                        .opening(opens())
                        .table("Figures");
    }

    /** Whether its figures are a control's, and so have breakdowns and rows. */
    public boolean opens() {
        Binding binding = answer.reading().binding();
        return isTheControls()
                && !asked.recorded().edited()
                && asked.recorded().analysis() == null
                && binding != null
                && (binding.metric() != null || binding.statement() != null);
    }

    /** A broken tie or a stale signature lowers the label, and the figures are still the control's own. */
    private boolean isTheControls() {
        return answer.label() == Label.VERIFIED
                || (answer.label() == Label.CHECKED && answer.attempts().isEmpty());
    }

    /** All that lies behind the answer. */
    public Html workings(Instructions instructions) {
        return workings(instructions, null, List.of());
    }

    /** @param slices those of an analysis */
    Html workings(Instructions instructions, @Nullable Html chart, List<Recorded> slices) {
        Html workings = Html.of("div.workings");
        if (asked.recorded().edited()) {
            workings.add(Html.of(
                    "p.alarm", "This question was changed after it was recorded. Do not rely on what follows."));
        }
        Analysis analysis = asked.recorded().analysis();
        workings.add(chart)
                .add(analysis == null ? null : AnalysisView.anomalies(analysis.anomalies()))
                .add(facts().html());
        Control control = answer.reading().control();
        if (control != null) {
            Html sql = Html.folded("details.more", "The control's SQL").add(SqlView.marked(control.sql(), List.of()));
            control.parts()
                    .forEach(part -> sql.add(Html.of(
                                    "h5",
                                    Prose.heading(Objects.requireNonNull(part.metric())
                                            .name())))
                            .add(SqlView.marked(part.sql(), List.of())));
            workings.add(sql);
        }
        for (int i = 0; i < answer.attempts().size(); i++) {
            workings.add(new AttemptView(asked, i).render(instructions));
        }
        if (answer.attempts().isEmpty() && !answer.rows().columns().isEmpty()) {
            workings.add(Html.of("div.pair")
                    .add(new RowsView(answer.rows(), asked.recorded().rows().rowCount(), asked.metric())
                            .table("The control returned")));
        }
        workings.add(AnalysisView.slices(
                slices.stream().map(Recorded::answer).toList(),
                slices.stream().map(slice -> slice.rows().rowCount()).toList()));
        Exchange phrasing = answer.phrasing().exchange();
        if (phrasing != null) {
            workings.add(AttemptView.exchange("The request for a sentence", phrasing, List.of(), instructions));
        }
        return workings.add(Html.folded("details.more.provenance", "What this answer was made from")
                .add(provenance()));
    }

    static Html badge(Label label) {
        return Html.of("span.badge." + Prose.hyphenated(label), label.name().replace('_', ' '));
    }

    /** What was asked for, and what vouches for it, each under its heading. */
    public Facts facts() {
        Reading reading = answer.reading();
        Facts facts = new Facts();
        facts.add("Metric", reading.binding() == null ? null : binding(reading.binding(), asked.metricName()));
        facts.add("Period", period(reading));
        Metric metric = asked.metric();
        if (metric != null) {
            facts.add("Definition", metric.definition());
            facts.add("Unit", metric.unit());
            facts.add("Owner", metric.owner());
            facts.add("Known trap", metric.trap());
        }
        Control control = reading.control();
        facts.add("Control", control(control));
        for (Control part : control == null ? List.<Control>of() : control.parts()) {
            Metric line = Objects.requireNonNull(part.metric());
            facts.add(Prose.heading(line.name()), definition(part, line));
        }
        facts.add("Assumes", String.join("\n", answer.assumptions()));
        facts.add("Caveats", String.join("\n", answer.caveats()));
        return facts;
    }

    static String binding(Binding binding, String metric) {
        List<String> bases = BindingWords.bases(binding);
        return Prose.capitalised(BindingWords.subject(binding, metric))
                + (bases.isEmpty() ? "" : ", against " + Prose.list(bases, "and"));
    }

    /** A control's definition, owner and signer, in one paragraph. */
    static String definition(Control control, Metric metric) {
        return metric.definition().strip() + " Owner: " + metric.owner() + ". " + control(control);
    }

    static @Nullable String period(Reading reading) {
        Period period = reading.period();
        if (period == null) {
            return null;
        }
        Binding binding = reading.binding();
        Period versus = binding == null ? reading.versus() : binding.versus();
        Period covered = reading.covered();
        return period.inWords()
                + (versus == null ? "" : ", against " + versus.inWords())
                + (covered == null ? "" : " (the data covers " + covered.inWords() + ")");
    }

    static String control(@Nullable Control control) {
        if (control == null) {
            return "None fits this question.";
        }
        Metric.Signature signed =
                control.metric() == null ? null : control.metric().signed();
        String signing =
                signed == null ? "Signed" : "Signed by " + control.signedBy() + " on " + PeriodName.day(signed.on());
        return switch (control.state()) {
            case SIGNED ->
                signing + (signed == null && !control.isTrusted() ? ", but some signers are typed, not proved." : ".");
            case STALE -> signing + ", and changed since. It vouches for nothing until it is signed again.";
            case UNSIGNED ->
                signed == null
                        ? "In the registry, but nobody has signed it."
                        : signing + ", but nobody has signed one of its inputs.";
            case ADHOC -> "Given with the question. Nobody has signed it.";
        };
    }

    private Html provenance() {
        Provenance made = answer.provenance();
        Control control = answer.reading().control();
        StringJoiner model = new StringJoiner(", ").add(asked.modelName());
        answer.modelSettings().forEach((name, value) -> model.add(name + " " + value));
        User askedBy = asked.recorded().askedBy();
        String phraser = asked.scripted() ? "A scripted reply" : "The model";
        Facts facts = new Facts();
        facts.add(
                "Asked",
                PageWords.moment(answer.askedAt()) + ", counting periods from " + PeriodName.day(made.today()));
        facts.add("Asked by", askedBy == null ? null : askedBy.inWords());
        facts.add(
                "Recorded in",
                asked.source() + ", as " + asked.recorded().id() + ", number "
                        + asked.recorded().position());
        facts.add("Model", model.toString());
        facts.add(
                "Worded by",
                answer.phrasing().byModel() ? phraser + ", with every figure filled in by code" : "A template");
        facts.add("Wording refused", answer.phrasing().refusal());
        facts.add("Software", "Tieout " + made.product() + " on " + made.engine());
        facts.add("Control digest", control == null ? null : control.digest());
        facts.add("Registry digest", made.registryDigest());
        facts.add("Data fingerprint", made.dataFingerprint());
        facts.add("Probe seed", Long.toString(made.probeSeed()));
        return facts.html();
    }
}
