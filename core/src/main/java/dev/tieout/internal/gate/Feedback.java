package dev.tieout.internal.gate;

import dev.tieout.Check;
import dev.tieout.Span;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a model is told after a rejection. It is built from the checks' words, which never hold a control's figures. */
final class Feedback {
    private static final int LONGEST_PIECE = 200;

    private Feedback() {}

    static String of(List<Check> checks, String sql, @Nullable Metric metric, List<Period> periods) {
        StringJoiner lines = new StringJoiner("\n");
        for (Check check : checks) {
            if (check.failed()) {
                lines.add("- " + check.code() + ": " + check.message() + piece(check.span(), sql) + " " + check.hint());
                if (check.name().equals("reconciliation") && metric != null) {
                    lines.add("  " + metric.name() + " is defined as: "
                            + metric.definition().strip());
                    periods.forEach(period -> lines.add("  The period is from " + period.start()
                            + " up to, and not including, " + period.end() + "."));
                }
            }
        }
        return lines.toString();
    }

    private static String piece(@Nullable Span span, String sql) {
        if (span == null) {
            return "";
        }
        String piece = span.of(sql).replaceAll("\\s+", " ");
        return " At `" + (piece.length() > LONGEST_PIECE ? piece.substring(0, LONGEST_PIECE) + "..." : piece) + "`.";
    }
}
