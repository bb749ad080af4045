package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Gate;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import dev.tieout.runner.input.Case;
import dev.tieout.runner.input.CaseLines;
import dev.tieout.runner.input.InputSource;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.Json;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Answers each line of a file of cases with a line of JSON, as it comes. A bad line costs only its own answer. */
record CaseBatch(WarehouseOptions warehouse, ProcessContext process) {
    /** What a command makes of one case. */
    record Result(ObjectNode json, Exit exit) {}

    Exit answer(InputSource source, BiFunction<Gate, Case, Result> work) {
        Registry registry = warehouse.loadRegistry();
        Gate.Settings settings = warehouse.settings();
        Path folder = source.folder().orElse(process.directory());
        try (Gates gates = new Gates(location -> Gate.open(registry, location, settings));
                CaseLines lines = new CaseLines(source, process.in())) {
            // A wrong --db is one mistake, not one for each line.
            warehouse.location(process).ifPresent(gates::at);
            return answerEach(lines, line -> work.apply(gates.at(locate(line, folder)), line));
        }
    }

    private Exit answerEach(CaseLines lines, Function<Case, Result> work) {
        Exit exit = Exit.OK;
        int errors = 0;
        String firstError = "";
        if (!lines.advance()) {
            process.err().lines("tieout: The batch holds no cases, so nothing was checked.");
            return exit;
        }
        do {
            JsonNode id = NullNode.getInstance();
            ObjectNode answer = Json.object().putNull("id");
            try {
                Case line = lines.current();
                id = line.id();
                Result result = work.apply(line);
                answer.setAll(result.json());
                exit = exit.orWorse(result.exit());
            } catch (RuntimeException | StackOverflowError thrown) {
                Failure failure = Failure.of(thrown);
                String message = "Line " + lines.number() + ": " + failure.message();
                answer.put("error", message);
                exit = exit.orWorse(failure.exit());
                firstError = errors++ == 0 ? message : firstError;
            }
            process.out().json(answer.set("id", id));
        } while (lines.advance());
        if (errors > 0) {
            process.err().lines("tieout: " + Prose.count(errors, "line") + " got an error. " + firstError);
        }
        return exit;
    }

    private String locate(Case line, Path folder) {
        return line.database()
                .map(database -> Gates.locate(database, folder))
                .or(() -> warehouse.location(process))
                .orElseThrow(
                        () -> new BadInputException("No warehouse is named. Give the line a \"db\", or give --db."));
    }
}
