package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Seeded random queries and replies, made by damaging real ones. */
class GateFuzzTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 300);
    private static final List<String> SQL =
            List.of(("; ` ' \" [ ] ( ) , . * -- /* */ \n \0 \uD83D ? :start $1 0x 1e999 NULL"
                            + " SELECT FROM WHERE WITH AS ON JOIN UNION OVER CASE END NOT IN BY ;DELETE ;DROP ;VACUUM ;PRAGMA"
                            + " INSERT INTO UPDATE SET RETURNING fact_orders SUM( load_extension(")
                    .split(" "));
    private static final List<String> REPLY = List.of(
            "```",
            "```sql\n",
            "~~~",
            "\n",
            "\r\n",
            "<think>",
            "</think>",
            "{\"sql\": \"",
            "\"}",
            "\\u",
            "\\",
            "{",
            "}",
            "{figure}",
            "NOT_IN_DATA",
            "Here is the query: ",
            "SELECT",
            "WITH",
            ";",
            "'",
            "`",
            "**",
            "> ",
            "\0",
            "\uD83D",
            "$1",
            "%s");

    private final List<GateCase> cases = GateCase.fromJsonLines(Fixture.EVERREST.text("gate-cases.jsonl"));
    private final Random random = new Random(6);
    private final Gate gate = Fixture.EVERREST.gate();

    @Test
    void anyTextGetsAVerdictAndChangesNoByte() throws IOException {
        byte[] before = Files.readAllBytes(Fixture.EVERREST.database());
        int ran = 0;
        for (int round = 0; round < ROUNDS; round++) {
            GateCase real = pick(cases);
            List<String> words = new ArrayList<>(List.of(real.sql().split(" ")));
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                String word = random.nextBoolean() ? pick(SQL) : pick(words);
                int at = random.nextInt(words.size());
                words.set(at, pick(List.of("", word, word + " " + words.get(at))));
            }
            String sql = String.join(" ", words);

            Verdict verdict = survive(sql, () -> gate.check(real.question(), sql));

            assertThat(Fixture.codes(verdict)).as(sql).noneMatch(code -> code.endsWith("/crashed"));
            ran += verdict.rows().columns().isEmpty() ? 0 : 1;
        }
        assertThat(ran).isBetween(ROUNDS / 50, ROUNDS - 1);
        assertThat(Fixture.EVERREST.database()).hasBinaryContent(before);
    }

    @Test
    void anyReplyGetsAnAnswerAndOnlyTheRightFigurePasses() {
        String sql = "SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'";
        Question gmv = Question.of("What was GMV in November 2025?");
        String figure = Harness.withoutModel(gate).ask(gmv).sentence().replaceAll(".*(\\$[\\d,]+\\.\\d\\d).*", "$1");
        List<String> pieces = Stream.concat(REPLY.stream(), Collections.nCopies(8, sql).stream())
                .toList();
        int passed = 0;
        for (int round = 0; round < ROUNDS; round++) {
            List<String> replies = new ArrayList<>();
            Model model = messages -> {
                replies.add(Stream.generate(() -> pick(pieces))
                        .limit(random.nextInt(7))
                        .collect(Collectors.joining()));
                return Model.Reply.of(replies.get(replies.size() - 1));
            };

            Answer answer = survive(
                    replies, () -> Harness.of(gate, model).withRetries(1).ask(gmv));

            if (answer.label().passed()) {
                passed++;
                assertThat(answer.sentence()).as("%s", replies).contains(figure);
            }
        }
        assertThat(passed).isBetween(ROUNDS / 50, ROUNDS - 1);
    }

    private static <T> T survive(Object input, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException crash) {
            throw new AssertionError(input.toString(), crash);
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
