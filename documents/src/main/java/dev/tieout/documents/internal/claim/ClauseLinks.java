package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import dev.tieout.text.Figures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Completes each clause from the one beside it: a role that is not repeated, a subject or a time that comes later. */
record ClauseLinks(List<Assertion> assertions, Candidates candidates) {
    static List<Assertion> linked(List<Clause> clauses, Candidates candidates) {
        List<Assertion> assertions = new ArrayList<>();
        clauses.forEach(clause -> assertions.add(new Assertion(clause)));
        new ClauseLinks(assertions, candidates).link();
        return assertions;
    }

    private void link() {
        for (int index = 1; index < assertions.size(); index++) {
            Assertion before = assertions.get(index - 1);
            Assertion next = assertions.get(index);
            if (isBaseOf(before, next)) {
                takeAsBase(before, next);
            }
            if (index == 1) {
                takeSubjectAfter(before, next);
            }
            takeAsSource(before, next);
            takeTimeBefore(before, next);
            takeBaseBefore(before, next);
            restateEarlier(before, next);
            takeGapAfter(before, next);
            takeAsComparative(before, next);
            takePlanBefore(before, next);
            takeWholeAfter(before, next);
            addUp(index);
            takeDirectionAfter(before, next, index);

            // "We started the quarter with cash of"
            next.terms.opening |= before.terms.opening && !before.hasFigure();
            assertions.set(index, withRoleOf(figureBefore(index), next));
        }
        for (int index = assertions.size() - 2; index >= 0; index--) {
            takeTimeAfter(assertions.get(index), assertions.get(index + 1));
        }
    }

    /** The clause before, or the one before that if this one follows brackets. */
    private Assertion figureBefore(int index) {
        int before = index - 1;
        while (before > 0
                && assertions.get(before).clause.inBrackets()
                && !assertions.get(index).clause.inBrackets()) {
            before--;
        }
        // In "rose 5% to $6m, and profit by 4%", the level stands between two changes.
        boolean reached =
                before > 0 && assertions.get(before).isLedBy("to") && assertions.get(before - 1).role == Role.CHANGE;
        Assertion next = assertions.get(index);
        return assertions.get(reached && next.isLedBy("by") && next.terms.hasName() ? before - 1 : before);
    }

    /** "4% above the budget of $6.8m" ends with the base's own figure. */
    private static boolean isBaseOf(Assertion change, Assertion next) {
        return change.role == Role.CHANGE
                && next.role == Role.LEVEL
                && next.clause.opener().isEmpty()
                && (next.terms.metrics.isEmpty() || change.terms.hasBase() || next.terms.plan != null)
                && !next.isReached()
                && next.clause.before().stream().noneMatch(ProseWords::isVerb);
    }

    private static void takeAsBase(Assertion change, Assertion base) {
        base.role = Role.EARLIER;
        if (base.terms.time.isEmpty() && base.terms.plan == null) {
            base.terms.time.addAll(change.terms.baseTime);
            base.terms.plan = change.terms.basePlan;
        }
    }

    /** In "took $1m from 18,800 covers", the second figure is of another metric, and so is no earlier one. */
    private static void takeAsSource(Assertion before, Assertion next) {
        Printed figure = before.clause.figure();
        Printed source = next.clause.figure();
        if (source == null
                || next.role != Role.EARLIER
                || !next.isLedBy("from")
                || next.clause.after().stream().noneMatch(token -> token.is(Token.METRIC))) {
            return;
        }
        boolean other = before.terms.metrics.isEmpty()
                ? figure != null && before.role == Role.LEVEL && !figure.unit().equals(source.unit())
                : Collections.disjoint(before.terms.metricNames(), next.terms.metricNames());
        if (other && next.move() == null) {
            next.role = Role.LEVEL;
        }
    }

    /** "At $7.1m, revenue was" and "Against a budget of $7m, revenue was" name their subject afterwards. */
    private static void takeSubjectAfter(Assertion first, Assertion next) {
        boolean fronted =
                (first.isLedBy("at|from|up|down") && first.clause.before().size() == 1)
                        || (first.role == Role.EARLIER && !first.hasVerb());
        if (fronted && first.hasFigure() && !first.terms.hasName() && next.clause.opensWith(",")) {
            first.terms.metrics.addAll(next.terms.metrics);
            first.terms.values.addAll(next.terms.values);
            first.qualifiers.addAll(next.qualifiers);
            first.excluded.addAll(next.excluded);
            first.laterTime = next.role == Role.EARLIER ? List.of() : next.terms.time;
        }
    }

