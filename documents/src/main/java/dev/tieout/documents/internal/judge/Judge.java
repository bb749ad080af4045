package dev.tieout.documents.internal.judge;

import static dev.tieout.documents.internal.judge.Ruling.unplaced;

import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Verdict;
import dev.tieout.documents.internal.claim.Candidate;
import dev.tieout.documents.internal.claim.Choice;
import dev.tieout.documents.internal.claim.Claim;
import dev.tieout.documents.internal.claim.Measure;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Outcome;
import dev.tieout.documents.sheet.Amount;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds claims against the books, and gives each its outcome. */
public final class Judge {
    private static final int MOST_CAUSES_SOUGHT = 200;

    private final Books books;

    public Judge(Gate gate) {
        this.books = new Books(gate);
    }

    /** Each claim has its file at the same index. */
    public List<Judged> judge(List<Claim> claims, List<Path> files) {
        List<List<Trial>> trials = trials(claims);
        Conventions conventions = new Conventions(trials);
        List<Ruling> rulings = IntStream.range(0, claims.size())
                .mapToObj(index -> rule(claims.get(index), trials.get(index), conventions))
                .toList();
        Causes causes = new Causes(books, measures(rulings.stream()));
        Set<Measure> sought = measures(rulings.stream().filter(ruling -> ruling.outcome() == Outcome.DIFFERS))
                .limit(MOST_CAUSES_SOUGHT)
                .collect(Collectors.toSet());
        books.fetch(sought.stream()
                .flatMap(measure -> causes.others(measure).keySet().stream())
                .flatMap(Measure::bindings));
        List<Ruling> kept = new Misreadings(books, causes, sought).withheld(claims, rulings);
        return IntStream.range(0, claims.size())
                .mapToObj(index -> judged(files.get(index), claims.get(index), kept.get(index), causes, sought))
                .toList();
    }

    /** The fallbacks are many, so they are tried only for a figure that the books hold under no other reading. */
    private List<List<Trial>> trials(List<Claim> claims) {
        fetch(claims.stream()
                .flatMap(claim -> claim.candidates().stream())
                .filter(candidate -> !candidate.isFallback()));
        books.fetch(claims.stream()
                .filter(Judge::hasFallback)
                .flatMap(claim -> claim.candidates().stream())
                .flatMap(candidate -> books.inputs(candidate.measure()).stream()));
        List<List<Candidate>> tried = claims.stream().map(this::worthTrying).toList();
        fetch(tried.stream().flatMap(List::stream));
        return IntStream.range(0, claims.size())
                .mapToObj(index -> tried.get(index).stream()
                        .map(candidate -> Trial.of(candidate, claims.get(index).bound(), books))
                        .toList())
                .toList();
    }

    private static boolean hasFallback(Claim claim) {
        return claim.candidates().stream().anyMatch(Candidate::isFallback);
    }

    private List<Candidate> worthTrying(Claim claim) {
        if (!hasFallback(claim)) {
            return claim.candidates();
        }
        List<Candidate> all = claim.candidates().stream()
                .filter(candidate -> !books.hasOneSide(candidate.measure()))
                .toList();
        List<Candidate> usual =
                all.stream().filter(candidate -> !candidate.isFallback()).toList();
        boolean held = usual.stream()
                .anyMatch(candidate -> books.value(candidate.measure()) != null
                        && books.holds(candidate.measure())
                        && !candidate.isRival());
        return held ? usual : all;
    }

    private void fetch(Stream<Candidate> candidates) {
        books.fetch(candidates
                .flatMap(candidate -> Stream.concat(Stream.of(candidate), candidate.moves().stream()))
                .flatMap(candidate -> candidate.claimed().signum() == 0
                        ? Stream.concat(
                                candidate.measure().bindings(),
                                Books.eachValueAlone(candidate.measure().figure()))
                        : candidate.measure().bindings()));
    }

    private static Stream<Measure> measures(Stream<Ruling> rulings) {
        return rulings.map(Ruling::trial)
                .filter(Objects::nonNull)
                .map(trial -> trial.candidate().measure());
    }

    private Ruling rule(Claim claim, List<Trial> trials, Conventions conventions) {
        List<Trial> allowed = trials.stream().filter(conventions::allow).toList();
        if (allowed.isEmpty()) {
            return unplaced(whyNotAllowed(claim, trials, conventions));
        }
        List<Trial> valued =
                allowed.stream().filter(trial -> trial.value() != null).toList();
        if (valued.isEmpty()) {
            return withoutFigure(allowed.get(0));
        }
        List<Trial> known = valued.stream().anyMatch(Trial::inBooks)
                ? valued.stream().filter(Trial::inBooks).toList()
                : valued;
        Trial nearest = Collections.min(known, Trial.LIKELIEST_FIRST);
        if (known.stream().anyMatch(trial -> trial.agrees() != nearest.agrees())) {
            return unplaced(
                    "It ties under one reading and not under another, and the figures around it do not settle which is meant.");
        }
        Optional<Trial> rival = trials.stream()
                .filter(trial -> trial.agrees() && conventions.isRival(trial))
                .findFirst();
        if (!nearest.agrees() && rival.isPresent()) {
            Candidate other = rival.get().candidate();
            String printed =
                    other.measure().equals(nearest.candidate().measure()) ? ", with another sign or scale" : "";
            return unplaced("It would tie as: " + Wording.of(other.measure(), books) + printed
                    + ". Its words do not clearly say that.");
        }
        if (mayBeExpected(nearest, trials, conventions)) {
            return unplaced("Its period is not over in the books, so it may be an expectation. If it is not, head it"
                    + " 'Actual'.");
        }
        return nearest.agrees() ? agreeing(claim, nearest) : disagreeing(claim, nearest);
    }

