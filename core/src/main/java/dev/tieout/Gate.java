package dev.tieout;

import dev.tieout.registry.Registry;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Judges SQL against a warehouse and a registry. It never changes the warehouse. */
@SuppressWarnings("DoNotCallSuggester")
public final class Gate implements AutoCloseable {
    private Gate() {}

    /**
     * Limits, and the day that relative periods count from.
     *
     * @param today null for the clock
     */
    public record Settings(@Nullable LocalDate today, Duration timeLimit, int rowLimit) {
        /** The clock, 15 seconds for a query and 10,000 rows. */
        public static Settings standard() {
            return new Settings(null, Duration.ofSeconds(15), 10_000);
        }

        public Settings withToday(@Nullable LocalDate day) {
            return new Settings(day, timeLimit, rowLimit);
        }

        public Settings withTimeLimit(Duration limit) {
            return new Settings(today, limit, rowLimit);
        }

        public Settings withRowLimit(int limit) {
            return new Settings(today, timeLimit, limit);
        }
    }

    /** Something wrong with a registry that only the warehouse can show. */
    public record LintFinding(int line, String subject, String code, String message) {}

    /** Opens a warehouse, given as a SQLite file or a JDBC URL. */
    public static Gate open(Registry registry, String database) {
        return open(registry, database, Settings.standard());
    }

    public static Gate open(Registry registry, String database, Settings settings) {
        throw new UnsupportedOperationException();
    }

    /** Works out which control and period a question asks for. */
    public Reading read(Question question) {
        throw new UnsupportedOperationException();
    }

    public Verdict check(Question question, String sql) {
        return check(read(question), sql);
    }

    /** Runs the six checks. Blank SQL is rejected with {@code schema/no-sql}. */
    public Verdict check(Reading reading, String sql) {
        throw new UnsupportedOperationException();
    }

    /** The control's own figures for a bound reading, with no model and no other query. */
    public Verdict control(Reading reading) {
        throw new UnsupportedOperationException();
    }

    /** Holds the registry against the warehouse, and puts each control through the gate. */
    public List<LintFinding> lint() {
        throw new UnsupportedOperationException();
    }

    /** The DDL and row counts, as a model may see them. */
    public String describeSchema() {
        throw new UnsupportedOperationException();
    }

    /** The SQL dialect to write, such as "SQLite". */
    public String dialect() {
        throw new UnsupportedOperationException();
    }

    public Provenance provenance() {
        throw new UnsupportedOperationException();
    }

    public Registry registry() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
