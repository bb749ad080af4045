package dev.tieout.transcripts;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Answer;
import dev.tieout.Label;
import dev.tieout.transcripts.format.Json;
import dev.tieout.transcripts.format.VerdictJson;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictJsonTest {
    @Test
    void aVerdictHasTheFieldsThatScriptsRead() {
        JsonNode verdict =
                VerdictJson.of("q1", Answers.verified().attempts().get(0).verdict());

        assertThat(Json.line(verdict))
                .startsWith("{\"id\":\"q1\",\"label\":\"REJECTED\"")
                .contains(
                        "\"control\":\"signed\"",
                        "\"binding\":{\"metric\":\"gmv\",\"start\":\"2025-11-01\",\"end\":\"2025-12-01\",\"by\":[],\"where\":{}}",
                        "{\"check\":\"grain\",\"outcome\":\"fail\",\"code\":\"grain/fan-out\",\"message\":\"The join repeats lines.\"",
                        "\"span\":{\"start\":7,\"end\":22,\"text\":\"SUM(net_amount)\"}",
                        "\"columns\":[\"gmv\"],\"rows\":[[187412.07]]",
                        "\"control_rows\":[[161020.50]]",
                        "\"difference\":26391.57,\"percent\":16.3902",
                        "\"feedback\":\"Too high.\"",
                        "\"caveats\":[]");
    }

    @ParameterizedTest
    @CsvSource({
        "1E+7, 10000000",
        "1.2E-9, 0.0000000012",
        "0E-8, 0.00000000",
        "12345678901234567890.12, 12345678901234567890.12"
    })
    void numbersArePlainAndExact(String cell, String printed) {
        assertThat(Json.line(VerdictJson.of(null, Answers.checked(Answers.figure(cell)))
                        .path("rows")))
                .isEqualTo("[[" + printed + "]]");
    }

    @Test
    void anAnswerListsItsAttempts() {
        JsonNode answer = VerdictJson.of(null, Answers.verified());

        assertThat(answer.path("answer").asText()).isEqualTo("GMV was $161,020.50.");
        assertThat(answer.path("attempts").findValuesAsText("label")).containsExactly("REJECTED", "VERIFIED");
        assertThat(answer.at("/attempts/0/sql").asText()).isEqualTo(Answers.WRONG_SQL);
        assertThat(answer.path("sql")).isEqualTo(answer.at("/attempts/1/sql"));
    }

    @Test
    void aRejectedAnswerGivesNoRowsOfItsOwn() {
        Answer passed = Answers.verified();
        Answer rejected = new Answer(
                passed.reading(),
                Label.REJECTED,
                "No query passed.",
                passed.phrasing(),
                passed.rows(),
                List.of(),
                List.of(),
                false,
                passed.attempts().subList(0, 1),
                "scripted",
                Map.of(),
                passed.provenance(),
                passed.askedAt());

        JsonNode answer = VerdictJson.of(null, rejected);

        assertThat(Json.line(answer.path("rows"))).isEqualTo("[]");
        assertThat(Json.line(answer.path("control_rows"))).isEqualTo("[[161020.50]]");
    }

    @Test
    void aReadingHasALabelOnlyWhereItStopsTheQuestion() {
        JsonNode ranked = VerdictJson.of("r1", Answers.ranked().reading());
        JsonNode unclear = VerdictJson.of("r2", Answers.unclear().reading());

        assertThat(ranked.has("label")).isFalse();
        assertThat(Json.line(ranked.path("binding")))
                .endsWith("\"by\":[\"category\"],\"where\":{\"region\":\"West\",\"tier\":[\"gold\",\"silver\"]},"
                        + "\"top\":3,\"order\":\"desc\",\"versus\":{\"start\":\"2025-10-01\",\"end\":\"2025-11-01\"}}");
        assertThat(unclear.path("binding").isNull()).isTrue();
        assertThat(unclear.path("label").asText()).isEqualTo("NEEDS_CLARIFICATION");
    }
}
