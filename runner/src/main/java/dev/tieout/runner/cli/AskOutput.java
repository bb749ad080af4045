package dev.tieout.runner.cli;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Reading;
import dev.tieout.runner.Sitting;
import dev.tieout.runner.dashboard.Sighting;
import dev.tieout.runner.terminal.Report;
import dev.tieout.transcripts.Transcript;
import dev.tieout.transcripts.internal.TranscriptWriter;
import dev.tieout.transcripts.internal.VerdictJson;

/** Records and prints what one question of {@code ask} gives, and keeps its worst exit code. */
final class AskOutput implements Sitting.Audience {
    private final AskCommand flags;
    private final Surroundings surroundings;
    private final Recorder recorder;
    private Exit exit = Exit.OK;

    AskOutput(AskCommand flags, Surroundings surroundings, Recorder recorder) {
        this.flags = flags;
        this.surroundings = surroundings;
        this.recorder = recorder;
    }

    Exit exit() {
        return exit;
    }

    @Override
    public void onReading(Reading reading) {
        if (flags.model != null && reading.label() == null && surroundings.err().isTerminal()) {
            recorder.progress().note("Asking " + flags.model + " …");
        }
    }

    @Override
    public void onAttempt(Attempt attempt) {
        recorder.progress().attempt(attempt);
    }

    @Override
    public void onUnfinished(Answer answer) {
        Transcript.append(recorder.transcript(), null, answer);
    }

    @Override
    public String onRestated(Sighting sighting) {
        String id = TranscriptWriter.append(recorder.transcript(), null, sighting.entry(), sighting.controls());
        if (flags.json) {
            surroundings.out().json(sighting.json(id));
            return id;
        }
        Report report = new Report(surroundings.out());
        if (!sighting.chart().isEmpty()) {
            report.fact("Chart", sighting.chart());
        }
        report.fact("Restated", String.valueOf(sighting.restated()));
        sighting.figures().forEach(figure -> report.fact(figure.outcome().title(), figure.sentence()));
        surroundings.out().blank();
        return id;
    }

    @Override
    public void onAnalysis(Analysis analysis) {
        exit = exit.orWorse(new AnalysisOutput(surroundings, flags.json, flags.requirement).show(analysis, recorder));
        flags.chart.write(analysis, surroundings);
    }

    @Override
    public void onAnswer(Answer answer) {
        String id = Transcript.append(recorder.transcript(), null, answer);
        if (flags.json) {
            surroundings.out().json(VerdictJson.of(id, answer));
        } else {
            new Report(surroundings.out()).answer(answer).fact("Recorded", "As " + id + " in " + recorder.transcript());
            surroundings.out().blank();
        }
        flags.chart.write(answer, surroundings);
        exit = exit.orWorse(flags.requirement.judge(answer, surroundings.err()));
    }
}
