package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Assertion.Role;
import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the figures of a sentence. What a clause leaves out it takes from those before it. */
final class Sentence {
    private final List<Assertion> assertions;
    private final ClauseLinks links;
    private final String context;
    private final Setting setting;
    private final String scope;
    private final Subject previous;
    private final @Nullable Terms previousChange;
    private final Candidates candidates;
    private Subject subject = Subject.NONE;
    private boolean expecting;

    /** Whether the sentence opens with words such as "Excluding Germany". */
    private boolean restrictedThroughout;

    Sentence(
            List<Token> tokens,
            String context,
            Setting setting,
            String scope,
            @Nullable Sentence last,
            Candidates candidates) {
        this.previous = last == null ? Subject.NONE : last.subject();
        this.previousChange = last == null ? null : last.links.changeBefore(last.assertions.size(), null);
        this.candidates = candidates;
        this.assertions = Clause.of(tokens).stream().map(Assertion::new).toList();
        this.context = context;
        this.setting = setting;
        this.scope = scope;
        this.links = new ClauseLinks(assertions, candidates);
        links.link();
        boolean past = tokens.stream().anyMatch(token -> token.word().matches("was|were|rose|fell|grew|came|stood"));
        this.expecting = !past
                && setting.nearest(title -> title.unknown.stream().anyMatch(word -> word.in(WordLists.EXPECTING))
                                || title.plan != null)
                        .isPresent();
    }

    List<Claim> claims() {
        List<Claim> claims = new ArrayList<>();
        for (int index = 0; index < assertions.size(); index++) {
            Assertion assertion = assertions.get(index);
            Printed figure = assertion.clause.figure();
            expecting |= isExpectation(assertion);
            if (figure == null) {
                takeSubject(assertion, index);
            } else {
                claims.add(claim(figure, assertion, index));
            }
        }
        return claims;
    }

    /** What the next sentence may carry on from. */
    private Subject subject() {
        return assertions.isEmpty() ? previous : subject;
    }

    private boolean isExpectation(Assertion assertion) {
        List<Token> tokens = assertion.clause.tokens();
        return IntStream.range(0, tokens.size()).anyMatch(index -> {
            String before = index == 0
                    ? assertion.clause.opener()
                    : tokens.get(index - 1).word();
            boolean planned = tokens.get(index).is(Token.PLAN)
                    && (before.matches("we|is|are")
                            || (index + 1 < tokens.size()
                                    && tokens.get(index + 1).is("to")));
            return planned
                    || (tokens.get(index).in(WordLists.EXPECTING) && !before.matches("than|above|below|with|of|as"));
        });
    }

    /** "In May," and "Revenue grew," tell of the figure after them. "Helped by Germany," does not. */
    private void takeSubject(Assertion assertion, int index) {
        Terms terms = assertion.terms;
        List<Token> tokens = assertion.clause.before();
        boolean cause = !assertion.clause.opener().matches("|,|;|\\(|\\)|-|and|but|while|whereas|with");
        boolean afterFigure = assertions.subList(0, index).stream().anyMatch(other -> other.clause.figure() != null);
        List<Token> excluding = tokens.stream()
                .filter(token ->
                        token.word().matches("ex(cl.*)?|except|without|outside|adjust.*|constant|underlying|organic.*"))
                .toList();
        if (!excluding.isEmpty()) {
            subject = new Subject(subject.metrics(), subject.values(), subject.time(), false, excluding);
            restrictedThroughout = !afterFigure;
        } else if (!cause && !terms.metrics.isEmpty()) {
            subject = merged(assertion, subject);
        } else if (!cause
                && terms.unknown.isEmpty()
                && (!afterFigure || !assertion.clause.opener().equals("("))
                && tokens.stream().noneMatch(token -> Comparison.of(token) != null && terms.values.isEmpty())) {
            subject = merged(assertion, subject);
        } else if (!cause
                && index == 0
                && tokens.stream()
                        .filter(token -> !token.is("the"))
                        .limit(1)
                        .anyMatch(token -> token.is(Token.VALUE) || token.is(Token.PERIOD))) {
            // "June was our best month, with revenue of" is about June, whatever else it says.
            List<Token> time = terms.time.stream()
                    .filter(token -> token.is(Token.PERIOD))
                    .limit(1)
                    .toList();
            subject =
                    new Subject(List.of(), terms.values.isEmpty() ? List.of() : List.of(terms), time, false, List.of());
        } else if (!cause
                && !afterFigure
                && index == 0
                && !terms.unknown.isEmpty()
                && tokens.get(0).word().matches("in|for|at|among|within|across")) {
            subject = new Subject(List.of(), List.of(), List.of(), false, terms.unknown);
            restrictedThroughout = true;
        }
    }

