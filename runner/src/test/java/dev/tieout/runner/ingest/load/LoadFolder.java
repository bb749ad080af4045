package dev.tieout.runner.ingest.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.runner.cli.ProcessContext;
import dev.tieout.runner.cli.Tieout;
import dev.tieout.runner.terminal.Screen;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Runs the real load command on data.csv and data.db in a folder. */
record LoadFolder(Path folder) {
    record Result(int exit, String out, String err) {
        void assertRefused(String... words) {
            assertThat(err).startsWith("tieout: ").contains(words).doesNotContain("Exception");
            assertThat(out).isEmpty();
            assertThat(exit).isEqualTo(2);
        }

        String succeeded() {
            assertThat(exit).as(err).isZero();
            return out;
        }
    }

    Result load(String csv, String... flags) throws IOException {
        return load(Files.writeString(folder.resolve("data.csv"), csv), flags);
    }

    Result load(Path file, String... flags) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        ProcessContext process = new ProcessContext(
                InputStream.nullInputStream(),
                Screen.plain(out),
                Screen.plain(err),
                Map.of("TIEOUT_DB", "data.db"),
                folder);
        int exit = Tieout.run(
                process,
                Stream.concat(Stream.of("load", file.toString()), Stream.of(flags))
                        .toArray(String[]::new));
        return new Result(exit, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    Path database() {
        return folder.resolve("data.db");
    }

    /** The first column of a query's rows, between spaces. */
    String query(String sql) throws SQLException {
        try (Connection connection = connect();
                PreparedStatement query = connection.prepareStatement(sql);
                ResultSet rows = query.executeQuery()) {
            StringJoiner values = new StringJoiner(" ");
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values.toString();
        }
    }

    void execute(String... statements) throws SQLException {
        try (Connection connection = connect()) {
            for (String sql : statements) {
                SqliteFile.execute(connection, sql);
            }
        }
    }

    List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + database());
    }
}