    private String whyNotAllowed(Claim claim, List<Trial> trials, Conventions conventions) {
        if (!claim.doubt().isEmpty()) {
            return claim.doubt();
        }
        return trials.stream()
                .filter(Trial::inBooks)
                .flatMap(trial -> conventions.failedGuess(trial).stream()
                        .map(guess -> "It was read as: "
                                + Wording.of(trial.candidate().measure(), books)
                                + ". But few figures tie that way, and it is a guess " + guess + "."))
                .findFirst()
                .orElse("It is not clear what it measures: too few figures tie under any reading.");
    }

    private Ruling withoutFigure(Trial trial) {
        List<Binding> bindings = trial.candidate().measure().bindings().toList();
        String reason = bindings.stream()
                .map(books::verdict)
                .filter(verdict -> !verdict.label().passed())
                .map(Verdict::feedback)
                .findFirst()
                .orElse("The control gives no figure for it.");
        return bindings.stream().anyMatch(books::lacksPeriod)
                ? new Ruling(Outcome.UNVERIFIED, trial, reason)
                : unplaced(reason);
    }

    private Ruling agreeing(Claim claim, Trial trial) {
        String foreign = trial.candidate().foreign();
        if (!foreign.isEmpty()) {
            return new Ruling(
                    Outcome.DIFFERS,
                    trial,
                    "It is printed in " + foreign + ", but is the figure in "
                            + books.metric(trial.candidate().measure()).unit() + ".");
        }
        List<Candidate> moves = trial.candidate().moves();
        if (!moves.isEmpty() && moves.stream().allMatch(move -> wentTheOtherWay(trial, move))) {
            List<String> bases = moves.stream()
                    .map(move -> isRate(trial)
                            ? "the rate for "
                                    + Wording.when(move.measure().figure().period(), move.measure(), books)
                            : Wording.base(move.measure(), books))
                    .distinct()
                    .toList();
            return new Ruling(
                    vouched(trial, Outcome.DIFFERS),
                    trial,
                    "The figure is right, but it moved the other way against " + Prose.list(bases, "and") + ".");
        }
        return breaksBound(claim, trial)
                ? new Ruling(vouched(trial, Outcome.DIFFERS), trial, "")
                : new Ruling(vouched(trial, Outcome.TIES), trial, "");
    }

    private static boolean isRate(Trial trial) {
        return trial.candidate().measure().operation() == Measure.Operation.PERCENT_CHANGE;
    }

    private boolean wentTheOtherWay(Trial trial, Candidate move) {
        BigDecimal value = books.value(move.measure());
        BigDecimal change = value != null && isRate(trial)
                ? Objects.requireNonNull(trial.value()).subtract(value)
                : value;
        return change != null
                && change.signum() == -move.sign()
                && move.measure()
                        .bindings()
                        .allMatch(binding -> books.verdict(binding).label() == Label.VERIFIED);
    }

    private Ruling disagreeing(Claim claim, Trial trial) {
        Measure measure = trial.candidate().measure();
        if (!trial.inBooks() && !books.holdsEach(measure)) {
            return unplaced("The books hold nothing under " + Wording.name(measure.figure()) + ".");
        } else if (!trial.candidate().foreign().isEmpty()) {
            return unplaced("It is in " + trial.candidate().foreign() + ", and the control in "
                    + books.metric(measure).unit() + ".");
        } else if (claim.figure().isDash() && (measure.base() != null || Figures.isPercent(books.metric(measure)))) {
            return unplaced("A dash here may mean that the figure was left out.");
        } else if ((claim.bound() == Claim.Bound.AT_LEAST || claim.bound() == Claim.Bound.AT_MOST)
                && !breaksBound(claim, trial)) {
            BigDecimal claimed = Trial.precise(trial.candidate(), claim.bound(), books);
            return trial.distance().compareTo(claimed.ulp()) < 0
                    ? new Ruling(vouched(trial, Outcome.TIES), trial, "")
                    : unplaced(
                            "It is only a bound, which holds: the control gives " + Wording.exact(trial, books) + ".");
        }
        return new Ruling(isPartial(measure) ? Outcome.UNVERIFIED : vouched(trial, Outcome.DIFFERS), trial, "");
    }

