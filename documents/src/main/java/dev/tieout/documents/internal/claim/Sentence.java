package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Calculations.Way;
import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the figures of a sentence: each under every subject and every calculation that its words allow. */
final class Sentence {
    /**
     * What a sentence leaves for the next.
     *
     * @param stated the subjects whose level it has given
     */
    record Context(Carried carried, List<Assertion> assertions, Set<Subject> stated, NamedBases bases) {
        static final Context NONE = new Context(Carried.NONE, List.of(), Set.of(), NamedBases.NONE);

        /** After "A and B were X and Y", the next sentence may go on about either. */
        Context or(Context other) {
            List<Subject> both = Option.both(carried.subjects(), other.carried.subjects());
            return new Context(new Carried(both, Subject.NONE, List.of(), true), assertions, stated, bases);
        }

        Context inNextParagraph(Context opening) {
            return new Context(
                    carried.inNextParagraph(opening.carried, assertions.stream().noneMatch(Assertion::hasFigure)),
                    assertions,
                    stated,
                    NamedBases.NONE);
        }
    }

    private static final String PAST = "was|were|rose|fell|grew|came|stood|had|made|totall?ed|reached|exceeded|missed";

    private final List<Assertion> assertions;
    private final Calculations calculations;
    private final Subjects subjects;
    private final String words;
    private final Setting setting;
    private final String scope;
    private final boolean inPast;
    private final Plainness plainness;

    private final Candidates candidates;
    private final NamedBases bases;
    private final Set<Subject> statedBefore;
    private final Set<Subject> stated = new HashSet<>();
    private final Map<List<Subject>, Integer> firstWith = new HashMap<>();
    private final List<Claim> claims = new ArrayList<>();

    Sentence(List<Token> tokens, String words, Setting setting, String scope, Context before, Candidates candidates) {
        this.assertions = ClauseLinks.linked(Clauses.of(tokens), candidates);
        this.calculations = new Calculations(assertions, before.assertions(), setting);
        this.subjects = new Subjects(before.carried(), !setting.metrics(scope).isEmpty());
        this.words = words;
        this.setting = setting;
        this.scope = scope;
        this.candidates = candidates;
        this.bases = before.bases();
        this.statedBefore = before.stated();
        boolean afterUnknown = before.carried().subjects().stream()
                .anyMatch(one -> !one.topic().isKnown());
        this.inPast = tokens.stream().anyMatch(token -> token.word().matches(PAST));

        this.plainness = new Plainness(
                assertions, words, !inPast && !Outlook.doubts(setting).isEmpty(), afterUnknown);

        read(!inPast && Outlook.heads(setting));
    }

    List<Claim> claims() {
        return claims;
    }

    Context context() {
        return new Context(subjects.carried(), assertions, stated, bases.and(assertions));
    }

