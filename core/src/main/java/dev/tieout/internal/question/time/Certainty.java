package dev.tieout.internal.question.time;

/** How far the period read from a question can be relied on when other words are left over. */
public enum Certainty {
    /** The question is about these days, or says nothing of time. */
    SURE,
    /** It is about some of these days, as with "weekends in November". */
    PART,
    UNSURE
}
