package dev.tieout.internal.sql.facts;

import dev.tieout.registry.Period;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The days that the filters on one use of a table allow. Their rows are counted only when that is needed. */
public final class AllowedDays {
    private final Timeline timeline;
    private final AllowedValues allowedValues;
    private final @Nullable Period range;
    private final Supplier<DayCounts.Taken> count;
    private DayCounts.@Nullable Taken taken;

    AllowedDays(
            Timeline timeline, AllowedValues allowedValues, @Nullable Period range, Supplier<DayCounts.Taken> count) {
        this.timeline = timeline;
        this.allowedValues = allowedValues;
        this.range = range;
        this.count = count;
    }

    public Timeline timeline() {
        return timeline;
    }

    public AllowedValues allowedValues() {
        return allowedValues;
    }

    /** The period that the filters spell out, where they take all its rows and no others whatever the table holds. */
    public Optional<Period> range() {
        return Optional.ofNullable(range);
    }

    /** The days of which they let in some row. */
    public DaySet touched() {
        return taken().touched();
    }

    /** The days on which they let in every moment. */
    public DaySet whole() {
        return taken().whole();
    }

    private DayCounts.Taken taken() {
        if (taken == null) {
            taken = count.get();
        }
        return taken;
    }
}
