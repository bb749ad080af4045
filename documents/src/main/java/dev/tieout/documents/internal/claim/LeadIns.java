package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.words.Actors;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.documents.internal.words.WordLists;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words that head running text without being a heading: "UK:" before a paragraph, or the item over a nested list. */
record LeadIns(Tokenizer tokenizer, Periods periods) {
    private static final Pattern OPENING = Pattern.compile("\\W{0,4}(\\p{L}[\\p{L} &]{0,40}?)(?:[:.]| [-–—]) ");
    private static final Pattern TURN = Pattern.compile("(?i)\\W{0,4}(?:(?:now|finally),? )?"
            + "(?:(?:turning|moving|returning|coming|back|looking)(?: now| on| back)? (?:to|at)|(as for|for|at|across))"
            + " ([\\p{L} &'’]{1,40}?)[,:.]");

    /** "UK:" and "UK business." hold for all of their paragraph. */
    Setting underOpening(Text text, Setting setting, String scope) {
        Matcher lead = OPENING.matcher(text.words());
        List<Token> name = lead.lookingAt() ? withoutNeutral(tokenizer.of(lead.group(1))) : List.of();
        return name.size() == 1 && name.get(0).is(Token.VALUE)
                ? setting.under(Terms.ofLabel(name), periods, scope)
                : setting;
    }

    /** "Turning to the group," ends the entity of a heading. So does "At group level," in a paragraph with no figure. */
    Optional<Terms> turn(Text text, Setting setting, BooleanSupplier hasFigures) {
        Matcher turn = TURN.matcher(text.words());
        if (!turn.lookingAt()
                || (turn.group(1) != null && hasFigures.getAsBoolean())
                || setting.nearest(title -> !title.ofDocument && UnknownPlaces.isPlaced(title))
                        .isEmpty()) {
            return Optional.empty();
        }
        Terms to = Terms.ofLabel(withoutNeutral(tokenizer.of(turn.group(2))));
        boolean entity = turn.group(1) == null
                && !to.values.isEmpty()
                && to.values.stream().noneMatch(Token::isAccount);
        return Optional.of(to).filter(any -> to.unknown.isEmpty() && (to.group || entity));
    }

    /**
     * An item that is only a label is a heading. One that says more hands on the entity and the period that it opens
     * with, and that it is an expectation.
     */
    Setting underItem(List<Token> item, Setting setting, String scope) {
        List<Clause> clauses = Clauses.of(item);
        boolean expects = clauses.stream().anyMatch(Clause::isExpectation);
        if (item.stream()
                .noneMatch(
                        token -> token.is(Token.FIGURE) || ProseWords.isVerb(token) || (expects && token.is("we")))) {
            Terms label = Labels.ofTitle(item.stream()
                    .filter(token ->
                            !ProseWords.isNeutral(token) || token.word().matches("and|of|to|on"))
                    .toList());
            label.partlyExpected = Outlook.isOnlyPartOf(item);
            label.comparison = expects ? null : label.comparison;
            return setting.under(UnknownPlaces.marked(label, false), periods, scope);
        }
        List<Token> words = withoutNeutral(item);
        boolean placed = !words.isEmpty()
                && words.get(0).is(Token.VALUE)
                && !words.get(0).isAccount();
        Terms said = Terms.ofLabel(words.subList(0, placed ? 1 : 0));
        // As one of a list, it leaves open whether the items under it are about the part or the whole.
        said.listed = words.stream().filter(token -> token.is(Token.VALUE)).count() > 1;
        if (expects) {
            said.unknown.add(Token.of("expect"));
            said.partlyExpected = !clauses.get(0).isExpectation()
                    && clauses.get(0).tokens().stream().anyMatch(ProseWords::isVerb);
        }
        Setting under = setting.under(said, periods, scope);
        List<Option<Period>> period = periods.apply(under.period(), expects ? List.of() : timeOf(item), false, scope);
        return period.isEmpty() ? under : new Setting(under.titles(), period, under.undated());
    }

    /** The time of "Q1 was weak" and of "Costs were as follows last year:", but not of "Q1's fall was reversed". */
    private static List<Token> timeOf(List<Token> item) {
        boolean announces =
                item.get(item.size() - 1).is(":") && item.stream().noneMatch(token -> token.is(Token.FIGURE));
        List<Token> lead = item.stream()
                .takeWhile(token -> announces || !(ProseWords.isVerb(token) || token.is(Token.FIGURE)))
                .toList();
        boolean plain = lead.stream()
                .noneMatch(token -> token.in(ProseWords.LEADS_TO_BASE)
                        || WordLists.direction(token) != 0
                        || token.word().matches("after|following|despite")
                        || (!announces && Actors.isNoun(token)));
        List<Token> time = lead.stream().filter(Token::isTime).toList();
        return plain && time.size() == 1 && (announces || !Relative.isEarlier(time.get(0))) ? time : List.of();
    }

    private static List<Token> withoutNeutral(List<Token> tokens) {
        return tokens.stream()
                .filter(token -> !ProseWords.isNeutral(token) && !token.is(Token.DIMENSION))
                .toList();
    }
}
