package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Assertion.Role;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import dev.tieout.text.Figures;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the clauses of a sentence say of each other: which is a change, and against what. */
record ClauseLinks(List<Assertion> assertions, Candidates candidates) {
    void link() {
        for (int index = 1; index < assertions.size(); index++) {
            Assertion before = assertions.get(index - 1);
            Assertion next = assertions.get(index);
            if (isBaseOf(before, next)) {
                next.role = Role.EARLIER;
            }
            takeSubjectAfter(before, next);
            takeBaseBefore(before, next);
            takeDirectionAfter(before, next);
            if (assertions.subList(0, index).stream().anyMatch(other -> other.clause.figure() != null)) {
                takeValueBefore(before, next);
            }
            // "We started the quarter with cash of"
            next.terms.opening |= before.terms.opening && before.clause.figure() == null;
        }
    }

    /** "4% above the budget of $6.8m" ends with the base's own figure. */
    private static boolean isBaseOf(Assertion change, Assertion next) {
        return change.role == Role.CHANGE
                && next.role == Role.LEVEL
                && next.clause.opener().isEmpty()
                && next.terms.metrics.isEmpty()
                && next.clause.before().stream()
                        .noneMatch(token ->
                                token.in(WordLists.VERBS) || token.word().matches("to|at"));
    }

    /** "At $7.1m, revenue was" names its subject afterwards. */
    private static void takeSubjectAfter(Assertion assertion, Assertion next) {
        if (assertion.clause.tokens().stream().map(Token::word).toList().equals(List.of("at"))
                && next.clause.opener().equals(",")) {
            assertion.terms.metrics.addAll(next.terms.metrics);
            assertion.terms.values.addAll(next.terms.values);
            assertion.terms.time.addAll(next.terms.time);
            assertion.qualifiers.addAll(next.qualifiers);
        }
    }

    /** In "above budget ($6.8m)", the bracket holds the budget. After "up 4% on budget", it may restate the change. */
    private static void takeBaseBefore(Assertion before, Assertion assertion) {
        List<Token> words = before.clause.figure() == null ? before.clause.before() : before.clause.after();
        if (words.isEmpty()
                || !assertion.isAside()
                || !assertion.clause.opener().equals("(")) {
            return;
        }
        Token last = words.get(words.size() - 1);
        boolean restated = before.role == Role.CHANGE && before.isPercent() != assertion.isPercent();
        assertion.mayBeBase = restated && before.isPercent() && (last.isTime() || last.is(Token.PLAN));
        if (!restated && last.is(Token.PLAN)) {
            assertion.role = Role.EARLIER;
            assertion.terms.plan = last.typed();
        } else if (!restated && Relative.isEarlier(last)) {
            assertion.role = Role.EARLIER;
            assertion.terms.time.add(last);
            if (before.clause.figure() == null) {
                before.terms.time.remove(last);
            }
        }
    }

    /** In "due to travel ($14k)", the bracket is about the value before it. */
    private static void takeValueBefore(Assertion before, Assertion assertion) {
        List<Token> words = before.clause.before();
        boolean endsInValue =
                before.clause.figure() == null && words.get(words.size() - 1).is(Token.VALUE);
        if (endsInValue && assertion.isAside()) {
            assertion.terms.values.addAll(before.terms.values);
            assertion.terms.listed = before.terms.listed;
        }
    }

    /** In "$284k (4.2%) above budget", the words after the bracket are those of the figure in it. */
    private static void takeDirectionAfter(Assertion assertion, Assertion next) {
        if (next.clause.figure() != null
                || !assertion.isAside()
                || !next.clause.opener().matches("[),]")) {
            return;
        }
        Comparison direction = Comparison.of(next.clause.before().get(0));
        if (direction != null && assertion.isPercent()) {
            assertion.role = Role.CHANGE;
            assertion.terms.comparison = direction;
            assertion.terms.basePlan = next.terms.basePlan;
            assertion.terms.baseTime.addAll(next.terms.baseTime);
        }
    }

    /** In "up 5% in the UK and 7% in Germany", the second figure is a change too. */
    void repeatRole(Assertion assertion, int index) {
        Assertion before = index == 0 ? null : assertions.get(index - 1);
        if (before == null || before.clause.figure() == null || assertion.role != Role.LEVEL) {
            return;
        }
        Terms terms = assertion.terms;
        boolean change = before.role == Role.CHANGE;
        if (change && assertion.namesOnlyBaseBy()) {
            terms.basePlan = terms.plan;
            terms.plan = null;
            terms.baseTime.addAll(terms.time);
            terms.time.clear();
        } else if (!(change || before.role == Role.SHARE) || !continues(before, assertion)) {
            return;
        }
        assertion.role = before.role;
        terms.comparison = before.terms.comparison;
        terms.share = before.terms.share;
        terms.percentOf = before.terms.percentOf;
        if (!terms.hasBase()) {
            terms.basePlan = before.terms.basePlan;
            terms.baseTime.addAll(before.terms.baseTime);
        }
    }

