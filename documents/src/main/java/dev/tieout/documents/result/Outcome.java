package dev.tieout.documents.result;

import java.util.Locale;

/** What became of a figure, the gravest first. */
public enum Outcome {
    /** The control's figure does not round to it. */
    DIFFERS,
    /** A line of a sheet of claims that could not be read. */
    UNREADABLE,
    /** Its meaning is known, but the control is stale, or has no figure for it. */
    UNVERIFIED,
    /** No control covers it, or its meaning is in doubt. */
    UNPLACED,
    /** The control's figure rounds to it, at the precision that it is printed in. */
    TIES;

    /** As reports write it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
