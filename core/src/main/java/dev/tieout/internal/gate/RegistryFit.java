package dev.tieout.internal.gate;

import dev.tieout.Gate;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.resolve.Resolver;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Registry;
import dev.tieout.registry.TableRules;
import dev.tieout.registry.yaml.Nearest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the names in a registry that the warehouse does not have. */
final class RegistryFit {
    private final Catalog catalog;
    private final List<Gate.LintFinding> findings = new ArrayList<>();

    private RegistryFit(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Leaves out the rules and dimensions of the tables whose names are skipped. */
    static List<Gate.LintFinding> of(Registry registry, Catalog catalog, Predicate<String> skipped) {
        RegistryFit fit = new RegistryFit(catalog);
        for (TableRules rules : registry.tables()) {
            if (skipped.test(rules.name())) {
                continue;
            }
            fit.require(rules.line(), rules.name(), rules.name(), columnsOf(rules));
            rules.allReferences()
                    .forEach(target -> fit.require(rules.line(), rules.name(), target.table(), target.targetColumns()));
            catalog.find(rules.name()).ifPresent(table -> fit.requireCondition(table, registry));
        }
        for (Dimension dimension : registry.dimensions()) {
            if (skipped.test(dimension.column().table())) {
                continue;
            }
            fit.require(
                    dimension.line(),
                    dimension.name(),
                    dimension.column().table(),
                    Stream.concat(Stream.of(dimension.column().column()), Stream.ofNullable(dimension.parent()))
                            .toList());
        }
        return fit.findings;
    }

    private static List<String> columnsOf(TableRules rules) {
        List<String> columns = new ArrayList<>(rules.key());
        Stream.of(
                        rules.time(),
                        rules.calendar(),
                        rules.currency(),
                        rules.status() == null ? null : rules.status().column())
                .filter(Objects::nonNull)
                .forEach(columns::add);
        Stream.of(rules.entities().values(), rules.repeated().keySet(), rules.levels(), rules.sensitive())
                .forEach(columns::addAll);
        rules.allReferences().forEach(reference -> columns.addAll(reference.columns()));
        TableRules.Valid valid = rules.valid();
        if (valid != null) {
            columns.addAll(valid.of());
            columns.addAll(List.of(valid.from(), valid.until()));
        }
        return columns.stream().distinct().toList();
    }

    private void require(int line, String subject, String tableName, List<String> columns) {
        Optional<Table> table = catalog.find(tableName);
        if (table.isEmpty()) {
            findings.add(new Gate.LintFinding(
                    line,
                    subject,
                    FaultCode.REGISTRY_UNKNOWN_TABLE.toString(),
                    "The warehouse has no table " + tableName + "." + nearest(tableName, catalog.names())));
            return;
        }
        columns.stream()
                .filter(column -> table.get().indexOf(column) < 0)
                .forEach(column -> findings.add(new Gate.LintFinding(
                        line,
                        subject,
                        FaultCode.REGISTRY_UNKNOWN_COLUMN.toString(),
                        tableName + " has no column " + column + "."
                                + nearest(column, table.get().columnNames()))));
    }

    private void requireCondition(Table table, Registry registry) {
        TableRules rules = table.rules();
        if (rules.countedWhen() == null) {
            return;
        }
        try {
            String sql = "SELECT 1 FROM " + table.sqlName() + " WHERE (" + rules.countedWhen() + "\n)";
            Resolver.resolve(sql, catalog, registry.functions(), Set.of());
        } catch (FaultException e) {
            findings.add(new Gate.LintFinding(
                    rules.line(),
                    rules.name(),
                    FaultCode.REGISTRY_BAD_CONDITION.toString(),
                    "The counted_when of " + rules.name() + " cannot be used. " + e.forOwner()));
        }
    }

    private static String nearest(String name, List<String> names) {
        return names.isEmpty() ? "" : " Nearest: " + String.join(", ", Nearest.to(name, names)) + ".";
    }
}
