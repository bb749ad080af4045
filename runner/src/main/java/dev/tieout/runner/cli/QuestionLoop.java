package dev.tieout.runner.cli;

import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.input.InputLines;
import dev.tieout.runner.input.InputSource;
import dev.tieout.text.Inputs;
import dev.tieout.text.Prose;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Takes questions a line at a time until the input ends. One that fails does not end it. */
record QuestionLoop(ProcessContext process) {
    private static final Set<String> FAREWELLS = Set.of("exit", "quit", "bye");
    private static final String ONE_A_LINE =
            " Give one question on each line, of at most " + Prose.count(Inputs.LONGEST_QUESTION, "character") + ".";

    /** At a terminal it ends well. From a pipe it ends as its worst question did, and an empty one is a mistake. */
    Exit hold(Function<String, Exit> answer) {
        // The launcher says which streams are terminals.
        if (!System.getProperty("tieout.terminals", "").contains("in")
                || !process.out().isTerminal()) {
            return answerPiped(answer).orElseThrow(AskCommand::noQuestion);
        }
        process.err().lines("Ask a question, or follow on with one such as \"and in December?\". Ctrl-D ends.");
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .encoding(StandardCharsets.UTF_8)
                .build()) {
            // A question is text, in which ! and \ mean nothing.
            LineReader editor = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .build();
            Stream.generate(() -> edit(editor).strip())
                    .takeWhile(line -> !isFarewell(line))
                    .filter(line -> !line.isEmpty())
                    .forEach(line -> attempt(line, answer));
            return Exit.OK;
        } catch (IOException e) {
            throw new BadInputException(
                    "The terminal cannot be read: " + e.getMessage() + ". Give the question as an argument.", e);
        }
    }

    private Optional<Exit> answerPiped(Function<String, Exit> answer) {
        InputLines lines = new InputLines(new InputSource(null), process.in());
        Optional<Exit> worst = Optional.empty();
        while (lines.advance()) {
            Exit exit;
            try {
                String line = new String(lines.current(ONE_A_LINE), StandardCharsets.UTF_8).strip();
                if (isFarewell(line)) {
                    break;
                }
                exit = line.isEmpty() ? Exit.OK : attempt(line, answer);
            } catch (BadInputException tooLong) {
                exit = report(tooLong);
            }
            worst = Optional.of(worst.orElse(exit).orWorse(exit));
        }
        return worst;
    }

    private static boolean isFarewell(String line) {
        return FAREWELLS.contains(line.toLowerCase(Locale.ROOT));
    }

    private static String edit(LineReader editor) {
        try {
            return editor.readLine("tieout> ");
        } catch (UserInterruptException e) {
            return "";
        } catch (EndOfFileException e) {
            return "exit";
        }
    }

    private Exit attempt(String line, Function<String, Exit> answer) {
        try {
            return answer.apply(line);
        } catch (BadInputException | UnreachableException thrown) {
            return report(thrown);
        }
    }

    private Exit report(RuntimeException thrown) {
        Failure failure = Failure.of(thrown);
        process.err().lines("tieout: " + failure.message());
        return failure.exit();
    }
}
