package dev.tieout.runner.cli;

import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Harness;
import dev.tieout.Reading;
import dev.tieout.runner.terminal.Progress;
import dev.tieout.transcripts.Transcript;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Asks questions, shows each attempt as it happens, and records each answer before anything reports it. */
record Recorder(Path transcript, Progress progress) {

    /** Asks one question. With a null id, the transcript gives it one. */
    Transcript.Entry ask(Harness harness, @Nullable String id, Reading reading) {
        Harness.Listener listener = new Harness.Listener() {
            @Override
            public void onAttempt(Attempt attempt) {
                progress.attempt(attempt);
            }

            @Override
            public void onUnfinished(Answer unfinished) {
                Transcript.append(transcript, id, unfinished);
            }
        };
        Answer answer = harness.withListener(listener).ask(reading);
        return new Transcript.Entry(Transcript.append(transcript, id, answer), answer);
    }
}
