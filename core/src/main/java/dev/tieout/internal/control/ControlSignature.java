package dev.tieout.internal.control;

import dev.tieout.Control;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Definitions;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.signing.Digests;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Works out a metric's digests against the warehouse, and so whether its signature still holds. */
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
        Control.State state = state(metric, digest, () -> storedSql(metric, query, registry, catalog));
        return new Control(
                state,
                metric,
                metric.controlSql(),
                digest,
                signer(metric, state, registry).orElse(null));
    }

    /**
     * A formula is signed, and its signer proved, only while that is so for each of its inputs. Its text stands where
     * SQL would.
     */
    public static Control ofFormula(
            Metric metric,
            Formula formula,
            Registry registry,
            Function<String, Control> inputs,
            Supplier<String> definitions) {
        Map<String, String> digests = new TreeMap<>();
        formula.inputs().forEach(name -> digests.put(name, inputs.apply(name).digest()));
        String digest = Digests.ofFormula(metric, digests);
        Control.State state = state(metric, digest, definitions);
        return weakest(
                new Control(
                        state,
                        metric,
                        formula.toString(),
                        digest,
                        signer(metric, state, registry).orElse(null)),
                formula.inputs().stream().map(inputs).toList());
    }

    /** A control as signed, and as proved, as the weakest of it and of those that its figures also rest on. */
    public static Control weakest(Control own, List<Control> others) {
        List<Control> all = Stream.concat(Stream.of(own), others.stream()).toList();
        Control.State state = Stream.of(Control.State.STALE, Control.State.UNSIGNED)
                .filter(weak -> all.stream().anyMatch(control -> control.state() == weak))
                .findFirst()
                .orElse(own.state());
        Optional<Control.Signer> signer = all.stream()
                .flatMap(control -> Stream.ofNullable(control.signer()))
                .findFirst()
                .filter(first -> state == Control.State.SIGNED)
                .map(first -> new Control.Signer(first.name(), all.stream().allMatch(Control::isTrusted)));
        return new Control(state, own.metric(), own.sql(), own.digest(), signer.orElse(null));
    }

    /** The digest of the SQL that the warehouse stores behind a metric's controls and their dimensions. */
    public static String definitions(List<ControlQuery> controls, Registry registry, Catalog catalog) {
        List<String> each = controls.stream()
                .flatMap(control -> Stream.ofNullable(control.metric())
                        .map(metric -> storedSql(metric, control.query(), registry, catalog)))
                .toList();
        return each.size() == 1 ? each.get(0) : Digests.ofStoredSql(each);
    }

    private static String storedSql(Metric metric, Query query, Registry registry, Catalog catalog) {
        Stream<Table> ofListedDimensions = registry.dimensions().stream()
                .filter(dimension ->
                        metric.dimensions() != null && metric.dimensions().contains(dimension.name()))
                .flatMap(dimension -> catalog.find(dimension.column().table()).stream());
        List<Table> tables = Stream.concat(Walk.tables(query).stream(), ofListedDimensions)
                .flatMap(table -> catalog.reachedFrom(table).stream())
                .toList();
        return Digests.ofStoredSql(Definitions.behind(tables, metric.controlSql(), catalog).stream()
                .map(definition -> definition.name() + "\n" + definition.sql())
                .toList());
    }

    /** A signature with no {@code definitions} is of the first release, and holds on its digest alone. */
    private static Control.State state(Metric metric, String digest, Supplier<String> definitions) {
        Metric.Signature signed = metric.signed();
        if (signed == null) {
            return Control.State.UNSIGNED;
        }
        boolean holds = signed.digest().equals(digest)
                && (signed.definitions() == null || definitions.get().equals(signed.definitions()));
        return holds ? Control.State.SIGNED : Control.State.STALE;
    }

    private static Optional<Control.Signer> signer(Metric metric, Control.State state, Registry registry) {
        Metric.Signature signed = metric.signed();
        if (signed == null
                || state != Control.State.SIGNED
                || registry.allowedSigners().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(registry.provedSigner(metric)
                .map(name -> new Control.Signer(name, true))
                .orElseGet(() -> new Control.Signer(signed.by(), false)));
    }
}
