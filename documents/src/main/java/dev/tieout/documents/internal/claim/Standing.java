package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The change that a level claims in "was below budget at $5m", "of $5m was below budget" and "was $5m, below budget". */
final class Standing {
    private Standing() {}

    static Optional<Terms> of(List<Assertion> assertions, int index) {
        Assertion level = assertions.get(index);
        List<List<Token>> remarks = new ArrayList<>();
        if (level.isLedBy("at")) {
            remarks.add(level.clause.before().stream()
                    .dropWhile(token -> !ProseWords.isVerb(token) && Comparison.of(token) == null)
                    .toList());
        }
        remarks.add(level.clause.after().stream()
                .dropWhile(token -> !ProseWords.isVerb(token))
                .toList());
        assertions.stream()
                .skip(index + 1L)
                .limit(1)
                .filter(next -> !next.hasFigure() && next.clause.opensWith(",|which") && index == assertions.size() - 2)
                .forEach(next -> remarks.add(next.clause.before()));
        return remarks.stream().flatMap(words -> change(words).stream()).findFirst();
    }

    /** Empty unless the words are a direction and its base, and no more. */
    private static Optional<Terms> change(List<Token> remark) {
        List<Token> words = remark.stream()
                .filter(token -> !ProseWords.isNeutral(token) || token.is("short"))
                .filter(token -> !token.word().matches("is|are|was|were|than|fell"))
                .toList();
        if (words.size() != 2 || Comparison.of(words.get(0)) == null) {
            return Optional.empty();
        }
        Terms change = new Terms();
        change.comparison = Comparison.of(words.get(0));
        Token base = words.get(1);
        if (base.is(Token.PLAN)) {
            change.basePlan = base.typed();
        } else if (Relative.isEarlier(base) || (base.is(Token.PERIOD) && !remark.contains(Token.of("in")))) {
            change.baseTime.add(base);
        }
        return change.hasBase() ? Optional.of(change) : Optional.empty();
    }
}