    /** In "the forecast has revenue at X and opex at Y", both are the forecast's. */
    private static void takePlanBefore(Assertion before, Assertion next) {
        boolean planned = before.role == Role.LEVEL
                && before.clause.before().stream()
                        .takeWhile(token -> !token.isName())
                        .anyMatch(token -> token.is(Token.PLAN));
        if (planned
                && before.hasFigure()
                && next.role == Role.LEVEL
                && next.terms.plan == null
                && next.terms.hasName()
                && next.clause.opensWith("and|,")
                && !next.hasVerb()
                && !next.clause.has("actuals?")) {
            next.terms.plan = before.terms.plan;
            next.laterTime = before.terms.time;
        }
    }

    /** In "better than Q1, when revenue was", the time is Q1. */
    private static void takeTimeBefore(Assertion before, Assertion next) {
        List<Token> words = before.clause.tokens();
        if (next.clause.opensWith("when") && next.terms.time.isEmpty()) {
            words.stream()
                    .skip(Math.max(0, words.size() - 1))
                    .filter(token -> token.is(Token.PERIOD) || Relative.isEarlier(token))
                    .forEach(next.terms.time::add);
        }
    }

    /** In "above budget ($6.8m)", the bracket holds the budget. After "up 4% on budget", it may restate the change. */
    private static void takeBaseBefore(Assertion before, Assertion aside) {
        List<Token> words = before.hasFigure() ? before.clause.after() : before.clause.before();
        if (words.isEmpty() || !aside.isAside() || !aside.clause.opensWith("\\(")) {
            return;
        }
        Token last = words.get(words.size() - 1);
        boolean restated = before.role == Role.CHANGE && before.isPercent() != aside.isPercent();
        aside.mayBeBase = restated && before.isPercent() && (last.isTime() || last.is(Token.PLAN));
        if (!restated && last.is(Token.PLAN)) {
            aside.role = Role.EARLIER;
            aside.terms.plan = last.typed();
        } else if (!restated && (Relative.isEarlier(last) || before.terms.baseTime.contains(last))) {
            aside.role = Role.EARLIER;
            aside.terms.time.add(last);
            if (!before.hasFigure()) {
                before.terms.time.remove(last);
            }
        }
    }

    /** In "the UK made up $2m, or 34% of first-half revenue", the amount is first-half revenue too. */
    private static void takeWholeAfter(Assertion part, Assertion share) {
        Token whole = share.terms.percentOf;
        if (part.role != Role.LEVEL || !share.clause.restates() || whole == null || !whole.is(Token.METRIC)) {
            return;
        }
        part.laterTime = part.laterTime.isEmpty() ? share.terms.time : part.laterTime;
        if (part.isLedBy("represented|contributed")
                && part.terms.metrics.isEmpty()
                && part.terms.values.stream().noneMatch(Token::isAccount)) {
            part.terms.metrics.add(whole);
        }
    }

    /** "Exceeded the budget of $5m by 4%" ends with the change. */
    private static void takeGapAfter(Assertion base, Assertion gap) {
        if (base.role != Role.EARLIER || gap.role != Role.LEVEL || !gap.isLedBy("by") || gap.terms.hasName()) {
            return;
        }
        base.clause.before().stream()
                .map(Comparison::of)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(direction -> {
                    gap.role = Role.CHANGE;
                    gap.terms.comparison = direction;
                });
    }

    /** Some reports give the earlier figure with no words: "Revenue was $5.6m ($4.0m)". */
    private static void takeAsComparative(Assertion before, Assertion aside) {
        boolean level = before.hasFigure() && (before.role == Role.LEVEL || before.role == Role.SHARE);
        if (level && aside.isAside() && aside.clause.inBrackets() && before.isPercent() == aside.isPercent()) {
            aside.role = Role.EARLIER;
        }
    }

    /** In "against $5m, or 12% of revenue, in Q1", both figures are the earlier period's. */
    private static void restateEarlier(Assertion before, Assertion next) {
        boolean percent = next.isPercent() && !before.isPercent() && next.role != Role.CHANGE;
        if (before.role == Role.EARLIER && next.clause.restates() && percent) {
            next.role = Role.EARLIER;
            if (next.terms.time.isEmpty() && next.terms.plan == null) {
                next.terms.time.addAll(before.terms.time);
                next.terms.plan = before.terms.plan;
            }
        }
    }

    /** "Salaries ($2m) and benefits ($1m) together came to" is about both. */
    private void addUp(int index) {
        Terms sum = assertions.get(index).terms;
        List<Token> parts = assertions.subList(0, index).stream()
                .flatMap(other -> other.terms.values.stream())
                .toList();
        if (assertions.get(index).clause.has("together|combined") && !sum.hasName() && parts.size() > 1) {
            sum.values.addAll(parts);
            sum.listed = true;
        }
    }

