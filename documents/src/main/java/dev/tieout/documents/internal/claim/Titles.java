package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.documents.internal.words.WordLists;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the titles and captions of one document. */
final class Titles {
    private static final Set<String> BESIDE_A_PERIOD = WordLists.words(
            "UNITS STATEMENT DIMENSION comparatives figures results actual actuals for the of in by ( ) : , -");

    /** The unknown words of the titles before any figure, among which is the company's name. */
    final Set<String> ownName = new HashSet<>(WordLists.words("inc ltd limited llc plc corp gmbh"));

    private final Tokenizer tokenizer;
    private final ProseClaims prose;

    Titles(Tokenizer tokenizer, ProseClaims prose) {
        this.tokenizer = tokenizer;
        this.prose = prose;
    }

    /** The number of "Period 6" or "Quarter 2" is no figure. */
    boolean hasNoFigures(Text text) {
        String rest = text.words().replaceAll("(?i)\\b(period|month|quarter|qtr) \\d{1,2}\\b", "");
        return prose.figuresIn(new Text(text.id(), text.at(), rest)).isEmpty();
    }

    /** @param first whether no figure stands before it */
    Terms of(Text text, boolean first) {
        List<Printed> figures = prose.figuresIn(text);
        List<Token> tokens = hasNoFigures(text)
                ? tokenizer.ofLabel(Legend.removedFrom(text.words()))
                : ProseClaims.withoutComparatives(
                        prose.tokens(text, 0, text.words().length(), figures));
        Terms terms = figures.isEmpty() ? Labels.ofTitle(tokens) : Terms.ofLabel(tokens);
        terms.cumulative = terms.unknown.stream().anyMatch(word -> word.is("cumulative"));
        terms.listed |= terms.values.size() > 2
                && terms.values.stream()
                                .map(value -> value.named().values().keySet())
                                .distinct()
                                .count()
                        == 1;
        terms.expected = Labels.isOfExpectations(tokens);
        terms.movesBack = terms.isEarlier()
                && terms.time.size() == 1
                && tokens.stream().allMatch(token -> token.isTime() || token.isName() || token.in(BESIDE_A_PERIOD));
        terms.partlyExpected = Outlook.isOnlyPartOf(tokens);
        if (first && figures.isEmpty()) {
            terms.unknown.stream()
                    .filter(word -> Pattern.compile("\\b(?=\\p{Lu})(?i)" + Pattern.quote(word.word()))
                            .matcher(text.words())
                            .find())
                    .forEach(word -> ownName.add(word.word()));
        }
        boolean sentence = tokens.stream().anyMatch(token -> token.is(Token.FIGURE));
        terms.unknown.removeIf(
                word -> word.is(Token.FIGURE) || word.in(WordLists.VERBS) || (sentence && ProseWords.isNeutral(word)));
        return terms;
    }

    /** The number in "Total 6100 People" or "Services (4200)" is an account's. That in "Staff (1200)" may be a figure. "Opex 1)" has a footnote. */
    boolean hasOnlyCodes(Cell label) {
        boolean named = tokenizer.of(label.words()).stream().anyMatch(token -> token.is(Token.VALUE));
        String rest = label.words()
                .replaceFirst("^([^(]+\\p{L}) ?\\d\\)$", "$1")
                .replaceAll(
                        "(?<![\\p{Sc}\\d.,])(?:\\d+-)?\\d{4,}(?:-\\d+)?(?![\\w.,%]| \\p{Ll}| FTE)"
                                + (named ? "" : "(?=[ ·:–-]+\\p{Lu})"),
                        "");
        return hasNoFigures(new Text(label.text().id(), label.text().at(), rest));
    }
}
