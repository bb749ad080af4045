package dev.tieout.internal.harness;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds what a model proposes in all that it wrote. It leaves out only reasoning, markup, prose and drafts. In doubt
 * it keeps text, for the gate to refuse.
 */
final class ReplyText {
    private static final String REASONING = "(?:think|thinking|thought|reasoning)";
    private static final Pattern REASONING_START = Pattern.compile("(?i)\\s*+(?:<" + REASONING + ">|\\[THINK])");
    private static final Pattern REASONING_END =
            Pattern.compile("(?i)(?:</" + REASONING + ">|\\[/THINK])(?![%'\"])|<\\|channel\\|>final<\\|message\\|>");
    private static final Pattern NOT_IN_DATA =
            Pattern.compile("(?m)(?:^|[:.])[ \\t*_`\"'#>]{0,9}NOT\\\\?_IN\\\\?_DATA(?![A-Za-z])");
    private static final Pattern SQL_FIELD = Pattern.compile("(?i)(?:final_?)?(?:sql|query|sql_?query|statement)");
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .build();

    private ReplyText() {}

    /** The reply without the reasoning that leads up to it; empty if the reasoning never ends. */
    static String answer(String reply) {
        // Some chat templates write the opening tag themselves, so a reply may hold only the closing one.
        boolean opened = REASONING_START.matcher(reply).lookingAt();
        int start = 0;
        for (Matcher end = REASONING_END.matcher(reply); end.find(); ) {
            if (opened
                    || reply.startsWith("\n", end.end())
                    || reply.startsWith("\n", end.start() - 1)
                    || end.group().startsWith("<|")) {
                start = end.end();
            }
        }
        String answer = reply.substring(start);
        return REASONING_START.matcher(answer).lookingAt() ? "" : answer.strip();
    }

    /** The SQL that is proposed, or the empty string. */
    static String sql(String reply) {
        String answer = answer(reply);
        List<String> statements = new ArrayList<>(inJson(answer));
        if (!statements.isEmpty()) {
            return choose(statements);
        }
        String malformed = "";
        String unfenced = "";
        for (Markdown.Part part : Markdown.parts(answer)) {
            List<String> fields = inJson(part.text());
            if (!fields.isEmpty()) {
                statements.addAll(fields);
            } else if (!part.fenced()) {
                String found = BareSql.find(part.text());
                if (BareSql.writes(found)) {
                    statements.add(found);
                } else if (unfenced.isEmpty()) {
                    unfenced = found;
                }
            } else if (BareSql.startsStatement(part.text())) {
                statements.add(part.text());
            } else if (!BareSql.find(part.text()).isEmpty() && part.mayBeSql()) {
                statements.add(part.text());
            } else if (part.saysSql() && !saysNotInData(part.text())) {
                malformed = part.text();
            }
        }
        if (!statements.isEmpty()) {
            return choose(statements);
        }
        return unfenced.isEmpty() ? malformed : unfenced;
    }

    static boolean saysNotInData(String reply) {
        return NOT_IN_DATA.matcher(answer(reply)).find();
    }

    /** The last query is the model's final word, unless it only explains a piece of an earlier one. */
    private static String choose(List<String> statements) {
        if (statements.size() > 1 && statements.stream().anyMatch(BareSql::writes)) {
            return statements.stream()
                    .map(statement -> statement.endsWith(";") ? statement : statement + "\n;")
                    .collect(Collectors.joining("\n"));
        }
        String chosen = "";
        String chosenFlat = "";
        for (String statement : statements) {
            String flat = statement.replaceAll("[\\s;]+", " ").strip();
            if (!chosenFlat.contains(flat) || chosenFlat.startsWith(flat)) {
                chosen = statement;
                chosenFlat = flat;
            }
        }
        return chosen;
    }

    private static List<String> inJson(String text) {
        int start = text.startsWith("[") ? 0 : text.indexOf('{');
        if (start < 0 || !BareSql.find(text.substring(0, start)).isEmpty()) {
            return List.of();
        }
        try {
            List<String> found = new ArrayList<>();
            collect(JSON.readTree(text.substring(start)), false, found);
            String after = BareSql.find(text.substring(text.lastIndexOf('}') + 1));
            if (!found.isEmpty() && BareSql.writes(after)) {
                found.add(after);
            }
            return found;
        } catch (JsonProcessingException notJson) {
            return List.of();
        }
    }

    private static void collect(JsonNode node, boolean named, List<String> found) {
        if (node.isObject()) {
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                collect(field.getValue(), SQL_FIELD.matcher(field.getKey()).matches(), found);
            }
        } else if (node.isArray()) {
            node.forEach(element -> collect(element, named, found));
        } else if (named && node.isTextual()) {
            Markdown.parts(node.asText()).stream()
                    .map(Markdown.Part::text)
                    .filter(BareSql::startsStatement)
                    .forEach(found::add);
        }
    }
}
