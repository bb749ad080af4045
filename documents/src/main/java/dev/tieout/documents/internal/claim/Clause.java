package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a sentence with at most one figure.
 *
 * @param opener the word or the mark that it follows; empty for the first, or where nothing parts it from the last
 * @param before all of its tokens, if it has no figure
 */
record Clause(
        String opener,
        boolean inBrackets,
        List<Token> before,
        @Nullable Printed figure,
        List<Token> after) {

    /** Words that begin a statement of its own. */
    static final Set<String> NEW_STATEMENT = WordLists.words("; : but while whilst whereas though although so");

    /** Words that begin a remark on the last thing named. */
    static final Set<String> RELATIVE = WordLists.words("which where who whom whose when");

    /** Words that begin a part or a cause of what has been said. */
    static final Set<String> DETAIL = WordLists.words("""
            with including include includes included thanks driven led helped due because reflecting following despite after
            owing amid boosted supported offset fuelled fueled underpinned aided hurt impacted affected mainly mostly
            largely primarily principally chiefly notably particularly especially on as""");

    List<Token> tokens() {
        return Option.both(before, after);
    }

    boolean hasFigure() {
        return figure != null;
    }

    boolean isPercent() {
        return figure != null && figure.isPercent();
    }

    boolean has(String words) {
        return tokens().stream().anyMatch(token -> token.word().matches(words));
    }

    boolean opensWith(String words) {
        return opener.matches(words);
    }

    /** "Its revenue", "it had", "the venue had" and "revenue there", but not "it is good" or "there was". */
    boolean refersBack() {
        boolean empty = before.size() > 1
                && before.get(0).word().matches("it|there")
                && before.get(1).in(ProseWords.COPULAS);
        boolean same = before.size() > 2
                && before.get(0).word().matches("the|this|that")
                && before.get(1).is(Token.DIMENSION)
                && !before.get(1).typed().matches("(?i).*[^s]s|company|business")
                && !before.get(2).isName();
        return same || has("its|their") || (has("it|they|there") && !empty);
    }

    /** Whether an entity is the subject of its verb: "Leeds took". */
    boolean hasActor() {
        List<Token> words = before.stream().filter(token -> !token.is("the")).toList();
        return words.size() > 1
                && words.get(0).is(Token.VALUE)
                && !words.get(0).isAccount()
                && ProseWords.isVerb(words.get(1))
                && !words.get(1).in(ProseWords.COPULAS);
    }

    /** "At a margin of" and "with a gross margin of" are said of the amount before. */
    boolean addsMargin() {
        String words = opener + " "
                + String.join(" ", before.stream().map(Token::typed).toList());
        return words.matches("(?i)[,)]? ?(?:at|with) an? (?:\\S+ ){0,2}margin of");
    }

    /** "In 2025 we achieved" reports, even under a heading such as "Outlook". */
    boolean recalls() {
        return tokens().stream().anyMatch(token -> token.is(Token.PERIOD) || Relative.isEarlier(token))
                && String.join(" ", before.stream().map(Token::word).toList())
                        .matches(".*\\bwe (?:achieved|delivered|generated|earned|recorded|reported|sold|spent)\\b.*");
    }

    boolean isDetail() {
        return DETAIL.contains(opener) || RELATIVE.contains(opener);
    }

    /** Whether it is a figure with at most a hedge before it, in brackets or after "or". */
    boolean restates() {
        return hasFigure() && before.stream().allMatch(token -> token.in(WordLists.ABOUT)) && opensWith("or|\\(");
    }

    /** "We expect" and "is budgeted to", but not "ahead of our expectations" or "the next largest". */
    boolean isExpectation() {
        List<Token> tokens = Stream.concat(before.stream(), after.stream().takeWhile(token -> !token.is("than")))
                .filter(token ->
                        !token.in(ProseWords.DETERMINERS) && !token.word().matches("market|management"))
                .toList();
        return IntStream.range(0, tokens.size()).anyMatch(index -> {
            Token token = tokens.get(index);
            Token last = index == 0 ? Token.of(opener) : tokens.get(index - 1);
            String next = index + 1 < tokens.size() ? tokens.get(index + 1).word() : "";
            if (token.is(Token.PLAN)) {
                return last.word().matches("we|is|are")
                        || (next.equals("to") && !last.in(ProseWords.LEADS_TO_BASE) && !last.is("of"));
            }
            boolean compared = last.in(ProseWords.LEADS_TO_BASE) || last.word().matches("with|of|as|met");
            return token.in(WordLists.EXPECTING)
                    && (token.is("track") || !compared)
                    && !(token.is("next") && !next.matches("period|.*(quarter|month|year).*|[A-Z_]+"));
        });
    }

    Clause followedBy(List<Token> words) {
        return new Clause(opener, inBrackets, before, figure, Option.both(after, words));
    }
}
