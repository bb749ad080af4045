package dev.tieout.runner.cli;

import dev.tieout.Answer;
import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.Verdict;
import dev.tieout.runner.terminal.Screen;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --require} flag: how much a result must claim for the exit code to be 0. */
final class Requirement {
    enum Level {
        VERIFIED,
        SIGNED
    }

    @Configurable
    @Option(
            names = "--require",
            paramLabel = "verified|signed",
            description =
                    "Exit 1 unless the result is VERIFIED and not provisional; 'signed' also needs a signed control.")
    @Nullable
    Level level;

    Exit judge(Verdict verdict, Screen err) {
        return judge(verdict.label(), verdict.control(), verdict.provisional(), err);
    }

    Exit judge(Answer answer, Screen err) {
        return judge(answer.label(), answer.reading().control(), answer.provisional(), err);
    }

    /** Why a result is less than the flag asks. Without the flag, nothing is. */
    Optional<String> shortfall(Label label, @Nullable Control control, boolean provisional) {
        if (level == null) {
            return Optional.empty();
        }
        String unmet = "--require " + level.name().toLowerCase(Locale.ROOT) + " is not met: ";
        if (label != Label.VERIFIED) {
            return Optional.of(unmet + "the label is " + label + ".");
        }
        if (provisional) {
            return Optional.of(unmet + "the figure is provisional.");
        }
        if (level == Level.SIGNED && (control == null || control.state() != Control.State.SIGNED)) {
            return Optional.of(unmet + "nobody has signed the control.");
        }
        if (level == Level.SIGNED && control != null && !control.isTrusted()) {
            return Optional.of(unmet + "the control, or an input of it, is not signed with a key that the allowed"
                    + " signers list. Sign it with --key.");
        }
        return Optional.empty();
    }

    private Exit judge(Label label, @Nullable Control control, boolean provisional, Screen err) {
        if (!label.passed()) {
            return Exit.NOT_PASSED;
        }
        Optional<String> shortfall = shortfall(label, control, provisional);
        shortfall.ifPresent(reason -> err.lines("tieout: " + reason));
        return Exit.passedIf(shortfall.isEmpty());
    }
}
