package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.text.Words;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A figure of a sentence whose subject the registry does not know. */
final class UnknownFigure {
    private UnknownFigure() {}

    /** A figure with a label of its own can be mapped, and compared with the same label elsewhere. */
    static Claim of(ProseFigure reading, String words) {
        Printed figure = reading.figure();
        Assertion assertion = reading.assertion();
        Subject subject = reading.subject();
        List<Token> qualifiers = subject.topic().qualifiers();
        List<Token> tokens = assertion.clause.tokens();
        Predicate<Token> named = token -> token.isName() || assertion.terms.unknown.contains(token);
        String label = tokens.stream()
                .dropWhile(named.negate())
                .takeWhile(named)
                .map(Token::typed)
                .collect(Collectors.joining(" "));
        boolean own = tokens.contains(qualifiers.get(0))
                && (" " + label + " ").contains(" " + qualifiers.get(0).typed() + " ");
        String unknown =
                own ? label : qualifiers.stream().map(Token::typed).distinct().collect(Collectors.joining(" "));
        boolean plain = own
                && assertion.role == Role.LEVEL
                && assertion.bound == Claim.Bound.EXACT
                && assertion.terms.plan == null
                && tokens.stream().filter(named).count() == Words.of(label).size()
                && assertion.clause.after().stream().noneMatch(named)
                && subject.values().stream().allMatch(values -> values.equals(assertion.terms))
                && assertion.doubts.containsAll(subject.topic().doubts())
                && reading.setting().nearest(title -> !title.values.isEmpty()).isEmpty();
        return new Claim(
                figure,
                words,
                List.of(),
                Claim.Bound.EXACT,
                "The registry does not know '" + unknown + "'.",
                List.of(unknown),
                plain ? Claim.subject(label, reading.periods(), figure) : "");
    }
}
