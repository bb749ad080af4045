package dev.tieout.documents;

import dev.tieout.Gate;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Small made-up books, January 2025 to June 2026, on one gate that all tests share. */
final class Books {
    static final Gate GATE = open("closed_through: 2026-06-30");

    private Books() {}

    static TieOut tieOut(Path... files) {
        return TieOut.of(GATE, List.of(files), TieOut.Options.standard());
    }

    /** Each figure as its place, what is printed and its outcome. */
    static List<String> outcomes(TieOut tieOut) {
        return tieOut.figures().stream()
                .map(figure -> figure.at() + " " + figure.claimed() + " "
                        + figure.outcome().word())
                .toList();
    }

    static String resource(String name) {
        try (InputStream text = Books.class.getResourceAsStream("/" + name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Gate open(String calendar) {
        return open(calendar, (registry, database) -> Gate.open(registry, database));
    }

    static Gate open(String calendar, BiFunction<Registry, String, Gate> opener) {
        try {
            Path database = Files.createTempFile("books", ".db");
            Path registry = Files.writeString(
                    Files.createTempFile("books", ".yaml"),
                    resource("books.yaml").replace("closed_through: 2026-06-30", calendar));
            Stream.of(database, registry).forEach(file -> file.toFile().deleteOnExit());
            try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                    Statement statement = connection.createStatement()) {
                statement.executeUpdate(resource("books.sql"));
            }
            return opener.apply(Registry.load(registry), database.toString());
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