    private Subject merged(Assertion assertion, Subject earlier) {
        Terms terms = assertion.terms;
        boolean ownMetric = !terms.metrics.isEmpty();
        List<Terms> values = terms.whole ? List.of() : earlier.values();
        return new Subject(
                ownMetric ? terms.metricNames() : earlier.metrics(),
                terms.values.isEmpty() ? values : Option.both(values, List.of(terms)),
                terms.time.isEmpty() || assertion.role == Role.EARLIER ? earlier.time() : terms.time,
                ownMetric ? terms.loss : earlier.loss(),
                Option.both(
                        assertion.qualifiers, ownMetric && !restrictedThroughout ? List.of() : earlier.qualifiers()));
    }

    private Claim claim(Printed figure, Assertion assertion, int index) {
        Terms terms = assertion.terms;
        links.repeatRole(assertion, index);
        Subject earlier = subject;
        boolean carried = earlier.metrics().isEmpty() && terms.metrics.isEmpty();
        if (carried
                && assertion.role == Role.SHARE
                && terms.percentOf != null
                && terms.percentOf.is(Token.METRIC)
                && !(terms.values.isEmpty() && earlier.values().isEmpty())) {
            terms.metrics.add(terms.percentOf);
        } else if (carried) {
            boolean ownValues = !terms.values.isEmpty() || !earlier.values().isEmpty();
            earlier = new Subject(
                    previous.metrics(),
                    ownValues ? earlier.values() : previous.values(),
                    earlier.time().isEmpty() ? previous.time() : earlier.time(),
                    previous.loss(),
                    Option.both(earlier.qualifiers(), previous.qualifiers()));
        }
        Subject own = merged(assertion, earlier);
        // A clause with a noun of its own, such as "the largest deal", is not about the metric before it.
        List<Token> qualifiers = terms.metrics.isEmpty() && terms.values.isEmpty()
                ? Option.both(
                        own.qualifiers(),
                        terms.unknown.stream()
                                .filter(word -> !word.word().matches(".*(ed|ly|ing)"))
                                .toList())
                : own.qualifiers();
        subject = new Subject(own.metrics(), own.values(), own.time(), own.loss(), qualifiers);
        if (expecting) {
            return Claim.unplaced(figure, context, "It is an expectation, which is not compared with actuals.");
        }
        if (!qualifiers.isEmpty() || terms.namesSeveralMetrics() || setting.isRestricted()) {
            return unknown(figure, assertion, qualifiers);
        }
        Meaning meaning = meaning(figure, assertion, own, earlier, index);
        List<Candidate> found = links.readings(figure, meaning, index, previousChange);
        if (found.isEmpty()) {
            return Claim.unplaced(
                    figure,
                    context,
                    candidates.obstacle().isEmpty() ? "It is not clear what it measures." : candidates.obstacle());
        }
        String doubt = terms.unknown.isEmpty()
                ? ""
                : "The registry does not know '" + terms.unknown.get(0).typed() + "'.";
        return new Claim(figure, context, found, assertion.bound, doubt, List.of(), "");
    }