    private void read(boolean underOutlook) {
        boolean expecting = false;
        boolean distance = false;
        boolean holding = false;
        for (int index = 0; index < assertions.size(); index++) {
            Assertion assertion = assertions.get(index);
            Clause clause = assertion.clause;
            // "As we expected," is over at its comma, but "If revenue fell 5%," may go on.
            boolean afterRemark = index == 1
                    && clause.opensWith(",|which")
                    && !assertions.get(0).hasFigure()
                    && assertions.get(0).clause.before().size() > 1;
            boolean reports = (afterRemark || Clause.NEW_STATEMENT.contains(clause.opener()))
                    && (clause.has(PAST + "|delivered|closed|ended") || clause.recalls());
            // "Cash stands at" tells of the present, under any heading.
            holding = assertion.terms.time.isEmpty()
                    && assertion.terms.plan == null
                    && (clause.has("holds|stands") || (holding && !assertion.hasVerb()));
            expecting = clause.isExpectation() || (expecting && !reports);
            List<Subject> readings =
                    new CarriedMetrics(assertions, candidates).checked(subjects.next(assertion), index);
            Printed figure = clause.figure();
            // "The full-year forecast is" gives a plan's figure, under any heading.
            boolean planned = assertion.terms.plan != null
                    && assertion.role != Role.CHANGE
                    && !readings.isEmpty()
                    && !readings.get(0).time().isEmpty();
            // "Within 3% of budget" holds on until a clause makes a statement of its own.
            distance = assertion.isLedBy("within")
                    || (distance
                            && !assertion.hasVerb()
                            && !assertion.isReached()
                            && !Clause.NEW_STATEMENT.contains(clause.opener())
                            && clause.tokens().stream().allMatch(token -> Comparison.of(token) == null));
            if (figure != null && distance) {
                claims.add(Claim.unplaced(figure, words, "After 'within', it is a limit and not the figure itself."));
            } else if (figure != null
                    && BareFigures.isBare(figure)
                    && assertion.isAside()
                    && index > 0
                    && assertions.get(index - 1).role == Role.CHANGE) {
                claims.add(Claim.unplaced(
                        figure, words, "It may be the change of the year before, which is not worked out."));
            } else if (figure != null && expecting && isDatedPlan(assertion, readings.get(0))) {
                claims.add(claim(
                        figure,
                        index,
                        withoutExpecting(readings).stream()
                                .map(one -> one.withTime(one.time().stream()
                                        .filter(time -> assertion.terms.time.isEmpty()
                                                || time.stream().anyMatch(token -> token.is(Token.PERIOD)))
                                        .toList()))
                                .toList()));
            } else if (figure != null) {
                boolean over = Outlook.isOver(assertion, readings.get(0), setting, candidates.periods());
                boolean recalled =
                        over && !clause.isExpectation() && (assertion.role == Role.EARLIER || clause.has("actuals?"));
                claims.add(
                        (expecting && !recalled) || (underOutlook && !planned && !over && !holding && !clause.recalls())
                                ? Claim.unplaced(
                                        figure, words, "It is an expectation, which is not compared with actuals.")
                                : claim(figure, index, recalled ? withoutExpecting(readings) : readings));
            }
        }
    }

    /** "Against the full-year budget of $5m" is no expectation, though it stands beside one. */
    private boolean isDatedPlan(Assertion assertion, Subject subject) {
        Terms terms = assertion.terms;
        List<Token> time = terms.time.isEmpty()
                ? subject.time().stream().flatMap(List::stream).toList()
                : terms.time;
        boolean dated = time.stream().anyMatch(token -> token.is(Token.PERIOD) && !Periods.isYearless(token));
        boolean thisYear = time.stream().anyMatch(token -> token.is(Relative.WHOLE_YEAR.name()))
                && time.stream().noneMatch(token -> token.is(Token.PERIOD))
                && assertions.stream().noneMatch(one -> one.clause.has("next|coming|following"));
        return assertion.role == Role.EARLIER
                && terms.plan != null
                && !assertion.clause.isExpectation()
                && (terms.isDated() || dated || thisYear);
    }

    private static List<Subject> withoutExpecting(List<Subject> readings) {
        List<String> words = Option.both(List.copyOf(WordLists.EXPECTING), List.of("between", "range"));
        return readings.stream()
                .map(one -> one.withTopic(one.topic().withoutWordsOf(words)))
                .toList();
    }

