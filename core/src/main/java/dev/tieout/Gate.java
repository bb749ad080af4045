package dev.tieout;

import dev.tieout.internal.check.probe.Subsets;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.gate.Calculations;
import dev.tieout.internal.gate.CheckPipeline;
import dev.tieout.internal.gate.Lint;
import dev.tieout.internal.gate.QuestionReader;
import dev.tieout.internal.gate.RowsBehind;
import dev.tieout.internal.gate.SchemaText;
import dev.tieout.internal.gate.Snapshot;
import dev.tieout.internal.gate.Ties;
import dev.tieout.internal.question.route.Route;
import dev.tieout.internal.warehouse.Engine;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.internal.warehouse.WarehousePool;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Judges SQL against a warehouse and a registry. It never changes the warehouse, and each verdict comes from one
 * snapshot of it. One gate serves up to eight threads at once, each on a snapshot of its own. Interrupting a thread
 * stops its query, and its call throws {@link java.util.concurrent.CancellationException}.
 */
public final class Gate implements AutoCloseable {
    private final Registry registry;
    private final Settings settings;
    private final WarehousePool warehouses;

    @SuppressWarnings("ThreadLocalUsage") // A thread can be inside a snapshot of each of several gates.
    private final ThreadLocal<Snapshot> current = new ThreadLocal<>();

    private Gate(Registry registry, Settings settings, WarehousePool warehouses) {
        this.registry = registry;
        this.settings = settings;
        this.warehouses = warehouses;
    }

    /**
     * Limits, and the day that relative periods count from.
     *
     * @param today null for the clock
     */
    public record Settings(@Nullable LocalDate today, Duration timeLimit, int rowLimit) {
        /** Throws a {@link BadInputException} for a limit of zero or less. */
        public Settings {
            if (timeLimit.isNegative() || timeLimit.isZero()) {
                throw new BadInputException(
                        "The time limit is " + timeLimit + ", in which no query can run. Give more than zero.");
            }
            if (rowLimit < 1) {
                throw new BadInputException("The row limit (--row-limit) is " + rowLimit
                        + ", which leaves no room for a result. Give 1 or more.");
            }
        }

        /** The clock, 15 seconds for a query and 10,000 rows. */
        public static Settings standard() {
            return new Settings(null, Duration.ofSeconds(15), 10_000);
        }

        /** Fixes the day that "last month" counts from; null goes back to the clock. */
        public Settings withToday(@Nullable LocalDate day) {
            return new Settings(day, timeLimit, rowLimit);
        }

        /** How long one query may run before it is cancelled. */
        public Settings withTimeLimit(Duration limit) {
            return new Settings(today, limit, rowLimit);
        }

        /** The most rows of a result that are kept. */
        public Settings withRowLimit(int limit) {
            return new Settings(today, timeLimit, limit);
        }
    }

    /** Something wrong with a registry that only the warehouse can show. */
    public record LintFinding(int line, String subject, String code, String message) {}

    /**
     * Opens a warehouse, given as a SQLite or DuckDB file or a JDBC URL.
     *
     * @throws BadInputException if the file is missing or is no database
     * @throws UnreachableException if the warehouse is locked or down
     */
    public static Gate open(Registry registry, String database) {
        return open(registry, database, Settings.standard());
    }

    /** As {@link #open(Registry, String)}, with other limits or a fixed day. */
    public static Gate open(Registry registry, String database, Settings settings) {
        Supplier<Engine> engines =
                () -> Engines.of(database, registry.calendar().timezone());
        Gate gate = new Gate(registry, settings, new WarehousePool(engines, settings.timeLimit(), settings.rowLimit()));
        try {
            return gate.inSnapshot(opened -> gate);
        } catch (RuntimeException e) {
            gate.close();
            throw e;
        }
    }

    /**
     * Works out which control and period a question asks for. One that asks for several metrics gets no binding here,
     * and one for each from a {@link #dialogue}.
     */
    public Reading read(Question question) {
        return inFittingSnapshot(now -> now.reader().one(question));
    }

    /** Binds the question to these figures, whatever its words say, with their control as it stands today. */
    public Reading read(Question question, Binding binding) {
        return inFittingSnapshot(now -> now.reader().bound(question, binding, List.of()));
    }

    /** Starts a run of questions in which each may follow on from the last. */
    public Dialogue dialogue() {
        return new Dialogue(this);
    }

    QuestionReader.Read readAfter(Question question, @Nullable Route previous) {
        return inFittingSnapshot(now -> now.reader().all(question, previous));
    }

    /** Reads the question, and runs the six checks on the query. */
    public Verdict check(Question question, String sql) {
        return inFittingSnapshot(now -> check(read(question), sql));
    }

    /** Runs the six checks. Blank SQL is rejected with {@code schema/no-sql}. */
    public Verdict check(Reading reading, String sql) {
        return inFittingSnapshot(now -> new CheckPipeline(now, reading, sql).judge());
    }

