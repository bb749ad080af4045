package dev.tieout;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Whether the rows behind a figure add up to it.
 *
 * @param verdict the figure with its label, from the same snapshot as the rows
 * @param rows how many were handed over
 * @param figure the control's, before any rounding
 * @param sum of the rows' contributions; null for a formula that is no sum of its inputs, such as a margin
 * @param addsUp whether the sum is the figure; false where there is no sum
 */
public record RowProof(
        Verdict verdict,
        long rows,
        BigDecimal figure,
        @Nullable BigDecimal sum,
        boolean addsUp) {}
