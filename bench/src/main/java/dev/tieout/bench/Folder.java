package dev.tieout.bench;

import dev.tieout.Gate;
import dev.tieout.registry.Registry;
import dev.tieout.runner.demo.Everrest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** The benchmark's files: Everrest's registry, its cases, and its warehouse in several sizes. */
public record Folder(Path path) {
    static final int SMALLEST = 1;

    /** Writes the registry, and a warehouse for each scale given after the folder. */
    public static void main(String[] arguments) throws IOException, SQLException {
        Folder folder = new Folder(Path.of(arguments[0]));
        Everrest.writeRegistry(folder.registryFile());
        for (String word : List.of(arguments).subList(1, arguments.length)) {
            int scale = Integer.parseInt(word);
            if (!Files.exists(folder.warehouse(scale))) {
                Path draft = folder.path().resolve("draft.db");
                Files.deleteIfExists(draft);
                Everrest.write(draft, Everrest.ORDERS * scale, Everrest.SEED);
                Files.move(draft, folder.warehouse(scale));
            }
        }
    }

    Path warehouse(int scale) {
        return path.resolve("everrest-" + scale + ".db");
    }

    Registry registry() {
        return Registry.load(registryFile());
    }

    /** Those that the engine takes as they are written, since the others have no bare run. */
    List<Case> cases() throws IOException, SQLException {
        try (Connection connection = connect(SMALLEST)) {
            return Case.read(path.resolve("gate-cases.jsonl")).stream()
                    .filter(each -> compiles(connection, each.sql()))
                    .toList();
        }
    }

    private static boolean compiles(Connection connection, String sql) {
        try {
            connection.prepareStatement(sql).close();
            return true;
        } catch (SQLException refused) {
            return false;
        }
    }

    Gate gate(int scale) {
        return Gate.open(
                registry(),
                warehouse(scale).toString(),
                Gate.Settings.standard().withToday(Everrest.DAY_AFTER).withTimeLimit(Duration.ofMinutes(2)));
    }

    Connection connect(int scale) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + warehouse(scale));
    }

    private Path registryFile() {
        return path.resolve("registry.yaml");
    }
}
