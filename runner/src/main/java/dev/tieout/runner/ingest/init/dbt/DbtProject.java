package dev.tieout.runner.ingest.init.dbt;

import dev.tieout.registry.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The semantic models and metrics of a dbt project. */
public final class DbtProject {
    final List<DbtModel> models = new ArrayList<>();
    final Map<String, Definition> metrics = new LinkedHashMap<>();
    final List<String> leftOut = new ArrayList<>();

    /** @param model the semantic model that the metric is written inside; empty for one at the top level */
    record Definition(DbtNode node, String model) {
        /** The older form and the manifest keep under {@code type_params} what the newer has on the metric. */
        DbtNode parameters() {
            return node.get("type_params").or(node);
        }
    }

    private DbtProject() {}

    /**
     * Reads a manifest, or all of a project's YAML files.
     *
     * @param documents each file as maps, lists and scalars
     * @param renamed the models whose table may not have their name
     */
    public static DbtProject of(List<?> documents, Set<String> renamed) {
        DbtProject project = new DbtProject();
        List<DbtNode> files = documents.stream().map(DbtNode::new).toList();
        Function<String, List<String>> relations =
                model -> renamed.contains(model) ? List.of() : relation(model, files);
        for (DbtNode file : files) {
            file.get("metrics").items().forEach(metric -> project.define(metric, ""));
            for (DbtNode model : file.get("semantic_models").items()) {
                project.add(DbtModel.listed(model, relations), model.isDisabled());
            }
            for (DbtNode model : file.get("models").items()) {
                if (model.get("semantic_model").isSet()) {
                    DbtModel read = DbtModel.embedded(model, relations.apply(model.name()));
                    project.add(
                            read,
                            model.isDisabled() || model.get("semantic_model").isDisabled());
                    model.get("metrics").items().forEach(metric -> project.define(metric, read.name()));
                }
            }
            file.get("saved_queries")
                    .items()
                    .forEach(query -> project.leftOut.add("Saved query " + query.name() + ": a registry has none."));
        }
        project.models.forEach(project::defineProxies);
        if (project.models.isEmpty()) {
            throw new BadInputException("The dbt project has no semantic models. Give the folder that holds"
                    + " dbt_project.yml, or target/semantic_manifest.json, from dbt 1.6 or later.");
        }
        return project;
    }

    private static List<String> relation(String model, List<DbtNode> files) {
        DbtNode properties = files.stream()
                .flatMap(file -> file.get("models").items().stream())
                .filter(item -> item.name().equals(model))
                .findFirst()
                .orElse(new DbtNode(null));
        return properties.get("versions").isSet()
                ? List.of()
                : List.of(properties
                        .get("config")
                        .get("alias")
                        .or(new DbtNode(model))
                        .text());
    }

    private void add(DbtModel model, boolean disabled) {
        if (disabled) {
            leftOut.add("Semantic model " + model.name() + ": it is not enabled.");
        } else if (models.stream().anyMatch(other -> other.name().equals(model.name()))) {
            throw twice("semantic model", model.name());
        } else {
            models.add(model);
        }
    }

    private void define(DbtNode metric, String model) {
        if (metric.isDisabled()) {
            leftOut.add("Metric " + metric.name() + ": it is not enabled.");
        } else if (metric.name().isEmpty()) {
            leftOut.add("A metric: it has no name.");
        } else if (metrics.putIfAbsent(metric.name().toLowerCase(Locale.ROOT), new Definition(metric, model)) != null) {
            throw twice("metric", metric.name());
        }
    }

    private void defineProxies(DbtModel model) {
        for (DbtNode measure : model.measures()) {
            if (measure.get("create_metric").isSet() && !measure.name().isEmpty()) {
                Map<String, Object> proxy = Map.of(
                        "name", measure.name(),
                        "type", "simple",
                        "label", measure.get("label").text(),
                        "description", measure.get("description").text(),
                        "measure", measure.name());
                metrics.putIfAbsent(measure.name().toLowerCase(Locale.ROOT), new Definition(new DbtNode(proxy), ""));
            }
        }
    }

    private static BadInputException twice(String what, String name) {
        return new BadInputException("The dbt project defines the " + what + " " + name + " twice. Keep one.");
    }
}
