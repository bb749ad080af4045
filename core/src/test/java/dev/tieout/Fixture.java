package dev.tieout;

import dev.tieout.registry.Registry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The warehouses that tests run on, each built once from its script. */
public enum Fixture {
    EVERREST,
    BILLING,
    CINEMA,
    TREASURY,
    FREIGHT,
    INSURER;

    private static final LocalDate TODAY = LocalDate.of(2026, 7, 1);
    private static final Map<Fixture, Gate> GATES = new ConcurrentHashMap<>();
    private static final Map<Fixture, Path> FILES = new ConcurrentHashMap<>();

    public Path resource(String name) {
        return Path.of("src/test/resources", name().toLowerCase(Locale.ROOT), name);
    }

    public String text(String name) {
        try {
            return Files.readString(resource(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The shared file, which no test may change. */
    public Path database() {
        return FILES.computeIfAbsent(this, fixture -> copy(Path.of("target", name() + ".db")));
    }

    public Path copy(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return execute(file, text("warehouse.sql"));
    }

    public Gate gate() {
        return GATES.computeIfAbsent(this, fixture -> open(Registry.load(resource("registry.yaml")), database()));
    }

    public static Gate open(Registry registry, Path database) {
        return Gate.open(registry, database.toString(), Gate.Settings.standard().withToday(TODAY));
    }

    public static Registry registry(Path folder, String yaml) {
        try {
            return Registry.load(Files.writeString(folder.resolve("registry.yaml"), yaml));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path execute(Path file, String script) {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("PRAGMA synchronous = OFF;" + script);
            return file;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A binding's figures from its control alone. */
    public static Verdict verdict(Gate gate, Binding binding) {
        return gate.inFittingSnapshot(now -> gate.control(now.reader().bound(Question.of(""), binding, List.of())));
    }

    public static List<String> codes(Verdict verdict) {
        return verdict.checks().stream().filter(Check::failed).map(Check::code).toList();
    }

    public static Check check(Verdict verdict, String name) {
        return verdict.checks().stream()
                .filter(check -> check.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
