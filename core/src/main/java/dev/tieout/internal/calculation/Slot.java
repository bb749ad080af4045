package dev.tieout.internal.calculation;

import dev.tieout.registry.Period;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The period of one row of a result.
 *
 * @param period null for a metric that takes none
 * @param whole the period asked about, which a breakdown by time has cut this one from
 */
record Slot(@Nullable Period period, @Nullable Period whole) {
    static Slot of(@Nullable Period period) {
        return new Slot(period, period);
    }

    Period days() {
        return Objects.requireNonNull(period, "a calculation over time has a period");
    }

    Slot moved(UnaryOperator<Period> move) {
        return new Slot(move.apply(days()), move.apply(Objects.requireNonNull(whole)));
    }
}
