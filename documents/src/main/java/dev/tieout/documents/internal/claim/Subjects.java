package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Subject.Topic;
import dev.tieout.documents.internal.words.Actors;
import dev.tieout.documents.internal.words.ProseWords;
import dev.tieout.documents.internal.words.Relative;
import dev.tieout.documents.internal.words.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Follows what a sentence is about from clause to clause. A detail ("of which", "driven by") starts from the main
 * statement and does not change it, and brackets change nothing. Where the words allow two subjects, both are kept.
 */
final class Subjects {
    private static final int MOST_READINGS = 8;

    private final Carried previous;
    private final boolean headingHasMetric;
    private final LikeFigures figures = new LikeFigures();
    private Subject frame = Subject.NONE;
    private List<Subject> main = List.of(Subject.NONE);
    private List<Subject> last = main;
    private List<Subject> inBrackets = List.of();
    private List<Subject> ofFirstFigure = List.of();

    /** The values that it takes over from the sentences before, which hold for all of its clauses. */
    private String about = "";

    /** Whether it gives a part of the sentence before, as in "hotels were $2k of this", which may then go on. */
    private boolean givesPart;

    /** Whether it turns to the whole, or to a value of its own. */
    private boolean leavesValues;

    /** Whether it turns to another time with "when", which the next sentence does not take up. */
    private boolean digresses;

    /** Whether it opens its paragraph with what one entity did, and names no other. */
    private boolean setsPlace;

    private boolean refersBack;
    private boolean hasName;
    private boolean started;
    private boolean inDetail;
    private boolean detailHasFigure;

    Subjects(Carried previous, boolean headingHasMetric) {
        this.previous = previous;
        this.headingHasMetric = headingHasMetric;
    }

    Carried carried() {
        if (!started) {
            return previous;
        }
        List<Subject> subjects = ofFirstFigure.isEmpty()
                ? each(Option.both(main, last), this::afterRemark)
                : each(
                        Option.both(ofFirstFigure, (detailHasFigure && !digresses) || !inDetail ? last : main),
                        one -> List.of(one.withTopic(one.topic().carried())));
        List<List<Token>> time = subjects.get(0).time();
        // A frame ends at a remark on something else. "In Q1 it was" and a list of times only compare, and set none.
        Subject lasting = ofFirstFigure.isEmpty() && !refersBack ? Subject.NONE : previous.frame();
        boolean compares =
                subjects.get(0).looksBack() || Subject.listTimes(subjects) || (!hasName && !ofFirstFigure.isEmpty());
        return new Carried(
                Option.both(subjects, givesPart ? previous.subjects() : List.of()).stream()
                        .filter(one -> !one.rival())
                        .distinct()
                        .toList(),
                frame.withValues(
                                setsPlace
                                        ? subjects.get(0).places()
                                        : frame.values().isEmpty() && !leavesValues ? lasting.values() : frame.values())
                        .withTime(time.isEmpty() ? lasting.time() : compares ? List.of() : time),
                named(subjects),
                true);
    }

    private List<Subject> named(List<Subject> subjects) {
        Subject earlier =
                previous.named().isEmpty() ? Subject.NONE : previous.named().get(0);
        Subject first = subjects.get(0);
        List<Terms> values = first.places().isEmpty() && !leavesValues ? earlier.values() : first.places();
        return (first.time().isEmpty() && !previous.named().isEmpty() ? previous.named() : subjects)
                .stream()
                        .filter(one -> !one.rival())
                        .map(one -> Subject.NONE.withValues(values).withTime(one.time()))
                        .distinct()
                        .limit(2)
                        .toList();
    }

    /** A sentence with no figure and no metric leaves the metric of the one before. */
    private List<Subject> afterRemark(Subject subject) {
        return subject.hasMetric() || previous.subjects().isEmpty()
                ? List.of(subject)
                : previous.subjects().stream()
                        .map(earlier -> subject.withTopic(
                                earlier.topic().and(subject.topic().loosened())))
                        .toList();
    }

