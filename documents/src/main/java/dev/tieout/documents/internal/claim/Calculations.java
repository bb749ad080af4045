package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The ways in which each figure of a sentence may be worked out from its metric, where its clause leaves that to others:
 * what a change is measured against, what a bare percentage is, and whether an amount is part of a change.
 *
 * @param earlier the clauses of the sentence before, which count where this one says nothing
 */
record Calculations(List<Assertion> assertions, List<Assertion> earlier, Setting setting) {
    /** @param terms its comparison, its base, and what it is a percentage of */
    record Way(Terms terms, Weight weight) {}

    /** @param ratio whether the metric is itself a percentage */
    List<Way> of(int index, boolean ratio) {
        Assertion assertion = assertions.get(index);
        if (assertion.role == Role.CHANGE) {
            return Option.both(ofChangeInRatio(index, ratio), asLevel(assertion));
        }
        List<Way> own = List.of(usual(assertion.terms));
        if (isRatio(assertion.terms) || assertion.terms.comparison != null || (ratio && assertion.isPercent())) {
            return own;
        }
        return Option.both(
                Option.both(own, assertion.isPercent() ? ofPercentage(index) : asChange(index)), asHeaded(index));
    }

    /** Under "Growth on last year" or "Revenue vs budget", "UK: 29%" and "UK -$47k" are such changes. */
    private List<Way> asHeaded(int index) {
        Assertion item = assertions.get(index);
        boolean signed = Objects.requireNonNull(item.clause.figure()).words().matches("[-−].*");
        if (item.role != Role.LEVEL || item.hasVerb() || !(signed || item.isPercent())) {
            return List.of();
        }
        return setting
                .nearest(title -> title.comparison != null || !title.metrics.isEmpty())
                .filter(title -> title.comparison == Comparison.CHANGE || title.comparison == Comparison.VARIANCE)
                .map(title -> usual(copy(title)))
                .stream()
                .toList();
    }

    static boolean isRatio(Terms terms) {
        return terms.margin || terms.share || terms.percentOf != null;
    }

    /** After "Opex was 62% of revenue", "down 3 points" is the change in that ratio, and "down 3%" may be. */
    private List<Way> ofChangeInRatio(int index, boolean ratio) {
        Assertion change = assertions.get(index);
        List<Way> plain = ofChange(index, change.terms);
        Optional<Assertion> source = ratioAround(index);
        if (ratio || !change.isPercent() || isRatio(change.terms) || source.isEmpty()) {
            return plain;
        }
        List<Way> ofRatio = ofChange(index, withRatio(change.terms, source.get().terms));
        return isPoints(change) || !source.get().hasFigure() ? ofRatio : Option.both(plain, ofRatio);
    }

    /** The clause that names the ratio which a figure goes on about: "As a share of revenue, opex fell". */
    private Optional<Assertion> ratioAround(int index) {
        Assertion assertion = assertions.get(index);
        List<Assertion> before = assertions.subList(0, index);
        return nearest(before, other -> !other.hasFigure() && other.terms.percentOf != null)
                .or(() -> assertions.stream()
                        .skip(index + 1L)
                        .limit(1)
                        .filter(next -> next.role == Role.SHARE && next.isReached() && !next.terms.hasName())
                        .findFirst())
                .or(() -> assertion.terms.hasName()
                        ? Optional.empty()
                        : nearest(Option.both(earlier, before), other -> isRatio(other.terms) || other.terms.hasName()))
                .filter(other -> isRatio(other.terms));
    }

    private static Terms withRatio(Terms change, Terms ratio) {
        Terms terms = copy(change);
        terms.percentOf = ratio.percentOf;
        terms.share = ratio.share;
        terms.margin = ratio.margin;
        return terms;
    }

