package dev.tieout.runner.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.tieout.Question;
import dev.tieout.registry.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One line of a batch. A field of the wrong kind is refused when it is asked for. */
public final class Case implements QuestionFields.Fields {
    private final JsonNode fields;

    public Case(JsonNode fields) {
        this.fields = fields;
    }

    /** As it was given, so that a number stays a number. */
    public JsonNode id() {
        return fields.has("id") ? fields.get("id") : NullNode.getInstance();
    }

    public Question question() {
        return QuestionFields.read(this);
    }

    public String sql() {
        String sql = text("sql");
        if (sql == null) {
            throw new BadInputException("The case has no \"sql\". Give the query under that name.");
        }
        return sql;
    }

    public Optional<String> database() {
        return Optional.ofNullable(text("db")).filter(database -> !database.isBlank());
    }

    @Override
    public @Nullable String text(String name) {
        JsonNode value = fields.path(name);
        if (value.isMissingNode() || value.isNull()) {
            return null;
        }
        if (!value.isTextual() && !value.isIntegralNumber()) {
            refuse(name, "\"" + name + "\" must be text, in double quotes.");
        }
        return value.asText();
    }

    @Override
    public List<String> texts(String name) {
        return texts(name, fields.path(name));
    }

    private List<String> texts(String name, JsonNode value) {
        List<JsonNode> items = value.isArray() ? value.valueStream().toList() : List.of(value);
        if (items.stream().anyMatch(item -> item.isContainerNode() || item.isNull())) {
            refuse(name, "\"" + name + "\" must hold text, or a list of texts.");
        }
        return items.stream().map(JsonNode::asText).toList();
    }

    @Override
    public Map<String, List<String>> textsByName(String name) {
        if (!fields.path(name).isObject()) {
            refuse(name, "\"" + name + "\" must be a map, such as {\"region\": \"North\"}.");
        }
        Map<String, List<String>> map = new LinkedHashMap<>();
        fields.path(name).properties().forEach(entry -> map.put(entry.getKey(), texts(name, entry.getValue())));
        return map;
    }

    @Override
    public boolean filled(String name) {
        JsonNode value = fields.path(name);
        return value.isContainerNode() ? !value.isEmpty() : !value.asText("").isBlank();
    }

    @Override
    public void refuse(String name, String message) {
        throw new BadInputException(message);
    }
}
