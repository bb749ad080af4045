package dev.tieout;

import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The gate's judgement of one query.
 *
 * @param sql the query as it was proposed; null where none was
 * @param binding null where no control fits
 * @param period the period that the query was held to, with or without a control
 * @param checks all six, in the order that they run
 * @param rows what the query returned, also when it was rejected
 * @param controlRows what the control returned; these are the figures of a VERIFIED answer
 * @param gap the largest difference from the control, where the two results line up
 * @param feedback what a model may be told; for a label that is no judgement of the SQL, the reason
 * @param assumptions what the figures cover, such as "delivered lines only"
 * @param caveats what could not be checked, and what a reader must know
 * @param provisional whether the period is not yet closed, or the data covers only part of it
 * @param covered the part of the periods that the measured table holds, if not all
 */
public record Verdict(
        Label label,
        @Nullable String sql,
        @Nullable Binding binding,
        @Nullable Control control,
        @Nullable Period period,
        List<Check> checks,
        Rows rows,
        @Nullable Rows controlRows,
        @Nullable Gap gap,
        String feedback,
        List<String> assumptions,
        List<String> caveats,
        boolean provisional,
        @Nullable Period covered) {

    /** The one figure of a control's result. Empty where it has none, or several rows. */
    public Optional<BigDecimal> figure() {
        return figure(Layout.Role.FIGURE);
    }

    /** As {@link #figure()}, for a comparison's base or change too. */
    public Optional<BigDecimal> figure(Layout.Role role) {
        if (!label.passed() || controlRows == null || controlRows.values().size() != 1) {
            return Optional.empty();
        }
        Layout layout = controlRows.layout();
        int column = layout != null
                ? layout.indexOf(role)
                : role == Layout.Role.FIGURE && controlRows.columns().size() == 1 ? 0 : -1;
        return column >= 0 && controlRows.values().get(0).get(column) instanceof BigDecimal figure
                ? Optional.of(figure)
                : Optional.empty();
    }

    /** A figure of the query beside the control's. */
    public record Gap(BigDecimal value, BigDecimal control) {
        /** Positive where the query is too high. */
        public BigDecimal difference() {
            return value.subtract(control);
        }

        /** The difference as a percentage of the control, unless that is zero. */
        public Optional<BigDecimal> percent() {
            return control.signum() == 0
                    ? Optional.empty()
                    : Optional.of(difference().movePointRight(2).divide(control.abs(), MathContext.DECIMAL64));
        }
    }
}