    private boolean isPartial(Measure measure) {
        return measure.bindings()
                .map(books::verdict)
                .anyMatch(verdict -> verdict.covered() != null
                        && verdict.period() != null
                        && PeriodOverlap.share(verdict.period(), verdict.covered()) < PeriodOverlap.NEARLY_WHOLE);
    }

    /** A margin that is expected for "FY 2026" often equals that of the year so far, or of the quarter just ended. */
    private boolean mayBeExpected(Trial nearest, List<Trial> trials, Conventions conventions) {
        return nearest.candidate().choices().stream()
                .filter(choice -> choice.weight() == Choice.Weight.UNSAID)
                .anyMatch(unsaid -> trials.stream()
                        .filter(trial -> conventions.allow(trial) || !conventions.isBorneOut(unsaid))
                        .anyMatch(trial -> isNotOver(trial)));
    }

    private boolean isNotOver(Trial trial) {
        Measure measure = trial.candidate().measure();
        // The last days of a month may have no rows, and no expectation is right to five digits.
        boolean exact = trial.agrees()
                && trial.candidate().claimed().stripTrailingZeros().precision() > 4;
        Verdict verdict = books.verdict(measure.figure());
        Period period = verdict.period();
        Period covered = verdict.covered();
        if (period == null || !verdict.label().passed()) {
            return books.lacksPeriod(measure.figure());
        } else if (covered != null) {
            return covered.end().isBefore(period.end())
                    && ((isPartial(measure) && !exact)
                            || covered.end().plusWeeks(2).isBefore(period.end()));
        }
        // A balance may have a figure for any day to come. A pack may also be written a quarter ahead of the close.
        LocalDate closed = books.registry().calendar().closedThrough();
        return closed != null
                && books.metric(measure).kind() == Metric.Kind.BALANCE
                && period.end().isAfter(closed.plusDays(1).plusMonths(3));
    }

    private static boolean breaksBound(Claim claim, Trial trial) {
        BigDecimal value = Objects.requireNonNull(trial.value())
                .multiply(BigDecimal.valueOf(trial.candidate().sign()));
        int side = value.compareTo(trial.candidate().claimed());
        return (claim.bound() == Claim.Bound.AT_LEAST && side < 0)
                || (claim.bound() == Claim.Bound.AT_MOST && side > 0);
    }

    private Outcome vouched(Trial trial, Outcome outcome) {
        return trial.candidate()
                        .measure()
                        .bindings()
                        .allMatch(binding -> books.verdict(binding).label() == Label.VERIFIED)
                ? outcome
                : Outcome.UNVERIFIED;
    }

    private Judged judged(Path file, Claim claim, Ruling ruling, Causes causes, Set<Measure> sought) {
        Printed printed = claim.figure();
        Trial trial = ruling.trial();
        if (trial == null) {
            Amount amount = printed.amount();
            Figure figure = new Figure(
                    file,
                    printed.text().at(),
                    printed.words(),
                    claim.context(),
                    ruling.outcome(),
                    ruling.note(),
                    null,
                    null);
            return new Judged(
                    claim,
                    figure,
                    claim.subject().isEmpty() ? null : claim.subject(),
                    amount == null ? null : amount.value());
        }
        Measure measure = trial.candidate().measure();
        Metric metric = books.metric(measure);
        BigDecimal claimed = Trial.precise(trial.candidate(), claim.bound(), books);
        BigDecimal value = trial.value();
        List<Verdict> verdicts = measure.bindings().map(books::verdict).toList();
        List<String> notes = new ArrayList<>(List.of(ruling.note()));
        BigDecimal gap = null;
        String cause = "";
        if (value != null
                && ruling.outcome() == Outcome.DIFFERS
                && ruling.note().isEmpty()) {
            gap = claimed.subtract(value);
            cause = causes.of(claimed, value, measure, sought.contains(measure));
            notes.add(Wording.gap(value, gap, trial.candidate(), printed, metric));
            notes.add(cause);
        }
        trial.candidate().choices().stream()
                .filter(choice -> choice.weight() != Choice.Weight.GUESSED)
                .forEach(choice -> notes.add(choice.reading()));
        verdicts.forEach(verdict -> notes.addAll(verdict.caveats()));
        Figure.Held held = new Figure.Held(
                Wording.binding(measure),
                Wording.of(measure, books),
                verdicts,
                value,
                value == null ? "" : Wording.asPrinted(value, trial.candidate(), printed, metric),
                gap,
                cause);
        String note =
                notes.stream().filter(words -> !words.isEmpty()).distinct().collect(Collectors.joining(" "));
        return new Judged(
                claim,
                new Figure(
                        file,
                        printed.text().at(),
                        printed.words(),
                        claim.context(),
                        ruling.outcome(),
                        note,
                        held,
                        null),
                claim.bound() == Claim.Bound.EXACT || claim.bound() == Claim.Bound.THOUSANDS ? measure : null,
                claimed);
    }
}