    /** The change that "fell to $5m" or "fell from $6m to $5m" claims, though it gives no figure for it. */
    List<Way> ofMove(int index) {
        Assertion level = assertions.get(index);
        if (level.role == Role.EARLIER) {
            return ofMoveFrom(index);
        } else if (level.role == Role.LEVEL
                && !level.isLedBy("to")
                && level.terms.plan == null
                && !level.terms.opening) {
            return Standing.of(assertions, index).map(Calculations::usual).stream()
                    .toList();
        }
        Assertion start = assertions.get(Math.max(0, index - 1));
        boolean goesOn = start.isLedBy("from") && level.clause.before().size() == 1;
        Terms change = copy(level.terms);
        change.comparison = goesOn ? start.move() : level.move();
        boolean reached = (level.role == Role.LEVEL || level.role == Role.SHARE) && level.isLedBy("to");
        if (change.comparison == null || !reached || level.terms.plan != null) {
            return List.of();
        }
        Terms ratio = isRatio(change) || !level.isPercent()
                ? change
                : ratioAround(index).map(source -> source.terms).orElse(change);
        return ofChange(index, withRatio(change, ratio)).stream()
                .filter(way -> way.weight() == Weight.USUAL)
                .toList();
    }

    /** "Down from $5m" and "below the budget of $5m", where no other figure gives the gap or the level reached. */
    private List<Way> ofMoveFrom(int index) {
        Assertion base = assertions.get(index);
        Terms change = withBaseOf(new Terms(), base);
        change.comparison = base.clause.before().stream()
                .filter(token -> !ProseWords.isNeutral(token) || token.is("from"))
                .filter(token -> !token.in(ProseWords.COPULAS))
                .findFirst()
                .map(Comparison::of)
                .orElse(null);
        boolean follows = index > 0 && assertions.get(index - 1).role == Role.LEVEL;
        boolean goesOn = assertions.stream().skip(index + 1L).limit(1).anyMatch(next -> next.isLedBy("to|by"));
        return change.comparison != null && follows && !goesOn && !base.terms.hasName()
                ? List.of(usual(change))
                : List.of();
    }

    private List<Way> ofChange(int index, Terms own) {
        Assertion change = assertions.get(index);
        if (own.hasBase()) {
            if (change.namesBase(change.clause.tokens()) || change.clause.restates() || !change.hasFigure()) {
                return List.of(usual(own));
            }
            Terms open = copy(own);
            open.basePlan = null;
            open.baseTime.clear();
            return List.of(usual(own), new Way(open, isSecondChange(index) ? Weight.USUAL : Weight.RIVAL));
        }
        List<Assertion> sources = basesAfter(index);
        if (sources.isEmpty()) {
            sources =
                    nearest(assertions.subList(0, index), Calculations::namesBase)
                            .filter(change::mayShareBaseOf)
                            .stream()
                            .toList();
        }
        List<Way> ways = new ArrayList<>();
        sources.forEach(source -> ways.add(usual(withBaseOf(own, source))));
        if (sources.isEmpty()) {
            ways.add(usual(own));
            Stream.concat(
                            nearest(earlier, Calculations::namesBase).map(source -> withBaseOf(own, source)).stream(),
                            setting.nearest(Terms::hasBase).map(title -> withBase(own, title)).stream())
                    .forEach(terms -> ways.add(usual(terms)));
        } else if (sources.stream().noneMatch(source -> binds(source, index))) {
            // A base that another figure has may not be this one's, least of all a plan after "rose".
            boolean plan = ways.get(0).terms().basePlan != null;
            ways.add(new Way(
                    own, plan || isSecondChange(index) || isSecondChange(index + 1) ? Weight.USUAL : Weight.RIVAL));
        }
        return ways;
    }

    /** Whether the base is beyond doubt the change's own: "Against Q1, revenue rose 5%" and "rose 5% from $5m in Q1". */
    private boolean binds(Assertion source, int index) {
        int at = assertions.indexOf(source);
        // In "rose 5% to $6m, against a budget of $5m", the budget is set against the level.
        boolean ofLevel = at > index + 1
                && source.terms.plan != null
                && assertions.get(at - 1).isReached();
        return at < index
                ? !source.hasFigure() && !source.hasVerb()
                : source.clause.restates() || (!ofLevel && !source.clause.inBrackets() && source.role != Role.CHANGE);
    }

    /** In "rose $1m on May and by $3m on the year", one subject has two changes, so their bases are seldom the same. */
    private boolean isSecondChange(int index) {
        if (index == 0 || index >= assertions.size()) {
            return false;
        }
        Assertion first = assertions.get(index - 1);
        Assertion second = assertions.get(index);
        return Stream.of(first, second).allMatch(one -> one.hasFigure() && one.role == Role.CHANGE)
                && first.isPercent() == second.isPercent()
                && !second.terms.hasName();
    }

