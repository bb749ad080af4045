package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a sentence with at most one figure.
 *
 * @param opener the word or the mark that it follows; empty for the first, or where nothing parts it from the last
 * @param before all of its tokens, if it has no figure
 */
record Clause(String opener, List<Token> before, @Nullable Printed figure, List<Token> after) {
    private static final Set<String> BREAKS = WordLists.words("""
            , ; ( ) - and but while whereas with or which though although including thanks driven led helped due
            because reflecting following despite after owing amid when where boosted supported offset so""");
    private static final Set<String> STARTS =
            WordLists.words("to from at against versus vs v compared compares up down on by");
    private static final Set<String> BEFORE_A_START = WordLists.words("up down as compared");

    List<Token> tokens() {
        return Option.both(before, after);
    }

    static List<Clause> of(List<Token> sentence) {
        List<Token> tokens = paired(sentence);
        List<Clause> clauses = new ArrayList<>();
        String opener = "";
        int start = 0;
        for (int index = 0; index <= tokens.size(); index++) {
            if (index == tokens.size() || isBreak(tokens, start, index)) {
                if (index > start) {
                    split(opener, tokens.subList(start, index), clauses);
                }
                String word = index == tokens.size() ? "" : tokens.get(index).word();
                opener = index > start || !opener.equals("(") ? word : opener;
                start = index + 1;
            }
        }
        return clauses;
    }

    private static boolean isBreak(List<Token> tokens, int start, int index) {
        Token token = tokens.get(index);
        Token before = index == 0 ? Token.of("") : tokens.get(index - 1);
        Token next = tokens.subList(index + 1, tokens.size()).stream()
                .filter(other -> !other.is("the"))
                .findFirst()
                .orElse(Token.of(""));
        boolean hasFigure = tokens.subList(start, index).stream().anyMatch(other -> other.is(Token.FIGURE));
        if (token.is("and") && before.word().equals(next.word()) && (before.isName() || before.is(Token.PERIOD))) {
            // In "$2m in the UK and Germany $1m", each has a figure of its own.
            return hasFigure
                    && tokens.subList(index + 1, tokens.size()).stream()
                            .takeWhile(other -> !other.in(BREAKS))
                            .anyMatch(other -> other.is(Token.FIGURE));
        }
        if (token.is("on") || token.is("as")) {
            // "Up 5% on strong demand" gives a cause, and "on last year" a base.
            boolean spent = next.isName()
                    && tokens.subList(0, index).stream()
                            .anyMatch(other -> other.typed().matches("(?i)spen[td](ing)?|paid|includ(ed|es|ing)"));
            return hasFigure
                    && !spent
                    && !next.isTime()
                    && !next.is(Token.PLAN)
                    && !next.word().matches("at|of|a|compared|against|end|FIGURE|same|its");
        }
        return token.in(BREAKS)
                && !(token.is("with") && before.word().matches("compared|compares|comparison|line"))
                && !(token.is("led") && !next.is("by"));
    }

    private static void split(String opener, List<Token> tokens, List<Clause> clauses) {
        List<Integer> figures = IntStream.range(0, tokens.size())
                .filter(index -> tokens.get(index).is(Token.FIGURE))
                .boxed()
                .toList();
        if (figures.isEmpty()) {
            clauses.add(new Clause(opener, tokens, null, List.of()));
        }
        int start = 0;
        for (int number = 0; number < figures.size(); number++) {
            int at = figures.get(number);
            int end =
                    number + 1 < figures.size() ? startOfNext(tokens, at + 1, figures.get(number + 1)) : tokens.size();
            clauses.add(new Clause(
                    number == 0 ? opener : "",
                    tokens.subList(start, at),
                    tokens.get(at).figure(),
                    tokens.subList(at + 1, end)));
            start = end;
        }
    }

    /** The words between two figures belong to the second from a verb on, or else from the last word such as "to". */
    private static int startOfNext(List<Token> tokens, int from, int figure) {
        for (int index = from; index < figure; index++) {
            Token token = tokens.get(index);
            boolean verb = token.in(WordLists.VERBS)
                    || token.word().matches("rose|grew|fell|.*creased|declined|dropped|exceeded|beat|missed");
            if (verb && !token.word().startsWith("end")) {
                return index;
            }
        }
        for (int index = figure - 1; index >= from; index--) {
            if (tokens.get(index).in(STARTS)) {
                return index > from && tokens.get(index - 1).in(BEFORE_A_START) ? index - 1 : index;
            }
        }
        int start = figure;
        while (start > from
                && (tokens.get(start - 1).isName()
                        || tokens.get(start - 1).in(WordLists.FILLER)
                        || tokens.get(start - 1).is(Token.PLAN))) {
            start--;
        }
        return start;
    }

    /** With "respectively", each item of the list goes with the figure in its place. */
    private static List<Token> paired(List<Token> tokens) {
        List<Integer> figures = IntStream.range(0, tokens.size())
                .filter(index -> tokens.get(index).is(Token.FIGURE))
                .boxed()
                .toList();
        if (tokens.stream().noneMatch(token -> token.is("respectively"))) {
            return tokens;
        }
        for (int first = 0; first < tokens.size(); first++) {
            List<Token> items = new ArrayList<>();
            int end = first;
            for (int index = first;
                    index < tokens.size()
                            && (tokens.get(first).isName() || tokens.get(first).is(Token.PERIOD));
                    index++) {
                if (tokens.get(index).is(tokens.get(first).word())) {
                    items.add(tokens.get(index));
                    end = index + 1;
                } else if (!tokens.get(index).word().matches(",|and|the")) {
                    break;
                }
            }
            if (items.size() > 1 && figures.size() % items.size() == 0) {
                List<Token> paired = new ArrayList<>();
                for (int index = 0; index < tokens.size(); index++) {
                    if (figures.contains(index)) {
                        paired.add(items.get(figures.indexOf(index) % items.size()));
                    }
                    if (index < first || index >= end) {
                        paired.add(tokens.get(index));
                    }
                }
                return paired;
            }
        }
        return Option.both(List.of(Token.of("if")), tokens);
    }
}
