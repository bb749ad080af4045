package dev.tieout.documents.internal.claim;

/**
 * One way to settle something that a document leaves open, such as the sign of its costs. All figures with the same
 * question get the same answer: the one under which the most of them tie.
 */
public record Choice(String question, String answer, Weight weight) {
    /** What an answer needs before it is taken. */
    public enum Weight {
        USUAL,
        /** At least half of its figures must tie. Else they are unplaced, and do not differ. */
        DOUBTFUL,
        /** At least three of its figures, and most of them, must tie. */
        UNUSUAL,
        /** It counts where the books hold nothing under any usual answer, and something under this one alone. */
        FALLBACK,
        /** The same, where they hold nothing under a fallback either. */
        LAST_RESORT,
        /** It is never taken. But a figure that would tie under it is not said to differ. */
        RIVAL
    }
}
