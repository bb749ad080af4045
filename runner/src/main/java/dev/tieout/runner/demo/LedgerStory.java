package dev.tieout.runner.demo;

import dev.tieout.Label;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import java.nio.file.Path;
import java.util.List;

/** The questions of the ledger demo, and what it says around them. */
public final class LedgerStory {
    /** A question, and the label that it is there to show. */
    public record Step(String id, String question, Label expected) {}

    public static final List<Step> STEPS = List.of(
            new Step("statement", "Show me the P&L for Q1 2026 against budget", Label.VERIFIED),
            new Step("accounts", "Opex by account in Q1 2026 against budget", Label.VERIFIED),
            new Step("why", "Why was opex over budget in March 2026?", Label.VERIFIED),
            new Step("cash", "How much cash did we generate in Q1 2026?", Label.VERIFIED),
            new Step("tie", "What was gross profit in June 2026?", Label.CHECKED));

    private LedgerStory() {}

    public static void opening(Screen screen) {
        screen.paragraph(Text.of("Tieout demo. ", Tone.STRONG)
                .and("These are the books of a made-up software company, generated just now. No model takes part: every"
                        + " figure comes from signed controls, and arithmetic on them."));
        screen.blank();
    }

    public static void closing(Screen screen, Path page) {
        screen.paragraph(Text.of("June is not VERIFIED. ", Tone.STRONG)
                .and(
                        "A manual journal booked revenue that was never invoiced, so billing no longer agrees with the ledger."
                                + " 'tieout lint --period 2026-06' runs every tie, as a close checklist."));
        screen.paragraph(Text.of(
                "Open " + page + " to see every answer. The transcript, the ledger and its registry are beside it."));
    }
}
