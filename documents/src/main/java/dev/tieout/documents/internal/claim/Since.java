package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import java.util.ArrayList;
import java.util.List;

/** Reads "since January" as the months that an amount covers, or as the base of a change. */
final class Since {
    /** How {@link Relative#ONWARDS} is typed where the period named is surely counted. */
    static final String FROM_START = "from its start";

    private Since() {}

    /** Only the first figure of a sentence is looked at, with "since" at the start or right after it. */
    static List<Token> placed(List<Token> tokens) {
        List<String> words = tokens.stream().map(Token::word).toList();
        int since = words.indexOf("since");
        int figure = words.indexOf(Token.FIGURE);
        if (since < 0 || figure < 0 || since + 1 == tokens.size() || (since != 0 && since != figure + 1)) {
            return tokens;
        }
        int named = since + 1;
        boolean fromStart = since + 4 < tokens.size()
                && String.join(" ", words.subList(named, named + 3)).matches("the (start|beginning) of");
        named += fromStart ? 3 : 0;
        Token period = tokens.get(named);
        List<String> lead = words.subList(0, figure);
        if (!period.is(Token.PERIOD)
                || period.until() != null
                || period.named().periods().stream().anyMatch(Periods::isDay)
                || lead.stream().noneMatch(word -> word.matches("has|have|is|are"))
                || lead.stream().anyMatch(word -> word.matches("and|but|;|was|were"))) {
            return tokens;
        }
        List<Token> read = new ArrayList<>(tokens);
        boolean change = tokens.subList(0, Math.min(figure + 2, tokens.size())).stream()
                .anyMatch(token -> WordLists.direction(token) != 0 || token.in(WordLists.VARIANCE));
        if (!change) {
            read.set(since, Token.of("in"));
            read.add(named + 1, Token.of(Relative.ONWARDS.name(), fromStart ? FROM_START : "onwards"));
            read.subList(since + 1, named).clear();
        } else if (since == 0
                && !fromStart
                && WordLists.direction(tokens.get(figure - (lead.get(figure - 1).equals("by") ? 2 : 1))) != 0) {
            read.addAll(figure + 1, tokens.subList(0, 2));
            read.subList(0, words.get(2).equals(",") ? 3 : 2).clear();
        }
        return read;
    }
}
