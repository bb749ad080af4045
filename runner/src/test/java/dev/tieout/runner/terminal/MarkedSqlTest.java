package dev.tieout.runner.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Check;
import dev.tieout.Span;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MarkedSqlTest {
    @Test
    void underlinesThePieceAtFaultAndTheOneThatExplainsIt() {
        String sql = "SELECT\tSUM(fee)\r\nFROM m\r\n\tJOIN f\r\n\t  ON f.m = m.id\r\n";
        assertThat(print(80, sql, "SUM(fee)", "JOIN f\r\n\t  ON f.m = m.id")).isEqualTo("""
                  │ SELECT  SUM(fee)
                  │         ^^^^^^^^ grain
                  │ FROM m
                  │     JOIN f
                  │     ------ grain, related
                  │       ON f.m = m.id
                  │       -------------
                """);
    }

    @Test
    void countsWhatEachCharacterTakesOnScreen() {
        assertThat(print(80, "SELECT '売上😀e\u0301\033', SUM(x)", "SUM(x)", "SELECT")
                        .lines())
                .containsExactly(
                        "  │ SELECT '売上😀e\u0301<U+001B>', SUM(x)",
                        "  │ " + " ".repeat("SELECT '".length() + 6 + 1 + "<U+001B>', ".length()) + "^^^^^^ grain",
                        "  │ ------ grain, related");
    }

    @Test
    void breaksALongLineItselfSoThatTheUnderlineStaysBelowIt() {
        String sql = "SELECT merchant_name, tier, SUM(fee) FROM dim_merchant JOIN fact_orders";
        assertThat(print(41, sql, "SUM(fee)", "JOIN")).isEqualTo("""
                  │ SELECT merchant_name, tier, SUM(fee)
                  │                       grain ^^^^^^^^
                  │ FROM dim_merchant JOIN fact_orders
                  │                   ---- grain, related
                """);
    }

    private static String print(int columns, String sql, String fault, String related) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Check check =
                new Check("grain", Check.Outcome.FAIL, "grain/fan-out", "", null, span(sql, fault), span(sql, related));
        MarkedSql.print(Screen.terminal(out, columns, Map.of("NO_COLOR", "1")), sql, List.of(check));
        return out.toString(StandardCharsets.UTF_8);
    }

    private static Span span(String sql, String piece) {
        return new Span(sql.indexOf(piece), sql.indexOf(piece) + piece.length());
    }
}