    /** In "$284k (4.2%) above the budget of $6.8m", the direction after the bracket is that of both figures. */
    private void takeDirectionAfter(Assertion aside, Assertion next, int index) {
        if (index < 2 || !aside.isAside() || !aside.isPercent() || next.role != Role.EARLIER) {
            return;
        }
        Comparison direction = next.clause.before().stream()
                .limit(1)
                .filter(token -> !token.word().matches("up|down"))
                .map(Comparison::of)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (direction != null && next.clause.opensWith("[),]")) {
            for (Assertion change : List.of(assertions.get(index - 2), aside)) {
                change.role = Role.CHANGE;
                change.terms.comparison = direction;
            }
        }
    }

    /** In "up 5% in the UK and 7% in Germany", the second figure is a change too. */
    private Assertion withRoleOf(Assertion before, Assertion next) {
        boolean change = before.role == Role.CHANGE;
        boolean repeats = (change && (namesOnlyBaseBy(next) || repeatsOf(before, next)))
                || ((change || before.role == Role.SHARE) && continues(before, next));
        if (!before.hasFigure() || !next.hasFigure() || next.role != Role.LEVEL || !repeats) {
            return next;
        }
        Assertion assertion = new Assertion(next.clause, before.role);
        assertion.mayBeBase = next.mayBeBase;
        Terms terms = assertion.terms;
        terms.comparison = before.terms.comparison;
        terms.suggestsPlan = before.terms.suggestsPlan;
        terms.share = before.terms.share;
        terms.margin = before.terms.margin;
        terms.percentOf = before.terms.percentOf;
        if (!terms.hasBase() && assertion.mayShareBaseOf(before)) {
            terms.basePlan = before.terms.basePlan;
            terms.baseTime.addAll(before.terms.baseTime);
        }
        return assertion;
    }

    /** "An increase of $2m on last year and of $1m in the month". */
    private static boolean repeatsOf(Assertion change, Assertion next) {
        return change.isLedBy("of")
                && next.clause.opensWith("and")
                && next.isLedBy("of")
                && next.clause.before().size() == 1;
    }

    /** "Of last year by $2m", after "ahead of budget by $1m and". */
    private static boolean namesOnlyBaseBy(Assertion assertion) {
        List<Token> words = assertion.clause.before();
        return assertion.isLedBy("by")
                && words.stream().anyMatch(token -> Relative.isEarlier(token) || token.is(Token.PLAN))
                && words.stream()
                        .allMatch(token -> token.isTime() || token.is(Token.PLAN) || token.in(WordLists.FILLER));
    }

    /** Whether a clause is the next of a list, or gives a change again as a percentage or an amount. */
    private boolean continues(Assertion before, Assertion assertion) {
        boolean bare = assertion.clause.before().stream()
                .allMatch(token -> token.isName()
                        || token.in(WordLists.ABOUT)
                        || token.word().matches("by|the|in|for"));
        boolean ratio =
                assertion.terms.metricNames().stream().anyMatch(name -> Figures.isPercent(candidates.metric(name)));
        if (!bare || (ratio && !assertion.isLedBy("by"))) {
            return false;
        }
        if (assertion.clause.restates()) {
            return before.role == Role.CHANGE
                    && (before.isPercent() != assertion.isPercent() || assertion.terms.hasBase());
        }
        return assertion.clause.opensWith("and|,|but|/")
                && (assertion.isLedBy("by")
                        || assertion.terms.hasBase()
                        || (assertion.isPercent() && before.isPercent()));
    }

    /** In "rose $2m, or 5%, to $6m in May", the time at the end is that of all three figures. */
    private static void takeTimeAfter(Assertion assertion, Assertion next) {
        boolean joined = next.clause.opener().isEmpty()
                || next.clause.restates()
                || next.clause.inBrackets()
                || (next.clause.opensWith("[,)]") && next.clause.before().size() == 1 && next.isLedBy("to|from"));
        boolean leads = assertion.role != Role.LEVEL || assertion.clause.inBrackets() || next.role == Role.CHANGE;
        if (joined && leads && !next.terms.hasName() && assertion.laterTime.isEmpty()) {
            boolean own = next.role != Role.EARLIER && !next.clause.inBrackets() && !next.terms.time.isEmpty();
            assertion.laterTime = own ? next.terms.time : next.laterTime;
        }
    }
}