    private Claim unknown(Printed figure, Assertion assertion, List<Token> qualifiers) {
        if (qualifiers.isEmpty()) {
            return Claim.unplaced(figure, context, "Its words name several metrics, or leave something out.");
        }
        List<Token> tokens = assertion.clause.tokens();
        Predicate<Token> named = token -> token.isName() || assertion.terms.unknown.contains(token);
        String label = tokens.stream()
                .dropWhile(named.negate())
                .takeWhile(named)
                .map(Token::typed)
                .collect(Collectors.joining(" "));
        boolean own = tokens.contains(qualifiers.get(0))
                && label.contains(qualifiers.get(0).typed());
        String words =
                own ? label : qualifiers.stream().map(Token::typed).distinct().collect(Collectors.joining(" "));
        boolean plain = own
                && assertion.role == Role.LEVEL
                && assertion.bound == Claim.Bound.EXACT
                && tokens.stream().filter(named).count() == Words.of(label).size()
                && assertion.clause.after().stream().noneMatch(named)
                && setting.nearest(title -> !title.values.isEmpty()).isEmpty();
        String about = plain && assertion.terms.plan == null
                ? Claim.subject(
                        label, candidates.periods().apply(setting.period(), subject.time(), false, scope), figure)
                : "";
        return new Claim(
                figure,
                context,
                List.of(),
                Claim.Bound.EXACT,
                "The registry does not know '" + words + "'.",
                own ? List.of(label) : List.of(),
                about);
    }

    private Meaning meaning(Printed figure, Assertion assertion, Subject own, Subject earlier, int index) {
        Terms terms = assertion.terms;
        Meaning meaning = new Meaning(scope + " " + index);
        String question = meaning.scope + " metric";
        meaning.calculation = terms;
        meaning.plan = terms.plan;
        meaning.loss = own.loss();
        meaning.cost = terms.cost;
        meaning.opening = terms.opening && assertion.role != Role.CHANGE;
        meaning.units.add(terms.units);
        meaning.metrics = own.metrics().isEmpty()
                ? setting.metrics(question)
                : own.metrics().stream()
                        .map(name -> Option.of(name, question, Weight.USUAL))
                        .toList();
        boolean bareNumber = figure.unit().isEmpty()
                && figure.amount() != null
                && !figure.amount().abbreviated();
        boolean counted = !meaning.metrics.isEmpty()
                && meaning.metrics.stream()
                        .allMatch(name ->
                                candidates.metric(name.value()).currency().isEmpty());
        if (terms.metrics.isEmpty() && !own.values().isEmpty() && !(bareNumber && counted)) {
            meaning.metrics = candidates.implied(meaning.metrics, question);
        }
        if (bareNumber) {
            meaning.units.addAll(setting.units());
        }
        // "We generated $3m of cash" is not the balance.
        boolean movesBalance = assertion.isFlow()
                && own.metrics().stream()
                        .anyMatch(name -> candidates.metric(name).kind() == Metric.Kind.BALANCE);
        if (!terms.unknown.isEmpty() || movesBalance || (bareNumber && terms.metrics.isEmpty() && !counted)) {
            meaning.doubt("words");
        }
        meaning.slices = withRivals(slices(terms, own, earlier, meaning.scope), own, meaning.scope);
        meaning.periods = periods(assertion, own, index, meaning);
        return meaning;
    }

    /** A value that stands in a clause with no figure, or in the sentence before, may be what this one is about. */
    private List<Option<Map<String, List<String>>>> withRivals(
            List<Option<Map<String, List<String>>>> slices, Subject own, String within) {
        Stream<Terms> beside = assertions.stream()
                .filter(other -> other.clause.figure() == null)
                .map(other -> other.terms);
        return Stream.concat(beside, own.values().isEmpty() ? previous.values().stream() : Stream.empty())
                .filter(other -> !other.values.isEmpty() && !own.values().contains(other))
                .map(other -> Option.answering(
                        Meaning.narrowed(slices, other, within), within + " other value", "", Weight.RIVAL))
                .reduce(slices, Option::both);
    }

