package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;

/**
 * A query and the verdict that it must get.
 *
 * @param fails a check or a code that must be among those that fail; empty for none in particular
 */
record GateCase(String id, Question question, String sql, Label expect, String fails) {

    static List<GateCase> fromJsonLines(String text) {
        return text.lines().map(GateCase::fromJson).toList();
    }

    private static GateCase fromJson(String line) {
        JsonNode node;
        try {
            node = new ObjectMapper().readTree(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Question question = Question.of(node.path("question").asText())
                .withMetric(node.path("metric").textValue())
                .withPeriod(node.path("period").textValue());
        for (JsonNode dimension : node.path("by")) {
            question = question.by(dimension.asText());
        }
        for (Map.Entry<String, JsonNode> filter : node.path("where").properties()) {
            question = question.where(filter.getKey(), filter.getValue().asText());
        }
        return new GateCase(
                node.path("id").asText(),
                question,
                node.path("sql").asText(),
                Label.valueOf(node.path("expect").asText()),
                node.path("fails").asText().replaceFirst("^any$", ""));
    }

    /**
     * Reads SQL in which {@code -- Question: ...} sets the question, and each {@code -- LABEL [code]} line starts a
     * query. {@code -- Control: ...} gives the question a control.
     */
    static List<GateCase> fromSql(String text) {
        List<GateCase> cases = new ArrayList<>();
        Question question = Question.of("");
        Matcher part = Pattern.compile(
                        "(?ms)^-- (Question:|Control:|[A-Z_]{7,})( [^\\n]*)?\\n(.*?)(?=^-- (?:Question:|Control:|[A-Z_]{7,})|\\z)")
                .matcher(text);
        while (part.find()) {
            String detail = Objects.requireNonNullElse(part.group(2), "").strip();
            if (part.group(1).equals("Question:")) {
                question = Question.of(detail);
            } else if (part.group(1).equals("Control:")) {
                question = question.withControlSql(detail);
            } else {
                String sql = part.group(3).strip();
                cases.add(
                        new GateCase(question.text() + " " + sql, question, sql, Label.valueOf(part.group(1)), detail));
            }
        }
        return cases;
    }

    DynamicTest on(Gate gate) {
        return DynamicTest.dynamicTest(id, () -> {
            Verdict verdict = gate.check(question, sql);
            String account = id + "\n" + verdict.feedback() + verdict.caveats();
            assertThat(verdict.label()).as(account).isEqualTo(expect);
            if (expect == Label.REJECTED) {
                assertThat(Fixture.codes(verdict))
                        .as(account)
                        .anyMatch(code -> code.startsWith(fails))
                        .noneMatch(code -> code.endsWith("/crashed"));
            } else if (!fails.isEmpty()) {
                assertThat(verdict.checks())
                        .as(account)
                        .anyMatch(check -> fails.equals(
                                check.name() + " " + check.outcome().name().toLowerCase(Locale.ROOT)));
            }
            for (Check failure : verdict.checks().stream().filter(Check::failed).toList()) {
                assertThat(failure.hint()).as(account).isNotBlank();
                assertThat(failure.span() != null || failure.code().equals("schema/no-sql"))
                        .as(account + " names its piece")
                        .isTrue();
            }
        });
    }
}
