package dev.tieout.runner.ingest.init.dbt;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A semantic model, from any of the forms in which dbt writes one.
 *
 * @param relation the names that its table may have, the fullest first; none where they cannot be told
 * @param primaryEntity the entity that prefixes its dimensions where no column holds one
 */
record DbtModel(
        String name,
        List<String> relation,
        String defaultTime,
        String primaryEntity,
        List<Element> entities,
        List<Element> dimensions,
        List<DbtNode> measures) {
    private static final Pattern REF =
            Pattern.compile("ref\\(\\s*(?:['\"]\\w+['\"]\\s*,\\s*)?['\"]([^'\"]+)['\"]\\s*\\)");

    /** An entity or a dimension. */
    record Element(String name, String type, String expr, String granularity, DbtNode node) {
        static Element of(DbtNode node, DbtNode column) {
            String name = node.get("name").or(column.get("name")).text();
            DbtNode grain = node.get("type_params")
                    .get("time_granularity")
                    .or(node.get("granularity"))
                    .or(column.get("granularity"));
            String expr =
                    node.get("expr").or(column.get("name")).or(node.get("name")).text();
            return new Element(
                    name,
                    node.get("type").or(node).text().toLowerCase(Locale.ROOT),
                    expr,
                    grain.text().toLowerCase(Locale.ROOT),
                    node);
        }

        boolean isUnique() {
            return type.equals("primary") || type.equals("unique");
        }

        boolean isTime() {
            return type.equals("time");
        }
    }

    /** An item of {@code semantic_models}, in a project's YAML or in a manifest. */
    static DbtModel listed(DbtNode node, Function<String, List<String>> relations) {
        DbtNode relation = node.get("node_relation");
        String alias = relation.get("alias").text();
        Matcher ref = REF.matcher(node.get("model").text());
        return new DbtModel(
                node.name(),
                relation.isSet()
                        ? List.of(relation.get("schema_name").text() + "." + alias, alias)
                        : ref.matches() ? relations.apply(ref.group(1)) : List.of(),
                node.get("defaults").get("agg_time_dimension").text(),
                node.get("primary_entity").text(),
                elements(node.get("entities")).toList(),
                elements(node.get("dimensions")).toList(),
                node.get("measures").items());
    }

    /** A dbt model that has a {@code semantic_model}, whose elements are on its columns. */
    static DbtModel embedded(DbtNode model, List<String> relation) {
        return new DbtModel(
                model.get("semantic_model").get("name").or(model.get("name")).text(),
                relation,
                model.get("agg_time_dimension").text(),
                model.get("primary_entity").text(),
                onColumns(model, "entity", "entities"),
                onColumns(model, "dimension", "dimensions"),
                List.of());
    }

    private static Stream<Element> elements(DbtNode list) {
        return list.items().stream().map(item -> Element.of(item, new DbtNode(null)));
    }

    private static List<Element> onColumns(DbtNode model, String key, String derivedKey) {
        Stream<Element> own = model.get("columns").items().stream()
                .filter(column -> column.get(key).isSet())
                .map(column -> Element.of(column.get(key), column));
        return Stream.concat(own, elements(model.get("derived_semantics").get(derivedKey)))
                .toList();
    }

    Optional<Element> entity(String wanted) {
        return entities.stream()
                .filter(entity -> entity.name.equalsIgnoreCase(wanted))
                .findFirst();
    }

    Optional<Element> dimension(String wanted) {
        return dimensions.stream()
                .filter(dimension -> dimension.name.equalsIgnoreCase(wanted))
                .findFirst();
    }

    boolean isIdentifiedBy(String entity) {
        return entity(entity).filter(Element::isUnique).isPresent();
    }

    /** dbt joins such a model on dates as well as on the entity. */
    boolean hasHistory() {
        return dimensions.stream()
                .map(Element::node)
                .anyMatch(node -> node.get("validity_params")
                        .or(node.get("type_params").get("validity_params"))
                        .isSet());
    }

    boolean isPartitioned() {
        return dimensions.stream()
                .anyMatch(dimension -> dimension.node.get("is_partition").isSet());
    }
}