    private Claim claim(Printed figure, int index, List<Subject> readings) {
        Assertion assertion = assertions.get(index);
        List<Subject> known =
                readings.stream().filter(one -> !one.isQualified()).toList();
        if (known.stream().allMatch(Subject::rival)) {
            return UnknownFigure.of(
                    new ProseFigure(figure, assertion, readings.get(0), setting, candidates, scope, scope), words);
        }
        if (assertion.terms.namesSeveralMetrics()
                || known.get(0).topic().several()
                || setting.isRestricted()
                || !setting.excluded().isEmpty()) {
            return Claim.unplaced(figure, words, "Its words name several metrics, or leave something out.");
        }
        List<Candidate> found = underEachSubject(figure, index, readings, known);
        if (assertion.role == Role.LEVEL
                && assertion.terms.plan == null
                && !assertion.terms.opening
                && !figure.isPercent()) {
            stated.addAll(known);
        }
        if (found.isEmpty()) {
            String obstacle = figure.unit().equals(Printed.POINTS)
                            && candidates.obstacle().isEmpty()
                    ? "It is the change in a ratio that has no control."
                    : candidates.obstacle();
            return Claim.unplaced(figure, words, obstacle.isEmpty() ? "It is not clear what it measures." : obstacle);
        }
        // Its own unknown word is the one to report, before that of another sentence.
        Optional<Token> unknown = unknownWord(readings)
                .map(word -> assertion.doubts.isEmpty() ? word : assertion.doubts.get(0))
                .or(() -> plainness.unknownVerb(index));
        String doubt = unknown.map(word -> "The registry does not know '" + word.typed() + "'.")
                .orElse("");
        return new Claim(
                figure,
                words,
                found,
                assertion.bound,
                plainness.clarity(index),
                doubt,
                unknown.map(Token::typed).stream().toList(),
                "",
                Set.of());
    }

    private List<Candidate> underEachSubject(Printed figure, int index, List<Subject> readings, List<Subject> known) {
        Assertion assertion = assertions.get(index);
        List<Candidate> found = new ArrayList<>();
        List<Subject> all = new ArrayList<>(Option.both(known, datedLater(index, known.get(0))));
        if (assertion.mayNameBase()) {
            all.add(known.get(0).withTime(List.of()).asRival());
        }
        // Figures that may have the same subjects have the same one, so none ties by chance under another.
        String question = scope + " " + firstWith.computeIfAbsent(List.copyOf(all), any -> index) + " subject";
        // So do those that may have the same entities, whatever their metrics.
        List<String> places = all.stream()
                .filter(one -> !one.rival())
                .map(Subject::place)
                .distinct()
                .sorted()
                .toList();
        for (Subject subject : all) {
            String own = scope + " " + index + " " + found.size();
            ProseFigure reading = new ProseFigure(figure, assertion, subject, setting, candidates, scope, own);
            List<Choice> choices = new ArrayList<>(doubts(reading, readings));
            boolean placed = places.size() > 1 && !subject.rival();
            choices.add(new Choice(
                    question + (placed ? subject.place() : ""),
                    "" + all.indexOf(subject),
                    subject.rival() ? Weight.RIVAL : Weight.USUAL));
            if (placed) {
                choices.add(new Choice(scope + " " + places, subject.place(), Weight.USUAL));
            }
            List<Candidate> ways = readings(reading, index);
            ways.forEach(candidate -> found.add(candidate.after(choices)));
            if (subject.rival()
                    && !places.contains("")
                    && !assertion.terms.metrics.isEmpty()
                    && assertion.terms.values.isEmpty()
                    && subject.equals(known.get(0).withValues(List.of()).asRival())) {
                // After a sentence on a segment, the cash is the group's, since no segment has any.
                List<Choice> whole =
                        Option.both(doubts(reading, readings), List.of(new Choice(question, "whole", Weight.FALLBACK)));
                ways.forEach(candidate -> found.add(candidate.after(whole)));
            }
        }
        return found;
    }

