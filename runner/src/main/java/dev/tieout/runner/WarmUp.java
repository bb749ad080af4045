package dev.tieout.runner;

import dev.tieout.Gate;
import dev.tieout.Question;
import dev.tieout.Verdict;
import dev.tieout.registry.Registry;
import dev.tieout.registry.signing.Sha256;
import dev.tieout.runner.terminal.Report;
import dev.tieout.runner.terminal.Screen;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Currency;
import java.util.Locale;

/**
 * Checks a sample query on a spare core while the flags and the registry are read, so that a short command finds the
 * gate's code loaded and linked. The sample has a gate of its own, and nothing of it reaches the command.
 */
final class WarmUp implements Runnable {
    private static final String SQL =
            "SELECT SUM(amount) FROM sales WHERE status = 'paid' AND sold_at >= '2026-02-01' AND sold_at < '2026-03-01'";

    private final Path sample;

    WarmUp(Path sample) {
        this.sample = sample;
    }

    /** The launcher names the sample for the commands that gain by it. */
    static void start() {
        String sample = System.getProperty("tieout.sample");
        if (sample != null && Runtime.getRuntime().availableProcessors() > 1) {
            Thread thread = new Thread(new WarmUp(Path.of(sample)), "warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    void writeSample() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + sample.toUri());
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("""
                    CREATE TABLE sales (id INTEGER PRIMARY KEY, sold_at TEXT, status TEXT, amount REAL);
                    INSERT INTO sales VALUES (1, '2026-01-31 09:00:00', 'paid', 1.5), (2, '2026-02-14 09:00:00', 'paid', 2.5),
                        (3, '2026-02-15 09:00:00', 'void', 4), (4, '2026-03-01 09:00:00', 'paid', 8)
                    """);
        }
    }

    /** Goes in the order in which a command needs things, so as to stay ahead of it. */
    Verdict checkSample() {
        try (Gate gate = Gate.open(Registry.empty(), sample.toString())) {
            Sha256.hex(SQL);
            Verdict verdict = gate.check(Question.of(""), SQL);
            Report report = new Report(Screen.plain(OutputStream.nullOutputStream()));
            report.verdict(verdict);
            report.fact("Currency", Currency.getInstance("USD").getSymbol(Locale.US));
            return verdict;
        }
    }

    @Override
    public void run() {
        try {
            checkSample();
        } catch (RuntimeException | Error toldByTheCommandIfItMatters) {
            return;
        }
    }
}
