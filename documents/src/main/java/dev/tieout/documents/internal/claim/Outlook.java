package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What headings say of whether the sentences under them report or expect. */
final class Outlook {
    private Outlook() {}

    /** "Cash and next steps" heads both kinds, and "Targets and priorities" only expectations. */
    static boolean isOnlyPartOf(List<Token> title) {
        String parts = title.stream()
                .map(token -> token.word().matches("and|&")
                        ? ","
                        : token.in(WordLists.EXPECTING) || token.is(Token.PLAN) ? "E" : "w")
                .collect(Collectors.joining());
        boolean named = title.stream()
                .takeWhile(token -> !token.word().matches("and|&"))
                .anyMatch(Token::isName);
        // In "Revenue and EBITDA guidance", the last word holds for both.
        boolean shared = named
                && title.stream()
                        .dropWhile(token -> !token.word().matches("and|&"))
                        .anyMatch(Token::isName);
        return parts.contains("E")
                && !shared
                && Stream.of(parts.split(",")).anyMatch(part -> part.matches("w+"))
                && !parts.matches("E[^,]+,.*");
    }

    static boolean heads(Setting setting) {
        return setting.nearest(title ->
                        (title.plan != null && title.unknown.isEmpty()) || (expects(title) && !title.partlyExpected))
                .isPresent();
    }

    /** Whether the period that a sentence names for a figure ended before the document's own. */
    static boolean isOver(Assertion assertion, Subject subject, Setting setting, Periods periods) {
        List<Token> time = assertion.role == Role.EARLIER && !assertion.terms.time.isEmpty()
                ? assertion.terms.time
                : subject.time().stream().flatMap(List::stream).toList();
        if (time.stream().noneMatch(token -> token.is(Token.PERIOD) && !Periods.isYearless(token))) {
            return false;
        }
        // Under "Outlook for 2027", the period that holds is not the document's.
        List<Option<Period>> own = setting.titles().stream()
                        .filter(title -> expects(title) || title.plan != null)
                        .anyMatch(Terms::isDated)
                ? List.of()
                : setting.period();
        List<Option<Period>> named = periods.apply(own, time, false, "");
        return !own.isEmpty()
                && named.stream()
                        .anyMatch(one -> own.stream()
                                .allMatch(current -> one.value()
                                        .end()
                                        .isBefore(current.value().end())));
    }

    /** Under a heading of both kinds, half of the figures must tie, and none may be for a period that is not over. */
    static List<Choice> doubts(Setting setting) {
        return setting.nearest(title -> expects(title) && title.partlyExpected)
                .map(title -> "outlook " + System.identityHashCode(title))
                .map(question -> List.of(
                        new Choice(question, "holds", Weight.DOUBTFUL),
                        new Choice(question + " actual", "holds", Weight.UNSAID)))
                .orElse(List.of());
    }

    private static boolean expects(Terms title) {
        return title.comparison == null && title.unknown.stream().anyMatch(word -> word.in(WordLists.EXPECTING));
    }
}
