package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the words around a figure that make it a level, a change or a share, and those that hedge it. */
final class RoleWords {
    private static final Set<String> PLACES = WordLists.words("ahead behind above below over under short than");
    private static final Set<String> CAUSING =
            WordLists.words("lifted pushed raised drove took left gave brought produced generated helped meant");

    /** "From a loss of", "above the" and "in line with last year's" lead to the figure that another is set against. */
    private static final String START =
            "(.* )?(from|(above|below|over|under|than) the|from an? (METRIC )?(METRIC|LOSS|loss|profit) of"
                    + "|(from|line with|(flat|unchanged|steady) on) (the )?(PERIOD|PRIOR_\\w+|PLAN)( s)?(( level| figure)? of)?)";

    private static final Pattern ROUNDED =
            Pattern.compile("(?i)\\d\\d,000(?![.,]?\\d)|\\d ?(?:k|m|mm|bn|thousand|million|billion)\\b");

    private final Clause clause;
    private final Terms terms;
    private List<Token> before;
    private List<Token> after;
    private Role role = Role.LEVEL;
    private Claim.Bound bound = Claim.Bound.EXACT;

    /** @param terms takes the direction of a change, and what a share is of */
    RoleWords(Clause clause, Terms terms) {
        this.clause = clause;
        this.terms = terms;
        this.before = clause.before();
        this.after = clause.after();
        Printed figure = clause.figure();
        if (figure == null) {
            takeWholeBefore();
            terms.margin = clause.has("margins?");
            Token direction = lastDirection();
            terms.share |= clause.has("share") || (before.get(0).is("of") && direction == null);
            terms.comparison = direction == null ? null : Comparison.of(direction);
            return;
        }
        dropPredicate();
        dropCause();
        readBound(figure);
        if (figure.isPercent()) {
            takeWholeBefore();
        }
        readRole(figure);
    }

    Role role() {
        return role;
    }

    Claim.Bound bound() {
        return bound;
    }

    /** The words that are left to say what the figure is of, with a token in its place. */
    List<Token> rest() {
        return clause.hasFigure() ? Option.both(Option.both(before, List.of(Token.of(Token.FIGURE))), after) : before;
    }

    /** The word that many places before the figure. */
    String lead(int back) {
        return before.size() < back ? "" : before.get(before.size() - back).word();
    }

    /** The direction of a verb straight before "to" or "from" and the figure. Null if there is none. */
    @Nullable
    Comparison move() {
        Token verb = lastDirection();
        if (verb == null || !ProseWords.isVerb(verb) || verb.is("added") || !lead(1).matches("to|from")) {
            return null;
        }
        boolean adjoins = before.subList(before.lastIndexOf(verb) + 1, before.size()).stream()
                .allMatch(token -> ProseWords.isNeutral(token) || token.isTime() || token.in(WordLists.VERSUS));
        return adjoins ? Comparison.of(verb) : null;
    }

    /** "Revenue of $5m was ahead of budget" says no more of the figure after its verb. */
    private void dropPredicate() {
        if (before.stream().anyMatch(Token::isName) && before.stream().noneMatch(ProseWords::isVerb)) {
            after = after.stream()
                    .takeWhile(
                            token -> !ProseWords.isVerb(token) || token.word().startsWith("end"))
                    .toList();
        }
    }

    /** In "higher revenue lifted profit to $3m", the figure is the second metric's. */
    private void dropCause() {
        List<String> words = before.stream().map(Token::word).toList();
        int first = words.indexOf(Token.METRIC);
        for (int index = words.lastIndexOf(Token.METRIC) - 1; first >= 0 && index > first; index--) {
            if (CAUSING.contains(words.get(index))) {
                before = before.subList(index + 1, before.size());
                return;
            }
        }
    }

    private void readBound(Printed figure) {
        String printed = figure.words();
        int length = 0;
        String two = lead(2) + " " + lead(1);
        if (WordLists.ABOUT.contains(lead(1)) || two.equals("close to")) {
            // The zero of "about $5.0m" is meant.
            bound = printed.matches(".*\\d\\.\\d.*") ? Claim.Bound.EXACT : Claim.Bound.ABOUT;
            // A hedge must not hold "30 bps" or "$6,000" closer than it is held without one.
            if (printed.matches("\\D*\\d(0|,000)\\D*") && rounding(figure) != Claim.Bound.EXACT) {
                bound = rounding(figure);
            }
            length = two.equals("close to") ? 2 : 1;
        } else if (two.matches("more than|at least|.* (over|above|exceeded|topped|exceeds|tops)")) {
            bound = Claim.Bound.AT_LEAST;
            length = two.matches("more than|at least") ? 2 : 1;
        } else if (two.matches("(less|fewer) than|.* (under|below)")) {
            bound = Claim.Bound.AT_MOST;
            length = lead(1).equals("than") ? 2 : 1;
        } else {
            bound = rounding(figure);
        }
        // "Rose above $7m" gives the level, where "rose over $2m" gives the rise.
        boolean crosses =
                lead(1).matches("above|below") && lead(2).matches("rose|risen|climbed|fell|fallen|dropped|dipped");
        before = Option.both(before.subList(0, before.size() - length), crosses ? List.of(Token.of("at")) : List.of());
        while (lead(1).matches("just|a|an|record|healthy|strong|solid|modest|mere|well|slightly")) {
            before = before.subList(0, before.size() - 1);
        }
    }

