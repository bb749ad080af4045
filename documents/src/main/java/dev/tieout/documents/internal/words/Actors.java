package dev.tieout.documents.internal.words;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells who a sentence's unknown subject is: the organisation itself, or a part of it that the registry does not know. */
public final class Actors {
    /** The word of a token for a proper name that is not known. */
    public static final String UNKNOWN_NAME = "UNKNOWN_NAME";

    private static final Set<String> ORGANISATIONS = WordLists.words("""
        museum trust foundation association society institute school college university academy hospital agency
        practice partnership cooperative club council church parish theatre theater gallery library corporation
        authority nonprofit union studio team""");
    /** What a business does, and demand or the weather does not. */
    private static final Set<String> ACTS = WordLists.words("""
        closed ended finished posted reported recorded delivered generated achieved earned made had booked contributed
        spent sold employed employs has grew increased""");

    private Actors() {}

    /**
     * The sentence with "business" for the organisation, and a {@link #UNKNOWN_NAME} for a name that is not known.
     *
     * @param written the sentence, for its capitals
     * @param ownName the words of the organisation's name
     */
    public static List<Token> marked(List<Token> tokens, String written, List<Token> ownName) {
        List<Token> read = new ArrayList<>();
        int index = 0;
        while (index < tokens.size()) {
            int end = index;
            while (end < tokens.size()
                    && isNoun(tokens.get(end))
                    && !(end > index && tokens.get(end).word().endsWith("ed"))) {
                end++;
            }
            if (end == index) {
                read.add(tokens.get(index++));
            } else {
                read.addAll(actor(tokens, index, end, written, ownName));
                index = end;
            }
        }
        return read;
    }

    private static List<Token> actor(List<Token> tokens, int start, int end, String written, List<Token> ownName) {
        List<Token> name = tokens.subList(start, end);
        boolean definite = start > 0 && tokens.get(start - 1).is("the");
        int first = definite ? start - 1 : start;
        boolean opens = first == 0
                || tokens.get(first - 1).word().matches("[,;:]|while|but")
                || tokens.get(first - 1).isTime();
        Token next = end < tokens.size() ? tokens.get(end) : Token.of("");
        boolean verb = ProseWords.isVerb(next) || next.word().endsWith("ed");
        boolean measured = tokens.subList(end, tokens.size()).stream()
                .anyMatch(token -> token.is(Token.METRIC) || token.is("spent"));
        String word = name.get(0).word().replaceFirst("['’]s$", "");
        boolean owns = Pattern.compile("(?iu)" + Pattern.quote(word) + "['’]s")
                .matcher(written)
                .find();
        boolean itself =
                (definite && name.size() == 1 && ORGANISATIONS.contains(word) && !(word.equals("team") && owns))
                        || (opens && !next.in(ProseWords.COPULAS) && ownName.containsAll(name));
        if (itself && measured && (verb || owns)) {
            return List.of(Token.of("business", word));
        }
        boolean capitals = name.stream()
                .allMatch(token -> Pattern.compile("\\b(?=\\p{Lu}\\p{Ll})(?iu)" + Pattern.quote(token.word()))
                        .matcher(written)
                        .find());
        boolean proper = capitals && (start > 0 || name.size() > 1 || next.in(ACTS));
        return opens && verb && proper && measured
                ? List.of(Token.of(
                        UNKNOWN_NAME,
                        String.join(" ", name.stream().map(Token::typed).toList())))
                : name;
    }

    /** Whether a word has no use that is known. */
    public static boolean isNoun(Token token) {
        return token.word().matches("\\p{Ll}[\\p{L}'’]*")
                && !ProseWords.isNeutral(token)
                && !ProseWords.isVerb(token)
                && WordLists.direction(token) == 0
                && !token.in(WordLists.WHOLE)
                && !token.in(WordLists.EXPECTING)
                && !token.in(WordLists.RESTRICTING);
    }
}
