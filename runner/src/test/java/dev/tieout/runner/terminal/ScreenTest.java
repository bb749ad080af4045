package dev.tieout.runner.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.tieout.Label;
import dev.tieout.runner.Cli;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScreenTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @Test
    void coloursOnlyATerminalThatAllowsIt() {
        Text label = Text.of(Label.VERIFIED);
        Screen.plain(out).line(label);
        Screen.terminal(out, 80, Map.of("NO_COLOR", "1")).line(label);
        Screen.terminal(out, 80, Map.of("TERM", "dumb")).line(label);
        Screen.terminal(out, 80, Map.of("NO_COLOR", "")).line(label);
        assertThat(printed().lines()).containsExactly("VERIFIED", "VERIFIED", "VERIFIED", "\033[1;32mVERIFIED\033[0m");
    }

    @Test
    void hangsProseBelowItsStartOnlyInATerminal() {
        Text prose = Text.of("The sum of net_amount on\ndelivered lines, shipping left out.");
        Screen.terminal(out, 40, Map.of()).paragraph(Text.of("Means  "), prose);
        Screen.plain(out).paragraph(Text.of("Means  "), prose);
        assertThat(printed()).isEqualTo("""
                Means  The sum of net_amount on
                       delivered lines, shipping left
                       out.
                Means  The sum of net_amount on delivered lines, shipping left out.
                """);
    }

    @Test
    void escapesControlsInJsonWithoutChangingTheValue() throws IOException {
        String text = "é\033\177\u009b\u202e" + Character.toString(0xE0041);
        Screen.plain(out).json(TextNode.valueOf(text));
        assertThat(printed().strip()).contains("é").doesNotContainPattern("\\p{C}");
        assertThat(Cli.JSON.readTree(printed()).asText()).isEqualTo(text);
    }

    private String printed() {
        return out.toString(StandardCharsets.UTF_8);
    }
}
