package dev.tieout.transcripts.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Period;
import dev.tieout.text.Prose;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A binding to JSON and back. What a binding does not use is left out, so older transcripts keep their hashes. */
public final class BindingJson {
    private BindingJson() {}

    public static @Nullable ObjectNode write(@Nullable Binding binding) {
        if (binding == null) {
            return null;
        }
        Period period = binding.period();
        ObjectNode node = Json.object()
                .put("metric", binding.metric())
                .put("start", period == null ? null : period.start().toString())
                .put("end", period == null ? null : period.end().toString());
        node.set("by", VerdictJson.texts(binding.by()));
        node.set("where", values(binding.where()));
        Binding.Ranking ranking = binding.ranking();
        if (ranking != null) {
            node.put("top", ranking.top()).put("order", ranking.descending() ? "desc" : "asc");
        }
        if (binding.versus() != null) {
            node.set("versus", VerdictJson.period(binding.versus()));
        }
        if (!binding.excluding().isEmpty()) {
            node.set("excluding", values(binding.excluding()));
        }
        binding.periods().forEach(each -> node.withArrayProperty("periods").add(VerdictJson.period(each)));
        putIfGiven(node, "statement", binding.statement());
        putCalculation(node, binding.calculation());
        return node;
    }

    static void putCalculation(ObjectNode node, Calculation calculation) {
        putIfGiven(node, "less", calculation.less());
        putIfGiven(node, "balance", calculation.balance());
        putIfGiven(node, "average_per", calculation.averagePer());
        putIfGiven(node, "percent_of", calculation.percentOf());
        if (!calculation.whole().isEmpty()) {
            node.set("whole", values(calculation.whole()));
        }
        calculation.shareOf().forEach(name -> node.withArrayProperty("share_of").add(name));
        Calculation.Plan plan = calculation.plan();
        if (plan != null) {
            node.put(plan.alone() ? "plan" : "against", plan.name());
            if (plan.against() != null) {
                node.put("other_plan", plan.against());
            }
        }
        putIfGiven(node, "growth", calculation.growth());
        putIfGiven(node, "contrast", calculation.contrast());
    }

    private static void putIfGiven(ObjectNode node, String name, @Nullable Object value) {
        if (value != null) {
            node.put(name, value instanceof Enum<?> constant ? Prose.word(constant) : value.toString());
        }
    }

    static ObjectNode values(Map<String, List<String>> byDimension) {
        ObjectNode node = Json.object();
        new TreeMap<>(byDimension)
                .forEach((dimension, values) -> node.set(
                        dimension, values.size() == 1 ? node.textNode(values.get(0)) : VerdictJson.texts(values)));
        return node;
    }

    /** A binding that came from outside, as {@link #write} gave it. */
    public static Binding read(JsonNode binding) {
        try {
            return read(new Fields(binding, "binding"));
        } catch (Fields.Damaged damaged) {
            throw new BadInputException("That is no binding: " + damaged.getMessage(), damaged);
        }
    }

    static Binding read(Fields binding) {
        return new Binding(
                binding.at("metric").orNull(Fields::text),
                binding.at("start").orNull(present -> QuestionDecoder.period(binding)),
                binding.at("by").texts(),
                values(binding.at("where")),
                binding.at("top")
                        .orNull(top -> new Binding.Ranking(
                                top.count(), binding.at("order").text().equals("desc"))),
                binding.at("versus").orNull(QuestionDecoder::period),
                Objects.requireNonNullElse(binding.at("excluding").orNull(BindingJson::values), Map.of()),
                Objects.requireNonNullElse(
                        binding.at("periods").orNull(list -> list.list(QuestionDecoder::period)), List.of()),
                binding.at("statement").orNull(Fields::text),
                calculation(binding));
    }

    static Calculation calculation(Fields fields) {
        String other = fields.at("other_plan").orNull(Fields::text);
        Calculation.Plan alone = fields.at("plan").orNull(name -> new Calculation.Plan(name.text(), true, other));
        return new Calculation(
                fields.at("balance").orNull(part -> part.oneOf(Calculation.Balance.class)),
                fields.at("average_per").orNull(Fields::text),
                fields.at("percent_of").orNull(Fields::text),
                Objects.requireNonNullElse(fields.at("share_of").orNull(Fields::texts), List.of()),
                alone != null
                        ? alone
                        : fields.at("against").orNull(name -> new Calculation.Plan(name.text(), false, other)),
                fields.at("growth").orNull(since -> since.oneOf(Calculation.Growth.class)),
                fields.at("contrast").orNull(Fields::text),
                Objects.requireNonNullElse(fields.at("whole").orNull(BindingJson::values), Map.of()),
                fields.at("less").orNull(Fields::text));
    }

    static Map<String, List<String>> values(Fields byDimension) {
        return byDimension.map(value -> value.node().isArray() ? value.texts() : List.of(value.text()));
    }
}
