package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one clause says of its figure: whether it is a level, a change or a share, and of what. */
final class Assertion {
    private static final Set<String> LEADS_TO_LEVEL = WordLists.words("to at reach reached reaching hit");
    private static final Set<String> LEADS_TO_BASE = WordLists.words("""
            on over versus vs v from than against compared since ahead behind above below under relative short beat
            missed exceeded exceeding beating trailed lagged topped outperformed""");
    private static final Set<String> FLOWS =
            WordLists.words("generated generating produced earned booked spent incurred contributed");
    private static final Set<String> PLACES = WordLists.words("ahead behind above below over under short than");
    private static final Set<String> BETWEEN = WordLists.words("the of a an to with that in at end its our s same as");
    private static final Set<String> BEFORE_A_QUALIFIER =
            WordLists.words("from in for of on at to among across within");

    enum Role {
        LEVEL,
        /** The level that another is set against, as in "against $4.8m in Q1". */
        EARLIER,
        CHANGE,
        SHARE
    }

    final Clause clause;
    final Terms terms = new Terms();
    Role role = Role.LEVEL;
    Claim.Bound bound = Claim.Bound.EXACT;

    /** Words that narrow the figure in a way that the registry does not know. */
    final List<Token> qualifiers = new ArrayList<>();

    /** Whether a change in brackets may be the base's own figure, as in "4% above budget ($6.8m)". */
    boolean mayBeBase;

    private List<Token> before;
    private List<Token> after;

    Assertion(Clause clause) {
        this.clause = clause;
        this.before = new ArrayList<>(clause.before());
        this.after = new ArrayList<>(clause.after());
        Printed figure = clause.figure();
        if (figure != null) {
            // "Revenue of $5m was ahead of budget" says no more of the figure after its verb.
            if (before.stream().anyMatch(token -> token.is(Token.METRIC))) {
                after = after.stream()
                        .takeWhile(token ->
                                !token.in(WordLists.VERBS) || token.word().startsWith("end"))
                        .toList();
            }
            dropCause();
            readBound();
            readRole(figure);
            if (role == Role.LEVEL && figure.unit().equals("%")) {
                takeWholeBefore();
            }
        }
        readWords(Option.both(Option.both(before, List.of(Token.of(Token.FIGURE))), after));
        terms.settleCost();
        qualifiers.retainAll(terms.unknown);
    }

    boolean isPercent() {
        Printed figure = clause.figure();
        return figure != null && figure.isPercent();
    }

    boolean isFlow() {
        return role == Role.LEVEL && !LEADS_TO_LEVEL.contains(lead(1)) && follows(FLOWS);
    }

    /** Whether it is a figure with no words, in brackets or after "or". */
    boolean isAside() {
        return role == Role.LEVEL
                && clause.tokens().isEmpty()
                && clause.opener().matches("or|\\(");
    }

    /** Whether it is an amount with no word that makes it a level. */
    boolean mayBeChange() {
        return role == Role.LEVEL && terms.plan == null && !isPercent() && !LEADS_TO_LEVEL.contains(lead(1));
    }

    /** "Of last year by $2m", after "ahead of budget by $1m and". */
    boolean namesOnlyBaseBy() {
        return lead(1).equals("by")
                && before.stream().anyMatch(token -> Relative.isEarlier(token) || token.is(Token.PLAN))
                && before.stream()
                        .allMatch(token -> token.isTime() || token.is(Token.PLAN) || token.in(WordLists.FILLER));
    }

    /** In "higher revenue lifted profit to $3m", the figure is the second metric's. */
    private void dropCause() {
        List<String> words = before.stream().map(Token::word).toList();
        int first = words.indexOf(Token.METRIC);
        for (int index = words.lastIndexOf(Token.METRIC) - 1; first >= 0 && index > first; index--) {
            if (words.get(index)
                    .matches("lifted|pushed|raised|drove|took|left|gave|brought|produced|generated|helped|meant")) {
                before = before.subList(index + 1, before.size());
                return;
            }
        }
    }

    private String lead(int back) {
        return before.size() < back ? "" : before.get(before.size() - back).word();
    }