    /** The control's own figures for a bound reading, with no model and no other query. */
    public Verdict control(Reading reading) {
        return inFittingSnapshot(now -> new Calculations(now).of(reading));
    }

    /**
     * The figures of each binding, in order and from one snapshot. One that cannot be served, such as a slice that its
     * metric lacks, is NOT_IN_DATA with the reason as its feedback.
     */
    public List<Verdict> figures(List<Binding> bindings) {
        return inFittingSnapshot(now -> new Calculations(now).verdicts(bindings));
    }

    /** A metric's control as it stands today, with the digest that a signature holds. */
    public Control control(Metric metric) {
        return inFittingSnapshot(now -> now.signature(metric));
    }

    /** A signature of a metric as it stands, dated by the clock, for {@code Signer} to write into the registry. */
    public Metric.Signature signature(Metric metric, String by) {
        LocalDate day = LocalDate.now(registry.calendar().timezone());
        return inFittingSnapshot(now ->
                new Metric.Signature(by.strip(), day, now.signature(metric).digest(), now.definitions(metric), null));
    }

    /** Holds the registry against the warehouse, and puts each control through the gate. */
    public List<LintFinding> lint() {
        return inSnapshot(Lint::of);
    }

    /** What {@link #lint()} finds in one metric's own control or formula, whatever the state of its signature. */
    public List<LintFinding> lintMetric(Metric metric) {
        return inFittingSnapshot(now -> Lint.of(now, metric));
    }

    /** Advice on the registry's signatures, none of which is a fault. */
    public List<LintFinding> lintNotes() {
        return Lint.notes(registry);
    }

    /** Whether each of the registry's ties holds, for a period or, with null, over all dates. */
    public List<TieResult> ties(@Nullable Period period) {
        return inFittingSnapshot(now -> new Ties(now).all(period));
    }

    /**
     * Hands over the rows behind one figure as they are read, after their headings. A row's last cell is its
     * contribution, and sensitive cells are masked. The rows of a formula are its inputs.
     *
     * @throws BadInputException before any row, if there is no figure or it is not made by adding up rows
     */
    public RowProof rows(Binding binding, Consumer<List<String>> headings, Consumer<List<@Nullable Object>> each) {
        return inFittingSnapshot(now -> new RowsBehind(now, headings, each).of(binding));
    }

    /** Runs work in which all of this thread's calls to the gate read one snapshot of the warehouse. */
    public <T> T inOneSnapshot(Supplier<T> work) {
        return inSnapshot(now -> work.get());
    }

    /** The DDL and row counts, as a model may see them. */
    public String describeSchema() {
        return inFittingSnapshot(SchemaText::of);
    }

    /** As {@link #describeSchema()}, but of many tables only those that a question may need. */
    public String describeSchema(Reading reading) {
        return inFittingSnapshot(now -> SchemaText.of(now, reading));
    }

    /** The SQL dialect to write, such as "SQLite". */
    public String dialect() {
        return warehouses.engineName();
    }

    /** The versions and digests of the gate, with a fingerprint of all tables in use. */
    public Provenance provenance() {
        return inFittingSnapshot(now -> provenance(
                now, SchemaText.fingerprint(now), now.reader().today().day()));
    }

    /** What a transcript records beside an answer. Only the rows of the question's own tables are looked at. */
    public Provenance provenance(Reading reading) {
        return inFittingSnapshot(now -> provenance(
                now,
                SchemaText.fingerprint(now, reading),
                now.reader().today(reading).day()));
    }

    private Provenance provenance(Snapshot now, String fingerprint, LocalDate today) {
        String version = Objects.requireNonNullElse(Gate.class.getPackage().getImplementationVersion(), "unpackaged");
        return new Provenance(
                version,
                now.catalog().warehouse().engineVersion(),
                registry.digest(),
                fingerprint,
                Subsets.SEED,
                today);
    }

    /** The registry that this gate was opened with. */
    public Registry registry() {
        return registry;
    }

    @Override
    public void close() {
        warehouses.close();
    }

    <T> T inFittingSnapshot(Function<Snapshot, T> work) {
        return inSnapshot(now -> now.ifItFits(() -> work.apply(now)));
    }

    /** Work that calls the gate again, as an analysis does for each slice, stays on its snapshot. */
    private <T> T inSnapshot(Function<Snapshot, T> work) {
        Snapshot open = current.get();
        try {
            return open != null
                    ? open.catalog().warehouse().confirmed(work.apply(open))
                    : warehouses.lend(warehouse -> warehouse.inSnapshot(changed -> onThisThread(warehouse, work)));
        } catch (FaultException e) {
            throw new BadInputException("The warehouse could not be profiled. " + e.forOwner(), e);
        }
    }

    private <T> T onThisThread(Warehouse warehouse, Function<Snapshot, T> work) {
        current.set(warehouse.kept(Snapshot.class, () -> new Snapshot(registry, warehouse, settings.today())));
        try {
            return work.apply(current.get());
        } finally {
            current.remove();
        }
    }
}
