package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Idioms;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Sorts a clause's unknown words by where they stand. One that describes a name or the figure makes it another figure:
 * "recurring revenue", "$5m of orders". One that only comments does no harm: "Salaries remain our largest cost, at". Any
 * other leaves the figure in doubt.
 */
final class UnknownWords {
    private static final Set<String> PREPOSITIONS =
            WordLists.words("from in for of on at to among across within since");
    private static final Set<String> NARROWING = WordLists.words("from in for among across within by per");

    private static final String NUMBERS = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve";

    /** Words that deny the figure. */
    private static final Set<String> NEGATIONS = WordLists.words("not no never wasnt isnt didnt");

    private static final String PAST = ".*ed|paid|won|lent|bought|drew|sent|shed|met";

    private static final String SAYING =
            "sa(id|ys?)|(note|report|confirm|explain|advise|state|show|mean|add|highlight|announce)(s|d|ed)?";

    /** Words that a figure often keeps its meaning under: "net revenue", "full-time employees". */
    private static final Set<String> MILD = WordLists.words("net full time annual invoiced billed " + Idioms.LOOSE);

    /** Words that narrow the figure in a way that the registry does not know. */
    final List<Token> qualifiers = new ArrayList<>();

    /** Words under which the figure may tie, but never differs. */
    final List<Token> doubts = new ArrayList<>();

    /** Verbs and their like, which leave the subject clear, but not that the figure is the subject's own. */
    final List<Token> verbs = new ArrayList<>();

    private final List<Token> tokens;
    private final Set<Integer> unknown;
    private final int figure;
    private final int verb;

    /** Where the statement starts, after words such as "the treasurer noted that". */
    private final int start;

    /** @param unknown the places of the unknown words among the tokens */
    UnknownWords(List<Token> tokens, Set<Integer> unknown) {
        this.tokens = tokens;
        this.unknown = unknown;
        this.figure = first(0, token -> token.is(Token.FIGURE));
        this.start = IntStream.range(1, figure)
                .filter(index -> at(index).is("that") && at(index - 1).word().matches(SAYING))
                .findFirst()
                .orElse(0);
        this.verb = IntStream.range(start, tokens.size())
                .filter(index -> ProseWords.isVerb(at(index)) || isUnknownVerb(index))
                .findFirst()
                .orElse(tokens.size());
        for (int index = start; index < tokens.size(); index++) {
            if (unknown.contains(index) && !isComment(index)) {
                (qualifies(index) ? qualifiers : isInPredicate(index) ? verbs : doubts).add(at(index));
            }
        }
    }

    static boolean isMild(Token word) {
        return word.in(MILD);
    }

    /** "On a constant currency basis", "before exceptional items". */
    static boolean changesBasis(List<Token> words) {
        return words.stream()
                .anyMatch(token -> token.word()
                        .matches("adjust.*|constant|underlying|organic.*|like|normali[sz]ed|annuali[sz]ed|forma|before"
                                + "|stripping|ignoring|aside|apart"));
    }

    private Token at(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.of("");
    }

    /** The word that another may describe: the next, or in "unbilled June revenue" the one after the time. */
    private Token noun(int index) {
        return at(at(index + 1).isTime() && at(index + 2).isName() ? index + 2 : index + 1);
    }

    private int first(int from, Predicate<Token> test) {
        return IntStream.range(from, tokens.size())
                .filter(index -> test.test(at(index)))
                .findFirst()
                .orElse(tokens.size());
    }

    private boolean any(int from, int to, Predicate<Token> test) {
        return first(from, test) < Math.min(to, tokens.size());
    }

    private boolean isUnknownVerb(int index) {
        Token last = at(index - 1);
        if (!unknown.contains(index)
                || at(index).in(WordLists.RESTRICTING)
                || at(index).is("including")
                || (last.is("of") && index == figure + 2)
                || (last.in(ProseWords.DETERMINERS)
                        && !(last.is("this") && at(index).word().endsWith("s")))) {
            return false;
        }
        Token next = noun(index);
        boolean afterSubject = last.isName()
                || last.in(ProseWords.COPULAS)
                || last.word().matches("it|had|has|have")
                || (figure == 0 && index == 1 && !next.is(Token.METRIC));
        boolean opens = index == 0
                && at(index).word().endsWith("ing")
                && at(figure - 1).word().matches("to|at");
        return last.is("we")
                || isVerbByPlace(index)
                || (last.is("to") && at(index - 2).word().matches("continu(es?|ed|ing)|began|started"))
                || (last.word().matches("this|that|it")
                        && at(index).word().endsWith("s")
                        && (next.in(ProseWords.DETERMINERS) || next.isName() || next.is(Token.FIGURE)))
                || (at(index).word().matches(".*(ed|ing)|paid") && (afterSubject || opens || !next.isName()));
    }

    /** Only a verb stands between the figure and a pronoun, "has" or "now": "it has now cost $5m". */
    private boolean isVerbByPlace(int index) {
        Token last = at(index - 1);
        boolean adverb = last.word().matches("also|again|then") || ProseWords.isAdverb(last);
        Token subject = adverb ? at(index - 2) : last;
        return index + 1 == figure
                && (at(index).word().matches(PAST)
                        || subject.typed().matches("it|they|has|have|now|still|already")
                        || (adverb && subject.isName()));
    }

    /** Whether a word stands between a subject that is known and its figure, and in no phrase that may narrow it. */
    private boolean isInPredicate(int index) {
        boolean follows = index >= verb || at(index - 1).isName();
        // "Sales commission is" has its verb yet to come.
        return follows
                && !(index < verb && verb < figure)
                && !at(index).in(MILD)
                && IntStream.range(start, Math.min(verb, index)).noneMatch(unknown::contains)
                && !any(Math.min(verb, index), index, token -> token.in(NARROWING));
    }

