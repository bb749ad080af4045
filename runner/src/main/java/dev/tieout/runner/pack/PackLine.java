package dev.tieout.runner.pack;

import dev.tieout.Control;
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

    @Nullable
    Metric definition() {
        return control == null ? null : control.metric();
    }

    @Nullable
    BigDecimal figure() {
        return verdict == null ? null : figureOf(verdict);
    }

    static @Nullable BigDecimal figureOf(Verdict verdict) {
        List<List<@Nullable Object>> rows = verdict.rows().values();
        return rows.size() == 1 && rows.get(0).size() == 1 && rows.get(0).get(0) instanceof BigDecimal number
                ? number
                : null;
    }

    /** Why a verdict has no figure, or what must be known about the one that it has. */
    static String noteOn(Verdict verdict) {
        if (!verdict.label().passed()) {
            return verdict.feedback();
        }
        return figureOf(verdict) == null ? "The control gives no single figure." : String.join(" ", verdict.caveats());
    }

    String label() {
        return verdict == null ? "" : verdict.label().name();
    }
}
