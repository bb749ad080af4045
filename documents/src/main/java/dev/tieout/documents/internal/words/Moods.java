package dev.tieout.documents.internal.words;

import static dev.tieout.documents.internal.words.WordLists.words;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds where a sentence's grammar stops reporting: at a condition, a question, an order or an infinitive. */
final class Moods {

    private static final Set<String> BASE_FORMS = words("""
            be have reach hit stay remain stand hold keep take get bring make deliver achieve maintain generate earn
            spend close end finish land grow rise fall drop climb increase decrease raise lift reduce cut improve
            exceed beat double come go""");

    /** An infinitive after one of these tells what did happen. */
    private static final Set<String> FULFILLED = words(
            "continued continues continue managed able helped proved on out glad pleased delighted proud happy due");

    private static final Set<String> CONDITIONS =
            words("unless assuming suppose supposing whenever scenario stress downside");

    private final List<Token> tokens;

    private Moods(List<Token> tokens) {
        this.tokens = tokens;
    }

    /** The sentence with "if" in each such place, which makes the figures after it expectations. */
    static List<Token> marked(List<Token> tokens) {
        Moods moods = new Moods(tokens);
        return IntStream.range(0, tokens.size())
                .mapToObj(index -> moods.isCondition(index) || moods.isInfinitive(index) || moods.opensUnreal(index)
                        ? Token.of("if")
                        : tokens.get(index))
                .toList();
    }

    private Token at(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.of("");
    }

    /** "When revenue reaches $5m" is a condition, and "when revenue reached $5m" a report. */
    private boolean isCondition(int index) {
        Token word = at(index);
        if (word.word().matches("provided|providing")) {
            return at(index + 1).is("that")
                    || ((index == 0 || at(index - 1).is(",")) && !at(index + 1).is(Token.FIGURE));
        }
        boolean timed =
                word.word().matches("when|until|once") && !at(index + 1).word().matches("again|more");
        boolean supposes =
                index == 0 && word.word().matches("in|under") && at(1).word().matches("an?|the");
        return word.in(CONDITIONS)
                || (word.is("as") && at(index - 1).is("long"))
                || (word.is("that") && at(index - 1).is("event"))
                || (word.is("see")
                        && at(index - 1).is("we")
                        && at(index + 2).word().endsWith("ing"))
                || (timed && verbAfter(index).word().matches("is|are|has|.*[^a]s"))
                || (timed && verbAfter(index).in(BASE_FORMS))
                || (supposes && !at(2).isName() && !at(2).isTime() && isChangeInPresent(verbAfter(index)));
    }

    /** The word after the next name or "we". */
    private Token verbAfter(int index) {
        return IntStream.range(index, tokens.size())
                .filter(place -> at(place).isName() || at(place).is("we"))
                .mapToObj(place -> at(place + 1))
                .findFirst()
                .orElse(Token.of(""));
    }

    /** "In a downturn, revenue falls" tells of no period. */
    private static boolean isChangeInPresent(Token verb) {
        return WordLists.direction(verb) != 0 && BASE_FORMS.contains(verb.word().replaceFirst("s$", ""));
    }

    /** "Has to reach $5m", but not the result in "rose 5% to reach $5m". */
    private boolean isInfinitive(int index) {
        return at(index).is("to")
                && at(index + 1).in(BASE_FORMS)
                && !at(index - 1).in(FULFILLED)
                && !at(index + 2).isTime()
                && !at(index + 2).word().matches("of|in")
                && tokens.subList(0, index).stream()
                        .noneMatch(token -> token.is(Token.FIGURE)
                                || (WordLists.direction(token) != 0 && (ProseWords.isVerb(token) || token.is("up"))));
    }

    /** A verb before its subject, as in "Had revenue been", or with none, as in "Grow revenue to". */
    private boolean opensUnreal(int index) {
        if (index > 0) {
            return false;
        }
        boolean inverted = at(0).word().matches("were|had|did|does|is") && at(1).isName() && !at(2).is("of");
        // "Hit $5m" and "Beat budget" are more often in the past, and "Spend $5m" and "Close $5m" nouns.
        boolean order = at(1).isName()
                ? at(2).word().matches("to|by|at|above|below|under|over|of|flat")
                : at(0).word().matches("reach|deliver|achieve|maintain");
        return inverted || (order && at(0).in(BASE_FORMS) && !at(0).word().matches("hit|beat|end"));
    }
}
