package dev.tieout.documents.internal.judge;

import dev.tieout.documents.internal.claim.Claim;
import dev.tieout.documents.result.Figure;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A figure with its outcome.
 *
 * @param subject equal for figures that should be equal; null where that is not known
 * @param amount the claim in the subject's own units and sign
 */
public record Judged(
        Claim claim,
        Figure figure,
        @Nullable Object subject,
        @Nullable BigDecimal amount) {}
