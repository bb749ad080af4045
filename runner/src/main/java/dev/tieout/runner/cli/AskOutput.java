package dev.tieout.runner.cli;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Conversation;
import dev.tieout.Reading;
import dev.tieout.runner.answer.PictureConversation;
import dev.tieout.runner.dashboard.PictureReading;
import dev.tieout.runner.terminal.Report;
import dev.tieout.transcripts.Transcript;
import dev.tieout.transcripts.format.TranscriptWriter;

/** Records and prints what one question of {@code ask} gives, and keeps its worst exit code. */
final class AskOutput implements PictureConversation.Output {
    private final AskCommand flags;
    private final ProcessContext process;
    private final Recorder recorder;
    private Exit exit = Exit.OK;

    AskOutput(AskCommand flags, ProcessContext process, Recorder recorder) {
        this.flags = flags;
        this.process = process;
        this.recorder = recorder;
    }

    Exit exit() {
        return exit;
    }

    @Override
    public void onReading(Reading reading) {
        if (flags.model != null && reading.label() == null && process.err().isTerminal()) {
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
    public String onRestated(PictureReading pictureReading) {
        String id =
                TranscriptWriter.append(recorder.transcript(), null, pictureReading.entry(), pictureReading.controls());
        if (flags.json) {
            process.out().json(pictureReading.json(id));
            return id;
        }
        Report report = new Report(process.out());
        if (!pictureReading.chart().isEmpty()) {
            report.fact("Chart", pictureReading.chart());
        }
        report.fact("Restated", String.valueOf(pictureReading.restated()));
        pictureReading.figures().forEach(figure -> report.fact(figure.outcome().title(), figure.sentence()));
        process.out().blank();
        return id;
    }

    @Override
    public void onReply(Conversation.Reply reply) {
        exit = exit.orWorse(new ReplyOutput(process, flags.json, flags.requirement, flags.chart, recorder.transcript())
                .show(reply));
    }
}