    /** Whether a clause is the next of a list, or gives a change again as a percentage or an amount. */
    private boolean continues(Assertion before, Assertion assertion) {
        List<Token> words = assertion.clause.before();
        boolean bare =
                words.stream().allMatch(token -> token.isName() || token.word().matches("by|the|in|for"));
        if (!bare
                || assertion.terms.metricNames().stream()
                        .anyMatch(name -> Figures.isPercent(candidates.metric(name)))) {
            return false;
        }
        if (before.isPercent() != assertion.isPercent()) {
            return before.role == Role.CHANGE
                    && words.isEmpty()
                    && assertion.clause.opener().matches("or|\\(");
        }
        return assertion.clause.opener().matches("and|,")
                && (assertion.isPercent()
                        || assertion.terms.hasBase()
                        || words.stream().anyMatch(token -> token.is("by")));
    }

    /**
     * After "Revenue rose $2m", "the UK contributed $1m" may be the UK's revenue or its part of the rise. Each reading
     * is tried.
     *
     * @param carried the change that the sentence before ends with
     */
    List<Candidate> readings(Printed figure, Meaning meaning, int index, @Nullable Terms carried) {
        Terms change = possibleChange(index, carried);
        List<Candidate> own = candidates.of(figure, meaning);
        List<Candidate> other = List.of();
        if (change != null) {
            meaning.calculation = change;
            other = candidates.of(figure, meaning);
        } else if (assertions.get(index).mayBeBase) {
            other = own.stream()
                    .flatMap(candidate -> candidate.ofBase().stream())
                    .toList();
        }
        return other.isEmpty() ? own : Candidate.either(meaning.scope + " role", own, other);
    }

    /** The change that an amount may be, or be part of, though its own words make it a level. */
    private @Nullable Terms possibleChange(int index, @Nullable Terms carried) {
        Assertion assertion = assertions.get(index);
        if (!assertion.mayBeChange()) {
            return null;
        }
        if (index + 1 < assertions.size() && assertion.clause.after().isEmpty()) {
            Assertion next = assertions.get(index + 1);
            boolean restates = next.clause.opener().equals("or")
                    || (next.clause.opener().equals("(") && next.clause.after().isEmpty());
            if (restates
                    && next.role == Role.CHANGE
                    && next.isPercent()
                    && next.clause.before().isEmpty()
                    && next.terms.hasBase()) {
                return next.terms;
            }
        }
        return assertion.terms.metrics.isEmpty() && !assertion.terms.values.isEmpty()
                ? changeBefore(index, carried)
                : null;
    }

    /** The last amount of change before a clause, unless another metric has been named since. */
    @Nullable
    Terms changeBefore(int index, @Nullable Terms carried) {
        Terms change = carried;
        for (Assertion assertion : assertions.subList(0, index)) {
            if (assertion.role == Role.CHANGE && !assertion.isPercent()) {
                change = assertion.terms;
            } else if (!assertion.terms.metrics.isEmpty()) {
                change = null;
            }
        }
        return change;
    }

    /** From the level that it is set against, or else from the nearest clause that names a base. */
    void borrowBase(Terms terms, int index) {
        List<Assertion> others = new ArrayList<>(assertions.subList(index + 1, assertions.size()).stream()
                .takeWhile(other -> other.clause.before().stream()
                                .noneMatch(token -> token.is("up") || token.is("down"))
                        && other.terms.metrics.isEmpty()
                        && (other.role != Role.CHANGE
                                || other.clause.opener().matches("or|\\(")
                                || other.clause.tokens().stream().allMatch(token -> Comparison.of(token) == null)))
                .toList());
        for (int at = index - 1; at >= 0; at--) {
            others.add(assertions.get(at));
        }
        for (Assertion other : others) {
            boolean level = other.role == Role.EARLIER;
            if (level ? other.terms.plan != null || !other.terms.time.isEmpty() : other.terms.hasBase()) {
                terms.basePlan = level ? other.terms.plan : other.terms.basePlan;
                terms.baseTime.addAll(level ? other.terms.time : other.terms.baseTime);
                return;
            }
        }
    }
}
