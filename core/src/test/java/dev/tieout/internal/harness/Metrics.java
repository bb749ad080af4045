package dev.tieout.internal.harness;

import dev.tieout.registry.Metric;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Metrics for tests of wording, where the control does not matter. */
public final class Metrics {
    private Metrics() {}

    public static Metric of(String name, @Nullable String unit, String... aliases) {
        return of(name, unit, null, Metric.Kind.FLOW, aliases);
    }

    public static Metric of(
            String name, @Nullable String unit, @Nullable Integer decimals, Metric.Kind kind, String... aliases) {
        return new Metric(
                name,
                List.of(aliases),
                "Finance",
                "A definition.",
                "SELECT 1",
                null,
                unit,
                null,
                null,
                null,
                decimals,
                null,
                null,
                null,
                kind,
                null,
                1);
    }
}