    /** The readings of the next clause, the likeliest first. */
    List<Subject> next(Assertion assertion) {
        if (!assertion.clause.inBrackets() || assertion.clause.opensWith("\\(")) {
            inBrackets = List.of();
        }
        leavesValues |= assertion.terms.whole
                || (!started
                        && assertion.terms.values.stream()
                                .anyMatch(value -> previous.frame().values().stream()
                                        .flatMap(terms -> terms.values.stream())
                                        .anyMatch(framed -> framed.named()
                                                .values()
                                                .keySet()
                                                .equals(value.named().values().keySet()))));
        refersBack |= assertion.clause.refersBack();
        // After "Acme Italia closed the quarter", no figure of the sentence is known to be anyone's in the books.
        List<Token> unknownNames = assertion.terms.unknown.stream()
                .filter(word -> word.is(Actors.UNKNOWN_NAME))
                .toList();
        if (!unknownNames.isEmpty() && !assertion.terms.hasName() && !assertion.clause.has("that")) {
            leavesValues = true;
            frame = frame.withTopic(frame.topic().and(Topic.doubting(unknownNames)));
        }
        setsPlace = started
                ? setsPlace && !leavesValues && assertion.terms.values.stream().allMatch(Token::isAccount)
                : !previous.sameParagraph()
                        && !headingHasMetric
                        && assertion.clause.hasActor()
                        && assertion.terms.percentOf == null;
        hasName |= assertion.terms.hasName();
        digresses |= started && assertion.clause.opensWith("when");
        List<Subject> own = assertion.hasFigure() ? withFigure(assertion) : List.of();
        if (!assertion.hasFigure()) {
            withoutFigure(assertion);
        }
        started = true;
        return own;
    }

    private List<Subject> withFigure(Assertion assertion) {
        Clause clause = assertion.clause;
        boolean first = ofFirstFigure.isEmpty();
        if (!started) {
            frameByOpeningWords(assertion);
        }
        List<Subject> own = each(
                figures.comparedBy(assertion).orElseGet(() -> sources(assertion)),
                source -> inherit(source, assertion));
        own = each(
                own,
                subject -> first || !subject.hasMetric()
                        ? (leavesValues ? previous.withoutPlace() : previous)
                                .carryOn(subject, assertion, headingHasMetric, refersBack)
                        : List.of(subject));
        boolean compares = assertion.role == Role.EARLIER && !first && assertion.terms.metrics.isEmpty();
        if (first) {
            ofFirstFigure = own;
            if (frame.values().isEmpty()
                    && !assertion.terms.whole
                    && assertion.terms.values.stream().allMatch(Token::isAccount)
                    && (refersBack || !previous.frame().values().isEmpty())) {
                about = own.stream()
                        .filter(one -> !one.rival())
                        .map(Subject::place)
                        .filter(place -> !place.isEmpty())
                        .findFirst()
                        .orElse("");
            }
            givesPart = clause.after().stream()
                    .map(Token::word)
                    .collect(Collectors.joining(" "))
                    .matches("of (this|that|it)( total)?");
        }
        if (clause.inBrackets()) {
            inBrackets = compares ? inBrackets : own;
        } else if (!compares) {
            boolean resumes = Clause.NEW_STATEMENT.contains(clause.opener())
                    || (!clause.opener().isEmpty() && !detailHasFigure && assertion.hasVerb());
            boolean holdsSubject = first && !main.get(0).hasMetric() && clause.opensWith("with");
            inDetail = clause.isDetail() ? !holdsSubject : inDetail && !resumes;
            detailHasFigure = inDetail;
            last = own;
            main = inDetail ? main : own;
            figures.add(Objects.requireNonNull(clause.figure()), own);
        }
        return own;
    }

    /** The subjects that a clause may go on from. */
    private List<Subject> sources(Assertion assertion) {
        Clause clause = assertion.clause;
        if (clause.inBrackets()) {
            boolean joined = clause.opensWith("|or") && !inBrackets.isEmpty();
            return joined ? inBrackets : Option.both(inBrackets, last);
        }
        if (!inDetail || clause.opensWith("|or") || Clause.RELATIVE.contains(clause.opener())) {
            return last;
        }
        boolean ownSubject = assertion.terms.hasName() || assertion.startsWithVerb();
        if (!detailHasFigure && (ownSubject || Clause.NEW_STATEMENT.contains(clause.opener()))) {
            return clause.has("there") ? last : Option.both(main, rivals(last));
        }
        return Option.both(last, detailHasFigure && !ownSubject && !clause.isDetail() ? rivals(main) : main);
    }

