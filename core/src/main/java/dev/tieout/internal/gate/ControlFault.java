package dev.tieout.internal.gate;

import dev.tieout.Check;
import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cues;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A check that a metric's own control fails. Equalling such a control shows only that the mistake was made twice. */
public final class ControlFault {
    private ControlFault() {}

    /** The first static check that the control fails. The data must hold values for its parameters. */
    public static Optional<Check> find(
            Query control, Metric metric, @Nullable Period period, Registry registry, DataFacts data) {
        CheckInput input = new CheckInput(
                control,
                registry,
                data,
                Cues.NONE,
                metric,
                control,
                Stream.ofNullable(period).toList());
        return Stream.of(StaticCheck.values())
                .filter(check -> check != StaticCheck.PERIOD || metric.kind() != Metric.Kind.BALANCE)
                .map(check -> check.judge(input).check())
                .filter(check -> check.failed() && !FaultCode.SCHEMA_UNKNOWN_VALUE.is(check.code()))
                .findFirst();
    }
}
