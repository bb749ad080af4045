package dev.tieout.documents.result;

import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One figure of a document, and what became of it.
 *
 * @param at {@code P&L!B7} in a workbook, {@code B7} in a CSV file, and else the page, the slide or the paragraph
 * @param claimed as it is printed
 * @param context its sentence, or its row and column
 * @param note why it does not tie, or what must be known about its control; else empty
 * @param held what it was held against; null where it has no place
 * @param line its line in a sheet of claims; else null
 */
public record Figure(
        Path file,
        String at,
        String claimed,
        String context,
        Outcome outcome,
        String note,
        @Nullable Held held,
        @Nullable PackLine line) {

    /**
     * The control's side of a figure.
     *
     * @param meaning the binding in words
     * @param verdicts that of the figure, and then that of the one it is compared with
     * @param value in the metric's unit or in percent, before any rounding
     * @param right the value as the document would print it
     * @param gap how much too high the claim is, in the value's unit; null unless it differs
     * @param cause the likely cause of the gap; else empty
     */
    public record Held(
            Binding binding,
            String meaning,
            List<Verdict> verdicts,
            @Nullable BigDecimal value,
            String right,
            @Nullable BigDecimal gap,
            String cause) {

        public @Nullable Control control() {
            return verdicts.get(0).control();
        }

        /** Such as "signed by Ann Lee on 2026-07-03", or "unsigned". */
        public String signature() {
            Control control = control();
            Metric metric = control == null ? null : control.metric();
            Metric.Signature signed = metric == null ? null : metric.signed();
            if (control == null || signed == null) {
                return "unsigned";
            }
            return control.state() == Control.State.SIGNED
                    ? "signed by " + control.signedBy() + " on " + signed.on()
                    : "changed since it was signed";
        }
    }

    /** The file's name and the place in it. */
    public String place() {
        return file.getFileName() + ", " + at;
    }

    /** What is printed and, if it differs by a gap, what it should be: "down 8.8% should be up 8.8%". */
    public String corrected() {
        if (held == null || held.gap() == null) {
            return claimed;
        }
        String direction =
                held.right().startsWith("up ") ? "down " : held.right().startsWith("down ") ? "up " : "";
        return (claimed.matches("[-−+].*") ? "" : direction) + claimed + " should be " + held.right();
    }
}
