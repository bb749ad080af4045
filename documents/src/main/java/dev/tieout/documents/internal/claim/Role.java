package dev.tieout.documents.internal.claim;

/** What kind of figure a clause gives. */
enum Role {
    LEVEL,
    /** The figure that another is set against, as in "against $4.8m in Q1". */
    EARLIER,
    CHANGE,
    SHARE
}