    /** "In May revenue was" frames the sentence as "In May, revenue was" does. */
    private void frameByOpeningWords(Assertion assertion) {
        List<Token> opening = assertion.clause.before().stream()
                .takeWhile(token -> !token.is(Token.METRIC))
                .toList();
        if (!opening.isEmpty() && opening.get(0).word().matches("in|for|during|over|at")) {
            Terms terms = assertion.terms;
            frame = frame.withValues(terms.values.stream().anyMatch(opening::contains) ? List.of(terms) : List.of())
                    .withTime(terms.time.stream().anyMatch(opening::contains) ? List.of(terms.time) : List.of());
        }
    }

    private void withoutFigure(Assertion assertion) {
        Clause clause = assertion.clause;
        Terms terms = assertion.terms;
        boolean unknown = !terms.unknown.isEmpty();
        boolean restricts = !assertion.excluded.isEmpty()
                || (!assertion.hasVerb()
                        && (UnknownWords.changesBasis(clause.tokens())
                                || clause.tokens().stream().anyMatch(token -> token.in(ProseWords.EXCLUDING))));
        boolean opens = ofFirstFigure.isEmpty() && !main.get(0).hasMetric() && !clause.isDetail();
        boolean place = !started && !assertion.hasVerb() && unknown && !clause.has("a|an");
        if (opens
                && terms.metrics.isEmpty()
                && (restricts || (place && Remarks.startsWith(clause, "in|for|at|among|within|across")))) {
            frame = frame.withTopic(frame.topic().and(Topic.of(assertion)));
        } else if (!started && clause.opensWith("when") && !terms.time.isEmpty()) {
            frame = frame.withTime(List.of(terms.time));
            main = List.of(frame);
            last = main;
            return;
        } else if (clause.isDetail() && !restricts) {
            last = each(inDetail ? last : main, source -> inherit(source, assertion));
            inDetail = true;
            detailHasFigure = false;
            return;
        } else if (!restricts && Remarks.is(assertion, main.get(0), !ofFirstFigure.isEmpty(), started, frame)) {
            return;
        }
        List<Subject> sources = sources(assertion);
        boolean apposition = started && !assertion.hasVerb() && !terms.values.isEmpty() && opens;
        if (apposition) {
            sources = each(sources, one -> List.of(one.withTopic(frame.topic())));
        }
        last = each(sources, source -> inherit(source, assertion));
        if (inDetail && !assertion.hasVerb() && terms.metrics.isEmpty()) {
            detailHasFigure = false;
            return;
        }
        // "Revenue grew in the UK" may go on about all of the revenue.
        List<Token> subject = clause.before().stream()
                .takeWhile(token -> !ProseWords.isVerb(token))
                .toList();
        inDetail = !terms.values.isEmpty() && terms.values.stream().noneMatch(subject::contains);
        detailHasFigure = false;
        main = inDetail ? each(last, one -> List.of(one.withValues(frame.values()))) : last;
        if (opens && terms.metrics.isEmpty() && !inDetail) {
            Subject topic = main.get(0);
            frame = frame.withValues(assertion.hasVerb() ? topic.places() : topic.values())
                    .withTime(main.get(0).time());
        }
    }

