package dev.tieout;

import dev.tieout.registry.Metric;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The control that a query was reconciled against. It is for reviewers, and never reaches a model.
 *
 * @param metric null for a statement, and for a control given with the query
 * @param digest of all that gives the control its meaning today
 * @param signer null unless it is {@code SIGNED} and the registry has a file of allowed signers
 * @param parts a statement's lines, and the plans and metrics that the figures are set against
 */
public record Control(
        State state,
        @Nullable Metric metric,
        String sql,
        String digest,
        @Nullable Signer signer,
        List<Control> parts) {

    /** A control whose figures rest on no other. */
    public Control(State state, @Nullable Metric metric, String sql, String digest, @Nullable Signer signer) {
        this(state, metric, sql, digest, signer, List.of());
    }

    /** A control whose signer was not held against allowed signers. */
    public Control(State state, @Nullable Metric metric, String sql, String digest) {
        this(state, metric, sql, digest, null);
    }

    /** {@code ADHOC} was given with the query, and {@code STALE} was edited after it was signed. */
    public enum State {
        SIGNED,
        UNSIGNED,
        ADHOC,
        STALE
    }

    /**
     * Who signed, by the allowed signers.
     *
     * @param name if proved, the name under which the key is listed; else the name as it was typed
     */
    public record Signer(String name, boolean proved) {}

    /** Whether it is signed, and by a listed key if there are allowed signers. */
    public boolean isTrusted() {
        return state == State.SIGNED && (signer == null || signer.proved());
    }

    /** Who signed, in words that tell a proved signer from a typed one. Empty if nobody did. */
    public String signedBy() {
        Metric.Signature signed = metric == null ? null : metric.signed();
        String typed = signed == null ? "" : signed.by();
        if (signer == null) {
            return typed;
        } else if (!signer.proved()) {
            return typed + " (typed, not proved)";
        }
        return signer.name() + " (proved by SSH key"
                + (signer.name().equals(typed) ? ")" : ", signing as " + typed + ")");
    }
}
