package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Assertion.Role;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import dev.tieout.text.Figures;
import java.util.ArrayList;
import java.util.List;

/** What the clauses of a sentence say of each other: which is a change, and against what. */
record ClauseLinks(List<Assertion> assertions, Candidates candidates) {
    void link() {
        for (int index = 1; index < assertions.size(); index++) {
            Assertion before = assertions.get(index - 1);
            Assertion next = assertions.get(index);
            // "4% above the budget of $6.8m" ends with the base's own figure.
            if (before.role == Role.CHANGE
                    && next.role == Role.LEVEL
                    && next.clause.opener().isEmpty()
                    && next.terms.metrics.isEmpty()
                    && next.clause.before().stream()
                            .noneMatch(token ->
                                    token.in(WordLists.VERBS) || token.word().matches("to|at"))) {
                next.role = Role.EARLIER;
            }
            // "At $7.1m, revenue was" names its subject afterwards.
            if (before.clause.tokens().stream().map(Token::word).toList().equals(List.of("at"))
                    && next.clause.opener().equals(",")) {
                before.terms.metrics.addAll(next.terms.metrics);
                before.terms.values.addAll(next.terms.values);
                before.terms.time.addAll(next.terms.time);
                before.qualifiers.addAll(next.qualifiers);
            }
        }
    }

    /** In "up 5% in the UK and 7% in Germany", the second figure is a change too. */
    void repeatRole(Printed figure, Assertion assertion, int index) {
        Assertion before = index == 0 ? null : assertions.get(index - 1);
        Printed other = before == null ? null : before.clause.figure();
        if (before == null || other == null || assertion.role != Role.LEVEL || before.role == Role.LEVEL) {
            return;
        }
        Terms terms = assertion.terms;
        boolean bare = assertion.clause.before().stream()
                .allMatch(token -> token.isName() || token.word().matches("by|the|in|for"));
        boolean restated = assertion.clause.opener().matches("or|\\(")
                && assertion.clause.before().isEmpty()
                && figure.isPercent() != other.isPercent();
        boolean listed = assertion.clause.opener().matches("and|,")
                && figure.isPercent() == other.isPercent()
                && (figure.isPercent()
                        || terms.hasBase()
                        || assertion.clause.before().stream().anyMatch(token -> token.is("by")));
        boolean levelOfPercent =
                terms.metricNames().stream().anyMatch(name -> Figures.isPercent(candidates.metric(name)));
        if (bare
                && !levelOfPercent
                && before.role != Role.EARLIER
                && (listed || (restated && before.role == Role.CHANGE))) {
            assertion.role = before.role;
            terms.comparison = before.terms.comparison;
            terms.share = before.terms.share;
            terms.percentOf = before.terms.percentOf;
            if (!terms.hasBase()) {
                terms.basePlan = before.terms.basePlan;
                terms.baseTime.addAll(before.terms.baseTime);
            }
        }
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
