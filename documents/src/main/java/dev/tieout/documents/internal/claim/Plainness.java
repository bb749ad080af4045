package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How plainly a sentence says what each of its figures is.
 *
 * @param mayExpect whether it is not in the past tense, under a heading that is partly of expectations
 * @param afterUnknown whether the sentence before was about something that the registry does not know
 */
record Plainness(List<Assertion> assertions, String words, boolean mayExpect, boolean afterUnknown) {
    /** Words that move a figure in time without saying where to. */
    private static final Pattern SOME_OTHER_TIME =
            Pattern.compile("(?i)\\b(?:previously|formerly|historically|initially"
                    + "|originally|since|(?<!(?:year|quarter|month|months) )to date|"
                    + "compara(?:ble|tive)(?! (?:period|quarter|month|half))|"
                    + "(?:following|subsequent) (?:month|quarter|year)|when the \\w+ (?:began|started|opened))\\b");

    /** A verb holds for the figures after it that have no subject of their own. */
    Optional<Token> unknownVerb(int index) {
        Assertion assertion = assertions.get(index);
        boolean goesOn = index > 0 && !assertion.terms.hasName() && !assertion.hasVerb();
        return assertion.unknownVerbs.stream().findFirst().or(() -> goesOn ? unknownVerb(index - 1) : Optional.empty());
    }

    Claim.Clarity clarity(int index) {
        Assertion assertion = assertions.get(index);
        // After "Savings were $400k", "Travel was $60k" may be a part of them.
        boolean mayBePart = afterUnknown
                && assertion.terms.metrics.isEmpty()
                && assertion.terms.values.stream().anyMatch(Token::isAccount);
        if (unknownVerb(index).isPresent()
                || mayBePart
                || (mayExpect && assertion.role == Role.LEVEL)
                || describesUnknown(index)
                || (assertion.role == Role.LEVEL
                        && SOME_OTHER_TIME.matcher(words).find()
                        && !isCompared())
                || (assertion.clause.has("monthly")
                        && assertion.terms.time.isEmpty()
                        && assertion.averageMonths == 0)) {
            return Claim.Clarity.GUESSED;
        }
        // With no mark between two figures, the words between them may belong to either.
        boolean runsOn = assertion.role != Role.CHANGE
                && !assertion.isReached()
                && index + 1 < assertions.size()
                && assertions.get(index + 1).clause.opener().isEmpty();
        boolean dated = !assertion.terms.time.isEmpty() || assertion.terms.plan != null;
        boolean ofWhole = assertion.role == Role.SHARE
                && !dated
                && !assertion.terms.hasName()
                && assertion.terms.percentOf != null;
        if (((assertion.role == Role.EARLIER && dated) || ofWhole) && index > 0 && assertion.isPlain()) {
            return clarity(index - 1);
        }
        return assertion.isPlain() && assertion.namesItsFigure() && !runsOn
                ? Claim.Clarity.STATED
                : Claim.Clarity.INFERRED;
    }

    private boolean isCompared() {
        return assertions.stream().anyMatch(one -> one.role == Role.EARLIER || one.terms.comparison != null);
    }

    /** In "We won a new customer ($180k ARR)", the ARR is that customer's. */
    private boolean describesUnknown(int index) {
        Clause clause = assertions.get(index).clause;
        // "$9m is on deposit" is a part, which its verb picks out.
        boolean verbNext = Stream.concat(
                        clause.after().stream(),
                        assertions.stream()
                                .skip(index + 1L)
                                .limit(1)
                                .filter(next -> next.clause.opener().isEmpty())
                                .flatMap(next -> next.clause.before().stream()))
                .limit(1)
                .anyMatch(ProseWords::isVerb);
        boolean picked = verbNext
                && clause.before().stream().allMatch(token -> token.in(WordLists.ABOUT))
                && !assertions.get(index).terms.hasName();
        boolean narrowed = index + 1 < assertions.size()
                && assertions.get(index + 1).clause.opensWith("who");
        return picked
                || narrowed
                || (index > 0
                        && (clause.inBrackets()
                                || clause.isDetail()
                                || (!clause.opensWith("and")
                                        && !assertions.get(index).hasVerb()))
                        && !assertions.get(index - 1).qualifiers.isEmpty());
    }
}