    /** A value may or may not hold on for the next metric: "UK revenue was X, and opex Y". */
    private List<Option<Map<String, List<String>>>> slices(Terms terms, Subject own, Subject earlier, String within) {
        List<Option<Map<String, List<String>>>> under =
                terms.whole ? Option.only(Map.of()) : setting.slices(within, Weight.RIVAL);
        List<Option<Map<String, List<String>>>> slices = under;
        for (Terms named : own.values()) {
            slices = Meaning.narrowed(slices, named, within);
        }
        boolean opensSentence = assertions.get(0).clause.figure() == null
                && assertions.get(0).terms.metrics.isEmpty()
                && earlier.values().contains(assertions.get(0).terms);
        if (earlier.values().isEmpty() || opensSentence || (!terms.hasName() && !terms.total)) {
            return slices;
        }
        return Option.both(
                Option.answering(slices, within + " values", "carried", Weight.USUAL),
                Option.answering(Meaning.narrowed(under, terms, within), within + " values", "own", Weight.USUAL));
    }

    private List<Option<Period>> periods(Assertion assertion, Subject own, int index, Meaning meaning) {
        Terms terms = assertion.terms;
        Periods periods = candidates.periods();
        Function<List<Token>, List<Option<Period>>> dates =
                time -> periods.apply(setting.period(), time, false, meaning.scope);
        List<Assertion> later = assertions.subList(index + 1, assertions.size());
        List<Token> time = own.time();
        // "Rose 5% to $6m in May" dates the change too.
        Optional<Assertion> level = later.stream()
                .takeWhile(other -> other.clause.opener().isEmpty())
                .filter(other -> other.role == Role.LEVEL && !other.terms.time.isEmpty())
                .findFirst();
        if (terms.time.isEmpty() || assertion.role == Role.EARLIER) {
            time = level.map(other -> other.terms.time).orElse(time);
        }
        List<Option<Period>> main = dates.apply(time);
        if (assertion.role == Role.EARLIER) {
            return earlier(assertion, main, meaning);
        }
        if (assertion.role == Role.CHANGE && !terms.hasBase()) {
            links.borrowBase(terms, index);
        }
        List<Token> rival = !time.isEmpty()
                ? (terms.time.isEmpty() && !terms.metrics.isEmpty() && index > 1 ? List.<Token>of() : null)
                : Stream.concat(
                                assertions.stream()
                                        .filter(other -> other.role != Role.EARLIER
                                                && (other.clause.figure() == null || later.contains(other)))
                                        .map(other -> other.terms.time),
                                Stream.of(previous.time()))
                        .filter(other -> !other.isEmpty())
                        .findFirst()
                        .orElse(null);
        if (rival == null) {
            return main;
        }
        String question = meaning.scope + " period";
        return Option.both(
                Option.answering(main, question, "own", Weight.USUAL),
                Option.answering(dates.apply(rival), question, "other", main.isEmpty() ? Weight.USUAL : Weight.RIVAL));
    }

    private List<Option<Period>> earlier(Assertion assertion, List<Option<Period>> main, Meaning meaning) {
        Terms terms = assertion.terms;
        if (terms.time.isEmpty() && terms.plan == null) {
            assertions.stream()
                    .map(other -> other.terms)
                    .filter(Terms::hasBase)
                    .limit(1)
                    .forEach(other -> {
                        terms.time.addAll(other.baseTime);
                        meaning.plan = other.basePlan;
                    });
        }
        boolean from = assertion.clause.before().stream().anyMatch(token -> token.is("from"));
        if (terms.time.isEmpty() && meaning.plan == null && (from || !terms.hasName())) {
            return Option.then(main, period -> candidates.unstatedBase(period, meaning.scope));
        }
        return candidates.periods().apply(main, terms.time, true, meaning.scope);
    }
}
