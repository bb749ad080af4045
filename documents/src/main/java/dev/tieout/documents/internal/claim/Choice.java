package dev.tieout.documents.internal.claim;

/**
 * One way to settle something that a document leaves open, such as the sign of its costs. All figures with the same
 * question get the same answer: the one under which the most of them tie.
 *
 * @param reading what the reader is told was assumed: a sentence, or for a guess, a clause. May be empty
 */
public record Choice(String question, String answer, Weight weight, String reading) {
    /** What an answer needs before it is taken. */
    public enum Weight {
        USUAL,
        /** That a table's figure is an actual, which it does not say. It is taken, but not for a period that is not over. */
        UNSAID,
        /** It is taken, unless at least three of its figures differ by more than their sign, and under a third tie. */
        GUESSED,
        /** At least half of its figures must tie. Else they are unplaced, and do not differ. */
        DOUBTFUL,
        /** Most of its figures must tie, with more digits than one percentage has. */
        PLAUSIBLE,
        /** At least three of its figures, and most of them, must tie. Of only two, both must, and be long. */
        UNUSUAL,
        /** At least three and most, with figures too long to tie by chance. Until then they settle no other question. */
        TENTATIVE,
        /** It counts where the books hold nothing under any usual answer, and under this one alone or half the figures tie. */
        FALLBACK,
        /** The same, where they hold nothing under a fallback either. */
        LAST_RESORT,
        /** It is never taken. But a figure that would tie under it is not said to differ. */
        RIVAL
    }

    public Choice(String question, String answer, Weight weight) {
        this(question, answer, weight, "");
    }

    /** Figures that make the same choice may each put it in their own words. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Choice choice
                && question.equals(choice.question)
                && answer.equals(choice.answer)
                && weight == choice.weight;
    }

    @Override
    public int hashCode() {
        return 31 * question.hashCode() + answer.hashCode();
    }
}
