package dev.tieout;

/** What Tieout claims about an answer. */
public enum Label {
    /** The whole result equals a control, and no check failed. */
    VERIFIED,
    /** No control vouches for the result, and every check that applies passed. */
    CHECKED,
    /** A check failed. */
    REJECTED,
    /** The question has several readings. */
    NEEDS_CLARIFICATION,
    /** The warehouse does not hold the period or the subject. */
    NOT_IN_DATA;

    /** Whether the figures may be given as an answer. */
    public boolean passed() {
        return this == VERIFIED || this == CHECKED;
    }
}
