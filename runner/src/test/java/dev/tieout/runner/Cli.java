package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tieout.runner.cli.ProcessContext;
import dev.tieout.runner.cli.Tieout;
import dev.tieout.runner.demo.Everrest;
import dev.tieout.runner.terminal.Screen;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs the real command line in this process, in a folder of its own. */
public final class Cli {
    public static final String NOVEMBER = "order_ts >= '2025-11-01' AND order_ts < '2025-12-01'";
    public static final String ANY_STATUS = "SELECT SUM(net_amount) FROM fact_orders WHERE " + NOVEMBER;
    public static final String GMV = ANY_STATUS + " AND status = 'delivered'";
    public static final ObjectMapper JSON = new ObjectMapper();

    public final Map<String, String> environment = new HashMap<>();

    private final Path folder;
    private InputStream in = InputStream.nullInputStream();
    private int columns;

    public record Result(int exit, String out, String err) {
        public List<JsonNode> jsonLines() throws IOException {
            return JSON.readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
        }

        public JsonNode json() throws IOException {
            assertThat(out).as(err).hasLineCount(1);
            return JSON.readTree(out);
        }

        public void assertRefused(int code, String... words) {
            assertThat(err).startsWith("tieout: ").contains(words).doesNotContain("Exception", "\tat ");
            assertThat(out).isEmpty();
            assertThat(exit).isEqualTo(code);
        }
    }

    public Cli(Path folder) {
        this.folder = folder;
    }

    /** With a small Everrest, named by tieout.yaml. */
    public static Cli onEverrest(Path folder) throws IOException {
        Everrest.write(folder.resolve("everrest.db"), 2_000, Everrest.SEED);
        Everrest.writeRegistry(folder.resolve("registry.yaml"));
        return new Cli(folder).write("tieout.yaml", "db: everrest.db\nregistry: registry.yaml\ntoday: 2026-07-01\n");
    }

    public Path path(String name) {
        return folder.resolve(name);
    }

    public Cli write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
        return this;
    }

    /** The value for --model that gives these scripted replies. */
    public String scripted(String name, String... replies) throws IOException {
        write(name + ".json", JSON.writeValueAsString(replies));
        return "scripted:" + folder.resolve(name + ".json");
    }

    public Cli reading(String text) {
        return reading(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
    }

    public Cli reading(InputStream stream) {
        in = stream;
        return this;
    }

    public Cli inTerminal(int width) {
        columns = width;
        return this;
    }

    /** What SQLite itself says, to hold the product's figures against. */
    public double figure(String database, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(database));
                PreparedStatement query = connection.prepareStatement(sql);
                ResultSet result = query.executeQuery()) {
            assertThat(result.next()).isTrue();
            return result.getDouble(1);
        }
    }

    public static String dollars(double amount) {
        return String.format(Locale.US, "$%,.2f", amount);
    }

    public Result run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Result result = runInto(out, arguments);
        return new Result(result.exit(), out.toString(StandardCharsets.UTF_8), result.err());
    }

    public Result runInto(OutputStream out, String... arguments) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = Tieout.run(new ProcessContext(in, screen(out), screen(err), environment, folder), arguments);
        return new Result(exit, "", err.toString(StandardCharsets.UTF_8));
    }

    private Screen screen(OutputStream stream) {
        return columns == 0 ? Screen.plain(stream) : Screen.terminal(stream, columns, environment);
    }
}