    /** "$2,000" may be exact, so it is rounded only in a paragraph that rounds other amounts. */
    private static Claim.Bound rounding(Printed figure) {
        String printed = figure.words();
        if (printed.matches("\\D*\\d[\\d,]+,000\\)?")
                || (printed.matches("\\D*\\d,000\\)?")
                        && !figure.unit().isEmpty()
                        && ROUNDED.matcher(figure.text().words()).find())) {
            return Claim.Bound.THOUSANDS;
        }
        return printed.matches("(?i)\\D*\\d+0 ?(bp|basis).*") ? Claim.Bound.TENS : Claim.Bound.EXACT;
    }

    private @Nullable Token lastDirection() {
        return IntStream.range(0, before.size())
                .filter(index -> !isOverSpan(index))
                .mapToObj(before::get)
                .filter(token -> Comparison.of(token) != null)
                .reduce((one, other) -> other)
                .orElse(null);
    }

    /** "Over the quarter" says when. */
    private boolean isOverSpan(int index) {
        return before.get(index).is("over")
                && before.stream()
                        .skip(index + 1L)
                        .filter(token -> !token.is("the"))
                        .limit(1)
                        .anyMatch(Token::isTime);
    }

    private void readRole(Printed figure) {
        List<Token> following = after.stream()
                .filter(token -> !token.in(ProseWords.DETERMINERS) || token.is("this"))
                .toList();
        Token first = following.isEmpty() ? Token.of("") : following.get(0);
        Token direction = lastDirection();
        boolean percent = figure.unit().equals("%");
        boolean reached = ProseWords.LEADS_TO_LEVEL.contains(lead(1));
        boolean start = spelled().matches(START);
        boolean earlier = start || isSetAgainst();
        Comparison behind = directionAfter(following);
        if (percent && first.is("of") && following.size() > 1 && isWhole(following.get(1))) {
            readShare(earlier);
        } else if (percent && clause.has("growth") && (reached || earlier) && !clause.has("margins?")) {
            // In "growth slowed to 5%", the rate itself is what was reached.
            change(Comparison.CHANGE);
            role = earlier ? Role.EARLIER : role;
        } else if (behind != null && !(reached && direction != null)) {
            change(behind);
        } else if (start || (direction != null && !reached && leadsToBase(direction))) {
            role = Role.EARLIER;
        } else if (direction != null && !reached && !isOtherSubject(direction)) {
            change(
                    figure.words().matches("[-−].*")
                            ? Comparison.CHANGE
                            : Objects.requireNonNull(Comparison.of(direction)));
        } else if (spelled().matches(".*\\b((swung|moved|changed|shifted) by|swing of)")) {
            change(Comparison.MOVE);
        } else if (!reached && !isDatedAside() && isSignedChange(figure, first)) {
            change(Comparison.CHANGE);
        } else if (first.in(WordLists.VARIANCE) || (follows(WordLists.VARIANCE) && !reached)) {
            change(Comparison.VARIANCE);
        } else if (earlier) {
            role = Role.EARLIER;
        }
        if (figure.isPercent() && clause.has("margins?|share")) {
            terms.margin = clause.has("margins?");
            terms.share = !terms.margin && terms.percentOf == null;
        }
        if (role == Role.LEVEL && (terms.margin || terms.share || terms.percentOf != null)) {
            role = Role.SHARE;
        }
    }

    /** The words before the figure, for a pattern to match. */
    private String spelled() {
        return before.stream().map(Token::word).collect(Collectors.joining(" "));
    }

    /** "(2025: -8%)" gives that period's figure, whatever its sign. */
    private boolean isDatedAside() {
        return clause.inBrackets() && spelled().matches("PERIOD( :)?|PRIOR_\\w+ :");
    }

    private boolean follows(Set<String> words) {
        return before.stream().anyMatch(token -> token.in(words));
    }

    private boolean followsBase() {
        return before.stream().anyMatch(token -> token.isTime() || token.is(Token.PLAN));
    }

    /** What a figure may be a percentage of. */
    private static boolean isWhole(Token token) {
        return token.isName()
                || token.isTime()
                || token.is(Token.PLAN)
                || token.is(Token.DIMENSION)
                || token.in(WordLists.TOTAL)
                || token.in(WordLists.WHOLE)
                || token.word().matches("this|that|it|which|them|these|whole|mix");
    }