    /** The clauses that name a base between a change and the next statement. */
    private List<Assertion> basesAfter(int index) {
        return assertions.subList(index + 1, assertions.size()).stream()
                .takeWhile(Calculations::goesOnWithChange)
                .filter(Calculations::namesBase)
                // In "growth rose to 5% from 4% in Q1", Q1 is the time of the other rate.
                .filter(next -> assertions.get(index).pace() == 0 || !next.isPercent())
                .toList();
    }

    private static boolean goesOnWithChange(Assertion next) {
        if (next.role == Role.EARLIER) {
            // "Following a 5% pay award in March" gives a cause.
            return !next.clause.has("up|down") && (next.qualifiers.isEmpty() || !next.clause.isDetail());
        }
        boolean ownDirection = next.clause.tokens().stream().anyMatch(token -> Comparison.of(token) != null);
        return next.terms.metrics.isEmpty() && !next.clause.isDetail() && (next.clause.restates() || !ownDirection);
    }

    private static boolean namesBase(Assertion assertion) {
        Terms terms = assertion.terms;
        return assertion.role == Role.EARLIER ? terms.plan != null || !terms.time.isEmpty() : terms.hasBase();
    }

    /** In "higher salaries of $2m" and "salaries added $2m", the amount may be the salaries or their rise. */
    private static List<Way> asLevel(Assertion change) {
        boolean adjective = change.clause.before().stream()
                .dropWhile(token -> !token.word().matches("higher|lower|increased|reduced|improved"))
                .anyMatch(Token::isName);
        boolean adds = change.isLedBy("added") && !change.terms.values.isEmpty() && change.terms.metrics.isEmpty();
        return adds || (adjective && change.isLedBy("of")) ? List.of(usual(new Terms())) : List.of();
    }

    /** A bare percentage is of the kind of the last one: "grew 39%, led by the UK (45%)", "62% of revenue (Q1: 65%)". */
    private List<Way> ofPercentage(int index) {
        Assertion assertion = assertions.get(index);
        Predicate<Assertion> model = other -> (other.isPercent() || !other.hasFigure())
                && (isRatio(other.terms) || other.terms.comparison != null)
                && (assertion.role != Role.EARLIER || other.role != Role.CHANGE || !isPoints(other));
        Optional<Assertion> next = assertions.stream()
                .skip(index + 1L)
                .limit(1)
                .filter(other -> other.role == Role.SHARE && assertion.role == Role.EARLIER && other.isReached())
                .findFirst();
        List<Assertion> before = assertions.subList(0, index);
        List<Way> ways = new ArrayList<>();
        next.or(() -> nearest(before, other -> !other.hasFigure() && other.terms.percentOf != null))
                .or(() -> assertion.terms.metrics.isEmpty() ? nearest(before, model) : Optional.empty())
                .or(() -> before.stream().anyMatch(other -> other.hasFigure() || !other.terms.metrics.isEmpty())
                                || !assertion.terms.metrics.isEmpty()
                        ? Optional.empty()
                        : nearest(earlier, model))
                .ifPresent(other -> ways.addAll(like(other, assertion)));
        if (index > 0
                && assertion.isAside()
                && before.get(index - 1).role == Role.LEVEL
                && !before.get(index - 1).isPercent()) {
            // "$2.1m (37%)" is a share or a margin, unless it is the growth.
            Terms share = new Terms();
            share.share = true;
            Terms margin = new Terms();
            margin.margin = true;
            Terms growth = new Terms();
            growth.comparison = Comparison.CHANGE;
            ways.addAll(List.of(usual(share), usual(margin), new Way(growth, Weight.RIVAL)));
        }
        return ways;
    }

    private static boolean isPoints(Assertion assertion) {
        return assertion.clause.figure() != null
                && !assertion.clause.figure().unit().equals("%");
    }

    private List<Way> like(Assertion model, Assertion assertion) {
        Terms terms = copy(model.terms);
        if (isRatio(terms)) {
            terms.comparison = null;
            return List.of(usual(terms));
        }
        if (assertion.role == Role.EARLIER) {
            // The growth of an earlier period has a base of its own, and a plan's growth may be from the actuals.
            terms.baseTime.removeIf(time -> !Relative.isEarlier(time));
            return List.of(new Way(terms, assertion.terms.plan == null ? Weight.USUAL : Weight.DOUBTFUL));
        }
        return List.of(
                new Way(terms, model.hasFigure() || model.clause.has("growth|grew") ? Weight.USUAL : Weight.DOUBTFUL));
    }

