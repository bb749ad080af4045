package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Tokenizer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words that head running text without being a heading: "UK:" before a paragraph, or the item over a nested list. */
record LeadIns(Tokenizer tokenizer, Periods periods) {
    private static final Pattern OPENING = Pattern.compile("\\W{0,4}(\\p{L}[\\p{L} &]{0,40}?)(?:[:.]| [-–—]) ");

    /** "UK:" and "UK business." hold for all of their paragraph. */
    Setting underOpening(Text text, Setting setting, String scope) {
        Matcher lead = OPENING.matcher(text.words());
        List<Token> name = lead.lookingAt() ? withoutNeutral(tokenizer.of(lead.group(1))) : List.of();
        return name.size() == 1 && name.get(0).is(Token.VALUE)
                ? setting.under(Terms.ofLabel(name), periods, scope)
                : setting;
    }

    /** An item that is only a label is a heading. One that says more hands on the entity that it opens with, if any. */
    Setting underItem(List<Token> item, Setting setting, String scope) {
        List<Token> words = withoutNeutral(item);
        if (item.stream().noneMatch(token -> token.is(Token.FIGURE) || ProseWords.isVerb(token))) {
            Terms label = Labels.ofTitle(item.stream()
                    .filter(token ->
                            !ProseWords.isNeutral(token) || token.word().matches("and|of|to|on"))
                    .toList());
            label.partlyExpected = Outlook.isOnlyPartOf(item);
            return setting.under(label, periods, scope);
        } else if (words.isEmpty()
                || !words.get(0).is(Token.VALUE)
                || words.get(0).isAccount()) {
            return setting;
        }
        Terms entity = Terms.ofLabel(words.subList(0, 1));
        // As one of a list, it leaves open whether the items under it are about the part or the whole.
        entity.listed = words.stream().filter(token -> token.is(Token.VALUE)).count() > 1;
        return setting.under(entity, periods, scope);
    }

    private static List<Token> withoutNeutral(List<Token> tokens) {
        return tokens.stream()
                .filter(token -> !ProseWords.isNeutral(token) && !token.is(Token.DIMENSION))
                .toList();
    }
}
