package dev.tieout.documents.internal.words;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** In "revenue of $7m and EBIT of $3m (2025: $4m and $2m)", the bare pair has the two metrics in their order. */
final class Pairs {
    private Pairs() {}

    static List<Token> named(List<Token> tokens) {
        List<Integer> figures = IntStream.range(0, tokens.size())
                .filter(index -> tokens.get(index).is(Token.FIGURE))
                .boxed()
                .toList();
        List<Token> metrics =
                tokens.stream().filter(token -> token.is(Token.METRIC)).toList();
        if (figures.size() != 4
                || metrics.size() != 2
                || !WordsInPlace.reads(tokens, figures.get(2), Token.FIGURE, "and", Token.FIGURE)) {
            return tokens;
        }
        int pair = figures.get(2);
        List<Token> base = tokens.subList(figures.get(1), pair).stream()
                .filter(token -> token.isTime() || token.word().matches("PLAN|actuals?"))
                .toList();
        boolean apart =
                tokens.indexOf(metrics.get(0)) < figures.get(0) && tokens.indexOf(metrics.get(1)) > figures.get(0);
        boolean bare =
                tokens.stream().skip(figures.get(1)).noneMatch(token -> token.isName() || token.is("respectively"))
                        && tokens.stream().skip(pair).noneMatch(token -> token.isTime() || token.is(Token.PLAN));
        if (base.isEmpty() || !apart || !bare) {
            return tokens;
        }
        List<Token> read = new ArrayList<>(tokens);
        read.addAll(pair + 2, List.of(metrics.get(1), Token.of("of")));
        read.addAll(pair + 2, base);
        read.addAll(pair, List.of(metrics.get(0), Token.of("of")));
        return read;
    }
}
