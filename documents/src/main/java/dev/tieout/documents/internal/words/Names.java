package dev.tieout.documents.internal.words;

import dev.tieout.Mention;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the registry's names and the dates in a run of words, through the router. */
record Names(Function<String, List<Mention>> router, NearNames near) {
    private static final int LONGEST_RUN = 400;

    List<Token> in(String text) {
        List<Token> tokens = exact(text);
        return near.replace(
                IntStream.range(0, tokens.size())
                        .mapToObj(index ->
                                isValue(tokens, index) ? tokens.get(index).as(Token.VALUE) : tokens.get(index))
                        .toList(),
                this::exact);
    }

    /** Where a dimension is called store and a channel Stores, "store sales" are the channel's, and "sales by store" are all. */
    private static boolean isValue(List<Token> tokens, int index) {
        Token token = tokens.get(index);
        if (!token.is(Token.DIMENSION)
                || token.named().values().isEmpty()
                || (index > 0 && tokens.get(index - 1).word().matches("by|per|each|every|/"))) {
            return false;
        }
        return (index + 1 < tokens.size() && tokens.get(index + 1).is(Token.METRIC))
                || token.named().values().values().stream()
                        .flatMap(List::stream)
                        .anyMatch(token.typed()::equalsIgnoreCase);
    }

    private List<Token> exact(String text) {
        if (text.length() > LONGEST_RUN) {
            int cut = Math.max(LONGEST_RUN / 2, text.lastIndexOf(' ', LONGEST_RUN));
            return Stream.concat(exact(text.substring(0, cut)).stream(), exact(text.substring(cut)).stream())
                    .toList();
        }
        return text.isBlank()
                ? List.of()
                : router.apply(text).stream().map(Token::of).map(this::inFull).toList();
    }

    /** "US" is the country, where the registry has that under a longer name. */
    private Token inFull(Token token) {
        return Stream.of("United States", "USA", "United States of America")
                .filter(name -> token.is("US"))
                .map(this::exact)
                .filter(tokens -> tokens.size() == 1 && tokens.get(0).isName())
                .map(tokens -> tokens.get(0).typedAs(token.typed()))
                .findFirst()
                .orElse(token);
    }
}
