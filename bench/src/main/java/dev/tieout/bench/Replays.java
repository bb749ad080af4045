package dev.tieout.bench;

import dev.tieout.Answer;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Model;
import dev.tieout.transcripts.Replay;
import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Times the replay of 1,000 scripted attempts on a new gate, against running the SQL of each once. */
public final class Replays {
    private static final int ATTEMPTS = 1_000;
    private static final int ROUNDS = 3;

    private Replays() {}

    public static void main(String[] arguments) throws Exception {
        Folder folder = new Folder(Path.of(arguments[0]));
        Path transcript = folder.path().resolve("transcript.json");
        Files.deleteIfExists(transcript);
        List<String> queries = record(folder, transcript);
        Stopwatch replayed = new Stopwatch();
        Stopwatch bare = new Stopwatch();
        for (int round = 0; round < ROUNDS; round++) {
            try (Connection connection = folder.connect(Folder.SMALLEST)) {
                for (String sql : queries) {
                    bare.time(() -> BareQuery.run(connection, sql));
                }
            }
            List<Replay.Difference> differences = replayed.time(() -> {
                try (Gate gate = folder.gate(Folder.SMALLEST)) {
                    return Replay.run(transcript, gate).differences();
                }
            });
            if (!differences.isEmpty()) {
                throw new IllegalStateException(differences.get(0).message());
            }
        }
        replayed.report("Replay of " + queries.size() + " attempts", bare);
    }

    /** Each case's query is the first attempt, and its right query the second where one is needed. */
    private static List<String> record(Folder folder, Path transcript) throws IOException, SQLException {
        List<Case> cases = folder.cases();
        List<String> queries = new ArrayList<>();
        try (Gate gate = folder.gate(Folder.SMALLEST)) {
            for (int index = 0; queries.size() < ATTEMPTS; index++) {
                Case each = cases.get(index % cases.size());
                Iterator<String> script = List.of(each.sql(), each.rightSql()).iterator();
                Model model = messages -> Model.Reply.of(script.hasNext() ? script.next() : "");
                Answer answer = Harness.of(gate, model).withRetries(1).ask(each.question());
                Transcript.append(transcript, null, answer);
                Stream.of(each.sql(), each.rightSql())
                        .limit(answer.attempts().size())
                        .forEach(queries::add);
            }
        }
        return queries;
    }
}
