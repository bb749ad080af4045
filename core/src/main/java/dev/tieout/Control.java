package dev.tieout;

import dev.tieout.registry.Metric;
import org.jspecify.annotations.Nullable;

/**
 * The control that a query was reconciled against. It is for reviewers, and never reaches a model.
 *
 * @param metric null for a control given with the query
 * @param digest of all that gives the control its meaning today
 */
public record Control(State state, @Nullable Metric metric, String sql, String digest) {

    /** {@code ADHOC} was given with the query, and {@code STALE} was edited after it was signed. */
    public enum State {
        SIGNED,
        UNSIGNED,
        ADHOC,
        STALE
    }
}
