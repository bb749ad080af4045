package dev.tieout.transcripts.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.registry.signing.Sha256;
import java.util.HexFormat;
import java.util.Set;
import java.util.TreeSet;

/** SHA-256 over a canonical spelling of JSON. The spelling is part of format 1, so no library decides it. */
final class Hashes {
    private Hashes() {}

    /** Covers every field but {@code hash} itself, and so also the hash of the question before. */
    static String ofQuestion(ObjectNode question) {
        ObjectNode content = question.objectNode().setAll(question);
        content.remove("hash");
        return Sha256.hex(canonical(content));
    }

    static String canonical(JsonNode node) {
        StringBuilder out = new StringBuilder();
        spell(node, out);
        return out.toString();
    }

    private static void spell(JsonNode node, StringBuilder out) {
        if (node.isObject()) {
            Set<String> names = new TreeSet<>();
            node.fieldNames().forEachRemaining(names::add);
            out.append('{');
            String separator = "";
            for (String name : names) {
                quote(name, out.append(separator));
                spell(node.path(name), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else if (node.isArray()) {
            out.append('[');
            for (int i = 0; i < node.size(); i++) {
                spell(node.path(i), out.append(i == 0 ? "" : ","));
            }
            out.append(']');
        } else if (node.isTextual()) {
            quote(node.asText(), out);
        } else if (node.isNumber()) {
            out.append(Fields.bounded(node.decimalValue()).stripTrailingZeros().toPlainString());
        } else {
            out.append(node.asText());
        }
    }

    private static void quote(String text, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else if (c < ' ' || c > '~') {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                out.append(c);
            }
        }
        out.append('"');
    }
}