    private void readBound() {
        int length = 0;
        String two = lead(2) + " " + lead(1);
        if (WordLists.ABOUT.contains(lead(1)) || two.equals("close to")) {
            bound = Claim.Bound.ABOUT;
            length = two.equals("close to") ? 2 : 1;
        } else if (two.matches("more than|at least|excess of|.* (over|above|exceeded|topped)")) {
            bound = Claim.Bound.AT_LEAST;
            length = two.matches("more than|at least|excess of") ? 2 : 1;
        } else if (two.matches("(less|fewer) than|.* (under|below)")) {
            bound = Claim.Bound.AT_MOST;
            length = lead(1).equals("than") ? 2 : 1;
        }
        before = before.subList(0, before.size() - length);
        if (lead(1).equals("just")) {
            before = before.subList(0, before.size() - 1);
        }
    }

    private void readRole(Printed figure) {
        List<Token> following = after.stream()
                .filter(token -> !token.is("the") && !token.is("a"))
                .toList();
        Token first = following.isEmpty() ? Token.of("") : following.get(0);
        Token direction = before.stream()
                .filter(token -> Comparison.of(token) != null)
                .reduce((one, other) -> other)
                .orElse(null);
        boolean percent = figure.unit().equals("%");
        boolean reached = LEADS_TO_LEVEL.contains(lead(1));
        Comparison behind = directionAfter(following);
        if (percent && first.is("of") && following.size() > 1 && isWhole(following.get(1))) {
            readShare();
        } else if (behind != null && !reached) {
            change(behind);
        } else if (lead(1).equals("from") || (direction != null && !reached && leadsToBase(direction))) {
            role = Role.EARLIER;
        } else if (direction != null && !reached && !isOtherSubject(direction)) {
            change(Objects.requireNonNull(Comparison.of(direction)));
        } else if (isSignedChange(figure, first)) {
            change(Comparison.CHANGE);
        } else if (first.in(WordLists.VARIANCE) || follows(WordLists.VARIANCE)) {
            change(Comparison.VARIANCE);
        } else if (isSetAgainst()) {
            role = Role.EARLIER;
        } else if (percent && clause.tokens().stream().anyMatch(token -> token.is("margin") || token.is("share"))) {
            role = Role.SHARE;
            terms.margin = clause.tokens().stream().anyMatch(token -> token.is("margin"));
            terms.share = !terms.margin;
        }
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
                || token.in(WordLists.TOTAL)
                || token.in(WordLists.WHOLE)
                || token.word().matches("this|that|it|which");
    }

    /** "Above the budget of $6.8m", but not "above budget by $0.3m". */
    private boolean leadsToBase(Token direction) {
        return direction.in(PLACES)
                && before.indexOf(direction) < before.size() - 1
                && !lead(1).equals("by")
                && followsBase();
    }

    /** "+$284k" and "-4%", but not "profit was -$284k". */
    private boolean isSignedChange(Printed figure, Token next) {
        return figure.words().matches("[-+−].*")
                && (figure.isPercent() || figure.words().startsWith("+") || next.in(WordLists.VERSUS))
                && !follows(WordLists.VERBS);
    }

    /** "Against $4.8m" and "(Q1: $4.8m)", but not "against last year to $5.6m". */
    private boolean isSetAgainst() {
        boolean reached = lead(1).equals("to") && !WordLists.VERSUS.contains(lead(2));
        return (follows(WordLists.VERSUS) && !follows(WordLists.VERBS) && !reached)
                || (clause.opener().equals("(") && followsBase());
    }

    /** "Opex as a percentage of revenue was 40%" names its whole before the figure. */
    private void takeWholeBefore() {
        for (int index = 2; index < before.size(); index++) {
            if (before.get(index).is(Token.METRIC)
                    && before.get(index - 1).is("of")
                    && before.get(index - 2).word().matches("percent(age)?|share|proportion")) {
                terms.percentOf = before.get(index);
                before = Option.both(before.subList(0, index - 2), before.subList(index + 1, before.size()));
                return;
            }
        }
    }

    /** In "higher costs left profit of $1m", the direction is another metric's. */
    private boolean isOtherSubject(Token direction) {
        int at = before.lastIndexOf(direction);
        List<Token> between = before.subList(at + 1, before.size());
        boolean noun = !between.isEmpty() && between.get(0).word().matches("in|of");
        return !noun
                && !lead(1).equals("by")
                && between.stream().anyMatch(token -> token.is(Token.METRIC))
                && lead(1).matches("of|was|were");
    }

