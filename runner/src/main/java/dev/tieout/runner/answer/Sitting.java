package dev.tieout.runner.answer;

import dev.tieout.Analysis;
import dev.tieout.Analyst;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Dialogue;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Period;
import dev.tieout.runner.dashboard.PictureReader;
import dev.tieout.runner.dashboard.PictureReading;
import dev.tieout.runner.model.Picture;
import dev.tieout.runner.model.VisionModel;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One person's run of questions, at a terminal or on the page. Each goes to an analysis or to the harness. */
public final class Sitting {
    private final Gate gate;
    private final Harness harness;
    private final @Nullable PictureReader pictureReader;
    private Dialogue dialogue;
    private List<Reading.Option> offered = List.of();
    private @Nullable Question unsettledAnalysis;
    private @Nullable String lastCaveat;

    /** Records each result, and then shows it. */
    public interface Audience extends Harness.Listener {
        /** Gives the id that the reading is recorded as. */
        String onRestated(PictureReading pictureReading);

        void onAnalysis(Analysis analysis);

        void onAnswer(Answer answer);
    }

    public Sitting(Gate gate, Harness harness, @Nullable VisionModel vision) {
        this.gate = gate;
        this.harness = harness;
        this.pictureReader = vision == null ? null : new PictureReader(gate, vision);
        this.dialogue = gate.dialogue();
    }

    /** Questions of one sitting take turns, since each may follow on from the last. */
    public synchronized void ask(Question question, List<Picture> pictures, Audience audience) {
        Optional<Reading.Option> chosen = chosen(question.text());
        if (chosen.isPresent() || pictures.isEmpty()) {
            lastCaveat = chosen.isPresent() ? lastCaveat : null;
            answer(chosen.map(option -> settled(question, option)).orElse(question), audience);
            return;
        }
        if (pictureReader == null) {
            throw new BadInputException(
                    "A question about a picture needs a model that can see. Name one with --vision-model PROVIDER:NAME.");
        }
        PictureReading pictureReading = pictureReader.look(question, pictures);
        offered = List.of();
        if (pictureReading.restated() == null) {
            audience.onAnswer(pictureReading.entry());
            return;
        }
        lastCaveat = "A vision model restated this question from a picture (" + audience.onRestated(pictureReading)
                + "). Nothing checks that it read the chart rightly.";
        dialogue = gate.dialogue();
        answer(
                new Question(
                        pictureReading.restated(),
                        question.metric(),
                        question.period(),
                        question.by(),
                        question.where(),
                        question.controlSql()),
                audience);
    }

    private Optional<Reading.Option> chosen(String reply) {
        return IntStream.range(0, offered.size())
                .filter(index -> reply.equals(String.valueOf(index + 1))
                        || reply.equalsIgnoreCase(offered.get(index).description()))
                .mapToObj(offered::get)
                .findFirst();
    }

    /** The dialogue takes a reading by itself, but would lose the "why" of an analysis. */
    private Question settled(Question reply, Reading.Option option) {
        Period period = option.binding().period();
        return unsettledAnalysis == null || period == null
                ? reply
                : unsettledAnalysis.withMetric(option.binding().metric()).withPeriod(days(period));
    }

    private void answer(Question question, Audience audience) {
        offered = List.of();
        unsettledAnalysis = null;
        Analysis analysis = Analyst.of(gate).ask(question).orElse(null);
        if (analysis != null) {
            dialogue = after(analysis);
            offered = analysis.finding().reading().options();
            unsettledAnalysis = question;
            audience.onAnalysis(new Analysis(
                    analysis.kind(),
                    noted(analysis.finding()),
                    analysis.slices(),
                    analysis.explanation(),
                    analysis.movements(),
                    analysis.series(),
                    analysis.anomalies()));
            return;
        }
        for (Reading reading : dialogue.read(question)) {
            offered = reading.options();
            audience.onAnswer(noted(harness.withListener(audience).ask(reading)));
        }
    }

    /** A follow-up carries on from the figure that was explained, and never from the question before it. */
    private Dialogue after(Analysis analysis) {
        Dialogue fresh = gate.dialogue();
        Binding binding = analysis.finding().reading().binding();
        if (analysis.kind() == Analysis.Kind.EXPLANATION && binding != null && binding.period() != null) {
            fresh.read(new Question("", binding.metric(), days(binding.period()), List.of(), binding.where(), null));
        }
        return fresh;
    }

    private static String days(Period period) {
        return period.start() + ".." + period.lastDay();
    }

    private Answer noted(Answer answer) {
        List<String> caveats = Stream.concat(Stream.ofNullable(lastCaveat), answer.caveats().stream())
                .toList();
        return new Answer(
                answer.reading(),
                answer.label(),
                answer.sentence(),
                answer.phrasing(),
                answer.rows(),
                answer.assumptions(),
                caveats,
                answer.provisional(),
                answer.attempts(),
                answer.model(),
                answer.modelSettings(),
                answer.provenance(),
                answer.askedAt());
    }
}
