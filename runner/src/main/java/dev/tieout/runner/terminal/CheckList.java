package dev.tieout.runner.terminal;

import dev.tieout.Check;
import java.util.List;

/** Prints how each check of a verdict ended. */
final class CheckList {
    private static final int NAME_WIDTH = "  ✓ reconciliation  ".length();

    private CheckList() {}

    /** A line for each check, with its reason. */
    static void inFull(Screen screen, List<Check> checks) {
        checks.forEach(check -> explain(screen, check));
    }

    /** All the checks on one line, and reasons only for those that failed or could not tell. */
    static void inBrief(Screen screen, List<Check> checks) {
        screen.paragraph(
                Text.spaces(2),
                checks.stream().map(check -> name(check).and("  ")).reduce(Text.EMPTY, Text::and));
        checks.stream()
                .filter(check -> check.failed() || check.outcome() == Check.Outcome.UNDECIDED)
                .forEach(check -> explain(screen, check));
    }

    private static void explain(Screen screen, Check check) {
        Text reason = switch (check.outcome()) {
            case PASS, FAIL -> Text.of(check.message());
            case UNDECIDED -> Text.of("Undecided. " + check.message());
            case NOT_APPLICABLE -> Text.of("Not applicable. " + check.message(), Tone.QUIET);
            case SKIPPED -> Text.of("Skipped. " + check.message(), Tone.QUIET);
        };
        screen.paragraph(
                Text.spaces(2).and(name(check)).paddedTo(NAME_WIDTH),
                check.code() == null ? reason : reason.and(" ").and("[" + check.code() + "]", Tone.QUIET));
        if (check.hint() != null) {
            screen.paragraph(
                    Text.spaces(NAME_WIDTH), Text.of("Hint: ", Tone.RELATED).and(check.hint()));
        }
    }

    private static Text name(Check check) {
        return switch (check.outcome()) {
            case PASS -> Text.of("✓ ", Tone.GOOD).and(check.name());
            case FAIL -> Text.of("✗ " + check.name(), Tone.BAD);
            case UNDECIDED -> Text.of("? " + check.name(), Tone.CAUTION);
            case NOT_APPLICABLE, SKIPPED -> Text.of("– " + check.name(), Tone.QUIET);
        };
    }
}
