package dev.tieout.internal.check;

import dev.tieout.Check;
import dev.tieout.internal.fault.Fault;
import dev.tieout.registry.Period;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a check ended, and what a passed answer should say about it.
 *
 * @param assumptions such as "delivered order lines only"
 * @param dataSpan for the period check: the days that the measured table holds
 */
public record Judgement(
        Check check, List<String> assumptions, @Nullable Period dataSpan) {
    private static final List<Check.Outcome> WORST_FIRST =
            List.of(Check.Outcome.FAIL, Check.Outcome.UNDECIDED, Check.Outcome.PASS, Check.Outcome.NOT_APPLICABLE);

    public static Judgement of(String name, Check.Outcome outcome, String message) {
        return new Judgement(new Check(name, outcome, null, message, null, null, null), List.of(), null);
    }

    public static Judgement pass(String name, String message) {
        return of(name, Check.Outcome.PASS, message);
    }

    public boolean passed() {
        return check.outcome() == Check.Outcome.PASS;
    }

    public boolean failed() {
        return check.failed();
    }

    public static Judgement notApplicable(String name, String message) {
        return of(name, Check.Outcome.NOT_APPLICABLE, message);
    }

    public static Judgement undecided(String name, String message) {
        return of(name, Check.Outcome.UNDECIDED, message);
    }

    public static Judgement fail(Fault fault) {
        return new Judgement(fault.toCheck(), List.of(), null);
    }

    public Judgement assuming(Collection<String> more) {
        Set<String> all = new LinkedHashSet<>(assumptions);
        all.addAll(more);
        return new Judgement(check, List.copyOf(all), dataSpan);
    }

    public Judgement over(@Nullable Period span) {
        return new Judgement(check, assumptions, span);
    }

    /** The first failure, else all that is undecided, else the first pass, with the assumptions of all. */
    public static Optional<Judgement> worst(List<Judgement> judgements) {
        List<String> assumptions = judgements.stream()
                .flatMap(judgement -> judgement.assumptions().stream())
                .toList();
        String unchecked = judgements.stream()
                .map(Judgement::check)
                .filter(check -> check.outcome() == Check.Outcome.UNDECIDED)
                .map(Check::message)
                .distinct()
                .collect(Collectors.joining(" "));
        return judgements.stream()
                .min(Comparator.comparing(
                        judgement -> WORST_FIRST.indexOf(judgement.check().outcome())))
                .map(worst -> worst.check().outcome() == Check.Outcome.UNDECIDED
                        ? undecided(worst.check().name(), unchecked).over(worst.dataSpan())
                        : worst)
                .map(worst -> worst.assuming(assumptions));
    }
}