    private boolean isComment(int index) {
        if (at(index).in(NEGATIONS)) {
            return false;
        }
        if (index > figure) {
            // "The $5m that we received", "$5m in a difficult market".
            boolean relative = any(figure, index, token -> token.word().matches("we|that")) && isUnknownVerb(index);
            return relative
                    || (any(figure, index, token -> token.is("in"))
                            && at(index - 1).is("a"));
        }
        // In "stepped up 5%", the word after the verb has the direction.
        boolean level = figure == tokens.size()
                || at(figure - 1).word().matches("at|to|from")
                || (index < verb && at(figure - 1).is("of"))
                || (isUnknownVerb(index) && at(index + 1).word().matches("up|down"));
        boolean named = any(0, verb, Token::isName);
        if (!level || verb == tokens.size()) {
            return false;
        }
        if (index < verb) {
            // "Our largest cost was salaries, at"
            int complement = first(verb + 1, token -> !ProseWords.isNeutral(token) || token.in(PREPOSITIONS));
            return at(verb).in(ProseWords.COPULAS) && at(complement).is(Token.VALUE);
        }
        // "Revenue rocketed to" and "Overheads were well controlled, at" can only go on with the subject's figure.
        boolean intransitive = isUnknownVerb(index)
                && IntStream.range(index + 1, figure)
                        .allMatch(next -> !unknown.contains(next) && !at(next).isName() && !at(next).isTime());
        boolean describes = any(verb, index, token -> token.in(ProseWords.COPULAS))
                && !any(verb, index, token -> token.in(NARROWING) || token.in(ProseWords.EXCLUDING))
                && !at(index).in(ProseWords.EXCLUDING)
                && !changesBasis(tokens.subList(verb, figure));
        boolean remarks = figure == tokens.size()
                && !at(index).in(WordLists.RESTRICTING)
                && !any(verb, index, token -> token.in(NARROWING));
        return named && (intransitive || describes || remarks);
    }

    /** In "salaries are the biggest line", the word ranks the name before it and picks no part of it. */
    private boolean ranks(int index) {
        Token next = at(index + 1);
        return at(index).word().endsWith("est")
                && at(index - 1).in(ProseWords.DETERMINERS)
                && any(0, index, Token::isName)
                && !any(0, index, token -> token.in(PREPOSITIONS))
                && (ProseWords.isNeutral(next) || Comparison.of(next) != null);
    }

    /** In "the bonus pays out at revenue of $5m", the figure is the bonus's mark, and not what the revenue was. */
    private boolean isMeasuredByName(int index) {
        int name = first(start, Token::isName);
        return index < name
                && name < figure
                && at(figure - 1).is("of")
                && (at(name - 1).in(ProseWords.COPULAS) || at(name - 1).word().matches("at|on|above|below|to"));
    }

    /** In "Leeds had bookings of $5m", the word says what is measured, where no metric or account does. */
    private boolean namesFigure(int index) {
        return index + 2 == figure
                && figure < tokens.size()
                && at(index + 1).is("of")
                && !at(index).word().matches("profit|loss")
                && !any(0, tokens.size(), token -> token.is(Token.METRIC) || token.isAccount());
    }

    /**
     * A verb tells what happened only in the past: not "we foresee" or "is heading for". With no name beside it, as in
     * "$5m pledged" and "we borrowed $5m", it is the figure's name.
     */
    private boolean isNoEvent(int index) {
        Token last = at(index - 1);
        boolean present = (last.is("we") && !at(index).word().matches(PAST))
                || (last.word().matches("is|are")
                        && (at(index + 1).isName() || at(index + 1).is("for")));
        boolean alone = !any(0, tokens.size(), Token::isName)
                && ((figure == 0 && index == 1) || (any(0, index, token -> token.is("we")) && index + 1 == figure));
        return isUnknownVerb(index) && (present || alone);
    }

    private boolean qualifies(int index) {
        Token word = at(index);
        if (word.word().matches(NUMBERS)
                && at(index - 1).word().matches("the|our|all")
                && at(index + 1).is(Token.VALUE)) {
            // "The three pubs" are most likely all of them.
            return false;
        } else if (word.word().endsWith("est") && at(index + 1).is(Token.DIMENSION)) {
            // "The largest entity" is one of the books', though it is not named.
            return false;
        } else if (ranks(index)) {
            return false;
        } else if (word.in(WordLists.RESTRICTING) || word.in(NEGATIONS) || isNoEvent(index)) {
            return true;
        }
        boolean named = any(0, tokens.size(), Token::isName);
        boolean ofTime = at(index + 1).isTime() || at(index + 1).word().matches("(month|quarter|year)s");
        if (isUnknownVerb(index)
                || (word.in(MILD) && named)
                || (ofTime && !at(index - 1).isName() && !noun(index).isName())) {
            return false;
        } else if (isMeasuredByName(index) || namesFigure(index)) {
            return true;
        }
        Token last = at(index - 1);
        Token next = at(index + 1);
        boolean mayBeVerb = last.isName() && next.word().matches("to|at|FIGURE|by");
        boolean compound = noun(index).isName() || last.is(Token.FIGURE) || (last.is(Token.METRIC) && !mayBeVerb);
        int preposition = index - 1;
        while (at(preposition).in(ProseWords.DETERMINERS)) {
            preposition--;
        }
        boolean phrase =
                at(preposition).in(PREPOSITIONS) && any(0, index, token -> token.isName() || token.is(Token.FIGURE));
        // With no name beside it, it is the clause's own noun, as in "the largest deal".
        return compound || phrase || (!named && (index < verb || figure < tokens.size()));
    }
}