    /** A clause's own words, and the rest from the subject that it goes on from. */
    private List<Subject> inherit(Subject source, Assertion assertion) {
        Terms terms = assertion.terms;
        Topic earlier = source.topic();
        if (!terms.metrics.isEmpty()) {
            // In "exchange rates cut revenue by X and raised opex by Y", both are effects of the same cause.
            boolean effect = assertion.role == Role.CHANGE && assertion.startsWithVerb();
            earlier = effect ? frame.topic().and(earlier.loosened()) : frame.topic();
        } else if (!terms.values.isEmpty() && (!source.hasMetric() || inDetail || assertion.clause.opensWith(";"))) {
            earlier = frame.topic().and(earlier.loosened());
        }
        Subject subject = source.withTopic(
                earlier.and(Topic.of(assertion).withoutWordsOf(Option.both(earlier.metrics(), terms.metricNames()))));
        List<Terms> own = terms.values.isEmpty() ? List.of() : List.of(terms);
        List<Subject> readings = new ArrayList<>();
        readings.add(subject.withValues(terms.whole ? own : Option.both(source.values(), own)));
        // A value may or may not hold on for the next name: "UK revenue was X, and opex Y".
        boolean attached = assertion.clause.opensWith("where|whose")
                || assertion.clause.has("there|its")
                || assertion.clause.addsMargin();
        if ((terms.hasName() || terms.total) && !terms.whole && !attached) {
            Subject wider = subject.withValues(Option.both(terms.total ? List.of() : frame.values(), own));
            boolean sameName = own.isEmpty() && !terms.total;
            if (sameName && source.namesAccount() && !source.places().isEmpty()) {
                readings.add(subject.withValues(source.places()));
            }
            // It does hold where it is what the paragraph is about, or the subject of this clause's verb.
            boolean holds = sameName
                    && !source.place().isEmpty()
                    && (source.place().equals(about)
                            || (assertion.startsWithVerb() && assertion.clause.opensWith("and|but")));
            readings.add(holds ? wider.asRival() : wider);
        }
        return each(readings, reading -> dated(reading, assertion));
    }

    private List<Subject> dated(Subject subject, Assertion assertion) {
        Terms terms = assertion.terms;
        List<Token> own = terms.time.isEmpty() || assertion.role == Role.EARLIER ? assertion.laterTime : terms.time;
        if (own.isEmpty() && subject.looksBack() && assertion.clause.has("has|have|weve|is|are")) {
            // In "a year ago it was $4m, so we have grown 40%", the tense returns to the present.
            return List.of(subject.withTime(List.of()));
        } else if (own.isEmpty()) {
            boolean movesOn = !terms.metrics.isEmpty() && !subject.time().equals(frame.time());
            return movesOn ? List.of(subject, subject.withTime(frame.time()).asRival()) : List.of(subject);
        }
        Subject dated = subject.withTime(List.of(own));
        List<Subject> readings = new ArrayList<>(List.of(dated));
        if (own.stream().skip(1).allMatch(time -> time.is(Relative.THIS_YEAR.name()))
                && own.get(0).typed().matches("(?i)(the )?(last|prior|previous) (\\w+ )?year(['’]s)?")) {
            readings.add(subject.withTime(List.of(List.of(own.get(0), Relative.WHOLE_YEAR.token()))));
        }

        if (own.size() == 1
                && own.get(0).typed().matches("(?i)(in |for )?\\d{4}")
                && assertion.clause.has("same|compara(ble|tive)")) {
            // A report on part of a year means the same part of the other.
            readings.add(subject.withTime(List.of(List.of(own.get(0), Relative.SAME.token()))));
        }
        if (terms.plan != null && own.stream().allMatch(time -> time.is(Relative.THIS_YEAR.name()))) {
            readings.add(subject.withTime(List.of(List.of(Relative.WHOLE_YEAR.token()))));
        }
        if (!assertion.hasFigure()
                && (assertion.mayNameBase() || (assertion.clause.has("we") && !terms.unknown.isEmpty()))) {
            // In "the budget we approved in January" and "recovered from a slow Q1", the time is that of something
            // else.
            readings.add(subject.asRival());
        }
        if (countsOn(own) && subject.time().size() == 1) {
            readings.add(subject.withTime(Option.both(subject.time(), List.of(own))));
        }
        return readings;
    }

    /** "Q4" and "a year earlier" may count from the time last named, as well as from the document's. */
    static boolean countsOn(List<Token> time) {
        return time.stream()
                .allMatch(token -> token.is(Token.PERIOD) ? Periods.isYearless(token) : Relative.isEarlier(token));
    }

    private static List<Subject> rivals(List<Subject> subjects) {
        return subjects.stream().map(Subject::asRival).toList();
    }

    private static List<Subject> each(List<Subject> subjects, Function<Subject, List<Subject>> step) {
        List<Subject> all = subjects.stream()
                .flatMap(one -> step.apply(one).stream())
                .distinct()
                .toList();
        List<Subject> usual = all.stream().filter(one -> !one.rival()).toList();
        List<Subject> shadowed = rivals(usual);
        return Stream.concat(usual.stream(), all.stream().filter(one -> one.rival() && !shadowed.contains(one)))
                .limit(MOST_READINGS)
                .toList();
    }
}
