package dev.tieout.runner.terminal;

import dev.tieout.Attempt;
import dev.tieout.Verdict;
import java.io.OutputStream;
import java.util.Locale;

/** Shows the work on a question while it goes on. */
public final class Progress {
    private final Screen screen;

    private Progress(Screen screen) {
        this.screen = screen;
    }

    /** A script that asked for JSON gets no progress, unless a person is watching. */
    public static Progress on(Screen err, boolean json) {
        return new Progress(json && !err.isTerminal() ? Screen.plain(OutputStream.nullOutputStream()) : err);
    }

    public void note(String text) {
        screen.paragraph(Text.of(text, Tone.QUIET));
    }

    public void attempt(Attempt attempt) {
        Verdict verdict = attempt.verdict();
        screen.line(Text.of("  Attempt " + attempt.number() + "  ")
                .and(verdict.label().name().toLowerCase(Locale.ROOT).replace('_', ' '), Tone.of(verdict.label())));
        if (verdict.sql() != null && !verdict.sql().isBlank()) {
            MarkedSql.print(screen, verdict.sql(), verdict.checks());
        }
        CheckList.inBrief(screen, verdict.checks());
        screen.blank();
    }
}