    /** "Higher", "ahead of budget", "an increase". "Over the quarter" is none. */
    private static @Nullable Comparison directionAfter(List<Token> following) {
        List<Token> near = following.stream()
                .dropWhile(token -> token.in(WordLists.VERSUS)
                        || token.isTime()
                        || token.isName()
                        || token.word().matches("percent|staff|employees|people|heads"))
                .toList();
        if (near.isEmpty()
                || (near.size() < following.size()
                        && near.get(0).in(PLACES)
                        && following.get(0).isTime())) {
            return null;
        }
        boolean time =
                near.get(0).is("over") && near.size() > 1 && near.get(1).isTime() && !Relative.isEarlier(near.get(1));
        return time || near.get(0).word().matches("rose|fell|grew") ? null : Comparison.of(near.get(0));
    }

    private void change(Comparison comparison) {
        role = Role.CHANGE;
        terms.comparison = comparison;
        terms.suggestsPlan = clause.tokens().stream().anyMatch(token -> token.in(WordLists.AGAINST_A_PLAN));
    }

    private void readShare() {
        role = Role.SHARE;
        List<Token> rest = new ArrayList<>();
        for (Token token : after) {
            if ((token.is(Token.METRIC) || token.is(Token.PLAN)) && terms.percentOf == null) {
                terms.percentOf = token;
            } else if (!token.in(WordLists.TOTAL) && !token.in(WordLists.WHOLE)) {
                rest.add(token);
            }
        }
        terms.share = terms.percentOf == null;
        after = rest;
    }

    private void readWords(List<Token> tokens) {
        boolean inBase = false;
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            Token last = index == 0 ? Token.of("") : tokens.get(index - 1);
            Token next = index + 1 < tokens.size() ? tokens.get(index + 1) : Token.of("");
            boolean base = role != Role.EARLIER
                    && (inBase || (role == Role.CHANGE && (Relative.isEarlier(token) || token.is(Token.PLAN))));
            if (base && token.is(Token.PLAN)) {
                terms.basePlan = token.typed();
            } else if (base && token.isTime() && isBase(token, tokens.subList(0, index))) {
                terms.baseTime.add(token);
            } else if (!terms.add(token) && !isPlain(token, next)) {
                terms.unknown.add(token);
                if (qualifies(token, last, next, tokens.subList(0, index))) {
                    qualifiers.add(token);
                }
            }
            terms.listed |= token.is("and") && last.is(Token.VALUE);
            inBase = token.in(LEADS_TO_BASE) || (inBase && (token.in(BETWEEN) || (token.isTime() && next.isTime())));
        }
    }

    /** "Over the quarter" and "on 30 June" say when, and not against what. */
    private boolean isBase(Token time, List<Token> earlier) {
        if (!time.is(Token.PERIOD)) {
            return Relative.isEarlier(time)
                    || !terms.baseTime.isEmpty()
                    || time.is(Relative.YEAR_END.name())
                    || earlier.stream().anyMatch(token -> token.is("since"));
        }
        String marker = earlier.stream()
                .filter(token -> token.in(LEADS_TO_BASE))
                .map(Token::word)
                .reduce((one, other) -> other)
                .orElse("");
        boolean trails = clause.figure() == null && clause.opener().equals(")");
        return role == Role.CHANGE || trails || !marker.matches("on|over|from");
    }

    private static boolean isPlain(Token token, Token next) {
        return token.is(Token.FIGURE)
                || token.in(WordLists.FILLER)
                || token.in(WordLists.VERBS)
                || token.in(WordLists.VERSUS)
                || token.in(WordLists.VARIANCE)
                || token.in(LEADS_TO_BASE)
                || Comparison.of(token) != null
                || token.word().matches("margin|share|same|comparison|basis|line|first|bank|hand|reporting")
                || (token.is("per") && next.is(Token.DIMENSION));
    }

    /** An unknown verb leaves a figure in doubt. An unknown adjective or noun makes it another figure. */
    private static boolean qualifies(Token token, Token last, Token next, List<Token> earlier) {
        boolean verb = token.word().matches(".*(ed|ly|ing)") && (!next.isName() || last.is("we") || last.isName());
        String preposition = earlier.stream()
                .map(Token::word)
                .filter(word -> !word.matches("the|our|a|an|its"))
                .reduce((one, other) -> other)
                .orElse("");
        boolean compound = next.isName()
                || last.is(Token.FIGURE)
                || (last.is(Token.METRIC) && !next.word().matches("to|at|FIGURE|by"));
        boolean phrase = BEFORE_A_QUALIFIER.contains(preposition)
                && earlier.stream().anyMatch(other -> other.isName() || other.is(Token.FIGURE));
        return token.in(WordLists.RESTRICTING) || (!verb && (compound || phrase));
    }
}
