package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Claim.Open;
import dev.tieout.documents.internal.words.Actors;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Notes where words that were passed over may have given figures their period or their entity, as "coming into the
 * quarter" and "our largest division grew" do.
 */
final class PassedOver {
    private static final Pattern OF_TIME = Pattern.compile(
            ".*(?:month|week|quarter|season|[ie]mester|fiscal|interim).*|days?|dates?|years?|time|point|stage|meeting"
                    + "|summer|autumn|winter|spring|first|last|final|opening|coming|going|trailing|rolling|mid|earlier|previous");

    private final Set<Open> inParagraph = EnumSet.noneOf(Open.class);
    private final Set<Open> inSection = EnumSet.noneOf(Open.class);

    private final Periods periods;

    PassedOver(Periods periods) {
        this.periods = periods;
    }

    void forget() {
        inSection.clear();
    }

    void startParagraph(Setting setting) {
        inParagraph.clear();
        inParagraph.addAll(inSection);
        setting.nearest(title -> !title.ofDocument && (title.hasName() || !title.unknown.isEmpty()))
                .ifPresent(title -> {
                    if (!title.hasName()) {
                        // A heading with no word that is known may be another name for an entity.
                        inParagraph.add(Open.PLACE);
                    } else if (!title.values.isEmpty()) {
                        inParagraph.remove(Open.PLACE);
                    }
                });
    }

    /** @param alone whether the sentence's paragraph has no figure, and so may lead in to those after it */
    List<Claim> marked(List<Claim> claims, List<Token> sentence, boolean alone, Setting setting) {
        List<Token> lead =
                sentence.stream().takeWhile(token -> !token.is(Token.FIGURE)).toList();
        boolean placed = lead.stream()
                .anyMatch(token -> (token.is(Token.VALUE) && !token.isAccount()) || token.in(WordLists.WHOLE));
        boolean dated = lead.stream().anyMatch(Token::isTime);
        Set<Open> own = EnumSet.noneOf(Open.class);
        if (lead.stream().anyMatch(token -> OF_TIME.matcher(token.word()).matches())) {
            own.add(Open.TIME);
        }
        if (!placed && mayNamePlace(lead, claims.isEmpty())) {
            own.add(Open.PLACE);
        }
        inParagraph.removeIf(open -> open == Open.PLACE ? placed : dated);
        // In a report on nine months, a section that has spoken of "the quarter" may go on about it.
        if (isOtherTime(
                sentence.stream()
                        .filter(token -> token.is(Relative.QUARTER.name()))
                        .toList(),
                setting)) {
            inSection.add(Open.SPAN);
            inParagraph.add(Open.SPAN);
        }
        inParagraph.addAll(own);
        if (alone) {
            inSection.addAll(own);
            inSection.addAll(dated && isOtherTime(lead, setting) ? Set.of(Open.TIME) : Set.of());
            inSection.addAll(placed ? Set.of(Open.PLACE) : Set.of());
        }
        return claims.stream()
                .map(claim -> claim.withOpen(Set.copyOf(inParagraph), !own.isEmpty()))
                .toList();
    }

    /** "A strong quarter" in a quarter's report names no other time. */
    private boolean isOtherTime(List<Token> lead, Setting setting) {
        return lead.stream()
                .filter(Token::isTime)
                .flatMap(time -> periods.apply(setting.period(), List.of(time), false, "").stream())
                .anyMatch(named ->
                        setting.period().stream().noneMatch(own -> own.value().equals(named.value())));
    }

    /** A dimension with no value, a name that is not known, or unknown words that open the sentence by themselves. */
    private static boolean mayNamePlace(List<Token> lead, boolean remark) {
        List<Token> opening = lead.stream()
                .takeWhile(token -> !token.word().matches("[,:-]") && !ProseWords.isVerb(token))
                .toList();
        boolean apart = remark || (opening.size() < lead.size() && !ProseWords.isVerb(lead.get(opening.size())));
        return lead.stream().anyMatch(token -> token.is(Token.DIMENSION) || token.is(Actors.UNKNOWN_NAME))
                || (apart
                        && opening.stream().noneMatch(Token::isName)
                        && opening.stream().anyMatch(Actors::isNoun));
    }
}