    private List<Candidate> readings(ProseFigure reading, int index) {
        List<Candidate> found = new ArrayList<>();
        List<Way> ways = calculations.of(index, reading.isRatio());
        String question = reading.scope() + " way";
        for (int number = 0; number < ways.size(); number++) {
            Way way = ways.get(number);
            List<Choice> choice = List.of(new Choice(question, "" + number, way.weight()));
            bases.readings(reading.within(" " + number), way, assertions).forEach(one -> found.add(one.after(choice)));
        }
        if (reading.assertion().mayBeBase) {
            List<Candidate> ofBase =
                    found.stream().flatMap(one -> one.ofBase().stream()).toList();
            return Candidate.either(question + " base", found, ofBase);
        }
        List<Candidate> moves = calculations.ofMove(index).stream()
                .flatMap(way -> reading.moves(way).stream())
                .toList();
        return found.stream()
                .map(one -> paced(one.reachedBy(moves), reading, index))
                .toList();
    }

    /** "Growth slowed to 5%" holds the rate against an earlier one: that of the next figure, if it has a time. */
    private Candidate paced(Candidate rate, ProseFigure reading, int index) {
        int pace = reading.assertion().pace();
        Period own = rate.measure().figure().period();
        if (pace == 0 || own == null || rate.measure().operation() != Measure.Operation.PERCENT_CHANGE) {
            return rate;
        }
        List<Option<Period>> earlier = assertions.stream()
                .skip(index + 1L)
                .limit(1)
                .filter(next -> next.role == Role.EARLIER && !next.terms.time.isEmpty())
                .findFirst()
                .map(next -> candidates.periods().apply(reading.periods(), next.terms.time, true, scope))
                .orElseGet(() -> Option.then(reading.periods(), period -> candidates.unstatedBase(period, scope)));
        return rate.paced(
                earlier.stream()
                        .map(period -> candidates.periods().movedTo(rate.measure(), period.value()))
                        .toList(),
                pace * rate.sign());
    }

    /** In "Revenue was X and opex Y in May", May may be the time of both. */
    private List<Subject> datedLater(int index, Subject subject) {
        if (!subject.time().isEmpty()) {
            return List.of();
        }
        return assertions.subList(index + 1, assertions.size()).stream()
                .filter(other -> other.role != Role.EARLIER && !other.terms.time.isEmpty())
                .limit(1)
                .map(other -> {
                    boolean shared = other.clause.opensWith("and")
                            && other.terms.hasName()
                            && !other.hasVerb()
                            && other.clause.after().containsAll(other.terms.time);
                    Subject dated = subject.withTime(List.of(other.terms.time));
                    return shared || setting.period().isEmpty() ? dated : dated.asRival();
                })
                .toList();
    }

    private static Optional<Token> unknownWord(List<Subject> readings) {
        return readings.stream()
                .filter(one -> !one.rival())
                .flatMap(one -> Option.both(one.topic().doubts(), one.topic().qualifiers()).stream())
                .findFirst();
    }

    /** What must hold before a figure is said to differ. Figures under the same unknown word vouch for each other. */
    private List<Choice> doubts(ProseFigure reading, List<Subject> readings) {
        Assertion assertion = reading.assertion();
        Terms terms = assertion.terms;
        List<Choice> doubts = new ArrayList<>(inPast || terms.plan != null ? List.of() : Outlook.doubts(setting));
        unknownWord(readings)
                .ifPresent(word -> doubts.add(new Choice(scope + " " + word.word(), "holds", Weight.DOUBTFUL)));
        // "Proposed budget" heads expectations, and "Note to budget holders" actuals.
        setting.nearest(title -> title.plan != null && !inPast && terms.plan == null)
                .ifPresent(title ->
                        doubts.add(new Choice("plan " + System.identityHashCode(title), "holds", Weight.TENTATIVE)));
        // A second level for the same subject is more likely to be of something else.
        boolean repeats = assertion.role == Role.LEVEL
                && !assertion.isPercent()
                && !terms.hasName()
                && terms.plan == null
                && !terms.opening
                && !assertion.isReached()
                && (stated.contains(reading.subject()) || statedBefore.contains(reading.subject()));
        if (repeats) {
            doubts.add(new Choice(reading.scope() + " again", "holds", Weight.DOUBTFUL));
        }
        return doubts;
    }
}
