package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import dev.tieout.registry.Period;
import dev.tieout.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A figure with every way to read it.
 *
 * @param context the sentence, or the row and the column
 * @param clarity how much of its meaning its own words give
 * @param doubt why it has no reading, or why its readings may not hold
 * @param labels its words that the registry does not know
 * @param subject what it is about, in a form that is the same wherever the same figure stands; may be empty
 */
public record Claim(
        Printed figure,
        String context,
        List<Candidate> candidates,
        Bound bound,
        Clarity clarity,
        String doubt,
        List<String> labels,
        String subject,
        Set<Open> open) {
    /** What the words before a figure may have said of it, in a way that was not understood. */
    public enum Open {
        TIME,
        /** A shorter period that ends with its own. */
        SPAN,
        PLACE
    }

    /** The less its words say, the more a mismatch must look like a mistake before the figure is said to differ. */
    public enum Clarity {
        /** Its own words say what it is, and none of them was passed over. */
        STATED,
        /** Part of its meaning comes from the words around it. */
        INFERRED,
        /** A word that is not known may make it another figure. */
        GUESSED
    }

    Claim(
            Printed figure,
            String context,
            List<Candidate> candidates,
            Bound bound,
            String doubt,
            List<String> labels,
            String subject) {
        this(figure, context, candidates, bound, Clarity.STATED, doubt, labels, subject, Set.of());
    }

    /** What words such as "about" and "over" make of a figure. */
    public enum Bound {
        EXACT,
        /** "$662,000" in a sentence is rounded to thousands. */
        THOUSANDS,
        /** "160 basis points" is rounded to tens. */
        TENS,
        ABOUT,
        AT_LEAST,
        AT_MOST
    }

    /** For a figure with no control: the same label in the same period is the same figure. */
    static String subject(String label, List<Option<Period>> periods, Printed figure) {
        return periods.size() == 1
                ? List.of(Words.of(label).stems(), periods.get(0).value(), figure.isPercent())
                        .toString()
                : "";
    }

    /** With the readings of the same figure under another meaning of its words. Those that tie are taken. */
    Claim or(Claim other, String question) {
        if (candidates.isEmpty() || other.candidates.isEmpty()) {
            return other.candidates.isEmpty() ? this : other;
        }
        return withCandidates(Candidate.either(question, candidates, other.candidates));
    }

    Claim withCandidates(List<Candidate> others) {
        return new Claim(figure, context, others, bound, clarity, doubt, labels, subject, open);
    }

    /** @param own whether its own sentence leaves that open, and so does not fully say what it is */
    Claim withOpen(Set<Open> unsettled, boolean own) {
        Clarity said = own && clarity == Clarity.STATED ? Clarity.INFERRED : clarity;
        return new Claim(figure, context, candidates, bound, said, doubt, labels, subject, unsettled);
    }

    /** With this to say if no reading is taken, unless it has a doubt of its own. */
    Claim doubting(String why) {
        return doubt.isEmpty()
                ? new Claim(figure, context, candidates, bound, clarity, why, labels, subject, open)
                : this;
    }

    Optional<Measure> likeliest() {
        return candidates.stream().findFirst().map(Candidate::measure);
    }

    static Claim unplaced(Printed figure, String context, String doubt) {
        return new Claim(figure, context, List.of(), Bound.EXACT, doubt, List.of(), "");
    }
}
