package dev.tieout.registry.internal;

import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.TableRules;
import java.util.List;

/** All that a registry says. */
public record Contents(
        List<Metric> metrics,
        List<TableRules> tables,
        List<Dimension> dimensions,
        List<String> functions,
        CalendarRules calendar) {}
