package dev.tieout.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyTextTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TestFactory
    Stream<DynamicTest> findsTheSqlOfEachExample() throws IOException {
        String examples;
        try (InputStream in = ReplyTextTest.class.getResourceAsStream("replies.txt")) {
            examples = new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        }
        return Arrays.stream(examples.split("(?m)^=== ")).skip(1).map(example -> {
            String[] parts = example.split("(?m)^--- gives$", 2);
            String[] nameAndReply = parts[0].split("\n", 2);
            String reply = nameAndReply[1];
            String sql = parts[1].strip().equals("whole") ? reply.strip() : parts[1].strip();
            return DynamicTest.dynamicTest(nameAndReply[0], () -> {
                assertThat(ReplyText.sql(reply)).isEqualTo(sql);
                assertThat(ReplyText.sql(reply.replace("\n", "\r\n")).replace("\r", ""))
                        .isEqualTo(sql);
            });
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NOT_IN_DATA",
                "**NOT_IN_DATA**",
                "```sql\nNOT_IN_DATA\n```",
                "```NOT_IN_DATA\n```",
                "NOT_IN_DATA: no prices are held.",
                "No table holds prices. NOT_IN_DATA",
                "<think>Hm.</think>\nNOT_IN_DATA",
                "{\"answer\": \"NOT_IN_DATA\"}"
            })
    void hearsNotInData(String reply) {
        assertThat(ReplyText.sql(reply)).isEmpty();
        assertThat(ReplyText.saysNotInData(reply)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"This is not a NOT_IN_DATA case.", "<think>\nNOT_IN_DATA?\n</think>\nI am unsure.", ""})
    void aMentionOfNotInDataIsNoClaim(String reply) {
        assertThat(ReplyText.saysNotInData(reply)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(",
                "{\"a\":",
                "[",
                "`",
                "```\n",
                "'",
                "\n",
                " ",
                "/*",
                "\n/*",
                ": with ",
                "</think>",
                "a;\n",
                "x\n"
            })
    void aReplyThatLoopsToTheLimitOverflowsNothing(String unit) {
        String loop = unit.repeat(AttemptMessages.REPLY_LIMIT / unit.length());
        assertThat(ReplyText.sql(loop)).isEmpty();
        assertThat(ReplyText.sql("SELECT a FROM t\n" + loop)).isSubstringOf("SELECT a FROM t\n" + loop);
    }

    @Test
    void findsTheSqlOfRecordedReplies() throws IOException {
        Path file = Path.of("../../shared/spider/replies.jsonl");
        assumeTrue(Files.exists(file), "Skipped: " + file + " is absent.");
        List<String> missed = new ArrayList<>();
        int judged = 0;
        for (String line : Files.readAllLines(file)) {
            JsonNode recorded = JSON.readTree(line);
            String reply = recorded.get("reply").asText();
            Optional<String> expected = byShape(recorded.get("shape").asText(), reply);
            String found = ReplyText.sql(reply);
            if (expected.isEmpty()) {
                assertThat(reply).startsWith(found);
                continue;
            }
            judged++;
            if (!found.equals(expected.get())) {
                missed.add(recorded.get("id").asText() + ": " + found);
            }
        }
        assertThat(missed).isEmpty();
        assertThat(judged).isEqualTo(105);
    }

    /** Where each shape keeps its SQL. A fragment of a sentence that merely starts like a query has no right answer. */
    private static Optional<String> byShape(String shape, String reply) throws IOException {
        return switch (shape) {
            case "think+fence" ->
                Optional.of(reply.substring(reply.lastIndexOf("```sql") + 6, reply.lastIndexOf("```"))
                        .strip());
            case "bare sql" -> reply.contains(" etc.") ? Optional.empty() : Optional.of(reply.strip());
            case "json action" ->
                Optional.of(JSON.readTree(reply).at("/action_input/sql").asText(""));
            case "sql then run-on prose" ->
                Optional.of(reply.substring(0, reply.indexOf("\\end{code}")).strip())
                        .filter(sql ->
                                sql.chars().filter(letter -> letter == '\'').count() % 2 == 0);
            default -> reply.regionMatches(true, 0, "select", 0, 6) ? Optional.empty() : Optional.of("");
        };
    }
}
