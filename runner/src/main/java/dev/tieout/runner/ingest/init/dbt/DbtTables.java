package dev.tieout.runner.ingest.init.dbt;

import dev.tieout.runner.ingest.init.profile.Column;
import dev.tieout.runner.ingest.init.profile.Dimensions;
import dev.tieout.runner.ingest.init.profile.Guess;
import dev.tieout.runner.ingest.init.profile.Hint;
import dev.tieout.runner.ingest.init.profile.Naming;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.schema.Schema;
import dev.tieout.schema.SchemaTable;
import dev.tieout.text.Prose;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds each semantic model's table, and turns its entities and dimensions into that table's rules. */
public final class DbtTables {
    private final Map<DbtModel, SchemaTable> tables = new LinkedHashMap<>();
    private final Map<DbtModel, TableProfile> profiles = new LinkedHashMap<>();
    private final List<String> leftOut;

    public DbtTables(DbtProject project, Schema schema, List<String> leftOut) {
        this.leftOut = leftOut;
        leftOut.addAll(project.leftOut);
        for (DbtModel model : project.models) {
            try {
                tables.put(model, locate(model, schema));
            } catch (NotCarriedException e) {
                leftOut.add("Semantic model " + model.name() + ": " + e.getMessage() + ".");
            }
        }
    }

    /** A manifest made on a laptop names that laptop's schema, so the one table of that name in any schema will do. */
    private static SchemaTable locate(DbtModel model, Schema schema) {
        List<String> names = model.relation();
        if (names.isEmpty()) {
            throw new NotCarriedException(
                    "only dbt can tell its table's name, so run dbt parse and give target/semantic_manifest.json");
        }
        Optional<SchemaTable> exact = names.size() > 1 ? schema.table(names.get(0)) : Optional.empty();
        if (exact.isPresent()) {
            return exact.get();
        }
        String last = names.get(names.size() - 1);
        List<String> found = schema.tableNames().stream()
                .filter(name -> name.substring(name.lastIndexOf('.') + 1).equalsIgnoreCase(last))
                .toList();
        if (found.size() > 1) {
            throw new NotCarriedException("its table could be any of " + String.join(", ", found)
                    + ", so give the target/semantic_manifest.json of this warehouse");
        }
        return found.stream()
                .findFirst()
                .flatMap(schema::table)
                .orElseThrow(() -> new NotCarriedException("the warehouse has no table " + last));
    }

    public List<String> names() {
        return tables.values().stream().map(SchemaTable::name).toList();
    }

    public TableProfile profileOf(DbtModel model) {
        TableProfile profile = profiles.get(model);
        if (profile == null) {
            throw new NotCarriedException("the semantic model " + model.name() + " was left out");
        }
        return profile;
    }

    public void describe(List<TableProfile> profiled, Dimensions dimensions) {
        tables.forEach((model, table) -> profiled.stream()
                .filter(profile -> profile.table.equals(table))
                .forEach(profile -> profiles.put(model, profile)));
        profiles.forEach((model, profile) -> {
            profile.imported = true;
            profile.notes.add("dbt's semantic model " + model.name() + ".");
            model.entities().forEach(entity -> entity(model, entity, profile));
            model.dimensions().forEach(dimension -> dimension(model, dimension, profile, dimensions));
        });
    }

    private void entity(DbtModel model, DbtModel.Element entity, TableProfile profile) {
        String subject = "Entity " + entity.name() + " of " + model.name();
        Column column = DbtSql.column(entity.expr(), profile).orElse(null);
        if (column == null) {
            leftOut.add(subject + ": " + entity.expr() + " is not a column.");
            return;
        }
        if (entity.type().equals("primary")) {
            if (column.distinct() < column.filled()) {
                leftOut.add(subject + ": dbt calls it primary, but rows share their " + column.name() + ".");
            } else {
                profile.key = new Guess<>(List.of(column), "dbt's primary entity, and unique in the data.");
            }
            return;
        }
        List<TableProfile.Target> targets = profiles.entrySet().stream()
                .filter(other -> !other.getKey().equals(model)
                        && other.getKey().isIdentifiedBy(entity.name())
                        && !other.getKey().hasHistory())
                .flatMap(other -> target(other.getKey(), other.getValue(), entity.name()).stream())
                .distinct()
                .toList();
        if (targets.size() == 1) {
            profile.references.put(column, new Guess<>(targets.get(0), "dbt's entity " + entity.name() + "."));
        } else if (targets.size() > 1) {
            leftOut.add(subject + ": it leads to several tables, and a reference has one.");
        }
    }

    private static Optional<TableProfile.Target> target(DbtModel model, TableProfile profile, String entity) {
        return model.entity(entity)
                .flatMap(found -> DbtSql.column(found.expr(), profile))
                .filter(column ->
                        column.distinct() == column.filled() && Naming.isWritable(profile.table, column.name()))
                .map(column -> new TableProfile.Target(profile, column));
    }

    private void dimension(DbtModel model, DbtModel.Element dimension, TableProfile profile, Dimensions dimensions) {
        if (dimension.isTime()) {
            if (dimension.name().equalsIgnoreCase(model.defaultTime()) && profile.time == null) {
                profile.time = DbtSql.onlyColumnIn(dimension.expr(), profile)
                        .filter(column -> column.kind() == Column.Kind.DATE)
                        .map(column -> new Guess<>(column, "dbt's agg_time_dimension."))
                        .orElse(null);
                if (profile.time != null && dimension.granularity().matches("month|quarter|year")) {
                    profile.timeGrain = new Guess<>(dimension.granularity(), "dbt's time_granularity.");
                }
            }
            return;
        }
        String subject = "Dimension " + dimension.name() + " of " + model.name();
        Column column = DbtSql.column(dimension.expr(), profile).orElse(null);
        if (column == null || !Naming.isWritable(profile.table, column.name())) {
            leftOut.add(subject + ": it is not a plain column. Add it to the table or to a view, to slice by it.");
        } else if (Hint.SENSITIVE.fits(column.name())) {
            leftOut.add(subject + ": it is named like personal data.");
        } else {
            dimensions.add(
                    dimension.name(),
                    profile,
                    column,
                    "From dbt, with " + Prose.count(column.distinct(), "value") + ".");
        }
    }
}