    /** "Above the budget of $6.8m", but not "above budget by $0.3m". */
    private boolean leadsToBase(Token direction) {
        boolean onBase = before.subList(before.lastIndexOf(direction), before.size()).stream()
                .anyMatch(token -> token.word().matches("on|from|than"));
        boolean namesBase = before.indexOf(direction) < before.size() - 1 && followsBase();
        return !lead(1).equals("by")
                && ((direction.in(ProseWords.LEADS_TO_BASE)
                                && namesBase
                                && (direction.in(PLACES) || lead(1).equals("of")))
                        || (onBase && lead(1).matches("the|of|PERIOD|PRIOR.*")));
    }

    /** "+$284k" and "-4%", but not "profit was -$284k". */
    private boolean isSignedChange(Printed figure, Token next) {
        boolean based = next.in(WordLists.VERSUS);
        return (figure.words().startsWith("+")
                        || (figure.isPercent() && based && after.stream().anyMatch(Relative::isEarlier)))
                || (figure.words().matches("[-−].*")
                        && (based || (figure.isPercent() && !follows(WordLists.VERBS) && !clause.has("margins?"))));
    }

    /** "Against $4.8m", "after $4.8m" and "(Q1: $4.8m)", but not "against last year to $5.6m". */
    private boolean isSetAgainst() {
        boolean reached = lead(1).equals("to") && !WordLists.VERSUS.contains(lead(2));
        boolean opens = before.stream().limit(3).anyMatch(token -> token.in(WordLists.VERSUS));
        boolean versus = follows(WordLists.VERSUS) && !reached && !follows(WordLists.VERBS);
        return (versus && (opens || !lead(1).equals(":")))
                || (clause.opensWith("after|following") && before.isEmpty())
                || (clause.inBrackets() && followsBase());
    }

    /** "Opex as a percentage of revenue was 40%" names its whole before the figure. */
    private void takeWholeBefore() {
        for (int start = 0; start + 2 < before.size(); start++) {
            int whole = before.get(start + 2).in(WordLists.TOTAL) && start + 3 < before.size() ? start + 3 : start + 2;
            if (before.get(start).word().matches("percent(age)?|share|proportion")
                    && before.get(start + 1).is("of")
                    && before.get(whole).is(Token.METRIC)) {
                terms.percentOf = before.get(whole);
                before = Option.both(before.subList(0, start), before.subList(whole + 1, before.size()));
                return;
            }
        }
    }

    /** In "higher costs left profit of $1m", the direction is another metric's. */
    private boolean isOtherSubject(Token direction) {
        List<Token> between = before.subList(before.lastIndexOf(direction) + 1, before.size());
        boolean noun = !between.isEmpty() && between.get(0).word().matches("in|of");
        return !noun
                && between.stream().anyMatch(token -> token.is(Token.METRIC))
                && between.stream().anyMatch(ProseWords::isVerb)
                && lead(1).matches("of|was|were");
    }

    /** "Higher", "ahead of budget", "an increase". "Over the quarter" is none. */
    private static @Nullable Comparison directionAfter(List<Token> following) {
        List<Token> near = following.stream()
                .dropWhile(token -> token.in(WordLists.VERSUS)
                        || token.isTime()
                        || token.isName()
                        || token.word().matches("percent|net|staff|employees|people|heads"))
                .toList();
        if (near.isEmpty() || (near.get(0).in(PLACES) && following.get(0).isTime())) {
            return null;
        }
        boolean time =
                near.get(0).is("over") && near.size() > 1 && near.get(1).isTime() && !Relative.isEarlier(near.get(1));
        return time || (ProseWords.isVerb(near.get(0)) && !near.get(0).is("beat")) ? null : Comparison.of(near.get(0));
    }

    private void change(Comparison comparison) {
        role = Role.CHANGE;
        terms.comparison = comparison;
        terms.suggestsPlan = clause.tokens().stream()
                        .anyMatch(token -> token.in(WordLists.AGAINST_A_PLAN)
                                || (token.word().matches("over|under") && after.contains(token)))
                || spelled().matches(".*\\b(over|under) on .*");
    }

    /** In "40% of group revenue", the words after "of" are the whole's, and not the figure's. */
    private void readShare(boolean earlier) {
        role = earlier ? Role.EARLIER : Role.SHARE;
        List<Token> rest = new ArrayList<>();
        for (Token token : after) {
            if ((token.is(Token.METRIC) || token.is(Token.PLAN)) && terms.percentOf == null) {
                terms.percentOf = token;
                if (token.is(Token.PLAN)) {
                    // In "41% of the full-year budget", the year is the budget's alone.
                    rest.stream().filter(Token::isTime).forEach(terms.baseTime::add);
                    rest.removeIf(Token::isTime);
                }
            } else if (!token.in(WordLists.TOTAL) && !token.in(WordLists.WHOLE)) {
                rest.add(token);
            }
        }
        terms.share = terms.percentOf == null;
        after = rest;
    }
}
