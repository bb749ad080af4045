package dev.tieout.internal.check;

import dev.tieout.Check;
import dev.tieout.internal.sql.Fault;
import dev.tieout.registry.Period;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a check ended, and what a passed answer should say about it.
 *
 * @param assumptions such as "delivered order lines only"
 * @param dataSpan for the period check: the days that the measured table holds
 */
public record Judgement(
        Check check, List<String> assumptions, @Nullable Period dataSpan) {
    public static Judgement of(String name, Check.Outcome outcome, String message) {
        return new Judgement(new Check(name, outcome, null, message, null, null, null), List.of(), null);
    }

    public static Judgement pass(String name, String message) {
        return of(name, Check.Outcome.PASS, message);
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
        return new Judgement(
                check,
                Stream.concat(assumptions.stream(), more.stream()).distinct().toList(),
                dataSpan);
    }

    public Judgement over(@Nullable Period span) {
        return new Judgement(check, assumptions, span);
    }

    /** The first failure, else the first that is undecided, else the first pass, with the assumptions of all. */
    public static Optional<Judgement> worst(List<Judgement> judgements) {
        return Stream.of(Check.Outcome.FAIL, Check.Outcome.UNDECIDED, Check.Outcome.PASS, Check.Outcome.NOT_APPLICABLE)
                .flatMap(outcome -> judgements.stream()
                        .filter(judgement -> judgement.check().outcome() == outcome))
                .findFirst()
                .map(worst -> worst.assuming(judgements.stream()
                        .flatMap(each -> each.assumptions().stream())
                        .toList()));
    }
}
