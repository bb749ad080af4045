package dev.tieout.documents.result;

import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One metric for one period: a line of a pack, or of a sheet of claims.
 *
 * @param line where it stands in the sheet; 0 in a pack
 * @param control the metric's, also where the period has no data; null where the line could not be read
 * @param verdict null where the line could not be read
 * @param claim the figure as it was claimed; empty in a pack
 * @param holds whether the control vouches for the figure, and any claim agrees with it
 */
public record PackLine(
        long line,
        String metric,
        String period,
        String slice,
        @Nullable Control control,
        @Nullable Verdict verdict,
        String claim,
        boolean holds,
        String note) {

    public static final List<String> HEADINGS = List.of(
            "metric",
            "period",
            "value",
            "unit",
            "label",
            "first_day",
            "last_day",
            "owner",
            "control",
            "signed_by",
            "signed_on",
            "digest",
            "definition",
            "note");

    public @Nullable Metric definition() {
        return control == null ? null : control.metric();
    }

    public @Nullable BigDecimal figure() {
        return verdict == null ? null : figureOf(verdict);
    }

    public static @Nullable BigDecimal figureOf(Verdict verdict) {
        return verdict.figure().orElse(null);
    }

    /** Why a verdict has no figure, or what must be known about the one that it has. */
    public static String noteOn(Verdict verdict) {
        if (!verdict.label().passed()) {
            return verdict.feedback();
        }
        return figureOf(verdict) == null ? "The control gives no single figure." : String.join(" ", verdict.caveats());
    }

    public Outcome outcome() {
        if (holds || verdict == null) {
            return holds ? Outcome.TIES : Outcome.UNREADABLE;
        }
        return verdict.label() == Label.VERIFIED && figure() != null ? Outcome.DIFFERS : Outcome.UNVERIFIED;
    }

    public String label() {
        return verdict == null ? "" : verdict.label().name();
    }
}