    /** After "Revenue rose $2m", "the UK contributed $1m" may be the UK's revenue or its part of the rise. */
    private List<Way> asChange(int index) {
        Assertion assertion = assertions.get(index);
        if (assertion.terms.plan != null || assertion.isLedBy("to|from")) {
            return List.of();
        }
        if (assertion.role == Role.EARLIER) {
            Assertion host = assertions.get(Math.max(0, index - 1));
            // "Rose $2m, against $1m in Q1"
            return host.role == Role.CHANGE && !host.isPercent() ? like(host, assertion) : List.of();
        }
        if (index + 1 < assertions.size() && assertion.clause.after().isEmpty() && !assertion.isReached()) {
            // "$86k or 3% under plan"
            Assertion next = assertions.get(index + 1);
            boolean closed = next.clause.opensWith("or") || next.clause.after().isEmpty();
            if (next.clause.restates()
                    && closed
                    && next.role == Role.CHANGE
                    && next.isPercent()
                    && next.terms.hasBase()) {
                return List.of(usual(next.terms));
            }
        }
        return partOfChange(index);
    }

    private List<Way> partOfChange(int index) {
        Assertion assertion = assertions.get(index);
        List<Assertion> before = assertions.subList(0, index);
        boolean named = !assertion.terms.values.isEmpty()
                || (index > 0
                        && !before.get(index - 1).hasFigure()
                        && before.get(index - 1).terms.hasName());
        boolean inDetail =
                Stream.concat(before.stream(), Stream.of(assertion)).anyMatch(other -> other.clause.isDetail());
        // A verb that is not known may have the other direction.
        boolean ownWay = assertion.isLedBy("by") && !assertion.unknownVerbs.isEmpty();
        if (ownWay || (assertion.terms.metrics.isEmpty() ? !named : !inDetail)) {
            return List.of();
        }
        List<Assertion> all = Option.both(earlier, before);
        Optional<Assertion> change = nearest(
                        all, other -> other.terms.comparison != null || !other.terms.metrics.isEmpty())
                .filter(other -> other.terms.comparison != null)
                .or(() -> nearest(before, other -> other.terms.comparison != null));
        if (change.isEmpty()) {
            return List.of();
        }
        Terms terms = change.get().terms;
        Terms part = terms.hasBase()
                ? copy(terms)
                : nearest(all, Calculations::namesBase)
                        .map(source -> withBaseOf(terms, source))
                        .orElse(copy(terms));
        Terms opposite = copy(part);
        opposite.comparison =
                Optional.ofNullable(part.comparison).map(Comparison::opposite).orElse(null);
        boolean offsets = assertions.subList(assertions.indexOf(change.get()) + 1, index + 1).stream()
                .anyMatch(other -> other.clause.opensWith("offset|despite"));
        Weight weight = assertion.isReached() || !assertion.terms.metrics.isEmpty() ? Weight.RIVAL : Weight.USUAL;
        return List.of(new Way(offsets ? opposite : part, weight));
    }

    private static Optional<Assertion> nearest(List<Assertion> before, Predicate<Assertion> test) {
        return before.stream().filter(test).reduce((farther, nearer) -> nearer);
    }

    private static Way usual(Terms terms) {
        return new Way(terms, Weight.USUAL);
    }

    private static Terms withBaseOf(Terms change, Assertion source) {
        if (source.role != Role.EARLIER) {
            return withBase(change, source.terms);
        }
        Terms base = new Terms();
        base.basePlan = source.terms.plan;
        base.baseTime.addAll(source.terms.time);
        return withBase(change, base);
    }

    private static Terms withBase(Terms change, Terms base) {
        Terms terms = copy(change);
        terms.basePlan = base.basePlan;
        terms.baseTime.addAll(base.baseTime);
        return terms;
    }

    private static Terms copy(Terms source) {
        Terms terms = new Terms();
        terms.comparison = source.comparison;
        terms.suggestsPlan = source.suggestsPlan;
        terms.basePlan = source.basePlan;
        terms.baseTime.addAll(source.baseTime);
        terms.percentOf = source.percentOf;
        terms.share = source.share;
        terms.margin = source.margin;
        return terms;
    }
}
