package dev.tieout.internal.control;

import dev.tieout.Control;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.signing.Digests;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Works out a metric's digest against the warehouse, and so whether its signature still holds. */
public final class ControlSignature {
    private ControlSignature() {}

    static Control ofSql(Metric metric, Query query, Registry registry, Catalog catalog) {
        List<Table> read = Walk.tables(query);
        Map<String, String> views = new TreeMap<>();
        read.stream().filter(table -> table.viewSql() != null).forEach(view -> views.put(view.name(), view.viewSql()));
        // The tables that the database's own keys lead to give the control meaning too, through their dimensions.
        List<String> names = read.stream()
                .flatMap(table -> catalog.reachedFrom(table).stream())
                .map(table -> table.rules().name())
                .distinct()
                .toList();
        String digest = Digests.ofMetric(registry, metric, names, views);
        return new Control(state(metric, digest), metric, metric.controlSql(), digest);
    }

    /** A formula is signed only while each of its inputs is. Its text stands where SQL would. */
    public static Control ofFormula(Metric metric, Formula formula, Function<String, Control> inputs) {
        Map<String, String> digests = new TreeMap<>();
        formula.inputs().forEach(name -> digests.put(name, inputs.apply(name).digest()));
        String digest = Digests.ofFormula(metric, digests);
        List<Control.State> states = new ArrayList<>(List.of(state(metric, digest)));
        formula.inputs().forEach(name -> states.add(inputs.apply(name).state()));
        Control.State weakest = states.contains(Control.State.STALE)
                ? Control.State.STALE
                : states.contains(Control.State.UNSIGNED) ? Control.State.UNSIGNED : Control.State.SIGNED;
        return new Control(weakest, metric, formula.toString(), digest);
    }

    private static Control.State state(Metric metric, String digest) {
        return metric.signed() == null
                ? Control.State.UNSIGNED
                : metric.signed().digest().equals(digest) ? Control.State.SIGNED : Control.State.STALE;
    }
}
