package dev.tieout.registry.internal;

import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Statement;
import dev.tieout.registry.TableRules;
import dev.tieout.registry.Tie;
import java.util.List;

/** All that a registry says. */
public record Contents(
        List<Metric> metrics,
        List<TableRules> tables,
        List<Dimension> dimensions,
        List<String> functions,
        CalendarRules calendar,
        List<Statement> statements,
        List<Tie> ties) {

    /** A registry that has nothing but metrics. */
    public static Contents of(List<Metric> metrics) {
        return new Contents(metrics, List.of(), List.of(), List.of(), CalendarRules.standard(), List.of(), List.of());
    }
}
