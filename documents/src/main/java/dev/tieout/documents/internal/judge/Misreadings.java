package dev.tieout.documents.internal.judge;

import static dev.tieout.documents.internal.judge.Ruling.unplaced;

import dev.tieout.Binding;
import dev.tieout.documents.internal.claim.Claim;
import dev.tieout.documents.internal.claim.Measure;
import dev.tieout.documents.result.Outcome;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Withholds the mismatches that are more likely misread than wrong.
 *
 * @param sought the measures whose neighbours have been fetched
 */
record Misreadings(Books books, Causes causes, Set<Measure> sought) {
    /** Each claim has its ruling at the same index. */
    List<Ruling> withheld(List<Claim> claims, List<Ruling> rulings) {
        List<Optional<String>> meant = IntStream.range(0, claims.size())
                .mapToObj(index -> otherMeant(claims.get(index), rulings.get(index)))
                .toList();
        // Where one figure shows that its sentence is about something else, so are the others.
        Set<List<Object>> misread = IntStream.range(0, claims.size())
                .filter(index -> meant.get(index).isPresent())
                .mapToObj(index -> sentence(claims.get(index)))
                .collect(Collectors.toSet());
        return IntStream.range(0, claims.size())
                .mapToObj(index -> {
                    Claim claim = claims.get(index);
                    Trial trial = mismatch(rulings.get(index));
                    if (trial != null && misread.contains(sentence(claim))) {
                        return inDoubt(trial, meant.get(index));
                    }
                    return trial == null ? rulings.get(index) : unlessFarOff(claim, rulings.get(index), trial);
                })
                .toList();
    }

    private static List<Object> sentence(Claim claim) {
        return List.of(claim.figure().text(), claim.context());
    }

    private static @Nullable Trial mismatch(Ruling ruling) {
        Trial trial = ruling.trial();
        return ruling.outcome() == Outcome.TIES || trial == null || trial.value() == null || trial.agrees()
                ? null
                : trial;
    }

    /** The figure of another period or entity that it equals, where words that were passed over may have named that. */
    private Optional<String> otherMeant(Claim claim, Ruling ruling) {
        Trial trial = mismatch(ruling);
        if (trial == null || claim.open().isEmpty()) {
            return Optional.empty();
        }
        Binding own = trial.candidate().measure().figure();
        return other(
                claim,
                trial,
                measure -> (claim.open().contains(Claim.Open.TIME)
                                && !Objects.equals(measure.figure().period(), own.period()))
                        || (claim.open().contains(Claim.Open.SPAN)
                                && isLastPart(measure.figure().period(), own.period()))
                        || (claim.open().contains(Claim.Open.PLACE)
                                && !measure.figure().where().equals(own.where())
                                && !measure.figure().where().isEmpty()));
    }

    private static boolean isLastPart(@Nullable Period part, @Nullable Period whole) {
        return part != null
                && whole != null
                && part.end().equals(whole.end())
                && part.start().isAfter(whole.start());
    }

    private Optional<String> other(Claim claim, Trial trial, Predicate<Measure> wanted) {
        Measure measure = trial.candidate().measure();
        return sought.contains(measure)
                ? causes.otherFigure(
                        Trial.precise(trial.candidate(), claim.bound(), books),
                        Objects.requireNonNull(trial.value()),
                        measure,
                        wanted)
                : Optional.empty();
    }

    /** A mismatch that does not look like a mistake is more often a misreading, unless its words say what it is. */
    private Ruling unlessFarOff(Claim claim, Ruling ruling, Trial trial) {
        boolean guessed = claim.clarity() == Claim.Clarity.GUESSED;
        if (ruling.outcome() == Outcome.DIFFERS ? claim.clarity() == Claim.Clarity.STATED : !guessed) {
            return ruling;
        }
        Optional<String> other = other(claim, trial, any -> true);
        BigDecimal claimed = Trial.precise(trial.candidate(), claim.bound(), books);
        return causes.looksLikeMistake(trial, claimed, guessed, other.isPresent()) ? ruling : inDoubt(trial, other);
    }

    private Ruling inDoubt(Trial trial, Optional<String> other) {
        return unplaced("It was read as: " + Wording.of(trial.candidate().measure(), books) + ". The control gives "
                + Wording.exact(trial, books) + " for that, but its words may mean another figure."
                + other.map(words -> " " + words).orElse(""));
    }
}
